// The body's move through the solver: held to a plane, over the edges of stairs, and on and off platforms.
#include "motor/sweep.h"

#include "character/character.h"
#include "motor/plane.h"

// The tread below an edge is looked for this far in front of it.
#define NOSING_METRES 0.05f
#define FLAT_Y 0.9999f
#define SHEER_Y 0.01f
#define LEAST_MOVE_METRES 1e-4f
#define LEAST_SPEED 1e-3f
#define MOST_CONTACTS 8

static void slide(actor *a, const solver_hull *hull, solver_mode mode, vec3s delta, solver_report *report) {
  if (RARELY(a->rules->motor.plane))
    plane_move(a, hull, mode, delta, report);
  else
    solver_move(&a->solver, hull, &a->c->body, mode, delta, report);
}

// ---- Stairs

static float pace_change(const solver_body *before, const solver_body *after) {
  return vec_flat_length(glms_vec3_sub(after->velocity, before->velocity));
}

// Whether something new has turned a faller aside, and not the wall or the slide that it met in the last tick.
static bool has_glanced(const character *c, const solver_body *before) {
  bool lifted_along_wall = c->body.velocity.y > before->velocity.y && c->wall_normal.y < SHEER_Y;
  return (c->body.grounded || !character_senses(c, RULESET_BLOCKED) || lifted_along_wall) &&
         pace_change(before, &c->body) > LEAST_SPEED;
}

// Stands a body at the edge that it met in the air, as a walker who came from the tread below would be. False when the
// edge has no such tread within a step.
static bool stand_at_edge(const actor *a, const solver_hull *hull, const solver_hit *edge, solver_body *body) {
  if (!edge->collider || edge->normal.y < -SHEER_Y) return false;
  lope_hit tread = {.position = edge->point, .normal = vec_widen(edge->normal)};
  vec3s front = glms_vec3_scale(glms_vec3_normalize(vec_flat(edge->normal)), NOSING_METRES);
  lope_vec3 down = {0, -(double)hull->step_height - 1e-4, 0};
  if (edge->normal.y < FLAT_Y && (!solver_raycast(&a->solver, point_offset(edge->point, front), down, &tread) ||
                                  tread.normal.y < hull->min_ground_y))
    return false;
  if (edge->normal.y >= hull->min_ground_y) tread.position = edge->point;
  // A one-way top that the hull is passing through is no tread.
  if (tread.position.y - edge->position.y > (hull->flat_foot ? 0 : hull->radius) + 2 * SOLVER_SKIN_METRES) return false;
  body->position = edge->position;
  body->grounded = true;
  body->ground = edge->collider;
  body->ground_normal = vec_narrow(tread.normal);
  body->contact_rise = (float)(tread.position.y - edge->position.y);
  body->velocity.y = 0;
  return true;
}

// The round foot glances off the edge of a stair, where a ramp would have let it land or pass. So the move is made
// again from that edge on foot, and is kept if it holds the body's pace better.
static void take_stairs(actor *a, const solver_hull *hull, const solver_body *before, vec3s delta,
                        solver_report *report) {
  solver_body *body = &a->c->body, glanced = *body, walker = *before;
  // A wall that the body has been brushing is not what it glanced off.
  vec3s wall = vec_flat(a->c->wall_normal);
  delta = vec_along(delta, wall, glm_max(-glms_vec3_dot(delta, wall), 0));
  walker.velocity = vec_along(walker.velocity, wall, glm_max(-glms_vec3_dot(walker.velocity, wall), 0));
  solver_hit edge;
  if (!solver_sweep(&a->solver, hull, before->position, delta, &edge) || !stand_at_edge(a, hull, &edge, &walker))
    return;
  vec3s rest = glms_vec3_scale(vec_flat(delta), 1 - edge.fraction);
  if (vec_flat_length(rest) < LEAST_MOVE_METRES) rest = glms_vec3_scale(vec_flat(edge.normal), LEAST_MOVE_METRES);
  solver_report walked = {0};
  *body = walker;
  slide(a, hull, SOLVER_WALK, rest, &walked);
  bool stepped = walked.stair_rise != 0 || (edge.normal.y >= hull->min_ground_y && !walked.hit_wall);
  if (!body->grounded || !stepped || pace_change(before, body) > pace_change(before, &glanced) - LEAST_SPEED) {
    *body = glanced;
    return;
  }
  report->hit_wall = walked.hit_wall;
  report->wall_normal = walked.wall_normal;
  report->first_normal = walked.first_normal;
  report->hit_place = walked.hit_place;
  report->landed = before->velocity.y <= glm_max(a->c->carried.y, 0);
  report->landing_speed = report->landed ? glm_max(-before->velocity.y, 0) : 0;
  if (report->landed) return;
  // It is still rising faster than the stairs that it left.
  body->velocity.y = before->velocity.y;
  float rise = glm_max((float)(before->position.y - body->position.y) + delta.y, LEAST_MOVE_METRES);
  slide(a, hull, SOLVER_FLY, vec_new(0, rise, 0), report);
}

