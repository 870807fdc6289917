// Moving colliders: they carry riders, push what they hit, and crush what cannot give way. Conveyors carry too.
#include "solver/platform.h"

#include "base/maths.h"
#include "solver/escape.h"
#include "solver/move.h"
#include "solver/nearby.h"
#include "solver/piece.h"

// In one slice of the tick neither the body nor anything near it moves more than this share of the radius.
#define SLICE_SHARE 0.4
// Enough to push the smallest hull through a whole tick at the highest speed.
#define MAX_SLICES 50000

// At least how fast, in metres a tick, any part of the collider moves within `reach` of a point.
static double speed_near(const collide_collider *collider, lope_pose pose, lope_vec3 point, double reach) {
  double arm = point_length(point_sub(point, pose.position)) + reach;
  return point_length(point_sub(collider->pose.position, collider->motion->previous.position)) +
         arm * collide_turn_bound(collider->motion->previous.rotation, collider->pose.rotation);
}

static double hull_reach(const solver_work *work) { return work->radius + work->axis_length / 2; }

// What takes the body along in this tick, or NULL.
static const collide_collider *carrier_of(const solver_work *work, const solver_stance *stance) {
  const collide_collider *carrier = collide_find(work->scene, stance->grounded ? stance->ground : work->carrier);
  return carrier && carrier->moving ? carrier : NULL;
}

// The test that the world's frame makes with a collider's `swept`, so that a turned scene is sliced as it was upright.
static bool sweeps_near(const solver_work *work, const collide_collider *mover, lope_vec3 feet) {
  if (collide_turn_bound(mover->motion->previous.rotation, mover->pose.rotation) > 0) return true;
  collide_bounds local = collide_local_bounds(mover);
  collide_bounds swept = bounds_join(collide_bounds_to_world(solver_pose_at(work, mover, 0), local),
                                     collide_bounds_to_world(solver_pose_at(work, mover, 1), local));
  return bounds_meet(swept, solver_hull_bounds(work, feet, work->radius));
}

double solver_next_slice(solver_work *work, const solver_stance *stance) {
  lope_vec3 center = solver_center(work, stance->feet);
  double stride = SLICE_SHARE * work->radius, reach = hull_reach(work), slice = 0;
  collide_bounds around = collide_bounds_from_frame(work->frame, solver_hull_bounds(work, stance->feet, work->radius));
  solver_list_colliders(work, &work->scene->moving_index, around);
  for (size_t i = 0; i < work->scratch->slot_count; i++) {
    const collide_collider *mover = solver_collider_at(work, work->scratch->slots[i]);
    if (!bounds_meet(mover->motion->swept, around) || (work->frame && !sweeps_near(work, mover, stance->feet)))
      continue;
    lope_pose pose = solver_pose(work, mover);
    double gap = bounds_gap(collide_local_bounds(mover), bounds_at(collide_to_local(pose, center))) - reach;
    // One that is still far off may come half of the way at once, which leaves room for its turn to speed it up.
    double travel = bounds_greater(stride, gap / 2);
    double wait = travel / bounds_greater(travel, speed_near(mover, pose, center, reach + travel));
    if (slice == 0 || wait < slice) slice = wait;
  }
  // Moving ground is among those, but the ship under a mast may not be.
  const collide_collider *carrier = stance->grounded ? NULL : carrier_of(work, stance);
  if (!carrier) return slice;
  double speed = speed_near(carrier, solver_pose(work, carrier), center, reach);
  return bounds_lesser(slice > 0 ? slice : 1, stride / bounds_greater(stride, speed));
}

