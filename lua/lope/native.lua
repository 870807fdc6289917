---@meta lope.native
-- What src/script/native.c gives the modules of this folder. This file only describes it.

local native = {}

--- The tags that the core keeps current.
---@type string[]
native.senses = {}

---@type fun(path: string, built_in: boolean): string?, string?
native.read = nil

--- The path of `name` from the folder of `file`. That folder keeps its spelling, and the rest is simplified.
---@type fun(file: string, name: string): string
native.beside = nil

---@type fun(path: string): boolean
native.is_built_in = nil

--- The text of a file inside the library, when this load has another release's copy of it.
---@type fun(path: string): string?
native.newer_text = nil

---@type fun(): string[]
native.built_in_files = nil

---@type fun(text: string, path: string): function
native.load = nil

---@type fun(): string?, integer?
native.caller = nil

---@type fun(values: table): string[]
native.sorted_keys = nil

---@type fun(name: string, known: string[]): string?
native.nearest = nil

---@type fun(kind: string, name: string, known: string[]): string
native.unknown = nil

---@type fun(name: string): string
native.lookalike = nil

---@type fun(value: any, most_bytes: integer): boolean
native.is_name = nil

---@type fun(name: string): string?
native.parent = nil

---@type fun(value: any): table, integer, integer
native.copy = nil

---@type fun(value: any): boolean
native.is_vector = nil

---@type fun(x: number, y: number, z: number): lope.Vec3
native.vec3 = nil

return native
