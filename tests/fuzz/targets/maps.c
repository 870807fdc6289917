// Tiled maps and LDtk projects. The first byte picks the file's name, and what follows a NUL is any file that it names.
#include "support/fuzz.h"

#define XML_TILESET                                                                                                    \
  "<tileset name='a' tilewidth='16' tileheight='24' objectalignment='top'><tileoffset x='1' y='2'/>"                   \
  "<tile id='1' type='ladder'/><tile id='2'><image width='8' height='8'/><objectgroup><object x='0' y='8'>"            \
  "<polygon points='0,0 8,-8 4,-2 8,0'/></object><object width='4' height='4'/></objectgroup></tile></tileset>"
#define XML_MAP(data)                                                                                                  \
  "<?xml version='1.0'?><map orientation='orthogonal' width='2' height='2' tilewidth='16' tileheight='16'>"            \
  "<tileset firstgid='1' source='other'/><group offsetx='3'><layer name='Ground' width='2' height='2'>" data           \
  "</layer></group><objectgroup name='Solid'><object gid='3' x='1' y='2' rotation='30'/><object name='Water' "         \
  "width='9' height='9'><properties><property name='a' type='class'><properties><property name='b' type='int' "        \
  "value='2'/></properties></property></properties><ellipse/></object></objectgroup></map>\0" XML_TILESET

static const char *const paths[] = {"level.tmx", "level.tmj", "level.lua", "level.ldtk"};

typedef struct files {
  const char *path;
  bytes_reader main, other;
} files;

static files given;

static const void *read_file(void *user, const char *path, size_t *size) {
  (void)user;
  bytes_reader file = strcmp(path, given.path) == 0 ? given.main : given.other;
  *size = file.left;
  return file.data;
}

static lope_status count_nodes(void *user, const lope_data *file, lope_error *error) {
  (void)user, (void)error;
  FUZZ_EXPECT(lope_data_find(file, "nodes"));
  return LOPE_OK;
}

// A map may be refused, but never by an error in the library's own Lua.
static const char *play(void) {
  static lope_world *world;
  lope_world_def world_def = {sizeof world_def, "2d:base", 60, .reader = {read_file}, .threads = 1};
  if (!world) FUZZ_EXPECT(!lope_world_create(&world_def, &world, NULL));
  lope_scene_def def;
  lope_scene_def_init(&def, sizeof def);
  def.path = given.path;
  lope_scene scene;
  if (lope_scene_load(world, &def, lope_level_read_nodes, &scene)) {
    const char *message = lope_world_error(world)->message;
    FUZZ_NO_FAULT(strncmp(message, "level.", strlen("level.")) == 0 ? NULL : message);
    return message;
  }
  lope_character c;
  FUZZ_OK(world, lope_character_spawn(world, &(lope_character_def){sizeof(lope_character_def), .has_hull = true}, &c));
  fuzz_check_ticks(world, 2);
  FUZZ_OK(world, lope_character_remove(world, c) || lope_scene_remove(world, scene));
  return NULL;
}

static bool read_map(const uint8_t *bytes, size_t size, lope_error *error) {
  given = (files){paths[bytes[0] % FUZZ_COUNT(paths)], .other = bytes_from(bytes + 1, size - 1)};
  given.main = bytes_take(&given.other, strlen((const char *)bytes + 1));
  bytes_take(&given.other, given.other.left > 0);
  lope_level_def def = {sizeof def, given.path, 1, .reader = {read_file}};
  return !lope_level_read_nodes(&def, count_nodes, NULL, error);
}

static void run(uint8_t *bytes, size_t size) {
  lope_error error;
  if (size == 0) return;
  if (read_map(bytes, size, &error))
    play();
  else
    FUZZ_EXPECT(strstr(error.message, "level."));
}

static void add_seed(const char *bytes, size_t size) {
  lope_error error;
  FUZZ_NO_FAULT(read_map((const uint8_t *)bytes, size, &error) ? play() : error.message);
  fuzz_add_seed(bytes, size);
}

#define ADD_SEED(text) add_seed(text, sizeof(text) - 1)

