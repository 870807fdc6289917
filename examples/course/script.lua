-- One lap of the course, as a player's input.
local function height_of(hero) return (select(2, hero:position())) end

local function way_out(drive)
  drive.part = "stairs"
  drive:go(2, 0, { buttons = { walk = true } })
  drive:go(8, 0)
  drive.part = "slopes"
  drive:go(14.5, 0, { buttons = { sprint = true } })
  drive.part = "tunnel"
  drive:go(20.5, 0, { buttons = { crouch = true } })
  drive.part = "hurdle"
  drive:go(23.5, 0)
  drive:press("jump", "Movement.Parkour")
  drive.part = "mantle"
  drive:go(31.5, 0)
  drive:press("jump", "Movement.Parkour")
  drive.part = "climb"
  drive:go(36.5, 0)
  drive:press("jump", "Movement.Parkour")
  drive.part = "gap"
  drive:go(42.5, 0)
  drive:press("dash", "UnusualSkills.SimpleDash")
  drive.part = "vault"
  drive:go(50, 0)
  drive:press("jump", "Movement.Parkour")
  drive:go(57, 0)
end

local function turn(drive)
  drive.part = "turn"
  drive:hold(1.5)
  drive:go(58, 1)
  drive:go(58, 2)
  drive:tick { move = { 0, 1 }, buttons = { jump = true } }
  drive:hold(0.3, { move = { 0, 1 }, buttons = { jump = true } })
  drive:press("dash", "UnusualSkills.JumpDash")
  drive:go(58, 10)
end

local function way_back(drive, course)
  local hero, world = drive.hero, drive.world
  drive.part = "ladder"
  drive:go(53, 10)
  drive:hold_until(function() return height_of(hero) > 2 end, { move = { 0, 1 }, yaw = math.pi / 2 })
  drive:go(51.5, 10, { buttons = { sprint = true } })
  drive:go(48.8, 10)

  drive.part = "lift"
  local lift = course.part.lift.solids[1]
  local function lift_is_up(after)
    return select(2, course.pose(lift, world:tick() / world:tick_rate() + after)) > 3.89
  end
  drive:hold_until(function() return lift_is_up(0) and lift_is_up(0.7) end)
  drive:go(46.8, 10)
  drive:hold_until(function() return height_of(hero) < 0.21 end)

  drive.part = "turntable"
  drive:go(41.2, 10)
  drive:hold(4)
  drive:go(35.5, 10)

  drive.part = "pool"
  drive:go(32, 10)
  drive:go(29.5, 10, { pitch = -0.7 })
  drive:go(27, 10)
  drive:hold_until(function() return hero:stat "breath" == 100 end)
  drive:go(23.9, 10)
  drive:press("jump", "Movement.Parkour")

  drive.part = "shallows"
  drive:go(11, 10)
  drive.part = "door"
  drive:go(7, 10, { buttons = { walk = true } })
  drive:hold(0.5)
end

return function(drive, course)
  way_out(drive)
  turn(drive)
  way_back(drive, course)
end
