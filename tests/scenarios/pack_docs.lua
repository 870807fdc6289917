-- The tutorial does what it says, and the files that are generated from the schema are current.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local lope = require "lope"

local page = H.read "docs/guides/tutorial.md"

local function blocks(start)
  local found = {}
  for block in page:gmatch "```%a+\n(.-)```" do
    if block:sub(1, #start) == start then found[#found + 1] = block end
  end
  return found
end

local packs = blocks "-- glider/init.lua"

local function gliding(source)
  local folder = H.temp_folder { ["init.lua"] = source }
  local world = assert(lope.new_world { rules = folder })
  local hero = world:spawn { position = { 0, 100, 0 } }
  hero:command { buttons = { glide = true } }
  return world, hero, folder
end

H.case("the tutorial's script prints what the page shows", function()
  local folder = H.temp_folder { ["glider/init.lua"] = packs[2], ["try.lua"] = blocks("-- try.lua")[1] }
  local tool = H.tool_path:find "^/" and H.quote(H.tool_path) or '"$OLDPWD"/' .. H.quote(H.tool_path)
  local result = H.shell(("cd %s && %s run try.lua"):format(H.quote(folder), tool))
  H.equal("output", "$ lope run try.lua\n" .. result.text, blocks("$ lope run")[1])
end)

H.case("the tutorial's glide lasts four seconds, or 24 m", function()
  local world, hero = gliding(packs[3])
  local ticks = 0
  repeat
    world:step()
    ticks = ticks + 1
  until ticks == 600 or ticks > 2 and not hero:has_tag "Movement.Glide"
  H.near("seconds", ticks / 60, 4, 0.05)
  H.near("metres", -select(3, hero:position()), 24, 0.3)
  world:step(60)
  H.equal("glides", hero:var "glides", 1)
end)

H.case("the tutorial's mistake is refused with the message that the page shows", function()
  local _, problem = lope.new_world { rules = "glider", read = function() return (packs[3]:gsub("drain", "drian")) end }
  H.equal("message", problem .. "\n", blocks("glider/init.lua:")[1])
end)

H.case("the tutorial's glide can be changed in the air", function()
  local world, hero, folder = gliding(packs[3])
  world:step(60)
  H.write(folder .. "/init.lua", (packs[3]:gsub("6, 1.5", "6, 0.5")))
  assert(world:reload())
  world:step()
  H.near_all("velocity", { hero:velocity() }, { 0, -0.5, -6 }, 1e-5)
  H.near("stamina", hero:stat "stamina", 75, 1)
end)

H.case("all that is generated matches the schema and the descriptions of calls", function()
  local result = H.tool("run", "tools/generate.lua", "--check")
  H.equal("output", result.text, "")
  H.equal("status", result.status, 0)
end)

H.case("the editor definitions have every call of lope.rules", function()
  local names = {}
  for name in H.read("lua/types/rules.lua"):gmatch "\nfunction rules%.([%w_]+)" do names[#names + 1] = name end
  table.sort(names)
  local problem = H.refusal [[
    local names = {}
    for name in pairs(rules) do names[#names + 1] = name end
    error("<" .. table.concat(names, " ") .. ">")]]
  H.equal("calls", problem:match "<(.*)>", table.concat(names, " "))
end)

H.finish()
