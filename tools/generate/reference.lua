-- Fills the parts of the rules reference that lie between `<!-- generated: NAME -->` and `<!-- end -->`.
local chooser = require "lope.chooser"
local field = require "lope.field"
local schema = require "lope.schema"
local facts = require "generate.schema_facts"
local view = require "lope.view_schema"

local NOUNS = {
  boolean = "boolean",
  string = "name",
  ["lope.Vec3"] = "vector",
  ["lope.Check"] = "check",
  ["lope.Motion"] = "motion",
  ["(number|lope.Vec3)"] = "number or vector",
}

local function type_in_words(kind)
  if kind.min then
    local range = kind.max < 1e4 and ("%g to %g"):format(kind.min, kind.max) or not kind.unit and "number"
    return range and kind.unit and range .. " " .. kind.unit or range or kind.unit
  end
  if kind.choices then return '`"' .. table.concat(kind.choices, '"`, `"') .. '"`' end
  if kind.item then return "list of " .. type_in_words(kind.item):gsub("^%a+$", "%0s") end
  if kind.key then return type_in_words(kind.key) .. " = " .. type_in_words(kind.value) end
  if kind.columns then return "chooser" end
  if kind.lua:find "^fun" then return "function" end
  if kind == field.string then return "string" end
  return kind.noun or kind.kind or NOUNS[kind.lua] or "table"
end

local function row(cells) return "| " .. table.concat(cells, " | ") .. " |" end

local function table_of(heads, rows)
  table.insert(rows, 1, row(heads) .. "\n|" .. ("---|"):rep(#heads))
  return table.concat(rows, "\n")
end

local function fields_table(record, defaults, head)
  local rows = {}
  for index, entry in ipairs(record.entries) do
    local meaning = entry[3] .. (entry.required and " Required." or "")
    local cells = { "`" .. entry[1] .. "`", type_in_words(entry[2]), meaning }
    if defaults then table.insert(cells, 3, defaults[entry[1]] == nil and "" or facts.show(defaults[entry[1]])) end
    rows[index] = row(cells)
  end
  local heads = { head or "Field", "Type", "Meaning" }
  if defaults then table.insert(heads, 3, "Default") end
  return table_of(heads, rows)
end

local function use_tables(use)
  return fields_table(use.columns, nil, "Column") .. "\n\n" .. fields_table(use.outputs, nil, "Output")
end

local parts = {}

function parts.declarations()
  local blocks = {}
  for index, kind in ipairs(schema.kinds) do
    local heading = ("### `rules.%s%s`"):format(kind.name, kind.limit and " NAME" or "")
    blocks[index] = ("%s\n\n%s\n\n%s"):format(heading, kind.doc, fields_table(kind.fields, facts.defaults[kind.name]))
    for _, entry in ipairs(kind.fields.entries) do
      local inner = entry[2].entries and fields_table(entry[2])
      if inner then blocks[index] = ("%s\n\nIts `%s`:\n\n%s"):format(blocks[index], entry[1], inner) end
    end
  end
  return table.concat(blocks, "\n\n")
end

function parts.motions()
  local blocks = {}
  for _, name in ipairs(facts.motions) do
    local motion = schema.motions[name]
    blocks[#blocks + 1] = ("### `rules.%s`\n\n%s"):format(name, motion.doc)
    if motion.settings.entries[1] then blocks[#blocks + 1] = fields_table(motion.settings, facts.defaults[name]) end
    for _, entry in ipairs(motion.settings.entries) do
      local inner = facts.record_in(entry[2])
      if inner then blocks[#blocks + 1] = ("Each of `%s`:\n\n%s"):format(entry[1], fields_table(inner)) end
      if entry[2].columns then blocks[#blocks + 1] = ("Its `%s`:\n\n%s"):format(entry[1], use_tables(entry[2])) end
    end
  end
  return table.concat(blocks, "\n\n")
end

function parts.choosers()
  return fields_table(chooser.row, nil, "In a row") .. "\n\n" .. fields_table(chooser.settings, nil, "Beside the rows")
end

function parts.animation() return use_tables(schema.choosers.animation) end

local function short(kind) return (kind:gsub("lope%.Seen", ""):gsub("lope%.", ""):gsub("|", " or ")) end

local function member_row(member)
  if not member.params then
    local kind = short(member.type):gsub("<.*", "") .. (member.writable and ", writable" or "")
    return row { "`" .. member.name .. "`", kind, member.doc }
  end
  local names = {}
  for index, param in ipairs(member.params) do names[index] = param[1] end
  local signature = ("`:%s(%s)`"):format(member.name, table.concat(names, ", "))
  return row { signature, short(table.concat(member.returns, ", ")), member.doc }
end

function parts.view()
  local blocks = {}
  for index, class in ipairs(view.classes) do
    local rows = {}
    for at, member in ipairs(class.members) do rows[at] = member_row(member) end
    local members = table_of({ "Member", "Gives", "Meaning" }, rows)
    blocks[index] = ("### %s\n\n%s\n\n%s"):format(short(class.name), class.doc, members)
  end
  return table.concat(blocks, "\n\n")
end

return function(page)
  return (page:gsub("<!%-%- generated: (%w+) %-%->.-<!%-%- end %-%->", function(name)
    return ("<!-- generated: %s -->\n\n%s\n\n<!-- end -->"):format(name, parts[name]())
  end))
end
