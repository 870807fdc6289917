-- What the sandbox has to say. A notice fades; a fault stays until it is mended. Both go to the terminal too.
local utf8 = require "utf8"

local SHOWN_SECONDS = 5
local MOST_SHOWN = 3

---@class playtest.Notice
---@field title string
---@field text? string
---@field mood "good"|"plain"|"bad"
---@field left number seconds
---@field subject? string of a fault

local notices = {}

---@type playtest.Notice[]
notices.list = {}

--- LÖVE refuses to draw what is not UTF-8, and a message may quote any bytes of a broken file.
---@param text string
---@return string
function notices.printable(text)
  local valid, at = utf8.len(text)
  while not valid do
    text = text:sub(1, at - 1) .. "?" .. text:sub(at + 1)
    valid, at = utf8.len(text)
  end
  return (text:gsub("\t", "  "):gsub("%z", "?"))
end

local function drop(unwanted)
  for i = #notices.list, 1, -1 do
    if unwanted(notices.list[i]) then table.remove(notices.list, i) end
  end
end

---@param notice playtest.Notice
local function post(notice)
  print(notice.text and notice.title .. ": " .. notice.text or notice.title)
  notice.title, notice.text = notices.printable(notice.title), notice.text and notices.printable(notice.text)
  table.insert(notices.list, 1, notice)
  local passing = 0
  for _, older in ipairs(notices.list) do
    if not older.subject then passing = passing + 1 end
    if not older.subject and passing > MOST_SHOWN then older.left = 0 end
  end
end

---@param title string
function notices.withdraw(title) drop(function(notice) return notice.title == title end) end

---@param title string replaces a notice that has the same
---@param text string?
---@param mood? "good"|"plain"|"bad"
---@param seconds number?
function notices.say(title, text, mood, seconds)
  notices.withdraw(title)
  post { title = title, text = text, mood = mood or "plain", left = seconds or SHOWN_SECONDS }
end

---@param subject string
function notices.mend(subject) drop(function(notice) return notice.subject == subject end) end

---@param subject string replaces the fault that it had
---@param title string
---@param text string?
function notices.fault(subject, title, text)
  drop(function(notice) return notice.subject == subject or notice.mood == "good" end)
  post { subject = subject, title = title, text = text, mood = "bad", left = math.huge }
end

---@param seconds number
function notices.update(seconds)
  for _, notice in ipairs(notices.list) do notice.left = notice.left - seconds end
  drop(function(notice) return notice.left <= 0 end)
end

return notices
