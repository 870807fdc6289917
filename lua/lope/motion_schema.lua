-- The settings of each built-in motion. src/script/motions.c reads them into the motion's C struct.
local field = require "lope.field"

---@class lope.BuiltInMotion
---@field doc string
---@field settings lope.Type A `field.record`. Its defaults come from `rules.defaults NAME`, in rules/base/defaults.lua.
---@field finish? fun(settings: table): nil, lope.Problem? Checks the settings together, and may add to them.

---@type table<string, lope.BuiltInMotion>
local motions = {}

motions.fly = {
  doc = "Flies where the view points, at the gait's speed, with no gravity.",
  settings = field.record("lope.FlySettings", {}),
}

return motions
