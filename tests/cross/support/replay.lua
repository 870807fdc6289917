-- As replay.c, for a module under any Lua.
local replay = assert(require("lope").open_replay(arg[1]))
while true do
  local stepped, problem = replay:step()
  assert(not problem, problem)
  if not stepped then break end
end
local difference = replay:difference()
if difference then error(("tick %d differs, in %s"):format(difference.tick, difference.fields)) end
print(replay:world():hash())
