// Brings a body up to date with a scene that may have changed around it.
#include "solver/settle.h"

#include <string.h>

#include "base/digest.h"
#include "solver/escape.h"
#include "solver/nearby.h"
#include "solver/parting.h"
#include "solver/piece.h"
#include "solver/platform.h"

// Feet placed exactly on a 45 degree slope leave the foot sphere this share of its radius too low.
#define SLOPE_LIFT_SHARE 0.42

// A heightfield that leans by more than 45 degrees is no longer terrain.
#define LEAST_TERRAIN_Y 0.7

void solver_place(solver_body *body, lope_vec3 position) {
  *body = (solver_body){.position = position, .velocity = body->velocity, .flags = SOLVER_PLACED | SOLVER_CROWDED};
}

bool solver_is_placed(const solver_body *body) { return body->flags & SOLVER_PLACED; }

OUT_OF_LINE static uint32_t digest_of_frame(const lope_quat *frame) {
  return (uint32_t)digest_seal(0, digest_pose(1, (lope_pose){.rotation = *frame}));
}

static inline solver_standing standing_of(const solver_context *context, const solver_hull *hull,
                                          const solver_body *body) {
  uint32_t flags = (body->flags & (SOLVER_PLACED | SOLVER_CREASED | SOLVER_PINNED)) << 1 | body->grounded;
  if (RARELY(context->filter)) flags |= context->filter->key << 4;
  flags ^= (uint32_t)hull->flat_foot << 31;
  if (RARELY(context->frame)) flags ^= digest_of_frame(context->frame) << 4;
  return (solver_standing){body->position, hull->radius,  hull->height, hull->min_ground_y,
                           body->ground,   body->crusher, flags};
}

void solver_note_settled(const solver_context *context, const solver_hull *hull, const solver_body *body, bool stuck) {
  solver_cache *cache = context->cache;
  if (RARELY(!cache)) return;
  cache->settled = standing_of(context, hull, body);
  cache->stuck = stuck;
  // Other characters come and go without a revision, and one may be a side of the crease.
  bool fleeting = (body->flags & SOLVER_CREASED) || (RARELY(context->filter) && !context->filter->key) ||
                  (RARELY(context->intruders) && context->intruders->count);
  cache->settled_revision = fleeting ? 0 : context->scene->revision;
}

static inline uint64_t bits_apart(const void *a, const void *b, size_t size) {
  uint64_t first = 0, second = 0;
  memcpy(&first, a, size);
  memcpy(&second, b, size);
  return first ^ second;
}

#define APART(member) bits_apart(&a->member, &b->member, sizeof a->member)

// Member by member: a wide read of what was just written in narrow pieces stalls the processor.
static inline bool same_standing(const solver_standing *a, const solver_standing *b) {
  return !(APART(position.x) | APART(position.y) | APART(position.z) | APART(radius) | APART(height) |
           APART(min_ground_y) | APART(ground) | APART(crusher) | APART(flags));
}

OUT_OF_LINE static bool is_undisturbed(const solver_context *context, const solver_hull *hull,
                                       const solver_body *body) {
  solver_cache *cache = context->cache;
  // A way out for a pinned body may open anywhere.
  if (body->flags & SOLVER_PINNED)
    return cache->settled_revision == context->scene->revision && !context->scene->carrying_count;
  double reach = (double)hull->radius + 0.1;
  collide_bounds around = bounds_grow(bounds_at(body->position), reach);
  around.max.y += (double)hull->height;
  if (collide_changed_since(context->scene, cache->settled_revision, collide_bounds_from_frame(context->frame, around)))
    return false;
  cache->settled_revision = context->scene->revision;
  return true;
}

static inline bool known_settled(const solver_context *context, const solver_hull *hull, const solver_body *body) {
  const solver_cache *cache = context->cache;
  if (RARELY(!cache)) return false;
  solver_standing standing = standing_of(context, hull, body);
  if (RARELY(!same_standing(&standing, &cache->settled))) return false;
  return !RARELY((body->flags & SOLVER_PINNED) || cache->settled_revision != context->scene->revision) ||
         is_undisturbed(context, hull, body);
}

