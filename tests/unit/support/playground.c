// A small world with some of everything in it, and the checks that any world must pass.
#include "support/playground.h"

#include <string.h>

#include "base/maths.h"
#include "base/vec.h"

#define MOST_CHECKED 256

#define TRY(call)                                                                                                      \
  do {                                                                                                                 \
    lope_status status_ = (call);                                                                                      \
    if (status_) return status_;                                                                                       \
  } while (0)

#define COMMON_RULES                                                                                                   \
  "local rules = require 'lope.rules'\n"                                                                               \
  "rules.extends 'action_rpg'\n"                                                                                       \
  "rules.vars { pulls = 0, lit = false, drift = rules.vec3(0, 1, 0), hook = rules.anchor() }\n"                        \
  "rules.timer 'pulse' { fire = function(c) c.vars.lit = not c.vars.lit; c:emit('pulse', { n = 1 }) end }\n"           \
  "rules.button 'pull' { press = { 'Movement.Pull' } }\n"                                                              \
  "rules.state 'Movement.Pull' {\n"                                                                                    \
  "  duration = 0.2, cooldown = 1, cost = { energy = 5 },\n"                                                           \
  "  enter = function(c)\n"                                                                                            \
  "    c.vars.pulls, c.vars.hook = c.vars.pulls + math.random(3), c:raycast(c.eye, c.up * -5)\n"                       \
  "    c:start_timer('pulse', 0.5)\n"                                                                                  \
  "    c:set_speed_modifier('winded', 0.8, 2)\n"                                                                       \
  "  end,\n"                                                                                                           \
  "  motion = function(c) c.velocity = c.forward * 3 + c.vars.drift end,\n"                                            \
  "}\n"

static const char *const editions[PLAYGROUND_EDITION_COUNT] = {
    COMMON_RULES "rules.tags { 'Status.Chilled' }\n"
                 "rules.stat 'focus' { max = 10, regen = 1, period = 0.5 }\n",
    COMMON_RULES "rules.remove 'UnusualSkills.JumpDash'\n"
                 "rules.motor { radius = 0.35, height = 1.9 }\n"
                 "rules.vars { aura = 1 }\n"
                 "rules.gait 'Amble' { speed = 1, requires = { 'Button.amble' }, priority = 9 }\n"
                 "rules.button 'amble' {}\n",
    COMMON_RULES "rules.state 'Movement.Pull' { forbid = {} }\n",
};

static const void *read_rules(void *user, const char *path, size_t *size) {
  const char *source = editions[((const playground *)user)->edition];
  *size = strlen(source);
  return strcmp(path, PLAYGROUND_RULES) == 0 ? source : NULL;
}

lope_world_def playground_def(playground *ground) {
  lope_world_def def;
  lope_world_def_init(&def, sizeof def);
  def.rules = PLAYGROUND_RULES;
  def.reader = (lope_reader){read_rules, ground};
  return def;
}

static bool move_platform(void *user, lope_world *world, uint64_t tick) {
  double phase = (double)(tick % 400) / 400 * 2 * VEC_PI;
  lope_quat turn = {0, maths_sin(phase / 2), 0, maths_cos(phase / 2)};
  lope_collider_move(world, ((playground *)user)->platform, (lope_vec3){4, 0.5, 4 + maths_sin(phase)}, &turn);
  return true;
}

static lope_status add_box(lope_world *world, lope_vec3 center, lope_vec3 size, lope_collider *collider) {
  lope_box_def def = {sizeof def, center, size, {0, 0, 0, 1}, (const char *[]){"Surface.Stone"}, 1};
  return lope_collider_add_box(world, &def, collider);
}

static lope_status add_colliders(playground *ground) {
  static const double ramp[] = {-2, 0, 3, -2, 0, 6, -6, 2, 6, -6, 2, 3};
  static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
  lope_world *world = ground->world;
  TRY(add_box(world, (lope_vec3){0, -0.5, 0}, (lope_vec3){16, 1, 16}, NULL));
  TRY(add_box(world, (lope_vec3){-4, 0.6, -4}, (lope_vec3){3, 1.2, 3}, NULL));
  TRY(add_box(world, (lope_vec3){0, 1.5, -4}, (lope_vec3){3, 3, 3}, NULL));
  TRY(add_box(world, (lope_vec3){0, 0.1, 0}, (lope_vec3){1, 0.2, 1}, NULL));
  TRY(add_box(world, (lope_vec3){4, 0.5, 4}, (lope_vec3){3, 0.4, 3}, &ground->platform));
  lope_mesh_def mesh = {sizeof mesh, ramp, 4, indices, 2, .rotation = {0, 0, 0, 1}};
  return lope_collider_add_mesh(world, &mesh, NULL);
}

lope_status playground_add_scenery(playground *ground) {
  lope_world *world = ground->world;
  TRY(add_colliders(ground));
  lope_volume_def water = {sizeof water, {5, 1.5, -4}, {4, 3, 6}, .water = true};
  TRY(lope_volume_add(world, &water, NULL));
  lope_ladder_def ladder = {sizeof ladder, {0, 0, -2.5}, 3, 0, 0.8};
  TRY(lope_ladder_add(world, &ladder, NULL));
  lope_world_before_tick(world, move_platform, ground);
  return LOPE_OK;
}

