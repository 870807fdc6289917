-- The module "lope.test": scenario tests for a game's own rules and levels. lua/types/test.lua describes it.
local cli = require "commands.terminal.cli"
local Scene = require "commands.run.test_scene"

local test = { scene = Scene.new }
local passed, failed = 0, 0
local OWN_PLACE = "^lua/commands/run/test[%a_]*%.lua:%d+: "

--- A failure's message, with the line of the case that it came from if it lacks one.
local function located(source)
  return function(problem)
    local message = cli.is_failure(problem) and problem.message or tostring(problem):gsub(OWN_PLACE, "")
    for level = 2, 200 do
      local frame = debug.getinfo(level, "Sl")
      if not frame then break end
      if frame.source == source then
        local known = message:sub(1, #frame.short_src) == frame.short_src
        return known and message or ("%s:%d: %s"):format(frame.short_src, frame.currentline, message)
      end
    end
    return message
  end
end

function test.case(name, body)
  if type(name) ~= "string" or type(body) ~= "function" then error("test.case takes a name and a function", 2) end
  local ok, problem = xpcall(body, located(debug.getinfo(body, "S").source))
  passed, failed = passed + (ok and 1 or 0), failed + (ok and 0 or 1)
  print(ok and "ok    " .. name or ("FAIL  %s\n      %s"):format(name, problem))
end

--- Leaving out `what` would shift the other arguments along.
local function check_call(usage, what, ...)
  local fits = type(what) == "string"
  for index = 1, select("#", ...) do fits = fits and type((select(index, ...))) == "number" end
  if not fits then error(("write %s, where `what` is a few words for the message"):format(usage), 0) end
end

function test.within(what, got, low, high)
  check_call("test.within(what, got, low, high)", what, low, high)
  if type(got) == "number" and got >= low and got <= high then return end
  local shown = type(got) == "number" and ("%.6g"):format(got) or tostring(got)
  error(("%s is %s, and should be from %.6g to %.6g"):format(what, shown, low, high), 0)
end

function test.near(what, got, wanted, slack)
  slack = slack or 0.01
  check_call("test.near(what, got, wanted [, slack])", what, wanted, slack)
  test.within(what, got, wanted - slack, wanted + slack)
end

function test.equal(what, got, wanted)
  check_call("test.equal(what, got, wanted)", what)
  if got ~= wanted then error(("%s is %s, and should be %s"):format(what, tostring(got), tostring(wanted)), 0) end
end

function test.counts() return passed, failed end

return test