// Feet placed on a slope go straight up, so that a spawn point keeps its place on the map.
static bool lift_onto_slope(solver_work *work, lope_vec3 *feet) {
  solver_footing footing;
  if (!solver_find_landing(work, *feet, 0, SLOPE_LIFT_SHARE * work->radius, true, &footing) ||
      !solver_has_room(work, (lope_vec3){feet->x, footing.feet_y, feet->z}))
    return false;
  feet->y = footing.feet_y;
  return true;
}

// A gap that takes the hull but not its skin is tight, not a trap. This must be the very hull that
// `solver_shrink_to_fit` tries first, or the body would move with a smaller one, as only a stuck body may.
static bool squeeze_in(const solver_work *work, lope_vec3 *feet) {
  solver_work bare = *work;
  bare.radius -= (double)SOLVER_SKIN_METRES;
  if (bare.axis_length > 0) bare.axis_length += (double)SOLVER_SKIN_METRES;
  bare.lift = solver_lift(&bare);
  solver_stance eased = solver_stance_of(work->body);
  eased.feet = *feet;
  if (!solver_ease_out(&bare, &eased.feet)) return false;
  // Which faces count depends on where the body stands, so the place is judged again as the next move will see it.
  bare.stance = &eased;
  solver_forget_nearby(&bare);
  bool fits = solver_is_free(&bare, eased.feet);
  solver_forget_nearby(&bare);
  if (fits) *feet = eased.feet;
  return fits;
}

static void free_body(solver_work *work, solver_body *body, solver_stance *stance, solver_report *report) {
  lope_vec3 *feet = &stance->feet;
  if (!collide_find(work->scene, body->crusher)) body->crusher = 0;
  bool is_free = solver_has_room(work, *feet) || lift_onto_slope(work, feet) || solver_ease_out(work, feet);
  if (!is_free && body->crusher) {
    report->crushed = true;
    report->crushed_by = body->crusher;
  } else if (!is_free && !squeeze_in(work, feet)) {
    is_free = solver_escape(work, feet);
    report->stuck |= !is_free;
  }
  if (is_free) body->crusher = 0;
  solver_set_flag(body, SOLVER_PINNED, !is_free);
}

static void check_support(solver_work *work, const solver_body *body, solver_stance *stance, bool displaced) {
  // A body that is placed with a vertical speed is left to land or leave by itself.
  if (!stance->grounded && !((body->flags & SOLVER_PLACED) && body->velocity.y == 0)) return;
  if (stance->grounded && !stance->creased && !displaced && stance->normal.y >= work->min_ground_y - 1e-6 &&
      solver_touches_ground(work, stance))
    return;
  stance->grounded = false;
  if (!solver_find_ground(work, stance, false)) solver_find_crease(work, stance);
}

// A walker that something was put on is pushed level and keeps its ground, where it can.
static void step_aside(solver_work *work, solver_stance *stance) {
  solver_piece piece;
  if (!stance->grounded || stance->creased || solver_is_free(work, stance->feet) ||
      solver_inside_solid(work, solver_center(work, stance->feet)))
    return;
  solver_overlap overlap;
  solver_deepest(work, stance->feet, 0, &overlap);
  if (overlap.depth < SOLVER_PIECE_SHARE * work->radius &&
      solver_walk_piece(work, stance, (lope_vec3){0, 0, 0}, SOLVER_PIECE_SHARE * work->radius, &piece) &&
      piece.stance.grounded)
    *stance = piece.stance;
}

// Terrain has no overhang, so a body that finds its own ground above it has had that raised, and goes up with it.
static void rise_with_terrain(solver_work *work, solver_body *body, solver_stance *stance) {
  const collide_collider *ground = stance->grounded ? collide_find(work->scene, stance->ground) : NULL;
  if (!ground || ground->shape->type->kind != LOPE_SHAPE_HEIGHTFIELD) return;
  collide_collider room;
  ground = collide_collider_in(work->frame, ground, &room);
  lope_vec3 up = collide_rotate(ground->pose.rotation, (lope_vec3){0, 1, 0});
  if (up.y < LEAST_TERRAIN_Y) return;
  // One-way terrain pushes nothing out, so the body is placed on it afresh, however little it rose.
  if (ground->one_way && solver_touches_ground(work, stance)) return;
  lope_vec3 from = solver_above(stance->feet, ground->one_way ? 0 : work->radius);
  double below_top = ground->bounds.max.y - stance->feet.y + (ground->one_way ? work->radius : 0);
  collide_ray ray = {from, point_scale(up, below_top / up.y), 1};
  collide_filter from_below = work->filter ? *work->filter : (collide_filter){0};
  from_below.all_sides = true;
  if (ray.delta.y > 0 && collide_cast(ground, &from_below, &ray))
    stance->feet = point_along(ray.from, ray.delta, ray.t);
  if (!ground->one_way) return;
  solver_set_flag(body, SOLVER_PLACED, true);
  work->stance = stance;
  solver_forget_nearby(work);
}

