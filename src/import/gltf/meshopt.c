// EXT_meshopt_compression: a buffer view's bytes, decoded by meshoptimizer.
//
// The library aborts on a count or stride that does not suit the mode and the filter, so those are checked here.
#include "import/gltf/gltf.h"

#ifdef LOPE_WITH_MESHOPT

#include <meshoptimizer.h>

#include <string.h>

#define MAX_STRIDE 256
#define MAX_RATIO 64        // at best, two bits stand for a group of 16 bytes
#define UNKNOWN_HEADER (-1) // from the library's decoders

enum { ATTRIBUTES, TRIANGLES, INDICES };
enum { NONE, OCTAHEDRAL, QUATERNION, EXPONENTIAL };
static const char *const modes[] = {"ATTRIBUTES", "TRIANGLES", "INDICES", NULL};
static const char *const filters[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", NULL};

typedef struct layout {
  size_t count, stride, mode, filter;
} layout;

// When the member is absent, `choice` keeps its value.
static bool read_choice(gltf *file, const json *source, const char *key, const char *const *names, size_t *choice) {
  const json *name = json_member(source, key);
  if (!name) return true;
  if (name->type != JSON_STRING) return gltf_fail(file, name, "must be a string");
  for (*choice = 0; names[*choice]; ++*choice)
    if (!strcmp(name->string, names[*choice])) return true;
  return gltf_unsupported(file, source, "unknown %s \"%.32s\"", key, name->string);
}

static bool stride_suits(const layout *data) {
  if (data->mode != ATTRIBUTES) return data->filter == NONE && (data->stride == 2 || data->stride == 4);
  if (data->filter == OCTAHEDRAL) return data->stride == 4 || data->stride == 8;
  if (data->filter == QUATERNION) return data->stride == 8;
  return data->stride > 0 && data->stride <= MAX_STRIDE && data->stride % 4 == 0;
}

static bool read_layout(gltf *file, const json *view, const json *source, layout *data) {
  size_t length = 0;
  if (!json_member(source, "mode")) return gltf_fail(file, source, "has no \"mode\"");
  if (!gltf_size(file, view, "byteLength", true, &length) || !gltf_size(file, source, "count", true, &data->count) ||
      !gltf_size(file, source, "byteStride", true, &data->stride) ||
      !read_choice(file, source, "mode", modes, &data->mode) ||
      !read_choice(file, source, "filter", filters, &data->filter))
    return false;
  if (!stride_suits(data))
    return gltf_fail(file, source, "a byteStride of %zu, the mode %s and the filter %s do not go together",
                     data->stride, modes[data->mode], filters[data->filter]);
  if (data->mode == TRIANGLES && data->count % 3)
    return gltf_fail(file, source, "has %zu corners, which is not three for each triangle", data->count);
  return (uint64_t)data->count * data->stride == length ||
         gltf_fail(file, source, "%zu elements of %zu bytes are not its view's %zu bytes", data->count, data->stride,
                   length);
}

// Gives 0, or the library's code for a failure.
static int decode(const layout *data, gltf_bytes packed, void *out) {
  if (data->mode == TRIANGLES)
    return meshopt_decodeIndexBuffer(out, data->count, data->stride, packed.start, packed.size);
  if (data->mode == INDICES)
    return meshopt_decodeIndexSequence(out, data->count, data->stride, packed.start, packed.size);
  int failure = meshopt_decodeVertexBuffer(out, data->count, data->stride, packed.start, packed.size);
  if (failure) return failure;
  if (data->filter == OCTAHEDRAL) meshopt_decodeFilterOct(out, data->count, data->stride);
  if (data->filter == QUATERNION) meshopt_decodeFilterQuat(out, data->count, data->stride);
  if (data->filter == EXPONENTIAL) meshopt_decodeFilterExp(out, data->count, data->stride);
  return 0;
}

bool gltf_meshopt_view(gltf *file, const json *view, gltf_bytes *bytes) {
  const json *source = gltf_extension(view, GLTF_MESHOPT);
  layout data = {0};
  gltf_bytes packed = {0};
  if (!read_layout(file, view, source, &data) || !gltf_span(file, source, &packed)) return false;
  size_t size = data.count * data.stride;
  if (size / MAX_RATIO > packed.size)
    return gltf_fail(file, source, "%zu bytes are too few to hold %zu elements", packed.size, data.count);
  unsigned char *out = memory_arena_new(&file->arena, size, 1);
  if (!out) return import_no_memory(file->job);
  int failure = decode(&data, packed, out);
  if (failure == UNKNOWN_HEADER)
    return gltf_fail(file, source, "its data is damaged, or of a newer version than the extension allows");
  if (failure) return gltf_fail(file, source, "its data is damaged");
  *bytes = (gltf_bytes){out, size};
  return true;
}

#else

bool gltf_meshopt_view(gltf *file, const json *view, gltf_bytes *bytes) {
  if (file->requires_meshopt) return gltf_lacks_library(file, gltf_extension(view, GLTF_MESHOPT), "meshoptimizer");
  return gltf_span(file, view, bytes);
}

#endif
