-- What a rule function can reach: the members of `c`, of vectors and of hits. The editor definitions and the reference
-- page are generated from this, and a test compares it with src/script/. It is not loaded at run time.

---@class lope.Member
---@field name string
---@field doc string
---@field type? string Of a field.
---@field writable? boolean
---@field params? string[][] Of a method: each a name, ending in "?" when optional, and a type.
---@field returns? string[]

local VECTOR = "lope.Vec3"

---@return lope.Member
local function field(name, type, doc) return { name = name, type = type, doc = doc } end

---@return lope.Member
local function writable(name, type, doc) return { name = name, type = type, doc = doc, writable = true } end

---@param signature string As in "name(first: number, second?: string): boolean, string?".
---@return lope.Member
local function method(signature, doc)
  local name, inside, after = signature:match "^([%w_]+)%((.*)%):? ?(.*)$"
  local params, returns = {}, {}
  for param, type in inside:gmatch "([%w_?]+): ([^,]+)" do params[#params + 1] = { param, type } end
  for type in after:gmatch "[^, ]+" do returns[#returns + 1] = type end
  return { name = name, doc = doc, params = params, returns = returns }
end

local view = {
  name = "lope.View",
  doc = "The character that a rule function is called for. It is valid during that call only.",
  members = {
    field("position", VECTOR, "The feet."),
    writable("velocity", VECTOR, "Its own, without that of a platform. An upward one leaves the ground."),
    writable("facing", "number", "The body's yaw. Assigning a vector faces along it."),
    field("forward", VECTOR, "The level direction that the body faces."),
    field("right", VECTOR, "The level direction to its right."),
    writable("up", VECTOR, "Reads (0, 1, 0), as a rule is in its character's frame. Assigning it gives a new up."),
    field("own_up", VECTOR, "The up that it was given: not `up` during a turn, or in a volume that has one."),
    field("aim", VECTOR, "The direction of the view."),
    field("eye", VECTOR, "The position of the eye."),
    field("yaw", "number", "Of the view."),
    field("pitch", "number", "Of the view; positive looks up."),
    writable("wish", VECTOR, "Where the stick points, level and at most 1 long. A write lasts for this tick."),
    field("stick", VECTOR, "The stick as the player holds it, whatever the view: x is right and y forward."),
    field("ground", "lope.Ground?", "What it stands on, or nil in the air."),
    field("wall", "lope.Vec3?", "The normal of the wall that it met, while it has `Body.AtWall`."),
    field("contacts", "lope.Touch[]", "What its last move left it touching, the ground included."),
    field("height", "number", "Of the hull in force."),
    field("radius", "number", "Of the hull in force."),
    field("immersion", "number", "The share of the hull's height that is under water."),
    field("speed", "number", "Level speed."),
    field("gait", "string", "The gait in force."),
    field("gait_speed", "number", "What a full stick asks for now, with direction and speed modifiers."),
    field("gravity", "number", "The pull in force: the gait's, with its scales."),
    writable("phase", "number", "The animation's, from 0 to 1. A value outside that wraps round."),
    field("vars", "table<string, any>", "What `rules.vars` declares, to read and write."),

    method("has_tag(tag: string): boolean", "A child counts for its parent."),
    method("add_tag(tag: string, seconds?: number)", "For that long, or until it is removed. Additions are counted."),
    method("remove_tag(tag: string)", "Takes back one addition, or else the timed ones."),
    method("request(state: string, vars?: table): boolean, string?",
      "Starts a state through the gate, or says why not. The values for `vars` are kept only if it starts."),
    method("cancel(state: string): boolean, string?", "Ends a state; false when it is not active."),
    method("finish(state: string): boolean, string?", "The same, as one that is done: its `next_when_done` follows."),
    method("why(state: string): boolean, string?", "What `request` would return, without acting."),
    method("time_in(state: string): number?", "The seconds that the state has run, or nil when it is not active."),
    method("stat(name: string): number", "A stat's value."),
    method("set_stat(name: string, value: number)", "It is kept between 0 and the stat's maximum."),
    method("stat_max(name: string): number", "The most that it holds."),
    method("exhausted(name: string): boolean", "Whether the stat ran out and is not yet back at `recover_at`."),
    method("why_gait(): string", "Why the gait in force is in force, and why each other one is not."),
    method("set_gait_override(gait?: string)", "Forces a gait at once, until it is cleared with nil."),
    method("set_speed_modifier(name: string, factor: number, seconds?: number)",
      "Multiplies gait speed. Different names stack, the same name replaces, and a factor of 1 removes."),
    method("set_scales(name: string, scales?: lope.Scales, seconds?: number)",
      "Multiplies the gait's figures. Different names stack, the same name replaces, and nil removes."),
    method("set_drift(name: string, velocity?: lope.Vec3, seconds?: number)",
      "Adds a velocity to whatever moves the body. Different names add up, the same name replaces, and nil removes."),
    method("start_timer(name: string, seconds: number, repeats?: boolean)",
      "Starts or restarts a timer. Any name will do; one that `rules.timer` declares calls its `fire`."),
    method("stop_timer(name: string)", "Stops a timer without firing it."),
    method("timer(name: string): number?", "The seconds left, or nil when it is not running."),
    method("jump(speed?: number, button?: string)",
      "Takes off at `speed` or the gait's. Releasing `button`, or in `enter` the one pressed, cuts the rise."),
    method("walk_velocity(dt?: number): lope.Vec3", "The velocity that a tick of walking or falling would give."),
    method("move(delta: lope.Vec3): lope.Vec3", "Sweeps and slides the body now, and returns how far it went."),
    method("ride(on?: table|lope.SeenThing)",
      "In a motion: until it ends, the collider of a hit or a thing carries the body. `velocity` is relative to it."),
    method("emit(name: string, values?: table)", "Sends the host a `notify` event, with up to 16 named values."),
    method("draw_line(from: lope.Vec3, to: lope.Vec3, color?: lope.Color)", "For this tick, if the host is looking."),
    method("draw_point(place: lope.Vec3, color?: lope.Color)", "The same."),
    method("draw_label(place: lope.Vec3, text: any, color?: lope.Color)", "The same."),

    method("choose(chooser: string, inputs?: table, explain?: boolean): table?, string?",
      "The first matching row's `name` and outputs, or nil; with `explain`, also why the rows before it failed."),
    method("nearest(tag: string, radius: number, from?: lope.Vec3): lope.SeenThing?, number, lope.Vec3",
      "The nearest other thing with the tag, its distance and its nearest place. `from` replaces the feet."),
    method("near(tag: string, radius: number, from?: lope.Vec3): lope.SeenThing[]", "All of them, nearest first."),
    method("raycast(from: lope.Vec3, delta: lope.Vec3, options?: lope.QueryChoices): lope.Hit?",
      "The first surface along a line. `{ characters = true }` meets solid ones too, and `ignore` lists tags to pass."),
    method("sweep(delta: lope.Vec3, from?: lope.Vec3, options?: lope.QueryChoices): lope.Hit?",
      "What the hull would hit first, from its own position by default. `characters` is true if it is solid itself."),
    method("fits(position: lope.Vec3): boolean", "Whether the hull has room with its feet there."),
    method("probe_ledge(delta?: lope.Vec3, from?: lope.Vec3): lope.Ledge?, string?",
      "The ledge ahead, or nil and why not. `delta` replaces the stick's direction and reach, and `from` the feet."),
    method("path_length(to: lope.Vec3, within?: number): number?",
      "Along the navmesh, or nil when there is no way. With `within`, a way may end that far aside of `to`."),
    method("path_lengths(places: table, within?: number): table",
      "The same for a list of vectors or points, in one search; false where there is no way."),
    method("is_claimed(point: lope.MovementPoint): boolean",
      "In a resolver: whether another character is on its way to the point, or stands where it arrived."),
    method("trace_water(from: lope.Vec3, to: lope.Vec3): lope.Vec3?, boolean?",
      "Where a line first meets water, and whether it starts in it."),
    method("to_world(v: lope.Vec3): lope.Vec3", "A place or a direction of the character's frame, in the world's."),
    method("from_world(v: lope.Vec3): lope.Vec3", "A place or a direction of the world's, in the character's frame."),
  },
}

local vector = {
  name = VECTOR,
  doc = "An immutable value, from `rules.vec3(x, y, z)`. No method gives NaN for a zero vector.",
  operators = {
    { "add", VECTOR, VECTOR },
    { "sub", VECTOR, VECTOR },
    { "mul", "number|lope.Vec3", VECTOR },
    { "div", "number", VECTOR },
    { "unm", false, VECTOR },
  },
  members = {
    field("x", "number", "To the right at yaw 0."),
    field("y", "number", "Up."),
    field("z", "number", "Backward at yaw 0."),
    method("unpack(): number, number, number", "x, y and z."),
    method("length(): number", "Its length."),
    method("length_squared(): number", "The square of its length."),
    method("distance(to: lope.Vec3): number", "To another point."),
    method("dot(other: lope.Vec3): number", "The dot product."),
    method("cross(other: lope.Vec3): lope.Vec3", "The cross product."),
    method("angle(other: lope.Vec3): number", "Between the two, from 0 to pi."),
    method("yaw(): number", "The facing that looks along it."),
    method("pitch(): number", "Its angle above the level."),
    method("normalized(): lope.Vec3", "The same direction, 1 long. Zero stays zero."),
    method("with_length(length: number): lope.Vec3", "The same direction, that long."),
    method("clamped(length: number): lope.Vec3", "The same direction, at most that long."),
    method("with_x(x: number): lope.Vec3", "A copy with another x."),
    method("with_y(y: number): lope.Vec3", "A copy with another y."),
    method("with_z(z: number): lope.Vec3", "A copy with another z."),
    method("flat(): lope.Vec3", "A copy with y at 0."),
    method("rotated(yaw: number): lope.Vec3", "Turned about the up axis; positive is to the left."),
    method("lerp(to: lope.Vec3, share: number): lope.Vec3", "That share of the way to another."),
    method("move_toward(to: lope.Vec3, distance: number): lope.Vec3", "Toward another, and never past it."),
    method("project(direction: lope.Vec3): lope.Vec3", "Its part along a direction."),
    method("slide(normal: lope.Vec3): lope.Vec3", "Its part along a surface."),
    method("reflect(normal: lope.Vec3): lope.Vec3", "Bounced off a surface."),
  },
}

local tags = field("tags", "table", 'A list of the collider\'s tags, which also answers `tags["Surface.Ice"]`.')

local thing = {
  name = "lope.SeenThing",
  doc = "A character, object, spline, volume or collider. Two are equal when they are the same one.",
  members = {
    field("kind", "string", '`"character"`, `"object"`, `"spline"`, `"volume"`, `"collider"` or `"ladder"`.'),
    field("id", "integer", "That of the host's handle."),
    field("name", "string?", "As the host gave it."),
    field("properties", "table<string, any>", "The same."),
    field("position", VECTOR, "A character's feet, a spline's first point, or where anything else is placed."),
    field("center", VECTOR, "The middle of its hull or its bounds."),
    field("forward", VECTOR, "The way that it faces: its own -Z."),
    field("velocity", VECTOR, "A character's own, or that of the collider that it is or moves with."),
    field("tags", "table", 'A list, which also answers `tags["Team"]`.'),
    method("has_tag(tag: string): boolean", "The same question, for which a misspelling is an error."),
    method("closest(place: lope.Vec3): lope.Vec3", "Its nearest place to another; for a character, the feet."),
    field("length", "number", "Of a spline."),
    field("closed", "boolean", "Whether a spline is a loop."),
    method("at(distance: number): lope.Vec3, lope.Vec3",
      "A spline's place and direction. A distance beyond an end is that end, or wraps round a loop."),
    method("along(place: lope.Vec3): number", "The distance at which a spline comes nearest to the place."),
  },
}

local ground = {
  name = "lope.Ground",
  doc = "What a character stands on. Storing it in an anchor var ties that var to the collider.",
  members = {
    field("position", VECTOR, "The feet."),
    field("normal", VECTOR, "Of the surface."),
    field("velocity", VECTOR, "Of the surface there, in this tick."),
    field("collider", "integer", "The collider's id."),
    field("thing", "lope.SeenThing", "The collider, with its name and properties."),
    tags,
  },
}

local hit = {
  name = "lope.Hit",
  doc = "What a ray or a sweep met. Storing it in an anchor var ties that var to the thing.",
  members = {
    field("distance", "number", "How far the ray or the hull went."),
    field("position", VECTOR, "The point on the surface."),
    field("normal", VECTOR, "Of the surface, on the side that was met."),
    field("velocity", VECTOR, "Of the surface there, in this tick."),
    field("collider", "integer?", "The collider's id, or nil for another character."),
    field("thing", "lope.SeenThing", "The collider or the character."),
    tags,
    field("feet", "lope.Vec3?", "After a sweep: where the feet are when the hull touches."),
  },
}

local touch = {
  name = "lope.Touch",
  doc = "One of `c.contacts`. Storing it in an anchor var ties that var to the thing.",
  members = {
    field("position", VECTOR, "The point on the surface."),
    field("normal", VECTOR, "Toward the body."),
    field("speed", "number", "At which the two came together in the last move; 0 when they only rest."),
    field("velocity", VECTOR, "Of the surface there, in this tick."),
    field("collider", "integer?", "The collider's id, or nil for another character."),
    field("character", "integer?", "The other character's id."),
    field("thing", "lope.SeenThing", "The collider or the character."),
    tags,
  },
}

local ledge = {
  name = "lope.Ledge",
  doc = "What `c:probe_ledge` found. It can be given to `c:choose` as it is, or stored in an anchor var.",
  members = {
    field("height", "number", "Of the front edge above the feet, or above the surface for a swimmer."),
    field("distance", "number", "To the front edge."),
    field("depth", "number", "Of the top."),
    field("headroom", "number", "Above the top."),
    field("speed", "number", "The character's, toward it."),
    field("front_ledge", "boolean", "There is a front edge."),
    field("back_ledge", "boolean", "The top ends within the probe's depth."),
    field("floor_behind", "boolean", "There is floor beyond the back edge."),
    field("room_to_stand", "boolean", "The hull fits on top."),
    field("airborne", "boolean", "The character is in the air."),
    field("swimming", "boolean", "The character is swimming."),
    field("position", VECTOR, "A point on the front edge."),
    field("normal", VECTOR, "Of the front face."),
    field("collider", "integer", "The collider's id."),
    field("back", "lope.Vec3?", "A point on the back edge."),
    field("floor", "lope.Vec3?", "Where the feet would be on the floor behind."),
    field("stand", "lope.Vec3?", "Where the feet would be on top."),
  },
}

local point = {
  name = "lope.MovementPoint",
  doc = "A place to stand at an object, as a resolver sees it.",
  members = {
    field("index", "integer", "Among the object's points, from 1."),
    field("position", VECTOR, "In the world."),
    field("enabled", "boolean", "As the host last set it."),
    writable("cost", "number?", "For `c:resolve` to report."),
    writable("rejected", "string?", "For `c:resolve` to report, where there is no cost."),
  },
}

local escortee = {
  name = "lope.Escortee",
  doc = "The character that a guide escorts.",
  members = { field("position", VECTOR, "The feet."), field("height", "number", "Of the hull in force.") },
}

local destination = {
  name = "lope.Destination",
  doc = "An object as it is now, and what is asked of it.",
  members = {
    field("id", "integer", "The object's."),
    field("position", VECTOR, "The middle of its bounds."),
    field("yaw", "number", "Its bounds turn with it."),
    field("size", VECTOR, "Of its bounds."),
    field("points", "lope.MovementPoint[]", "All of them, disabled ones too."),
    field("fallback_to_object", "boolean", "As the object was added with."),
    field("acceptance_radius", "number", "The task's, or else the pack's."),
    field("component", "string?", "The one that is asked for."),
    field("socket", "string?", "The one that is asked for."),
    field("location", "lope.Vec3?", "Of that component or socket; nil for the whole object."),
    field("escortee", "lope.Escortee?", "During an escort."),
  },
}

local goal = {
  name = "lope.Goal",
  doc = "What a resolver answers.",
  members = {
    writable("position", VECTOR, "Where to go."),
    writable("point", "integer?", "The index of the point there."),
    writable("path_length", "number?", "Nil when it cannot be reached."),
    writable("already_there", "boolean?", "A new task then ends at once."),
  },
}

return { classes = { view, vector, thing, ground, hit, touch, ledge, destination, point, escortee, goal } }
