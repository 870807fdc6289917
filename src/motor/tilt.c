// Chooses the up that a character should have, and turns its frame toward that as fast as the rules and the room allow.
#include "motor/tilt.h"

#include <string.h>

#include "character/character.h"
#include "collide/order.h"
#include "motor/motor.h"

// A given up is kept in floats, so a frame this near to it has arrived.
#define ARRIVED_RADIANS 2e-7

// In one step of a turn, the ends of the hull's axis swing by at most this share of the radius.
#define SWING_SHARE 0.42
#define MOST_STEPS 64

// A body that turns more than this in a tick lets go of ground that will not be ground once it has turned.
#define GENTLE_RADIANS 0.1

// A volume holds a place that is this near to it, as one on its floor is.
#define NEAR_METRES 0.1

// ---- Which way

typedef struct contest {
  const collide_scene *scene;
  const collide_volume *smallest;
} contest;

static void consider(void *user, const collide_volume *volume) {
  contest *rivals = user;
  if (!volume || !volume->up.kind) return;
  const collide_volume *rival = rivals->smallest;
  double margin = rival ? collide_volume_capacity(rival) - collide_volume_capacity(volume) : 0;
  if (!rival || margin > 0 || (margin == 0 && collide_volume_precedes(rivals->scene, volume->id, rival->id)))
    rivals->smallest = volume;
}

static const collide_volume *deciding_volume(const actor *a) {
  const character *c = a->c;
  contest rivals = {a->stage->scene};
  if (!rivals.scene->up_count) return NULL;
  for (int i = 0; i < c->volume_count; i++) consider(&rivals, slots_find(&rivals.scene->volumes, c->volumes[i]));
  if (c->volume_count == CHARACTER_MAX_VOLUMES)
    collide_each_volume(rivals.scene, up_passage(c, c->body.position, false), consider, &rivals);
  return rivals.smallest;
}

// Heights above the feet. A turn about the first leaves the foot on its ground.
static double foot_centre(const actor *a) {
  return a->rules->motor.foot == RULESET_FOOT_FLAT ? 0 : (double)a->c->radius + (double)SOLVER_SKIN_METRES;
}

static double middle(const character *c) { return (double)c->height / 2; }

// All in the world. A centre that is within `blind_metres` gives no direction, and so leaves the up as it is.
static lope_vec3 up_at(const collide_volume *volume, lope_vec3 place, double blind_metres, lope_vec3 as_it_is) {
  lope_vec3 up = volume->up.direction;
  if (volume->up.kind == LOPE_VOLUME_UP_DIRECTION) {
    collide_check_up(&up, NULL);
    return collide_rotate(volume->pose.rotation, up);
  }
  lope_vec3 out = point_sub(place, volume->pose.position);
  double distance = point_length(out);
  if (distance <= blind_metres) return as_it_is;
  return point_scale(out, (volume->up.kind == LOPE_VOLUME_UP_OUT ? 1 : -1) / distance);
}

static lope_vec3 up_of(const collide_volume *volume, const actor *a) {
  const character *c = a->c;
  lope_vec3 place = c->body.position;
  place.y += c->body.grounded ? foot_centre(a) : middle(c);
  return up_at(volume, up_to_world(c, place), middle(c) + (double)SOLVER_SKIN_METRES, up_direction(c));
}

lope_vec3 tilt_up_at(const collide_scene *scene, lope_vec3 place) {
  const lope_vec3 plus_y = {0, 1, 0}, below = point_along(place, plus_y, -NEAR_METRES);
  contest rivals = {scene};
  collide_each_volume(scene, (collide_passage){below, below, NEAR_METRES, 2 * NEAR_METRES}, consider, &rivals);
  return rivals.smallest ? up_at(rivals.smallest, place, NEAR_METRES, plus_y) : plus_y;
}

// ---- Turning

typedef struct turn {
  lope_vec3 axis;
  double pivot; // its height above the feet
  bool lets_go;
} turn;

// A frame that comes to +Y or -Y does so exactly, and to the world's own if it has not been twisted on the way.
static lope_quat turned_frame(const character *c, lope_quat by) {
  lope_quat q = up_frame(c) ? collide_multiply(c->up.frame, by) : by;
  if (fabs(q.y) + fabs(q.w) < ARRIVED_RADIANS / 4) q.y = q.w = 0;
  if (fabs(q.x) + fabs(q.z) < ARRIVED_RADIANS / 4) {
    q.x = q.z = 0;
    if (fabs(q.y) < 10 * ARRIVED_RADIANS) q.y = 0;
  }
  return collide_normalise(q);
}

