---@meta
-- Checking a pack; see docs/checking.md.

---@class (partial) lope
local lope = {}

---@class (partial) lope.Character
local Character = {}

---@class lope.Finding
---@field type "fault"|"note"|"map_cell"|"setting"
---@field kind string What a fault or note is about, or the kind of a setting's declaration.
---@field file string
---@field line integer
---@field message string
---@field [string] any The further values of a map's cell or a setting.

---@class lope.CheckOptions
---@field rules? string A built-in pack, a `.lua` file or a folder.
---@field maps? boolean Also give the cells of each traversal chooser's map.
---@field read? fun(path: string): string? Supplies the files.

--- Faults first, then notes, each by file and line. Nil and a message when the pack is not there.
---@param options? lope.CheckOptions
---@return lope.Finding[]? findings
---@return string? message
function lope.check_rules(options) end

--- Every value that the character's pack sets.
---@return lope.Finding[] settings
function Character:list_rules() end
