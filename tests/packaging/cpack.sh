#!/usr/bin/env bash
# The .deb and the tarball work where they are unpacked.
source tests/packaging/support/common.sh

quietly cpack --config "$LOPE_BUILD_DIR/CPackConfig.cmake" -B "$WORK/packages" -G "TGZ;DEB"
rm -rf packages/_CPack_Packages

mkdir tarball
tar -xzf packages/lope-*.tar.gz -C tarball --strip-components 1
check_prefix "$WORK/tarball"

dpkg-deb --extract packages/lope_*.deb deb
check_prefix "$WORK/deb/usr"
expect "libc6" dpkg-deb --field packages/lope_*.deb Depends
! dpkg-deb --field packages/lope_*.deb Depends | grep -e -dev || fail "the .deb needs a development package"
! grep rpath deb/usr/lib/pkgconfig/lope.pc || fail "the .deb's lope.pc sets a search path"
# Each Lua finds the module on its own default path, here moved under deb/.
for lua in lua5.4 luajit; do
  expect_walk env "LUA_CPATH=$("$lua" -e 'io.write(package.cpath)' | sed "s|/usr/|$WORK/deb/usr/|g")" "$lua" walk.lua
done
