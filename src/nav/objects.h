// Objects: the destinations that characters are sent to.
#ifndef LOPE_NAV_OBJECTS_H
#define LOPE_NAV_OBJECTS_H

#include "character/record.h"

#define OBJECT_MAX_POINTS 1024
#define OBJECT_MAX_COMPONENTS 4096

typedef enum object_leader { OBJECT_PLACED, OBJECT_ON_CHARACTER, OBJECT_ON_COLLIDER } object_leader;

typedef struct nav_object {
  lope_object_def def; // its own copy, with the components in order of name; the pose and `enabled` are kept current
  lope_point *points;  // the def's
  lope_vec3 *places;   // where each of the def's components and sockets is now; the def has where it was added
  object_leader leader;
  uint32_t leader_id;
  uint32_t added;           // a digest of its shape, and of the pose that it was added with
  lope_vec3 first_position; // that pose
  double first_yaw;
  memory_arena arena;

  uint32_t id;
  uint64_t logged; // for the scene's history
  uint64_t share;  // of the world's hash, unless it is in the scene's chain of unhashed objects
  bool is_unhashed;
  uint32_t next_unhashed;
} nav_object;

// Checks the def. `*id` is 0, or the id that the object must have.
lope_status objects_add(collide_scene *scene, const lope_object_def *def, uint32_t *id, lope_error *error);

// A digest of all that cannot change.
uint64_t objects_shape(const lope_object_def *def);

// What `added` would be for an object of that shape, at this pose.
uint32_t objects_added_at(const lope_object_def *def, lope_vec3 position, double yaw);

extern const collide_kind_of_thing objects_kind;

// Must come before any change to an object.
void objects_will_change(collide_scene *scene, nav_object *object);

// Their share of the world's hash. It reads only those that have changed since the last call.
uint64_t objects_hash(collide_scene *scene);

bool objects_have_moved_parts(const nav_object *object);

// The `character_task.part` that these names stand for.
lope_status objects_find_part(const nav_object *object, const char *component, const char *socket, uint16_t *part,
                              lope_error *error);

// Moves a socket or, for a NULL one, a component with its sockets.
lope_status objects_move_part(nav_object *object, const char *component, const char *socket, lope_vec3 position,
                              lope_error *error);

// An object where it is now, and what is asked of it.
typedef struct nav_destination {
  const nav_object *object;
  uint32_t id;
  lope_vec3 position;
  double yaw, sine, cosine;
  uint16_t part;
  double radius;
  const character *escortee; // or NULL

  // Whether a character other than `asker` is going to the point, or stands where it got to.
  bool (*is_claimed)(const void *world, uint32_t asker, uint32_t object, size_t point);
  const void *world;
} nav_destination;

// From the object's frame to the world's.
static inline lope_vec3 object_to_world(const nav_destination *at, lope_vec3 local) {
  return point_add(at->position, (lope_vec3){local.x * at->cosine + local.z * at->sine, local.y,
                                             local.z * at->cosine - local.x * at->sine});
}

#endif
