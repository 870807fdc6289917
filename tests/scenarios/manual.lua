-- The manual's links lead somewhere, its index is complete, and its guides stay short.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local tool = require "lope.tool"

local MOST_WORDS_IN_GUIDES = 20000

local function pages_in(...)
  local pages = {}
  for _, folder in ipairs { ... } do
    for _, name in ipairs(assert(tool.list_folder(folder))) do
      if name:find "%.md$" then pages[#pages + 1] = folder .. "/" .. name end
    end
  end
  return pages
end

local function prose_of(page) return (H.read(page):gsub("```.-```", "")) end

--- Headings become anchors as they do on GitHub.
local function has_anchor(page, anchor)
  for heading in ("\n" .. prose_of(page)):gmatch "\n#+ ([^\n]+)" do
    if heading:lower():gsub("[^%w\128-\255_ -]", ""):gsub(" ", "-") == anchor then return true end
  end
  return false
end

local function leads_somewhere(page, link)
  local file, anchor = link:match "^([^#]*)#?(.*)$"
  local path = file == "" and page or page:gsub("[^/]*$", "") .. file
  return (H.exists(path) or tool.list_folder(path)) and (anchor == "" or has_anchor(path, anchor))
end

H.case("every link leads to a file, and to a heading if it names one", function()
  local broken, count = {}, 0
  for _, page in ipairs(pages_in(".", "docs", "docs/guides", "docs/reference", "src/calls")) do
    for link in prose_of(page):gmatch "%]%(([^)%s]+)%)" do
      count = count + 1
      if not link:find "://" and not leads_somewhere(page, link) then broken[#broken + 1] = page .. ": " .. link end
    end
  end
  assert(count > 100, "hardly any links were found")
  H.equal("broken links", table.concat(broken, "\n"), "")
end)

H.case("the index lists every page", function()
  local index, missing = H.read "docs/README.md", {}
  for _, page in ipairs(pages_in("docs", "docs/guides", "docs/reference")) do
    local link = "(" .. page:gsub("^docs/", "") .. ")"
    if page ~= "docs/README.md" and not index:find(link, 1, true) then missing[#missing + 1] = page end
  end
  H.equal("pages that it lacks", table.concat(missing, " "), "")
end)

H.case("the guides stay short, with their examples counted", function()
  local words = 0
  for _, page in ipairs(pages_in "docs/guides") do words = words + select(2, H.read(page):gsub("%S+", "")) end
  assert(words < MOST_WORDS_IN_GUIDES, ("they have %d words: move details to the reference"):format(words))
end)

H.finish()
