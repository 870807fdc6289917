// The calls that build a world, for a recording that may start at any tick.
#include "collide/volumes.h"
#include "motor/revision.h"
#include "persist/generated.h"
#include "persist/save.h"
#include "persist/sections.h"

#define NUMBERS_A_TRIANGLE 9u

static void note_mesh(lope_world *world, const collide_collider *collider) {
  size_t count = collider->triangle_count;
  lope_vec3 *corners = memory_new(&world->memory, count, 3 * sizeof *corners);
  for (size_t i = 0; corners && i < count; i++) collide_triangle(collider, i, corners + 3 * i);
  if (corners)
    recorder_note(world, "collider_add_mesh", "ivqSD", collider->id, collider->pose.position, collider->pose.rotation,
                  collider->tags, collider->tag_count, corners, count * NUMBERS_A_TRIANGLE);
  else
    recorder_run_out(world);
  memory_free(&world->memory, corners);
}

void recorder_note_collider(lope_world *world, uint32_t id) {
  const collide_collider *collider = world->persistence.recorder ? collide_find(world->stage.scene, id) : NULL;
  if (collider && !collider->is_box) note_mesh(world, collider);
  if (collider && collider->is_box)
    note_collider_add_box(world, (lope_collider){id},
                          &(lope_box_def){.center = collider->pose.position,
                                          .size = collider->size,
                                          .rotation = collider->pose.rotation,
                                          .tags = collider->tags,
                                          .tag_count = collider->tag_count});
}

static void note_volume(lope_world *world, uint32_t id) {
  lope_volume_def def;
  if (collide_volume_def(world->stage.scene, id, &def)) note_volume_add(world, (lope_volume){id}, &def);
}

static void note_ladder(lope_world *world, uint32_t id) {
  lope_ladder_def def;
  if (collide_ladder_def(world->stage.scene, id, &def)) note_ladder_add(world, (lope_ladder){id}, &def);
}

// The restore that follows puts it in its place.
static void note_spawn(lope_world *world, uint32_t id) {
  const world_character *entry = slots_find(&world->characters.table, id);
  if (entry)
    note_character_spawn(world, (lope_character){id},
                         &(lope_character_def){.rules = world_pack_name(world, entry->pack)});
}

// The bits of a command follow from the world's history, which a replay does not have.
static void note_buttons(lope_world *world) {
  size_t count = 0;
  while (count < WORLD_MAX_BUTTONS && world->packs.buttons[count]) count++;
  RECORD(world, "buttons", "S", world->packs.buttons, count);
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

static void note_each(lope_world *world, const slots *table, void (*note)(lope_world *, uint32_t)) {
  for (uint32_t i = 0; i < table->end; i++) note(world, table->entries[i].id);
}

void recorder_note_world(lope_world *world) {
  const collide_scene *scene = world->stage.scene;
  recorder_note(world, "world_create", "sibsPi", LOPE_VERSION, world->stage.tick_rate, world->stage.predicting,
                world->packs.list[0].name, world->packs.list, (size_t)1, MOTOR_REVISION);
  note_buttons(world);
  for (size_t i = 1; i < world->packs.count; i++) recorder_note_pack(world, i);
  note_each(world, &scene->colliders, recorder_note_collider);
  note_each(world, &scene->volumes, note_volume);
  note_each(world, &scene->ladders, note_ladder);
  note_each(world, &world->characters.table, note_spawn);
  for (int i = 0; i < WORLD_SECTION_COUNT; i++)
    if (world_sections[i]->record) world_sections[i]->record(world);
  bytes_writer save = {.memory = &world->memory};
  if (save_world(world, &save)) recorder_run_out(world);
  recorder_note(world, "world_restore", "x", save.data, save.size);
  bytes_free(&save);
}
