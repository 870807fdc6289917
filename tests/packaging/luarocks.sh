#!/usr/bin/env bash
# `luarocks make` installs a module that works once the sources are gone.
source tests/packaging/support/common.sh

copy_sources sources
cd sources
quietly luarocks lint ./*.rockspec
quietly env MAKEFLAGS=-j2 luarocks --lua-version 5.1 --tree "$WORK/tree" make --deps-mode none
cd ..
rm -rf sources
cp "$SUPPORT/walk.lua" .
expect_walk env "LUA_CPATH=$WORK/tree/lib/lua/5.1/?.so" luajit walk.lua
