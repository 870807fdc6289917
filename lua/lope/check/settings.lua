-- Lists every value that a pack sets, with its place, so that two packs can be compared.
local bytecode = require "lope.check.bytecode"
local explain = require "lope.explain"
local inspect = require "lope.check.inspect"
local native = require "lope.native"
local report = require "lope.check.report"

local MOST_DEPTH, MOST_CAPTURED = 8, 400

--- What the loader adds to the tables that it is given.
local ADDED = { place = true, call = true, kind = true, is_list = true, is_fallback = true, rows = true }

local function mix(hash, text)
  for index = 1, #text do hash = (hash ~ text:byte(index)) * 0x01000193 & 0xFFFFFFFF end
  return hash
end

--- The same for the same code, wherever it is written.
local function code_hash(prototype, hash)
  for _, instruction in ipairs(prototype.code) do hash = mix(hash, instruction.op .. instruction.ax) end
  for index = 0, #prototype.constants do hash = mix(hash, tostring(prototype.constants[index])) end
  for index = 0, #prototype.children do
    if prototype.children[index] then hash = code_hash(prototype.children[index], hash) end
  end
  return hash
end

--- A value that has no named parts, as text.
local function shown(value, depth)
  if type(value) == "string" then return '"' .. value .. '"' end
  if type(value) == "number" then return ("%.14g"):format(value) end
  if type(value) == "boolean" or native.is_vector(value) then return tostring(value) end
  if type(value) ~= "table" or depth >= MOST_DEPTH then return nil end
  if rawget(value, "kind") == "range" then return shown({ value.low, value.high }, depth) end
  if rawget(value, "kind") == "one_of" then
    return shown(value.values[2] == nil and value.values[1] or value.values, depth)
  end
  if native.sorted_keys(value)[1] then return nil end
  local items = {}
  for index = 1, rawlen(value) do
    items[index] = shown(rawget(value, index), depth + 1)
    if not items[index] then return nil end
  end
  return items[1] and "{ " .. table.concat(items, ", ") .. " }" or "{}"
end

local function add(listing, field, text, spot)
  local declaration = listing.declaration
  report.add(report.SETTING, declaration.kind, spot, explain.title(declaration),
    { name = declaration.name, field = field, value = text })
end

--- Where a function's file declares the local that it captures.
local function spot_of_local(listing, prototype, name)
  local found, line = prototype.line, 0
  for text in listing.pack.files[prototype.path].text:gmatch "[^\n]*" do
    line = line + 1
    if line > prototype.line then break end
    local names = text:match "^%s*local%s([^=(]*)"
    if names and names:find("%f[%w_]" .. name .. "%f[^%w_]") then found = line end
  end
  return { path = prototype.path, line = found }
end

local list_captured

local function list_function(listing, field, value, name)
  local prototype = bytecode.read(value)
  if not prototype then return end
  add(listing, name and ("%s's %s"):format(field, name) or field, ("function %08x"):format(code_hash(prototype, 1)),
    prototype)
  for index = 0, #prototype.upvalues do
    local upvalue = prototype.upvalues[index]
    if upvalue and upvalue.name ~= "_ENV" then
      local spot = spot_of_local(listing, prototype, upvalue.name)
      list_captured(listing, field, upvalue.name, inspect.upvalue(value, index + 1), spot)
    end
  end
end

function list_captured(listing, field, name, value, spot)
  local text = shown(value, 0)
  listing.captured = listing.captured + 1
  local identity = text and field .. " " .. name or value
  if identity == nil or listing.seen[identity] or listing.captured > MOST_CAPTURED then return end
  listing.seen[identity] = true
  if text then return add(listing, ("%s's %s"):format(field, name), text, spot) end
  if type(value) == "function" then return list_function(listing, field, value, name) end
  if type(value) ~= "table" then return end
  for _, key in ipairs(native.sorted_keys(value)) do
    list_captured(listing, field, name .. "." .. key, rawget(value, key), spot)
  end
  for index = 1, rawlen(value) do
    list_captured(listing, field, ("%s[%d]"):format(name, index), rawget(value, index), spot)
  end
end

local function list_given(listing, value, path)
  local text, field = path[1] and shown(value, 0), table.concat(path, ".")
  if text then return add(listing, field, text, (report.spot { { listing.declaration, path } })) end
  if type(value) == "function" then return list_function(listing, field, value) end
  for _, key in ipairs(type(value) == "table" and native.sorted_keys(value) or {}) do
    -- A motion's settings and a row's outputs are written with no key of their own.
    local is_unwritten = key == "settings" or key == "outputs" and path[1]
    local inner = table.move(path, 1, #path, 1, {})
    inner[#inner + 1] = not is_unwritten and key or nil
    local repeats_key = key == "name" and path[1] or key == "motion" and path[1] == "motion" and value.settings
    if not (ADDED[key] or repeats_key) then list_given(listing, value[key], inner) end
  end
end

---@param pack lope.Pack
return function(pack)
  report.open(pack)
  for _, declaration in ipairs(pack.in_order) do
    report.job(declaration, function()
      local listing = { pack = pack, declaration = declaration, seen = {}, captured = 0 }
      add(listing, nil, nil, (report.spot { { declaration, {} } }))
      list_given(listing, declaration.given, {})
    end)
  end
end
