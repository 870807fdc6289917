#!/usr/bin/env bash
# `luarocks make` installs a module that works once the sources are gone.
# It is clang's build at -O3 with every instruction that this processor has, and gives the same hashes.
source tests/packaging/support/common.sh

copy_sources sources
cd sources
quietly luarocks lint ./*.rockspec
quietly env MAKEFLAGS=-j2 CC=clang CXX=clang++ CFLAGS=-march=native \
  luarocks --lua-version 5.1 --tree "$WORK/tree" make --deps-mode none
cd ..
rm -rf sources
cp "$SUPPORT/walk.lua" .
expect_walk env "LUA_CPATH=$WORK/tree/lib/lua/5.1/?.so" luajit walk.lua
check_hashes env "LUA_CPATH=$WORK/tree/lib/lua/5.1/?.so" luajit "$REPLAY.lua"
