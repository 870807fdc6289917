// A walker goes from waypoint to waypoint, and notices when it gets nowhere.
#include "nav/walker.h"

#include <string.h>

#include "character/character.h"
#include "motor/ladder_run.h"
#include "nav/crossing.h"
#include "nav/rank.h"
#include "nav/steering.h"

// In radii of the hull.
#define WAYPOINT_RADII 0.55f
#define RUN_UP_RADII 5.0f
#define PROGRESS_RADII 0.3f
#define SETBACK_RADII 6.0f
#define SIDE_ENTRY_RADII 3.0f
#define SKIP_RADII 6.0f

#define RUN_UP_COSINE 0.9f
#define INSIDE_RADIUS_METRES 0.03f
#define MOVED_METRES 0.1f
#define STILL_METRES 1e-3f

#define LOOK_AHEAD_SECONDS 0.3f
#define HOPELESS_SECONDS 90
#define RECOVERY_SECONDS 30

#define MOST_SETBACKS 24
#define GAINS_TO_EARN_A_RETRY 20
#define RETRIES_IN_A_CROWD 3

float walker_remaining(const character *c) {
  const character_task *task = &c->task;
  if (crossing_is_under_way(task)) return glms_vec3_norm(steering_toward(c, task->link_end)) + task->beyond;
  if (task->waypoint_count == 0) return task->best;
  float metres = vec_flat_length(steering_toward(c, task->waypoints[0])) + task->beyond;
  for (int i = 1; i < task->waypoint_count; i++)
    metres += vec_flat_length(glms_vec3_sub(task->waypoints[i], task->waypoints[i - 1]));
  return task->link ? metres + glms_vec3_distance(task->waypoints[task->waypoint_count - 1], task->link_end) : metres;
}

// Near the goal by the way too, and not only through a wall.
static bool is_within(const character *c, float radius) {
  vec3s gap = steering_toward(c, glms_vec3_zero());
  return !crossing_is_under_way(&c->task) && !c->task.link && vec_flat_length(gap) <= radius &&
         fabsf(gap.y) <= c->height && walker_remaining(c) <= radius + 2 * c->radius;
}

bool walker_has_arrived(const character *c) {
  return is_within(c, glm_max(c->task.radius * 0.9999f, WALKER_LEAST_RADIUS_METRES));
}

// ---- Routes

static void store_route(character_task *task, const nav_route *route) {
  const lope_vec3 *points = route->path.points;
  size_t last = route->link_at ? route->link_at : route->path.count - 1;
  size_t count = last < TASK_WAYPOINTS ? last : TASK_WAYPOINTS;
  bool linked = count == route->link_at;
  memset(task->waypoints, 0, sizeof task->waypoints);
  for (size_t i = 0; i < count; i++) task->waypoints[i] = point_between(task->goal, points[i + 1]);
  task->waypoint_count = (uint8_t)count;
  task->link = linked ? (uint8_t)(route->link.kind + 1) : 0;
  task->link_end = linked ? point_between(task->goal, route->link.to) : glms_vec3_zero();
  task->link_yaw = linked ? route->link_yaw : 0;
  task->beyond = 0;
  for (size_t i = count + 1 + linked; i < route->path.count; i++)
    task->beyond += vec_flat_length(point_between(points[i - 1], points[i]));
}

// The navmesh knows no plane, so its links start all across a side-scroller's platforms.
static void hold_to_plane(const actor *a) {
  character_task *task = &a->c->task;
  int across = a->rules->motor.plane == RULESET_PLANE_XY ? 2 : 0;
  float own = point_between(task->goal, a->c->body.position).raw[across];
  for (int i = 0; i < task->waypoint_count; i++) task->waypoints[i].raw[across] = own;
  if (task->link) task->link_end.raw[across] = own;
}

