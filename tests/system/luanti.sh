#!/usr/bin/env bash
# The mod in a real Luanti server. The scene's own checks are in support/luanti_scene/course.lua.
source tests/system/support/luanti.sh

serve course
expect 'add .lope. to the setting .secure\.trusted_mods.'

serve course "secure.trusted_mods = lope, scene" "lope.rules = $WORK/world/rules.lua"
expect 'listening on 127\.0\.0\.1:'
expect '30 of 30 mobs arrived'
expect '\[lope\] reloaded: .*Jog'
expect '\[lope\] reload_failed: .*rules\.lua:[0-9]+: .*sped'
expect 'the scene passed'
