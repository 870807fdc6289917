// Volumes and ladders: the parts of a scene that a body meets but does not collide with.
#include "collide/volumes.h"

#include "base/error.h"
#include "base/maths.h"
#include "collide/labels.h"

// Two waters whose top and bottom are this near count as stacked.
#define STACK_GAP_METRES 1e-3
#define NARROWING_ROUNDS 48

static collide_bounds volume_bounds(const collide_volume *volume) { return (collide_bounds){volume->min, volume->max}; }

static void free_volume(const collide_scene *scene, const collide_volume *volume) {
  collide_free_labels(scene->memory, volume->tags);
  collide_free_labels(scene->memory, volume->gait);
}

lope_status collide_add_volume(collide_scene *scene, const lope_volume_def *def, uint32_t *id, lope_error *error) {
  collide_bounds bounds = bounds_around(def->center, point_scale(def->size, 0.5));
  collide_volume made = {.min = bounds.min,
                         .max = bounds.max,
                         .center = def->center,
                         .size = def->size,
                         .water = def->water,
                         .tag_count = def->tag_count};
  void *item = NULL;
  lope_status status = collide_check_point(def->center, "center", error);
  if (!status) status = collide_check_size(def->size, error);
  if (!status) status = collide_copy_tags(scene->memory, def->tags, def->tag_count, &made.tags, error);
  if (!status && def->gait) made.gait = memory_copy_string(scene->memory, def->gait);
  if (!status && ((def->gait && !made.gait) || !collide_index_reserve(&scene->volume_index, scene->volumes.count + 1)))
    status = error_no_memory(error);
  if (!status) status = collide_take_slot(&scene->volumes, "volume", id, &item, error);
  if (!item) {
    free_volume(scene, &made);
    return status;
  }
  made.id = *id;
  made.leaf = collide_index_add(&scene->volume_index, *id, bounds);
  *(collide_volume *)item = made;
  scene->water_count += made.water;
  return LOPE_OK;
}

void collide_remove_volume(collide_scene *scene, uint32_t id) {
  const collide_volume *volume = slots_find(&scene->volumes, id);
  if (!volume) return;
  scene->water_count -= volume->water;
  collide_index_remove(&scene->volume_index, volume->leaf);
  free_volume(scene, volume);
  slots_remove(&scene->volumes, id);
}

static lope_status check_length(double length, const char *what, lope_error *error) {
  if (length > 0 && length <= LOPE_MAX_COORDINATE) return LOPE_OK;
  return error_set(error, LOPE_BAD_ARGUMENT, "%s %g must be above 0 and at most %g m", what, length,
                   LOPE_MAX_COORDINATE);
}

lope_status collide_add_ladder(collide_scene *scene, const lope_ladder_def *def, uint32_t *id, lope_error *error) {
  void *item = NULL;
  lope_status status = collide_check_point(def->position, "position", error);
  if (!status) status = check_length(def->height, "height", error);
  if (!status) status = check_length(def->width, "width", error);
  if (!status && !isfinite(def->yaw)) status = error_set(error, LOPE_BAD_ARGUMENT, "yaw %g must be finite", def->yaw);
  if (!status && !collide_index_reserve(&scene->ladder_index, scene->ladders.count + 1))
    status = error_no_memory(error);
  if (!status) status = collide_take_slot(&scene->ladders, "ladder", id, &item, error);
  if (!item) return status;
  collide_bounds bounds = bounds_around(def->position, (lope_vec3){def->width / 2, 0, def->width / 2});
  bounds.max.y += def->height;
  *(collide_ladder *)item = (collide_ladder){.id = *id,
                                             .position = def->position,
                                             .height = def->height,
                                             .yaw = def->yaw,
                                             .width = def->width,
                                             .leaf = collide_index_add(&scene->ladder_index, *id, bounds)};
  return LOPE_OK;
}

void collide_remove_ladder(collide_scene *scene, uint32_t id) {
  const collide_ladder *ladder = slots_find(&scene->ladders, id);
  if (!ladder) return;
  collide_index_remove(&scene->ladder_index, ladder->leaf);
  slots_remove(&scene->ladders, id);
}

typedef struct search {
  const collide_scene *scene;
  lope_vec3 from, to;
  double reach, axis_length;
  uint32_t *ids;
  size_t count, capacity;
  uint32_t after;
  collide_volume_visitor *visit; // in place of `ids`
  void *user;
} search;

static void keep_lowest(search *s, uint32_t id) {
  size_t at = s->count;
  if (s->count < s->capacity) s->count++;
  for (; at > 0 && s->ids[at - 1] > id; at--)
    if (at < s->capacity) s->ids[at] = s->ids[at - 1];
  if (at < s->capacity) s->ids[at] = id;
}

static double gap_at(const search *s, collide_bounds box, double t) {
  return bounds_gap(box, bounds_at(point_lerp(s->from, s->to, t)));
}

// The gap to a box falls and then rises along a line, so thirds close in on its least.
static bool passes_within_reach(const search *s, collide_bounds box) {
  double low = 0, high = 1;
  if (gap_at(s, box, 1) <= s->reach) return true;
  if (!bounds_clip(bounds_grow(box, s->reach), s->from, point_sub(s->to, s->from), &low, &high)) return false;
  double length = point_length(point_sub(s->to, s->from));
  for (int round = 0; round < NARROWING_ROUNDS; round++) {
    double early = low + (high - low) / 3, late = high - (high - low) / 3;
    double early_gap = gap_at(s, box, early), late_gap = gap_at(s, box, late);
    double least = bounds_lesser(early_gap, late_gap);
    if (least <= s->reach) return true;
    if (least - (high - low) * length > s->reach) return false;
    if (early_gap < late_gap)
      high = late;
    else
      low = early;
  }
  return false;
}

