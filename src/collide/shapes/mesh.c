// A mesh's triangles, under a tree of bounds with four children to a node.
#include "collide/shapes/mesh.h"

#include <float.h>

#include "base/error.h"
#include "base/fetch.h"

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

#define WIDTH 4
#define BINS 12
// From this depth on a range is cut in half wherever that falls, which bounds the depth for any input.
#define CAREFUL_DEPTH 24
// A triangle thinner than this share of its length has no area that doubles can tell from rounding.
#define THINNEST 1e-12

typedef struct collide_mesh_node {
  float min[3][WIDTH], max[3][WIDTH]; // an unused child's are inside out
  uint32_t children[WIDTH];
  uint32_t leaves; // a bit for each child that is a face rather than a node
} node;

typedef struct float_box {
  float min[3], max[3];
} float_box;

static const float_box NOTHING = {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};

// Rounding keeps order, so two boxes that meet still do as floats.
static float_box narrow(collide_bounds bounds, lope_vec3 origin) {
  vec3s min = point_between(origin, bounds.min), max = point_between(origin, bounds.max);
  return (float_box){{min.x, min.y, min.z}, {max.x, max.y, max.z}};
}

// ---- Building -------------------------------------------------------------------------------------------------------

typedef struct item {
  float_box box;
  uint32_t given, kept; // its number among the def's triangles, and among those with area
} item;

typedef struct range {
  uint32_t first, count;
} range;

typedef struct builder {
  const lope_allocator *memory;
  item *items;
  node *nodes;
  size_t node_count, node_capacity;
} builder;

static void include(float_box *box, const float_box *other) {
  for (int axis = 0; axis < 3; axis++) {
    box->min[axis] = other->min[axis] < box->min[axis] ? other->min[axis] : box->min[axis];
    box->max[axis] = other->max[axis] > box->max[axis] ? other->max[axis] : box->max[axis];
  }
}

// How likely a query about as large as a body is to meet the box.
static double exposure(const float_box *box) {
  double volume = 1;
  for (int axis = 0; axis < 3; axis++) volume *= (double)box->max[axis] - (double)box->min[axis] + 2;
  return volume;
}

static float middle(const item *it, int axis) { return it->box.min[axis] + it->box.max[axis]; }

typedef struct binning {
  int axis;
  double low, scale;
} binning;

static int bin_of(const item *it, binning by) { return (int)(((double)middle(it, by.axis) - by.low) * by.scale); }

// Bins along the axis on which the items' middles spread furthest. The scale is 0 when they all coincide.
static binning choose_binning(const item *items, uint32_t count) {
  float_box spread = NOTHING;
  for (uint32_t i = 0; i < count; i++) {
    float x = middle(&items[i], 0), y = middle(&items[i], 1), z = middle(&items[i], 2);
    include(&spread, &(float_box){{x, y, z}, {x, y, z}});
  }
  int axis = 0;
  for (int other = 1; other < 3; other++)
    if (spread.max[other] - spread.min[other] > spread.max[axis] - spread.min[axis]) axis = other;
  double length = (double)spread.max[axis] - (double)spread.min[axis];
  return (binning){axis, spread.min[axis], length > 0 ? (BINS - 0.01) / length : 0};
}

// The first bin of the upper part, for the cut that a query is expected to cost least under.
static int cheapest_cut(const item *items, uint32_t count, binning by) {
  float_box boxes[BINS], joined = NOTHING;
  uint32_t counts[BINS] = {0}, total = 0;
  for (int bin = 0; bin < BINS; bin++) boxes[bin] = NOTHING;
  for (uint32_t i = 0; i < count; i++) {
    int bin = bin_of(&items[i], by);
    include(&boxes[bin], &items[i].box);
    counts[bin]++;
  }
  double upper_costs[BINS], least = DBL_MAX;
  for (int bin = BINS - 1; bin > 0; bin--) {
    include(&joined, &boxes[bin]);
    total += counts[bin];
    upper_costs[bin] = exposure(&joined) * total;
  }
  int best = 1;
  joined = NOTHING;
  total = 0;
  for (int bin = 1; bin < BINS; bin++) {
    include(&joined, &boxes[bin - 1]);
    total += counts[bin - 1];
    double cost = exposure(&joined) * total + upper_costs[bin];
    if (cost < least) least = cost, best = bin;
  }
  return best;
}

