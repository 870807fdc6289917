// The walker of the best rank never gives way, so every jam comes undone from there.
#include "nav/queue.h"

#include "character/character.h"
#include "nav/walker.h"

// In radii of the hull.
#define PRESSING_GAP_RADII 1.2f
#define QUEUE_GAP_RADII 0.9f
#define TOUCHING_GAP_RADII 0.45f
#define JAM_GAP_RADII 4.0f
#define STRIDE_RADII 1.4f

#define PATIENCE_STUCK_TIMES 40
#define SAME_WAY_COSINE 0.3f
#define WAYS_TRIED 16
#define MOST_NEIGHBOURS 12
#define GUIDE_RANK 1

typedef struct neighbour {
  const character *c;
  uint32_t id;
  vec3s offset; // to it, on the level
  float gap;    // between the hulls
} neighbour;

// The nearest first, then by id, whatever the order in which they were found.
typedef struct neighbours {
  const actor *a;
  queue_roll roll;
  neighbour items[MOST_NEIGHBOURS + 1];
  int count;
} neighbours;

static void add_neighbour(void *user, const solver_member *member) {
  neighbours *near = user;
  const character *c = near->a->c;
  vec3s offset = point_between(c->body.position, member->position);
  neighbour found = {near->roll.find(near->roll.user, member->id), member->id, vec_flat(offset),
                     vec_flat_length(offset) - c->radius - member->radius};
  if (!found.c || found.c == c || offset.y > c->height + c->radius || -offset.y > member->height + c->radius ||
      found.gap > JAM_GAP_RADII * c->radius)
    return;
  int at = near->count;
  for (; at > 0; at--) {
    const neighbour *before = &near->items[at - 1];
    if (before->gap < found.gap || (before->gap == found.gap && before->id < found.id)) break;
    near->items[at] = *before;
  }
  near->items[at] = found;
  near->count += near->count < MOST_NEIGHBOURS;
}

// `task.lagged` counts the ticks spent in jams. A guide needs it for its escortee, and goes first instead.
static bool has_patience(const actor *a) {
  const character_task *task = &a->c->task;
  return a->solver.crowd && !task->escortee && task->lagged / PATIENCE_STUCK_TIMES < a->rules->navigation.stuck_time;
}

static void find_neighbours(const actor *a, queue_roll roll, neighbours *near) {
  near->a = a;
  near->roll = roll;
  near->count = 0;
  double reach = (1 + JAM_GAP_RADII) * a->c->radius + a->c->height;
  solver_crowd_query(a->solver.crowd, bounds_grow(bounds_at(a->c->body.position), reach), add_neighbour, near);
}

// The lower, the better.
static uint32_t rank_of(const character *c, uint32_t id) {
  if (queue_is_giving_way(&c->task)) return c->task.held_up;
  return c->task.escortee ? GUIDE_RANK : id + (id < UINT32_MAX);
}

static vec3s to_waypoint(const character *c) {
  return vec_flat(point_between(c->body.position, point_offset(c->task.goal, c->task.waypoints[0])));
}

static vec3s heading_of(const character *c) {
  bool by_yaw = queue_is_giving_way(&c->task) || c->task.stage >= TASK_AT_LINK;
  return by_yaw ? body_forward(c->task.link_yaw) : glms_vec3_normalize(to_waypoint(c));
}

static bool is_held_up_by(const actor *a, const neighbour *other) {
  const character_task *task = &other->c->task;
  if (!task->stage || task->waiting || other->gap > PRESSING_GAP_RADII * a->c->radius) return false;
  bool pressing = queue_is_giving_way(task) || queue_is_giving_way(&a->c->task) ||
                  task->stalled > a->rules->navigation.stuck_time / 8;
  return pressing && glms_vec3_dot(heading_of(other->c), other->offset) < 0;
}

// Where the way of the rank's owner leads from here. It is `away` for one who is not ahead of the owner on that way.
static vec3s flow_at(const character *c, const character *owner, vec3s away) {
  if (!owner) return away;
  vec3s from = point_between(c->body.position, owner->body.position), flow = away;
  float least = glm_min(glms_vec3_norm(from) - 0.01f, JAM_GAP_RADII * c->radius);
  for (int i = 0; i < owner->task.waypoint_count; i++) {
    vec3s to = point_between(c->body.position, point_offset(owner->task.goal, owner->task.waypoints[i]));
    vec3s leg = glms_vec3_sub(to, from);
    float along = glm_clamp(-glms_vec3_dot(from, leg) / glm_max(glms_vec3_norm2(leg), 1e-6f), 0, 1);
    float distance = glms_vec3_norm(vec_along(from, leg, along));
    if (distance < least + c->radius / 2 && (i > 0 || along > 0)) flow = glms_vec3_normalize(vec_flat(leg));
    least = glm_min(least, distance);
    from = to;
  }
  return flow;
}

// Whether there is floor that way, and room for the part of the hull that is above a step.
static bool is_open(const actor *a, vec3s way) {
  solver_context level = {.scene = a->stage->scene, .scratch = a->solver.scratch};
  solver_hull hull = actor_hull(a);
  hull.radius *= 0.8f;
  hull.height = glm_max(hull.height - 2 * hull.step_height, 2 * hull.radius);
  solver_hit hit;
  return steering_is_safe(a, glms_vec3_scale(way, STRIDE_RADII * a->c->radius)) &&
         !solver_sweep(&level, &hull, point_offset(a->c->body.position, vec_new(0, 1.5f * hull.step_height, 0)),
                       glms_vec3_scale(way, a->c->radius), &hit);
}

