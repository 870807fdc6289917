// What the files that keep scenes share. A scene has no list of its things: each thing's label names its scene, so a
// rewind that brings one back, or takes one away, leaves nothing to put right.
#ifndef LOPE_API_SCENES_H
#define LOPE_API_SCENES_H

#include "api/api.h"
#include "script/mapping.h"

// One of the files that a load asked for, as it was just before.
typedef struct scene_file {
  char *path;
  uint64_t stamp;
} scene_file;

typedef struct api_scene {
  struct api_scene *next;
  lope_world *world;
  uint32_t id;
  lope_nodes_reader *read;
  data_writer options; // its def, by the names that Lua has for the fields
  data_writer result;  // of the last load that worked, with room for these two
  lope_notes notes;
  lope_spawn *spawns;
  uint64_t rules, rewinds; // the digest of the world's packs, and its count of rewinds, as of that load
  collide_label
      *relic; // once removed: the label of a thing of its own, which any copy that can bring it back holds too

  lope_copy *before; // during a load: the world before its first change
  scene_file *files;
  size_t file_count, file_capacity;
  world_change change;
  double unlooked, look_every; // seconds
} api_scene;

// ---- scenes.c

lope_status scenes_reload(lope_world *world);

// ---- scene_files.c

// These do nothing in a world that does not watch.
void scene_watch_file(void *user, const char *path);
void scene_forget_files(api_scene *self);

// Whether a file has changed and is at rest.
bool scene_is_due(api_scene *self, double passed);

// ---- scene_things.c

extern const mapping_call scene_calls[];

// A table of numbers, strings and booleans as properties. `fields` has room for them.
lope_thing_info scene_label(const lope_data *given, lope_field *fields);

// The pose in the world of a table's `position` and `rotation` in the frame of its `parent`.
lope_pose scene_pose(const lope_world *world, const lope_data *given);

size_t scene_count_things(const api_scene *self);

// Returns a reference to the label of one of them, or NULL if it had none.
collide_label *scene_remove_things(const api_scene *self);

// Undoes a first load, where there was no memory to rewind it.
void scene_take_back(const api_scene *self);

// ---- scene_defs.c

// 0 when the table has none.
uint32_t scene_id(const lope_data *given, const char *key);

// Adds the thing that a table describes, with no label.
lope_status scene_add(lope_world *world, const lope_data *given, mapping *run, lope_thing *thing);

#endif