// Reorders two or more items into two parts, and returns the size of the first.
static uint32_t split(item *items, uint32_t count, int depth) {
  if (count <= WIDTH || depth >= CAREFUL_DEPTH) return count / 2;
  binning by = choose_binning(items, count);
  if (by.scale == 0) return count / 2;
  int cut = cheapest_cut(items, count, by);
  uint32_t lower = 0;
  for (uint32_t i = 0; i < count; i++) {
    if (bin_of(&items[i], by) >= cut) continue;
    item moved = items[i];
    items[i] = items[lower];
    items[lower++] = moved;
  }
  return lower;
}

// Cuts the largest part again and again, until there is one for each child or nothing is left to cut.
static int divide(item *items, range whole, int depth, range parts[WIDTH]) {
  parts[0] = whole;
  int count = 1;
  for (; count < WIDTH; count++) {
    int largest = 0;
    for (int i = 1; i < count; i++)
      if (parts[i].count > parts[largest].count) largest = i;
    range part = parts[largest];
    if (part.count < 2) break;
    uint32_t lower = split(items + part.first, part.count, depth);
    for (int i = count; i > largest + 1; i--) parts[i] = parts[i - 1];
    parts[largest].count = lower;
    parts[largest + 1] = (range){part.first + lower, part.count - lower};
  }
  return count;
}

static bool build_node(builder *b, range whole, int depth, float_box *bounds) {
  if (!memory_reserve(b->memory, &b->nodes, &b->node_capacity, b->node_count + 1, sizeof(node))) return false;
  size_t at = b->node_count++;
  range parts[WIDTH];
  int count = divide(b->items, whole, depth, parts);
  *bounds = NOTHING;
  b->nodes[at].leaves = 0;
  for (int i = 0; i < WIDTH; i++) {
    float_box box = NOTHING;
    uint32_t child = (uint32_t)b->node_count;
    if (i < count && parts[i].count == 1) {
      box = b->items[parts[i].first].box;
      child = parts[i].first;
      b->nodes[at].leaves |= 1u << i;
    } else if (i < count && !build_node(b, parts[i], depth + 1, &box)) {
      return false;
    }
    node *made = &b->nodes[at];
    made->children[i] = child;
    for (int axis = 0; axis < 3; axis++) made->min[axis][i] = box.min[axis], made->max[axis][i] = box.max[axis];
    include(bounds, &box);
  }
  return true;
}

static lope_vec3 vertex(const lope_mesh_def *def, size_t index) {
  const double *v = def->vertices + 3 * index;
  return (lope_vec3){v[0], v[1], v[2]};
}

// Returns the triangle's area, or 0 for one to drop.
static double read_face(const lope_mesh_def *def, size_t triangle, collide_face *face) {
  for (size_t i = 0; i < 3; i++) face->corners[i] = vertex(def, def->indices[3 * triangle + i]);
  lope_vec3 first = point_sub(face->corners[1], face->corners[0]);
  lope_vec3 second = point_sub(face->corners[2], face->corners[0]);
  lope_vec3 cross = point_cross(first, second);
  double length = point_length(cross);
  if (length <= THINNEST * (point_dot(first, first) + point_dot(second, second)) + 1e-24) return 0;
  double divisor = cross.y < 0 ? -length : length;
  face->normal = (lope_vec3){cross.x / divisor, cross.y / divisor, cross.z / divisor};
  return length / 2;
}

static lope_status check_def(const lope_mesh_def *def, lope_error *error) {
  if (def->triangle_count > COLLIDE_MESH_MAX_TRIANGLES)
    return error_set(error, LOPE_OVER_LIMIT, "the mesh has %zu triangles; the limit is %zu", def->triangle_count,
                     COLLIDE_MESH_MAX_TRIANGLES);
  if (def->vertex_count && !def->vertices) return error_set(error, LOPE_BAD_ARGUMENT, "vertices is NULL");
  if (def->triangle_count && !def->indices) return error_set(error, LOPE_BAD_ARGUMENT, "indices is NULL");
  for (size_t i = 0; i < def->vertex_count; i++) {
    if (!collide_check_point(vertex(def, i), "", NULL)) continue;
    char what[64];
    text name = text_in(what, sizeof what);
    text_add(&name, "vertex %zu of %zu", i + 1, def->vertex_count);
    return collide_check_point(vertex(def, i), what, error);
  }
  for (size_t i = 0; i < 3 * def->triangle_count; i++)
    if (def->indices[i] >= def->vertex_count)
      return error_set(error, LOPE_BAD_ARGUMENT,
                       "triangle %zu of %zu: index %u (counting from 0) is out of range for %zu vertices", i / 3 + 1,
                       def->triangle_count, (unsigned)def->indices[i], def->vertex_count);
  return LOPE_OK;
}

