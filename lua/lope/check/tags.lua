-- Tag conditions as terms of logic, and the laws that the core's tags keep.
local logic = require "lope.check.logic"
local native = require "lope.native"

local tags = {}

local TRUE, FALSE = logic.TRUE, logic.FALSE
local NONE = {}

--- A chooser's columns are variables too, and no name of theirs has a space.
local function variable(tag) return " " .. tag end

--- What never holds; see body_sense in src/character/body.c.
local SENSE_LAWS = {
  { " Body.Grounded", TRUE, " Body.Airborne", TRUE },
  { " Body.Grounded", FALSE, " Body.Airborne", FALSE },
  { " Body.Falling", TRUE, " Body.Airborne", FALSE },
  { " Body.Grounded", TRUE, " Body.Footing", FALSE },
  { " Body", FALSE },
}

--- Whether having `tag` counts as having `family`.
function tags.is_under(tag, family) return tag == family or tag:sub(1, #family + 1) == family .. "." end

--- The ways in which `requires`, `requires_any` and `forbids` can all hold.
---@return lope.Term[]
function tags.terms(condition, owner)
  local common, terms = {}, {}
  for _, tag in ipairs(condition.requires or NONE) do common = logic.join(common, { variable(tag), TRUE }) end
  for _, tag in ipairs(condition.forbids or NONE) do common = logic.join(common, { variable(tag), FALSE }) end
  for index, tag in ipairs(condition.requires_any or NONE) do
    terms[index] = logic.join(common, { variable(tag), TRUE })
  end
  terms[1] = terms[1] or common
  for _, term in ipairs(terms) do term.owner = owner end
  return terms
end

--- What never holds among the tags that the terms mention.
---@param terms lope.Term[]
---@return lope.Term[]
function tags.laws(terms)
  local mentioned, laws = {}, {}
  for _, term in ipairs(terms) do
    for index = 1, #term, 2 do mentioned[term[index]] = true end
  end
  for _, name in ipairs(native.sorted_keys(mentioned)) do
    local parent = name:sub(1, 1) == " " and native.parent(name)
    while parent do
      if mentioned[parent] then laws[#laws + 1] = { name, TRUE, parent, FALSE } end
      parent = native.parent(parent)
    end
  end
  return logic.join(laws, SENSE_LAWS)
end

function tags.can_hold(condition)
  local terms = tags.terms(condition)
  return logic.solve(terms, tags.laws(terms)) ~= nil
end

local function condition_of(clauses)
  local condition = { requires = {}, forbids = {} }
  for _, clause in ipairs(clauses) do
    if clause.tag then table.insert(condition[clause.key], clause.tag) else condition.requires_any = clause.any end
  end
  return condition
end

--- Of a condition that cannot hold: the few clauses that clash, in words, and the paths to them from the last.
---@return string
---@return (string|integer)[][]
function tags.clash(condition)
  local clauses, words, paths = {}, {}, {}
  for _, key in ipairs { "requires", "forbids" } do
    for index, tag in ipairs(condition[key] or NONE) do
      clauses[#clauses + 1] = { key = key, tag = tag, index = index }
    end
  end
  if condition.requires_any then table.insert(clauses, 1, { key = "requires_any", any = condition.requires_any }) end
  for index = #clauses, 1, -1 do
    local left_out = table.remove(clauses, index)
    if tags.can_hold(condition_of(clauses)) then table.insert(clauses, index, left_out) end
  end
  for index, clause in ipairs(clauses) do
    words[index] = ('%s "%s"'):format(clause.key, clause.tag or table.concat(clause.any, '" or "'))
    table.insert(paths, 1, { clause.key, clause.index })
  end
  return table.concat(words, " and ") .. (clauses[2] and " cannot hold together" or " never holds"), paths
end

return tags
