// Warping: a root motion is turned and stretched to end at a place or a thing, which may be moving.
//
// What the curve lacks is made up in step with the curve's own travel, so a wind-up stays in place. All is measured
// from the body, and not from where it started, so that this works on a moving deck too.
#include "base/maths.h"
#include "character/character.h"
#include "motor/motions.h"
#include "motor/motor.h"

#define LEAST_AIM_METRES 0.05f // a shorter way has no direction worth turning to
#define PACE_AT_WALL 2.0f      // times its pace in the open

// This motion has no route, and keeps two vectors in the route's place: all that it has asked the body to move by, and
// the whole way to the end as that was last seen.
static vec3s *travelled(character *c) { return &c->motion.route.start; }
static vec3s *whole_way(character *c) { return &c->motion.route.end; }

void motor_warp_begin(character *c, const motor_root_settings *settings) {
  *whole_way(c) = motor_root_place(c, settings, c->motion.length);
}

void motor_warp_turn(character *c, float yaw) {
  if (glms_vec3_norm2(*whole_way(c)) == 0) return;
  *travelled(c) = motor_root_turned(*travelled(c), yaw);
  *whole_way(c) = motor_root_turned(*whole_way(c), yaw);
}

// A character is seen as it was when the tick began, and so is an object that follows one.
static lope_vec3 move_to_come(const actor *a, lope_thing thing) {
  lookup_view view;
  if (!thing.id || !actor_look(a, thing, &view) || view.collider) return (lope_vec3){0, 0, 0};
  const collide_collider *ground = collide_find(a->stage->scene, view.ground);
  if (ground) view.velocity = point_add(view.velocity, collide_velocity_at(ground, view.position, a->stage->dt, true));
  return point_scale(point_offset(view.velocity, view.drift), a->stage->dt);
}

typedef struct measuring {
  lookup_search search; // first, so that `keep_place` finds the rest
  lope_value place;
} measuring;

static void keep_place(lookup_search *search, const lookup_find *find) {
  ((measuring *)search)->place = (lope_value){LOPE_VECTOR, .vector = find->place};
}

// Where the target will be when this tick ends, less the body's own drift meanwhile. Of a thing, that is its nearest
// place.
static bool find_target(const actor *a, int var, lope_vec3 *place) {
  measuring target = {{.from = up_position(a->c), .found = keep_place}, vars_get(a, var)};
  if (target.place.type == LOPE_THING)
    a->stage->lookup.measure(a->stage->lookup.world, target.place.thing, &target.search);
  if (target.place.type != LOPE_VECTOR) return false;
  *place = up_from_world(a->c, point_add(target.place.vector, move_to_come(a, vars_held_thing(a->c, a->shape, var))));
  *place = point_along(*place, vec_widen(motor_drift(a)), -a->stage->dt);
  return true;
}

static void aim(actor *a, const motor_root_settings *settings, lope_vec3 target) {
  character *c = a->c;
  lope_vec3 span = point_offset(point_sub(target, c->body.position), *travelled(c));
  if (settings->gravity) span.y = 0;
  double length = point_length(span);
  if (!isfinite(length)) return;
  vec3s way = vec_narrow(length > LOPE_MAX_COORDINATE ? point_scale(span, LOPE_MAX_COORDINATE / length) : span);
  if (a->rules->motor.plane) *(a->rules->motor.plane == RULESET_PLANE_XY ? &way.z : &way.x) = 0;
  float level = vec_flat_length(way);
  vec3s own = settings->curve[settings->curve_count - 1];
  float own_yaw = vec_flat_length(own) > LEAST_AIM_METRES ? body_yaw_of(own) : 0;
  if (level > LEAST_AIM_METRES) c->motion.heading = (float)maths_wrap_angle((double)body_yaw_of(way) - own_yaw);
  way = vec_along(way, vec_flat(way), level > settings->stop_short ? -settings->stop_short / level : -1);
  float stretch = glms_vec3_norm(way);
  *whole_way(c) = stretch > settings->max_distance ? glms_vec3_scale(way, settings->max_distance / stretch) : way;
}

static float share_at(const character *c, const motor_root_settings *settings, uint32_t tick) {
  return (float)motor_root_sample(c, settings, settings->shares, settings->share_count, tick);
}

vec3s motor_warp_step(actor *a, const motor_root_settings *settings) {
  character *c = a->c;
  lope_vec3 target;
  if (find_target(a, settings->warp_to, &target)) aim(a, settings, target);
  uint32_t next = c->motion.tick + 1;
  float share = share_at(c, settings, next);
  vec3s lacking = glms_vec3_sub(*whole_way(c), motor_root_place(c, settings, c->motion.length));
  vec3s step = glms_vec3_sub(vec_along(motor_root_place(c, settings, next), lacking, share), *travelled(c));
  if (fabsf(step.y) < MOTOR_LEVEL_METRES) step.y = 0;
  if (character_senses(c, RULESET_BLOCKED)) {
    // Making up for all that a wall has cost would fling the body along it.
    float pace = glm_max(share - share_at(c, settings, next - 1), 1 / (float)c->motion.length);
    float most = PACE_AT_WALL * pace * glms_vec3_norm(*whole_way(c)), length = glms_vec3_norm(step);
    if (length > most) step = glms_vec3_scale(step, most / length);
  }
  *travelled(c) = glms_vec3_add(*travelled(c), step);
  return step;
}
