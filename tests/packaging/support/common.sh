# shellcheck shell=bash
# Shared by the packaging tests. Each works in an empty folder, with no search path that leads back to the checkout.
set -euo pipefail
source tests/cross/support/hashes.sh

CHECKOUT=$PWD
SUPPORT=$CHECKOUT/tests/packaging/support
WORK=$(mktemp -d)
trap 'rm -rf "$WORK"' EXIT
cd "$WORK"
unset LD_LIBRARY_PATH LUA_PATH LUA_CPATH LUA_PATH_5_4 LUA_CPATH_5_4 CMAKE_PREFIX_PATH PKG_CONFIG_PATH

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# Runs a command, and shows its output only if it fails.
quietly() { "$@" >"$WORK/output" 2>&1 || fail "$*"$'\n'"$(cat "$WORK/output")"; }

# expect TEXT COMMAND...: the command succeeds, and prints the text.
expect() {
  quietly "${@:2}"
  grep -qF -- "$1" "$WORK/output" || fail "${*:2} did not print \"$1\", but:"$'\n'"$(cat "$WORK/output")"
  echo "ok: ${*:2}"
}

# The wall's face is 5 m ahead and the capsule's radius is 0.3 m; the step is 0.3 m high.
expect_walk() { expect "the hero is 4.7 m ahead and 0.3 m up" "$@"; }

# Copies what a build needs into a new folder, which the test can then delete.
copy_sources() {
  mkdir "$1"
  (cd "$CHECKOUT" && cp -r CMakeLists.txt LICENSE README.md ./*.rockspec app cmake docs examples lua rules src "$WORK/$1")
}

# doc_block PAGE LANGUAGE TEXT: prints the page's code block in that language which holds the text.
doc_block() {
  awk -v fence="\`\`\`$2" -v text="$3" '
    inside && $0 == "```" { inside = 0; if (!found && index(block, text)) { printf "%s", block; found = 1 } }
    inside { block = block $0 "\n" }
    $0 == fence { inside = 1; block = "" }
    END { exit !found }' "$CHECKOUT/docs/$1" || fail "docs/$1 has no $2 block with \"$3\""
}

# Makes the project game/, in C alone, whose main.c is the example host. Standard input says how it gets lope.
make_game() {
  mkdir game
  cp "$CHECKOUT/examples/c_host/main.c" game
  printf 'cmake_minimum_required(VERSION 3.21)\nproject(game C)\nadd_executable(game main.c)\n' >game/CMakeLists.txt
  cat >>game/CMakeLists.txt
}

# Adds the program `replay` to that project.
add_replay() {
  cp "$REPLAY.c" game
  printf 'add_executable(replay replay.c)\ntarget_link_libraries(replay PRIVATE lope::lope)\n' >>game/CMakeLists.txt
}

# build SOURCES FOLDER [CMAKE OPTION...]
build() {
  quietly cmake -S "$1" -B "$2" "${@:3}"
  quietly cmake --build "$2" --parallel 2
}

build_unoptimised() { build "$@" -G Ninja -DCMAKE_BUILD_TYPE=Debug -DCMAKE_{C,CXX}_FLAGS_DEBUG=-O0; }

# Every link of an installed manual leads to a file.
check_links() {
  local page link count=0
  while IFS=: read -r page link; do
    [[ $link == *://* || -e ${page%/*}/${link#](} ]] || fail "$page has a link to ${link#](}, which is not installed"
    count=$((count + 1))
  done < <(grep -roE --include='*.md' '\]\([^)#]+' "$1/share/doc/lope")
  ((count > 100)) || fail "the manual has only $count links"
  echo "ok: the manual's $count links"
}

# Runs the tool, both modules and a C host from an installed tree.
check_prefix() {
  local prefix=$1
  check_links "$prefix"
  cp "$SUPPORT/walk.lua" .
  expect_walk "$prefix/bin/lope" run walk.lua
  expect_walk env "LUA_CPATH=$prefix/lib/lua/5.4/?.so" lua5.4 walk.lua
  expect_walk env "LUA_CPATH=$prefix/lib/lua/5.1/?.so" luajit walk.lua
  local levels=("$prefix"/share/lope/examples/levels/*.obj)
  expect "paths.svg" "$prefix/bin/lope" sim "${levels[0]}" --characters 2 --seconds 1 --plot paths.svg
  rm -rf host
  build "$prefix/share/lope/examples/c_host" host "-DCMAKE_PREFIX_PATH=$prefix"
  expect_walk host/c_host
}
