// A turn is the right to go up to a link and over it. Those who wait stand back, so that its ends stay clear.
#include "nav/queue.h"

#include "character/character.h"
#include "nav/nav.h"
#include "nav/steering.h"

// In radii of the hull.
#define WAITING_RADII 5.0f // from the link's start
#define ASKING_RADII 9.0f
#define MEETING_RADII 4.0f // between the ends of links that lead opposite ways
#define ABREAST_RADII 2.5f // and of those that lead the same way
#define MOUNT_RADII 1.0f   // from the end of a ladder's link to where the body gets on or off

// Someone covers a link's end from within this share of the two hulls' radii.
#define COVERING_SHARE 0.8f

// One way keeps a link until someone has waited this long to come the other.
#define FAIR_SECONDS 10

static bool is_ladder(const character *c) { return task_link_is(&c->task, LOPE_LINK_LADDER); }
static bool holds_link(const character *c) { return c->task.has_turn || c->task.stage >= TASK_AT_LINK; }

typedef struct link_ends {
  lope_vec3 from, to;
} link_ends;

static link_ends ends_of(const character_task *task) {
  return (link_ends){point_offset(task->goal, task->waypoints[task->waypoint_count - 1]),
                     point_offset(task->goal, task->link_end)};
}

static float way_to_link(const character *c) {
  const character_task *task = &c->task;
  float metres = vec_flat_length(steering_toward(c, task->waypoints[0]));
  for (int i = 1; i < task->waypoint_count; i++)
    metres += vec_flat_length(glms_vec3_sub(task->waypoints[i], task->waypoints[i - 1]));
  return metres;
}

// What one who asks for a turn sees of the others.
typedef struct survey {
  const actor *a;
  const nav_roll *roll;
  link_ends ends;
  float spread;
  queue_answer blocked;
  bool taken, outranked, its_side_has_it;
  uint32_t waited, waited_opposite; // ticks since each side had the link
  uint16_t fruitless;               // the least, of those who have the link
  float landing_distance;           // to the nearest place where one of those will come out
  vec3s from_landing;
} survey;

static bool are_near(const character *c, lope_vec3 one, lope_vec3 other, float metres) {
  vec3s gap = point_between(one, other);
  return vec_flat_length(gap) < metres && fabsf(gap.y) < c->height;
}

static bool covers_link(const survey *s, const character *other) {
  const character *c = s->a->c;
  float reach = COVERING_SHARE * (c->radius + other->radius);
  lope_vec3 at = up_position(other);
  if (!is_ladder(c)) return are_near(c, at, s->ends.from, reach) || are_near(c, at, s->ends.to, reach);
  // The body gets on a little past the start, and off a little short of the end. It hangs over the lower of the two.
  lope_vec3 on = point_offset(s->ends.from, glms_vec3_scale(body_forward(c->task.link_yaw), MOUNT_RADII * c->radius));
  vec3s back = glms_vec3_normalize(vec_flat(point_between(s->ends.to, on)));
  lope_vec3 off = point_offset(s->ends.to, glms_vec3_scale(back, MOUNT_RADII * c->radius));
  bool up = queue_link_leads_up(&c->task);
  lope_vec3 rungs = up ? on : off, deck = up ? off : on;
  rungs.y = bounds_clamp(at.y, rungs.y, bounds_greater(rungs.y, deck.y - (double)c->height));
  return are_near(c, at, rungs, reach) || are_near(c, at, deck, up ? c->radius + other->radius : reach);
}

// Links between different floors of one ladder may have no end in common.
static bool share_rungs(link_ends one, link_ends other, float metres) {
  vec3s apart = point_between(point_lerp(one.from, one.to, 0.5), point_lerp(other.from, other.to, 0.5));
  double reach = (fabs(one.to.y - one.from.y) + fabs(other.to.y - other.from.y)) / 2;
  return vec_flat_length(apart) < metres && fabsf(apart.y) < reach;
}

// A ladder takes several who go the same way, once each has left room for the next.
static bool may_follow(const survey *s, const character *other) {
  const character *c = s->a->c;
  return is_ladder(c) && is_ladder(other) && other->task.stage == TASK_ON_LINK &&
         fabs(up_position(other).y - s->ends.from.y) > glm_max(c->height, other->height) + 3 * c->radius;
}

// Of two on the same side: the one at the front, and there the one with the right of way.
static bool goes_before(const character *other, uint32_t id, const actor *a) {
  float front = (WAITING_RADII + 1) * a->c->radius;
  float its = glm_max(way_to_link(other), front), own = glm_max(way_to_link(a->c), front);
  if (its != own) return its < own;
  return other->task.rank != a->c->task.rank ? other->task.rank < a->c->task.rank : id < a->id;
}

static void see_holder(survey *s, const character *other, link_ends its, bool opposed) {
  const character *c = s->a->c;
  s->taken |= opposed || !may_follow(s, other);
  s->its_side_has_it |= !opposed;
  if (other->task.fruitless < s->fruitless) s->fruitless = other->task.fruitless;
  vec3s away = point_between(its.to, c->body.position);
  if (fabsf(away.y) > c->height || vec_flat_length(away) >= s->landing_distance) return;
  s->landing_distance = vec_flat_length(away);
  s->from_landing = glms_vec3_normalize(vec_flat(away));
}

