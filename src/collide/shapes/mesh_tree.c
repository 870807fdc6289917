// The tree of bounds over a mesh's triangles, with four children to a node: building it, walking it, and rays.
#include "collide/shapes/mesh_tree.h"

#include <float.h>

#include "base/bits.h"
#include "base/fetch.h"

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

#define WIDTH 4
#define BINS 12
#define FEW_FACES 16384 // whose nodes stay in the processor's cache
// From this depth on a range is cut in half wherever that falls, which bounds the depth for any input.
#define CAREFUL_DEPTH 24

typedef struct collide_mesh_node {
  float min[3][WIDTH], max[3][WIDTH]; // an unused child's are inside out
  uint32_t children[WIDTH];
  uint32_t leaves; // a bit for each child that is a face rather than a node
} node;

typedef collide_tree_box float_box;
typedef collide_tree_item item;

static const float_box NOTHING = {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};

// ---- Building -------------------------------------------------------------------------------------------------------

typedef struct range {
  uint32_t first, count;
} range;

typedef struct builder {
  const lope_allocator *memory;
  item *items;
  node *nodes;
  size_t node_count, node_capacity;
} builder;

// A box in the form that is quickest to join, since building is little else.
#if defined(__SSE2__)
typedef struct quick_box {
  __m128 min, max;
} quick_box;

static inline quick_box quick(const float_box *box) {
  __m128 last = _mm_loadu_ps((const float *)box + 2);
  return (quick_box){_mm_loadu_ps((const float *)box), _mm_shuffle_ps(last, last, _MM_SHUFFLE(3, 3, 2, 1))};
}

static inline float_box plain(quick_box box) {
  float min[4], max[4];
  _mm_storeu_ps(min, box.min);
  _mm_storeu_ps(max, box.max);
  return (float_box){{min[0], min[1], min[2]}, {max[0], max[1], max[2]}};
}

static inline quick_box join(quick_box a, quick_box b) {
  return (quick_box){_mm_min_ps(b.min, a.min), _mm_max_ps(b.max, a.max)};
}

static inline quick_box at_middle(quick_box box) {
  box.min = box.max = _mm_add_ps(box.min, box.max);
  return box;
}
#else
typedef float_box quick_box;
static inline quick_box quick(const float_box *box) { return *box; }
static inline float_box plain(quick_box box) { return box; }

static inline quick_box join(quick_box a, quick_box b) {
  for (int axis = 0; axis < 3; axis++) {
    a.min[axis] = b.min[axis] < a.min[axis] ? b.min[axis] : a.min[axis];
    a.max[axis] = b.max[axis] > a.max[axis] ? b.max[axis] : a.max[axis];
  }
  return a;
}

static inline quick_box at_middle(quick_box box) {
  for (int axis = 0; axis < 3; axis++) box.min[axis] = box.max[axis] = box.min[axis] + box.max[axis];
  return box;
}
#endif

// How likely a query about as large as a body is to meet the box.
static double exposure(quick_box joined) {
  float_box box = plain(joined);
  double volume = 1;
  for (int axis = 0; axis < 3; axis++) volume *= (double)box.max[axis] - (double)box.min[axis] + 2;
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
  quick_box middles = quick(&NOTHING);
  for (uint32_t i = 0; i < count; i++) middles = join(middles, at_middle(quick(&items[i].box)));
  float_box spread = plain(middles);
  int axis = 0;
  for (int other = 1; other < 3; other++)
    if (spread.max[other] - spread.min[other] > spread.max[axis] - spread.min[axis]) axis = other;
  double length = (double)spread.max[axis] - (double)spread.min[axis];
  return (binning){axis, spread.min[axis], length > 0 ? (BINS - 0.01) / length : 0};
}

