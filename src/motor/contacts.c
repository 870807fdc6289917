// What a body touches.
#include "motor/contacts.h"

size_t motor_contacts(const actor *a, lope_contact contacts[LOPE_MAX_CONTACTS]) {
  solver_hull hull = actor_hull(a);
  solver_contact touches[LOPE_MAX_CONTACTS];
  size_t count = solver_contacts(&a->solver, &hull, a->c->body.position, touches, LOPE_MAX_CONTACTS);
  for (size_t i = 0; i < count; i++)
    contacts[i] = (lope_contact){.collider = {touches[i].collider},
                                 .position = touches[i].point,
                                 .normal = vec_widen(touches[i].normal),
                                 .surface = touches[i].surface};
  return count;
}