// Only the walker's own moves count as progress: neither a goal that comes nearer nor a way that grows longer.
void walker_take_route(actor *a, const nav_route *route, lope_vec3 goal, bool same_point) {
  character_task *task = &a->c->task;
  bool first = task->waypoint_count == 0;
  float before = walker_remaining(a->c);
  float moved = vec_flat_length(point_between(task->goal, goal));
  task->chasing = !first && same_point && moved > (task->chasing ? STILL_METRES : MOVED_METRES);
  // A turn is at one link, and does not pass to another.
  lope_vec3 link_end = point_offset(task->goal, task->link_end);
  task->has_turn &= route->link_at && glms_vec3_norm(point_between(link_end, route->link.to)) < a->c->radius;
  task->goal = goal;
  store_route(task, route);
  if (a->rules->motor.side_view || (a->rules->motor.plane && a->rules->moves)) hold_to_plane(a);
  task->has_turn &= task->link != 0;
  float now = walker_remaining(a->c);
  bool set_back = !first && !task->chasing && now > task->best + SETBACK_RADII * a->c->radius;
  task->setbacks += set_back && task->setbacks < UINT8_MAX;
  if (task->chasing) task->best += now - before;
  if (first || set_back) task->best = now;
}

bool walker_can_go_on(const actor *a) {
  const character *c = a->c;
  if (c->task.waypoint_count == 0) return false;
  vec3s gap = vec_flat(steering_toward(c, c->task.waypoints[0]));
  if (walker_needs_route(&c->task) && vec_flat_length(gap) < c->radius) return false;
  float look = glm_min(vec_flat_length(gap), 2 * c->radius + LOOK_AHEAD_SECONDS * vec_flat_length(c->body.velocity));
  return !c->body.grounded || look < STILL_METRES || steering_can_walk(a, glms_vec3_scale_as(gap, look));
}

void walker_forget_route(character_task *task) {
  task->stage = TASK_WALKING;
  task->waypoint_count = task->link = 0;
  task->resolve_in = task->stalled = task->held_up = 0;
  task->has_turn = false;
}

// Others have kept it from a corner: one stands there, or it has gone by at a distance. The next must be in reach.
static bool may_skip_waypoint(const actor *a, const nav_roll *roll, vec3s gap) {
  const character *c = a->c;
  float distance = vec_flat_length(gap);
  if (!a->solver.crowd || c->task.waypoint_count == 1 || distance > SKIP_RADII * c->radius) return false;
  neighbours near;
  neighbours_find(a, roll, SKIP_RADII * c->radius, &near);
  vec3s next = vec_flat(steering_toward(c, c->task.waypoints[1]));
  bool gone_by = near.count > 0 && glms_vec3_dot(gap, glms_vec3_sub(next, gap)) < 0 && glms_vec3_dot(gap, next) < 0;
  const neighbour *other = neighbours_in_the_way(&near, glms_vec3_divs(gap, distance), distance);
  float look = glm_min(vec_flat_length(next), distance + 2 * c->radius);
  return (gone_by || (other && !neighbour_is_walking(other->c))) &&
         steering_can_walk(a, glms_vec3_scale_as(next, look));
}

static bool has_come_to_waypoint(const actor *a, const nav_roll *roll) {
  const character *c = a->c;
  vec3s gap = vec_flat(steering_toward(c, c->task.waypoints[0]));
  float near = WAYPOINT_RADII * c->radius;
  if (vec_flat_length(gap) <= near) return true;
  // At speed the last tick may have carried it right past.
  vec3s back = glms_vec3_scale(vec_flat(c->body.velocity), -a->stage->dt);
  float along = glms_vec3_dot(gap, back), whole = glms_vec3_norm2(back);
  if (along > 0 && along < whole && vec_flat_length(vec_along(gap, back, -along / whole)) <= near) return true;
  // Someone stands too near the link's start, so it goes in from the side.
  if (c->task.waypoint_count == 1 && c->task.has_turn && walker_is_hindered(a))
    return vec_flat_length(gap) < SIDE_ENTRY_RADII * c->radius;
  return may_skip_waypoint(a, roll, gap);
}

