// lope.h: hashes, and copies of a character or a world in memory.
#include <string.h>

#include "api/api.h"
#include "persist/copy.h"
#include "persist/sections.h"

lope_status lope_world_hash(lope_world *world, uint64_t *hash) {
  API_TRY(api_need(world, hash, "the result"));
  *hash = world_hash(world);
  return LOPE_OK;
}

lope_status lope_character_hash(lope_world *world, lope_character handle, uint64_t *hash) {
  world_character *entry;
  API_TRY(api_character(world, handle, &entry));
  API_TRY(api_need(world, hash, "the result"));
  *hash = parts_hash(&world_pack_of(world, entry)->parts, entry->record, NULL);
  return LOPE_OK;
}

// A copy is the digest of its pack, then the record.
static size_t copy_size(const world_pack *pack) { return sizeof pack->digest + pack->rules->shape.record_size; }

lope_status lope_character_copy(lope_world *world, lope_character handle, void *copy, size_t capacity, size_t *size) {
  world_character *entry;
  API_TRY(api_character(world, handle, &entry));
  const world_pack *pack = world_pack_of(world, entry);
  if (size) *size = copy_size(pack);
  if (!copy) return api_need(world, size, "the copy");
  if (capacity < copy_size(pack))
    return error_set(&world->error, LOPE_OVER_LIMIT,
                     "a copy of this character takes %zu bytes, and there is room for %zu", copy_size(pack), capacity);
  memcpy(copy, &pack->digest, sizeof pack->digest);
  memcpy((char *)copy + sizeof pack->digest, entry->record, pack->rules->shape.record_size);
  return LOPE_OK;
}

// The copy need not be aligned.
static bool place_copy_in_crowd(lope_world *world, const world_character *entry, const char *record) {
  if (!entry->record->solid && !record[offsetof(character, solid)]) return true;
  character fixed;
  memcpy(&fixed, record, sizeof fixed);
  return world_place_in_crowd(world, &(world_character){.record = &fixed, .id = entry->id});
}

lope_status lope_character_rewind(lope_world *world, lope_character handle, const void *copy, size_t size) {
  world_character *entry;
  API_TRY(api_may_change(world));
  API_TRY(api_character(world, handle, &entry));
  API_TRY(api_need(world, copy, "the copy"));
  const world_pack *pack = world_pack_of(world, entry);
  if (size < copy_size(pack) || memcmp(copy, &pack->digest, sizeof pack->digest) != 0)
    return error_set(&world->error, LOPE_REFUSED,
                     "the copy was made under other rules or another tick rate; only a save carries over by name");
  const char *record = (const char *)copy + sizeof pack->digest;
  if (!place_copy_in_crowd(world, entry, record)) return error_no_memory(&world->error);
  memcpy(entry->record, record, pack->rules->shape.record_size);
  recorder_note_character(world, entry);
  return LOPE_OK;
}

lope_status lope_world_copy(lope_world *world, lope_copy **copy) {
  API_TRY(api_may_change(world));
  API_TRY(api_need(world, (const void *)copy, "the result"));
  return copy_world(world, copy);
}

lope_status lope_world_rewind(lope_world *world, const lope_copy *copy) {
  API_TRY(api_may_step(world));
  API_TRY(api_need(world, copy, "the copy"));
  API_TRY(net_refuse_client(world, "be rewound"));
  return rewind_world(world, copy);
}

void lope_copy_free(lope_copy *copy) { copy_free(copy); }
