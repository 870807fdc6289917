// Random input among every kind of collider, moving, turning and edited, judged on each tick by independent geometry.
// Usage: bench_collider_soak [CHARACTER_TICKS [SEED]]
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "collider_soak/yard.h"
#include "support/shapes.h"

#define CHARACTERS 40
#define YARD_TICKS 500
#define TOLERANCE_METRES 0.001
#define ROUND_METRES 0.005
#define SUPPORT_METRES 0.03 // how far beyond the hull its ground may be, with the skin
#define MOST_SHOWN 12

static const char RULES[] = "local rules = require 'lope.rules'\n"
                            "rules.extends 'action_rpg'\n"
                            "rules.tags { 'Veil' }\n"
                            "rules.motor { passes_through = { 'Veil' } }\n"
                            "rules.state 'Drop' { passes_through = { 'OneWay' }, duration = 0.1 }\n";

typedef struct runner {
  lope_character handle;
  lope_snapshot before, now;
  bool pinned, was_pinned; // it got `stuck` or `crushed` in this tick, and in the one before
  bool crushed;
  int dropping; // ticks
} runner;

typedef struct soak {
  yard yard;
  uint64_t seed;
  runner runners[CHARACTERS];
  bool edited; // since the last tick
} soak;

static struct {
  long ticks, grounded[LOPE_SHAPE_GRID + 1], carried, swimming, climbing, traversals, pinned, faults;
  double metres;
} total;

static const char *const SHAPES[] = {"box", "mesh", "sphere", "capsule", "cylinder", "convex", "heightfield", "grid"};

static const void *read_rules(void *user, const char *path, size_t *size) {
  (void)user;
  *size = sizeof RULES - 1;
  return strcmp(path, "soak.lua") == 0 ? RULES : NULL;
}

static void fault(const soak *s, const runner *r, const char *what, const yard_thing *t) {
  if (++total.faults > MOST_SHOWN) return;
  printf("seed %llu, tick %llu, character %u: %s", (unsigned long long)s->seed,
         (unsigned long long)lope_world_tick(s->yard.world), r->handle.id, what);
  if (t) printf(" %s %u%s", SHAPES[t->solid.shape], t->collider.id, t->carries ? ", which carries" : "");
  puts(s->edited ? ", after an edit" : "");
  for (const lope_snapshot *c = &r->before; c; c = c == &r->now ? NULL : &r->now)
    printf("  at %.4f %.4f %.4f, velocity %.3f %.3f %.3f, height %g, ground %u, %s\n", c->position.x, c->position.y,
           c->position.z, c->velocity.x, c->velocity.y, c->velocity.z, c->height, c->ground.id,
           c->state ? c->state : c->motion);
}

// ---- Judging

static lope_vec3 above(lope_vec3 point, double metres) { return (lope_vec3){point.x, point.y + metres, point.z}; }

static bool is_far(const solid *s, lope_vec3 point, double metres) {
  lope_vec3 away = point_sub(point, s->pose.position);
  return point_dot(away, away) > (s->reach + metres) * (s->reach + metres);
}

// How far it reaches into a hull that has been widened by `margin`, or 0.
static double depth_in(const solid *s, const lope_snapshot *c, double margin) {
  if (is_far(s, c->position, c->height + margin)) return 0;
  lope_vec3 low = solid_own_place(s->pose, above(c->position, c->radius));
  lope_vec3 high = solid_own_place(s->pose, above(c->position, c->height - c->radius));
  return c->radius + margin - solid_clearance(s, low, high, c->radius + margin);
}

