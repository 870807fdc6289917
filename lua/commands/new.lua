-- `lope new`: starts a pack.
local cli = require "commands.terminal.cli"
local starter = require "commands.new.starter"

---@param word string
local function for_shell(word)
  if package.config:sub(1, 1) == "\\" then return word:find "[^%w_./\\:-]" and '"' .. word .. '"' or word end
  return word:find "[^%w_./-]" and "'" .. word:gsub("'", [['\'']]) .. "'" or word
end

---@type cli.Command
return {
  summary = "Start a pack of your own",
  description = "Makes a folder with a pack that extends another, and sets up completion for the Lua language server.",
  arguments = { { name = "dir", help = "The folder to make" } },
  options = { { name = "extends", value = "PACK", help = "The pack to start from", default = "action_rpg" } },
  run = function(given)
    if given.dir == "" then cli.misuse "DIR is empty" end
    local folder = given.dir:gsub("(.)[/\\]+$", "%1")
    local file = folder .. "/init.lua"
    if cli.exists(file) then cli.fail(file .. " exists already, and was left as it is") end
    starter.write(folder, given.extends)
    print(("Made %s, which extends %s. Edit it while this runs:\n\n  lope play --rules %s")
      :format(file, given.extends, for_shell(folder:find "[/\\]" and folder or "./" .. folder)))
  end,
}
