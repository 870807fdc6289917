// What the kinds of shape share: their lives, their surfaces, and rays at their faces.
#include "collide/shapes/shape.h"

#include "base/error.h"
#include "collide/shapes/box.h"
#include "collide/shapes/convex.h"
#include "collide/shapes/grid.h"
#include "collide/shapes/heightfield.h"
#include "collide/shapes/round.h"

// By `lope_shape`, which recordings hold.
static const collide_shape_type *const TYPES[] = {
    &collide_box_type,      &collide_mesh_type,   &collide_sphere_type,      &collide_capsule_type,
    &collide_cylinder_type, &collide_convex_type, &collide_heightfield_type, &collide_grid_type};

void *collide_shape_new(const lope_allocator *memory, const collide_shape_type *type, size_t size) {
  collide_shape *shape = memory_new(memory, 1, size);
  if (shape) *shape = (collide_shape){.type = type, .references = 1};
  return shape;
}

void collide_shape_release(const lope_allocator *memory, collide_shape *shape) {
  if (!shape || !shape->references || --shape->references) return;
  if (shape->type->free_parts) shape->type->free_parts(memory, shape);
  for (uint32_t i = 1; i <= shape->surface_count; i++) collide_free_const(memory, shape->surfaces[i].tags.names);
  memory_free(memory, shape->surfaces);
  collide_cells_free(memory, shape->cells);
  memory_free(memory, shape);
}

lope_status collide_shape_finish(const lope_allocator *memory, collide_shape *made, lope_status status,
                                 collide_shape **shape) {
  if (status) collide_shape_release(memory, made);
  *shape = status ? NULL : made;
  return status;
}

typedef struct tally {
  collide_search search;
  size_t count;
  double area;
} tally;

static void count_face(collide_search *search, const collide_face *face, uint32_t surface) {
  (void)surface;
  tally *sum = (tally *)search;
  sum->count++;
  sum->area += point_length(collide_face_front(face)) / 2;
}

void collide_shape_tally(collide_shape *shape, collide_bounds bounds, int sign) {
  tally sum = {{.bounds = bounds, .take = count_face}};
  shape->type->faces(shape, &sum.search);
  shape->triangle_count += sign > 0 ? sum.count : 0 - sum.count;
  shape->area += sign * sum.area;
}

// ---- Surfaces

lope_status collide_take_surfaces(const lope_allocator *memory, collide_shape *shape, const lope_tags *surfaces,
                                  size_t surface_count, const uint32_t *surface_of, size_t count, uint16_t **numbers,
                                  lope_error *error) {
  *numbers = NULL;
  if (!surface_count && !surface_of) return LOPE_OK;
  if (surface_count > COLLIDE_MAX_SURFACES)
    return error_set(error, LOPE_OVER_LIMIT, "there are %zu surfaces; the limit is %d", surface_count,
                     COLLIDE_MAX_SURFACES);
  if (surface_count && (!surfaces || !surface_of))
    return error_set(error, LOPE_BAD_ARGUMENT, "surfaces and surface_of must be given together");
  shape->surfaces = memory_new(memory, surface_count + 1, sizeof *shape->surfaces);
  *numbers = memory_new(memory, count, sizeof **numbers);
  if (!shape->surfaces || !*numbers) return error_no_memory(error);
  for (size_t i = 0; i < surface_count; i++) {
    lope_status status = collide_copy_tags(memory, surfaces[i], false, &shape->surfaces[i + 1].tags, error);
    if (status) return status;
    shape->surface_count++;
  }
  for (size_t i = 0; i < count; i++) {
    if (surface_of[i] > surface_count)
      return error_set(error, LOPE_BAD_ARGUMENT, "surface_of: item %zu of %zu is %u, but there are %zu surfaces", i + 1,
                       count, (unsigned)surface_of[i], surface_count);
    (*numbers)[i] = (uint16_t)surface_of[i];
  }
  return LOPE_OK;
}

// ---- Bytes

void collide_write_tags(lope_tags tags, bytes_writer *out) {
  bytes_put_count(out, tags.count);
  for (size_t i = 0; i < tags.count; i++) bytes_put_string(out, tags.names[i]);
}

void collide_write_surfaces(const collide_shape *shape, bytes_writer *out) {
  bytes_put_count(out, shape->surface_count);
  for (uint32_t i = 1; i <= shape->surface_count; i++) collide_write_tags(shape->surfaces[i].tags, out);
}