static void judge_against(const soak *s, const runner *r, const yard_thing *t) {
  const solid *shape = &t->solid;
  lope_vec3 moved = point_sub(point_sub(r->now.position, r->before.position),
                              point_sub(shape->pose.position, shape->previous.position));
  if (is_far(shape, r->now.position, r->now.height + fabs(moved.x) + fabs(moved.y) + fabs(moved.z))) return;
  bool is_round = shape->shape >= LOPE_SHAPE_SPHERE && shape->shape <= LOPE_SHAPE_CYLINDER;
  if (!shape->one_way && depth_in(shape, &r->now, 0) > (is_round ? ROUND_METRES : TOLERANCE_METRES))
    fault(s, r, "inside", t);
  // A body that was in something may leave it by any side.
  if (r->was_pinned || s->edited) return;
  double middle = fmin(r->before.height, r->now.height) / 2, radius = r->now.radius;
  lope_vec3 from = solid_own_place(shape->previous, above(r->before.position, middle));
  lope_vec3 to = solid_own_place(shape->pose, above(r->now.position, middle));
  if (!shape->one_way && point_length(point_sub(to, from)) > radius && solid_is_between(shape, from, to))
    fault(s, r, "through", t);
  if (!(shape->one_way || shape->count[0]) || r->dropping ||
      solid_turn(shape->pose.rotation, (lope_vec3){0, 1, 0}).y < 0.8)
    return;
  from = above(solid_own_place(shape->previous, above(r->before.position, radius)), -radius);
  to = above(solid_own_place(shape->pose, above(r->now.position, radius)), -radius);
  if (solid_top_is_between(shape, from, to)) fault(s, r, "down through the top of", t);
}

static void judge_ground(const soak *s, const runner *r) {
  const yard_thing *t = s->yard.things;
  while (t->collider.id != r->now.ground.id) t++;
  total.grounded[t->solid.shape]++;
  total.carried += t->carries;
  lope_vec3 foot = solid_own_place(t->solid.pose, above(r->now.position, r->now.radius));
  double reach = r->now.radius + SUPPORT_METRES;
  if (strcmp(r->now.motion, "walk") == 0 && solid_distance(&t->solid, foot, reach) >= reach &&
      solid_shelf_distance(&t->solid, foot, reach) >= reach)
    fault(s, r, "standing in the air over", t);
}

// It takes an edit to trap a body, or something that carries and something else; a grid or terrain can be both.
static void judge_pinning(const soak *s, const runner *r) {
  int touching = 0;
  bool carrying = false;
  for (const yard_thing *t = s->yard.things; t < s->yard.things + s->yard.count; t++) {
    // It is caught before it moves or crouches in that tick.
    if (depth_in(&t->solid, &r->before, r->now.radius) == 0 && depth_in(&t->solid, &r->now, r->now.radius) == 0)
      continue;
    touching += t->solid.count[0] || t->solid.shape == LOPE_SHAPE_MESH ? 2 : 1;
    carrying |= t->carries;
  }
  if (!s->edited && !(carrying && touching > 1))
    fault(s, r, r->crushed ? "crushed by nothing" : "stuck in nothing", NULL);
}

static void judge(const soak *s, const runner *r) {
  total.ticks++;
  total.metres += point_length(point_sub(r->now.position, r->before.position));
  total.swimming += strcmp(r->now.motion, "swim") == 0;
  total.climbing += strcmp(r->now.motion, "ladder") == 0;
  total.pinned += r->pinned;
  if (!point_finite(r->now.position) || !point_finite(r->now.velocity)) {
    fault(s, r, "not finite", NULL);
  } else if (r->pinned) {
    if (!r->was_pinned) judge_pinning(s, r);
  } else {
    for (int i = 0; i < s->yard.count; i++) judge_against(s, r, &s->yard.things[i]);
    if (r->now.ground.id) judge_ground(s, r);
  }
}

// ---- Playing

