// Finds a convex hull by Quickhull. The points are first put on a lattice, on which every test is exact in 64 bits, so
// no input can tear the hull and every machine finds the same one. The faces then take the points as they were given.
#include "collide/shapes/convex.h"

#include "base/digest.h"
#include "base/error.h"

#define LATTICE_STEPS 1048575.0

// A point must lie this many steps outside a face to count, so that rounding to the lattice raises no slivers.
#define OUTSIDE_STEPS 2.0

#define NONE UINT32_MAX

typedef struct spot {
  int64_t x, y, z;
} spot;

typedef struct hull_point {
  spot at;
  uint32_t next;  // outside the same face
  uint32_t facet; // on the horizon: the new face whose first corner it is
} hull_point;

typedef struct facet {
  uint32_t corners[3]; // anticlockwise from outside
  uint32_t beyond[3];  // the face across the edge that starts at each corner
  uint32_t outside;    // the first of the points that lie outside it
  uint32_t next_seen;
  bool seen; // from a point that was added, and so no longer on the hull
} facet;

typedef struct hull {
  const lope_allocator *memory;
  hull_point *points;
  facet *facets;
  size_t point_count, facet_count, facet_capacity;
} hull;

static spot between(spot a, spot b) { return (spot){b.x - a.x, b.y - a.y, b.z - a.z}; }
static lope_vec3 widen(spot s) { return (lope_vec3){(double)s.x, (double)s.y, (double)s.z}; }

