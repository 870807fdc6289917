// Walkers choose their velocities in order of rank, each keeping clear of those who have chosen. One who is in the way
// of a choice goes next, whatever its rank, so that a whole file backs out of a passage in the same tick.
//
// A rank grows with time, and falls back when its walker comes nearer than it has ever been. So a stream that is moving
// keeps the right of way, and where nobody is getting on the order holds still until the first has got through.
#include "nav/traffic.h"

#include <stdlib.h>
#include <string.h>

#include "character/character.h"
#include "motor/motions.h"
#include "nav/nav.h"
#include "nav/passing.h"
#include "nav/steering.h"

// Gaps between hulls, in radii.
#define LEAST_GAP_RADII 0.2f
#define QUEUE_GAP_RADII 0.9f
#define JAM_GAP_RADII 2.0f
#define SIGHT_RADII 6.0f

#define SIGHT_SECONDS 0.4f
#define CLOSING_SECONDS 0.25f // in which a walker plans to use up a gap
#define FIRST_SECONDS 3       // for which one who is put first stays so
#define OVERDUE_SECONDS 20    // after which one who has had to wait is put first

// In metres a second.
#define MAKING_ROOM_SPEED NAV_LINK_SPEED
#define BRUSHING_SPEED 0.3f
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
  if (!memory_reserve(memory, &all->walkers, &all->walker_capacity, slot_count, sizeof *all->walkers)) return false;
  memset(all->walkers + before, 0, (all->walker_capacity - before) * sizeof *all->walkers);
  return memory_reserve(memory, &all->order, &all->order_capacity, slot_count, sizeof *all->order);
}

// NULL for a character who has not joined.
static traffic_walker *walker_of(const traffic *all, const neighbour *other) {
  traffic_walker *walker = &all->walkers[slots_index(other->id)];
  return walker->phase == WALKER_ABSENT ? NULL : walker;
}

// ---- Ranks

static void go_after(character_task *task, uint16_t rank) {
  if (task->rank <= rank) task->rank = (uint16_t)(rank + (rank < UINT16_MAX));
}

// A guide goes before the others who are getting on.
void traffic_note_progress(const actor *a) {
  character_task *task = &a->c->task;
  uint32_t fresh = FIRST_SECONDS * a->stage->tick_rate / (task->escortee ? 2 : 1);
  if (a->solver.crowd && task->rank > fresh) task->rank = (uint16_t)fresh;
}

bool traffic_excuses(const actor *a, const neighbours *near) {
  vec3s heading = steering_heading(a->c);
  bool excused = false;
  for (const neighbour *other = near->items; other < near->items + near->count; other++) {
    if (other->gap > JAM_GAP_RADII * a->c->radius) break;
    if (!neighbour_is_walking(other->c) || glms_vec3_dot(other->toward, heading) <= 0) continue;
    excused = true;
    go_after(&a->c->task, other->c->task.rank);
  }
  return excused;
}

// One who is on a link, or in the air, can only go on as it is.
static bool can_be_steered(const actor *a) {
  if (a->c->task.stage >= TASK_AT_LINK || steering_moves_by(a, &motor_ladder_motion)) return false;
  return a->c->body.grounded || steering_moves_by(a, &motor_swim_motion);
}

