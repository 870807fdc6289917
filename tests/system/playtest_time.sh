#!/usr/bin/env bash
# The sandbox's instruments: rewinding, replaying under new rules, recording, and each preset on its part of the course.
source tests/system/support/window.sh

rules() { printf '%s\n' 'local rules = require "lope.rules"' 'rules.extends "base"' "$@" | save rules.lua; }
rules 'rules.motor { jump_height = 1, jump_cut_speed = false }'

open_window "$LOPE" play --trace --rules rules.lua --at 0,0,15,-1.5707963
expect "the first frame" "^trace .* motion=walk "
xdotool key F5
expect "a recording starts" "^Recording: "
xdotool keydown w
expect "running" " x=([3-9]|1[0-9])\.[0-9]+ .* speed=4.00 "
xdotool keyup w key p keydown BackSpace
expect "rewinding leads back to the start" " x=0.00 y=0.00 z=15.00 speed=0.00 "
xdotool keyup BackSpace key r
expect "the rewind ends" " time=paused "

# One tick at a time, the jump is the same however slow the machine is: 50 ticks, of which it is in the air for 39.
tick=$(field tick)
xdotool key period keydown space key period keyup space
for _ in $(seq 48); do xdotool key period; done
expect "a jump has landed" "^trace tick=$((tick + 50)) .* y=0.00 .* motion=walk "

rules 'rules.motor { jump_height = 1, jump_cut_speed = false }' 'rules.tags { "Unused" }'
expect "the same rules give the same path" "^Replayed the last 0.8 s: It ends 0.00 m .* at 1.00 m, and was at 1.00 m"
# After 49 ticks at sqrt(2 g 2) m/s: 8.859 x 0.8167 - 9.81 x 0.8167^2 = 0.69 m.
rules 'rules.motor { jump_height = 2, jump_cut_speed = false }'
expect "a higher jump is replayed" "^Replayed the last 0.8 s: It ends 0.69 m .* at 2.00 m, and was at 1.00 m"
expect "the character is on the new path" "^trace tick=$((tick + 50)) .* y=0.69 "
rules 'rules.motor { jump_height = 0.5, jump_cut_speed = false }'
expect "each try is compared with what was played" "^Replayed .* at 0.50 m, and was at 1.00 m"

xdotool key F5
expect "the recording ends" "^Recorded: lope replay "
"$LOPE" replay playtest-*.recording || fail "the recording does not replay"

close_window

start_of() {
  LUA_PATH="$ROOT/examples/course/?.lua" "$LOPE" run - "$1" <<'LUA'
print(("x=%.2f y=%.2f z=%.2f"):format(table.unpack(require("course").part[...].start.position)))
LUA
}

# tries PACK VIEW PART KEY SPEED
tries() {
  xdotool key Tab
  expect "$1 starts on its part" " pack=$1 $(start_of "$3") .* view=$2 "
  xdotool keydown "$4"
  expect "$1 moves" " pack=$1 .* speed=$5 "
  xdotool keyup "$4"
}

open_window "$LOPE" play --trace --rules action_rpg
tries traversal_adventure third walls w 5.00
tries modern_platformer side lane d "[1-9][.0-9]+"
tries retro_platformer side lane d "[1-9][.0-9]+"
tries arena_shooter first yard w 8.13
tries competitive_shooter first yard w 6.35
tries surf first surf w 6.35
close_window

"$LOPE" new runner --extends modern_platformer
open_window "$LOPE" play --trace --rules runner
expect "a pack is tried as the preset that it extends" " pack=runner $(start_of lane) .* view=side "
close_window
