-- The tool's help, its usage errors, and `lope run`.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local lope = require "lope"
local tool = require "lope.tool"
local case, equal, contains = H.case, H.equal, H.contains

local function run(source, ...) return H.tool("run", H.temp_file("script.lua", source), ...) end

case("the version, and help for every command", function()
  equal("version", H.tool("--version").out, "lope " .. lope.version .. "\n")
  local overview, manual = H.tool "--help", H.read "docs/reference/command-line.md"
  equal("status", overview.status, 0)
  contains("overview", overview.out, "\n  run ", "\n  sim ")
  for name in overview.out:gmatch "\n  (%l+) " do
    local help = H.tool(name, "--help")
    equal(name .. " status", help.status, 0)
    contains(name, help.out, "Usage: lope " .. name)
    equal("lope help " .. name, H.tool("help", name).out, help.out)
    local section = assert(manual:match("\n## lope " .. name .. "\n(.-)\n## "), name)
    if section:find("#options-for-a-level", 1, true) then section = section .. manual:match "\n## Options for a.*" end
    for option in help.out:gmatch "\n  (%-%-[%l-]+)" do contains("the manual on " .. name, section, option) end
  end
end)

case("a mistake in the command line exits with 2", function()
  for part, words in pairs {
    ["Usage: lope COMMAND"] = {},
    ['did you mean "sim"'] = { "smi" },
    ['did you mean "--version"'] = { "--verison" },
    ['unknown command "main"'] = { "main" },
    ["SCRIPT is missing"] = { "run" },
    ["LEVEL is missing"] = { "sim", "--seed", "1" },
    ['did you mean "--seconds"'] = { "sim", "a.obj", "--second", "1" },
    ["--plot needs a value"] = { "sim", "a.obj", "--plot", "--seed", "1" },
    ["--characters must be a whole number"] = { "sim", "a.obj", "--characters=2.5" },
    ["--seconds must be a number above 0"] = { "sim", "a.obj", "--seconds", "-1" },
    ["--up must be y or z"] = { "sim", "a.obj", "--up", "x" },
    ['unexpected argument "b.obj"'] = { "sim", "a.obj", "b.obj" },
  } do
    local result = H.tool(table.unpack(words))
    contains(part, result.err, part)
    equal(part .. ": status", result.status, 2)
    equal(part .. ": standard output", result.out, "")
  end
end)

case("no command takes a pack for the file of --plot", function()
  local pack = H.pack 'rules.extends "action_rpg"'
  local before = H.read(pack)
  for _, command in ipairs { "check", "explore", "measure", "replay", "sim" } do
    local result = H.tool(command, "--plot", pack, "action_rpg")
    equal(command .. " left the pack alone", H.read(pack) == before, true)
    contains(command, result.err, "--plot would overwrite a Lua file")
  end
end)

case("run passes arguments as lua does", function()
  local source = "#!/usr/bin/env lope\nprint(arg[-2], arg[-1], arg[0]:match 'script.lua$', #arg, arg[1], ...)"
  local words = { H.platform and arg[-2] or H.tool_path, "run", "script.lua", 3, "--help", "--help", "", "--" }
  equal("output", run(source, "--help", "", "--").out, table.concat(words, "\t") .. "\n")
  equal("standard input", H.shell("echo 'print(...)' | " .. H.quote(H.tool_path) .. " run - 7").out, "7\n")
end)

case("run exits as lua does", function()
  for source, status in pairs {
    ["return 5"] = 0, ["os.exit(3)"] = 3, ["os.exit(false)"] = 1, ["error 'no'"] = 1, ["x ="] = 1, ["error()"] = 1,
  } do
    equal(source, run(source).status, status)
  end
  local missing = H.tool("run", "no_such_script.lua")
  equal("a missing script", missing.status, 1)
  contains("its message", missing.err, "cannot open no_such_script.lua")
  equal("finalizers", run("KEPT = setmetatable({}, { __gc = function() print 'closed' end })").out, "closed\n")
end)

case("run reports an error with the script's own traceback", function()
  local err = run("local function inner()\n error 'it broke'\nend\ninner()").err
  contains("report", err, "script.lua:2: it broke", "stack traceback:", "script.lua:4: in main chunk")
  equal("the tool's frames", err:find "commands" or err:find "xpcall", nil)
  contains("a table", run("error {}").err, "(error object is a table value)")
  contains("__tostring", run("error(setmetatable({}, { __tostring = function() return 'mine' end }))").err, "mine")
end)

case("Ctrl-C interrupts a script", function()
  H.needs_posix()
  local result = run "io.popen 'kill -INT $PPID'; local limit = os.clock() + 20; while os.clock() < limit do end"
  equal("status", result.status, 1)
  contains("report", result.err, "interrupted!")
end)

case("lope.tool handles folders, clocks and embedded files", function()
  local started = tool.clock()
  tool.sleep(0.02)
  H.within("slept", tool.clock() - started, 0.02, math.huge)
  local folder = H.temp_folder { ["b.txt"] = "" }
  equal("made", tool.make_folder(folder .. "/a/deep/"), true)
  equal("made again", tool.make_folder(folder .. "/a"), true)
  contains("over a file", select(2, tool.make_folder(folder .. "/b.txt/c")), "b.txt")
  equal("listed", table.concat(tool.list_folder(folder), " "), "a b.txt")
  equal("absolute", tool.absolute_path(folder .. "/a/deep/.."), tool.absolute_path(folder) .. "/a")
  if not H.platform then equal("executable", tool.executable(), tool.absolute_path(H.tool_path)) end
  equal("embedded", tool.embedded "examples/levels/garden.obj", H.read "examples/levels/garden.obj")
  equal("not embedded", tool.embedded "nothing", nil)
  equal("a file as a terminal", run("print(require('lope.tool').is_terminal(io.stdout))").out, "false\n")
end)

H.finish()
