// A glTF scene: where its nodes, instances and skins put each mesh. In doubles, which cglm's matrices are not.
#include "base/vec.h"
#include "import/gltf/gltf.h"
#include "import/nodes.h"

const gltf_matrix gltf_identity = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};

static lope_vec3 transform_direction(const gltf_matrix *matrix, lope_vec3 v) {
  return point_add(point_add(point_scale(matrix->x, v.x), point_scale(matrix->y, v.y)), point_scale(matrix->z, v.z));
}

lope_vec3 gltf_transform(const gltf_matrix *matrix, lope_vec3 point) {
  return point_add(transform_direction(matrix, point), matrix->origin);
}

gltf_matrix gltf_multiply(const gltf_matrix *outer, gltf_matrix inner) {
  return (gltf_matrix){transform_direction(outer, inner.x), transform_direction(outer, inner.y),
                       transform_direction(outer, inner.z), gltf_transform(outer, inner.origin)};
}

static bool from_columns(gltf *file, const json *place, const double *m, gltf_matrix *matrix) {
  *matrix = (gltf_matrix){{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
  return fabs(m[3]) + fabs(m[7]) + fabs(m[11]) + fabs(m[15] - 1) < 1e-4 ||
         gltf_fail(file, place, "a matrix's last row must be 0 0 0 1 (glTF lists it column by column)");
}

// Translation, rotation and scale.
typedef struct parts {
  double t[3], r[4], s[3];
} parts;

static const parts unmoved = {.r = {0, 0, 0, 1}, .s = {1, 1, 1}};

static bool from_parts(gltf *file, const json *place, const parts *p, gltf_matrix *matrix) {
  double x = p->r[0], y = p->r[1], z = p->r[2], w = p->r[3], square = x * x + y * y + z * z + w * w;
  if (square == 0) return gltf_fail(file, place, "its rotation is all zeros");
  double k = 2 / square;
  *matrix = (gltf_matrix){
      point_scale((lope_vec3){1 - k * (y * y + z * z), k * (x * y + z * w), k * (x * z - y * w)}, p->s[0]),
      point_scale((lope_vec3){k * (x * y - z * w), 1 - k * (x * x + z * z), k * (y * z + x * w)}, p->s[1]),
      point_scale((lope_vec3){k * (x * z + y * w), k * (y * z - x * w), 1 - k * (x * x + y * y)}, p->s[2]),
      {p->t[0], p->t[1], p->t[2]}};
  return true;
}

bool gltf_local_matrix(gltf *file, const json *source, gltf_matrix *matrix) {
  if (json_member(source, "matrix")) {
    double columns[16] = {0};
    return gltf_numbers(file, source, "matrix", columns, 16) && from_columns(file, source, columns, matrix);
  }
  parts local = unmoved;
  return gltf_numbers(file, source, "translation", local.t, 3) && gltf_numbers(file, source, "rotation", local.r, 4) &&
         gltf_numbers(file, source, "scale", local.s, 3) && from_parts(file, source, &local, matrix);
}

// ---- The hierarchy --------------------------------------------------------------------------------------------------

static gltf_node *node_named(gltf *file, gltf_node *nodes, const json *index) {
  const json *source = gltf_item(file, index, "nodes");
  return source ? &nodes[gltf_index_of(file, source, "nodes")] : NULL;
}

static bool link_children(gltf *file, gltf_node *nodes, gltf_node *parent) {
  const json *children;
  if (!gltf_array(file, parent->source, "children", &children)) return false;
  for (size_t i = 0; i < children->count; i++) {
    gltf_node *child = node_named(file, nodes, &children->items[i]);
    if (!child) return false;
    if (child->parent) return gltf_fail(file, child->source, "is a child twice, but a node may have only one parent");
    child->parent = parent;
  }
  return true;
}

// The default scene, else the first; and every node where there is no scene.
static bool mark_scene(gltf *file, gltf_node *nodes, size_t count) {
  if (!json_member(&file->root, "scene") && gltf_count(file, "scenes") == 0) {
    for (size_t i = 0; i < count; i++) nodes[i].in_scene = true;
    return true;
  }
  const json first = {.type = JSON_NUMBER}, *chosen = json_member(&file->root, "scene"), *roots;
  const json *scene = gltf_item(file, chosen ? chosen : &first, "scenes");
  if (!scene || !gltf_array(file, scene, "nodes", &roots)) return false;
  for (size_t i = 0; i < roots->count; i++) {
    gltf_node *root = node_named(file, nodes, &roots->items[i]);
    if (!root) return false;
    root->in_scene = true;
  }
  return true;
}

// Places a node after its ancestors, which wait in `chain` so that a deep hierarchy needs no deep recursion.
static bool place_node(gltf *file, gltf_node *at, gltf_node **chain, size_t count) {
  size_t depth = 0;
  for (; at && !at->placed; at = at->parent) {
    if (depth == count) return gltf_fail(file, at->source, "is its own ancestor");
    chain[depth++] = at;
  }
  while (depth > 0) {
    at = chain[--depth];
    if (!gltf_local_matrix(file, at->source, &at->world)) return false;
    at->placed = true;
    if (!at->parent) continue;
    at->world = gltf_multiply(&at->parent->world, at->world);
    at->in_scene |= at->parent->in_scene;
  }
  return true;
}

gltf_node *gltf_place_nodes(gltf *file) {
  const json *sources;
  if (!gltf_array(file, &file->root, "nodes", &sources)) return NULL;
  size_t count = sources->count;
  gltf_node *nodes = memory_arena_new(&file->arena, count, sizeof *nodes);
  gltf_node **chain = memory_arena_new(&file->arena, count, sizeof(gltf_node *));
  if (!nodes || !chain) {
    import_no_memory(file->job);
    return NULL;
  }
  for (size_t i = 0; i < count; i++) nodes[i].source = &sources->items[i];
  for (size_t i = 0; i < count; i++)
    if (!link_children(file, nodes, &nodes[i])) return NULL;
  if (!mark_scene(file, nodes, count)) return NULL;
  for (size_t i = 0; i < count; i++)
    if (!place_node(file, &nodes[i], chain, count)) return NULL;
  return nodes;
}

// ---- Meshes ---------------------------------------------------------------------------------------------------------

static gltf_matrix *new_matrices(gltf *file, size_t count) {
  gltf_matrix *matrices = memory_arena_new(&file->arena, count, sizeof *matrices);
  if (!matrices) import_no_memory(file->job);
  return matrices;
}

bool gltf_read_skin(gltf *file, gltf_node *nodes, gltf_placement *placement) {
  const json *skin = gltf_follow(file, placement->node, "skin", "skins"), *joints;
  if (!skin || !gltf_array(file, skin, "joints", &joints)) return false;
  gltf_accessor binds = {0};
  if (json_member(skin, "inverseBindMatrices") && !gltf_accessor_open(file, skin, "inverseBindMatrices", 16, &binds))
    return false;
  gltf_matrix *matrices = new_matrices(file, joints->count);
  if (!matrices) return false;
  for (size_t i = 0; i < joints->count; i++) {
    const gltf_node *joint = node_named(file, nodes, &joints->items[i]);
    gltf_matrix bind = gltf_identity;
    double columns[16];
    if (!joint) return false;
    if (binds.source &&
        !(gltf_accessor_read(file, &binds, i, columns) && from_columns(file, binds.source, columns, &bind)))
      return false;
    matrices[i] = gltf_multiply(&joint->world, bind);
  }
  placement->joints = matrices;
  placement->joint_count = joints->count;
  return true;
}

bool gltf_read_instances(gltf *file, gltf_placement *placement, size_t most) {
  const json *attributes = json_member(gltf_extension(placement->node, GLTF_INSTANCING), "attributes");
  static const char *const keys[3] = {"TRANSLATION", "ROTATION", "SCALE"};
  gltf_accessor accessors[3] = {0};
  size_t count = 0;
  for (size_t k = 0; k < 3; k++) {
    if (!json_member(attributes, keys[k])) continue;
    if (!gltf_accessor_open(file, attributes, keys[k], k == 1 ? 4 : 3, &accessors[k])) return false;
    if (accessors[k].count > count) count = accessors[k].count;
  }
  if (!accessors[0].source && !accessors[1].source && !accessors[2].source) return true;
  if (count > IMPORT_MAX_TRIANGLES) return import_over_limit(file->job);
  if (count > most) return import_too_many_nodes(file->job);
  gltf_matrix *matrices = new_matrices(file, count);
  if (!matrices) return false;
  for (size_t i = 0; i < count; i++) {
    parts instance = unmoved;
    double *const numbers[3] = {instance.t, instance.r, instance.s};
    for (size_t k = 0; k < 3; k++)
      if (accessors[k].source && !gltf_accessor_read(file, &accessors[k], i, numbers[k])) return false;
    if (!from_parts(file, attributes, &instance, &matrices[i])) return false;
  }
  placement->instances = matrices;
  placement->instance_count = count;
  return true;
}

static bool add_node(gltf *file, gltf_node *nodes, const gltf_node *at) {
  if (!at->in_scene || !json_member(at->source, "mesh")) return true;
  gltf_placement placement = {.node = at->source, .world = &at->world, .instance_count = 1};
  placement.mesh = gltf_follow(file, at->source, "mesh", "meshes");
  if (!placement.mesh) return false;
  if (json_member(at->source, "skin") && !gltf_read_skin(file, nodes, &placement)) return false;
  return gltf_read_instances(file, &placement, SIZE_MAX) &&
         (placement.instance_count == 0 || gltf_add_mesh(file, &placement));
}

bool gltf_add_scene(gltf *file) {
  gltf_node *nodes = gltf_place_nodes(file);
  for (size_t i = 0, count = gltf_count(file, "nodes"); nodes && i < count; i++)
    if (!add_node(file, nodes, &nodes[i])) return false;
  return nodes != NULL;
}
