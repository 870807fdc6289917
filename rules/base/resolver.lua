-- Where to go, given an object. A pack can replace any one of these functions and keep the rest.
local rules = require "lope.rules"

local NEAR = 1.5 -- metres: this close is always "there"
local ROUNDING = 1e-5 -- metres: so that a place at just the limit is within it

--- The place on the object's bounds that is nearest to a position.
---@param destination lope.Destination
---@param position lope.Vec3
local function nearest_on_bounds(destination, position)
  local x, y, z = (position - destination.position):rotated(-destination.yaw):unpack()
  local half = destination.size / 2
  local function clamp(value, most) return math.max(-most, math.min(value, most)) end
  local inside = rules.vec3(clamp(x, half.x), clamp(y, half.y), clamp(z, half.z))
  return destination.position + inside:rotated(destination.yaw)
end

local function is_near(position, height, place, radius)
  local x, y, z = (place - position):unpack()
  return math.sqrt(x * x + z * z) <= radius + ROUNDING and math.abs(y) <= height + ROUNDING
end

rules.resolver {
  -- Which points count. With none, the object itself is the goal.
  candidates = function(_, destination)
    local enabled = {}
    for _, point in ipairs(destination.points) do
      if point.enabled then enabled[#enabled + 1] = point end
    end
    return enabled
  end,

  -- The cheapest reachable point wins, and of equals the first. Returning nil and a reason rejects one.
  cost = function(_, _, path_length) return path_length end,

  -- Whether to go to the object itself when no point will do.
  falls_back = function(_, destination) return destination.fallback_to_object end,

  -- The places on the object itself, of which the nearest by path wins: a component's location, or else its sides.
  approaches = function(c, destination)
    if destination.location then return { destination.location } end
    local places = { nearest_on_bounds(destination, c.position) }
    local foot, far = destination.position - c.up * (destination.size.y / 2), destination.size:length()
    for quarter = 1, 4 do
      local side = foot + rules.vec3(far, 0, 0):rotated(destination.yaw + quarter * math.pi / 2)
      places[#places + 1] = nearest_on_bounds(destination, side)
    end
    return places
  end,

  -- `who` is the character, or the one that it escorts.
  is_there = function(who, destination, points)
    local position, height, radius = who.position, who.height, destination.acceptance_radius
    if not points[1] then
      local place = destination.location or nearest_on_bounds(destination, position)
      return is_near(position, height, place, math.max(2 * radius, NEAR))
    end
    radius = math.max(radius, NEAR)
    for _, point in ipairs(points) do
      if is_near(position, height, point.position, radius) then return true end
    end
    return false
  end,

  resolve = function(c, destination, resolver)
    local points, goal, least = resolver.candidates(c, destination), {}, math.huge
    for i, length in ipairs(c:path_lengths(points)) do
      local point = points[i]
      point.rejected = "unreachable"
      if length then point.cost, point.rejected = resolver.cost(c, point, length, destination) end
      if point.cost and point.cost < least then
        goal.position, goal.point, goal.path_length, least = point.position, point.index, length, point.cost
      end
    end

    if not goal.point and (not points[1] or resolver.falls_back(c, destination)) then
      local places = resolver.approaches(c, destination)
      for i, length in ipairs(c:path_lengths(places, destination.acceptance_radius)) do
        if length and length < least then goal.position, goal.path_length, least = places[i], length, length end
      end
      goal.position, points = goal.position or places[1], {}
    end

    goal.position = goal.position or destination.position
    goal.already_there = resolver.is_there(c, destination, points)
      and (not destination.escortee or resolver.is_there(destination.escortee, destination, points))
    return goal
  end,
}
