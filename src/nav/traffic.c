// Walkers choose their velocities in order of rank, each keeping clear of those who have chosen. One who is in the way
// of a choice goes next, whatever its rank, so that a whole file backs out of a passage in the same tick.
#include "nav/traffic.h"

#include <stdlib.h>
#include <string.h>

#include "character/character.h"
#include "motor/motions.h"
#include "nav/avoidance.h"
#include "nav/nav.h"
#include "nav/rank.h"
#include "nav/steering.h"

// Gaps between hulls, in radii.
#define LEAST_GAP_RADII 0.2f
#define QUEUE_GAP_RADII 0.9f
#define SIGHT_RADII 6.0f

#define SIGHT_SECONDS 0.4f
#define CLOSING_SECONDS 0.25f // in which a walker plans to use up a gap

// In metres a second.
#define MAKING_ROOM_SPEED NAV_LINK_SPEED
#define BRUSHING_SPEED 0.3f
#define PINNED_SPEED 0.1f
#define STILL_SPEED 0.02f

// What it costs to break a limit, and to move toward one who would have to make room, against not going as wanted.
#define BREACH_WEIGHT 30.0f
#define CROWDING_WEIGHT 0.5f

#define WAYS 16
#define ON_ROUTE_COSINE 0.9999f

typedef enum walker_phase { WALKER_ABSENT, WALKER_JOINED, WALKER_CALLED, WALKER_SETTLED } walker_phase;

typedef struct traffic_walker {
  uint32_t id;
  walker_phase phase;
  vec3s *wish;
  vec3s velocity;              // that it wants; once settled, that it has chosen
  const character *owner;      // of the right of way that it has, or makes room for
  struct traffic_walker *next; // to be settled
} traffic_walker;

void traffic_free(traffic *all, const lope_allocator *memory) {
  memory_free(memory, all->walkers);
  memory_free(memory, all->order);
}

bool traffic_reserve(traffic *all, const lope_allocator *memory, size_t slot_count) {
  size_t before = all->walker_capacity;
  if (!memory_reserve_closely(memory, &all->walkers, &all->walker_capacity, slot_count, sizeof *all->walkers))
    return false;
  memset(all->walkers + before, 0, (all->walker_capacity - before) * sizeof *all->walkers);
  return memory_reserve_closely(memory, &all->order, &all->order_capacity, slot_count, sizeof *all->order);
}

// NULL for a character who has not joined.
static traffic_walker *walker_of(const traffic *all, const neighbour *other) {
  traffic_walker *walker = &all->walkers[slots_index(other->id)];
  return walker->phase == WALKER_ABSENT ? NULL : walker;
}

// One who is on a link, or in the air, can only go on as it is.
static bool can_be_steered(const actor *a) {
  if (a->c->task.stage >= TASK_AT_LINK || steering_moves_by(a, &motor_ladder_motion)) return false;
  return a->c->body.grounded || steering_moves_by(a, &motor_swim_motion);
}

void traffic_join(traffic *all, const actor *a, vec3s *wish) {
  rank_count_tick(a);
  uint32_t slot = slots_index(a->id);
  all->walkers[slot] =
      (traffic_walker){a->id, WALKER_JOINED, wish, glms_vec3_scale(*wish, steering_full_speed(a)), a->c};
  all->order[all->count++] = (can_be_steered(a) ? (uint64_t)a->c->task.rank + 1 : 0) << 32 | slot;
}

// ---- What the neighbours allow

// The fastest that the walker may go toward one of them. Below 0, it has to move away.
typedef struct limit {
  vec3s toward;
  float speed, weight;
} limit;

typedef struct decision {
  actor a;
  neighbours near;
  vec3s heading, wanted;
  limit limits[NEIGHBOURS_MOST];
  int limit_count;
  bool making_room;
} decision;

static float closing_speed(const actor *a, const neighbour *other, float gap_radii) {
  float gap = gap_radii * glm_min(a->c->radius, other->c->radius);
  return (other->gap - gap) / glm_max(CLOSING_SECONDS, a->stage->dt);
}

static float receding_speed(const neighbour *other) {
  return glm_max(glms_vec3_dot(other->c->body.velocity, other->toward), 0);
}

// Toward one who has chosen. That it will move off is believed only once it does.
static float speed_allowed_by(const actor *a, const neighbour *other, const traffic_walker *walker) {
  float its = glm_clamp(glms_vec3_dot(walker->velocity, other->toward), -MAKING_ROOM_SPEED, receding_speed(other));
  return its + closing_speed(a, other, LEAST_GAP_RADII);
}

