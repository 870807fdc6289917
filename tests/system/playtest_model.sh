#!/usr/bin/env bash
# The sandbox draws a skinned model, and says which clips it lacks.
source tests/system/support/window.sh

"$LOPE" run "$ROOT/examples/robot/make.lua" robot.glb
open_window "$LOPE" play --model robot.glb --trace
xdotool keydown w key space
expect "a clip falls back" '^The model lacks a clip: "Fall" stands in for "jump"'
expect "it goes on drawing" "^trace .* motion=walk"
xdotool keyup w
close_window
