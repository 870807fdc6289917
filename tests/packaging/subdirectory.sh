#!/usr/bin/env bash
# add_subdirectory, with cglm and Lua alone, under clang, in a host that wants shared libraries and fast maths.
# It is clang's build at -O0, and gives the same hashes.
source tests/packaging/support/common.sh

doc_block guides/embedding.md cmake add_subdirectory | make_game
copy_sources game/lope
add_replay
LDFLAGS=-fno-fast-math build_unoptimised game build -DCMAKE_C_COMPILER=clang -DCMAKE_C_FLAGS=-ffast-math \
  -DBUILD_SHARED_LIBS=ON -DLOPE_NAVMESH=OFF -DLOPE_ASSIMP=OFF -DLOPE_MESHOPT=OFF -DLOPE_WERROR=ON
rm -rf game
expect_walk build/game
check_long_run build/replay
! ldd build/game | grep -iE 'recast|detour|draco|meshopt|stdc|lua' || fail "the core alone should not need these"

echo "lope's own build needs no package that only an example uses"
mapfile -t absent < <(grep -rhoP 'find_package\(\K(?!lope)\w+' "$CHECKOUT/examples" | sort -u)
absent=("${absent[@]/#/-DCMAKE_DISABLE_FIND_PACKAGE_}")
quietly cmake -S "$CHECKOUT" -B bare "${absent[@]/%/=ON}"
