# shellcheck shell=bash
# Shared by the tests of other platforms.
set -euo pipefail
source tests/cross/support/hashes.sh

KEPT=$(realpath "${LOPE_BUILD_DIR:-build}")/cross # so that the next run compiles only what changed
WORK=$(mktemp -d)
trap 'rm -rf "$WORK"' EXIT

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# Runs a command, and shows its output only if it fails.
quietly() { "$@" >"$WORK/quiet.log" 2>&1 || fail "$*"$'\n'"$(<"$WORK/quiet.log")"; }

# make_dist PLATFORM [CMAKE OPTION...]: sets TREE. Whatever is in build/dist is left alone.
make_dist() {
  LOPE_DIST=$KEPT ./run dist "$@"
  TREE=$KEPT/$1
  check_licences lua cglm recast draco meshoptimizer expat zlib zstd
}

check_licences() {
  local name
  for name; do [[ -s $TREE/share/doc/lope/licences/$name.txt ]] || fail "the licence of $name is missing"; done
}

# check_names NM...: a host that links statically may have any name of its own, its own Recast and Draco included.
check_names() {
  local names
  names=$("$@" --defined-only --extern-only "$TREE"/lib/liblope{,_import}.a | awk '$2 ~ /^[TDBRS]$/ { print $3 }')
  [[ $names == *lope_world_create* ]] || fail "$1 found no names"
  ! grep -vE '^\.|lope_|^_?private_lua|^_*Z[A-Z]*(St|Sa|9__gnu)|^_*(Zn|Zd|clang_call)' <<<"$names" ||
    fail "a host's names could clash with these; cmake/names.cmake says which names get a prefix"
}
