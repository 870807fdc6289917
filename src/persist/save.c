// Saving a whole world, and restoring it. All that can fail comes first, so a restore is all or nothing.
#include "persist/save.h"

#include "persist/sections.h"

#define CHARACTERS_SECTION "characters"

static void write_characters(const lope_world *world, bytes_writer *out) {
  encode_fields(out);
  bytes_put_count(out, world->packs.count);
  for (size_t i = 0; i < world->packs.count; i++) {
    bytes_put_string(out, i == 0 ? NULL : world->packs.list[i].name);
    encode_shape(out, &world->packs.list[i].rules->shape);
  }
  bytes_put_count(out, world->characters.table.count);
  for (uint32_t i = 0; i < world->characters.table.end; i++) {
    const world_character *entry = slots_at(&world->characters.table, i);
    if (!entry) continue;
    bytes_put_count(out, entry->id);
    bytes_put_count(out, entry->pack);
    encode_record(out, &world->packs.list[entry->pack].rules->shape, entry->record);
  }
  world_write_generations(&world->characters.table, out);
}

lope_status save_world(lope_world *world, bytes_writer *out) {
  save_begin(out, SAVE_OF_WORLD);
  for (int i = 0; i < WORLD_SECTION_COUNT; i++) {
    if (!world_sections[i]->write) continue;
    size_t opened = save_open_section(out, world_sections[i]->name);
    world_sections[i]->write(world, out);
    save_close_section(out, opened);
  }
  size_t opened = save_open_section(out, CHARACTERS_SECTION);
  write_characters(world, out);
  save_close_section(out, opened);
  return save_end(out, &world->error);
}

typedef struct saved_pack {
  const char *name; // NULL for the world's own
  const ruleset_shape *shape;
  remap map; // to the pack below, once a character has needed it
  uint16_t pack;
} saved_pack;

typedef struct saved_character {
  world_character *entry;
  const saved_pack *pack;
  character *decoded;
  character *record; // a new one, when it changes packs
} saved_character;

typedef struct restoration {
  memory_arena arena;
  saved_pack *packs;
  saved_character *characters;
  size_t pack_count, count;
  bytes_reader generations;
} restoration;

// A pack's path may differ between machines, so failing its name, the pack that the character now has stands in.
static lope_status match_pack(lope_world *world, saved_pack *saved, const world_character *entry) {
  if (saved->map.to) return LOPE_OK;
  size_t pack = 0;
  while (saved->name && pack < world->packs.count && strcmp(world->packs.list[pack].name, saved->name) != 0) pack++;
  if (pack == world->packs.count && entry->pack == 0)
    return error_set(&world->error, LOPE_BAD_FILE,
                     "the save has character %u under the rules \"%.500s\", which this world has not loaded", entry->id,
                     saved->name);
  saved->pack = pack < world->packs.count ? (uint16_t)pack : entry->pack;
  bool made = remap_create(&saved->map, &world->memory, saved->shape, world->packs.list[saved->pack].rules);
  return made ? LOPE_OK : error_no_memory(&world->error);
}

static lope_status read_character(lope_world *world, decoder *d, restoration *next, uint64_t total) {
  uint32_t id = bytes_get_id(d->in);
  saved_pack *pack = &next->packs[bytes_get_count(d->in, next->pack_count - 1)];
  saved_character *saved = &next->characters[next->count];
  if (!bytes_expect(d->in, next->count == 0 || slots_index(saved[-1].entry->id) < slots_index(id))) return LOPE_OK;
  world_character *entry = slots_find(&world->characters.table, id);
  if (!entry) return world_lacks(world, "character", id, &world->characters.table, total);
  character *decoded = decode_record(d, pack->shape);
  if (!decoded) return LOPE_OK;
  lope_status status = match_pack(world, pack, entry);
  if (status) return status;
  *saved = (saved_character){entry, pack, decoded, NULL};
  next->count++;
  if (pack->pack == entry->pack) return LOPE_OK;
  saved->record = memory_new(&world->memory, 1, pack->map.to->shape.record_size);
  return saved->record ? LOPE_OK : error_no_memory(&world->error);
}

