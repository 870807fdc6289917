local describe = require "generate.calls.describe"
local call, change = describe.call, describe.change

describe.subject "Volumes and ladders"

local PARENT = "parent: collider -- The thing is placed in this collider's frame, moves with it, and is removed with "
    .. "it."

describe.def "volume" {
  class = "lope.VolumeOptions",
  includes = "thing",
  "center: vec3 -- The middle of the box or sphere.",
  "size: vec3 = { 1, 1, 1 } -- The box's full lengths.",
  "water: boolean -- The volume is water, and its top is the surface.",
  "tags: strings -- Tags that a character has while it is inside.",
  "gait: string -- A gait that is forced on a character while it is inside.",
  "radius: number -- Makes the volume a sphere, in place of a box.",
  "rotation: quat -- A quaternion.",
  PARENT,
  "drift: vec3 -- A velocity that is added to the motion of any character inside. It is in the volume's own frame.",
  "up: up -- The up of characters inside: a direction in the volume's own frame, `\"out\"` from its centre, or "
    .. '`"in"` toward it. Where volumes overlap, the smallest wins.',
}

describe.def "ladder" {
  class = "lope.LadderOptions",
  includes = "thing",
  "position: vec3 -- The middle of the ladder's foot.",
  "height: number = 3 -- From the foot up to the deck.",
  "yaw: number -- The direction that a climber faces.",
  "width: number = 0.8 -- From rail to rail.",
  PARENT,
}

change "World:add_volume(options: volume_def?) -> volume" {
  "Adds a trigger volume: a box or a sphere that acts on a character whose hull touches it.", c = "volume_add",
}
call "Volume:info() -> volume_def" { "The options that would add the same volume again.", c = "volume_get" }
change "Volume:remove()" { "Removes the volume." }

change "World:add_ladder(options: ladder_def?) -> ladder" { "Adds a ladder. It is not solid.", c = "ladder_add" }
call "Ladder:info() -> ladder_def" { "The options that would add the same ladder again.", c = "ladder_get" }
change "Ladder:remove()" { "Removes the ladder. Anyone who is climbing it falls." }
