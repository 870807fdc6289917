// A Tiled map's objects, with what they take from templates and tiles, and all its properties.
#include <math.h>
#include <string.h>

#include "import/maps/tiled.h"
#include "import/token.h"

#define MAX_PROPERTIES 1024

// ---- Properties. XML and JSON list them as { name, type, value }. Lua and older JSON have a table of them.

static json properties_of(const json *owner) {
  const json *all = json_member(owner, "properties");
  return all ? *all : (json){JSON_ARRAY};
}

// NULL for an item that is no property.
static const char *name_of(const json *property) {
  bool is_listed = property->type == JSON_OBJECT && (!property->key || strcmp(property->key, "property") == 0);
  if (is_listed) return map_string(property, "name");
  return property->key && strcmp(property->key, "#") != 0 ? property->key : NULL;
}

static bool has_property(const json *owner, const char *name) {
  json all = properties_of(owner);
  for (size_t i = 0; i < all.count; i++)
    if (name_of(&all.items[i]) && strcmp(name_of(&all.items[i]), name) == 0) return true;
  return false;
}

static void put_members(map_reader *map, const char *key, const json *const *owners, size_t count);

static void put_value(map_reader *map, const char *key, const json *property);

// Each item has a type and a value, as a property has.
static void put_items(map_reader *map, const char *key, const json *property) {
  data_open(map->job->nodes, key, LOPE_DATA_LIST);
  size_t at = 0;
  for (const json *item; !map->failed && (item = tiled_next(property, "value", "item", &at));)
    put_value(map, NULL, item);
  data_close(map->job->nodes);
}

static void put_value(map_reader *map, const char *key, const json *property) {
  data_writer *out = map->job->nodes;
  const char *type = map_string(property, "type");
  const json *value = json_member(property, "value");
  if (strcmp(type, "list") == 0)
    put_items(map, key, property);
  else if (value && value->type != JSON_STRING)
    import_put_json(map->job, key, value);
  else if (strcmp(type, "class") == 0)
    put_members(map, key, &property, 1);
  else if (strcmp(type, "bool") == 0)
    data_put_boolean(out, key, !strcmp(map_string(property, "value"), "true"));
  else if (!strcmp(type, "int") || !strcmp(type, "float") || !strcmp(type, "object"))
    data_put_number(out, key, map_number(map, property, "value", 0));
  else
    data_put_string(out, key, map_string(property, value ? "value" : "#"));
}

static void put_property(map_reader *map, const char *name, const json *property) {
  const char *key = data_keep(map->job->nodes, name, strlen(name));
  if (name == property->key) // a Lua export writes a reference to an object as { id }
    import_put_json(map->job, key, property->count == 1 && json_member(property, "id") ? property->items : property);
  else
    put_value(map, key, property);
}

static void put_members(map_reader *map, const char *key, const json *const *owners, size_t count) {
  data_open(map->job->nodes, key, LOPE_DATA_TABLE);
  for (size_t owner = 0; owner < count; owner++) {
    json all = properties_of(owners[owner]);
    if (all.count > MAX_PROPERTIES) map_fail(map, NULL, "nothing may have more than %d properties", MAX_PROPERTIES);
    for (size_t i = 0; i < all.count && !map->failed; i++) {
      const char *name = name_of(&all.items[i]);
      for (size_t earlier = 0; name && earlier < owner; earlier++)
        if (has_property(owners[earlier], name)) name = NULL;
      if (name) put_property(map, name, &all.items[i]);
    }
  }
  data_close(map->job->nodes);
}

void tiled_put_properties(map_reader *map, const json *const *owners, size_t count) {
  put_members(map, "properties", owners, count);
}

// ---- Objects

// Where an object's values come from. An earlier source overrides a later one.
enum { OWN, TEMPLATE, TILE, SOURCE_COUNT };

typedef struct object {
  const json *sources[SOURCE_COUNT];
  const tiled_set *set; // of its tile
  uint32_t cell;        // its tile with the flips, or 0
} object;

static const json *owner_of(const object *o, const char *key) {
  return o->sources[json_member(o->sources[OWN], key) ? OWN : TEMPLATE];
}

// To the six digits that XML keeps, so that a map gives the same in each syntax.
static double rounded(double pixels) {
  double unit = 1;
  while (unit < 1e9 && fabs(pixels) * unit < 1e5) unit *= 10;
  return round(pixels * unit) / unit;
}

static double measure(map_reader *map, const object *o, const char *key, double otherwise) {
  return rounded(map_number(map, owner_of(o, key), key, otherwise));
}

static const json *find_tile(const tiled_set *set, uint32_t id) {
  size_t low = 0, high = set->tile_count;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (set->tiles[middle].id < id)
      low = middle + 1;
    else
      high = middle;
  }
  return low < set->tile_count && set->tiles[low].id == id ? set->tiles[low].source : NULL;
}

// A template counts its tile in a tileset's file, which has another first number in the map.
static uint32_t renumber(tiled *t, const map_file *template, uint32_t cell) {
  const json *entry = json_member(tiled_top(&template->root, "template"), "tileset");
  const map_file *file = map_open(t->map, template->path, map_string(entry, "source"), "template's tileset");
  const tiled_set *set = file ? tiled_set_in(t, file) : NULL;
  double id = (cell & TILED_ID_MASK) - map_number(t->map, entry, "firstgid", 1);
  if (!set || !(id >= 0 && id <= TILED_ID_MASK - set->first))
    return map_fail(t->map, NULL, "the tile of the template %s is not in its tileset", template->path);
  return (cell & ~TILED_ID_MASK) | (set->first + (uint32_t)id);
}

