-- Finds what can never happen: states that cannot start, gaits that cannot win, and follow-ups that never end.
local explain = require "lope.explain"
local logic = require "lope.check.logic"
local native = require "lope.native"
local report = require "lope.check.report"
local tags = require "lope.check.tags"

local NONE = {}

--- The kinds that have a tag condition, and what one that cannot hold means for them.
local NEVER = {
  state = "can never start", gait = "can never win", sensor = "can never run", modifier = "can never run",
}

---@class lope.Reach
---@field pack lope.Pack
---@field uses lope.Uses
---@field givers table<string, lope.Declaration[]> By exact tag.
---@field free table<string, true> The tags that come from outside the declarations.
---@field family table<string, string[]> The exact tags that count for each tag.
---@field clashing table<lope.Declaration, true>
---@field alive table<lope.Declaration, true>

local function fault(declaration, suspects, format, ...)
  report.fault(declaration.kind, report.spot(suspects), "%s %s: %s",
    explain.title(declaration), NEVER[declaration.kind], format:format(...))
end

-- ---- Conditions that contradict themselves --------------------------------------------------------------------------

local function check_clash(reach, declaration)
  local values, suspects = declaration.values, {}
  if not tags.can_hold(values) then
    local words, paths = tags.clash(values)
    for index, path in ipairs(paths) do suspects[index] = { declaration, path } end
    reach.clashing[declaration] = true
    return fault(declaration, suspects, "%s", words)
  end
  if not (values.auto and values.ends_on) then return end
  local forbids = logic.join(values.forbids or NONE, values.ends_on)
  if not tags.can_hold { requires = values.requires, requires_any = values.requires_any, forbids = forbids } then
    fault(declaration, { { declaration, { "ends_on" } }, { declaration, { "requires" } } },
      "it is auto, and whenever its tags fit, one of its ends_on is present too")
  end
end

-- ---- Requirements that nothing can meet -----------------------------------------------------------------------------

local function append(lists, key, value)
  lists[key] = lists[key] or {}
  table.insert(lists[key], value)
end

local function list_givers(reach)
  local pack, givers, free = reach.pack, reach.givers, reach.free
  for _, tag in ipairs(native.senses) do free[tag] = true end
  for _, declaration in ipairs(pack.in_order) do
    local kind, added = declaration.kind, native.sorted_keys(reach.uses.added[declaration] or NONE)
    if kind == "button" then free["Button." .. declaration.name] = true end
    if kind == "state" then append(givers, declaration.name, declaration) end
    for _, tag in ipairs(logic.join(NEVER[kind] and declaration.values.grants or NONE, added)) do
      if NEVER[kind] then append(givers, tag, declaration) else free[tag] = true end
    end
  end
  for _, tag in ipairs(pack.names.tag) do
    for _, surface in ipairs(pack.surfaces) do free[tag] = free[tag] or tags.is_under(tag, surface) or nil end
    local family = (givers[tag] or free[tag] or pack.declared.tag[tag]) and tag
    while family do
      append(reach.family, family, tag)
      family = native.parent(family)
    end
  end
end

local function is_forbidden(tag, values)
  for _, forbidden in ipairs(values.forbids or NONE) do
    if tags.is_under(tag, forbidden) then return true end
  end
  return false
end

--- True when a declaration that requires the tag can get it, or else the names of those that would have given it.
local function supply(reach, declaration, tag)
  -- A tag that nothing grants is left to the host, and only gets a note.
  if reach.uses.adds_any or not reach.family[tag] then return true end
  local dead = {}
  for _, exact in ipairs(reach.family[tag]) do
    if not is_forbidden(exact, declaration.values) then
      if reach.free[exact] or reach.pack.declared.tag[exact] then return true end
      for _, giver in ipairs(reach.givers[exact]) do
        -- An override can put any gait in force.
        if reach.alive[giver] or giver.kind == "gait" and giver ~= declaration then return true end
        dead[giver == declaration and "" or giver.name] = true
      end
    end
  end
  return dead
end

--- The path to the first requirement that cannot be met, the tag, and who would have given it.
local function unmet(reach, declaration)
  for index, tag in ipairs(declaration.values.requires or NONE) do
    local dead = supply(reach, declaration, tag)
    if dead ~= true then return { "requires", index }, tag, dead end
  end
  local any = declaration.values.requires_any or NONE
  for _, tag in ipairs(any) do
    if supply(reach, declaration, tag) == true then return nil end
  end
  if any[1] then return { "requires_any", 1 }, any[1], supply(reach, declaration, any[1]) end
end

local function explain_unmet(reach, declaration)
  local path, tag, dead = unmet(reach, declaration)
  ---@cast path table
  ---@cast dead table
  local itself = dead[""]
  dead[""] = nil
  local others, cause = native.sorted_keys(dead), "but forbids every tag that counts for it"
  if others[1] then
    cause = ("which only %s could grant, and %s"):format(report.list(others, "or"),
      others[2] and "none of them can start" or "that can never start")
  elseif itself then
    cause = "which only it grants"
  end
  local rest = path[1] == "requires_any" and declaration.values.requires_any[2] and "; nor can it have the others" or ""
  fault(declaration, { { declaration, path } }, '%s "%s", %s%s', path[1], tag, cause, rest)
end

