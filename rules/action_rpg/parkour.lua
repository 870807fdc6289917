-- Parkour. The probe measures what is ahead, the first row that fits names an action, and the body follows it.
local rules = require "lope.rules"
local shared = require "shared"

rules.state "Movement.Parkour" {
  forbids = shared.busy(),
  checks = shared.needs_energy,
  cancels = { "Movement.Run", "Movement.Crouch", "Movement.Swim" },
  spread_cost = { energy = 10 },
  priority = 40,
  motion = rules.traversal {
    chooser = "traversal",
    rest_reach = 0.75,
    full_reach = 3.5,
    full_reach_speed = 5,
    floor_drop = 0.5,
    forbidden_tag = "Surface.NoParkour",
    actions = {
      Hurdle = { ends = "behind", keep_speed = 1, leap = 0.2 },
      Vault = { ends = "beyond", keep_speed = 0.6, leap = 0.15 },
      Mantle = { ends = "on_top", keep_speed = 0, leap = 0.1 },
      Climb = { ends = "on_top", seconds = 1.3, keep_speed = 0, leap = 0.1 },
    },
  },
}

-- A range includes both of its ends, and the probe measures to the millimetre.
local STANDING, WALKING, RUNNING = { 0, 0.999 }, { 1, 2.499 }, { 2.5, math.huge }
local LOW, CHEST_HIGH, OVERHEAD = { 0.5, 1.25 }, { 0.5, 1.5 }, { 1.5, 2.75 }
local THIN = { 0, 0.599 }
local LEAPING_DISTANCE = { 0, 2 }

local function hurdle(speed)
  return { height = LOW, depth = THIN, back_ledge = true, floor_behind = true, airborne = false, speed = speed }
end

local function vault(speed)
  return { height = LOW, depth = THIN, back_ledge = true, floor_behind = false, airborne = false, speed = speed }
end

local function mantle(speed)
  return { height = CHEST_HIGH, room_to_stand = true, airborne = false, swimming = false, speed = speed }
end

local function climb(speed)
  return { height = OVERHEAD, room_to_stand = true, airborne = false, swimming = false, speed = speed }
end

rules.chooser "traversal" {
  { name = "HurdleStanding", when = hurdle(STANDING), action = "Hurdle", animation = "hurdle_stand", seconds = 0.9 },
  { name = "HurdleWalking", when = hurdle(WALKING), action = "Hurdle", animation = "hurdle_walk", seconds = 0.8 },
  { name = "HurdleRunning", when = hurdle(RUNNING), action = "Hurdle", animation = "hurdle_run", seconds = 0.6 },

  { name = "VaultStanding", when = vault(STANDING), action = "Vault", animation = "vault_stand", seconds = 0.75 },
  { name = "VaultWalking", when = vault(WALKING), action = "Vault", animation = "vault_walk", seconds = 0.65 },
  { name = "VaultRunning", when = vault(RUNNING), action = "Vault", animation = "vault_run", seconds = 0.45 },

  { name = "MantleStanding", when = mantle(STANDING), action = "Mantle", animation = "mantle_stand", seconds = 0.9 },
  { name = "MantleWalking", when = mantle(WALKING), action = "Mantle", animation = "mantle_walk", seconds = 0.8 },
  { name = "MantleRunning", when = mantle(RUNNING), action = "Mantle", animation = "mantle_run", seconds = 0.65 },

  { name = "ClimbStanding", when = climb(STANDING), action = "Climb", animation = "climb_stand", seconds = 1.4 },
  { name = "ClimbWalking", when = climb(WALKING), action = "Climb", animation = "climb_walk", seconds = 1.3 },
  { name = "ClimbRunning", when = climb(RUNNING), action = "Climb", animation = "climb_run", seconds = 1.1 },

  -- In the air, heights are taken from the feet.
  {
    name = "CatchLow", action = "Mantle", animation = "catch_low", seconds = 0.6,
    when = { airborne = true, height = { 0, 1.5 }, distance = LEAPING_DISTANCE, room_to_stand = true },
  },
  {
    name = "CatchHigh", action = "Climb", animation = "catch_high", seconds = 1,
    when = { airborne = true, height = { 1.5, 2 }, distance = LEAPING_DISTANCE, room_to_stand = true },
  },
  {
    name = "CatchFence", action = "Vault", animation = "catch_fence", seconds = 0.55,
    when = { airborne = true, height = { 0, 2 }, distance = LEAPING_DISTANCE, depth = THIN, back_ledge = true },
  },

  -- In water they are taken from the surface, so a shelf under it counts too.
  {
    name = "MantleFromWater", action = "Mantle", animation = "mantle_water", seconds = 1.1,
    when = { swimming = true, height = { -1.5, 1.5 }, room_to_stand = true },
  },
}
