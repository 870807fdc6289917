// Every push is a collision with no bounce, along the contact's normal. The body keeps the speed that the two then
// share, although the collider stands in its way until the host has moved it: that is what makes pushing smooth.
#include "motor/pushing.h"

#include "character/character.h"
#include "character/up.h"
#include "motor/plane.h"

// A collider that is slower than this, although it was pushed in the last tick, is held by something.
#define STILL_SPEED 0.01f
// The share of the speed that a crate lacks which a walker makes up in one tick. All of it would overshoot where the
// crate turns as well, or the host answers a tick late.
#define CATCH_UP 0.7f
// A collider that reaches less far than this into the skin only touches the body.
#define OVERLAP_METRES (SOLVER_SKIN_METRES / 10)
// An overlap that lingers is undone at this many times its depth a second, within these speeds.
#define PARTING_RATE 5.0f
#define LEAST_PARTING_SPEED 0.1f
#define MOST_PARTING_SPEED 1.0f
// A body that could give way only at a shallower angle than this cosine stands firm.
#define LEAST_GIVE 0.2f
// The cosine within which the last impact was against this surface, and the sine within which a surface is upright.
#define PRESSED 0.5f
#define UPRIGHT 0.15f

// The two as one mass, for an impulse between them.
static float reduced(float inverse_mass, float other) { return other / (1 + inverse_mass * other); }

static float mass_of(const collide_collider *rigid_body) { return (float)collide_mass(rigid_body); }

static const collide_collider *ground_body(const actor *a, const solver_body *body) {
  return collide_rigid_body(a->stage->scene, body->grounded ? body->ground : 0);
}

// The part of the normal along which the body can give way.
static vec3s give_along(const actor *a, const contacts_move *move, vec3s normal) {
  if (a->rules->motor.plane) normal = plane_flatten(a->rules->motor.plane, normal);
  if (a->c->body.grounded) normal = vec_flat(normal);
  return move->anchored || glms_vec3_norm(normal) < LEAST_GIVE ? glms_vec3_zero() : normal;
}

// `v`, changed along `give` to have this much along the normal.
static vec3s with_part(vec3s v, vec3s normal, vec3s give, float part) {
  float squared = glms_vec3_norm2(give);
  return squared > 0 ? vec_along(v, give, (part - glms_vec3_dot(v, normal)) / squared) : v;
}

// Sets a push's impulse and speed. Speeds here are along the normal, so the body's is negative as it comes on.
static void collide(const actor *a, const contacts_move *move, vec3s velocity, float parting, pushing_push *push) {
  const ruleset_motor *motor = &a->rules->motor;
  vec3s normal = push->contact.normal, level = vec_flat(normal);
  float mass = mass_of(push->rigid_body), strength = motor->push_force * a->stage->dt;
  float inverse_mass = glms_vec3_norm2(give_along(a, move, normal)) / motor->mass;
  float other = glms_vec3_dot(contacts_velocity(a, &push->contact), normal);
  float own = glms_vec3_dot(velocity, normal), wished = glms_vec3_dot(a->wish, normal) * a->c->gait.speed;

  // Legs add what `push_force` allows, which may be more or less than the gait's acceleration has added.
  float added = glms_vec3_dot(glms_vec3_sub(move->coasting, velocity), level);
  float allowed = strength / motor->mass * glms_vec3_norm(level);
  bool pressed = contacts_facing(move->last_impact, normal) > PRESSED;
  bool leans = pressed && wished < 0 && (a->c->body.grounded || added > 0);
  float driven = own + added - (leans ? allowed : glm_min(added, allowed));

  // What is held, or has not been moved yet, is a wall: the body keeps no speed into it.
  bool held = pressed && fabsf(other) < STILL_SPEED && own < 0;
  float target = other + parting, given = held ? glm_min(glms_vec3_dot(move->coasting, normal), 0) : 0;
  float impulse = held && leans ? strength : reduced(inverse_mass, mass) * (target - driven);
  if (leans) impulse = glm_min(impulse, CATCH_UP * mass * (target + given - glm_min(own, wished)));
  push->impulse = glm_max(impulse, 0);
  push->speed = held          ? glm_max(parting - push->impulse / mass, 0)
                : impulse > 0 ? target - impulse / mass
                              : glm_max(own, glm_min(driven, target));
}

