local describe = require "generate.calls.describe"
local call = describe.call

describe.subject "Scenes"

describe.table "lope.NodesOptions" {
  options = true,
  "scale: number = 1 -- Metres for each unit of the file.",
  'up: "y"|"z" = "y"',
  "read: fun(path: string): string|nil -- Supplies the file, and those that it names.",
}

call "lope.read_nodes(path: string, options: lope.NodesOptions?) -> table" {
  "A level file as [plain tables](nodes.md), with no world.", c = "level_read_nodes", fails = true, by_hand = true,
}
