-- One run gives one hash: in any process and host, rewound, reloaded or resumed. tests/cross has other builds.
package.path = "tests/scenarios/?.lua;examples/course/?.lua;" .. package.path
local H = require "support.harness"
local lope = require "lope"
local Driver = require "driver"
local course = require "course"
local Run = require "support.long_run"
local script = require "script"

local REWOUND_TICKS = 8
local START = 'package.path = "tests/scenarios/?.lua;" .. package.path; local Run = require "support.long_run"; '
local WHOLE_RUN = START .. "print(Run.new():finish())"

local whole_hash
local function hash_of_whole_run()
  whole_hash = whole_hash or Run.new():finish()
  return whole_hash
end

H.case("the long run enters every state, and gives the same hash in another process", function()
  H.equal("hex digits", #hash_of_whole_run():match "^%x*$", 16)
  H.equal("the hash", H.tool("run", H.temp_file("run.lua", WHOLE_RUN)).text, hash_of_whole_run() .. "\n")
end)

for _, host in ipairs { { "lua5.4", "5.4" }, { "luajit", "5.1" }, { "love", "5.1" } } do
  local program, folder = host[1], H.build .. "/lib/lua/" .. host[2]
  H.case("the same hash under " .. program, function()
    if H.shell("command -v " .. program).status ~= 0 then H.skip(program .. " is not installed") end
    if not H.exists(folder .. "/lope.so") then H.skip(folder .. "/lope.so was not built") end
    local game = H.temp_folder {
      ["main.lua"] = ("package.cpath = %q; %s os.exit(0)"):format(folder .. "/?.so", WHOLE_RUN),
      ["conf.lua"] = "function love.conf(t) t.window = nil; for m in pairs(t.modules) do t.modules[m] = false end end",
    }
    local result = H.shell(('LD_PRELOAD="$LOPE_PRELOAD" ASAN_OPTIONS=detect_leaks=0 %s %s'):format(program,
      H.quote(program == "love" and game or game .. "/main.lua")))
    H.equal(result.err .. "the hash", result.out, hash_of_whole_run() .. "\n")
  end)
end

H.case("a save from any point of the run, restored in a fresh process, ends on the same hash", function()
  local run, saves = Run.new(), {}
  for _, tick in ipairs { 0, 333, 777, 1290 } do
    run:to(tick)
    saves[#saves + 1] = H.temp_file("save", run.world:save())
  end
  local resume = H.temp_file("resume.lua", START .. [[
    local run = Run.new { seed = 99 }
    run.world:events()
    assert(run.world:restore(assert(io.open(arg[1], "rb")):read "a"))
    assert(#run.world:events() == 0)
    print(run:to(1500))]])
  for _, save in ipairs(saves) do H.equal("the hash", H.tool("run", resume, save).text, run:to(1500) .. "\n") end
end)

--- After each tick, goes back to the save of eight ticks before and runs up to the present again.
local function rewind_every_tick(world, ticks, run_tick)
  local saves, hashes = { [0] = world:save() }, { [0] = world:hash() }
  for now = 1, ticks do
    run_tick()
    saves[now], hashes[now] = world:save(), world:hash()
    local past = math.max(now - REWOUND_TICKS, 0)
    assert(world:restore(saves[past]))
    H.equal("events from the restore", #world:events(), 0)
    for tick = past, now do
      if tick > past then run_tick() end
      if world:hash() ~= hashes[tick] then error(("tick %d differs after rewinding from %d"):format(tick, now)) end
    end
    saves[past - 1] = nil
  end
end

local function course_world()
  local world = assert(lope.new_world {})
  course.build(world)
  return world, world:spawn(course.part.stairs.start)
end

H.case("rewinding 8 ticks and replaying, on every tick of the course, never changes a hash", function()
  local commands, drive = {}, Driver.new(course_world())
  function drive:tick(command)
    commands[#commands + 1] = command
    Driver.tick(self, command)
  end
  script(drive, course)
  local world, hero = course_world()
  rewind_every_tick(world, #commands, function()
    hero:command(commands[world:tick() + 1])
    world:step()
    world:events()
  end)
  H.equal("the end of the lap", world:hash(), drive.world:hash())
end)

H.case("nor does it under random input, with solid characters and the host's calls", function()
  local run = Run.new()
  rewind_every_tick(run.world, 1000, function() run:tick() end)
end)

H.case("a copy of a character, rewound and given the same commands, gives the same hashes", function()
  local world, hero = course_world()
  local function tick(n)
    hero:command { move = { 0, 1 }, yaw = -math.pi / 2, buttons = { jump = n % 20 < 12, dash = n % 90 == 0 } }
    world:step()
    return hero:hash()
  end
  local copy
  for start = 0, 400, REWOUND_TICKS do
    copy = hero:copy(copy)
    local hashes = {}
    for n = 1, REWOUND_TICKS do hashes[n] = tick(start + n) end
    assert(hero:rewind(copy))
    for n = 1, REWOUND_TICKS do H.equal("tick " .. start + n, tick(start + n), hashes[n]) end
  end
end)

H.case("reloading on every tick changes no hash", function()
  local plain, reloading = Run.new(), Run.new()
  local function reload()
    local before = reloading.world:hash()
    assert(reloading.world:reload())
    H.equal("across the reload at tick " .. reloading.world:tick(), reloading.world:hash(), before)
  end
  for tick = 1, tonumber(os.getenv "LOPE_TICKS") or 250 do
    H.equal("at tick " .. tick, reloading:to(tick), plain:to(tick))
    reload()
    -- A command that no tick has yet taken must wait for one.
    for _, run in ipairs { plain, reloading } do run.players[1]:command { move = { 0, tick % 2 } } end
    if tick % 5 == 0 then reload() end
  end
end)

H.finish()
