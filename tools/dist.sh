# shellcheck shell=bash
# `./run dist PLATFORM`: an installed tree in build/dist/PLATFORM with every library linked in, and an archive of it.

DIST=$(realpath -m "${LOPE_DIST:-$BUILD/dist}")
DIST_PACKAGES=(gcc cmake ninja-build patch libcglm-dev)
# Without link-time optimisation, which is for Linux alone, -O3 buys little but size.
CROSS_OPTIONS=("-DCMAKE_C_FLAGS_RELEASE=-O2 -DNDEBUG" "-DCMAKE_CXX_FLAGS_RELEASE=-O2 -DNDEBUG")

# install_tree NAME PREFIX [CMAKE OPTION...]: builds in a folder of that name, which is kept for the next time.
install_tree() {
  local folder=$DIST/work/$1 prefix=$2 settings=()
  [[ -z ${CI:-} ]] || settings+=(-DLOPE_WERROR=ON)
  # Only objects are kept, so that an option which was given last time does not linger.
  rm -f "$folder/CMakeCache.txt"
  configure "$folder" -DLOPE_BUNDLE=ON -DLOPE_NAVMESH=ON -DLOPE_DRACO=ON -DLOPE_MESHOPT=ON -DLOPE_EXPAT=ON \
    -DLOPE_ZLIB=ON -DLOPE_ZSTD=ON -DLOPE_TESTS=OFF \
    -DLOPE_EXAMPLES=OFF -DCMAKE_INSTALL_LIBDIR=lib "${settings[@]}" "${@:3}" "${OPTIONS[@]}"
  compile "$folder" lope_product
  rm -rf "$prefix"
  local strip=(--strip)
  [[ $PLATFORM != web ]] || strip=() # its tool is JavaScript
  cmake --install "$folder" --prefix "$prefix" "${strip[@]}" >/dev/null
}

# add_licence NAME FILE: for a part of the compiler's runtime that is linked in.
add_licence() { cp "$2" "$TREE/share/doc/lope/licences/$1.txt"; }

# pack_game MODULE NAME: the LÖVE example as one file, with the module inside it under that name.
pack_game() {
  local folder=$DIST/work/game-$PLATFORM
  rm -rf "$folder"
  cp -r "$ROOT/examples/love_minimal" "$folder"
  cp "$TREE/lib/lua/5.1/$1" "$folder/$2"
  (cd "$folder" && cmake -E tar cf "$TREE/share/lope/examples/love_minimal.love" --format=zip -- *)
}

dist_linux() {
  need_packages "${DIST_PACKAGES[@]}" g++ liblua5.4-dev liblua5.1-0-dev
  install_tree linux "$TREE"
  pack_game lope.so lope.so
}

dist_windows() {
  need_packages "${DIST_PACKAGES[@]}" g++-mingw-w64-x86-64-posix
  install_tree windows "$TREE" "${CROSS_OPTIONS[@]}" --toolchain "$ROOT/cmake/toolchains/windows.cmake"
  add_licence mingw-w64 /usr/share/doc/mingw-w64-common/copyright
  add_licence gcc-runtime /usr/share/doc/gcc-mingw-w64-base/copyright
  pack_game lope.dll lope.dll
}

dist_web() {
  need_packages "${DIST_PACKAGES[@]}"
  local home
  use_emscripten
  home=$(em-config EMSCRIPTEN_ROOT)
  install_tree web "$TREE" "${CROSS_OPTIONS[@]}" --toolchain "$home/cmake/Modules/Platform/Emscripten.cmake"
  add_licence emscripten "$home/LICENSE"
  add_licence musl "$home/system/lib/libc/musl/COPYRIGHT"
  add_licence llvm-runtime "$home/system/lib/libcxx/LICENSE.TXT"
}

# Each processor is built by itself, and every binary is then joined with its twin.
dist_macos() {
  need_packages "${DIST_PACKAGES[@]}" llvm
  local zig processor file
  zig=$(conda_package zig 0.13) || fail "macOS needs zig as its compiler"
  PATH=$zig/bin:$(llvm-config --bindir):$PATH
  for processor in arm64 x86_64; do
    install_tree "macos-$processor" "$DIST/work/macos-$processor/tree" "${CROSS_OPTIONS[@]}" -DCMAKE_STRIP= \
      --toolchain "$ROOT/cmake/toolchains/macos.cmake" "-DLOPE_MACOS_PROCESSOR=$processor"
  done
  rm -rf "$TREE"
  cp -a "$DIST/work/macos-arm64/tree" "$TREE"
  while read -r file; do
    llvm-lipo -create "$DIST"/work/macos-{arm64,x86_64}/tree/"$file" -output "$TREE/$file"
  done < <(cd "$TREE" && find bin lib -type f \( -name lope -o -name '*.a' -o -name '*.so' -o -name '*.dylib' \))
  add_licence llvm-runtime "$zig/lib/zig/libcxx/LICENSE.TXT"
  pack_game lope.so lope.dylib
}

# dist PLATFORM [CMAKE OPTION...]
dist() {
  PLATFORM=$1 TREE=$DIST/$1 OPTIONS=("${@:2}")
  say "Building for $PLATFORM"
  "dist_$PLATFORM"

  local name archive
  name=lope-$(sed -n 's/^#define LOPE_VERSION "\(.*\)"/\1/p' "$ROOT/src/lope.h")-$PLATFORM
  rm -rf "$DIST/work/$name"
  cp -a "$TREE" "$DIST/work/$name"
  if [[ $PLATFORM == windows ]]; then
    archive=$DIST/$name.zip
    cmake -E chdir "$DIST/work" cmake -E tar cf "$archive" --format=zip "$name"
  else
    archive=$DIST/$name.tar.gz
    tar -czf "$archive" -C "$DIST/work" "$name"
  fi
  rm -r "$DIST/work/$name"
  say "Made $TREE and $archive"
}
