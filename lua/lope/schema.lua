-- Every declaration and field of a pack. The loader checks by it, and the editor definitions and the reference page
-- are generated from it.
local field = require "lope.field"
local motions = require "lope.motion_schema"

local number, seconds, speed, boolean, tags = field.number, field.seconds, field.speed, field.boolean, field.tags

local schema = { motions = motions }

local hull_height = number(0.02, 100, "m")
local facing = field.choice { "view", "movement", "state" }
local action = field.callback "fun(c: lope.View, dt: number)"
local granted = field.list(field.name)
local amounts = field.map(field.stat, number(0, 1e30))
local families = field.list(field.reference("family", true, "state"))

local factor = number(0, 1000)
local scales = field.record("lope.Scales", {
  { "speed", factor, "Multiplies the speed forward, sideways and backward." },
  { "acceleration", factor, "Multiplies the acceleration on the ground, and while swimming or flying." },
  { "braking", factor, "Multiplies the braking on the ground, and while swimming or flying." },
  { "friction", factor, "Multiplies the friction, if the gait has any." },
  { "air_acceleration", factor, "Multiplies the air control." },
  { "jump_speed", factor, "Multiplies the speed at take-off, so the height changes by its square." },
  { "gravity", factor, "Multiplies gravity." },
})
function scales.merge(record, old, new) return field.overlay(record, old or {}, new) end
schema.scales = scales

local check_function = field.callback "lope.Check"

---@type lope.Type
local check = {
  lua = "lope.Check",
  check = function(_, value)
    local made = field.made[value]
    if made and made.stat then return made end
    if type(value) ~= "function" then return field.wrong('a function or rules.not_exhausted "STAT"', value) end
    return check_function:check(value)
  end,
  resolve = function(_, value, known)
    if type(value) == "function" then return value end
    local stat, problem = field.stat:resolve(value.stat, known)
    return stat and value, problem
  end,
}

