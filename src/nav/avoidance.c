// A walker goes round a group by the tangent to its outermost member, and keeps right where a passage has two ways.
// To make room it leaves the other's route, or backs out along it.
#include "nav/avoidance.h"

#include "character/up.h"
#include "nav/queue.h"
#include "nav/steering.h"

// In radii of the hull.
#define BERTH_RADII 0.25f
#define PASSAGE_RADII 16.0f // the farthest that a passage's wall may be
#define LANE_RADII 1.2f     // from a passage's middle, and from its wall
#define LANE_CHANGE_RADII 2.0f
#define LOOK_AHEAD_RADII 2.0f // along another's route
#define ON_ROUTE_RADII 0.1f   // one who is no farther from another's route leaves it to that one's left

#define SAME_WAY_COSINE 0.3f
#define GO_ON_COSINE 0.5f
#define BACKWARD_COSINE (-0.1f)
#define ONCOMING_COSINE (-0.5f)
#define SLOWER_SHARE 0.8f

// The widest turn to go round a walker, who will also make room; round one who has arrived at the same goal; and round
// anyone else.
#define SWERVE_COSINE 0.4f
#define GATHERING_COSINE 0.05f
#define DETOUR_COSINE (-0.8f)

// By how much the cosine of the other turn must be greater, for it to be taken.
#define RIGHT_HAND_BIAS 0.03f
#define COMMITTED_BIAS 0.1f

static bool is_near_its_link(const character *c) { return c->task.link && c->task.waypoint_count == 1; }

bool avoidance_is_behind(const character *c, vec3s heading, const neighbour *other) {
  // One who has no use for a link is not in the queue for it, and the queue lets through the one whose turn it is.
  if (is_near_its_link(other->c) && !other->c->task.has_turn && (!c->task.link || c->task.has_turn)) return false;
  // Both judge by the same line, so that just one of them is behind.
  return glms_vec3_dot(heading, other->heading) > SAME_WAY_COSINE &&
         glms_vec3_dot(other->toward, glms_vec3_add(heading, other->heading)) > 0;
}

// ---- Passages

static bool meets_oncoming(const neighbours *near, vec3s direction) {
  for (const neighbour *other = near->items; other < near->items + near->count; other++)
    if (glms_vec3_dot(other->heading, direction) < ONCOMING_COSINE) return true;
  return false;
}

// Below 0 when there is none near.
static float distance_to_wall(const actor *a, const character *from, vec3s direction) {
  lope_vec3 waist = point_offset(from->body.position, vec_new(0, from->height / 2, 0));
  lope_hit hit;
  return solver_raycast(&a->solver, waist, vec_widen(glms_vec3_scale(direction, PASSAGE_RADII * a->c->radius)), &hit)
             ? (float)hit.distance
             : -1;
}

// Whether it is in a passage, and if so bends the direction toward the right-hand half.
static bool keep_right(const actor *a, vec3s *direction) {
  vec3s right = steering_right_of(*direction);
  float to_right = distance_to_wall(a, a->c, right), lane = LANE_RADII * a->c->radius;
  float to_left = to_right < 0 ? -1 : distance_to_wall(a, a->c, glms_vec3_negate(right));
  if (to_left < 0) return false;
  float shift = glm_min((to_right - to_left) / 2 + lane, to_right - lane);
  vec3s bent =
      glms_vec3_normalize(vec_along(*direction, right, glm_min(shift / (LANE_CHANGE_RADII * a->c->radius), 1)));
  if (shift > 0 && steering_is_open(a, bent, 0)) *direction = bent;
  return true;
}

// ---- Going round

typedef struct outlook {
  const actor *a;
  const neighbour *obstacles[NEIGHBOURS_MOST];
  int count;
  vec3s direction;
} outlook;

static bool is_overtaken(const character *c, const neighbour *other, float speed) {
  return other->c->task.stalled == 0 && other->c->gait.speed < SLOWER_SHARE * speed && !c->task.link;
}

static void list_obstacles(outlook *look, const neighbours *near, bool walkers_too, float speed) {
  const character *c = look->a->c;
  float way = vec_flat_length(steering_toward(c, c->task.waypoints[0]));
  look->count = 0;
  for (const neighbour *other = near->items; other < near->items + near->count && other->gap < way; other++) {
    bool along = glms_vec3_dot(other->heading, look->direction) > SAME_WAY_COSINE;
    if (!neighbour_is_walking(other->c) || (walkers_too && (!along || is_overtaken(c, other, speed))))
      look->obstacles[look->count++] = other;
  }
}

// Of the angle between the line to the other and one that passes it with that berth.
static float clearing_sine(const neighbour *other, float berth) {
  return glm_min((other->distance - other->gap + berth) / glm_max(other->distance, 1e-6f), 1);
}

static bool can_pass_between(const character *c, const character *one, const character *other) {
  return vec_flat_length(point_between(one->body.position, up_position(other))) >
         one->radius + other->radius + (2 + BERTH_RADII / 2) * c->radius;
}

// One who is farther than the one being passed, and not shoulder to shoulder with it, can be left until later.
static const neighbour *first_obstacle(const outlook *look, vec3s way, const neighbour *passed) {
  for (int i = 0; i < look->count; i++) {
    const neighbour *other = look->obstacles[i];
    if (passed && other > passed && can_pass_between(look->a->c, passed->c, other->c)) continue;
    float sine = fabsf(glms_vec3_dot(way, steering_right_of(other->toward)));
    if (glms_vec3_dot(way, other->toward) > 0.01f && sine < clearing_sine(other, BERTH_RADII * look->a->c->radius / 4))
      return other;
  }
  return NULL;
}

