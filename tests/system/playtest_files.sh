#!/usr/bin/env bash
# The sandbox on a scripter's own files, by relative paths, from a prefix that has only the tool and its module.
source tests/system/support/window.sh

mkdir -p "a prefix/bin" "a prefix/lib/lua/5.1"
cp "$LOPE" "a prefix/bin"
LOPE="$WORK/a prefix/bin/lope"

# refuses WHAT TEXT COMMAND...
refuses() {
  local output
  ! output=$("${@:3}" 2>&1) || fail "$1 was accepted"
  [[ $output == *"$2"* ]] || fail "$1 gave: $output"
  echo "ok: $1"
}

# A floor at some height, and a wall across z = 1.
level() {
  printf '%s\n' "v -50 $1 -50" "v 50 $1 -50" "v 50 $1 50" "v -50 $1 50" "f 4 3 2 1" \
    "v -50 -5 1" "v 50 -5 1" "v 50 9 1" "v -50 9 1" "f 5 6 7 8" | save "my level.obj"
}
level 0

refuses "a missing module" "lib/lua/5.1/lope.so is missing" "$LOPE" play
cp "$BUILD/lib/lua/5.1/lope.so" "a prefix/lib/lua/5.1"
refuses "a missing LÖVE" "apt install love" env PATH=/nowhere "$LOPE" play
refuses "a missing level" "nothing.obj" "$LOPE" play nothing.obj
refuses "a misspelt pack" "action_rpg" "$LOPE" play --rules action_rgp
refuses "a wrong scale" "--scale" "$LOPE" play "my level.obj" --scale 0.001
refuses "a wrong place" "three numbers" "$LOPE" play --at 1,2

"$LOPE" new "my pack" --extends base
cp "my pack/init.lua" working.lua
echo 'require "moves"' >>"my pack/init.lua"
echo 'this is not Lua' >"my pack/moves.lua"

open_window "$LOPE" play "my level.obj" --rules "my pack" --at 0,0,0 --trace
expect "a pack that is broken from the start is shown" "^The rules did not load.*my pack/moves.lua:1:"
expect "play goes on, and the camera stays this side of the wall" "^trace .* gait=Jog .* camera=0.[6-9] "
echo 'require("lope.rules").gait "Run" { speed = 2.5 }' | save "my pack/moves.lua"
expect "it recovers on the next save" "^Rules loaded"
xdotool keydown w
expect "under the mended rules" " speed=2.50 gait=Run "
xdotool keyup w

echo "f 1 2 99" | save "my level.obj"
expect "a broken level is shown" "^Not reloaded, so the old level stays: .*my level.obj:1:"
expect "the old floor holds" " y=0.00 .*speed=0.00 .*motion=walk "
level -2
expect "the level reloads" "^Level reloaded: changed "
expect "onto the new floor" " y=-2.00 .*motion=walk "
close_window

open_window "$LOPE" play "my level.obj" --rules working.lua --trace
expect "a place to start is found" "^trace tick=[1-9][0-9]+ .* y=-2.00 .*gait=Run motion=walk "
close_window

level 0.5
open_window "$LOPE" play "my level.obj" --rules working.lua --trace
expect "a floor at the origin is the start" "^trace .* x=0.00 y=0.50 z=0.00 .*motion=walk "
close_window

printf '%s\n' "o Start-spawn" "v 7 0.5 -3" "v 9 0.5 -3" "v 9 2 -3" "f -1 -2 -3" "o Pond-watr" "f -1 -2 -3" >>"my level.obj"
echo 'world:before_tick(function(tick) if tick == 5 then print("set up", #scene:spawns()) end end)' >setup.lua
open_window "$LOPE" play "my level.obj" --rules working.lua --setup setup.lua --trace
expect "a mark's note is shown" '^Notes on the level: node "Pond-watr"'
expect "the setup script runs" "^set up.1"
expect "a spawn is the start" "^trace .* x=8.00 y=0.50 z=-[23].* .*motion=walk "
close_window

# The small example, from a folder and from an archive.
(cd "$ROOT/examples/love_minimal" && cmake -E tar cf "$WORK/game.love" --format=zip .)
for game in "$ROOT/examples/love_minimal" game.love; do
  open_window env LUA_CPATH="$WORK/a prefix/lib/lua/5.1/?.so" love "$game"
  xdotool keydown Right
  expect "$game runs" "^state_entered.Movement.Run"
  xdotool keyup Right keydown space
  expect "$game jumps or hurdles" "^(jumped|traversal)"
  xdotool keyup space
  close_window
done
