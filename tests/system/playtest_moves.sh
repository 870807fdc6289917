#!/usr/bin/env bash
# A move is played at its station and edited there, and what its rules print reaches the terminal. The camera goes
# round a planet.
source tests/system/support/window.sh

mkdir -p mygame/moves
save mygame/init.lua <<'LUA'
local rules = require "lope.rules"
rules.extends "moves.zipline"
rules.state "Leap" { checks = { aloft = function(c) print("asked at", c.speed) return not c.ground end } }
rules.button "leap" { press = { "Leap" } }
LUA

open_window "$LOPE" play --rules mygame --trace
expect "the zipline's deck" "^trace .* x=120.00 y=9.00 "
xdotool key l
expect "a print from a check that refuses" "^tick [0-9]+: asked at"
expect "the refusal" " refused=leap"
xdotool keydown space
expect "the line is caught" "states=.*UnusualSkills.Zipline"
xdotool keyup space key l
expect "the refusal goes once its state has started" "states=Leap[^ ]*$"
sed 's/= 4, 16/= 4, 2/' "$ROOT/rules/moves/zipline.lua" | save mygame/moves/zipline.lua
expect "the game's own copy takes over" "^Rules reloaded"
close_window

open_window "$LOPE" play --rules "$ROOT/examples/planets" --trace
xdotool keydown w
expect "the camera hangs under the planet with its player" "motion=walk .* up_y=-0.[5-9] camera_up_y=-"
xdotool keyup w key r
expect "a respawn stands upright" "^trace .* y=0.00 z=220.00 .*states=[^ ]*$"
close_window
