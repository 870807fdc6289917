-- Three crates to push, north of the hills. The sandbox has no physics engine, so each only slides along a lane.
local crates = {}

local WEST_X, LENGTH, SOUTH_Z, LANE = 62, 20, -8, 3
local MASSES = { 20, 70, 2000 }
local SLOWING = 4 -- m/s each second, by friction
local KEPT_TICKS = 4096 -- more than a rewind goes back

---@type playtest.Place
crates.place = {
  name = "crates", hint = "They weigh 20, 70 and 2,000 kg.",
  position = { 63, 0, SOUTH_Z - LANE / 2 }, yaw = -math.pi / 2,
}

---@param world lope.World
---@param paints table<lope.Collider, string>
---@return fun(tick: integer) slide moves them
---@return fun(event: lope.Event) push takes a `pushed` event, before the next tick
function crates.build(world, paints)
  local width, speeds = LANE * #MASSES, {} -- by collider and then by tick, so that a rewind finds them
  paints[world:add_box { center = { WEST_X + LENGTH / 2, -0.5, SOUTH_Z - width / 2 }, size = { LENGTH, 1, width } }] =
    "ground"
  local list = {}
  for i, mass in ipairs(MASSES) do
    list[i] = world:add_box { center = { WEST_X + 5, 0.5, SOUTH_Z - LANE * (i - 0.5) }, mass = mass }
    paints[list[i]], speeds[list[i]] = "moving", {}
  end

  local function slide(tick)
    local seconds = 1 / world:tick_rate()
    for _, crate in ipairs(list) do
      local x, y, z = crate:position()
      local speed = speeds[crate][(tick - 1) % KEPT_TICKS] or 0
      speed = speed - math.max(-SLOWING * seconds, math.min(speed, SLOWING * seconds))
      local to = math.max(WEST_X + 2, math.min(x + speed * seconds, WEST_X + LENGTH - 2))
      speeds[crate][tick % KEPT_TICKS] = (to - x) / seconds
      crate:move(to, y, z)
    end
  end

  local function push(event)
    local by_tick, at = speeds[event.collider], event.tick % KEPT_TICKS
    if by_tick then by_tick[at] = (by_tick[at] or 0) + event.impulse[1] / event.collider:info().mass end
  end

  return slide, push
end

return crates
