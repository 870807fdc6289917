#!/usr/bin/env bash
# `./run dist macos`. Nothing of it can be run here, so this reads the binaries.
source tests/cross/support/common.sh

[[ -n ${LOPE_THOROUGH:-} ]] || { echo "left to LOPE_THOROUGH=1: its first build takes ten minutes" && exit 77; }
make_dist macos
PATH=$(llvm-config --bindir):$PATH
check_licences llvm-runtime
check_names llvm-nm --arch=all

for file in "$TREE"/bin/lope "$TREE"/lib/liblope{,_import}.{a,dylib} "$TREE"/lib/lua/5.{1,4}/lope.so; do
  llvm-lipo "$file" -verify_arch arm64 x86_64 || fail "$file lacks a processor"
  [[ $file == *.a ]] || ! llvm-objdump --macho --arch=all --dylibs-used "$file" | grep '^\s' |
    grep -vE '/usr/lib/lib(System|iconv)\.|@rpath/(lib)?lope' || fail "$file needs these, which macOS lacks"
done
for module in "$TREE"/lib/lua/5.{1,4}/lope.so; do
  [[ $(llvm-objdump --macho --arch=all --private-header "$module" | grep -cw DYLIB) -eq 2 ]] ||
    fail "$module is no library"
  [[ $(llvm-nm --arch=all --defined-only --extern-only "$module" | grep -c ' _luaopen_lope$') -eq 2 ]] ||
    fail "$module lacks its opener"
  # The linker lets a module leave any name to its host, which has only Lua's to give.
  ! llvm-nm --arch=all -m "$module" | grep 'dynamically looked up' | grep -vE ' _luaL?_' || fail "$module lacks these"
done
