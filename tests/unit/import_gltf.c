// glTF and GLB files: scenes, transforms, accessors, buffers and extensions.
#include "support/level_files.h"

#include "base/error.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// The side file of every test. The square's side is 1, and it faces up.
static const struct data {
  float square[4][3];
  uint16_t triangles[6], strip[4], wrong[6];
  int16_t quantized[4][4];
  float not_a_number[3][3], lifts[4][3], weights[4][4];
  uint8_t joints[4][4];
} data = {{{0, 0, 0}, {0, 0, 1}, {1, 0, 1}, {1, 0, 0}},
          {0, 1, 2, 0, 2, 3},
          {0, 1, 3, 2},
          {0, 1, 2, 0, 2, 4},
          {{-32768, 0, 0}, {-32767, 0, 32767}, {0, 0, 32767}, {0, 0, 0}},
          {{0}, {0, NAN, 0}},
          {{0, 1, 0}, {0, 2, 0}, {0, 3, 0}, {0, 4, 0}},
          {{.5f, .5f}, {.5f, .5f}, {.5f, .5f}, {.5f, .5f}},
          {{0, 1}, {0, 1}, {0, 1}, {0, 1}}};

#define ACCESSOR(offset, component, count, type)                                                                       \
  "{'bufferView':0,'byteOffset':" #offset ",'componentType':" #component ",'count':" #count ",'type':'" #type "'}"
#define SQUARE ACCESSOR(0, 5126, 4, VEC3)
#define TRIANGLES ACCESSOR(48, 5123, 6, SCALAR)
#define LIFTS ACCESSOR(148, 5126, 4, VEC3)
#define ACCESSORS(list) "'accessors':[" list "]"
#define PRIMITIVE(members) "'meshes':[{'primitives':[{'attributes':{'POSITION':0}," members "}]}]"
#define NODE(members) "'nodes':[{'mesh':0," members "}]"
#define BUFFER(uri) "'buffers':[{'byteLength':276,'uri':'" uri "'}]"

// A document that shows the square once. Members in `changes` replace its own.
static const char *document(const char *changes) {
  return level_json(
      "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],\n%s,%s,%s,\n"
      "'bufferViews':[{'buffer':0,'byteLength':276},{'buffer':0,'byteOffset':80,'byteLength':32,'byteStride':8}]"
      "%s%s}",
      PRIMITIVE("'indices':1"), ACCESSORS(SQUARE "," TRIANGLES), BUFFER("data.bin"), *changes ? "," : "", changes);
}

static level_outcome beside(const char *path, const void *bytes, size_t size, const char *changes) {
  return level_try_files((level_file[]){{"maps/level.gltf", document(changes)}, {path, bytes, size}, {0}});
}

static level_outcome gltf(const char *changes) { return beside("maps/data.bin", &data, sizeof data, changes); }

static void expect_box(level_outcome outcome, lope_vec3 min, lope_vec3 max) {
  assert_string_equal(outcome.error.message, "");
  level_expect_point(outcome.min, min.x, min.y, min.z);
  level_expect_point(outcome.max, max.x, max.y, max.z);
}

static void composes_a_hierarchy(void **state) {
  (void)state;
  // Scaled to 2 by 3, turned a quarter left about Y (x, z become z, -x), lifted, then doubled and moved by a matrix.
  level_outcome square =
      gltf("'nodes':[{'children':[1],'matrix':[2,0,0,0,0,2,0,0,0,0,2,0,10,0,0,1]},"
           "{'mesh':0,'scale':[2,1,3],'rotation':[0,0.70710678,0,0.70710678],'translation':[0,1,0]}]");
  level_expect(square, 2, 24);
  expect_box(square, (lope_vec3){10, 2, -4}, (lope_vec3){16, 2, 0});
  assert_true(gltf(NODE("'translation':[5000000.123,0,0]")).min.x == 5000000.123);
}

static void a_mirrored_node_keeps_its_front(void **state) {
  (void)state;
  level_outcome square = gltf(NODE("'scale':[-2,1,1]"));
  expect_box(square, (lope_vec3){-2, 0, 0}, (lope_vec3){0, 0, 1});
  level_expect_point(square.normal, 0, 2, 0);
}

#define THREE_NODES "'nodes':[{'mesh':0},{'mesh':0,'scale':[2,2,2]},{'mesh':0,'scale':[3,3,3]}],"