void walker_advance(actor *a, const nav_roll *roll) {
  character_task *task = &a->c->task;
  // Ground that it has given up to others is no setback, and the time was not spent in being stuck.
  if (task->pressed) {
    task->best = walker_remaining(a->c);
    task->stalled = 0;
  }
  while (task->stage == TASK_WALKING && task->waypoint_count > 0 && has_come_to_waypoint(a, roll)) {
    if (task->waypoint_count == 1) {
      if (task->link && (task->has_turn || !a->solver.crowd)) task->stage = TASK_AT_LINK;
      break;
    }
    memmove(task->waypoints, task->waypoints + 1, sizeof task->waypoints - sizeof *task->waypoints);
    task->waypoints[TASK_WAYPOINTS - 1] = glms_vec3_zero();
    task->waypoint_count--;
  }
  if (task->waypoint_count <= 1 && !task->link && task->beyond > 0) task->resolve_in = 0;
  if (task->stage == TASK_AT_LINK && crossing_has_started(a)) task->stage = TASK_ON_LINK;
  if (task->stage != TASK_ON_LINK || !crossing_is_over(a)) return;
  walker_forget_route(task);
  rank_put_first(task);
}

// ---- Walking

static float speed_at_last_waypoint(const actor *a, vec3s in) {
  const character_task *task = &a->c->task;
  if (task_link_is(task, LOPE_LINK_MOVE)) return NAV_LINK_SPEED / 2;
  if (!task->link) return task->beyond > 0 ? steering_corner_speed(a, in, glms_vec3_negate(in)) : 0;
  float speed = steering_corner_speed(a, in, body_forward(task->link_yaw));
  return task_link_is(task, LOPE_LINK_TRAVERSAL) ? speed : glm_min(speed, NAV_LINK_SPEED);
}

// Slow enough for each corner ahead, and to stop just inside the acceptance radius.
static float allowed_speed(const actor *a, vec3s gap) {
  const character_task *task = &a->c->task;
  float distance = vec_flat_length(gap), speed = (float)LOPE_MAX_SPEED;
  vec3s in = glms_vec3_normalize(gap);
  for (int i = 1; i < task->waypoint_count; i++) {
    vec3s leg = vec_flat(glms_vec3_sub(task->waypoints[i], task->waypoints[i - 1])), out = glms_vec3_normalize(leg);
    speed = glm_min(speed, steering_speed_before(a, distance, steering_corner_speed(a, in, out)));
    distance += vec_flat_length(leg);
    in = out;
  }
  if (!task->link && task->beyond == 0 && !task->chasing) {
    float spare = task->radius - vec_flat_length(task->waypoints[task->waypoint_count - 1]) - INSIDE_RADIUS_METRES;
    distance = glm_max(distance - glm_max(spare, 0), glm_min(distance, INSIDE_RADIUS_METRES));
  }
  return glm_min(speed, steering_speed_before(a, distance, speed_at_last_waypoint(a, in)));
}

// Whoever has walked into a ladder on the way past climbs off it, toward the floor that the way is on.
static void leave_ladder(actor *a) {
  if (a->rules->motor.side_view) {
    float above = steering_toward(a->c, a->c->task.waypoints[0]).y;
    a->rise = (float)((above > 0) - (above < -a->c->radius));
    return;
  }
  collide_ladder section;
  if (!collide_find_ladder(a->stage->scene, NULL, a->c->motion.ladder, a->c->body.position, &section)) return;
  collide_ladder run = motor_ladder_run(&a->solver, &section, -HUGE_VAL);
  double way_y = a->c->task.goal.y + a->c->task.waypoints[0].y;
  // The floor that it was crossing may be a one-way deck, at any height.
  lope_hit floor;
  bool is_on_floor = solver_raycast(&a->solver, point_offset(a->c->body.position, vec_new(0, a->c->radius, 0)),
                                    (lope_vec3){0, -2 * (double)a->c->radius, 0}, &floor);
  bool goes_up = !is_on_floor && way_y > run.position.y + run.height / 2;
  a->wish = glms_vec3_scale(body_forward((float)run.yaw), goes_up ? 1 : -1);
}

