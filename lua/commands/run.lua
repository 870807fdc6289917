-- `lope run`: runs a host script as the standalone `lua` would.

--- A traceback that ends at the script, since the frames under it are the tool's.
local function with_traceback(problem)
  local kind, metatable = type(problem), debug.getmetatable(problem)
  if metatable and metatable.__tostring then return tostring(problem) end
  if kind ~= "string" and kind ~= "number" then problem = ("(error object is a %s value)"):format(kind) end
  return (debug.traceback(tostring(problem), 2):gsub("\n[^\n]*\n\tlua/commands/run%.lua:.*", ""))
end

--- Shifts `arg` so that the script is at 0, with the tool's own words below it.
local function script_arguments(count)
  local shifted = {}
  for i = 0, #arg do shifted[i - (#arg - count)] = arg[i] end
  return shifted
end

--- Sums up the cases of a script that used "lope.test", and gives the exit status.
local function test_status()
  local test = package.loaded["commands.run.test"]
  local passed, failed = 0, 0
  if test then passed, failed = test.counts() end
  if passed + failed > 0 then print(("%d passed, %d failed"):format(passed, failed)) end
  return failed > 0 and 1 or 0
end

---@type cli.Command
return {
  summary = "Run a host script",
  description = 'Runs a Lua 5.4 script as `lua` would, with `require "lope"` ready.',
  arguments = {
    { name = "script", help = "The script's file, or - for standard input" },
    { name = "arg", help = "Passed to the script", optional = true, many = true, verbatim = true },
  },
  run = function(given)
    local stderr, ok = io.stderr, false
    local script, problem = loadfile(given.script ~= "-" and given.script or nil)
    if script then
      _G.arg = script_arguments(#given.arg)
      package.preload["lope.test"] = function() return (require "commands.run.test") end
      ok, problem = xpcall(script, with_traceback, table.unpack(given.arg))
    end
    if ok then return test_status() end
    stderr:write("lope: ", tostring(problem), "\n")
    return 1
  end,
}