bool pushing_has(const pushing *pushes, uint32_t collider) {
  for (int i = 0; i < pushes->count; i++)
    if (pushes->list[i].contact.collider == collider) return true;
  return false;
}

// The hull's side meets an upright face along a line, and which end is nearest flips as a crate rocks. A push at the
// height of the crate's middle is steady, and does not topple it.
static solver_contact steadied(const actor *a, solver_contact contact) {
  const character *c = a->c;
  if (fabsf(contact.normal.y) > UPRIGHT) return contact;
  double middle = up_from_world(c, bounds_center(collide_find(a->stage->scene, contact.collider)->bounds)).y;
  contact.point.y = c->body.position.y + bounds_clamp(middle - c->body.position.y, c->radius, c->height - c->radius);
  return contact;
}

// NULL where it has no mass, or has been pushed already.
static pushing_push *add_push(const actor *a, pushing *pushes, const solver_contact *contact) {
  const collide_collider *rigid_body = collide_rigid_body(a->stage->scene, contact->collider);
  for (int i = 0; i < pushes->count; i++)
    if (pushes->list[i].rigid_body == rigid_body) return NULL;
  if (!rigid_body) return NULL;
  pushes->list[pushes->count] = (pushing_push){steadied(a, *contact), rigid_body};
  return &pushes->list[pushes->count++];
}

void pushing_begin(actor *a, contacts_move *move, pushing *pushes) {
  vec3s *velocity = &a->c->body.velocity, *delta = &move->request.delta;
  pushes->asked = *velocity;
  for (int i = 0; i < pushes->intruders.count; i++) {
    const solver_intruder *intruder = &pushes->intruders.list[i];
    pushing_push *push = add_push(a, pushes, &intruder->contact);
    if (!push) continue;
    vec3s normal = push->contact.normal, give = give_along(a, move, normal);
    float coming = glm_max(glms_vec3_dot(contacts_velocity(a, &push->contact), normal), 0);
    float old_depth = push->contact.depth - coming * (float)intruder->time * a->stage->dt;
    push->lingered = old_depth > OVERLAP_METRES;
    float parting = glm_clamp(PARTING_RATE * old_depth, LEAST_PARTING_SPEED, MOST_PARTING_SPEED);
    collide(a, move, *velocity, push->lingered ? parting : 0, push);
    if (push->impulse == 0 && push->speed == glms_vec3_dot(*velocity, normal)) continue;
    *velocity = with_part(*velocity, normal, give, push->speed);
    // The solver cannot stop the body at what it overlooks.
    *delta =
        with_part(*delta, normal, give, (intruder->overlooked ? glm_max(push->speed, 0) : push->speed) * a->stage->dt);
  }
}

static void report(const actor *a, solver_contact contact, const collide_collider *rigid_body, float impulse) {
  if (contact.collider != rigid_body->id) contact.surface = 0;
  contact.collider = rigid_body->id;
  lope_vec3 given = point_sub((lope_vec3){0, 0, 0}, point_scale(vec_widen(contact.normal), impulse));
  contacts_emit(a, LOPE_EVENT_PUSHED, &contact, &(lope_field){"impulse", {LOPE_VECTOR, .vector = given}}, 1);
}

