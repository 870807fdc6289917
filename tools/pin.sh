# shellcheck shell=bash
# `./run pin`: writes the pinned recordings again, after raising the movement revision if movement has changed.

pin() {
  local header=src/motor/revision.h revision
  cd "$ROOT" || exit
  # A revision that was raised since the last commit need not rise again.
  if git diff --quiet HEAD -- "$header" && grep -q " differs, " <<<"$("$LOPE" run tests/scenarios/pins.lua)"; then
    revision=$(sed -n 's/^#define MOTOR_REVISION \([0-9]*\)u$/\1/p' "$header")
    sed -i "s/MOTOR_REVISION ${revision}u/MOTOR_REVISION $((revision + 1))u/" "$header"
    say "Movement has changed, so its revision is now $((revision + 1))"
    compile "$BUILD" lope_tool
  fi
  say "Writing tests/pins"
  "$LOPE" run tests/pins/write.lua tests/pins
  "$LOPE" run tests/scenarios/pins.lua
}
