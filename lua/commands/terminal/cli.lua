-- What commands share: their description, reading their arguments by it, their help, and failing with a message.
local tool = require "lope.tool"

local cli = {}

cli.MISUSE_STATUS, cli.INTERRUPTED_STATUS = 2, 130

--- Turns a word into a value, or gives nil and what it should have been.
---@alias cli.Parser fun(word: string): any, string?

---@class cli.Argument
---@field name string its key in `given`; upper case in the help
---@field help string
---@field optional? boolean
---@field many? boolean a list of all the remaining arguments
---@field verbatim? boolean with `many`: options among them are not the command's

---@class cli.Option
---@field name string without the dashes; its key in `given`, with "_" for "-"
---@field help string
---@field value? string what the help calls its value; without one, the option is a switch
---@field parse? cli.Parser
---@field default? any

---@class cli.Command
---@field summary string one line, for the list of commands
---@field description? string
---@field arguments? cli.Argument[]
---@field options? cli.Option[]
---@field run fun(given: table<string, any>): integer? gives the exit status, or nothing for 0

---@class cli.Failure
---@field message string
---@field status integer
local Failure = {}

---@param message string
---@param status integer
---@return cli.Failure
function cli.failure(message, status) return setmetatable({ message = message, status = status }, Failure) end

function cli.is_failure(problem) return getmetatable(problem) == Failure end

--- Ends the command with a message and no traceback.
---@param message string
---@return any never
function cli.fail(message) error(cli.failure(message, 1)) end

--- The same, for a mistake in the command line.
---@param message string
---@return any never
function cli.misuse(message) error(cli.failure(message, cli.MISUSE_STATUS)) end

--- As `assert`, but fails as `cli.fail` does.
---@generic T
---@param value T?
---@param message string?
---@return T
function cli.check(value, message) return value or cli.fail(message or "failed") end

--- The message for a name that is not among those known.
---@param kind string
---@param name string
---@param known string[]
---@return string
function cli.unknown(kind, name, known)
  local nearest = tool.nearest_name(name, known)
  local hint = nearest and ('did you mean "%s"?'):format(nearest) or "known: " .. table.concat(known, ", ")
  return ('unknown %s "%s" (%s)'):format(kind, name, hint)
end

---@param low integer
---@param high integer
---@return cli.Parser
function cli.integer(low, high)
  return function(word)
    local value = math.tointeger(tonumber(word) or 0.5)
    return value and value >= low and value <= high and value or nil, ("a whole number from %d to %d"):format(low, high)
  end
end

---@param high number
---@return cli.Parser
function cli.positive(high)
  return function(word)
    local value = tonumber(word)
    return value and value > 0 and value <= high and value or nil, ("a number above 0, up to %.14g"):format(high)
  end
end

---@param choices string[]
---@return cli.Parser
function cli.one_of(choices)
  return function(word)
    for _, choice in ipairs(choices) do
      if word:lower() == choice then return choice end
    end
    return nil, table.concat(choices, " or ")
  end
end

--- The option of every command that runs a world of its own.
---@type cli.Option
cli.TICK_RATE = { name = "tick-rate", value = "N", help = "Ticks a second", parse = cli.integer(10, 250), default = 60 }

--- The option of every command that draws. If its file is left out, a pack that follows would be taken for it.
---@param help string
---@return cli.Option
function cli.plot_option(help)
  local function parse(path)
    if path:lower():find "%.lua$" then cli.misuse "--plot would overwrite a Lua file" end
    return path
  end
  return { name = "plot", value = "FILE.svg", help = help, parse = parse }
end

---@param option cli.Option
local function key_of(option) return (option.name:gsub("%-", "_")) end

