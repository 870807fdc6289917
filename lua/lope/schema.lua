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
  { "speed", factor, "Forward, sideways and backward alike." },
  { "acceleration", factor, "On the ground, and while swimming or flying." },
  { "braking", factor, "The same." },
  { "friction", factor, "Of a gait that has any." },
  { "air_acceleration", factor, "Steering in the air." },
  { "jump_speed", factor, "The speed at take-off, so the height goes by its square." },
  { "gravity", factor, "The pull downward." },
})
function scales.merge(record, old, new) return field.overlay(record, old or {}, new) end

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
    { "gravity", number(0, 1e4, "m/s²"), "The pull downward.", always = always },
    { "max_fall_speed", number(0, 1e30, "m/s"), "The fastest fall.", always = always },
    { "jump_speed", speed, "The upward speed at take-off.", always = always, displaces = "jump_height" },
    { "jump_height", number(0, 1e3, "m"), "The apex of a jump, in place of `jump_speed`.", always = always,
      displaces = "jump_speed" },
    { "jump_cut_speed", speed, "Releasing the button cuts the rise to this; `false` never cuts.", keeps_false = true },
    { "coyote_time", seconds, "How long `Body.Footing` outlasts the ground.", always = always },
    { "jump_buffer", seconds, "How long a `buffered` button's press is tried again.", always = always },
    { "air_acceleration", field.acceleration, "Steering in the air; 0 keeps momentum.", always = always },
  }
end
schema.air = air_fields(true)

