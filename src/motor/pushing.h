// A body and the colliders that have a mass: they trade momentum, and the host is told the colliders' share.
#ifndef LOPE_MOTOR_PUSHING_H
#define LOPE_MOTOR_PUSHING_H

#include "motor/contacts.h"

// What one collider is given in this tick, against the contact's normal.
typedef struct pushing_push {
  solver_contact contact;
  const collide_collider *rigid_body;
  float impulse;
  float speed;   // along the normal, that the body is left with
  bool lingered; // it overlapped the body before this tick too
} pushing_push;

// One tick's, in a world that has masses.
typedef struct pushing {
  solver_intruders intruders;
  vec3s asked; // the velocity that the motion set
  int count;
  pushing_push list[SOLVER_MAX_INTRUDERS + LOPE_MAX_CONTACTS];
} pushing;

// Readies it, and has the actor's solver fill its intruders. It is too large to clear in every tick.
static inline pushing *pushing_open(actor *a, pushing *pushes) {
  pushes->count = pushes->intruders.count = 0;
  pushes->intruders.overflowed = false;
  pushes->intruders.ridden = NULL;
  a->solver.intruders = &pushes->intruders;
  return pushes;
}

// Before the move: what has come into the body changes its velocity, and the move that is asked for.
void pushing_begin(actor *a, contacts_move *move, pushing *pushes);

bool pushing_has(const pushing *pushes, uint32_t collider);

// After it: pushes what the body now touches and what it stands on, and reports every push.
void pushing_finish(actor *a, const contacts_move *move, pushing *pushes, const solver_contact *touches, size_t count);

#endif