void traffic_join(traffic *all, const actor *a, vec3s *wish) {
  character_task *task = &a->c->task;
  go_after(task, task->rank);
  if (task->rank > OVERDUE_SECONDS * a->stage->tick_rate) traffic_put_first(task);
  uint32_t slot = slots_index(a->id);
  all->walkers[slot] =
      (traffic_walker){a->id, WALKER_JOINED, wish, glms_vec3_scale(*wish, steering_full_speed(a)), a->c};
  all->order[all->count++] = (can_be_steered(a) ? (uint64_t)task->rank + 1 : 0) << 32 | slot;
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
  return !d->making_room && passing_is_behind(d->a.c, d->heading, other);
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

// Where the owner's route leads, at its nearest to the walker; and from that place to the walker.
static vec3s flow_at(const character *c, const character *owner, vec3s *off_route) {
  vec3s from = point_between(c->body.position, owner->body.position), flow = steering_heading(owner);
  float least = HUGE_VALF;
  for (int i = 0; i < owner->task.waypoint_count; i++) {
    vec3s to = point_between(c->body.position, point_offset(owner->task.goal, owner->task.waypoints[i]));
    vec3s leg = glms_vec3_sub(to, from);
    float along = glm_clamp(-glms_vec3_dot(from, leg) / glm_max(glms_vec3_norm2(leg), 1e-6f), 0, 1);
    vec3s nearest = vec_along(from, leg, along);
    // At a corner, the leg that follows counts.
    if (glms_vec3_norm(nearest) < least + 0.01f) {
      least = glms_vec3_norm(nearest);
      flow = glms_vec3_normalize(vec_flat(leg));
      *off_route = glms_vec3_negate(vec_flat(nearest));
    }
    from = to;
  }
  return flow;
}

// Off the owner's route where there is room beside it, and otherwise along it. One who is going that way goes on.
static vec3s way_out(const decision *d, const neighbour *presser, const character *owner) {
  const character *c = d->a.c;
  vec3s off_route = glms_vec3_zero(), flow = flow_at(c, owner, &off_route), away = glms_vec3_negate(presser->toward);
  if (glms_vec3_dot(flow, away) < -0.1f) return away;
  if (glms_vec3_dot(flow, d->heading) > 0.5f && vec_flat_length(d->wanted) > 0) return d->heading;
  vec3s aside = steering_right_of(flow);
  float offset = glms_vec3_dot(off_route, aside);
  if (offset < 0.1f * c->radius) aside = glms_vec3_negate(aside);
  float needed = glm_max(c->radius + owner->radius - glms_vec3_dot(off_route, aside), 0) + c->radius;
  return steering_can_walk(&d->a, glms_vec3_scale(aside, needed)) ? aside : flow;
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

// One who is held behind another goes after it, and has waited in vain no longer than it has.
static void join_queue(const decision *d) {
  character_task *task = &d->a.c->task;
  for (const neighbour *other = d->near.items; other < d->near.items + d->near.count; other++) {
    if (other->gap > JAM_GAP_RADII * d->a.c->radius) break;
    if (!passing_is_behind(d->a.c, d->heading, other) || glms_vec3_dot(other->toward, d->heading) < 0.5f) continue;
    go_after(task, other->c->task.rank);
    if (task->fruitless > other->c->task.fruitless + 1) task->fruitless = (uint16_t)(other->c->task.fruitless + 1);
  }
}

static void choose(const traffic *all, decision *d, traffic_walker *walker) {
  character_task *task = &d->a.c->task;
  float speed = vec_flat_length(d->wanted);
  const neighbour *presser = find_presser(all, d);
  d->making_room = presser != NULL;
  if (presser) {
    walker->owner = walker_of(all, presser)->owner;
    d->wanted = glms_vec3_scale(way_out(d, presser, walker->owner), MAKING_ROOM_SPEED);
    task->made_room = true;
  } else if (speed > 0) {
    d->wanted = glms_vec3_scale(passing_direction(&d->a, &d->near, glms_vec3_divs(d->wanted, speed), speed), speed);
  }
  join_queue(d);
  find_limits(all, d);
  vec3s chosen = best_velocity(d), way = glms_vec3_normalize(chosen);
  float going = speed_without_bumping(d, way, vec_flat_length(chosen));
  d->a.wish = glms_vec3_zero();
  if (going > STILL_SPEED && would_fall(d, way, going)) going = 0;
  if (going > STILL_SPEED) steering_wish(&d->a, way, going);
  if (glms_vec3_distance(glms_vec3_scale(way, going), walker->velocity) > STILL_SPEED) *walker->wish = d->a.wish;
  walker->velocity = chosen;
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
  if (d.near.count == 0) d.a.c->task.side = 0;
  if (d.near.count > 0 && can_be_steered(&d.a)) choose(all, &d, walker);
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
