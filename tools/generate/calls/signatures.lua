-- What the 2D view must know of the calls: the names of their arguments and results, and which are vectors.
local describe = require "generate.calls.describe"

local HEAD = [[
-- Generated from src/calls by `./run generate`. A `*` marks a vector, and a `%` a rotation, that is several numbers.
-- A call that has no line here takes and gives nothing that only its name would tell how to convert.
return {]]

local MARKS = { vec3 = "*", quat = "%" }
local PLAIN = {
  boolean = true, count = true, integer = true, index = true, hash = true, bytes = true, strings = true, tags = true,
  notes = true,
}

---@param values calls.Value[]
---@return string words, boolean matters
local function words_for(values, call)
  local words, matters = {}, false
  for _, value in ipairs(values) do
    local name = value.name or call.name
    if name == "nx" then
      words[#words + 1] = "normal*"
    elseif name ~= "ny" and name ~= "nz" and name ~= "..." then
      words[#words + 1] = name .. (MARKS[value.annotation] or "")
      local is_text = value.annotation:find "^string[%[%]]*$" and name ~= "rules"
      matters = matters or not (PLAIN[value.annotation] or is_text)
    end
  end
  return table.concat(words, " "), matters
end

return function()
  local lines = {}
  for _, call in ipairs(describe.calls) do
    local params, takes = words_for(call.params, call)
    local results, gives = words_for(call.results, call)
    if call.owner ~= "lope" and (takes or gives) then
      lines[#lines + 1] = ("  [%q] = { %q, %q },"):format(call.owner:lower() .. ":" .. call.name, params, results)
    end
  end
  table.sort(lines)
  return ("%s\n%s\n}\n"):format(HEAD, table.concat(lines, "\n"))
end
