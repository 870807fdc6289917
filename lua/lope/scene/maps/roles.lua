-- What the parts of a map are for. Maps have no standard for that, so it goes by their names.
local host = require "lope.scene.host"
local marks = require "lope.scene.marks"
local native = require "lope.native"

local MOST_LISTED = 40

--- Where a name stands for two of these, the first wins.
local ORDER = { "ladder", "water", "one_way", "solid", "spawn", "volume", "nocol" }

--- In lower case, and without spaces, hyphens or a number at the end. The options replace the first four lists.
local USUAL = {
  solid = [[solid solids collidable collides collide collision collisions collider colliders collisionlayer blocked
    blocking block blocks ground terrain floor floors wall walls platform platforms movingplatforms
    obstacle obstacles]],
  one_way = "oneway onewayplatform onewayplatforms semisolid jumpthrough jumpthru passthrough",
  ladder = "ladder ladders climbable vine vines",
  water = "water swimmable",
  spawn = "spawn spawns spawnpoint player playerspawn playerspawnpoint playerstart mainplayer start hero",
  volume = "volume trigger triggers",
  nocol = "nocol",
}

--- The kinds that may follow a hyphen, as in any scene.
local SUFFIXES = { ladder = true, water = true, oneway = true, spawn = true, volume = true, nocol = true }
local NEGATIONS = { "no", "non", "not" }

---@alias scene.Role "ladder"|"water"|"one_way"|"solid"|"spawn"|"volume"|"nocol"

---@class scene.Name
---@field text string
---@field sort string such as "layer" or "class"
---@field used? scene.Role what it has led to
---@field role? scene.Role
---@field denies? boolean it says "not solid"
---@field is_mark? boolean its role follows a hyphen, and so wins over a class

---@class scene.Roles
---@field private scene scene.Scene
---@field private given table<string, scene.Role>
---@field private usual table<string, scene.Role>
---@field private seen scene.Name[]
---@field private known table<string, scene.Name>
local Roles = {}
Roles.__index = Roles

local fold = marks.fold

---@param scene scene.Scene
---@return scene.Roles
function Roles.new(scene)
  local self = setmetatable({ scene = scene, given = {}, usual = {}, seen = {}, known = {} }, Roles)
  for _, role in ipairs(ORDER) do
    local given = scene.options[role]
    for _, name in ipairs(given or {}) do self.given[fold(name)] = self.given[fold(name)] or role end
    for name in (given and given[1] and "" or USUAL[role]):gmatch "%S+" do self.usual[name] = role end
  end
  return self
end

--- As in "Pool-water", but not "Cave-no-water".
---@return string?
local function kind_after(text)
  local before, suffix = text:sub(-30):lower():match "(%a*)%s*%-%s*(%a+)[%d%s.]*$"
  for _, negation in ipairs(NEGATIONS) do
    if before == negation then return nil end
  end
  return SUFFIXES[suffix] and suffix
end

--- Whether a folded name is one for solid, with a negation before it.
---@private
function Roles:is_denial(stem)
  for _, negation in ipairs(NEGATIONS) do
    local rest = stem:match("^" .. negation .. "(%a+)$")
    if rest and (self.given[rest] == "solid" or USUAL.solid:find("%f[%a]" .. rest .. "%f[%A]")) then return true end
  end
  return false
end

