local describe = require "generate.calls.describe"
local call = describe.call

describe.subject "Rays, sweeps and overlaps"

describe.def "query" {
  class = "lope.Query",
  doc = "A sphere or an upright capsule, or with no radius a point.",
  "center: vec3 -- The middle of the shape.",
  "radius: number -- Without one, the shape is a point.",
  "height: number -- The whole length of a capsule. Without one, the shape is a sphere.",
  "ignore: tags -- The query passes through colliders, triangles and cells that have any of these tags.",
  "characters: boolean -- The query hits solid characters too.",
}

describe.result "hit" {
  class = "lope.SweepHit",
  "distance: number -- How far the shape's centre moved.",
  "position: vec3 -- The point of contact.",
  "normal: vec3 -- The normal of the surface there.",
  "collider: collider? -- The collider that was hit.",
  "character: character? -- The solid character that was hit.",
  "surface: count -- The index of the triangle's surface or the cell's kind, or 0.",
  "tags: tags -- The collider's tags, and then those of the triangle or cell.",
}

call("World:raycast(from: vec3, delta: vec3, options: { ignore: string[]? }?) -> "
  .. "distance: number?, nx: number, ny: number, nz: number, collider, tags: string[]?") {
  "The first surface between the start and the start plus the delta, or `nil`. The normal faces the start.",
  "The tags are returned only when you pass options, even empty ones, so that a plain ray makes no garbage.",
  by_hand = true,
}
call "World:sweep(query: query_def, delta: vec3) -> lope.SweepHit?" {
  "Moves a shape along the delta and returns its first hit, or `nil`.",
  "A surface that the shape touches at the start counts only if the shape moves into it.",
  by_hand = true,
}
call "World:overlap(query: query_def) -> (lope.Collider|lope.Character)[]" {
  "The colliders and characters that the shape overlaps or is inside.", by_hand = true,
}
