// The characters and the tagged objects as they were when the tick began, and where they were. It is taken only while
// some pack's rules can see them.
#ifndef LOPE_WORLD_CENSUS_H
#define LOPE_WORLD_CENSUS_H

#include "collide/index.h"
#include "solver/solver.h"
#include "world/spatial_hash.h"

typedef struct census_character {
  uint32_t id;  // 0 for a free slot
  bool present; // it is enabled, and has a hull
  float facing, height;
  vec3s velocity;
  lope_vec3 position;
  lope_quat frame; // only the facing is in it
  const ruleset *rules;
  const uint64_t *exact_tags, *implied_tags;
  uint32_t ground; // 0 in the air
  vec3s drift;     // the named ones together
} census_character;

// Starts as all zero.
typedef struct world_census {
  bool in_force;                // while the characters are being stepped
  census_character *characters; // by slot
  size_t character_count, character_capacity;
  uint64_t *tags;
  size_t tag_capacity;
  spatial_hash_entry *present; // on their way into `everyone`
  size_t present_count, present_capacity;
  spatial_hash everyone;
  solver_crowd *solids;

  struct census_object *objects; // by slot
  size_t object_count, object_capacity;
  collide_index object_index;
} world_census;

// Puts it in force, if any pack can see. False when memory runs out; it then shows nobody.
bool census_take(lope_world *world);
void census_free(lope_world *world);

// From the census while that is in force, and otherwise as the character is now. False when it is gone.
bool census_find(const lope_world *world, uint32_t id, census_character *found);

// Its feet, and the way that it stands and faces.
lope_pose census_pose(const census_character *c);

// Where an object is, and how fast it moves, by the same measure. False when what it follows is gone.
bool census_locate(const lope_world *world, uint32_t id, lope_pose *pose, lope_vec3 *velocity);

// These visit all the present characters, and all the tagged objects, that may be within the bounds.
void census_each_character(const lope_world *world, collide_bounds bounds, spatial_hash_visitor *visit, void *user);
void census_each_object(const lope_world *world, collide_bounds bounds, collide_index_visitor *visit, void *user);

#endif
