-- `lope bake`: writes the measures of a character's clips as a Lua file for a pack.
local cli = require "commands.terminal.cli"
local measure = require "rig.measure"
local Skeleton = require "rig.skeleton"

local MARK = "-- Written by `lope bake`"
local KEYS_A_LINE, FOOTFALLS_A_LINE = 3, 3
local MOST = 1e4 -- metres, seconds, or metres a second
local ASKEW_DEG = 5

--- A string as Lua writes it, on one line.
local function quoted(text) return (("%q"):format(text):gsub("\n", "n")) end

local function rounded(number, places)
  return (("%." .. places .. "f"):format(number):gsub("%.?0+$", ""):gsub("^%-0$", "0"))
end

local function add_list(lines, name, items, each_line)
  lines[#lines + 1] = ("    %s = {%s"):format(name, items[1] and "" or "},")
  for at = 1, #items, each_line do
    lines[#lines + 1] = "      " .. table.concat(items, ", ", at, math.min(at + each_line - 1, #items)) .. ","
  end
  lines[#lines + 1] = items[1] and "    }," or nil
end

---@param lines string[]
---@param name string
---@param clip rig.Measures
local function add_clip(lines, name, clip)
  lines[#lines + 1] = ("  [%s] = {"):format(quoted(name))
  lines[#lines + 1] = ("    seconds = %s, distance = %s, speed = %s, direction_deg = %s, turn_deg = %s, loops = %s,")
    :format(rounded(clip.seconds, 6), rounded(clip.distance, 4), rounded(clip.speed, 3),
      rounded(clip.direction_deg, 1), rounded(clip.turn_deg, 2), clip.loops)
  local footfalls, keys = {}, {}
  for i, footfall in ipairs(clip.footfalls) do
    footfalls[i] = ('{ at = %s, name = "%s" }'):format(rounded(footfall.at, 3), footfall.name)
  end
  for i, key in ipairs(clip.path or {}) do
    keys[i] = ("{ %s, %s, %s, %s }")
      :format(rounded(key[1], 4), rounded(key[2], 4), rounded(key[3], 4), rounded(key[4], 2))
  end
  add_list(lines, "footfalls", footfalls, FOOTFALLS_A_LINE)
  if clip.path then add_list(lines, "path", keys, KEYS_A_LINE) end
  lines[#lines + 1] = "  },"
end

---@param clip rig.Measures
local function summary(clip)
  local parts = { ("%5.2f s"):format(clip.seconds) }
  parts[#parts + 1] = clip.distance >= 0.005 and ("moves %.2f m"):format(clip.distance) or nil
  parts[#parts + 1] = math.abs(clip.turn_deg) >= 0.5 and ("turns %.0f degrees"):format(clip.turn_deg) or nil
  if clip.distance < 0.005 and clip.speed >= 0.05 then
    local pace = "in place at %.2f m/s, with a stride of %.2f m"
    parts[#parts + 1] = pace:format(clip.speed, clip.speed * clip.seconds / #clip.footfalls)
  end
  return table.concat(parts, ", ")
end

--- Baking again replaces the file, but a slip in --out must not cost a pack or the model.
local function check_replaceable(path)
  local file <close> = cli.exists(path) and io.open(path, "rb") or nil
  local first = file and file:read(#MARK + 3)
  if first and not first:find(MARK, 1, true) then
    cli.fail(path .. " was not written by lope bake, and was left as it is")
  end
end

---@type cli.Command
return {
  summary = "Turn a character's clips into a Lua file for a pack",
  description = "Measures each clip of a skinned glTF character: its length, its root's travel and turn, its footfalls,"
    .. "\nand the speed at which its feet do not slide.",
  arguments = { { name = "model", help = "A .gltf or .glb file with a skin and clips" } },
  options = {
    { name = "out", value = "FILE.lua", help = "The file to write; without it, the clips are only listed" },
    { name = "root", value = "JOINT", help = "The joint whose travel is the body's (default: the outermost)" },
    { name = "scale", value = "METRES", help = "Metres for each unit of the model", parse = cli.positive(1e6) },
    { name = "up", value = "y|z", help = "The model's up axis (default: y)", parse = cli.one_of { "y", "z" } },
  },
  run = function(given)
    if given.out then check_replaceable(given.out) end
    local skeleton = cli.check(Skeleton.read(given.model, given))
    local root, rows = quoted(skeleton:names { skeleton.root }), {}
    local model = quoted(cli.file_name(given.model))
    local lines = { ("%s from %s, with the root %s."):format(MARK, model, root), "return {" }
    for i, clip in ipairs(skeleton.clips) do
      local measures = measure.clip(skeleton, clip)
      if not (measures.distance <= MOST and measures.speed <= MOST and clip.seconds <= MOST) then
        cli.fail(("%s: the clip %s goes %.3g m in %.3g s; is --scale right?")
          :format(given.model, quoted(clip.name), measures.distance, clip.seconds))
      end
      add_clip(lines, clip.name, measures)
      rows[i] = { (clip.name:gsub("%c", "?")), summary(measures) }
    end
    if given.out then cli.write_file(given.out, table.concat(lines, "\n") .. "\n}\n") end
    print(cli.columns(rows))
    if not skeleton.legs[1] then print "It has no feet that can be told, so no clip has footfalls." end
    if (skeleton.askew_deg or 0) > ASKEW_DEG then
      print(("At rest its feet are turned %.0f degrees from the nearest axis, and directions are measured from that "
        .. "axis.\nIf the whole rig is turned, clear its rotation and export it again."):format(skeleton.askew_deg))
    end
    print(("%s, with the root %s.%s"):format(cli.counted(#rows, "clip"), root,
      given.out and " Wrote " .. given.out or ""))
  end,
}
