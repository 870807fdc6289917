# shellcheck shell=bash
# Records the long run with the build under test, for other builds to play. They check the hash of every tick.
set -euo pipefail

BUILD=$(realpath "${LOPE_BUILD_DIR:-build}")
WORK=$BUILD/cross # kept, so that the next run compiles only what changed
RECORDING=$WORK/$(basename "$0" .sh).recording
mkdir -p "$WORK"
WANTED=$("$BUILD/bin/lope" run tests/cross/record.lua "$RECORDING")
echo "$WANTED  the build under test"

# check NAME RUNNER [CMAKE OPTION...]: RUNNER is an emulator, or `env`.
check() {
  local name=$1 runner=$2 got
  shift 2
  if ! { cmake -S tests/cross -B "$WORK/$name" -DCMAKE_BUILD_TYPE=None -DLOPE_NAVMESH=OFF -DLOPE_DRACO=OFF -DLOPE_MESHOPT=OFF \
    -DLOPE_LTO=OFF "$@" && cmake --build "$WORK/$name" --parallel "$(nproc)"; } >"$WORK/$name.log" 2>&1; then
    cat "$WORK/$name.log"
    return 1
  fi
  got=$("$runner" "$WORK/$name/replay" "$RECORDING") || true
  echo "$got  $name"
  [[ $got == "$WANTED" ]]
}