static void reads_one_scene(void **state) {
  (void)state;
  level_expect(gltf(THREE_NODES "'scenes':[{'nodes':[0]},{'nodes':[1,2]}],'scene':1"), 4, 4 + 9);
  level_expect(gltf(THREE_NODES "'scenes':[{'nodes':[0]},{'nodes':[1,2]}]"), 2, 1);
  level_expect(gltf(THREE_NODES "'scenes':null"), 6, 1 + 4 + 9);
}

static void reads_a_deep_hierarchy(void **state) {
  (void)state;
  static char source[1 << 21];
  const char *start = document("'scenes':null");
  text out = text_in(source, sizeof source);
  text_add(&out, "%.*s,\"nodes\":[{\"mesh\":0}", (int)strlen(start) - 1, start);
  for (int i = 0; i < 30000; i++) text_add(&out, ",{\"children\":[%d],\"translation\":[0,1,0]}", i);
  text_add(&out, "]}");
  level_outcome square = level_try_files((level_file[]){{"a.gltf", source}, {"data.bin", &data, sizeof data}, {0}});
  level_expect_point(square.min, 0, 30000, 0);
}

static void reads_strips_and_fans_and_skips_lines(void **state) {
  (void)state;
  level_outcome strip = gltf(PRIMITIVE("'indices':1,'mode':5") "," ACCESSORS(SQUARE "," ACCESSOR(60, 5123, 4, SCALAR)));
  level_expect(strip, 2, 1);
  level_expect_point(strip.normal, 0, 1, 0);
  level_expect_point(gltf(PRIMITIVE("'mode':6")).normal, 0, 1, 0);
  level_expect_refusal(gltf(PRIMITIVE("'mode':1")), LOPE_BAD_FILE, "no triangles");
}

static void reads_part_of_a_shared_accessor(void **state) {
  (void)state;
  level_outcome half = gltf(ACCESSORS(SQUARE "," ACCESSOR(54, 5123, 3, SCALAR)));
  level_expect(half, 1, 0.5);
  assert_int_equal(half.vertices, 3);
}

// Moves the square's second corner to (0, 4, 0).
#define SPARSE(index_offset)                                                                                           \
  ACCESSORS("{'bufferView':0,'componentType':5126,'count':4,'type':'VEC3','sparse':{'count':1,'indices':"              \
            "{'bufferView':0,'componentType':5123,'byteOffset':" #index_offset                                         \
            "},'values':{'bufferView':0,'byteOffset':184}}}," TRIANGLES)

static void reads_sparse_and_quantized_positions(void **state) {
  (void)state;
  level_expect(gltf(SPARSE(50)), 2, 4 * sqrt(2) / 2 + 0.5);
  level_outcome quantized = gltf("'extensionsRequired':['KHR_mesh_quantization']," ACCESSORS(
      "{'bufferView':1,'componentType':5122,'normalized':true,'count':4,'type':'VEC3'}," TRIANGLES));
  level_expect(quantized, 2, 1);
  expect_box(quantized, (lope_vec3){-1, 0, 0}, (lope_vec3){0, 0, 1});
}

#define INSTANCES NODE("'scale':[2,2,2],'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':2}}}") ","

static void reads_gpu_instances(void **state) {
  (void)state;
  level_outcome stack = gltf(INSTANCES ACCESSORS(SQUARE "," TRIANGLES "," LIFTS));
  level_expect(stack, 8, 16);
  expect_box(stack, (lope_vec3){0, 2, 0}, (lope_vec3){2, 8, 2});
  level_expect_refusal(
      gltf(INSTANCES ACCESSORS(SQUARE "," TRIANGLES ",{'componentType':5126,'count':50000001,'type':'VEC3'}")),
      LOPE_OVER_LIMIT, "at most 50000000 triangles");
}

#define MORPHED                                                                                                        \
  "'meshes':[{'weights':[0.5],'primitives':[{'attributes':{'POSITION':0},'indices':1,'targets':[{'POSITION':2}]}]}]"   \
  "," ACCESSORS(SQUARE "," TRIANGLES "," LIFTS)
#define SKINNED                                                                                                        \
  "'nodes':[{'mesh':0,'skin':0,'translation':[9,9,9]},{'translation':[0,2,0]},{'translation':[0,4,0]}],"               \
  "'skins':[{'joints':[1,2]}],'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':2,'WEIGHTS_0':3},'"      \
  "indices':1}]}]," ACCESSORS(SQUARE "," TRIANGLES "," ACCESSOR(260, 5121, 4, VEC4) "," ACCESSOR(196, 5126, 4, VEC4))

