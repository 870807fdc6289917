#!/usr/bin/env bash
# The example beside Bullet, built by its own CMakeLists.txt against this build's library.
set -euo pipefail

LIBRARY=${LOPE_BUILD_DIR:-$PWD/build}/lib/liblope.so
[[ -f /usr/include/bullet/btBulletDynamicsCommon.h ]] || { echo "skipped: Bullet is not installed"; exit 77; }
[[ -f $LIBRARY && -z ${LOPE_SANITIZE:-} ]] || { echo "skipped: there is no plain shared library"; exit 77; }

WORK=$(mktemp -d)
trap 'rm -rf "$WORK"' EXIT

cat >"$WORK/lope-config.cmake" <<CONFIG
add_library(lope::lope SHARED IMPORTED)
set_target_properties(lope::lope PROPERTIES IMPORTED_LOCATION "$LIBRARY" INTERFACE_INCLUDE_DIRECTORIES "$PWD/src")
CONFIG
cmake -S examples/bullet -B "$WORK/build" "-Dlope_DIR=$WORK" "-DCMAKE_CXX_FLAGS=-Wall -Wextra -Werror" >/dev/null
cmake --build "$WORK/build"
"$WORK/build/bullet_host" | tee "$WORK/output"

# expect START CONDITION: the line that starts so meets the condition, in which $1 and so on are its later numbers.
expect() {
  sed -n "s/^$1://p" "$WORK/output" | tr -cs '0-9.\n-' ' ' | awk "{ met = $2 } END { exit !met }" ||
    { echo "FAILED: $1: $2" >&2; exit 1; }
}

expect "crate of 20 kg" '$1 > 12 && $2 > 3.7 && $3 / $2 < 1.05'
expect "crate of 2000 kg" '$1 < 0.01 && $3 == 0'
expect "chest of 40 kg" '$1 > 12'
expect "see-saw" '$1 >= 9 && $2 <= -9 && $3 > 0.1'
kept() { echo "($1 * \$2 + 70 * \$4) / ($1 * \$1) > 0.99 && ($1 * \$2 + 70 * \$4) / ($1 * \$1) < 1.01"; }
expect "wrecking ball of 500 kg" "\$3 > 2 && $(kept 500)"
expect "wrecking ball of 1 kg" "\$3 < 0.05 && $(kept 1)"
echo "passed"
