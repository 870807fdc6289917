// The portable save of one character, which can be restored in another world.
#include "base/digest.h"
#include "character/motion.h"
#include "motor/motor.h"
#include "persist/save.h"
#include "persist/sections.h"

#define SECTION "character"

// A digest of a thing, and of where it is; 0 for one that is gone. A character or an object is known only by its name.
static uint64_t identify(const collide_scene *scene, lope_thing thing) {
  const collide_table *table = &scene->tables[thing.kind];
  const void *item = slots_find(table->items, thing.id);
  if (!item) return 0;
  if (thing.kind == LOPE_HANDLE_COLLIDER) return collide_digest_place(item);
  if (thing.kind == LOPE_HANDLE_CHARACTER || thing.kind == LOPE_HANDLE_OBJECT)
    return digest_string(thing.kind, collide_label_of(&scene->labels, thing).name);
  return table->kind->mark(scene, item).shape;
}

// A digest of all that the record's ids stand for in this world. Where it is the same, they still hold.
static uint64_t identify_surroundings(const lope_world *world, const character *c, const ruleset_shape *shape) {
  const fields_table *table = &fields_tables[FIELDS_OF_CHARACTER];
  const collide_scene *scene = world->stage.scene;
  uint64_t sum = 0;
  for (const fields_field *field = table->list; field < table->list + table->count; field++)
    for (int i = 0; fields_is_id(field->role) && i < field->count; i++)
      sum += identify(scene, (lope_thing){fields_kind_of_id(field->role), (uint32_t)fields_get(field, c, i)});
  for (int var = 0; var < shape->names[RULESET_VAR].count; var++) {
    lope_thing held = vars_held_thing(c, shape, var);
    if (held.id) sum += identify(scene, held);
  }
  return sum;
}

lope_status save_character(lope_world *world, const world_character *entry, bytes_writer *out) {
  const ruleset_shape *shape = &world_rules_of(world, entry)->shape;
  save_begin(out, SAVE_OF_CHARACTER);
  size_t opened = save_open_section(out, SECTION);
  bytes_put_count(out, world->stage.tick_rate);
  bytes_put_fixed(out, identify_surroundings(world, entry->record, shape), sizeof(uint64_t));
  encode_fields(out);
  encode_shape(out, shape);
  encode_record(out, shape, entry->record);
  save_close_section(out, opened);
  return save_end(out, &world->error);
}

// A character on its way in.
typedef struct arrival {
  memory_arena arena;
  character *decoded;
  remap map;
  bool displaced; // it has let go of its surroundings
} arrival;

static void clear_ids(character *c, bool of_scene) {
  const fields_table *table = &fields_tables[FIELDS_OF_CHARACTER];
  for (const fields_field *field = table->list; field < table->list + table->count; field++) {
    bool cleared = field->role == FIELDS_LOCAL || (of_scene && fields_is_id(field->role));
    for (int i = 0; cleared && i < field->count; i++) fields_set(field, c, i, 0);
  }
}

static void let_go(character *c, const remap *map) {
  const ruleset_shape *shape = map->from;
  solver_place(&c->body, c->body.position);
  c->volume_count = 0;
  for (int var = 0; var < shape->names[RULESET_VAR].count; var++) {
    ruleset_var held = shape->vars[var];
    if (vars_held_thing(c, shape, var).id)
      memset(character_vars(c, shape) + held.word, 0, (size_t)ruleset_var_words(held.type) * sizeof(double));
  }
  bool named = c->mover >= 0 && c->mover < shape->names[RULESET_STATE].count;
  int mover = named ? map->index[RULESET_STATE][c->mover] : NAMES_NONE;
  const motion_type *type = mover == NAMES_NONE ? NULL : map->to->states[mover].motion.type;
  if (type && type->anchored) bits_put(character_active(c, shape), c->mover, false);
}

static lope_status receive(lope_world *world, uint16_t pack, bytes_reader bytes, bool as_copy, arrival *next) {
  *next = (arrival){.arena = {.memory = &world->memory}};
  bytes_reader sections;
  lope_status status = save_unwrap(bytes.data, bytes.left, SAVE_OF_CHARACTER, &sections, &world->error);
  if (status) return status;
  bytes_reader in = save_find_section(sections, SECTION);
  decoder d = {.in = &in, .arena = &next->arena, .from_rate = bytes_get_id(&in), .to_rate = world->stage.tick_rate};
  bytes_expect(&in, d.from_rate > 0);
  uint64_t surroundings = bytes_get_fixed(&in, sizeof surroundings);
  decode_fields(&d);
  const ruleset_shape *shape = decode_shape(&d);
  character *c = next->decoded = decode_record(&d, shape);
  if (!c) return save_refuse(&world->error, SECTION, &d);
  if (!remap_create(&next->map, &world->memory, shape, world->packs.list[pack].rules))
    return error_no_memory(&world->error);
  if (as_copy) return LOPE_OK;
  next->displaced = d.from_rate != d.to_rate || surroundings != identify_surroundings(world, c, shape);
  clear_ids(c, next->displaced);
  if (next->displaced) let_go(c, &next->map);
  return LOPE_OK;
}

void restore_record(lope_world *world, world_character *entry, const remap *map, const character *saved) {
  *entry->record = *saved; // from which the actor takes its wish, and whether it is solid
  actor a;
  world_actor(world, entry, &a);
  remap_record(map, saved, &a);
  gate_adopt_states(&a);
  world_place_in_crowd(world, entry);
}

static lope_status settle_in(lope_world *world, world_character *entry, const arrival *next) {
  if (!world_place_in_crowd(world, &(world_character){.record = next->decoded, .id = entry->id}))
    return error_no_memory(&world->error);
  restore_record(world, entry, &next->map, next->decoded);
  if (!next->displaced) return LOPE_OK;
  // It is in these volumes from the start, so it does not enter them.
  events unheard = {0};
  actor_workspace workspace = world->workers.workspace;
  workspace.events = &unheard;
  actor a;
  world_actor(world, entry, &a);
  a.workspace = &workspace;
  motor_look_around(&a);
  return LOPE_OK;
}

static lope_status finish(lope_world *world, arrival *next, lope_status status) {
  remap_destroy(&next->map, &world->memory);
  memory_arena_free(&next->arena);
  return status;
}

lope_status restore_character(lope_world *world, world_character *entry, const void *bytes, size_t size, bool as_copy) {
  arrival next;
  lope_status status = receive(world, entry->pack, bytes_from(bytes, size), as_copy, &next);
  return finish(world, &next, status ? status : settle_in(world, entry, &next));
}

lope_status restore_as_new(lope_world *world, uint16_t pack, const void *bytes, size_t size, uint32_t *id) {
  arrival next;
  world_character *entry = NULL;
  lope_status status = receive(world, pack, bytes_from(bytes, size), false, &next);
  if (!status) status = world_add_character(world, pack, id, &entry);
  if (!status) status = settle_in(world, entry, &next);
  if (status && entry) world_remove_character(world, entry);
  return finish(world, &next, status);
}
