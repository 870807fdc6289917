// KHR_draco_mesh_compression: a primitive's decoded attributes and indices, as accessors.
//
// Compression may change the number of vertices and triangles, and exporters often declare the numbers from before it.
// So the counts come from the decoded data, and a declared accessor only says what its numbers mean.
#include "import/gltf/gltf.h"

#ifdef LOPE_WITH_DRACO

static double *new_numbers(gltf *file, gltf_draco *draco, size_t count, size_t width) {
  double *numbers = memory_arena_new(&draco->arena, count, width * sizeof *numbers);
  if (!numbers) import_no_memory(file->job);
  return numbers;
}

static bool decode(gltf *file, gltf_draco *draco) {
  gltf_bytes bytes = {0};
  if (!gltf_view(file, draco->source, &bytes, NULL)) return false;
  lope_status status = draco_decode(bytes.start, bytes.size, IMPORT_MAX_TRIANGLES, &draco->mesh);
  if (status == LOPE_OVER_LIMIT) return import_over_limit(file->job);
  if (status == LOPE_OUT_OF_MEMORY) return import_no_memory(file->job);
  if (status == LOPE_UNSUPPORTED)
    return gltf_unsupported(file, draco->source, "its data is of an unknown version; export it without compression");
  if (status) return gltf_fail(file, draco->source, "its data is damaged");

  if (!import_reserve(file->job, draco->mesh.vertex_count, draco->mesh.triangle_count)) return false;
  double *corners = new_numbers(file, draco, draco->mesh.triangle_count, 3);
  if (!corners) return false;
  draco_read_corners(&draco->mesh, corners);
  draco->indices = (gltf_accessor){.source = draco->source,
                                   .count = 3 * draco->mesh.triangle_count,
                                   .width = 1,
                                   .is_index = true,
                                   .decoded = corners};
  return true;
}

static bool read_attribute(gltf *file, gltf_draco *draco, const char *key, gltf_accessor *accessor) {
  const json *ids = json_member(draco->source, "attributes");
  size_t id = 0;
  if (!gltf_size(file, ids, key, true, &id)) return false;
  double *numbers = new_numbers(file, draco, draco->mesh.vertex_count, accessor->width);
  if (!numbers) return false;
  bool integers = accessor->component_type != GLTF_FLOAT;
  draco_storage storage = draco_read_attribute(&draco->mesh, (uint32_t)id, accessor->width, integers, numbers);
  if (storage == DRACO_MISSING)
    return gltf_fail(file, json_member(ids, key), "the data has no attribute %zu with %zu numbers for each vertex", id,
                     accessor->width);
  accessor->count = draco->mesh.vertex_count;
  accessor->normalized &= storage == DRACO_INTEGERS;
  accessor->decoded = numbers;
  return true;
}

void gltf_draco_close(gltf_draco *draco) {
  draco_free(&draco->mesh);
  memory_arena_free(&draco->arena);
}

#else

static bool decode(gltf *file, gltf_draco *draco) { return gltf_lacks_library(file, draco->source, "Draco"); }

static bool read_attribute(gltf *file, gltf_draco *draco, const char *key, gltf_accessor *accessor) {
  (void)key, (void)accessor;
  return decode(file, draco);
}

void gltf_draco_close(gltf_draco *draco) { (void)draco; }

#endif

// Whether the accessor that a member of `owner` names, if there is that member, has data outside the extension.
static bool has_plain_data(const gltf *file, const json *owner, const char *key) {
  const json *index = json_member(owner, key), *accessors = json_member(&file->root, "accessors");
  if (!index) return true;
  return index->type == JSON_NUMBER && index->number >= 0 && index->number < (double)gltf_count(file, "accessors") &&
         json_member(&accessors->items[(size_t)index->number], "bufferView");
}

// A file that does not require the extension carries the plain data too, which every build can read.
static bool has_fallback(const gltf *file, const json *primitive) {
  const json *attributes = json_member(primitive, "attributes");
  return !file->requires_draco && has_plain_data(file, primitive, "indices") &&
         has_plain_data(file, attributes, "POSITION") && has_plain_data(file, attributes, "JOINTS_0");
}

bool gltf_draco_open(gltf *file, const json *primitive, gltf_draco *draco) {
  *draco = (gltf_draco){.arena = {.memory = file->job->memory}};
  const json *source = gltf_extension(primitive, GLTF_DRACO);
  if (!source || has_fallback(file, primitive)) return true;
  draco->source = source;
  if (!json_member(source, "attributes")) return gltf_fail(file, source, "has no \"attributes\"");
  return decode(file, draco);
}

bool gltf_attribute_open(gltf *file, gltf_draco *draco, const json *attributes, const char *key, size_t width,
                         gltf_accessor *accessor) {
  if (json_member(json_member(draco->source, "attributes"), key))
    return gltf_accessor_describe(file, attributes, key, width, accessor) && read_attribute(file, draco, key, accessor);
  if (!gltf_accessor_open(file, attributes, key, width, accessor)) return false;
  return !draco->source || !gltf_accessor_is_zeros(accessor) ||
         gltf_fail(file, json_member(draco->source, "attributes"), "has no \"%s\"", key);
}
