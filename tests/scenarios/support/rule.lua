-- Runs a few lines of Lua as a rule function, or while a pack loads.
local H = require "support.harness"

local R = {}

-- All on one line, so that a message's line numbers are those of the lines under test.
local PRELUDE = H.reference():gsub("\n", " ") .. [[
  local vec3 = rules.vec3
  local function near(got, want, slack)
    local gap = type(want) == "number" and math.abs(got - want) or (got - want):length()
    if not (gap <= (slack or 1e-5)) then error(tostring(got) .. ", wanted " .. tostring(want), 2) end
  end
  local function same(got, want)
    if got ~= want then error(tostring(got) .. ", wanted " .. tostring(want), 2) end
  end
  local function raises(part, body, ...)
    local ok, problem = pcall(body, ...)
    if ok or not problem:find(part, 1, true) then error("wanted '" .. part .. "' in: " .. tostring(problem), 2) end
  end
]]
PRELUDE = PRELUDE:gsub("\n", " ")

--- A pack's source for the reference character, with `vec3` and the checks `near`, `same` and `raises`.
function R.source(source) return PRELUDE .. source end

--- A world with a floor under that pack, and a character that stands at the origin.
function R.world(source)
  local world = H.world_from(R.source(source))
  H.floor(world)
  return world, H.stand(world, 0, 0, 0)
end

--- The declaration of a state "Probe" whose `enter` is `body`.
function R.probe(body) return ' rules.state "Probe" { enter = function(c, dt) ' .. body .. "\nend } " end

--- Takes the world's events, and fails on a script error.
function R.events(world)
  local events = H.events(world)
  if events.script_error[1] then error(events.script_error[1].message, 2) end
  return events
end

--- Runs the state "Probe" once, and returns the events.
function R.run(world, c)
  c:request "Probe"
  c:cancel "Probe"
  return R.events(world)
end

--- Runs `body` as a rule function, which must not fail. `declarations` come before it.
function R.passes(body, declarations)
  local world, c = R.world((declarations or "") .. R.probe(body))
  return R.run(world, c), world, c
end

--- The one error that `body` reports as a rule function.
function R.fails(body, declarations)
  local world, c = R.world((declarations or "") .. R.probe(body))
  c:request "Probe"
  local errors = H.events(world).script_error
  H.equal("errors from " .. body, #errors, 1)
  return errors[1].message, world, c
end

return R
