// A glTF file as plain nodes, with the meshes that they show.
#include "import/nodes.h"

#include <string.h>

#include "import/gltf/gltf.h"

typedef struct listing {
  gltf *file;
  gltf_node *nodes;
  size_t *mesh_of_node, *mesh_of_source; // places in the list of meshes, from 1
  size_t mesh_count, node_count;         // with the instances so far
  import_parts parts;
} listing;

const char *gltf_name(const json *object) {
  const json *name = json_member(object, "name");
  return name && name->type == JSON_STRING && *name->string ? name->string : NULL;
}

static void put_label(import_job *job, const json *source) {
  const json *extras = json_member(source, "extras");
  data_put_string(job->nodes, "name", gltf_name(source));
  if (extras && extras->type == JSON_OBJECT) import_put_json(job, "properties", extras);
}

// ---- Meshes

// A fault in a material is no obstacle, as it is none to a level.
static const char *material_of(const gltf *file, const json *primitive) {
  const json *index = json_member(primitive, "material");
  if (!index || index->type != JSON_NUMBER || index->number < 0 ||
      index->number >= (double)gltf_count(file, "materials"))
    return NULL;
  return gltf_name(&json_member(&file->root, "materials")->items[(size_t)index->number]);
}

static bool put_mesh(listing *list, gltf_placement *placement) {
  import_job *job = list->file->job;
  const json *primitives;
  if (!gltf_array(list->file, placement->mesh, "primitives", &primitives)) return false;
  list->parts.count = 0;
  for (size_t i = 0; i < 2 * primitives->count; i++) {
    const json *primitive = &primitives->items[i / 2];
    placement->edges = i % 2;
    import_part part = {NULL, material_of(list->file, primitive), job->level->triangle_count, 0, placement->edges};
    if (!gltf_add_primitive(list->file, primitive, placement) || !import_add_part(job, &list->parts, part))
      return false;
  }
  import_sort_parts(&list->parts);
  data_open(job->nodes, NULL, LOPE_DATA_TABLE);
  put_label(job, placement->mesh);
  bool put = import_put_mesh(job, list->parts.list, list->parts.count);
  data_close(job->nodes);
  return put;
}

// A node that bends its mesh, by a skin or by weights of its own, does not share it.
static bool list_mesh(listing *list, size_t index) {
  const gltf_node *node = &list->nodes[index];
  if (!node->in_scene || !json_member(node->source, "mesh")) return true;
  bool skinned = json_member(node->source, "skin");
  gltf_placement placement = {node->source, gltf_follow(list->file, node->source, "mesh", "meshes"),
                              skinned ? &node->world : &gltf_identity, .instance_count = 1};
  if (!placement.mesh || (skinned && !gltf_read_skin(list->file, list->nodes, &placement))) return false;
  size_t *number = skinned || json_member(node->source, "weights")
                       ? &list->mesh_of_node[index]
                       : &list->mesh_of_source[gltf_index_of(list->file, placement.mesh, "meshes")];
  bool is_new = *number == 0;
  if (is_new) *number = ++list->mesh_count;
  list->mesh_of_node[index] = *number;
  return !is_new || put_mesh(list, &placement);
}

// ---- Nodes

static void put_matrices(import_job *job, const char *key, const gltf_matrix *matrices, size_t count) {
  double *numbers = data_put_numbers(job->nodes, key, NULL, 12 * count);
  for (size_t i = 0; numbers && i < count; i++)
    import_matrix(job, (lope_vec3[]){matrices[i].x, matrices[i].y, matrices[i].z, matrices[i].origin},
                  numbers + 12 * i);
}

void gltf_convert(const import_job *job, gltf_path path, double *numbers) {
  lope_vec3 v = {numbers[0], numbers[1], numbers[2]};
  v = path == GLTF_TRANSLATION ? import_placed(job, v) : import_turned(job, v);
  if (path == GLTF_SCALE && job->def->up == LOPE_UP_Z) v.z = numbers[1];
  memcpy(numbers, &v, sizeof v);
}

// The hierarchy has been placed, so these numbers are sound.
static void put_own_pose(gltf *file, const json *source) {
  if (json_member(source, "matrix")) {
    gltf_matrix matrix;
    if (gltf_local_matrix(file, source, &matrix)) put_matrices(file->job, "matrix", &matrix, 1);
    return;
  }
  double parts[GLTF_WEIGHTS][4] = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
  for (gltf_path path = 0; path < GLTF_WEIGHTS; path++) {
    const gltf_path_facts *facts = &gltf_paths[path];
    gltf_numbers(file, source, facts->written, parts[path], facts->width);
    gltf_convert(file->job, path, parts[path]);
    data_put_numbers(file->job->nodes, facts->name, parts[path], facts->width);
  }
}

static bool put_instances(listing *list, const json *source) {
  gltf_placement placement = {source};
  if (!gltf_read_instances(list->file, &placement, IMPORT_MAX_NODES - list->node_count)) return false;
  if (placement.instances) put_matrices(list->file->job, "instances", placement.instances, placement.instance_count);
  list->node_count += placement.instance_count;
  return true;
}

static bool put_node(listing *list, size_t index) {
  const gltf_node *node = &list->nodes[index];
  import_job *job = list->file->job;
  data_writer *out = job->nodes;
  const json *children = json_member(node->source, "children");
  data_open(out, NULL, LOPE_DATA_TABLE);
  put_label(job, node->source);
  put_own_pose(list->file, node->source);
  put_matrices(job, "world", &node->world, 1);
  if (node->parent) data_put_number(out, "parent", (double)(node->parent - list->nodes + 1));
  double *numbers = children ? data_put_numbers(out, "children", NULL, children->count) : NULL;
  for (size_t i = 0; numbers && i < children->count; i++) numbers[i] = children->items[i].number + 1;
  if (!node->in_scene) data_put_boolean(out, "outside", true);
  size_t mesh = list->mesh_of_node[index];
  if (mesh) data_put_number(out, "mesh", (double)mesh);
  if (mesh && json_member(node->source, "skin")) data_put_boolean(out, "skinned", true);
  bool put = !mesh || put_instances(list, node->source);
  data_close(out);
  return put;
}

static bool put_list(listing *list, const char *key, bool (*put)(listing *list, size_t index)) {
  data_open(list->file->job->nodes, key, LOPE_DATA_LIST);
  for (size_t i = 0, count = gltf_count(list->file, "nodes"); i < count; i++)
    if (!put(list, i)) return false;
  data_close(list->file->job->nodes);
  return true;
}

bool gltf_put_nodes(gltf *file) {
  listing list = {file, gltf_place_nodes(file),
                  memory_arena_new(&file->arena, gltf_count(file, "nodes"), sizeof(size_t)),
                  memory_arena_new(&file->arena, gltf_count(file, "meshes"), sizeof(size_t))};
  if (!list.nodes) return false;
  list.node_count = gltf_count(file, "nodes");
  if (list.node_count > IMPORT_MAX_NODES) return import_too_many_nodes(file->job);
  if (!list.mesh_of_node || !list.mesh_of_source) return import_no_memory(file->job);
  data_put_string(file->job->nodes, "format", "gltf");
  bool put = (file->job->def->model ? gltf_put_rig(file, list.nodes) : put_list(&list, "meshes", list_mesh)) &&
             put_list(&list, "nodes", put_node) && gltf_put_animations(file);
  memory_free(file->job->memory, list.parts.list);
  return put;
}