static void takes_the_pose_that_a_viewer_shows(void **state) {
  (void)state;
  expect_box(gltf(MORPHED), (lope_vec3){0, 0.5, 0}, (lope_vec3){1, 2, 1});
  expect_box(gltf(MORPHED "," NODE("'weights':[1]")), (lope_vec3){0, 1, 0}, (lope_vec3){1, 4, 1});
  expect_box(gltf(SKINNED), (lope_vec3){0, 3, 0}, (lope_vec3){1, 3, 1});
}

static void a_primitive_without_joints_follows_its_node_despite_a_skin(void **state) {
  (void)state;
  expect_box(gltf(SKINNED "," PRIMITIVE("'indices':1")), (lope_vec3){9, 9, 9}, (lope_vec3){10, 9, 10});
}

#define NO_DATA(component, count, type) "{'componentType':" #component ",'count':" #count ",'type':'" #type "'}"

static void passes_over_what_has_no_shape(void **state) {
  (void)state;
  static const char *const meshes[] = {
      "{'name':'empty'}",
      "{'primitives':[]}",
      "{'primitives':[{}]}",
      "{'primitives':[{'attributes':{'NORMAL':0},'indices':1}]}",
      "{'primitives':[{'attributes':{},'extensions':{'KHR_draco_mesh_compression':{}}}]}",
      "{'primitives':[{'attributes':{'POSITION':2}}]}",
      "{'primitives':[{'attributes':{'POSITION':3},'indices':1}]}",
      "{'primitives':[{'attributes':{'POSITION':0},'indices':4}]}",
  };
  for (size_t i = 0; i < sizeof meshes / sizeof *meshes; i++) {
    char changes[1024];
    snprintf(changes, sizeof changes,
             "'nodes':[{'mesh':1,'children':[1]},{'mesh':0}],'meshes':[{'primitives':[{'attributes':{'POSITION':0},"
             "'indices':1}]},%s],%s",
             meshes[i],
             ACCESSORS(SQUARE "," TRIANGLES "," ACCESSOR(999, 5126, 0, VEC3) "," NO_DATA(5126, 4, VEC3) "," NO_DATA(
                 5123, 6, SCALAR)));
    level_expect(gltf(changes), 2, 1);
  }
  level_expect_refusal(gltf(INSTANCES ACCESSORS(SQUARE "," TRIANGLES "," NO_DATA(5126, 0, VEC3))), LOPE_BAD_FILE,
                       "its scene has no triangles");
}

static void reads_any_version_that_a_reader_of_2_0_may(void **state) {
  (void)state;
  level_expect(gltf("'asset':{'version':'2.1'}"), 2, 1);
  level_expect(gltf("'asset':{'version':'2.1','minVersion':'2.0'}"), 2, 1);
  level_expect_refusal(gltf("'asset':{'version':'2.1','minVersion':'2.1'}"), LOPE_UNSUPPORTED,
                       "asset.minVersion: needs a reader of glTF 2.1");
  level_expect_refusal(gltf("'asset':{'version':'2.10','minVersion':'2.10'}"), LOPE_UNSUPPORTED, "glTF 2.10");
  level_expect_refusal(gltf("'asset':{'version':'2.0','minVersion':'3.0'}"), LOPE_UNSUPPORTED, "glTF 3.0");
  level_expect_refusal(gltf("'asset':{'version':'2.1','minVersion':2.1}"), LOPE_BAD_FILE, "must be a string");
  level_expect_refusal(gltf("'asset':{'version':'1.0'}"), LOPE_UNSUPPORTED, "glTF version 1.0");
  level_expect_refusal(gltf("'asset':{'version':'20.0'}"), LOPE_UNSUPPORTED, "glTF version 20.0");
}

// The bytes 0 0 0, 4 0 0, 0 0 3.
#define EMBEDDED(uri)                                                                                                  \
  "'buffers':[{'byteLength':9,'uri':'" uri                                                                             \
  "'}],'bufferViews':[{'buffer':0,'byteLength':9}]," PRIMITIVE("'mode':4") "," ACCESSORS(ACCESSOR(0, 5121, 3, VEC3))

