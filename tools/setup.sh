# shellcheck shell=bash
# Installs what a command needs: Debian's packages, and from conda-forge the tools that Debian lacks.

say() { echo "==> $*" >&2; }

fail() {
  echo "run: $*" >&2
  exit 1
}

# Installs those of the given packages that are missing. Without apt it lists them, and lets the build find out.
need_packages() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    say "This is not Debian or Ubuntu, so nothing is installed for you. You need your system's equivalents of:"
    echo "    $*" >&2
    return
  fi

  local package installed missing=() as_root=()
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n')
  for package; do
    grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
  done
  [[ ${#missing[@]} -gt 0 ]] || return 0

  local by_hand="as root, run: apt-get update && apt-get install ${missing[*]}"
  if [[ $(id -u) -ne 0 ]]; then
    command -v sudo >/dev/null || fail "packages are missing, and there is no sudo; $by_hand"
    as_root=(sudo)
  fi
  say "Installing${as_root[*]:+ through sudo}: ${missing[*]}"
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  "${apt[@]}" update >&2 || say "apt-get update failed; trying with the lists that are here"
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >/dev/null ||
    fail "the packages could not be installed; $by_hand"
}

# conda_package NAME VERSION: prints the folder that holds the package, after installing it there the first time.
conda_package() {
  local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/lope/$1-$2
  if [[ ! -f $prefix/.complete ]]; then
    if ! command -v micromamba >/dev/null; then
      say "$1 comes from conda-forge through micromamba, which is not on your PATH. It is one file: see" \
        "\"Micromamba Installation\" in Mamba's manual, or run \`brew install micromamba\`. Then try again."
      return 1
    fi
    say "Installing $1 $2 from conda-forge, in $prefix"
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "$1=$2" >&2 || return 1
    touch "$prefix/.complete"
  fi
  echo "$prefix"
}

# Puts emscripten, and the node that comes with it, on the PATH. One that is there already is kept.
use_emscripten() {
  local prefix
  ! command -v emcc >/dev/null || return 0
  prefix=$(conda_package emscripten 3.1.58) || fail "the web needs emscripten as its compiler"
  PATH=$prefix/bin:$PATH
}
