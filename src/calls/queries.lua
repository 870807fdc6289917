local describe = require "generate.calls.describe"
local call = describe.call

describe.subject "Rays, sweeps and overlaps"

describe.def "query" {
  class = "lope.Query",
  doc = "A sphere or an upright capsule, or with no radius a point.",
  "center: vec3",
  "radius: number",
  "height: number -- The whole length of a capsule.",
  "ignore: string[] -- Colliders, triangles and cells that have any of these tags are passed through.",
  "characters: boolean -- Meet solid characters too.",
}

describe.table "lope.SweepHit" {
  "distance: number -- How far the centre went.",
  "position: vec3 -- Where it touches.",
  "normal: vec3",
  "collider: collider?",
  "character: character?",
  "surface: integer -- The index of the triangle's surface or the cell's kind, or 0.",
  "tags: strings -- The collider's, and then those of the triangle or cell.",
}

call("World:raycast(from: vec3, delta: vec3, options: { ignore: string[]? }?) -> "
  .. "distance: number?, nx: number, ny: number, nz: number, collider, tags: string[]?") {
  "The first surface within the delta, or `nil`. The normal faces the start.",
  "It gives the tags only when there are options, even empty ones, so that a plain ray makes no garbage.",
  by_hand = true,
}
call "World:sweep(query: query_def, delta: vec3) -> lope.SweepHit?" {
  "The first thing that stops it on its way. What it starts by touching stops it only if it moves into that.",
  by_hand = true,
}
call "World:overlap(query: query_def) -> (lope.Collider|lope.Character)[]" {
  "All that it reaches into or is inside.", by_hand = true,
}