// ---- Platforms

// A wall takes from the carried velocity what it does not share, and one that moves along with it takes nothing.
static void carry_past_walls(actor *a, const solver_hull *hull, const solver_body *before) {
  character *c = a->c;
  solver_contact contacts[MOST_CONTACTS];
  size_t count = solver_contacts(&a->solver, hull, c->body.position, contacts, MOST_CONTACTS);
  for (size_t i = 0; i < count; i++) {
    if (fabsf(contacts[i].normal.y) >= hull->min_ground_y) continue;
    vec3s out = glms_vec3_normalize(vec_flat(contacts[i].normal));
    solver_body wall = {.position = contacts[i].point, .ground = contacts[i].collider, .grounded = true};
    // Another character is taken to be a fellow rider.
    vec3s moving = wall.ground ? solver_ground_velocity(&a->solver, &wall, a->stage->dt) : c->carried;
    float receding = glm_min(glms_vec3_dot(moving, out), 0);
    c->carried = vec_along(c->carried, out, glm_max(receding - glms_vec3_dot(c->carried, out), 0));
    float kept = glm_max(glms_vec3_dot(before->velocity, out), glm_max(receding, glms_vec3_dot(c->carried, out)));
    if (kept < 0)
      c->body.velocity = vec_along(c->body.velocity, out, glm_min(kept - glms_vec3_dot(c->body.velocity, out), 0));
  }
}

static void change_ground(actor *a, const solver_body *before, solver_report *report) {
  solver_body *body = &a->c->body;
  vec3s ground = solver_ground_velocity(&a->solver, body->grounded ? body : before, a->stage->dt);
  if (!body->grounded) {
    body_take_along(a, ground);
    return;
  }
  body->velocity = glms_vec3_sub(body->velocity, vec_flat(ground));
  if (ground.y != 0) report->landing_speed = glm_max(ground.y - before->velocity.y, 0);
}

OUT_OF_LINE static void follow_through(actor *a, solver_mode mode, const vec3s *delta, const solver_body *before,
                                       solver_report *report) {
  character *c = a->c;
  solver_hull hull = actor_hull(a);
  if (mode == SOLVER_FALL && has_glanced(c, before)) take_stairs(a, &hull, before, *delta, report);
  if (report->hit_wall && vec_flat_length(c->carried) > 0) carry_past_walls(a, &hull, before);
  if (before->grounded != c->body.grounded && a->stage->scene->carrying_count && !c->carrier)
    change_ground(a, before, report);
  if (c->body.grounded) c->carried = glms_vec3_zero();
}

void motor_sweep(actor *a, solver_mode mode, vec3s delta, solver_body *before, solver_report *report) {
  solver_body *body = &a->c->body;
  solver_hull hull = actor_hull(a);
  // Member by member: a wide read of the velocity, which was just written in narrow pieces, stalls the processor.
  *before = (solver_body){body->position,      vec_new(body->velocity.x, body->velocity.y, body->velocity.z),
                          body->ground_normal, body->ground,
                          body->contact_rise,  body->crusher,
                          body->grounded,      body->flags};
  slide(a, &hull, mode, delta, report);
  bool unhindered = before->grounded ? body->grounded
                                     : !body->grounded && !report->hit_wall && pace_change(before, body) <= LEAST_SPEED;
  if (RARELY(!unhindered)) follow_through(a, mode, &(vec3s){{delta.x, delta.y, delta.z}}, before, report);
}
