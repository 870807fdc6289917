// Moves colliders. Each has poses of its own, in its parent's frame, and its place in the world follows from those.
#include "base/digest.h"
#include "base/error.h"
#include "collide/family.h"
#include "collide/history.h"

static collide_collider *find(const collide_scene *scene, uint32_t id) { return slots_find(&scene->colliders, id); }

// ---- Digests

// The scene does not tell 0 from -0, so a digest may not; nor does it tell a rotation from its negative.
static uint64_t digest_place(uint64_t digest, lope_pose pose) {
  lope_quat q = pose.rotation;
  double sign = (q.w != 0 ? q.w : q.x != 0 ? q.x : q.y != 0 ? q.y : q.z) < 0 ? -1 : 1;
  return digest_pose(digest, (lope_pose){point_add(pose.position, (lope_vec3){0, 0, 0}),
                                         {q.x * sign + 0.0, q.y * sign + 0.0, q.z * sign + 0.0, q.w * sign + 0.0}});
}

uint64_t collide_digest_place(const collide_collider *collider) {
  return digest_place(collide_identity(collider), collider->pose);
}

static uint64_t share_of(const collide_collider *collider) {
  collide_poses own = collide_own_poses(collider);
  uint64_t digest = digest_place(collide_identity(collider) + collide_parent(collider), own.pose);
  if (collide_has_new_belt(collider)) digest = digest_point(digest, collider->motion->surface_velocity);
  uint64_t share = digest_seal(collider->id,
                               collide_same_pose(own.previous, own.pose) ? digest : digest_place(digest, own.previous));
  return collide_same_pose(own.target, own.pose) ? share
                                                 : share + digest_seal(collider->id, digest_place(0, own.target));
}

uint64_t collide_hash(const collide_scene *scene) {
  uint64_t sum = scene->resting + scene->contents;
  for (size_t i = 0; i < scene->mover_count; i++) sum += share_of(find(scene, scene->movers[i]));
  return sum;
}

bool collide_has_moved(const collide_collider *collider) {
  collide_poses own = collide_own_poses(collider);
  uint64_t first = digest_pose(0, collide_first_pose(collider));
  return digest_pose(0, own.previous) != first || digest_pose(0, own.pose) != first ||
         digest_pose(0, own.target) != first || collide_has_new_belt(collider);
}

static bool is_listed(const collide_collider *collider) { return collider->motion && collider->motion->listed; }

static void put_mover(collide_scene *scene, const collide_collider *collider, size_t place) {
  scene->movers[place] = collider->id;
  collider->motion->place = (uint32_t)place;
}

// ---- Parents and children

lope_status collide_prepare_parent(collide_scene *scene, uint32_t parent, lope_error *error) {
  if (!parent) return LOPE_OK;
  if (!find(scene, parent))
    return error_set(error, LOPE_STALE_HANDLE, "the parent, collider %u, was removed, or is not of this world", parent);
  int ancestors = 0;
  for (uint32_t id = parent; id; id = collide_parent(find(scene, id))) ancestors++;
  if (ancestors > COLLIDE_MAX_ANCESTORS)
    return error_set(error, LOPE_OVER_LIMIT, "a thing has at most %d ancestors", COLLIDE_MAX_ANCESTORS);
  collide_motion *motion = collide_allow_motion(scene, parent) ? find(scene, parent)->motion : NULL;
  return motion && memory_reserve(scene->memory, &motion->children, &motion->child_capacity, motion->child_count + 1,
                                  sizeof *motion->children)
             ? LOPE_OK
             : error_no_memory(error);
}

void collide_adopt(collide_scene *scene, uint32_t parent, lope_thing child) {
  collide_motion *motion = parent ? find(scene, parent)->motion : NULL;
  if (motion) motion->children[motion->child_count++] = child;
}

void collide_disown(collide_scene *scene, uint32_t parent, lope_thing child) {
  collide_motion *motion = parent ? find(scene, parent)->motion : NULL;
  if (!motion) return;
  lope_thing *last = &motion->children[--motion->child_count], *at = last;
  while (at->id != child.id || at->kind != child.kind) at--;
  *at = *last;
}