void *collide_read_list(bytes_reader *in, memory_arena *arena, size_t item_size, size_t *count) {
  *count = (size_t)bytes_get_count(in, in->left);
  void *items = memory_arena_new(arena, *count, item_size);
  if (!bytes_expect(in, items != NULL)) *count = 0;
  return items;
}

lope_tags collide_read_tags(bytes_reader *in, memory_arena *arena) {
  size_t count;
  const char **names = collide_read_list(in, arena, sizeof *names, &count);
  for (size_t i = 0; i < count; i++) names[i] = bytes_get_name(in);
  return (lope_tags){names, count};
}

const lope_tags *collide_read_surfaces(bytes_reader *in, memory_arena *arena, size_t *count) {
  lope_tags *surfaces = collide_read_list(in, arena, sizeof *surfaces, count);
  for (size_t i = 0; i < *count; i++) surfaces[i] = collide_read_tags(in, arena);
  return surfaces;
}

void collide_shape_write(const collide_shape *shape, bytes_writer *out) {
  bytes_put_count(out, shape->type->kind);
  if (shape->type->write) shape->type->write(shape, out);
}

// Notes whether an allocation failed, which a reader cannot tell from damage.
typedef struct watched_memory {
  const lope_allocator *memory;
  bool failed;
} watched_memory;

static void *reallocate_watched(void *user, void *block, size_t size) {
  watched_memory *watch = user;
  void *result = watch->memory->reallocate(watch->memory->user, block, size);
  watch->failed |= size && !result;
  return result;
}

lope_status collide_shape_read(const lope_allocator *memory, bytes_reader in, collide_shape **shape,
                               lope_error *error) {
  watched_memory watch = {memory, false};
  memory_arena arena = {.memory = &(lope_allocator){reallocate_watched, &watch}};
  *shape = NULL;
  const collide_shape_type *type = TYPES[bytes_get_count(&in, LOPE_SHAPE_GRID)];
  lope_status status = type->read(type, &in, &arena, shape, error);
  memory_arena_free(&arena);
  if (in.failed) status = watch.failed ? error_no_memory(error) : error_set(error, LOPE_BAD_FILE, "a shape is damaged");
  return collide_shape_finish(memory, *shape, status, shape);
}

// ---- Rays

bool collide_ray_offer(const collide_shape *shape, collide_ray *ray, double t, lope_vec3 outward, uint32_t surface) {
  if (t > ray->t || collide_sieve_passes(&ray->sieve, surface)) return false;
  if (ray->tops_only && (ray->one_way || (surface && shape->surfaces[surface].one_way))) {
    bool from_behind = point_dot(outward, ray->delta) > 0;
    if (from_behind ? shape->winding || -point_dot(outward, ray->up) < COLLIDE_TOP_Y
                    : point_dot(outward, ray->up) < COLLIDE_TOP_Y)
      return false;
  }
  ray->t = t;
  ray->normal = outward;
  ray->surface = surface;
  return ray->hit = true;
}

typedef struct march {
  collide_search search;
  const collide_shape *shape;
  collide_ray *ray;
} march;

static void try_face(collide_search *search, const collide_face *face, uint32_t surface) {
  const march *m = (march *)search;
  double t;
  if (collide_face_cast(face, m->ray->from, m->ray->delta, &t))
    collide_ray_offer(m->shape, m->ray, t, collide_outward(m->shape, face), surface);
}

void collide_march(const collide_shape *shape, collide_ray *ray, lope_vec3 cell) {
  double margin = 1e-6, enter = 0, leave = ray->t;
  if (!bounds_clip(bounds_grow(shape->bounds, margin), ray->from, ray->delta, &enter, &leave)) return;
  lope_vec3 cells = point_over(point_scale(ray->delta, leave - enter), cell);
  int steps = 1 + (int)bounds_greater(bounds_greater(fabs(cells.x), fabs(cells.y)), fabs(cells.z));
  march m = {{.tolerance = margin, .sieve = ray->sieve, .take = try_face}, shape, ray};
  for (int i = 0; i < steps; i++) {
    double start = enter + (leave - enter) * i / steps, end = enter + (leave - enter) * (i + 1) / steps;
    if (start > ray->t) return;
    m.search.bounds = bounds_grow(bounds_join(bounds_at(point_along(ray->from, ray->delta, start)),
                                              bounds_at(point_along(ray->from, ray->delta, end))),
                                  margin);
    shape->type->faces(shape, &m.search);
  }
}
