-- Loads a pack that is known to be faulty once more, going on past each error so that one run reports many.
local compile = require "lope.compile"
local explain = require "lope.explain"
local field = require "lope.field"
local native = require "lope.native"
local packs = require "lope.packs"
local report = require "lope.check.report"

local MOST_ERRORS, MOST_LOST_DEPTH = 200, 3
local KNOCK_ON = "this follows from an earlier error"

local count = 0
local lost_names = {} -- the strings in values that were left out, which may have declared a name
local damaged = {} -- the titles of the declarations that they were left out of
local cut_short = false -- a file did not run to its end, so any name may be missing

local function knock_on() error(KNOCK_ON, 0) end

--- Stands for what a file that failed would have returned.
local FAILED_MODULE = setmetatable({}, { __index = knock_on, __call = knock_on })

--- Lua cuts a long path down to "..." and its end.
local function whole_path(path)
  local ending = path:match "^%.%.%.(.+)"
  for _, known in ipairs(ending and native.sorted_keys(packs.files) or {}) do
    if known:sub(-#ending) == ending then return known end
  end
  return path
end

local function follows_from_earlier(message)
  if message:find(KNOCK_ON, 1, true) or lost_names[message:match 'unknown %a+ "(.-)"'] then return true end
  return damaged[message:match '^(%a+ ".-")'] and message:find "must have"
end

--- False for a message with no place in the pack, which the loader may give once it has been kept going.
local function note(message)
  local path, line, cause = message:match "^(.-):(%d+): (.*)$"
  path = path and whole_path(path)
  if not packs.files[path] then return false end
  count = count + 1
  if not follows_from_earlier(cause) then
    report.fault("load", { path = path, line = math.tointeger(tonumber(line)) or 1 }, "%s", cause)
  end
  return true
end

local function with_place(problem)
  local message = type(problem) == "string" and problem or "error raised with " .. explain.value(problem)
  local path, line = native.caller()
  return path and not message:find "^[^\n]*:%d+:" and ("%s:%d: %s"):format(path, line, message) or message
end

local function attempt(work, ...)
  local ok, result = xpcall(work, with_place, ...)
  if not ok then note(result) end
  return ok, result
end

local function lose(value, depth)
  if type(value) == "string" then
    while value do lost_names[value], value = true, native.parent(value) end
  elseif field.is_plain(value) and depth < MOST_LOST_DEPTH then
    for _, inner in next, value do lose(inner, depth + 1) end
  end
end

--- The key that a step of a problem's path stands for, and the next step. A chooser's rows go by name.
local function key_at(given, path, at)
  if at == 1 and path[1] == "row" and given.row == nil then
    for index, row in ipairs(given) do
      if field.is_plain(row) and row.name == path[2] then return index, 3 end
    end
  end
  return path[at], at + 1
end

--- For each shortened list, where its entries first stood.
local first_places = {}

--- A copy without the value that the path leads to, or nil. It rewrites the path by the lists as they were written.
local function without(given, path, at, may_declare)
  if not field.is_plain(given) then return nil end
  local key, next_at = key_at(given, path, at)
  if key == nil or given[key] == nil then return nil end
  local copy, places = native.copy(given), first_places[given] or {}
  first_places[copy] = places
  if path[at] == key then path[at] = places[key] or key end
  copy[key] = without(given[key], path, next_at, may_declare)
  if copy[key] ~= nil then return copy end
  if may_declare then lose(given[key], 0) end
  if math.type(key) == "integer" and key >= 1 and key <= #given then
    for index = key, #given do copy[index], places[index] = given[index + 1], places[index + 1] or index + 1 end
  end
  return copy
end

local function mend(subject, given, problem, check)
  local values
  while problem and count < MOST_ERRORS do
    local rest = without(given, problem.path, 1, not subject.steps)
    if not rest and not subject.steps then lose(given, 0) end
    attempt(subject.steps and explain.refuse_merged or explain.refuse, subject, problem)
    damaged[explain.title(subject)] = true
    if not rest then break end
    given = rest
    values, problem = check(given)
  end
  return values or check {} or {}
end

local function run_module(run, ...)
  local ok, result = attempt(run, ...)
  cut_short = cut_short or not ok
  if ok then return result end
  return FAILED_MODULE
end

---@param name string Of the pack.
---@param first string The error of an ordinary load.
return function(name, first)
  explain.mend, explain.go_on, packs.run_module = mend, attempt, run_module
  local loaded, layers
  report.job(nil, function() loaded, layers = attempt(packs.load, name) end)
  report.job(nil, function()
    if loaded and not cut_short then attempt(compile, layers) end
  end)
  report.job(nil, function()
    lost_names, damaged = {}, {}
    if not note(first) then report.fault("load", { path = name, line = 1 }, "%s", first) end
  end)
end
