# shellcheck shell=bash
# What the tests of windows share: a display of their own, a folder to work in, and waiting for what a program prints.
set -euo pipefail

ROOT=$PWD
BUILD=${LOPE_BUILD_DIR:-$ROOT/build}
export LOPE=$BUILD/bin/lope
PATIENCE_SECONDS=${PATIENCE_SECONDS:-90}

for program in love Xvfb xdotool; do
  command -v "$program" >/dev/null || { echo "skipped: $program is not installed"; exit 77; }
done
[[ -f $BUILD/lib/lua/5.1/lope.so ]] || { echo "skipped: the module for LuaJIT was not built"; exit 77; }

WORK=$(mktemp -d)
LOG=$WORK/log
window_pid="" display_pid="" helper_pids=() seen=0
export XDG_CACHE_HOME=$WORK/cache XDG_DATA_HOME=$WORK/data XDG_RUNTIME_DIR=$WORK
export SDL_VIDEODRIVER=x11 LIBGL_ALWAYS_SOFTWARE=1
unset LUA_PATH LUA_CPATH LOPE_LOVE
cd "$WORK"

clean_up() {
  for pid in $window_pid "${helper_pids[@]}"; do kill -KILL "$pid" 2>/dev/null || true; done
  [[ -z $display_pid ]] || kill "$display_pid" 2>/dev/null || true
  wait 2>/dev/null
  rm -rf "$WORK"
}
trap clean_up EXIT

fail() {
  echo "FAILED: $1" >&2
  [[ ! -f $LOG ]] || { grep -av '^trace ' "$LOG" | tail -n 20; grep -a '^trace ' "$LOG" | tail -n 3; } >&2
  exit 1
}

# until_true WHAT COMMAND...
until_true() {
  local what=$1 deadline=$((SECONDS + PATIENCE_SECONDS))
  shift
  until "$@"; do
    ((SECONDS < deadline)) || fail "gave up waiting for $what"
    [[ -z $window_pid ]] || kill -0 "$window_pid" 2>/dev/null || fail "the window closed before $what"
    sleep 0.05
  done
}

# Later calls of `expect` look only at what is printed from now on.
from_now() { seen=$(wc -l <"$LOG"); }

has_printed() {
  local line
  ! grep -qa '^Error: ' "$LOG" || fail "LÖVE met an error"
  line=$(awk -v seen="$seen" 'NR > seen && $0 ~ ENVIRON["PATTERN"] { print NR; exit }' "$LOG")
  [[ -n $line ]] && seen=$line
}

# expect WHAT PATTERN: waits for a line that matches, after the one that matched last.
expect() {
  PATTERN=$2 until_true "$1" has_printed
  echo "ok: $1"
}

# The value of a field in the line that matched last.
field() { sed -n "${seen}s/.* $1=\([^ ]*\).*/\1/p" "$LOG"; }

# Saves a file as an editor does.
save() { cat >"$1.new" && mv "$1.new" "$1"; }

# Keys do not repeat, so one that a busy machine is slow to release still counts once.
start_display() {
  Xvfb -displayfd 3 -screen 0 1280x720x24 -nolisten tcp -noreset -ardelay 60000 \
    3>"$WORK/display" 2>"$WORK/display.log" &
  display_pid=$!
  until_true "the display" grep -qs . "$WORK/display"
  DISPLAY=:$(<"$WORK/display")
  export DISPLAY
}

find_window() { WINDOW=$(xdotool search --onlyvisible --name '^lope' 2>/dev/null | tail -n 1) && [[ -n $WINDOW ]]; }

# open_window COMMAND...: starts it, and gives its window the keyboard. It is made small, which is quick to draw.
open_window() {
  [[ -n $display_pid ]] || start_display
  : >"$LOG"
  seen=0
  LD_PRELOAD=${LOPE_PRELOAD:-} ASAN_OPTIONS=detect_leaks=0 "$@" >"$LOG" 2>&1 &
  window_pid=$!
  # Until its first frame, the sandbox may still set the window's size itself.
  [[ $* != *--trace* ]] || until_true "the first frame" grep -qa '^trace ' "$LOG"
  until_true "the window" focus_window
}

focus_window() { find_window && xdotool windowsize "$WINDOW" 800 500 windowfocus "$WINDOW" 2>/dev/null; }

is_closed() { ! kill -0 "$1" 2>/dev/null; }

close_window() {
  local pid=$window_pid
  window_pid=""
  kill -TERM "$pid"
  until_true "the window to close" is_closed "$pid"
  wait "$pid" || fail "the program ended with status $?"
  ! grep -qa '^Error: ' "$LOG" || fail "LÖVE met an error"
}
