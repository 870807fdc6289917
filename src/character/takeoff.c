// Leaving the ground: jumps, and the velocity that a platform, a slope or a stair passes on.
#include "character/takeoff.h"

#include "character/character.h"

// Stairs are looked for by walking this many half radii each way.
#define STAIR_STRIDES 8
#define LEAST_RUN_METRES 0.02f

// The edges of the steps that rise along a way: the first and the last, as a distance and a height from the feet.
typedef struct flight {
  vec2s first, last;
  int edges;
} flight;

// Adds the steps that a walk meets going on, or with a `sign` of -1 going back, and returns whether there were any.
static bool find_steps(const actor *a, vec3s way, float sign, flight *stairs) {
  solver_context alone = a->solver;
  alone.crowd = NULL;
  solver_hull hull = actor_hull(a);
  if (sign < 0) hull.snap_distance = glm_max(hull.snap_distance, hull.step_height); // down all that it can have climbed
  solver_body walker = a->c->body;
  int known = stairs->edges;
  for (int i = 0; i < STAIR_STRIDES && walker.grounded; i++) {
    solver_body before = walker;
    solver_report report = {0};
    solver_move(&alone, &hull, &walker, SOLVER_WALK, glms_vec3_scale(way, sign * hull.radius / 2), &report);
    if (sign * report.step <= 0) continue;
    // On the upper side of a step the round foot rests against its edge.
    const solver_body *upper = sign > 0 ? &walker : &before;
    vec3s feet = point_between(a->c->body.position, upper->position);
    float sunk = glm_clamp(upper->contact_rise, 0, hull.radius);
    vec2s edge = {{glms_vec3_dot(feet, way) + sqrtf(sunk * (2 * hull.radius - sunk)), feet.y + upper->contact_rise}};
    if (stairs->edges == 0 || sign < 0) stairs->first = edge;
    if (stairs->edges++ == 0 || sign > 0) stairs->last = edge;
  }
  return stairs->edges > known;
}

// Whether the ground behind is no lower than the slope underfoot accounts for. One ray spares most jumps the walks.
static bool came_without_climbing(const actor *a, vec3s way) {
  const character *c = a->c;
  float back = STAIR_STRIDES * c->radius / 2, drop = back * takeoff_slope_lift(c->body.ground_normal, way);
  lope_vec3 behind = point_offset(c->body.position, vec_along(vec_new(0, back, 0), way, -back));
  lope_hit floor;
  return solver_raycast(&a->solver, behind, (lope_vec3){0, -(double)(back + drop + c->radius / 2), 0}, &floor);
}

// How fast a slope or a stair is lifting a walker.
static float climbing_speed(const actor *a) {
  const solver_body *body = &a->c->body;
  vec3s level = vec_flat(body->velocity), way = glms_vec3_normalize(level);
  float speed = vec_flat_length(level), slope = takeoff_slope_lift(body->ground_normal, level);
  if (speed == 0 || came_without_climbing(a, way)) return slope;
  flight stairs = {0};
  if (!find_steps(a, way, -1, &stairs)) return slope;
  bool climbing = find_steps(a, way, 1, &stairs) || body->contact_rise > 0;
  float run = stairs.last.x - stairs.first.x, rise = stairs.last.y - stairs.first.y;
  return climbing && run > LEAST_RUN_METRES ? glm_clamp(speed * rise / run, slope, (float)LOPE_MAX_SPEED) : slope;
}

void body_take_along(actor *a, vec3s velocity) {
  character *c = a->c;
  c->carried = glms_vec3_add(velocity, glms_vec3_zero()); // which turns -0 into 0
  c->body.velocity = glms_vec3_add(c->body.velocity, velocity);
}

void body_leave_ground(actor *a) {
  solver_body *body = &a->c->body;
  a->c->coyote = 0;
  if (body->grounded) {
    a->inherited = solver_ground_velocity(&a->solver, body, a->stage->dt);
    if (!a->c->carrier) body_take_along(a, a->inherited);
    body->grounded = false;
  }
  body_sense(a);
}

void body_set_velocity(actor *a, vec3s velocity) {
  character *c = a->c;
  velocity = up_kept_level(c, velocity);
  bool lifts = velocity.y > 0 && velocity.y > c->body.velocity.y;
  bool redirects = velocity.x != c->body.velocity.x || velocity.z != c->body.velocity.z;
  c->body.velocity = velocity;
  if (lifts) c->cut_button = NAMES_NONE; // the rise is no longer the button's
  if (redirects && !a->steered && !a->jumped) c->carried = glms_vec3_zero();
  if (velocity.y > 0)
    body_leave_ground(a);
  else
    body_sense(a);
}

void body_jump(actor *a, float speed, int button) {
  character *c = a->c;
  bool grounded = c->body.grounded;
  float lift = grounded ? climbing_speed(a) : 0;
  // A jump in coyote time is still made from the ground that was left.
  if (!grounded && c->coyote == 0) c->carried.y = 0;
  c->body.velocity.y = grounded ? takeoff_speed(speed, lift) : speed + c->carried.y;
  body_leave_ground(a);
  c->carried.y += lift;
  c->cut_button = (int16_t)button;
  c->jump_speed = (uint8_t)glm_clamp(ceilf(speed * CHARACTER_JUMP_STEPS), 0, UINT8_MAX);
  a->jumped = true;
  actor_emit_number(a, (lope_event){.type = LOPE_EVENT_JUMPED}, "speed", speed);
}
