// Versions of a scene.
#include "collide/history.h"

#include <stdlib.h>

#include "collide/family.h"

typedef enum step_kind { STEP_THING, STEP_LAST_ID, STEP_POSES, STEP_STATE, STEP_CELLS, STEP_SHAPE } step_kind;

typedef struct step {
  step_kind kind;
  lope_thing thing; // of STEP_LAST_ID, the id is a slot
  union {
    struct {
      void *item; // room for it, which holds it while the scene does not
      collide_label *label;
      uint32_t last_id; // of its slot while that is free
      bool is_held;
    };
    struct {
      collide_poses poses;
      lope_vec3 belt;
      bool is_new;
    };
    struct {
      collide_change *cells;
      size_t cell_count;
      bool are_state;
    };
    collide_shape *shape; // that the collider does not have
    void *state;
  };
} step;

typedef struct step_log {
  step *steps; // played from the last to the first
  size_t count, capacity;
  size_t thinned; // its count after it was last thinned
} step_log;

struct collide_version {
  step_log log;
  size_t holders;
  uint32_t era;
  collide_version *neighbour;                      // NULL for the open one
  collide_version *first_follower, *next_follower; // those whose neighbour it is
  collide_version *way_back;                       // while going to a version
};

// ---- Logging

void collide_lose_versions(collide_scene *scene) {
  scene->history.open = NULL;
  scene->history.era++;
}

// With a zeroed block of `size` bytes in `*block`, if that is not NULL.
static step *add_step(collide_scene *scene, step_kind kind, lope_thing thing, size_t size, void **block) {
  if (!scene->history.open) return NULL;
  step_log *log = &scene->history.open->log;
  if (!memory_reserve(scene->memory, &log->steps, &log->capacity, log->count + 1, sizeof(step)) ||
      (block && !(*block = memory_new(scene->memory, 1, size)))) {
    collide_lose_versions(scene);
    return NULL;
  }
  log->steps[log->count] = (step){kind, thing};
  return &log->steps[log->count++];
}

static step *note_thing(collide_scene *scene, lope_thing thing, uint32_t last_id) {
  void *room;
  step *s = add_step(scene, STEP_THING, thing, scene->tables[thing.kind].items->item_size, &room);
  if (s) s->item = room, s->last_id = last_id;
  return s;
}

void collide_note_added(collide_scene *scene, lope_thing thing, uint32_t last_id) { note_thing(scene, thing, last_id); }

void collide_note_last_id(collide_scene *scene, lope_handle_kind kind, uint32_t slot) {
  step *s = add_step(scene, STEP_LAST_ID, (lope_thing){kind, slot}, 0, NULL);
  if (s) s->last_id = scene->tables[kind].items->entries[slot].id;
}

void collide_note_poses(collide_scene *scene, const collide_collider *collider) {
  collide_motion *motion = collider->motion;
  if (motion->logged == scene->history.openings) return;
  step *s = add_step(scene, STEP_POSES, (lope_thing){LOPE_HANDLE_COLLIDER, collider->id}, 0, NULL);
  if (!s) return;
  s->poses = motion->own;
  s->belt = motion->surface_velocity;
  s->is_new = motion->is_new;
  motion->logged = scene->history.openings;
}

void *collide_note_state(collide_scene *scene, lope_thing thing, size_t size, uint64_t *logged) {
  void *room;
  step *s = *logged == scene->history.openings ? NULL : add_step(scene, STEP_STATE, thing, size, &room);
  if (!s) return NULL;
  *logged = scene->history.openings;
  return s->state = room;
}

collide_change *collide_note_cells(collide_scene *scene, uint32_t collider, size_t count, bool are_state) {
  void *room;
  step *s =
      add_step(scene, STEP_CELLS, (lope_thing){LOPE_HANDLE_COLLIDER, collider}, count * sizeof(collide_change), &room);
  if (!s) return NULL;
  s->cell_count = count;
  s->are_state = are_state;
  return s->cells = room;
}

void collide_keep_shape(collide_scene *scene, uint32_t collider, collide_shape *shape) {
  step *s = add_step(scene, STEP_SHAPE, (lope_thing){LOPE_HANDLE_COLLIDER, collider}, 0, NULL);
  if (s)
    s->shape = shape;
  else
    collide_shape_release(scene->memory, shape);
}

// ---- Playing

