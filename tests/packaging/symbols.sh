#!/usr/bin/env bash
# The libraries define what lope.h declares and nothing else, and the header compiles as C and as C++.
source tests/packaging/support/common.sh

lib=$LOPE_BUILD_DIR/lib
defined() { nm --defined-only --extern-only "$@" | awk 'NF == 3 { print $3 }' | sort; }

grep -oP '^LOPE_API [^(]*\b\Klope_\w+(?=\()' "$CHECKOUT/src/lope.h" | sort >declared
[[ -s declared ]] || fail "no declaration was found in lope.h"
defined "$lib/liblope.a" "$lib/liblope_import.a" | diff declared - || fail "the static libraries differ from lope.h"
defined -D "$lib/liblope.so" "$lib/liblope_import.so" | diff declared - || fail "the shared libraries differ from lope.h"
for version in 5.1 5.4; do
  [[ $(defined -D "$lib/lua/$version/lope.so") == luaopen_lope ]] || fail "the $version module exports more"
done
! nm --undefined-only "$lib/liblope.a" | grep -E ' lua[A-Z]?_' || fail "the core takes these from the host's Lua"
! ldd -r "$lib/liblope.so" "$lib/liblope_import.so" 2>&1 | grep 'undefined symbol' || fail "a library is incomplete"

printf '#include <lope.h>\nint main(void) { return lope_version()[0] == 0; }\n' >host.c
for compiler in "gcc -x c -std=c11" "clang -x c -std=c17" "g++ -x c++ -std=c++11" "clang++ -x c++ -std=c++20"; do
  read -ra command <<<"$compiler"
  quietly "${command[@]}" -Wall -Wextra -Wpedantic -Werror "-I$LOPE_BUILD_DIR/include" host.c "-L$lib" -llope -o host
  quietly env "LD_LIBRARY_PATH=$lib" ./host
done
