// Makes a rig, ticks it, and reads its body.
#include "explore/rig.h"

#include <string.h>

#include "collide/borrow.h"
#include "collide/tracks.h"
#include "collide/volumes.h"

#define FALLEN_METRES 2.0 // from the level's lowest point to the head

lope_status rig_create(rig *r, lope_world *model, const char *rules, const rig *like) {
  uint32_t index = world_pack_index(model, rules);
  const world_pack *pack = like                         ? like->world->packs.list
                           : index < model->packs.count ? &model->packs.list[index]
                                                        : NULL;
  lope_world_def def = {.rules = pack ? pack->name : rules,
                        .tick_rate = model->stage.tick_rate,
                        .allocator = model->memory,
                        .reader = model->host.reader,
                        .threads = 1};
  lope_status status = world_create(&def, pack ? &pack->sources : NULL, &r->world, &r->failure);
  if (status) return status;
  r->rules = r->world->packs.list->rules;
  r->borrowed.memory = &r->world->memory;
  return LOPE_OK;
}

void rig_free(rig *r) {
  if (!r->world) return;
  rig_give_back(r);
  world_destroy(r->world);
  r->world = NULL;
}

static collide_bounds bounds_of_level(const collide_scene *scene) {
  collide_bounds all = {{HUGE_VAL, HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}};
  for (uint32_t i = 0; i < scene->colliders.end; i++) {
    const collide_collider *collider = slots_at(&scene->colliders, i);
    if (collider) all = bounds_join(all, collider->bounds);
  }
  for (uint32_t i = 0; i < scene->volumes.end; i++) {
    const collide_volume *volume = slots_at(&scene->volumes, i);
    if (volume) all = bounds_join(all, volume->bounds);
  }
  return all.min.x <= all.max.x ? all : bounds_at((lope_vec3){0, 0, 0});
}

bool rig_borrow(rig *r, const lope_world *model) {
  lope_world *own = r->world;
  r->is_borrowing = true;
  r->scene = *own->stage.scene;
  r->objects = own->objects;
  own->objects = model->objects;
  // The solver's cache is keyed by the level's revisions, which start again with each loan.
  if (r->entry) *r->entry->cache = (solver_cache){0};
  return collide_borrow(own->stage.scene, model->stage.scene, &r->borrowed);
}

void rig_give_back(rig *r) {
  if (!r->is_borrowing) return;
  r->is_borrowing = false;
  *r->world->stage.scene = r->scene;
  r->world->objects = r->objects;
  memory_arena_free(&r->borrowed);
}

lope_status rig_spawn(rig *r, lope_world *model, const lope_character_def *def) {
  uint32_t id = 0;
  r->world->stage.tick = r->first_tick = model->stage.tick;
  if (world_spawn(r->world, def, &id)) return (r->failure = r->world->error).status;
  r->entry = world_find_character(r->world, id);
  r->c = r->entry->record;
  r->c->random = world_first_random(model, slots_next_id(&model->characters.table));
  r->origin = def->position;
  r->bounds = bounds_of_level(model->stage.scene);
  return LOPE_OK;
}

void rig_go(rig *r, const void *record, uint32_t age) {
  memcpy(r->c, record, rig_record_size(r));
  r->world->stage.tick = r->first_tick + age;
  r->stuck = r->crushed = r->dropped = false;
  if (rig_is_animated(r)) collide_pose_tracks(r->world->stage.scene, r->world->stage.tick);
}

static void take_event(rig *r, const lope_event *event) {
  r->stuck |= event->type == LOPE_EVENT_STUCK;
  r->crushed |= event->type == LOPE_EVENT_CRUSHED;
  r->dropped |= event->type == LOPE_EVENT_STEPPED && event->values->value.number < -r->rules->motor.step_height;
  if (event->type == LOPE_EVENT_SCRIPT_ERROR && !r->failure.status) {
    lope_vec3 at = up_position(r->c);
    error_set(&r->failure, LOPE_BAD_RULES, "a rule failed with the body at (%.2f, %.2f, %.2f): %s", at.x, at.y, at.z,
              event->message);
  }
}

bool rig_tick(rig *r, const lope_command *command) {
  if (r->failure.status) return false;
  r->stuck = r->crushed = r->dropped = false;
  input_set(r->c, command);
  if (world_tick(r->world)) r->failure = r->world->error;
  for (const lope_event *event; (event = events_next(&r->world->events, 0));) take_event(r, event);
  return !r->failure.status;
}

double rig_weariness(const rig *r) {
  const character_stat *stats = character_stats(r->c, &r->rules->shape);
  double spent = 0;
  for (int i = 0; i < ruleset_count(r->rules, RULESET_STAT); i++) {
    const ruleset_stat *stat = &r->rules->stats[i];
    if (stat->regen > 0 && stat->max > 0) spent += 1 - stats[i].value / stat->max;
  }
  return spent;
}

static lope_vec3 in_frame(const rig *r, vec3s point) { return up_from_world(r->c, point_offset(r->origin, point)); }

static bool cast(const rig *r, vec3s from, lope_vec3 way, lope_hit *hit) {
  return collide_raycast_in(r->world->stage.scene, up_frame(r->c), NULL, in_frame(r, from), way, hit);
}

bool rig_is_clear(const rig *r, vec3s from, vec3s way) { return !cast(r, from, vec_widen(way), &(lope_hit){0}); }

rig_ground rig_look_down(const rig *r, vec3s from, double metres, vec3s *ground) {
  lope_hit hit;
  if (!cast(r, from, (lope_vec3){0, -metres, 0}, &hit)) return RIG_NO_GROUND;
  *ground = point_between(r->origin, up_to_world(r->c, hit.position));
  return hit.normal.y >= r->rules->motor.min_ground_y ? RIG_GROUND : RIG_STEEP_GROUND;
}

bool rig_fits(const rig *r, vec3s point, float height) {
  actor a;
  world_actor(r->world, r->entry, &a);
  solver_hull hull = actor_hull(&a);
  hull.height = height;
  a.solver.cache = NULL;
  return solver_fits(&a.solver, &hull, in_frame(r, point));
}

double rig_height(const rig *r) {
  lope_vec3 up = vec_widen(rig_up(r)), half = bounds_half(r->bounds);
  return point_dot(point_sub(up_position(r->c), bounds_center(r->bounds)), up) + fabs(up.x) * half.x +
         fabs(up.y) * half.y + fabs(up.z) * half.z;
}

// A lift may have gone lower than the level was.
bool rig_has_fallen_out(const rig *r) {
  vec3s ground;
  return rig_height(r) < -(FALLEN_METRES + r->c->height) && !rig_is_held_up(r) &&
         !rig_look_down(r, rig_point(r), LOPE_MAX_SPEED, &ground);
}

lope_command rig_steer(const rig *r, vec3s way, uint64_t buttons) {
  ruleset_plane plane = r->rules->motor.plane;
  if (plane) {
    float right = (plane == RULESET_PLANE_XY ? way.x : -way.z) * (r->c->mirrored ? -1.0f : 1.0f);
    return (lope_command){.right = (float)((right > 0) - (right < 0)),
                          .yaw = plane == RULESET_PLANE_XY ? 0 : (float)(VEC_PI / 2),
                          .buttons = buttons};
  }
  bool goes = way.x != 0 || way.z != 0;
  return (lope_command){.forward = goes, .yaw = goes ? body_yaw_of(way) : r->c->input.yaw, .buttons = buttons};
}
