---@meta lope.scene.host
-- What src/script/mapping.c and src/api/scene_things.c give the modules of this folder. This file only describes it.
-- A call that fails gives nil and the message.

local host = {}

--- Ends the load with this message.
---@type fun(message: string)
host.fail = nil

--- Renews the budget of work, in a loop whose length follows the size of the file.
---@type fun()
host.refresh = nil

--- Of any plain data, whatever the order of its keys.
---@type fun(value: any): integer
host.digest = nil

--- The file as in docs/reference/nodes.md, and it is watched. A list of more than 16 numbers is a read-only view.
---@type fun(path: string): scene.File?, string?
host.read = nil

---@type fun(path: string)
host.watch = nil

--- Fails unless one of the world's packs declares it.
---@type fun(name: { tag: string?, gait: string? }): nil, string?
host.check_name = nil

--- Those of this scene that the world has now.
---@type fun(): { kind: integer, type: string, id: integer, mark: integer, name: string? }[]
host.things = nil

---@type fun(thing: { kind: integer, id: integer }): nil, string?
host.remove = nil

--- Gives the new thing's id. That is the id of `def.heir_of`, a thing that was just removed, if it is still free.
---@type fun(def: table): integer?, string?
host.add = nil

--- Where a pose in the frame of the collider `parent` is now: three numbers for the place, and four for the rotation.
---@type fun(pose: { position: number[], rotation: number[], parent: integer? }): number[]
host.pose = nil

--- The distance, the collider's id, and a number that is above 0 where it has met a mesh from behind.
---@type fun(ray: { from: number[], delta: number[] }): number[]?
host.raycast = nil

--- True if the segment meets water.
---@type fun(segment: { from: number[], to: number[] }): true?
host.water = nil

--- The id of a collider that it reaches into, in a list.
---@type fun(ball: { center: number[], radius: number }): number[]?
host.overlap = nil

return host
