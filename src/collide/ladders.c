// Ladders: those that the host adds, and the columns of a grid's ladder cells.
#include "collide/ladders.h"

#include "base/digest.h"
#include "base/error.h"
#include "base/maths.h"
#include "collide/columns.h"
#include "collide/family.h"
#include "collide/order.h"

// A ladder that leans by more than 60 degrees is no longer one.
#define LEAST_UPRIGHT_Y 0.5

// How far from a climber's feet the column of cells that it holds can be.
#define CELL_REACH_METRES 2.5

static collide_bounds bounds_of(const collide_scene *scene, const collide_ladder *own) {
  collide_bounds bounds = bounds_around(own->position, (lope_vec3){own->width / 2, 0, own->width / 2});
  bounds.max.y += own->height;
  if (!own->carrier) return bounds;
  return bounds_grow(collide_bounds_to_world(collide_find(scene, own->carrier)->pose, bounds), own->width);
}

void collide_place_ladder(collide_scene *scene, uint32_t id) {
  const collide_ladder_slot *slot = slots_find(&scene->ladders, id);
  collide_index_update(&scene->ladder_index, slot->leaf, bounds_of(scene, &slot->own));
}

lope_status collide_add_ladder(collide_scene *scene, const lope_ladder_def *def, uint32_t *id, lope_error *error) {
  lope_status status = collide_check_point(def->position, "position", error);
  if (!status) status = collide_check_length(def->height, "height", error);
  if (!status) status = collide_check_length(def->width, "width", error);
  if (!status && !isfinite(def->yaw)) status = error_set(error, LOPE_BAD_ARGUMENT, "yaw %g must be finite", def->yaw);
  if (!status) status = collide_prepare_parent(scene, def->parent.id, error);
  if (!status && !collide_index_reserve(&scene->ladder_index, scene->ladders.count + 1))
    status = error_no_memory(error);
  collide_ladder_slot made = {{0, def->position, def->height, def->yaw, def->width, def->parent.id}};
  return collide_put(scene, LOPE_HANDLE_LADDER, &made, status, id, error);
}

static collide_mark mark(const collide_scene *scene, const void *item) {
  const collide_ladder_slot *slot = item;
  uint64_t shape = collide_ladder_identity(slot);
  return (collide_mark){shape, shape + collide_added_of(scene, slot->own.carrier)};
}

static void enter(collide_scene *scene, void *item, uint32_t id) {
  collide_ladder_slot *slot = item;
  slot->own.id = id;
  collide_count_still(scene, (lope_thing){LOPE_HANDLE_LADDER, id}, mark(scene, slot), 1);
  slot->leaf = collide_index_add(&scene->ladder_index, id, bounds_of(scene, &slot->own));
  collide_adopt(scene, slot->own.carrier, (lope_thing){LOPE_HANDLE_LADDER, id});
}

static void leave(collide_scene *scene, void *item) {
  const collide_ladder_slot *slot = item;
  collide_count_still(scene, (lope_thing){LOPE_HANDLE_LADDER, slot->own.id}, mark(scene, slot), -1);
  collide_index_remove(&scene->ladder_index, slot->leaf);
  collide_disown(scene, slot->own.carrier, (lope_thing){LOPE_HANDLE_LADDER, slot->own.id});
}

const collide_kind_of_thing collide_ladder_kind = {"ladder", mark, enter, leave, NULL};

lope_ladder_def collide_ladder_def(const collide_scene *scene, uint32_t id) {
  const collide_ladder_slot *slot = slots_find(&scene->ladders, id);
  const collide_ladder *own = &slot->own;
  lope_thing_info label = collide_label_of(&scene->labels, (lope_thing){LOPE_HANDLE_LADDER, id});
  return (lope_ladder_def){
      sizeof(lope_ladder_def), own->position,       own->height, own->yaw, own->width, {own->carrier}, label.name,
      label.properties,        label.property_count};
}

uint64_t collide_ladder_identity(const collide_ladder_slot *ladder) {
  const collide_ladder *own = &ladder->own;
  lope_vec3 figures = {own->height, own->yaw, own->width};
  return digest_seal(own->carrier != 0, digest_point(digest_point(1, own->position), figures));
}

// From its carrier's frame to the climber's, and upright at the height `y`.
static bool stand_up(const collide_scene *scene, const lope_quat *frame, collide_ladder own, double y,
                     collide_ladder *ladder) {
  *ladder = own;
  if (!own.carrier && !frame) return true;
  const collide_collider *carrier = collide_find(scene, own.carrier);
  lope_pose pose = collide_pose_in(frame, carrier ? carrier->pose : (lope_pose){.rotation.w = 1});
  lope_quat rotation = pose.rotation;
  lope_vec3 up = collide_rotate(rotation, (lope_vec3){0, 1, 0}), foot = collide_to_world(pose, own.position);
  if (up.y < 0) { // it is climbed from its other end
    foot = point_along(foot, up, own.height);
    up = point_scale(up, -1);
  }
  if (up.y < LEAST_UPRIGHT_Y || (carrier && carrier->moving && scene->only_still)) return false;
  lope_vec3 back = collide_rotate(rotation, (lope_vec3){maths_sin(own.yaw), 0, maths_cos(own.yaw)});
  ladder->position = point_along(foot, up, bounds_clamp((y - foot.y) / up.y, 0, own.height));
  ladder->position.y = foot.y;
  ladder->height *= up.y;
  if (collide_is_turned(rotation)) ladder->yaw = maths_atan2(back.x, back.z);
  return true;
}

