// Judges one character's tick by the yard's plain geometry.
#include <stdio.h>
#include <string.h>

#include "collider_soak/soak.h"

#define TOLERANCE_METRES 0.001
#define ROUND_METRES 0.005
#define SUPPORT_METRES 0.03 // how far beyond the hull its ground may be, with the skin
#define SKIN_METRES 0.01
#define MOST_SHOWN 2 // in each yard
#define NEAR_METRES 0.5

soak_totals total;
const char *const soak_shapes[] = {"box", "mesh", "sphere", "capsule", "cylinder", "convex", "heightfield", "grid"};

static void show_gaps(const runner *r, const yard_thing *t) {
  double before = soak_depth_in(&t->solid, t->solid.previous, &r->before, NEAR_METRES);
  double now = soak_depth_in(&t->solid, t->solid.pose, &r->now, NEAR_METRES);
  if (before + now == 0) return;
  printf("  the gap to %s %u%s%s%s went from %.4f to %.4f\n", soak_shapes[t->solid.shape], t->collider.id,
         t->solid.one_way ? " (one-way)" : "", t->carries ? " (carries)" : "", t->mass > 0 ? " (has a mass)" : "",
         NEAR_METRES - before, NEAR_METRES - now);
}

void soak_fault(const soak *s, const runner *r, const char *what, const yard_thing *t) {
  static uint64_t last_seed, shown;
  total.faults++;
  shown = s->seed == last_seed ? shown + 1 : 1;
  last_seed = s->seed;
  if (shown > MOST_SHOWN) return;
  printf("With the arguments 1 %llu %llu, character %u: %s", (unsigned long long)s->seed,
         (unsigned long long)lope_world_tick(s->yard.world), r->handle.id, what);
  if (t) printf(" %s %u", soak_shapes[t->solid.shape], t->collider.id);
  puts(s->edited ? ", after an edit" : "");
  for (const lope_snapshot *c = &r->before; c; c = c == &r->now ? NULL : &r->now)
    printf("  at %.4f %.4f %.4f, velocity %.3f %.3f %.3f, up %.3f %.3f %.3f, height %g, ground %u, %s\n", c->position.x,
           c->position.y, c->position.z, c->velocity.x, c->velocity.y, c->velocity.z, c->up.x, c->up.y, c->up.z,
           c->height, c->ground.id, c->state ? c->state : c->motion);
  for (int i = 0; i < s->yard.count; i++) show_gaps(r, &s->yard.things[i]);
}

static lope_vec3 above(const lope_snapshot *c, double metres) { return point_along(c->position, c->up, metres); }

static bool is_far(const solid *s, lope_pose pose, lope_vec3 point, double metres) {
  lope_vec3 away = point_sub(point, pose.position);
  return point_dot(away, away) > (s->reach + metres) * (s->reach + metres);
}

double soak_depth_in(const solid *s, lope_pose pose, const lope_snapshot *c, double margin) {
  if (is_far(s, pose, c->position, c->height + margin)) return 0;
  lope_vec3 low = solid_own_place(pose, above(c, c->radius));
  lope_vec3 high = solid_own_place(pose, above(c, c->height - c->radius));
  return c->radius + margin - solid_clearance(s, low, high, c->radius + margin);
}

// A flat foot touches a slope at its centre, so the capsule over it starts high enough to clear one at the limit.
static lope_snapshot capsule_of(const soak *s, lope_snapshot c) {
  double lift = s->pack->flat_foot ? (c.radius + SKIN_METRES) * (1 / cos(FLAT_FOOT_SLOPE_RADIANS) - 1) : 0;
  c.position = above(&c, lift);
  c.height -= lift;
  return c;
}

static bool comes_near(const runner *r, const solid *shape) {
  lope_vec3 moved = point_sub(point_sub(r->now.position, r->before.position),
                              point_sub(shape->pose.position, shape->previous.position));
  return !is_far(shape, shape->pose, r->now.position, r->now.height + fabs(moved.x) + fabs(moved.y) + fabs(moved.z));
}

static void judge_against(const soak *s, const runner *r, const lope_snapshot *capsule, const yard_thing *t) {
  const solid *shape = &t->solid;
  // What has a mass may overlap the body for as long as the host is told to push it out.
  uint64_t bit = (uint64_t)1 << (t - s->yard.things);
  if (r->pushed & bit) return;
  bool is_round = shape->shape >= LOPE_SHAPE_SPHERE && shape->shape <= LOPE_SHAPE_CYLINDER;
  if (!shape->one_way && soak_depth_in(shape, shape->pose, capsule, 0) > (is_round ? ROUND_METRES : TOLERANCE_METRES))
    soak_fault(s, r, "inside", t);
  // A body that was in something may leave it by any side.
  if (r->was_pinned || s->edited || r->had_pushed & bit) return;
  double middle = fmin(r->before.height, r->now.height) / 2, radius = r->now.radius;
  lope_vec3 from = solid_own_place(shape->previous, above(&r->before, middle));
  lope_vec3 to = solid_own_place(shape->pose, above(&r->now, middle));
  if (!shape->one_way && point_length(point_sub(to, from)) > radius && solid_is_between(shape, from, to))
    soak_fault(s, r, "through", t);
  lope_vec3 top = solid_turn(shape->pose.rotation, (lope_vec3){0, 1, 0}), down = {0, -radius, 0};
  if (!(shape->one_way || shape->count[0]) || r->dropping || point_dot(top, r->before.up) < 0.8 ||
      point_dot(top, r->now.up) < 0.8)
    return;
  // A flat sole that leans or turns may dip its rim, and its centre too, until the capsule over it rests.
  const lope_snapshot *later =
      point_dot(top, r->now.up) < 0.999 || !point_equal(r->before.up, r->now.up) ? capsule : &r->now;
  from = point_add(solid_own_place(shape->previous, above(&r->before, radius)), down);
  to = point_add(solid_own_place(shape->pose, above(later, radius)), down);
  if (solid_top_is_between(shape, from, to)) soak_fault(s, r, "down through the top of", t);
}

