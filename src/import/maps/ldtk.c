// An LDtk project: its levels, their IntGrids and tiles, and their entities.
#include <math.h>
#include <string.h>

#include "import/maps/maps.h"

#define MAX_LAYER_DEFINITIONS 4096
#define MAX_TILESETS 4096
#define STACKED_IDS 65536 // a tile with a higher id is hidden by any that is stacked on it

typedef struct ldtk {
  map_reader *map;
  json definitions; // of the layers
  json tilesets;
  uint8_t **tagged; // for each tileset with tags, a bit for each tile that has one
} ldtk;

static void put_fields(map_reader *map, const json *owner) {
  data_writer *out = map->job->nodes;
  json fields = map_list(owner, "fieldInstances");
  data_open(out, "properties", LOPE_DATA_TABLE);
  for (size_t i = 0; i < fields.count; i++) {
    const char *name = map_string(&fields.items[i], "__identifier");
    import_put_json(map->job, data_keep(out, name, strlen(name)), json_member(&fields.items[i], "__value"));
  }
  data_close(out);
}

static double pair_item(const json *owner, const char *key, size_t index) {
  json pair = map_list(owner, key);
  return index < pair.count && pair.items[index].type == JSON_NUMBER ? pair.items[index].number : 0;
}

// ---- Layers

// An IntGrid's values are told of as a tileset's tiles are, with their names for classes.
static void put_values(map_reader *map, const json *definition) {
  data_writer *out = map->job->nodes;
  json values = map_list(definition, "intGridValues"), groups = map_list(definition, "intGridValuesGroups");
  data_open(out, NULL, LOPE_DATA_TABLE);
  data_put_string(out, "name", map_string(definition, "identifier"));
  data_open(out, "tiles", LOPE_DATA_LIST);
  for (size_t i = 0; i < values.count; i++) {
    const json *value = &values.items[i];
    data_open(out, NULL, LOPE_DATA_TABLE);
    data_put_number(out, "id", map_number(map, value, "value", (double)i + 1));
    data_put_string(out, "class", *map_string(value, "identifier") ? map_string(value, "identifier") : NULL);
    for (size_t k = 0; k < groups.count && k < MAX_LAYER_DEFINITIONS; k++)
      if (map_number(map, &groups.items[k], "uid", -1) == map_number(map, value, "groupUid", 0))
        data_put_string(out, "group", map_string(&groups.items[k], "identifier"));
    data_close(out);
  }
  data_close(out);
  data_close(out);
}

// A tileset says nothing of its tiles but their tags. Gives its bits for `tagged`, or NULL.
static uint8_t *put_tags(map_reader *map, const json *tileset) {
  data_writer *out = map->job->nodes;
  json tags = map_list(tileset, "enumTags");
  uint8_t *tagged = tags.count ? memory_arena_new(&map->arena, STACKED_IDS / 8, 1) : NULL;
  if (tags.count && !map_had_memory(map, tagged)) return NULL;
  data_open(out, NULL, LOPE_DATA_TABLE);
  data_put_string(out, "name", map_string(tileset, "identifier"));
  data_open(out, "tags", LOPE_DATA_LIST);
  for (size_t i = 0; tagged && i < tags.count; i++) {
    json ids = map_list(&tags.items[i], "tileIds");
    data_open(out, NULL, LOPE_DATA_TABLE);
    data_put_string(out, "name", map_string(&tags.items[i], "enumValueId"));
    double *cells = data_put_numbers(out, "ids", NULL, ids.count);
    for (size_t k = 0; cells && k < ids.count; k++) {
      cells[k] = ids.items[k].type == JSON_NUMBER ? ids.items[k].number + 1 : 0;
      if (cells[k] >= 1 && cells[k] < STACKED_IDS) tagged[(size_t)cells[k] / 8] |= (uint8_t)(1 << (size_t)cells[k] % 8);
    }
    data_close(out);
  }
  data_close(out);
  data_close(out);
  return tagged;
}

static bool has_tag(const uint8_t *tagged, uint32_t cell) {
  return tagged && cell < STACKED_IDS && tagged[cell / 8] >> cell % 8 & 1;
}

// The place in the list, from 1, of the definition that a layer names by `key`, or 0.
static size_t find_definition(map_reader *map, json definitions, const json *layer, const char *key) {
  double uid = map_number(map, layer, key, -1);
  size_t place = definitions.count;
  while (place && map_number(map, &definitions.items[place - 1], "uid", -2) != uid) place--;
  return place;
}