lope_status playground_add_characters(playground *ground) {
  static const lope_vec3 places[PLAYGROUND_CHARACTERS] = {{-4, 0, -2}, {0, 0, -2}, {5, 0, -3}, {4, 0.7, 4}, {0, 0, 3}};
  for (int i = 0; i < PLAYGROUND_CHARACTERS; i++) {
    lope_character_def def = {sizeof def, places[i], .solid = i % 2 == 0, .has_hull = true};
    TRY(lope_character_spawn(ground->world, &def, &ground->characters[i]));
  }
  static const lope_point points[] = {{{1, 0, 0}, true}, {{-1, 0, 0}, false}};
  static const lope_component components[] = {{"door", NULL, {0, 0, 1}}, {"door", "handle", {0, 1, 1}}};
  lope_object_def object = {sizeof object, {-5, 0, 0}, 0, {1, 1, 1}, points, 2, components, 2, true};
  return lope_object_add(ground->world, &object, &ground->object);
}

lope_status playground_open(playground *ground, const lope_world_def *def) {
  TRY(lope_world_create(def, &ground->world, NULL));
  TRY(playground_add_scenery(ground));
  return playground_add_characters(ground);
}

// At first each goes straight ahead, into what it faces.
lope_command playground_command(uint64_t tick, uint32_t id) {
  uint64_t mixed = (tick / 8 * 31 + id) * 0x9e3779b97f4a7c15u;
  return (lope_command){.forward = 1, .yaw = (float)(tick / 40 * id % 7), .buttons = mixed >> 32 & mixed >> 48};
}

static size_t list_characters(lope_world *world, uint32_t ids[MOST_CHECKED]) {
  size_t count = 0;
  lope_world_list(world, LOPE_HANDLE_CHARACTER, ids, MOST_CHECKED, &count);
  return count < MOST_CHECKED ? count : MOST_CHECKED;
}

lope_status playground_play(lope_world *world, int ticks) {
  uint32_t ids[MOST_CHECKED];
  size_t count = list_characters(world, ids);
  for (int tick = 0; tick < ticks; tick++) {
    for (size_t i = 0; i < count; i++) {
      lope_command command = playground_command(lope_world_tick(world), ids[i]);
      TRY(lope_character_command(world, (lope_character){ids[i]}, &command));
    }
    TRY(lope_world_step(world, 1));
  }
  return LOPE_OK;
}

uint64_t playground_hash(lope_world *world) {
  uint64_t hash = 0;
  lope_world_hash(world, &hash);
  return hash;
}

static const char *check_character(lope_world *world, lope_character c) {
  lope_snapshot now;
  lope_animation animation;
  lope_debug_shape shapes[LOPE_MAX_DEBUG_SHAPES];
  size_t count;
  const char *explanation;
  if (lope_character_snapshot(world, c, &now, sizeof now) ||
      lope_character_animation(world, c, &animation, sizeof animation) ||
      lope_character_why_gait(world, c, &explanation) ||
      lope_character_debug_draw(world, c, LOPE_DEBUG_ALL, shapes, LOPE_MAX_DEBUG_SHAPES, &count))
    return lope_world_error(world)->message;
  if (!point_finite(now.position) || !point_finite(now.render_position)) return "a position is not finite";
  if (!point_finite(now.velocity) || !point_finite(now.ground_normal)) return "a velocity or normal is not finite";
  if (!isfinite(now.facing + now.planar_speed + now.radius + now.height + now.eye_height + now.immersion))
    return "a figure of the snapshot is not finite";
  if (!(animation.phase >= 0 && animation.phase <= 1)) return "an animation's phase is not from 0 to 1";
  return count <= LOPE_MAX_DEBUG_SHAPES ? NULL : "there are too many debug shapes";
}

static bool is_finite(const lope_value *value) {
  return value->type == LOPE_NUMBER ? isfinite(value->number)
                                    : value->type != LOPE_VECTOR || point_finite(value->vector);
}

const char *playground_check_values(lope_world *world) {
  for (const lope_event *event; (event = lope_world_next_event(world));)
    for (size_t i = 0; i < event->value_count; i++)
      if (!is_finite(&event->values[i].value)) return "an event's value is not finite";
  uint32_t ids[MOST_CHECKED];
  uint64_t hash = playground_hash(world);
  for (size_t i = 0, count = list_characters(world, ids); i < count; i++) {
    const char *fault = check_character(world, (lope_character){ids[i]});
    if (fault) return fault;
  }
  return playground_hash(world) == hash ? NULL : "reading a character changed the hash";
}

const char *playground_check_save(lope_world *world) {
  uint64_t hash = playground_hash(world);
  const void *bytes;
  size_t size;
  if (lope_world_save(world, &bytes, &size) || lope_world_restore(world, bytes, size))
    return lope_world_error(world)->message;
  return playground_hash(world) == hash ? NULL : "a save and its restore changed the hash";
}
