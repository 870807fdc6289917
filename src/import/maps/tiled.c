// A Tiled map's tilesets and layers.
#include "import/maps/tiled.h"

#include <stdlib.h>
#include <string.h>

#include "import/token.h"

#define MAX_TILESETS 4096
#define BORROWED_IDS (1u << 15) // for each tileset that only a template names, counted down from the highest id

const json *tiled_next(const json *parent, const char *list, const char *element, size_t *at) {
  // The search for the list is made once, and the lowest bit remembers that it failed.
  const json *items = *at & 1 ? NULL : json_member(parent, list);
  *at |= !items;
  if (!items) items = parent;
  while (items && *at / 2 < items->count) {
    const json *item = &items->items[*at / 2];
    *at += 2;
    if (item->type == JSON_OBJECT && (items != parent || (item->key && (!element || !strcmp(item->key, element)))))
      return item;
  }
  return NULL;
}

const json *tiled_top(const json *root, const char *element) {
  return root->count == 1 && json_member(root, element) ? json_member(root, element) : root;
}

const char *tiled_class(const json *owner) { return map_string(owner, *map_string(owner, "class") ? "class" : "type"); }

// ---- Tilesets

static int compare_tiles(const void *a, const void *b) {
  const tiled_tile *first = a, *second = b;
  if (first->id != second->id) return first->id < second->id ? -1 : 1;
  return (first->order > second->order) - (first->order < second->order);
}

static uint32_t id_from(map_reader *map, double number, const char *what) {
  if (number >= 0 && number <= TILED_ID_MASK) return (uint32_t)number;
  return map_fail(map, NULL, "%s %g is out of range", what, number);
}

// Before Tiled 1.2, JSON had the tiles under their ids, and their properties in a table of their own.
static double key_number(const json *item) {
  double number = 0;
  if (item->key) token_number((token){item->key, strlen(item->key)}, '.', &number);
  return number;
}

static const json *next_properties(const tiled_set *set, size_t *at) {
  return tiled_next(set->source, "tileproperties", "tileproperties", at);
}

// A copy of `tile`, which may be NULL, with those properties unless it has some.
static const json *with_properties(map_reader *map, const json *tile, const json *properties) {
  if (json_member(tile, "properties")) return tile;
  size_t count = tile ? tile->count : 0;
  json *copy = memory_arena_new(&map->arena, count + 2, sizeof *copy);
  if (!map_had_memory(map, copy)) return tile;
  copy[0] = (json){JSON_OBJECT, NULL, count + 1, .items = copy + 1};
  copy[1] = (json){JSON_OBJECT, "properties", properties->count, .items = properties->items};
  if (count) memcpy(copy + 2, tile->items, count * sizeof *copy);
  return copy;
}

static void list_tiles(map_reader *map, tiled_set *set) {
  size_t count = 0, at = 0;
  while (tiled_next(set->source, "tiles", "tile", &at)) count++;
  size_t described = count;
  for (at = 0; next_properties(set, &at);) count++;
  tiled_tile *tiles = set->tiles = memory_arena_new(&map->arena, count + 1, sizeof *set->tiles);
  map_had_memory(map, tiles);
  if (!tiles) return;
  for (size_t i = 0, in_tiles = 0, in_properties = 0; i < count; i++) {
    const json *item =
        i < described ? tiled_next(set->source, "tiles", "tile", &in_tiles) : next_properties(set, &in_properties);
    double id = map_number(map, i < described ? item : NULL, "id", key_number(item));
    tiles[i] = (tiled_tile){id_from(map, id, "tile id"), item, i};
  }
  qsort(tiles, count, sizeof *tiles, compare_tiles);
  for (size_t i = 0; i < count; i++) {
    tiled_tile tile = tiles[i];
    if (tile.order >= described) {
      bool joins = set->tile_count && tiles[set->tile_count - 1].id == tile.id;
      tile.source = with_properties(map, joins ? tiles[--set->tile_count].source : NULL, tile.source);
    }
    tiles[set->tile_count++] = tile;
  }
}

