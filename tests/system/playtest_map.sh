#!/usr/bin/env bash
# A map of tiles is played from the side, edited and rewound, in the sandbox and in the example game.
source tests/system/support/window.sh

cp -r "$ROOT/examples/love_platformer" game

open_window "$LOPE" play game/cove.tmx --at 408,224 --trace
expect "the foot of the ladder" "^trace .* x=25.50 y=-14.00 .* view=flat "
xdotool keydown Up
expect "the climb to its top" "^trace .* y=-7.00 .* motion=walk "
xdotool keyup Up keydown BackSpace
expect "the rewind" "^trace .* motion=ladder .* time=rewinding "
xdotool keyup BackSpace
sed 's/type="ladder"/type="nocol"/' "$ROOT/examples/love_platformer/cove.tmx" | save game/cove.tmx
expect "the saved map" "^Level reloaded"
expect "the fall, with the ladder gone" "^trace .* y=-14.00 .* motion=walk "
close_window

open_window env LUA_CPATH="$BUILD/lib/lua/5.1/?.so" love "$ROOT/examples/love_platformer"
xdotool keydown Right
expect "the coin on the hill" "^coins.1"
expect "the water" "^state_entered.Movement.Swim"
xdotool keyup Right
close_window
