// The calls that build a world, for a recording that may start at any tick.
#include "collide/volumes.h"
#include "motor/revision.h"
#include "persist/recorder.h"
#include "persist/save.h"
#include "persist/sections.h"

#define NUMBERS_A_TRIANGLE 9u

static void note_mesh(lope_world *world, const collide_collider *collider) {
  size_t count = collider->triangle_count;
  lope_vec3 *corners = memory_new(&world->memory, count, 3 * sizeof *corners);
  for (size_t i = 0; corners && i < count; i++) collide_triangle(collider, i, corners + 3 * i);
  if (corners)
    recorder_note(world, "collider_add_mesh", "ipSD", collider->id, collider->pose, collider->tags, collider->tag_count,
                  corners, count * NUMBERS_A_TRIANGLE);
  else
    recorder_run_out(world);
  memory_free(&world->memory, corners);
}

void recorder_note_collider(lope_world *world, uint32_t id) {
  const collide_collider *collider = world->persistence.recorder ? collide_find(world->stage.scene, id) : NULL;
  if (collider && !collider->is_box) note_mesh(world, collider);
  if (collider && collider->is_box)
    recorder_note(world, "collider_add_box", "ipSv", id, collider->pose, collider->tags, collider->tag_count,
                  collider->size);
}

void recorder_note_volume(lope_world *world, uint32_t id) {
  const collide_volume *volume = slots_find(&world->stage.scene->volumes, id);
  if (volume)
    RECORD(world, "volume_add", "ivvbSs", id, volume->center, volume->size, volume->water, volume->tags,
           volume->tag_count, volume->gait);
}

void recorder_note_ladder(lope_world *world, uint32_t id) {
  const collide_ladder *ladder = slots_find(&world->stage.scene->ladders, id);
  if (ladder) RECORD(world, "ladder_add", "ivnnn", id, ladder->position, ladder->height, ladder->yaw, ladder->width);
}

void recorder_note_spawn(lope_world *world, uint32_t id, const lope_character_def *def) {
  const world_character *entry = slots_find(&world->characters.table, id);
  if (entry)
    RECORD(world, "character_spawn", "iivnbb", id, (uint32_t)entry->pack, def->position, def->yaw, def->solid,
           def->has_hull);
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

// The restore puts it in its place.
static void note_any_spawn(lope_world *world, uint32_t id) { recorder_note_spawn(world, id, &(lope_character_def){0}); }

void recorder_note_world(lope_world *world) {
  const collide_scene *scene = world->stage.scene;
  recorder_note(world, "world_create", "sibsPi", LOPE_VERSION, world->stage.tick_rate, world->stage.predicting,
                world->packs.list[0].name, world->packs.list, (size_t)1, MOTOR_REVISION);
  note_buttons(world);
  for (size_t i = 1; i < world->packs.count; i++) recorder_note_pack(world, i);
  note_each(world, &scene->colliders, recorder_note_collider);
  note_each(world, &scene->volumes, recorder_note_volume);
  note_each(world, &scene->ladders, recorder_note_ladder);
  note_each(world, &world->characters.table, note_any_spawn);
  for (int i = 0; i < WORLD_SECTION_COUNT; i++)
    if (world_sections[i]->record) world_sections[i]->record(world);
  bytes_writer save = {.memory = &world->memory};
  if (save_world(world, &save)) recorder_run_out(world);
  recorder_note(world, "world_restore", "x", save.data, save.size);
  bytes_free(&save);
}
