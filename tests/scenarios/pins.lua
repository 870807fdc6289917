-- Movement is as it was when the recordings in tests/pins were written, bit for bit. `./run pin` writes them again.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local lope = require "lope"
local tool = require "lope.tool"

local ADVICE = "if that is meant, `./run pin` raises the movement revision and writes the recordings again"

--- Plays a recording to its end. Gives its info, its first difference, and the names of all that it went through.
local function play(path, options)
  local replay <close> = assert(lope.open_replay(path, options))
  local world, seen = replay:world(), {}
  while true do
    local stepped, problem = replay:step()
    if not stepped then return replay:info(), assert(not problem, problem) and replay:difference(), seen end
    for _, event in ipairs(world:events()) do seen[event.name or event.type] = true end
    for _, c in ipairs(world:characters()) do seen[c:motion()] = true end
  end
end

local function check_exact(difference)
  if difference then error(("tick %d differs, in %s; %s"):format(difference.tick, difference.fields, ADVICE), 0) end
end

local function pinned(name) return ("tests/pins/%s.recording"):format(name) end

for _, pack in ipairs(H.presets()) do
  H.case(pack .. " moves as it was pinned, through every one of its states", function()
    local info, difference, seen = play(pinned(pack), { rules = pack })
    check_exact(difference)
    H.equal("the revision", info.revision, lope.movement_revision)
    local world <close> = assert(lope.new_world { rules = pack })
    for _, state in ipairs(world:spawn {}:declared_states()) do H.equal(state .. " is pinned", seen[state], true) end
  end)
end

for _, name in ipairs { "solid_crowd", "walkers" } do
  H.case(name .. " replays hash for hash", function()
    local info, difference = play(pinned(name), { rules = "action_rpg" })
    check_exact(difference)
    H.equal("the revision", info.revision, lope.movement_revision)
  end)
end

H.case("every motion and every kind of traversal is pinned", function()
  local _, _, seen = play(pinned "traversal_adventure")
  for name in ("walk fall fly swim ladder traversal root_motion script Hurdle Vault Mantle Climb"):gmatch "%S+" do
    H.equal(name, seen[name], true)
  end
end)

for _, name in ipairs(assert(tool.list_folder "tests/compat/recordings-1")) do
  H.case(("the released %s plays to its end"):format(name), function()
    local info, difference = play("tests/compat/recordings-1/" .. name)
    H.equal("its revision", info.revision, 1)
    H.equal("ticks played", info.ticks_played, info.tick_count)
    if info.revision == lope.movement_revision then check_exact(difference) end
  end)
end

-- One that is still among the pins has been played above.
for _, name in ipairs(assert(tool.list_folder "tests/compat/recordings-2")) do
  local path, pin = "tests/compat/recordings-2/" .. name, "tests/pins/" .. name
  if not H.exists(pin) or H.read(path) ~= H.read(pin) then
    H.case(("the second release's %s plays to its end"):format(name), function()
      local info, difference = play(path)
      H.equal("ticks played", info.ticks_played, info.tick_count)
      if info.revision == lope.movement_revision then check_exact(difference) end
    end)
  end
end

H.case("lope replay says when a recording is of an older revision, and plays it to its end", function()
  local result = H.tool("replay", "tests/compat/recordings-1/action_rpg.recording")
  H.equal("status", result.status, 0)
  H.contains("the report", result.text, "1440 ticks")
  H.equal("it says so", result.text:find("revision 1 of movement", 1, true) ~= nil, lope.movement_revision > 1)
end)

H.finish()
