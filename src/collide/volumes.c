// Volumes: boxes and spheres that act on a body which touches them.
#include "collide/volumes.h"

#include "base/digest.h"
#include "base/error.h"
#include "collide/family.h"
#include "collide/order.h"
#include "collide/shapes/round.h"

#define NARROWING_ROUNDS 48
#define MOST_BALLS 16

// A sphere is all that is within its radius of a box of no size.
static collide_bounds core_of(const collide_volume *volume) {
  return bounds_around((lope_vec3){0, 0, 0}, point_scale(volume->size, volume->radius > 0 ? 0 : 0.5));
}

static void take_bounds(collide_volume *volume) {
  volume->upright = !volume->moving && volume->radius == 0 && !collide_is_turned(volume->pose.rotation);
  volume->bounds = bounds_grow(collide_bounds_to_world(volume->pose, core_of(volume)), volume->radius);
}

const collide_volume *collide_volume_in(const lope_quat *frame, const collide_volume *volume, collide_volume *room) {
  if (!frame) return volume;
  *room = *volume;
  room->pose = collide_pose_in(frame, volume->pose);
  room->previous = volume->moving ? collide_pose_in(frame, volume->previous) : room->pose;
  take_bounds(room);
  return room;
}

double collide_volume_capacity(const collide_volume *volume) {
  double radius = volume->radius;
  return radius > 0 ? 4 * VEC_PI / 3 * radius * radius * radius : volume->size.x * volume->size.y * volume->size.z;
}

// Returns all that it passed through in this tick.
static collide_bounds measure(const collide_scene *scene, collide_volume *volume) {
  volume->previous = collide_previous_under(scene, volume->parent, volume->own);
  volume->pose = collide_pose_under(scene, volume->parent, volume->own);
  volume->moving = !collide_same_pose(volume->previous, volume->pose);
  take_bounds(volume);
  return bounds_join(volume->bounds,
                     bounds_grow(collide_bounds_to_world(volume->previous, core_of(volume)), volume->radius));
}

void collide_place_volume(collide_scene *scene, uint32_t id) {
  collide_volume *volume = slots_find(&scene->volumes, id);
  collide_index_update(&scene->volume_index, volume->leaf, measure(scene, volume));
}

static lope_status check_def(const lope_volume_def *def, lope_pose *pose, lope_error *error) {
  lope_status status = collide_check_point(def->center, "center", error);
  if (!collide_is_turned(pose->rotation) && pose->rotation.w == 0) pose->rotation.w = 1; // a def that was only zeroed
  if (!status) status = collide_check_pose(pose, error);
  if (!status && def->up.kind == LOPE_VOLUME_UP_DIRECTION)
    status = collide_check_up((lope_vec3[]){def->up.direction}, error);
  if (status) return status;
  if ((unsigned)def->up.kind > LOPE_VOLUME_UP_IN)
    return error_set(error, LOPE_BAD_ARGUMENT, "the kind of up, %d, is not a lope_volume_up_kind", (int)def->up.kind);
  if (def->radius == 0) return collide_check_size(def->size, error);
  if (!point_equal(def->size, (lope_vec3){1, 1, 1}))
    return error_set(error, LOPE_BAD_ARGUMENT, "a volume has a size or a radius, not both");
  return collide_check_length(def->radius, "radius", error);
}

lope_status collide_add_volume(collide_scene *scene, const lope_volume_def *def, uint32_t *id, lope_error *error) {
  collide_volume made = {.parent = def->parent.id,
                         .water = def->water,
                         .own = {def->center, def->rotation},
                         .size = def->size,
                         .radius = def->radius,
                         .drift = def->drift,
                         .up.kind = def->up.kind};
  if (def->up.kind == LOPE_VOLUME_UP_DIRECTION) made.up = def->up;
  lope_status status = check_def(def, &made.own, error);
  if (!status) status = collide_prepare_parent(scene, made.parent, error);
  if (!status)
    status = collide_copy_tags(scene->memory, (lope_tags){def->tags, def->tag_count}, false, &made.tags, error);
  if (!status && def->gait) made.gait = memory_copy_string(scene->memory, def->gait);
  if (!status && ((def->gait && !made.gait) || !collide_index_reserve(&scene->volume_index, scene->volumes.count + 1)))
    status = error_no_memory(error);
  return collide_put(scene, LOPE_HANDLE_VOLUME, &made, status, id, error);
}

