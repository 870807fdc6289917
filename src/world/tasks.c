// Starts, steers and ends `move_to` and `escort`.
#include "world/tasks.h"

#include "base/maths.h"
#include "nav/crossing.h"
#include "nav/walker.h"
#include "world/planning.h"

// ---- Destinations

static bool is_claimed(const void *user, uint32_t asker, uint32_t object, size_t point) {
  const lope_world *world = user;
  for (uint32_t i = 0; i < world->characters.table.end; i++) {
    const world_character *other = slots_at(&world->characters.table, i);
    if (!other || other->id == asker) continue;
    const character *c = other->record;
    if (c->task.object != object || c->task.point != point + 1) continue;
    vec3s gap = point_between(up_position(c), c->task.goal);
    if (c->task.stage || vec_flat_length(gap) <= c->task.radius + 2 * c->radius) return true;
  }
  return false;
}

static bool find_pose(const lope_world *world, const nav_object *object, nav_destination *at) {
  at->position = object->def.position;
  at->yaw = object->def.yaw;
  if (object->leader == OBJECT_ON_CHARACTER) {
    const world_character *leader = world_find_character(world, object->leader_id);
    if (!leader) return false;
    at->position = up_position(leader->record);
    at->yaw = leader->record->facing;
  } else if (object->leader == OBJECT_ON_COLLIDER) {
    const collide_collider *leader = collide_find(world->stage.scene, object->leader_id);
    if (!leader) return false;
    lope_vec3 back = collide_rotate(leader->pose.rotation, (lope_vec3){0, 0, 1});
    at->position = leader->pose.position;
    at->yaw = maths_atan2(back.x, back.z);
  }
  return true;
}

lope_status tasks_find_object(lope_world *world, uint32_t id, nav_destination *destination, lope_error *error) {
  const nav_object *object = slots_find(&world->objects, id);
  *destination = (nav_destination){.object = object, .id = id, .is_claimed = is_claimed, .world = world};
  if (!object || !find_pose(world, object, destination)) {
    error_set(error, LOPE_STALE_HANDLE, object ? "what object %u follows was removed" : "object %u was removed", id);
    return LOPE_STALE_HANDLE;
  }
  maths_sincos(destination->yaw, &destination->sine, &destination->cosine);
  return LOPE_OK;
}

lope_status tasks_find_destination(lope_world *world, const ruleset *rules, const lope_destination_def *def,
                                   nav_destination *destination, lope_error *error) {
  lope_status status = tasks_find_object(world, def->object.id, destination, error);
  if (status) return status;
  double own = destination->object->def.acceptance_radius, usual = own > 0 ? own : rules->navigation.acceptance_radius;
  destination->radius = def->acceptance_radius < 0 ? usual : def->acceptance_radius;
  return objects_find_part(destination->object, def->component, def->socket, &destination->part, error);
}

nav_route tasks_route(lope_world *world, const actor *a, lope_vec3 goal) {
  nav_traveller traveller = nav_traveller_of(a);
  const character_task *task = &a->c->task;
  return nav_find_route(world->stage.nav, &traveller, (nav_target){goal, task->point ? 0 : task->radius});
}

// ---- A task's life

static void finish(const actor *a, lope_task_code code, const char *message) {
  character_task *task = &a->c->task;
  crossing_let_go(a);
  character_task ended = {.serial = task->serial, .results = task->results | code};
  // Whole kinds of link are avoided only for the task in which they failed.
  for (int i = 0, kept = 0; i < TASK_AVOIDED_LINKS; i++)
    if (task->avoided[i] > LOPE_LINK_MOVE + 1) ended.avoided[kept++] = task->avoided[i];
  if (code == LOPE_TASK_REACHED || code == LOPE_TASK_ALREADY_THERE) {
    ended.object = task->object;
    ended.point = task->point;
    ended.radius = task->radius;
    ended.goal = task->goal;
    ended.waypoints[0] = point_between(task->goal, a->c->body.position);
  }
  *task = ended;
  actor_emit(a, (lope_event){.type = LOPE_EVENT_TASK_FINISHED, .name = tasks_code_name(code), .message = message});
}

