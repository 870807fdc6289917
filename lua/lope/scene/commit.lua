-- Makes the world hold a scene's things. Each is known by its mark, a digest of all about it, so the unchanged stay.
local host = require "lope.scene.host"

local MOST_NAMED = 3

--- Also gives each collider the digest of its shape, by which equal shapes are shared.
---@param things scene.Thing[]
---@return integer[] marks
---@return table<integer, scene.Thing> by_mark
local function mark_all(things)
  local marks, by_mark, digests, copies = {}, {}, {}, {}
  for i, thing in ipairs(things) do
    host.refresh()
    local def, shape = thing.def, thing.def.shape
    if shape then digests[shape] = digests[shape] or host.digest(shape) end
    thing.shape = digests[shape]
    def.shape, def.parent = thing.shape, thing.parent and thing.parent.mark
    local mark = host.digest(def)
    def.shape = shape
    copies[mark] = (copies[mark] or 0) + 1
    thing.mark = copies[mark] > 1 and host.digest { mark, copies[mark] } or mark
    marks[i], by_mark[thing.mark] = thing.mark, thing
  end
  return marks, by_mark
end

---@param scene scene.Scene
---@param thing scene.Thing
---@param sharer integer? a collider with its shape
local function add(scene, thing, sharer)
  local def, shape = thing.def, thing.def.shape
  def.mark, def.parent = thing.mark, thing.parent and thing.parent.id or scene.options.parent
  if sharer then def.of, def.shape = sharer, nil end
  local id, problem = host.add(def)
  def.shape = shape
  return id or scene:fail(thing.node, problem --[[@as string]])
end

--- A thing that replaces one of its name takes its handle, so that whoever rides, climbs or seeks it carries on.
--- A volume does not, since those inside get its tags by entering it. Nor does a collider that cannot move, so that
--- what a host has made from the bulk of a level never goes stale.
---@param things scene.Thing[]
---@param left table<string, table[]> what was removed, by type and name
local function find_heirs(things, left)
  for i = next(left) and #things or 0, 1, -1 do
    host.refresh()
    local def = things[i].def
    local may_inherit = def.type ~= "volume" and (not def.shape or things[i].node.carrier)
    local olds = may_inherit and not things[i].id and left[(def.type or "collider") .. (def.name or "")]
    def.heir_of = olds and table.remove(olds) or nil
  end
end

local function listed(scene, verb, names)
  local shown = {}
  for i = 1, math.min(#names, MOST_NAMED) do shown[i] = names[i] ~= "" and scene.quoted(names[i]) or "a thing" end
  local more = #names > MOST_NAMED and (" and %d more"):format(#names - MOST_NAMED) or ""
  return names[1] and ("%s %s%s"):format(verb, table.concat(shown, ", "), more) or nil
end

local function describe(scene, added, removed)
  local gone, changed, new, lost = {}, {}, {}, {}
  for _, name in ipairs(removed) do gone[name] = (gone[name] or 0) + 1 end
  for _, name in ipairs(added) do
    host.refresh()
    table.insert((gone[name] or 0) > 0 and changed or new, name)
    gone[name] = (gone[name] or 0) - 1
  end
  for _, name in ipairs(removed) do
    host.refresh()
    if gone[name] > 0 then lost[#lost + 1], gone[name] = name, gone[name] - 1 end
  end
  local parts = {}
  parts[#parts + 1] = listed(scene, "changed", changed)
  parts[#parts + 1] = listed(scene, "added", new)
  parts[#parts + 1] = listed(scene, "removed", lost)
  return parts[1] and table.concat(parts, "; "):gsub("%c", "?") or "nothing changed"
end

---@param scene scene.Scene
---@param earlier number[] the marks of the last load. One of those that the world lacks was removed by the host.
---@return integer[] marks
---@return string changes
return function(scene, earlier)
  local marks, by_mark = mark_all(scene.things)
  local sharers, added, removed, left = {}, {}, {}, {}
  for _, old in ipairs(host.things()) do
    host.refresh()
    local thing = by_mark[old.mark]
    if thing then
      thing.id = old.id
      if thing.shape then sharers[thing.shape] = old.id end
    else
      local _, problem = host.remove(old)
      removed[#removed + 1] = problem and scene:fail(nil, problem) or old.name or ""
      local key = old.type .. (old.name or "")
      left[key] = left[key] or {}
      table.insert(left[key], old)
    end
  end
  for _, mark in ipairs(earlier) do
    host.refresh()
    if by_mark[mark] then by_mark[mark].was_there = true end
  end
  find_heirs(scene.things, left)
  for _, only_heirs in ipairs { true, false } do -- they go first, before a new thing can take their places
    for _, thing in ipairs(scene.things) do
      host.refresh()
      local is_due = not thing.id and not thing.was_there and (thing.def.heir_of or not only_heirs)
      if is_due and (not thing.parent or thing.parent.id) then
        local shares = thing.shape and thing.def.shape.type ~= "grid" and thing.shape
        thing.id, added[#added + 1] = add(scene, thing, sharers[shares]), thing.def.name or ""
        if shares then sharers[shares] = thing.id end
      end
    end
  end
  return marks, describe(scene, added, removed)
end
