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
    field("position", VECTOR, "The position of the feet."),
    writable("velocity", VECTOR,
      "The body's own velocity, without that of a platform. Writing an upward one leaves the ground."),
    writable("facing", "number", "The body's yaw. You may assign a vector, to face along it."),
    field("forward", VECTOR, "The horizontal direction that the body faces."),
    field("right", VECTOR, "The horizontal direction to the body's right."),
    writable("up", VECTOR,
      "Always reads (0, 1, 0), since rules work in the character's frame. Assign it to turn to a new up."),
    field("own_up", VECTOR,
      "The up that the character was given. It differs from `up` during a turn, and in a volume that has an up."),
    field("aim", VECTOR, "The direction of the view."),
    field("eye", VECTOR, "The position of the eye."),
    field("yaw", "number", "The view's yaw."),
    field("pitch", "number", "The view's pitch. Positive looks up."),
    writable("wish", VECTOR,
      "The direction to move in, from the stick and the view. It is horizontal and at most 1 long. A write "
        .. "lasts for this tick."),
    field("stick", VECTOR, "The raw stick, whatever the view: x is right and y is forward."),
    field("ground", "lope.Ground?", "What the body stands on, or nil in the air."),
    field("wall", "lope.Vec3?", "The normal of the wall that the body met, while it has `Body.AtWall`."),
    field("contacts", "lope.Touch[]",
      "Everything that the body touched at the end of its last move, including the ground."),
    field("height", "number", "The hull's current height."),
    field("radius", "number", "The hull's current radius."),
    field("immersion", "number", "The fraction of the hull's height that is under water."),
    field("speed", "number", "The horizontal speed."),
    field("gait", "string", "The active gait."),
    field("gait_speed", "number",
      "The speed that a full stick asks for now, allowing for direction and speed modifiers."),
    field("gravity", "number", "The current gravity: the gait's, with its scales."),
    writable("phase", "number", "The animation's phase, from 0 to 1. A value outside that range wraps round."),
    field("vars", "table<string, any>", "The vars that `rules.vars` declares. You may read and write them."),

    method("has_tag(tag: string): boolean", "Whether the character has the tag or a child of it."),
    method("add_tag(tag: string, seconds?: number)",
      "Adds a tag for that long, or until it is removed. Additions are counted."),
    method("remove_tag(tag: string)", "Takes back one addition of the tag, or else all of its timed additions."),
    method("request(state: string, vars?: table): boolean, string?",
      "Starts a state through the gate, or says why not. The values for `vars` are kept only if it starts."),
    method("cancel(state: string): boolean, string?", "Ends a state. It returns false when the state is not active."),
    method("finish(state: string): boolean, string?",
      "Ends a state as completed, so that its `next_when_done` is requested."),
    method("why(state: string): boolean, string?", "Returns what `request` would, without starting the state."),
    method("time_in(state: string): number?", "The seconds that the state has run, or nil when it is not active."),
    method("stat(name: string): number", "A stat's value."),
    method("set_stat(name: string, value: number)",
      "Sets a stat. The value is clamped between 0 and the stat's maximum."),
    method("stat_max(name: string): number", "A stat's maximum."),
    method("exhausted(name: string): boolean", "Whether the stat ran out and is not yet back at `recover_at`."),
    method("why_gait(): string", "Explains why the active gait was chosen, and why each other one was not."),
    method("set_gait_override(gait?: string)", "Forces a gait at once, until it is cleared with nil."),
    method("set_speed_modifier(name: string, factor: number, seconds?: number)",
      "Multiplies the gait's speed. Different names stack, and the same name is replaced. A factor of 1 removes it."),
    method("set_scales(name: string, scales?: lope.Scales, seconds?: number)",
      "Multiplies the gait's figures. Different names stack, and the same name is replaced. nil removes them."),
    method("set_drift(name: string, velocity?: lope.Vec3, seconds?: number)",
      "Adds a velocity to the body's motion. Different names add up, and the same name is replaced. nil removes it."),
    method("start_timer(name: string, seconds: number, repeats?: boolean)",
      "Starts or restarts a timer of any name. If `rules.timer` declares that name, its `fire` runs at the end."),
    method("stop_timer(name: string)", "Stops a timer without firing it."),
    method("timer(name: string): number?", "The seconds left on a timer, or nil when it is not running."),
    method("jump(speed?: number, button?: string)",
      "Jumps at `speed`, or at the gait's jump speed. Releasing `button` cuts the rise. In `enter`, that is by "
        .. "default the button that was pressed."),
    method("walk_velocity(dt?: number): lope.Vec3", "The velocity that a tick of walking or falling would give."),
    method("move(delta: lope.Vec3): lope.Vec3", "Sweeps and slides the body now, and returns how far it went."),
    method("ride(on?: table|lope.SeenThing)",
      "In a motion, lets the collider of a hit or a thing carry the body until the motion ends. `velocity` is "
        .. "then relative to that collider."),
    method("emit(name: string, values?: table)", "Sends the host a `notify` event, with up to 16 named values."),
    method("draw_line(from: lope.Vec3, to: lope.Vec3, color?: lope.Color)",
      "Draws a debug line for this tick, if the host is asking for the layer `rules`."),
    method("draw_point(place: lope.Vec3, color?: lope.Color)", "Draws a debug point in the same way."),
    method("draw_label(place: lope.Vec3, text: any, color?: lope.Color)", "Draws debug text in the same way."),

    method("choose(chooser: string, inputs?: table, explain?: boolean): table?, string?",
      "Runs a chooser. It returns the first matching row's `name` and outputs, or nil. With `explain`, it also "
        .. "says why the earlier rows failed."),
    method("nearest(tag: string, radius: number, from?: lope.Vec3): lope.SeenThing?, number, lope.Vec3",
      "The nearest other thing that has the tag, its distance and its nearest place. The search is from the "
        .. "feet, or from `from`."),
    method("near(tag: string, radius: number, from?: lope.Vec3): lope.SeenThing[]",
      "All the other things within the radius that have the tag, nearest first."),
    method("raycast(from: lope.Vec3, delta: lope.Vec3, options?: lope.QueryChoices): lope.Hit?",
      "The first surface along a line. With `{ characters = true }` it hits solid characters too, and `ignore` "
        .. "lists tags to pass through."),
    method("sweep(delta: lope.Vec3, from?: lope.Vec3, options?: lope.QueryChoices): lope.Hit?",
      "What the hull would hit first, starting from its own position or from `from`. For a solid character, "
        .. "`characters` is true by default."),
    method("fits(position: lope.Vec3): boolean", "Whether the hull has room with its feet there."),
    method("probe_ledge(delta?: lope.Vec3, from?: lope.Vec3): lope.Ledge?, string?",
      "The ledge ahead, or nil and the reason. `delta` replaces the probe's direction and reach, and `from` "
        .. "replaces the feet."),
    method("path_length(to: lope.Vec3, within?: number): number?",
      "The length of the path on the navmesh, or nil when there is none. With `within`, the path may end that "
        .. "far to the side of `to`."),
    method("path_lengths(places: table, within?: number): table",
      "The path lengths to a list of vectors or points, from one search. An entry is false where there is no path."),
    method("is_claimed(point: lope.MovementPoint): boolean",
      "In a resolver: whether another character is on its way to the point, or stands where it arrived."),
    method("trace_water(from: lope.Vec3, to: lope.Vec3): lope.Vec3?, boolean?",
      "Where a line first meets water, and whether it starts in it."),
    method("to_world(v: lope.Vec3): lope.Vec3",
      "Turns a place or a direction from the character's frame into the world's."),
    method("from_world(v: lope.Vec3): lope.Vec3",
      "Turns a place or a direction from the world's frame into the character's."),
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
    method("length(): number", "The vector's length."),
    method("length_squared(): number", "The square of its length."),
    method("distance(to: lope.Vec3): number", "The distance to another point."),
    method("dot(other: lope.Vec3): number", "The dot product."),
    method("cross(other: lope.Vec3): lope.Vec3", "The cross product."),
    method("angle(other: lope.Vec3): number", "The angle between the two, from 0 to pi."),
    method("yaw(): number", "The yaw that faces along the vector."),
    method("pitch(): number", "The vector's angle above the horizontal."),
    method("normalized(): lope.Vec3", "The same direction, 1 long. Zero stays zero."),
    method("with_length(length: number): lope.Vec3", "The same direction, that long."),
    method("clamped(length: number): lope.Vec3", "The same direction, at most that long."),
    method("with_x(x: number): lope.Vec3", "A copy with another x."),
    method("with_y(y: number): lope.Vec3", "A copy with another y."),
    method("with_z(z: number): lope.Vec3", "A copy with another z."),
    method("flat(): lope.Vec3", "A copy with y at 0."),
    method("rotated(yaw: number): lope.Vec3", "A copy that is turned about the up axis. Positive is to the left."),
    method("lerp(to: lope.Vec3, share: number): lope.Vec3", "Interpolates toward another vector by that fraction."),
    method("move_toward(to: lope.Vec3, distance: number): lope.Vec3",
      "Moves toward another vector by at most that distance."),
    method("project(direction: lope.Vec3): lope.Vec3", "The vector's component along a direction."),
    method("slide(normal: lope.Vec3): lope.Vec3", "The vector's component along a surface with that normal."),
    method("reflect(normal: lope.Vec3): lope.Vec3", "The vector reflected off a surface with that normal."),
  },
}

