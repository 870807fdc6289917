-- Writes JSON.
local json = {}

---@param text string
function json.quoted(text)
  if not utf8.len(text) then text = text:gsub("[\128-\255]", "?") end
  return '"' .. text:gsub('[%c"\\]', function(char) return ("\\u%04x"):format(char:byte()) end) .. '"'
end

function json.enclosed(open, items, close, indent)
  if not items[1] then return open .. close end
  return ("%s\n%s  %s\n%s%s"):format(open, indent, table.concat(items, ",\n  " .. indent), indent, close)
end

return json
