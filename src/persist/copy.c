// Copies of a whole world in memory.
#include "persist/copy.h"

#include "collide/history.h"
#include "persist/recorder.h"
#include "persist/sections.h"

// One slot of the characters' table.
typedef struct copied_slot {
  uint32_t id; // the last one given out there
  bool is_used, report_refusals;
  uint8_t pack;
  uint16_t added;
  collide_label *label;
} copied_slot;

typedef struct contents {
  collide_version *version;
  copied_slot *slots;
  size_t slot_count, slot_capacity;
  bool any_solid;
  size_t pack_count;
  uint64_t rules;     // a digest of those packs
  bytes_writer bytes; // the records, and then the sections
} contents;

struct lope_copy {
  lope_allocator memory;
  lope_world *world; // NULL once that is destroyed
  lope_copy *next, *before;
  contents held;
  bytes_writer spare; // is filled in turn with `held.bytes`, so that a failure spoils nothing
};

static size_t record_size(const lope_world *world, size_t pack) {
  return world->packs.list[pack].rules->shape.record_size;
}

static void let_go(lope_world *world, contents *held) {
  collide_version_release(world->stage.scene, held->version);
  for (size_t i = 0; i < held->slot_count; i++)
    collide_label_release(&world->stage.scene->labels, held->slots[i].label);
  held->version = NULL;
  held->slot_count = 0;
}

static void part_from_world(lope_copy *copy) {
  if (!copy->world) return;
  let_go(copy->world, &copy->held);
  *(copy->before ? &copy->before->next : &copy->world->persistence.copies) = copy->next;
  if (copy->next) copy->next->before = copy->before;
  copy->world = NULL;
}

static void empty_copies(lope_world *world) {
  while (world->persistence.copies) part_from_world(world->persistence.copies);
}

void copy_free(lope_copy *copy) {
  if (!copy) return;
  part_from_world(copy);
  lope_allocator memory = copy->memory;
  bytes_free(&copy->held.bytes);
  bytes_free(&copy->spare);
  memory_free(&memory, copy->held.slots);
  memory_free(&memory, copy);
}

static lope_copy *new_copy(lope_world *world) {
  lope_copy *copy = memory_new(&world->memory, 1, sizeof *copy);
  if (!copy) return NULL;
  *copy = (lope_copy){world->memory, world, world->persistence.copies};
  copy->held.bytes.memory = copy->spare.memory = &copy->memory;
  if (copy->next) copy->next->before = copy;
  world->persistence.copies = copy;
  world->persistence.empty_copies = empty_copies;
  return copy;
}

static bool write_bytes(const lope_world *world, bytes_writer *out) {
  const slots *table = &world->characters.table;
  bytes_clear(out);
  for (uint32_t i = 0; i < table->end; i++) {
    const world_character *entry = slots_at(table, i);
    if (entry) bytes_put(out, entry->record, record_size(world, entry->pack));
  }
  for (int i = 0; i < WORLD_SECTION_COUNT; i++)
    if (world_sections[i]->is_copied) world_sections[i]->write(world, out);
  return !out->failed;
}

static bool fill(lope_world *world, lope_copy *copy) {
  const slots *table = &world->characters.table;
  collide_scene *scene = world->stage.scene;
  contents *held = &copy->held;
  if (!write_bytes(world, &copy->spare) ||
      !memory_reserve(&copy->memory, &held->slots, &held->slot_capacity, table->end, sizeof *held->slots))
    return false;
  collide_version *version = collide_version_take(scene);
  if (!version) return false;
  let_go(world, held);
  bytes_writer old = held->bytes;
  *held = (contents){version,
                     held->slots,
                     table->end,
                     held->slot_capacity,
                     world->characters.any_solid,
                     world->packs.count,
                     world_digest_rules(world),
                     copy->spare};
  copy->spare = old;
  for (uint32_t i = 0; i < table->end; i++) {
    const world_character *entry = slots_at(table, i);
    held->slots[i] = (copied_slot){table->entries[i].id};
    if (entry)
      held->slots[i] =
          (copied_slot){entry->id,
                        true,
                        entry->report_refusals,
                        entry->pack,
                        entry->added,
                        collide_label_share(&scene->labels, (lope_thing){LOPE_HANDLE_CHARACTER, entry->id})};
  }
  return true;
}

