local describe = require "generate.calls.describe"
local call = describe.call

describe.subject "Surveys"

describe.table "lope.ExploreOptions" {
  options = true,
  "from: lope.Vector -- Where the character is spawned.",
  "yaw: number",
  "up: lope.Vector -- As for a spawn.",
  "rules: string -- Another pack than the world's.",
  "ticks: integer = 2000000 -- The most that it plays.",
  "seed: integer = 0",
  "without: string[] -- Buttons that it never presses.",
  "threads: integer -- By default one for each processor. They change no result.",
  "megabytes: integer = 1536 -- About the most memory that it keeps.",
  "progress: fun(done: number): boolean? -- Is told how far it is, from 0 to 1. `false` ends the search early.",
}

describe.table "lope.Hazard" {
  'kind: "exit"|"trap"|"stuck"|"crushed"',
  "position: vec3 -- Of an exit, where the body last stood.",
  "number: integer -- Its place in `survey:hazards()`.",
}

describe.table "lope.SurveyInfo" {
  "ticks: integer -- That were played.",
  'ended: "finished"|"stopped"|"full" -- It had played its ticks, `progress` stopped it, or its memory was full.',
}

call "World:explore(options: lope.ExploreOptions?) -> lope.Survey" {
  "Searches the level by playing it, and leaves the world as it was.",
  "It fails for a start inside a wall or over nothing, and when a rule does.",
  also = { "survey_free" }, fails = true, by_hand = true,
}
call "Survey:reaches(place: vec3) -> boolean" {
  "Whether a body stood within 1 m of it. `false` means only that no way was found.", by_hand = true,
}
call "Survey:route(place: vec3) -> lope.Command[]?" {
  "A command for each tick, for a character that is spawned as the survey's was. It also takes a hazard.",
  also = { "survey_hazard_route" }, by_hand = true,
  overload = "fun(self: lope.Survey, hazard: lope.Hazard): lope.Command[]",
}
call "Survey:exits() -> lope.Hazard[]" { "Where a body fell out of the level.", c = "survey_get", by_hand = true }
call "Survey:traps() -> lope.Hazard[]" { "From where no way back was found.", c = "survey_get", by_hand = true }
call "Survey:hazards() -> lope.Hazard[]" {
  "Both of those, and where a body was stuck or crushed.", c = "survey_get", by_hand = true,
}
call "Survey:area() -> number" { "The square metres that were stood on.", c = "survey_get", by_hand = true }
call "Survey:places(spacing: number = 0.5) -> number[][]" {
  "Where bodies stood: one place for each cube of that size that has any.", by_hand = true,
}
call "Survey:notes() -> string[]" { "What limited the search.", c = "survey_get", by_hand = true }
call "Survey:info() -> lope.SurveyInfo" { c = "survey_get", by_hand = true }