local function find_alive(reach, conditional)
  local grew = true
  while grew do
    grew = false
    for _, declaration in ipairs(conditional) do
      if not (reach.alive[declaration] or reach.clashing[declaration] or unmet(reach, declaration)) then
        reach.alive[declaration], grew = true, true
      end
    end
  end
  for _, declaration in ipairs(conditional) do
    if not (reach.alive[declaration] or reach.clashing[declaration]) then
      report.job(declaration, function() explain_unmet(reach, declaration) end)
    end
  end
end

-- ---- Tags that nothing grants ---------------------------------------------------------------------------------------

local function is_granted(reach, tag)
  for _, exact in ipairs(reach.family[tag] or NONE) do
    if reach.free[exact] or reach.givers[exact] then return true end
  end
  return reach.uses.adds_any
end

--- A declared tag that only holds something back is the host's to add, and gets no note.
local function note_ungranted(reach, declaration)
  for _, key in ipairs { "requires", "requires_any", "forbids", "ends_on", "suspended_by" } do
    for index, tag in ipairs(declaration.values[key] or NONE) do
      local needed, declared = key:find "^requires", reach.family[tag]
      if not is_granted(reach, tag) and (needed or not declared) then
        local spot, own = report.spot { { declaration, { key, index } } }
        local cause = declared and "only the host or a volume can add it" or "what granted it was removed or changed"
        if own or needed and not declared then
          report.note("tag", spot, '%s: %s "%s", which nothing in the pack grants; %s', explain.title(declaration), key,
            tag, cause)
        end
      end
    end
  end
end

-- ---- Follow-ups -----------------------------------------------------------------------------------------------------

--- A loop through `next_when_done` is no fault: each round takes time, and cancelling a state breaks it.
local function check_follow_ups(pack)
  local states, walk_of = pack.declared.state, {}
  for walk, name in ipairs(pack.names.state) do
    while name and not walk_of[name] do walk_of[name], name = walk, states[name].values.next end
    if name and walk_of[name] == walk then
      local chain, suspects, at = { name }, {}, name
      repeat
        table.insert(suspects, 1, { states[at], { "next" } })
        at = states[at].values.next
        chain[#chain + 1] = at
      until at == name
      report.fault("loop", report.spot(suspects), 'next goes in a loop: "%s"; to repeat a state, use auto or hold',
        table.concat(chain, '" -> "'))
    end
  end
end

-- ---- Gaits ----------------------------------------------------------------------------------------------------------

local function priority(gait) return gait.values.priority or 0 end

local function check_gait(reach, gait, rivals)
  local wanted = tags.terms(gait.values)
  local laws = tags.laws(logic.join(wanted, rivals))
  if logic.solve(wanted, logic.join(rivals, laws)) then return end
  local names, suspects, tied = {}, { { gait, { "priority" } } }, false
  for index, rival in ipairs(logic.culprits(wanted, rivals, laws)) do
    names[index], suspects[index + 1] = rival.name, { rival, { "priority" } }
    tied = tied or priority(rival) == priority(gait)
  end
  if reach.uses.forces_any then return end
  fault(gait, suspects, "whenever its tags fit, so do those of %s, which %s; raise its priority (%g), or put that "
    .. "below 0 if only an override chooses it", report.list(names, "or"),
    tied and "wins a tie by name" or "has a higher priority", priority(gait))
end

local function check_gaits(reach)
  local order, rivals = {}, {}
  for index, name in ipairs(reach.pack.names.gait) do order[index] = reach.pack.declared.gait[name] end
  table.sort(order, function(a, b)
    return priority(a) > priority(b) or priority(a) == priority(b) and a.name < b.name
  end)
  for _, gait in ipairs(order) do
    local earlier = rivals
    if reach.alive[gait] and priority(gait) >= 0 and not reach.uses.forced[gait.name] then
      report.job(gait, function() check_gait(reach, gait, earlier) end)
    end
    if reach.alive[gait] then rivals = logic.join(rivals, tags.terms(gait.values, gait)) end
  end
end

local function check_notifies(declaration)
  local state = declaration.values
  local motion = type(state.motion) == "table" and state.motion.motion == "root_motion" and state.motion.settings
  local seconds = motion and motion.seconds or math.huge
  if (state.duration or 0) > 0 then seconds = math.min(seconds, state.duration) end
  for index, notify in ipairs(state.notifies or NONE) do
    if notify.at > seconds then
      report.fault("state", report.spot { { declaration, { "notifies", index } } },
        '%s never gives "%s": that is at %g s, and it ends at %g s', explain.title(declaration), notify.name, notify.at,
        seconds)
    end
  end
end

---@param pack lope.Pack
---@param uses lope.Uses Filled by the jobs before these.
return function(pack, uses)
  local reach = { pack = pack, uses = uses, givers = {}, free = {}, family = {}, clashing = {}, alive = {} }
  local motor, conditional = pack.declared.motor.motor, {}
  report.job(motor, function() list_givers(reach) end)
  for _, declaration in ipairs(pack.in_order) do
    if NEVER[declaration.kind] then
      conditional[#conditional + 1] = declaration
      report.job(declaration, function()
        check_clash(reach, declaration)
        note_ungranted(reach, declaration)
        check_notifies(declaration)
      end)
    end
  end
  report.job(motor, function() find_alive(reach, conditional) end)
  report.job(motor, function() check_gaits(reach) end)
  report.job(motor, function() check_follow_ups(pack) end)
end