// A layer of tiles that were placed by hand has each one's id, plus 1. Of a stack, the highest with a tag counts.
static void place_tiles(map_reader *map, const json *layer, const uint8_t *tagged, uint8_t *cells, double columns,
                        double rows) {
  json tiles = map_list(layer, "gridTiles");
  double size = map_number(map, layer, "__gridSize", 0);
  for (size_t i = 0; i < tiles.count; i++) {
    const json *tile = &tiles.items[i];
    double x = floor(pair_item(tile, "px", 0) / size), y = floor(pair_item(tile, "px", 1) / size);
    double id = map_number(map, tile, "t", 0);
    if (!(x >= 0 && x < columns && y >= 0 && y < rows && id >= 0 && id < MAP_MAX_CELLS)) continue;
    size_t index = (size_t)(y * columns + x);
    if (has_tag(tagged, (uint32_t)id + 1) || !has_tag(tagged, map_cell(cells, index)))
      map_set_cell(cells, index, (uint32_t)id + 1);
  }
}

// Before LDtk 0.8, an IntGrid listed the cells that are not empty, and counted its values from 0.
static void place_values(map_reader *map, const char *name, json values, uint8_t *cells, double count) {
  for (size_t i = 0; i < values.count && !map->failed; i++) {
    double index = map_number(map, &values.items[i], "coordId", -1), value = map_number(map, &values.items[i], "v", -1);
    if (index >= 0 && index < count && value >= 0 && value < MAP_MAX_CELLS)
      map_set_cell(cells, (size_t)index, (uint32_t)value + 1);
    else
      map_fail(map, name, "item %zu of its intGrid is out of range", i + 1);
  }
}

static void put_grid(const ldtk *project, const json *layer, bool has_values) {
  map_reader *map = project->map;
  data_writer *out = map->job->nodes;
  const char *name = map_string(layer, "__identifier");
  double size = map_number(map, layer, "__gridSize", 0);
  double columns = map_number(map, layer, "__cWid", 0), rows = map_number(map, layer, "__cHei", 0);
  if (!(size > 0)) map_fail(map, name, "it has no __gridSize");
  const json *csv = json_member(layer, "intGridCsv");
  if (has_values && !csv && !json_member(layer, "intGrid")) map_fail(map, name, "it has no intGridCsv");
  size_t tileset = has_values ? 0 : find_definition(map, project->tilesets, layer, "__tilesetDefUid");
  if (has_values)
    data_put_number(out, "tileset", (double)find_definition(map, project->definitions, layer, "layerDefUid"));
  if (tileset) data_put_number(out, "tileset", (double)(project->definitions.count + tileset));
  map_put_size(map, "cell", size, size);
  data_open(out, "chunks", LOPE_DATA_LIST);
  data_open(out, NULL, LOPE_DATA_TABLE);
  uint8_t *cells = map_put_cells(map, name, 0, 0, columns, rows);
  if (cells && has_values && csv)
    map_decode_cells(map, name, NULL, csv, cells, (size_t)(columns * rows));
  else if (cells && has_values)
    place_values(map, name, map_list(layer, "intGrid"), cells, columns * rows);
  else if (cells)
    place_tiles(map, layer, tileset ? project->tagged[tileset - 1] : NULL, cells, columns, rows);
  data_close(out);
  data_close(out);
}

static void put_entity(map_reader *map, const json *entity, size_t parent, double x, double y) {
  data_writer *out = map->job->nodes;
  const char *name = map_string(entity, "__identifier");
  double width = map_number(map, entity, "width", 0), height = map_number(map, entity, "height", 0);
  map_open_node(map, name, parent, x + pair_item(entity, "px", 0), y + pair_item(entity, "px", 1), 0);
  data_put_string(out, "id", map_string(entity, "iid"));
  data_put_string(out, "class", name);
  data_put_string(out, "shape", "rectangle");
  import_put_json(map->job, "groups", json_member(entity, "__tags"));
  put_fields(map, entity);
  map_put_rectangle(map, -width * pair_item(entity, "__pivot", 0), -height * pair_item(entity, "__pivot", 1), width,
                    height);
  data_close(out);
}

