// Writes and reads a save's roster of things.
#include "persist/roster.h"

#include "base/digest.h"

// A slot starts with these bits, and above them how many ids it has given out.
enum { IS_USED = 1, IS_NAMED = 2, HAS_MOVED = 4, FLAG_BITS = 3 };

#define MOST_USES ((UINT32_MAX >> SLOTS_INDEX_BITS) + 1)
#define NAME_KEY_BYTES 3

static uint32_t key_of(const char *name) {
  return (uint32_t)digest_seal(0, digest_string(0, name)) >> 8 * (4 - NAME_KEY_BYTES);
}
static uint32_t id_after(uint32_t slot, uint32_t uses) {
  return uses ? (uses - 1) << SLOTS_INDEX_BITS | (slot + 1) : 0;
}

roster_entry roster_describe(const lope_world *world, lope_thing thing, bool is_full) {
  const collide_scene *scene = world->stage.scene;
  const collide_table *table = &scene->tables[thing.kind];
  const void *item = slots_find(table->items, thing.id);
  if (!item) return (roster_entry){thing.id};
  collide_mark mark = table->kind->mark(scene, item);
  lope_thing_info label = collide_label_of(&scene->labels, thing);
  return (roster_entry){.saved_id = thing.id,
                        .shape = is_full ? (uint32_t)mark.shape : (uint8_t)mark.shape,
                        .added = (uint32_t)mark.added,
                        .name_key = label.name ? key_of(label.name) : 0,
                        .is_used = true,
                        .is_named = label.name != NULL,
                        .has_moved = thing.kind == LOPE_HANDLE_COLLIDER && collide_has_moved(item),
                        .label = label};
}

// A character's properties are kept too, since a restore may have to spawn it.
static void write_table(const lope_world *world, lope_handle_kind kind, bytes_writer *out) {
  const slots *table = world->stage.scene->tables[kind].items;
  bool is_full = kind == LOPE_HANDLE_CHARACTER || table->count <= ROSTER_MOST_IN_FULL;
  uint32_t end = table->end;
  while (end && !table->entries[end - 1].id) end--;
  bytes_put_count(out, is_full);
  bytes_put_count(out, end);
  for (uint32_t i = 0; i < end; i++) {
    roster_entry e = roster_describe(world, (lope_thing){kind, table->entries[i].id}, is_full);
    uint32_t uses = e.saved_id ? (e.saved_id >> SLOTS_INDEX_BITS) + 1 : 0;
    bytes_put_count(out, uses << FLAG_BITS | e.is_used * IS_USED | e.is_named * IS_NAMED | e.has_moved * HAS_MOVED);
    if (!e.is_used) continue;
    bytes_put_fixed(out, e.added, sizeof e.added);
    bytes_put_fixed(out, e.shape, is_full ? sizeof e.shape : 1);
    if (e.is_named && is_full) bytes_put_string(out, e.label.name);
    if (e.is_named && !is_full) bytes_put_fixed(out, e.name_key, NAME_KEY_BYTES);
    if (kind != LOPE_HANDLE_CHARACTER) continue;
    bytes_put_count(out, e.label.property_count);
    for (size_t k = 0; k < e.label.property_count; k++) {
      bytes_put_string(out, e.label.properties[k].name);
      bytes_put_value(out, &e.label.properties[k].value);
    }
  }
}

void roster_write(const lope_world *world, bytes_writer *out) {
  bytes_put_count(out, COLLIDE_KINDS);
  for (int kind = 0; kind < COLLIDE_KINDS; kind++) write_table(world, (lope_handle_kind)kind, out);
}

static bool read_properties(bytes_reader *in, memory_arena *arena, lope_thing_info *label) {
  label->property_count = (size_t)bytes_get_count(in, in->left);
  lope_field *properties = memory_arena_new(arena, label->property_count, sizeof *properties);
  for (size_t k = 0; properties && k < label->property_count; k++) {
    properties[k].name = bytes_get_name(in);
    properties[k].value = bytes_get_value(in);
  }
  label->properties = properties;
  return properties != NULL;
}

