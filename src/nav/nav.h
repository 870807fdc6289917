// Ways through a world, from its navmesh or from the host.
#ifndef LOPE_NAV_NAV_H
#define LOPE_NAV_NAV_H

#include "base/bytes.h"
#include "character/motion.h"

// How fast a walker goes over an edge, in metres a second.
#define NAV_LINK_SPEED 2.0f

// How far below a body in the air or in water its floor is looked for.
#define NAV_DEEPEST_METRES 200.0

typedef struct nav nav;

// The allocator and the scene must outlast it. It runs the host's callbacks with `*in_callback` set.
nav *nav_create(const lope_allocator *memory, const collide_scene *scene, bool *in_callback);
void nav_destroy(nav *ways);

// `entries` are whole ones for the mesh's store. `baked`, unless NULL, gets the count of tiles that were not among
// them. A failure leaves any mesh that there was.
lope_status nav_build(nav *ways, const ruleset *rules, const lope_navmesh_def *def, bytes_reader entries, size_t *baked,
                      lope_error *error);

// It must be told of every revision of the scene.
void nav_note_change(nav *ways, collide_bounds where);

// The world's pack was reloaded.
void nav_set_rules(nav *ways, const ruleset *rules);
void nav_supply_paths(nav *ways, lope_path_callback *callback, void *user);

// Whether a mesh for the one pack would do for the other.
bool nav_gives_same_ways(const ruleset *a, const ruleset *b);

// Whether there is a navmesh or a callback.
bool nav_has_paths(const nav *ways);

// Whether ways come from a navmesh, and not from a callback.
bool nav_uses_mesh(const nav *ways);

// Whether there is a navmesh, and if so whether it was built with links.
bool nav_has_mesh(const nav *ways, bool *with_links);

// Whether a query failed since this was last asked, and why. Such a query found no way.
lope_status nav_take_failure(nav *ways, lope_error *error);

// The mesh for the world's own pack, with every tile made unless it is too large. NULL when there is none, or after a
// failure.
struct nav_mesh *nav_whole_mesh(nav *ways);

// The first state that has this motion, or NAMES_NONE.
int nav_state_with(const ruleset *rules, const motion_type *motion);

typedef struct nav_traveller {
  lope_vec3 position;
  bool is_on_feet; // or else its floor is looked for below it
  const ruleset *rules;
  solver_hull hull;        // of its class
  uint32_t traversals;     // the set of those that are open to it
  const uint16_t *avoided; // TASK_AVOIDED_LINKS keys, or NULL
  bool is_tilted;          // its up is not +Y, so it has no way to anywhere
} nav_traveller;

nav_traveller nav_traveller_of(const actor *a);

// One with the pack's own hull, and every tag that its traversals ask for.
nav_traveller nav_traveller_under(const ruleset *rules, lope_vec3 position);

// Names a link in a record. Links of one kind that start close together share a key; with `all`, every one does.
uint16_t nav_link_key(const lope_link *link, bool all);
bool nav_avoids(const uint16_t *avoided, const lope_link *link);

typedef struct nav_target {
  lope_vec3 position;
  double within; // above 0, a way may end this far aside of it; otherwise it must be a place to stand
  double length; // the result, to the millimetre; below 0 when there is no way
} nav_target;

// One search for all the targets. Any thread may call it.
void nav_measure(nav *ways, const nav_traveller *traveller, nav_target *targets, size_t count);

// Makes the tiles of the mesh that such a search will need, until an allowance of work is spent: then it returns false.
// It changes no answer.
bool nav_rehearse(nav *ways, const nav_traveller *traveller, const nav_target *targets, size_t count,
                  int64_t *allowance);

// It lasts until the next call.
typedef struct nav_route {
  lope_path path;
  size_t link_at; // the point at which the first link starts, or 0
  lope_link link;
  float link_yaw;
} nav_route;

nav_route nav_find_route(nav *ways, const nav_traveller *traveller, nav_target target);

#endif