---@param command cli.Command
---@param flag string
---@return cli.Option
local function find_option(command, flag)
  local flags = {}
  for i, option in ipairs(command.options or {}) do
    flags[i] = "--" .. option.name
    if flags[i] == flag then return option end
  end
  flags[#flags + 1] = "--help"
  return cli.misuse(cli.unknown("option", flag, flags))
end

--- Reads one option, and takes its value from `words` unless it came after "=".
local function read_option(command, word, words, given)
  local flag, text = word:match "^([^=]+)=(.*)$"
  flag = flag or word
  local option = find_option(command, flag)
  if not option.value then
    if text then cli.misuse(flag .. " takes no value") end
    given[key_of(option)] = true
    return
  end
  if not text and words[1] and words[1]:sub(1, 2) ~= "--" then text = table.remove(words, 1) end
  if not text or text == "" then cli.misuse(("%s needs a value: %s %s"):format(flag, flag, option.value)) end
  local value, wanted = text, nil
  if option.parse then value, wanted = option.parse(text) end
  if value == nil then cli.misuse(('%s must be %s (got "%s")'):format(flag, wanted, text)) end
  given[key_of(option)] = value
end

local function assign_arguments(arguments, plain, given)
  for _, argument in ipairs(arguments) do
    if not plain[1] and not argument.optional then cli.misuse(argument.name:upper() .. " is missing") end
    if argument.many then
      given[argument.name], plain = plain, {}
    else
      given[argument.name] = table.remove(plain, 1)
    end
  end
  if plain[1] then cli.misuse(('unexpected argument "%s"'):format(plain[1])) end
end

--- Reads a command's words, using them up. Gives nil when they ask for help.
---@param command cli.Command
---@param words string[]
---@return table<string, any>? given
function cli.parse(command, words)
  local arguments, given, plain, options_ended = command.arguments or {}, {}, {}, false
  for _, option in ipairs(command.options or {}) do given[key_of(option)] = option.default end
  while words[1] do
    local word, expected = table.remove(words, 1), arguments[#plain + 1]
    options_ended = options_ended or expected and expected.verbatim or false
    if options_ended or not word:find "^%-." then
      plain[#plain + 1] = word
    elseif word == "--" then
      options_ended = true
    elseif word == "--help" or word == "-h" then
      return nil
    else
      read_option(command, word, words, given)
    end
  end
  assign_arguments(arguments, plain, given)
  return given
end

--- As "1 jump" or "2 jumps".
---@param count number
---@param noun string
function cli.counted(count, noun) return ("%.14g %s%s"):format(count, noun, count == 1 and "" or "s") end

--- A line of a report, whose labels make a column.
---@param label string
---@param format string
function cli.row(label, format, ...) return ("%-9s " .. format):format(label, ...) end

--- Indented lines, with each row's second cell lined up.
---@param rows string[][]
---@return string
function cli.columns(rows)
  local width, lines = 0, {}
  for _, row in ipairs(rows) do width = math.max(width, #row[1]) end
  for i, row in ipairs(rows) do lines[i] = "  " .. row[1] .. (" "):rep(width + 2 - #row[1]) .. row[2] end
  return table.concat(lines, "\n")
end

---@param name string
---@param command cli.Command
---@return string
function cli.help(name, command)
  local usage, rows = "Usage: lope " .. name, {}
  for i, argument in ipairs(command.arguments or {}) do
    rows[i] = { argument.name:upper() .. (argument.many and "..." or ""), argument.help }
    usage = usage .. (argument.optional and " [%s]" or " %s"):format(rows[i][1])
  end
  for _, option in ipairs(command.options or {}) do
    local default = option.default ~= nil and (" (default: %s)"):format(option.default) or ""
    rows[#rows + 1] = { "--" .. option.name .. (option.value and " " .. option.value or ""), option.help .. default }
  end
  if command.options then usage = usage .. " [OPTION...]" end
  return table.concat({ usage, command.description or command.summary .. ".", cli.columns(rows) }, "\n\n")
end

---@param path string
function cli.exists(path) return tool.absolute_path(path) ~= nil end

--- The last part of a path.
---@param path string
function cli.file_name(path) return path:match "[^/\\]*$" end

--- Finds out now, and not after a long run, that an option's file cannot be written.
function cli.check_output(given, option)
  local path = given[option]
  local existing = tool.absolute_path(path)
  if existing and existing == tool.absolute_path(given.level) then
    cli.misuse(("--%s would overwrite the level"):format(option))
  end
  cli.check(io.open(path, "ab")):close()
  if not existing then os.remove(path) end
end

--- Writes a whole file, or fails with the reason.
---@param path string
---@param text string
function cli.write_file(path, text)
  local file = cli.check(io.open(path, "wb"))
  local written, problem = file:write(text)
  local closed, late_problem = file:close()
  if not (written and closed) then cli.fail(("%s: %s"):format(path, problem or late_problem)) end
end

return cli
