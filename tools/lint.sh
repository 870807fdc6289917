# shellcheck shell=bash
# The checks behind `./run lint`. Each takes the files that concern it, from the root of the repository.

check_format() { clang-format --dry-run --Werror "$@"; }

check_layers() { awk -f tools/layers.awk "$@"; }

check_shell() { shellcheck --external-sources --severity=warning "$@"; }

check_lua() { luacheck --quiet --no-color --codes "$@"; }

check_c() {
  configure "$ROOT/build-lint" -DLOPE_TESTS=ON -DLOPE_LTO=OFF -DCMAKE_BUILD_TYPE=Debug || return
  printf '%s\0' "$@" | xargs -0 -n 4 -P "$JOBS" clang-tidy --quiet -p build-lint 2>&1 |
    sed -E '/^[0-9]+ warnings? generated\.$/d'
}

# The language server reads the whole workspace that .luarc.json describes, whichever files are named.
check_types() {
  local server prefix scratch=$ROOT/build-lint/language-server output
  if ! server=$(command -v lua-language-server); then
    prefix=$(conda_package lua-language-server 3.17) || return
    server=$prefix/bin/lua-language-server
  fi
  output=$("$server" --check="$ROOT" --checklevel=Warning --logpath="$scratch/log" --metapath="$scratch/meta" 2>&1) &&
    [[ $output == *"no problems found"* ]] && return
  tr '\r' '\n' <<<"$output" | sed -E 's/\x1b\[[0-9;]*m//g; /^(Initializing|[>=]+ [0-9]+\/| *$)/d'
  return 1
}

# check NAME FUNCTION PATTERN [PATTERN TO LEAVE OUT]
check() {
  local matching
  mapfile -t matching < <(printf '%s\n' "${FILES[@]}" | grep -E "$3" | grep -vE "${4:-^$}")
  [[ ${#matching[@]} -gt 0 ]] || return 0
  say "$1: ${#matching[@]} files"
  "$2" "${matching[@]}" || FAILED+=("$1")
}

# Prints the files to check: those under the given paths, or all that are not ignored.
lint_files() {
  local path
  if [[ $# -gt 0 ]]; then
    find "$@" -type f -exec realpath --relative-to="$ROOT" {} +
  else
    git -C "$ROOT" ls-files --cached --others --exclude-standard | while read -r path; do
      [[ ! -f $ROOT/$path ]] || echo "$path"
    done
  fi
}

lint() {
  local listed
  listed=$(lint_files "$@") || fail "the files to check could not be listed"
  mapfile -t FILES <<<"$listed"
  FAILED=()
  cd "$ROOT" || exit
  check clang-format check_format '\.(c|h|cpp)$'
  check layers check_layers '^src/.*\.(c|h|cpp)$'
  check shellcheck check_shell '\.sh$|^run$|^\.ci/run$'
  check luacheck check_lua '\.(lua|rockspec)$'
  check lua-language-server check_types '^(lua|rules|app|examples)/.*\.lua$'
  # A benchmark's C++ needs Jolt's headers, and an example's Bullet's, which linting does not install.
  check clang-tidy check_c '\.(c|cpp)$' '^(tests/bench|examples)/.*\.cpp$'
  [[ ${#FAILED[@]} -eq 0 ]] || fail "lint failed: ${FAILED[*]}"
  say "No findings"
}
