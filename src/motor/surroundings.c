// What a character senses around it: volumes, water, ladders, and the pack's own sensors.
#include "motor/surroundings.h"

#include <string.h>

#include "character/character.h"
#include "collide/ladders.h"
#include "collide/volumes.h"
#include "collide/water.h"
#include "motor/motions.h"

static bool listed(const uint32_t *ids, size_t count, uint32_t id) {
  for (size_t i = 0; i < count; i++)
    if (ids[i] == id) return true;
  return false;
}

// A volume that was crossed within the tick counts until the next, so that rules see its tags.
static size_t find_volumes(const actor *a, lope_vec3 from, uint32_t *ids) {
  const character *c = a->c;
  collide_passage way = up_passage(c, from, true);
  way.held_by = c->volumes;
  way.held_count = c->volume_count;
  size_t count = collide_volumes_touched(a->stage->scene, way, ids, CHARACTER_MAX_VOLUMES);
  for (size_t i = 1; i < count; i++) {
    uint32_t id = ids[i];
    size_t at = i;
    for (; at > 0 && ids[at - 1] > id; at--) ids[at] = ids[at - 1];
    ids[at] = id;
  }
  return count;
}

// Returns whether what they give may have changed.
OUT_OF_LINE static bool sense_volumes(actor *a, lope_vec3 from) {
  character *c = a->c;
  uint32_t ids[CHARACTER_MAX_VOLUMES] = {0};
  size_t count = find_volumes(a, from, ids);
  bool same = count == c->volume_count && (count == 0 || memcmp(ids, c->volumes, sizeof ids) == 0);
  if (same && count < CHARACTER_MAX_VOLUMES) return false;
  for (size_t i = 0; i < c->volume_count; i++)
    if (!listed(ids, count, c->volumes[i]))
      actor_emit(a, (lope_event){.type = LOPE_EVENT_VOLUME_EXITED, .volume = {c->volumes[i]}});
  for (size_t i = 0; i < count; i++)
    if (!listed(c->volumes, c->volume_count, ids[i]))
      actor_emit(a, (lope_event){.type = LOPE_EVENT_VOLUME_ENTERED, .volume = {ids[i]}});
  memcpy(c->volumes, ids, sizeof ids);
  c->volume_count = (uint8_t)count;
  return true;
}

// Takes the tags of the body's volumes and ground. In most ticks they have not changed.
OUT_OF_LINE static void take_tags(actor *a, lope_vec3 from) {
  uint64_t before[RULESET_MAX_TAGS / 64];
  const uint64_t *set = character_volume_tags(a->c, a->shape);
  size_t size = (size_t)a->shape->tag_words * sizeof *set;
  memcpy(before, set, size);
  tags_apply_surroundings(a, from);
  if (memcmp(before, set, size) != 0) tags_refresh(a);
}

OUT_OF_LINE static float immersion(const actor *a) {
  const character *c = a->c;
  double surface;
  if (!collide_water_surface(a->stage->scene, a->solver.frame, c->body.position, c->height, &surface)) return 0;
  double share = (surface - c->body.position.y) / c->height;
  return share <= 0 ? 0 : share >= 1 ? 1 : (float)share;
}

static bool at_ladder(const actor *a) {
  return RARELY(collide_has_ladders(a->stage->scene)) && motor_ladder_is_near(a);
}

void surroundings_sense(actor *a, lope_vec3 from, bool at_wall) {
  character *c = a->c;
  const collide_scene *scene = a->stage->scene;
  bool changed = RARELY(scene->volumes.count > 0 || c->volume_count > 0) && sense_volumes(a, from);
  if (RARELY(changed || a->rules->surfaces)) take_tags(a, from);
  c->immersion = RARELY(c->volume_count > 0 || scene->water_grid_count) ? immersion(a) : 0;
  unsigned others = c->senses & ~(1u << RULESET_BLOCKED | 1u << RULESET_AT_LADDER);
  tags_set_senses(
      a, (uint16_t)(others | (unsigned)at_wall << RULESET_BLOCKED | (unsigned)at_ladder(a) << RULESET_AT_LADDER));
  body_sense(a);
}

