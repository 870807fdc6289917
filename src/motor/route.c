// Routes over an edge: their shape, the check that they are clear, and following one.
#include "motor/route.h"

#include "base/maths.h"
#include "character/character.h"
#include "motor/motions.h"

// How far the body may be from its place: in the check, while crossing, and while it walks up to the take-off.
#define CHECK_SLACK_METRES 0.025
#define CROSSING_SLACK_METRES 0.1
#define APPROACH_SLACK_METRES 0.5

// The last move presses this far into the ground, so that the body ends resting on it.
#define PRESS_METRES 0.02f

static double distance(lope_vec3 a, lope_vec3 b) { return point_length(point_sub(a, b)); }

// At most `most` from the corner toward its neighbour, and never past half way.
static lope_vec3 short_of(lope_vec3 corner, lope_vec3 neighbour, double most) {
  double length = distance(corner, neighbour);
  return point_lerp(corner, neighbour, length > 2 * most ? most / length : 0.5);
}

// A parabola no larger than the radius stays outside the circle that the hull's foot would draw round the edge.
static void round_corner(lope_vec3 before, lope_vec3 corner, lope_vec3 after, float radius, lope_vec3 *points) {
  lope_vec3 in = short_of(corner, before, radius), out = short_of(corner, after, radius);
  for (int i = 0; i < MOTOR_CORNER_POINTS; i++) {
    double t = (double)i / (MOTOR_CORNER_POINTS - 1);
    points[i] = point_lerp(point_lerp(in, corner, t), point_lerp(corner, out, t), t);
  }
}

void motor_route_path(const motor_route *route, float radius, motor_path *path) {
  path->points[0] = route->takeoff;
  round_corner(route->takeoff, route->over_front, route->over_back, radius, path->points + 1);
  round_corner(route->over_front, route->over_back, route->end, radius, path->points + 1 + MOTOR_CORNER_POINTS);
  path->points[MOTOR_PATH_POINTS - 1] = route->end;
  path->lengths[0] = 0;
  for (int i = 1; i < MOTOR_PATH_POINTS; i++)
    path->lengths[i] = path->lengths[i - 1] + distance(path->points[i - 1], path->points[i]);
}

static lope_vec3 path_at(const motor_path *path, double along) {
  for (int i = 1; i < MOTOR_PATH_POINTS; i++) {
    double before = path->lengths[i - 1], after = path->lengths[i];
    if (along < after) return point_lerp(path->points[i - 1], path->points[i], (along - before) / (after - before));
  }
  return path->points[MOTOR_PATH_POINTS - 1];
}

static void fly_to(const solver_context *context, const solver_hull *hull, solver_body *body, lope_vec3 place) {
  solver_report report = {0};
  solver_move(context, hull, body, SOLVER_FLY, point_between(body->position, place), &report);
}

// It makes the very moves that the body will, so a graze that the solver slides past does not count as a block.
bool motor_route_is_clear(const solver_context *context, const solver_hull *hull, const motor_route *route) {
  motor_path path;
  motor_route_path(route, hull->radius, &path);
  solver_body body = {0};
  solver_place(&body, route->takeoff);
  for (int i = 1; i < MOTOR_PATH_POINTS; i++) {
    fly_to(context, hull, &body, path.points[i]);
    if (distance(body.position, path.points[i]) > CHECK_SLACK_METRES) return false;
  }
  return solver_fits(context, hull, body.position);
}

solver_hull motor_standing_hull(const actor *a) {
  solver_hull hull = actor_hull(a);
  hull.height = body_standing_height(a);
  return hull;
}

bool motor_lower_hull(const solver_context *context, const solver_hull *hull, lope_vec3 from, float drop,
                      solver_hit *hit) {
  return drop > 0 && solver_fits(context, hull, from) && solver_sweep(context, hull, from, vec_new(0, -drop, 0), hit) &&
         hit->collider;
}

// The frame of the route's collider at the end of this tick and at its start.
static bool find_frames(const actor *a, lope_pose *now, lope_pose *before) {
  uint32_t id = a->c->motion.route.collider;
  const collide_collider *collider = id ? collide_find(a->stage->scene, id) : NULL;
  lope_pose world = {.rotation.w = 1};
  *now = collide_pose_in(a->solver.frame, collider ? collider->pose : world);
  *before = collide_pose_in(a->solver.frame, collider ? collide_previous(collider) : world);
  return collider || !id;
}

void motor_route_begin(actor *a, const motor_route *route, uint32_t collider, uint32_t approach_ticks,
                       uint32_t crossing_ticks) {
  character_route *kept = &a->c->motion.route;
  *kept = (character_route){.collider = collider, .approach_ticks = approach_ticks, .crossing_ticks = crossing_ticks};
  lope_pose frame, before;
  find_frames(a, &frame, &before);
  kept->over_front = collide_to_local(frame, route->over_front);
  kept->start = point_between(kept->over_front, collide_to_local(frame, route->start));
  kept->takeoff = point_between(kept->over_front, collide_to_local(frame, route->takeoff));
  kept->over_back = point_between(kept->over_front, collide_to_local(frame, route->over_back));
  kept->end = point_between(kept->over_front, collide_to_local(frame, route->end));
}

