#!/usr/bin/env bash
# A scripter's session in the sandbox: hold keys, edit a rule, break it, mend it, and use the sandbox's own keys.
source tests/system/support/window.sh

open_window "$LOPE" play --trace --at 0,0,15,-1.5707963
RULES=$XDG_DATA_HOME/lope/scratch/init.lua
expect "a file to edit is named" "^Edit this file.*: $RULES\$"
expect "the first frame" "^trace .*pack=scratch .*speed=0.00 gait=Jog"

rules() { printf '%s\n' 'local rules = require "lope.rules"' 'rules.extends "action_rpg"' "$@" | save "$RULES"; }

# runs_at SPEED: from the start, with W held. No speed here is one that the character passes on its way to another.
runs_at() {
  xdotool key r
  expect "standing at the start" " x=0.00 y=0.00 z=15.00 speed=0.00 "
  xdotool keydown w
  expect "running at $1 m/s" " z=15.00 speed=$1 "
  xdotool keyup w
  expect "stopping" " speed=0.00 "
}

runs_at 5.00
xdotool keydown w keydown Shift_L
expect "sprinting" " speed=7.00 gait=Sprint .*states=.*Movement.Run.Sprint"
xdotool keyup w keyup Shift_L
expect "stopping" " speed=0.00 "

place=$(field x)
rules 'rules.gait "Jog" { speed = 3 }'
expect "the notice of what changed" '^Rules reloaded: .*Jog'
expect "the character has kept its place" "^trace .* x=$place "
runs_at 3.00

rules 'rules.gait "Jog" { sped = 9 }'
expect "the mistake's file, line and cause" "^Not reloaded.*: $RULES:3: .*\"sped\".*did you mean \"speed\""
runs_at 3.00

rules $'error "\xff\xfe is not UTF-8"'
expect "a mistake that is not text" "^Not reloaded.*is not UTF-8"

rules 'rules.gait "Jog" { speed = 4.5 }' \
  'rules.button "hover" { hold = { "Hover" } }' 'rules.state "Hover" { motion = function(c) c.velocity = c.up end }' \
  'rules.button "never" { press = { "Never" } }' 'rules.state "Never" { requires = { "Body.InWater" } }' \
  'rules.button "oops" { press = { "Oops" } }' 'rules.state "Oops" { enter = function(c) return c.vars.x.y end }'
expect "new buttons get keys" "^New buttons: hover is on H, never is on N, oops is on O"
runs_at 4.50
xdotool keydown h
expect "the new button works" " motion=script .*states=Hover"
xdotool keyup h key n
expect "a refusal is shown" " refused=never"
xdotool key o
expect "an error in a rule is shown" "^A rule raised an error: .*init.lua:9:"

xdotool key F2 key v
expect "first person" " view=first "
xdotool key p key v key v
expect "pausing" " view=third "
tick=$(field tick)
expect "time stands still" "^trace tick=$tick "
xdotool key period
expect "a single step" "^trace tick=$((tick + 1)) "
rules 'rules.gait "Jog" { speed = 2.5 }'
expect "a reload while paused" "^Rules reloaded"
expect "time still stands" "^trace tick=$((tick + 1)) "
xdotool key p key m
expect "slow motion" " pace=0.25 "
xdotool key m key m
runs_at 2.50

xdotool key bracketright
expect "the first part of the course" " x=0.00 y=0.00 z=0.00 "
xdotool key Tab
expect "the next pack" " pack=action_rpg "
close_window

open_window "$LOPE" play --trace --rules "$ROOT/examples/gaits" --at 0,0,15,-1.5707963
expect "examples/gaits" "^trace .*pack=gaits "
xdotool keydown w
expect "the camera comes in for a walk" " speed=1.50 gait=Walk .* camera=3.4 "
xdotool keydown Shift_L
expect "the camera pulls back for a jog" " speed=3.00 gait=Jog .* camera=6.0 "
xdotool keyup w keyup Shift_L
close_window
