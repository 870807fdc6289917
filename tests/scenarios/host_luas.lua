-- Runs the module's scenarios under each standalone Lua, through the lope.so that is built for it.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"

for _, host in ipairs { { "lua5.4", "5.4" }, { "luajit", "5.1" }, { "lua5.1", "5.1" } } do
  local program, folder = host[1], H.build .. "/lib/lua/" .. host[2]
  for _, scenario in ipairs { "host_api", "host_lifetimes", "host_2d" } do
    H.case(scenario .. " under " .. program, function()
      if H.shell("command -v " .. program).status ~= 0 then H.skip(program .. " is not installed") end
      if not H.exists(folder .. "/lope.so") then H.skip(folder .. "/lope.so was not built") end
      local result = H.shell(('LD_PRELOAD="$LOPE_PRELOAD" %s -e %s tests/scenarios/%s.lua'):format(program,
        H.quote(("package.cpath = %q"):format(folder .. "/?.so")), scenario))
      H.equal(result.text .. "status", result.status, 0)
    end)
  end
end

H.finish()