local tags = field("tags", "table", 'A list of its tags. It can also be indexed by name, as in `tags["Surface.Ice"]`.')

local thing = {
  name = "lope.SeenThing",
  doc = "A character, object, spline, volume or collider. Two are equal when they are the same one.",
  members = {
    field("kind", "string", '`"character"`, `"object"`, `"spline"`, `"volume"`, `"collider"` or `"ladder"`.'),
    field("id", "integer", "The id of the host's handle."),
    field("name", "string?", "The name that the thing was added with."),
    field("properties", "table<string, any>", "The properties that the thing was added with."),
    field("position", VECTOR, "A character's feet, a spline's first point, or where anything else is placed."),
    field("center", VECTOR, "The middle of its hull or its bounds."),
    field("forward", VECTOR, "The direction that the thing faces, which is its own -Z."),
    field("velocity", VECTOR, "A character's own velocity, or that of the collider that the thing is or moves with."),
    field("tags", "table", "A list of the thing's tags. It can also be indexed by name, as in `tags[\"Team\"]`."),
    method("has_tag(tag: string): boolean",
      "Whether the thing has the tag. Unlike in `tags`, an undeclared name is an error."),
    method("closest(place: lope.Vec3): lope.Vec3",
      "The thing's nearest point to a place. For a character it is the feet."),
    field("length", "number", "The length of a spline."),
    field("closed", "boolean", "Whether a spline is a loop."),
    method("at(distance: number): lope.Vec3, lope.Vec3",
      "The place and direction at that distance along a spline. A distance beyond an end gives that end, or "
        .. "wraps round a loop."),
    method("along(place: lope.Vec3): number", "The distance at which a spline comes nearest to the place."),
  },
}

