// A walker goes from waypoint to waypoint, takes links as a player would, and notices when it gets nowhere.
#include "nav/walker.h"

#include <string.h>

#include "character/character.h"
#include "motor/ladder_run.h"
#include "nav/moves.h"
#include "nav/queue.h"
#include "nav/rank.h"
#include "nav/steering.h"
#include "nav/traversals.h"

// In radii of the hull.
#define WAYPOINT_RADII 0.55f
#define RUN_UP_RADII 5.0f
#define LINK_END_RADII 0.7f
#define LINK_LOOK_RADII 1.5f
#define PROGRESS_RADII 0.3f
#define SETBACK_RADII 6.0f
#define SIDE_ENTRY_RADII 3.0f
#define SKIP_RADII 6.0f

#define RUN_UP_COSINE 0.9f
#define INSIDE_RADIUS_METRES 0.03f
#define LEAST_RADIUS_METRES 0.02f
#define MOVED_METRES 0.1f
#define STILL_METRES 1e-3f

#define LOOK_AHEAD_SECONDS 0.3f
#define HOPELESS_SECONDS 90
#define RECOVERY_SECONDS 30

#define LEAP_TRIES_A_SECOND 2
#define MOST_SETBACKS 24
#define SETBACKS_TO_DISTRUST_LINKS 3
#define GAINS_TO_EARN_A_RETRY 20
#define RETRIES_IN_A_CROWD 3

static bool is_crossing(const character_task *task) { return task->stage >= TASK_AT_LINK; }

static bool is_leaping(const character_task *task) { return task->link >= TASK_FIRST_LEAP; }

static moves_crossing crossing_of(const character_task *task) {
  return (moves_crossing){point_offset(task->goal, task->waypoints[0]), point_offset(task->goal, task->link_end),
                          body_forward(task->link_yaw), task->link - TASK_FIRST_LEAP, task->held_up};
}

static bool is_hindered(const actor *a) { return a->c->task.stalled > a->rules->navigation.stuck_time / 4; }

float walker_remaining(const character *c) {
  const character_task *task = &c->task;
  if (is_crossing(task)) return glms_vec3_norm(steering_toward(c, task->link_end)) + task->beyond;
  if (task->waypoint_count == 0) return task->best;
  float metres = vec_flat_length(steering_toward(c, task->waypoints[0])) + task->beyond;
  for (int i = 1; i < task->waypoint_count; i++)
    metres += vec_flat_length(glms_vec3_sub(task->waypoints[i], task->waypoints[i - 1]));
  return task->link ? metres + glms_vec3_distance(task->waypoints[task->waypoint_count - 1], task->link_end) : metres;
}

// Near the goal by the way too, and not only through a wall.
static bool is_within(const character *c, float radius) {
  vec3s gap = steering_toward(c, glms_vec3_zero());
  return !is_crossing(&c->task) && !c->task.link && vec_flat_length(gap) <= radius && fabsf(gap.y) <= c->height &&
         walker_remaining(c) <= radius + 2 * c->radius;
}