static object resolve(tiled *t, const char *path, const json *own) {
  object o = {{own}};
  const char *name = map_string(own, "template");
  const map_file *template = *name ? map_open(t->map, path, name, "template") : NULL;
  if (template) o.sources[TEMPLATE] = json_member(tiled_top(&template->root, "template"), "object");
  if (template && !o.sources[TEMPLATE]) map_fail(t->map, NULL, "%s is not a template", template->path);
  double cell = map_number(t->map, owner_of(&o, "gid"), "gid", 0);
  o.cell = cell >= 0 && cell <= UINT32_MAX ? (uint32_t)cell : 0;
  if (o.cell && template && !json_member(own, "gid")) o.cell = renumber(t, template, o.cell);
  for (size_t i = 0; o.cell && i < t->set_count; i++)
    if (t->sets[i].first <= (o.cell & TILED_ID_MASK) && (!o.set || t->sets[i].first > o.set->first))
      o.set = &t->sets[i];
  if (o.set) o.sources[TILE] = find_tile(o.set, (o.cell & TILED_ID_MASK) - o.set->first);
  return o;
}

// XML has "x,y x,y", and the others a list of { x, y }.
static void put_outline(map_reader *map, const json *outline) {
  const char *at = map_string(outline, "points");
  size_t count = 0, most = outline->type == JSON_ARRAY ? 2 * outline->count : strlen(at) / 2 + 1;
  double *pixels = memory_new(map->job->memory, most + 1, sizeof *pixels);
  map_had_memory(map, pixels);
  for (; pixels && outline->type == JSON_ARRAY && count < most; count++)
    pixels[count] = rounded(map_number(map, &outline->items[count / 2], count % 2 ? "y" : "x", 0));
  for (at += strspn(at, " "); pixels && *at; at += strspn(at, ", "), count++) {
    token word = {at, strcspn(at, ", ")};
    if (!token_number(word, '.', &pixels[count]))
      map_fail(map, NULL, "a polygon's points must be numbers, not \"%s\"", token_show(word).text);
    pixels[count] = rounded(pixels[count]);
    at += word.length + !word.length;
  }
  map_put_points(map, "points", pixels, count - count % 2);
  memory_free(map->job->memory, pixels);
}

// A tile stands on its place, unless its tileset says otherwise.
static void put_tile_bounds(map_reader *map, const object *o) {
  const json *set = o->set ? o->set->source : NULL, *offset = json_member(set, "tileoffset");
  const char *anchor = map_string(set, "objectalignment");
  if (!*anchor || strcmp(anchor, "unspecified") == 0) anchor = "bottomleft";
  double size[2];
  tiled_tile_size(map, set, o->sources[TILE], size);
  double width = measure(map, o, "width", 0), height = measure(map, o, "height", 0);
  if (width == 0 && height == 0) width = size[0], height = size[1];
  double x = strstr(anchor, "left") ? 0 : strstr(anchor, "right") ? 1 : 0.5;
  double y = strstr(anchor, "top") ? 0 : strstr(anchor, "bottom") ? 1 : 0.5;
  if (size[0] > 0 && size[1] > 0 && width > 0 && height > 0 && tiled_keeps_aspect(set)) {
    double fit = fmin(width / size[0], height / size[1]);
    x = 0.5 + (x - 0.5) * width / (fit * size[0]);
    y = 0.5 + (y - 0.5) * height / (fit * size[1]);
    width = fit * size[0], height = fit * size[1];
  }
  if (size[0] > 0 && size[1] > 0) {
    x -= map_number(map, offset, "x", 0) / size[0];
    y -= map_number(map, offset, "y", 0) / size[1];
  }
  data_put_number(map->job->nodes, "tile", o->cell);
  map_put_rectangle(map, -x * width, -y * height, width, height);
}

static const char *shape_of(const object *o) {
  static const char *const shapes[] = {"polygon", "polyline", "ellipse", "capsule", "point", "text"};
  for (int source = OWN; source <= TEMPLATE; source++)
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
      const json *mark = json_member(o->sources[source], shapes[i]);
      if (mark ? mark->type != JSON_BOOLEAN || mark->boolean
               : !strcmp(map_string(o->sources[source], "shape"), shapes[i]))
        return shapes[i];
    }
  return "rectangle";
}

void tiled_put_object(tiled *t, const char *path, const json *own, size_t parent, double x, double y) {
  map_reader *map = t->map;
  data_writer *out = map->job->nodes;
  object o = resolve(t, path, own);
  const char *shape = shape_of(&o), *class = "";
  for (int source = OWN; source < SOURCE_COUNT && !*class; source++) class = tiled_class(o.sources[source]);
  map_open_node(map, map_string(owner_of(&o, "name"), "name"), parent, x + measure(map, &o, "x", 0),
                y + measure(map, &o, "y", 0), measure(map, &o, "rotation", 0));
  data_put_number(out, "id", map_number(map, own, "id", 0));
  data_put_string(out, "class", *class ? class : NULL);
  data_put_string(out, "shape", shape);
  tiled_put_properties(map, o.sources, SOURCE_COUNT);
  const json *outline = json_member(owner_of(&o, shape), shape);
  if (outline && strncmp(shape, "poly", 4) == 0)
    put_outline(map, outline);
  else if (o.cell)
    put_tile_bounds(map, &o);
  else
    map_put_rectangle(map, 0, 0, measure(map, &o, "width", 0), measure(map, &o, "height", 0));
  data_close(out);
}