// The body rides its ground exactly, but the ground feels it as a free one that sinks at a speed of its own. So a
// see-saw takes on the body's inertia as well as its weight, and a landing is paid for in full without flinging a
// plank.
static void weigh(actor *a, const contacts_move *move) {
  character *c = a->c;
  const collide_collider *ground = ground_body(a, &c->body);
  if (!ground) {
    c->sinking = 0;
    return;
  }
  float own = a->rules->motor.mass, mass = mass_of(ground), dt = a->stage->dt;
  float ground_sinking = -solver_ground_velocity(&a->solver, &c->body, dt).y;
  float weight = own * scales_movement(a, &(lope_movement_def){0})->gravity * dt;
  bool landed = !move->before.grounded;
  if (landed) c->sinking = -move->before.velocity.y - weight / own; // its fall has this tick's gravity in it already
  if (!landed && ground != ground_body(a, &move->before)) c->sinking = ground_sinking;
  // The end of a plank gives way as a fraction of its mass would, and ground that stays still as far more.
  float share = landed                                ? reduced(1 / own, mass)
                : fabsf(ground_sinking) < STILL_SPEED ? glm_min(own, mass)
                                                      : reduced(1 / own, mass / 2);
  float impulse = glm_max(weight + share * (c->sinking - ground_sinking), 0);
  c->sinking = glm_clamp(c->sinking + (weight - impulse) / own, -(float)LOPE_MAX_SPEED, (float)LOPE_MAX_SPEED);
  if (fabsf(c->sinking) < STILL_SPEED / 10) c->sinking = 0;
  solver_contact feet = {point_offset(c->body.position, vec_new(0, c->body.contact_rise, 0)), vec_new(0, 1, 0),
                         c->body.ground, actor_ground_surface(a)};
  if (impulse > 0) report(a, feet, ground, impulse);
}

// A wall that keeps the body from giving way takes the blow for it, and stops the collider as it would.
static void brace(const actor *a, const contacts_move *move, pushing_push *push) {
  float lost = push->speed - glm_max(glms_vec3_dot(a->c->body.velocity, push->contact.normal), 0);
  if (lost > 0 && push->impulse > 0 && (move->report.hit_wall || move->report.hit_ceiling))
    push->impulse += mass_of(push->rigid_body) * lost;
}

typedef struct overlap_test {
  const collide_scene *scene;
  const collide_collider *rigid_body;
  bool found;
} overlap_test;

static void try_overlap(void *user, collide_part part, uint32_t character_id) {
  overlap_test *test = user;
  test->found |= !character_id && collide_rigid_body(test->scene, part.collider) == test->rigid_body;
}

// A body that needed no impulse to get clear may have been stopped on its way, or been met by another part.
static bool still_overlaps(const actor *a, const collide_collider *rigid_body) {
  solver_context as_it_is = a->solver;
  as_it_is.intruders = NULL;
  solver_hull hull = actor_hull(a);
  hull.radius -= OVERLAP_METRES;
  hull.height -= OVERLAP_METRES;
  overlap_test test = {a->stage->scene, rigid_body};
  solver_each_overlap(&as_it_is, &hull, a->c->body.position, try_overlap, &test);
  return test.found;
}

void pushing_finish(actor *a, const contacts_move *move, pushing *pushes, const solver_contact *touches, size_t count) {
  vec3s *velocity = &a->c->body.velocity, unstopped = move->before.velocity;
  const pushing_push *first_touched = pushes->list + pushes->count;
  for (int i = 0; i < pushes->count; i++) brace(a, move, &pushes->list[i]);
  for (size_t i = 0; i < count; i++) {
    // The rail of a boat cannot be pushed from its deck.
    if (collide_rigid_body(a->stage->scene, touches[i].collider) == ground_body(a, &a->c->body)) continue;
    pushing_push *push = add_push(a, pushes, &touches[i]);
    if (!push) continue;
    collide(a, move, unstopped, 0, push);
    unstopped = with_part(unstopped, touches[i].normal, give_along(a, move, touches[i].normal), push->speed);
  }
  for (const pushing_push *push = pushes->list; push < pushes->list + pushes->count; push++) {
    vec3s normal = push->contact.normal;
    // The solver has stopped the body at it, as at a wall.
    if ((push >= first_touched && push->impulse > 0) || push->speed < glm_min(glms_vec3_dot(*velocity, normal), 0))
      *velocity = with_part(*velocity, normal, give_along(a, move, normal), push->speed);
    if (push->impulse > 0 || push->lingered || (push < first_touched && still_overlaps(a, push->rigid_body)))
      report(a, push->contact, push->rigid_body, push->impulse);
  }
  weigh(a, move);
}
