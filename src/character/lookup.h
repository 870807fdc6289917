// What rules can see of the world's things. The world answers, in world/lookup.c. During a tick, characters and objects
// are as they were when it began, so that no answer depends on the order in which characters are stepped.
#ifndef LOPE_CHARACTER_LOOKUP_H
#define LOPE_CHARACTER_LOOKUP_H

#include "ruleset/ruleset.h"
#include "solver/solver.h"

#define LOOKUP_KINDS (LOPE_HANDLE_SPLINE + 1)

// "collider", "volume" and so on.
extern const char *const lookup_kind_names[LOOKUP_KINDS];

typedef struct lookup_view {
  lope_pose frame; // in which an anchor on it stays put
  lope_vec3 position, center, velocity;
  uint32_t collider; // that it is, or moves with; or 0
  lope_tags tags;
  uint32_t ground; // that a character stands on, or 0
  vec3s drift;     // a character's named ones together

  // A character's tags, in place of those.
  const ruleset *rules;
  const uint64_t *exact_tags, *implied_tags;
} lookup_view;

typedef struct lookup_find {
  lope_thing thing;
  lope_vec3 place; // its nearest
  double distance;
  const collide_scene *scene; // to order equals by
} lookup_find;

typedef struct lookup_search {
  lope_vec3 from;
  double radius;
  const char *tag;
  uint32_t asker;                                                       // the character that is left out
  void (*found)(struct lookup_search *search, const lookup_find *find); // called in no fixed order
  uint64_t effort; // counts the tagged things and faces that were measured, which is the same on every machine
} lookup_search;

typedef struct lookup_source {
  // False when the thing is gone.
  bool (*look)(const lope_world *world, lope_thing thing, lookup_view *view);

  // Finds every thing with the tag whose nearest place is within the radius.
  void (*search)(const lope_world *world, lookup_search *search);

  // Finds the nearest place of one thing, however far off. It reads only the search's `from`.
  void (*measure)(const lope_world *world, lope_thing thing, lookup_search *search);

  // The solid characters, for a query by one that is not among them.
  const solver_crowd *(*solids)(const lope_world *world);
  const lope_world *world;
} lookup_source;

bool lookup_has_tag(const lookup_view *view, const char *tag);

#endif
