---@meta lope.check.inspect
-- What src/script/check.c gives the modules of this folder. This file only describes it.

local inspect = {}

--- The globals that a pack sees.
---@type table
inspect.globals = {}

--- A function's bytecode, or nothing for one written in C.
---@type fun(value: function): string?
inspect.dump = nil

---@type fun(value: function, index: integer): any
inspect.upvalue = nil

--- Even a protected one.
---@type fun(value: any): table?
inspect.metatable = nil

return inspect
