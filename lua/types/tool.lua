---@meta lope.tool
-- What plain Lua lacks. Only commands, and scripts under `lope run`, can require it.

local tool = {}

---@param file file*
---@return boolean
function tool.is_terminal(file) end

--- Seconds on a clock that never goes back.
---@return number
function tool.clock() end

---@param seconds number
function tool.sleep(seconds) end

--- Makes a folder and those above it. One that exists already is fine.
---@param path string
---@return true?, string? message
function tool.make_folder(path) end

--- Makes a folder the current one.
---@param path string
---@return true?, string? message
function tool.change_folder(path) end

--- The names in a folder, sorted.
---@param path string
---@return string[]?, string? message
function tool.list_folder(path) end

--- The full path of something that exists, with links followed.
---@param path string
---@return string?, string? message
function tool.absolute_path(path) end

--- The full path of the running tool.
---@return string?, string? message
function tool.executable() end

--- Replaces this process with a program, found on the PATH. It returns only when that fails.
---@param program string
---@param ... string its arguments
---@return nil, string message, integer errno
function tool.become(program, ...) end

--- From now on the next Ctrl-C raises no error, and only `tool.interrupted` tells of it. A second ends the process.
function tool.catch_interruption() end

---@return boolean
function tool.interrupted() end

--- A file that is built into the tool, such as "examples/levels/garden.obj".
---@param path string
---@return string?
function tool.embedded(path) end

--- The paths of the built-in files, sorted.
---@param prefix string?
---@return string[]
function tool.embedded_paths(prefix) end

--- The known name that a misspelt one most likely meant.
---@param name string
---@param known string[]
---@return string?
function tool.nearest_name(name, known) end

return tool
