// The built-in motions by name, and how the settings of lua/lope/motion_schema.lua lie in each one's struct.
#include "motor/motions.h"

#include <string.h>

#include "motor/traversal.h"
#include "script/marshal.h"

static const marshal_field swim_fields[] = {
    MARSHAL(motor_swim_settings, start_depth, FLOAT),
    MARSHAL(motor_swim_settings, end_depth, FLOAT),
    MARSHAL(motor_swim_settings, float_depth, FLOAT),
    MARSHAL(motor_swim_settings, rise_speed, FLOAT),
    MARSHAL(motor_swim_settings, drag, FLOAT),
    MARSHAL(motor_swim_settings, stroke, FLOAT),
    MARSHAL_END,
};

static const marshal_field ladder_fields[] = {
    MARSHAL(motor_ladder_settings, speed, FLOAT),
    MARSHAL(motor_ladder_settings, fast_speed, FLOAT),
    MARSHAL(motor_ladder_settings, slide_speed, FLOAT),
    MARSHAL(motor_ladder_settings, fast_with, TAGS),
    MARSHAL(motor_ladder_settings, slide_with, TAGS),
    MARSHAL(motor_ladder_settings, no_mount_with, TAGS),
    MARSHAL(motor_ladder_settings, rung, FLOAT),
    MARSHAL(motor_ladder_settings, push_off_speed, FLOAT),
    MARSHAL_AS("transition", motor_ladder_settings, transition_ticks, TICKS),
    MARSHAL_END,
};

static const marshal_field root_fields[] = {
    MARSHAL_LIST_OF("samples", motor_root_settings, curve, curve_count, VECTOR),
    MARSHAL_LIST_OF("yaws", motor_root_settings, yaws, yaw_count, RADIANS),
    MARSHAL_LIST_OF("shares", motor_root_settings, shares, share_count, FLOAT),
    MARSHAL(motor_root_settings, warp_to, INDEX, .of = RULESET_VAR),
    MARSHAL(motor_root_settings, stop_short, FLOAT),
    MARSHAL(motor_root_settings, max_distance, FLOAT),
    MARSHAL_AS("seconds", motor_root_settings, ticks, TICKS),
    MARSHAL(motor_root_settings, ease, CHOICE, .choices = motor_ease_names),
    MARSHAL(motor_root_settings, follows_stick, BOOL),
    MARSHAL(motor_root_settings, turns, BOOL),
    MARSHAL(motor_root_settings, gravity, BOOL),
    MARSHAL_END,
};

static const marshal_field probe_fields[] = {
    MARSHAL(motor_probe_settings, rest_reach, FLOAT),
    MARSHAL(motor_probe_settings, full_reach, FLOAT),
    MARSHAL(motor_probe_settings, full_reach_speed, FLOAT),
    MARSHAL(motor_probe_settings, max_height, FLOAT),
    MARSHAL(motor_probe_settings, max_depth, FLOAT),
    MARSHAL(motor_probe_settings, floor_drop, FLOAT),
    MARSHAL(motor_probe_settings, min_facing, FLOAT),
    MARSHAL(motor_probe_settings, forbidden_tag, STRING),
    MARSHAL_END,
};

static const marshal_field action_fields[] = {
    MARSHAL(motor_action, name, STRING),
    MARSHAL(motor_action, ends, CHOICE, .choices = motor_ending_names),
    MARSHAL(motor_action, ease, CHOICE, .choices = motor_ease_names),
    MARSHAL(motor_action, seconds, FLOAT),
    MARSHAL(motor_action, keep_speed, FLOAT),
    MARSHAL(motor_action, leap, FLOAT),
    MARSHAL(motor_action, clearance, FLOAT),
    MARSHAL_END,
};

static const marshal_field traversal_fields[] = {
    MARSHAL(motor_traversal_settings, chooser, INDEX, .of = RULESET_CHOOSER),
    MARSHAL(motor_traversal_settings, probe, INLINE, .fields = probe_fields),
    MARSHAL_LIST_OF("action_list", motor_traversal_settings, actions, action_count, RECORD, .fields = action_fields),
    MARSHAL(motor_traversal_settings, other, INLINE, .fields = action_fields),
    MARSHAL(motor_traversal_settings, min_approach_speed, FLOAT),
    MARSHAL_END,
};

static const struct built_in_motion {
  const motion_type *type;
  const marshal_field *fields; // NULL when it has no settings
  size_t size;
} built_in_motions[] = {
    {&motor_fly_motion, NULL, 0},
    {&motor_swim_motion, swim_fields, sizeof(motor_swim_settings)},
    {&motor_ladder_motion, ladder_fields, sizeof(motor_ladder_settings)},
    {&motor_root_motion, root_fields, sizeof(motor_root_settings)},
    {&motor_traversal_motion, traversal_fields, sizeof(motor_traversal_settings)},
};

static const struct built_in_motion *find_motion(const char *name) {
  for (size_t i = 0; i < sizeof built_in_motions / sizeof *built_in_motions; i++)
    if (strcmp(name, built_in_motions[i].type->name) == 0) return &built_in_motions[i];
  return NULL;
}

void marshal_motion(marshal *m, ruleset_motion *motion) {
  lua_State *L = m->L;
  lua_getfield(L, -1, "motion");
  const struct built_in_motion *built_in = find_motion(luaL_checkstring(L, -1));
  if (!built_in) {
    luaL_error(L, "the library has no motion \"%s\"", lua_tostring(L, -1));
    return;
  }
  motion->type = built_in->type;
  lua_getfield(L, -2, "settings");
  if (built_in->fields) {
    void *settings = loader_new(L, m->load, 1, built_in->size);
    marshal_fields(m, built_in->fields, settings);
    motion->settings = settings;
  }
  lua_pop(L, 2);
}
