// What the parts of the Tiled reader share. A map's three syntaxes differ in small ways, which these hide.
#ifndef LOPE_IMPORT_TILED_H
#define LOPE_IMPORT_TILED_H

#include "import/maps/maps.h"

#define TILED_ID_MASK 0x0FFFFFFFu

typedef struct tiled_tile {
  uint32_t id;
  const json *source;
  size_t order; // as it was read
} tiled_tile;

typedef struct tiled_set {
  uint32_t first;
  const json *source;
  const char *path;  // of the file that it is in
  tiled_tile *tiles; // those that it says anything of, by id
  size_t tile_count;
} tiled_set;

typedef struct tiled {
  map_reader *map;
  const json *root;
  tiled_set *sets; // the map's own, and then those that only its templates name
  size_t set_count, borrowed_count;
} tiled;

// The items of `parent[list]`, or else the parent's child elements called `element`. Start with `*at` at 0.
const json *tiled_next(const json *parent, const char *list, const char *element, size_t *at);

// The file's outermost table, or its element of that name.
const json *tiled_top(const json *root, const char *element);

// Its `class`, which most versions save as `type`.
const char *tiled_class(const json *owner);

// The properties of each owner that is not NULL. An earlier one's hide a later one's.
void tiled_put_properties(map_reader *map, const json *const *owners, size_t count);

// The tileset in a file, which joins the map's if it is not among them. NULL on failure.
const tiled_set *tiled_set_in(tiled *t, const map_file *file);

// Whether a tileset's tiles keep their proportions, in the middle of a room of another size.
bool tiled_keeps_aspect(const json *set);

// Of a tile's picture, in pixels.
void tiled_tile_size(map_reader *map, const json *set, const json *tile, double size[2]);

// Writes an object as a node. `x` and `y` are its layer's offset. `path` is that of the file that it is in.
void tiled_put_object(tiled *t, const char *path, const json *own, size_t parent, double x, double y);

#endif
