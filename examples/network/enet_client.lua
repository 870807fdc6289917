-- Joins a world to a server over ENet. It needs only the `enet` module, which LÖVE has.
local enet = require "enet"

local Client = {}
Client.__index = Client

---@class network.Client
---@field connection lope.Connection
---@field update fun(self: network.Client, dt: number)
---@field leave fun(self: network.Client)

--- The world must have the server's level, and no characters.
---@param world lope.World
---@param address string Such as "127.0.0.1:7460".
---@param options? lope.JoinOptions
---@return network.Client?
---@return string? message
function Client.connect(world, address, options)
  local host, problem = enet.host_create(nil, 1)
  if not host then return nil, problem end
  local found, peer = pcall(host.connect, host, address)
  if not found then return nil, ("cannot reach %s: %s"):format(address, peer) end
  local connection, refusal = world:join(options)
  if not connection then return nil, refusal end
  local client = setmetatable({ world = world, host = host, peer = peer, connection = connection }, Client)
  return client
end

local function flush(client)
  for packet in client.connection.send, client.connection do
    if client.linked then client.peer:send(packet, 0, "unsequenced") end
  end
  client.host:flush()
end

--- Takes the place of `world:update`.
function Client:update(dt)
  for event in function() return self.host:service() end do
    if event.type == "connect" then
      self.linked = true
      event.peer:throttle_configure(5000, 32, 0) -- ENet would otherwise drop packets when the delay varies
    elseif event.type == "receive" then
      self.connection:receive(event.data)
    else
      self.linked = false
      self.connection:close "the link to the server was lost"
    end
  end
  self.world:update(dt)
  flush(self)
end

--- Says goodbye, and leaves a world with no characters.
function Client:leave()
  self.connection:close()
  flush(self)
  self.connection:remove()
  self.host:destroy()
end

return Client