// The one who presses on it hardest, or NULL.
static const neighbour *find_presser(const traffic *all, const decision *d) {
  const neighbour *presser = NULL;
  float least = -STILL_SPEED;
  for (const neighbour *other = d->near.items; other < d->near.items + d->near.count; other++) {
    const traffic_walker *walker = walker_of(all, other);
    if (!walker || walker->phase != WALKER_SETTLED || glms_vec3_dot(walker->velocity, other->toward) >= 0) continue;
    float allowed = speed_allowed_by(&d->a, other, walker);
    if (allowed >= least || allowed >= glms_vec3_dot(d->wanted, other->toward)) continue;
    presser = other;
    least = allowed;
  }
  return presser;
}

static bool queues_behind(const decision *d, const neighbour *other) {
  return !d->making_room && avoidance_is_behind(d->a.c, d->heading, other);
}

static void find_limits(const traffic *all, decision *d) {
  for (const neighbour *other = d->near.items; other < d->near.items + d->near.count; other++) {
    const traffic_walker *walker = walker_of(all, other);
    float receding = receding_speed(other);
    limit most = {other->toward, receding + closing_speed(&d->a, other, LEAST_GAP_RADII), BREACH_WEIGHT};
    if (!walker) {
      most.speed = glm_max(most.speed, 0) + BRUSHING_SPEED + glm_max(other->gap, 0) / CLOSING_SECONDS;
    } else if (walker->phase == WALKER_SETTLED) {
      most.speed = speed_allowed_by(&d->a, other, walker);
    } else if (!queues_behind(d, other)) {
      if (!d->making_room) continue;
      most = (limit){other->toward, glm_max(most.speed, 0), CROWDING_WEIGHT};
    }
    if (walker && queues_behind(d, other))
      most.speed = glm_min(most.speed, glm_max(receding + closing_speed(&d->a, other, QUEUE_GAP_RADII), 0));
    d->limits[d->limit_count++] = most;
  }
}

// ---- Choosing

static float cost_of(const decision *d, vec3s velocity) {
  float cost = glms_vec3_distance2(velocity, d->wanted);
  for (const limit *most = d->limits; most < d->limits + d->limit_count; most++) {
    float over = glm_max(glms_vec3_dot(velocity, most->toward) - most->speed, 0);
    cost += most->weight * over * over;
  }
  return cost;
}

// As near to what is wanted as the limits allow in that direction; where they conflict, between them.
static float speed_along(const decision *d, vec3s way) {
  float least = 0, most = steering_full_speed(&d->a);
  for (const limit *one = d->limits; one < d->limits + d->limit_count; one++) {
    float share = glms_vec3_dot(way, one->toward);
    if (one->weight < BREACH_WEIGHT) continue;
    if (share > 0.01f) most = glm_min(most, glm_max(one->speed, 0) / share);
    if (share < -0.01f) least = glm_max(least, glm_min(one->speed / share, MAKING_ROOM_SPEED));
  }
  return least > most ? (least + most) / 2 : glm_clamp(glms_vec3_dot(d->wanted, way), least, most);
}

// Walls and edges are dear to look for, so the ways are tried from the best down.
static vec3s best_velocity(const decision *d) {
  const float cosine = 0.92387953f, sine = 0.38268343f; // of a turn shared among the WAYS
  vec3s ways[WAYS], way = glms_vec3_normalize(vec_flat_length(d->wanted) > 0 ? d->wanted : d->heading);
  float speeds[WAYS], costs[WAYS], standing = cost_of(d, glms_vec3_zero());
  for (int i = 0; i < WAYS; i++) {
    ways[i] = way;
    speeds[i] = speed_along(d, way);
    costs[i] = cost_of(d, glms_vec3_scale(way, speeds[i]));
    way = vec_along(glms_vec3_scale(way, cosine), steering_right_of(way), sine);
  }
  bool tried[WAYS] = {0};
  for (;;) {
    int best = 0;
    for (int i = 1; i < WAYS; i++)
      if (costs[i] < costs[best]) best = i;
    if (!(costs[best] < standing)) return glms_vec3_zero();
    if (tried[best] || glms_vec3_dot(ways[best], d->heading) > ON_ROUTE_COSINE)
      return glms_vec3_scale(ways[best], speeds[best]);
    tried[best] = true;
    ways[best] = steering_try(&d->a, ways[best], speeds[best]);
    speeds[best] = speed_along(d, ways[best]);
    costs[best] = cost_of(d, glms_vec3_scale(ways[best], speeds[best]));
  }
}

// It has the right of way, but waits for those ahead to get out of it.
static float speed_without_bumping(const decision *d, vec3s way, float speed) {
  for (const neighbour *other = d->near.items; other < d->near.items + d->near.count; other++) {
    float share = glms_vec3_dot(way, other->toward);
    float most = receding_speed(other) + BRUSHING_SPEED + 2 * glm_max(closing_speed(&d->a, other, 0), 0);
    if (speed * share > most) speed = most / share;
  }
  return speed;
}

