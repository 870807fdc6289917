// What the readers of maps share: their files, their values, and the parts of their nodes.
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/encoding.h"
#include "base/maths.h"
#include "base/path.h"
#include "base/vec.h"
#include "import/maps/maps.h"
#include "import/spelling.h"
#include "import/token.h"

#define DEFAULT_PIXELS_PER_METRE 16.0
#define MAX_FILES 4096
#define MAX_SIDE 65536
#define MAX_CELL_PLACE 1e7

bool map_fail(map_reader *map, const char *where, const char *format, ...) {
  if (map->failed) return false;
  lope_error cause;
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(cause.message, sizeof cause.message, format, arguments);
  va_end(arguments);
  if (where)
    error_set(map->job->error, LOPE_BAD_FILE, "%s: layer \"%s\": %s", map->job->path, where, cause.message);
  else
    import_fail(map->job, LOPE_BAD_FILE, cause.message);
  map->failed = true;
  return false;
}

bool map_had_memory(map_reader *map, bool had) {
  if (had) return true;
  import_no_memory(map->job);
  map->failed = true;
  return false;
}

// ---- Files

static bool parse(map_reader *map, const char *path, char *bytes, size_t size, json *root) {
  import_job job = *map->job;
  job.path = path;
  char first = bytes[strspn(bytes, " \t\r\n")];
  if (first == '<') return map_parse_xml(&job, &map->arena, bytes, size, root);
  if (first == 'r' || first == '-' || import_has_extension(path, "lua"))
    return map_parse_lua(&job, &map->arena, bytes, root);
  return json_parse(&job, &map->arena, bytes, size, root);
}

// Two spellings of one file share its path and its tree.
static bool load(map_reader *map, const char *from, map_file *file) {
  import_job *job = map->job;
  if (!import_respell(job, from, file->path)) return false;
  for (const map_file *known = file->next; known; known = known->next) {
    if (strcmp(known->path, file->path) != 0) continue;
    file->path = known->path;
    file->root = known->root;
    return true;
  }
  size_t size;
  return import_read_file(job, file->path, &file->bytes, &size) &&
         !encoding_to_utf8(job->memory, file->path, &file->bytes, &size, job->error) &&
         parse(map, file->path, file->bytes, size, &file->root);
}

const map_file *map_open(map_reader *map, const char *from, const char *name, const char *what) {
  if (map->failed) return NULL;
  size_t base = path_base_length(from, name), count = 0;
  map_file *file = memory_arena_new(&map->arena, 1, sizeof *file);
  char *path = memory_arena_new(&map->arena, base + strlen(name) + 1, 1);
  if (!map_had_memory(map, file && path)) return NULL;
  memcpy(path, from, base);
  memcpy(path + base, name, strlen(name) + 1);
  path_simplify(path, base);
  for (const map_file *known = map->files; known; known = known->next, count++)
    if (strcmp(known->written, path) == 0) return known;
  if (count == MAX_FILES) return map_fail(map, NULL, "a map may name at most %d other files", MAX_FILES), NULL;
  *file = (map_file){memory_arena_string(&map->arena, path), path, .next = map->files};
  if (!map_had_memory(map, file->path)) return NULL;
  map->files = file;
  if (load(map, from, file)) return file;
  lope_error cause = *map->job->error;
  error_set(map->job->error, cause.status, "%s: its %s \"%s\" cannot be read: %s", map->job->path, what, name,
            cause.message);
  map->failed = true;
  return NULL;
}

static void put_respelt(map_reader *map) {
  data_writer *out = map->job->nodes;
  data_open(out, "respelt", LOPE_DATA_LIST);
  for (const map_file *file = map->files; file; file = file->next) {
    if (strcmp(file->path, file->written) == 0) continue;
    data_open(out, NULL, LOPE_DATA_TABLE);
    data_put_string(out, "written", file->written);
    data_put_string(out, "path", file->path);
    data_close(out);
  }
  data_close(out);
}

// Tiled saves other files beside its maps, in the same syntaxes.
static void check_kind(map_reader *map, const json *root) {
  const char *type = map_string(root, "type");
  if (json_member(root, "maps") || json_member(root, "patterns") || !strcmp(type, "world"))
    map_fail(map, NULL, "is a Tiled world, and not a map: load each of the maps that it lists, with its own position");
  if (json_member(root, "template") || json_member(root, "object"))
    map_fail(map, NULL, "is a template, and not a map: load a map (.tmx or .tmj) that uses it");
  if (json_member(root, "tileset") || json_member(root, "tilecount") || !strcmp(type, "tileset"))
    map_fail(map, NULL, "is a tileset, and not a map: load a map (.tmx or .tmj) that uses it");
  if (!map->job->nodes) map_fail(map, NULL, "is a map of tiles, and not one mesh: load it as a scene");
}

// A scene that is given no scale has that of a 2D world.
static double scale_of(const lope_level_def *def) {
  return def->options && !data_number(def->options, "scale", 0) ? 1 / DEFAULT_PIXELS_PER_METRE : def->scale;
}

