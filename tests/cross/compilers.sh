#!/usr/bin/env bash
# One 10,000-tick run through every state gives the same hashes under gcc and clang, at -O0 and at -O3 with every
# instruction that this processor has.
source tests/cross/support/common.sh

missing=0
for compiler in gcc clang; do
  if ! command -v "$compiler" >/dev/null; then
    echo "SKIP: $compiler is not installed"
    missing=77
    continue
  fi
  check "$compiler-O0" env "-DCMAKE_C_COMPILER=$compiler" -DCMAKE_C_FLAGS=-O0
  check "$compiler-O3-native" env "-DCMAKE_C_COMPILER=$compiler" "-DCMAKE_C_FLAGS=-O3 -march=native"
done
exit "$missing"