static void walk(actor *a) {
  const character_task *task = &a->c->task;
  vec3s gap = vec_flat(steering_toward(a->c, task->waypoints[0])), direction = glms_vec3_normalize(gap);
  bool runs_up = task->waypoint_count == 1 && task_link_is(task, LOPE_LINK_TRAVERSAL) && a->c->body.grounded &&
                 vec_flat_length(gap) < RUN_UP_RADII * a->c->radius &&
                 fabsf(steering_toward(a->c, task->waypoints[0]).y) < a->c->radius / 2 &&
                 glms_vec3_dot(direction, body_forward(task->link_yaw)) > RUN_UP_COSINE;
  if (runs_up && crossing_try_traversal(a) == NAV_PRESSED) return;
  steering_wish(a, direction, allowed_speed(a, gap));
  if (steering_moves_by(a, &motor_ladder_motion)) leave_ladder(a);
}

// ---- Getting nowhere

static uint32_t back_off_ticks(const actor *a) { return a->rules->navigation.stuck_time / 3 + 1; }

// Back and to one side, so that the next try comes from another angle.
static void back_off(actor *a) {
  character_task *task = &a->c->task;
  vec3s back = glms_vec3_normalize(glms_vec3_negate(vec_flat(steering_toward(a->c, task->waypoints[0]))));
  float side = task->retries % 2 ? 1 : -1;
  const float sides[] = {side, -side, 0};
  for (int i = 0; i < 3; i++) {
    vec3s way = glms_vec3_normalize(vec_along(back, vec_new(back.z, 0, -back.x), sides[i]));
    if (!steering_is_open(a, way, NAV_LINK_SPEED)) continue;
    steering_wish(a, way, NAV_LINK_SPEED);
    break;
  }
  if (++task->stalled >= back_off_ticks(a)) walker_forget_route(task);
}

// The least gain that counts, which is less for one who is slow.
static float mark_of_progress(const actor *a) {
  float could_go = steering_full_speed(a) * (float)a->rules->navigation.stuck_time * a->stage->dt;
  return glm_clamp(could_go / 8, 1e-3f, PROGRESS_RADII * a->c->radius);
}

bool walker_is_hopeless(actor *a) {
  character_task *task = &a->c->task;
  float remaining = walker_remaining(a->c);
  // A way that has grown much longer is a new start: no record may stand that it could not soon get back to.
  task->record =
      task->record > 0 ? glm_max(task->record, remaining - RECOVERY_SECONDS * steering_full_speed(a)) : remaining;
  if (remaining > task->record - mark_of_progress(a))
    return ++task->fruitless >= HOPELESS_SECONDS * a->stage->tick_rate;
  task->record = remaining;
  task->fruitless = 0;
  rank_note_progress(a);
  return false;
}

static bool is_stuck(actor *a) {
  character_task *task = &a->c->task;
  float remaining = walker_remaining(a->c);
  if (!crossing_is_under_way(task) && steering_moves_by(a, &motor_ladder_motion) && a->c->body.velocity.y != 0)
    return false;
  if (remaining > task->best - mark_of_progress(a)) return ++task->stalled > a->rules->navigation.stuck_time;
  task->best = remaining;
  task->stalled = 0;
  if (task->retries && ++task->gains >= GAINS_TO_EARN_A_RETRY) task->retries = task->gains = 0;
  return false;
}