void tasks_finish(lope_world *world, world_character *entry, lope_task_code code) {
  if (!entry->record->task.stage) return;
  actor a;
  world_actor(world, entry, &a);
  finish(&a, code, NULL);
}

// One character's task, for one tick or one call.
typedef struct errand {
  lope_world *world;
  actor a;
  character_task *task;
  nav_destination destination;
  world_character *escortee;
  bool already_there; // by a resolution in this tick
  bool aloft;         // the same: the object has no way to it, but follows a character who is off the ground
  lope_error *why;
} errand;

static void begin(errand *e, lope_world *world, world_character *entry) {
  e->world = world;
  world_actor(world, entry, &e->a);
  e->task = &entry->record->task;
  e->escortee = NULL;
  e->already_there = e->aloft = false;
  e->why = &world->answers.task_error;
  e->why->status = LOPE_OK;
}

static void end(const errand *e, lope_task_code code) {
  if (code) finish(&e->a, code, e->why->status ? e->why->message : NULL);
}

static bool find_escortee(errand *e) {
  e->escortee = world_find_character(e->world, e->task->escortee);
  e->destination.escortee = e->escortee ? e->escortee->record : NULL;
  return e->escortee && e->escortee->record->enabled;
}

static bool follows_one_aloft(const errand *e) {
  const nav_object *object = e->destination.object;
  if (object->leader != OBJECT_ON_CHARACTER) return false;
  const world_character *leader = world_find_character(e->world, object->leader_id);
  return !leader->record->body.grounded;
}

static lope_task_code resolve(errand *e, bool starting) {
  character_task *task = e->task;
  resolver_job job = {.destination = &e->destination};
  if (resolver_run(&e->a, &job, e->why)) return LOPE_TASK_MOVE_FAILED;
  const lope_resolution *found = &job.resolution;
  uint16_t before = task->point;
  task->resolve_in = e->a.rules->navigation.resolve_every;
  task->point = (uint16_t)(found->point + 1);
  e->already_there = found->already_there;
  if (starting) task->goal = found->position;
  if (starting && found->already_there) return LOPE_TASK_ALREADY_THERE;
  if (!nav_has_paths(e->world->stage.nav)) return LOPE_TASK_NO_NAVMESH;
  nav_route route = found->reachable ? tasks_route(e->world, &e->a, found->position) : (nav_route){0};
  if (route.path.count > 0) {
    walker_take_route(&e->a, &route, found->position, before == task->point);
    return LOPE_TASK_RUNNING;
  }
  // Where a body in the air will come down is not known yet.
  task->point = before;
  e->aloft = follows_one_aloft(e);
  bool falling = !e->a.c->body.grounded && e->a.c->mover == NAMES_NONE;
  return !starting && (falling || e->aloft) ? LOPE_TASK_RUNNING : LOPE_TASK_UNREACHABLE;
}

// Navigation knows only the world's frame.
static bool stands_upright(errand *e) {
  up_untwist(&e->a);
  if (!up_is_upright(e->a.c)) error_set(e->why, LOPE_REFUSED, "navigation is for characters whose up is +Y");
  return up_is_upright(e->a.c);
}

static lope_task_code start(errand *e, const lope_destination_def *def, bool escorts) {
  if (tasks_find_destination(e->world, e->a.rules, def, &e->destination, e->why)) return LOPE_TASK_UNKNOWN_DESTINATION;
  if (!stands_upright(e)) return LOPE_TASK_UNREACHABLE;
  e->task->part = e->destination.part;
  e->task->radius = (float)e->destination.radius;
  return escorts && !find_escortee(e) ? LOPE_TASK_ESCORTEE_UNAVAILABLE : resolve(e, true);
}