// A walker's velocity turns with it, and that of a body in the air stays as it is in the world.
static bool take_step(actor *a, const turn *how, double angle) {
  character *c = a->c;
  character kept;
  memcpy(&kept, c, offsetof(character, volumes)); // all that turns
  const solver_body before = kept.body;
  c->body.position.y += how->pivot;
  lope_quat change = up_reframe(c, turned_frame(c, up_turn_about(how->axis, angle)));
  solver_turn_intruders(a->solver.intruders, change);
  c->body.position.y -= how->pivot;
  a->solver.frame = up_frame(c);
  c->body.grounded &= !how->lets_go;
  c->body.contact_rise =
      glm_max(c->body.contact_rise + c->radius * (before.ground_normal.y - c->body.ground_normal.y), 0);
  solver_hull hull = actor_hull(a);
  double swing = angle * fabs((double)c->height - (double)c->radius - how->pivot);
  lope_vec3 foot = {0, foot_centre(a) - how->pivot, 0};
  lope_vec3 from = point_add(c->body.position, point_sub(collide_rotate(change, foot), foot));
  if (!solver_turn(&a->solver, &hull, from, swing, how->pivot != foot_centre(a) || hull.flat_foot, &c->body)) {
    memcpy(c, &kept, offsetof(character, volumes));
    solver_turn_intruders(a->solver.intruders, collide_inverse(change));
    a->solver.frame = up_frame(c);
    return false;
  }
  if (c->body.grounded) c->body.velocity = before.velocity;
  if (before.grounded && !c->body.grounded) {
    // The body is grounded again for a moment, so that the ground passes its velocity on.
    c->body.grounded = true;
    c->body.ground = before.ground;
    body_leave_ground(a);
    c->body.ground = 0;
  }
  return true;
}

// Returns how far it turned.
static double turn_by(actor *a, const turn *how, double angle) {
  double arm = bounds_greater((double)a->c->height - (double)a->c->radius - how->pivot, 1e-3);
  double steps = ceil(angle * arm / (SWING_SHARE * (double)a->c->radius));
  int taken = 0;
  while (taken < steps && taken < MOST_STEPS && take_step(a, how, angle / steps)) taken++;
  return taken < steps ? angle * taken / steps : angle;
}

static bool stands_on_mover(const actor *a) {
  const collide_collider *ground = collide_find(a->stage->scene, a->c->body.ground);
  return ground && ground->moving;
}

static void turn_toward(actor *a, lope_vec3 wanted, bool by_volume) {
  character *c = a->c;
  lope_vec3 to = up_from_world(c, wanted);
  if (to.y > 0 && to.x * to.x + to.z * to.z < ARRIVED_RADIANS * ARRIVED_RADIANS &&
      (fabs(wanted.y) != 1 || to.x * to.x + to.z * to.z == 0))
    return;
  turn how;
  double left = up_arc(to, &how.axis), most = (double)a->rules->motor.up_turn_rate * (double)a->stage->dt;
  double angle = left <= most + ARRIVED_RADIANS * 10 ? left : most;
  how.lets_go =
      angle > GENTLE_RADIANS && point_dot(vec_widen(c->body.ground_normal), to) < (double)a->rules->motor.min_ground_y;
  // Feet that only keep up with a planet or a rolling deck stay planted, or they would creep across it.
  bool planted = c->body.grounded && angle == left && angle <= GENTLE_RADIANS && (by_volume || stands_on_mover(a));
  how.pivot = planted ? foot_centre(a) : middle(c);
  double turned = turn_by(a, &how, angle);
  up_note_tilt(c, how.axis, turned);
  if (turned > 0) a->turn_to_come = vec_narrow(point_scale(how.axis, left - turned));
}

void tilt_tick(actor *a) {
  character *c = a->c;
  const collide_volume *volume = deciding_volume(a);
  lope_vec3 wanted = volume ? up_of(volume, a) : up_own(c);
  c->up.tilt[0] = c->up.tilt[1] = 0;
  turn_toward(a, wanted, volume != NULL);
  bool mirrored = c->mirrored;
  if (!volume || volume->up.kind == LOPE_VOLUME_UP_DIRECTION) up_follow_screen(c, a->rules, wanted);
  if (c->mirrored != mirrored) a->wish = glms_vec3_negate(a->wish);
}

static void turn_vectors(lope_quat by, vec3s *const vectors[], int count) {
  for (int i = 0; i < count; i++) *vectors[i] = vec_narrow(collide_rotate(by, vec_widen(*vectors[i])));
}

// Gravity and steering that swept round with the frame would fling the body sideways.
void tilt_fall(actor *a, motion_request *request) {
  lope_vec3 rest = vec_widen(a->turn_to_come);
  lope_quat ahead = up_turn_about(point_unit(rest), point_length(rest));
  vec3s wish = a->wish, *const vectors[] = {&a->c->body.velocity, &a->c->carried, &request->delta};
  if (a->rules->motor.plane && point_dot(collide_rotate(ahead, vec_widen(wish)), vec_widen(wish)) < 0)
    a->wish = glms_vec3_negate(wish); // as it will be mirrored on the way
  turn_vectors(collide_inverse(ahead), vectors, 2);
  motor_walk(a, request);
  turn_vectors(ahead, vectors, 3);
  a->wish = wish;
}
