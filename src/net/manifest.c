// Sends a server's rules, and loads them from what was sent.
#include "net/manifest.h"

#define MAX_FILES 4096

// An unchanged file has no bytes, but its place among the found files of the pack in force.
enum { IS_BUILT_IN = 1, WAS_FOUND = 2, IS_UNCHANGED = 4 };

// ---- Writing

// From 1, or 0 if the pack has no such file. Paths and missing files are left out, as a client's may differ.
static uint64_t place_of(const script_source *file, const world_pack *pack) {
  uint64_t place = 0;
  for (size_t i = 0; pack && file->bytes && i < pack->sources.count; i++) {
    const script_source *known = &pack->sources.list[i];
    place += known->bytes != NULL;
    if (known->bytes && known->size == file->size && memcmp(known->bytes, file->bytes, file->size) == 0) return place;
  }
  return 0;
}

static void put_pack(bytes_writer *out, const char *name, const script_sources *sources, const world_pack *in_force) {
  bytes_put_string(out, name);
  bytes_put_count(out, sources->count);
  for (size_t i = 0; i < sources->count; i++) {
    const script_source *file = &sources->list[i];
    uint64_t place = place_of(file, in_force);
    bytes_put_string(out, file->path);
    bytes_put_count(out, (file->built_in ? IS_BUILT_IN : 0u) | (place ? IS_UNCHANGED : file->bytes ? WAS_FOUND : 0u));
    if (place)
      bytes_put_count(out, place);
    else
      bytes_put_block(out, file->bytes, file->size);
  }
}

static void put_head(bytes_writer *out, const lope_world *world, uint64_t tick, uint64_t digest, size_t pack_count) {
  bytes_put_count(out, tick);
  bytes_put_fixed(out, digest, 8);
  bytes_put_count(out, pack_count);
  for (int bit = 0; bit < WORLD_MAX_BUTTONS; bit++) bytes_put_string(out, world->packs.buttons[bit]);
}

void manifest_write(bytes_writer *out, const lope_world *world, const world_pack *packs, bool sources) {
  put_head(out, world, 0, world_digest_packs(packs, world->packs.count), world->packs.count);
  for (size_t i = 0; sources && i < world->packs.count; i++) put_pack(out, packs[i].name, &packs[i].sources, NULL);
}

// ---- Reading

manifest manifest_read(bytes_reader *in) {
  manifest rules = {.tick = bytes_get_count(in, WIRE_MAX_TICK)};
  rules.digest = bytes_get_fixed(in, 8);
  rules.pack_count = (size_t)bytes_get_count(in, WORLD_MAX_PACKS);
  bytes_expect(in, rules.pack_count > 0);
  for (int bit = 0; bit < WORLD_MAX_BUTTONS; bit++) rules.buttons[bit] = bytes_get_string(in);
  rules.packs = bytes_take(in, in->left);
  return rules;
}

static const world_pack *pack_at(const lope_world *world, size_t index) {
  return index < world->packs.count ? &world->packs.list[index] : NULL;
}

static bytes_reader get_unchanged(bytes_reader *in, const world_pack *pack) {
  uint64_t place = bytes_get_count(in, MAX_FILES);
  for (size_t i = 0; pack && i < pack->sources.count; i++) {
    const script_source *known = &pack->sources.list[i];
    if (known->bytes && --place == 0) return bytes_from(known->bytes, known->size);
  }
  bytes_expect(in, false);
  return bytes_from(NULL, 0);
}

// False for want of memory. The sources are a view of the message and of the pack in force, which a load copies what it
// needs from.
static bool get_pack(bytes_reader *in, memory_arena *arena, const world_pack *in_force, char **name,
                     script_sources *sources) {
  *name = memory_copy_string(arena->memory, bytes_get_name(in));
  sources->count = (size_t)bytes_get_count(in, MAX_FILES);
  sources->list = memory_arena_new(arena, sources->count, sizeof *sources->list);
  for (size_t i = 0; sources->list && i < sources->count; i++) {
    script_source *file = &sources->list[i];
    file->path = (char *)(uintptr_t)bytes_get_name(in);
    uint64_t flags = bytes_get_count(in, IS_BUILT_IN | IS_UNCHANGED);
    bytes_reader bytes = flags & IS_UNCHANGED ? get_unchanged(in, in_force) : bytes_get_block(in);
    file->built_in = flags & IS_BUILT_IN;
    file->bytes = flags & (WAS_FOUND | IS_UNCHANGED) ? (char *)(uintptr_t)bytes.data : NULL;
    file->size = file->bytes ? bytes.left : 0;
  }
  return *name && sources->list;
}

void manifest_write_changes(bytes_writer *out, const lope_world *world, const manifest *rules, uint64_t tick) {
  put_head(out, world, tick, rules->digest, rules->pack_count);
  memory_arena arena = {.memory = &world->memory};
  bytes_reader in = rules->packs;
  for (size_t i = 0; i < rules->pack_count && !out->failed; i++) {
    char *name;
    script_sources sources;
    if (get_pack(&in, &arena, NULL, &name, &sources))
      put_pack(out, name, &sources, pack_at(world, i));
    else
      out->failed = true;
    memory_free(&world->memory, name);
  }
  memory_arena_free(&arena);
}

// ---- Loading

// For each pack of the server's or the world's, whichever has more.
typedef struct sent_packs {
  char **names;
  script_sources *sources;
} sent_packs;

// A pack's files are found from its name, so the world's packs take the server's names.
static void swap_names(lope_world *world, const sent_packs *sent, size_t count) {
  for (size_t i = 0; i < count && i < world->packs.count; i++) {
    char *name = world->packs.list[i].name;
    world->packs.list[i].name = sent->names[i];
    sent->names[i] = name;
  }
}

static lope_status load(lope_world *world, const sent_packs *sent, size_t count) {
  size_t had = world->packs.count;
  for (size_t i = count; i < had; i++) sent->sources[i] = world->packs.list[i].sources;
  swap_names(world, sent, count);
  lope_status status = world_reload(world, sent->sources);
  if (status) swap_names(world, sent, count);
  for (size_t i = had; i < count && !status; i++) status = world_add_pack(world, sent->names[i], &sent->sources[i]);
  return status;
}

static bool is_in_force(const manifest *rules, const lope_world *world) {
  return world->packs.count >= rules->pack_count &&
         world_digest_packs(world->packs.list, rules->pack_count) == rules->digest;
}

lope_status manifest_apply(const manifest *rules, lope_world *world) {
  if (is_in_force(rules, world)) return LOPE_OK;
  memory_arena arena = {.memory = &world->memory};
  size_t count = rules->pack_count, most = count > world->packs.count ? count : world->packs.count;
  sent_packs sent = {memory_arena_new(&arena, most, sizeof(char *)),
                     memory_arena_new(&arena, most, sizeof(script_sources))};
  bytes_reader in = rules->packs;
  bool ready = sent.names && sent.sources;
  for (size_t i = 0; ready && i < count; i++)
    ready = get_pack(&in, &arena, pack_at(world, i), &sent.names[i], &sent.sources[i]);
  lope_status status = !ready ? error_no_memory(&world->error) : in.failed ? LOPE_OK : load(world, &sent, count);
  if (!status && !is_in_force(rules, world))
    status = error_set(&world->error, LOPE_BAD_RULES, "what was sent is damaged");
  for (size_t i = 0; sent.names && i < count; i++) memory_free(&world->memory, sent.names[i]);
  memory_arena_free(&arena);
  return status;
}
