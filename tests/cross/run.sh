#!/usr/bin/env bash
# The long run gives the same hashes on arm64, under qemu-user. `./run test --cross` runs this.
source tests/cross/common.sh

# Installing Debian's arm64 Lua would add an architecture to the system, so apt fetches it with lists of its own.
LUA=$WORK/lua-arm64
if [[ ! -e $LUA/usr/lib/aarch64-linux-gnu/liblua5.4.a ]]; then
  mkdir -p "$LUA/lists/partial" "$LUA/cache"
  apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o "Dir::State::Lists=$LUA/lists"
    -o "Dir::Cache=$LUA/cache" -o Dir::State::status=/dev/null -o "APT::Sandbox::User=$(id -un)")
  "${apt[@]}" update
  (cd "$LUA" && "${apt[@]}" download liblua5.4-dev && dpkg-deb --extract liblua5.4-dev_*_arm64.deb .)
  rm -rf "$LUA/lists" "$LUA/cache"
fi

# Only cglm's headers, so that the cross compiler sees none of this machine's others.
mkdir -p "$WORK/include"
ln -sfn /usr/include/cglm "$WORK/include/cglm"

check arm64-O3 qemu-aarch64 -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
  -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc "-DCMAKE_C_FLAGS=-O3 -I$LUA/usr/include/aarch64-linux-gnu" \
  -DCMAKE_EXE_LINKER_FLAGS=-static "-DLOPE_CGLM_INCLUDE_DIR=$WORK/include" \
  "-DLOPE_LUA54_INCLUDE_DIR=$LUA/usr/include/lua5.4" "-DLOPE_LUA54_LIBRARY=$LUA/usr/lib/aarch64-linux-gnu/liblua5.4.a"