--- A built-in motion's problem lies where its settings are written, which may be far from the state.
local function in_settings(made, problem)
  local path = { table.unpack(problem.path) }
  return nil, { cause = problem.cause, path = path, names_key = problem.names_key, place = made.place, depth = #path }
end

---@type lope.Type
local motion = {
  lua = "lope.Motion",
  check = function(_, value)
    local made = field.made[value]
    if made and made.problem then return in_settings(made, made.problem) end
    if made and made.motion then return made end
    if type(value) == "function" and not made then return value end
    if type(value) ~= "string" then return field.wrong("a function or a built-in motion", value) end
    if motions[value] then return { motion = value } end
    return field.unknown("motion", value, motions)
  end,
  resolve = function(_, made, known)
    if type(made) == "function" then return made end
    local built_in = motions[made.motion]
    local settings = field.overlay(built_in.settings, {}, known.defaults[made.motion] or {})
    field.overlay(built_in.settings, settings, made.settings or {})
    local resolved, problem = built_in.settings:resolve(settings, known)
    if resolved and built_in.finish then problem = select(2, built_in.finish(resolved)) end
    if problem then return in_settings(made, problem) end
    return { motion = made.motion, settings = resolved }
  end,
}

local condition = {
  { "requires", tags, "Tags that must all be present. A child counts for its parent." },
  { "requires_any", tags, "Tags of which at least one must be present." },
  { "forbids", tags, "Tags that must all be absent." },
}
schema.condition = field.record("lope.Condition", condition)

--- The motor always has these; a gait may have its own.
local function air_fields(always)
  return {
    { "gravity", number(0, 1e4, "m/s²"), "The downward acceleration.", always = always },
    { "max_fall_speed", number(0, 1e30, "m/s"), "The terminal speed of a fall.", always = always },
    { "jump_speed", speed, "The upward speed at take-off.", always = always, displaces = "jump_height" },
    { "jump_height", number(0, 1e3, "m"),
      "The height of a jump. Give this or `jump_speed`.", always = always, displaces = "jump_speed" },
    { "jump_cut_speed", speed,
      "Releasing the button limits the upward speed to this. With `false`, it has no effect.", keeps_false = true },
    { "coyote_time", seconds,
      "How long after walking off an edge the body keeps `Body.Footing`, and so can still jump.", always = always },
    { "jump_buffer", seconds,
      "How long a press of a `buffered` button is remembered and tried again.", always = always },
    { "air_acceleration", field.acceleration, "Air control. With 0 the body keeps its momentum.", always = always },
  }
end
schema.air = air_fields(true)

local pace = {
  { "speed", speed, "The forward speed at full stick.", always = true },
  { "strafe_speed", speed, "The sideways speed. By default it is `speed`." },
  { "back_speed", speed, "The backward speed. By default it is `speed`." },
  { "acceleration", field.acceleration,
    "The acceleration on the ground. With `friction`, it is a multiple of `speed`.", always = true },
  { "braking", field.acceleration, "The deceleration on the ground.", always = true },
  { "friction", number(0, 1e4), "Above 0, it selects the [shooters' model](presets.md#the-shooters) of acceleration." },
  { "stop_speed", speed, "With `friction`: a slower body loses speed as if it were this fast." },
  { "air_speed_cap", speed, "With `friction`: air control adds no speed along the stick beyond this." },
  { "switch", field.choice { "queue", "now" },
    'With `"queue"`, the default, this gait waits for the one before it to reach its speed.' },
  { "max_wait", seconds, "The longest time that the gait waits in that queue.", always = true },
}

---@class lope.Kind
---@field name string
---@field doc string
---@field limit? integer How many a pack may have.
---@field fields? lope.Type
---@field defaults? lope.Type What `rules.defaults` may give for it.

local metres = number(0, 1e5, "m")

local function resolving(name, signature, doc)
  return { name, field.callback("fun" .. signature), doc, always = true, required = true }
end

--- The declarations that take a table of fields.
---@type lope.Kind[]
schema.kinds = {
  {
    name = "motor",
    doc = "The body's shape, and the settings that all gaits share.",
    fields = field.record("lope.Motor", {
      { "radius", number(0.01, 50, "m"), "The radius of the capsule.", always = true },
      { "height", hull_height,
        "The height of the standing capsule, which is at least twice the radius.", always = true },
      { "crouch_height", hull_height,
        "The height under a state with `crouch`, which is at most `height`.", always = true },
      { "step_height", number(0, 100, "m"), "The highest step that the body walks up.", always = true },
      { "snap_distance", number(0, 100, "m"),
        "The deepest drop that the body walks down without falling.", always = true },
      { "max_slope_deg", number(0, 89, "degrees"),
        "The steepest walkable slope. A steeper face is a wall.", always = true },
      { "eye_height", number(0, 100, "m"), "The height of the eye while standing.", always = true },
      { "eye_transition", seconds, "How long the eye takes to follow a change of hull.", always = true },
      { "facing", facing,
        "Whether the body faces along the view, faces where it moves, or is turned only by states.", always = true },
      { "turn_rate_deg", number(0, 1e9, "degrees/s"),
        "How fast the body turns while its facing follows movement.", always = true },
      { "up_turn_rate_deg", number(0.01, 1e9, "degrees/s"),
        "How fast the body turns to a new up direction. By default it is 720." },
      { "plane", field.choice { "xy", "zy" }, "Keeps the body in one vertical plane, for a side-scroller." },
      { "side_view", boolean,
        "Makes the stick's second axis mean up and down. The `plane` is then `xy` by default." },
      { "foot", field.choice { "round", "flat" },
        "A flat foot keeps a ledge's full height until the whole hull is off it. A round one rolls over the edge." },
      { "moving_speed", speed, "Above this speed the character has the tag `Body.Moving`.", always = true },
      { "stride", number(0, 100, "m"),
        "The distance between `footstep` events. With 0 there are none.", always = true },
      { "mass", number(0.001, 1e9, "kg"),
        "The body's mass, for collisions with a collider that has a mass.", always = true },
      { "push_force", number(0, 1e12, "N"),
        "The greatest force with which the body pushes or resists such a collider.", always = true },
      { "gait_cooldown", seconds, "The shortest time between two choices of gait." },
      { "initial_state", field.state, "A state that is requested when a character is spawned." },
      { "spare_timers", field.whole(0, 256),
        "Extra room for timers, timed tags, named scales and drifts that run at once.", always = true },
      { "rotation_ban_tags", tags, "While the character has any of these tags, its facing does not change." },
      { "speed_ban_tags", tags, "While the character has any of these tags, its gait speed does not change." },
      { "passes_through", tags,
        "The body passes through colliders, triangles, cells and solid characters that have any of these tags." },
    }, schema.air),
  },
  {
    name = "state",
    limit = 256,
    doc = "Something that a character can do. While it is active, its name is one of the character's tags.",
    fields = field.record("lope.State", condition, {
      { "auto", boolean, "The state starts whenever the gate allows, and ends when its tag conditions fail." },
      { "restarts", boolean, "A request while the state runs starts it again, with no `next` state and no cooldown." },
      { "checks", field.map(field.name, check),
        "Further tests that must pass for the state to start. They run in order of name." },
      { "server_checks", field.map(field.name, check),
        "Checks that only the server runs. A predicting client assumes that they pass." },
      { "cooldown", seconds, "The time from the state's end until it may start again." },
      { "cancels", families, "States, or parents of states, that are ended before this one starts." },
      { "cancels_after", families, "States, or parents of states, that are ended just after this one has started." },
      { "cost", amounts, "The amount that is taken from each stat when the state starts." },
      { "drain", amounts, "The amount that is taken from each stat every second, or in every `period` of that stat." },
      { "spread_cost", amounts,
        "The total that is taken from each stat, spread over `duration` or the motion's length." },
      { "grants", granted, "Tags that the state gives, besides its own name." },
      { "suspended_by", tags, "While the character has any of these tags, the state stays active but gives no tags." },
      { "duration", seconds, "The state ends after this long. With 0 there is no limit." },
      { "ends_on", tags, "The state ends when the character has any of these tags." },
      { "ends_when_empty", field.stat, "The state ends when this stat reaches 0." },
      { "next", field.state, "A state that is requested when this one ends, for any reason." },
      { "next_when_done", field.state,
        "A state that is requested only when this one has run its whole `duration` or motion." },
      { "scales", scales, "Factors for the gait's figures while the state is active. Those of several states stack." },
      { "launch", boolean, "Starting the state makes the body jump, at the gait's jump speed." },
      { "crouch", boolean, "Lowers the hull to the motor's `crouch_height`." },
      { "height", hull_height, "Lowers the hull to this height." },
      { "facing", facing, "Replaces the motor's `facing` while the state is active." },
      { "passes_through", tags,
        "Adds to the motor's list. Anything that the body is inside when the state ends is ignored until the "
          .. "body is clear of it." },
      { "motion", motion, "Moves the body, in place of walking and falling." },
      { "grounded", boolean, "The body counts as on the ground while this state's motion moves it, as on a rail." },
      { "priority", field.any_number,
        "Of the active states that have a motion, the one with the highest priority moves the body." },
      { "notifies", field.notifies,
        "Sends a `notify` event at each of these times. The event's `state` is this state's name." },
      { "hands", field.var({ "vector", "anchor" }, true),
        "The var that holds the place that the hands grip, for `c:limb_targets`." },
      { "hands_at", field.vector,
        "For a grip that moves with the body: the place of the hands, from the feet and with forward along -Z." },
      { "enter", action, "Runs when the state starts." },
      { "exit", action, "Runs when the state ends." },
    }),
  },
  {
    name = "gait",
    limit = 256,
    doc = "A way of walking. Of the gaits whose tag conditions hold, the one with the highest priority is active.",
    fields = field.record("lope.Gait", condition, {
      { "priority", field.any_number, "The gait with the highest priority wins. A tie goes to the first by name." },
      { "grants", granted, "Tags that the gait gives while the character really moves at its speed." },
    }, pace, air_fields(false)),
    defaults = field.record("lope.GaitDefaults", pace),
  },
  {
    name = "stat",
    limit = 256,
    doc = "A number that stays between 0 and its maximum, and starts full.",
    fields = field.record("lope.Stat", {
      { "max", number(0, 1e30), "The maximum value.", always = true },
      { "regen", number(0, 1e30), "The amount that is regained every second, or in every `period`." },
      { "regen_delay", seconds, "The time from the last loss until regeneration starts." },
      { "period", seconds, "Makes regeneration and drain come in whole amounts, this far apart." },
      { "recover_at", number(0, 1e30),
        "Once the stat is empty, it counts as exhausted until it is back at this value." },
    }),
  },
  {
    name = "button",
    limit = 64,
    doc = "An input of the host's command. While it is down, the character has the tag `Button.NAME`.",
    fields = field.record("lope.Button", {
      { "hold", field.states, "States that are each kept active while the button is down." },
      { "press", field.states, "States that a press tries in order, until one starts." },
      { "buffered", boolean, "A press that starts nothing is tried again for the gait's `jump_buffer`." },
    }),
  },
  {
    name = "sensor",
    limit = 256,
    doc = "A function that looks at the world before states are selected.",
    fields = field.record("lope.Sensor", condition, {
      { "sense", field.callback "fun(c: lope.View, dt: number): boolean?",
        "Runs while the sensor's tag conditions hold.", required = true },
      { "every", seconds, "The time between runs. By default it runs in every tick." },
      { "after_move", boolean,
        "Runs the sensor again after the move, so that its tags are right on the tick of a landing." },
      { "grants", granted, "Tags that the sensor gives for as long as `sense` last returned true." },
    }),
  },
  {
    name = "modifier",
    limit = 256,
    doc = "Functions that run in every tick in which the modifier's tag conditions hold.",
    fields = field.record("lope.Modifier", condition, {
      { "before_select", action, "Runs before states are selected." },
      { "after_move", action, "Runs after the body has moved." },
    }),
  },
  {
    name = "timer",
    limit = 256,
    doc = "A countdown that `c:start_timer(name, seconds)` starts.",
    fields = field.record("lope.Timer", {
      { "fire", action, "Runs when the time is up." },
      { "repeats", boolean, "The timer starts again each time that it fires." },
    }),
  },
  {
    name = "navigation",
    doc = "Settings for the tasks that `move_to` and `escort` start.",
    fields = field.record("lope.Navigation", {
      { "acceptance_radius", metres,
        "How near the goal a task ends, unless the task or the object has its own.", always = true },
      { "resolve_every", seconds, "How often a running task works out its goal again.", always = true },
      { "stuck_time", seconds, "A walker that gets no nearer for this long is stuck.", always = true },
      { "retries", field.whole(0, 20),
        "How many times a stuck walker tries again before its task fails.", always = true },
      { "max_drop", number(0, 100, "m"),
        "The deepest drop that becomes an off-mesh link. With 0 there are none.", always = true },
      { "moves", field.list(field.reference "button"), "Buttons that walkers may use to cross gaps." },
      { "link_cost", metres, "A link is taken only where it saves this much walking.", always = true },
      { "link_wait", seconds,
        "How long a walker waits while it is disabled, or while a ledge's state is refused.", always = true },
      { "wait_distance", metres, "A guide waits for an escortee who is this far behind.", always = true },
      { "wait_delay", seconds, "How long the escortee must have been that far behind.", always = true },
      { "resume_distance", metres, "The guide goes on once the escortee is this near.", always = true },
      { "escort_patience", seconds, "The longest time that a guide waits.", always = true },
    }),
  },
  {
    name = "resolver",
    doc = "The functions that turn an object into a goal. `base` has them all, and each can be replaced.",
    fields = field.record("lope.Resolver", {
      resolving("candidates", "(c: lope.View, destination: lope.Destination): lope.MovementPoint[]",
        "`(c, destination)`: the points that count. With none, the object itself is the goal."),
      resolving("cost",
        "(c: lope.View, point: lope.MovementPoint, length: number, to: lope.Destination): number?, string?",
        "`(c, point, path_length, destination)`: what a reachable point costs, or nil and why it is rejected."),
      resolving("falls_back", "(c: lope.View, destination: lope.Destination): boolean",
        "`(c, destination)`: whether to go to the object itself when no point will do."),
      resolving("approaches", "(c: lope.View, destination: lope.Destination): lope.Vec3[]",
        "`(c, destination)`: places on the object itself, of which the nearest by path is the goal."),
      resolving("is_there",
        "(who: lope.View|lope.Escortee, to: lope.Destination, points: lope.MovementPoint[]): boolean",
        "`(who, destination, points)`: whether the character, or its escortee, has no need to move."),
      resolving("resolve", "(c: lope.View, destination: lope.Destination, resolver: lope.Resolver): lope.Goal",
        "`(c, destination, resolver)`: gives the goal, by calling the others."),
    }),
  },
}

--- Every kind by name, with those that have a form of their own.
---@type table<string, lope.Kind>
schema.kind = {
  chooser = { name = "chooser", limit = 256, doc = "Rows, of which the first that matches gives its outputs." },
  var = { name = "var", limit = 256, doc = "Values that each character keeps: saved, rolled back and kept on reload." },
  tag = { name = "tag", limit = 2048, doc = "Tags that only the host, a volume or a rule function adds." },
}
for _, kind in ipairs(schema.kinds) do schema.kind[kind.name] = kind end
schema.surfaces_doc = "Declares tags of the ground. A character has each one while it stands on such ground."
schema.kind.stat.defaults = schema.kind.stat.fields

--- The fields that `rules.defaults NAME` takes.
---@type table<string, lope.Type>
schema.defaults = { gait = schema.kind.gait.defaults, stat = schema.kind.stat.defaults }
for name, built_in in next, motions do schema.defaults[name] = built_in.settings end

--- The choosers that the core runs by name.
---@type table<string, lope.Type>
schema.choosers = {
  animation = field.chooser {
    columns = {
      { "state", field.state, "Matches any active state, or `false` while no state moves the body." },
      { "motion", field.string, 'As in the snapshot: "walk", "fall", "script" or a built-in motion.' },
      { "gait", field.gait, "The active gait." },
      { "speed", field.any_number, "The body's horizontal speed." },
      { "action", field.string, "During a traversal, its action." },
      { "row", field.string, "During a traversal, the name of its chooser's row." },
      { "stage", field.choice { "climb", "hold", "slide", "enter_top", "exit_top" },
        "On a ladder, what the climber is doing." },
    },
    outputs = {
      { "clip", field.string, "The animation to play." },
      { "overlay", field.string, "A pose to lay over the clip." },
    },
  },
}

return schema