lope_pose collide_pose_under(const collide_scene *scene, uint32_t parent, lope_pose own) {
  return parent ? collide_compose(find(scene, parent)->pose, own) : own;
}

lope_pose collide_previous_under(const collide_scene *scene, uint32_t parent, lope_pose own) {
  return parent ? collide_compose(find(scene, parent)->motion->previous, own) : own;
}

// ---- Places in the world

static void measure(collide_collider *collider) {
  collide_bounds local = collide_local_bounds(collider);
  collider->bounds = collide_bounds_to_world(collider->pose, local);
  if (!collider->moving || !collider->motion) return;
  // A turning point bows out from the straight line between its two places.
  collide_motion *motion = collider->motion;
  double arm = point_length(bounds_center(local)) + point_length(bounds_half(local));
  double turn = collide_turn_bound(motion->previous.rotation, collider->pose.rotation);
  collide_bounds before = collide_bounds_to_world(motion->previous, local);
  motion->swept = bounds_grow(bounds_join(before, collider->bounds), arm * turn * turn / 4);
}

static collide_index *index_of(collide_scene *scene, const collide_collider *collider) {
  return collider->moving ? &scene->moving_index : &scene->still_index;
}

static void join_index(collide_scene *scene, collide_collider *collider) {
  collider->moving = !collide_same_pose(collide_previous(collider), collider->pose);
  measure(collider);
  collider->leaf =
      collide_index_add(index_of(scene, collider), collider->id, bounds_grow(collide_swept(collider), 1e-4));
  scene->carrying_count += collider->moving;
}

static void quit_index(collide_scene *scene, const collide_collider *collider) {
  collide_index_remove(index_of(scene, collider), collider->leaf);
  scene->carrying_count -= collider->moving;
}

void collide_remeasure(collide_scene *scene, collide_collider *collider) {
  quit_index(scene, collider);
  join_index(scene, collider);
}

static void set_place(collide_collider *collider, lope_pose previous, lope_pose pose) {
  collider->pose = pose;
  if (collider->motion) collider->motion->previous = previous;
}

// Takes a collider to where its own poses and its parent put it, and then its children.
static void place(collide_scene *scene, collide_collider *collider, collide_poses own) {
  uint32_t parent = collide_parent(collider);
  lope_pose previous = collide_previous_under(scene, parent, own.previous),
            pose = collide_pose_under(scene, parent, own.pose);
  bool stays = collide_same_pose(previous, collide_previous(collider)) && collide_same_pose(pose, collider->pose);
  if (stays && !collider->moving) {
    set_place(collider, previous, pose);
  } else if (collider->moving && collider->motion && !collide_same_pose(previous, pose)) {
    set_place(collider, previous, pose);
    measure(collider);
    collide_index_update(&scene->moving_index, collider->leaf, bounds_grow(collider->motion->swept, 1e-4));
  } else {
    collide_note_change(scene, collide_swept(collider));
    set_place(collider, previous, pose);
    collide_remeasure(scene, collider);
    collide_note_change(scene, collide_swept(collider));
  }
  for (size_t i = 0; collider->motion && i < collider->motion->child_count; i++) {
    lope_thing child = collider->motion->children[i];
    if (child.kind == LOPE_HANDLE_COLLIDER) place(scene, find(scene, child.id), find(scene, child.id)->motion->own);
    if (child.kind == LOPE_HANDLE_VOLUME) collide_place_volume(scene, child.id);
    if (child.kind == LOPE_HANDLE_LADDER) collide_place_ladder(scene, child.id);
    if (child.kind == LOPE_HANDLE_SPLINE) collide_place_spline(scene, child.id);
  }
}

void collide_enter(collide_scene *scene, collide_collider *collider) {
  collide_poses own = collide_own_poses(collider);
  uint32_t parent = collide_parent(collider);
  set_place(collider, collide_previous_under(scene, parent, own.previous), collide_pose_under(scene, parent, own.pose));
  join_index(scene, collider);
  collide_note_change(scene, collide_swept(collider));
  scene->resting += share_of(collider);
  if (collider->motion && (collider->motion->is_new || collide_has_moved(collider))) collide_list(scene, collider);
}

