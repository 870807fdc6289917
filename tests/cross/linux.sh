#!/usr/bin/env bash
# `./run dist linux`: its archive needs only the system's C and C++ libraries, and runs the LÖVE example in every form.
# It is built with every instruction that this processor has, so it also shows that GCC's use of them changes no hash.
source tests/cross/support/common.sh
MOST_MODULE_BYTES=4000000

make_dist linux -DCMAKE_C_FLAGS=-march=native
check_names nm
check_hashes "$TREE/bin/lope" run "$REPLAY.lua"
quietly "$TREE/bin/lope" run tests/scenarios/host_levels.lua

rm -r "$WORK"
source tests/system/support/window.sh
tar -xzf "$KEPT"/lope-*-linux.tar.gz --strip-components 1
! readelf -d bin/lope lib/*.so lib/lua/*/lope.so | grep NEEDED | grep -vE '\[(lib(c|m|stdc\+\+|gcc_s)\.|ld-linux)' ||
  fail "a player's machine may lack these"
[[ $(stat -c %s lib/lua/5.1/lope.so) -lt $MOST_MODULE_BYTES ]] || fail "the module is too large"

cp share/lope/examples/love_minimal.love game.love
mkdir folder
cmake -E chdir folder cmake -E tar xf ../game.love
cat "$(realpath "$(command -v love)")" game.love >fused
chmod +x fused
rm -r bin lib share
for game in "love game.love" "love folder" ./fused; do
  read -ra words <<<"$game"
  open_window env LUA_CPATH=nowhere "${words[@]}"
  xdotool keydown Left
  expect "$game runs" "^state_entered.Movement.Run"
  expect "$game falls off the ramp of its level" "^landed"
  xdotool keyup Left
  ! grep -iE 'recast|draco|meshopt|liblua5\.4' "/proc/$window_pid/maps" || fail "$game loaded these"
  close_window
done
