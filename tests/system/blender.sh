#!/usr/bin/env bash
# Blender builds and exports the example level, marked by names and by properties, and a character plays through both.
set -euo pipefail

command -v blender >/dev/null || { echo "skipped: blender is not installed"; exit 77; }
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

for way in names properties; do
  HOME=$work blender --background --factory-startup --python-exit-code 1 --python examples/marked/canal.py \
    -- "$work/$way.glb" "--by-$way" >"$work/log" 2>&1 || { cat "$work/log"; exit 1; }
  echo "by $way"
  CANAL=$work/$way.glb "${LOPE_BUILD_DIR:-build}/bin/lope" run tests/scenarios/scenes_example.lua
done
! grep -qa 'Canal-water' "$work/properties.glb" || { echo "the second level is marked by names too"; exit 1; }
