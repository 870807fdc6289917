// What it takes to draw an animated character: a glTF file's skins, and its primitives as they are bound to them.
#include "import/gltf/gltf.h"
#include "import/nodes.h"

// Primitives may share their accessors, so a small file can ask for any number.
#define MOST_NUMBERS 50000000u

typedef struct rig {
  gltf *file;
  data_writer *out;
  size_t number_count;
} rig;

// `*numbers` is NULL when memory has run out, which the writer reports in the end.
static bool put_accessor(rig *r, const char *key, const gltf_accessor *accessor, double **numbers) {
  if (accessor->count > (MOST_NUMBERS - r->number_count) / accessor->width)
    return gltf_over_limit(r->file, accessor->source, "a model's skins and parts may have at most %u numbers",
                           MOST_NUMBERS);
  r->number_count += accessor->count * accessor->width;
  *numbers = data_put_numbers(r->out, key, NULL, accessor->count * accessor->width);
  for (size_t i = 0; *numbers && i < accessor->count; i++)
    if (!gltf_accessor_read(r->file, accessor, i, *numbers + i * accessor->width)) return false;
  return true;
}

// Whole numbers that name an item of a list of `size`, which count from 1 in the nodes.
static bool put_places(rig *r, const char *key, const gltf_accessor *accessor, size_t size) {
  double *places = NULL;
  if (!accessor->is_index) return gltf_fail(r->file, accessor->source, "%s must be unsigned integers", key);
  if (!put_accessor(r, key, accessor, &places)) return false;
  for (size_t i = 0; places && i < accessor->count * accessor->width; i++)
    if (++places[i] > (double)size)
      return gltf_fail(r->file, accessor->source, "one of the %s is %.0f, and there are %zu", key, places[i] - 1, size);
  return true;
}

// ---- Skins