static void measure(const lope_mesh_def *def, collide_mesh *mesh, item *items) {
  collide_face face;
  for (uint32_t i = 0; i < def->triangle_count; i++) {
    double area = read_face(def, i, &face);
    if (area == 0) continue;
    collide_bounds bounds = bounds_of_triangle(face.corners);
    if (!mesh->count) mesh->bounds = bounds, mesh->origin = bounds.min;
    mesh->bounds = bounds_join(mesh->bounds, bounds);
    mesh->area += area;
    items[mesh->count] = (item){narrow(bounds, mesh->origin), i, mesh->count};
    mesh->count++;
  }
}

static bool build(builder *b, const lope_mesh_def *def, collide_mesh *mesh) {
  measure(def, mesh, b->items);
  if (!mesh->count) return true;
  float_box bounds;
  if (!build_node(b, (range){0, mesh->count}, 0, &bounds)) return false;
  mesh->nodes = memory_copy(b->memory, b->nodes, b->node_count * sizeof(node));
  mesh->faces = memory_new(b->memory, mesh->count, sizeof *mesh->faces);
  mesh->places = memory_new(b->memory, mesh->count, sizeof *mesh->places);
  if (!mesh->nodes || !mesh->faces || !mesh->places) return false;
  for (uint32_t i = 0; i < mesh->count; i++) {
    read_face(def, b->items[i].given, &mesh->faces[i]);
    mesh->places[b->items[i].kept] = i;
  }
  return true;
}

lope_status collide_mesh_create(const lope_allocator *memory, const lope_mesh_def *def, collide_mesh **mesh,
                                lope_error *error) {
  lope_status status = check_def(def, error);
  if (status) return status;
  builder b = {.memory = memory, .items = memory_new(memory, def->triangle_count, sizeof(item))};
  collide_mesh *made = memory_new(memory, 1, sizeof *made);
  bool built = made && b.items && build(&b, def, made);
  memory_free(memory, b.items);
  memory_free(memory, b.nodes);
  if (!built) {
    collide_mesh_destroy(memory, made);
    return error_no_memory(error);
  }
  *mesh = made;
  return LOPE_OK;
}

void collide_mesh_destroy(const lope_allocator *memory, collide_mesh *mesh) {
  if (!mesh) return;
  memory_free(memory, mesh->faces);
  memory_free(memory, mesh->places);
  memory_free(memory, mesh->nodes);
  memory_free(memory, mesh);
}

// ---- Queries --------------------------------------------------------------------------------------------------------

void collide_mesh_begin(collide_mesh_walk *walk, const collide_mesh *mesh, collide_bounds bounds) {
  float_box box = narrow(bounds, mesh->origin);
  for (int axis = 0; axis < 3; axis++) walk->min[axis] = box.min[axis], walk->max[axis] = box.max[axis];
  walk->nodes = mesh->nodes;
  walk->depth = mesh->count > 0;
  walk->pending[0] = 0;
}

// A bit for each child that meets the box.
static inline unsigned children_met(const node *at, const float_box *box) {
#if defined(__SSE2__)
#define MEETS_ALONG(axis)                                                                                              \
  _mm_and_ps(_mm_cmple_ps(_mm_loadu_ps(at->min[axis]), _mm_set1_ps(box->max[axis])),                                   \
             _mm_cmple_ps(_mm_set1_ps(box->min[axis]), _mm_loadu_ps(at->max[axis])))
  return (unsigned)_mm_movemask_ps(_mm_and_ps(_mm_and_ps(MEETS_ALONG(0), MEETS_ALONG(1)), MEETS_ALONG(2)));
#else
  unsigned met = (1u << WIDTH) - 1;
  for (int axis = 0; axis < 3; axis++)
    for (int i = 0; i < WIDTH; i++)
      met &= ~((unsigned)((at->min[axis][i] > box->max[axis]) | (at->max[axis][i] < box->min[axis])) << i);
  return met;
#endif
}

