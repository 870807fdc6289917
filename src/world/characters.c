// The characters of a world: spawning, removing, and readying one to act.
#include "base/digest.h"
#include "base/random.h"
#include "character/character.h"
#include "motor/motor.h"
#include "world/world.h"

// Some twenty thousand events, and one more for each character; and always room for all to land in one tick.
#define LEAST_EVENT_BYTES ((size_t)1 << 20)
#define EVENT_BYTES_A_CHARACTER 64u
#define LANDING_BYTES 128u
#define LEAST_EVENT_STEP_CHARACTERS 256u

static bool reserve_events(lope_world *world, size_t characters) {
  size_t step = LEAST_EVENT_STEP_CHARACTERS; // it grows with the crowd, so that few spawns have to move the queue
  while (16 * step <= characters) step *= 2;
  size_t bytes = LEAST_EVENT_BYTES + (characters - characters % step) * EVENT_BYTES_A_CHARACTER;
  size_t landings = (characters - characters % step + step) * LANDING_BYTES;
  if (landings > bytes) bytes = landings;
  return events_reserve(&world->events, &world->memory, bytes);
}

static bool passes_through(const void *user, uint32_t who, uint32_t whom, bool is_inside) {
  const lope_world *world = user;
  const world_character *first = slots_find(&world->characters.table, who),
                        *second = slots_find(&world->characters.table, whom);
  return first && second &&
         passing_ignores(world->packs.list[first->pack].rules, first->record, world->packs.list[second->pack].rules,
                         second->record, is_inside);
}

static collide_mark mark(const collide_scene *scene, const void *item) {
  (void)scene;
  return (collide_mark){0, ((const world_character *)item)->added};
}

bool world_init_characters(lope_world *world, uint64_t seed) {
  world->characters = (world_characters){.table = {.memory = &world->memory, .item_size = sizeof(world_character)},
                                         .crowd = solver_crowd_create(&world->memory),
                                         .seed = seed};
  static const collide_kind_of_thing kind = {"character", mark};
  world->stage.scene->tables[LOPE_HANDLE_CHARACTER] = (collide_table){&kind, &world->characters.table};
  if (world->characters.crowd) solver_crowd_set_judge(world->characters.crowd, passes_through, NULL, world);
  return world->characters.crowd && reserve_events(world, 0);
}

void world_free_characters(lope_world *world) {
  traffic_free(&world->characters.traffic, &world->memory);
  world_characters *all = &world->characters;
  for (uint32_t i = 0; i < all->table.end; i++) {
    world_character *entry = slots_at(&all->table, i);
    if (entry) world_unmake_character(world, entry);
  }
  slots_free(&all->table);
  if (all->crowd) solver_crowd_destroy(all->crowd);
}

void world_actor_in(lope_world *world, world_character *entry, actor_workspace *workspace, const solver_crowd *crowd,
                    actor *a) {
  const world_pack *pack = &world->packs.list[entry->pack];
  character *c = entry->record;
  // What comes before the filter is all set below, and the filter is filled only where it is used.
  size_t rest = offsetof(actor, filter) + sizeof a->filter;
  memset((char *)a + rest, 0, sizeof *a - rest);
  a->c = c;
  a->rules = pack->rules;
  a->shape = &pack->rules->shape;
  a->stage = &world->stage;
  a->workspace = workspace;
  a->script = pack->script;
  a->noticed = pack->rules->noticed;
  a->solver = (solver_context){world->stage.scene,      workspace->scratch, entry->cache,
                               c->solid ? crowd : NULL, entry->id,          .frame = up_frame(c)};
  a->id = entry->id;
  a->wish = vec_new(c->input.stick_x, 0, c->input.stick_z);
  a->rise = c->input.forward;
  if (RARELY(pack->rules->motor.side_view) && a->rise != 0) a->wish = input_sideways(&c->input);
  if (RARELY(c->mirrored)) a->wish = glms_vec3_negate(a->wish);
  a->report_refusals = entry->report_refusals;
  a->button = a->entering = NAMES_NONE;
  if (RARELY(pack->rules->passable.count)) passing_refresh(a);
}

void world_actor(lope_world *world, world_character *entry, actor *a) {
  character_stir(entry->record);
  world_actor_in(world, entry, &world->workers.workspace, world->characters.crowd, a);
}

