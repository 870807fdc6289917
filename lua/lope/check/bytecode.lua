-- Reads a function's compiled form, as Lua 5.4 dumps it.
local inspect = require "lope.check.inspect"

local bytecode = {}

local HEADER_BYTES, ORDER_BYTE, LOW_BYTE = 32, 16, 0x78
local ABSOLUTE_LINE = 128
local FALSE, TRUE, INTEGER, FLOAT, NIL = 1, 17, 3, 19, 0

local OPERATIONS = {}
for name in ([[MOVE LOADI LOADF LOADK LOADKX LOADFALSE LFALSESKIP LOADTRUE LOADNIL GETUPVAL SETUPVAL GETTABUP GETTABLE
  GETI GETFIELD SETTABUP SETTABLE SETI SETFIELD NEWTABLE SELF ADDI ADDK SUBK MULK MODK POWK DIVK IDIVK BANDK BORK BXORK
  SHRI SHLI ADD SUB MUL MOD POW DIV IDIV BAND BOR BXOR SHL SHR MMBIN MMBINI MMBINK UNM BNOT NOT LEN CONCAT CLOSE TBC JMP
  EQ LT LE EQK EQI LTI LEI GTI GEI TEST TESTSET CALL TAILCALL RETURN RETURN0 RETURN1 FORLOOP FORPREP TFORPREP TFORCALL
  TFORLOOP SETLIST CLOSURE VARARG VARARGPREP EXTRAARG]]):gmatch "%w+" do
  OPERATIONS[#OPERATIONS + 1] = name
end

---@class lope.Instruction
---@field op string
---@field a integer
---@field b integer
---@field c integer
---@field k boolean
---@field bx integer
---@field ax integer
---@field line integer

---@class lope.Prototype
---@field path string
---@field is_of_pack boolean It is not one of the library's own.
---@field line integer
---@field parameters integer
---@field code lope.Instruction[]
---@field constants table<integer, any> From 0, as are `upvalues` and `children`. A float is given by its bits.
---@field upvalues table<integer, { in_stack: boolean, index: integer, name: string }>
---@field children table<integer, lope.Prototype>

--- An unsigned number of so many bytes.
local function take(reader, size)
  local value, at = 0, reader.at
  for index = 0, size - 1 do
    value = value << 8 | reader.bytes:byte(reader.is_little_endian and at + size - 1 - index or at + index)
  end
  reader.at = at + size
  return value
end

local function take_size(reader)
  local size = 0
  repeat
    local byte = take(reader, 1)
    size = size << 7 | byte & 127
  until byte >= 128
  return size
end

local function take_string(reader)
  local size = take_size(reader)
  if size == 0 then return nil end
  reader.at = reader.at + size - 1
  return reader.bytes:sub(reader.at - size + 1, reader.at - 1)
end

local function take_list(reader, first, take_item, extra)
  local list = {}
  for index = first, first + take_size(reader) - 1 do list[index] = take_item(reader, extra) end
  return list
end

local function take_instruction(reader)
  local word = take(reader, 4)
  return {
    op = OPERATIONS[(word & 127) + 1], a = word >> 7 & 255, k = word >> 15 & 1 == 1, b = word >> 16 & 255,
    c = word >> 24, bx = word >> 15, ax = word >> 7,
  }
end

local function take_constant(reader)
  local kind = take(reader, 1)
  if kind == INTEGER or kind == FLOAT then return take(reader, 8) end
  if kind == NIL or kind == FALSE or kind == TRUE then return kind == TRUE end
  return take_string(reader)
end

local function take_upvalue(reader)
  local upvalue = { in_stack = take(reader, 1) == 1 }
  upvalue.index = take(reader, 1)
  take(reader, 1) -- its kind
  return upvalue
end

local function take_debug(reader, prototype)
  local changes, absolute, line = take_list(reader, 1, take, 1), {}, prototype.line
  for _ = 1, take_size(reader) do
    local at = take_size(reader)
    absolute[at + 1] = take_size(reader)
  end
  for at, change in ipairs(changes) do
    line = change == ABSOLUTE_LINE and absolute[at] or line + (change ~ 128) - 128
    prototype.code[at].line = line
  end
  for _ = 1, take_size(reader) do
    take_string(reader) -- a local's name, and where it starts and ends
    take_size(reader)
    take_size(reader)
  end
  for index = 0, take_size(reader) - 1 do prototype.upvalues[index].name = take_string(reader) end
end

local function take_prototype(reader, outer_source)
  local source = take_string(reader) or outer_source
  local prototype = { path = source:sub(2), is_of_pack = source:sub(1, 1) == "@", line = take_size(reader) }
  take_size(reader) -- its last line
  prototype.parameters = take(reader, 1)
  take(reader, 2) -- whether it takes more, and its number of registers
  prototype.code = take_list(reader, 1, take_instruction)
  prototype.constants = take_list(reader, 0, take_constant)
  prototype.upvalues = take_list(reader, 0, take_upvalue)
  prototype.children = take_list(reader, 0, take_prototype, source)
  take_debug(reader, prototype)
  return prototype
end

local prototypes = {}

--- Nil for a function that the pack did not write.
---@param value function
---@return lope.Prototype?
function bytecode.read(value)
  if prototypes[value] == nil then
    local bytes = inspect.dump(value)
    local reader = { bytes = bytes, at = HEADER_BYTES + 1 }
    reader.is_little_endian = bytes and bytes:byte(ORDER_BYTE) == LOW_BYTE
    local prototype = bytes and take_prototype(reader, "=?")
    prototypes[value] = prototype and prototype.is_of_pack and prototype or false
  end
  return prototypes[value] or nil
end

return bytecode
