// Marked levels. Each input is loaded as a scene over the last one that worked, by a reload, in one world. It is
// also read as a character's model.
#include "support/fuzz.h"
#include "support/level_files.h"

// A tetrahedron's corners, its twelve indices, the times 0, 1 and 2, and three rotations.
#define BUFFER                                                                                                         \
  "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAAAAAAAAAAAAAIA/AAIBAAEDAAMCAQID"                                   \
  "AAAAAAAAgD8AAABAAAAAAAAAAAAAAAAAAACAPwAAAAAAAIA/AAAAAAAAAAAAAAAAAAAAAAAAAAAAAIC/"

#define IDENTITY "AACAPwAAAAAAAAAAAAAAAAAAAAAAAIA/AAAAAAAAAAAAAAAAAAAAAAAAgD8AAAAAAAAAAAAAAAAAAAAAAACAPw=="

#define DOCUMENT                                                                                                       \
  "{'asset':{'version':'2.0'},'nodes':[%s],'materials':[{'name':'Ice.001'}],'skins':[{'joints':[0]}],"                 \
  "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'indices':1,'material':0}],'extras':{'a':[1,{'b':null}]}},"   \
  "{'primitives':[{'attributes':{'POSITION':0},'mode':3}]}],"                                                          \
  "'animations':[{'name':'go','channels':[{'sampler':0,'target':{'node':0,'path':'translation'}},"                     \
  "{'sampler':1,'target':{'node':0,'path':'rotation'}},{'sampler':2,'target':{'node':1,'path':'translation'}}],"       \
  "'samplers':[{'input':2,'output':3,'interpolation':'STEP'},{'input':2,'output':4},"                                  \
  "{'input':5,'output':3,'interpolation':'CUBICSPLINE'}]}],"                                                           \
  "'accessors':[{'bufferView':0,'componentType':5126,'count':4,'type':'VEC3'},"                                        \
  "{'bufferView':0,'byteOffset':48,'componentType':5121,'count':12,'type':'SCALAR'},"                                  \
  "{'bufferView':0,'byteOffset':60,'componentType':5126,'count':3,'type':'SCALAR'},"                                   \
  "{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'},"                                                     \
  "{'bufferView':0,'byteOffset':72,'componentType':5126,'count':3,'type':'VEC4'},"                                     \
  "{'bufferView':0,'byteOffset':64,'componentType':5126,'count':1,'type':'SCALAR'}],"                                  \
  "'bufferViews':[{'buffer':0,'byteLength':120}],'buffers':[{'byteLength':120,'uri':'data:;base64," BUFFER "'}]}"

static bytes_reader file;

static const void *read_file(void *user, const char *path, size_t *size) {
  (void)user;
  *size = file.left;
  return strcmp(path, "level.obj") == 0 ? file.data : NULL;
}

// The content decides a file's format, so one name serves both.
static lope_status load(const void *bytes, size_t size) {
  static lope_world *world;
  static lope_scene scene;
  if (!world) {
    lope_world_def def = {sizeof def, "action_rpg", 60, .reader = {read_file, NULL}, .threads = 1};
    FUZZ_EXPECT(!lope_world_create(&def, &world, NULL));
  }
  file = bytes_from(bytes, size);
  uint64_t before = playground_hash(world);
  lope_scene_def def = {sizeof def, "level.obj", .rotation = {0, 0, 0, 1}};
  lope_status status =
      scene.id ? lope_scene_reload(world, scene) : lope_scene_load(world, &def, lope_level_read_nodes, &scene);
  while (lope_world_next_event(world)) continue;
  if (status) {
    const char *message = lope_world_error(world)->message;
    FUZZ_NO_FAULT(status != LOPE_BAD_RULES && strstr(message, "level.obj") ? NULL : message);
    FUZZ_EXPECT(playground_hash(world) == before);
    return status;
  }
  lope_spawn spawn = {0};
  size_t count;
  FUZZ_OK(world, lope_scene_spawns(world, scene, &spawn, 1, &count));
  lope_character_def body = {sizeof body, spawn.position, spawn.yaw, .has_hull = true};
  lope_character c;
  FUZZ_OK(world, lope_character_spawn(world, &body, &c));
  fuzz_check_play(world, 3);
  FUZZ_OK(world, lope_character_remove(world, c));
  return LOPE_OK;
}

// The sandbox indexes by these numbers with no check of its own.
static void check_places(const lope_data *part, const char *key, size_t most) {
  const lope_data *places = lope_data_find(part, key);
  for (size_t i = 0; places && i < places->count; i++)
    FUZZ_EXPECT(places->numbers[i] >= 1 && places->numbers[i] <= (double)most);
}

