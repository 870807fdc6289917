-- What a traversal's chooser does with a plain obstacle of each height and depth.
local logic = require "lope.check.logic"
local report = require "lope.check.report"
local rows = require "lope.check.rows"

local map = {}

local TRUE, FALSE = logic.TRUE, logic.FALSE
local SCALE = rows.STEPS_A_METRE
local DISTANCE_METRES = 0.25

local SITUATIONS = {
  { name = "On the ground, floor behind", airborne = 0, swimming = 0, floor_behind = 1 },
  { name = "On the ground, a drop behind", airborne = 0, swimming = 0, floor_behind = 0 },
  { name = "In the air, floor behind", airborne = 1, swimming = 0, floor_behind = 1 },
  { name = "In the air, a drop behind", airborne = 1, swimming = 0, floor_behind = 0 },
  { name = "Swimming, floor behind", airborne = 0, swimming = 1, floor_behind = 1 },
  { name = "Swimming, a drop behind", airborne = 0, swimming = 1, floor_behind = 0 },
}

local function steps(metres) return (metres * SCALE + 0.5) // 1 end

--- Puts a range of depth in the place of a column that follows from it.
local function by_depth(term, name, depths)
  local set = rows.set_of(term, name)
  if not set then return term end
  local rest = rows.without(term, name)
  local allows_true, allows_false = logic.intersect(set, TRUE)[1], logic.intersect(set, FALSE)[1]
  if allows_true and allows_false then return rest end
  local allowed = allows_true and depths or allows_false and logic.complement(depths) or {}
  return table.move({ "depth", allowed }, 1, 2, #rest + 1, rest)
end

--- The chooser's terms for a block with nothing above it, where depth decides `room_to_stand` and `back_ledge`.
---@param self lope.Rows
---@return lope.Term[]
function map.for_plain_obstacles(self, traversal)
  local roomy = { steps(2 * self.pack.declared.motor.motor.values.radius), math.huge }
  local short, terms = { -math.huge, steps(traversal.max_depth) - 1 }, {}
  for index, term in ipairs(self.all) do
    terms[index] = by_depth(by_depth(term, "room_to_stand", roomy), "back_ledge", short)
  end
  self.columns.depth = self.columns.depth or {}
  return terms
end

--- Where the answer may change along a column: from `low`, rising, and then one past `high`.
local function edges_of(terms, name, low, high)
  local edges, seen = { low, high + 1 }, { [low] = true }
  for _, term in ipairs(terms) do
    for index, bound in ipairs(rows.set_of(term, name) or {}) do
      local edge = bound + (index + 1) % 2
      if edge > low and edge <= high and not seen[edge] then edges[#edges + 1], seen[edge] = edge, true end
    end
  end
  table.sort(edges)
  return edges
end

local function matches(term, input)
  for index = 1, #term, 2 do
    local value, set, inside = input[term[index]] or 0, term[index + 1], false
    for at = 1, #set, 2 do inside = inside or value >= set[at] and value <= set[at + 1] end
    if not inside then return false end
  end
  return true
end

local function input_for(self, situation, speed)
  local on_ground = situation.airborne + situation.swimming == 0 and 1 or 0
  return {
    airborne = situation.airborne, swimming = situation.swimming, floor_behind = situation.floor_behind,
    front_ledge = 1, speed = speed, distance = steps(DISTANCE_METRES),
    headroom = steps(2 * self.pack.declared.motor.motor.values.height),
    [" Body"] = 1, [" Body.Grounded"] = on_ground, [" Body.Footing"] = on_ground, [" Body.Airborne"] = 1 - on_ground,
  }
end

local function draw_panel(self, terms, situation, axes, speed)
  local input, spot = input_for(self, situation, axes.speed[speed]), report.spot { { self.declaration, {} } }
  for h = 1, #axes.height - 1 do
    for d = 1, #axes.depth - 1 do
      input.height, input.depth = axes.height[h], axes.depth[d]
      local chosen
      for _, term in ipairs(terms) do chosen = chosen or matches(term, input) and term or nil end
      report.add(report.MAP_CELL, "map", spot, situation.name, {
        chooser = self.declaration.name, row = chosen and chosen.row.name, action = chosen and chosen.action,
        low_height = axes.height[h] / SCALE, high_height = axes.height[h + 1] / SCALE,
        low_depth = axes.depth[d] / SCALE, high_depth = axes.depth[d + 1] / SCALE,
        low_speed = axes.speed[speed] / SCALE, high_speed = axes.speed[speed + 2] and axes.speed[speed + 1] / SCALE,
      })
    end
  end
end

--- Reports the cells of one panel for each situation and range of speed.
---@param self lope.Rows
---@param terms lope.Term[]
function map.draw(self, terms, traversal)
  local axes = {
    height = edges_of(terms, "height", 0, math.max(steps(traversal.max_height), 1) - 1),
    depth = edges_of(terms, "depth", 0, math.max(steps(traversal.max_depth), 1) - 1),
    speed = edges_of(terms, "speed", 0, 1e30),
  }
  for _, situation in ipairs(SITUATIONS) do
    for speed = 1, #axes.speed - 1 do
      report.job(self.declaration, function() draw_panel(self, terms, situation, axes, speed) end)
    end
  end
end

return map