// In the air, near the ground or a thing.
static lope_vec3 free_place(yard *y) {
  for (;;) {
    lope_snapshot c = {.radius = 0.3, .height = 1.8};
    const yard_thing *near = &y->things[(int)yard_random(y, 0, y->count)];
    c.position = near == y->things ? point_add(y->middle, shapes_point(&y->random, YARD_METRES))
                                   : above(point_add(near->solid.pose.position, shapes_point(&y->random, 2.5)), 2);
    bool is_free = c.position.y > y->middle.y;
    for (int i = 0; is_free && i < y->count; i++) is_free = depth_in(&y->things[i].solid, &c, 0.05) == 0;
    if (is_free) return c.position;
  }
}

static void give_input(soak *s, runner *r) {
  yard *y = &s->yard;
  lope_command command = r->now.command;
  if (yard_chance(y, 0.02)) {
    lope_vec3 stick = shapes_point(&y->random, 1.5);
    command = (lope_command){(float)stick.x, 1, (float)yard_random(y, -3.2, 3.2), (float)stick.y, 0};
    if (yard_chance(y, 0.15)) command.right = command.forward = 0;
  }
  if (yard_chance(y, 0.1)) command.buttons ^= 1u << (int)yard_random(y, 0, 7);
  yard_check(y, lope_character_command(y->world, r->handle, &command));
  if (yard_chance(y, 0.002))
    yard_check(y, lope_character_set_velocity(y->world, r->handle, shapes_point(&y->random, 60)));
  if (yard_chance(y, 0.002)) yard_check(y, lope_character_set_stat(y->world, r->handle, "energy", 100));
  if (yard_chance(y, 0.0005)) lope_character_request(y->world, r->handle, "Movement.Fly");
  if (yard_chance(y, 0.01)) lope_character_cancel(y->world, r->handle, "Movement.Fly");
  r->dropping -= r->dropping > 0;
  if (yard_chance(y, 0.002) && !lope_character_request(y->world, r->handle, "Drop")) r->dropping = 16;
  lope_vec3 out = point_sub(r->now.position, y->middle);
  if (out.y < -4 || point_length(out) > 1.4 * YARD_METRES || yard_chance(y, r->pinned ? 0.2 : 0.002)) {
    yard_check(y, lope_character_teleport(y->world, r->handle, free_place(y)));
    yard_check(y, lope_character_set_velocity(y->world, r->handle, (lope_vec3){0, 0, 0}));
    r->pinned = true; // it is not pushed in its first tick, so a mover may have come over it
  }
  yard_check(y, lope_character_snapshot(y->world, r->handle, &r->before, sizeof r->before));
  r->was_pinned = r->pinned;
  r->pinned = r->crushed = false;
}

static void take_events(soak *s) {
  for (const lope_event *event; (event = lope_world_next_event(s->yard.world));) {
    total.traversals += event->type == LOPE_EVENT_TRAVERSAL;
    bool crushed = event->type == LOPE_EVENT_CRUSHED;
    if (!crushed && event->type != LOPE_EVENT_STUCK && event->type != LOPE_EVENT_SCRIPT_ERROR) continue;
    runner *r = s->runners;
    while (r->handle.id != event->character.id) r++;
    if (event->type == LOPE_EVENT_SCRIPT_ERROR) fault(s, r, event->message, NULL);
    r->pinned = true;
    r->crushed |= crushed;
  }
}

