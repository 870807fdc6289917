-- Runs a scenario on a platform that has no POSIX shell. Its commands go to scenarios.sh, which runs them here.
-- Usage: LUA borrow_shell.lua SCENARIO
-- luacheck: globals os io arg

local function shell(command)
  local escaped = command:gsub("[%c\\\128-\255]", function(c) return ("\\x%02x"):format(c:byte()) end)
  io.stdout:write("\n@shell ", escaped, "\n")
  io.stdout:flush()
  return tonumber(io.stdin:read "*l")
end

function os.execute(command)
  local status = shell(command)
  return status == 0 or nil, "exit", status
end

function io.popen(command)
  shell(command)
  return io.open(os.getenv "LOPE_SHELL_OUTPUT", "rb")
end

arg[0] = table.remove(arg, 1)
dofile(arg[0])