static float widest_cosine(const character *c, const character *other) {
  if (neighbour_is_walking(other)) return SWERVE_COSINE;
  return queue_has_gathered(c, other, 0) ? GATHERING_COSINE : DETOUR_COSINE;
}

// One who is going nowhere may stand too near a wall to be passed on that side.
static bool leaves_room(const actor *a, const character *other, vec3s aside) {
  float to_wall = neighbour_is_walking(other) ? -1 : distance_to_wall(a, other, aside);
  return to_wall < 0 || to_wall > other->radius + 2 * a->c->radius;
}

// Turns to one side until nobody is in the way. Zero if that is too far.
static vec3s way_round(const outlook *look, float side) {
  vec3s way = look->direction;
  const neighbour *outermost = NULL;
  for (int i = 0; i <= look->count; i++) {
    const neighbour *other = first_obstacle(look, way, outermost);
    if (!other) {
      vec3s aside = glms_vec3_scale(steering_right_of(way), side);
      return !outermost || leaves_room(look->a, outermost->c, aside) ? way : glms_vec3_zero();
    }
    float sine = clearing_sine(other, BERTH_RADII * look->a->c->radius);
    way = vec_along(glms_vec3_scale(other->toward, sqrtf(1 - sine * sine)), steering_right_of(other->toward),
                    side * sine);
    if (glms_vec3_dot(way, look->direction) < widest_cosine(look->a->c, other->c)) break;
    outermost = other;
  }
  return glms_vec3_zero();
}

// It takes the lesser turn, and of equals the right. While it comes no nearer, it keeps to the side that it began on.
static bool go_round(const outlook *look, bool only_right, float speed, vec3s *direction) {
  character_task *task = &look->a->c->task;
  if (!first_obstacle(look, look->direction, NULL)) {
    task->side = TASK_STRAIGHT_ON;
    return true;
  }
  vec3s right = way_round(look, 1), left = only_right ? glms_vec3_zero() : way_round(look, -1);
  float bias = !task->side ? RIGHT_HAND_BIAS : task->side == TASK_BY_THE_RIGHT ? COMMITTED_BIAS : -COMMITTED_BIAS;
  bool by_right = glms_vec3_dot(glms_vec3_sub(left, right), look->direction) < bias;
  if (task->side && task->fruitless > 1) by_right = task->side == TASK_BY_THE_RIGHT;
  for (int tries = 0; tries < 2; tries++, by_right = !by_right) {
    vec3s way = by_right ? right : left;
    if (vec_flat_length(way) == 0 || !steering_is_open(look->a, way, speed)) continue;
    task->side = by_right ? TASK_BY_THE_RIGHT : TASK_BY_THE_LEFT;
    *direction = way;
    return true;
  }
  return false;
}

vec3s avoidance_direction(const actor *a, const neighbours *near, vec3s direction, float speed) {
  bool in_lane = meets_oncoming(near, direction) && keep_right(a, &direction);
  outlook look = {.a = a, .direction = direction};
  list_obstacles(&look, near, true, speed);
  if (go_round(&look, in_lane, speed, &direction)) return direction;
  list_obstacles(&look, near, false, speed);
  go_round(&look, false, speed, &direction);
  return direction;
}

// ---- Making room

// Another's route, where it passes nearest to a walker.
typedef struct route_nearby {
  vec3s flow;      // its direction
  vec3s off_route; // from there to the walker
  vec3s ahead;     // from the walker to a place a little farther along
} route_nearby;

static route_nearby find_route_nearby(const character *c, const character *owner) {
  vec3s from = point_between(c->body.position, owner->body.position);
  route_nearby found = {0};
  float least = HUGE_VALF, to_look = 0;
  for (int i = 0; i < owner->task.waypoint_count; i++) {
    vec3s to = point_between(c->body.position, point_offset(owner->task.goal, owner->task.waypoints[i]));
    vec3s way = glms_vec3_normalize(glms_vec3_sub(to, from));
    float length = glms_vec3_distance(from, to), along = glm_clamp(-glms_vec3_dot(from, way), 0, length);
    vec3s nearest = vec_along(from, way, along);
    // At a corner, the leg that follows counts.
    if (glms_vec3_norm(nearest) < least + 0.01f) {
      least = glms_vec3_norm(nearest);
      found.flow = glms_vec3_normalize(vec_flat(way));
      found.off_route = glms_vec3_negate(vec_flat(nearest));
      to_look = along + LOOK_AHEAD_RADII * c->radius;
    }
    if (to_look > 0) found.ahead = vec_flat(vec_along(from, way, to_look));
    to_look -= length;
    from = to;
  }
  return found;
}

vec3s avoidance_way_out(const actor *a, const neighbour *presser, const character *owner, bool is_under_way) {
  const character *c = a->c;
  route_nearby route = find_route_nearby(c, owner);
  vec3s away = glms_vec3_negate(presser->toward), heading = steering_heading(c);
  if (glms_vec3_dot(route.flow, away) < BACKWARD_COSINE) return away;
  if (is_under_way && glms_vec3_dot(route.flow, heading) > GO_ON_COSINE) return heading;
  vec3s aside = steering_right_of(route.flow);
  if (glms_vec3_dot(route.off_route, aside) < ON_ROUTE_RADII * c->radius) aside = glms_vec3_negate(aside);
  float needed = glm_max(c->radius + owner->radius - glms_vec3_dot(route.off_route, aside), 0) + c->radius;
  bool has_room = vec_flat_length(aside) > 0 && steering_can_walk(a, glms_vec3_scale(aside, needed));
  return has_room ? aside : glms_vec3_normalize(route.ahead);
}
