// Runs a pack's `rules.resolver` on a destination.
#ifndef LOPE_SCRIPT_RESOLVER_H
#define LOPE_SCRIPT_RESOLVER_H

#include "character/actor.h"
#include "nav/objects.h"

#define RESOLVER_REASON_BYTES 64

typedef struct resolver_job {
  const nav_destination *destination;
  lope_resolution resolution; // the result, without its `points`

  // Both NULL, or with room for each of the object's points.
  lope_point_cost *costs;
  char (*reasons)[RESOLVER_REASON_BYTES];
} resolver_job;

// Fails with LOPE_BAD_RULES when the pack has no resolver, or that raises an error.
lope_status resolver_run(actor *a, resolver_job *job, lope_error *error);

#endif