// The centre of the foot sphere, or of a flat foot, is the point that stays put on a platform that tilts.
static lope_vec3 follow(solver_work *work, const collide_collider *ground, lope_vec3 feet, double until,
                        solver_report *report) {
  lope_pose from = solver_pose(work, ground), to = solver_pose_at(work, ground, until);
  if (collide_turn_bound(from.rotation, to.rotation) == 0) return point_sub(to.position, from.position);
  lope_vec3 base = solver_above(feet, work->flat_foot ? 0 : work->radius);
  // The part of the turn between two rotations that is about the upright.
  lope_quat a = from.rotation, b = to.rotation;
  double y = b.y * a.w - b.w * a.y + b.x * a.z - b.z * a.x, w = b.w * a.w + b.x * a.x + b.y * a.y + b.z * a.z;
  report->carried_turn += (float)(2 * maths_atan2(w < 0 ? -y : y, fabs(w)));
  return point_sub(collide_to_world(to, collide_to_local(from, base)), base);
}

// The collider that reaches deepest into the hull, of those that are moving or of those that are not; or 0.
static uint32_t deepest_collider(solver_work *work, lope_vec3 feet, bool moving) {
  const solver_nearby *nearby = solver_cover(work, solver_hull_bounds(work, feet, 0));
  double least = SOLVER_TOLERANCE_METRES;
  uint32_t deepest = 0;
  for (size_t i = 0; i < nearby->face_count; i++) {
    solver_overlap overlap;
    uint32_t id = nearby->faces[i].collider;
    if (collide_find(work->scene, id)->moving != moving || !solver_overlap_of(work, feet, i, least, &overlap)) continue;
    least = overlap.depth;
    deepest = id;
  }
  return deepest;
}

// A search that runs out of planes was still closing in, as it does slowly beside a sloping rim. So it goes on afresh.
static bool push_free(solver_work *work, lope_vec3 feet, lope_vec3 shift, solver_piece *piece) {
  double limit = 0.99 * work->radius;
  return solver_slide_piece(work, feet, shift, limit, piece) ||
         (piece->planes.count == SOLVER_MAX_PLANES &&
          solver_slide_piece(work, feet, point_sub(piece->stance.feet, feet), limit, piece));
}

// Finds a free place for a stance that has been carried by `shift`, or that something has moved into.
static bool give_way(solver_work *work, solver_stance *stance, lope_vec3 shift, lope_vec3 *velocity, bool *shoved) {
  solver_piece piece;
  bool grounded = stance->grounded;
  if (grounded && !stance->creased) {
    solver_stance lifted = *stance;
    lifted.feet.y += shift.y;
    lifted.contact_y += shift.y;
    if (solver_walk_piece(work, &lifted, solver_level(shift), work->radius - fabs(shift.y), &piece) &&
        piece.stance.grounded) {
      *stance = piece.stance;
      *shoved |= piece.planes.count > 0;
      return true;
    }
  }
  if (!push_free(work, stance->feet, shift, &piece)) return false;
  *stance = piece.stance;
  *shoved |= piece.planes.count > 0;
  if (grounded && !solver_find_ground(work, stance, false)) solver_find_crease(work, stance);
  // A ceiling that comes down ends a rise, as one that stands still does.
  for (int i = 0; i < piece.planes.count; i++)
    if (piece.planes.list[i].normal.y < -0.7 && velocity->y > 0) velocity->y = 0;
  return true;
}

bool solver_touches_ground(solver_work *work, const solver_stance *stance) {
  const solver_nearby *nearby = solver_cover(work, solver_hull_bounds(work, stance->feet, SOLVER_TOUCH_METRES));
  for (size_t i = 0; i < nearby->face_count; i++) {
    solver_overlap touch;
    if (nearby->faces[i].collider == stance->ground &&
        solver_overlap_of(work, stance->feet, i, -SOLVER_TOUCH_METRES, &touch) && touch.normal.y > 0)
      return true;
  }
  return false;
}

// Returns the collider that crushed the body, or 0.
static uint32_t pass_time(solver_work *work, solver_stance *stance, double until, lope_vec3 *velocity,
                          solver_report *report) {
  const collide_collider *ground = carrier_of(work, stance);
  lope_vec3 shift = ground ? follow(work, ground, stance->feet, until, report) : (lope_vec3){0, 0, 0};
  work->time = until;
  solver_forget_nearby(work);
  if (!ground && !deepest_collider(work, stance->feet, true)) return 0;
  // A push heeds no other character, so it may leave two overlapping.
  work->crowded |= !ground;
  if (give_way(work, stance, shift, velocity, &report->shoved)) return 0;
  uint32_t mover = deepest_collider(work, point_add(stance->feet, shift), true);
  return mover ? mover : stance->ground;
}

