// A walker takes a link as a player would: it waits its turn, lines up, and presses what the link needs.
#include "nav/crossing.h"

#include <string.h>

#include "character/character.h"
#include "motor/motions.h"
#include "nav/moves.h"
#include "nav/steering.h"

// In radii of the hull.
#define LINK_END_RADII 0.7f
#define LINK_LOOK_RADII 1.5f

#define LEAP_TRIES_A_SECOND 2
#define SETBACKS_TO_DISTRUST_LINKS 3

static bool is_leaping(const character_task *task) { return task->link >= TASK_FIRST_LEAP; }

static moves_crossing crossing_of(const character_task *task) {
  return (moves_crossing){point_offset(task->goal, task->waypoints[0]), point_offset(task->goal, task->link_end),
                          body_forward(task->link_yaw), task->link - TASK_FIRST_LEAP, task->held_up};
}

bool crossing_has_started(const actor *a) {
  const character *c = a->c;
  if (task_link_is(&c->task, LOPE_LINK_MOVE)) return false;
  if (steering_moves_by(a, &motor_ladder_motion) || steering_moves_by(a, &motor_traversal_motion)) return true;
  return !task_link_is(&c->task, LOPE_LINK_TRAVERSAL) &&
         steering_toward(c, c->task.waypoints[0]).y > a->rules->motor.step_height;
}

bool crossing_is_over(const actor *a) {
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
  if (task_link_is(&c->task, LOPE_LINK_DROP) && gap.y > (walker_is_hindered(a) ? -step : step)) return true;
  // So has a climb, once the body stands nearer to the level of its end than of its start.
  if (task_link_is(&c->task, LOPE_LINK_LADDER) && !afloat && fabsf(gap.y) < c->height / 2 &&
      fabsf(gap.y) < fabsf(steering_toward(c, c->task.waypoints[0]).y))
    return true;
  return glms_vec3_dot(gap, body_forward(c->task.link_yaw)) <= LINK_END_RADII * c->radius &&
         (afloat || fabsf(gap.y) < c->height / 2);
}

nav_attempt crossing_try_traversal(actor *a) {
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
lope_task_code crossing_give_up(actor *a, bool whole_kind) {
  character_task *task = &a->c->task;
  lope_link link = link_of(task);
  if (nav_avoids(task->avoided, &link) && task->retries++ >= a->rules->navigation.retries - 1)
    return LOPE_TASK_MOVE_FAILED;
  avoid(task, nav_link_key(&link, false));
  if (++task->setbacks >= SETBACKS_TO_DISTRUST_LINKS || whole_kind) avoid(task, nav_link_key(&link, true));
  walker_forget_route(task);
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

void crossing_let_go(const actor *a) {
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
  if (!a->rules->moves) return crossing_give_up(a, true);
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
  if (vec_flat_length(gap) > WALKER_LEAST_RADIUS_METRES)
    steering_wish(a, glms_vec3_normalize(gap), steering_speed_before(a, vec_flat_length(gap), 0));
  return task->held_up > a->rules->navigation.link_wait ? crossing_give_up(a, false) : LOPE_TASK_RUNNING;
}

lope_task_code crossing_enter(actor *a) {
  character_task *task = &a->c->task;
  if (task_link_is(task, LOPE_LINK_MOVE)) return wait_to_leap(a);
  nav_attempt tried = task_link_is(task, LOPE_LINK_TRAVERSAL) ? crossing_try_traversal(a) : NAV_NO_LEDGE;
  if (tried == NAV_NO_LEDGE) steering_wish(a, along_link(a->c), NAV_LINK_SPEED);
  if (task_link_is(task, LOPE_LINK_LADDER)) a->rise = queue_link_leads_up(task) ? 1 : -1;
  if (tried != NAV_REFUSED) return LOPE_TASK_RUNNING;
  a->wish = glms_vec3_zero();
  task->stalled = 0;
  return ++task->held_up > a->rules->navigation.link_wait ? crossing_give_up(a, true) : LOPE_TASK_RUNNING;
}

// An end that is in line with the ladder is its top or its foot. Any other is stepped onto from just above it.
static void climb_in_side_view(actor *a) {
  vec3s gap = steering_toward(a->c, a->c->task.link_end);
  a->wish = glms_vec3_normalize(vec_flat(gap));
  if (vec_flat_length(gap) < a->c->radius)
    a->rise = queue_link_leads_up(&a->c->task) ? 1 : -1;
  else
    a->rise = (float)((gap.y > 0) - (gap.y < -a->c->radius));
}

// It hangs back from one who is next on the ladder, and is not stuck if that one is going the same way.
static void climb(actor *a, const nav_roll *roll) {
  character_task *task = &a->c->task;
  const character *next = queue_next_on_ladder(a, roll);
  if (!next && a->rules->motor.side_view)
    climb_in_side_view(a);
  else if (!next)
    a->wish = motor_ladder_wish(a, point_offset(task->goal, task->link_end));
  else if (next->task.stage == TASK_ON_LINK && queue_link_leads_up(&next->task) == queue_link_leads_up(task))
    task->stalled = 0;
}

void crossing_follow(actor *a, const nav_roll *roll) {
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

// While someone stands on the link, it soon looks for another; with no other, it waits as it would for the gate.
lope_task_code crossing_wait_for_turn(actor *a, queue_answer answer) {
  character_task *task = &a->c->task;
  const ruleset_navigation *rules = &a->rules->navigation;
  task->held_up++;
  task->best = walker_remaining(a->c);
  task->stalled = answer == QUEUE_WAIT ? 0 : task->stalled + 1;
  lope_link link = link_of(task);
  bool only_way = nav_avoids(task->avoided, &link);
  if (only_way && answer == QUEUE_GATHERED) return LOPE_TASK_REACHED;
  return task->stalled > (only_way ? rules->link_wait : rules->stuck_time) ? crossing_give_up(a, false)
                                                                           : LOPE_TASK_RUNNING;
}
