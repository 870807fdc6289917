-- Finds the command that the arguments name, and runs it. Every other file in this folder is a command.
-- A folder named after a command holds its parts. terminal/, plot/ and level/ hold what several commands share.
local lope = require "lope"
local tool = require "lope.tool"
local cli = require "commands.terminal.cli"

---@return string[]
local function command_names()
  local names = {}
  for _, path in ipairs(tool.embedded_paths "lua/commands/") do
    local name = path:match "^lua/commands/([^/]+)%.lua$"
    if name ~= "main" then names[#names + 1] = name end
  end
  return names
end

---@param name string
---@return cli.Command
local function find(name)
  for _, known in ipairs(command_names()) do
    if known == name then return (require("commands." .. name)) end
  end
  if name:sub(1, 1) == "-" then cli.misuse(cli.unknown("option", name, { "--help", "--version" })) end
  return cli.misuse(cli.unknown("command", name, command_names()))
end

local function overview()
  local rows = {}
  for i, name in ipairs(command_names()) do rows[i] = { name, find(name).summary } end
  return table.concat({
    "lope: character movement in C, under Lua rules that reload live.",
    "Usage: lope COMMAND [ARG...]",
    "Commands:\n" .. cli.columns(rows),
    "Options:\n" .. cli.columns {
      { "-h, --help", "Show this text or, after a command, that command's" },
      { "--version", "Show the version" },
    },
  }, "\n\n")
end

---@param words string[]
---@param context { title: string } what a failure's message starts with
---@return integer? status
local function dispatch(words, context)
  local name = words[1]
  if not name then
    io.stderr:write(overview(), "\n")
    return cli.MISUSE_STATUS
  elseif name == "--version" then
    return print("lope " .. lope.version)
  elseif name == "--help" or name == "-h" or name == "help" then
    return print(words[2] and cli.help(words[2], find(words[2])) or overview())
  end
  local command = find(name)
  context.title = "lope " .. name
  local given = cli.parse(command, table.move(words, 2, #words, 1, {}))
  if not given then return print(cli.help(name, command)) end
  return command.run(given)
end

---@return cli.Failure
local function as_failure(problem)
  if cli.is_failure(problem) then return problem end
  if tostring(problem):find "interrupted!$" then return cli.failure("interrupted", cli.INTERRUPTED_STATUS) end
  return cli.failure(debug.traceback(tostring(problem), 2), 1)
end

---@param words string[]
---@return integer status
return function(words)
  local context = { title = "lope" }
  local ok, result = xpcall(dispatch, as_failure, words, context)
  if ok then return result or 0 end
  local failure = as_failure(result)
  io.stdout:flush()
  io.stderr:write(context.title, ": ", failure.message, "\n")
  if failure.status == cli.MISUSE_STATUS then io.stderr:write("See: ", context.title, " --help\n") end
  return failure.status
end