// A crushed body overlaps too deeply to be pushed with any sense of sides. It only goes along with its ground.
static void carry_crushed(solver_work *work, solver_stance *stance, double until, solver_report *report) {
  const collide_collider *ground = carrier_of(work, stance);
  lope_vec3 shift = ground ? follow(work, ground, stance->feet, until, report) : (lope_vec3){0, 0, 0};
  work->time = ground ? until : 1;
  solver_forget_nearby(work);
  if (!ground || deepest_collider(work, point_add(stance->feet, shift), false)) return;
  stance->feet = point_add(stance->feet, shift);
  stance->contact_y += shift.y;
}

static void pass_tick(solver_work *work, solver_body *body, double slice, solver_report *report) {
  solver_stance stance = solver_stance_of(body);
  // Ground that was teleported before it moved on has left the body behind.
  if (stance.grounded && carrier_of(work, &stance) && !solver_touches_ground(work, &stance)) stance.grounded = false;
  lope_vec3 velocity = vec_widen(body->velocity);
  for (int i = 0; slice > 0 && i < MAX_SLICES; i++) {
    double until = bounds_lesser(1, work->time + slice);
    if (body->crusher) {
      carry_crushed(work, &stance, until, report);
    } else if ((body->crusher = pass_time(work, &stance, until, &velocity, report))) {
      report->crushed = true;
      report->crushed_by = body->crusher;
    }
    slice = work->time < 1 ? solver_next_slice(work, &stance) : 0;
  }
  solver_take_stance(body, &stance);
  if (work->crowded) body->flags |= SOLVER_CROWDED;
  body->velocity = vec_narrow(velocity);
}

bool solver_ride(solver_work *work, solver_body *body, solver_report *report) {
  solver_work during = *work;
  during.time = 0;
  during.riding = true;
  solver_stance stance = solver_stance_of(body);
  double slice = solver_next_slice(&during, &stance);
  if (slice == 0) return false;
  report->near_mover = true;
  // A body that was wedged before anything moved is not crushed for that.
  bool wedged = (body->flags & SOLVER_PINNED) && !body->crusher;
  if (!wedged || solver_shrink_to_fit(&during, body->position)) pass_tick(&during, body, slice, report);
  if (during.time != 1 || work->intruders) solver_forget_nearby(work);
  return true;
}

bool solver_convey(solver_work *work, const solver_crowd *crowd, solver_body *body) {
  const collide_collider *belt = body->grounded ? collide_find(work->scene, body->ground) : NULL;
  if (!belt || !collide_is_conveyor(belt) || body->crusher) return false;
  solver_stance stance = solver_stance_of(body);
  solver_work along = *work;
  along.crowd = crowd;
  along.start = body->position;
  along.stance = &stance;
  lope_vec3 velocity =
      collide_rotate(collide_pose_in(work->frame, belt->pose).rotation, belt->motion->surface_velocity);
  solver_forget_nearby(&along);
  bool moved = solver_travel(&along, SOLVER_WALK, point_scale(solver_level(velocity), work->scene->tick_seconds),
                             &stance, &velocity, &(solver_report){0});
  solver_forget_nearby(work);
  solver_take_stance(body, &stance);
  if (along.crowded) body->flags |= SOLVER_CROWDED;
  return moved;
}

vec3s solver_ground_velocity(const solver_context *context, const solver_body *body, float dt) {
  const collide_scene *scene = context->scene;
  const collide_collider *ground = scene->carrying_count && body->grounded ? collide_find(scene, body->ground) : NULL;
  return ground ? solver_velocity_at(context, ground, body->position, dt, true) : vec_new(0, 0, 0);
}
