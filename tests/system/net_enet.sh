#!/usr/bin/env bash
# The example's server and two clients, as real processes that talk over ENet on loopback.
set -euo pipefail

export LOPE_BUILD_DIR=${LOPE_BUILD_DIR:-$PWD/build}
LIFETIME_SECONDS=120 # no process outlives this, whatever becomes of the test
PATIENCE_SECONDS=45

command -v love >/dev/null || { echo "skipped: love is not installed"; exit 77; }
[[ -f $LOPE_BUILD_DIR/lib/lua/5.1/lope.so ]] || { echo "skipped: the module for LuaJIT was not built"; exit 77; }

WORK=$(mktemp -d)
export XDG_DATA_HOME=$WORK
declare -A pids

clean_up() {
  for pid in "${pids[@]}"; do kill -KILL "$pid" 2>/dev/null || true; done
  wait 2>/dev/null
  rm -rf "$WORK"
}
trap clean_up EXIT

fail() {
  echo "FAILED: $1" >&2
  tail -n 20 "$WORK"/*.log >&2
  exit 1
}

# start NAME ROLE OPTION...
start() {
  LD_PRELOAD=${LOPE_PRELOAD:-} ASAN_OPTIONS=detect_leaks=0 \
    love examples/network "${@:2}" --seconds "$LIFETIME_SECONDS" >"$WORK/$1.log" 2>&1 &
  pids[$1]=$!
}

# expect NAME PATTERN
expect() {
  local deadline=$((SECONDS + PATIENCE_SECONDS))
  until grep -Eqs "$2" "$WORK/$1.log"; do
    ((SECONDS < deadline)) || fail "$1 never said: $2"
    sleep 0.05
  done
}

# finish NAME STATUS
finish() {
  local status=0
  wait "${pids[$1]}" || status=$?
  unset "pids[$1]"
  ((status == $2)) || fail "$1 ended with status $status"
}

write_rules() {
  printf '%s\n' "local rules = require 'lope.rules'" "rules.extends 'action_rpg'" "rules.gait 'Jog' { speed = $1 }" \
    >"$WORK/game.lua"
}

write_rules 4
start server server --port 0 --rules "$WORK/game.lua" --shove 3
expect server '^listening on 127\.0\.0\.1:[0-9]+$'
port=$(sed -n 's/^listening on .*://p' "$WORK/server.log")

start first client --port "$port"
expect first '^playing as 1$'
expect first '^reloaded: .*Jog' # it came with other rules
start second client --port "$port" --rules "$WORK/game.lua"
expect second '^playing as 2$'
expect second '^player 1 appeared$'
expect first '^player 2 appeared$'
expect first '^at ([3-9]|1[0-9])\.[0-9] .*others 1;.* 1?[0-9]{3} up'
expect second '^corrected by '

write_rules 6
expect server '^reloaded: .*Jog'
expect second '^reloaded: .*Jog'

kill -TERM "${pids[second]}"
finish second 0
expect server '^player 2 left: the client left$'
expect first '^player 2 disappeared$'

kill -TERM "${pids[server]}"
finish server 0
expect first '^disconnected: the server has stopped$'
finish first 1
echo "passed"