void tasks_start(lope_world *world, world_character *entry, const lope_destination_def *def,
                 const lope_character *escortee) {
  tasks_finish(world, entry, LOPE_TASK_CANCELLED);
  errand e;
  begin(&e, world, entry);
  e.task->stage = TASK_WALKING;
  e.task->serial++;
  e.task->results <<= TASK_RESULT_BITS;
  e.task->object = def->object.id;
  e.task->escortee = escortee ? escortee->id : 0;
  end(&e, start(&e, def, escortee != NULL));
}

// ---- Escorts

static float distance_to_escortee(const errand *e) {
  return glms_vec3_norm(point_between(e->a.c->body.position, up_position(e->escortee->record)));
}

static bool escortee_is_ahead(const errand *e) {
  actor other;
  world_actor(e->world, e->escortee, &other);
  nav_traveller traveller = nav_traveller_of(&other);
  nav_target goal = {e->task->goal, e->task->radius};
  nav_measure(e->world->stage.nav, &traveller, &goal, 1);
  if (goal.length >= 0) return goal.length < walker_remaining(e->a.c);
  // Off the mesh, there is only the straight line to go by.
  return point_length(point_sub(goal.position, traveller.position)) <
         point_length(point_sub(goal.position, e->a.c->body.position));
}

static void watch_escortee(errand *e, bool resolved) {
  const ruleset_navigation *rules = &e->a.rules->navigation;
  character_task *task = e->task;
  float distance = distance_to_escortee(e);
  if (task->waiting) {
    task->waiting = distance > rules->resume_distance && !(resolved && escortee_is_ahead(e));
  } else if (distance < rules->wait_distance) {
    task->lagged = 0;
  } else if (++task->lagged > rules->wait_delay && task->stage < TASK_AT_LINK) {
    task->waiting = !escortee_is_ahead(e);
    task->lagged = 0;
  }
}

// One who follows at a distance may never come within the radius, so being close by for a while counts too.
static bool escortee_has_arrived(errand *e) {
  const ruleset_navigation *rules = &e->a.rules->navigation;
  bool close_by =
      distance_to_escortee(e) <= rules->resume_distance && !character_senses(e->escortee->record, RULESET_MOVING);
  e->task->lagged = close_by ? e->task->lagged + 1 : 0;
  return e->already_there || e->task->lagged > rules->wait_delay + rules->resolve_every;
}

static lope_task_code wait_for_escortee(errand *e) {
  e->task->stalled = 0;
  return ++e->task->held_up > e->a.rules->navigation.escort_patience ? LOPE_TASK_ESCORTEE_UNAVAILABLE
                                                                     : LOPE_TASK_RUNNING;
}

// ---- A tick

static bool find_task_destination(errand *e) {
  if (tasks_find_object(e->world, e->task->object, &e->destination, e->why)) return false;
  e->destination.part = e->task->part;
  e->destination.radius = e->task->radius;
  return e->task->part < TASK_FIRST_COMPONENT + e->destination.object->def.component_count;
}

// The walker is where the object could last be reached.
static lope_task_code wait_for_landing(errand *e) {
  e->task->stage = TASK_WALKING;
  e->task->stalled = 0;
  e->task->waiting = false;
  return ++e->task->held_up > e->a.rules->navigation.link_wait ? LOPE_TASK_UNREACHABLE : LOPE_TASK_RUNNING;
}

static const character *find_character(const void *user, uint32_t id) {
  const world_character *entry = slots_find(&((const lope_world *)user)->characters.table, id);
  return entry ? entry->record : NULL;
}

static void ready_character(void *user, uint32_t id, actor *a) {
  lope_world *world = user;
  world_actor(world, world_find_character(world, id), a);
}

