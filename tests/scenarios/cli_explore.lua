-- `lope explore`: its report, files and exit status.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"

--- An OBJ of boxes, each as two corners.
local function level_of(boxes)
  local lines = {}
  for _, b in ipairs(boxes) do
    for i = 0, 7 do
      lines[#lines + 1] = ("v %g %g %g"):format(b[1 + i % 2 * 3], b[2 + i // 2 % 2 * 3], b[3 + i // 4 * 3])
    end
    lines[#lines + 1] = "f -8 -4 -2 -6\nf -7 -5 -1 -3\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -6 -5 -7\nf -4 -3 -1 -2"
  end
  return H.temp_file("a&b level.obj", table.concat(lines, "\n"))
end

local FLOOR, SHELF = { -5, -1, -5, 5, 0, 5 }, { 1, 2, 1, 5, 2.2, 5 }
local open = level_of { FLOOR, SHELF }
local walled = level_of {
  FLOOR, SHELF, { -6, 0, -6, 6, 9, -5 }, { -6, 0, 5, 6, 9, 6 }, { -6, 0, -6, -5, 9, 6 }, { 5, 0, -6, 6, 9, 6 },
}

local function explore(level, ...)
  local result = H.tool("explore", level, "--ticks", "40000", "--rules", "base", ...)
  return result.status, result.out, result.err
end

H.case("a level with no hazard exits with 0, and one with an open edge with 1 unless that is allowed", function()
  local status, out = explore(walled)
  H.equal("status", status, 0)
  H.contains("report", out, "40000 ticks", "Stood on  ", "none was found")
  status, out = explore(open, "--at", "-2,0,-2")
  H.equal("status", status, 1)
  H.contains("report", out, "from -2.00, 0.00, -2.00", "Exit      1: a body fell out of the level")
  H.equal("allowed", explore(open, "--allow", "exits"), 0)
end)

H.case("each hazard has a recording that replays, and JSON names it", function()
  local folder = H.temp_path "hazards"
  local _, out = explore(open, "--json", "--record", folder)
  H.contains("json", out, '"ticks": 40000', '"ended": "finished"', '{ "kind": "exit", "position": [', "1-exit.rec")
  local replay <close> = assert(require("lope").open_replay(folder .. "/1-exit.recording"))
  while replay:step() do end
  H.equal("difference", replay:difference(), nil)
  assert(select(2, replay:world():characters()[1]:position()) < -5, "it does not show a fall")
end)

H.case("against another pack it says what an edit opened and closed, and draws each storey", function()
  local higher, plot = H.pack 'rules.extends "base"; rules.motor { jump_speed = 10 }', H.temp_path "plan.svg"
  local _, out = explore(walled, "--rules", higher, "--against", "base", "--plot", plot)
  local area, y = out:match "Opened    (%d+) m² round [^,]*, ([^,]*),"
  H.near_all("the shelf", { tonumber(area), tonumber(y) }, { 18, 2.2 }, 4)
  H.contains("report", out, "Closed    nothing")
  H.contains("plot", H.read(plot), "a&amp;b level.obj", "At a height of 0.0 m", "to 2.2 m", "Opened")
  H.contains("the other way", select(2, explore(walled, "--against", higher)), "Opened    nothing", "Closed    1")
end)

H.case("a map of tiles is explored in its own pixels", function()
  local plot = H.temp_path "side.svg"
  local out = H.tool("explore", "examples/love_platformer/cove.tmx", "--ticks", "30000", "--plot", plot).out
  H.contains("report", out, "from 56.0, 224.0", "2d:modern_platformer", " px")
  H.contains("plot", H.read(plot), 'class="survey"')
  local json = H.tool("explore", "examples/love_platformer/cove.tmx", "--ticks", "30000", "--json").out
  H.near("the length in JSON", tonumber(json:match '"length": ([%d.]+)'), tonumber(out:match "on  (%d+) px"), 0.5)
  H.equal("an area", json:find '"area"', nil)
  local refused = H.tool("explore", "examples/love_platformer/cove.tmx", "--at", "-900,190").err
  H.contains("a bad start", refused, "the start (-900.0, 190.0) is over nothing")
end)

H.case("a survey starts at a marked spawn with its up", function()
  local status, out = explore(require("support.marked").planet(), "--ticks", "4000")
  H.contains("report", out, "from 0.00, -5.00, 0.00", "none was found")
  H.equal("status", status, 0)
end)

H.case("it says that only the first of several spawns was surveyed", function()
  local spawn = "\no %s-spawn\nv %d 0 0\nv %d 0 0.1\nv %d 1 0\nf -3 -2 -1"
  local level = H.temp_file("two.obj", H.read(walled) .. spawn:format("P", 0, 0, 0) .. spawn:format("Q", -2, -2, -2))
  H.contains("report", select(2, explore(level)), "marks 2 spawns, and only the first was surveyed")
end)

H.case("a start inside a thick mesh is refused, but not one in a closed room", function()
  local function refusal(level, at) return select(3, explore(level, "--at", at, "--ticks", "100")) end
  H.contains("a wall", refusal(walled, "5.5,0,0"), "inside a wall")
  H.contains("a tower", refusal(level_of { FLOOR, { -2, 0, -2, 2, 4, 2 } }, "0,0,0"), "inside a wall")
  H.equal("a room that is one box", refusal(level_of { { -5, 0, -5, 5, 4, 5 } }, "0,0,0"), "")
  local hut = {
    FLOOR, { -3, 3, -3, 3, 4, 3 }, { -3, 0, -3, 3, 3, -2 }, { -3, 0, 2, 3, 3, 3 }, { -3, 0, -3, -2, 3, 3 },
    { 2, 0, -3, 3, 3, 3 },
  }
  H.equal("a room of thick walls", refusal(level_of(hut), "0,0,0"), "")
  for _, box in ipairs(hut) do box[1], box[4] = box[4], box[1] end
  H.equal("the same inside out", refusal(level_of(hut), "0,0,0"), "")
end)

H.case("mistakes are named", function()
  for _, case in ipairs {
    { 1, "over nothing", "--at", "50,0,0" }, { 1, "inside a wall", "--at", "5,0,0" },
    { 2, 'did you mean "jump"', "--without", "jmup" }, { 2, 'did you mean "trap"', "--allow", "trip" },
  } do
    local status, _, problem = explore(walled, table.unpack(case, 3))
    H.equal("status", status, case[1])
    H.contains("message", problem, case[2])
  end
end)

H.case("Ctrl-C reports what has been found so far", function()
  H.needs_posix()
  -- The setup script says when the search is about to start, and a second later it is under way.
  local flag = H.temp_path "started"
  local setup = H.temp_file("setup.lua", ("io.open(%q, 'w'):close()"):format(flag))
  local out = H.shell(([[%s explore %s --at 0,0,0 --seconds 60 --threads 1 --setup %s &
    until [ -e %s ] || ! kill -0 $!; do sleep 0.1; done; sleep 1; kill -INT $!; wait $!; echo status $?]])
    :format(H.quote(H.tool_path), H.quote(open), H.quote(setup), H.quote(flag))).out
  H.contains("report", out, "Stood on  ", "status 130")
end)

H.finish()