// Drifts are compared in whole steps, so that rounding does not tell two equal ones apart.
#define DRIFT_STEPS 0x1p20

// A search for the least drift that comes after the last.
typedef struct drift_search {
  lope_vec3 last, next;
} drift_search;

static bool comes_before(lope_vec3 a, lope_vec3 b) {
  return a.x != b.x ? a.x < b.x : a.y != b.y ? a.y < b.y : a.z < b.z;
}

static void offer_drift(void *user, const collide_volume *volume) {
  if (!collide_volume_drifts(volume)) return;
  drift_search *search = user;
  lope_vec3 steps = point_scale(collide_rotate(volume->pose.rotation, volume->drift), DRIFT_STEPS);
  steps = (lope_vec3){floor(steps.x + 0.5), floor(steps.y + 0.5), floor(steps.z + 0.5)};
  if (comes_before(search->last, steps) && comes_before(steps, search->next)) search->next = steps;
}

static bool find_next_drift(const actor *a, drift_search *search) {
  const character *c = a->c;
  const collide_scene *scene = a->stage->scene;
  *search = (drift_search){search->next, {INFINITY, 0, 0}};
  if (c->volume_count == CHARACTER_MAX_VOLUMES)
    collide_each_volume(scene, up_passage(c, c->body.position, false), offer_drift, search);
  for (int i = 0; c->volume_count < CHARACTER_MAX_VOLUMES && i < c->volume_count; i++) {
    const collide_volume *volume = slots_find(&scene->volumes, c->volumes[i]);
    if (volume) offer_drift(search, volume);
  }
  return search->next.x < INFINITY;
}

// Equal drifts count once, so that a river of many volumes runs no faster at their seams.
vec3s surroundings_drift(const actor *a) {
  lope_vec3 sum = {0, 0, 0};
  drift_search search = {.next = {-INFINITY, 0, 0}};
  while (a->stage->scene->drift_count && find_next_drift(a, &search)) sum = point_add(sum, search.next);
  return vec_narrow(point_scale(sum, 1 / DRIFT_STEPS));
}

static bool sensors_rest(const actor *a) {
  const character_sensor *sensors = character_sensors(a->c, a->shape);
  uint64_t tags = actor_first_tags(a);
  for (int i = 0; i < ruleset_count(a->rules, RULESET_SENSOR); i++)
    if (sensors[i].on || sensors[i].wait || ruleset_condition_may_hold(&a->rules->sensors[i].when, tags)) return false;
  return true;
}

// After the move a sensor runs if it did before the move, or if its tags have only now come to fit.
static void run_sensor(actor *a, int index, bool after_move) {
  const ruleset_sensor *rule = &a->rules->sensors[index];
  character_sensor *sensor = &character_sensors(a->c, a->shape)[index];
  bool on = sensor->on;
  if (!actor_matches(a, &rule->when)) {
    on = false;
    sensor->wait = 0;
  } else if (after_move ? sensor->wait > 0 && sensor->wait < rule->every
                        : sensor->wait > 1 && sensor->wait <= rule->every) {
    sensor->wait -= !after_move;
  } else {
    sensor->wait = rule->every;
    on = !rule->sense || actor_call(a, rule->sense, NULL) == RULESET_TRUE;
  }
  if (on == sensor->on) return;
  sensor->on = on;
  tags_refresh(a);
}

OUT_OF_LINE static void run_sensors(actor *a, bool after_move) {
  if (!after_move && sensors_rest(a)) {
    a->c->calm |= CHARACTER_CALM_SENSORS;
    return;
  }
  for (int i = 0; i < ruleset_count(a->rules, RULESET_SENSOR); i++)
    if (!after_move || a->rules->sensors[i].after_move) run_sensor(a, i, after_move);
}

void surroundings_run_sensors(actor *a, bool after_move) {
  if (RARELY(!(a->c->calm & CHARACTER_CALM_SENSORS))) run_sensors(a, after_move);
}
