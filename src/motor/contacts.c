// What a body touches, how hard it hit, and which contacts are new.
#include "motor/contacts.h"

#include "motor/pushing.h"

#define TOUCH_METRES 2e-3f
// What it hit is still a contact this far off: the other may have moved on, or have knocked the body clear.
#define PARTED_METRES 0.25f
// A crate that was pushed in the last tick is still in hand this far off, so that its rocking does not break the push.
#define REACH_METRES 0.02f
#define LEAST_SPEED 0.05f
// What a body glanced off is looked for along its move, at steps of this share of its radius.
#define RETRACE_SHARE 0.25
#define MOST_RETRACES 256

// Cosines between an impact and the one before.
#define SAME_IMPACT 0.99f
#define SAME_SURFACE 0.9f
#define SAME_SIDE 0.1f

static bool is_underfoot(const actor *a, const solver_contact *contact) {
  const solver_body *body = &a->c->body;
  if (!body->grounded || !contact->collider) return false;
  return contact->normal.y >= a->rules->motor.min_ground_y ||
         (contact->normal.y > 0 && contact->point.y <= body->position.y + (double)(body->contact_rise + TOUCH_METRES));
}

// All but the ground.
static size_t find_touches(const actor *a, lope_vec3 feet, vec3s lead, solver_contact *touches, size_t capacity) {
  solver_hull hull = actor_hull(a);
  size_t count = solver_touches(&a->solver, &hull, feet, lead, touches, capacity), kept = 0;
  for (size_t i = 0; i < count; i++)
    if (!is_underfoot(a, &touches[i])) touches[kept++] = touches[i];
  return kept;
}

static float speed_at(const actor *a, vec3s normal) { return glm_max(0 - glms_vec3_dot(a->c->impact, normal), 0); }

// What it touches where it is, or else what it glanced off on the way there.
static size_t find_last_touches(const actor *a, solver_contact *touches, size_t capacity) {
  const character *c = a->c;
  vec3s lead = glms_vec3_scale_as(c->impact, PARTED_METRES);
  lope_vec3 back = point_sub(c->previous_position, c->body.position);
  bool may_have_glanced = vec_flat_length(lead) > 0 || lead.y > 0;
  int steps =
      may_have_glanced ? (int)bounds_lesser(ceil(point_length(back) / (RETRACE_SHARE * c->radius)), MOST_RETRACES) : 0;
  size_t count = find_touches(a, c->body.position, lead, touches, capacity);
  for (int i = 1; i <= steps && count == 0; i++)
    count = find_touches(a, point_along(c->body.position, back, (double)i / steps), lead, touches, capacity);
  return count;
}

size_t contacts_list(const actor *a, lope_contact contacts[LOPE_MAX_CONTACTS]) {
  const solver_body *body = &a->c->body;
  if (!a->c->enabled || !a->c->has_hull || solver_is_placed(body)) return 0;
  solver_contact touches[LOPE_MAX_CONTACTS];
  size_t count = 0;
  if (body->grounded && collide_find(a->stage->scene, body->ground))
    touches[count++] = (solver_contact){point_offset(body->position, vec_new(0, body->contact_rise, 0)),
                                        body->ground_normal, body->ground, actor_ground_surface(a)};
  count += find_last_touches(a, touches + count, LOPE_MAX_CONTACTS - count);
  for (size_t i = 0; i < count; i++) {
    const solver_contact *touch = &touches[i];
    contacts[i] = (lope_contact){{touch->collider},
                                 {touch->character},
                                 touch->point,
                                 point_add(vec_widen(touch->normal), (lope_vec3){0, 0, 0}),
                                 speed_at(a, touch->normal),
                                 touch->surface};
  }
  return count;
}

static vec3s surface_velocity(const actor *a, uint32_t collider, lope_vec3 place) {
  solver_body rider = {.position = place, .ground = collider, .grounded = collider != 0};
  return solver_ground_velocity(&a->solver, &rider, a->stage->dt);
}

vec3s contacts_velocity(const actor *a, const solver_contact *contact) {
  const character *c = a->c;
  if (!contact->collider) return glms_vec3_zero();
  return glms_vec3_sub(surface_velocity(a, contact->collider, contact->point),
                       surface_velocity(a, c->body.grounded ? c->body.ground : c->carrier, contact->point));
}

void contacts_emit(const actor *a, lope_event_type type, const solver_contact *contact, const lope_field *more,
                   size_t count) {
  lope_field values[4] = {{"position", {LOPE_VECTOR, .vector = contact->point}}};
  for (size_t i = 0; i < count; i++) values[1 + i] = more[i];
  actor_emit(a, (lope_event){.type = type,
                             .collider = {contact->collider},
                             .surface = contact->surface,
                             .values = values,
                             .value_count = 1 + count});
}

// ---- After a move

static bool has_hit(const solver_report *report) { return glms_vec3_norm2(report->first_normal) > 0; }

// What the move took from the velocity, as if all that it hit stood still.
static vec3s measure_impact(const actor *a, const contacts_move *move) {
  const solver_report *report = &move->report;
  vec3s impact = glms_vec3_zero(), wall = report->wall_normal;
  if ((report->hit_wall || report->hit_ceiling) && move->before.grounded == a->c->body.grounded)
    impact = glms_vec3_sub(move->before.velocity, a->c->body.velocity);
  // A drift moves the body without being in its velocity.
  if (report->hit_wall && glms_vec3_dot(impact, wall) >= 0)
    impact = vec_along(impact, wall, glm_min(glms_vec3_dot(move->request.delta, wall), 0) / a->stage->dt);
  if (report->landed) impact.y = -report->landing_speed;
  return impact;
}