static lope_status read_characters(lope_world *world, bytes_reader in, restoration *next) {
  decoder d = {.in = &in, .arena = &next->arena};
  decode_fields(&d);
  size_t pack_count = (size_t)bytes_get_count(&in, WORLD_MAX_PACKS);
  bytes_expect(&in, pack_count > 0);
  next->packs = memory_arena_new(&next->arena, pack_count, sizeof *next->packs);
  next->characters =
      memory_arena_new(&next->arena, (size_t)world->characters.table.count + 1, sizeof *next->characters);
  if (!next->packs || !next->characters) return error_no_memory(&world->error);
  for (; next->pack_count < pack_count; next->pack_count++) {
    next->packs[next->pack_count].name = bytes_get_string(&in);
    next->packs[next->pack_count].shape = decode_shape(&d);
  }
  lope_status status = LOPE_OK;
  uint64_t total = bytes_get_count(&in, SLOTS_MAX);
  while (!status && !in.failed && next->count < total) status = read_character(world, &d, next, total);
  next->generations = in;
  return status || !in.failed ? status : save_refuse(&world->error, CHARACTERS_SECTION, &d);
}

// Lengthening the table may move its entries.
static lope_status check_generations(lope_world *world, restoration *next) {
  uint32_t *ids = memory_arena_new(&next->arena, next->count, sizeof *ids);
  if (!ids) return error_no_memory(&world->error);
  for (size_t i = 0; i < next->count; i++) ids[i] = next->characters[i].entry->id;
  bytes_reader in = next->generations;
  lope_status status = world_read_generations(world, &world->characters.table, &in, false);
  for (size_t i = 0; i < next->count; i++) next->characters[i].entry = slots_find(&world->characters.table, ids[i]);
  return status || !in.failed ? status : save_refuse(&world->error, CHARACTERS_SECTION, NULL);
}

// Entering the crowd is the one step of a restore that allocates, so it is done ahead, and undone on failure.
static lope_status reserve_crowd(lope_world *world, const restoration *next) {
  bool placed = true;
  for (size_t i = 0; i < next->count && placed; i++) {
    const character *c = next->characters[i].decoded;
    if (c->solid)
      placed = solver_crowd_put(world->characters.crowd, next->characters[i].entry->id, c->body.position, c->radius,
                                c->height);
  }
  for (size_t i = 0; i < next->count && !placed; i++) world_place_in_crowd(world, next->characters[i].entry);
  return placed ? LOPE_OK : error_no_memory(&world->error);
}

static lope_status read_sections(lope_world *world, bytes_reader sections, bool apply) {
  for (int i = 0; i < WORLD_SECTION_COUNT; i++) {
    const world_section *section = world_sections[i];
    bytes_reader in = save_find_section(sections, section->name);
    if (in.failed || !section->read) continue;
    lope_status status = section->read(world, &in, apply);
    if (status) return status;
    if (in.failed) return save_refuse(&world->error, section->name, NULL);
  }
  return LOPE_OK;
}

static void apply_characters(lope_world *world, restoration *next) {
  world_read_generations(world, &world->characters.table, &next->generations, true);
  for (saved_character *saved = next->characters; saved < next->characters + next->count; saved++) {
    if (saved->record) {
      memory_free(&world->memory, saved->entry->record);
      saved->entry->record = saved->record;
      saved->entry->pack = saved->pack->pack;
      saved->record = NULL;
    }
    restore_record(world, saved->entry, &saved->pack->map, saved->decoded);
  }
}

lope_status restore_world(lope_world *world, const void *bytes, size_t size) {
  restoration next = {.arena = {.memory = &world->memory}};
  bytes_reader sections = {0};
  lope_status status = save_unwrap(bytes, size, SAVE_OF_WORLD, &sections, &world->error);
  if (!status) status = read_sections(world, sections, false);
  if (!status) status = read_characters(world, save_find_section(sections, CHARACTERS_SECTION), &next);
  if (!status) status = check_generations(world, &next);
  if (!status) status = reserve_crowd(world, &next);
  if (!status) {
    read_sections(world, sections, true);
    apply_characters(world, &next);
  }
  for (size_t i = 0; i < next.count; i++) memory_free(&world->memory, next.characters[i].record);
  for (size_t i = 0; i < next.pack_count; i++) remap_destroy(&next.packs[i].map, &world->memory);
  memory_arena_free(&next.arena);
  return status;
}