// Off the line of the rank's owner or else along it, and if possible where nobody is. Zero when there is no way.
static vec3s way_out(const actor *a, const neighbours *near, const neighbour *other, uint32_t rank) {
  const character *c = a->c;
  vec3s away = glms_vec3_normalize(glms_vec3_negate(other->offset)), best = glms_vec3_zero();
  vec3s flow = flow_at(c, near->roll.find(near->roll.user, rank - 1), away), own = glms_vec3_normalize(to_waypoint(c));
  vec3s aside = vec_new(-flow.z, 0, flow.x);
  if (glms_vec3_dot(aside, away) < 0) aside = glms_vec3_negate(aside);
  vec3s wanted = vec_along(flow, away, 0.5f);
  if (glms_vec3_dot(own, flow) > SAME_WAY_COSINE)
    wanted = glms_vec3_add(wanted, own);
  else if (steering_is_safe(a, glms_vec3_scale(aside, 3 * c->radius)))
    wanted = vec_along(wanted, aside, 2);
  float most = -HUGE_VALF;
  for (int i = 0; i < WAYS_TRIED; i++) {
    vec3s way = body_forward((float)(2 * VEC_PI * i / WAYS_TRIED));
    float score = glms_vec3_dot(way, wanted);
    for (int k = 0; k < near->count && near->items[k].gap < c->radius; k++) {
      float into = glm_max(glms_vec3_dot(way, glms_vec3_normalize(near->items[k].offset)), 0);
      score -= into * (&near->items[k] == other ? 3 : 1);
    }
    if (score <= most || !is_open(a, way)) continue;
    most = score;
    best = way;
  }
  return best;
}

static uint32_t ticks_since_owner(const character *c) { return queue_is_giving_way(&c->task) ? c->task.stalled : 0; }

static void make_room(actor *a, queue_roll roll) {
  character_task *task = &a->c->task;
  neighbours near;
  find_neighbours(a, roll, &near);
  const neighbour *first = NULL;
  uint32_t rank = rank_of(a->c, a->id);
  for (const neighbour *other = near.items; other < near.items + near.count; other++) {
    uint32_t its = rank_of(other->c, other->id);
    // A rank is renewed only from its owner outward, or two who had borrowed it would keep each other giving way.
    bool renews = its == rank && !first && queue_is_giving_way(task) && ticks_since_owner(other->c) < task->stalled;
    if (!(its < rank || renews) || !is_held_up_by(a, other)) continue;
    first = other;
    rank = its;
  }
  if (!first) return;
  vec3s way = way_out(a, &near, first, rank);
  if (vec_flat_length(way) == 0) return;
  task->link_yaw = body_yaw_of(way);
  task->stage = TASK_BACKING_OFF;
  task->held_up = rank;
  task->stalled = ticks_since_owner(first->c);
}

bool queue_give_way(actor *a, queue_roll roll) {
  character_task *task = &a->c->task;
  if (has_patience(a) && task->stage != TASK_ON_LINK && task->waypoint_count > 0 && a->c->mover == NAMES_NONE)
    make_room(a, roll);
  if (!queue_is_giving_way(task)) return false;
  task->lagged++;
  vec3s way = body_forward(task->link_yaw);
  if (steering_is_safe(a, glms_vec3_scale(way, STRIDE_RADII * a->c->radius))) steering_wish(a, way, NAV_LINK_SPEED);
  queue_keep_behind(a, roll);
  if (++task->stalled > a->rules->navigation.stuck_time / 3) walker_forget_route(task);
  return true;
}

bool queue_excuses(actor *a, queue_roll roll) {
  if (!has_patience(a)) return false;
  neighbours near;
  find_neighbours(a, roll, &near);
  for (int i = 0; i < near.count; i++) {
    if (!near.items[i].c->task.stage) continue;
    a->c->task.lagged += a->rules->navigation.stuck_time + 1;
    return true;
  }
  return false;
}

void queue_keep_behind(actor *a, queue_roll roll) {
  const character *c = a->c;
  if (!has_patience(a) || !c->body.grounded || c->task.stage == TASK_ON_LINK) return;
  if (c->task.stage == TASK_BACKING_OFF && !queue_is_giving_way(&c->task)) return;
  neighbours near;
  find_neighbours(a, roll, &near);
  vec3s own = heading_of(c);
  for (int i = 0; i < near.count && near.items[i].gap < QUEUE_GAP_RADII * c->radius; i++) {
    const neighbour *other = &near.items[i];
    if (!other->c->task.stage || other->c->task.waiting) continue;
    vec3s its = heading_of(other->c);
    // Both judge by the same line, so that just one of them is behind.
    if (glms_vec3_dot(own, its) < 0 || glms_vec3_dot(other->offset, glms_vec3_add(own, its)) <= 0 ||
        glms_vec3_dot(other->offset, own) <= 0 || glms_vec3_dot(other->c->body.velocity, its) > NAV_LINK_SPEED / 2)
      continue;
    a->wish = glms_vec3_zero();
    // Two who stand abreast in an opening wedge each other, until one steps back.
    if (other->gap < TOUCHING_GAP_RADII * c->radius && steering_is_safe(a, glms_vec3_scale(own, -c->radius)))
      steering_wish(a, glms_vec3_negate(own), NAV_LINK_SPEED / 2);
    return;
  }
}