static bool put_skin(rig *r, const json *skin) {
  const json *joints;
  gltf_accessor binds = {0};
  if (!gltf_array(r->file, skin, "joints", &joints)) return false;
  if (json_member(skin, "inverseBindMatrices") && !gltf_accessor_open(r->file, skin, "inverseBindMatrices", 16, &binds))
    return false;
  double *places = data_put_numbers(r->out, "joints", NULL, joints->count);
  double *matrices = data_put_numbers(r->out, "inverse_binds", NULL, 12 * joints->count);
  for (size_t i = 0; places && matrices && i < joints->count; i++) {
    double m[16] = {[0] = 1, [5] = 1, [10] = 1};
    const json *joint = gltf_item(r->file, &joints->items[i], "nodes");
    if (!joint || (binds.source && !gltf_accessor_read(r->file, &binds, i, m))) return false;
    places[i] = (double)gltf_index_of(r->file, joint, "nodes") + 1;
    const lope_vec3 columns[] = {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
    import_matrix(r->file->job, columns, matrices + 12 * i);
  }
  return true;
}

// ---- Parts

// An image that cannot be read is no obstacle: it has the reason in place of its bytes.
static bool put_image(rig *r, const json *image) {
  gltf_buffer content = {0};
  if (gltf_image(r->file, image, &content))
    data_put_bytes(r->out, "bytes", content.bytes.start, content.bytes.size);
  else
    data_put_string(r->out, "problem", r->file->job->error->message);
  memory_free(r->file->job->memory, content.file);
  return content.bytes.start || r->file->job->error->status != LOPE_OUT_OF_MEMORY;
}

static bool put_paint(rig *r, const json *primitive) {
  double color[4] = {1, 1, 1, 1};
  const json *material = NULL, *texture = NULL, *image = NULL;
  if (json_member(primitive, "material") && !(material = gltf_follow(r->file, primitive, "material", "materials")))
    return false;
  const json *base = json_member(material, "pbrMetallicRoughness"), *use = json_member(base, "baseColorTexture");
  if (use && !(texture = gltf_follow(r->file, use, "index", "textures"))) return false;
  if (json_member(texture, "source") && !(image = gltf_follow(r->file, texture, "source", "images"))) return false;
  if (image) data_put_number(r->out, "image", (double)gltf_index_of(r->file, image, "images") + 1);
  if (!gltf_numbers(r->file, base, "baseColorFactor", color, 4)) return false;
  data_put_numbers(r->out, "color", color, 4);
  return true;
}

typedef struct attribute {
  const char *written, *name;
  size_t width;
  lope_vec3 (*convert)(const import_job *job, lope_vec3 vector);
} attribute;

static bool put_attribute(rig *r, const attribute *kind, const gltf_accessor *accessor) {
  double *numbers = NULL;
  if (!put_accessor(r, kind->name, accessor, &numbers)) return false;
  for (size_t i = 0; numbers && kind->convert && i < 3 * accessor->count; i += 3) {
    lope_vec3 v = kind->convert(r->file->job, (lope_vec3){numbers[i], numbers[i + 1], numbers[i + 2]});
    numbers[i] = v.x, numbers[i + 1] = v.y, numbers[i + 2] = v.z;
  }
  return true;
}

static bool put_vertices(rig *r, const json *primitive, gltf_draco *draco, const json *skin) {
  static const attribute kinds[] = {{"POSITION", "vertices", 3, import_placed},
                                    {"NORMAL", "normals", 3, import_turned},
                                    {"TEXCOORD_0", "uvs", 2},
                                    {"WEIGHTS_0", "weights", 4},
                                    {"JOINTS_0", "joints", 4}};
  const json *attributes = json_member(primitive, "attributes"), *joints = json_member(skin, "joints");
  gltf_accessor accessor;
  size_t count = 0;
  for (size_t k = 0; k < (joints ? 5u : 3u); k++) {
    if (!json_member(attributes, kinds[k].written)) continue;
    if (!gltf_attribute_open(r->file, draco, attributes, kinds[k].written, kinds[k].width, &accessor)) return false;
    if (k == 0) count = accessor.count;
    if (accessor.count != count)
      return gltf_fail(r->file, accessor.source, "has %zu elements, and there are %zu positions", accessor.count,
                       count);
    if (!(k == 4 ? put_places(r, kinds[k].name, &accessor, joints->count) : put_attribute(r, &kinds[k], &accessor)))
      return false;
  }
  if (draco->source) return put_places(r, "indices", &draco->indices, count);
  return !json_member(primitive, "indices") || (gltf_accessor_open(r->file, primitive, "indices", 1, &accessor) &&
                                                put_places(r, "indices", &accessor, count));
}

static bool put_part(rig *r, const json *primitive, size_t node, const json *skin) {
  size_t mode = MODE_TRIANGLES;
  if (!gltf_size(r->file, primitive, "mode", false, &mode)) return false;
  if (mode < MODE_TRIANGLES || !json_member(json_member(primitive, "attributes"), "POSITION")) return true;
  data_open(r->out, NULL, LOPE_DATA_TABLE);
  data_put_number(r->out, "node", (double)node + 1);
  if (skin) data_put_number(r->out, "skin", (double)gltf_index_of(r->file, skin, "skins") + 1);
  gltf_draco draco;
  bool put = gltf_draco_open(r->file, primitive, &draco) && put_vertices(r, primitive, &draco, skin);
  data_put_string(r->out, "mode",
                  draco.source || mode == MODE_TRIANGLES ? "triangles"
                  : mode == MODE_STRIP                   ? "strip"
                                                         : "fan");
  gltf_draco_close(&draco);
  put = put && put_paint(r, primitive);
  data_close(r->out);
  return put;
}

static bool put_parts_of(rig *r, const json *node, size_t index) {
  const json *mesh = gltf_follow(r->file, node, "mesh", "meshes"), *skin = NULL, *primitives;
  if (!mesh || !gltf_array(r->file, mesh, "primitives", &primitives)) return false;
  if (json_member(node, "skin") && !(skin = gltf_follow(r->file, node, "skin", "skins"))) return false;
  for (size_t i = 0; i < primitives->count; i++)
    if (!put_part(r, &primitives->items[i], index, skin)) return false;
  return true;
}

static bool put_each(rig *r, const char *list, bool (*put)(rig *r, const json *item)) {
  const json *items;
  if (!gltf_array(r->file, &r->file->root, list, &items)) return false;
  data_open(r->out, list, LOPE_DATA_LIST);
  for (size_t i = 0; i < items->count; i++) {
    data_open(r->out, NULL, LOPE_DATA_TABLE);
    if (!put(r, &items->items[i])) return false;
    data_close(r->out);
  }
  data_close(r->out);
  return true;
}

bool gltf_put_rig(gltf *file, const gltf_node *nodes) {
  rig r = {file, file->job->nodes};
  if (!put_each(&r, "skins", put_skin) || !put_each(&r, "images", put_image)) return false;
  data_open(r.out, "parts", LOPE_DATA_LIST);
  for (size_t i = 0, count = gltf_count(file, "nodes"); i < count; i++)
    if (nodes[i].in_scene && json_member(nodes[i].source, "mesh") && !put_parts_of(&r, nodes[i].source, i))
      return false;
  data_close(r.out);
  return true;
}
