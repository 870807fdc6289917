# shellcheck shell=bash
# Holds another build of lope against the build under test. Source it from the root of the repository.

REPLAY=$PWD/tests/cross/support/replay # .c and .lua: each checks every tick of a recording, and prints the last hash
PINS=$PWD/tests/pins
REFERENCE=(env -C "$PWD" "$(realpath "${LOPE_BUILD_DIR:-build}")/bin/lope" run)

# same_hash RECORDING PLAYER...
same_hash() {
  local wanted got
  wanted=$("${REFERENCE[@]}" "$REPLAY.lua" "$1") || fail "the build under test does not replay $1"
  got=$("${@:2}" "$1" 2>&1) && [[ ${got%$'\r'} == "$wanted" ]] || fail "${*:2} $1 should give $wanted, and gave: $got"
  echo "ok: $wanted from $(basename "$1")"
}

# check_long_run PLAYER...: 10,000 ticks through every state of action_rpg.
check_long_run() {
  [[ -f $WORK/long.recording ]] || "${REFERENCE[@]}" tests/cross/support/record.lua "$WORK/long.recording"
  same_hash "$WORK/long.recording" "$@"
}

# check_hashes PLAYER...: the long run and every pinned recording, for a build that has every library.
check_hashes() {
  local recording
  check_long_run "$@"
  for recording in "$PINS"/*.recording; do same_hash "$recording" "$@"; done
}
