-- The settings of each built-in motion. src/script/motions.c reads them into the motion's C struct.
local field = require "lope.field"
local native = require "lope.native"

local number, speed, boolean, tags = field.number, field.speed, field.boolean, field.tags

---@class lope.BuiltInMotion
---@field doc string
---@field settings lope.Type A `field.record`. Its defaults come from `rules.defaults NAME`, in rules/base/defaults.lua.
---@field finish? fun(settings: table): nil, lope.Problem? Checks the settings together, and may add to them.

---@type table<string, lope.BuiltInMotion>
local motions = {}

local ease = field.choice { "linear", "in", "out", "in_out" }
local share = number(0, 1)
local length = number(0, 100, "m")
local duration = number(0.001, 1000, "s")

--- Marks entries as having a default, which `false` does not clear.
local function with_defaults(entries)
  for _, entry in ipairs(entries) do entry.always = true end
  return entries
end

motions.fly = {
  doc = "Flies where the view points, at the gait's speed, with no gravity.",
  settings = field.record("lope.FlySettings", {}),
}

motions.swim = {
  doc = "Swims where the view points, at the gait's speed, and floats when idle. It starts only in deep enough water.",
  settings = field.record("lope.SwimSettings", with_defaults {
    { "start_depth", share, "Swimming starts when this fraction of the standing hull is under water." },
    { "end_depth", share, "Swimming ends when less than this fraction is under water." },
    { "float_depth", share, "The fraction that is under water while floating. It is less if the eyes would be under." },
    { "rise_speed", number(0.05, field.MAX_SPEED, "m/s"), "How fast an idle swimmer rises to the surface." },
    { "drag", number(0, 1e4), "The fraction of any speed above the gait's that is lost each second." },
    { "stroke", number(0.01, 100, "m"), "The distance of one stroke. The animation's phase covers two." },
  }),
  finish = function(swim)
    for _, name in ipairs { "start_depth", "float_depth" } do
      if swim[name] < swim.end_depth then
        return field.fail(("must be at least end_depth (%g), not %g"):format(swim.end_depth, swim[name]), name)
      end
    end
  end,
}

motions.ladder = {
  doc = "Climbs a ladder. It starts only when the body walks into the front of one, or onto it from its deck.",
  settings = field.record("lope.LadderSettings", with_defaults {
    { "speed", speed, "The climbing speed, up and down, at full stick." },
    { "fast_speed", speed, "The climbing speed under a tag of `fast_with`." },
    { "slide_speed", speed, "The downward speed under a tag of `slide_with`." },
    { "rung", number(0.01, 100, "m"), "The distance between two changes of the leading hand." },
    { "push_off_speed", speed, "The speed away from the ladder when the state is ended in mid-climb." },
    { "transition", duration, "How long it takes to step onto the deck, or off it." },
  }, {
    { "fast_with", tags, "Any of these tags makes the body climb at `fast_speed`." },
    { "slide_with", tags, "Any of these tags makes the body slide down." },
    { "no_mount_with", tags, "Any of these tags keeps a body on the floor from taking hold." },
  }),
}

local metres_forward = number(-1e4, 1e4, "m")

---@type lope.Type
local sample = {
  lua = "(number|lope.Vec3)",
  check = function(_, value)
    if native.is_vector(value) then return field.vector:check(value) end
    if type(value) ~= "number" then return field.wrong("a number of metres forward, or a rules.vec3", value) end
    return metres_forward:check(value)
  end,
}

