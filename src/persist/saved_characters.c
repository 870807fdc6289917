// The characters' section of a world's save.
#include "persist/saved_characters.h"

#include "character/references.h"
#include "persist/save.h"

typedef struct saved_pack {
  const char *name; // NULL for the world's own
  const ruleset_shape *shape;
  remap map; // to the pack below, once a character has needed it
  uint16_t pack;
  bool was_tried; // as a built-in one
} saved_pack;

typedef struct saved_character {
  uint32_t saved_id, id;
  bool is_missing;
  const saved_pack *pack;
  character *decoded;
  world_character made; // for one that is missing, or that changes packs
  collide_label *label; // for one that is missing, or in a mirror
} saved_character;

void saved_characters_write(const lope_world *world, bytes_writer *out) {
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
    encode_record(out, &world_rules_of(world, entry)->shape, entry->record);
  }
}

static const void *read_nothing(void *user, const char *path, size_t *size) {
  (void)user;
  (void)path;
  *size = 0;
  return NULL;
}

// A save never makes a world read a file, so only a built-in pack can load here. False when memory runs out.
static bool try_built_in(lope_world *world, saved_pack *saved) {
  if (saved->was_tried || world_pack_index(world, saved->name) < world->packs.count) return true;
  saved->was_tried = true;
  lope_reader own = world->host.reader;
  world->host.reader = (lope_reader){read_nothing};
  lope_status status = world_add_pack(world, saved->name, NULL);
  world->host.reader = own;
  return status != LOPE_OUT_OF_MEMORY;
}

// A pack's path may differ between machines, so failing its name, the pack that the character now has stands in.
static lope_status match_pack(lope_world *world, saved_pack *saved, uint32_t id, const world_character *entry) {
  if (saved->map.to) return LOPE_OK;
  size_t pack = world_pack_index(world, saved->name);
  if (pack == world->packs.count && (!entry || entry->pack == 0))
    return error_set(
        &world->error, LOPE_BAD_FILE,
        "the save has character %u under the rules \"%.500s\", which this world has not loaded; load them first", id,
        saved->name);
  saved->pack = pack < world->packs.count ? (uint16_t)pack : entry->pack;
  bool made = remap_create(&saved->map, &world->memory, saved->shape, world->packs.list[saved->pack].rules);
  return made ? LOPE_OK : error_no_memory(&world->error);
}

static lope_status read_character(lope_world *world, restoration *r, decoder *d, saved_characters *all) {
  lope_thing thing = {LOPE_HANDLE_CHARACTER, bytes_get_id(d->in)};
  saved_pack *pack = &all->packs[bytes_get_count(d->in, all->pack_count - 1)];
  saved_character *saved = &all->list[all->count];
  const roster_entry *listed = roster_find(r, thing);
  bool in_order = all->count == 0 || slots_index(saved[-1].saved_id) < slots_index(thing.id);
  if (!bytes_expect(d->in, in_order && slots_index(thing.id) < SLOTS_MAX && (listed || !r->has_roster))) return LOPE_OK;
  const world_character *entry = world_find_character(world, listed ? listed->id : thing.id);
  if (!entry && r->mode == RESTORE_PLAIN) return restore_lacks(world, r, thing, NULL);
  character *decoded = decode_record(d, pack->shape);
  if (!decoded) return LOPE_OK;
  if (r->mode == RESTORE_PARTIAL && !try_built_in(world, pack)) return LOPE_OUT_OF_MEMORY;
  if (entry) bits_put(all->stays, (int)slots_index(entry->id), true);
  lope_status status = match_pack(world, pack, thing.id, entry);
  if (status == LOPE_BAD_FILE && r->mode == RESTORE_PARTIAL) return restore_leave_out(world, r, world->error.message);
  if (status) return status;
  *saved = (saved_character){thing.id, entry ? entry->id : 0, !entry, pack, decoded};
  all->count++;
  if ((!entry || entry->pack != pack->pack) && !world_make_character(world, pack->pack, &saved->made))
    return error_no_memory(&world->error);
  if (!listed || (entry && r->mode != RESTORE_MIRROR)) return LOPE_OK;
  status = collide_label_create(&world->stage.scene->labels, listed->label, &saved->label, &world->error);
  return status && status != LOPE_OUT_OF_MEMORY ? save_refuse(&world->error, ROSTER_SECTION, NULL) : status;
}