static bool read_table(bytes_reader *in, memory_arena *arena, lope_handle_kind kind, roster *list) {
  list->is_full = bytes_get_count(in, 1);
  uint32_t end = (uint32_t)bytes_get_count(in, in->left < SLOTS_MAX ? in->left : SLOTS_MAX);
  list->entries = memory_arena_new(arena, end, sizeof *list->entries);
  for (; list->entries && list->end < end && !in->failed; list->end++) {
    uint32_t head = (uint32_t)bytes_get_count(in, MOST_USES << FLAG_BITS | ((1 << FLAG_BITS) - 1));
    roster_entry *e = &list->entries[list->end];
    *e = (roster_entry){id_after(list->end, head >> FLAG_BITS), .is_used = head & IS_USED, .is_named = head & IS_NAMED,
                        .has_moved = head & HAS_MOVED};
    if (!e->is_used || !bytes_expect(in, e->saved_id != 0)) continue;
    e->added = (uint32_t)bytes_get_fixed(in, sizeof e->added);
    e->shape = (uint32_t)bytes_get_fixed(in, list->is_full ? sizeof e->shape : 1);
    if (e->is_named && list->is_full) e->name_key = key_of(e->label.name = bytes_get_name(in));
    if (e->is_named && !list->is_full) e->name_key = (uint32_t)bytes_get_fixed(in, NAME_KEY_BYTES);
    if (kind == LOPE_HANDLE_CHARACTER && !read_properties(in, arena, &e->label)) return false;
  }
  return list->entries != NULL;
}

lope_status roster_read(lope_world *world, bytes_reader *in, restoration *r) {
  r->has_roster = true;
  // A later release may have more kinds, and an earlier one fewer.
  uint64_t kinds = bytes_get_count(in, UINT8_MAX);
  for (unsigned kind = 0; kind < kinds && kind < COLLIDE_KINDS; kind++)
    if (!read_table(in, &r->arena, (lope_handle_kind)kind, &r->rosters[kind]) ||
        (!in->failed && !slots_reserve(world->stage.scene->tables[kind].items, r->rosters[kind].end)))
      return error_no_memory(&world->error);
  return LOPE_OK;
}

roster_entry *roster_find(const restoration *r, lope_thing saved) {
  const roster *list = &r->rosters[saved.kind];
  roster_entry *e = slots_index(saved.id) < list->end ? &list->entries[slots_index(saved.id)] : NULL;
  return e && e->is_used && e->saved_id == saved.id ? e : NULL;
}

// A plain restore takes no id back, which would bring a removed handle to life as some other thing.
static void use_up(collide_scene *scene, lope_handle_kind kind, uint32_t slot, uint32_t id) {
  if (scene->tables[kind].items->entries[slot].id < id) collide_set_last_id(scene, kind, slot, id);
}

void roster_apply_ids(lope_world *world, const restoration *r) {
  collide_scene *scene = world->stage.scene;
  for (int kind = 0; r->has_roster && kind < COLLIDE_KINDS; kind++) {
    const roster *list = &r->rosters[kind];
    for (uint32_t i = 0; i < scene->tables[kind].items->end; i++)
      (r->mode == RESTORE_PLAIN ? use_up : collide_set_last_id)(scene, (lope_handle_kind)kind, i,
                                                                i < list->end ? list->entries[i].saved_id : 0);
  }
}

lope_status roster_read_generations(lope_world *world, lope_handle_kind kind, bytes_reader *in, bool apply) {
  const restoration *r = world->persistence.restoration;
  if (r->has_roster) return LOPE_OK;
  uint32_t end = (uint32_t)bytes_get_count(in, in->left < SLOTS_MAX ? in->left : SLOTS_MAX);
  if (!slots_reserve(world->stage.scene->tables[kind].items, end)) return error_no_memory(&world->error);
  for (uint32_t i = 0; i < end; i++) {
    uint32_t id = id_after(i, (uint32_t)bytes_get_count(in, MOST_USES));
    if (apply) use_up(world->stage.scene, kind, i, id);
  }
  return LOPE_OK;
}
