-- Plays the example's yard, in frames that hold two or three ticks.
package.path = "examples/love_physics/?.lua;" .. package.path

local METRE, FRAME = 32, 1 / 25

local function within(what, got, low, high)
  print(("%s: %.3f"):format(what, got))
  assert(got >= low and got <= high, ("%s should be from %g to %g"):format(what, low, high))
end

local function play(yard, seconds, stick, after_frame)
  for _ = 1, seconds / FRAME do
    yard.hero:command { move = { type(stick) == "function" and stick() or stick, 0 } }
    for _, event in ipairs(yard.mirror:update(FRAME)) do assert(event.type ~= "stuck" and event.type ~= "crushed") end
    if after_frame then after_frame() end
  end
end

local function push_crates(yard)
  local least, most = math.huge, 0
  play(yard, 1.6, -1)
  local x, tick = yard.hero:position(), yard.world:tick()
  play(yard, 1.2, -1, function()
    local pace = (x - yard.hero:position()) / METRE * 60 / (yard.world:tick() - tick)
    least, most, x, tick = math.min(least, pace), math.max(most, pace), yard.hero:position(), yard.world:tick()
  end)
  within("the pace behind the crate, of 8 m/s", least, 7.5, 8)
  within("its variation", most / least - 1, 0, 0.05)
  play(yard, 3, -1)
  within("the crate moved, in metres", (-80 - yard.crate:getX()) / METRE, 23, 24.1)
  within("the safe moved, in metres", (-900 - yard.safe:getX()) / METRE, -0.01, 0.05)
end

local function cross_see_saw(yard)
  play(yard, 0.5, 0)
  within("the see-saw's angle before", yard.plank:getAngle(), -0.21, -0.15)
  play(yard, 4, function() return yard.hero:position() < 260 and 0.4 or 0 end)
  within("and after", yard.plank:getAngle(), 0.15, 0.21)
  assert(yard.hero:grounded() and select(2, yard.hero:position()) < 398, "the hero is not on the see-saw")
end

local function meet_ball(yard)
  yard.hero:teleport(490, 400)
  local before
  repeat
    before = -yard.ball:getLinearVelocity()
    yard.mirror:update(1 / 60)
  until yard.hero:velocity() ~= 0 or yard.world:tick() > 300
  local after = -500 * yard.ball:getLinearVelocity() - 70 * yard.hero:velocity()
  within("the share of the momentum that is kept", after / (500 * before), 0.99, 1.01)
  play(yard, 1, 0)
  within("the hero was thrown, in metres", (490 - yard.hero:position()) / METRE, 2, 9)
end

local function mirror_other_bodies(yard)
  local body = love.physics.newBody(yard.physics, -300, 100, "kinematic")
  love.physics.newFixture(body, love.physics.newRectangleShape(-40, 0, 20, 20))
  love.physics.newFixture(body, love.physics.newCircleShape(40, 0, 10))
  love.physics.newFixture(body, love.physics.newCircleShape(80)):setSensor(true)
  assert(yard.mirror:add(body):info().mass == nil, "a kinematic body has a mass")
  body:setAngle(math.pi / 2)
  play(yard, 0.2, 0)
  within("to the top of a turned body", yard.world:raycast(-300, 0, 0, 200), 49.99, 50.01)
  within("to its underside", yard.world:raycast(-300, 200, 0, -200), 49.99, 50.01)
  body:destroy()
  play(yard, 0.2, 0)
  assert(not yard.world:raycast(-300, 0, 0, 200), "a destroyed body is still mirrored")
end

local ok, problem = xpcall(function()
  for _, scene in ipairs { push_crates, cross_see_saw, meet_ball, mirror_other_bodies } do scene(require "yard"()) end
end, debug.traceback)
print(ok and "passed" or problem)
os.exit(ok and 0 or 1)
