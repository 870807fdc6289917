// Level files held in memory, and what the importer makes of them.
#ifndef LOPE_TESTS_LEVEL_FILES_H
#define LOPE_TESTS_LEVEL_FILES_H

#include "base/error.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

// A list of these ends with a NULL path. A `size` of 0 means up to the NUL.
typedef struct level_file {
  const char *path;
  const void *bytes;
  size_t size;
} level_file;

typedef struct level_outcome {
  lope_error error; // its status is LOPE_OK when the level was read
  size_t triangles, vertices;
  double area;
  lope_vec3 normal; // the sum of the triangles' normals, each as long as its area
  lope_vec3 min, max;
} level_outcome;

// Formats a document, in which single quotes stand for double ones. It lasts until the next call.
const char *level_json(const char *format, ...) ERROR_FORMAT(1);

// A def for the first of the files, with a reader that serves them all.
lope_level_def level_def_for(const level_file *files);

level_outcome level_try(const lope_level_def *def);
level_outcome level_try_files(const level_file *files);
level_outcome level_try_text(const char *path, const char *contents);

// Each fails the test, at the caller's line, unless the outcome is as given.
#define level_expect(outcome, triangles, area) level_check_read(outcome, triangles, area, __FILE__, __LINE__)
#define level_expect_refusal(outcome, status, part) level_check_refused(outcome, status, part, __FILE__, __LINE__)
#define level_expect_point(point, ...) level_check_point(point, (lope_vec3){__VA_ARGS__}, __FILE__, __LINE__)

void level_check_read(level_outcome outcome, size_t triangles, double area, const char *file, int line);
void level_check_refused(level_outcome outcome, lope_status status, const char *part, const char *file, int line);
void level_check_point(lope_vec3 point, lope_vec3 wanted, const char *file, int line);

// Fails each allocation in turn: every time there must be an error and no leak.
void level_check_allocation_failures(const level_file *files);

// Cuts the first file at every `step`th byte and damages that byte: the level is sound, or the message names the file.
void level_check_damage(const level_file *files, size_t step);

// The same for another of the files.
void level_check_damage_in(const level_file *files, size_t which, size_t step);

#endif
