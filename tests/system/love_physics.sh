#!/usr/bin/env bash
# The example beside love.physics, in a real LÖVE with no window.
set -euo pipefail

MODULES=${LOPE_BUILD_DIR:-$PWD/build}/lib/lua/5.1
command -v love >/dev/null || { echo "skipped: love is not installed"; exit 77; }
[[ -f $MODULES/lope.so ]] || { echo "skipped: the module for LuaJIT was not built"; exit 77; }

LUA_CPATH="$MODULES/?.so" LD_PRELOAD=${LOPE_PRELOAD:-} ASAN_OPTIONS=detect_leaks=0 DISPLAY="" \
  timeout 60 love tests/system/support/love_physics
