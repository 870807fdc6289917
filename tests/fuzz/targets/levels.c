// Level files. The first byte picks the format; a .glb is wrapped round the JSON and the buffer, which a NUL parts.
#include "base/vec.h"
#include "support/draco_encoder.h"
#include "support/fuzz.h"
#include "support/level_files.h"

#ifdef LOPE_WITH_MESHOPT
#include <meshoptimizer.h>
#endif

#define SCENE(buffer)                                                                                                  \
  "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],"                                         \
  "\"extensionsRequired\":[\"KHR_mesh_quantization\"],"                                                                \
  "\"nodes\":[{\"children\":[1,2],\"translation\":[1,2,3],\"rotation\":[0,0.6,0,0.8],\"scale\":[2,1,1]},"              \
  "{\"mesh\":0,\"matrix\":[1,0,0,0,0,1,0,0,0,0,1,0,5,0,0,1]},"                                                         \
  "{\"mesh\":0,\"extensions\":{\"EXT_mesh_gpu_instancing\":{\"attributes\":{\"TRANSLATION\":0}}}}],"                   \
  "\"meshes\":[{\"weights\":[0.5],\"primitives\":[{\"attributes\":{\"POSITION\":0},\"indices\":1,\"mode\":4,"          \
  "\"targets\":[{\"POSITION\":2}]},{\"attributes\":{\"POSITION\":2},\"mode\":5,\"targets\":[{\"POSITION\":0}]}]}],"    \
  "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"},"                            \
  "{\"bufferView\":1,\"byteOffset\":0,\"componentType\":5121,\"count\":3,\"type\":\"SCALAR\"},"                        \
  "{\"bufferView\":0,\"componentType\":5122,\"normalized\":true,\"count\":3,\"type\":\"VEC3\",\"sparse\":{"            \
  "\"count\":1,\"indices\":{\"bufferView\":1,\"componentType\":5121},\"values\":{\"bufferView\":2}}}],"                \
  "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36,\"byteStride\":12},"                                               \
  "{\"buffer\":0,\"byteOffset\":36,\"byteLength\":3},{\"buffer\":0,\"byteOffset\":12,\"byteLength\":8}],"              \
  "\"buffers\":[{" buffer "\"byteLength\":40}]}"

// The corners (0, 0, 0), (1, 0, 0) and (0, 0, 1), then the indices 0, 1 and 2.
#define BUFFER "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x80\x3f\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x80\x3f\0\1\2\0"
#define BUFFER_BASE64 "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAAAAAAIA/AAECAA=="

enum { OBJ, GLTF, GLB };
static const char *const paths[] = {"level.obj", "level.gltf", "level.glb"};

typedef struct files {
  const char *path;
  bytes_reader main, other;
} files;

static const void *read_file(void *user, const char *path, size_t *size) {
  const files *all = user;
  bytes_reader file = strcmp(path, all->path) == 0 ? all->main : all->other;
  *size = file.left;
  return file.data;
}

static void put_chunk(bytes_writer *out, const char *type, bytes_reader contents, char padding) {
  size_t padded = (contents.left + 3) / 4 * 4;
  bytes_put_fixed(out, padded, 4);
  bytes_put(out, type, 4);
  bytes_put(out, contents.data, contents.left);
  for (size_t i = contents.left; i < padded; i++) bytes_put(out, &padding, 1);
}

static bytes_writer wrap(bytes_reader json, bytes_reader buffer) {
  bytes_writer out = fuzz_writer();
  bytes_put(&out, "glTF\2\0\0\0\0\0\0\0", 12);
  put_chunk(&out, "JSON", json, ' ');
  put_chunk(&out, "BIN", buffer, 0);
  bytes_patch(&out, 8, out.size, 4);
  return out;
}

static void check_level(const lope_level *level) {
  static lope_world *world;
  if (!world)
    FUZZ_EXPECT(!lope_world_create(&(lope_world_def){sizeof(lope_world_def), "base", 60, .threads = 1}, &world, NULL));
  lope_mesh_def mesh;
  lope_mesh_def_init(&mesh, sizeof mesh);
  lope_level_mesh(level, &mesh);
  for (size_t i = 0; i < 3 * mesh.triangle_count; i++) FUZZ_EXPECT(mesh.indices[i] < mesh.vertex_count);
  for (size_t i = 0; i < 3 * mesh.vertex_count; i++) FUZZ_EXPECT(fabs(mesh.vertices[i]) <= LOPE_MAX_COORDINATE);
  lope_collider collider;
  if (lope_collider_add_mesh(world, &mesh, &collider)) return;
  const double *first = &mesh.vertices[3 * (size_t)mesh.indices[0]];
  lope_character_def def = {sizeof def, {first[0], first[1], first[2]}, .has_hull = true};
  lope_character c;
  FUZZ_OK(world, lope_character_spawn(world, &def, &c));
  fuzz_check_play(world, 2);
  FUZZ_OK(world, lope_character_remove(world, c) || lope_collider_remove(world, collider));
}

static lope_status read_level(const uint8_t *bytes, size_t size, lope_error *error) {
  bytes_reader in = bytes_from(bytes, size);
  uint64_t kind = bytes_get_fixed(&in, 1), format = kind % FUZZ_COUNT(paths);
  files all = {paths[format], in, in};
  bytes_writer wrapped = fuzz_writer();
  if (format != OBJ && kind < 2 * FUZZ_COUNT(paths)) {
    all.main = bytes_take(&all.other, strlen((const char *)in.data));
    bytes_take(&all.other, all.other.left > 0);
    if (format == GLB) wrapped = wrap(all.main, all.other);
    if (format == GLB) all.main = bytes_from(wrapped.data, wrapped.size);
  }
  lope_level_def def = {sizeof def, all.path, 1, .reader = {read_file, &all}};
  lope_level *level;
  lope_status status = lope_level_read(&def, &level, error);
  bytes_free(&wrapped);
  if (status) return status;
  check_level(level);
  lope_level_free(level);
  return LOPE_OK;
}

static void run(uint8_t *bytes, size_t size) {
  lope_error error;
  if (size > 0 && read_level(bytes, size, &error)) FUZZ_EXPECT(strstr(error.message, "level."));
}

static void add_seed(const void *bytes, size_t size) {
  lope_error error;
  FUZZ_NO_FAULT(read_level(bytes, size, &error) ? error.message : NULL);
  fuzz_add_seed(bytes, size);
}

#define ADD_SEED(text) add_seed(text, sizeof(text) - 1)

#if defined(LOPE_WITH_DRACO) || defined(LOPE_WITH_MESHOPT)
static const float square[4][3] = {{0, 0, 0}, {0, 0, 1}, {1, 0, 1}, {1, 0, 0}};
static const uint32_t square_corners[] = {0, 1, 2, 0, 2, 3};

#define PACKED_SQUARE(extension)                                                                                       \
  "{'asset':{'version':'2.0'},'extensionsRequired':['" extension "'],'nodes':[{'mesh':0}],"                            \
  "'buffers':[{'byteLength':%zu}],'accessors':[{'bufferView':0,'componentType':5126,'count':4,'type':'VEC3'},"         \
  "{'bufferView':1,'componentType':5123,'count':6,'type':'SCALAR'}],"                                                  \
  "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'indices':1"

static void add_glb_seed(const char *json, const void *buffer, size_t size) {
  bytes_writer out = fuzz_writer();
  bytes_put_fixed(&out, GLB, 1);
  bytes_put(&out, json, strlen(json) + 1);
  bytes_put(&out, buffer, size);
  add_seed(out.data, out.size);
  bytes_free(&out);
}
#endif

static void seed_compressed(void) {
#ifdef LOPE_WITH_DRACO
  for (int sequential = 0; sequential < 2; sequential++) {
    unsigned char packed[256];
    draco_test_mesh mesh = {square_corners, 2, 4, {{square, 3}}, .position_bits = 11, .sequential = sequential};
    size_t size = draco_test_encode(&mesh, packed, sizeof packed);
    add_glb_seed(
        level_json(PACKED_SQUARE("KHR_draco_mesh_compression") ",'extensions':{'KHR_draco_mesh_compression':"
                                                               "{'bufferView':0,'attributes':{'POSITION':0}}}}]}],"
                                                               "'bufferViews':[{'buffer':0,'byteLength':%zu}]}",
                   size, size),
        packed, size);
  }
#endif
#ifdef LOPE_WITH_MESHOPT
  unsigned char packed[256];
  meshopt_encodeVertexVersion(0);
  size_t first = meshopt_encodeVertexBuffer(packed, sizeof packed, square, 4, sizeof *square);
  size_t second = meshopt_encodeIndexBuffer(packed + first, sizeof packed - first, square_corners, 6);
  add_glb_seed(
      level_json(
          PACKED_SQUARE("EXT_meshopt_compression") "}]}],'bufferViews':["
                                                   "{'byteLength':48,'extensions':{'EXT_meshopt_compression':{'buffer':"
                                                   "0,'byteLength':%zu,"
                                                   "'count':4,'byteStride':12,'mode':'ATTRIBUTES','filter':'NONE'}}},"
                                                   "{'byteLength':12,'extensions':{'EXT_meshopt_compression':{'buffer':"
                                                   "0,'byteOffset':%zu,"
                                                   "'byteLength':%zu,'count':6,'byteStride':2,'mode':'TRIANGLES'}}}]}",
          first + second, first, first, second),
      packed, first + second);
#endif
}

static void seed(void) {
  seed_compressed();
  ADD_SEED("\0# an L\no floor\nv 0 0 0\nv 2 0 0\nv 2 0 1\nv 1 0 1 1\nv 1 0 \\\n 2\nv 0 0 2e0 0.5 0.5 0.5\nvt 0 0\n"
           "vn 0 1 0\nf 1/1/1 2//1 3/1 4 5 6\nusemtl a\nf -1 -2 -3\nl 1 2\n");
  ADD_SEED(
      "\0\xff\xfev\0 \0\x30\0 \0\x30\0 \0\x30\0\n\0v\0 \0\x31\0 \0\x30\0 \0\x30\0\n\0v\0 \0\x30\0 \0\x31\0 \0\x30\0\n\0"
      "f\0 \0\x31\0 \0\x32\0 \0\x33\0");
  ADD_SEED("\1" SCENE("\"uri\":\"data:application/octet-stream;base64," BUFFER_BASE64 "\","));
  ADD_SEED("\1" SCENE("\"uri\":\"a%20b\\u00e9.bin\",") "\0" BUFFER);
  ADD_SEED("\2" SCENE("") "\0" BUFFER);
  bytes_writer raw = fuzz_writer();
  bytes_writer glb = wrap(bytes_from(SCENE(""), sizeof SCENE("") - 1), bytes_from(BUFFER, sizeof BUFFER - 1));
  bytes_put_fixed(&raw, GLB + 2 * FUZZ_COUNT(paths), 1);
  bytes_put(&raw, glb.data, glb.size);
  add_seed(raw.data, raw.size);
  bytes_free(&raw);
  bytes_free(&glb);
}

static const char *const words[] = {"0",    "1",       "2",          "3",          "6",           "-1",
                                    "0.5",  "1e9",     "1e-30",      "1e999",      "5120",        "5123",
                                    "5125", "65536",   "4294967295", "null",       "[]",          "{}",
                                    "\"\"", "INDICES", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", NULL};

const fuzz_target fuzz = {seed, run, .test_runs = 30000, .words = words};