// `file` is NULL for one that is embedded in the map as `entry`.
static const tiled_set *add_set(tiled *t, uint32_t first, const json *entry, const map_file *file) {
  map_reader *map = t->map;
  if (t->set_count == MAX_TILESETS) map_fail(map, NULL, "a map may have at most %d tilesets", MAX_TILESETS);
  if (map->failed) return NULL;
  tiled_set *set = &t->sets[t->set_count++];
  *set = (tiled_set){first, file ? tiled_top(&file->root, "tileset") : entry, file ? file->path : map->job->path};
  if (file && !json_member(set->source, "tilewidth")) map_fail(map, NULL, "%s is not a tileset", file->path);
  list_tiles(map, set);
  return map->failed ? NULL : set;
}

// A Lua export names a tileset's file even where it has a copy of it.
static void open_sets(tiled *t) {
  map_reader *map = t->map;
  t->sets = memory_arena_new(&map->arena, MAX_TILESETS, sizeof *t->sets);
  if (!map_had_memory(map, t->sets)) return;
  size_t at = 0;
  for (const json *entry; !map->failed && (entry = tiled_next(t->root, "tilesets", "tileset", &at));) {
    uint32_t first = id_from(map, map_number(map, entry, "firstgid", 1), "firstgid");
    const char *name =
        map_string(entry, json_member(entry, "tilewidth") || json_member(entry, "source") ? "source" : "filename");
    add_set(t, first, entry, *name ? map_open(map, map->job->path, name, "tileset") : NULL);
  }
}

const tiled_set *tiled_set_in(tiled *t, const map_file *file) {
  for (size_t i = 0; i < t->set_count; i++)
    if (t->sets[i].path == file->path) return &t->sets[i];
  return add_set(t, TILED_ID_MASK + 1 - BORROWED_IDS * (uint32_t)++t->borrowed_count, NULL, file);
}

bool tiled_keeps_aspect(const json *set) { return !strcmp(map_string(set, "fillmode"), "preserve-aspect-fit"); }

void tiled_tile_size(map_reader *map, const json *set, const json *tile, double size[2]) {
  static const char *const keys[2][3] = {{"width", "imagewidth", "tilewidth"}, {"height", "imageheight", "tileheight"}};
  for (int i = 0; i < 2; i++) {
    double shared = map_number(map, tile, keys[i][1], map_number(map, set, keys[i][2], 0));
    size[i] = map_number(map, tile, keys[i][0], map_number(map, json_member(tile, "image"), keys[i][0], shared));
  }
}

static void put_tile(tiled *t, const tiled_set *set, const tiled_tile *tile) {
  map_reader *map = t->map;
  data_writer *out = map->job->nodes;
  const json *source = tile->source, *shapes = json_member(source, "objectgroup");
  if (!shapes) shapes = json_member(source, "objectGroup");
  double size[2];
  tiled_tile_size(map, set->source, source, size);
  data_open(out, NULL, LOPE_DATA_TABLE);
  data_put_number(out, "id", (double)set->first + tile->id);
  data_put_string(out, "class", *tiled_class(source) ? tiled_class(source) : NULL);
  tiled_put_properties(map, &source, 1);
  map_put_size(map, "size", size[0], size[1]);
  data_open(out, "shapes", LOPE_DATA_LIST);
  size_t at = 0;
  for (const json *object; (object = tiled_next(shapes, "objects", "object", &at));)
    tiled_put_object(t, set->path, object, 0, 0, 0);
  data_close(out);
  data_close(out);
}

static void put_set(tiled *t, const tiled_set *set) {
  map_reader *map = t->map;
  data_writer *out = map->job->nodes;
  const json *offset = json_member(set->source, "tileoffset");
  double size[2];
  tiled_tile_size(map, set->source, NULL, size);
  data_open(out, NULL, LOPE_DATA_TABLE);
  data_put_string(out, "name", map_string(set->source, "name"));
  data_put_number(out, "first", set->first);
  tiled_put_properties(map, &set->source, 1);
  map_put_size(map, "size", size[0], size[1]);
  map_put_points(map, "offset", (const double[]){map_number(map, offset, "x", 0), map_number(map, offset, "y", 0)}, 2);
  if (strcmp(map_string(set->source, "tilerendersize"), "grid") == 0) data_put_boolean(out, "fills_cell", true);
  if (tiled_keeps_aspect(set->source)) data_put_boolean(out, "keeps_aspect", true);
  data_open(out, "tiles", LOPE_DATA_LIST);
  for (size_t i = 0; i < set->tile_count && !map->failed; i++) put_tile(t, set, &set->tiles[i]);
  data_close(out);
  data_close(out);
}

// ---- Layers

