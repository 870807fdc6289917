// What a body touches.
#ifndef LOPE_MOTOR_CONTACTS_H
#define LOPE_MOTOR_CONTACTS_H

#include "character/actor.h"

// Returns how many there are.
size_t motor_contacts(const actor *a, lope_contact contacts[LOPE_MAX_CONTACTS]);

#endif