---@private
---@return scene.Name
function Roles:name(sort, text)
  local key = sort .. ":" .. text
  if self.known[key] then return self.known[key] end
  local folded = fold(text:sub(1, 200))
  local stem = folded:match "^(.-)[%d.]*$"
  local marked = self.usual[kind_after(text)]
  local role = self.given[folded] or self.usual[stem] or marked
  local name = { text = text, sort = sort, role = role, is_mark = marked and marked == role }
  name.denies = role == "nocol" or not role and self:is_denial(stem)
  self.known[key], self.seen[#self.seen + 1] = name, name
  return name
end

local function is_true(value) return value == true or type(value) == "string" and value:lower() == "true" end
local function is_false(value) return value == false or type(value) == "string" and value:lower() == "false" end

--- The role that a layer, a tile or an object has by itself. "nocol" also stands for a property such as
--- `collides = false`, and for a name such as "Non-solid".
---@param sort string? what its own name is of, if that counts
---@return scene.Role?
---@return scene.Name?
function Roles:own(thing, sort)
  local names, properties, denied = {}, thing.properties or {}, false
  local function add(kind, text) names[#names + 1] = type(text) == "string" and self:name(kind, text) or nil end
  add(sort, sort and thing.name)
  add(thing.value and "value" or "class", thing.class)
  add("value", thing.value)
  add("group", thing.group)
  add("class", properties.lope)
  for _, group in ipairs(thing.groups or {}) do add("tag", group) end
  for _, key in ipairs(native.sorted_keys(properties)) do
    add("property", is_true(properties[key]) and key)
    denied = denied or is_false(properties[key]) and (self.given[fold(key)] or self.usual[fold(key)]) == "solid"
  end
  for _, name in ipairs(names) do
    if name.is_mark and not properties.lope then return name.role, name end
    denied = denied or name.denies
  end
  for _, role in ipairs(ORDER) do
    for _, name in ipairs(names) do
      if name.role == role and not (denied and role == "solid") then return role, name end
    end
  end
  return denied and "nocol" or nil
end

--- The role of something within something else. Its own counts, but being solid is the least that can be said.
---@return scene.Role?, scene.Name?
function Roles:within(thing, sort, outer, outer_name)
  local role, name = self:own(thing, sort)
  local is_special = outer == "one_way" or outer == "ladder" or outer == "water"
  if not role or is_special and (role == "solid" or role == "nocol" and not name) then return outer, outer_name end
  -- As melonJS has it.
  if outer == "solid" and thing.shape and name and fold(name.text) == "platform" and not self.given.platform then
    return "one_way", self:name("platform", name.text)
  end
  return role, name
end

local function shown(scene, name)
  return ("the %s %s"):format(name.sort == "platform" and "class" or name.sort, scene.quoted(name.text))
end

--- Notes that a name has led to a thing.
function Roles:use(role, name)
  if name then name.used = role end
end

--- Says what was taken as what, or ends the load if nothing can be stood on.
function Roles:report()
  local scene, taken, all, texts, found = self.scene, {}, {}, {}, {}
  for _, name in ipairs(self.seen) do
    host.refresh()
    local list = name.used and (taken[name.used] or {})
    if list and #list < MOST_LISTED then list[#list + 1], taken[name.used] = shown(scene, name), list end
    if #all < MOST_LISTED and name.sort ~= "object" then all[#all + 1] = shown(scene, name):sub(#"the " + 1) end
    texts[#texts + 1], found[fold(name.text)] = name.text, true
  end
  local slips, pictures = {}, {}
  for _, node in ipairs(scene.file.nodes) do
    host.refresh()
    local is_picture = node.chunks and (node.role or "nocol") == "nocol" and not node.has_solids
    pictures[#pictures + 1] = is_picture and #pictures < MOST_LISTED and scene.quoted(node.name or "") or nil
  end
  for _, role in ipairs(ORDER) do
    if taken[role] then scene:note(nil, ("taken as %s: %s"):format(role, table.concat(taken[role], ", "))) end
    for _, text in ipairs(scene.options[role] or {}) do
      local nearest = not found[fold(text)] and (native.nearest(text, texts) or "")
      slips[#slips + 1] = nearest and ("the option %s lists %s, which the map lacks%s"):format(role, scene.quoted(text),
        nearest ~= "" and (" (did you mean %s?)"):format(scene.quoted(nearest)) or "") or nil
    end
  end
  if pictures[1] then scene:note(nil, "layers with nothing solid: " .. table.concat(pictures, ", ")) end
  for _, slip in ipairs(slips) do scene:note(nil, slip) end
  if taken.solid or taken.one_way then return end
  scene:fail(nil, ("nothing in the map is solid; %s. It has: %s"):format(
    slips[1] or 'name what is in the option solid, as in solid = { "Rock" }',
    all[1] and table.concat(all, ", ") or "no names"))
end

return Roles