--- Turns `distance` and `curve` into `samples`: vectors from the start, of which the last is `distance` long.
local function sample_curve(root)
  local places = {}
  for index, value in ipairs(root.curve or { 0, 1 }) do
    places[index] = type(value) == "number" and native.vec3(0, 0, -value) or value
  end
  local given = root.clip and "clip" or "curve"
  if #places < 2 then return field.fail("must have at least 2 samples", given) end
  local reach = (places[#places] - places[1]):length()
  if root.distance and reach < 1e-6 then return field.fail("must end away from its start to be scaled", given) end
  root.samples = {}
  for index, place in ipairs(places) do
    root.samples[index] = (place - places[1]) * (root.distance and root.distance / reach or 1)
  end
end

local clip = field.record("lope.Clip", {
  { "seconds", field.seconds, "The clip's length.", required = true },
  { "distance", number(0, 1e4, "m"), "How far its root travels. Without a `path`, it travels straight ahead." },
  { "path", field.list(field.list(number(-1e5, 1e5))),
    "The root's place at even steps of time: x, y and z with forward along -Z, and optionally its turn to the "
      .. "left in degrees." },
  { "turn_deg", number(-1e5, 1e5, "degrees"), "How far its root turns. Without a `path`, it turns evenly." },
  { "speed", speed,
    "The root's speed. For a loop that stays in place, it is the speed at which the feet do not slide." },
  { "direction_deg", number(-180, 180, "degrees"), "The direction of travel, measured to the left of forward." },
  { "loops", boolean, "The clip ends in the pose that it starts in." },
  { "footfalls", field.notifies, 'When each foot comes down, named "left" or "right".' },
})

--- Takes the curve, the turn and the time from `clip`.
local function take_clip(root)
  local own = root.clip
  if root.curve then return field.fail("must not be given together with clip", "curve") end
  if own.seconds == 0 and not root.seconds then return field.fail("must not be a pose, which takes no time", "clip") end
  local curve, yaws, turns = {}, {}, false
  for index, key in ipairs(own.path or { { 0, 0, 0 }, { 0, 0, -(own.distance or 0), own.turn_deg } }) do
    if #key < 3 or #key > 4 then return field.fail("must be x, y, z and perhaps a turn", "clip", "path", index) end
    curve[index], yaws[index] = native.vec3(key[1], key[2], key[3]), key[4] or 0
    turns = turns or yaws[index] ~= yaws[1]
  end
  for index = #yaws, 1, -1 do yaws[index] = yaws[index] - yaws[1] end
  root.curve, root.yaws, root.seconds = curve, turns and yaws or nil, root.seconds or own.seconds
end

--- How much of the curve's length lies behind each sample. One that goes nowhere is warped by time.
local function length_shares(samples)
  local shares = { 0 }
  for index = 2, #samples do shares[index] = shares[index - 1] + samples[index]:distance(samples[index - 1]) end
  local whole = shares[#shares]
  if whole < 0.01 then return { 0, 1 } end
  for index = 1, #shares do shares[index] = shares[index] / whole end
  return shares
end

local function is_level(samples)
  for _, place in ipairs(samples) do
    if place.y ~= 0 then return false end
  end
  return true
end

local function finish_root_motion(root)
  local from_host = root.source == "host"
  root.follows_stick = not from_host and (root.direction or root.clip and "facing") ~= "facing"
  if root.turns == nil then root.turns = not from_host end
  for _, name in ipairs(root.warp_to and {} or { "max_distance", "stop_short" }) do
    if root[name] then return field.fail("must have a warp_to to go with", name) end
  end
  if from_host then
    root.gravity = root.gravity ~= false
    for _, name in ipairs { "clip", "curve", "direction", "distance", "ease", "warp_to" } do
      if root[name] then return field.fail('must not be given with source = "host"', name) end
    end
    return
  end
  local problem = root.clip and select(2, take_clip(root))
  if problem then return nil, problem end
  if root.warp_to and not (root.distance or root.curve) then root.distance = 0 end
  if not (root.distance or root.curve) then
    return field.fail 'must have the field "distance" or "curve", or a "clip"'
  end
  if not root.seconds then return field.fail 'must have the field "seconds"' end
  problem = select(2, sample_curve(root))
  if problem then return nil, problem end
  if root.gravity == nil then root.gravity = (root.clip or root.warp_to) and is_level(root.samples) end
  if root.warp_to then root.shares, root.max_distance = length_shares(root.samples), root.max_distance or 1e4 end
end

motions.root_motion = {
  doc = "Sweeps the body along a curve, a baked clip or what the host's animation gives, and ignores the stick.",
  settings = field.record("lope.RootMotionSettings", {
    { "distance", number(0, 1e4, "m"),
      "The distance from start to end. It scales a `curve` or a `clip` to that length." },
    { "seconds", duration,
      "How long the motion takes. By default it is the clip's length or, from the host, the state's." },
    { "curve", field.list(sample), "Places at even steps of time: metres forward, or vectors with forward along -Z." },
    { "clip", clip, "A clip from a file that `lope bake` wrote. The body moves and turns as the clip's root does." },
    { "ease", ease, "The easing along the curve. By default it is linear." },
    { "source", field.choice { "curve", "host" },
      'With `"host"`, each tick moves the body by what `c:add_root_motion` gave.' },
    { "direction", field.choice { "stick", "facing" },
      "Which way is forward. By default it is the stick, if that is pushed, and for a clip the facing." },
    { "turns", boolean,
      "Whether the body turns with the curve, clip or warp, as it does by default. From the host, whether it "
        .. "turns with the stick, which by default it does not." },
    { "gravity", boolean,
      "Whether gravity acts while the motion is level. By default it does from the host, and under a level clip "
        .. "or warp." },
    { "warp_to", field.var { "vector", "anchor", "thing" },
      "The name of a vector, anchor or thing var. The motion is turned and stretched to end there. Without "
        .. "`gravity`, its height is warped too." },
    { "stop_short", number(0, 1e4, "m"), "The warp ends this far from its target, measured horizontally." },
    { "max_distance", number(0, 1e4, "m"), "The farthest that a warp takes the body." },
  }),
  finish = finish_root_motion,
}

--- What an action, or a row of the chooser, may say about the way over.
local function action_fields()
  return {
    { "ends", field.choice { "anywhere", "behind", "beyond", "on_top" },
      'Where the move ends: on the floor behind, falling beyond, or on top. `"anywhere"` is on top if there is '
        .. "room to stand." },
    { "seconds", duration, "The time from take-off to the end." },
    { "ease", ease, "The easing along the path." },
    { "keep_speed", number(0, 10), "The fraction of its speed that the body keeps at the end." },
    { "leap", number(0, 10, "s"),
      "The body takes off this long before the face, and lands this long after the back edge." },
    { "clearance", number(0.02, 10, "m"), "The gap that the feet keep over the top, where there is room." },
  }
end

local ledge_chooser = field.chooser {
  columns = {
    { "height", field.any_number,
      "The ledge's height above the ground at its foot. In the air it is taken from the feet, and in water from "
        .. "the surface." },
    { "distance", field.any_number, "The distance from the hull to the face." },
    { "depth", field.any_number, "The depth of the top, up to `max_depth`." },
    { "headroom", field.any_number, "The free height above the front edge, up to twice the hull's height." },
    { "speed", field.any_number, "The body's speed along the probe's direction." },
    { "front_ledge", boolean, "Always true, since the chooser is not run without a front edge." },
    { "back_ledge", boolean, "The top ends in a drop within `max_depth`." },
    { "floor_behind", boolean, "There is floor behind the obstacle, at most `floor_drop` below the feet." },
    { "room_to_stand", boolean, "The top is as deep as the hull is wide, and the standing hull fits on it." },
    { "airborne", boolean, "The body is neither on the ground nor swimming." },
    { "swimming", boolean, "The body is swimming." },
  },
  outputs = {
    { "action", field.string,
      "The name of the `traversal` event. The entry of `actions` with this name gives the row's defaults." },
    { "animation", field.string, "The clip, unless the chooser `animation` gives one." },
    table.unpack(action_fields()),
  },
  needs = { "action" },
}

motions.traversal = {
  doc = "Probes for a ledge, asks a chooser what to do, and takes the body over it, if the whole way is clear.",
  settings = field.record("lope.TraversalSettings", {
    { "chooser", ledge_chooser, "The chooser whose first matching row names the action.", required = true },
    { "actions", field.map(field.name, field.record("lope.TraversalAction", action_fields())),
      "The default path and timing of each action." },
    { "forbidden_tag", field.name, "A collider with this tag has no ledges." },
  }, with_defaults {
    { "rest_reach", length, "How far ahead of the hull the probe looks, at rest." },
    { "full_reach", length, "How far ahead it looks at `full_reach_speed` and above." },
    { "full_reach_speed", speed, "The reach grows evenly up to this speed." },
    { "max_height", length, "The highest ledge that the probe reports." },
    { "max_depth", length, "How far the probe follows the top." },
    { "floor_drop", length, "How far below the feet a floor behind may be." },
    { "max_angle_deg", number(0, 85, "degrees"), "The probe ignores a face that it meets at a wider angle than this." },
    { "min_approach_speed", number(0.1, field.MAX_SPEED, "m/s"),
      "The body moves at least this fast on its way to the take-off." },
  }, with_defaults(action_fields())),
  finish = function(traversal)
    traversal.min_facing = math.cos(math.rad(traversal.max_angle_deg))
    traversal.action_list = {}
    for index, name in ipairs(native.sorted_keys(traversal.actions or {})) do
      local action = { name = name }
      for _, entry in ipairs(action_fields()) do
        action[entry[1]] = traversal.actions[name][entry[1]] or traversal[entry[1]]
      end
      traversal.action_list[index] = action
    end
  end,
}

return motions
