local describe = require "generate.calls.describe"
local call = describe.call

describe.subject "Surveys"

describe.table "lope.ExploreOptions" {
  options = true,
  "from: lope.Vector -- Where the character is spawned.",
  "yaw: number -- The direction that it faces at first.",
  "up: lope.Vector -- Its up direction, as for a spawn.",
  "rules: string -- A pack to use in place of the world's.",
  "ticks: integer = 2000000 -- The most ticks that the search plays.",
  "seed: integer = 0 -- The same seed gives the same survey.",
  "without: string[] -- Buttons that the search never presses.",
  "threads: integer -- By default there is one for each processor. The number changes no result.",
  "megabytes: integer = 1536 -- Roughly the most memory that the search keeps.",
  "progress: fun(done: number): boolean? -- Is called with the fraction that is done. Return `false` to stop early.",
}

describe.table "lope.Hazard" {
  'kind: "exit"|"trap"|"stuck"|"crushed"',
  "position: vec3 -- Where it is. For an exit, this is where the body last stood.",
  "number: integer -- Its index in `survey:hazards()`.",
}

describe.table "lope.SurveyInfo" {
  "ticks: integer -- The number of ticks that were played.",
  'ended: "finished"|"stopped"|"full" -- Whether the search played all its ticks, was stopped by `progress`, or '
    .. "filled its memory.",
}

call "World:explore(options: lope.ExploreOptions?) -> lope.Survey" {
  "Searches the level by playing it, and leaves the world as it was.",
  "It fails if the start is inside a wall or has no ground under it, or if a rule has an error.",
  also = { "survey_free" }, fails = true, by_hand = true,
}
call "Survey:reaches(place: vec3) -> boolean" {
  "Whether a body stood within 1 m of the place. `false` means only that no way was found.", by_hand = true,
}
call "Survey:route(place: vec3) -> lope.Command[]?" {
  "A command for each tick, which takes a character from the survey's start to the place, or `nil`.",
  "You may pass a hazard in place of a position.",
  also = { "survey_hazard_route" }, by_hand = true,
  overload = "fun(self: lope.Survey, hazard: lope.Hazard): lope.Command[]",
}
call "Survey:exits() -> lope.Hazard[]" {
  "The places where a body fell out of the level.", c = "survey_get", by_hand = true,
}
call "Survey:traps() -> lope.Hazard[]" {
  "The places from which no way back was found.", c = "survey_get", by_hand = true,
}
call "Survey:hazards() -> lope.Hazard[]" {
  "The exits, the traps, and the places where a body was stuck or crushed.", c = "survey_get", by_hand = true,
}
call "Survey:area() -> number" {
  "The square metres that were stood on.",
  c = "survey_get", by_hand = true,
}
call "Survey:places(spacing: number = 0.5) -> number[][]" {
  "The places where bodies stood, thinned to one for each cube of that size.", by_hand = true,
}
call "Survey:notes() -> string[]" {
  "Lines of text that say what limited the search.", c = "survey_get", by_hand = true,
}
call "Survey:info() -> lope.SurveyInfo" {
  "How long the search ran, and why it ended.", c = "survey_get", by_hand = true,
}