// The first bin of the upper part, for the cut that a query is expected to cost least under.
static int cheapest_cut(const item *items, uint32_t count, binning by) {
  quick_box boxes[BINS], joined = quick(&NOTHING);
  uint32_t counts[BINS] = {0}, total = 0;
  for (int bin = 0; bin < BINS; bin++) boxes[bin] = joined;
  for (uint32_t i = 0; i < count; i++) {
    int bin = bin_of(&items[i], by);
    boxes[bin] = join(boxes[bin], quick(&items[i].box));
    counts[bin]++;
  }
  double upper_costs[BINS], least = DBL_MAX;
  for (int bin = BINS - 1; bin > 0; bin--) {
    joined = join(joined, boxes[bin]);
    total += counts[bin];
    upper_costs[bin] = exposure(joined) * total;
  }
  int best = 1;
  joined = quick(&NOTHING);
  total = 0;
  for (int bin = 1; bin < BINS; bin++) {
    joined = join(joined, boxes[bin - 1]);
    total += counts[bin - 1];
    double cost = exposure(joined) * total + upper_costs[bin];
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
  quick_box joined = quick(&NOTHING);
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
    joined = join(joined, quick(&box));
  }
  *bounds = plain(joined);
  return true;
}

bool collide_tree_build(const lope_allocator *memory, collide_mesh *mesh, collide_tree_item *items) {
  builder b = {.memory = memory, .items = items, .node_capacity = mesh->count / 2 + mesh->count / 8 + 1};
  b.nodes = memory_new_large(memory, b.node_capacity, sizeof(node));
  float_box bounds;
  if (b.nodes && build_node(&b, (range){0, mesh->count}, 0, &bounds))
    mesh->nodes = memory->reallocate(memory->user, b.nodes, b.node_count * sizeof(node));
  if (!mesh->nodes) memory_free(memory, b.nodes);
  return mesh->nodes != NULL;
}

// ---- Queries --------------------------------------------------------------------------------------------------------