local ground = {
  name = "lope.Ground",
  doc = "What a character stands on. An anchor var that it is stored in follows the collider.",
  members = {
    field("position", VECTOR, "The position of the feet."),
    field("normal", VECTOR, "The normal of the surface."),
    field("velocity", VECTOR, "The velocity of the surface there, in this tick."),
    field("collider", "integer", "The collider's id."),
    field("thing", "lope.SeenThing", "The collider, with its name and properties."),
    tags,
  },
}

local hit = {
  name = "lope.Hit",
  doc = "What a ray or a sweep hit. An anchor var that it is stored in follows the thing that was hit.",
  members = {
    field("distance", "number", "How far the ray or the hull went."),
    field("position", VECTOR, "The point on the surface."),
    field("normal", VECTOR, "The normal of the surface, on the side that was hit."),
    field("velocity", VECTOR, "The velocity of the surface there, in this tick."),
    field("collider", "integer?", "The collider's id, or nil for another character."),
    field("thing", "lope.SeenThing", "The collider or the character."),
    tags,
    field("feet", "lope.Vec3?", "After a sweep: where the feet are when the hull touches."),
  },
}

local touch = {
  name = "lope.Touch",
  doc = "One of `c.contacts`. An anchor var that it is stored in follows the thing that was touched.",
  members = {
    field("position", VECTOR, "The point on the surface."),
    field("normal", VECTOR, "The normal of the contact, which points toward the body."),
    field("speed", "number",
      "The speed at which the two met in the last move, or 0 if they only rest against each other."),
    field("velocity", VECTOR, "The velocity of the surface there, in this tick."),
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
    field("height", "number", "The height of the front edge above the feet, or for a swimmer above the surface."),
    field("distance", "number", "The distance to the front edge."),
    field("depth", "number", "The depth of the top."),
    field("headroom", "number", "The free height above the top."),
    field("speed", "number", "The character's speed toward the ledge."),
    field("front_ledge", "boolean", "There is a front edge."),
    field("back_ledge", "boolean", "The top ends within the probe's depth."),
    field("floor_behind", "boolean", "There is floor beyond the back edge."),
    field("room_to_stand", "boolean", "The hull fits on top."),
    field("airborne", "boolean", "The character is in the air."),
    field("swimming", "boolean", "The character is swimming."),
    field("position", VECTOR, "A point on the front edge."),
    field("normal", VECTOR, "The normal of the front face."),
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
    field("index", "integer", "Its index among the object's points, from 1."),
    field("position", VECTOR, "Its position in the world."),
    field("enabled", "boolean", "Whether the host has it turned on."),
    writable("cost", "number?", "The cost that `c:resolve` reports for the point."),
    writable("rejected", "string?", "The reason that `c:resolve` reports for a point that has no cost."),
  },
}

