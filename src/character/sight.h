// What rules can see of the world's things. The world answers, in world/sight.c. During a tick, characters and objects
// are as they were when it began, so that no answer depends on the order in which characters are stepped.
#ifndef LOPE_CHARACTER_SIGHT_H
#define LOPE_CHARACTER_SIGHT_H

#include "ruleset/ruleset.h"
#include "solver/solver.h"

#define SIGHT_KINDS (LOPE_HANDLE_SPLINE + 1)

// "collider", "volume" and so on.
extern const char *const sight_kind_names[SIGHT_KINDS];

typedef struct sight_view {
  lope_pose frame; // in which an anchor on it stays put
  lope_vec3 position, center, velocity;
  uint32_t collider; // that it is, or moves with; or 0
  lope_tags tags;
  uint32_t ground; // that a character stands on, or 0

  // A character's tags, in place of those.
  const ruleset *rules;
  const uint64_t *exact_tags, *implied_tags;
} sight_view;

typedef struct sight_find {
  lope_thing thing;
  lope_vec3 place; // its nearest
  double distance;
  const collide_scene *scene; // to order equals by
} sight_find;

typedef struct sight_search {
  lope_vec3 from;
  double radius;
  const char *tag;
  uint32_t asker;                                                     // the character that is left out
  void (*found)(struct sight_search *search, const sight_find *find); // called in no fixed order
  uint64_t effort; // counts the tagged things and faces that were measured, which is the same on every machine
} sight_search;

typedef struct sight_source {
  // False when the thing is gone.
  bool (*look)(const lope_world *world, lope_thing thing, sight_view *view);

  // Finds every thing with the tag whose nearest place is within the radius.
  void (*search)(const lope_world *world, sight_search *search);

  // Finds the nearest place of one thing, however far off. It reads only the search's `from`.
  void (*measure)(const lope_world *world, lope_thing thing, sight_search *search);

  // The solid characters, for a query by one that is not among them.
  const solver_crowd *(*solids)(const lope_world *world);
  const lope_world *world;
} sight_source;

bool sight_has_tag(const sight_view *view, const char *tag);

#endif
