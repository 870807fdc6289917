-- A host that makes every call that a recording must hold. Its pack is read from memory, so it has no path.
local lope = require "lope"

local PACK = [[
  local rules = require "lope.rules"
  rules.extends "action_rpg"
  rules.vars { score = 0, lit = false, mark = rules.anchor(), luck = 0 }
  rules.state "Gamble" { duration = 0.2, enter = function(c) c.vars.luck = math.random() end }
  rules.motor { jump_height = %g }
  %s
]]

local POINTS = { { position = { 1, 0, 0 } }, { position = { -1, 0, 0 } } }

local Host = {}
Host.__index = Host

--- The world has a history: ids with generations, and a button's bit that a fresh world would not give out.
function Host.new()
  local self = setmetatable({ source = PACK:format(1, 'rules.button "a_gone" { press = { "Gamble" } }') }, Host)
  local world = assert(lope.new_world {
    rules = "busy.lua", seed = 7, read = function(path) return path == "busy.lua" and self.source or nil end,
  })
  self.source = PACK:format(1, "")
  assert(world:reload())
  world:add_box {}:remove()
  world:spawn {}:remove()
  world:add_mesh {
    vertices = { -50, 0, -50, 50, 0, -50, 50, 0, 50, -50, 0, 50 }, indices = { 1, 2, 3, 1, 1, 1, 1, 3, 4 },
    tags = { "Surface.Stone" },
  }
  self.lift = world:add_box { center = { 5, 0, 0 }, size = { 3, 0.4, 3 } }
  self.water = world:add_volume { center = { -9, 1, 0 }, size = { 4, 2, 4 }, water = true }
  self.ladder = world:add_ladder { position = { 0, 0, -9 }, height = 2 }
  self.hero, self.rider = world:spawn {}, world:spawn { position = { 5, 0.2, 0 }, rules = "base", solid = true }
  world:before_tick(function(tick) self.lift:move(5, tick / 100, 0) end)
  self.world = world
  self.hero:command { move = { 0, 1 }, buttons = { sprint = true } }
  world:step(20)
  return self
end

--- Makes one call before each tick.
function Host:play()
  local world, hero, kept = self.world, self.hero, {}
  for _, call in ipairs {
    function() hero:command { move = { 1, 0.5 }, yaw = 0.3, pitch = 0.1, buttons = { jump = true } } end,
    function() hero:command { buttons = { dash = true } } hero:command {} end,
    function() kept.box = world:add_box { center = { 0, 9, 0 }, rotation = { 1, 2, 3, 4 }, tags = { "A", "B" } } end,
    function() world:add_mesh { vertices = { 0, 0, 0, 1, 0, 0, 0, 0, 1 }, indices = { 1, 2, 3 } }:move(9, 9, 9) end,
    function() kept.box:teleport(1, 9, 0) end,
    function() kept.box:remove() end,
    function() world:add_volume { size = { 9, 9, 9 }, tags = { "Weapon.Sword" }, gait = "Walk" } end,
    function() self.water:remove() end,
    function() world:add_ladder { position = { 3, 0, 3 }, yaw = 1 } end,
    function() self.ladder:remove() end,
    function() assert(world:load_rules "arena_shooter") end,
    function() kept.guest = world:spawn { position = { 2, 0, 2 }, yaw = 1, solid = true, has_hull = false } end,
    function() kept.guest:set_hull(0.4, 2) end,
    function() assert(kept.guest:set_rules "base") end,
    function() kept.guest:remove() end,
    function() kept.copy, kept.own, kept.whole = hero:copy(), hero:save(), world:save() end,
    function() hero:teleport(1, 2, 3) end,
    function() hero:set_velocity(1, 2, 3) end,
    function() hero:set_facing(2) end,
    function() hero:set_enabled(false) hero:add_root_motion(0, 0, -0.1) end,
    function() hero:set_enabled(true) end,
    function() assert(hero:rewind(kept.copy)) end,
    function() assert(hero:restore(kept.own)) end,
    function() assert(world:restore(kept.whole)) end,
    function() assert(world:spawn_saved(kept.own, "base")) end,
    function() hero:add_tag "Status.Stunned" hero:add_tag("Weapon.Sword", 5) end,
    function() hero:remove_tag "Status.Stunned" end,
    function() assert(hero:request "Gamble") end,
    function() assert(hero:cancel "Gamble") end,
    function() hero:set_stat("health", 42) end,
    function() hero:set_speed_modifier("haste", 1.5, 3) end,
    function() hero:set_gait_override "Sprint" end,
    function() hero:set_var("score", 7) hero:set_var("lit", true) hero:set_var("mark", { 1, 2, 3 }) end,
    function() world:supply_paths(function(from, to) return { { from[1], 0, to[3] }, to } end) end,
    function() kept.door = world:add_object { position = { 20, 0, 20 }, points = POINTS } end,
    function() kept.door:enable_point(2, false) kept.door:follow(self.lift) end,
    function() kept.door:follow(self.rider) end,
    function() kept.door:move(-20, 0, 20) end,
    function() kept.task = self.rider:move_to(kept.door) assert(not kept.task:result()) end,
    function() kept.task:cancel() end,
    function() assert(not self.rider:escort(hero, kept.door):result()) end,
    function() kept.door:remove() end,
    function() self.source = "broken(" assert(not world:reload()) end,
    function() self.source = PACK:format(2, 'rules.button "bet" { press = { "Gamble" } }') assert(world:reload()) end,
    function() hero:command { buttons = { bet = true, jump = true } } end,
  } do
    call()
    world:step()
  end
  world:step(10)
end

return Host
