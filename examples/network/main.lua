-- Starts one end of the example: `love examples/network server` or `love examples/network client`.
local USAGE = [[
Usage: ./run server [OPTION...]
       ./run client [OPTION...]

  --address HOST   where the server listens; 127.0.0.1
  --port N         7460; a server takes any free one for 0
  --rules PACK     action_rpg; a server reloads its pack when it is saved, and the clients follow
  --seconds N      stop after this long
  --shove N        the server shoves every player this often, in seconds, to show corrections]]

local OPTIONS = { address = tostring, port = tonumber, rules = tostring, seconds = tonumber, shove = tonumber }
local FRAME_SECONDS = 0.002

local here = love.filesystem.getSource()
package.path = here .. "/../course/?.lua;" .. package.path
local build, prefix = os.getenv "LOPE_BUILD_DIR" or here .. "/../../build", here .. "/../../../.."
package.cpath = ("%s/lib/lua/5.1/?.so;%s;%s/lib/lua/5.1/?.so"):format(build, package.cpath, prefix)

local function fail(message)
  io.stderr:write(message, "\n")
  os.exit(1)
end

-- LÖVE's own handler would wait at a window that is not there.
function love.errorhandler(message) fail(debug.traceback(tostring(message), 2)) end

local function parse(words)
  local role = words[2] -- the first is this folder
  if role ~= "server" and role ~= "client" then fail(USAGE) end
  local options = { address = "127.0.0.1", port = 7460, seconds = math.huge }
  for i = 3, #words, 2 do
    local name = words[i]:match "^%-%-(%a+)$"
    if not OPTIONS[name] then fail(("there is no option %s\n\n%s"):format(words[i], USAGE)) end
    options[name] = words[i + 1] and OPTIONS[name](words[i + 1])
    if not options[name] then fail(("%s needs a value\n\n%s"):format(words[i], USAGE)) end
  end
  return role, options
end

function love.run()
  local role, options = parse(arg)
  local program, problem = require(role)(options)
  if not program then fail(problem) end
  local deadline = love.timer.getTime() + options.seconds
  love.timer.step()
  return function()
    love.event.pump()
    if love.event.poll()() == "quit" or love.timer.getTime() > deadline then
      program.stop()
      return 0
    end
    local ended = program.update(love.timer.step())
    if ended then fail("disconnected: " .. ended) end
    love.timer.sleep(FRAME_SECONDS)
  end
end
