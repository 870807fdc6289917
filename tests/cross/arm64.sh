#!/usr/bin/env bash
# The long run gives the same hashes on arm64, under qemu-user.
source tests/cross/support/common.sh

# Only cglm's headers, so that the cross compiler sees none of this machine's others.
mkdir -p "$WORK/include"
ln -sfn /usr/include/cglm "$WORK/include/cglm"

check arm64-O3 qemu-aarch64 -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
  -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_C_FLAGS=-O3 \
  -DCMAKE_EXE_LINKER_FLAGS=-static "-DLOPE_CGLM_INCLUDE_DIR=$WORK/include"
