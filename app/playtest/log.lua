-- What the rules print and emit. Each line goes to the terminal, and the last few stay for the panel.
local notices = require "notices"

local MOST_KEPT = 5
local NOT_VALUES = { type = true, tick = true, character = true, name = true }

---@class playtest.LogLine
---@field text string
---@field tick integer when it last came
---@field times integer

---@class playtest.Log
---@field lines playtest.LogLine[] oldest first
local Log = {}
Log.__index = Log

---@return playtest.Log
function Log.new() return setmetatable({ lines = {} }, Log) end

--- A var's or an event's value, in a few characters.
---@return string
function Log.show(value)
  if type(value) == "number" then return (("%.2f"):format(value):gsub("%.00$", ""):gsub("^%-0$", "0")) end
  if type(value) == "userdata" then return (tostring(value):gsub("^lope%.(%a+):", "%1")) end
  if type(value) ~= "table" then return tostring(value) end
  return ("(%s, %s, %s)"):format(Log.show(value[1]), Log.show(value[2]), Log.show(value[3]))
end

---@param event lope.Event
local function describe(event)
  if event.message then return event.message end
  local values = {}
  for key, value in pairs(event) do
    if not NOT_VALUES[key] then values[#values + 1] = key .. "=" .. Log.show(value) end
  end
  table.sort(values)
  table.insert(values, 1, event.name)
  return table.concat(values, " ")
end

--- A line that repeats the last one is only counted, so that a rule may print in every tick.
---@param event lope.Event
function Log:add(event)
  local text, last = notices.printable(describe(event) or ""), self.lines[#self.lines]
  local repeats = last and last.text == text
  if not repeats or event.tick > last.tick + 1 then print(("tick %d: %s"):format(event.tick, text)) end
  if repeats then
    last.tick, last.times = event.tick, last.times + 1
  else
    table.insert(self.lines, { text = text, tick = event.tick, times = 1 })
    if #self.lines > MOST_KEPT then table.remove(self.lines, 1) end
  end
end

return Log
