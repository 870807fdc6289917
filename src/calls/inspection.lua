local describe = require "generate.calls.describe"
local call = describe.call

describe.subject "Inspection"

for _, kind in ipairs { "Collider", "Volume", "Ladder", "Spline", "Object", "Character" } do
  call(("World:%ss() -> lope.%s[]"):format(kind:lower(), kind)) {
    ("All of the world's %ss."):format(kind:lower()), c = "world_list", by_hand = true,
  }
end

describe.alias "lope.DebugLayer" '"hull"|"contacts"|"probe"|"traversal"|"verdict"|"rules"'

describe.table "lope.DebugShape" {
  'kind: "line"|"point"|"label"',
  "layer: lope.DebugLayer",
  "color: number[] -- Red, green and blue, from 0 to 1.",
  "from: vec3 -- The shape's place, or where a line starts.",
  "to: vec3? -- Where a line ends.",
  "text: string? -- The text of a label.",
}

call "Character:debug_draw(...: lope.DebugLayer) -> lope.DebugShape[]" {
  "The debug shapes of the named layers, or by default of all but `rules`. It changes no result.",
  "Rules draw only for a second after each call that names their layer, so the first such call finds nothing there.",
  by_hand = true,
}
call "Character:button_states(button: string) -> press: string[], hold: string[]" {
  "The states that pressing the button requests, and those that holding it does, in the pack's order.", by_hand = true,
}

describe.table "lope.CheckOptions" {
  options = true,
  "rules: string -- A built-in pack, a `.lua` file or a folder.",
  "maps: boolean -- Also give the cells of each traversal chooser's map.",
  "read: fun(path: string): string|nil -- Returns a file's contents, in place of the file system.",
}

describe.table "lope.Finding" {
  'type: "fault"|"note"|"map_cell"|"setting"',
  "kind: string -- What a fault or note is about, or the kind of a setting's declaration.",
  "file: string",
  "line: integer",
  "message: string",
  "[string]: any -- The further values of a map's cell or a setting.",
}

call "lope.check_rules(options: lope.CheckOptions?) -> lope.Finding[]" {
  "Checks a pack as `lope check` does. Faults come first and then notes, each by file and line.",
  "The call fails only when the pack is not there.",
  c = "rules_check", fails = true, by_hand = true,
}
call "Character:list_rules() -> lope.Finding[]" { "Every value that the character's pack sets.", by_hand = true }