// Even its route may lead over an edge, once others have moved it from where that was found.
static bool would_fall(const decision *d, vec3s way, float speed) {
  const character *c = d->a.c;
  float stride = c->radius + speed * CLOSING_SECONDS / 2;
  if (d->near.items[0].gap > LEAST_GAP_RADII * c->radius) {
    if (c->task.stalled > d->a.rules->navigation.resolve_every) return false; // it has been found again since
    stride = glm_min(stride, vec_flat_length(steering_toward(c, c->task.waypoints[0])));
  }
  return steering_leads_off_edge(&d->a, glms_vec3_scale(way, stride));
}

static bool is_pinned(const decision *d) {
  const character *c = d->a.c;
  return vec_flat_length(c->body.velocity) < PINNED_SPEED && d->near.items[0].gap < LEAST_GAP_RADII * c->radius;
}

// A wall may turn it against someone whom it means to leave alone. That one has to hear of it.
static vec3s as_walls_turn_it(const decision *d, vec3s velocity) {
  vec3s way = is_pinned(d) ? steering_try(&d->a, glms_vec3_normalize(velocity), 0) : glms_vec3_zero();
  return vec_flat_length(way) > 0 ? glms_vec3_scale(way, vec_flat_length(velocity)) : velocity;
}

static void choose(const traffic *all, decision *d, traffic_walker *walker) {
  float speed = vec_flat_length(d->wanted);
  const neighbour *presser = find_presser(all, d);
  d->making_room = presser != NULL;
  if (presser) {
    walker->owner = walker_of(all, presser)->owner;
    d->wanted = glms_vec3_scale(avoidance_way_out(&d->a, presser, walker->owner, speed > 0), MAKING_ROOM_SPEED);
  } else if (speed > 0) {
    d->wanted = glms_vec3_scale(avoidance_direction(&d->a, &d->near, glms_vec3_divs(d->wanted, speed), speed), speed);
  }
  rank_join_queue(&d->a, &d->near);
  find_limits(all, d);
  vec3s chosen = best_velocity(d), way = glms_vec3_normalize(chosen);
  float going = speed_without_bumping(d, way, vec_flat_length(chosen));
  d->a.wish = glms_vec3_zero();
  if (going > STILL_SPEED && would_fall(d, way, going)) going = 0;
  if (going > STILL_SPEED) steering_wish(&d->a, way, going);
  if (glms_vec3_distance(glms_vec3_scale(way, going), walker->velocity) > STILL_SPEED) *walker->wish = d->a.wish;
  walker->velocity = going > STILL_SPEED ? as_walls_turn_it(d, chosen) : chosen;
}

// Settles one walker, and puts those in its way after `last`. Gives the new last.
static traffic_walker *settle(traffic *all, const nav_roll *roll, traffic_walker *walker, traffic_walker *last) {
  decision d;
  roll->ready(roll->world, walker->id, &d.a);
  const character *c = d.a.c;
  neighbours_find(&d.a, roll, SIGHT_RADII * c->radius + SIGHT_SECONDS * steering_full_speed(&d.a), &d.near);
  d.heading = steering_heading(c);
  d.wanted = walker->velocity;
  d.limit_count = 0;
  d.making_room = false;
  if (d.near.count == 0) d.a.c->task.side = TASK_STRAIGHT_ON;
  if (d.near.count > 0 && can_be_steered(&d.a)) choose(all, &d, walker);
  rank_note_pressure(&d.a, d.making_room ? walker->owner : NULL, d.making_room && is_pinned(&d));
  walker->phase = WALKER_SETTLED;
  for (const neighbour *other = d.near.items; other < d.near.items + d.near.count; other++) {
    traffic_walker *in_the_way = walker_of(all, other);
    float approach = glm_min(glms_vec3_dot(walker->velocity, other->toward), MAKING_ROOM_SPEED);
    if (!in_the_way || in_the_way->phase != WALKER_JOINED || queues_behind(&d, other) ||
        approach <= glm_max(closing_speed(&d.a, other, LEAST_GAP_RADII), 0))
      continue;
    in_the_way->phase = WALKER_CALLED;
    last = last->next = in_the_way;
  }
  return last;
}

static int compare_keys(const void *first, const void *second) {
  uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
  return (a > b) - (a < b);
}

void traffic_settle(traffic *all, const nav_roll *roll) {
  if (all->count == 0) return;
  qsort(all->order, all->count, sizeof *all->order, compare_keys); // no two are equal
  for (size_t i = 0; i < all->count; i++) {
    traffic_walker *walker = &all->walkers[(uint32_t)all->order[i]], *last = walker;
    if (walker->phase != WALKER_JOINED) continue;
    for (; walker; walker = walker->next) last = settle(all, roll, walker, last);
  }
  while (all->count > 0) all->walkers[(uint32_t)all->order[--all->count]].phase = WALKER_ABSENT;
}
