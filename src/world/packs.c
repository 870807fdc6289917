// The packs of a world, and the names that they share with the host.
#include <string.h>

#include "base/digest.h"
#include "nav/moves.h"
#include "world/world.h"

static lope_status load_thread_scripts(lope_world *world, script_def def, world_pack *pack) {
  if (world->workers.count == 1) return LOPE_OK;
  pack->thread_scripts = memory_new(&world->memory, world->workers.count - 1, sizeof(script *));
  if (!pack->thread_scripts) return error_no_memory(&world->error);
  def.from = &pack->sources;
  def.earlier = pack->script;
  lope_status status = LOPE_OK;
  for (uint32_t i = 0; i < world->workers.count - 1 && !status; i++)
    status = script_load(&def, &pack->thread_scripts[i], NULL, &world->error);
  return status;
}

static lope_status learn_moves(lope_world *world, script_def def, world_pack *pack) {
  def.from = &pack->sources;
  def.earlier = pack->script;
  lope_status status = script_load(&def, &pack->moves_script, NULL, &world->error);
  if (status) return status;
  nav_moves *moves = moves_create(&world->memory, pack->rules, pack->moves_script, pack->digest);
  script_set_moves(pack->script, moves);
  return moves ? LOPE_OK : error_no_memory(&world->error);
}

lope_status world_load_pack(lope_world *world, const char *name, const script_sources *from, world_pack *pack) {
  *pack = (world_pack){.name = memory_copy_string(&world->memory, name)};
  if (!pack->name) return error_no_memory(&world->error);
  script_def def = {pack->name, world->stage.tick_rate, &world->memory, &world->host.reader, from};
  def.earlier = world->packs.count > 0 ? world->packs.list[0].script : NULL;
  world->host.loading = true;
  lope_status status = script_load(&def, &pack->script, &pack->sources, &world->error);
  world->host.loading = false;
  if (status) return status;
  pack->rules = script_rules(pack->script);
  status = load_thread_scripts(world, def, pack);
  if (status) return status;
  pack->digest = digest_add(0, world->stage.tick_rate);
  for (size_t i = 0; i < pack->sources.count; i++) {
    const script_source *source = &pack->sources.list[i];
    if (source->bytes) pack->digest = digest_bytes(pack->digest, source->bytes, source->size);
  }
  if (pack->rules->navigation.moves) status = learn_moves(world, def, pack);
  if (status) return status;
  return parts_create(&pack->parts, &world->memory, &pack->rules->shape) ? LOPE_OK : error_no_memory(&world->error);
}

void world_unload_pack(lope_world *world, world_pack *pack) {
  if (pack->rules) moves_destroy(pack->rules->moves);
  if (pack->rules) script_destroy(pack->script);
  script_destroy(pack->moves_script);
  for (uint32_t i = 0; pack->thread_scripts && i < world->workers.count - 1 && pack->thread_scripts[i]; i++)
    script_destroy(pack->thread_scripts[i]);
  memory_free(&world->memory, pack->thread_scripts);
  parts_destroy(&pack->parts, &world->memory);
  script_sources_free(&pack->sources, &world->memory);
  memory_free(&world->memory, pack->name);
  *pack = (world_pack){0};
}

int world_button_count(const lope_world *world) {
  int count = 0;
  while (count < WORLD_MAX_BUTTONS && world->packs.buttons[count]) count++;
  return count;
}

static int button_bit(const lope_world *world, const char *name) {
  for (int bit = 0; bit < WORLD_MAX_BUTTONS && world->packs.buttons[bit]; bit++)
    if (strcmp(world->packs.buttons[bit], name) == 0) return bit;
  return NAMES_NONE;
}

lope_status world_admit_rules(lope_world *world, const ruleset *rules) {
  names buttons = rules->shape.names[RULESET_BUTTON];
  int used = world_button_count(world), fresh = 0;
  for (int i = 0; i < buttons.count; i++) fresh += button_bit(world, buttons.list[i]) == NAMES_NONE;
  if (used + fresh > WORLD_MAX_BUTTONS)
    return error_set(&world->error, LOPE_BAD_RULES,
                     "a world knows at most %d button names, over all its packs and reloads; these rules would make %d",
                     WORLD_MAX_BUTTONS, used + fresh);
  if (!workers_admit_records(world, rules->shape.record_size)) return error_no_memory(&world->error);
  for (int i = 0; i < buttons.count; i++) {
    if (button_bit(world, buttons.list[i]) != NAMES_NONE) continue;
    world->packs.buttons[used] = memory_copy_string(&world->memory, buttons.list[i]);
    if (!world->packs.buttons[used++]) return error_no_memory(&world->error);
  }
  return LOPE_OK;
}

void world_map_buttons(const lope_world *world, world_pack *pack) {
  for (int bit = 0; bit < WORLD_MAX_BUTTONS; bit++)
    pack->button_of_bit[bit] =
        (int8_t)(world->packs.buttons[bit] ? ruleset_find(pack->rules, RULESET_BUTTON, world->packs.buttons[bit])
                                           : NAMES_NONE);
  for (int i = 0; i < ruleset_count(pack->rules, RULESET_BUTTON); i++)
    pack->bit_of_button[i] = (int8_t)button_bit(world, ruleset_name(pack->rules, RULESET_BUTTON, i));
}

