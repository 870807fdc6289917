// Maps of tiles. Each file becomes a `json` tree, whatever its syntax, and the readers turn that into nodes.
#ifndef LOPE_IMPORT_MAPS_H
#define LOPE_IMPORT_MAPS_H

#include "import/nodes.h"

#define MAP_MAX_CELLS (1u << 26) // in all of a map's layers, since compression lets a small file ask for any number

typedef struct map_file {
  char *path;
  const char *written; // the path in the letter case that the map gives it
  json root;
  char *bytes; // which the tree's strings are in
  struct map_file *next;
} map_file;

typedef struct map_reader {
  import_job *job;
  memory_arena arena;
  map_file *files; // those that the map names
  double scale;    // metres for each pixel
  size_t node_count, cell_count;
  bool failed; // the job has its error. Reading may go on, but reports no other
} map_reader;

// ---- map.c

// Reads a Tiled map or an LDtk project, from UTF-8 that it may overwrite.
bool import_map(import_job *job, char *bytes, size_t size);

// Gives false. `where` is a layer or the like, or NULL.
bool map_fail(map_reader *map, const char *where, const char *format, ...) ERROR_FORMAT(3);

// Fails the map for lack of memory unless `had`, which it returns.
bool map_had_memory(map_reader *map, bool had);

// A file that another names, read once. NULL on failure. `what` is its role, for the message.
const map_file *map_open(map_reader *map, const char *from, const char *name, const char *what);

// XML has only text, so these take a number in either form. A missing string is "".
const char *map_string(const json *object, const char *key);
double map_number(map_reader *map, const json *object, const char *key, double otherwise);
json map_list(const json *object, const char *key);

// Opens a node's table, at a place in pixels, turned clockwise by degrees. Gives its number. `parent` may be 0.
size_t map_open_node(map_reader *map, const char *name, size_t parent, double x, double y, double degrees);

// From pixels with y down. A size keeps its sign.
void map_put_points(map_reader *map, const char *key, const double *pixels, size_t count);
void map_put_size(map_reader *map, const char *key, double width, double height);
void map_put_rectangle(map_reader *map, double left, double top, double width, double height);

// Writes a chunk's place and size, and gives its cells to fill, at four bytes each. NULL on failure.
uint8_t *map_put_cells(map_reader *map, const char *where, double column, double row, double columns, double rows);

static inline uint32_t map_cell(const uint8_t *cells, size_t index) {
  uint32_t value = 0;
  for (size_t i = 0; i < 4; i++) value |= (uint32_t)cells[4 * index + i] << 8 * i;
  return value;
}

static inline void map_set_cell(uint8_t *cells, size_t index, uint32_t value) {
  for (size_t i = 0; i < 4; i++) cells[4 * index + i] = (uint8_t)(value >> 8 * i);
}

// ---- xml.c and lua_table.c, which are as `json_parse`

// An element is an object. Its members are its attributes, its children under their names, and its text under "#".
// The root has the outermost element as its one member.
bool map_parse_xml(import_job *job, memory_arena *arena, const char *bytes, size_t size, json *root);

// `return` and one table of plain values. Nothing is run.
bool map_parse_lua(import_job *job, memory_arena *arena, char *bytes, json *root);

// ---- The formats

void map_read_tiled(map_reader *map, const json *root);
void map_read_ldtk(map_reader *map, const json *root);

// Fills `count` cells from a layer's or a chunk's data. `coding` has its encoding and compression.
void map_decode_cells(map_reader *map, const char *where, const json *coding, const json *data, uint8_t *cells,
                      size_t count);

#endif
