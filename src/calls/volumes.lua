local describe = require "generate.calls.describe"
local call, change = describe.call, describe.change

describe.subject "Volumes and ladders"

local PARENT = "parent: collider -- It is then placed in the parent's frame, moves with it, and is removed with it."

describe.def "volume" {
  class = "lope.VolumeOptions",
  includes = "thing",
  "center: vec3",
  "size: vec3 = { 1, 1, 1 } -- Its full lengths.",
  "water: boolean -- Its top is then the surface.",
  "tags: strings -- Granted while inside.",
  "gait: string -- Forced while inside.",
  "radius: number -- Makes it a sphere, in place of a size.",
  "rotation: quat",
  PARENT,
  "drift: vec3 -- A velocity in its own frame, which is added to whatever moves a character inside.",
  'up: up -- For those inside: a direction in its own frame, or `"out"` from its centre, or `"in"`. The smallest wins.',
}

describe.def "ladder" {
  class = "lope.LadderOptions",
  includes = "thing",
  "position: vec3 -- The middle of its foot.",
  "height: number = 3 -- Up to the deck.",
  "yaw: number -- The way a climber faces.",
  "width: number = 0.8",
  PARENT,
}

change "World:add_volume(options: volume_def?) -> volume" {
  "Adds a box or a sphere that acts on a character while its hull touches it.", c = "volume_add",
}
call "Volume:info() -> volume_def" { "The table that would make it again.", c = "volume_get" }
change "Volume:remove()" {}

change "World:add_ladder(options: ladder_def?) -> ladder" { c = "ladder_add" }
call "Ladder:info() -> ladder_def" { "The table that would make it again.", c = "ladder_get" }
change "Ladder:remove()" {}
