#!/usr/bin/env bash
# The long run and the pinned recordings give the same hashes on arm64, under qemu-user.
source tests/cross/support/common.sh

# From -O2 on, GCC would fuse multiplies and adds.
quietly cmake -S tests/cross/support -B "$KEPT/arm64" -G Ninja --toolchain "$PWD/cmake/toolchains/arm64.cmake" \
  -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS=-O2 -DCMAKE_CXX_FLAGS=-O2 -DCMAKE_EXE_LINKER_FLAGS=-static \
  -DLOPE_DRACO=OFF -DLOPE_MESHOPT=OFF -DLOPE_EXPAT=OFF -DLOPE_ZLIB=OFF -DLOPE_ZSTD=OFF -DLOPE_LTO=OFF
quietly cmake --build "$KEPT/arm64" --parallel "$(nproc)"
check_hashes qemu-aarch64 "$KEPT/arm64/replay"
