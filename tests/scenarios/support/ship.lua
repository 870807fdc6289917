-- A ship with a pool amidships and a mast, whose deck is at a height of 0 until it sails.
local ship = {}

local TURN_RATE, SPEED = 0.05, 5

function ship.build(world)
  local boat = world:add_box { center = { 0, -3.5, 0 }, size = { 16, 1, 24 }, name = "ship" }
  local function part(x, z, width, length)
    world:add_box { center = { x, 2, z }, size = { width, 3, length }, parent = boat }
  end
  part(-5.5, 0, 5, 24)
  part(5.5, 0, 5, 24)
  part(0, -7.5, 6, 9)
  part(0, 7.5, 6, 9)
  world:add_volume { center = { 0, 1.85, 0 }, size = { 6, 2.7, 6 }, water = true, parent = boat }
  world:add_box { center = { 0, 6.5, -9 }, size = { 2, 6, 2 }, parent = boat }
  world:add_ladder { position = { 0, 3.5, -8 }, height = 6, parent = boat }
  return boat
end

local started = setmetatable({}, { __mode = "k" })

local function seconds(world, tick) return (tick - (started[world] or tick)) / world:tick_rate() end

function ship.heading(world) return TURN_RATE * seconds(world, world:tick()) end

--- From `start` or now on it goes round a wide circle, and with `rolls` heels by up to six degrees.
function ship.sail(world, boat, rolls, start)
  started[world] = start or world:tick()
  world:before_tick(function(tick)
    local t = seconds(world, tick)
    local yaw, roll, radius = TURN_RATE * t, rolls and 0.1 * math.sin(t) or 0, SPEED / TURN_RATE
    local sy, cy, sr, cr = math.sin(yaw / 2), math.cos(yaw / 2), math.sin(roll / 2), math.cos(roll / 2)
    boat:move(radius * (math.cos(yaw) - 1), -3.5, -radius * math.sin(yaw), sy * sr, sy * cr, cy * sr, cy * cr)
  end)
end

--- A place in the world as it lies on the ship, with the deck at 0.
function ship.to_local(boat, x, y, z)
  local px, py, pz = boat:position()
  local qx, qy, qz, w = boat:rotation()
  x, y, z, qx, qy, qz = x - px, y - py, z - pz, -qx, -qy, -qz
  local tx, ty, tz = 2 * (qy * z - qz * y), 2 * (qz * x - qx * z), 2 * (qx * y - qy * x)
  return x + w * tx + qy * tz - qz * ty, y + w * ty + qz * tx - qx * tz - 3.5, z + w * tz + qx * ty - qy * tx
end

return ship
