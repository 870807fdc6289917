-- What the writers of C share.
local c_text = {}

local COLUMNS = 120

---@class calls.Writer
---@overload fun(format: string, ...: any)
---@field text fun(): string

--- Gives a function that adds a formatted line. Long lines are broken after a comma.
---@return calls.Writer
function c_text.file(purpose)
  local lines = { "// " .. purpose, "// Generated from src/calls by `./run generate`.", "// clang-format off" }
  return setmetatable({ text = function() return table.concat(lines, "\n") .. "\n" end }, {
    __call = function(_, format, ...)
      for line in (format:format(...) .. "\n"):gmatch "(.-)\n" do
        while #line > COLUMNS and line:sub(1, COLUMNS + 1):find ", " do
          lines[#lines + 1] = line:sub(1, COLUMNS + 1):match "^(.*,) "
          line = "     " .. line:sub(#lines[#lines] + 1)
        end
        lines[#lines + 1] = line
      end
    end,
  }) --[[@as calls.Writer]]
end

function c_text.declare(c_type, name) return c_type .. (c_type:find "%*$" and "" or " ") .. name end

--- The name of the `size_t` that follows a list.
---@param value calls.Value
function c_text.count_of(value)
  if value.type and value.type.letter == "x" then return "size" end
  return value.name:gsub("ies$", "y"):gsub("ices$", "ex"):gsub("s$", "") .. "_count"
end

--- The value as C expressions: itself, and for a list its count too.
---@param value calls.Value
---@param prefix? string such as "def->"
function c_text.expand(value, prefix)
  prefix = prefix or ""
  return prefix .. value.name .. (value.type and value.type.counted and ", " .. prefix .. c_text.count_of(value) or "")
end

--- Joins what `each` makes of the items, each after a comma.
function c_text.trailing(items, each)
  local parts = {}
  for index, item in ipairs(items) do parts[index] = ", " .. each(item) end
  return table.concat(parts)
end

return c_text