static void finds_buffers(void **state) {
  (void)state;
  static const char *const names[][2] = {
      {BUFFER("a%20caf%C3%A9.bin"), "maps/a caf\xC3\xA9.bin"},
      {BUFFER("caf\\u00e9 \\ud83c\\udff0.bin"), "maps/caf\xC3\xA9 \xF0\x9F\x8F\xB0.bin"},
      {BUFFER("100%25.bin"), "maps/100%25.bin"},
      {BUFFER("./bin\\\\data.bin"), "maps/bin/data.bin"},
      {BUFFER("..\\/data.bin"), "data.bin"},
      {BUFFER("art/%2E./bin//./data.bin"), "maps/bin/data.bin"},
      {BUFFER(" data.bin\\r\\n"), "maps/data.bin"},
  };
  for (size_t i = 0; i < sizeof names / sizeof *names; i++)
    level_expect(beside(names[i][1], &data, sizeof data, names[i][0]), 2, 1);
  level_expect(gltf(EMBEDDED("data:application/gltf-buffer;base64,AAAABAAAAAAD")), 1, 6);
  level_expect(gltf(EMBEDDED("DATA:application/gltf-buffer;BASE64,AAAABAAAAAAD")), 1, 6);
  level_expect(gltf(EMBEDDED("data:application/gltf-buffer,%00%00%00%04%00%00%00%00%03")), 1, 6);
  level_expect_refusal(gltf(EMBEDDED("data:application/gltf-buffer,AAAABAAAAAAD")), LOPE_BAD_FILE, "not marked");
  level_expect_refusal(beside("maps/data.bin", &data, 100, ""), LOPE_BAD_FILE,
                       "data.bin is cut off: it has 100 of its 276");
  level_expect_refusal(beside("maps/data.bin", "version https://git-lfs.github.com/spec/v1\n", 0, ""), LOPE_BAD_FILE,
                       "maps/data.bin: is a Git LFS pointer");
}

static void ignores_how_things_look(void **state) {
  (void)state;
  level_expect(gltf("'extensionsRequired':['KHR_texture_basisu','KHR_materials_unlit','KHR_lights_punctual'],"
                    "'images':[{'uri':'gone.png'}]," PRIMITIVE("'indices':1,'material':7")),
               2, 1);
}

static void names_the_place_and_the_cause(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {BUFFER("gone.bin"), "maps/level.gltf: buffers[0].uri: maps/gone.bin: no such file"},
      {BUFFER("ftp://example.invalid/data.bin"), "is not a path"},
      {BUFFER("data:;base64,AA*A"), "buffers[0].uri: the data URI's base64 is damaged"},
      {ACCESSORS(SQUARE "," ACCESSOR(68, 5123, 6, SCALAR)), "meshes[0].primitives[0]: index 4 (number 5"},
      {ACCESSORS(SQUARE "," ACCESSOR(48, 5123, 5, SCALAR)), "has 5 corners"},
      {ACCESSORS(SQUARE "," ACCESSOR(48, 5126, 3, SCALAR)), "accessors[1]: indices must be unsigned"},
      {ACCESSORS(ACCESSOR(112, 5126, 3, VEC3)) "," PRIMITIVE("'mode':4"),
       "accessors[0]: element 1 is not a finite number: it is NaN"},
      {ACCESSORS(ACCESSOR(232, 5126, 4, VEC3) "," TRIANGLES), "accessors[0]: 4 elements from byte 232 run past"},
      {ACCESSORS(ACCESSOR(0, 5126, 4, VEC2) "," TRIANGLES), "accessors[0]: its type must be VEC3"},
      {"'meshes':[{'primitives':[7]}]", "meshes[0].primitives[0]: must be an object"},
      {SPARSE(78), "accessors[0].sparse.indices: index 4 is out of range"},
      {"'bufferViews':[{'buffer':0,'byteOffset':4,'byteLength':276}]",
       "bufferViews[0]: 276 bytes from byte 4 run past"},
      {"'nodes':[{'mesh':1}]", "nodes[0].mesh: index 1 is out of range: the file has 1 meshes"},
      {"'scene':2", "scene: index 2 is out of range"},
      {NODE("'children':[0]"), "nodes[0]: is its own ancestor"},
      {"'nodes':[{'children':[1,1]},{'mesh':0}]", "nodes[1]: is a child twice"},
      {NODE("'scale':[2,2]"), "nodes[0].scale: must be an array of 3 numbers"},
      {NODE("'translation':[0,null,0]"), "nodes[0].translation[1]: is not a number"},
      {NODE("'translation':[0,NaN,0]"),
       "level.gltf:3: bad JSON: expected a finite number or another value, found \"NaN\""},
      {NODE("'translation':[0,1,5,0]"), "must be an array of 3 numbers"},
      {NODE("'rotation':[0,0,0,0]"), "nodes[0]: its rotation is all zeros"},
      {NODE("'matrix':[1,0,0,5,0,1,0,0,0,0,1,0,0,0,0,1]"), "nodes[0]: a matrix's last row"},
      {"'scene':0 'nodes':[]", "level.gltf:3: bad JSON: expected a comma or }"},
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
    level_expect_refusal(gltf(cases[i][0]), LOPE_BAD_FILE, cases[i][1]);
}

