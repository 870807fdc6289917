// The traversal states that a walker can start, and which of them takes it over a link.
#ifndef LOPE_NAV_TRAVERSALS_H
#define LOPE_NAV_TRAVERSALS_H

#include "motor/traversal.h"

#define NAV_MAX_TRAVERSALS 32

typedef struct nav_traversal {
  const motor_traversal_settings *settings;
  int state;
  int button; // whose press tries it; NAMES_NONE for an automatic state
} nav_traversal;

// Those that a press tries, in the order in which it does, and then the automatic ones. A set of them is a bit for
// each.
typedef struct nav_traversals {
  int count;
  nav_traversal list[NAV_MAX_TRAVERSALS];
} nav_traversals;

void nav_list_traversals(const ruleset *rules, nav_traversals *found);

// The set of those for which the character lacks none of the host's tags. The rest of the gate is asked at the ledge.
uint32_t nav_open_traversals(const actor *a);

typedef enum nav_attempt { NAV_NO_LEDGE, NAV_REFUSED, NAV_PRESSED } nav_attempt;

// Starts, along the actor's wish, the traversal that ends nearest to `end`. It presses only when the gate will say yes
// to that state and no other, since the same button would otherwise do something else.
nav_attempt nav_try_traversal(actor *a, lope_vec3 end);

#endif
