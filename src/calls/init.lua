-- The host's calls, subject by subject. README.md says how one is described.
local describe = require "generate.calls.describe"

describe.alias "lope.Vector" "number[]|{ x: number, y: number, z: number }|userdata"
describe.alias "lope.Rotation" "number[]|{ x: number, y: number, z: number, w: number }|userdata a quaternion"

describe.class "World" {}
describe.class "Thing" { is = "lope.Handle", abstract = true }
for _, name in ipairs { "Collider", "Volume", "Ladder", "Character", "Object", "Spline" } do
  describe.class(name) { is = "lope.Thing" }
end
describe.class "Connection" { is = "lope.Handle" }
describe.class "Scene" { is = "lope.Handle" }
describe.class "Task" {}
describe.class "Replay" {}
describe.class "Survey" {}

describe.only_in_c {
  "version", "movement_revision", "nearest_name", "world_error", "world_button", "event_type_name", "task_code_name",
  "data_find",
}

for _, subject in ipairs {
  "worlds", "things", "colliders", "scenes", "queries", "volumes", "splines", "characters", "animation", "states",
  "crowds", "saves", "navigation", "surveys", "multiplayer", "inspection", "movement", "two_dimensions",
} do
  dofile(("src/calls/%s.lua"):format(subject))
end
