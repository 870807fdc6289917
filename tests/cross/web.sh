#!/usr/bin/env bash
# `./run dist web`, and under node: the hashes, some scenarios, and a host in C that finds lope through CMake.
source tests/cross/support/scenarios.sh
source tools/setup.sh

make_dist web
use_emscripten
NODE=$(em-config NODE_JS | tr -d "[]'")
check_licences emscripten musl llvm-runtime
check_names "$(em-config LLVM_ROOT)/llvm-nm"

quietly emcmake cmake -S examples/c_host -B "$WORK/host" "-Dlope_DIR=$TREE/lib/cmake/lope" -DCMAKE_EXE_LINKER_FLAGS=-O1
quietly cmake --build "$WORK/host"
[[ $("$NODE" "$WORK/host/c_host.js") == *"the hero is 4.7 m ahead and 0.3 m up"* ]] || fail "the host in C"

check_hashes "$NODE" "$TREE/bin/lope.js" run "$REPLAY.lua"

use_tool web "$NODE" "$TREE/bin/lope.js"
# LOPE_SCENARIOS=. runs them all.
CHOSEN="base|collider_shapes|docs|gaits|host_api|host_levels|host_lifetimes|motor|nav_resolve|pack_files|pins"
CHOSEN+="|recordings|saves|states|tags|threads|view"
LOPE_SCENARIOS=${LOPE_SCENARIOS:-"/($CHOSEN)\.lua"} run_scenarios
finish
