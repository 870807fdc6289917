-- Serves a world over ENet: each peer gets a character, which goes when the peer does.
local enet = require "enet"

local MOST_PLAYERS = 64

local Server = {}
Server.__index = Server

--- `admit` returns a newcomer's connection, from `world:serve`. Port 0 takes any that is free.
---@param world lope.World
---@param address string
---@param admit fun(): lope.Connection
function Server.listen(world, address, admit)
  local found, host, problem = pcall(enet.host_create, address, MOST_PLAYERS)
  if not (found and host) then return nil, ("cannot listen on %s: %s"):format(address, found and problem or host) end
  return setmetatable({ world = world, host = host, admit = admit, connections = {} }, Server)
end

local function flush(server)
  for peer, connection in pairs(server.connections) do
    -- Only a goodbye is reliable, so that ENet holds the link open until it has been read.
    local closed = connection:status() == "closed"
    for packet in connection.send, connection do peer:send(packet, 0, closed and "reliable" or "unsequenced") end
    if closed then
      peer:disconnect_later()
      connection:character():remove()
      connection:remove()
      server.connections[peer] = nil
    end
  end
  server.host:flush()
end

--- Takes the place of `world:update`.
function Server:update(dt)
  for event in function() return self.host:service() end do
    local connection = self.connections[event.peer]
    if event.type == "connect" and not connection then
      event.peer:throttle_configure(5000, 32, 0) -- ENet would otherwise drop packets when the delay varies
      self.connections[event.peer] = self.admit()
    elseif connection and event.type == "receive" then
      connection:receive(event.data)
    elseif connection then
      connection:close "the link to the client was lost"
    end
  end
  self.world:update(dt)
  flush(self)
end

function Server:stop()
  for _, connection in pairs(self.connections) do connection:close "the server has stopped" end
  flush(self)
end

return Server