// Writes every child and keeps the wanted ones, since a branch on each could not be predicted.
static inline size_t append_children(const node *at, unsigned wanted, uint32_t *list, size_t count) {
  list[count] = at->children[0];
  list[count += wanted & 1] = at->children[1];
  list[count += wanted >> 1 & 1] = at->children[2];
  list[count += wanted >> 2 & 1] = at->children[3];
  return count + (wanted >> 3);
}

size_t collide_mesh_next(collide_mesh_walk *walk, uint32_t faces[COLLIDE_MESH_BATCH]) {
  const float_box box = {{walk->min[0], walk->min[1], walk->min[2]}, {walk->max[0], walk->max[1], walk->max[2]}};
  const node *nodes = walk->nodes;
  size_t count = 0, depth = walk->depth;
  while (depth > 0 && count <= COLLIDE_MESH_BATCH - WIDTH) {
    const node *at = &nodes[walk->pending[--depth]];
    unsigned met = children_met(at, &box), inner = met & ~at->leaves;
    count = append_children(at, met & at->leaves, faces, count);
    depth = append_children(at, inner, walk->pending, depth);
    // The root stands in for a child that is not wanted, again to spare a branch.
    for (int i = 0; i < WIDTH; i++) fetch_ahead(nodes + (size_t)at->children[i] * (inner >> i & 1), sizeof(node));
  }
  walk->depth = (uint32_t)depth;
  return count;
}

typedef struct cast {
  const collide_mesh *mesh;
  lope_vec3 from, delta;
  double start[3], inverse[3]; // in the nodes' frame
  double margin;               // for what the nodes lost in rounding
  double t;
  const collide_face *hit;
} cast;

// When the ray enters a child, or a value above 1 when it misses.
static double entry(const cast *ray, const node *at, int child) {
  if (at->min[0][child] > at->max[0][child]) return 2;
  double enter = 0, leave = ray->t;
  for (int axis = 0; axis < 3; axis++) {
    double first = ((double)at->min[axis][child] - ray->margin - ray->start[axis]) * ray->inverse[axis];
    double second = ((double)at->max[axis][child] + ray->margin - ray->start[axis]) * ray->inverse[axis];
    enter = bounds_greater(enter, bounds_lesser(first, second));
    leave = bounds_lesser(leave, bounds_greater(first, second));
  }
  return enter <= leave ? enter : 2;
}

static void cast_face(cast *ray, const collide_face *face) {
  double t;
  if (!collide_face_cast(face, ray->from, ray->delta, &t) || t > ray->t) return;
  if (t == ray->t && ray->hit && ray->hit < face) return;
  ray->t = t;
  ray->hit = face;
}

static void cast_node(cast *ray, const node *at) {
  double entries[WIDTH];
  for (int i = 0; i < WIDTH; i++) entries[i] = entry(ray, at, i);
  for (;;) {
    int nearest = 0;
    for (int i = 1; i < WIDTH; i++)
      if (entries[i] < entries[nearest]) nearest = i;
    if (entries[nearest] > ray->t) return;
    entries[nearest] = 2;
    uint32_t child = at->children[nearest];
    if (at->leaves >> nearest & 1)
      cast_face(ray, &ray->mesh->faces[child]);
    else
      cast_node(ray, &ray->mesh->nodes[child]);
  }
}

static double reciprocal(double value) { return fabs(value) > 1e-100 ? 1 / value : 1e100; }

const collide_face *collide_mesh_cast(const collide_mesh *mesh, lope_vec3 from, lope_vec3 delta, double *t) {
  if (!mesh->count) return NULL;
  lope_vec3 start = point_sub(from, mesh->origin), size = point_sub(mesh->bounds.max, mesh->bounds.min);
  cast ray = {.mesh = mesh,
              .from = from,
              .delta = delta,
              .start = {start.x, start.y, start.z},
              .inverse = {reciprocal(delta.x), reciprocal(delta.y), reciprocal(delta.z)},
              .margin = 1e-5 + (size.x + size.y + size.z) * (double)FLT_EPSILON,
              .t = *t};
  cast_node(&ray, mesh->nodes);
  *t = ray.t;
  return ray.hit;
}
