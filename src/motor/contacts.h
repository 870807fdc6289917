// What a body touches. The record keeps only how hard its last move hit; the contacts are found again when asked for.
#ifndef LOPE_MOTOR_CONTACTS_H
#define LOPE_MOTOR_CONTACTS_H

#include "character/motion.h"

// What a tick knows of its move.
typedef struct contacts_move {
  vec3s coasting;    // the velocity before any motion had its say
  vec3s last_impact; // of the tick before
  motion_request request;
  solver_body before; // the move
  solver_report report;
  bool anchored; // its motion ties it to a place
} contacts_move;

// After the move: sets the record's `impact`, pushes what has a mass, and reports the contacts that are new.
struct pushing;
void contacts_resolve(actor *a, const contacts_move *move, struct pushing *pushes);

// Returns how many there are. They are in the character's frame.
size_t contacts_list(const actor *a, lope_contact contacts[LOPE_MAX_CONTACTS]);

// The velocity of what is touched, at that place, less that of the ground that the body's own is measured from.
vec3s contacts_velocity(const actor *a, const solver_contact *contact);

// How nearly an impact was against a surface with this normal, as a cosine; 0 for no impact.
static inline float contacts_facing(vec3s impact, vec3s normal) {
  return -glms_vec3_dot(glms_vec3_normalize(impact), normal);
}

// Queues an event whose first value is the contact's position.
void contacts_emit(const actor *a, lope_event_type type, const solver_contact *contact, const lope_field *more,
                   size_t count);

#endif
