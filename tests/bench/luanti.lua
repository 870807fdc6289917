-- What 200 mobs cost a real Luanti server: ./run bench luanti. It takes a minute, since the server keeps its own pace.
local SCRIPT = [[
source tests/system/support/luanti.sh
serve crowd "secure.trusted_mods = lope, scene"
expect "the scene passed" >/dev/null
sed -n "s/^> //p" "$WORK/log"
]]

local _, _, status = os.execute(("bash -c '%s'"):format(SCRIPT))
os.exit(status == 0 or status == 77)