static void swap_thing(collide_scene *scene, step *s, const collide_witness *witness) {
  const collide_table *table = &scene->tables[s->thing.kind];
  uint32_t id = s->thing.id;
  s->is_held = !s->is_held;
  if (s->is_held) {
    void *item = slots_find(table->items, id);
    if (table->kind->leave) table->kind->leave(scene, item);
    memcpy(s->item, item, table->items->item_size);
    s->label = collide_label_detach(&scene->labels, s->thing);
    slots_remove(table->items, id);
    slots_set_last_id(table->items, slots_index(id), s->last_id);
  } else {
    void *item = memcpy(slots_add(table->items, &id), s->item, table->items->item_size);
    scene->additions++;
    if (table->kind->enter) table->kind->enter(scene, item, id);
    collide_label_attach(&scene->labels, s->label, s->thing);
  }
  if (witness) (s->is_held ? witness->removed : witness->added)(witness->user, s->thing);
}

bool collide_keep_removed(collide_scene *scene, lope_thing thing) {
  step *s = note_thing(scene, thing, thing.id);
  if (s) swap_thing(scene, s, NULL);
  return s != NULL;
}

static void swap_last_id(collide_scene *scene, step *s) {
  slots *items = scene->tables[s->thing.kind].items;
  uint32_t id = s->last_id;
  s->last_id = items->entries[s->thing.id].id;
  slots_set_last_id(items, s->thing.id, id);
}

static void swap_poses(collide_scene *scene, step *s) {
  collide_motion *motion = collide_find(scene, s->thing.id)->motion;
  step now = {s->kind, s->thing, .poses = motion->own, .belt = motion->surface_velocity, .is_new = motion->is_new};
  collide_restore(scene, s->thing.id, s->poses);
  collide_set_belt(scene, s->thing.id, s->belt);
  motion->is_new = s->is_new;
  *s = now;
}

static void swap_state(collide_scene *scene, const step *s) {
  const collide_table *table = &scene->tables[s->thing.kind];
  table->kind->swap_state(scene, slots_find(table->items, s->thing.id), s->state);
}

static void swap_cells(collide_scene *scene, step *s, const collide_witness *witness) {
  for (collide_change *cell = s->cells; cell < s->cells + s->cell_count; cell++) {
    if (witness) witness->rebuilt(witness->user, s->thing.id, *cell, s->are_state);
    cell->original = collide_swap_cell(scene, s->thing.id, *cell, s->are_state);
  }
}

// The two may list other changes. A cell of the level, set to what it holds, makes a replay drop its own list.
static void swap_shape(collide_scene *scene, step *s, const collide_witness *witness) {
  s->shape = collide_swap_shape(scene, s->thing.id, s->shape);
  collide_change same = {s->shape->cells->type->get(s->shape, 0), 0};
  if (witness) witness->rebuilt(witness->user, s->thing.id, same, false);
}

static void play(collide_scene *scene, step_log *log, const collide_witness *witness) {
  for (size_t i = log->count; i-- > 0;) {
    step *s = &log->steps[i];
    if (s->kind == STEP_THING) swap_thing(scene, s, witness);
    if (s->kind == STEP_LAST_ID) swap_last_id(scene, s);
    if (s->kind == STEP_POSES) swap_poses(scene, s);
    if (s->kind == STEP_STATE) swap_state(scene, s);
    if (s->kind == STEP_CELLS) swap_cells(scene, s, witness);
    if (s->kind == STEP_SHAPE) swap_shape(scene, s, witness);
  }
  for (size_t i = 0; i < log->count / 2; i++) {
    step first = log->steps[i];
    log->steps[i] = log->steps[log->count - 1 - i];
    log->steps[log->count - 1 - i] = first;
  }
}

// ---- Forgetting

static void free_log(collide_scene *scene, step_log *log) {
  for (size_t i = 0; i < log->count; i++) {
    step *s = &log->steps[i];
    if (s->kind == STEP_STATE) memory_free(scene->memory, s->state);
    if (s->kind == STEP_CELLS) memory_free(scene->memory, s->cells);
    if (s->kind == STEP_SHAPE) collide_shape_release(scene->memory, s->shape);
    if (s->kind != STEP_THING) continue;
    const collide_kind_of_thing *kind = scene->tables[s->thing.kind].kind;
    if (s->is_held && kind->release) kind->release(scene, s->item);
    if (s->is_held) collide_label_release(&scene->labels, s->label);
    memory_free(scene->memory, s->item);
  }
  memory_free(scene->memory, log->steps);
  *log = (step_log){0};
}

typedef struct sorted_step {
  uint64_t thing;
  size_t place;
} sorted_step;

static int compare_steps(const void *first, const void *second) {
  const sorted_step *a = first, *b = second;
  return a->thing != b->thing ? (a->thing > b->thing) - (a->thing < b->thing)
                              : (a->place > b->place) - (a->place < b->place);
}

static bool overwrites(const step *s) { return s->kind == STEP_POSES || s->kind == STEP_STATE; }