bool import_map(import_job *job, char *bytes, size_t size) {
  if (job->nodes && job->def->up != LOPE_UP_Y)
    return import_fail(job, LOPE_BAD_ARGUMENT, "a map of tiles takes no option \"up\"");
  map_reader map = {job, {.memory = job->memory}, .scale = scale_of(job->def)};
  json root;
  map.failed = !parse(&map, job->path, bytes, size, &root);
  if (!map.failed) check_kind(&map, &root);
  if (!map.failed) {
    data_put_number(job->nodes, "scale", map.scale);
    bool is_ldtk = json_member(&root, "defs") || json_member(&root, "layerInstances");
    (is_ldtk ? map_read_ldtk : map_read_tiled)(&map, &root);
  }
  if (!map.failed) put_respelt(&map);
  for (map_file *file = map.files; file; file = file->next) memory_free(job->memory, file->bytes);
  memory_arena_free(&map.arena);
  return !map.failed;
}

// ---- Values

const char *map_string(const json *object, const char *key) {
  const json *value = json_member(object, key);
  return value && value->type == JSON_STRING ? value->string : "";
}

double map_number(map_reader *map, const json *object, const char *key, double otherwise) {
  const json *value = json_member(object, key);
  if (!value || value->type == JSON_NUMBER) return value ? value->number : otherwise;
  token word = {map_string(object, key), strlen(map_string(object, key))};
  double number;
  if (token_number(word, '.', &number)) return number;
  map_fail(map, NULL, "\"%s\" must be a number, not \"%s\"", key, token_show(word).text);
  return otherwise;
}

json map_list(const json *object, const char *key) {
  const json *list = json_member(object, key);
  return list && list->type == JSON_ARRAY ? *list : (json){JSON_ARRAY};
}

// ---- Nodes

size_t map_open_node(map_reader *map, const char *name, size_t parent, double x, double y, double degrees) {
  data_writer *out = map->job->nodes;
  double sine, cosine;
  maths_sincos(fmod(degrees, 360) * VEC_PI / 180, &sine, &cosine);
  if (fmod(degrees, 90) == 0) sine = round(sine) + 0.0, cosine = round(cosine) + 0.0;
  data_open(out, NULL, LOPE_DATA_TABLE);
  data_put_string(out, "name", *name ? name : NULL);
  if (parent) data_put_number(out, "parent", (double)parent);
  const double world[] = {cosine, 0 - sine, 0, sine, cosine, 0, 0, 0, 1, x * map->scale, 0 - y * map->scale, 0};
  data_put_numbers(out, "world", world, 12);
  return ++map->node_count;
}

void map_put_points(map_reader *map, const char *key, const double *pixels, size_t count) {
  double *metres = data_put_numbers(map->job->nodes, key, NULL, count);
  for (size_t i = 0; metres && i < count; i++) metres[i] = i % 2 ? 0 - pixels[i] * map->scale : pixels[i] * map->scale;
}

void map_put_size(map_reader *map, const char *key, double width, double height) {
  map_put_points(map, key, (const double[]){width, -height}, 2);
}

void map_put_rectangle(map_reader *map, double left, double top, double width, double height) {
  double right = left + width, bottom = top + height;
  map_put_points(map, "points", (const double[]){left, bottom, right, bottom, right, top, left, top}, 8);
}

static bool is_whole(double number, double least) {
  return number >= least && number <= MAX_CELL_PLACE && number == floor(number);
}

uint8_t *map_put_cells(map_reader *map, const char *where, double column, double row, double columns, double rows) {
  if (!is_whole(columns, 0) || !is_whole(rows, 0) || !is_whole(column, -MAX_CELL_PLACE) ||
      !is_whole(row, -MAX_CELL_PLACE))
    map_fail(map, where, "%g by %g tiles at (%g, %g) is no size or place for it", columns, rows, column, row);
  if (!map->failed && (fmax(columns, rows) > MAX_SIDE || columns * rows > (double)(MAP_MAX_CELLS - map->cell_count))) {
    map_fail(map, where, "a map may have at most %u tiles over all its layers, and %d along a side", MAP_MAX_CELLS,
             MAX_SIDE);
    map->job->error->status = LOPE_OVER_LIMIT;
  }
  if (map->failed) return NULL;
  if (columns == 0) rows = 0;
  data_writer *out = map->job->nodes;
  map->cell_count += (size_t)(columns * rows);
  data_put_number(out, "column", column);
  data_put_number(out, "row", row);
  data_put_number(out, "columns", columns);
  data_put_number(out, "rows", rows);
  size_t row_bytes = 4 * (size_t)columns;
  char *cells = memory_arena_new(&out->arena, row_bytes * (size_t)rows + 1, 1);
  map_had_memory(map, cells);
  data_open(out, "cells", LOPE_DATA_LIST);
  for (size_t i = 0; cells && i < (size_t)rows; i++)
    data_put(out, (lope_data){LOPE_DATA_BYTES, NULL, row_bytes, .string = cells + i * row_bytes});
  data_close(out);
  return (uint8_t *)cells;
}
