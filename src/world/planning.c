// An edit gives each task near it a backlog, by the ground that it covers. The task does not plan until that has run
// down, and meanwhile its search is rehearsed a share at a time, so that the tiles are there when it does.
#include "world/planning.h"

#include "nav/mesh.h"
#include "nav/walker.h"
#include "world/tasks.h"

#define BACKLOG_A_TILE 16
#define BACKLOG_A_TICK (2 * BACKLOG_A_TILE)
#define MOST_OVERDUE_TICKS 150
#define WORK_A_TICK 2500 // a little more than those tiles take

// A search needs the tiles round those that it crosses.
#define MARGIN_TILES 2.5

// Tasks share the work of a tick, so each allows for the ground that up to this many need.
#define MOST_SHARERS 4

#define FEWEST_TURNS 3
#define TURNS_A_REHEARSAL 4
#define MOST_REHEARSED_POINTS 15

static world_character *walker_at(const lope_world *world, uint32_t slot) {
  world_character *entry = slots_at(&world->characters.table, slot);
  return entry && entry->record->task.stage ? entry : NULL;
}

// ---- Backlogs

static double level_gap(lope_vec3 point, collide_bounds bounds) {
  point.y = bounds.min.y;
  return bounds_gap(bounds_at(point), bounds);
}

static double level_area(collide_bounds bounds) {
  return bounds_greater(bounds.max.x - bounds.min.x, 0) * bounds_greater(bounds.max.z - bounds.min.z, 0);
}

static int count_sharers(const lope_world *world) {
  int count = 0;
  for (uint32_t i = 0; i < world->characters.table.end && count < MOST_SHARERS; i++)
    count += walker_at(world, i) != NULL;
  return count;
}

// A search looks only at places by way of which the goal would be no further than it is.
static void add_backlog(lope_world *world, world_character *entry, collide_bounds where) {
  character *c = entry->record;
  const ruleset *rules = world_rules_of(world, entry);
  double cell = nav_cell_of((solver_hull){.radius = c->own_radius > 0 ? c->own_radius : rules->motor.radius});
  double tile = NAV_TILE_CELLS * cell, straight = vec_flat_length(point_between(c->body.position, c->task.goal));
  double length = bounds_greater(walker_remaining(c), straight);
  if (level_gap(c->body.position, where) + level_gap(c->task.goal, where) > length + 2 * MARGIN_TILES * tile) return;
  collide_bounds searched = bounds_grow(bounds_join(bounds_at(c->body.position), bounds_at(c->task.goal)),
                                        sqrt(length * length - straight * straight) / 2 + MARGIN_TILES * tile);
  where = bounds_grow(where, NAV_BORDER_CELLS * cell);
  double area = bounds_lesser(level_area(where), count_sharers(world) * level_area(bounds_overlap(searched, where)));
  c->task.backlog = (uint16_t)bounds_lesser(c->task.backlog + ceil(area / (tile * tile) * BACKLOG_A_TILE),
                                            MOST_OVERDUE_TICKS * BACKLOG_A_TICK);
  entry->unrehearsed = true;
}

void planning_note_change(void *user, collide_bounds where) {
  lope_world *world = user;
  nav_note_change(world->stage.nav, where);
  if (!nav_uses_mesh(world->stage.nav) || world->objects.end == 0) return;
  for (uint32_t i = 0; i < world->characters.table.end; i++)
    if (walker_at(world, i)) add_backlog(world, walker_at(world, i), where);
}

void planning_note_reload(lope_world *world, world_character *entry, const ruleset *old) {
  if (entry->record->task.stage && nav_uses_mesh(world->stage.nav) &&
      !nav_gives_same_ways(old, world_rules_of(world, entry)))
    add_backlog(world, entry, bounds_grow(bounds_at(entry->record->body.position), 4 * LOPE_MAX_COORDINATE));
}

// ---- Rehearsals

// The resolver is not run, so this guesses that it will ask for the object's points.
static bool rehearse(lope_world *world, world_character *entry, int64_t *allowance) {
  const character_task *task = &entry->record->task;
  nav_target targets[1 + MOST_REHEARSED_POINTS] = {{task->goal, task->point ? 0 : task->radius}};
  size_t count = 1;
  nav_destination at;
  if (tasks_find_object(world, task->object, &at, NULL)) return true;
  for (size_t i = 0; i < at.object->def.point_count && count <= MOST_REHEARSED_POINTS; i++)
    if (at.object->points[i].enabled && i + 1 != task->point)
      targets[count++].position = object_to_world(&at, at.object->points[i].position);
  actor a;
  world_actor(world, entry, &a);
  nav_traveller traveller = nav_traveller_of(&a);
  return nav_rehearse(world->stage.nav, &traveller, targets, count, allowance);
}

static void rehearse_some(lope_world *world, int most) {
  world_characters *all = &world->characters;
  int64_t allowance = WORK_A_TICK;
  for (uint32_t looked = 0; looked < all->table.end && most > 0 && allowance > 0; looked++) {
    all->rehearsing %= all->table.end;
    world_character *entry = walker_at(world, all->rehearsing++);
    if (!entry || !entry->unrehearsed) continue;
    entry->unrehearsed = !rehearse(world, entry, &allowance);
    most--;
  }
}

// ---- Turns

int planning_begin_tick(lope_world *world) {
  double plans = 0;
  bool any_unrehearsed = false;
  for (uint32_t i = 0; i < world->characters.table.end; i++) {
    const world_character *entry = walker_at(world, i);
    if (!entry) continue;
    character_task *task = &entry->record->task;
    task->backlog = task->backlog > BACKLOG_A_TICK ? (uint16_t)(task->backlog - BACKLOG_A_TICK) : 0;
    plans += 1 / bounds_greater(world_rules_of(world, entry)->navigation.resolve_every, 1);
    any_unrehearsed |= entry->unrehearsed;
  }
  // Half as many turns again as the tasks need, so that those which came due together soon spread over several ticks.
  int turns = (int)bounds_greater(ceil(1.5 * plans), FEWEST_TURNS);
  if (any_unrehearsed && nav_uses_mesh(world->stage.nav)) rehearse_some(world, 1 + turns / TURNS_A_REHEARSAL);
  return turns;
}

bool planning_allows(character_task *task, int *turns, bool cannot_go_on) {
  if (task->overdue < MOST_OVERDUE_TICKS && task->backlog > 0) {
    task->overdue++;
    return false;
  }
  if (*turns <= 0 && !cannot_go_on) return false;
  task->backlog = task->overdue = 0;
  --*turns;
  return true;
}
