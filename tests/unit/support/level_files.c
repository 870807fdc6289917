// Level files held in memory, and what the importer makes of them.
#include "support/level_files.h"

#include "base/vec.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *level_json(const char *format, ...) {
  static char source[4096];
  va_list arguments;
  va_start(arguments, format);
  int length = vsnprintf(source, sizeof source, format, arguments);
  va_end(arguments);
  assert_in_range(length, 1, sizeof source - 1);
  for (char *quote = source; (quote = strchr(quote, '\''));) *quote = '"';
  return source;
}

static size_t size_of(const level_file *file) { return file->size ? file->size : strlen(file->bytes); }

static const void *serve(void *user, const char *path, size_t *size) {
  for (const level_file *file = user; file->path; file++) {
    if (strcmp(file->path, path) != 0) continue;
    *size = size_of(file);
    return file->bytes;
  }
  return NULL;
}

lope_level_def level_def_for(const level_file *files) {
  lope_level_def def;
  lope_level_def_init(&def, sizeof def);
  def.path = files[0].path;
  def.reader = (lope_reader){serve, (void *)files};
  return def;
}

static lope_vec3 vertex_of(const lope_mesh_def *mesh, size_t index) {
  assert_true(index < mesh->vertex_count);
  return (lope_vec3){mesh->vertices[3 * index], mesh->vertices[3 * index + 1], mesh->vertices[3 * index + 2]};
}

static void measure(const lope_mesh_def *mesh, level_outcome *outcome) {
  outcome->triangles = mesh->triangle_count;
  outcome->vertices = mesh->vertex_count;
  outcome->min = outcome->max = vertex_of(mesh, 0);
  for (size_t i = 0; i < mesh->vertex_count; i++) {
    lope_vec3 p = vertex_of(mesh, i), min = outcome->min, max = outcome->max;
    assert_true(point_finite(p));
    outcome->min = (lope_vec3){fmin(min.x, p.x), fmin(min.y, p.y), fmin(min.z, p.z)};
    outcome->max = (lope_vec3){fmax(max.x, p.x), fmax(max.y, p.y), fmax(max.z, p.z)};
  }
  for (const uint32_t *t = mesh->indices; t < mesh->indices + 3 * mesh->triangle_count; t += 3) {
    lope_vec3 a = vertex_of(mesh, t[0]), b = vertex_of(mesh, t[1]), c = vertex_of(mesh, t[2]);
    lope_vec3 normal = point_scale(point_cross(point_sub(b, a), point_sub(c, a)), 0.5);
    outcome->normal = point_add(outcome->normal, normal);
    outcome->area += point_length(normal);
  }
}

level_outcome level_try(const lope_level_def *def) {
  level_outcome outcome = {0};
  lope_level *level;
  lope_status status = lope_level_read(def, &level, &outcome.error);
  assert_int_equal(status, outcome.error.status);
  assert_true((status == LOPE_OK) == (level != NULL));
  if (status) return outcome;
  lope_mesh_def mesh = {0};
  lope_level_mesh(level, &mesh);
  measure(&mesh, &outcome);
  lope_level_free(level);
  return outcome;
}

level_outcome level_try_files(const level_file *files) {
  lope_level_def def = level_def_for(files);
  return level_try(&def);
}

level_outcome level_try_text(const char *path, const char *contents) {
  return level_try_files((level_file[]){{path, contents}, {0}});
}

void level_check_read(level_outcome outcome, size_t triangles, double area, const char *file, int line) {
  if (!outcome.error.status && outcome.triangles == triangles && fabs(outcome.area - area) <= 1e-6 * area) return;
  print_error("wanted %zu triangles of area %.9g, got %zu of %.9g %s\n", triangles, area, outcome.triangles,
              outcome.area, outcome.error.message);
  _fail(file, line);
}

void level_check_refused(level_outcome outcome, lope_status status, const char *part, const char *file, int line) {
  if (outcome.error.status == status && strstr(outcome.error.message, part)) return;
  print_error("wanted status %d with '%s', got %d with '%s'\n", status, part, outcome.error.status,
              outcome.error.message);
  _fail(file, line);
}

void level_check_point(lope_vec3 point, lope_vec3 wanted, const char *file, int line) {
  if (point_length(point_sub(point, wanted)) < 1e-6) return;
  print_error("wanted (%.9g %.9g %.9g), got (%.9g %.9g %.9g)\n", wanted.x, wanted.y, wanted.z, point.x, point.y,
              point.z);
  _fail(file, line);
}

typedef struct ration {
  long until_failure, blocks;
} ration;

static void *rationed_reallocate(void *user, void *block, size_t size) {
  ration *left = user;
  if (size == 0) {
    left->blocks--;
    free(block);
    return NULL;
  }
  if (left->until_failure-- == 0) return NULL;
  left->blocks += !block;
  return realloc(block, size);
}

void level_check_allocation_failures(const level_file *files) {
  for (long failing = 0;; failing++) {
    ration left = {.until_failure = failing};
    lope_level_def def = level_def_for(files);
    def.allocator = (lope_allocator){rationed_reallocate, &left};
    level_outcome outcome = level_try(&def);
    assert_int_equal(left.blocks, 0);
    assert_int_equal(outcome.error.status, left.until_failure < 0 ? LOPE_OUT_OF_MEMORY : LOPE_OK);
    if (!outcome.error.status) return;
  }
}

static void expect_sound_or_named(const level_file *files) {
  level_outcome outcome = level_try_files(files);
  if (outcome.error.status) level_expect_refusal(outcome, outcome.error.status, files[0].path);
}

void level_check_damage(const level_file *files, size_t step) { level_check_damage_in(files, 0, step); }

void level_check_damage_in(const level_file *files, size_t which, size_t step) {
  static const unsigned char replacements[] = {0, '0', '9', '-', '"', '\\', 0x7F, 0xFF};
  size_t size = size_of(&files[which]);
  unsigned char *bytes = memcpy(test_malloc(size), files[which].bytes, size);
  level_file damaged[8] = {0};
  for (size_t i = 0; files[i].path; i++) damaged[i] = files[i];
  damaged[which].bytes = bytes;
  for (size_t at = 0; at < size; at += step) {
    damaged[which].size = at + 1;
    expect_sound_or_named(damaged);
    damaged[which].size = size;
    unsigned char original = bytes[at];
    for (size_t i = 0; i < sizeof replacements; i++) {
      bytes[at] = replacements[i];
      expect_sound_or_named(damaged);
    }
    bytes[at] = original;
  }
  test_free(bytes);
}
