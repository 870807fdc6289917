---@meta
-- Reading back what a world holds, and debug drawing.

---@class (partial) lope.World
local World = {}

---@return lope.Collider[]
function World:colliders() end

---@return lope.Volume[]
function World:volumes() end

---@return lope.Ladder[]
function World:ladders() end

---@return lope.Object[]
function World:objects() end

---@return lope.Character[]
function World:characters() end

---@class (partial) lope.Volume
local Volume = {}

--- The table that `world:add_volume` would take to make it.
---@return { center: number[], size: number[], water: boolean, tags: string[], gait: string? }
function Volume:info() end

---@class (partial) lope.Ladder
local Ladder = {}

--- The table that `world:add_ladder` would take to make it.
---@return { position: number[], height: number, yaw: number, width: number }
function Ladder:info() end

---@alias lope.DebugLayer "hull"|"contacts"|"probe"|"traversal"|"verdict"

---@class lope.DebugShape
---@field kind "line"|"point"|"label"
---@field layer lope.DebugLayer
---@field color number[] red, green and blue, from 0 to 1
---@field from number[] where it is, or where a line starts
---@field to? number[] where a line ends
---@field text? string a label's

---@class (partial) lope.Character
local Character = {}

--- The states that a button asks for, in the pack's order.
---@param button string
---@return string[] press
---@return string[] hold
function Character:button_states(button) end

--- What it touches, and what the ledge probe and the chooser make of the way ahead. It changes nothing.
---@param ... lope.DebugLayer with none, all
---@return lope.DebugShape[]
function Character:debug_draw(...) end
