// The "Level files" part of lope.h: picks a file's reader, then puts its triangles into metres with Y up.
#include "base/encoding.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/vec.h"
#include "import/maps/maps.h"

#include <string.h>

void lope_level_def_init(lope_level_def *def, size_t size) {
  if (!def) return;
  const lope_level_def defaults = {.struct_size = size, .scale = 1, .up = LOPE_UP_Y};
  memset(def, 0, size);
  memcpy(def, &defaults, size < sizeof defaults ? size : sizeof defaults);
}

// The first release's def ended before `options`.
static lope_status take_def(lope_level_def *def, const lope_level_def *given, lope_error *error) {
  if (given->struct_size < offsetof(lope_level_def, options) || given->struct_size > 16 * sizeof *def)
    return error_set(error, LOPE_BAD_ARGUMENT, "the level def was not filled by lope_level_def_init");
  memcpy(def, given, given->struct_size < sizeof *def ? given->struct_size : sizeof *def);
  if (!def->path || !def->path[0]) return error_set(error, LOPE_BAD_ARGUMENT, "a level needs a path");
  if (!(def->scale > 0) || !isfinite(def->scale))
    return error_set(error, LOPE_BAD_ARGUMENT, "%s: scale must be a finite number above 0, not %g", def->path,
                     def->scale);
  if (def->up != LOPE_UP_Y && def->up != LOPE_UP_Z)
    return error_set(error, LOPE_BAD_ARGUMENT, "%s: up must be LOPE_UP_Y or LOPE_UP_Z", def->path);
  return LOPE_OK;
}

// A map may be JSON, as glTF is, and then only its keys tell them apart.
static bool is_map(const char *path, const char *bytes) {
  static const char *const extensions[] = {"tmx", "tmj", "tx", "tj", "tsx", "tsj", "world", "lua", "ldtk", "ldtkl"};
  for (size_t i = 0; i < sizeof extensions / sizeof *extensions; i++)
    if (import_has_extension(path, extensions[i])) return true;
  if (!import_has_extension(path, "json") && !import_has_extension(path, "xml")) return false;
  bool is_template_or_world = strstr(bytes, "<template") || strstr(bytes, "\"template\"") || strstr(bytes, "\"world\"");
  return strstr(bytes, "tilewidth") || strstr(bytes, "\"jsonVersion\"") ||
         (is_template_or_world && !strstr(bytes, "\"asset\""));
}

// The content decides, so that a misnamed file is still read. The name only chooses the message.
static bool read_content(import_job *job, char **bytes, size_t *size) {
  if (!strncmp(*bytes, "glTF", *size < 4 ? *size : 4)) return import_gltf(job, *bytes, *size);
  if (import_has_extension(job->path, "glb") && **bytes != '{')
    return import_fail(job, LOPE_BAD_FILE, "is not a GLB file: it does not start with \"glTF\"");
  if (encoding_to_utf8(job->memory, job->path, bytes, size, job->error)) return false;

  size_t blanks = strspn(*bytes, " \t\r\n");
  if (blanks == *size) return import_fail(job, LOPE_BAD_FILE, "the file is empty");
  if (is_map(job->path, *bytes)) return import_map(job, *bytes, *size);
  if ((*bytes)[blanks] == '{' || import_has_extension(job->path, "gltf")) return import_gltf(job, *bytes, *size);
  if (import_obj(job, *bytes, *size)) return true;
  if (job->error->status == LOPE_BAD_FILE && !import_has_extension(job->path, "obj"))
    error_set(job->error, LOPE_BAD_FILE, "%s: is not an OBJ, glTF or GLB file; export it as one (read as OBJ, %s)",
              job->path, job->error->message);
  return false;
}