void collide_leave(collide_scene *scene, collide_collider *collider) {
  if (is_listed(collider))
    put_mover(scene, find(scene, scene->movers[--scene->mover_count]), collider->motion->place);
  else
    scene->resting -= share_of(collider);
  if (collider->motion) collider->motion->listed = false;
  quit_index(scene, collider);
  collide_note_change(scene, collide_swept(collider));
}

// ---- Moves

void collide_list(collide_scene *scene, collide_collider *collider) {
  if (is_listed(collider)) return;
  collide_note_poses(scene, collider);
  scene->resting -= share_of(collider);
  put_mover(scene, collider, scene->mover_count++);
  collider->motion->listed = true;
  collider->motion->before = (collide_rest){collider->motion->own.pose, collider->motion->surface_velocity};
}

void collide_move(collide_scene *scene, uint32_t id, lope_pose target) {
  collide_collider *collider = find(scene, id);
  if (!collider) return;
  collide_list(scene, collider);
  collider->motion->own.target = target;
}

void collide_teleport(collide_scene *scene, uint32_t id, lope_pose pose) {
  collide_restore(scene, id, (collide_poses){pose, pose, pose});
}

void collide_restore(collide_scene *scene, uint32_t id, collide_poses poses) {
  collide_collider *collider = find(scene, id);
  if (!collider) return;
  collide_list(scene, collider);
  collider->motion->own = poses;
  place(scene, collider, poses);
}

void collide_set_belt(collide_scene *scene, uint32_t id, lope_vec3 velocity) {
  collide_collider *collider = find(scene, id);
  if (point_equal(collider->motion->surface_velocity, velocity)) return;
  collide_list(scene, collider);
  scene->carrying_count -= collide_is_conveyor(collider);
  collider->motion->surface_velocity = point_add(velocity, (lope_vec3){0, 0, 0}); // so that no digest sees a -0
  scene->carrying_count += collide_is_conveyor(collider);
}

static bool has_listed_ancestor(const collide_scene *scene, const collide_collider *collider) {
  while (collide_parent(collider)) {
    collider = find(scene, collide_parent(collider));
    if (is_listed(collider)) return true;
  }
  return false;
}

void collide_begin_tick(collide_scene *scene) {
  for (size_t i = 0; i < scene->mover_count; i++) {
    collide_poses *own = &find(scene, scene->movers[i])->motion->own;
    own->previous = own->pose;
    own->pose = own->target;
  }
  for (size_t i = 0; i < scene->mover_count; i++) {
    collide_collider *collider = find(scene, scene->movers[i]);
    if (!has_listed_ancestor(scene, collider)) place(scene, collider, collider->motion->own);
  }
  size_t kept = 0;
  for (size_t i = 0; i < scene->mover_count; i++) {
    collide_collider *collider = find(scene, scene->movers[i]);
    collide_motion *motion = collider->motion;
    motion->is_new = false;
    motion->listed = !collide_same_pose(motion->own.previous, motion->own.pose);
    if (motion->listed)
      put_mover(scene, collider, kept++);
    else
      scene->resting += share_of(collider);
  }
  scene->mover_count = kept;
}

lope_vec3 collide_velocity_at(const collide_collider *collider, lope_vec3 place, double dt, bool on_surface) {
  lope_vec3 velocity = {0, 0, 0};
  if (collider->moving) {
    lope_vec3 before = collide_to_world(collider->motion->previous, collide_to_local(collider->pose, place));
    velocity = point_scale(point_sub(place, before), 1 / dt);
  }
  if (on_surface && collide_is_conveyor(collider))
    velocity = point_add(velocity, collide_rotate(collider->pose.rotation, collider->motion->surface_velocity));
  double speed = point_length(velocity);
  return speed > LOPE_MAX_SPEED ? point_scale(velocity, LOPE_MAX_SPEED / speed) : velocity;
}
