// lope.h: rays, sweeps and overlaps, and the tags of what they and a character's feet meet.
#include <stdlib.h>

#include "api/api.h"
#include "motor/contacts.h"

// Over a fine mesh, a larger one would have to hold millions of triangles at once.
#define LARGEST_QUERY_METRES 1e4

bool api_tags_of(lope_world *world, world_tag_list *room, uint32_t id, uint32_t surface, lope_tags *tags) {
  const collide_collider *collider = collide_find(world->stage.scene, id);
  lope_tags own = collider ? collider->tags : (lope_tags){0},
            more = collider ? collide_surface_tags(collider, surface) : own;
  *tags = own.count ? own : more;
  if (!own.count || !more.count) return true;
  if (!memory_reserve(&world->memory, &room->names, &room->capacity, own.count + more.count, sizeof *room->names))
    return false;
  memcpy((void *)room->names, own.names, own.count * sizeof *own.names);
  size_t count = own.count;
  for (size_t i = 0; i < more.count; i++) {
    size_t at = 0;
    while (at < own.count && strcmp(own.names[at], more.names[i]) != 0) at++;
    if (at == own.count) room->names[count++] = more.names[i];
  }
  *tags = (lope_tags){room->names, count};
  return true;
}

lope_status lope_character_ground_tags(lope_world *world, lope_character handle, lope_tags *tags) {
  actor a;
  API_TRY(api_read(world, handle, &a));
  API_TRY(api_need(world, tags, "the result"));
  uint32_t ground = a.c->body.grounded ? a.c->body.ground : 0;
  return api_tags_of(world, &world->answers.tags, ground, actor_ground_surface(&a), tags)
             ? LOPE_OK
             : error_no_memory(&world->error);
}

static lope_status check_scratch(lope_world *world) {
  return solver_scratch_take_failure(world->workers.workspace.scratch) ? error_no_memory(&world->error) : LOPE_OK;
}

lope_status lope_character_contacts(lope_world *world, lope_character handle, lope_contact *contacts, size_t capacity,
                                    size_t *count) {
  actor a;
  API_TRY(api_read(world, handle, &a));
  API_TRY(api_need_list(world, contacts, capacity, count, "contacts"));
  lope_contact all[LOPE_MAX_CONTACTS];
  *count = contacts_list(&a, all);
  for (size_t i = 0; i < *count && i < capacity; i++) {
    contacts[i] = all[i];
    contacts[i].position = up_to_world(a.c, all[i].position);
    contacts[i].normal = up_to_world(a.c, all[i].normal);
  }
  return check_scratch(world);
}

static lope_status give_hit(lope_world *world, lope_hit own, lope_hit *hit, size_t size) {
  if (!api_tags_of(world, &world->answers.tags, own.collider.id, own.surface, &own.tags))
    return error_no_memory(&world->error);
  return api_give(world, hit, size, &own, sizeof own);
}

lope_status lope_world_raycast(lope_world *world, lope_vec3 from, lope_vec3 delta, lope_hit *hit, size_t size) {
  API_TRY(api_need(world, hit, "the result"));
  API_TRY(collide_check_point(from, "from", &world->error));
  API_TRY(collide_check_point(delta, "delta", &world->error));
  lope_hit own;
  collide_raycast_through(world->stage.scene, &(collide_filter){.all_sides = true}, from, delta, &own);
  return give_hit(world, own, hit, size);
}

typedef struct query {
  collide_filter filter;
  solver_context context;
  solver_probe probe;
  lope_vec3 center;
} query;

