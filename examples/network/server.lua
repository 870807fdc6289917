-- A dedicated server for the course.
local course = require "course"
local lope = require "lope"
local Server = require "enet_server"

local SHOVE_SPEED = 6

---@param options table<string, any>
return function(options)
  local world, problem = lope.new_world { rules = options.rules, watch = true }
  if not world then return nil, problem end
  course.build(world)

  local server, refusal = Server.listen(world, options.address .. ":" .. options.port, function()
    local character = assert(world:spawn(course.part.stairs.start))
    print(("player %d joined"):format(character:id()))
    return assert(world:serve(character, { requests = { "Combat.Attacking", "UI.Open" } }))
  end)
  if not server then return nil, refusal end
  print("listening on " .. server.host:get_socket_address())

  local since_shove = 0
  local function update(dt)
    since_shove = since_shove + dt
    if options.shove and since_shove > options.shove then -- no client can foresee this, so each is corrected
      since_shove = 0
      for _, character in ipairs(world:characters()) do character:set_velocity(0, SHOVE_SPEED / 2, SHOVE_SPEED) end
    end
    server:update(dt)
    for _, event in ipairs(world:events()) do
      if event.type == "disconnected" then
        print(("player %d left: %s"):format(event.character:id(), event.message))
      elseif event.type == "reloaded" or event.type == "reload_failed" or event.type == "script_error" then
        print(event.type .. ": " .. event.message)
      end
    end
  end
  return { update = update, stop = function() server:stop() end }
end
