// A broad phase for things that come, go and move: a balanced tree of bounds.
#include "collide/index.h"

// A leaf that has moved is given this much room, so that it can move on for a while without a change to the tree.
#define ROOM_METRES 0.5

typedef struct collide_index_node {
  collide_bounds bounds;
  uint32_t parent; // of a free node: the next free one
  uint32_t children[2];
  uint32_t height; // 0 for a leaf
  uint32_t id;
} node;

bool collide_index_reserve(collide_index *index, size_t items) {
  return memory_reserve(index->memory, &index->nodes, &index->capacity, 2 * items + 1, sizeof(node));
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

static double girth(collide_bounds bounds) {
  lope_vec3 size = point_sub(bounds.max, bounds.min);
  return size.x + size.y + size.z;
}

static void refit(node *nodes, uint32_t at) {
  const node *first = &nodes[nodes[at].children[0]], *second = &nodes[nodes[at].children[1]];
  nodes[at].bounds = bounds_join(first->bounds, second->bounds);
  nodes[at].height = 1 + (first->height > second->height ? first->height : second->height);
}

static void replace_child(collide_index *index, uint32_t parent, uint32_t old, uint32_t with) {
  index->nodes[with].parent = parent;
  if (parent)
    index->nodes[parent].children[index->nodes[parent].children[1] == old] = with;
  else
    index->root = with;
}

static int taller_side(const node *nodes, uint32_t at) {
  return nodes[nodes[at].children[1]].height > nodes[nodes[at].children[0]].height;
}

// Where one child is much the taller, its own taller child changes places with the other.
static void balance(collide_index *index, uint32_t at) {
  node *nodes = index->nodes;
  int side = taller_side(nodes, at);
  uint32_t tall = nodes[at].children[side], low = nodes[at].children[!side];
  if (nodes[tall].height <= nodes[low].height + 1) return;
  uint32_t lifted = nodes[tall].children[taller_side(nodes, tall)];
  replace_child(index, tall, lifted, low);
  replace_child(index, at, low, lifted);
  refit(nodes, tall);
}

static void mend_upward(collide_index *index, uint32_t at) {
  for (; at; at = index->nodes[at].parent) {
    balance(index, at);
    refit(index->nodes, at);
  }
}

// Growth comes first; the small share of the size decides between two nodes that both hold the bounds.
static double cost_of_joining(const node *with, collide_bounds bounds) {
  return girth(bounds_join(with->bounds, bounds)) - 0.9 * girth(with->bounds);
}

static void attach(collide_index *index, uint32_t leaf) {
  node *nodes = index->nodes;
  uint32_t sibling = index->root;
  if (!sibling) {
    replace_child(index, 0, 0, leaf);
    return;
  }
  while (nodes[sibling].height) {
    const uint32_t *pair = nodes[sibling].children;
    collide_bounds bounds = nodes[leaf].bounds;
    sibling = pair[cost_of_joining(&nodes[pair[1]], bounds) < cost_of_joining(&nodes[pair[0]], bounds)];
  }
  uint32_t fork = take_node(index);
  nodes[fork] = (node){.children = {sibling, leaf}};
  replace_child(index, nodes[sibling].parent, sibling, fork);
  nodes[sibling].parent = nodes[leaf].parent = fork;
  mend_upward(index, fork);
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
  mend_upward(index, above);
}

uint32_t collide_index_add(collide_index *index, uint32_t id, collide_bounds bounds) {
  uint32_t leaf = take_node(index);
  index->nodes[leaf] = (node){.bounds = bounds, .id = id};
  attach(index, leaf);
  return leaf;
}

void collide_index_update(collide_index *index, uint32_t leaf, collide_bounds bounds) {
  collide_bounds held = index->nodes[leaf].bounds;
  if (bounds_hold(held, bounds) && bounds_hold(bounds_grow(bounds, 4 * ROOM_METRES), held)) return;
  detach(index, leaf);
  index->nodes[leaf].bounds = bounds_grow(bounds, ROOM_METRES);
  attach(index, leaf);
}

void collide_index_remove(collide_index *index, uint32_t leaf) {
  detach(index, leaf);
  release_node(index, leaf);
}

static void query_node(const node *nodes, uint32_t at, const collide_bounds *bounds, collide_index_visitor *visit,
                       void *user) {
  for (; bounds_meet(nodes[at].bounds, *bounds); at = nodes[at].children[1]) {
    if (!nodes[at].height) {
      visit(user, nodes[at].id);
      return;
    }
    query_node(nodes, nodes[at].children[0], bounds, visit, user);
  }
}

void collide_index_query(const collide_index *index, collide_bounds bounds, collide_index_visitor *visit, void *user) {
  if (index->root) query_node(index->nodes, index->root, &bounds, visit, user);
}

typedef struct cast {
  lope_vec3 from, delta;
  const double *limit;
  collide_index_visitor *visit;
  void *user;
} cast;

static void cast_node(const node *nodes, uint32_t at, const cast *ray) {
  double enter = 0, leave = *ray->limit;
  // The margin keeps rounding from hiding an item that ties with the best so far.
  if (!bounds_clip(bounds_grow(nodes[at].bounds, 1e-3), ray->from, ray->delta, &enter, &leave)) return;
  if (!nodes[at].height) {
    ray->visit(ray->user, nodes[at].id);
    return;
  }
  cast_node(nodes, nodes[at].children[0], ray);
  cast_node(nodes, nodes[at].children[1], ray);
}

void collide_index_cast(const collide_index *index, lope_vec3 from, lope_vec3 delta, const double *limit,
                        collide_index_visitor *visit, void *user) {
  if (index->root) cast_node(index->nodes, index->root, &(cast){from, delta, limit, visit, user});
}
