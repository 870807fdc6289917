#!/usr/bin/env bash
# The guides' games for LÖVE run as their pages have them: the first platformer, and the dedicated server.
source tests/system/support/window.sh

ln -s "$BUILD" build
ln -s "$ROOT/examples" examples
export ALSOFT_DRIVERS=null

# block PAGE TEXT: prints the guide's first code block that holds the text.
block() { awk -v RS='```[a-z]*\n' -v text="$2" 'NR % 2 == 0 && index($0, text) { printf "%s", $0; exit }' \
  "$ROOT/docs/guides/$1"; }

block two-dimensions.md "mkdir game" | grep -v '^./run' | bash -e
block two-dimensions.md love.draw >game/main.lua
(($(wc -l <game/main.lua) < 20)) || fail "the first game has grown to 20 lines"
block two-dimensions.md jump_height >game/rules.lua
sed -i 's/watch = true/&, rules = "rules.lua"/' game/main.lua
cat >>game/main.lua <<'LUA'
io.stdout:setvbuf "line"
love.window.setTitle "lope"
world:before_tick(function() print(hero:position() > 100 and "on the way" or "at the start") end)
LUA
open_window love game
expect "the start" "^at the start"
xdotool keydown Right
expect "the run" "^on the way"
xdotool keyup Right
sed s/jump_height/jump_hieght/ game/rules.lua | save game/rules.lua
expect "the mistake" '^rules.lua:4: .*did you mean "jump_height"'
close_window

block multiplayer.md "mkdir server" | bash -e
block multiplayer.md Server.listen | sed s/:7460/:0/ >server/main.lua
echo 'print(server.host:get_socket_address())' >>server/main.lua
LD_PRELOAD=${LOPE_PRELOAD:-} ASAN_OPTIONS=detect_leaks=0 love server >server.log 2>&1 &
helper_pids+=($!)
until_true "the server" grep -qs '^127.0.0.1:' server.log
open_window "$LOPE" play server/level.glb --join "$(grep '^127.0.0.1:' server.log)" --trace
expect "the level's spawn" "^trace .* z=9.00 "
xdotool keydown w
expect "the run" "^trace .* z=[0-7]\."
xdotool keyup w
close_window
! grep -a '^Error' server.log || fail "the server met an error"