// Whether it has tried for a while to get nearer, with only one who has arrived where it is going in the way.
static bool has_joined_gathering(const actor *a, const nav_roll *roll, float spread) {
  character_task *task = &a->c->task;
  uint32_t patience = a->rules->navigation.stuck_time / 4;
  if (task->fruitless <= patience || !a->c->body.grounded || crossing_is_under_way(task)) return false;
  neighbours near;
  neighbours_find(a, roll, NEIGHBOURS_JAM_RADII * a->c->radius, &near);
  const neighbour *first = neighbours_in_the_way(&near, steering_heading(a->c), HUGE_VALF);
  return first && queue_has_gathered(a->c, first->c, spread) && ++task->held_up > patience;
}

static lope_task_code retry(actor *a, const nav_roll *roll) {
  character *c = a->c;
  character_task *task = &c->task;
  // A goal on a wall can be no nearer than the hull allows.
  if (task->waypoint_count == 1 && is_within(c, task->radius + 1.5f * c->radius)) return LOPE_TASK_REACHED;
  neighbours near;
  neighbours_find(a, roll, NEIGHBOURS_JAM_RADII * c->radius, &near);
  task->stalled = 0;
  task->has_turn = false;
  if (rank_give_way(a, &near)) {
    if (crossing_is_under_way(task)) walker_forget_route(task);
    return LOPE_TASK_RUNNING;
  }
  if (crossing_is_under_way(task)) return crossing_give_up(a, false);
  int retries = a->rules->navigation.retries + (near.count || task->side ? RETRIES_IN_A_CROWD : 0);
  if (task->retries >= retries) return LOPE_TASK_MOVE_FAILED;
  task->retries++;
  task->setbacks++;
  task->gains = 0;
  // One who is on its way round others does better to keep going.
  if (!task->side || vec_flat_length(c->body.velocity) < steering_full_speed(a) / 2) task->stage = TASK_BACKING_OFF;
  return LOPE_TASK_RUNNING;
}

// A swimmer who has sunk lets go of the stick, and so comes up for air.
static bool is_surfacing(const actor *a) {
  const character *c = a->c;
  lope_hit roof;
  return c->immersion >= 1 && steering_moves_by(a, &motor_swim_motion) &&
         !solver_raycast(&a->solver, point_offset(c->body.position, vec_new(0, c->height, 0)),
                         (lope_vec3){0, c->radius, 0}, &roof);
}

lope_task_code walker_steer(actor *a, const nav_roll *roll, float spread) {
  character_task *task = &a->c->task;
  a->wish = glms_vec3_zero();
  if (task->setbacks > MOST_SETBACKS) return LOPE_TASK_MOVE_FAILED;
  if (task->waypoint_count == 0) // it is in the air, over no way at all
    return ++task->stalled > 2 * a->rules->navigation.stuck_time ? LOPE_TASK_MOVE_FAILED : LOPE_TASK_RUNNING;
  bool surfacing = is_surfacing(a);
  if (surfacing && a->c->body.velocity.y != 0) return LOPE_TASK_RUNNING;
  bool asks = task->link && task->stage == TASK_WALKING && !steering_moves_by(a, &motor_ladder_motion);
  queue_answer answer = asks ? queue_ask_turn(a, roll, spread) : QUEUE_GO;
  if (answer != QUEUE_GO) return crossing_wait_for_turn(a, answer);
  if (!crossing_is_under_way(task) && (task->has_turn || task->fruitless == 0)) task->held_up = 0;
  if (task->stage != TASK_BACKING_OFF && is_stuck(a)) return retry(a, roll);
  if (has_joined_gathering(a, roll, spread)) return LOPE_TASK_REACHED;
  if (surfacing && task->stage != TASK_BACKING_OFF) return LOPE_TASK_RUNNING;
  switch ((task_stage)task->stage) {
  case TASK_AT_LINK: return crossing_enter(a);
  case TASK_ON_LINK: crossing_follow(a, roll); break;
  case TASK_BACKING_OFF: back_off(a); break;
  default: walk(a); break;
  }
  return LOPE_TASK_RUNNING;
}
