// A broad phase. Each item has a key: its class of size, the bits of its centre's three coordinates in turn, and its
// id. A fork parts its items at the first bit in which their keys differ, so one set of items has just one tree.
#include "collide/index.h"

#include <float.h>

// A leaf that has moved is given this much room, so that it can move on for a while without a change to the tree.
#define ROOM_METRES 0.5

// A large item among small ones would swell every fork above it. Each class is this many times as large as the last.
#define SIZE_BITS 2
#define SIZE_RATIO 8

#define PLACE_BITS (3 * 32)
#define LEAF (SIZE_BITS + PLACE_BITS + 32)

// Levels are built round the origin. This puts it a third of the way into a cell of every size, and on no border.
#define ORIGIN_METRES 0x55555555

typedef struct float_box {
  float min[3], max[3];
} float_box;

typedef struct collide_index_node {
  float_box box;
  uint32_t parent;      // of a free node: the next free one
  uint32_t children[2]; // a leaf has its item's id in the first
  uint32_t bit;         // at which a fork parts its items, or LEAF
} node;

static float rounded(double value, double outward) {
  return (float)bounds_clamp(value + outward * (fabs(value) * FLT_EPSILON + FLT_MIN), -1e30, 1e30);
}

static float_box narrow(collide_bounds b) {
  return (float_box){{rounded(b.min.x, -1), rounded(b.min.y, -1), rounded(b.min.z, -1)},
                     {rounded(b.max.x, 1), rounded(b.max.y, 1), rounded(b.max.z, 1)}};
}

static collide_bounds widen(const float_box *box) {
  return (collide_bounds){{box->min[0], box->min[1], box->min[2]}, {box->max[0], box->max[1], box->max[2]}};
}

// ---- Keys

typedef struct key {
  uint32_t size, place[3], id;
} key;

static key key_of(const node *leaf) {
  key k = {.id = leaf->children[0]};
  for (int axis = 0; axis < 3; axis++) {
    double min = leaf->box.min[axis], max = leaf->box.max[axis];
    k.place[axis] = (uint32_t)bounds_clamp((min + max) / 2 + ORIGIN_METRES, 0, UINT32_MAX);
    uint32_t size = 0;
    for (double most = SIZE_RATIO; size + 1 < 1u << SIZE_BITS && max - min > most; most *= SIZE_RATIO) size++;
    if (size > k.size) k.size = size;
  }
  return k;
}

static uint32_t bit_of(const key *k, uint32_t bit) {
  if (bit < SIZE_BITS) return k->size >> (SIZE_BITS - 1 - bit) & 1;
  bit -= SIZE_BITS;
  return (bit < PLACE_BITS ? k->place[bit % 3] >> (31 - bit / 3) : k->id >> (31 - (bit - PLACE_BITS))) & 1;
}

static uint32_t leading_zeros(uint32_t word) {
  uint32_t count = 0;
  for (uint32_t half = 16; half; half /= 2)
    if (!(word >> (32 - half))) count += half, word <<= half;
  return count;
}

static uint32_t first_difference(const key *a, const key *b) {
  uint32_t place = (a->place[0] ^ b->place[0]) | (a->place[1] ^ b->place[1]) | (a->place[2] ^ b->place[2]);
  uint32_t bit = a->size != b->size ? 0
                 : place            ? SIZE_BITS + 3 * leading_zeros(place)
                                    : SIZE_BITS + PLACE_BITS + leading_zeros(a->id ^ b->id);
  while (bit < LEAF - 1 && bit_of(a, bit) == bit_of(b, bit)) bit++;
  return bit;
}

// ---- Edits

bool collide_index_reserve(collide_index *index, size_t items) {
  return memory_reserve_closely(index->memory, &index->nodes, &index->capacity, 2 * items + 1, sizeof(node));
}

void collide_index_free(collide_index *index) {
  memory_free(index->memory, index->nodes);
  *index = (collide_index){.memory = index->memory};
}

static uint32_t take_node(collide_index *index) {
  uint32_t taken = index->first_free;
  if (!taken) return ++index->end;
  index->first_free = index->nodes[taken].parent;
  return taken;
}

static void release_node(collide_index *index, uint32_t at) {
  index->nodes[at].parent = index->first_free;
  index->first_free = at;
}

static void replace_child(collide_index *index, uint32_t parent, uint32_t old, uint32_t with) {
  index->nodes[with].parent = parent;
  if (parent)
    index->nodes[parent].children[index->nodes[parent].children[1] == old] = with;
  else
    index->root = with;
}

static void refit_upward(node *nodes, uint32_t at) {
  for (bool changed = true; at && changed; at = nodes[at].parent) {
    const float_box *first = &nodes[nodes[at].children[0]].box, *second = &nodes[nodes[at].children[1]].box;
    float_box *box = &nodes[at].box;
    changed = false;
    for (int axis = 0; axis < 3; axis++) {
      float min = glm_min(first->min[axis], second->min[axis]), max = glm_max(first->max[axis], second->max[axis]);
      changed |= min != box->min[axis] || max != box->max[axis];
      box->min[axis] = min;
      box->max[axis] = max;
    }
  }
}