static motor_route route_in(const character_route *kept, lope_pose frame) {
  return (motor_route){.start = collide_to_world(frame, point_offset(kept->over_front, kept->start)),
                       .takeoff = collide_to_world(frame, point_offset(kept->over_front, kept->takeoff)),
                       .over_front = collide_to_world(frame, kept->over_front),
                       .over_back = collide_to_world(frame, point_offset(kept->over_front, kept->over_back)),
                       .end = collide_to_world(frame, point_offset(kept->over_front, kept->end))};
}

bool motor_route_now(const actor *a, motor_route *route) {
  lope_pose now, before;
  if (!find_frames(a, &now, &before)) return false;
  *route = route_in(&a->c->motion.route, now);
  return true;
}

// Where the route has the body after some number of ticks.
typedef struct route_place {
  lope_vec3 position;
  bool approaching; // then the ground decides the height
  double along;     // the path
  motor_path path;
} route_place;

static void find_place(const character *c, lope_pose frame, uint32_t tick, route_place *place) {
  const character_route *kept = &c->motion.route;
  motor_route route = route_in(kept, frame);
  place->along = 0;
  place->approaching = kept->approach_ticks > 0 && tick <= kept->approach_ticks;
  if (place->approaching) {
    place->position = point_lerp(route.start, route.takeoff, (double)tick / kept->approach_ticks);
    place->position.y = c->body.position.y;
    return;
  }
  uint32_t crossed = tick - kept->approach_ticks;
  double share = crossed < kept->crossing_ticks ? (double)crossed / kept->crossing_ticks : 1;
  motor_route_path(&route, c->radius, &place->path);
  place->along = motor_eased((motor_ease)c->motion.ease, share) * place->path.lengths[MOTOR_PATH_POINTS - 1];
  place->position = path_at(&place->path, place->along);
}

// A tick's straight move would cut the corners, so the body is first taken through those that it passes.
static void pass_corners(actor *a, const route_place *from, const route_place *to) {
  solver_hull hull = actor_hull(a);
  for (int i = 1; i < MOTOR_PATH_POINTS - 1; i++)
    if (to->path.lengths[i] > from->along && to->path.lengths[i] < to->along)
      fly_to(&a->solver, &hull, &a->c->body, to->path.points[i]);
}

// Since the last tick the collider may have carried or pushed the body, or left it behind.
static bool is_on_route(const character *c, lope_pose before, const route_place *here) {
  if (distance(c->body.position, here->position) <= APPROACH_SLACK_METRES) return true;
  route_place was;
  find_place(c, before, c->motion.route.tick, &was);
  return distance(c->body.position, was.position) <= APPROACH_SLACK_METRES;
}

bool motor_route_follow(actor *a, motion_request *request) {
  character *c = a->c;
  lope_pose now, before;
  if (!find_frames(a, &now, &before)) return false;
  route_place from, to;
  find_place(c, now, c->motion.route.tick, &from);
  if (!is_on_route(c, before, &from)) return false;
  character_route *kept = &c->motion.route;
  // The ledge may have risen or sunk during the walk up to it, while the ground did not.
  if (kept->tick > 0 && kept->tick == kept->approach_ticks)
    kept->takeoff = point_between(kept->over_front, collide_to_local(now, c->body.position));
  find_place(c, now, ++kept->tick, &to);

  bool walks = to.approaching && c->body.grounded;
  if (!to.approaching) pass_corners(a, &from, &to);
  c->body.velocity = glms_vec3_scale(point_between(from.position, to.position), 1 / a->stage->dt);
  *request = (motion_request){walks ? SOLVER_WALK : SOLVER_FLY, point_between(c->body.position, to.position)};
  if (c->motion.lands && motor_route_is_done(&c->motion.route)) request->delta.y -= PRESS_METRES;
  return true;
}

bool motor_route_kept(const actor *a) {
  const character *c = a->c;
  lope_pose now, before;
  if (!find_frames(a, &now, &before)) return false;
  route_place place;
  find_place(c, now, c->motion.route.tick, &place);
  return distance(c->body.position, place.position) <=
         (place.approaching ? APPROACH_SLACK_METRES : CROSSING_SLACK_METRES);
}

void motor_turn_toward(actor *a, float yaw) {
  if (actor_has_any(a, a->rules->motor.rotation_ban)) return;
  double turn = maths_wrap_angle((double)yaw - (double)a->c->facing), most = a->rules->motor.turn_rate * a->stage->dt;
  body_set_facing(a, fabs(turn) <= most ? (double)yaw : (double)a->c->facing + (turn < 0 ? -most : most));
}
