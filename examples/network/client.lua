-- A client with no window. It runs up and down the start of the course, and says what it sees.
local Client = require "enet_client"
local course = require "course"
local lope = require "lope"

local REPORT_SECONDS = 2
local WEST, EAST = 0, 14

local function steer(hero)
  local x, _, z = hero:position()
  local eastward = x < WEST or (x < EAST and hero:view() < 0)
  local jump = not eastward and x > 2 and x < 3
  local yaw = eastward and -math.pi / 2 or math.pi / 2
  hero:command { move = { eastward and -z or z, 1 }, yaw = yaw, buttons = { sprint = eastward, jump = jump } }
end

local function report(connection, seconds)
  local counters = connection:counters()
  print(("at %.1f %.1f %.1f; "):format(connection:character():position())
    .. ("others %d; corrections %d; "):format(#connection:others(), counters.corrections)
    .. ("%.0f ms ahead; "):format(1000 * counters.lead)
    .. ("bytes a second: %.0f up, %.0f down"):format(counters.bytes_sent / seconds, counters.bytes_received / seconds))
end

---@param options table<string, any>
return function(options)
  local world, problem = lope.new_world { rules = options.rules }
  if not world then return nil, problem end
  course.build(world)
  local client, refusal = Client.connect(world, options.address .. ":" .. options.port)
  if not client then return nil, refusal end

  local connection, seconds, next_report = client.connection, 0, REPORT_SECONDS
  local function update(dt)
    local hero = connection:character()
    if hero then steer(hero) end
    client:update(dt)
    for _, event in ipairs(world:events()) do
      if event.type == "disconnected" then return event.message end
      if event.type == "level_differs" then print(event.message) end
      if event.type == "corrected" then print(("corrected by %.2f m (%s)"):format(event.distance, event.name)) end
      if event.type == "reloaded" then print("reloaded: " .. event.message) end
      if event.type == "appeared" or event.type == "disappeared" then
        local own = event.character == connection:character()
        print((own and "playing as %d" or "player %d %s"):format(event.character:id(), event.type))
      end
    end
    seconds = seconds + dt
    if hero and seconds >= next_report then
      next_report = seconds + REPORT_SECONDS
      report(connection, seconds)
    end
  end
  return { update = update, stop = function() client:leave() end }
end
