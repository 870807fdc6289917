-- A node's custom properties: as a thing keeps them, and as the kinds read them.
local native = require "lope.native"

local properties = {}

local MOST = 4096 -- as for any thing
local DEEPEST = 8

local TRUTHS = { ["true"] = true, ["false"] = false }

--- Text counts as what it says, but for such as "007", which is more likely a name.
local function meant(value)
  if type(value) ~= "string" or #value > 40 then return value end
  local word = value:match "^%s*(%S+)%s*$" or ""
  local truth = TRUTHS[word:lower()]
  if truth ~= nil then return truth end
  local number = word:find "^[-+]?[%d.]+[eE]?[-+]?%d*$" and not word:find "^[-+]?0%d" and not word:find(("%d"):rep(16))
    and tonumber(word)
  return number and math.abs(number) < math.huge and number or value
end

local function flatten(into, count, prefix, values, depth)
  local keys = #values == 0 and native.sorted_keys(values)
  for i = 1, keys and #keys or #values do
    local key = keys and keys[i] or i
    local value, name = values[key], prefix .. key
    if count >= MOST then return count + 1 end
    if type(value) ~= "table" and type(value) ~= "userdata" then
      count, into[name] = count + (into[name] == nil and 1 or 0), meant(value)
    elseif depth < DEEPEST then
      count = flatten(into, count, name .. ".", value, depth + 1)
    end
  end
  return count
end

--- A thing has no lists or tables, so their items are named as "loot.1" and "door.key".
---@param scene scene.Scene
---@param node scene.Node
---@return table<string, number|string|boolean>?
function properties.flat(scene, node)
  if next(node.properties) == nil then return nil end
  local flat = {}
  if flatten(flat, 0, "", node.properties, 1) > MOST then
    scene:note(node, ("a thing keeps only the first %d of its properties"):format(MOST))
  end
  return flat
end

local function shown(value)
  return type(value) == "string" and ('"%s"'):format(value:sub(1, 200))
    or (type(value) == "table" or type(value) == "userdata") and "a list" or tostring(value)
end

---@param scene scene.Scene
---@param node scene.Node
function properties.refuse(scene, node, key, wanted)
  scene:fail(node, ('property "%s" must be %s, not %s'):format(key, wanted, shown(node.properties[key])))
end

--- An empty text is none.
---@param node scene.Node
function properties.get(node, key)
  local value = node.properties[key]
  if value == nil or value == "" then return nil end
  node.used = node.used or {}
  node.used[key] = true
  return meant(value)
end

---@return number?
function properties.number(scene, node, key, least, most)
  local value = properties.get(node, key)
  value = type(value) == "string" and value:find "^%s*[-+]?[%d.]+%s*$" and tonumber(value) or value
  if value == nil or type(value) == "number" and value >= least and value <= most then return value end
  properties.refuse(scene, node, key, ("a number from %g to %g"):format(least, most))
end

--- Older Blenders have no booleans, so 0 and 1 count.
---@return boolean?
function properties.boolean(scene, node, key)
  local value = properties.get(node, key)
  if value == 0 or value == 1 then return value == 1 end
  if value == nil or type(value) == "boolean" then return value end
  properties.refuse(scene, node, key, "true or false")
end

---@return string?
function properties.word(scene, node, key)
  local value = properties.get(node, key)
  if type(value) == "string" then return (value:match "%S.*" or ""):match "^.*%S" end
  if value ~= nil then properties.refuse(scene, node, key, "a name") end
end

--- A list, or text with commas or spaces between them, perhaps as Python prints a list.
---@return string[]
function properties.tags(scene, node)
  local tags, wanted = {}, 'dotted names such as "Surface.Ice, Slippery"'
  if properties.get(node, "tags") == nil then return tags end
  local given = node.properties.tags
  local list = type(given) == "table" and given or { given }
  if #list == 0 and next(list) ~= nil then properties.refuse(scene, node, "tags", wanted) end
  for _, text in ipairs(list) do
    if type(text) ~= "string" then properties.refuse(scene, node, "tags", wanted) end
    for tag in text:gmatch "[^%s,;%[%]'\"]+" do
      if not native.is_name(tag, #tag) then properties.refuse(scene, node, "tags", wanted) end
      tags[#tags + 1] = tag
    end
  end
  return tags
end

return properties
