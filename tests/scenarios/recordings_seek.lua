-- Long recordings: their size, and seeking in them.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local Host = require "support.busy_host"
local lope = require "lope"

--- The hash at each tick, of the last time that it came.
local function hashes_of(path, options)
  local replay <close> = assert(lope.open_replay(path, options))
  local world = replay:world()
  local hashes = { [world:tick()] = world:hash() }
  while replay:step() do hashes[world:tick()] = world:hash() end
  return hashes, replay:info()
end

local function check_seek(replay, hashes, tick)
  assert(replay:seek(tick))
  H.equal("the tick", replay:world():tick(), tick)
  H.equal("the hash at tick " .. tick, replay:world():hash(), hashes[tick])
  H.equal("events", #replay:world():events(), 0)
end

--- A runner on a lift, while crates and characters come and go. `each` may add to a tick.
local function record_changes(ticks, each)
  local world, path = assert(lope.new_world { rules = "action_rpg" }), H.temp_path "long.recording"
  world:add_box { center = { 0, -0.5, 0 }, size = { 24, 1, 24 } }
  local lift = world:add_box { center = { 0, 0, 0 }, size = { 6, 0.4, 6 } }
  local hero, guests = world:spawn { position = { 0, 1, 0 } }, {}
  world:step(7)
  assert(world:record(path))
  for i = 1, ticks do
    lift:move(math.sin(i / 50), 0.5 + math.sin(i / 70) / 2, 0)
    hero:command { move = { 0, 1 }, yaw = i / 10, buttons = { jump = i % 90 < 5 } }
    if i % 25 == 0 then
      guests[#guests + 1] = i % 50 == 0 and world:spawn { position = { 9, 1, 0 } }
        or world:add_box { center = { 5, 0, i % 7 }, size = { 1, 1, 1 } }
      if #guests > 3 then table.remove(guests, 1):remove() end
    end
    if each then each(world, i) end
    world:step()
  end
  assert(world:stop_recording())
  return path
end

H.case("a seek forward or back reaches the hash that stepping does", function()
  local path = record_changes(2000)
  local hashes = hashes_of(path)
  local replay <close> = assert(lope.open_replay(path))
  for _, tick in ipairs { 1500, 1499, 7, 2007, 8, 967, 966, 1207, 1207, 130, 2006 } do
    check_seek(replay, hashes, tick)
    H.equal("ticks played", replay:info().ticks_played, tick - 7)
  end
  while replay:step() do end
  check_seek(replay, hashes, 2007)
  check_seek(replay, hashes, 1900)
  while replay:step() do end
  H.equal("a difference", replay:difference(), nil)
end)

H.case("a tick that the recording lacks is refused, and the replay stays where it was", function()
  local replay <close> = assert(lope.open_replay(record_changes(20)))
  assert(replay:seek(12))
  for _, tick in ipairs { 6, 28 } do
    H.contains("the message", select(2, replay:seek(tick)), "no tick " .. tick, "from tick 7 to 27")
  end
  H.raises("a fraction", function() replay:seek(1.5) end, "whole number")
  H.equal("the tick", replay:world():tick(), 12)
end)

H.case("a seek undoes what the host did to the replay's world", function()
  local path = record_changes(100)
  local hashes = hashes_of(path)
  local replay <close> = assert(lope.open_replay(path))
  for _, steps in ipairs { 0, 3 } do
    assert(replay:seek(40))
    replay:world():characters()[1]:remove()
    for _ = 1, steps do replay:step() end
    check_seek(replay, hashes, 80)
    H.equal("a difference", replay:difference(), nil)
  end
end)

H.case("it crosses every kind of call, reloads and new packs too, in this release's files and the last's", function()
  local host, path = Host.new(), H.temp_path()
  assert(host.world:record(path))
  host:play()
  assert(host.world:stop_recording())
  for _, file in ipairs { path, "tests/compat/recording-1.bin" } do
    local hashes = hashes_of(file)
    local replay <close> = assert(lope.open_replay(file))
    local ticks = {}
    for tick in pairs(hashes) do ticks[#ticks + 1] = tick end
    table.sort(ticks)
    for i = #ticks, 1, -6 do check_seek(replay, hashes, ticks[i]) end
    check_seek(replay, hashes, ticks[#ticks])
  end
end)

H.case("it goes back to before a navmesh was built, and into a walk over it", function()
  local path = record_changes(200, function(world, i)
    if i ~= 70 then return end
    assert(world:build_navmesh())
    world:spawn { position = { -9, 0, -9 } }:move_to(world:add_object { position = { 9, 0, 9 } })
  end)
  local hashes = hashes_of(path)
  local replay <close> = assert(lope.open_replay(path))
  for _, tick in ipairs { 200, 130, 68, 207 } do check_seek(replay, hashes, tick) end
end)

H.case("under other rules it follows those, and the difference comes and goes with the tick", function()
  local path, options = record_changes(200), { rules = "arena_shooter" }
  local hashes = hashes_of(path, options)
  local replay <close> = assert(lope.open_replay(path, options))
  for _, tick in ipairs { 190, 191, 100, 20 } do check_seek(replay, hashes, tick) end
  H.equal("differs", replay:difference() ~= nil, true)
end)

H.case("where a world was rolled back, it goes to the last time that a tick came", function()
  local copy
  local path = record_changes(130, function(world, i)
    if i == 10 then copy = world:copy() end
    if i == 24 then assert(world:rewind(copy)) end
  end)
  local hashes = hashes_of(path)
  local replay <close> = assert(lope.open_replay(path))
  for _, tick in ipairs { 20, 123, 10, 17 } do check_seek(replay, hashes, tick) end
  H.equal("ticks played", replay:info().ticks_played, 24)
  H.contains("past the end", select(2, replay:seek(124)), "no tick 124")
end)

--- The bytes that each tick adds, with these platforms. Every pose must come back exactly.
local function bytes_a_tick(count, place)
  local world, path, platforms = assert(lope.new_world { rules = "base" }), H.temp_path "platforms.recording", {}
  for i = 1, count do platforms[i] = world:add_box { center = { place(i, 0) }, size = { 2, 0.4, 2 } } end
  assert(world:record(path))
  local start = #H.read(path)
  for tick = 1, 600 do
    for i, platform in ipairs(platforms) do platform:move(place(i, tick / 60)) end
    world:step()
  end
  assert(world:stop_recording())
  H.equal("the last hash", hashes_of(path)[600], world:hash())
  return (#H.read(path) - start) / 600, path
end

local function sway(i, t) return i * 3 + 4 * math.sin(t + i), 2 * math.sin(2 * t), math.cos(3 * t + i) - i end

H.case("a platform that slides takes under 13 bytes a tick, and one that stays takes none", function()
  local none = bytes_a_tick(0)
  H.equal("standing", bytes_a_tick(30, function(i) return i, 0.1, 0 end), none)
  H.within("in a line", (bytes_a_tick(30, function(i, t) return i + t * 1.3, 1, i - t * 0.7 end) - none) / 30, 1, 4)
  H.within("swaying three ways", (bytes_a_tick(30, sway) - none) / 30, 1, 13)
end)

H.case("a long file that changes while it is open says so", function()
  local _, path = bytes_a_tick(100, sway)
  local bytes = H.read(path)
  for _, spoilt in ipairs { bytes:sub(1, #bytes - 5000), bytes:sub(1, #bytes - 5000) .. ("x"):rep(5000) } do
    H.write(path, bytes)
    local replay <close> = assert(lope.open_replay(path))
    assert(replay:seek(5))
    H.write(path, spoilt)
    H.contains("the message", select(2, replay:seek(600)), "has changed since it was opened")
    H.equal("a seek back", replay:seek(3), true)
  end
end)

H.case("lope replay --from starts at a tick", function()
  local path = record_changes(200)
  local function tool(words) return H.shell(("%s replay %s %s"):format(H.quote(H.tool_path), H.quote(path), words)) end
  H.contains("checking", tool("--from 150").text, "every hash matches")
  H.contains("comparing", tool("--from 150 --rules action_rpg").text, "in 57 ticks")
  H.contains("too late", tool("--from 999").text, "no tick 999", "from tick 7 to 207")
end)

H.finish()