// Vertices that only points and lines use would stretch the level's bounds.
static bool drop_unused_vertices(import_job *job) {
  lope_level *level = job->level;
  uint32_t *renumbered = memory_new(job->memory, level->vertex_count, sizeof *renumbered);
  if (!renumbered) return import_no_memory(job);
  for (size_t i = 0; i < 3 * level->triangle_count; i++) renumbered[level->indices[i]] = 1;
  size_t count = level->vertex_count;
  level->vertex_count = 0;
  for (uint32_t i = 0; i < count; i++) {
    if (!renumbered[i]) continue;
    renumbered[i] = (uint32_t)level->vertex_count;
    import_add_vertex(level, import_vertex(level, i));
  }
  for (size_t i = 0; i < 3 * level->triangle_count; i++) level->indices[i] = renumbered[level->indices[i]];
  memory_free(job->memory, renumbered);
  return true;
}

static bool place_vertices(import_job *job) {
  const lope_level_def *def = job->def;
  lope_level *level = job->level;
  size_t count = level->vertex_count;
  level->vertex_count = 0;
  for (uint32_t i = 0; i < count; i++) {
    lope_vec3 written = import_vertex(level, i), p = import_placed(job, written);
    if (fabs(p.x) > LOPE_MAX_COORDINATE || fabs(p.y) > LOPE_MAX_COORDINATE || fabs(p.z) > LOPE_MAX_COORDINATE) {
      error_set(job->error, LOPE_OVER_LIMIT,
                "%s: at scale %g, the vertex at (%g %g %g) lies more than %.0f m from the origin", job->path,
                def->scale, written.x, written.y, written.z, LOPE_MAX_COORDINATE);
      return false;
    }
    import_add_vertex(level, p);
  }
  return true;
}

static bool read_file(import_job *job) {
  char *bytes;
  size_t size;
  if (!import_read_file(job, job->path, &bytes, &size)) return false;
  bool read = read_content(job, &bytes, &size);
  memory_free(job->memory, bytes);
  return read;
}

lope_status lope_level_read(const lope_level_def *def, lope_level **level, lope_error *error) {
  if (level) *level = NULL;
  if (!def || !level)
    return error_set(error, LOPE_BAD_ARGUMENT, "lope_level_read needs a def and a place for the level");
  lope_level_def own = {0};
  lope_status status = take_def(&own, def, error);
  if (status) return status;

  lope_allocator memory = memory_allocator(own.allocator);
  lope_level *made = memory_new(&memory, 1, sizeof *made);
  if (!made) return error_no_memory(error);
  made->memory = memory;
  lope_error failure = {0};
  import_job job = {own.path, &memory, &own.reader, made, &failure, &own};
  if (!read_file(&job) || !drop_unused_vertices(&job) || !place_vertices(&job)) {
    lope_level_free(made);
    if (error) *error = failure;
    return failure.status;
  }
  *level = made;
  return LOPE_OK;
}

lope_status lope_level_read_nodes(const lope_level_def *def, lope_nodes_callback *take, void *user, lope_error *error) {
  if (!def || !take) return error_set(error, LOPE_BAD_ARGUMENT, "lope_level_read_nodes needs a def and a callback");
  lope_level_def own = {0};
  lope_status status = take_def(&own, def, error);
  if (status) return status;

  lope_level triangles = {memory_allocator(own.allocator)};
  data_writer nodes = {.arena.memory = &triangles.memory};
  lope_error failure = {0};
  import_job job = {own.path, &triangles.memory, &own.reader, &triangles, &failure, &own, &nodes};
  data_open(&nodes, NULL, LOPE_DATA_TABLE);
  bool read = read_file(&job);
  data_close(&nodes);
  memory_free(job.memory, triangles.vertices);
  memory_free(job.memory, triangles.indices);
  memory_free(job.memory, job.renumbered);
  read = read && (data_finish(&nodes) || import_no_memory(&job));
  status = read ? take(user, data_finish(&nodes), &failure) : failure.status;
  data_free(&nodes);
  if (status && error) *error = failure;
  return status;
}

void lope_level_mesh(const lope_level *level, lope_mesh_def *def) {
  if (!level || !def) return;
  def->vertices = level->vertices;
  def->vertex_count = level->vertex_count;
  def->indices = level->indices;
  def->triangle_count = level->triangle_count;
}

void lope_level_free(lope_level *level) {
  if (!level) return;
  lope_allocator memory = level->memory;
  memory_free(&memory, level->vertices);
  memory_free(&memory, level->indices);
  memory_free(&memory, level);
}