static collide_mark mark(const collide_scene *scene, const void *item) {
  const collide_volume *volume = item;
  uint64_t shape = collide_volume_identity(volume);
  return (collide_mark){shape, shape + collide_added_of(scene, volume->parent)};
}

static void enter_volume(collide_scene *scene, void *item, uint32_t id) {
  collide_volume *volume = item;
  volume->id = id;
  volume->leaf = collide_index_add(&scene->volume_index, id, measure(scene, volume));
  collide_adopt(scene, volume->parent, (lope_thing){LOPE_HANDLE_VOLUME, id});
  scene->water_count += volume->water;
  scene->drift_count += collide_volume_drifts(volume);
  scene->up_count += volume->up.kind != LOPE_VOLUME_UP_NONE;
  collide_count_still(scene, (lope_thing){LOPE_HANDLE_VOLUME, id}, mark(scene, volume), 1);
}

static void leave_volume(collide_scene *scene, void *item) {
  const collide_volume *volume = item;
  scene->water_count -= volume->water;
  scene->drift_count -= collide_volume_drifts(volume);
  scene->up_count -= volume->up.kind != LOPE_VOLUME_UP_NONE;
  collide_count_still(scene, (lope_thing){LOPE_HANDLE_VOLUME, volume->id}, mark(scene, volume), -1);
  collide_index_remove(&scene->volume_index, volume->leaf);
  collide_disown(scene, volume->parent, (lope_thing){LOPE_HANDLE_VOLUME, volume->id});
}

static void release(collide_scene *scene, void *item) {
  const collide_volume *volume = item;
  collide_free_const(scene->memory, volume->tags.names);
  collide_free_const(scene->memory, volume->gait);
}

const collide_kind_of_thing collide_volume_kind = {"volume", mark, enter_volume, leave_volume, release};

lope_volume_def collide_volume_def(const collide_scene *scene, uint32_t id) {
  const collide_volume *volume = slots_find(&scene->volumes, id);
  lope_thing_info label = collide_label_of(&scene->labels, (lope_thing){LOPE_HANDLE_VOLUME, id});
  return (lope_volume_def){.struct_size = sizeof(lope_volume_def),
                           .center = volume->own.position,
                           .size = volume->size,
                           .water = volume->water,
                           .tags = volume->tags.names,
                           .tag_count = volume->tags.count,
                           .gait = volume->gait,
                           .radius = volume->radius,
                           .rotation = volume->own.rotation,
                           .parent = {volume->parent},
                           .drift = volume->drift,
                           .up = volume->up,
                           .name = label.name,
                           .properties = label.properties,
                           .property_count = label.property_count};
}

uint64_t collide_volume_identity(const collide_volume *volume) {
  uint64_t digest = digest_point(digest_point(1, volume->own.position), volume->size);
  if (volume->radius > 0) digest = digest_number(digest, volume->radius);
  if (collide_is_turned(volume->own.rotation)) digest = digest_pose(digest, volume->own);
  if (collide_volume_drifts(volume)) digest = digest_point(digest, volume->drift);
  if (volume->up.kind) digest = digest_point(digest_add(digest, volume->up.kind), volume->up.direction);
  return digest_seal(volume->water | (volume->parent != 0) << 1, digest);
}

lope_vec3 collide_volume_closest(const collide_volume *volume, lope_vec3 place) {
  lope_vec3 local = collide_to_local(volume->pose, place), core = bounds_closest(core_of(volume), local);
  double gap = point_length(point_sub(local, core));
  return gap <= volume->radius ? place : collide_to_world(volume->pose, point_lerp(core, local, volume->radius / gap));
}

bool collide_volume_clip(const collide_volume *volume, lope_vec3 from, lope_vec3 delta, double *enter, double *leave) {
  if (volume->upright) return bounds_clip(volume->bounds, from, delta, enter, leave);
  from = collide_to_local(volume->pose, from);
  delta = collide_unrotate(volume->pose.rotation, delta);
  return volume->radius > 0 ? collide_ball_clip(volume->radius, from, delta, enter, leave)
                            : bounds_clip(core_of(volume), from, delta, enter, leave);
}

// ---- What a body touches

