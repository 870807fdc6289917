-- Decides whether some input meets one set of conditions and escapes others.
local logic = {}

--- Whole numbers, as ranges that rise and do not overlap: { low, high, low, high, ... }.
---@alias lope.Set number[]

--- Conditions that all hold, as { variable, set, variable, set, ... }.
---@class lope.Term
---@field [integer] string|lope.Set
---@field owner? any What it stands for, when it is not a law of the core's.

--- What is left for each variable; one that is absent may be anything.
---@alias lope.Box table<string, lope.Set>

--- Of more culprits than this, none is tried for being needless.
local MOST_WEIGHED = 32

local ANY = { -math.huge, math.huge }
logic.TRUE, logic.FALSE = { 1, math.huge }, { -math.huge, 0 }

---@return lope.Set
function logic.intersect(a, b)
  local both, i, j = {}, 1, 1
  while a[i] and b[j] do
    local low, high = a[i] > b[j] and a[i] or b[j], a[i + 1] < b[j + 1] and a[i + 1] or b[j + 1]
    if low <= high then both[#both + 1], both[#both + 2] = low, high end
    if a[i + 1] < b[j + 1] then i = i + 2 else j = j + 2 end
  end
  return both
end
local intersect = logic.intersect

---@return lope.Set
function logic.complement(set)
  local rest, low = {}, -math.huge
  for i = 1, #set, 2 do
    if set[i] > low then rest[#rest + 1], rest[#rest + 2] = low, set[i] - 1 end
    low = set[i + 1] + 1
  end
  if low < math.huge then rest[#rest + 1], rest[#rest + 2] = low, math.huge end
  return rest
end

local function overlaps(a, b)
  local i, j = 1, 1
  while a[i] and b[j] do
    if a[i + 1] < b[j] then i = i + 2 elseif b[j + 1] < a[i] then j = j + 2 else return true end
  end
  return false
end

local function within(a, b)
  local j = 1
  for i = 1, #a, 2 do
    while b[j] and b[j + 1] < a[i] do j = j + 2 end
    if not b[j] or b[j] > a[i] or b[j + 1] < a[i + 1] then return false end
  end
  return true
end

--- Where the first condition that the box leaves undecided is, and how many there are. Nothing when one fails.
local function undecided(box, term)
  local first, count = nil, 0
  for i = 1, #term, 2 do
    local left, wanted = box[term[i]] or ANY, term[i + 1]
    if not overlaps(left, wanted) then return nil end
    if not within(left, wanted) then first, count = first or i, count + 1 end
  end
  return count, first
end

--- Narrows the box until it meets none of the terms, splitting it by the one that is nearest to being decided.
local function escape(box, terms)
  local live, nearest, fewest, at = {}, nil, math.huge, nil
  for index = 1, #terms do
    local count, first = undecided(box, terms[index])
    if count == 0 then return false end
    if count then live[#live + 1] = terms[index] end
    if count and count < fewest then nearest, fewest, at = terms[index], count, first end
  end
  if not nearest then return true end
  local variable, wanted = nearest[at], nearest[at + 1]
  local left = box[variable] or ANY
  box[variable] = intersect(left, logic.complement(wanted))
  if escape(box, live) then return true end
  box[variable] = intersect(left, wanted)
  if fewest > 1 and escape(box, live) then return true end
  box[variable] = left
  return false
end

--- Nil when the term contradicts itself.
---@param term lope.Term
---@return lope.Box?
local function box_of(term)
  local box = {}
  for i = 1, #term, 2 do
    box[term[i]] = intersect(box[term[i]] or ANY, term[i + 1])
    if not box[term[i]][1] then return nil end
  end
  return box
end

--- Several lists, or terms, as one.
function logic.join(...)
  local all = {}
  for _, list in ipairs { ... } do table.move(list, 1, #list, #all + 1, all) end
  return all
end

--- Inputs that meet any of `wanted` and none of `excluded`, or nil.
---@param wanted lope.Term[]
---@param excluded lope.Term[]
---@return lope.Box?
function logic.solve(wanted, excluded)
  for _, term in ipairs(wanted) do
    local box = box_of(term)
    if box and escape(box, excluded) then return box end
  end
end

--- The owners of a few of `rivals` that together leave nothing of `wanted`, where all of them are known to.
---@param wanted lope.Term[]
---@param rivals lope.Term[]
---@param laws lope.Term[]
function logic.culprits(wanted, rivals, laws)
  local owners, terms_of = {}, {}
  for _, rival in ipairs(rivals) do
    local meets = false
    for _, term in ipairs(wanted) do
      local box = box_of(term)
      meets = meets or box ~= nil and undecided(box, rival) ~= nil
    end
    if meets and not terms_of[rival.owner] then owners[#owners + 1], terms_of[rival.owner] = rival.owner, {} end
    if meets then table.insert(terms_of[rival.owner], rival) end
  end
  for _, owner in ipairs(owners) do
    if not logic.solve(wanted, logic.join(terms_of[owner], laws)) then return { owner } end
  end
  for index = #owners <= MOST_WEIGHED and #owners or 0, 1, -1 do
    local left_out, others = table.remove(owners, index), {}
    for _, owner in ipairs(owners) do table.move(terms_of[owner], 1, #terms_of[owner], #others + 1, others) end
    if logic.solve(wanted, logic.join(others, laws)) then table.insert(owners, index, left_out) end
  end
  return owners
end

return logic
