// glTF buffer views that are compressed with meshoptimizer.
#include "support/level_files.h"

#include <string.h>

// The view 0 has the positions, 1 the indices, and 2 what a test adds.
typedef struct view {
  const char *mode, *filter;
  size_t count, stride, size;
  unsigned char bytes[400];
} view;

static view views[3];
static level_file files[6];

// A square of side 2 that faces up. Only the fallback buffer, where there is one, holds it plain.
static const struct {
  float positions[4][3];
  uint16_t indices[6];
} square = {{{0, 0, 0}, {0, 0, 2}, {2, 0, 2}, {2, 0, 0}}, {0, 1, 2, 0, 2, 3}};

#define VIEW                                                                                                           \
  "{'buffer':3,'byteOffset':%d,'byteLength':%zu,'extensions':{'EXT_meshopt_compression':{'buffer':%d,"                 \
  "'byteLength':%zu,'count':%zu,'byteStride':%zu,'mode':'%s','filter':'%s'}}}"
#define VIEW_VALUES(i)                                                                                                 \
  48 * (i), views[i].count *views[i].stride, i, views[i].size, views[i].count, views[i].stride, views[i].mode,         \
      views[i].filter
#define ACCESSOR(view, component, count, type)                                                                         \
  "{'bufferView':" #view ",'componentType':" #component ",'count':" #count ",'type':'" #type "'}"
#define POSITIONS ACCESSOR(0, 5126, 4, VEC3)
#define INDICES ACCESSOR(1, 5123, 6, SCALAR)

// Members in `changes` replace the document's own.
static level_outcome with_fallback(const char *fallback, const char *changes) {
  files[0] = (level_file){
      "level.gltf",
      level_json("{'asset':{'version':'2.0'},'extensionsRequired':['EXT_meshopt_compression','KHR_mesh_quantization'],"
                 "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'attributes':{'POSITION':0},'indices':1}]}],"
                 "'accessors':[" POSITIONS "," INDICES "],'bufferViews':[" VIEW "," VIEW "," VIEW "],'buffers':["
                 "{'uri':'0.bin','byteLength':400},{'uri':'1.bin','byteLength':400},{'uri':'2.bin','byteLength':400},"
                 "{%s'byteLength':60,'extensions':{'EXT_meshopt_compression':{'fallback':true}}}]%s%s}",
                 VIEW_VALUES(0), VIEW_VALUES(1), VIEW_VALUES(2), fallback, *changes ? "," : "", changes)};
  static const char *const names[] = {"0.bin", "1.bin", "2.bin"};
  for (size_t i = 0; i < 3; i++) files[1 + i] = (level_file){names[i], views[i].bytes, sizeof views[i].bytes};
  files[4] = (level_file){"plain.bin", &square, sizeof square};
  return level_try_files(files);
}

static level_outcome gltf(const char *changes) { return with_fallback("", changes); }

#ifdef LOPE_WITH_MESHOPT

#include <meshoptimizer.h>

static view attributes(const void *elements, size_t count, size_t stride, const char *filter) {
  view made = {"ATTRIBUTES", filter, count, stride};
  meshopt_encodeVertexVersion(0);
  made.size = meshopt_encodeVertexBuffer(made.bytes, sizeof made.bytes, elements, count, stride);
  assert_true(made.size > 0);
  return made;
}

static view indices(const char *mode, size_t stride) {
  static const unsigned corners[] = {0, 1, 2, 0, 2, 3};
  view made = {mode, "NONE", 6, stride};
  meshopt_encodeIndexVersion(1);
  made.size = strcmp(mode, "TRIANGLES") != 0 ? meshopt_encodeIndexSequence(made.bytes, sizeof made.bytes, corners, 6)
                                             : meshopt_encodeIndexBuffer(made.bytes, sizeof made.bytes, corners, 6);
  assert_true(made.size > 0);
  return made;
}

static int pack_square(void **state) {
  (void)state;
  views[0] = views[2] = attributes(square.positions, 4, 12, "NONE");
  views[1] = indices("TRIANGLES", 2);
  return 0;
}

static void reads_each_mode(void **state) {
  (void)state;
  static const char *const modes[] = {"TRIANGLES", "INDICES"};
  for (size_t i = 0; i < 2; i++) {
    views[1] = indices(modes[i], 2);
    level_expect(gltf(""), 2, 4);
    views[1] = indices(modes[i], 4);
    level_expect_point(gltf("'accessors':[" POSITIONS "," ACCESSOR(1, 5125, 6, SCALAR) "]").normal, 0, 4, 0);
  }
}

static void does_not_ask_for_the_fallback_buffer(void **state) {
  (void)state;
  level_expect(with_fallback("'uri':'gone.bin',", "'extensionsRequired':[]"), 2, 4);
}

static void reads_quantized_and_exponential_positions(void **state) {
  (void)state;
  uint32_t two = 0xFD000010, exponential[4][3] = {{0, 0, 0}, {0, 0, two}, {two, 0, two}, {two, 0, 0}}; // 16 x 2^-3
  views[0] = attributes(exponential, 4, 12, "EXPONENTIAL");
  level_expect(gltf(""), 2, 4);
  views[0] = attributes((uint16_t[]){0, 0, 0, 0, 0, 30, 30, 0, 30, 30, 0, 0}, 2, 12, "NONE");
  level_expect(
      gltf("'nodes':[{'mesh':0,'scale':[0.1,1,0.1]}],'accessors':[" ACCESSOR(0, 5123, 4, VEC3) "," INDICES "]"), 2, 9);
}