static lope_status check_model(void *user, const lope_data *model, lope_error *error) {
  (void)user, (void)error;
  const lope_data *parts = lope_data_find(model, "parts"), *skins = lope_data_find(model, "skins");
  for (size_t i = 0; skins && i < skins->count; i++)
    check_places(&skins->items[i], "joints", lope_data_find(model, "nodes")->count);
  for (size_t i = 0; parts && i < parts->count; i++) {
    const lope_data *part = &parts->items[i], *skin = lope_data_find(part, "skin");
    check_places(part, "indices", lope_data_find(part, "vertices")->count / 3);
    if (skin) check_places(part, "joints", lope_data_find(&skins->items[(size_t)skin->number - 1], "joints")->count);
  }
  return LOPE_OK;
}

static lope_status read_model(void) {
  lope_level_def def = {sizeof def, "level.obj", 1, .reader = {read_file, NULL}, .model = true};
  lope_error error;
  lope_status status = lope_level_read_nodes(&def, check_model, NULL, &error);
  if (status) FUZZ_EXPECT(strstr(error.message, "level.obj"));
  return status;
}

static void run(uint8_t *bytes, size_t size) {
  load(bytes, size);
  read_model();
}

static void add_seed(const char *seed) {
  FUZZ_NO_FAULT(load(seed, strlen(seed)) || read_model() ? seed : NULL);
  fuzz_add_seed(seed, strlen(seed));
}

static void seed(void) {
  add_seed(level_json(DOCUMENT,
                      "{'name':'Ship','children':[1,2,3,4,5],'scale':[2,2,-2]},"
                      "{'name':'Deck-oneway','mesh':0,'extras':{'belt_speed':'2','tags':'A.B, C','animate':'go'}},"
                      "{'name':'Tub-water','mesh':0,'extras':{'drift_speed':1,'gait':'Walk','up':'own','tags':['X']}},"
                      "{'name':'Rungs-ladder','mesh':0,'rotation':[0,0.6,0,0.8],'translation':[1,2,3]},"
                      "{'name':'Start','extras':{'lope':'spawn'},'translation':[0,1,0]},"
                      "{'name':'Door-destination','children':[6]},{'name':'P-point','extras':{'enabled':0}}"));
  add_seed(level_json(DOCUMENT, "{'name':'Rock','mesh':0,'extras':{'mass':3}},{'name':'UCX_Rock_01','mesh':0},"
                                "{'name':'UCP_Rock','mesh':0,'scale':[1,3,1]},{'name':'UBX_Rock','mesh':0},"
                                "{'name':'Rail-path','mesh':1,'extras':{'smooth':true}},{'mesh':0,'skin':0},"
                                "{'name':'Skew-convcol','mesh':0,'matrix':[1,0,0,0,1,1,0,0,0,0,1,0,5,0,0,1]},"
                                "{'name':'Many_col','mesh':0,'extensions':{'EXT_mesh_gpu_instancing':"
                                "{'attributes':{'TRANSLATION':3}}}}"));
  add_seed(level_json(
      "{'asset':{'version':'2.0'},'nodes':[{'name':'Hips'},{'mesh':0,'skin':0}],"
      "'skins':[{'joints':[0],'inverseBindMatrices':4}],'images':[{'bufferView':0},{'uri':'skin.png'}],"
      "'textures':[{'source':0}],"
      "'materials':[{'pbrMetallicRoughness':{'baseColorFactor':[1,0,0,1],'baseColorTexture':{'index':0}}}],"
      "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'NORMAL':0,'TEXCOORD_0':1,'JOINTS_0':2,'WEIGHTS_0':3},"
      "'material':0,'mode':5}]}],"
      "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'},"
      "{'bufferView':0,'componentType':5126,'count':3,'type':'VEC2'},"
      "{'bufferView':0,'componentType':5121,'count':3,'type':'VEC4'},"
      "{'bufferView':0,'componentType':5126,'count':3,'type':'VEC4'},"
      "{'bufferView':1,'componentType':5126,'count':1,'type':'MAT4'}],"
      "'bufferViews':[{'buffer':0,'byteLength':48},{'buffer':1,'byteLength':64}],"
      "'buffers':[{'byteLength':120,'uri':'data:;base64," BUFFER "'},"
      "{'byteLength':64,'uri':'data:;base64," IDENTITY "'}]}"));
  add_seed("v 0 0 0\nv 2 0 0\nv 0 1 0\nv 0 0 2\ng Floor\nusemtl Ice\nf 1 2 4\no Pool-water\nf 1 2 3 4\n"
           "o Rail-path\nl 1 2 3 1\no Start-spawn\nf 1 2 3\no Rungs-ladder\nf -1 -2 -3\n");
}

static const char *const words[] = {"0",     "1",      "2",      "3",      "-1",    "0.5",  "1e8",
                                    "1e300", "1e-30",  "1e-300", "null",   "true",  "[]",   "{}",
                                    "\"\"",  "water",  "path",   "ladder", "spawn", "USP_", "destination",
                                    "noimp", "LINEAR", "scale",  "mass",   "lope",  "tags", NULL};

const fuzz_target fuzz = {seed, run, .test_runs = 600, .words = words};
