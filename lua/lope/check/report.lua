-- What a check has found, and the jobs that it has left. src/script/check.c gives each job a budget of its own.
local explain = require "lope.explain"
local locate = require "lope.locate"

local report = {}

-- As lope_finding_type.
report.FAULT, report.NOTE, report.MAP_CELL, report.SETTING = 0, 1, 2, 3

local MOST_NAMED = 6

---@class lope.Spot
---@field path string
---@field line integer

--- A declaration, and the keys that lead to a value in it.
---@class lope.Suspect
---@field [1] lope.Declaration
---@field [2] (string|integer)[]

--- Each is { type, kind, file, line, message, { name, value, ... } }, which C reads without allocating.
local findings, seen, jobs, jobs_run = {}, {}, {}, 0
local layer_of, own_steps = {}, {}

---@param pack lope.Pack
function report.open(pack)
  for index, layer in ipairs(pack.layers) do
    for _, step in ipairs(layer.steps) do
      layer_of[step], own_steps[step] = index, not layer.built_in or index == #pack.layers
    end
  end
end

---@param spot lope.Spot
---@param values? table<string, any>
function report.add(type, kind, spot, message, values)
  local identity = not values and ("%s:%d: %s"):format(spot.path, spot.line, message)
  if seen[identity] then return end
  if identity then seen[identity] = true end
  local list = {}
  for name, value in pairs(values or {}) do table.move({ name, value }, 1, 2, #list + 1, list) end
  findings[#findings + 1] = { type, kind, spot.path, spot.line, message, list, #findings }
end

function report.fault(kind, spot, format, ...) report.add(report.FAULT, kind, spot, format:format(...)) end
function report.note(kind, spot, format, ...) report.add(report.NOTE, kind, spot, format:format(...)) end

--- Where the first suspect is written, unless a later one is in a pack laid over it: that is what can be edited.
---@param suspects lope.Suspect[]
---@return lope.Spot spot
---@return boolean own False in a built-in pack that is only extended.
function report.spot(suspects)
  local blamed, path
  for _, suspect in ipairs(suspects) do
    local step = explain.blame(suspect[1], suspect[2])
    if not blamed or layer_of[step] > layer_of[blamed] then blamed, path = step, suspect[2] end
  end
  return { path = blamed.file.path, line = path[1] and locate(blamed, path) or blamed.line }, own_steps[blamed]
end

--- As `"A", "B" and "C"`.
---@param names string[]
---@param conjunction? string
function report.list(names, conjunction)
  local quoted = {}
  for index = 1, math.min(#names, MOST_NAMED) do quoted[index] = '"' .. names[index] .. '"' end
  if #names > MOST_NAMED then quoted[#quoted + 1] = ("%d more"):format(#names - MOST_NAMED) end
  local last = table.remove(quoted)
  return quoted[1] and ("%s %s %s"):format(table.concat(quoted, ", "), conjunction or "and", last) or last
end

--- Runs `work` after the jobs before it. Should it run out of budget, a note says so of the declaration.
---@param declaration? lope.Declaration
---@param work function
function report.job(declaration, work) jobs[#jobs + 1] = { declaration = declaration, work = work } end

local function in_order(a, b)
  if a[1] ~= b[1] then return a[1] < b[1] end
  if a[1] > report.NOTE or a[3] == b[3] and a[4] == b[4] then return a[7] < b[7] end
  if a[3] ~= b[3] then return a[3] < b[3] end
  return a[4] < b[4]
end

local function note_failure(declaration, failure)
  if not declaration then return end
  local cause = failure:find "stopped: " and "it is too intricate" or failure
  report.note("unchecked", report.spot { { declaration, {} } }, "%s was not fully checked: %s",
    explain.title(declaration), cause)
end

--- Moves on to the next job. After the last, gives the findings.
---@param failure? string What stopped the job before.
function report.take_job(failure)
  if failure then note_failure(jobs[jobs_run].declaration, failure) end
  jobs_run = jobs_run + 1
  if jobs[jobs_run] then return nil end
  table.sort(findings, in_order)
  return findings
end

function report.run_job() jobs[jobs_run].work() end

return report