static void try_volume(void *user, uint32_t id) {
  search *s = user;
  // Stretching the box down by the axis leaves only the foot sphere to test.
  const collide_volume *volume = slots_find(&s->scene->volumes, id);
  collide_bounds box = volume_bounds(volume);
  box.min.y -= s->axis_length;
  if (!passes_within_reach(s, box)) return;
  if (s->visit)
    s->visit(s->user, volume);
  else
    keep_lowest(s, id);
}

static void search_volumes(search *s, double height) {
  s->from.y += s->reach;
  s->to.y += s->reach;
  s->axis_length = bounds_greater(0, height - 2 * s->reach);
  collide_bounds bounds = bounds_grow(bounds_join(bounds_at(s->from), bounds_at(s->to)), s->reach + 1e-4);
  bounds.max.y += s->axis_length;
  collide_index_query(&s->scene->volume_index, bounds, try_volume, s);
}

size_t collide_volumes_touched(const collide_scene *scene, lope_vec3 from, lope_vec3 to, double radius, double height,
                               uint32_t *ids, size_t capacity) {
  if (!scene->volumes.count) return 0;
  search s = {scene, from, to, radius, .ids = ids, .capacity = capacity};
  search_volumes(&s, height);
  return s.count;
}

void collide_each_volume(const collide_scene *scene, lope_vec3 from, lope_vec3 to, double radius, double height,
                         collide_volume_visitor *visit, void *user) {
  if (scene->volumes.count) search_volumes(&(search){scene, from, to, radius, .visit = visit, .user = user}, height);
}

static void try_ladder(void *user, uint32_t id) {
  search *s = user;
  const collide_ladder *ladder = slots_find(&s->scene->ladders, id);
  lope_vec3 offset = point_sub(s->from, ladder->position);
  double sine = maths_sin(ladder->yaw), cosine = maths_cos(ladder->yaw);
  lope_vec3 local = {offset.x * cosine - offset.z * sine, offset.y, offset.x * sine + offset.z * cosine};
  collide_bounds face = {{-ladder->width / 2, 0, 0}, {ladder->width / 2, ladder->height, 0}};
  if (id > s->after && bounds_gap(face, bounds_at(local)) <= s->reach) keep_lowest(s, id);
}

size_t collide_ladders_near(const collide_scene *scene, lope_vec3 point, double reach, uint32_t after, uint32_t *ids,
                            size_t capacity) {
  if (!scene->ladders.count) return 0;
  search s = {.scene = scene, .from = point, .reach = reach, .ids = ids, .capacity = capacity, .after = after};
  collide_index_query(&scene->ladder_index, bounds_grow(bounds_at(point), reach + 1e-4), try_ladder, &s);
  return s.count;
}

typedef struct sounding {
  const collide_scene *scene;
  collide_bounds column;
  double top;
} sounding;

static void raise_surface(void *user, uint32_t id) {
  sounding *s = user;
  const collide_volume *volume = slots_find(&s->scene->volumes, id);
  if (volume->water && bounds_meet(volume_bounds(volume), s->column)) s->top = bounds_greater(s->top, volume->max.y);
}

bool collide_water_surface(const collide_scene *scene, lope_vec3 feet, double height, double *surface_y) {
  if (!scene->water_count) return false;
  sounding s = {scene, bounds_at(feet), -HUGE_VAL};
  s.column.max.y += height;
  for (double known = s.top;; known = s.top) {
    collide_index_query(&scene->volume_index, s.column, raise_surface, &s);
    if (s.top == known) break;
    s.column.min.y = s.top;
    s.column.max.y = s.top + STACK_GAP_METRES;
  }
  if (s.top <= feet.y) return false;
  *surface_y = s.top;
  return true;
}

typedef struct trace {
  const collide_scene *scene;
  lope_vec3 from, delta;
  double t;
  bool met;
} trace;

static void trace_volume(void *user, uint32_t id) {
  trace *line = user;
  const collide_volume *volume = slots_find(&line->scene->volumes, id);
  double enter = 0, leave = line->t;
  if (!volume->water || !bounds_clip(volume_bounds(volume), line->from, line->delta, &enter, &leave)) return;
  line->t = fabs(enter);
  line->met = true;
}

bool collide_trace_water(const collide_scene *scene, lope_vec3 from, lope_vec3 to, lope_vec3 *at,
                         bool *started_inside) {
  *started_inside = false;
  if (!scene->water_count) return false;
  trace line = {scene, from, point_sub(to, from), 1, false};
  collide_index_cast(&scene->volume_index, from, line.delta, &line.t, trace_volume, &line);
  if (!line.met) return false;
  *at = point_lerp(from, to, line.t);
  *started_inside = line.t == 0;
  return true;
}

bool collide_volume_def(const collide_scene *scene, uint32_t id, lope_volume_def *def) {
  const collide_volume *volume = slots_find(&scene->volumes, id);
  if (volume)
    *def = (lope_volume_def){sizeof *def,  volume->center,    volume->size, volume->water,
                             volume->tags, volume->tag_count, volume->gait};
  return volume != NULL;
}

bool collide_ladder_def(const collide_scene *scene, uint32_t id, lope_ladder_def *def) {
  const collide_ladder *ladder = slots_find(&scene->ladders, id);
  if (ladder) *def = (lope_ladder_def){sizeof *def, ladder->position, ladder->height, ladder->yaw, ladder->width};
  return ladder != NULL;
}
