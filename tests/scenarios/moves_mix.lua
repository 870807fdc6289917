-- The packs in rules/moves are found by name, and mix in any order.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local M = require "support.moves"
local lope = require "lope"

local SUIT_ANY_PACK = { "moves.drop_through", "moves.gravity_flip", "moves.knockback", "moves.surfaces" }

local function settings(rules)
  local world <close> = assert(lope.new_world { rules = rules })
  local c, lines = world:spawn {}, {}
  for _, button in ipairs(c:buttons()) do lines[#lines + 1] = table.concat(c:button_states(button), " ") end
  for _, setting in ipairs(c:list_rules()) do lines[#lines + 1] = setting.message end
  return table.concat(lines, "\n")
end

local function check(rules)
  for _, finding in ipairs(assert(lope.check_rules { rules = rules })) do
    error(("%s: %s:%d: %s"):format(rules, finding.file, finding.line, finding.message), 0)
  end
end

H.case("each move passes lope check by itself, as do all together", function()
  for _, name in ipairs(M.ALL) do check(name) end
  check(M.pack { "traversal_adventure", table.unpack(M.ALL) })
end)

H.case("the order in which moves and the pack under them are extended does not matter", function()
  local backward = { "traversal_adventure" }
  for _, name in ipairs(M.ALL) do table.insert(backward, 1, name) end
  H.equal("the settings", settings(M.pack(backward)), settings(M.pack { "traversal_adventure", table.unpack(M.ALL) }))
end)

H.case("the moves that suit any pack leave its gaits alone", function()
  for _, preset in ipairs(H.presets()) do
    local plain <close> = assert(lope.new_world { rules = preset })
    local mixed <close> = assert(lope.new_world { rules = M.pack { preset, table.unpack(SUIT_ANY_PACK) } })
    H.equal(preset, table.concat(mixed:spawn {}:gaits(), " "), table.concat(plain:spawn {}:gaits(), " "))
  end
  local own = H.pack('rules.gait "Own" {} rules.extends "' .. table.concat(SUIT_ANY_PACK, '" rules.extends "') .. '"')
  H.equal("one that extends nothing", table.concat(assert(lope.new_world { rules = own }):spawn {}:gaits()), "Own")
end)

H.case("a pack's own declarations lie over those of its moves", function()
  local world = H.world_from 'rules.gait "Glide" { max_fall_speed = 3 } rules.extends "moves.glide"'
  local c = world:spawn {}
  H.drive(world, c, 60, { buttons = { glide = true } })
  H.near("the sink", select(2, c:velocity()), -3, 1e-6)
end)

H.case("a game's own file or folder of a move's name is found first", function()
  local HEAD = 'local rules = require "lope.rules"; '
  for _, path in ipairs { "moves/glide.lua", "moves.glide/init.lua" } do
    local folder = H.temp_folder {
      ["init.lua"] = HEAD .. 'rules.extends "base"; rules.extends "moves.glide"',
      [path] = HEAD .. 'rules.button "own" {}',
    }
    local world <close> = assert(lope.new_world { rules = folder })
    H.equal(path, table.concat(world:spawn {}:buttons(), " "), "crouch jump own sprint")
  end
end)

H.case("the manual shows each move by lines of its own file, and the example pack has them all", function()
  local page, example = H.read "docs/reference/move-library.md", H.read "examples/moves/init.lua"
  for _, name in ipairs(M.ALL) do
    local path = name:gsub("%.", "/") .. ".lua"
    for line in assert(page:match("```lua " .. path .. "\n(.-)```"), name):gmatch "[^\n]+" do
      if not line:find "^ *%.%.%.$" then H.contains(path, H.read("rules/" .. path), line .. "\n") end
    end
    H.contains("examples/moves", example, '"' .. name .. '"')
  end
end)

H.case("a misspelt move is answered with the nearest", function()
  H.contains("a typo", H.refusal 'rules.extends "moves.glid"', "pack.lua:1:", 'did you mean "moves.glide"?')
  H.contains("no prefix", H.refusal 'rules.extends "glide"', 'did you mean "moves.glide"?')
  H.contains("no prefix, and a typo", H.refusal 'rules.extends "ziplin"', 'did you mean "moves.zipline"?')
  H.contains("a pack of the game's own", H.refusal 'rules.extends "mygame"', "built in: ", "action_rpg")
  H.contains("none near", H.refusal 'rules.extends "moves.teleportation"', "built in: ", "moves.prone")
end)

H.finish()