static void check_body(const solver_context *context, solver_work *work, solver_body *body, solver_report *report) {
  solver_stance stance = solver_stance_of(body);
  if (!(body->flags & SOLVER_PINNED) && !body->crusher) step_aside(work, &stance);
  lope_vec3 before = stance.feet;
  rise_with_terrain(work, body, &stance);
  free_body(work, body, &stance, report);
  if (stance.creased && context->crowd) {
    work->crowd = context->crowd;
    solver_forget_nearby(work);
  }
  lope_vec3 moved = point_sub(stance.feet, before);
  check_support(work, body, &stance, point_dot(moved, moved) > 0);
  work->stance = NULL;
  solver_take_stance(body, &stance);
  solver_set_flag(body, SOLVER_PLACED, false);
}

// Whether anything moved near the body, or overlaps it.
static bool ride_among_masses(solver_work *work, solver_body *body, solver_report *report) {
  solver_body before = *body;
  solver_report reported = *report;
  work->intruders->ridden = collide_rigid_body(work->scene, body->grounded ? body->ground : work->carrier);
  bool moved_about = solver_ride(work, body, report);
  // Ground with a mass carries the body, but not into a ceiling: then it is an intruder like any other.
  if (collide_rigid_body(work->scene, body->crusher)) {
    *body = before;
    *report = reported;
  }
  solver_find_intruders(work, before.position, body);
  return moved_about || work->intruders->count;
}

// Returns whether it changed or turned the body.
OUT_OF_LINE static bool settle_in_scene(const solver_context *context, const solver_hull *hull, uint32_t carrier,
                                        solver_body *body, solver_report *report) {
  solver_work work = solver_begin(context, hull, body->position);
  work.crowd = NULL;
  work.moves_cache = true;
  solver_body settled = *body;
  work.body = &settled;
  work.carrier = carrier;
  solver_report outcome = *report;
  bool may_carry = context->scene->carrying_count && !(body->flags & SOLVER_PLACED);
  bool moved_about = work.intruders && !solver_is_placed(body) ? ride_among_masses(&work, &settled, &outcome)
                                                               : may_carry && solver_ride(&work, &settled, &outcome);
  bool is_known = !moved_about && known_settled(context, hull, body);
  outcome.stuck = is_known && context->cache->stuck;
  if (!is_known) check_body(context, &work, &settled, &outcome);
  if (may_carry && !(settled.flags & SOLVER_PINNED)) moved_about |= solver_convey(&work, context->crowd, &settled);
  if (work.scratch->failed) return false;
  // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the same bits are what is meant
  bool unchanged = memcmp(body, &settled, sizeof settled) == 0;
  if (unchanged && !moved_about && !settled.crusher) solver_note_settled(context, hull, body, outcome.stuck);
  outcome.stuck |= report->stuck;
  *body = settled;
  *report = outcome;
  return !unchanged || outcome.carried_turn != 0;
}

bool solver_settle_carried(const solver_context *context, const solver_hull *hull, uint32_t carrier, solver_body *body,
                           solver_report *report) {
  bool changed = false;
  if (RARELY(context->scene->carrying_count || context->intruders || !known_settled(context, hull, body)))
    changed = settle_in_scene(context, hull, carrier, body, report);
  else if (RARELY(context->cache->stuck))
    report->stuck = true;
  if (!RARELY(body->flags & SOLVER_CROWDED)) return changed;
  if (context->crowd)
    solver_part(context, hull, body);
  else
    solver_set_flag(body, SOLVER_CROWDED | SOLVER_WADING, false);
  return true;
}

OUT_OF_LINE void solver_settle(const solver_context *context, const solver_hull *hull, solver_body *body,
                               solver_report *report) {
  solver_settle_carried(context, hull, 0, body, report);
}
