// A rank grows with time, and falls back when its walker comes nearer than it has ever been. So a stream that is moving
// keeps the right of way, and where nobody is getting on the order holds still until the first has got through.
#include "nav/rank.h"

#include "nav/avoidance.h"
#include "nav/steering.h"

#define FIRST_SECONDS 3    // for which one who is put first stays so
#define OVERDUE_SECONDS 20 // after which one who has had to wait is put first
#define CORNERED_SECONDS 0.4f

// A task's age counts for at most SENIOR_SECONDS, and each second of it as AGE_WEIGHT of a second without progress.
#define SENIOR_SECONDS 60
#define AGE_WEIGHT 0.25f

#define AHEAD_COSINE 0.5f

static void go_after(character_task *task, uint16_t rank) {
  if (task->rank <= rank) task->rank = (uint16_t)(rank + (rank < UINT16_MAX));
}

// A guide goes first, and then whoever set out first, so that one newcomer does not turn back a whole file.
static uint16_t rank_when_getting_on(const actor *a) {
  const character_task *task = &a->c->task;
  float youth = task->escortee ? 0 : glm_max((float)(SENIOR_SECONDS - task->age), 0);
  return (uint16_t)((FIRST_SECONDS + AGE_WEIGHT * youth) * (float)a->stage->tick_rate);
}

void rank_count_tick(const actor *a) {
  character_task *task = &a->c->task;
  if (task->age == 0) task->rank = rank_when_getting_on(a);
  task->age += task->age == 0 || (task->age < SENIOR_SECONDS && a->stage->tick % a->stage->tick_rate == 0);
  task->rank += task->rank < UINT16_MAX;
  if (task->rank > rank_when_getting_on(a) + OVERDUE_SECONDS * a->stage->tick_rate) rank_put_first(task);
}

void rank_note_progress(const actor *a) {
  character_task *task = &a->c->task;
  if (task->rank > FIRST_SECONDS * a->stage->tick_rate) task->rank = rank_when_getting_on(a);
}

// One who is to make room but cannot move is in a corner. Its own route leads out, so it goes before the owner.
void rank_note_pressure(const actor *a, const character *owner, bool pinned) {
  character_task *task = &a->c->task;
  task->pressed = owner ? (uint8_t)(1 + (pinned ? task->pressed : 0)) : 0;
  if (!owner || task->pressed <= 1 + CORNERED_SECONDS * (float)a->stage->tick_rate) return;
  task->pressed = 1;
  task->rank = (uint16_t)(owner->task.rank - (owner->task.rank > 0));
}

void rank_join_queue(const actor *a, const neighbours *near) {
  character_task *task = &a->c->task;
  vec3s heading = steering_heading(a->c);
  for (const neighbour *other = near->items; other < near->items + near->count; other++) {
    if (other->gap > NEIGHBOURS_JAM_RADII * a->c->radius) break;
    if (!avoidance_is_behind(a->c, heading, other) || glms_vec3_dot(other->toward, heading) < AHEAD_COSINE) continue;
    go_after(task, other->c->task.rank);
    if (task->fruitless > other->c->task.fruitless + 1) task->fruitless = (uint16_t)(other->c->task.fruitless + 1);
  }
}

bool rank_give_way(const actor *a, const neighbours *near) {
  vec3s heading = steering_heading(a->c);
  bool any = false;
  for (const neighbour *other = near->items; other < near->items + near->count; other++) {
    if (!neighbour_is_walking(other->c) || glms_vec3_dot(other->toward, heading) <= 0) continue;
    any = true;
    go_after(&a->c->task, other->c->task.rank);
  }
  return any;
}