bool walker_has_arrived(const character *c) {
  return is_within(c, glm_max(c->task.radius * 0.9999f, LEAST_RADIUS_METRES));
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
  if (a->rules->motor.plane && a->rules->moves) hold_to_plane(a);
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

// The next tick finds a new one.
static void forget_route(character_task *task) {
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
  if (c->task.waypoint_count == 1 && c->task.has_turn && is_hindered(a))
    return vec_flat_length(gap) < SIDE_ENTRY_RADII * c->radius;
  return may_skip_waypoint(a, roll, gap);
}

static bool is_over_link(const actor *a) {
  const character *c = a->c;
  if (is_leaping(&c->task)) {
    moves_crossing crossing = crossing_of(&c->task);
    return moves_has_landed(a, &crossing);
  }
  bool afloat = steering_moves_by(a, &motor_swim_motion);
  if (!afloat && (!c->body.grounded || c->mover != NAMES_NONE)) return false;
  vec3s gap = steering_toward(c, c->task.link_end);
  // A drop that ends lower down, or short of its end with no way on, has been made all the same.
  float step = a->rules->motor.step_height;
  if (c->task.link == LOPE_LINK_DROP + 1 && gap.y > (is_hindered(a) ? -step : step)) return true;
  // So has a climb, once the body stands nearer to the level of its end than of its start.
  if (c->task.link == LOPE_LINK_LADDER + 1 && !afloat && fabsf(gap.y) < c->height / 2 &&
      fabsf(gap.y) < fabsf(steering_toward(c, c->task.waypoints[0]).y))
    return true;
  return glms_vec3_dot(gap, body_forward(c->task.link_yaw)) <= LINK_END_RADII * c->radius &&
         (afloat || fabsf(gap.y) < c->height / 2);
}

static bool has_started_link(const actor *a) {
  const character *c = a->c;
  if (c->task.link == LOPE_LINK_MOVE + 1) return false;
  if (steering_moves_by(a, &motor_ladder_motion) || steering_moves_by(a, &motor_traversal_motion)) return true;
  return c->task.link != LOPE_LINK_TRAVERSAL + 1 &&
         steering_toward(c, c->task.waypoints[0]).y > a->rules->motor.step_height;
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
  if (task->stage == TASK_AT_LINK && has_started_link(a)) task->stage = TASK_ON_LINK;
  if (task->stage != TASK_ON_LINK || !is_over_link(a)) return;
  forget_route(task);
  rank_put_first(task);
}

// ---- Links

static nav_attempt try_traversal(actor *a) {
  character_task *task = &a->c->task;
  a->wish = body_forward(task->link_yaw);
  nav_attempt tried = nav_try_traversal(a, point_offset(task->goal, task->link_end));
  if (tried == NAV_PRESSED) task->stage = TASK_AT_LINK;
  return tried;
}

static void avoid(character_task *task, uint16_t key) {
  memmove(task->avoided + 1, task->avoided, sizeof task->avoided - sizeof *task->avoided);
  task->avoided[0] = key;
}

static lope_link link_of(const character_task *task) {
  return (lope_link){is_leaping(task) ? LOPE_LINK_MOVE : (lope_link_kind)(task->link - 1),
                     point_offset(task->goal, task->waypoints[task->waypoint_count - 1])};
}

// The search takes an avoided link only when there is no other way, so to fail on one is to have retried.
static lope_task_code give_up_link(actor *a, bool whole_kind) {
  character_task *task = &a->c->task;
  lope_link link = link_of(task);
  if (nav_avoids(task->avoided, &link) && task->retries++ >= a->rules->navigation.retries - 1)
    return LOPE_TASK_MOVE_FAILED;
  avoid(task, nav_link_key(&link, false));
  if (++task->setbacks >= SETBACKS_TO_DISTRUST_LINKS || whole_kind) avoid(task, nav_link_key(&link, true));
  forget_route(task);
  return LOPE_TASK_RUNNING;
}

// Along the link's own line, closing on it from the side. Until it is on that line, it keeps short of the edge.
static vec3s along_link(const character *c) {
  vec3s heading = body_forward(c->task.link_yaw), gap = vec_flat(steering_toward(c, c->task.waypoints[0]));
  float ahead = LINK_LOOK_RADII * c->radius - glms_vec3_dot(gap, heading);
  if (fabsf(glms_vec3_dot(gap, steering_right_of(heading))) > LINK_END_RADII * c->radius)
    ahead = glm_min(ahead, c->radius);
  return glms_vec3_normalize(vec_along(gap, heading, ahead));
}

void walker_let_go(const actor *a) {
  // A reload may have taken its moves away.
  if (is_leaping(&a->c->task)) input_hold(a->c, a->rules->moves ? a->rules->navigation.moves : UINT64_MAX, 0);
}

static void leap_on(actor *a) {
  character_task *task = &a->c->task;
  moves_crossing crossing = crossing_of(task);
  input_hold(a->c, a->rules->navigation.moves, moves_steer(a, &crossing));
  // Stepping back for a run-up is not being stuck.
  if (crossing.clock != task->held_up && glms_vec3_dot(a->wish, crossing.heading) < 0) task->stalled = 0;
  task->held_up = crossing.clock;
}

static void copy_walker(void *walker, stand_in *s) { stand_in_copy(s, walker); }

// It sets out only once a copy of it has got over. Until then it stands at the start, where its stats may come back.
static lope_task_code wait_to_leap(actor *a) {
  character_task *task = &a->c->task;
  if (!a->rules->moves) return give_up_link(a, true);
  moves_crossing crossing = crossing_of(task);
  bool is_due = task->held_up++ % (a->stage->tick_rate / LEAP_TRIES_A_SECOND) == 0 && a->c->body.grounded;
  task->stalled = 0;
  if (is_due && moves_find(a->rules->moves, &crossing, copy_walker, a, &(int64_t){0})) {
    task->stage = TASK_ON_LINK;
    task->link = (uint8_t)(TASK_FIRST_LEAP + crossing.leap);
    task->held_up = crossing.clock;
    leap_on(a);
    return LOPE_TASK_RUNNING;
  }
  vec3s gap = vec_flat(steering_toward(a->c, task->waypoints[0]));
  if (vec_flat_length(gap) > LEAST_RADIUS_METRES)
    steering_wish(a, glms_vec3_normalize(gap), steering_speed_before(a, vec_flat_length(gap), 0));
  return task->held_up > a->rules->navigation.link_wait ? give_up_link(a, false) : LOPE_TASK_RUNNING;
}

static lope_task_code enter_link(actor *a) {
  character_task *task = &a->c->task;
  if (task->link == LOPE_LINK_MOVE + 1) return wait_to_leap(a);
  nav_attempt tried = task->link == LOPE_LINK_TRAVERSAL + 1 ? try_traversal(a) : NAV_NO_LEDGE;
  if (tried == NAV_NO_LEDGE) steering_wish(a, along_link(a->c), NAV_LINK_SPEED);
  if (tried != NAV_REFUSED) return LOPE_TASK_RUNNING;
  a->wish = glms_vec3_zero();
  task->stalled = 0;
  return ++task->held_up > a->rules->navigation.link_wait ? give_up_link(a, true) : LOPE_TASK_RUNNING;
}

// It hangs back from one who is next on the ladder, and is not stuck if that one is going the same way.
static void climb(actor *a, const nav_roll *roll) {
  character_task *task = &a->c->task;
  const character *next = queue_next_on_ladder(a, roll);
  if (!next)
    a->wish = motor_ladder_wish(a, point_offset(task->goal, task->link_end));
  else if (next->task.stage == TASK_ON_LINK && queue_link_leads_up(&next->task) == queue_link_leads_up(task))
    task->stalled = 0;
}

static void follow_link(actor *a, const nav_roll *roll) {
  vec3s gap = vec_flat(steering_toward(a->c, a->c->task.link_end));
  if (is_leaping(&a->c->task)) {
    leap_on(a);
  } else if (steering_moves_by(a, &motor_ladder_motion)) {
    climb(a, roll);
  } else if (steering_moves_by(a, &motor_traversal_motion)) {
    a->c->task.stalled = 0;
    a->wish = body_forward(a->c->task.link_yaw);
  } else {
    steering_wish(a, glms_vec3_normalize(gap),
                  glm_min(steering_speed_before(a, vec_flat_length(gap), 0), NAV_LINK_SPEED));
  }
}

// ---- Walking

static float speed_at_last_waypoint(const actor *a, vec3s in) {
  const character_task *task = &a->c->task;
  if (task->link == LOPE_LINK_MOVE + 1) return NAV_LINK_SPEED / 2;
  if (!task->link) return task->beyond > 0 ? steering_corner_speed(a, in, glms_vec3_negate(in)) : 0;
  float speed = steering_corner_speed(a, in, body_forward(task->link_yaw));
  return task->link == LOPE_LINK_TRAVERSAL + 1 ? speed : glm_min(speed, NAV_LINK_SPEED);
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
  collide_ladder section;
  if (!collide_find_ladder(a->stage->scene, NULL, a->c->motion.ladder, a->c->body.position, &section)) return;
  collide_ladder run = motor_ladder_run(&a->solver, &section, -HUGE_VAL);
  double way_y = a->c->task.goal.y + a->c->task.waypoints[0].y;
  a->wish = glms_vec3_scale(body_forward((float)run.yaw), way_y > run.position.y + run.height / 2 ? 1 : -1);
}

// While someone stands on the link, it soon looks for another; with no other, it waits as it would for the gate.
static lope_task_code wait_for_turn(actor *a, queue_answer answer) {
  character_task *task = &a->c->task;
  const ruleset_navigation *rules = &a->rules->navigation;
  task->held_up++;
  task->best = walker_remaining(a->c);
  task->stalled = answer == QUEUE_WAIT ? 0 : task->stalled + 1;
  lope_link link = link_of(task);
  bool only_way = nav_avoids(task->avoided, &link);
  if (only_way && answer == QUEUE_GATHERED) return LOPE_TASK_REACHED;
  return task->stalled > (only_way ? rules->link_wait : rules->stuck_time) ? give_up_link(a, false) : LOPE_TASK_RUNNING;
}

static void walk(actor *a) {
  const character_task *task = &a->c->task;
  vec3s gap = vec_flat(steering_toward(a->c, task->waypoints[0])), direction = glms_vec3_normalize(gap);
  bool runs_up = task->waypoint_count == 1 && task->link == LOPE_LINK_TRAVERSAL + 1 && a->c->body.grounded &&
                 vec_flat_length(gap) < RUN_UP_RADII * a->c->radius &&
                 fabsf(steering_toward(a->c, task->waypoints[0]).y) < a->c->radius / 2 &&
                 glms_vec3_dot(direction, body_forward(task->link_yaw)) > RUN_UP_COSINE;
  if (runs_up && try_traversal(a) == NAV_PRESSED) return;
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
  if (++task->stalled >= back_off_ticks(a)) forget_route(task);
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
  if (!is_crossing(task) && steering_moves_by(a, &motor_ladder_motion) && a->c->body.velocity.y != 0) return false;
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
  if (task->fruitless <= patience || !a->c->body.grounded || is_crossing(task)) return false;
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
    if (is_crossing(task)) forget_route(task);
    return LOPE_TASK_RUNNING;
  }
  if (is_crossing(task)) return give_up_link(a, false);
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
  if (answer != QUEUE_GO) return wait_for_turn(a, answer);
  if (!is_crossing(task) && (task->has_turn || task->fruitless == 0)) task->held_up = 0;
  if (task->stage != TASK_BACKING_OFF && is_stuck(a)) return retry(a, roll);
  if (has_joined_gathering(a, roll, spread)) return LOPE_TASK_REACHED;
  if (surfacing && task->stage != TASK_BACKING_OFF) return LOPE_TASK_RUNNING;
  switch ((task_stage)task->stage) {
  case TASK_AT_LINK: return enter_link(a);
  case TASK_ON_LINK: follow_link(a, roll); break;
  case TASK_BACKING_OFF: back_off(a); break;
  default: walk(a); break;
  }
  return LOPE_TASK_RUNNING;
}
