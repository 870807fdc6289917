-- Recordings, replays and `lope replay`.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local Host = require "support.busy_host"
local files = require "support.files"
local lope = require "lope"

--- Plays to the end. Returns the replay, and its hash after each tick.
local function play(path, options)
  local replay, hashes = assert(lope.open_replay(path, options)), {}
  while replay:step() do hashes[#hashes + 1] = replay:world():hash() end
  return replay, hashes
end

local function agrees(replay)
  local difference = replay:difference()
  if difference then error(("tick %d differs, in %s"):format(difference.tick, difference.fields), 2) end
end

local function walker(source, options)
  local world = H.world_from(source or H.reference(), options)
  H.floor(world)
  return world, H.stand(world, 0, 0, 0), H.temp_path "run.recording"
end

H.case("a recording that starts in mid-game holds every call that changes the world", function()
  local host, path = Host.new(), H.temp_path "busy.recording"
  local first = host.world:hash()
  assert(host.world:record(path))
  host:play()
  host.hero:set_stat("breath", 5)
  assert(host.world:stop_recording())
  local opened = assert(lope.open_replay(path))
  H.equal("the first hash", opened:world():hash(), first)
  H.equal("events before the first tick", #opened:world():events(), 0)
  H.equal("the hero's id", opened:world():characters()[1]:id(), host.hero:id())
  local replay, hashes = play(path)
  agrees(replay)
  H.equal("the last hash", replay:world():hash(), host.world:hash())
  local info = replay:info()
  H.near_all("ticks", { info.first_tick, info.tick_count, info.ticks_played }, { 20, #hashes, #hashes }, 0)
  H.equal("cut off", info.cut_off, false)
  H.equal("a further step", replay:step(), false)
end)

H.case("recording changes no result", function()
  local plain, recorded = Host.new(), Host.new()
  assert(recorded.world:record(H.temp_path()))
  plain:play()
  recorded:play()
  H.equal("the hash", recorded.world:hash(), plain.world:hash())
end)

H.case("it needs no file but itself, and holds a reload that watching made", function()
  local world, c, path = walker(nil, { watch = true })
  assert(world:record(path))
  c:command { move = { 1, 0 } }
  H.rewrite(world, H.reference { speed = 6 })
  for _ = 1, 30 do world:update(1 / 60) end
  H.equal("reloads", #H.events(world).reloaded, 1)
  H.rewrite(world, "gone")
  world:destroy()
  local replay = play(path)
  agrees(replay)
  H.near("speed", (replay:world():characters()[1]:velocity()), 6, 1e-4)
  H.equal("cut off", replay:info().cut_off, false)
end)

H.case("a recording from a release whose defaults had fewer declarations still plays", function()
  local world, _, path = walker()
  assert(world:record(path))
  world:step(3)
  assert(world:stop_recording())
  local older = files.edit_recording(H.read(path), function(calls)
    return (calls:gsub("rules%.navigation %b{}", function(declaration) return (" "):rep(#declaration) end))
  end)
  H.equal("edited", older == H.read(path), false)
  agrees(play(H.temp_file("older.recording", older)))
end)

H.case("a walk over the navmesh is restored in another world, and recorded from its middle", function()
  local function town()
    local world, c, path = walker()
    H.box(world, 3, 0, -4, 4, 3, 4)
    local built, problem = world:build_navmesh()
    if not built then H.skip(problem) end
    return world, c, world:add_object { position = { 8, 0, 0 } }, path
  end
  local world, c, door, path = town()
  local task = c:move_to(door)
  world:step(30)
  local save, own = world:save(), c:save()
  assert(world:record(path))
  world:step(300)
  assert(world:stop_recording())
  H.equal("the task", task:result(), "reached")
  agrees(play(path))
  local other, twin = town()
  assert(other:restore(save))
  other:step(300)
  H.equal("the hash", other:hash(), world:hash())
  assert(twin:restore(own))
  other:step(30)
  H.equal("speed, after a character's save has dropped its task", twin:planar_speed(), 0)
end)

H.case("a command that has not changed takes no room", function()
  local sizes = {}
  for i, repeats in ipairs { 1, 200 } do
    local world, c, path = walker()
    assert(world:record(path))
    for tick = 1, 200 do
      if tick <= repeats then c:command { move = { 0, 0.1 }, buttons = { sprint = true } } end
      world:step()
    end
    assert(world:stop_recording())
    local bytes = H.read(path)
    sizes[i] = #bytes - bytes:find("start\0", 1, true)
  end
  H.equal("bytes", sizes[2], sizes[1])
end)

H.case("under other rules, the first tick, character and fields that differ are named", function()
  local stats = 'rules.stat "fuel" {}; rules.state "Burn" { cost = { fuel = %d } }'
  local world, idle, path = walker(H.reference() .. stats:format(5))
  local c = H.stand(world, 3, 0, 0)
  assert(world:record(path))
  world:step(7)
  assert(c:request "Burn")
  assert(world:reload())
  world:step(5)
  idle:command { move = { 0, 1 } }
  world:step(5)
  assert(world:stop_recording())
  agrees(play(path, { rules = H.pack(H.reference() .. stats:format(5) .. 'rules.tags { "A" }') }))

  local difference = play(path, { rules = H.pack(H.reference() .. stats:format(6)) }):difference()
  H.near_all("tick and character", { difference.tick, difference.character:id() }, { 88, c:id() }, 0)
  H.equal("fields", difference.fields, "stats.fuel")

  local faster = play(path, { rules = H.pack(H.reference { speed = 5 } .. stats:format(5)) })
  H.near("it plays on, at the other speed", select(3, faster:world():characters()[1]:position()), -5 * 5 / 60, 1e-4)
  H.contains("a pack that fails", select(2, lope.open_replay(path, { rules = H.pack "rules.gate {}" })), "pack.lua:1")
end)

H.case("a difference outside the characters is named too", function()
  local world, _, path = walker()
  assert(world:record(path))
  world:step(2)
  assert(world:stop_recording())
  local replay = assert(lope.open_replay(path))
  replay:world():add_ladder { position = { 40, 0, 40 } }
  replay:step()
  H.equal("fields", replay:difference().fields, "ladders")
  H.equal("character", replay:difference().character, nil)
end)

H.case("lope replay checks every hash, and names what differs", function()
  local path = H.temp_path "sim.recording"
  H.equal("sim", H.tool("sim", "examples/levels/garden.obj", "--seconds", 3, "--record", path).status, 0)
  local result = H.tool("replay", path)
  H.equal("status", result.status, 0)
  H.contains("the report", result.out, "180 ticks (3.0 s), and every hash matches")

  -- State in an upvalue is not saved, so a replay starts it afresh.
  local world, c, leaky = walker(H.reference() .. [[
    rules.vars { count = 0 }
    local hidden = 0
    rules.state "Count" { enter = function(c) hidden = hidden + 1; c.vars.count = hidden end }
  ]])
  assert(c:request "Count" and c:cancel "Count" and world:record(leaky))
  world:step(3)
  assert(c:request "Count")
  world:step(3)
  assert(world:stop_recording())
  result = H.tool("replay", leaky)
  H.equal("status", result.status, 1)
  H.contains("the report", result.err, "tick 44 differs", "character 1, in vars.count")
  H.contains("a missing file", H.tool("replay", "nowhere").err, "nowhere: no such file")
  H.contains("a save", H.tool("replay", H.temp_file("save", world:save())).err, "a world's save, not a recording")
end)

local function short_recording()
  local world, c, path = walker()
  assert(world:record(path))
  local ends = { [0] = #H.read(path) }
  for tick = 1, 4 do
    c:command { move = { 0, tick / 4 } }
    world:step()
    ends[tick] = #H.read(path)
  end
  assert(world:stop_recording())
  return H.read(path), ends
end

local function open_bytes(bytes) return lope.open_replay("file", { read = function() return bytes end }) end

H.case("one that is cut off anywhere plays to its last whole tick", function()
  local bytes, ends = short_recording()
  for size = ends[0], #bytes - 1, 3 do
    local replay <close> = assert(open_bytes(bytes:sub(1, size)))
    local whole = 0
    while ends[whole + 1] and ends[whole + 1] <= size do whole = whole + 1 end
    while replay:step() do agrees(replay) end
    H.equal("ticks in " .. size .. " bytes", replay:world():tick(), 40 + whole)
    H.equal("cut off", replay:info().cut_off, true)
  end
  H.contains("before the first", select(2, open_bytes(bytes:sub(1, ends[0] - 1))), "cut off before its first tick")
end)

H.case("a flipped byte, a missing tick or a longer tail is refused", function()
  local bytes, ends = short_recording()
  for at = 1, #bytes do
    if at < 40 or at > ends[0] - 40 or at % 50 == 0 then
      H.equal("flipped at " .. at, open_bytes(files.flip(bytes, at, 1 << at % 8)), nil)
    end
  end
  H.contains("a missing tick", select(2, open_bytes(bytes:sub(1, ends[2]) .. bytes:sub(ends[3] + 1))), "damaged")
  H.contains("a tail", select(2, open_bytes(bytes .. "x")), "damaged")
end)

local RECORDING_HOST = [[
  local world = assert(require("lope").new_world { rules = "base" })
  world:spawn {}
  assert(world:record(arg[1]))
]]

H.case("a process that is killed loses no tick", function()
  H.needs_posix()
  local path = H.temp_path "killed.recording"
  -- The shell's parent is that script's own process.
  local host = H.temp_file("host.lua", RECORDING_HOST .. 'world:step(77); os.execute "kill -9 $PPID"')
  local result = H.tool("run", host, path)
  H.equal("killed", result.status, 128 + 9)
  result = H.tool("replay", path)
  H.equal("status", result.status, 0)
  H.contains("the report", result.out, "77 ticks", "cut off after tick 77")
end)

H.case("a disk that fills is reported, play goes on, and what was written plays", function()
  H.needs_posix()
  local path, host = H.temp_path "full.recording", H.temp_file("host.lua", RECORDING_HOST .. [[
    world:step(5000)
    for _, event in ipairs(world:events()) do
      if event.type == "recording_failed" then print("event", event.message) end
    end
    print("tick", world:tick(), world:stop_recording())]])
  local result = H.shell(("trap '' XFSZ; ulimit -f 60; %s run %s %s"):format(H.tool_path, H.quote(host), H.quote(path)))
  local last = result.out:match "^event\t[^\n]*so the recording ends at tick (%d+)\ntick\t5000\tnil\t[^\n]*too large"
  assert(last, result.text)
  H.contains("the replay", H.tool("replay", path).out, "every hash matches", "cut off after tick " .. last .. ".")
end)

H.case("a recording that cannot start says why, and the world is none the worse", function()
  local world, _, path = walker()
  H.contains("no folder", select(2, world:record(path .. "/x")), "no such folder")
  if H.exists "/dev/full" then H.contains("no room", select(2, world:record "/dev/full"), "the disk is full") end
  H.contains("stopping", select(2, world:stop_recording()), "not being recorded")
  assert(world:record(path))
  H.contains("twice", select(2, world:record(path)), "already recording")
  assert(world:stop_recording())
  H.equal("events", #world:events(), 0)
end)

H.case("a replay and its world end together", function()
  local bytes = short_recording()
  local replay = assert(open_bytes(bytes))
  replay:world():destroy()
  H.raises("a step", function() replay:step() end, "destroyed")
  replay = assert(open_bytes(bytes))
  local c = replay:world():characters()[1]
  replay:close()
  H.raises("a character", function() c:position() end, "destroyed")
  replay = assert(open_bytes(bytes))
  replay:world():before_tick(function() replay:step() end)
  H.raises("from a callback", function() replay:world():step() end, "may not step")
end)

H.finish()