// The gap to a box falls and then rises along a line, so thirds close in on its least.
static bool passes_within(collide_bounds box, lope_vec3 from, lope_vec3 to, double reach) {
  double low = 0, high = 1;
  if (bounds_gap(box, bounds_at(point_lerp(from, to, 1))) <= reach) return true;
  if (!bounds_clip(bounds_grow(box, reach), from, point_sub(to, from), &low, &high)) return false;
  double length = point_length(point_sub(to, from));
  for (int round = 0; round < NARROWING_ROUNDS; round++) {
    double early = low + (high - low) / 3, late = high - (high - low) / 3;
    double early_gap = bounds_gap(box, bounds_at(point_lerp(from, to, early)));
    double late_gap = bounds_gap(box, bounds_at(point_lerp(from, to, late)));
    double least = bounds_lesser(early_gap, late_gap);
    if (least <= reach) return true;
    if (least - (high - low) * length > reach) return false;
    if (early_gap < late_gap)
      high = late;
    else
      low = early;
  }
  return false;
}

typedef struct search {
  const collide_scene *scene;
  collide_passage way; // of the foot sphere's centre
  double axis_length;
  collide_volume_visitor *visit;
  void *user;
} search;

static lope_vec3 seen_from(const search *s, lope_pose pose, lope_vec3 point, double rise) {
  return collide_to_local(pose, collide_from_frame(s->way.frame, (lope_vec3){point.x, point.y + rise, point.z}));
}

// Exact where the way ends. On the way there, the hull is taken as a row of balls that overlap by half.
static bool touches_posed(const search *s, const collide_volume *volume, bool only_at_end) {
  collide_bounds core = core_of(volume);
  lope_pose start = s->way.during_tick ? volume->previous : volume->pose;
  double reach = s->way.radius + volume->radius;
  if (passes_within(core, seen_from(s, volume->pose, s->way.to, 0),
                    seen_from(s, volume->pose, s->way.to, s->axis_length), reach))
    return true;
  int gaps = (int)bounds_clamp(ceil(s->axis_length / s->way.radius), 1, MOST_BALLS);
  for (int i = 0; i <= gaps && !only_at_end; i++) {
    double rise = s->axis_length * i / gaps;
    if (passes_within(core, seen_from(s, start, s->way.from, rise), seen_from(s, volume->pose, s->way.to, rise), reach))
      return true;
  }
  return false;
}

static void try_volume(void *user, uint32_t id) {
  const search *s = user;
  collide_volume room;
  const collide_volume *own = slots_find(&s->scene->volumes, id);
  const collide_volume *volume = own->radius > 0 || own->moving ? own : collide_volume_in(s->way.frame, own, &room);
  // Stretching an upright box down by the axis leaves only the foot sphere to test.
  collide_bounds box = volume->bounds;
  box.min.y -= s->axis_length;
  bool held = false;
  for (size_t i = 0; i < s->way.held_count; i++) held |= s->way.held_by[i] == id;
  if (volume->upright ? passes_within(box, held ? s->way.to : s->way.from, s->way.to, s->way.radius)
                      : touches_posed(s, own, held))
    s->visit(s->user, own);
}

void collide_each_volume(const collide_scene *scene, collide_passage way, collide_volume_visitor *visit, void *user) {
  if (!scene->volumes.count) return;
  way.from.y += way.radius;
  way.to.y += way.radius;
  search s = {scene, way, bounds_greater(0, way.height - 2 * way.radius), visit, user};
  collide_bounds bounds = bounds_grow(bounds_join(bounds_at(way.from), bounds_at(way.to)), way.radius + 1e-4);
  bounds.max.y += s.axis_length;
  collide_index_query(&scene->volume_index, collide_bounds_from_frame(way.frame, bounds), try_volume, &s);
}

typedef struct id_list {
  const collide_scene *scene;
  uint32_t *ids;
  size_t count, capacity;
} id_list;

static void keep_first(void *user, const collide_volume *volume) {
  id_list *list = user;
  size_t at = list->count;
  if (list->count < list->capacity) list->count++;
  for (; at > 0 && collide_volume_precedes(list->scene, volume->id, list->ids[at - 1]); at--)
    if (at < list->capacity) list->ids[at] = list->ids[at - 1];
  if (at < list->capacity) list->ids[at] = volume->id;
}

// NOLINTNEXTLINE(readability-non-const-parameter): the list writes through it
size_t collide_volumes_touched(const collide_scene *scene, collide_passage way, uint32_t *ids, size_t capacity) {
  id_list list = {scene, ids, 0, capacity};
  collide_each_volume(scene, way, keep_first, &list);
  return list.count;
}
