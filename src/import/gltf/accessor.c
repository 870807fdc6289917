// glTF accessors, dense or sparse, read an element at a time: many primitives may share one large accessor.
#include "import/gltf/gltf.h"

#include <math.h>
#include <string.h>

static bool is_unsigned(size_t type) {
  return type == GLTF_UNSIGNED_BYTE || type == GLTF_UNSIGNED_SHORT || type == GLTF_UNSIGNED_INT;
}

static bool read_component_type(gltf *file, const json *owner, size_t *type, size_t *size) {
  if (!gltf_size(file, owner, "componentType", true, type)) return false;
  if (!is_unsigned(*type) && *type != GLTF_BYTE && *type != GLTF_SHORT && *type != GLTF_FLOAT)
    return gltf_fail(file, owner, "unknown componentType %zu", *type);
  *size = *type <= GLTF_UNSIGNED_BYTE ? 1 : *type <= GLTF_UNSIGNED_SHORT ? 2 : 4;
  return true;
}

// Finds `count` elements of `size` bytes in the view that `owner` names. With a NULL `stride` they are packed.
static bool locate(gltf *file, const json *owner, size_t count, size_t size, size_t *stride,
                   const unsigned char **start) {
  gltf_bytes view = {0};
  size_t offset = 0;
  if (!gltf_view(file, owner, &view, stride) || !gltf_size(file, owner, "byteOffset", false, &offset)) return false;
  uint64_t step = stride ? *stride : size;
  if (step < size) return gltf_fail(file, owner, "its view's byteStride is less than an element's %zu bytes", size);
  if (offset > view.size || (count > 0 && (count - 1) * step + size > view.size - offset))
    return gltf_fail(file, owner, "%zu elements from byte %zu run past the end of its view, which has %zu bytes", count,
                     offset, view.size);
  *start = view.start + offset;
  return true;
}

static size_t sparse_index(const gltf_accessor *accessor, size_t i) {
  return gltf_unsigned(accessor->sparse_indices + i * accessor->sparse_index_size, accessor->sparse_index_size);
}

static bool open_sparse(gltf *file, const json *sparse, gltf_accessor *accessor) {
  const json *indices = json_member(sparse, "indices"), *values = json_member(sparse, "values");
  if (!indices || !values) return gltf_fail(file, sparse, "needs \"indices\" and \"values\"");
  size_t type = 0, count = 0;
  if (!gltf_size(file, sparse, "count", true, &count) ||
      !read_component_type(file, indices, &type, &accessor->sparse_index_size) ||
      !locate(file, indices, count, accessor->sparse_index_size, NULL, &accessor->sparse_indices) ||
      !locate(file, values, count, accessor->width * accessor->component_size, NULL, &accessor->sparse_values))
    return false;
  if (!is_unsigned(type)) return gltf_fail(file, indices, "must be unsigned integers");
  for (size_t i = 0; i < count; i++) {
    size_t index = sparse_index(accessor, i);
    if (index >= accessor->count)
      return gltf_fail(file, indices, "index %zu is out of range: there are %zu elements", index, accessor->count);
    if (i > 0 && index <= sparse_index(accessor, i - 1)) return gltf_fail(file, indices, "must increase");
  }
  accessor->sparse_count = count;
  return true;
}

static bool read_layout(gltf *file, gltf_accessor *accessor) {
  const json *source = accessor->source, *type = json_member(source, "type");
  const char *wanted = accessor->width == 1   ? "SCALAR"
                       : accessor->width == 2 ? "VEC2"
                       : accessor->width == 3 ? "VEC3"
                       : accessor->width == 4 ? "VEC4"
                                              : "MAT4";
  if (!type || type->type != JSON_STRING || strcmp(type->string, wanted) != 0)
    return gltf_fail(file, source, "its type must be %s", wanted);
  const json *normalized = json_member(source, "normalized");
  if (normalized && normalized->type != JSON_BOOLEAN) return gltf_fail(file, normalized, "must be true or false");
  if (!read_component_type(file, source, &accessor->component_type, &accessor->component_size)) return false;
  accessor->normalized = normalized && normalized->boolean && accessor->component_type != GLTF_FLOAT;
  accessor->is_index = is_unsigned(accessor->component_type) && !accessor->normalized;
  accessor->stride = accessor->width * accessor->component_size;
  return gltf_size(file, source, "count", true, &accessor->count);
}

bool gltf_accessor_describe(gltf *file, const json *owner, const char *key, size_t width, gltf_accessor *accessor) {
  *accessor = (gltf_accessor){.source = gltf_follow(file, owner, key, "accessors"), .width = width};
  return accessor->source && read_layout(file, accessor);
}

bool gltf_accessor_open(gltf *file, const json *owner, const char *key, size_t width, gltf_accessor *accessor) {
  if (!gltf_accessor_describe(file, owner, key, width, accessor)) return false;
  if (accessor->count == 0) return true; // its buffer may be empty too, or absent
  const json *source = accessor->source, *sparse = json_member(source, "sparse");
  if (json_member(source, "bufferView") &&
      !locate(file, source, accessor->count, accessor->stride, &accessor->stride, &accessor->dense))
    return false;
  return !sparse || open_sparse(file, sparse, accessor);
}

bool gltf_accessor_is_zeros(const gltf_accessor *accessor) {
  return !accessor->dense && !accessor->decoded && accessor->sparse_count == 0;
}

static const unsigned char *find_element(const gltf_accessor *accessor, size_t element) {
  for (size_t low = 0, high = accessor->sparse_count; low < high;) {
    size_t middle = low + (high - low) / 2, index = sparse_index(accessor, middle);
    if (index == element) return accessor->sparse_values + middle * accessor->width * accessor->component_size;
    if (index < element)
      low = middle + 1;
    else
      high = middle;
  }
  return accessor->dense ? accessor->dense + element * accessor->stride : NULL;
}

// How many values an integer component can have.
static double value_count(const gltf_accessor *accessor) {
  return (double)(UINT64_C(1) << 8 * accessor->component_size);
}

static double read_component(const gltf_accessor *accessor, const unsigned char *bytes) {
  uint32_t bits = gltf_unsigned(bytes, accessor->component_size);
  if (accessor->component_type == GLTF_FLOAT) {
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
  }
  double values = value_count(accessor);
  return is_unsigned(accessor->component_type) || bits < values / 2 ? bits : bits - values;
}

static double as_fraction(const gltf_accessor *accessor, double number) {
  double largest = value_count(accessor) / (is_unsigned(accessor->component_type) ? 1 : 2) - 1;
  return number < -largest ? -1 : number / largest;
}

bool gltf_accessor_read(gltf *file, const gltf_accessor *accessor, size_t element, double *numbers) {
  if (element >= accessor->count)
    return gltf_fail(file, accessor->source, "has %zu elements, but element %zu is needed", accessor->count, element);
  const unsigned char *bytes = find_element(accessor, element);
  for (size_t i = 0; i < accessor->width; i++) {
    if (accessor->decoded)
      numbers[i] = accessor->decoded[element * accessor->width + i];
    else
      numbers[i] = bytes ? read_component(accessor, bytes + i * accessor->component_size) : 0;
    if (accessor->normalized) numbers[i] = as_fraction(accessor, numbers[i]);
    if (!isfinite(numbers[i]))
      return gltf_fail(file, accessor->source, "element %zu is not a finite number: it is %s", element,
                       isnan(numbers[i]) ? "NaN" : "infinite");
  }
  return true;
}