static void attach(collide_index *index, uint32_t leaf) {
  node *nodes = index->nodes;
  uint32_t sibling = index->root;
  if (!sibling) {
    replace_child(index, 0, 0, leaf);
    return;
  }
  key own = key_of(&nodes[leaf]);
  while (nodes[sibling].bit != LEAF) sibling = nodes[sibling].children[bit_of(&own, nodes[sibling].bit)];
  key likest = key_of(&nodes[sibling]);
  uint32_t bit = first_difference(&own, &likest), side = bit_of(&own, bit), fork = take_node(index);
  while (nodes[sibling].parent && nodes[nodes[sibling].parent].bit > bit) sibling = nodes[sibling].parent;
  nodes[fork] = (node){.box = nodes[sibling].box, .bit = bit};
  nodes[fork].children[side] = leaf;
  nodes[fork].children[!side] = sibling;
  replace_child(index, nodes[sibling].parent, sibling, fork);
  nodes[sibling].parent = nodes[leaf].parent = fork;
  refit_upward(nodes, fork);
}

static void detach(collide_index *index, uint32_t leaf) {
  node *nodes = index->nodes;
  uint32_t fork = nodes[leaf].parent;
  if (!fork) {
    index->root = 0;
    return;
  }
  uint32_t above = nodes[fork].parent;
  replace_child(index, above, fork, nodes[fork].children[nodes[fork].children[0] == leaf]);
  release_node(index, fork);
  refit_upward(nodes, above);
}

uint32_t collide_index_add(collide_index *index, uint32_t id, collide_bounds bounds) {
  uint32_t leaf = take_node(index);
  index->nodes[leaf] = (node){.box = narrow(bounds), .children = {id}, .bit = LEAF};
  attach(index, leaf);
  return leaf;
}

void collide_index_update(collide_index *index, uint32_t leaf, collide_bounds bounds) {
  collide_bounds held = widen(&index->nodes[leaf].box);
  if (bounds_hold(held, bounds) && bounds_hold(bounds_grow(bounds, 4 * ROOM_METRES), held)) return;
  detach(index, leaf);
  index->nodes[leaf].box = narrow(bounds_grow(bounds, ROOM_METRES));
  attach(index, leaf);
}

void collide_index_remove(collide_index *index, uint32_t leaf) {
  detach(index, leaf);
  release_node(index, leaf);
}

// ---- Queries

static inline bool meets(const float_box *a, const collide_bounds *b) {
  return a->min[0] <= b->max.x && a->max[0] >= b->min.x && a->min[2] <= b->max.z && a->max[2] >= b->min.z &&
         a->min[1] <= b->max.y && a->max[1] >= b->min.y;
}

static void query_node(const node *nodes, uint32_t at, const collide_bounds *bounds, collide_index_visitor *visit,
                       void *user) {
  for (; meets(&nodes[at].box, bounds); at = nodes[at].children[1]) {
    if (nodes[at].bit == LEAF) {
      visit(user, nodes[at].children[0]);
      return;
    }
    query_node(nodes, nodes[at].children[0], bounds, visit, user);
  }
}

void collide_index_query(const collide_index *index, collide_bounds bounds, collide_index_visitor *visit, void *user) {
  if (index->root) query_node(index->nodes, index->root, &bounds, visit, user);
}

static bool any_under(const node *nodes, uint32_t at, const collide_bounds *bounds, collide_index_test *test,
                      void *user) {
  if (!meets(&nodes[at].box, bounds)) return false;
  if (nodes[at].bit == LEAF) return test(user, nodes[at].children[0]);
  return any_under(nodes, nodes[at].children[0], bounds, test, user) ||
         any_under(nodes, nodes[at].children[1], bounds, test, user);
}

bool collide_index_any(const collide_index *index, collide_bounds bounds, collide_index_test *test, void *user) {
  return index->root && any_under(index->nodes, index->root, &bounds, test, user);
}

typedef struct cast {
  double from[3], inverse[3];
  const double *limit;
  collide_index_visitor *visit;
  void *user;
} cast;

// The margin keeps rounding from hiding an item that ties with the best so far.
static bool crosses(const cast *ray, const float_box *box) {
  double enter = 0, leave = *ray->limit;
  for (int axis = 0; axis < 3; axis++) {
    double first = (box->min[axis] - 1e-3 - ray->from[axis]) * ray->inverse[axis];
    double second = (box->max[axis] + 1e-3 - ray->from[axis]) * ray->inverse[axis];
    enter = bounds_greater(enter, bounds_lesser(first, second));
    leave = bounds_lesser(leave, bounds_greater(first, second));
  }
  return enter <= leave;
}

static void cast_node(const node *nodes, uint32_t at, const cast *ray) {
  while (crosses(ray, &nodes[at].box)) {
    const node *here = &nodes[at];
    if (here->bit == LEAF) {
      ray->visit(ray->user, here->children[0]);
      return;
    }
    // The nearer side goes first, since a hit there spares the other. So do large items, such as the ground.
    int first = here->bit < SIZE_BITS || ray->inverse[(here->bit - SIZE_BITS) % 3] < 0;
    cast_node(nodes, here->children[first], ray);
    at = here->children[!first];
  }
}

static double reciprocal(double value) { return fabs(value) > 1e-100 ? 1 / value : 1e100; }

void collide_index_cast(const collide_index *index, lope_vec3 from, lope_vec3 delta, const double *limit,
                        collide_index_visitor *visit, void *user) {
  if (!index->root) return;
  cast ray = {
      {from.x, from.y, from.z}, {reciprocal(delta.x), reciprocal(delta.y), reciprocal(delta.z)}, limit, visit, user};
  cast_node(index->nodes, index->root, &ray);
}

bool collide_index_detach(collide_index *index, memory_arena *arena) {
  return memory_arena_detach(arena, &index->nodes, index->capacity * sizeof *index->nodes);
}
