-- What both generators need to know about the schemas.
local schema = require "lope.schema"

local facts = {}

--- The names of the built-in motions, in order.
facts.motions = {}
for name in pairs(schema.motions) do facts.motions[#facts.motions + 1] = name end
table.sort(facts.motions)

--- What rules/base/defaults.lua gives, by the name of a kind or a motion.
facts.defaults = {}

local function note(name)
  return function(values) facts.defaults[name] = values end
end
local function stand_in() return { motor = note "motor", navigation = note "navigation", defaults = note } end
assert(loadfile("rules/base/defaults.lua", "t", { require = stand_in }))()

--- The record that a list, a map or the type itself holds, if any.
function facts.record_in(kind)
  while kind and not kind.entries do kind = kind.item or kind.value end
  return kind
end

function facts.show(value) return type(value) == "string" and ("%q"):format(value) or tostring(value) end

return facts
