// Takes the census, and answers from it. Between ticks nothing moves, so answers then come from the records themselves.
#include "base/maths.h"
#include "character/character.h"
#include "nav/objects.h"
#include "world/world.h"

typedef struct census_object {
  uint32_t id, leaf; // 0 unless it is in the index
  lope_vec3 center, size;
} census_object;

static census_character describe(const lope_world *world, const world_character *entry) {
  const character *c = entry->record;
  const ruleset *rules = world_rules_of(world, entry);
  return (census_character){entry->id,
                            c->enabled && c->has_hull,
                            c->facing,
                            c->height,
                            vec_narrow(up_velocity(c)),
                            up_position(c),
                            c->up.frame,
                            rules,
                            character_exact_tags(c, &rules->shape),
                            character_tags(c, &rules->shape),
                            c->body.grounded ? c->body.ground : 0,
                            timers_drift(c, &rules->shape)};
}

bool census_find(const lope_world *world, uint32_t id, census_character *found) {
  const world_census *census = &world->census;
  const world_character *entry = world_find_character(world, id);
  if (!entry || (census->in_force && slots_index(id) >= census->character_count)) return false;
  *found = census->in_force ? census->characters[slots_index(id)] : describe(world, entry);
  return true;
}

lope_pose census_pose(const census_character *c) {
  lope_pose pose = {c->position};
  maths_sincos(c->facing / 2.0, &pose.rotation.y, &pose.rotation.w);
  if (collide_is_turned(c->frame)) pose.rotation = collide_multiply(c->frame, pose.rotation);
  return pose;
}

bool census_locate(const lope_world *world, uint32_t id, lope_pose *pose, lope_vec3 *velocity) {
  const nav_object *object = slots_find(&world->objects, id);
  if (!object) return false;
  double yaw = object->def.yaw;
  *pose = (lope_pose){object->def.position, {0, 0, 0, 1}};
  *velocity = (lope_vec3){0, 0, 0};
  if (object->leader == OBJECT_ON_CHARACTER) {
    census_character leader;
    if (!census_find(world, object->leader_id, &leader)) return false;
    *pose = census_pose(&leader);
    yaw = 0;
    *velocity = vec_widen(leader.velocity);
  } else if (object->leader == OBJECT_ON_COLLIDER) {
    const collide_collider *leader = collide_find(world->stage.scene, object->leader_id);
    if (!leader) return false;
    lope_vec3 back = collide_rotate(leader->pose.rotation, (lope_vec3){0, 0, 1});
    pose->position = leader->pose.position;
    yaw = maths_atan2(back.x, back.z);
    *velocity = collide_velocity_at(leader, pose->position, world->stage.dt, false);
  }
  if (yaw != 0) maths_sincos(yaw / 2, &pose->rotation.y, &pose->rotation.w);
  return true;
}

// ---- Taking it

static spatial_hash_entry entry_of(const census_character *c) {
  return (spatial_hash_entry){c->position, c->rules, c->implied_tags, c->id};
}

// A rewind may have made a table shorter than it was at the last census.
static const void *item_in(const slots *table, uint32_t slot) {
  return slot < table->end ? slots_at(table, slot) : NULL;
}

static bool note_character(lope_world *world, uint32_t slot, size_t most_words) {
  world_census *census = &world->census;
  const world_character *entry = item_in(&world->characters.table, slot);
  census_character *noted = &census->characters[slot];
  bool solid = entry && entry->record->solid && entry->record->enabled && entry->record->has_hull;
  if (noted->id && !(solid && entry->id == noted->id)) solver_crowd_remove(census->solids, noted->id);
  *noted = entry ? describe(world, entry) : (census_character){0};
  if (!entry) return true;
  uint64_t *exact = census->tags + 2 * most_words * slot, *implied = exact + most_words;
  for (int w = 0; w < noted->rules->shape.tag_words; w++) {
    exact[w] = noted->exact_tags[w];
    implied[w] = noted->implied_tags[w];
  }
  noted->exact_tags = exact;
  noted->implied_tags = implied;
  if (noted->present) census->present[census->present_count++] = entry_of(noted);
  solver_member member = world_member_of(entry);
  return !solid || solver_crowd_put(census->solids, &member);
}