static void soak_yard(uint64_t seed) {
  static const uint32_t rates[] = {60, 60, 30, 120, 15};
  static const double distances[] = {0, 0, 3e3, 1e7};
  static soak s;
  memset(&s, 0, sizeof s);
  yard *y = &s.yard;
  y->random = s.seed = seed;
  y->middle = point_scale((lope_vec3){1, 0.01, -0.7}, distances[seed % 4]);
  lope_world_def def;
  lope_world_def_init(&def, sizeof def);
  def.rules = "soak.lua";
  def.reader.read = read_rules;
  def.tick_rate = rates[seed % 5];
  lope_error error;
  if (lope_world_create(&def, &y->world, &error)) puts(error.message), exit(EXIT_FAILURE);
  yard_build(y);
  for (int i = 0; i < CHARACTERS; i++) {
    runner *r = &s.runners[i];
    lope_character_def spawn = {sizeof spawn, free_place(y), .solid = i % 2, .has_hull = true};
    yard_check(y, lope_character_spawn(y->world, &spawn, &r->handle));
    yard_check(y, lope_character_snapshot(y->world, r->handle, &r->now, sizeof r->now));
    r->pinned = true;
  }
  for (int tick = 1; tick <= YARD_TICKS; tick++) {
    for (int i = 0; i < CHARACTERS; i++) give_input(&s, &s.runners[i]);
    if ((s.edited = yard_chance(y, 0.05))) yard_edit(y);
    yard_move(y, (double)tick / def.tick_rate);
    yard_check(y, lope_world_step(y->world, 1));
    take_events(&s);
    for (runner *r = s.runners; r < s.runners + CHARACTERS; r++) {
      yard_check(y, lope_character_snapshot(y->world, r->handle, &r->now, sizeof r->now));
      judge(&s, r);
    }
  }
  lope_world_destroy(y->world);
}

// A judge that saw nothing would pass anything, so it is first shown distances that were worked out by hand.
static bool judge_sees_faults(void) {
  static const struct {
    lope_shape shape;
    lope_vec3 half, point;
    double distance;
  } known[] = {
      {LOPE_SHAPE_BOX, {1, 2, 3}, {1.3, 2.4, 0}, 0.5},       {LOPE_SHAPE_SPHERE, {2, 2, 2}, {1.5, 2, 0}, 0.5},
      {LOPE_SHAPE_SPHERE, {1, 3, 2}, {0, 0, 2.5}, 0.5},      {LOPE_SHAPE_CAPSULE, {1, 3, 1}, {0.9, 3.2, 0}, 0.5},
      {LOPE_SHAPE_CYLINDER, {1, 3, 1}, {0, -3.3, 1.4}, 0.5}, {LOPE_SHAPE_HEIGHTFIELD, {1, 0, 1}, {2.3, 0.4, 1}, 0.5},
      {LOPE_SHAPE_GRID, {1, 1, 1}, {1, 1, 1}, 0.5}};
  static solid s = {.count = {2, 1, 2}, .cells = {{{CELL_SLAB}}}};
  bool sees = true;
  for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
    s.shape = known[i].shape;
    s.half = known[i].half;
    sees &= fabs(solid_distance(&s, known[i].point, 1) - known[i].distance) < 1e-6 &&
            solid_is_between(&s, (lope_vec3){0.9, 0.6, 0.4}, (lope_vec3){0.9, -0.1, 0.4});
  }
  s.cells[0][0][0] = CELL_SHELF;
  return sees && solid_top_is_between(&s, (lope_vec3){1, 2, 1}, (lope_vec3){1, 1.9, 1});
}

int main(int count, char **arguments) {
  long character_ticks = count > 1 ? (long)strtod(arguments[1], NULL) : 10000000;
  uint64_t seed = count > 2 ? strtoull(arguments[2], NULL, 10) : 1;
  if (!judge_sees_faults()) return puts("the judge is blind"), 1;
  while (total.ticks < character_ticks) soak_yard(seed++);
  bool met_all = total.carried && total.swimming && total.climbing && total.traversals;
  printf("Ticks standing on each kind:");
  for (int i = 0; i <= LOPE_SHAPE_GRID; i++) {
    printf(" %s %ld%s", SHAPES[i], total.grounded[i], i < LOPE_SHAPE_GRID ? "," : "\n");
    met_all &= total.grounded[i] > 0;
  }
  printf("Ticks carried %ld, swimming %ld, on ladders %ld, stuck or crushed %ld\n", total.carried, total.swimming,
         total.climbing, total.pinned);
  printf("%ld character-ticks over %.0f m, with %ld traversals: %ld faults\n", total.ticks, total.metres,
         total.traversals, total.faults);
  return total.faults > 0 || !met_all;
}