static double gap_to(const collide_ladder *ladder, lope_vec3 place) {
  lope_vec3 offset = point_sub(place, ladder->position);
  double sine = maths_sin(ladder->yaw), cosine = maths_cos(ladder->yaw);
  lope_vec3 local = {offset.x * cosine - offset.z * sine, offset.y, offset.x * sine + offset.z * cosine};
  return bounds_gap((collide_bounds){{-ladder->width / 2, 0, 0}, {ladder->width / 2, ladder->height, 0}},
                    bounds_at(local));
}

// ---- Searches

typedef struct search {
  const collide_scene *scene;
  const lope_quat *frame;
  lope_vec3 place;
  double reach;
  uint32_t after;
  collide_ladder best; // its id is 0 until one is found
  double gap;          // to that, among columns
} search;

// Ties go by place and then by grid, so that the order in which they come does not matter.
static void try_column(void *user, const collide_ladder *column) {
  search *s = user;
  collide_ladder ladder;
  if (!stand_up(s->scene, s->frame, *column, s->place.y, &ladder)) return;
  lope_vec3 a = ladder.position, b = s->best.position;
  double gap = gap_to(&ladder, s->place);
  bool first = a.y != b.y   ? a.y < b.y
               : a.x != b.x ? a.x < b.x
               : a.z != b.z ? a.z < b.z
                            : ladder.carrier < s->best.carrier;
  if (gap > s->gap || (gap == s->gap && s->best.id && !first)) return;
  s->gap = gap;
  s->best = ladder;
}

static void try_grid(void *user, uint32_t id) {
  search *s = user;
  const collide_collider *collider = collide_find(s->scene, id);
  collide_bounds local =
      collide_bounds_to_local(collide_pose_in(s->frame, collider->pose), bounds_grow(bounds_at(s->place), s->reach));
  collide_each_column(s->scene, collider, local, try_column, s);
}

static bool nearest_column(const collide_scene *scene, const lope_quat *frame, lope_vec3 place, double reach,
                           collide_ladder *ladder) {
  search s = {scene, frame, place, reach, .gap = reach};
  if (scene->ladder_grid_count)
    collide_each_near(scene, bounds_grow(bounds_at(collide_from_frame(frame, place)), reach), try_grid, &s);
  if (s.best.id) *ladder = s.best;
  return s.best.id != 0;
}

bool collide_find_ladder(const collide_scene *scene, const lope_quat *frame, uint32_t id, lope_vec3 place,
                         collide_ladder *ladder) {
  if (id == COLLIDE_CELL_LADDER) return nearest_column(scene, frame, place, CELL_REACH_METRES, ladder);
  const collide_ladder_slot *slot = slots_find(&scene->ladders, id);
  return slot && stand_up(scene, frame, slot->own, place.y, ladder);
}

static void try_ladder(void *user, uint32_t id) {
  search *s = user;
  collide_ladder ladder;
  bool is_later = !s->after || (id != s->after && collide_ladder_precedes(s->scene, s->after, id));
  if (is_later && (!s->best.id || collide_ladder_precedes(s->scene, id, s->best.id)) &&
      collide_find_ladder(s->scene, s->frame, id, s->place, &ladder) && gap_to(&ladder, s->place) <= s->reach)
    s->best = ladder;
}

bool collide_next_ladder(const collide_scene *scene, const lope_quat *frame, lope_vec3 place, double reach,
                         collide_ladder *ladder) {
  search s = {scene, frame, place, reach, ladder->id};
  if (s.after == COLLIDE_CELL_LADDER) return false;
  collide_index_query(&scene->ladder_index, bounds_grow(bounds_at(collide_from_frame(frame, place)), reach + 1e-4),
                      try_ladder, &s);
  if (!s.best.id) nearest_column(scene, frame, place, reach, &s.best);
  *ladder = s.best;
  return s.best.id != 0;
}

typedef struct listing {
  const collide_scene *scene;
  const lope_quat *frame;
  collide_bounds bounds; // in the world
  collide_ladder_visitor *visit;
  void *user;
} listing;

// One that comes up from a grid below is that grid's to list.
static void list_column(void *user, const collide_ladder *column) {
  const listing *list = user;
  collide_ladder ladder;
  if (column->position.y >= 0 && stand_up(list->scene, list->frame, *column, -HUGE_VAL, &ladder))
    list->visit(list->user, &ladder);
}

static void list_grid(void *user, uint32_t id) {
  listing *list = user;
  const collide_collider *collider = collide_find(list->scene, id);
  collide_bounds shared = bounds_overlap(list->bounds, bounds_grow(collider->bounds, 1));
  collide_each_column(list->scene, collider, collide_bounds_to_local(collider->pose, shared), list_column, list);
}

static void list_ladder(void *user, uint32_t id) {
  const listing *list = user;
  collide_ladder ladder;
  if (collide_find_ladder(list->scene, list->frame, id, (lope_vec3){0, -HUGE_VAL, 0}, &ladder))
    list->visit(list->user, &ladder);
}

void collide_each_ladder(const collide_scene *scene, const lope_quat *frame, collide_bounds bounds,
                         collide_ladder_visitor *visit, void *user) {
  bounds = collide_bounds_from_frame(frame, bounds);
  listing list = {scene, frame, bounds, visit, user};
  collide_index_query(&scene->ladder_index, bounds, list_ladder, &list);
  if (scene->ladder_grid_count) collide_each_near(scene, bounds, list_grid, &list);
}