static void put_level(const ldtk *project, const json *level, double left, double top) {
  map_reader *map = project->map;
  data_writer *out = map->job->nodes;
  const char *name = map_string(level, "identifier"), *path = map_string(level, "externalRelPath");
  const map_file *file =
      *path && !json_member(level, "layerInstances") ? map_open(map, map->job->path, path, "level") : NULL;
  if (file) level = &file->root;
  if (!json_member(level, "layerInstances")) map_fail(map, NULL, "the level \"%s\" has no layerInstances", name);
  size_t parent = map_open_node(map, name, 0, left, top, 0);
  data_put_boolean(out, "level", true);
  put_fields(map, level);
  data_close(out);
  json layers = map_list(level, "layerInstances");
  for (size_t i = 0; i < layers.count && !map->failed; i++) {
    const json *layer = &layers.items[i];
    const char *type = map_string(layer, "__type");
    if (strcmp(type, "AutoLayer") == 0) continue; // which only draws another layer
    double x = left + map_number(map, layer, "__pxTotalOffsetX", 0);
    double y = top + map_number(map, layer, "__pxTotalOffsetY", 0);
    size_t node = map_open_node(map, map_string(layer, "__identifier"), parent, x, y, 0);
    if (!strcmp(type, "IntGrid") || !strcmp(type, "Tiles")) put_grid(project, layer, *type == 'I');
    data_close(out);
    json entities = map_list(layer, "entityInstances");
    for (size_t k = 0; k < entities.count; k++) put_entity(map, &entities.items[k], node, x, y);
  }
}

// ---- Levels

// Levels that lie at another depth than the first would overlap it.
static void put_world(const ldtk *project, const json *world, text *left_out) {
  map_reader *map = project->map;
  const char *layout = map_string(world, "worldLayout");
  bool across = !strcmp(layout, "LinearHorizontal"), down = !strcmp(layout, "LinearVertical");
  json levels = map_list(world, "levels");
  double along = 0;
  for (size_t i = 0; i < levels.count && !map->failed; i++) {
    const json *level = &levels.items[i];
    if (map_number(map, level, "worldDepth", 0) != map_number(map, levels.items, "worldDepth", 0))
      text_add(left_out, ", \"%s\"", map_string(level, "identifier"));
    else if (across || down)
      put_level(project, level, across ? along : 0, down ? along : 0);
    else
      put_level(project, level, map_number(map, level, "worldX", 0), map_number(map, level, "worldY", 0));
    along += map_number(map, level, across ? "pxWid" : "pxHei", 0);
  }
}

// Gives the level of that name, or lists them all.
static const json *find_level(json worlds, const char *name, text *names) {
  for (size_t i = 0; i < worlds.count; i++) {
    json levels = map_list(&worlds.items[i], "levels");
    for (size_t k = 0; k < levels.count; k++) {
      const char *own = map_string(&levels.items[k], "identifier");
      if (name && (!strcmp(own, name) || !strcmp(map_string(&levels.items[k], "iid"), name))) return &levels.items[k];
      text_add(names, ", \"%s\"", own);
    }
  }
  return NULL;
}

void map_read_ldtk(map_reader *map, const json *root) {
  data_writer *out = map->job->nodes;
  const json *defs = json_member(root, "defs");
  ldtk project = {map, map_list(defs, "layers"), map_list(defs, "tilesets")};
  if (project.tilesets.count > MAX_TILESETS)
    map_fail(map, NULL, "a project may have at most %d tilesets", MAX_TILESETS);
  project.tagged = (uint8_t **)memory_arena_new(&map->arena, project.tilesets.count + 1, sizeof *project.tagged);
  map_had_memory(map, project.tagged != NULL);
  if (!project.tagged) return;
  if (project.definitions.count > MAX_LAYER_DEFINITIONS)
    map_fail(map, NULL, "a project may have at most %d layers", MAX_LAYER_DEFINITIONS);
  json worlds = map_list(root, "worlds");
  if (!worlds.count || map_list(root, "levels").count) worlds = (json){JSON_ARRAY, NULL, 1, .items = root};
  double size = map_number(map, root, "defaultGridSize", 16);
  data_put_string(out, "format", "ldtk");
  map_put_size(map, "cell", size, size);
  data_open(out, "tilesets", LOPE_DATA_LIST);
  for (size_t i = 0; i < project.definitions.count && !map->failed; i++) put_values(map, &project.definitions.items[i]);
  for (size_t i = 0; i < project.tilesets.count && !map->failed; i++)
    project.tagged[i] = put_tags(map, &project.tilesets.items[i]);
  data_close(out);

  char buffer[400];
  text names = text_in(buffer, sizeof buffer);
  const char *wanted = data_string(map->job->def->options, "level");
  const json *level = json_member(root, "layerInstances") ? root : wanted ? find_level(worlds, wanted, &names) : NULL;
  data_open(out, "nodes", LOPE_DATA_LIST);
  if (level) {
    put_level(&project, level, 0, 0);
  } else if (wanted) {
    map_fail(map, NULL, "it has no level \"%s\"; it has %s", wanted, names.length ? buffer + 2 : "none");
  } else {
    put_world(&project, worlds.items, &names);
    find_level((json){JSON_ARRAY, NULL, worlds.count - 1, .items = worlds.items + 1}, NULL, &names);
  }
  data_close(out);
  if (!wanted && names.length) data_put_string(out, "left_out", buffer + 2);
}
