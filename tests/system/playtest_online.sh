#!/usr/bin/env bash
# The sandbox joins the example server on loopback, is corrected, sees another player, and outlives the server.
source tests/system/support/window.sh

# in_background LOG ARG...: one end of examples/network.
in_background() {
  LD_PRELOAD=${LOPE_PRELOAD:-} ASAN_OPTIONS=detect_leaks=0 LOPE_BUILD_DIR=$BUILD \
    love "$ROOT/examples/network" "${@:2}" >"$1" 2>&1 &
  helper_pids+=($!)
}

rules() { printf '%s\n' 'local rules = require "lope.rules"' 'rules.extends "action_rpg"' "$@" | save rules.lua; }
rules 'rules.gait "Jog" { speed = 1.25 }'

in_background server.log server --port 0 --shove 4 --rules rules.lua
until_true "the server" grep -qs "^listening on" server.log
port=$(sed -n 's/^listening on .*://p' server.log)

open_window "$LOPE" play --trace --join "127.0.0.1:$port"
expect "joining" "^Joined: 127.0.0.1:$port"
xdotool key p key r key Tab key F3 key F5 key BackSpace keydown s
expect "the server's rules apply, and the keys that it would refuse do nothing" " speed=1.25 .* time=running "
xdotool keyup s
expect "a shove is shown as a correction" " corrections=[1-9]"
rules 'rules.button "wave" {}'
expect "the server's reload brings a new key" "^New button: wave is on "
in_background client.log client --port "$port"
expect "another player appears" " characters=2 "
kill -TERM "${helper_pids[0]}"
expect "the server's end is shown" "^Disconnected: "
expect "the window lives on" "^trace "
close_window