// `sized` is the chunk, or the layer itself.
static void put_chunk(const tiled *t, const char *name, const json *coding, const json *sized, const json *data) {
  map_reader *map = t->map;
  double columns = map_number(map, sized, "width", -1), rows = map_number(map, sized, "height", -1);
  if (columns == -1) columns = map_number(map, t->root, "width", 0);
  if (rows == -1) rows = map_number(map, t->root, "height", 0);
  data_open(map->job->nodes, NULL, LOPE_DATA_TABLE);
  uint8_t *cells =
      map_put_cells(map, name, map_number(map, sized, "x", 0), map_number(map, sized, "y", 0), columns, rows);
  if (cells) map_decode_cells(map, name, coding, data, cells, (size_t)(columns * rows));
  data_close(map->job->nodes);
}

static void put_grid(const tiled *t, const json *layer, bool is_infinite) {
  map_reader *map = t->map;
  const char *name = map_string(layer, "name");
  const json *data = json_member(layer, "data"), *coding = data && data->type == JSON_OBJECT ? data : layer;
  map_put_size(map, "cell", map_number(map, t->root, "tilewidth", 0), map_number(map, t->root, "tileheight", 0));
  data_open(map->job->nodes, "chunks", LOPE_DATA_LIST);
  size_t at = 0, count = 0;
  for (const json *chunk; !map->failed && (chunk = tiled_next(coding, "chunks", "chunk", &at)); count++)
    put_chunk(t, name, coding, chunk, coding == layer ? json_member(chunk, "data") : chunk);
  if (!count && !is_infinite && !json_member(layer, "chunks")) put_chunk(t, name, coding, layer, data);
  data_close(map->job->nodes);
}

static void put_layers(tiled *t, const json *group, size_t parent, double left, double top) {
  map_reader *map = t->map;
  data_writer *out = map->job->nodes;
  bool is_infinite = strcmp(map_string(t->root, "infinite"), "1") == 0;
  size_t at = 0;
  for (const json *layer; !map->failed && (layer = tiled_next(group, "layers", NULL, &at));) {
    const char *kind = layer->key ? layer->key : map_string(layer, "type");
    bool has_tiles = !strcmp(kind, "layer") || !strcmp(kind, "tilelayer");
    if (!has_tiles && strcmp(kind, "objectgroup") != 0 && strcmp(kind, "group") != 0) continue;
    double x = left + map_number(map, layer, "offsetx", 0), y = top + map_number(map, layer, "offsety", 0);
    size_t node = map_open_node(map, map_string(layer, "name"), parent, x, y, 0), next = 0;
    data_put_string(out, "class", *map_string(layer, "class") ? map_string(layer, "class") : NULL);
    tiled_put_properties(map, &layer, 1);
    if (has_tiles) put_grid(t, layer, is_infinite);
    data_close(out);
    for (const json *object; !map->failed && (object = tiled_next(layer, "objects", "object", &next));)
      tiled_put_object(t, map->job->path, object, node, x, y);
    if (strcmp(kind, "group") == 0) put_layers(t, layer, node, x, y);
  }
}

void map_read_tiled(map_reader *map, const json *root) {
  data_writer *out = map->job->nodes;
  tiled t = {map, tiled_top(root, "map")};
  const char *orientation = map_string(t.root, "orientation");
  double width = map_number(map, t.root, "tilewidth", 0), height = map_number(map, t.root, "tileheight", 0);
  if (*orientation && strcmp(orientation, "orthogonal") != 0)
    map_fail(map, NULL, "the map is %s; only an orthogonal one can be seen from the side", orientation);
  if (!(width > 0 && height > 0)) map_fail(map, NULL, "is not a Tiled map or an LDtk project: it has no size of tile");
  if (data_string(map->job->def->options, "level"))
    map_fail(map, NULL, "the option \"level\" is for an LDtk project, and this is a Tiled map");
  data_put_string(out, "format", "tiled");
  map_put_size(map, "cell", width, height);
  tiled_put_properties(map, &t.root, 1);
  open_sets(&t);
  data_open(out, "nodes", LOPE_DATA_LIST);
  put_layers(&t, t.root, 0, 0, 0);
  data_close(out);
  data_open(out, "tilesets", LOPE_DATA_LIST); // after the nodes, whose templates may add some
  for (size_t i = 0; i < t.set_count && !map->failed; i++) put_set(&t, &t.sets[i]);
  data_close(out);
}
