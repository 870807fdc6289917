-- `lope sim`: where it finds places to stand, what it reports, and what it plots.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local Plan = require "commands.plot.plan"
local Faces = require "commands.level.faces"
local places = require "commands.level.places"
local case, near, within, equal, contains = H.case, H.near, H.within, H.equal, H.contains

local GARDEN = "examples/levels/garden.obj"

--- A level square from -half to half in OBJ, wound upward or not.
local function sheet(half, y, up)
  return (("v -H Y -H\nv -H Y H\nv H Y H\nv H Y -H\n"):gsub("%u", { H = half, Y = y }))
    .. (up and "f -4 -3 -2 -1\n" or "f -1 -2 -3 -4\n")
end

local function faces_of(obj)
  local world = H.world()
  return Faces.of(world, assert(world:load_level(H.temp_file("level.obj", obj)))), world
end

--- The heights at which places were found.
local function storeys(obj)
  local faces, world = faces_of(obj)
  local seen, heights = {}, {}
  math.randomseed(1)
  for _, place in ipairs(places.find(world, faces, { radius = 0.3, height = 1.8 }, 400)) do
    local height = ("%g"):format(math.floor(place[2] * 100 + 0.5) / 100)
    if not seen[height] then seen[height], heights[#heights + 1] = true, height end
  end
  table.sort(heights)
  return table.concat(heights, " ")
end

local function sim(level, ...) return H.tool("sim", level, "--rules", "base", "--seconds", 3, ...) end

case("places are on floors, whatever the winding", function()
  equal("a floor", storeys(sheet(5, 1, true)), "1")
  equal("a floor wound downward", storeys(sheet(5, 1, false)), "1")
  equal("a room, and not its lid", storeys(sheet(5, 0, true) .. sheet(5, 3, false)), "0")
  equal("two storeys", storeys(sheet(5, 0, true) .. sheet(5, 2.8, false) .. sheet(5, 3, true)), "0 3")
  equal("a thick block, and not its inside", storeys(sheet(5, 0, false) .. sheet(5, 4, true)), "4")
  equal("a slab wound inside out", storeys(sheet(5, 0, true) .. sheet(5, 1, false)), "1")
  equal("a speck", storeys(sheet(0.01, 0, true)), "")
  local both_ways = "f -4 -3 -2\nf -4 -1 -2\n"
  equal("a room of both windings", storeys(((sheet(5, 0, true) .. sheet(5, 3, true)):gsub("f.-\n", both_ways))), "0 3")
  equal("a floor of both windings",
    storeys "v 0 2 0\nv 0 2 9\nv 9 2 9\nv 9 2 0\nf 1 2 3\nf 1 4 3\n", "2")
end)

case("a plan keeps only the outline of a flat floor", function()
  local lines = {}
  for i = 0, 399 do
    local x, z = i % 20, i // 20
    lines[i + 1] = ("v %d 0 %d\nv %d 0 %d\nv %d 0 %d\nv %d 0 %d\nf -4 -3 -2 -1\n"):format(x, z, x, z + 1, x + 1, z + 1,
      x + 1, z)
  end
  local drawing = Plan.new(faces_of(table.concat(lines) .. sheet(0, 0, true)), 10):draw(1)
  contains("a square of 20 m", drawing, 'd="M0 0l0 200 200 0 0-200-200 0 "')
end)

case("the summary's figures follow from the pack", function()
  local pack = H.pack(H.reference() .. 'rules.gait "Sprint" { speed = 4, acceleration = 1e6 }; rules.remove "jump"')
  local result = sim(H.temp_file("plain.obj", sheet(5000, 0, true)), "--rules", pack, "--characters", 5)
  equal(result.err .. "status", result.status, 0)
  contains("summary", result.out, "2 triangles", "5 characters for 3 s", "0 jumps", "0 falls", "--scale 0.01")
  near("metres", tonumber(result.out:match "(%d+) m in all"), 5 * 3 * 4, 1)
  equal("progress off a terminal", result.err, "")
end)

case("--tick-rate sets the rate of the run", function()
  local file = H.temp_path "slow.recording"
  equal("status", sim(GARDEN, "--tick-rate", 10, "--record", file, "--plot", H.temp_path "slow.svg").status, 0)
  contains("the replay", H.tool("replay", file).out, "30 ticks (3.0 s)")
end)

case("the same seed gives the same summary and plot", function()
  local plot = H.temp_path "paths.svg"
  local function outputs(seed) return sim(GARDEN, "--seed", seed, "--plot", plot).out .. H.read(plot) end
  local first = outputs(7)
  equal("the same seed", outputs(7) == first, true)
  equal("another seed", outputs(8):match "<polyline.*" == first:match "<polyline.*", false)
  equal("paths", select(2, first:gsub("<polyline", "")), 12)
  contains("plot", first, "garden.obj</title>", "Floor height", "</svg>\n")
end)

case("those who fall off start again", function()
  local plot = H.temp_path "paths.svg"
  local name, title = "<raft> & \255.obj", "&lt;raft&gt; &amp; ?.obj"
  if H.platform then name, title = "raft & co.obj", "raft &amp; co.obj" end -- no file can have the other there
  local result = sim(H.temp_file(name, sheet(2, 0, true)), "--seconds", 10, "--plot", plot)
  local falls = tonumber(result.out:match "(%d+) falls")
  within("falls", falls, 24, 240)
  within("paths", select(2, H.read(plot):gsub("<polyline", "")), falls, falls + 12)
  contains("title", H.read(plot), title)
end)

case("a failure exits with 1, and leaves no plot", function()
  local plot = H.temp_path "paths.svg"
  for part, words in pairs {
    ["no_such_level.obj"] = { "no_such_level.obj" },
    ["pack.lua:1"] = { GARDEN, "--rules", H.pack "rules.motor { gravty = 1 }" },
    ["no place to stand"] = { H.temp_file("wall.obj", "v 0 0 0\nv 9 0 0\nv 0 9 0\nf 1 2 3\n") },
    ["no_such_folder/paths.svg"] = { GARDEN, "--plot", "no_such_folder/paths.svg" },
  } do
    local result = sim(words[1], "--plot", plot, table.unpack(words, 2))
    contains(part, result.err, "lope sim: ", part)
    equal(part .. ": status", result.status, 1)
    equal(part .. ": traceback", result.err:find "traceback", nil)
    equal(part .. ": plot", H.exists(plot), false)
  end
  local level = H.temp_file("level.obj", sheet(5, 0, true))
  equal("a plot over the level", sim(level, "--plot", level).status, 2)
end)

case("an error in a rule is shown", function()
  local result = sim(GARDEN, "--rules", H.pack [[
    rules.extends "base"
    rules.state "Faulty" { auto = true, enter = function() error "a slip" end }]])
  equal("status", result.status, 1)
  contains("report", result.text, "1 script error", "pack.lua:2: a slip")
end)

case("it runs on every shared level", function()
  for _, row in ipairs(H.manifest "levels") do
    local plot = H.temp_path "paths.svg"
    local result = sim(row.path, "--scale", row.scale, "--up", row.up, "--plot", plot)
    equal(row.file .. ": " .. result.err .. "status", result.status, 0)
    contains(row.file, result.out, row.triangles .. " triangles", "0 stuck")
    within(row.file .. " speed", tonumber(result.out:match "([%d.]+) m/s"), 1.5, 8)
    within(row.file .. " plot's kilobytes", #H.read(plot) / 1024, 2, 500)
  end
end)

H.finish()
