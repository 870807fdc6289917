// Runs one character ahead of the world, and then puts it back. Nothing else is stepped, so it costs that one's ticks.
#include "world/forecast.h"

#include "base/maths.h"
#include "motor/carrier.h"
#include "motor/motor.h"
#include "nav/walker.h"
#include "world/tasks.h"

#define WHOLE_TICK_SLACK 1e-6

static size_t record_size(const forecast *ahead) {
  return world_rules_of(ahead->world, ahead->entry)->shape.record_size;
}

static void observe(forecast *ahead) {
  const character *c = ahead->entry->record;
  ahead->before = ahead->now;
  ahead->now = (lope_prediction){.position = point_add(up_position(c), ahead->carried),
                                 .velocity = up_velocity(c),
                                 .facing = c->facing,
                                 .rotation = up_rotation(c, body_rotation(c->facing), 1),
                                 .grounded = body_has_footing(c, world_rules_of(ahead->world, ahead->entry))};
}

bool forecast_begin(forecast *ahead, lope_world *world, world_character *entry) {
  *ahead = (forecast){world, entry, .stage = world->stage, .unheard.aside = true};
  ahead->workspace.events = &ahead->unheard;
  ahead->workspace.scratch = world->workers.workspace.scratch;
  ahead->workspace.undo = world->workers.workspace.undo;
  ahead->kept = memory_new(&world->memory, 1, record_size(ahead));
  if (!ahead->kept) return false;
  memcpy(ahead->kept, entry->record, record_size(ahead));
  observe(ahead);
  return true;
}

// Colliders only repeat their last tick. So the body is set back by what its deck moved in that, to be carried again.
static void rewind_deck(forecast *ahead, const actor *a) {
  character *c = a->c;
  if (c->body.grounded || motor_moves_with(c)) ahead->deck = motor_moves_with(c);
  vec3s velocity = motor_velocity_of(a, ahead->deck);
  if (glms_vec3_norm2(velocity) == 0) return;
  lope_vec3 shift = point_scale(vec_widen(velocity), 1.0 / a->stage->tick_rate);
  c->body.position = point_sub(c->body.position, shift);
  ahead->carried = point_add(ahead->carried, up_to_world(c, shift));
}

// False when the task is over.
static bool steer(lope_world *world, actor *a) {
  character_task *task = &a->c->task;
  walker_advance(a, NULL);
  if (walker_needs_route(task) && task->stage == TASK_WALKING && a->c->body.grounded) {
    nav_route route = tasks_route(world, a, task->goal);
    if (route.path.count == 0) return false;
    walker_take_route(a, &route, task->goal, true);
    walker_advance(a, NULL);
  }
  return !walker_has_arrived(a->c) && (task->waiting || walker_steer(a, NULL, 0) == LOPE_TASK_RUNNING);
}

// A walker keeps to the goal that it has, and heeds nobody.
static void follow_task(lope_world *world, actor *a) {
  const solver_crowd *crowd = a->solver.crowd;
  a->solver.crowd = NULL;
  a->wish = glms_vec3_zero();
  a->rise = 0;
  up_untwist(a);
  if (!up_is_upright(a->c) || !steer(world, a)) a->c->task.stage = 0;
  a->solver.crowd = crowd;
}

static void run_tick(forecast *ahead) {
  actor a;
  world_actor(ahead->world, ahead->entry, &a);
  ahead->ticks++;
  ahead->stage.tick++;
  a.stage = &ahead->stage;
  a.workspace = &ahead->workspace;
  a.quiet = true;
  a.report_refusals = false;
  if (a.c->enabled && a.c->has_hull) {
    if (a.stage->scene->carrying_count) rewind_deck(ahead, &a);
    if (a.c->task.stage) follow_task(ahead->world, &a);
    motor_tick(&a);
  }
}

lope_prediction forecast_at(forecast *ahead, double seconds) {
  double ticks = seconds * ahead->stage.tick_rate;
  while (ahead->ticks < ticks - WHOLE_TICK_SLACK) {
    run_tick(ahead);
    if (ahead->ticks + 1 > ticks + WHOLE_TICK_SLACK) observe(ahead); // only those on either side of the time
  }
  lope_prediction at = ahead->now;
  const lope_prediction *before = &ahead->before;
  double back = ahead->ticks - ticks;
  at.seconds = seconds;
  if (back <= WHOLE_TICK_SLACK) return at;
  at.position = point_lerp(at.position, before->position, back);
  at.velocity = point_lerp(at.velocity, before->velocity, back);
  at.facing = maths_wrap_angle(at.facing + maths_wrap_angle(before->facing - at.facing) * back);
  at.rotation = up_rotation(ahead->entry->record, body_rotation(at.facing), 1 - back);
  return at;
}

bool forecast_end(forecast *ahead) {
  memcpy(ahead->entry->record, ahead->kept, record_size(ahead));
  memory_free(&ahead->world->memory, ahead->kept);
  ahead->world->workers.workspace.rule_calls += ahead->workspace.rule_calls;
  return !solver_scratch_take_failure(ahead->workspace.scratch);
}