local pace = {
  { "speed", speed, "Forward, at full stick.", always = true },
  { "strafe_speed", speed, "Sideways; `speed` if not given." },
  { "back_speed", speed, "Backward; `speed` if not given." },
  { "acceleration", field.acceleration, "On the ground. With `friction`, a multiple of `speed`.", always = true },
  { "braking", field.acceleration, "Slowing on the ground.", always = true },
  { "friction", number(0, 1e4), "Above 0, a second on the ground removes friction x max(speed, `stop_speed`)." },
  { "stop_speed", speed, "With `friction`: slower than this, it stops as if it were this fast." },
  { "air_speed_cap", speed, "With `friction`: the most that the air accelerates to along the stick." },
  { "switch", field.choice { "queue", "now" }, "Whether it waits for the gait before it to blend in, as by default." },
  { "max_wait", seconds, "The longest wait in the queue.", always = true },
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
    doc = "The body, and what all gaits share.",
    fields = field.record("lope.Motor", {
      { "radius", number(0.01, 50, "m"), "Of the capsule.", always = true },
      { "height", hull_height, "Of the standing capsule; at least twice the radius.", always = true },
      { "crouch_height", hull_height, "Under a state with `crouch`; at most `height`.", always = true },
      { "step_height", number(0, 100, "m"), "The highest step that it walks up.", always = true },
      { "snap_distance", number(0, 100, "m"), "The deepest drop that it walks down without falling.", always = true },
      { "max_slope_deg", number(0, 89, "degrees"), "A steeper face is a wall.", always = true },
      { "eye_height", number(0, 100, "m"), "Standing.", always = true },
      { "eye_transition", seconds, "How long the eye takes to follow a change of hull.", always = true },
      { "facing", facing, "What turns the body: the view, its movement, or only states.", always = true },
      { "turn_rate_deg", number(0, 1e9, "degrees/s"), "While facing follows movement.", always = true },
      { "up_turn_rate_deg", number(0.01, 1e9, "degrees/s"), "How fast it turns to a new up; 720 if left out." },
      { "plane", field.choice { "xy", "zy" }, "Holds the body to the upright plane that it is in: a side-scroller." },
      { "side_view", boolean, "The stick's second axis means up and down. The `plane` is `xy`, unless one is given." },
      { "foot", field.choice { "round", "flat" }, "A flat one keeps a ledge's height until the whole hull is off it." },
      { "moving_speed", speed, "`Body.Moving` holds above it.", always = true },
      { "stride", number(0, 100, "m"), "From one `footstep` event to the next; 0 gives none.", always = true },
      { "mass", number(0.001, 1e9, "kg"), "What it weighs against a collider that has a mass.", always = true },
      { "push_force", number(0, 1e12, "N"), "The hardest that it pushes such a collider, or resists.", always = true },
      { "gait_cooldown", seconds, "The least time between two choices of gait." },
      { "initial_state", field.state, "Requested when a character is spawned." },
      { "spare_timers", field.whole(0, 256), "Room for timers, timed tags, named scales and drifts.", always = true },
      { "rotation_ban_tags", tags, "While any is present, facing stays as it is." },
      { "speed_ban_tags", tags, "While any is present, gait speed stays as it is." },
      { "passes_through", tags, "Colliders, triangles, cells and solid characters with any of these do not stop it." },
    }, schema.air),
  },
  {
    name = "state",
    limit = 256,
    doc = "Something that a character can do. While it is active, its name is one of the character's tags.",
    fields = field.record("lope.State", condition, {
      { "auto", boolean, "Starts whenever it may, and ends when its tag conditions fail." },
      { "restarts", boolean, "A request while it runs ends it and starts it again, with no `next` and no cooldown." },
      { "checks", field.map(field.name, check), "Further tests for starting, run in order of name." },
      { "server_checks", field.map(field.name, check), "The same, but a predicting client takes them as passed." },
      { "cooldown", seconds, "From its end until it may start again." },
      { "cancels", families, "States, or parents of states, that it ends before it starts." },
      { "cancels_after", families, "The same, once it has started." },
      { "cost", amounts, "Taken from each stat on starting." },
      { "drain", amounts, "Taken from each stat every second, or every `period` of the stat." },
      { "spread_cost", amounts, "Taken from each stat in all, over `duration` or the motion's length." },
      { "grants", granted, "Tags that it gives besides its name." },
      { "suspended_by", tags, "While any is present it stays active, but gives no tags." },
      { "duration", seconds, "It ends after this long; 0 is no limit." },
      { "ends_on", tags, "It ends when any is present." },
      { "ends_when_empty", field.stat, "It ends when this stat reaches 0." },
      { "next", field.state, "Requested when it ends." },
      { "next_when_done", field.state, "Requested only when it has run its `duration`, or its motion to the end." },
      { "scales", scales, "Multiply the gait's figures while it is active. They stack." },
      { "launch", boolean, "Starting it jumps, at the gait's jump speed." },
      { "crouch", boolean, "Lowers the hull to the motor's `crouch_height`." },
      { "height", hull_height, "Lowers the hull to this." },
      { "facing", facing, "Replaces the motor's `facing`." },
      { "passes_through", tags, "Adds to the motor's. What it is inside at the end is ignored until it is clear." },
      { "motion", motion, "Moves the body, in place of walking and falling." },
      { "grounded", boolean, "While its motion moves the body, that counts as on the ground, as on a rail." },
      { "priority", field.any_number, "Of the active states with a motion, the highest moves the body." },
      { "notifies", field.notifies, "A `notify` event at each of these times, with the `state` that gave it." },
      { "hands", field.var { "vector", "anchor" }, "The var that holds a place for the hands, for `c:limb_targets`." },
      { "enter", action, "Runs when it starts." },
      { "exit", action, "Runs when it ends." },
    }),
  },
  {
    name = "gait",
    limit = 256,
    doc = "A way of walking. Of those whose tags fit, the one with the highest priority is in force.",
    fields = field.record("lope.Gait", condition, {
      { "priority", field.any_number, "The highest wins, and then the first by name." },
      { "grants", granted, "Tags that it gives while the character really moves at its speed." },
    }, pace, air_fields(false)),
    defaults = field.record("lope.GaitDefaults", pace),
  },
  {
    name = "stat",
    limit = 256,
    doc = "A number that stays between 0 and its maximum, and starts full.",
    fields = field.record("lope.Stat", {
      { "max", number(0, 1e30), "The most that it holds.", always = true },
      { "regen", number(0, 1e30), "Given back every second, or every `period`." },
      { "regen_delay", seconds, "From the last loss until regeneration starts." },
      { "period", seconds, "Regeneration and drain come in whole amounts, this far apart." },
      { "recover_at", number(0, 1e30), "Once empty, it is exhausted until it is back at this." },
    }),
  },
  {
    name = "button",
    limit = 64,
    doc = "An input of the host's command. While it is down, the character has the tag `Button.NAME`.",
    fields = field.record("lope.Button", {
      { "hold", field.states, "States that are each kept active while it is down." },
      { "press", field.states, "States that a press tries in order, until one starts." },
      { "buffered", boolean, "A press that starts nothing is tried again for the gait's `jump_buffer`." },
    }),
  },
  {
    name = "sensor",
    limit = 256,
    doc = "A function that looks at the world before states are selected.",
    fields = field.record("lope.Sensor", condition, {
      { "sense", field.callback "fun(c: lope.View, dt: number): boolean?", "Runs while tags fit.", required = true },
      { "every", seconds, "The time between runs; every tick if not given." },
      { "after_move", boolean, "Runs again after the move, so that its tags are right on the tick of a landing." },
      { "grants", granted, "Tags that it gives while `sense` last returned true." },
    }),
  },
  {
    name = "modifier",
    limit = 256,
    doc = "Functions that run in every tick in which its tags fit.",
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
      { "repeats", boolean, "Starts again each time." },
    }),
  },
  {
    name = "navigation",
    doc = "How `move_to` and `escort` go about their way.",
    fields = field.record("lope.Navigation", {
      { "acceptance_radius", metres, "How near the goal a task ends, unless it is given its own.", always = true },
      { "resolve_every", seconds, "The time between two resolutions of a running task.", always = true },
      { "stuck_time", seconds, "A walker that gets no nearer for this long is stuck.", always = true },
      { "retries", field.whole(0, 20), "How often a stuck walker tries again before it fails.", always = true },
      { "max_drop", number(0, 100, "m"), "The deepest drop that becomes a link; 0 for none.", always = true },
      { "moves", field.list(field.reference "button"), "Buttons that walkers may use to cross gaps." },
      { "link_cost", metres, "A link is taken only where it saves this much walking.", always = true },
      { "link_wait", seconds, "How long a walker waits for the gate at a ledge, or while disabled.", always = true },
      { "wait_distance", metres, "A guide waits for an escortee who is this far behind.", always = true },
      { "wait_delay", seconds, "How long the escortee must have been that far behind.", always = true },
      { "resume_distance", metres, "The guide goes on once the escortee is this near.", always = true },
      { "escort_patience", seconds, "The longest that a guide waits.", always = true },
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
schema.surfaces_doc = "Declares tags, and gives a character those of them that its ground has."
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
      { "state", field.state, "Any active state; false while none moves the body." },
      { "motion", field.string, 'As in the snapshot: "walk", "fall", "script" or a built-in motion.' },
      { "gait", field.gait, "The gait in force." },
      { "speed", field.any_number, "The body's level speed." },
      { "action", field.string, "During a traversal, its action." },
      { "row", field.string, "During a traversal, the name of its chooser's row." },
      { "stage", field.choice { "climb", "hold", "slide", "enter_top", "exit_top" }, "On a ladder." },
    },
    outputs = {
      { "clip", field.string, "The animation to play." },
      { "overlay", field.string, "A pose to lay over it." },
    },
  },
}

return schema