static void see(void *user, const solver_member *member) {
  survey *s = user;
  const character *c = s->a->c, *other = s->roll->find(s->roll->world, member->id);
  if (other == c) return;
  if (!neighbour_is_walking(other)) {
    if (s->blocked != QUEUE_BLOCKED && covers_link(s, other))
      s->blocked = queue_has_gathered(c, other, s->spread) ? QUEUE_GATHERED : QUEUE_BLOCKED;
    return;
  }
  // One who has given the ladder up is still to climb off it.
  s->taken |= is_ladder(c) && !holds_link(other) && other->motion.ladder && covers_link(s, other);
  if (!other->task.link) return;
  link_ends its = ends_of(&other->task);
  float radius = (c->radius + other->radius) / 2;
  bool abreast = are_near(c, s->ends.from, its.from, ABREAST_RADII * radius) ||
                 are_near(c, s->ends.to, its.to, ABREAST_RADII * radius) ||
                 (is_ladder(c) && is_ladder(other) && share_rungs(s->ends, its, ABREAST_RADII * radius));
  bool opposed = glms_vec3_dot(point_between(s->ends.from, s->ends.to), point_between(its.from, its.to)) < 0 &&
                 (abreast || are_near(c, s->ends.from, its.to, MEETING_RADII * radius) ||
                  are_near(c, s->ends.to, its.from, MEETING_RADII * radius));
  if (!abreast && !opposed) return;
  if (holds_link(other)) {
    see_holder(s, other, its, opposed);
  } else if (other->task.held_up > 0) {
    uint32_t *longest = opposed ? &s->waited_opposite : &s->waited;
    if (other->task.held_up > *longest) *longest = other->task.held_up;
    s->outranked |= !opposed && goes_before(other, member->id, s->a);
  }
}

static bool is_its_turn(const survey *s) {
  uint32_t fair = FAIR_SECONDS * s->a->stage->tick_rate;
  if (s->taken || s->blocked) return false;
  // Along a wide ledge, those who wait may each be deferring to the next.
  if (s->fruitless == UINT16_MAX && s->a->c->task.held_up % fair == fair - 1) return true;
  return !s->outranked && s->waited_opposite <= (s->waited > fair ? s->waited : fair);
}

static void stand_back(actor *a, const survey *s, float way) {
  const character *c = a->c;
  float spare = way - WAITING_RADII * c->radius;
  vec3s away = glms_vec3_normalize(vec_flat(point_between(s->ends.from, c->body.position)));
  if (s->landing_distance < MEETING_RADII * c->radius)
    away = glms_vec3_normalize(glms_vec3_add(away, s->from_landing));
  else if (spare > -c->radius / 2)
    away = glms_vec3_zero();
  a->wish = glms_vec3_zero();
  if (vec_flat_length(away) == 0) {
    if (spare > c->radius / 4) steering_wish(a, steering_heading(c), steering_speed_before(a, spare, 0));
    return;
  }
  // One who is between the start and a wall has to go past the start.
  vec3s right = steering_right_of(away);
  const vec3s ways[] = {away, right, glms_vec3_negate(right), glms_vec3_negate(body_forward(c->task.link_yaw))};
  for (size_t i = 0; i < sizeof ways / sizeof *ways && vec_flat_length(a->wish) == 0; i++)
    steering_wish(a, steering_try(a, ways[i], NAV_LINK_SPEED), NAV_LINK_SPEED);
}

queue_answer queue_ask_turn(actor *a, const nav_roll *roll, float spread) {
  character_task *task = &a->c->task;
  if (!a->solver.crowd) return QUEUE_GO;
  float way = way_to_link(a->c), asking = ASKING_RADII * a->c->radius + steering_full_speed(a) * a->stage->dt;
  if (way > asking + a->c->radius) task->has_turn = false;
  if (way > asking || task->has_turn) return QUEUE_GO;
  survey s = {
      a, roll, ends_of(task), spread, .waited = task->held_up, .fruitless = UINT16_MAX, .landing_distance = HUGE_VALF};
  collide_bounds link = bounds_join(bounds_at(s.ends.from), bounds_at(s.ends.to));
  solver_crowd_query(a->solver.crowd, bounds_grow(link, asking + MEETING_RADII * a->c->radius), see, &s);
  if (s.its_side_has_it) task->held_up = s.waited = 0;
  task->has_turn = is_its_turn(&s);
  if (task->has_turn) return QUEUE_GO;
  if (task->fruitless > s.fruitless + 1) task->fruitless = (uint16_t)(s.fruitless + 1);
  stand_back(a, &s, way);
  return s.blocked ? s.blocked : QUEUE_WAIT;
}

const character *queue_next_on_ladder(const actor *a, const nav_roll *roll) {
  neighbours near;
  neighbours_find(a, roll, -(1 - COVERING_SHARE) * 2 * a->c->radius, &near);
  float rise = steering_toward(a->c, a->c->task.link_end).y;
  for (const neighbour *other = near.items; other < near.items + near.count; other++)
    if ((up_position(other->c).y - a->c->body.position.y) * rise > 0) return other->c;
  return NULL;
}

bool queue_has_gathered(const character *c, const character *other, float spread) {
  const character_task *its = &other->task;
  if (its->stage || !its->object) return false;
  float slack = c->task.radius + c->radius + (its->object == c->task.object && !its->point ? spread : 0);
  return are_near(c, its->goal, c->task.goal, slack) &&
         glms_vec3_norm(steering_toward(other, its->waypoints[0])) < 2 * other->radius + other->height / 2;
}
