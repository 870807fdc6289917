-- Reads the descriptions in src/calls, checks them against lope.h, and gives all that follows from them.
local describe = require "generate.calls.describe"

dofile "src/calls/init.lua"

--- A call that has no description might change a world without being recorded.
local function check_against(header, players)
  local described = {}
  for _, name in ipairs(describe.c_only) do described[name] = true end
  for _, call in ipairs(describe.calls) do
    if call.c then described[call.c] = true end
    for _, name in ipairs(call.also or {}) do described[name] = true end
    if call.recorded_by_hand and not players:find("ROW(" .. call.c .. ",", 1, true) then
      error(("%s is recorded by hand, but has no row in src/api/players.c"):format(call.c), 0)
    end
  end
  for name in header:gmatch "\nLOPE_API [^(]-lope_([%w_]+)%(" do
    if not described[name] and not name:find "_def_init$" then
      error(("lope_%s is not in src/calls"):format(name), 0)
    end
    described[name] = nil
  end
  if next(described) then error(("lope_%s is in src/calls, but not in lope.h"):format(next(described)), 0) end
end

---@param read fun(path: string): string?
return function(read)
  check_against(read "src/lope.h", read "src/api/players.c")
  local bound, recorded = require "generate.calls.bound", require "generate.calls.recorded"
  return {
    { path = "src/persist/generated.h", text = recorded.notes() },
    { path = "src/api/generated.h", text = recorded.header() },
    { path = "src/api/generated.c", text = recorded.entries() },
    { path = "src/bind/generated.h", text = bound.header() },
    { path = "src/bind/generated.c", text = bound.methods() },
    { path = "lua/types/lope.lua", text = require("generate.calls.annotations").text() },
    { path = "lua/host/signatures.lua", text = require "generate.calls.signatures"() },
    { path = "docs/reference/host-reference.md", text = require "generate.calls.reference"() },
  }
end
