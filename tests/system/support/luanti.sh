# shellcheck shell=bash
# Runs a Luanti server with the example's mod, in a world of its own, on loopback alone and announced nowhere.
set -euo pipefail

LOPE_BUILD_DIR=${LOPE_BUILD_DIR:-$PWD/build}
MODULE=$LOPE_BUILD_DIR/lib/lua/5.1/lope.so
LIFETIME_SECONDS=150

# Debian's wrapper for the dedicated server would add the system's settings and log file.
if [[ -x /usr/lib/minetest/minetestserver ]]; then
  SERVER=(/usr/lib/minetest/minetestserver)
elif client=$(PATH=$PATH:/usr/games && command -v luanti || command -v minetest); then
  SERVER=("$client" --server)
else
  echo "skipped: Luanti is not installed"
  exit 77
fi
[[ -f $MODULE ]] || { echo "skipped: the module for LuaJIT was not built"; exit 77; }

WORK=$(mktemp -d)
trap 'rm -rf "$WORK"' EXIT

# serve SCENE [SETTING...]: plays tests/system/support/luanti_scene/SCENE.lua, which stops the server, into $WORK/log.
serve() {
  local world=$WORK/world
  rm -rf "$world"
  mkdir -p "$world/game/mods"
  cp -r examples/luanti "$world/game/mods/lope"
  cp "$MODULE" "$world/game/mods/lope"
  cp -r tests/system/support/luanti_scene "$world/game/mods/scene"
  cp examples/luanti/rules.lua "$world" # where a scene may edit it
  echo "title = Scene" >"$world/game/game.conf"
  printf '%s\n' "gameid = scene" "backend = dummy" {auth,player,mod_storage}"_backend = sqlite3" >"$world/world.mt"
  printf '%s\n' "bind_address = 127.0.0.1" "ipv6_server = false" "server_announce = false" "max_users = 0" \
    "port = $((20000 + RANDOM % 10000))" "mg_name = singlenode" "max_forceloaded_blocks = 1000" \
    "active_block_mgmt_interval = 0.2" "scene = $1" "${@:2}" >"$WORK/minetest.conf"
  HOME=$WORK DISPLAY="" LD_PRELOAD=${LOPE_PRELOAD:-} ASAN_OPTIONS=detect_leaks=0 timeout "$LIFETIME_SECONDS" \
    "${SERVER[@]}" --world "$world" --config "$WORK/minetest.conf" --logfile "" >"$WORK/log" 2>&1 || true
}

expect() {
  grep -E "$1" "$WORK/log" && return
  echo "FAILED: the server never said: $1" >&2
  tail -n 40 "$WORK/log" >&2
  exit 1
}