static void refuses_by_name_what_it_cannot_read(void **state) {
  (void)state;
  level_expect_refusal(gltf("'extensionsRequired':['KHR_meshopt_compression']"), LOPE_UNSUPPORTED,
                       "KHR_meshopt_compression, which is not supported; export it with EXT_meshopt_compression");
  level_expect_refusal(gltf("'extensionsRequired':['ACME_bend']"), LOPE_UNSUPPORTED, "ACME_bend");

  char nested[200] = "'extras':";
  memset(nested + strlen(nested), '[', 128);
  level_expect_refusal(gltf(nested), LOPE_OVER_LIMIT, "nested more than 128 deep");
}

static size_t write_glb(unsigned char *glb) {
  const char *json = document("'buffers':[{'byteLength':276}]");
  uint32_t length = (uint32_t)(strlen(json) + 3) / 4 * 4, size = 28 + length + sizeof data;
  memcpy(glb, (uint32_t[]){0x46546C67, 2, size, length, 0x4E4F534A}, 20);
  snprintf((char *)glb + 20, length + 1, "%-*s", (int)length, json);
  memcpy(glb + 20 + length, (uint32_t[]){sizeof data, 0x004E4942}, 8);
  memcpy(glb + 28 + length, &data, sizeof data);
  return size;
}

static void notices_every_cut(void **state) {
  (void)state;
  unsigned char glb[2048];
  level_file files[] = {{"level.glb", glb, write_glb(glb)}, {0}};
  level_expect(level_try_files(files), 2, 1);
  level_check_damage(files, 1);
  while (--files[0].size > 0) level_expect_refusal(level_try_files(files), LOPE_BAD_FILE, "level.glb: is cut off");

  files[0] = (level_file){"level.gltf", document(""), strlen(document(""))};
  while (--files[0].size > 0) level_expect_refusal(level_try_files(files), LOPE_BAD_FILE, "the JSON is cut off");
}

static void survives_damage_and_failed_allocations(void **state) {
  (void)state;
  static const char *const changes[] = {SKINNED, MORPHED, SPARSE(50),
                                        INSTANCES ACCESSORS(SQUARE "," TRIANGLES "," LIFTS)};
  for (size_t i = 0; i < sizeof changes / sizeof *changes; i++) {
    const level_file files[] = {{"level.gltf", document(changes[i])}, {"data.bin", &data, sizeof data}, {0}};
    level_check_damage(files, 1);
    level_check_allocation_failures(files);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(composes_a_hierarchy),
      cmocka_unit_test(a_mirrored_node_keeps_its_front),
      cmocka_unit_test(reads_one_scene),
      cmocka_unit_test(reads_a_deep_hierarchy),
      cmocka_unit_test(reads_strips_and_fans_and_skips_lines),
      cmocka_unit_test(reads_part_of_a_shared_accessor),
      cmocka_unit_test(reads_sparse_and_quantized_positions),
      cmocka_unit_test(reads_gpu_instances),
      cmocka_unit_test(takes_the_pose_that_a_viewer_shows),
      cmocka_unit_test(a_primitive_without_joints_follows_its_node_despite_a_skin),
      cmocka_unit_test(passes_over_what_has_no_shape),
      cmocka_unit_test(reads_any_version_that_a_reader_of_2_0_may),
      cmocka_unit_test(finds_buffers),
      cmocka_unit_test(ignores_how_things_look),
      cmocka_unit_test(names_the_place_and_the_cause),
      cmocka_unit_test(refuses_by_name_what_it_cannot_read),
      cmocka_unit_test(notices_every_cut),
      cmocka_unit_test(survives_damage_and_failed_allocations),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
