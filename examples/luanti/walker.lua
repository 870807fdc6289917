-- A mob to try the mod with, and two chat commands for it.
local SKIN = "blank.png^[noalpha^[colorize:#e08030:255"
local FACE = "blank.png^[noalpha^[colorize:#ffe0b0:255"

minetest.register_entity("lope:walker", lope.mob {
  initial_properties = {
    visual = "cube", visual_size = { x = 0.6, y = 1.7 }, textures = { SKIN, SKIN, SKIN, SKIN, FACE, SKIN },
    collisionbox = { -0.3, -0.85, -0.3, 0.3, 0.85, 0.3 },
  },
  lift = 0.85,
})

local function command(name, description, run)
  minetest.register_chatcommand(name, {
    description = description,
    privs = { server = true },
    func = function(player_name)
      local player = minetest.get_player_by_name(player_name)
      if player then run(player:get_pos()) end
      return player ~= nil
    end,
  })
end

command("lope_spawn", "Add a walker where you stand", function(feet)
  minetest.add_entity(vector.offset(feet, 0, 0.85, 0), "lope:walker")
end)

command("lope_come", "Call every walker to you", function(feet)
  for _, entity in pairs(minetest.luaentities) do
    if entity.name == "lope:walker" and entity.body then entity.body:go_to(feet) end
  end
end)