// A character that is spawned gets its old id, unless one that stays has that slot.
static lope_status give_ids(lope_world *world, restoration *r, saved_characters *all) {
  uint32_t own_end = world->characters.table.end, end = own_end;
  bool any_solid = false;
  if (all->count && slots_index(all->list[all->count - 1].saved_id) >= end)
    end = slots_index(all->list[all->count - 1].saved_id) + 1;
  for (saved_character *saved = all->list; saved < all->list + all->count; saved++) {
    any_solid |= saved->decoded->solid;
    if (!saved->is_missing) continue;
    uint32_t slot = slots_index(saved->saved_id);
    saved->id = slot < own_end && bits_has(all->stays, (int)slot) ? ++end : saved->saved_id;
    roster_entry *listed = roster_find(r, (lope_thing){LOPE_HANDLE_CHARACTER, saved->saved_id});
    if (listed) listed->id = saved->id;
  }
  if (end > SLOTS_MAX)
    return error_set(&world->error, LOPE_OVER_LIMIT, "a world holds at most %u characters", SLOTS_MAX);
  return world_reserve_characters(world, end, any_solid) ? LOPE_OK : error_no_memory(&world->error);
}

lope_status saved_characters_read(lope_world *world, restoration *r, bytes_reader in, saved_characters *all) {
  decoder d = {.in = &in, .arena = &r->arena};
  decode_fields(&d);
  size_t pack_count = (size_t)bytes_get_count(&in, WORLD_MAX_PACKS);
  bytes_expect(&in, pack_count > 0);
  all->packs = memory_arena_new(&r->arena, pack_count, sizeof *all->packs);
  if (!all->packs) return error_no_memory(&world->error);
  for (; all->pack_count < pack_count; all->pack_count++) {
    all->packs[all->pack_count].name = bytes_get_string(&in);
    all->packs[all->pack_count].shape = decode_shape(&d);
  }
  size_t total = (size_t)bytes_get_count(&in, in.left);
  all->list = memory_arena_new(&r->arena, total, sizeof *all->list);
  all->stays = memory_arena_new(&r->arena, world->characters.table.end / 64 + 1, sizeof *all->stays);
  lope_status status = all->list && all->stays ? LOPE_OK : error_no_memory(&world->error);
  for (size_t i = 0; !status && !in.failed && i < total; i++) status = read_character(world, r, &d, all);
  all->own_end = world->characters.table.end;
  if (!status && !in.failed) status = give_ids(world, r, all);
  all->generations = in;
  if (!status) status = roster_read_generations(world, LOPE_HANDLE_CHARACTER, &in, false);
  return status || !in.failed ? status : save_refuse(&world->error, SAVED_CHARACTERS_SECTION, &d);
}

static world_character *take_place(lope_world *world, const restoration *r, saved_character *saved) {
  world_character *entry = saved->is_missing ? world_insert_character(world, &saved->made, saved->id)
                                             : world_find_character(world, saved->id);
  if (saved->made.record) {
    character *old = entry->record;
    entry->record = saved->made.record;
    entry->pack = saved->made.pack;
    saved->made.record = old;
  }
  const roster_entry *listed = roster_find(r, (lope_thing){LOPE_HANDLE_CHARACTER, saved->saved_id});
  if (!listed || !(saved->is_missing || r->mode == RESTORE_MIRROR)) return entry;
  lope_thing thing = {LOPE_HANDLE_CHARACTER, saved->id};
  collide_label_remove(&world->stage.scene->labels, thing);
  collide_label_attach(&world->stage.scene->labels, saved->label, thing);
  saved->label = NULL;
  entry->added = (uint16_t)listed->added;
  return entry;
}

void saved_characters_apply(lope_world *world, restoration *r, saved_characters *all) {
  const slots *table = &world->characters.table;
  for (uint32_t i = 0; r->mode != RESTORE_PLAIN && i < all->own_end; i++)
    if (slots_at(table, i) && !bits_has(all->stays, (int)i)) world_remove_character(world, slots_at(table, i));
  for (saved_character *saved = all->list; saved < all->list + all->count; saved++) {
    if (r->renumbers) character_each_reference(saved->decoded, saved->pack->shape, restore_renumber, r);
    restore_record(world, take_place(world, r, saved), &saved->pack->map, saved->decoded);
  }
  roster_read_generations(world, LOPE_HANDLE_CHARACTER, &all->generations, true);
}

void saved_characters_free(lope_world *world, saved_characters *all) {
  for (size_t i = 0; i < all->count; i++) {
    world_unmake_character(world, &all->list[i].made);
    collide_label_release(&world->stage.scene->labels, all->list[i].label);
  }
  for (size_t i = 0; i < all->pack_count; i++) remap_destroy(&all->packs[i].map, &world->memory);
}