#define INSTANCE(key, component, type)                                                                                 \
  "'nodes':[{'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'" key "':2}}}}],'accessors':[" POSITIONS \
  "," INDICES ",{'bufferView':2,'componentType':" #component ",'normalized':true,'count':1,'type':'" #type "'}]"

static void reads_filtered_directions_and_rotations(void **state) {
  (void)state;
  int16_t element[4];
  meshopt_encodeFilterQuat(element, 1, 8, 12, (float[]){0, 1, 0, 0}); // half a turn
  views[2] = attributes(element, 1, 8, "QUATERNION");
  level_expect_point(gltf(INSTANCE("ROTATION", 5122, VEC4)).min, -2, 0, -2);
  meshopt_encodeFilterOct(element, 1, 8, 12, (float[]){0, 0, -1, 0});
  views[2] = attributes(element, 1, 8, "OCTAHEDRAL");
  level_expect_point(gltf(INSTANCE("TRANSLATION", 5122, VEC3)).min, 0, 0, -1);
  meshopt_encodeFilterOct(element, 1, 4, 8, (float[]){0, 0, -1, 0});
  views[2] = attributes(element, 1, 4, "OCTAHEDRAL");
  level_expect_point(gltf(INSTANCE("TRANSLATION", 5120, VEC3)).min, 0, 0, -1);
}

static void refuses_what_would_abort_the_library(void **state) {
  (void)state;
  static const struct {
    const char *mode, *filter;
    size_t count, stride;
    const char *message;
  } cases[] = {
      {"ATTRIBUTES", "NONE", 8, 6, "bufferViews[0].extensions.EXT_meshopt_compression: a byteStride of 6"},
      {"ATTRIBUTES", "NONE", 4, 0, "a byteStride of 0"},
      {"ATTRIBUTES", "NONE", 1, 260, "a byteStride of 260"},
      {"ATTRIBUTES", "OCTAHEDRAL", 4, 12, "the filter OCTAHEDRAL do not go together"},
      {"ATTRIBUTES", "QUATERNION", 12, 4, "the filter QUATERNION do not go together"},
      {"INDICES", "EXPONENTIAL", 12, 4, "the filter EXPONENTIAL do not go together"},
      {"TRIANGLES", "NONE", 48, 1, "a byteStride of 1"},
      {"TRIANGLES", "NONE", 13, 4, "has 13 corners"},
      {"ATTRIBUTES", "NONE", 300000000, 12, "bytes are too few to hold 300000000 elements"},
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    views[0].mode = cases[i].mode, views[0].filter = cases[i].filter;
    views[0].count = cases[i].count, views[0].stride = cases[i].stride;
    level_expect_refusal(gltf(""), LOPE_BAD_FILE, cases[i].message);
  }
  views[0].filter = "COLOR";
  level_expect_refusal(gltf(""), LOPE_UNSUPPORTED, "unknown filter \"COLOR\"");
}

static void survives_damage_and_failed_allocations(void **state) {
  (void)state;
  level_expect(gltf(""), 2, 4);
  level_check_allocation_failures(files);
  for (size_t i = 0; i < 3; i++) level_check_damage_in(files, i, 1);
  while (views[0].size-- > 0) level_expect_refusal(gltf(""), LOPE_BAD_FILE, "EXT_meshopt_compression: its data is");
}

static void reads_the_densest_data(void **state) {
  (void)state;
  static const float zeros[1900][3];
  views[2] = attributes(zeros, 1900, 12, "NONE");
  level_expect(gltf("'meshes':[{'weights':[1],'primitives':[{'attributes':{'POSITION':0},'indices':1,'targets':"
                    "[{'POSITION':2}]}]}],'accessors':[" POSITIONS "," INDICES "," ACCESSOR(2, 5126, 4, VEC3) "]"),
               2, 4);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_setup(reads_each_mode, pack_square),
      cmocka_unit_test_setup(does_not_ask_for_the_fallback_buffer, pack_square),
      cmocka_unit_test_setup(reads_quantized_and_exponential_positions, pack_square),
      cmocka_unit_test_setup(reads_filtered_directions_and_rotations, pack_square),
      cmocka_unit_test_setup(refuses_what_would_abort_the_library, pack_square),
      cmocka_unit_test_setup(survives_damage_and_failed_allocations, pack_square),
      cmocka_unit_test_setup(reads_the_densest_data, pack_square),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

#else

static void reads_the_fallback_or_says_that_the_build_lacks_the_library(void **state) {
  (void)state;
  views[0] = views[2] = (view){"ATTRIBUTES", "NONE", 4, 12};
  views[1] = (view){"TRIANGLES", "NONE", 6, 2};
  level_expect(with_fallback("'uri':'plain.bin',", "'extensionsRequired':[]"), 2, 4);
  level_expect_refusal(gltf(""), LOPE_UNSUPPORTED,
                       "EXT_meshopt_compression: this lope was built without meshoptimizer");
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(reads_the_fallback_or_says_that_the_build_lacks_the_library)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

#endif
