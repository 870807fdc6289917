// A glTF file's buffers: the GLB chunk, data URIs and side files. One that no geometry uses is never loaded.
#include "base/encoding.h"
#include "base/path.h"
#include "import/gltf/gltf.h"
#include "import/token.h"

#include <stdio.h>
#include <string.h>

// In place. As a browser does, drops tabs and line breaks, and the blanks at both ends.
static void tidy_uri(char *uri) {
  char *out = uri;
  for (const char *at = uri; *at; at++)
    if ((unsigned char)*at > ' ' || (out > uri && !strchr("\t\r\n", *at))) *out++ = *at;
  while (out > uri && (unsigned char)out[-1] <= ' ') out--;
  *out = '\0';
}

// `start` is in lower case; the string's letters may be in either.
static bool starts_with(const char *string, const char *start) {
  for (; *start; start++, string++)
    if (encoding_lower(*string) != *start) return false;
  return true;
}

// In place. A percent sign without two hexadecimal digits stands for itself.
static size_t decode_percents(char *string) {
  char *out = string;
  for (const char *at = string; *at; at++) {
    int high = *at == '%' ? token_hex_digit(at[1]) : -1, low = high >= 0 ? token_hex_digit(at[2]) : -1;
    *out++ = (char)(low >= 0 ? high << 4 | low : *at);
    if (low >= 0) at += 2;
  }
  *out = '\0';
  return (size_t)(out - string);
}

static bool load_data_uri(gltf *file, const json *uri, size_t length, gltf_buffer *buffer) {
  char *comma = strchr(uri->string, ',');
  if (!comma) return gltf_fail(file, uri, "the data URI has no comma");
  size_t mark = strlen(";base64"), size = decode_percents(comma + 1);
  bool base64 = (size_t)(comma - uri->string) >= mark && starts_with(comma - mark, ";base64");
  // Without the mark it spells out its bytes. Base64 that has only lost the mark is longer than they are.
  if (!base64 && size != length) return gltf_fail(file, uri, "the data URI is not marked \";base64\"");
  unsigned char *bytes = (unsigned char *)comma + 1;
  if (base64 && !token_decode_base64(bytes, &size)) return gltf_fail(file, uri, "the data URI's base64 is damaged");
  buffer->bytes = (gltf_bytes){bytes, size};
  return true;
}

static char *path_beside(gltf *file, const char *name) {
  size_t folder = path_base_length(file->job->path, name), size = folder + strlen(name) + 1;
  char *path = memory_arena_new(&file->arena, size, 1);
  if (!path) return NULL;
  snprintf(path, size, "%.*s%s", (int)folder, file->job->path, name);
  // The file system climbs out of the level's folder by itself, and knows whether that is a link.
  if (file->job->reader->read)
    path_simplify(path, folder);
  else
    path_simplify(path + folder, 0);
  return path;
}

static bool read_beside(gltf *file, const char *name, gltf_buffer *buffer) {
  const char *path = path_beside(file, name);
  if (!path) return import_no_memory(file->job);
  if (!import_read_file(file->job, path, &buffer->file, &buffer->bytes.size)) return false;
  buffer->bytes.start = (const unsigned char *)buffer->file;
  return true;
}

static bool load_side_file(gltf *file, const json *uri, gltf_buffer *buffer) {
  if (strstr(uri->string, "://"))
    return gltf_fail(file, uri, "\"%.200s\" is not a path; put the buffer beside the level", uri->string);
  char *decoded = memory_arena_string(&file->arena, uri->string);
  if (!decoded) return import_no_memory(file->job);
  decode_percents(decoded);
  if (read_beside(file, decoded, buffer)) return true;
  lope_error first = *file->job->error;
  if (first.status != LOPE_BAD_FILE) return false;
  // Some exporters do not encode, and the name itself has a percent sign.
  if (strcmp(decoded, uri->string) != 0 && read_beside(file, uri->string, buffer)) return true;
  return file->job->error->status == LOPE_BAD_FILE && gltf_fail(file, uri, "%s", first.message);
}

static bool load_bytes(gltf *file, const json *source, size_t length, gltf_buffer *buffer) {
  const json *uri = json_member(source, "uri");
  if (uri && uri->type != JSON_STRING) return gltf_fail(file, uri, "must be a string");
  if (uri) tidy_uri(uri->string);
  if (uri && starts_with(uri->string, "data:")) return load_data_uri(file, uri, length, buffer);
  if (uri && *uri->string) return load_side_file(file, uri, buffer);
  if (buffer != file->buffers || !file->binary_chunk.start)
    return gltf_fail(file, source, "has neither a \"uri\" nor a GLB binary chunk");
  buffer->bytes = file->binary_chunk;
  return true;
}

static bool load_buffer(gltf *file, const json *source, gltf_buffer *buffer) {
  size_t length = 0;
  if (!gltf_size(file, source, "byteLength", true, &length) || !load_bytes(file, source, length, buffer)) return false;
  if (buffer->bytes.size < length)
    return gltf_fail(file, source, "%.200s is cut off: it has %zu of its %zu bytes",
                     buffer->file ? json_member(source, "uri")->string : "the data", buffer->bytes.size, length);
  buffer->bytes.size = length;
  return true;
}

bool gltf_span(gltf *file, const json *owner, gltf_bytes *bytes) {
  const json *source = gltf_follow(file, owner, "buffer", "buffers");
  if (!source) return false;
  gltf_buffer *buffer = &file->buffers[gltf_index_of(file, source, "buffers")];
  if (!buffer->bytes.start && !load_buffer(file, source, buffer)) return false;

  size_t offset = 0, length = 0;
  if (!gltf_size(file, owner, "byteOffset", false, &offset) || !gltf_size(file, owner, "byteLength", true, &length))
    return false;
  if (offset > buffer->bytes.size || length > buffer->bytes.size - offset)
    return gltf_fail(file, owner, "%zu bytes from byte %zu run past the end of its buffer, which has %zu", length,
                     offset, buffer->bytes.size);
  *bytes = (gltf_bytes){buffer->bytes.start + offset, length};
  return true;
}

bool gltf_view(gltf *file, const json *owner, gltf_bytes *bytes, size_t *stride) {
  const json *view = gltf_follow(file, owner, "bufferView", "bufferViews");
  size_t own_stride = 0;
  if (!view || !gltf_size(file, view, "byteStride", false, &own_stride)) return false;
  gltf_bytes *kept = &file->views[gltf_index_of(file, view, "bufferViews")];
  if (!kept->start &&
      !(gltf_extension(view, GLTF_MESHOPT) ? gltf_meshopt_view(file, view, kept) : gltf_span(file, view, kept)))
    return false;
  *bytes = *kept;
  if (stride && own_stride) *stride = own_stride;
  return true;
}

bool gltf_image(gltf *file, const json *image, gltf_buffer *content) {
  return json_member(image, "uri") ? load_bytes(file, image, 0, content)
                                   : gltf_view(file, image, &content->bytes, NULL);
}