local escortee = {
  name = "lope.Escortee",
  doc = "The character that a guide escorts.",
  members = { field("position", VECTOR, "The position of its feet."), field("height", "number",
    "The current height of its hull.") },
}

local destination = {
  name = "lope.Destination",
  doc = "An object as it is now, with the options of the call that asks for it.",
  members = {
    field("id", "integer", "The object's id."),
    field("position", VECTOR, "The middle of the object's bounds."),
    field("yaw", "number", "The object's yaw, by which its bounds are turned."),
    field("size", VECTOR, "The size of the object's bounds."),
    field("points", "lope.MovementPoint[]", "All of the object's movement points, including disabled ones."),
    field("fallback_to_object", "boolean", "The option that the object was added with."),
    field("acceptance_radius", "number", "The task's acceptance radius, or else the object's or the pack's."),
    field("component", "string?", "The component that was asked for."),
    field("socket", "string?", "The socket that was asked for."),
    field("location", "lope.Vec3?", "The position of that component or socket, or nil for the whole object."),
    field("escortee", "lope.Escortee?", "The other character, during an escort."),
  },
}

local goal = {
  name = "lope.Goal",
  doc = "What a resolver returns.",
  members = {
    writable("position", VECTOR, "Where to go."),
    writable("point", "integer?", "The index of the movement point there."),
    writable("path_length", "number?", "The length of the path, or nil when the goal cannot be reached."),
    writable("already_there", "boolean?", "When true, a new task ends at once."),
  },
}

return { classes = { view, vector, thing, ground, hit, touch, ledge, destination, point, escortee, goal } }
