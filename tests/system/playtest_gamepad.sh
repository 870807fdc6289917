#!/usr/bin/env bash
# The sandbox under a gamepad, run as a plain LÖVE game.
source tests/system/support/window.sh

cp -r "$ROOT/app" "$ROOT/examples" "$ROOT/lua" .
cat "$ROOT/tests/system/support/gamepad.lua" >>app/playtest/main.lua
hold() { echo "$@" | save pad; }
hold

open_window env LUA_CPATH="$BUILD/lib/lua/5.1/?.so" love app/playtest --trace=on --at=0,0,15,-1.5707963
expect "the first frame" "^trace .* motion=walk "
hold lefty=-1
expect "a full stick" " z=15.00 speed=5.00 "
hold lefty=-0.6
expect "half way out of the dead zone" " speed=2.50 "
hold lefty=-0.15
expect "inside the dead zone" " speed=0.00 "
hold a=1
expect "A jumps" " states=Movement.Jump"
hold b=1
expect "B crouches" " gait=Crouch "
hold triggerleft=1
expect "the left trigger aims, and the camera comes in" " camera=2.3 .*Stance.Aiming"
hold lefty=-1 rightx=-1
expect "the right stick turns" " z=1[0-4]\."
hold start=1
expect "Start pauses" " time=paused "
close_window
