---@meta lope.test
-- Scenario tests for a game's own rules and levels, in scripts that `lope run` runs.

---@class lope.test
local test = {}

--- Runs `body` at once, and prints whether it passed. `lope run` exits with 1 if any case failed.
---@param name string
---@param body fun()
function test.case(name, body) end

--- Fails the case unless `got` is from `low` to `high`.
---@param what string
---@param got number?
---@param low number
---@param high number
function test.within(what, got, low, high) end

--- Fails the case unless `got` is within `slack` of `wanted`.
---@param what string
---@param got number?
---@param wanted number
---@param slack? number 0.01 by default
function test.near(what, got, wanted, slack) end

--- Fails the case unless the two are equal.
---@param what string
---@param got any
---@param wanted any
function test.equal(what, got, wanted) end

--- How many cases have passed and failed so far.
---@return integer passed
---@return integer failed
function test.counts() end

---@class lope.TestSceneOptions
---@field rules? string A built-in pack, a .lua file or a folder; `action_rpg` by default.
---@field tick_rate? integer
---@field seed? integer
---@field level? string An OBJ or glTF file.
---@field floor? boolean Level ground at y = 0. By default there is one unless there is a `level`.
---@field position? lope.Vector The character's.
---@field yaw? number

--- A world with one character in it.
---@param options? lope.TestSceneOptions
---@return lope.TestScene
function test.scene(options) end

--- An error in a rule, or a body that is stuck or crushed, fails the case.
---@class lope.TestScene
---@field world lope.World
---@field character lope.Character
---@field x number The feet, after the last tick.
---@field y number
---@field z number
---@field top number The highest that the feet have been. Set it to start again.
local Scene = {}

--- Adds a box between two corners.
---@param min number[]
---@param max number[]
---@param tags? string[]
---@return lope.Collider
function Scene:box(min, max, tags) end

--- The command for the ticks to come, as `c:command` takes it.
---@param command lope.Command
function Scene:hold(command) end

--- Presses a button and runs one tick. It stays down for `seconds` of the ticks that follow, or only for that one.
---@param button string
---@param seconds? number
function Scene:press(button, seconds) end

--- Runs one tick.
function Scene:tick() end

---@param seconds number
function Scene:run(seconds) end

--- Runs until the character has a tag, or a function returns true. Fails the case if that takes too long.
---@param condition string|fun(scene: lope.TestScene): any
---@param seconds? number 10 by default
---@return number seconds that it took
function Scene:run_until(condition, seconds) end

--- The events so far, of one type or of all.
---@param type? string
---@return lope.Event[]
function Scene:events(type) end

--- Lets a fresh character run straight from `from` (by default, where the scene's own is) to `to`, once for each tick
--- at which it could jump. Gives how many seconds' worth of those take-offs arrive: 0 if none does, and `math.huge`
--- if it needs no jump.
---@param jump { from?: number[], to: number[], buttons?: table<string, boolean> }
---@return number seconds
function Scene:jump_window(jump) end

return test
