// Water: that of volumes, and of grids' cells.
#include "collide/water.h"

#include "collide/shapes/grid.h"
#include "collide/volumes.h"

// Two waters whose top and bottom are this near count as stacked.
#define STACK_GAP_METRES 1e-3

static const collide_volume *find_water(const collide_scene *scene, uint32_t id) {
  const collide_volume *volume = slots_find(&scene->volumes, id);
  return volume->water && !(volume->moving && scene->only_still) ? volume : NULL;
}

// As `collide_grid_water`, in the world's frame, for a collider of any kind.
static bool grid_water(const collide_collider *collider, lope_vec3 from, lope_vec3 delta, double *enter,
                       double *leave) {
  const collide_grid *grid = collide_grid_of(collider->shape);
  return grid && grid->has_water &&
         collide_grid_water(grid, point_over(collide_to_local(collider->pose, from), collider->scale),
                            point_over(collide_unrotate(collider->pose.rotation, delta), collider->scale), enter,
                            leave);
}

typedef struct sounding {
  const collide_scene *scene;
  const lope_quat *frame;
  collide_bounds column;
  double top;
  uint32_t carrier;
} sounding;

static void raise_surface(sounding *s, double top, uint32_t carrier) {
  if (top > s->top || (top == s->top && carrier > s->carrier)) s->top = top, s->carrier = carrier;
}

static void sound_volume(void *user, uint32_t id) {
  sounding *s = user;
  const collide_volume *volume = find_water(s->scene, id);
  collide_volume room;
  if (volume) volume = collide_volume_in(s->frame, volume, &room);
  if (!volume || !bounds_meet(volume->bounds, s->column)) return;
  // Measured from the volume's own height, so that each sounding of it gives the same surface.
  lope_vec3 from = {s->column.min.x, volume->pose.position.y, s->column.min.z};
  double enter = s->column.min.y - from.y, leave = HUGE_VAL;
  if (volume->upright)
    raise_surface(s, volume->bounds.max.y, volume->parent);
  else if (collide_volume_clip(volume, from, (lope_vec3){0, 1, 0}, &enter, &leave) && from.y + enter <= s->column.max.y)
    raise_surface(s, from.y + leave, volume->parent);
}

static void sound_grid(void *user, uint32_t id) {
  sounding *s = user;
  collide_collider room;
  const collide_collider *collider = collide_collider_in(s->frame, collide_find(s->scene, id), &room);
  lope_vec3 from = {s->column.min.x, collider->pose.position.y, s->column.min.z};
  double enter = s->column.min.y - from.y, leave = s->column.max.y - from.y;
  if (grid_water(collider, from, (lope_vec3){0, 1, 0}, &enter, &leave)) raise_surface(s, from.y + leave, id);
}

static sounding sound(const collide_scene *scene, const lope_quat *frame, lope_vec3 feet, double height) {
  sounding s = {scene, frame, bounds_at(feet), -HUGE_VAL};
  s.column.max.y += height;
  for (double known = s.top; collide_has_water(scene); known = s.top) {
    collide_bounds around = collide_bounds_from_frame(frame, s.column);
    collide_index_query(&scene->volume_index, around, sound_volume, &s);
    if (scene->water_grid_count) collide_each_near(scene, around, sound_grid, &s);
    if (s.top == known) break;
    s.column.min.y = s.top;
    s.column.max.y = s.top + STACK_GAP_METRES;
  }
  return s;
}

bool collide_water_surface(const collide_scene *scene, const lope_quat *frame, lope_vec3 feet, double height,
                           double *surface_y) {
  double top = sound(scene, frame, feet, height).top;
  if (top > feet.y) *surface_y = top;
  return top > feet.y;
}

uint32_t collide_water_carrier(const collide_scene *scene, const lope_quat *frame, lope_vec3 feet, double height) {
  return sound(scene, frame, feet, height).carrier;
}

typedef struct trace {
  const collide_scene *scene;
  lope_vec3 from, delta;
  double t;
  bool met;
} trace;

static void trace_volume(void *user, uint32_t id) {
  trace *line = user;
  const collide_volume *volume = find_water(line->scene, id);
  double enter = 0, leave = line->t;
  if (!volume || !collide_volume_clip(volume, line->from, line->delta, &enter, &leave)) return;
  line->t = fabs(enter);
  line->met = true;
}

static void trace_grid(void *user, uint32_t id) {
  trace *line = user;
  double enter = 0, leave = line->t;
  if (!grid_water(collide_find(line->scene, id), line->from, line->delta, &enter, &leave)) return;
  line->t = fabs(enter);
  line->met = true;
}

bool collide_trace_water(const collide_scene *scene, lope_vec3 from, lope_vec3 to, lope_vec3 *at,
                         bool *started_inside) {
  *started_inside = false;
  if (!collide_has_water(scene)) return false;
  trace line = {scene, from, point_sub(to, from), 1, false};
  collide_index_cast(&scene->volume_index, from, line.delta, &line.t, trace_volume, &line);
  if (scene->water_grid_count) collide_each_near(scene, bounds_join(bounds_at(from), bounds_at(to)), trace_grid, &line);
  if (!line.met) return false;
  *at = point_lerp(from, to, line.t);
  *started_inside = line.t == 0;
  return true;
}
