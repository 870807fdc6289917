#!/usr/bin/env bash
# `cmake --install` into an empty prefix, which is then moved; hosts find it through CMake and pkg-config.
source tests/packaging/support/common.sh

quietly cmake --install "$LOPE_BUILD_DIR" --prefix "$WORK/first"
mv first prefix
prefix=$WORK/prefix
examples=$prefix/share/lope/examples
export PKG_CONFIG_PATH=$prefix/lib/pkgconfig

! grep -rIlF -e "$CHECKOUT/" -e "$WORK/first" prefix || fail "these files name the checkout or the first prefix"
! readelf -d prefix/bin/lope prefix/lib/*.so prefix/lib/lua/*/lope.so | grep -E 'RPATH|RUNPATH|NEEDED.*lua' ||
  fail "a binary has a search path, or links a shared Lua"
[[ -n $(find prefix/share/lope/types -name '*.lua') ]] || fail "the editor's type definitions are missing"
check_prefix "$prefix"

echo "The README's commands for an installed lope"
PATH=$prefix/bin:$PATH LOPE_LOVE=echo expect "--rules=" bash -ec "$(doc_block ../README.md sh "lope new")"

echo "find_package, static and shared"
doc_block guides/embedding.md cmake find_package | make_game
build game static "-DCMAKE_PREFIX_PATH=$prefix"
build game shared "-DCMAKE_PREFIX_PATH=$prefix" -DBUILD_SHARED_LIBS=ON
expect_walk static/game
expect "jumped" static/game action_rpg
expect_walk shared/game
expect "liblope.so" readelf -d shared/game

echo "pkg-config"
cd game
quietly bash -ec "$(doc_block guides/embedding.md sh pkg-config)"
expect_walk ./game
doc_block guides/embedding.md c "int main" >main.c
quietly bash -ec "$(doc_block guides/embedding.md sh pkg-config)"
expect "the hero is 3.7 m ahead" ./game
cd ..
expect "$(pkg-config --modversion lope)" prefix/bin/lope --version
cat >level.c <<'C'
#include <lope.h>
#include <stdio.h>
int main(int argc, char **argv) {
  lope_level_def def;
  lope_level_def_init(&def, sizeof def);
  def.path = argv[argc - 1];
  lope_level *level;
  if (lope_level_read(&def, &level, NULL)) return 1;
  lope_mesh_def mesh;
  lope_mesh_def_init(&mesh, sizeof mesh);
  lope_level_mesh(level, &mesh);
  printf("%zu triangles\n", mesh.triangle_count);
}
C
printf 'v 0 0 0\nv 1 0 0\nv 1 0 1\nv 0 0 1\nf 1 2 3 4\n' >square.obj
read -ra flags <<<"$(pkg-config --cflags --libs lope_import)"
quietly cc level.c "${flags[@]}" -o level
expect "2 triangles" ./level square.obj

echo "A host with its own Lua"
read -ra shared <<<"$(pkg-config --cflags --libs lope)"
read -ra static <<<"$(pkg-config --cflags --libs --static lope | sed 's/-llope/-l:liblope.a/')"
# own_lua PACKAGE LIBRARY VERSION
own_lua() {
  local headers
  read -ra headers <<<"$(pkg-config --cflags "$1")"
  quietly cc "$examples/c_host_lua/main.c" "${headers[@]}" "${static[@]}" "$2" -lm -rdynamic -o "static_$1"
  quietly cc "$examples/c_host_lua/main.c" "${headers[@]}" "$2" "${shared[@]}" -lm -rdynamic -o "shared_$1"
  expect "steered by Lua $3, the guard walked 3.0 m" "./static_$1"
  expect "steered by Lua $3, the guard walked 3.0 m" "./shared_$1"
}
own_lua luajit -lluajit-5.1 5.1
own_lua lua5.1 -l:liblua5.1.a 5.1
own_lua lua5.4 -l:liblua5.4.a 5.4
build "$examples/c_host_lua" own "-DCMAKE_PREFIX_PATH=$prefix"
expect "the guard walked 3.0 m" own/c_host_lua_static
expect "the guard walked 3.0 m" own/c_host_lua_shared

echo "The conversions in docs/guides/embedding.md"
doc_block guides/embedding.md c from_unreal >conversions.c
quietly cc -Iprefix/include conversions.c "$SUPPORT/axes.c" -lm -o axes
expect "Blender converts. Unity converts. Unreal converts." ./axes