static spot normal_of(const hull *h, const uint32_t corners[3]) {
  spot start = h->points[corners[0]].at;
  spot a = between(start, h->points[corners[1]].at), b = between(start, h->points[corners[2]].at);
  return (spot){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// How many steps a point lies outside a face. The sign is exact.
static double height_over(const hull *h, const uint32_t corners[3], uint32_t point) {
  spot normal = normal_of(h, corners), to = between(h->points[corners[0]].at, h->points[point].at);
  int64_t volume = normal.x * to.x + normal.y * to.y + normal.z * to.z;
  return volume ? (double)volume / point_length(widen(normal)) : 0;
}

static bool add_facet(hull *h, facet made) {
  if (!memory_reserve(h->memory, &h->facets, &h->facet_capacity, h->facet_count + 1, sizeof made)) return false;
  made.outside = made.next_seen = NONE;
  h->facets[h->facet_count++] = made;
  return true;
}

// Gives a point to the first of the newest faces that it lies outside. Otherwise it is inside the hull for good.
static void assign(hull *h, uint32_t point, size_t first_facet) {
  for (facet *f = h->facets + first_facet; f < h->facets + h->facet_count; f++) {
    if (height_over(h, f->corners, point) <= OUTSIDE_STEPS) continue;
    h->points[point].next = f->outside;
    f->outside = point;
    return;
  }
}

// Four points that lie well apart, the last of them under the first three. False when all lie in one plane.
static bool find_start(const hull *h, uint32_t start[4]) {
  double most[] = {0, 0, 0};
  start[0] = start[1] = start[2] = start[3] = 0;
  for (int corner = 1; corner < 4; corner++)
    for (uint32_t i = 0; i < h->point_count; i++) {
      double far = corner == 1   ? point_length(widen(between(h->points[0].at, h->points[i].at)))
                   : corner == 2 ? point_length(widen(normal_of(h, (uint32_t[]){0, start[1], i})))
                                 : fabs(height_over(h, start, i));
      if (far > most[corner - 1]) most[corner - 1] = far, start[corner] = i;
    }
  if (height_over(h, start, start[3]) > 0) start[0] = start[1], start[1] = 0;
  return most[2] > 4 * OUTSIDE_STEPS;
}

// Links the faces that a point sees, starting from one of them.
static void mark_seen(hull *h, uint32_t first, uint32_t point) {
  h->facets[first].seen = true;
  for (uint32_t at = first, last = first; at != NONE; at = h->facets[at].next_seen)
    for (int edge = 0; edge < 3; edge++) {
      uint32_t other = h->facets[at].beyond[edge];
      if (h->facets[other].seen || height_over(h, h->facets[other].corners, point) <= 0) continue;
      h->facets[other].seen = true;
      last = h->facets[last].next_seen = other;
    }
}

// Joins the point to each edge between a face that it sees and one that it does not.
static bool raise_cone(hull *h, uint32_t first_seen, uint32_t point) {
  uint32_t first_new = (uint32_t)h->facet_count;
  for (uint32_t at = first_seen; at != NONE; at = h->facets[at].next_seen)
    for (int edge = 0; edge < 3; edge++) {
      uint32_t from = h->facets[at].corners[edge], to = h->facets[at].corners[(edge + 1) % 3];
      uint32_t kept = h->facets[at].beyond[edge], made = (uint32_t)h->facet_count;
      if (h->facets[kept].seen) continue;
      if (!add_facet(h, (facet){{from, to, point}, {kept}})) return false;
      h->points[from].facet = made;
      for (int k = 0; k < 3; k++)
        if (h->facets[kept].corners[k] == to) h->facets[kept].beyond[k] = made;
    }
  for (uint32_t at = first_new; at < h->facet_count; at++) {
    uint32_t following = h->facets[at].beyond[1] = h->points[h->facets[at].corners[1]].facet;
    h->facets[following].beyond[2] = at;
  }
  return true;
}

static bool add_farthest(hull *h, uint32_t from) {
  uint32_t farthest = h->facets[from].outside;
  for (uint32_t i = farthest; i != NONE; i = h->points[i].next)
    if (height_over(h, h->facets[from].corners, i) > height_over(h, h->facets[from].corners, farthest)) farthest = i;
  size_t first_new = h->facet_count;
  mark_seen(h, from, farthest);
  if (!raise_cone(h, from, farthest)) return false;
  for (uint32_t at = from; at != NONE; at = h->facets[at].next_seen)
    for (uint32_t i = h->facets[at].outside, next; i != NONE; i = next) {
      next = h->points[i].next;
      assign(h, i, first_new);
    }
  return true;
}

static bool wrap(hull *h, const uint32_t s[4]) {
  const facet first[] = {{{s[0], s[1], s[2]}, {1, 2, 3}},
                         {{s[1], s[0], s[3]}, {0, 3, 2}},
                         {{s[2], s[1], s[3]}, {0, 1, 3}},
                         {{s[0], s[2], s[3]}, {0, 2, 1}}};
  for (int i = 0; i < 4; i++)
    if (!add_facet(h, first[i])) return false;
  for (uint32_t i = 0; i < h->point_count; i++) assign(h, i, 0);
  for (uint32_t i = 0; i < h->facet_count; i++)
    if (!h->facets[i].seen && h->facets[i].outside != NONE && !add_farthest(h, i)) return false;
  return true;
}

static lope_vec3 given_point(const double *points, size_t i) {
  return (lope_vec3){points[3 * i], points[3 * i + 1], points[3 * i + 2]};
}

static void put_on_lattice(hull *h, const double *points) {
  collide_bounds all = bounds_at(given_point(points, 0));
  for (size_t i = 1; i < h->point_count; i++) all = bounds_join(all, bounds_at(given_point(points, i)));
  lope_vec3 size = point_sub(all.max, all.min);
  // Each axis has its own step, so that a thin slab keeps its detail; but not so fine as to give noise a thickness.
  double least = 1e-3 * point_length(size) + 1e-6;
  size = (lope_vec3){bounds_greater(size.x, least), bounds_greater(size.y, least), bounds_greater(size.z, least)};
  for (size_t i = 0; i < h->point_count; i++) {
    lope_vec3 at = point_scale(point_over(point_sub(given_point(points, i), all.min), size), LATTICE_STEPS);
    h->points[i].at = (spot){(int64_t)(at.x + 0.5), (int64_t)(at.y + 0.5), (int64_t)(at.z + 0.5)};
  }
}

static void make_solid(collide_shape *shape) {
  shape->dropped_count = 0;
  shape->type = &collide_convex_type;
  shape->winding = 1;
  shape->identity = digest_point(digest_point(digest_add(LOPE_SHAPE_CONVEX, shape->triangle_count), shape->bounds.min),
                                 shape->bounds.max);
}

static lope_status make_mesh(const hull *h, const double *points, collide_shape **shape, lope_error *error) {
  uint32_t *indices = memory_new(h->memory, h->facet_count, 3 * sizeof *indices);
  if (!indices) return error_no_memory(error);
  lope_mesh_def def = {.vertices = points, .vertex_count = h->point_count, .indices = indices};
  for (const facet *f = h->facets; f < h->facets + h->facet_count; f++)
    if (!f->seen) memcpy(indices + 3 * def.triangle_count++, f->corners, sizeof f->corners);
  lope_status status = collide_mesh_create(h->memory, &def, shape, error);
  memory_free(h->memory, indices);
  if (!status) make_solid(*shape);
  return status;
}

lope_status collide_convex_create(const lope_allocator *memory, const double *points, size_t count,
                                  collide_shape **shape, lope_error *error) {
  if (count > COLLIDE_MAX_HULL_POINTS)
    return error_set(error, LOPE_OVER_LIMIT, "the hull has %zu points; the limit is %zu", count,
                     COLLIDE_MAX_HULL_POINTS);
  if (count < 4) return error_set(error, LOPE_BAD_ARGUMENT, "a hull needs at least 4 points (got %zu)", count);
  lope_status status = collide_check_vertices(points, count, "points", "point", error);
  if (status) return status;
  hull h = {memory, memory_new(memory, count, sizeof *h.points), .point_count = count};
  if (!h.points) return error_no_memory(error);
  put_on_lattice(&h, points);
  uint32_t start[4];
  if (!find_start(&h, start))
    status = error_set(error, LOPE_BAD_ARGUMENT, "the hull is flat: its points lie in one plane; add a mesh instead");
  else
    status = wrap(&h, start) ? make_mesh(&h, points, shape, error) : error_no_memory(error);
  memory_free(memory, h.points);
  memory_free(memory, h.facets);
  return status;
}

// Nothing lies between its middle and a point that is inside.
static bool contains(const collide_shape *shape, lope_vec3 point, collide_sieve *sieve) {
  (void)sieve;
  lope_vec3 middle = ((const collide_mesh *)shape)->middle;
  collide_ray ray = {.from = middle, .delta = point_sub(point, middle), .t = 1};
  collide_mesh_cast(shape, &ray);
  return !ray.hit;
}

static lope_status read_convex(const collide_shape_type *type, bytes_reader *in, memory_arena *arena,
                               collide_shape **shape, lope_error *error) {
  lope_status status = collide_mesh_type.read(type, in, arena, shape, error);
  if (!status) make_solid(*shape);
  return status;
}

const collide_shape_type collide_convex_type = {LOPE_SHAPE_CONVEX, collide_mesh_faces, collide_mesh_cast, contains,
                                                collide_mesh_free, collide_mesh_write, read_convex};
