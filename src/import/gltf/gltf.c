// glTF 2.0: the GLB container, the version and extensions, and checked access to the document.
#include "import/gltf/gltf.h"
#include "base/encoding.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define GLB_HEADER_BYTES 12u
#define CHUNK_HEADER_BYTES 8u

static void fail_at(gltf *file, lope_status status, const json *place, const char *format, va_list arguments) {
  char cause[sizeof file->job->error->message], way[256];
  vsnprintf(cause, sizeof cause, format, arguments);
  text out = text_in(way, sizeof way);
  json_write_path(&file->root, place, &out);
  if (out.length == 0)
    import_fail(file->job, status, cause);
  else
    error_set(file->job->error, status, "%s: %s: %s", file->job->path, way + 1, cause);
}

bool gltf_fail(gltf *file, const json *place, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fail_at(file, LOPE_BAD_FILE, place, format, arguments);
  va_end(arguments);
  return false;
}

bool gltf_unsupported(gltf *file, const json *place, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fail_at(file, LOPE_UNSUPPORTED, place, format, arguments);
  va_end(arguments);
  return false;
}

bool gltf_over_limit(gltf *file, const json *place, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fail_at(file, LOPE_OVER_LIMIT, place, format, arguments);
  va_end(arguments);
  return false;
}

bool gltf_lacks_library(gltf *file, const json *extension, const char *library) {
  return gltf_unsupported(file, extension, "this lope was built without %s; export the level without compression",
                          library);
}

size_t gltf_count(const gltf *file, const char *list) {
  const json *array = json_member(&file->root, list);
  return array && array->type == JSON_ARRAY ? array->count : 0;
}

bool gltf_array(gltf *file, const json *object, const char *key, const json **array) {
  static const json empty = {.type = JSON_ARRAY};
  const json *member = json_member(object, key);
  *array = member ? member : &empty;
  return (*array)->type == JSON_ARRAY || gltf_fail(file, member, "must be an array");
}

static bool read_size(gltf *file, const json *value, size_t *size) {
  if (value->type != JSON_NUMBER || value->number < 0 || value->number > UINT32_MAX ||
      value->number != floor(value->number))
    return gltf_fail(file, value, "must be a whole number from 0 to %u", UINT32_MAX);
  *size = (size_t)value->number;
  return true;
}

bool gltf_size(gltf *file, const json *object, const char *key, bool required, size_t *size) {
  const json *member = json_member(object, key);
  if (member) return read_size(file, member, size);
  return !required || gltf_fail(file, object, "has no \"%s\"", key);
}

bool gltf_numbers(gltf *file, const json *object, const char *key, double *numbers, size_t count) {
  const json *array = json_member(object, key);
  if (!array) return true;
  if (array->type != JSON_ARRAY || array->count != count)
    return gltf_fail(file, array, "must be an array of %zu numbers", count);
  for (size_t i = 0; i < count; i++) {
    // JavaScript writes NaN as null.
    if (array->items[i].type != JSON_NUMBER) return gltf_fail(file, &array->items[i], "is not a number");
    numbers[i] = array->items[i].number;
  }
  return true;
}

const json *gltf_item(gltf *file, const json *index, const char *list) {
  size_t at = 0, count = gltf_count(file, list);
  if (!read_size(file, index, &at)) return NULL;
  if (at >= count) {
    gltf_fail(file, index, "index %zu is out of range: the file has %zu %s", at, count, list);
    return NULL;
  }
  const json *item = &json_member(&file->root, list)->items[at];
  if (item->type == JSON_OBJECT) return item;
  gltf_fail(file, item, "must be an object");
  return NULL;
}

const json *gltf_follow(gltf *file, const json *object, const char *key, const char *list) {
  const json *index = json_member(object, key);
  if (index) return gltf_item(file, index, list);
  gltf_fail(file, object, "has no \"%s\"", key);
  return NULL;
}

size_t gltf_index_of(const gltf *file, const json *item, const char *list) {
  return (size_t)(item - json_member(&file->root, list)->items);
}

const json *gltf_extension(const json *object, const char *name) {
  return json_member(json_member(object, "extensions"), name);
}

uint32_t gltf_unsigned(const unsigned char *bytes, size_t size) {
  uint32_t value = 0;
  while (size-- > 0) value = value << 8 | bytes[size];
  return value;
}

// ---- Opening a file -------------------------------------------------------------------------------------------------

static bool check_glb_header(gltf *file, const unsigned char *bytes, size_t size) {
  if (size < GLB_HEADER_BYTES + CHUNK_HEADER_BYTES) return gltf_fail(file, NULL, "is cut off inside its header");
  uint32_t version = gltf_unsigned(bytes + 4, 4), length = gltf_unsigned(bytes + 8, 4);
  if (version != 2) return gltf_unsupported(file, NULL, "is GLB version %u; export it as glTF 2.0", version);
  if (size < length) return gltf_fail(file, NULL, "is cut off: it has %zu of its %u bytes", size, length);
  if (size > length)
    return gltf_fail(file, NULL, "is damaged: it has %zu bytes, but its header says %u (was it copied as text?)", size,
                     length);
  return true;
}