static void judge_ground(const soak *s, const runner *r) {
  const yard_thing *t = s->yard.things;
  while (t->collider.id != r->now.ground.id) t++;
  total.grounded[t->solid.shape]++;
  total.carried += t->carries;
  // What has a mass is met where it first touches the body, although it may have gone on by the end of that tick.
  if (t->mass > 0 && t->carries && r->before.ground.id != t->collider.id) return;
  lope_vec3 foot = solid_own_place(t->solid.pose, above(&r->now, r->now.radius));
  double reach = r->now.radius * (s->pack->flat_foot ? sqrt(2) : 1) + SUPPORT_METRES;
  if (strcmp(r->now.motion, "walk") == 0 && solid_distance(&t->solid, foot, reach) >= reach &&
      solid_shelf_distance(&t->solid, foot, reach) >= reach)
    soak_fault(s, r, "standing in the air over", t);
}

// A body is caught before it moves or crouches in that tick: where it was, or somewhere on the way that `carrier` took
// it.
static bool meets_on_the_way(const runner *r, const solid *carrier, const solid *other) {
  lope_pose own = {solid_own_place(carrier->previous, r->before.position), {0, 0, 0, 1}};
  lope_vec3 way = point_sub(solid_compose(carrier->pose, own).position, r->before.position);
  lope_snapshot carried = r->before;
  for (int steps = 1 + (int)(point_length(way) / carried.radius), i = 0; i <= steps; i++) {
    carried.position = point_along(r->before.position, way, (double)i / steps);
    if (soak_depth_in(other, other->pose, &carried, r->now.radius) > 0) return true;
  }
  return false;
}

static bool is_beside(const solid *s, lope_pose pose, const lope_snapshot *c) {
  return soak_depth_in(s, pose, c, c->radius) > 0;
}

// It takes an edit to trap a body, or something that carries and something else; a grid or terrain can be both.
static void judge_pinning(const soak *s, const runner *r) {
  int touching = 0;
  bool carrying = false;
  const yard_thing *first = s->yard.things, *end = first + s->yard.count;
  for (const yard_thing *t = first; t < end; t++) {
    bool met = is_beside(&t->solid, t->solid.pose, &r->before) || is_beside(&t->solid, t->solid.pose, &r->now);
    for (const yard_thing *by = first; by < end && !met; by++)
      met = by->carries &&
            (is_beside(&by->solid, by->solid.previous, &r->before) ||
             is_beside(&by->solid, by->solid.pose, &r->before)) &&
            (by == t || meets_on_the_way(r, &by->solid, &t->solid));
    if (!met) continue;
    touching += t->solid.count[0] || t->solid.shape == LOPE_SHAPE_MESH ? 2 : 1;
    carrying |= t->carries;
  }
  if (!s->edited && !(carrying && touching > 1))
    soak_fault(s, r, r->crushed ? "crushed by nothing" : "stuck in nothing", NULL);
}

void soak_judge(const soak *s, const runner *r) {
  total.ticks++;
  total.metres += point_length(point_sub(r->now.position, r->before.position));
  total.swimming += strcmp(r->now.motion, "swim") == 0;
  total.climbing += strcmp(r->now.motion, "ladder") == 0;
  total.pinned += r->pinned;
  total.pushes += r->pushed != 0;
  total.threaded += s->threaded;
  total.scripted += strcmp(r->now.motion, "script") == 0;
  total.turned += r->now.up.y != 1;
  total.turning += !point_equal(r->now.up, r->before.up);
  if (!point_finite(r->now.position) || !point_finite(r->now.velocity)) {
    soak_fault(s, r, "not finite", NULL);
  } else if (r->pinned) {
    if (!r->was_pinned) judge_pinning(s, r);
  } else {
    lope_snapshot capsule = capsule_of(s, r->now);
    for (const yard_thing *t = s->yard.things; t < s->yard.things + s->yard.count; t++)
      if (comes_near(r, &t->solid)) judge_against(s, r, &capsule, t);
    if (r->now.ground.id) judge_ground(s, r);
  }
}

// A judge that saw nothing would pass anything, so it is first shown distances that were worked out by hand.
bool soak_judge_sees_faults(void) {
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
    s.count[0] = s.count[2] = s.shape >= LOPE_SHAPE_HEIGHTFIELD ? 2 : 0;
    solid_measure(&s, 1);
    sees &= fabs(solid_distance(&s, known[i].point, 1) - known[i].distance) < 1e-6 &&
            solid_is_between(&s, (lope_vec3){0.9, 0.6, 0.4}, (lope_vec3){0.9, -0.1, 0.4});
  }
  s.cells[0][0][0] = CELL_SHELF;
  return sees && solid_top_is_between(&s, (lope_vec3){1, 2, 1}, (lope_vec3){1, 1.9, 1});
}
