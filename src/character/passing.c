// What a body passes through: the tags that its motor and its active states list, and whatever it was inside when one
// of those states ended, until it is clear.
#include "base/digest.h"
#include "character/character.h"

static uint64_t passed_by_states(const ruleset *rules, const character *c) {
  uint64_t mask = 0;
  BITS_EACH(state, character_active(c, &rules->shape), rules->shape.state_words) {
    mask |= rules->states[state].passes_through;
  }
  return mask;
}

static uint64_t all_passable(const ruleset *rules) { return UINT64_MAX >> (64 - rules->passable.count); }

bool passing_ignores(const ruleset *rules, const character *c, const ruleset *other_rules, const character *other,
                     bool is_inside) {
  if (!rules->passable.count) return false;
  uint64_t mask =
      is_inside && c->passing ? all_passable(rules) : rules->motor.passes_through | passed_by_states(rules, c);
  BITS_EACH(bit, &mask, 1) {
    int tag = ruleset_find(other_rules, RULESET_TAG, rules->passable.list[bit]);
    if (tag != NAMES_NONE && bits_has(character_tags(other, &other_rules->shape), tag)) return true;
  }
  return false;
}

typedef struct survey {
  const actor *a;
  collide_filter found;
  bool is_inside;
} survey;

// What is one-way needs no such help, since a body that is inside it is below its top.
static void note_overlap(void *user, collide_part part, uint32_t other) {
  survey *s = user;
  const actor *a = s->a;
  s->is_inside |= other && solver_crowd_passes(a->solver.crowd, a->id, other, true);
  const collide_collider *collider = collide_find(a->stage->scene, part.collider);
  if (!collider || collide_is_one_way(collider, part.surface) || collide_filter_passes(&s->found, part, (lope_tags){0}))
    return;
  collide_filter any = {a->rules->passable.list, all_passable(a->rules)};
  if (collide_is_passed(collider, &any))
    part.surface = 0;
  else if (!collide_filter_passes(&any, part, collide_surface_tags(collider, part.surface)))
    return;
  s->is_inside = true;
  if (collide_filter_passes(&s->found, part, (lope_tags){0})) return;
  if (s->found.part_count == COLLIDE_FILTER_PARTS)
    s->found.mask = any.mask;
  else
    s->found.parts[s->found.part_count++] = part;
}

bool passing_refresh(actor *a) {
  const ruleset *rules = a->rules;
  uint64_t by_states = passed_by_states(rules, a->c), mask = rules->motor.passes_through | by_states;
  survey s = {a, {rules->passable.list, mask}, by_states != 0};
  if (a->c->passing && mask != all_passable(rules)) {
    solver_context plain = a->solver;
    solver_hull hull = actor_hull(a);
    collide_filter listed = s.found;
    plain.filter = &listed;
    solver_each_overlap(&plain, &hull, a->c->body.position, note_overlap, &s);
  }
  a->filter = s.found;
  if (!s.found.part_count) a->filter.key = (uint32_t)digest_seal(rules->passable_key, s.found.mask) | 1;
  a->solver.filter = s.found.mask || s.found.part_count ? &a->filter : NULL;
  return s.is_inside;
}
