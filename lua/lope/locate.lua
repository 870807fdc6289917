-- Finds the line of a field inside a declaration, by reading the table that is written at the declaration's line.

local OPENS = { ["function"] = true, ["if"] = true, ["do"] = true, ["repeat"] = true }
local CLOSES = { ["end"] = true, ["until"] = true }
local MAX_TOKENS, MAX_DEPTH = 60000, 20

---@class lope.Token
---@field line integer
---@field text? string A word or a sign.
---@field string? string What a string literal holds.

local function skip_quoted(text, at)
  local quote = text:sub(at, at)
  repeat
    at = text:find("[\\" .. quote .. "]", at + 1) or #text
    local escaped = text:sub(at, at) == "\\"
    if escaped then at = at + 1 end
  until not escaped or at >= #text
  return at
end

--- The last byte of what starts at `at`, and its token unless it is a comment.
local function scan(text, at)
  local is_comment = text:sub(at, at + 1) == "--"
  local level = text:match("^%[(=*)%[", is_comment and at + 2 or at)
  if level or is_comment then
    local _, last = text:find(level and "]" .. level .. "]" or "\n", at, true)
    return last or #text, not is_comment and { string = "" } or nil
  end
  if text:find("^[\"']", at) then
    local last = skip_quoted(text, at)
    return last, { string = text:sub(at + 1, last - 1) }
  end
  local word = text:match("^[%w_]+", at) or text:match("^[=~<>]=", at) or text:sub(at, at)
  return at + #word - 1, { text = word }
end

---@return lope.Token[]
local function tokens_from(text, first_line)
  local tokens, at, line, line_end, depth = {}, 1, 1, text:find("\n", 1, true), 0
  while line < first_line and line_end do
    at, line, line_end = line_end + 1, line + 1, text:find("\n", line_end + 1, true)
  end
  at = text:find("%S", at)
  while at and #tokens < MAX_TOKENS do
    while line_end and line_end < at do line, line_end = line + 1, text:find("\n", line_end + 1, true) end
    local last, token = scan(text, at)
    if token then
      -- A statement that starts on a later line belongs to another declaration.
      local before = tokens[#tokens] and tokens[#tokens].text or ""
      local continues = token.text == "{" or token.string or before:find "^[(,=]"
      if depth <= 0 and line > first_line and not continues then break end
      tokens[#tokens + 1], token.line = token, line
      depth = depth + (token.text == "{" and 1 or token.text == "}" and -1 or 0)
    end
    at = text:find("%S", last + 1)
  end
  return tokens
end

local read_table

--- Reads up to the end of a table's entry. The node stands for the first table in it.
local function read_value(tokens, at, depth)
  local node, nesting = { line = tokens[at] and tokens[at].line, string = tokens[at] and tokens[at].string }, 0
  local in_function = false
  while tokens[at] do
    local text = tokens[at].text
    if nesting == 0 and (text == "," or text == ";" or text == "}") then break end
    in_function = in_function or text == "function"
    if text == "{" and not node.keys and not in_function and depth < MAX_DEPTH then
      at = read_table(tokens, at + 1, node, depth + 1)
    elseif OPENS[text] or text == "(" or text == "[" or text == "{" then
      nesting = nesting + 1
    elseif CLOSES[text] or text == ")" or text == "]" or text == "}" then
      nesting = nesting - 1
    end
    at = at + 1
  end
  return node, at
end

local function text_at(tokens, at) return tokens[at] and tokens[at].text end

--- Fills the node's `keys`, and `named` for the entries that are tables with a name. Gives the place of the "}".
function read_table(tokens, at, node, depth)
  node.keys, node.named = {}, {}
  local count = 0
  while tokens[at] and tokens[at].text ~= "}" do
    local line, key = tokens[at].line, nil
    if text_at(tokens, at + 1) == "=" then
      key, at = tokens[at].text, at + 2
    elseif tokens[at].text == "[" and text_at(tokens, at + 3) == "=" then
      key, at = tokens[at + 1].string or tonumber(tokens[at + 1].text), at + 4
    end
    if not key then count = count + 1 end
    local value
    value, at = read_value(tokens, at, depth)
    node.keys[key or count], value.line = value, line
    local name = value.keys and value.keys.name and value.keys.name.string
    if name then node.named[name] = value end
    if text_at(tokens, at) ~= "}" then at = at + 1 end
  end
  return at
end

--- Where the declaration's name stands, since several declarations may share a line.
local function find_name(tokens, line, name)
  for at, token in ipairs(tokens) do
    if token.line > line then break end
    if name and token.string == name then return at end
  end
  return 1
end

--- How many keys of the path the table has, and the line of the last.
local function follow(node, path)
  local found, line = 0, nil
  for depth, key in ipairs(path) do
    -- A chooser's rows are found by name, with no key of their own.
    node = node.keys and (node.keys[key] or node.named[key] or key == "row" and depth == 1 and node)
    if not node then break end
    found, line = depth, node.line
  end
  return found, line
end

--- The line that the path leads to, or as far as the text shows it.
---@param place lope.Place|lope.Step
---@param path (string|integer)[]
---@return integer
return function(place, path)
  local tokens, best, most_found, has_table = tokens_from(place.file.text, place.line), place.line, 0, false
  -- Several tables may start on the line, as in `rules.state "X" { motion = rules.swim { ... } }`.
  for at = find_name(tokens, place.line, place.name), #tokens do
    if has_table and tokens[at].line > place.line then break end
    if tokens[at].text == "{" then
      local node = {}
      read_table(tokens, at + 1, node, 1)
      local found, line = follow(node, path)
      if line and found > most_found then best, most_found = line, found end
      has_table = true
    end
  end
  return best
end