void collide_mesh_begin(collide_mesh_walk *walk, const collide_mesh *mesh, collide_bounds bounds) {
  walk->box = collide_tree_narrow(bounds, mesh->origin);
  walk->nodes = mesh->nodes;
  walk->depth = mesh->count > 0;
  walk->fetches = mesh->count > FEW_FACES;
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

void collide_mesh_fetch_ahead(collide_mesh_walk *walk) {
  if (!walk->fetches) return;
  walk->fetches = false;
  uint32_t queue[2 * COLLIDE_MESH_BATCH + WIDTH];
  queue[0] = 0;
  for (size_t next = 0, end = walk->depth > 0; next < end && end <= 2 * (size_t)COLLIDE_MESH_BATCH; next++) {
    const node *at = &walk->nodes[queue[next]];
    for (unsigned inner = children_met(at, &walk->box) & ~at->leaves; inner; inner &= inner - 1) {
      queue[end] = at->children[bits_lowest(inner)];
      fetch_ahead(&walk->nodes[queue[end++]], sizeof(node));
    }
  }
}

static inline size_t walk_on(collide_mesh_walk *walk, uint32_t *faces, float_box *boxes) {
  const float_box box = walk->box;
  const node *nodes = walk->nodes;
  size_t count = 0, depth = walk->depth;
  while (depth > 0 && count <= COLLIDE_MESH_BATCH - WIDTH) {
    const node *at = &nodes[walk->pending[--depth]];
    unsigned met = children_met(at, &box), inner = met & ~at->leaves;
    size_t slot = count;
    for (unsigned rest = boxes ? met & at->leaves : 0; rest; rest &= rest - 1) {
      int i = bits_lowest(rest);
      boxes[slot++] =
          (float_box){{at->min[0][i], at->min[1][i], at->min[2][i]}, {at->max[0][i], at->max[1][i], at->max[2][i]}};
    }
    count = append_children(at, met & at->leaves, faces, count);
    depth = append_children(at, inner, walk->pending, depth);
    // The root stands in for a child that is not wanted, again to spare a branch.
    for (int i = 0; walk->fetches && i < WIDTH; i++)
      fetch_ahead(nodes + (size_t)at->children[i] * (inner >> i & 1), sizeof(node));
  }
  walk->depth = (uint32_t)depth;
  return count;
}

size_t collide_mesh_next(collide_mesh_walk *walk, uint32_t faces[COLLIDE_MESH_BATCH]) {
  return walk_on(walk, faces, NULL);
}

size_t collide_mesh_next_boxed(collide_mesh_walk *walk, uint32_t faces[COLLIDE_MESH_BATCH],
                               float_box boxes[COLLIDE_MESH_BATCH]) {
  return walk_on(walk, faces, boxes);
}

// A ray along one axis, in the nodes' frame. It meets the front of a box first, and starts a little early for a front
// and late for a back, to make up for all that floats lose.
typedef struct course {
  size_t front, back; // where those sides are in a node
  float early, late, inverse;
} course;

typedef struct cast {
  const collide_mesh *mesh;
  collide_ray *ray;
  course along[3];
  const collide_face *hit;
} cast;

static course course_along(size_t axis, double start, double delta, double margin) {
  size_t min = offsetof(node, min) + axis * sizeof(float[WIDTH]), max = min + offsetof(node, max) - offsetof(node, min);
  float inverse = fabs(delta) > 1e-30 ? (float)(1 / delta) : 1e30f;
  float below = (float)(start - margin), above = (float)(start + margin);
  return inverse < 0 ? (course){max, min, below, above, inverse} : (course){min, max, above, below, inverse};
}

static inline const float *side_of(const node *at, size_t offset) {
  return (const float *)(const void *)((const char *)at + offset);
}

// Stores when the ray enters each child, and returns a bit for each that it meets.
static inline unsigned children_hit(const cast *ray, const node *at, float enter[WIDTH]) {
#if defined(__SSE2__)
  __m128 first = _mm_setzero_ps(), last = _mm_set1_ps((float)ray->ray->t);
  for (const course *c = ray->along; c < ray->along + 3; c++) {
    __m128 front = _mm_sub_ps(_mm_loadu_ps(side_of(at, c->front)), _mm_set1_ps(c->early));
    __m128 back = _mm_sub_ps(_mm_loadu_ps(side_of(at, c->back)), _mm_set1_ps(c->late));
    first = _mm_max_ps(first, _mm_mul_ps(front, _mm_set1_ps(c->inverse)));
    last = _mm_min_ps(last, _mm_mul_ps(back, _mm_set1_ps(c->inverse)));
  }
  _mm_storeu_ps(enter, first);
  return (unsigned)_mm_movemask_ps(_mm_cmple_ps(first, last));
#else
  unsigned met = 0;
  for (int i = 0; i < WIDTH; i++) {
    float first = 0, last = (float)ray->ray->t;
    for (const course *c = ray->along; c < ray->along + 3; c++) {
      first = glm_max(first, (side_of(at, c->front)[i] - c->early) * c->inverse);
      last = glm_min(last, (side_of(at, c->back)[i] - c->late) * c->inverse);
    }
    enter[i] = first;
    met |= (unsigned)(first <= last) << i;
  }
  return met;
#endif
}

// Of faces that tie, the first in the tree wins, whichever is met first.
static void cast_face(cast *ray, uint32_t at) {
  const collide_mesh *mesh = ray->mesh;
  const collide_face *face = &mesh->faces[at];
  double t;
  if (!collide_face_cast(face, ray->ray->from, ray->ray->delta, &t) || t > ray->ray->t) return;
  if (t == ray->ray->t && ray->hit && ray->hit < face) return;
  if (collide_ray_offer(&mesh->shape, ray->ray, t, collide_outward(&mesh->shape, face), collide_mesh_surface(mesh, at)))
    ray->hit = face;
}

static void cast_node(cast *ray, const node *at) {
  float entries[WIDTH];
  for (unsigned left = children_hit(ray, at, entries); left;) {
    int nearest = bits_lowest(left);
    for (unsigned rest = left & (left - 1); rest; rest &= rest - 1)
      if (entries[bits_lowest(rest)] < entries[nearest]) nearest = bits_lowest(rest);
    if (entries[nearest] > ray->ray->t) return;
    left &= ~(1u << nearest);
    uint32_t child = at->children[nearest];
    if (at->leaves >> nearest & 1)
      cast_face(ray, child);
    else
      cast_node(ray, &ray->mesh->nodes[child]);
  }
}

void collide_mesh_cast(const collide_shape *shape, collide_ray *ray) {
  const collide_mesh *mesh = (const collide_mesh *)shape;
  if (!mesh->count) return;
  lope_vec3 start = point_sub(ray->from, mesh->origin), size = point_sub(shape->bounds.max, shape->bounds.min);
  double extent = size.x + size.y + size.z + fabs(start.x) + fabs(start.y) + fabs(start.z);
  double margin = 1e-5 + 4 * extent * (double)FLT_EPSILON;
  cast_node(&(cast){mesh,
                    ray,
                    {course_along(0, start.x, ray->delta.x, margin), course_along(1, start.y, ray->delta.y, margin),
                     course_along(2, start.z, ray->delta.z, margin)}},
            mesh->nodes);
}
