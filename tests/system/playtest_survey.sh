#!/usr/bin/env bash
# A survey in the sandbox: its key, and the playback of a hazard.
source tests/system/support/window.sh

printf 'v -5 0 -5\nv 5 0 -5\nv 5 0 5\nv -5 0 5\nf 4 3 2 1\n' >raft.obj
open_window "$LOPE" play raft.obj --trace --rules base --at 1,0,2
xdotool key F7
expect "a survey of the raft, whose edge is one exit" "^Survey: 1[0-3][0-9] square metres stood on; exits: 1, traps: 0"
xdotool key F8
expect "a playback that ends in a fall" "^Played: exit, to [-.0-9]+, -[1-9][0-9]\."
expect "the player is where they were" "^trace .* x=1.00 y=0.00 z=2.00 "
close_window
