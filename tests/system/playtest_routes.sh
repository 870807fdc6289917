#!/usr/bin/env bash
# Navigation in the sandbox: the navmesh, a click that sends a character, and an escort.
source tests/system/support/window.sh

open_window "$LOPE" play --trace --rules action_rpg --at 12,0,15,1.5707963
expect "the first frame" "^trace .* motion=walk "
xdotool key F3
expect "a navmesh, or word that this build has none" "^(Navmesh: [1-9][0-9]* triangles and [1-9][0-9]* links|No navmesh)"
! grep -qa '^No navmesh.*build' "$LOG" || { echo "skipped: this build has no navigation"; exit 77; }

# The camera looks down 0.25 rad at a point 1.44 m up, so the middle of the window is the ground 5.6 m ahead.
eval "$(xdotool getwindowgeometry --shell "$WINDOW")"
xdotool mousemove --window "$WINDOW" $((WIDTH / 2)) $((HEIGHT / 2)) click 1
expect "a click names its place" "^Route: to 6\.[34], 0.0, 15.0"
expect "the second character arrives" "^Route: reached"
expect "the player has not moved" " x=12.00 y=0.00 z=15.00 "

xdotool keydown Shift_L click 1 keyup Shift_L
expect "the player's own character is sent" " speed=5.00 "
expect "it arrives" "^Route: reached"
expect "within 0.4 m" " x=(5\.9|6\.[0-7])[0-9] y=0.00 z=15.00 speed=0.00 "
close_window

open_window "$LOPE" play --trace --rules action_rpg --at 26,0,15,1.5707963
expect "the first frame" "^trace .* motion=walk "
xdotool key F6
expect "an escort to the door" "^Escort: Follow"
expect "the guide waits for a player who stays behind" " x=26.00 .* walker=1[0-8]\.[0-9]+,[-.0-9]+,[.0-9]+ walker_speed=0.00"
xdotool keydown w
expect "and goes on to the door's near side" " walker=[78]\.[0-9]+,[-.0-9]+,[.0-9]+ walker_speed=0.00"
xdotool keyup w key BackSpace
expect "play goes on" "^trace "
close_window
