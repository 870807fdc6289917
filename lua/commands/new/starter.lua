-- Writes a new pack: one file to edit, and what an editor needs to complete and check it.
local cli = require "commands.terminal.cli"
local lope = require "lope"
local tool = require "lope.tool"

local starter = {}

local TYPES_FOLDER = ".lope"

local HEAD = [[
-- Your rules. While `lope play` runs, save this file and the change is live; a mistake shows on screen.
local rules = require "lope.rules"

rules.extends %q

-- Declaring something again changes only the fields that you give. Try taking the dashes off one of these lines.
-- rules.motor { jump_height = 2.5 }
-- rules.gait %q { speed = 9 }

-- A new move is a state, and a button that asks for it. `lope play` gives the button a key. To try this one, add a
-- third dash to the start of the next line.
--[=[
rules.button "glide" { hold = { "Movement.Glide" } }

rules.state "Movement.Glide" {
  requires = { "Body.Falling" },
  motion = function(c) c.velocity = c.forward * 6 - c.up * 1.5 end,
}
--]=]

-- When this file grows, move a topic into another beside it, and load that with `require "name"`.
]]

local EDITOR_SETTINGS = [[
{
  "runtime.version": "Lua 5.4",
  "workspace.library": ["%s"],
  "workspace.checkThirdParty": false
}
]]

--- The gait that a character of the pack starts in.
local function first_gait(parent)
  local world = cli.check(lope.new_world { rules = parent })
  local model = cli.check(world:spawn {})
  world:step()
  return model:gait()
end

--- A path that leads from one folder to a file or folder, so that the two can move together.
local function way_between(folder, target)
  local from, way = cli.check(tool.absolute_path(folder)) .. "/", ""
  while target:sub(1, #from) ~= from do
    from, way = from:match "^(.*/).-/$", way .. "../"
    if not from then return target end -- on another drive
  end
  return (way == "" and "./" or way) .. target:sub(#from + 1)
end

--- Replaces no rules and no settings of the editor. The definitions are lope's own, and are brought up to date.
---@param folder string
---@param parent string a built-in pack, or the path of one
function starter.write(folder, parent)
  local rules, settings = folder .. "/init.lua", folder .. "/.luarc.json"
  local gait = not cli.exists(rules) and first_gait(parent)
  cli.check(tool.make_folder(folder .. "/" .. TYPES_FOLDER))
  if gait then
    local path = parent:find "[/\\.]" and tool.absolute_path(parent)
    cli.write_file(rules, HEAD:format(path and way_between(folder, path) or parent, gait))
  end
  if not cli.exists(settings) then cli.write_file(settings, EDITOR_SETTINGS:format(TYPES_FOLDER)) end
  cli.write_file(("%s/%s/rules.lua"):format(folder, TYPES_FOLDER), cli.check(tool.embedded "lua/types/rules.lua"))
end

return starter
