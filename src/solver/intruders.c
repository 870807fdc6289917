// Finds the colliders with a mass that have come into a body.
#include "solver/intruders.h"

#include "solver/contact.h"
#include "solver/escape.h"
#include "solver/nearby.h"
#include "solver/platform.h"

// One that still overlaps after being put back this often has the body in a hollow.
#define MOST_SHIFTS 4
#define MOST_SLICES 1000

// NULL when the list is full.
static solver_intruder *admit(solver_work *work, const collide_collider *collider, solver_contact contact) {
  solver_intruders *all = work->intruders;
  solver_intruder *intruder = solver_intruder_of(work, collider);
  solver_forget_nearby(work);
  if (intruder) return intruder;
  all->overflowed = all->count == SOLVER_MAX_INTRUDERS;
  if (all->overflowed) return NULL;
  all->list[all->count] = (solver_intruder){contact, solver_pose(work, collider), work->time};
  return &all->list[all->count++];
}

// Its faces no longer tell which side of it the body is on, so its middle has to.
static void admit_deep(solver_work *work, const collide_collider *collider, lope_vec3 feet) {
  lope_vec3 middle = collide_to_world(solver_pose(work, collider), bounds_center(collide_local_bounds(collider)));
  lope_vec3 away = solver_level(point_sub(feet, middle));
  away = point_length(away) > SOLVER_TOUCH_METRES ? point_unit(away) : solver_own_direction(work);
  solver_contact contact = {middle, vec_narrow(away), collider->id, .depth = (float)work->radius};
  solver_intruder *intruder = admit(work, collider, contact);
  if (intruder) intruder->overlooked = true;
}

static bool admit_holder(solver_work *work, const collide_index *index, lope_vec3 feet) {
  lope_vec3 center = solver_center(work, feet);
  solver_list_colliders(work, index, bounds_at(collide_from_frame(work->frame, center)));
  for (size_t i = 0; i < work->scratch->slot_count; i++) {
    const collide_collider *collider = solver_collider_at(work, work->scratch->slots[i]);
    if (!collider->loose || !solver_holds(work, collider, center)) continue;
    admit_deep(work, collider, feet);
    return !work->intruders->overflowed;
  }
  return false;
}

// The ground has carried the body, and is no intruder on the way: only if it overlaps at the end.
static bool admit_deepest(solver_work *work, lope_vec3 feet) {
  const solver_nearby *nearby = solver_cover(work, solver_hull_bounds(work, feet, 0));
  const collide_collider *collider = NULL;
  solver_overlap deepest = {.depth = SOLVER_TOLERANCE_METRES}, overlap;
  for (size_t i = 0; i < nearby->face_count; i++) {
    const collide_collider *each = collide_find(work->scene, nearby->faces[i].collider);
    if (!each->loose || (work->time < 1 && collide_rigid_body(work->scene, each->id) == work->intruders->ridden) ||
        !solver_overlap_of(work, feet, i, deepest.depth, &overlap))
      continue;
    deepest = overlap;
    collider = each;
  }
  if (!collider) return false;
  if (deepest.pierced) {
    admit_deep(work, collider, feet);
    return !work->intruders->overflowed;
  }
  solver_intruder *intruder = admit(work, collider, solver_contact_of(work, feet, &deepest));
  if (!intruder) return false;
  intruder->pose.position = point_along(intruder->pose.position, deepest.normal, -deepest.depth);
  intruder->overlooked = ++intruder->shifts > MOST_SHIFTS;
  return true;
}

// The tick is gone through in slices, so that what is quick meets the near side of the hull and cannot skip it.
void solver_find_intruders(solver_work *work, lope_vec3 from, const solver_body *body) {
  solver_stance stance = {.feet = from};
  work->time = 0;
  for (int i = 1; work->time < 1; i++) {
    double slice = i < MOST_SLICES ? solver_next_slice(work, &stance) : 0;
    work->time = slice > 0 ? bounds_lesser(1, work->time + slice) : 1;
    stance.feet = point_along(body->position, point_sub(from, body->position), 1 - work->time);
    solver_forget_nearby(work);
    while (admit_holder(work, &work->scene->still_index, stance.feet) ||
           admit_holder(work, &work->scene->moving_index, stance.feet) || admit_deepest(work, stance.feet)) {
    }
  }
}

void solver_turn_intruders(solver_intruders *all, lope_quat turn) {
  for (int i = 0; all && i < all->count; i++) {
    solver_intruder *each = &all->list[i];
    each->pose = collide_compose((lope_pose){.rotation = turn}, each->pose);
    each->contact.point = collide_rotate(turn, each->contact.point);
    each->contact.normal = vec_narrow(collide_rotate(turn, vec_widen(each->contact.normal)));
  }
}
