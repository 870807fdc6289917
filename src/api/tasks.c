// lope.h: resolving a destination, and the tasks that go to one.
#include <string.h>

#include "api/api.h"
#include "world/tasks.h"

static const lope_destination_def destination_defaults = {.acceptance_radius = -1};

void lope_destination_def_init(lope_destination_def *def, size_t size) {
  api_init_def(def, size, &destination_defaults, sizeof *def);
}

static lope_status take_destination(lope_world *world, const lope_destination_def *def, lope_destination_def *own) {
  API_TRY(api_may_change(world));
  *own = destination_defaults;
  API_TRY(api_take_def(&world->error, own, sizeof *own, def));
  return api_check_number(&world->error, own->acceptance_radius, -1e5, 1e5, "acceptance_radius");
}

// The resolver gets a copy of the record, and what it emits is taken back.
static lope_status resolve_aside(lope_world *world, actor *a, resolver_job *job) {
  size_t count = job->destination->object->def.point_count, record_size = a->shape->record_size;
  char *room = world_answer_room(world, record_size + count * (sizeof *job->costs + sizeof *job->reasons));
  if (!room) return error_no_memory(&world->error);
  a->c = memcpy(room, a->c, record_size);
  up_untwist(a);
  job->costs = (void *)(room + record_size);
  job->reasons = (void *)(job->costs + count);
  events_mark mark = world->events.mark;
  lope_status status = resolver_run(a, job, &world->error);
  events_take_back(&world->events, mark, false);
  job->resolution.points = job->costs;
  job->resolution.point_count = count;
  return status;
}

lope_status lope_character_resolve(lope_world *world, lope_character handle, const lope_destination_def *destination,
                                   lope_resolution *resolution, size_t size) {
  lope_destination_def own;
  actor a;
  nav_destination found;
  API_TRY(take_destination(world, destination, &own));
  API_TRY(api_read(world, handle, &a));
  API_TRY(tasks_find_destination(world, a.rules, &own, &found, &world->error));
  resolver_job job = {.destination = &found};
  lope_status status = resolve_aside(world, &a, &job);
  return api_leave_navigation(
      world, status ? status : api_give(world, resolution, size, &job.resolution, sizeof job.resolution));
}

static lope_status start(lope_world *world, lope_character handle, const lope_character *escortee,
                         const lope_destination_def *destination, lope_task *task) {
  lope_destination_def own;
  world_character *entry;
  API_TRY(take_destination(world, destination, &own));
  API_TRY(api_character(world, handle, &entry));
  API_TRY(net_refuse_client(world, "start a task"));
  if (escortee && escortee->id == handle.id)
    return error_set(&world->error, LOPE_BAD_ARGUMENT, "a character cannot escort itself");
  character_task before = entry->record->task;
  events_mark mark = world->events.mark;
  tasks_start(world, entry, &own, escortee);
  lope_status status = nav_take_failure(world->stage.nav, &world->error);
  if (status) {
    entry->record->task = before;
    events_take_back(&world->events, mark, false);
    return api_leave(world, status);
  }
  RECORD(world, escortee ? "character_escort" : "character_move_to", escortee ? "iissni" : "iissn", handle.id,
         own.object.id, own.component, own.socket, own.acceptance_radius, escortee ? escortee->id : 0);
  if (task) *task = (lope_task){handle, entry->record->task.serial};
  return api_leave(world, LOPE_OK);
}

lope_status lope_character_move_to(lope_world *world, lope_character handle, const lope_destination_def *destination,
                                   lope_task *task) {
  return start(world, handle, NULL, destination, task);
}

lope_status lope_character_escort(lope_world *world, lope_character handle, lope_character escortee,
                                  const lope_destination_def *destination, lope_task *task) {
  return start(world, handle, &escortee, destination, task);
}

lope_status lope_task_result(lope_world *world, lope_task task, lope_task_code *code) {
  world_character *entry;
  API_TRY(api_character(world, task.character, &entry));
  API_TRY(api_need(world, code, "the result"));
  const character_task *latest = &entry->record->task;
  uint32_t age = latest->serial - task.serial;
  if (!task.serial || age >= TASK_RESULTS_KEPT)
    return error_set(&world->error, LOPE_STALE_HANDLE, "task %u is not one of the character's last %d", task.serial,
                     TASK_RESULTS_KEPT);
  *code = (lope_task_code)(latest->results >> age * TASK_RESULT_BITS & ((1u << TASK_RESULT_BITS) - 1));
  return LOPE_OK;
}

lope_status lope_task_cancel(lope_world *world, lope_task task) {
  world_character *entry;
  API_TRY(api_may_change(world));
  API_TRY(api_character(world, task.character, &entry));
  if (task.serial == entry->record->task.serial) tasks_finish(world, entry, LOPE_TASK_CANCELLED);
  RECORD(world, "task_cancel", "ii", task.character.id, task.serial);
  return LOPE_OK;
}

lope_status lope_character_path(lope_world *world, lope_character handle, lope_path *path, size_t size) {
  actor a;
  API_TRY(api_act(world, handle, &a));
  API_TRY(api_need(world, path, "the result"));
  lope_path own = a.c->task.stage ? tasks_route(world, &a, a.c->task.goal).path : (lope_path){0};
  return api_leave_navigation(world, api_give(world, path, size, &own, sizeof own));
}

const char *lope_task_code_name(lope_task_code code) { return tasks_code_name(code); }