static void forget(world_census *census, const lope_allocator *memory) {
  memory_free(memory, census->characters);
  memory_free(memory, census->tags);
  memory_free(memory, census->objects);
  memory_free(memory, census->present);
  spatial_hash_free(&census->everyone, memory);
  solver_crowd_destroy(census->solids);
  if (census->object_index.memory) collide_index_free(&census->object_index);
  *census = (world_census){0};
}

static bool note_characters(lope_world *world, size_t most_words) {
  world_census *census = &world->census;
  const lope_allocator *memory = &world->memory;
  uint32_t end = world->characters.table.end;
  if (!census->solids) census->solids = solver_crowd_create(memory);
  if (!census->solids ||
      !memory_reserve(memory, &census->present, &census->present_capacity, end, sizeof *census->present) ||
      !memory_reserve(memory, &census->tags, &census->tag_capacity, 2 * most_words * end, sizeof *census->tags) ||
      !memory_extend(memory, &census->characters, &census->character_count, &census->character_capacity, end,
                     sizeof *census->characters))
    return false;
  census->present_count = 0;
  for (uint32_t slot = 0; slot < census->character_count; slot++)
    if (!note_character(world, slot, most_words)) return false;
  return spatial_hash_fill(&census->everyone, memory, census->present, census->present_count, most_words);
}

// Its bounds hold it whichever way it is turned.
static void note_object(lope_world *world, uint32_t slot) {
  collide_index *index = &world->census.object_index;
  census_object *noted = &world->census.objects[slot];
  const nav_object *object = item_in(&world->objects, slot);
  uint32_t id = object && object->def.tag_count ? world->objects.entries[slot].id : 0;
  lope_pose pose = {id ? object->def.position : noted->center};
  if (id && object->leader != OBJECT_PLACED && !census_locate(world, id, &pose, &(lope_vec3){0})) id = 0;
  lope_vec3 size = id ? object->def.size : noted->size;
  if (id == noted->id && point_equal(pose.position, noted->center) && point_equal(size, noted->size)) return;
  if (noted->id) collide_index_remove(index, noted->leaf);
  collide_bounds bounds = bounds_grow(bounds_at(pose.position), point_length(size) / 2 + 1e-4);
  *noted = (census_object){id, id ? collide_index_add(index, id, bounds) : 0, pose.position, size};
}

static bool note_objects(lope_world *world) {
  world_census *census = &world->census;
  uint32_t end = world->objects.end;
  census->object_index.memory = &world->memory;
  if (!collide_index_reserve(&census->object_index, end > census->object_count ? end : census->object_count) ||
      !memory_extend(&world->memory, &census->objects, &census->object_count, &census->object_capacity, end,
                     sizeof *census->objects))
    return false;
  for (uint32_t slot = 0; slot < census->object_count; slot++) note_object(world, slot);
  return true;
}

bool census_take(lope_world *world) {
  bool seen = false;
  size_t most_words = 0;
  for (const world_pack *pack = world->packs.list; pack < world->packs.list + world->packs.count; pack++) {
    seen |= pack->rules->sees;
    if ((size_t)pack->rules->shape.tag_words > most_words) most_words = (size_t)pack->rules->shape.tag_words;
  }
  if (!seen) return true;
  bool whole = note_characters(world, most_words) && note_objects(world);
  if (!whole) forget(&world->census, &world->memory);
  world->census.in_force = true;
  return whole;
}

void census_free(lope_world *world) { forget(&world->census, &world->memory); }

// ---- Searching it

void census_each_character(const lope_world *world, collide_bounds bounds, spatial_hash_visitor *visit, void *user) {
  const world_census *census = &world->census;
  if (census->in_force) spatial_hash_search(&census->everyone, bounds, visit, user);
  for (uint32_t slot = 0; !census->in_force && slot < world->characters.table.end; slot++) {
    const world_character *entry = slots_at(&world->characters.table, slot);
    if (!entry || !bounds_meet(bounds, bounds_at(up_position(entry->record)))) continue;
    census_character now = describe(world, entry);
    spatial_hash_entry listed = entry_of(&now);
    if (now.present) visit(user, &listed);
  }
}

void census_each_object(const lope_world *world, collide_bounds bounds, collide_index_visitor *visit, void *user) {
  if (world->census.in_force) collide_index_query(&world->census.object_index, bounds, visit, user);
  for (uint32_t slot = 0; !world->census.in_force && slot < world->objects.end; slot++)
    if (slots_at(&world->objects, slot)) visit(user, world->objects.entries[slot].id);
}