uint64_t world_translate_buttons(const int8_t *table, uint64_t bits) {
  uint64_t result = 0;
  for (; bits; bits &= bits - 1)
    if (table[bits_lowest(bits)] != NAMES_NONE) result |= bits_one(table[bits_lowest(bits)]);
  return result;
}

uint64_t world_pack_buttons(const world_pack *pack, uint64_t host_bits) {
  return world_translate_buttons(pack->button_of_bit, host_bits);
}
uint64_t world_host_buttons(const world_pack *pack, uint64_t pack_bits) {
  return world_translate_buttons(pack->bit_of_button, pack_bits);
}

lope_status world_button(lope_world *world, const char *name, uint64_t *bit) {
  int index = button_bit(world, name);
  if (index != NAMES_NONE) {
    *bit = bits_one(index);
    return LOPE_OK;
  }
  names known = {(const char *const *)world->packs.buttons, world_button_count(world)};
  text out = error_text(&world->error);
  names_explain_unknown(&out, "button", known, name);
  return world->error.status = LOPE_UNKNOWN_NAME;
}

lope_status world_add_pack(lope_world *world, const char *name, const script_sources *from) {
  if (world->packs.count >= WORLD_MAX_PACKS)
    return error_set(&world->error, LOPE_OVER_LIMIT, "a world holds at most %d packs", WORLD_MAX_PACKS);
  if (!memory_reserve(&world->memory, &world->packs.list, &world->packs.capacity, world->packs.count + 1,
                      sizeof *world->packs.list))
    return error_no_memory(&world->error);
  world_pack pack;
  lope_status status = world_load_pack(world, name, from, &pack);
  if (!status) status = world_admit_rules(world, pack.rules);
  if (!status && !from && !world_watch_files(world, &pack.sources, false)) status = error_no_memory(&world->error);
  if (status) {
    world_unload_pack(world, &pack);
    return status;
  }
  world_map_buttons(world, &pack);
  world->packs.list[world->packs.count++] = pack;
  if (world->persistence.observer) world->persistence.observer->added_pack(world, world->packs.count - 1);
  return LOPE_OK;
}

uint32_t world_pack_index(const lope_world *world, const char *name) {
  uint32_t index = 0;
  while (name && index < world->packs.count && strcmp(world->packs.list[index].name, name) != 0) index++;
  return index;
}

const char *world_pack_name(const lope_world *world, uint32_t index) {
  return index > 0 && index < world->packs.count ? world->packs.list[index].name : NULL;
}

lope_status world_use_pack(lope_world *world, const char *name, uint16_t *index) {
  *index = (uint16_t)world_pack_index(world, name);
  return *index < world->packs.count ? LOPE_OK : world_add_pack(world, name, NULL);
}

void world_free_packs(lope_world *world) {
  for (size_t i = 0; i < world->packs.count; i++) world_unload_pack(world, &world->packs.list[i]);
  for (int i = 0; i < WORLD_MAX_BUTTONS; i++) memory_free(&world->memory, world->packs.buttons[i]);
  for (size_t i = 0; i < world->packs.retired_count; i++) memory_free(&world->memory, world->packs.retired[i].name);
  memory_free(&world->memory, world->packs.list);
  memory_free(&world->memory, world->packs.retired);
}

static bool is_retired(const lope_world *world, ruleset_kind kind, const char *name) {
  for (size_t i = 0; i < world->packs.retired_count; i++)
    if (world->packs.retired[i].kind == kind && strcmp(world->packs.retired[i].name, name) == 0) return true;
  return false;
}

bool world_retire_names(lope_world *world, const ruleset *old, const ruleset *rules) {
  for (int kind = 0; kind <= RULESET_CHOOSER; kind++) {
    for (int i = 0; i < ruleset_count(old, kind); i++) {
      const char *name = old->shape.names[kind].list[i];
      if (ruleset_find(rules, kind, name) != NAMES_NONE || is_retired(world, kind, name)) continue;
      if (!memory_reserve(&world->memory, &world->packs.retired, &world->packs.retired_capacity,
                          world->packs.retired_count + 1, sizeof *world->packs.retired))
        return false;
      char *copy = memory_copy_string(&world->memory, name);
      if (!copy) return false;
      world->packs.retired[world->packs.retired_count++] = (world_retired){kind, copy};
    }
  }
  return true;
}

lope_status world_check_name(lope_world *world, const ruleset *nearest_in, ruleset_kind kind, const char *name) {
  for (size_t i = 0; i < world->packs.count; i++)
    if (ruleset_find(world->packs.list[i].rules, kind, name) != NAMES_NONE) return LOPE_OK;
  if (world->packs.knows_any_name || is_retired(world, kind, name)) return LOPE_OK;
  text out = error_text(&world->error);
  names_explain_unknown(&out, ruleset_kind_names[kind], nearest_in->shape.names[kind], name);
  if (kind == RULESET_TAG) text_add(&out, "; a pack declares the host's tags with rules.tags");
  return world->error.status = LOPE_UNKNOWN_NAME;
}

uint64_t world_digest_packs(const world_pack *packs, size_t count) {
  uint64_t digest = 0;
  for (size_t i = 0; i < count; i++) digest = digest_add(digest, packs[i].digest);
  return digest;
}

uint64_t world_digest_rules(const lope_world *world) {
  return world_digest_packs(world->packs.list, world->packs.count);
}