static lope_status check_world(lope_world *world, const lope_copy *copy) {
  return copy->world == world
             ? LOPE_OK
             : error_set(&world->error, LOPE_REFUSED, "the copy is of another world; only a save carries over");
}

lope_status copy_world(lope_world *world, lope_copy **copy) {
  if (*copy && check_world(world, *copy)) return LOPE_REFUSED;
  lope_copy *filled = *copy ? *copy : new_copy(world);
  if (filled && fill(world, filled)) {
    *copy = filled;
    return LOPE_OK;
  }
  if (!*copy) copy_free(filled);
  return error_no_memory(&world->error);
}

// ---- Rewinding

// The character that can take the copied record as it is, or NULL.
static world_character *still_there(const lope_world *world, const copied_slot *slot) {
  world_character *entry = slot->is_used ? world_find_character(world, slot->id) : NULL;
  return entry && entry->pack == slot->pack ? entry : NULL;
}

// Makes the characters that are not, in order of slot. `*made` stays NULL when there are none.
static bool make_missing(lope_world *world, const contents *held, world_character **made, size_t *count) {
  size_t capacity = 0;
  for (const copied_slot *slot = held->slots; slot < held->slots + held->slot_count; slot++)
    if (slot->is_used && !still_there(world, slot) &&
        (!memory_reserve(&world->memory, made, &capacity, *count + 1, sizeof **made) ||
         !world_make_character(world, slot->pack, *made + (*count)++)))
      return false;
  return world_reserve_characters(world, (uint32_t)held->slot_count, held->any_solid);
}

static void rewind_characters(lope_world *world, const contents *held, world_character *made, bytes_reader *in) {
  slots *table = &world->characters.table;
  collide_labels *labels = &world->stage.scene->labels;
  for (uint32_t i = 0; i < table->end; i++) {
    copied_slot slot = i < held->slot_count ? held->slots[i] : (copied_slot){0};
    world_character *entry = still_there(world, &slot);
    if (!entry && slots_at(table, i)) world_remove_character(world, slots_at(table, i));
    if (!slot.is_used) {
      slots_set_last_id(table, i, slot.id);
      continue;
    }
    if (!entry) entry = world_insert_character(world, made++, slot.id);
    memcpy(entry->record, bytes_take(in, record_size(world, slot.pack)).data, record_size(world, slot.pack));
    entry->added = slot.added;
    entry->report_refusals = slot.report_refusals;
    world_place_in_crowd(world, entry);
    lope_thing thing = {LOPE_HANDLE_CHARACTER, slot.id};
    collide_label_remove(labels, thing);
    if (slot.label) slot.label->references++;
    collide_label_attach(labels, slot.label, thing);
  }
}

lope_status rewind_world(lope_world *world, const lope_copy *copy) {
  const contents *held = &copy->held;
  collide_scene *scene = world->stage.scene;
  if (check_world(world, copy)) return LOPE_REFUSED;
  if (held->rules != world_digest_packs(world->packs.list, held->pack_count))
    return error_set(&world->error, LOPE_REFUSED,
                     "the copy was made under other rules; only a save carries over by name");
  if (!collide_version_is_whole(scene, held->version))
    return error_set(&world->error, LOPE_OUT_OF_MEMORY, "the copy was lost when memory ran out");
  world_character *made = NULL;
  size_t count = 0;
  bool is_ready = make_missing(world, held, &made, &count);
  if (is_ready) {
    world->persistence.rewinds++;
    collide_witness witness = recorder_witness(world);
    collide_version_go(scene, held->version, world->persistence.recorder ? &witness : NULL);
    bytes_reader in = bytes_from(held->bytes.data, held->bytes.size);
    rewind_characters(world, held, made, &in);
    for (int i = 0; i < WORLD_SECTION_COUNT; i++)
      if (world_sections[i]->is_copied) world_sections[i]->read(world, &in, true);
    recorder_note_state(world);
  }
  for (size_t i = 0; i < count; i++) world_unmake_character(world, &made[i]);
  memory_free(&world->memory, made);
  return is_ready ? LOPE_OK : error_no_memory(&world->error);
}
