// The reading of one level: its files, the triangles collected so far, and its failure.
#include "import/job.h"

#include "base/encoding.h"
#include "base/error.h"
#include "base/file.h"
#include "base/memory.h"

#include <string.h>

#define LFS_POINTER_START "version https://git-lfs."

bool import_fail(import_job *job, lope_status status, const char *cause) {
  error_set(job->error, status, "%s: %s", job->path, cause);
  return false;
}

bool import_no_memory(import_job *job) { return import_fail(job, LOPE_OUT_OF_MEMORY, "out of memory"); }

bool import_over_limit(import_job *job) {
  error_set(job->error, LOPE_OVER_LIMIT, "%s: a level may have at most %u triangles and %u vertices", job->path,
            IMPORT_MAX_TRIANGLES, IMPORT_MAX_VERTICES);
  return false;
}

bool import_reserve(import_job *job, size_t vertices, size_t triangles) {
  lope_level *level = job->level;
  if (triangles > IMPORT_MAX_TRIANGLES - level->triangle_count || vertices > IMPORT_MAX_VERTICES - level->vertex_count)
    return import_over_limit(job);
  return (memory_reserve(job->memory, &level->vertices, &level->vertex_capacity, level->vertex_count + vertices,
                         3 * sizeof *level->vertices) &&
          memory_reserve(job->memory, &level->indices, &level->triangle_capacity, level->triangle_count + triangles,
                         3 * sizeof *level->indices)) ||
         import_no_memory(job);
}

void import_add_vertex(lope_level *level, lope_vec3 position) {
  double *vertex = level->vertices + 3 * level->vertex_count++;
  vertex[0] = position.x;
  vertex[1] = position.y;
  vertex[2] = position.z;
}

void import_add_triangle(lope_level *level, uint32_t a, uint32_t b, uint32_t c) {
  uint32_t *corners = level->indices + 3 * level->triangle_count++;
  corners[0] = a;
  corners[1] = b;
  corners[2] = c;
}

lope_vec3 import_vertex(const lope_level *level, uint32_t index) {
  const double *vertex = level->vertices + 3 * (size_t)index;
  return (lope_vec3){vertex[0], vertex[1], vertex[2]};
}

bool import_read_file(import_job *job, const char *path, char **bytes, size_t *size) {
  if (job->def->opening) job->def->opening(job->def->user, path);
  lope_status status = file_read(job->memory, job->reader, path, bytes, size, job->error);
  if (status) return status == LOPE_OUT_OF_MEMORY ? import_no_memory(job) : false;
  bool pointer = !strncmp(*bytes, LFS_POINTER_START, strlen(LFS_POINTER_START));
  if (*size > 0 && !pointer) return true;
  error_set(job->error, LOPE_BAD_FILE, "%s: %s", path,
            pointer ? "is a Git LFS pointer, not the file itself; run \"git lfs pull\"" : "the file is empty");
  memory_free(job->memory, *bytes);
  *bytes = NULL;
  return false;
}

bool import_has_extension(const char *path, const char *extension) {
  const char *dot = strrchr(path, '.');
  if (!dot || strlen(dot + 1) != strlen(extension)) return false;
  for (size_t i = 0; extension[i]; i++)
    if (encoding_lower(dot[1 + i]) != extension[i]) return false;
  return true;
}
