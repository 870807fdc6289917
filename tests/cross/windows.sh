#!/usr/bin/env bash
# `./run dist windows`, and under wine: the scenarios, the modules under LuaJIT and Lua 5.4, and a host in C.
source tests/cross/support/scenarios.sh

CROSS=x86_64-w64-mingw32-
make_dist windows
check_licences mingw-w64 gcc-runtime
check_names "${CROSS}nm"

exports() { "${CROSS}objdump" -p "$@" | sed -n 's/^\s*\[ *[0-9]*\] \([A-Za-z_][A-Za-z0-9_]*\)$/\1/p' | sort; }
for version in 5.1 5.4; do
  [[ $(exports "$TREE/lib/lua/$version/lope.dll") == luaopen_lope ]] || fail "the $version module exports more"
done
grep -oP '^LOPE_API [^(]*\b\Klope_\w+(?=\()' src/lope.h | sort | diff - <(exports "$TREE"/bin/liblope*.dll) ||
  fail "the DLLs differ from lope.h"
! "${CROSS}objdump" -p "$TREE"/bin/* "$TREE"/lib/lua/*/lope.dll | grep 'DLL Name' | grep -viE 'kernel32|msvcrt|lua5[14]' ||
  fail "Windows lacks these"

LUAJIT=$KEPT/sources/luajit/src
if [[ ! -f $LUAJIT/luajit.exe ]]; then
  cmake -E chdir "$KEPT" cmake -P "$PWD/tests/cross/support/luajit_source.cmake"
  quietly make -C "$LUAJIT" "CROSS=$CROSS" TARGET_SYS=Windows CCOPT=-O0
fi
LUA=$KEPT/work/windows/sources/lua5.4/src
"${CROSS}gcc-posix" "$LUA/lua.c" "$TREE/bin/lua54.dll" -o "$WORK/lua.exe"
"${CROSS}gcc-posix" "-I$TREE/include" examples/c_host/main.c "-L$TREE/lib" -llope -o "$WORK/shared.exe"
"${CROSS}gcc-posix" "-I$TREE/include" examples/c_host/main.c "-L$TREE/lib" -llope -lstdc++ -static -o "$WORK/static.exe"
cp "$TREE"/bin/*.dll "$WORK"

# wine is kept from asking for Mono and Gecko, from adding to the desktop's menus, and from polling for gamepads.
export WINEPREFIX=$KEPT/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe,winebus.sys=" LC_ALL=C.UTF-8
unset DISPLAY WAYLAND_DISPLAY
mkdir -p "$WINEPREFIX"
trap 'wineserver --kill || true; rm -rf "$WORK"' EXIT
wineserver --persistent=60 >/dev/null 2>&1
wine wineboot >/dev/null 2>&1

for host in shared static; do
  [[ $(wine "$WORK/$host.exe") == *"the hero is 4.7 m ahead and 0.3 m up"* ]] || fail "the $host host in C"
done

check_hashes wine "$TREE/bin/lope.exe" run "$REPLAY.lua"
check_hashes env "LUA_CPATH=$TREE/lib/lua/5.1/?.dll" wine "$LUAJIT/luajit.exe" "$REPLAY.lua"

use_tool windows wine "$TREE/bin/lope.exe"
for scenario in host_api host_lifetimes; do
  run_scenario "tests/scenarios/$scenario.lua" env "LUA_CPATH=$TREE/lib/lua/5.1/?.dll" wine "$LUAJIT/luajit.exe"
  run_scenario "tests/scenarios/$scenario.lua" env "LUA_CPATH=$TREE/lib/lua/5.4/?.dll" wine "$WORK/lua.exe"
done
run_scenario tests/cross/support/windows.lua "$LOPE_BUILD_DIR/bin/lope" run
run_scenarios
finish