// It is new if a gap closed in this tick, or if the two ended the last just touching and still on their way.
static bool is_new(const actor *a, const contacts_move *move, const solver_contact *contact) {
  const character *c = a->c;
  vec3s normal = contact->normal, moved = vec_narrow(point_sub(c->body.position, c->previous_position));
  uint32_t other = contact->collider ? contact->collider : c->body.ground; // another character is a fellow rider
  moved = vec_along(moved, surface_velocity(a, other, contact->point), -a->stage->dt);
  float pressed = contacts_facing(move->last_impact, normal);
  if (glms_vec3_dot(moved, normal) < -TOUCH_METRES) return pressed < SAME_SURFACE;
  return pressed < SAME_SIDE &&
         glms_vec3_dot(glms_vec3_sub(contacts_velocity(a, contact), move->coasting), normal) > LEAST_SPEED;
}

// Returns whether it was a bump.
static bool meet(actor *a, const contacts_move *move, const solver_contact *contact, vec3s own_velocity) {
  character *c = a->c;
  const collide_collider *collider = collide_find(a->stage->scene, contact->collider);
  if (collider && (collider->moving || (collider->loose && speed_at(a, contact->normal) == 0))) {
    float speed = glms_vec3_dot(glms_vec3_sub(contacts_velocity(a, contact), own_velocity), contact->normal);
    c->impact = vec_along(c->impact, contact->normal, -glm_max(speed, 0) - glms_vec3_dot(c->impact, contact->normal));
  }
  if (speed_at(a, contact->normal) == 0 || !is_new(a, move, contact)) return false;
  const lope_field values[] = {
      {"normal", {LOPE_VECTOR, .vector = point_add(vec_widen(contact->normal), (lope_vec3){0, 0, 0})}},
      {"speed", {LOPE_NUMBER, .number = speed_at(a, contact->normal)}},
      {"other", {LOPE_THING, .thing = {LOPE_HANDLE_CHARACTER, contact->character}}}};
  contacts_emit(a, LOPE_EVENT_BUMPED, contact, values, contact->character ? 3 : 2);
  return true;
}

// A body that goes on pressing against what stands still has nothing new to find, and most that touch anything do.
static bool may_have_met(const actor *a, const contacts_move *move) {
  const solver_report *report = &move->report;
  if (!has_hit(report)) return report->shoved;
  return report->near_mover || a->stage->scene->loose_count ||
         contacts_facing(move->last_impact, glms_vec3_normalize(a->c->impact)) > -SAME_IMPACT;
}

static bool meet_all(actor *a, const contacts_move *move, const pushing *pushes, const solver_contact *touches,
                     size_t count) {
  bool bumped = false;
  for (size_t i = 0; i < count; i++)
    if (!pushes || !pushing_has(pushes, touches[i].collider))
      bumped |= meet(a, move, &touches[i], move->before.velocity);
  return bumped;
}

// A fast body may glance off something, and be round it or well past it by the end of the move.
static bool has_glanced(const contacts_move *move, const solver_contact *touches, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (glms_vec3_dot(touches[i].normal, move->report.first_normal) > SAME_IMPACT) return false;
  return has_hit(&move->report) && contacts_facing(move->last_impact, move->report.first_normal) < SAME_SIDE;
}

static size_t meet_glanced(actor *a, const contacts_move *move, const pushing *pushes, solver_contact *touches) {
  vec3s normal = move->report.first_normal;
  float lacking = glms_vec3_dot(move->request.delta, normal) / a->stage->dt - glms_vec3_dot(a->c->impact, normal);
  a->c->impact = vec_along(a->c->impact, normal, glm_min(lacking, 0));
  vec3s lead = glms_vec3_scale(normal, -PARTED_METRES);
  size_t count = find_touches(a, move->report.hit_place, lead, touches, LOPE_MAX_CONTACTS);
  meet_all(a, move, pushes, touches, count);
  return count;
}

OUT_OF_LINE static void resolve_hits(actor *a, const contacts_move *move, pushing *pushes) {
  a->c->impact = measure_impact(a, move);
  solver_contact touches[LOPE_MAX_CONTACTS], glanced[LOPE_MAX_CONTACTS];
  bool may_meet = may_have_met(a, move);
  bool may_be_pushing = a->stage->scene->loose_count && vec_flat_length(move->last_impact) > 0;
  vec3s reach = glms_vec3_scale_as(move->last_impact, may_meet ? 0 : REACH_METRES);
  size_t count =
      may_meet || may_be_pushing ? find_touches(a, a->c->body.position, reach, touches, LOPE_MAX_CONTACTS) : 0;
  for (int i = 0; pushes && i < pushes->count; i++)
    if (!is_underfoot(a, &pushes->list[i].contact)) meet(a, move, &pushes->list[i].contact, pushes->asked);
  if (!meet_all(a, move, pushes, touches, count) && may_meet && has_glanced(move, touches, count)) {
    size_t passed = meet_glanced(a, move, pushes, count ? glanced : touches);
    if (count == 0) count = passed;
  }
  if (pushes) pushing_finish(a, move, pushes, touches, count);
}

void contacts_resolve(actor *a, const contacts_move *move, pushing *pushes) {
  const solver_report *report = &move->report;
  a->c->impact = glms_vec3_zero();
  if (RARELY(pushes || has_hit(report) || report->landed || report->shoved)) resolve_hits(a, move, pushes);
}