static lope_task_code steer(errand *e, const nav_roll *roll, int *turns) {
  character_task *task = e->task;
  e->a.wish = glms_vec3_zero();
  e->a.rise = 0;
  crossing_let_go(&e->a);
  if (!find_task_destination(e)) return LOPE_TASK_UNKNOWN_DESTINATION;
  if (!stands_upright(e)) return LOPE_TASK_UNREACHABLE;
  if (task->escortee && !find_escortee(e)) return LOPE_TASK_ESCORTEE_UNAVAILABLE;
  task->resolve_in -= task->resolve_in > 0;
  walker_advance(&e->a, roll);
  // To arrive is to be at the goal as it is now, and not as it was when last resolved.
  bool may_arrive = !task->waiting && walker_has_arrived(e->a.c);
  bool is_due = may_arrive || (task->resolve_in == 0 && task->stage == TASK_WALKING);
  bool resolves = is_due && planning_allows(task, turns, may_arrive || walker_needs_route(task));
  if (is_due && !resolves && task->backlog > 0 && (may_arrive || !walker_can_go_on(&e->a))) return LOPE_TASK_RUNNING;
  lope_task_code code = resolves ? resolve(e, false) : LOPE_TASK_RUNNING;
  if (code) return code;
  if (resolves) walker_advance(&e->a, roll);
  if (walker_has_arrived(e->a.c)) {
    if (e->aloft) return wait_for_landing(e);
    task->waiting = e->escortee && !escortee_has_arrived(e);
    return task->waiting ? wait_for_escortee(e) : LOPE_TASK_REACHED;
  }
  if (e->escortee) watch_escortee(e, resolves);
  if (task->waiting) return wait_for_escortee(e);
  if (walker_is_hopeless(&e->a)) {
    error_set(e->why, LOPE_REFUSED, "it has come no nearer for 90 s");
    return LOPE_TASK_MOVE_FAILED;
  }
  return walker_steer(&e->a, roll, (float)point_length(e->destination.object->def.size));
}

// A body that cannot move keeps its task for a while, in case it soon can.
static lope_task_code wait_for_body(errand *e) {
  if (++e->task->held_up <= e->a.rules->navigation.link_wait) return LOPE_TASK_RUNNING;
  error_set(e->why, LOPE_REFUSED, "the character %s", e->a.c->enabled ? "has no hull" : "is disabled");
  return LOPE_TASK_MOVE_FAILED;
}

static bool has_solid_walker(const world_characters *all) {
  for (uint32_t i = 0; all->any_solid && i < all->table.end; i++) {
    const world_character *entry = slots_at(&all->table, i);
    if (entry && entry->record->task.stage && entry->record->solid) return true;
  }
  return false;
}

bool tasks_steer(lope_world *world) {
  nav_roll roll = {find_character, ready_character, world};
  if (has_solid_walker(&world->characters) &&
      !traffic_reserve(&world->characters.traffic, &world->memory, world->characters.table.end))
    return false;
  int turns = planning_begin_tick(world);
  for (uint32_t i = 0; i < world->characters.table.end; i++) {
    world_character *entry = slots_at(&world->characters.table, i);
    if (!entry || !entry->record->task.stage) continue;
    errand e;
    begin(&e, world, entry);
    if (!entry->record->enabled || !entry->record->has_hull) {
      end(&e, wait_for_body(&e));
      continue;
    }
    end(&e, steer(&e, &roll, &turns));
    entry->steered = true;
    entry->wish = e.a.wish;
    entry->rise = (int8_t)e.a.rise;
    if (entry->record->solid && e.task->stage) traffic_join(&world->characters.traffic, &e.a, &entry->wish);
  }
  traffic_settle(&world->characters.traffic, &roll);
  return true;
}

const char *tasks_code_name(lope_task_code code) {
  static const char *const code_names[] = {"running",
                                           "reached",
                                           "already_there",
                                           "unreachable",
                                           "unknown_destination",
                                           "no_navmesh",
                                           "escortee_unavailable",
                                           "move_failed",
                                           "cancelled"};
  return (size_t)code < sizeof code_names / sizeof *code_names ? code_names[code] : "unknown";
}