// Narrows `bytes` and `size` to the JSON chunk.
static bool open_glb(gltf *file, char **bytes, size_t *size) {
  const unsigned char *glb = (const unsigned char *)*bytes;
  size_t end = *size;
  if (!check_glb_header(file, glb, end)) return false;
  if (memcmp(glb + GLB_HEADER_BYTES + 4, "JSON", 4) != 0) return gltf_fail(file, NULL, "its first chunk is not JSON");
  for (size_t at = GLB_HEADER_BYTES, length; end - at >= CHUNK_HEADER_BYTES; at += CHUNK_HEADER_BYTES + length) {
    length = gltf_unsigned(glb + at, 4);
    if (length > end - at - CHUNK_HEADER_BYTES)
      return gltf_fail(file, NULL, "is damaged: the chunk at byte %zu runs past the end", at);
    if (at == GLB_HEADER_BYTES) *size = length;
    if (!memcmp(glb + at + 4, "BIN", 4) && !file->binary_chunk.start)
      file->binary_chunk = (gltf_bytes){glb + at + CHUNK_HEADER_BYTES, length};
  }
  *bytes += GLB_HEADER_BYTES + CHUNK_HEADER_BYTES;
  while (*size > 0 && (*bytes)[*size - 1] == '\0') --*size; // some exporters pad with zeros instead of spaces
  size_t mark = encoding_mark_size(*bytes, *size);
  *bytes += mark;
  *size -= mark;
  return true;
}

// The major and minor numbers of a version such as "2.0". False when it does not start with one.
static bool parse_version(const json *version, unsigned long *major, unsigned long *minor) {
  if (version->type != JSON_STRING) return false;
  char *end;
  *major = strtoul(version->string, &end, 10);
  *minor = *end == '.' ? strtoul(end + 1, NULL, 10) : 0;
  return end != version->string && (*end == '.' || *end == '\0');
}

// A later minor version only adds what may be ignored, unless its minVersion says otherwise.
static bool check_version(gltf *file) {
  const json *asset = json_member(&file->root, "asset");
  const json *version = json_member(asset, "version"), *least = json_member(asset, "minVersion");
  if (!version || version->type != JSON_STRING) return gltf_fail(file, NULL, "is not glTF: it has no asset.version");
  unsigned long major = 0, minor = 0;
  if (!parse_version(version, &major, &minor) || major < 2 || (major > 2 && !least))
    return gltf_unsupported(file, NULL, "is glTF version %.16s; export it as glTF 2.0", version->string);
  if (!least) return true;
  if (!parse_version(least, &major, &minor)) return gltf_fail(file, least, "must be a string such as \"2.0\"");
  return major < 2 || (major == 2 && minor == 0) ||
         gltf_unsupported(file, least, "needs a reader of glTF %.16s; export it as glTF 2.0", least->string);
}

static bool can_read_with(const char *extension) {
  static const char *const handled[] = {"KHR_mesh_quantization", GLTF_INSTANCING, GLTF_DRACO, GLTF_MESHOPT};
  // These follow the vendor's prefix in the names of extensions that only change how things look or sound.
  static const char *const looks[] = {"_materials_", "_texture_", "_lights_", "_techniques_",
                                      "_packing_",   "_audio",    "_xmp",     "_animation_pointer"};
  for (size_t i = 0; i < sizeof handled / sizeof *handled; i++)
    if (!strcmp(extension, handled[i])) return true;
  const char *subject = strchr(extension, '_');
  for (size_t i = 0; subject && i < sizeof looks / sizeof *looks; i++)
    if (!strncmp(subject, looks[i], strlen(looks[i]))) return true;
  return false;
}

static bool check_extensions(gltf *file) {
  const json *required;
  if (!gltf_array(file, &file->root, "extensionsRequired", &required)) return false;
  for (size_t i = 0; i < required->count; i++) {
    const json *name = &required->items[i];
    if (name->type != JSON_STRING) return gltf_fail(file, name, "must be a string");
    file->requires_draco |= !strcmp(name->string, GLTF_DRACO);
    file->requires_meshopt |= !strcmp(name->string, GLTF_MESHOPT);
    if (can_read_with(name->string)) continue;
    const char *way_out = !strcmp(name->string, "KHR_meshopt_compression") ? "with " GLTF_MESHOPT ", or uncompressed"
                          : strstr(name->string, "compression")            ? "without compression"
                                                                           : "without that";
    return gltf_unsupported(file, NULL, "needs the extension %.64s, which is not supported; export it %s", name->string,
                            way_out);
  }
  return true;
}

static bool read_document(gltf *file, char *bytes, size_t size) {
  if (!strncmp(bytes, "glTF", size < 4 ? size : 4) && !open_glb(file, &bytes, &size)) return false;
  if (!json_parse(file->job, &file->arena, bytes, size, &file->root)) return false;
  if (!check_version(file) || !check_extensions(file)) return false;
  file->buffers = memory_arena_new(&file->arena, gltf_count(file, "buffers"), sizeof *file->buffers);
  file->views = memory_arena_new(&file->arena, gltf_count(file, "bufferViews"), sizeof *file->views);
  if (!file->buffers || !file->views) return import_no_memory(file->job);
  if (file->job->nodes) return gltf_put_nodes(file);
  if (!gltf_add_scene(file)) return false;
  return file->job->level->triangle_count > 0 || gltf_fail(file, NULL, "its scene has no triangles");
}

bool import_gltf(import_job *job, char *bytes, size_t size) {
  gltf file = {.job = job, .arena = {.memory = job->memory}};
  bool read = read_document(&file, bytes, size);
  for (size_t i = 0; file.buffers && i < gltf_count(&file, "buffers"); i++)
    memory_free(job->memory, file.buffers[i].file);
  memory_arena_free(&file.arena);
  return read;
}