static void seed(void) {
#ifdef LOPE_WITH_EXPAT
  ADD_SEED("\0" XML_MAP("<data encoding='csv'><chunk x='-2' y='0' width='2' height='1'>1,2</chunk>"
                        "<chunk x='2' y='1' width='2' height='1'>2147483651,1</chunk></data>"));
#ifdef LOPE_WITH_ZLIB
  ADD_SEED("\0" XML_MAP("<data encoding='base64' compression='zlib'>eJxjZGBgYAJiZiBmBGIAAFQACA==</data>"));
#endif
#ifdef LOPE_WITH_ZSTD
  ADD_SEED("\0" XML_MAP("<data encoding='base64' compression='zstd'>KLUv/QBQgQAAAQAAAAIAAAADAAAAAQAAAA==</data>"));
#endif
#endif
  ADD_SEED(
      "\1{\"tilewidth\":8,\"tileheight\":8,\"tilesets\":[{\"firstgid\":1,\"tilewidth\":8,\"tileheight\":8,\"tiles\":"
      "[{\"id\":0,\"properties\":[{\"name\":\"collides\",\"type\":\"bool\",\"value\":true}]}]}],\"layers\":[{"
      "\"type\":\"tilelayer\",\"width\":2,\"height\":1,\"data\":[1,0]},{\"type\":\"objectgroup\",\"objects\":[{"
      "\"template\":\"other\",\"x\":3},{\"name\":\"Player\",\"point\":true}]}]}\0"
      "{\"object\":{\"class\":\"oneway\",\"polyline\":[{\"x\":0,\"y\":0},{\"x\":9,\"y\":1}]}}");
  ADD_SEED(
      "\1{\"tilewidth\":8,\"tileheight\":8,\"tilesets\":[{\"tilewidth\":8,\"tileheight\":8,\"tiles\":{\"0\":{\"type\":"
      "\"Ice\"}},\"tileproperties\":{\"1\":{\"water\":true},\"0\":{\"solid\":true}}}],\"layers\":[{\"type\":"
      "\"tilelayer\",\"width\":2,\"height\":1,\"data\":[1,2]}]}");
  ADD_SEED(
      "\2return { -- a map\ntilewidth = 8, tileheight = 8, layers = { { type = 'objectgroup', properties = { "
      "[\"collidable\"] = true }, objects = { { name = \"a\\n\\65\", shape = \"ellipse\", width = 9, height = 5 }, "
      "{ type = \"ladder\", width = 4, height = 20 }, { type = \"trigger\", width = 4, height = 2 } } } } }");
  ADD_SEED(
      "\3{\"defs\":{\"layers\":[{\"uid\":1,\"intGridValues\":[{\"value\":1,\"identifier\":\"wall\",\"groupUid\":1}],"
      "\"intGridValuesGroups\":[{\"uid\":1,\"identifier\":\"rock\"}]}]},\"worldLayout\":\"LinearVertical\","
      "\"levels\":[{\"identifier\":\"A\",\"pxHei\":16,\"externalRelPath\":\"other\"}]}\0"
      "{\"layerInstances\":[{\"__type\":\"IntGrid\",\"layerDefUid\":1,\"__gridSize\":8,\"__cWid\":2,\"__cHei\":1,"
      "\"intGridCsv\":[1,0]},{\"__type\":\"IntGrid\",\"__gridSize\":8,\"__cWid\":2,\"__cHei\":1,\"intGrid\":[{"
      "\"coordId\":1,\"v\":0}]},{\"__type\":\"Tiles\",\"__gridSize\":8,\"__cWid\":1,\"__cHei\":1,\"gridTiles\":[{"
      "\"px\":"
      "[0,0],\"t\":3}],\"entityInstances\":[{\"__identifier\":\"Door\",\"px\":[1,2],\"__pivot\":[0.5,1],\"width\":4,"
      "\"height\":4,\"__tags\":[\"x\"],\"fieldInstances\":[{\"__identifier\":\"to\",\"__value\":[1,{\"a\":2}]}]}]}]}");
}

static const char *const words[] = {"0",          "1",     "2",    "-1",    "0.5",   "1e9",  "1e-30", "1e300",
                                    "4294967295", "null",  "[]",   "{}",    "true",  "\"\"", "solid", "ladder",
                                    "water",      "spawn", "tags", "group", "point", "gzip", NULL};

const fuzz_target fuzz = {seed, run, .test_runs = 1500, .words = words};
