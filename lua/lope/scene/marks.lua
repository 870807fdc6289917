-- Reads the marks in a node's name: lope's kinds, Godot's hints and Unreal's prefixes.
local native = require "lope.native"

local marks = {}

local GODOT = {
  col = true, colonly = true, convcol = true, convcolonly = true, noimp = true,
  rigid = true, rigidonly = true, navmesh = true, vehicle = true, wheel = true, occ = true, occonly = true,
}

-- After an underscore, the other kinds are too often just words, as in "Garden_path".
local NEEDS_HYPHEN = { water = true, ladder = true, spawn = true, oneway = true, nocol = true }

local UNREAL = { ucx = true, ubx = true, usp = true, ucp = true }

---@param word string
function marks.fold(word) return (word:lower():gsub("[%s_-]", "")) end

-- Patterns that end in `$` are tried from every letter, so these read the name backward.
local function without_number(name)
  local backward = name:reverse()
  return name:sub(1, #name - #backward:match "^[%d%s._]*")
end

---@return string stem, string separator, string word
local function last_word(name)
  local word, separator, at = name:reverse():match "^(%a*)%s*([-_$]?)()"
  return name:sub(1, #name - at + 1), separator, word:reverse()
end

--- Whether one letter was added, dropped, changed or swapped with the next.
local function is_one_slip(a, b)
  local i = 1
  while i <= #a and a:byte(i) == b:byte(i) do i = i + 1 end
  return a:sub(i + 1) == b:sub(i + 1) or a:sub(i + 1) == b:sub(i) or a:sub(i) == b:sub(i + 1)
    or a:sub(i, i + 1) == b:sub(i, i + 1):reverse() and a:sub(i + 2) == b:sub(i + 2)
end

--- Most words after a hyphen are the designer's own, so only one that is very near a kind counts as a slip.
---@param known string[]
local function meant_by(word, known)
  for _, kind in ipairs(known) do
    local is_alike = #kind > 4 or #kind == 4 and word:sub(1, 2) == kind:sub(1, 2) or word == kind .. kind:sub(-1)
    if is_alike and is_one_slip(word, kind) then return kind end
  end
  local nearest = #word >= 8 and native.nearest(word, known) or nil
  return nearest and #nearest >= 7 and nearest:sub(1, 3) == word:sub(1, 3) and nearest or nil
end

---@class scene.Marks
---@field stem string the name without them
---@field kind? string
---@field hint? string Godot's
---@field doubt? string what looks like a mark, but is none

---@param found scene.Marks
---@return boolean more
local function take_last(found, kinds, known)
  local stem, separator, written = last_word(without_number(found.stem))
  local word = written:lower()
  if separator == "" or word == "" then return false end
  if GODOT[word] then
    found.hint = found.hint ~= "noimp" and word or found.hint
  elseif separator == "-" and kinds[word] then
    if found.kind and found.kind ~= word then
      found.doubt = ('has two kinds, and is taken as "%s", not "%s"'):format(found.kind, word)
    end
    found.kind = found.kind or word
  else
    local meant = separator == "-" and meant_by(word, known)
    if meant and not found.kind then
      found.doubt = ('"-%s" is no kind (did you mean "-%s"?), so it does nothing'):format(written, meant)
    elseif NEEDS_HYPHEN[word] and not found.kind and not found.hint then
      found.doubt = ('"%s%s" is no mark: a kind follows a hyphen, as in "-%s"'):format(separator, written, word)
    end
    return false
  end
  found.stem = stem
  return true
end

--- A kind with only what an editor adds to a copy after it, as in "Pool-water (1)" and "Pool-water-copy".
local function buried_kind(name, kinds)
  for word, after in name:lower():gmatch "%-(%a+)()" do
    local rest = kinds[word] and name:sub(after, after + 40):lower():gsub("copy", "")
    if rest and not rest:find "[%a\128-\255]" then return word end
  end
end

--- Gives a function that reads a name.
---@param kinds table<string, function>
---@return fun(name: string): scene.Marks
function marks.reader(kinds)
  local known = native.sorted_keys(kinds)
  table.move(native.sorted_keys(GODOT), 1, #native.sorted_keys(GODOT), #known + 1, known)
  return function(name)
    local found = { stem = name }
    if not name:find "[-_$]" then return found end
    found.stem = name:gsub("%-[Oo][Nn][Ee][-_ ]([Ww][Aa][Yy])", "-one%1"):gsub("%-[Nn][Oo][-_ ]([Cc][Oo][Ll])", "-no%1")
    while take_last(found, kinds, known) do end
    local buried = not (found.kind or found.doubt) and buried_kind(name, kinds)
    found.doubt = buried and ('"-%s" does nothing, since a kind must end the name'):format(buried) or found.doubt
    for word in name:gmatch "%$(%a+)" do found.hint = found.hint or GODOT[word:lower()] and word:lower() or nil end
    return found
  end
end

---@param word string folded
function marks.is_hint(word) return GODOT[word] end

--- For one of Unreal's hulls: its prefix, and the names that its drawn mesh may have, the likeliest first.
---@param name string
---@return string?
---@return string[]?
function marks.hull(name)
  local prefix, rest = name:match "^(%a%a%a)_(.*)"
  if not (prefix and UNREAL[prefix:lower()]) then return nil end
  local copy = (rest:reverse():match "^%d+%." or ""):reverse()
  local whole = rest:sub(1, #rest - #copy)
  local stem = whole:sub(1, #whole - #(whole:reverse():match "^%d+_" or ""))
  return prefix:lower(), { rest, stem .. copy, whole, stem }
end

--- A key by which "P2" sorts before "P10".
---@param name string?
function marks.order(name)
  return ((name or ""):gsub("%d+", function(digits) return ("0"):rep(12 - #digits) .. digits end))
end

return marks
