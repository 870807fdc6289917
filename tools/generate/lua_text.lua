-- Gathers the lines of a file of LuaCATS definitions.
local COLUMNS = 120

return function()
  local lines, out = {}, {}

  function out.add(format, ...) lines[#lines + 1] = format:format(...) end

  function out.comment(text)
    local line = "---"
    for word in text:gmatch "%S+" do
      if #line + 1 + #word > COLUMNS then
        out.add("%s", line)
        line = "---"
      end
      line = line .. " " .. word
    end
    out.add("%s", line)
  end

  function out.text() return table.concat(lines, "\n") .. "\n" end

  return out
end
