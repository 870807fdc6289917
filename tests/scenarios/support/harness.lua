-- What every scenario uses: cases and checks, with all of support/scenes.lua and support/system.lua.
-- A scenario runs from the repository's root: build/bin/lope run tests/scenarios/NAME.lua [PART OF A CASE'S NAME]
local H = {}

for _, module in ipairs { "support.scenes", "support.system" } do
  for name, value in pairs(require(module)) do H[name] = value end
end

local SKIPPED_EXIT_STATUS = 77

local function fail(format, ...) error(format:format(...), 0) end

function H.within(what, got, low, high)
  if type(got) ~= "number" then fail("%s: %s, wanted a number", what, tostring(got)) end
  if not (got >= low and got <= high) then fail("%s: %.7g, wanted %.7g to %.7g", what, got, low, high) end
end

function H.near(what, got, want, slack) H.within(what, got, want - slack, want + slack) end

--- Compares two lists of numbers: `H.near_all("position", { c:position() }, { 0, 1, 0 }, 0.001)`.
function H.near_all(what, got, want, slack)
  H.equal(what .. ", count", #got, #want)
  for i = 1, #want do H.near(("%s[%d]"):format(what, i), got[i], want[i], slack) end
end

function H.equal(what, got, want)
  if got ~= want then fail("%s: %s, wanted %s", what, tostring(got), tostring(want)) end
end

--- Checks that the text holds each of the parts, taken literally.
function H.contains(what, text, ...)
  for _, part in ipairs { ... } do
    if type(text) ~= "string" or not text:find(part, 1, true) then
      fail("%s: wanted '%s' in: %s", what, part, tostring(text))
    end
  end
end

--- Gives a function that checks a call's results to be nil and a message that contains each of these texts.
function H.refused(what, ...)
  local wanted = { ... }
  return function(done, message)
    H.equal(what, done, nil)
    H.contains(what, message, table.unpack(wanted))
  end
end

--- Checks that `body` raises an error that holds each of the parts, and returns the error.
function H.raises(what, body, ...)
  local ok, problem = pcall(body)
  if ok then fail("%s: no error was raised", what) end
  H.contains(what, problem, ...)
  return problem
end

local cases, running = {}, false
local Skip = {}

function H.case(name, body) cases[#cases + 1] = { name = name, body = body } end

--- One case for each of 30, 60 and 144 Hz. `body` gets the tick rate.
function H.case_at_rates(name, body)
  for _, rate in ipairs { 30, 60, 144 } do
    H.case(("%s (%d Hz)"):format(name, rate), function() body(rate) end)
  end
end

local function exit(status)
  H.clean_up()
  os.exit(status, true) -- closing the state frees every world, so that a leak checker sees only true leaks
end

--- Skips the running case or, outside one, the whole file.
function H.skip(reason)
  if running then error(setmetatable({ reason = reason }, Skip)) end
  print("SKIP: " .. reason)
  exit(SKIPPED_EXIT_STATUS)
end

--- Skips a case that sends signals or sets limits through the shell, where the tool is no process of this system's.
function H.needs_posix()
  if H.platform then H.skip("it needs POSIX, and this is " .. H.platform) end
end

--- The path of a file in the folder of shared levels and formats. Skips where it is absent.
function H.shared(name)
  local path = (os.getenv "LOPE_SHARED" or "../shared") .. "/" .. name
  if not H.exists(path) then H.skip(path .. " is absent") end
  return path
end

--- The rows of a shared folder's manifest.tsv, keyed by its header, each with the `path` of its file.
function H.manifest(folder)
  local rows, header = {}, nil
  for line in io.lines(H.shared(folder .. "/manifest.tsv")) do
    local row, column = {}, 0
    for cell in (line .. "\t"):gmatch "(.-)\t" do
      column = column + 1
      row[header and header[column] or column] = cell
    end
    if header then
      row.path = H.shared(folder .. "/" .. row.file)
      rows[#rows + 1] = row
    end
    header = header or row
  end
  return rows
end

--- Adds the scenario's own lines on the stack to a failure.
local function locate(problem)
  if getmetatable(problem) == Skip then return problem end
  local lines = { tostring(problem) }
  for level = 2, 40 do
    local frame = debug.getinfo(level, "Slf")
    if not frame or frame.func == H.finish then break end
    if frame.currentline > 0 and frame.what ~= "main" and not frame.source:find "support/harness" then
      lines[#lines + 1] = ("    at %s:%d"):format(frame.short_src, frame.currentline)
    end
  end
  return table.concat(lines, "\n")
end

--- Runs the cases whose name contains `filter` (the first argument, by default), prints the failures and exits.
function H.finish(filter)
  filter = filter or arg[1]
  local passed, failed, skipped = 0, 0, 0
  running = true
  for _, case in ipairs(cases) do
    if not filter or case.name:find(filter, 1, true) then
      local ok, problem = xpcall(case.body, locate)
      if ok then
        passed = passed + 1
      elseif getmetatable(problem) == Skip then
        skipped = skipped + 1
        print(("SKIP %s: %s"):format(case.name, problem.reason))
      else
        failed = failed + 1
        print(("FAIL %s: %s"):format(case.name, tostring(problem)))
      end
    end
  end
  print(("%d passed, %d failed%s"):format(passed, failed, skipped > 0 and (", %d skipped"):format(skipped) or ""))
  if failed == 0 and passed == 0 and skipped > 0 then exit(SKIPPED_EXIT_STATUS) end
  exit(failed == 0 and passed > 0 and 0 or 1)
end

return H
