// Ladders: those that the host adds, and the columns of a grid's ladder cells.
#ifndef LOPE_COLLIDE_LADDERS_H
#define LOPE_COLLIDE_LADDERS_H

#include "collide/scene.h"

// An id that no table gives out. It stands for whichever column of ladder cells is nearest.
#define COLLIDE_CELL_LADDER (1u << SLOTS_INDEX_BITS)

// A ladder as it is climbed: upright, and in the climber's frame.
typedef struct collide_ladder {
  uint32_t id;
  lope_vec3 position;
  double height, yaw, width;
  uint32_t carrier; // the collider with which it moves, or 0
} collide_ladder;

typedef struct collide_ladder_slot {
  collide_ladder own; // in its carrier's frame, or the world's
  uint32_t leaf;
} collide_ladder_slot;

// Checks the def. `*id` is 0, or the id that the ladder must have.
lope_status collide_add_ladder(collide_scene *scene, const lope_ladder_def *def, uint32_t *id, lope_error *error);

// The def that would make the same again. The id must be one that the scene has.
lope_ladder_def collide_ladder_def(const collide_scene *scene, uint32_t id);

// A digest of its measures and its own place.
uint64_t collide_ladder_identity(const collide_ladder_slot *ladder);

static inline bool collide_has_ladders(const collide_scene *scene) {
  return scene->ladders.count | scene->ladder_grid_count;
}

// The ladder as it is for a climber at a place. One that leans, on a ship that rolls, is stood upright at that height.
// False when it has gone, or leans too far to be climbed.
bool collide_find_ladder(const collide_scene *scene, const lope_quat *frame, uint32_t id, lope_vec3 place,
                         collide_ladder *ladder);

// Of the ladders whose face, from foot to deck, comes within `reach` of the place, the next after the one in hand, in
// the order of collide/order.h, and last the nearest column of cells. Start with an id of 0.
bool collide_next_ladder(const collide_scene *scene, const lope_quat *frame, lope_vec3 place, double reach,
                         collide_ladder *ladder);

// Visits the ladders that may meet the bounds, each as it is at its foot, in no fixed order.
typedef void collide_ladder_visitor(void *user, const collide_ladder *ladder);
void collide_each_ladder(const collide_scene *scene, const lope_quat *frame, collide_bounds bounds,
                         collide_ladder_visitor *visit, void *user);

#endif
