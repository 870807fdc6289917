// The calls that build a world, for a recording that may start at any tick.
#include "collide/ladders.h"
#include "collide/splines.h"
#include "collide/tracks.h"
#include "collide/volumes.h"
#include "motor/revision.h"
#include "persist/generated.h"
#include "persist/save.h"
#include "persist/sections.h"

// A shape is written once, with the first collider that has it. Later ones name that collider.
void recorder_note_collider(lope_world *world, uint32_t id) {
  const collide_scene *scene = world->stage.scene;
  const collide_collider *collider = world->persistence.recorder ? collide_find(scene, id) : NULL;
  if (!collider) return;
  collide_shape *shape = collider->shape;
  const collide_collider *sharer = collide_find(scene, shape->recorded_with);
  if (sharer && (sharer->shape != shape || sharer == collider)) sharer = NULL;
  bytes_writer bytes = {.memory = &world->memory};
  if (!sharer) collide_shape_write(shape, &bytes);
  if (!sharer && shape->references) shape->recorded_with = id;
  if (bytes.failed) recorder_run_out(world);
  lope_pose pose = collide_first_pose(collider); // the restore that follows, if need be, moves it on
  lope_vec3 velocity = collide_first_belt(collider);
  recorder_note(world, "collider_add", "ivqvSibvixn", id, pose.position, pose.rotation, collider->scale,
                collider->tags.names, collider->tags.count, collide_parent(collider), collider->one_way, velocity,
                sharer ? sharer->id : 0, bytes.data, bytes.size, collide_mass(collider));
  bytes_free(&bytes);
  const collide_track *track = collider->motion ? collider->motion->track : NULL;
  if (track) recorder_note(world, "collider_track", "iD", id, track->numbers, track->count);
}

static void forget_shape(lope_world *world, uint32_t id) {
  const collide_collider *collider = collide_find(world->stage.scene, id);
  if (collider->shape->recorded_with) collider->shape->recorded_with = 0;
}

// Parents come before their children.
static void note_family(lope_world *world, uint32_t id) {
  const collide_motion *motion = collide_find(world->stage.scene, id)->motion;
  recorder_note_collider(world, id);
  for (size_t i = 0; motion && i < motion->child_count; i++)
    if (motion->children[i].kind == LOPE_HANDLE_COLLIDER) note_family(world, motion->children[i].id);
}

static void note_root(lope_world *world, uint32_t id) {
  if (!collide_parent(collide_find(world->stage.scene, id))) note_family(world, id);
}

void recorder_note_label(lope_world *world, lope_thing thing) {
  lope_thing_info label =
      world->persistence.recorder ? collide_label_of(&world->stage.scene->labels, thing) : (lope_thing_info){0};
  if (label.name || label.property_count)
    recorder_note(world, "thing_label", "iisF", (uint32_t)thing.kind, thing.id, label.name, label.properties,
                  label.property_count);
}

static void note_labels(lope_world *world) {
  const collide_labels *labels = &world->stage.scene->labels;
  for (size_t i = 0; i < labels->capacity; i++)
    for (const collide_label *label = labels->buckets[i]; label; label = label->next)
      recorder_note_label(world, label->thing);
}

static void note_volume(lope_world *world, uint32_t id) {
  lope_volume_def def = collide_volume_def(world->stage.scene, id);
  note_volume_add(world, (lope_volume){id}, &def);
}

static void note_ladder(lope_world *world, uint32_t id) {
  lope_ladder_def def = collide_ladder_def(world->stage.scene, id);
  note_ladder_add(world, (lope_ladder){id}, &def);
}

static void note_spline(lope_world *world, uint32_t id) {
  lope_spline_def def = collide_spline_def(world->stage.scene, id);
  note_spline_add(world, (lope_spline){id}, &def);
}

// The kinds that one call with a def adds.
typedef void thing_noter(lope_world *world, uint32_t id);
static thing_noter *const def_noters[COLLIDE_KINDS] = {
    [LOPE_HANDLE_VOLUME] = note_volume, [LOPE_HANDLE_LADDER] = note_ladder, [LOPE_HANDLE_SPLINE] = note_spline};

// The restore that follows puts it in its place.
static void note_spawn(lope_world *world, uint32_t id) {
  const world_character *entry = world_find_character(world, id);
  note_character_spawn(world, (lope_character){id},
                       &(lope_character_def){.rules = world_pack_name(world, entry->pack)});
}

// The bits of a command follow from the world's history, which a replay does not have.
static void note_buttons(lope_world *world) {
  RECORD(world, "buttons", "S", world->packs.buttons, (size_t)world_button_count(world));
}

void recorder_note_pack(lope_world *world, size_t index) {
  RECORD(world, "world_load_rules", "sP", world->packs.list[index].name, &world->packs.list[index], (size_t)1);
  note_buttons(world);
}

void recorder_note_reload(lope_world *world) {
  RECORD(world, "world_reload", "P", world->packs.list, world->packs.count);
  note_buttons(world);
}

void recorder_note_character(lope_world *world, const world_character *entry) {
  if (!world->persistence.recorder) return;
  bytes_writer save = {.memory = &world->memory};
  if (save_character(world, entry, &save)) recorder_run_out(world);
  recorder_note(world, "character_rewind", "ix", entry->id, save.data, save.size);
  bytes_free(&save);
}

static void note_each(lope_world *world, const slots *table, thing_noter *note) {
  for (uint32_t i = 0; i < table->end; i++)
    if (slots_at(table, i)) note(world, table->entries[i].id);
}

void recorder_note_world(lope_world *world) {
  const collide_scene *scene = world->stage.scene;
  recorder_note(world, "world_create", "sibsPi", LOPE_VERSION, world->stage.tick_rate, world->stage.predicting,
                world->packs.list[0].name, world->packs.list, (size_t)1, MOTOR_REVISION);
  note_buttons(world);
  for (size_t i = 1; i < world->packs.count; i++) recorder_note_pack(world, i);
  note_each(world, &scene->colliders, forget_shape);
  note_each(world, &scene->colliders, note_root);
  for (int kind = 0; kind < COLLIDE_KINDS; kind++)
    if (def_noters[kind]) note_each(world, scene->tables[kind].items, def_noters[kind]);
  note_each(world, &world->characters.table, note_spawn);
  for (int i = 0; i < WORLD_SECTION_COUNT; i++)
    if (world_sections[i]->record) world_sections[i]->record(world);
  note_labels(world);
  recorder_note_state(world);
}

void recorder_note_state(lope_world *world) {
  if (!world->persistence.recorder) return;
  bytes_writer save = {.memory = &world->memory};
  if (save_world(world, &save)) recorder_run_out(world);
  recorder_note(world, "world_mirror", "x", save.data, save.size);
  bytes_free(&save);
}

// ---- Rewinds

static void note_return(void *world, lope_thing thing) {
  if (thing.kind == LOPE_HANDLE_COLLIDER) recorder_note_collider(world, thing.id);
  if (thing.kind == LOPE_HANDLE_OBJECT) saved_object_note(world, thing.id);
  if (def_noters[thing.kind]) def_noters[thing.kind](world, thing.id);
  recorder_note_label(world, thing);
}

static void note_removal(void *world, lope_thing thing) {
  recorder_note(world, "thing_remove", "ii", (uint32_t)thing.kind, thing.id);
}

static void note_cell(void *world, uint32_t collider, collide_change change, bool is_state) {
  recorder_note(world, "collider_rebuild", "iinb", collider, change.cell, change.original, is_state);
}

collide_witness recorder_witness(lope_world *world) {
  return (collide_witness){note_return, note_removal, note_cell, world};
}