solver_member world_member_of(const world_character *entry) {
  const character *c = entry->record;
  if (!up_frame(c)) return (solver_member){c->body.position, c->radius, c->height, entry->id};
  return (solver_member){up_position(c), c->radius, c->height, entry->id, vec_narrow(up_direction(c))};
}

bool world_place_in_crowd(lope_world *world, const world_character *entry) {
  const character *c = entry->record;
  world->characters.any_solid |= c->solid;
  solver_member member = world_member_of(entry);
  if (c->solid && c->enabled && c->has_hull) return solver_crowd_put(world->characters.crowd, &member);
  solver_crowd_remove(world->characters.crowd, entry->id);
  return true;
}

uint64_t world_first_random(const lope_world *world, uint32_t id) {
  uint64_t random = world->characters.seed;
  random = random_next(&random) ^ id;
  return random_next(&random);
}

static void fill_record(const lope_world *world, const lope_character_def *def, world_character *entry) {
  character *c = entry->record;
  character_init(c, world->packs.list[entry->pack].rules);
  c->solid = def->solid;
  c->has_hull = def->has_hull;
  c->random = world_first_random(world, entry->id);
  lope_vec3 up = def->up;
  if (!collide_check_up(&up, NULL)) up_reset(c, world->packs.list[entry->pack].rules, up);
  up_turn_defaults(c, &world->packs.list[entry->pack].rules->shape);
  solver_place(&c->body, up_from_world(c, def->position));
  c->previous_position = c->body.position;
  entry->added = (uint16_t)digest_seal(0, digest_number(digest_point(1, def->position), def->yaw));
}

bool world_reserve_characters(lope_world *world, uint32_t slot_count, bool any_solid) {
  return slots_reserve(&world->characters.table, slot_count) && reserve_events(world, slot_count) &&
         (!any_solid || solver_crowd_reserve(world->characters.crowd, world->characters.table.end));
}

bool world_make_character(lope_world *world, uint16_t pack, world_character *made) {
  *made = (world_character){.record = memory_new(&world->memory, 1, world->packs.list[pack].rules->shape.record_size),
                            .cache = memory_new(&world->memory, 1, sizeof *made->cache),
                            .pack = (uint8_t)pack};
  return made->record && made->cache;
}

void world_unmake_character(lope_world *world, world_character *made) {
  memory_free(&world->memory, made->record);
  memory_free(&world->memory, made->cache);
  *made = (world_character){0};
}

world_character *world_insert_character(lope_world *world, world_character *made, uint32_t id) {
  world_character *entry = slots_add(&world->characters.table, &id);
  *entry = *made;
  entry->id = id;
  *made = (world_character){0};
  return entry;
}

lope_status world_add_character(lope_world *world, uint16_t pack, uint32_t *id, world_character **entry) {
  world_character made;
  bool ready = world_make_character(world, pack, &made) && reserve_events(world, world->characters.table.count + 1);
  void *item = NULL;
  lope_status status = ready ? collide_take_slot(&world->characters.table, "character", id, &item, &world->error)
                             : error_no_memory(&world->error);
  *entry = item;
  made.id = *id;
  if (*entry)
    **entry = made;
  else
    world_unmake_character(world, &made);
  return status;
}

lope_status world_spawn(lope_world *world, const lope_character_def *def, uint32_t *id) {
  uint16_t pack;
  world_character *entry = NULL;
  lope_status status = world_use_pack(world, def->rules, &pack);
  if (!status) status = world_add_character(world, pack, id, &entry);
  if (!entry) return status;
  fill_record(world, def, entry);
  if (!world_place_in_crowd(world, entry)) {
    world_remove_character(world, entry);
    return error_no_memory(&world->error);
  }
  actor a;
  world_actor(world, entry, &a);
  motor_wake(&a, def->yaw);
  // A side view's camera does not turn with the body. If it did, right on the stick would point out of the plane.
  if (a.rules->motor.side_view && a.rules->motor.plane == RULESET_PLANE_XY) input_set(a.c, &(lope_command){0});
  return LOPE_OK;
}

void world_remove_character(lope_world *world, world_character *entry) {
  uint32_t id = entry->id;
  solver_crowd_remove(world->characters.crowd, id);
  world_unmake_character(world, entry);
  collide_label_remove(&world->stage.scene->labels, (lope_thing){LOPE_HANDLE_CHARACTER, id});
  slots_remove(&world->characters.table, id);
}