static lope_status take_query(lope_world *world, const lope_query_def *def, query *q) {
  lope_query_def own = api_query_defaults;
  lope_error *error = &world->error;
  API_TRY(api_take_def(error, &own, sizeof own, def));
  API_TRY(collide_check_point(own.center, "center", error));
  API_TRY(api_check_number(error, own.radius, 0, LARGEST_QUERY_METRES, "radius"));
  API_TRY(api_check_number(error, own.height, 0, LARGEST_QUERY_METRES, "height"));
  if (own.ignore.count > COLLIDE_FILTER_NAMES)
    return error_set(error, LOPE_OVER_LIMIT, "a query ignores at most %d tags", COLLIDE_FILTER_NAMES);
  API_TRY(collide_check_tags(own.ignore, error));
  if (own.radius == 0 && own.height > 0) return error_set(error, LOPE_BAD_ARGUMENT, "a height needs a radius");
  double height = bounds_greater(own.height, 2 * own.radius);
  q->filter = (collide_filter){own.ignore.names, own.ignore.count ? UINT64_MAX >> (64 - own.ignore.count) : 0, true};
  q->context = (solver_context){world->stage.scene, world->workers.workspace.scratch,
                                .crowd = own.characters ? world->characters.crowd : NULL, .filter = &q->filter};
  q->center = own.center;
  q->probe = (solver_probe){{own.center.x, own.center.y - height / 2, own.center.z}, own.radius, height};
  return LOPE_OK;
}

lope_status lope_world_sweep(lope_world *world, const lope_query_def *def, lope_vec3 delta, lope_hit *hit,
                             size_t size) {
  query q = {0};
  API_TRY(api_need(world, hit, "the result"));
  API_TRY(take_query(world, def, &q));
  API_TRY(collide_check_point(delta, "delta", &world->error));
  lope_hit own = {0};
  solver_hit met;
  if (q.probe.radius == 0 && !q.context.crowd)
    collide_raycast_through(world->stage.scene, &q.filter, q.center, delta, &own);
  else if (solver_probe_sweep(&q.context, q.probe, delta, &met))
    own = (lope_hit){{met.collider}, point_length(point_sub(met.position, q.probe.foot)),
                     met.point,      point_add(vec_widen(met.normal), (lope_vec3){0, 0, 0}),
                     met.surface,    .character = {met.character}};
  API_TRY(check_scratch(world));
  return give_hit(world, own, hit, size);
}

typedef struct finds {
  const lope_allocator *memory;
  lope_thing *things;
  size_t count, capacity;
  bool failed;
} finds;

static int compare_things(const void *first, const void *second) {
  const lope_thing *a = first, *b = second;
  return a->kind != b->kind ? (a->kind > b->kind) - (a->kind < b->kind) : (a->id > b->id) - (a->id < b->id);
}

static void note_find(void *user, collide_part part, uint32_t other) {
  finds *all = user;
  lope_thing thing =
      other ? (lope_thing){LOPE_HANDLE_CHARACTER, other} : (lope_thing){LOPE_HANDLE_COLLIDER, part.collider};
  if (all->count && compare_things(&all->things[all->count - 1], &thing) == 0) return;
  all->failed |= !memory_reserve(all->memory, &all->things, &all->capacity, all->count + 1, sizeof thing);
  if (!all->failed) all->things[all->count++] = thing;
}

lope_status lope_world_overlap(lope_world *world, const lope_query_def *def, lope_thing *things, size_t capacity,
                               size_t *count) {
  query q = {0};
  API_TRY(api_need_list(world, things, capacity, count, "things"));
  API_TRY(take_query(world, def, &q));
  finds all = {&world->memory};
  solver_probe_each_overlap(&q.context, q.probe, note_find, &all);
  if (all.count) qsort(all.things, all.count, sizeof *all.things, compare_things);
  *count = 0;
  for (size_t i = 0; i < all.count; i++) {
    if (i > 0 && compare_things(&all.things[i - 1], &all.things[i]) == 0) continue;
    if (*count < capacity) things[*count] = all.things[i];
    ++*count;
  }
  memory_free(&world->memory, all.things);
  API_TRY(check_scratch(world));
  return all.failed ? error_no_memory(&world->error) : LOPE_OK;
}