// Of the steps for one thing's poses or state, only the one that is played last counts. Between two steps that add or
// remove an id, it is the same thing.
static void thin(const collide_scene *scene, step_log *log) {
  sorted_step *order = memory_new(scene->memory, log->count, sizeof *order);
  if (!order) return;
  size_t count = 0, kept = 0;
  for (size_t i = 0; i < log->count; i++)
    if (overwrites(&log->steps[i]) || log->steps[i].kind == STEP_THING)
      order[count++] = (sorted_step){(uint64_t)log->steps[i].thing.kind << 32 | log->steps[i].thing.id, i};
  qsort(order, count, sizeof *order, compare_steps);
  for (size_t i = count; i-- > 1;) {
    step *s = &log->steps[order[i].place];
    if (order[i].thing != order[i - 1].thing || !overwrites(s) || !overwrites(&log->steps[order[i - 1].place]))
      continue;
    if (s->kind == STEP_STATE) memory_free(scene->memory, s->state);
    s->thing.id = 0;
  }
  memory_free(scene->memory, order);
  for (size_t i = 0; i < log->count; i++)
    if (!overwrites(&log->steps[i]) || log->steps[i].thing.id) log->steps[kept++] = log->steps[i];
  log->thinned = log->count = kept;
}

static void follow(collide_version *version, collide_version *neighbour) {
  if (version->neighbour) {
    collide_version **link = &version->neighbour->first_follower;
    while (*link != version) link = &(*link)->next_follower;
    *link = version->next_follower;
  }
  version->neighbour = neighbour;
  version->next_follower = neighbour ? neighbour->first_follower : NULL;
  if (neighbour) neighbour->first_follower = version;
}

// Its one follower takes over its log and its place. Without the memory for that, it stays.
static bool merge(collide_scene *scene, collide_version *version) {
  collide_version *follower = version->first_follower;
  step_log *log = &follower->log, *later = &version->log;
  if (!memory_reserve(scene->memory, &log->steps, &log->capacity, log->count + later->count, sizeof(step)))
    return false;
  if (later->count) memcpy(log->steps + log->count, later->steps, later->count * sizeof(step));
  log->count += later->count;
  later->count = 0;
  if (log->count > 2 * log->thinned) thin(scene, log);
  follow(follower, version->neighbour);
  if (scene->history.open == version) scene->history.open = follower;
  return true;
}

// A version that nobody holds is needed only where the ways to others part.
static void tidy(collide_scene *scene, collide_version *version) {
  while (version && !version->holders) {
    if (version->first_follower && (version->first_follower->next_follower || !merge(scene, version))) return;
    collide_version *neighbour = version->neighbour;
    if (scene->history.open == version) scene->history.open = NULL;
    follow(version, NULL);
    free_log(scene, &version->log);
    memory_free(scene->memory, version);
    version = neighbour;
  }
}

void collide_version_release(collide_scene *scene, collide_version *version) {
  if (!version) return;
  version->holders--;
  tidy(scene, version);
}

// ---- Taking one, and going to one

// Colliders that are on their way will change with no further call.
static void open_version(collide_scene *scene, collide_version *version) {
  scene->history.open = version;
  scene->history.openings++;
  for (size_t i = 0; i < scene->mover_count; i++) collide_note_poses(scene, collide_find(scene, scene->movers[i]));
}

collide_version *collide_version_take(collide_scene *scene) {
  collide_version *last = scene->history.open;
  if (last && !last->log.count) {
    last->holders++;
    return last;
  }
  // With room for those colliders, so that failing now loses no earlier version.
  collide_version *version = memory_new(scene->memory, 1, sizeof *version);
  if (!version ||
      !memory_reserve(scene->memory, &version->log.steps, &version->log.capacity, scene->mover_count, sizeof(step))) {
    memory_free(scene->memory, version);
    return NULL;
  }
  version->holders = 1;
  version->era = scene->history.era;
  if (last) follow(last, version);
  open_version(scene, version);
  return version;
}

bool collide_version_is_whole(const collide_scene *scene, const collide_version *version) {
  return version->era == scene->history.era;
}

void collide_version_go(collide_scene *scene, collide_version *version, const collide_witness *witness) {
  collide_version *last = scene->history.open;
  for (collide_version *at = version; at != last; at = at->neighbour) at->neighbour->way_back = at;
  scene->history.open = NULL;
  play(scene, &last->log, witness);
  free_log(scene, &last->log);
  for (collide_version *at = last; at != version; at = at->way_back) {
    collide_version *next = at->way_back;
    play(scene, &next->log, witness);
    at->log = next->log;
    next->log = (step_log){0};
    follow(next, NULL);
    follow(at, next);
  }
  open_version(scene, version);
  tidy(scene, last);
}
