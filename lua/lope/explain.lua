-- Words the reason for refusing a pack. It is loaded only when there is one.
local field = require "lope.field"
local native = require "lope.native"
local packs = require "lope.packs"

local explain = {}

local LONGEST_SHOWN = 60

local function quoted(text)
  local shown = text:sub(1, LONGEST_SHOWN):gsub("%c", function(byte) return ("\\%d"):format(byte:byte()) end)
  return '"' .. shown .. (#text > LONGEST_SHOWN and '..."' or '"')
end

--- A value as a message shows it, the same in every run.
function explain.value(value)
  if value ~= value then return "NaN" end
  if value == math.huge or value == -math.huge then return value > 0 and "infinity" or "minus infinity" end
  if type(value) == "number" then return ("%.14g"):format(value) end
  if type(value) == "string" then return "the string " .. quoted(value) end
  if value == nil or type(value) == "boolean" then return tostring(value) end
  if field.made[value] then return field.made[value].call end
  if native.is_vector(value) then return "a vector" end
  return "a " .. type(value) .. (type(value) == "table" and getmetatable(value) and " with a metatable" or "")
end

--- For a table of fields that has an entry with no name.
function explain.unnamed(given)
  if given[1] == nil then return "must have only names as keys" end
  return ("must have only entries of the form name = value, not %s alone"):format(explain.value(given[1]))
end

--- Repeats `field.each` in order of key.
function explain.first_problem(given, visit, context, extra)
  for _, key in ipairs(native.sorted_keys(given)) do
    local _, problem = visit(context, key, given[key], extra)
    if problem then return nil, problem end
  end
end

function explain.not_a_list(given, missing)
  local key = native.sorted_keys(given)[1]
  if not key then return field.fail(("must be a list with no holes, but entry %d is nil"):format(missing)) end
  local _, problem = field.fail(("must be a plain list, but it has the key %s"):format(quoted(key)), key)
  problem.names_key = true
  return nil, problem
end

-- What newcomers look for in a state, where the nearest name would mislead.
local BY_GAIT = "give the state scales or a motion, or declare a gait that requires the state"
local ELSEWHERE = {
  animation = 'give rules.chooser "animation" a row for the state',
  button = "list the state in a rules.button's press or hold",
  gravity = BY_GAIT,
  speed = BY_GAIT,
  update = 'a function for each tick is its "motion", or a rules.modifier that requires the state',
}

---@return lope.Problem
function explain.unknown_field(record, key)
  local _, problem = field.unknown("field", key, record.by_name)
  local hint = record.lua == "lope.State" and ELSEWHERE[key]
  if hint then problem.cause = ("unknown field %q (%s)"):format(key, hint) end
  problem.names_key = true
  return problem
end

function explain.unknown_tag(name, known)
  local _, problem = field.unknown("tag", name, known)
  if native.nearest(name, native.sorted_keys(known)) then return nil, problem end
  local hint = "; declare it with rules.tags or in a grants. A collider's tags are read from c.ground or a hit,"
    .. " unless rules.surfaces lists them"
  return field.fail(problem.cause .. hint)
end

local function title(step) return step.name and ("%s %q"):format(step.kind, step.name) or step.kind end
explain.title = title

--- As `state "X": checks.falling must be ...` or `state "X": requires: unknown tag ...`.
local function sentence(step, problem)
  local path, head, where = problem.path, title(step), ""
  local is_must = problem.cause:find "^must " or problem.cause:find "^has "
  local first, last = 1, problem.names_key and #path - 1 or #path
  if step.kind == "chooser" and path[1] == "row" and path[2] then
    head, first = ("%s: row %s"):format(head, quoted(path[2])), 3
  elseif step.kind == "chooser" and type(path[1]) == "number" then
    head, first = ("%s: row %d"):format(head, path[1]), 2
  end
  for index = first, last do
    local key = path[index]
    if type(key) == "string" then
      where = where .. (where == "" and "" or ".") .. key:sub(1, LONGEST_SHOWN)
    elseif is_must then
      where = where == "" and ("entry %d"):format(key) or ("%s[%d]"):format(where, key)
    end
  end
  if where ~= "" then head = head .. ": " .. where end
  return head .. (is_must and " " or ": ") .. problem.cause
end

---@param step lope.Step
---@param problem lope.Problem
function explain.refuse(step, problem)
  local place, path = problem.place or step, problem.path
  if problem.place then path = { table.unpack(path, #path - problem.depth + 1) } end
  packs.refuse({ file = place.file, line = require "lope.locate"(place, path) }, sentence(step, problem))
end

--- The last step that gave the value that the path leads to.
---@param declaration lope.Declaration
---@param path (string|integer)[]
---@return lope.Step
function explain.blame(declaration, path)
  local blamed, deepest = nil, 0
  for _, step in ipairs(declaration.steps) do
    local depth, value = 0, step.values
    while type(value) == "table" and path[depth + 1] and value[path[depth + 1]] do
      depth = depth + 1
      value = value[path[depth]]
    end
    if depth >= deepest then blamed, deepest = step, depth end
  end
  return blamed --[[@as lope.Step]]
end

---@param declaration lope.Declaration
---@param problem lope.Problem
function explain.refuse_merged(declaration, problem)
  explain.refuse(explain.blame(declaration, problem.path), problem)
end

-- lope.check.loading replaces these two, to go on and find more errors.

--- Refuses the pack, at a point from which loading could go on.
function explain.go_on(refuse, ...) refuse(...) end

--- Refuses a step or a declaration, of which `check(given)` has a problem. Going on, it gives the values without it.
---@type fun(subject: table, given: any, problem: lope.Problem, check: function): table
explain.mend = function(subject, _, problem)
  return (subject.steps and explain.refuse_merged or explain.refuse)(subject, problem) --[[@as table]]
end

function explain.no_table(step)
  packs.refuse(step, ("%s has no table; write rules.%s { ... }"):format(title(step), title(step)))
end

function explain.over_limit(step, limit, kind)
  packs.refuse(step, ("%s: too many %ss; a pack may have at most %d"):format(title(step), kind or step.kind, limit))
end

--- Blames the step that passes the limit, or for tags, which most steps can add to, the last.
function explain.too_many(kind, declared, layers, limit)
  local count, blamed = 0, nil
  for _, layer in ipairs(layers) do
    for _, step in ipairs(layer.steps) do
      local declaration = step.kind == kind and declared[step.name]
      if declaration and declaration.steps[1] == step then count = count + 1 end
      blamed = step
      if count > limit then explain.over_limit(step, limit) end
    end
  end
  explain.over_limit(blamed, limit, kind)
end

function explain.nothing_to_remove(step, declared, kinds)
  local all = {}
  for _, kind in ipairs(step.values.kind and { step.values.kind } or kinds) do
    for name in next, declared[kind] do all[name] = true end
  end
  packs.refuse(step, "rules.remove: " .. native.unknown(step.values.kind or "name", step.name, native.sorted_keys(all)))
end

function explain.missing_pack(name, path, why)
  local message = ('cannot load the pack "%s": %s'):format(name, why or path .. " is missing") .. native.lookalike(name)
  local whole, moves = {}, {}
  for _, file in ipairs(native.built_in_files()) do
    whole[#whole + 1] = file:match "^rules/([^/]+)/init%.lua$"
    moves[#moves + 1] = file:find "^rules/moves/" and "moves." .. file:match "([^/]+)%.lua$" or nil
  end
  local built_in = (name:find "^moves?%.[%w_]+$" and not name:find "%.lua$") and moves or whole
  if built_in == whole and name:find "[/\\.]" then return message end
  local meant = native.nearest(name, built_in) or native.nearest(name, moves)
  if meant then return ('%s (did you mean "%s"?)'):format(message, meant) end
  return ("%s (built in: %s)"):format(message, table.concat(built_in, ", "))
end

function explain.missing_module(name, path, why)
  local message = ("require %s: %s"):format(quoted(name), why or path .. " is missing") .. native.lookalike(name)
  if native.nearest(name, { "lope.rules", "lope" }) then return message .. ' (did you mean "lope.rules"?)' end
  return message .. '; a pack can require only "lope.rules" and its own files'
end

return explain
