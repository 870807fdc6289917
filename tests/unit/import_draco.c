// glTF primitives that are compressed with Draco.
#include "support/draco_encoder.h"
#include "support/level_files.h"

#include <stdio.h>
#include <string.h>

#define ACCESSOR(component, count, type) "{'componentType':" #component ",'count':" #count ",'type':'" #type "'}"
#define DECLARED(vertices, corners)                                                                                    \
  "'accessors':[" ACCESSOR(5126, vertices, VEC3) "," ACCESSOR(5123, corners, SCALAR) "]"
#define EXTENSION(ids) "'extensions':{'KHR_draco_mesh_compression':{'bufferView':0,'attributes':{" ids "}}}"
#define PRIMITIVE(members) "'meshes':[{'primitives':[{'attributes':{'POSITION':0}," members "}]}]"
#define INDEXED "'indices':1," EXTENSION("'POSITION':0")

// A plain triangle of area 8, for a fallback or a morph target.
static const float plain[3][3] = {{0, 0, 0}, {0, 0, 4}, {4, 0, 0}};
#define PLAIN "{'bufferView':1,'componentType':5126,'count':3,'type':'VEC3'}"

static unsigned char packed[1 << 21] = "not Draco";
static size_t packed_size = 9;
static level_file files[4];

// Shows the packed mesh once. Members in `changes` replace the document's own.
static level_outcome gltf(const char *changes) {
  const char *document = level_json(
      "{'asset':{'version':'2.0'},'extensionsRequired':['KHR_draco_mesh_compression'],'nodes':[{'mesh':0}],%s,%s,"
      "'buffers':[{'uri':'packed.bin','byteLength':%zu},{'uri':'plain.bin','byteLength':36}],"
      "'bufferViews':[{'buffer':0,'byteLength':%zu},{'buffer':1,'byteLength':36}]%s%s}",
      PRIMITIVE(INDEXED), DECLARED(441, 2400), packed_size, packed_size, *changes ? "," : "", changes);
  files[0] = (level_file){"level.gltf", document};
  files[1] = (level_file){"packed.bin", packed, packed_size};
  files[2] = (level_file){"plain.bin", plain, sizeof plain};
  return level_try_files(files);
}

#define WITH_FALLBACK PRIMITIVE(EXTENSION("'POSITION':0")) ",'accessors':[" PLAIN "]"

static void reads_the_plain_data_where_draco_is_optional(void **state) {
  (void)state;
  level_expect(gltf(WITH_FALLBACK ",'extensionsRequired':[]"), 1, 8);
}

#ifdef LOPE_WITH_DRACO

#define MAX_SIDE 300

// A floor of `side` by `side` squares of 1 m, facing up.
static draco_test_mesh grid(uint32_t side) {
  static float positions[(MAX_SIDE + 1) * (MAX_SIDE + 1)][3];
  static uint32_t corners[MAX_SIDE * MAX_SIDE][6];
  uint32_t row = side + 1;
  for (uint32_t z = 0; z < row; z++) {
    for (uint32_t x = 0; x < row; x++) {
      uint32_t at = z * row + x;
      memcpy(positions[at], (float[]){(float)x, 0, (float)z}, sizeof *positions);
      if (x < side && z < side)
        memcpy(corners[z * side + x], (uint32_t[]){at, at + row, at + 1, at + 1, at + row, at + row + 1},
               sizeof *corners);
    }
  }
  return (draco_test_mesh){*corners, (size_t)2 * side * side, (size_t)row * row, {{positions, 3}}};
}

static draco_test_mesh triangle(draco_test_attribute positions) {
  static const uint32_t corners[] = {0, 1, 2};
  return (draco_test_mesh){corners, 1, 3, {positions}, .sequential = true};
}

static void pack(draco_test_mesh mesh) {
  packed_size = draco_test_encode(&mesh, packed, sizeof packed);
  assert_true(packed_size > 0);
}

static void the_decoded_counts_win_over_the_declared(void **state) {
  (void)state;
  static const char *const declared[] = {DECLARED(441, 2400), DECLARED(441, 300),  DECLARED(441, 3000),
                                         DECLARED(441, 7),    DECLARED(100, 2400), DECLARED(2400, 2400),
                                         DECLARED(0, 0)};
  for (int sequential = 0; sequential < 2; sequential++) {
    draco_test_mesh mesh = grid(20);
    mesh.sequential = sequential;
    pack(mesh);
    for (size_t i = 0; i < sizeof declared / sizeof *declared; i++) level_expect(gltf(declared[i]), 800, 400);
  }
  level_expect_point(gltf("").normal, 0, 400, 0);
}

static void reads_more_vertices_than_16_bits_count(void **state) {
  (void)state;
  draco_test_mesh mesh = grid(MAX_SIDE);
  mesh.position_bits = 14;
  pack(mesh);
  level_expect(gltf(DECLARED(90601, 540000)), 180000, 90000);
}

static void reads_triangles_whatever_the_primitive_says_of_indices(void **state) {
  (void)state;
  pack(grid(20));
  level_expect(gltf(PRIMITIVE(EXTENSION("'POSITION':0"))), 800, 400);
  level_expect(gltf(PRIMITIVE("'mode':5," INDEXED)), 800, 400);
  level_expect(gltf(WITH_FALLBACK), 800, 400);
}

#define SHORTS(normalized)                                                                                             \
  "'accessors':[{'componentType':5122,'count':3,'type':'VEC3','normalized':" #normalized                               \
  "}," ACCESSOR(5123, 3, SCALAR) "]"

static void the_accessor_says_whether_integers_are_fractions(void **state) {
  (void)state;
  static const int16_t shorts[3][3] = {{-32768, 0, 0}, {-32767, 0, 32767}, {32767, 0, 0}};
  for (int marked = 0; marked < 2; marked++) {
    pack(triangle((draco_test_attribute){shorts, 3, DRACO_TEST_SHORT, marked}));
    level_expect(gltf(SHORTS(true)), 1, 1);
    level_expect_point(gltf(SHORTS(true)).min, -1, 0, 0);
    level_expect(gltf(SHORTS(false)), 1, 65535.0 * 32767 / 2);
  }
  level_expect_point(gltf("").max, 1, 0, 1); // declared as floats, and marked as fractions by Draco
  pack(triangle((draco_test_attribute){plain, 3}));
  level_expect(gltf(SHORTS(true)), 1, 8);
}

#define SKINNED                                                                                                        \
  "'nodes':[{'mesh':0,'skin':0},{'translation':[0,5,0]},{'translation':[0,10,0]}],'skins':[{'joints':[1,2]}],"         \
  "'meshes':[{'weights':[1],'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2},"                    \
  "'targets':[{'POSITION':3}]," EXTENSION("'POSITION':7,'JOINTS_0':8,'WEIGHTS_0':9") "}]}],'accessors':[" ACCESSOR(    \
      5126, 3, VEC3) "," ACCESSOR(5121, 3, VEC4) ",{'componentType':5121,'count':3,'type':'VEC4',"                     \
                                                 "'normalized':true}," PLAIN "]"

static void morphs_and_skins_what_it_decodes(void **state) {
  (void)state;
  static const uint8_t joints[3][4] = {{0, 1}, {0, 1}, {0, 1}}, weights[3][4] = {{51, 204}, {51, 204}, {51, 204}};
  draco_test_mesh mesh = triangle((draco_test_attribute){plain, 3});
  mesh.attributes[1] = (draco_test_attribute){joints, 4, DRACO_TEST_UNSIGNED_BYTE};
  mesh.attributes[2] = (draco_test_attribute){weights, 4, DRACO_TEST_UNSIGNED_BYTE};
  mesh.first_id = 7;
  pack(mesh);
  level_outcome posed = gltf(SKINNED);
  level_expect(posed, 1, 32);
  level_expect_point(posed.max, 8, 0.2 * 5 + 0.8 * 10, 8);
  level_check_allocation_failures(files);
  level_check_damage(files, 3);
}

static void names_what_is_wrong(void **state) {
  (void)state;
  pack(grid(20));
  level_expect_refusal(gltf(PRIMITIVE(EXTENSION("'POSITION':3"))), LOPE_BAD_FILE,
                       "KHR_draco_mesh_compression.attributes.POSITION: the data has no attribute 3");
  level_expect_refusal(gltf(PRIMITIVE(EXTENSION("'NORMAL':0"))), LOPE_BAD_FILE, "attributes: has no \"POSITION\"");
  packed[strlen("DRACO")] = 9; // the major version
  level_expect_refusal(gltf(""), LOPE_UNSUPPORTED, "its data is of an unknown version");

  pack(triangle((draco_test_attribute){plain, 2}));
  level_expect_refusal(gltf(""), LOPE_BAD_FILE, "no attribute 0 with 3 numbers");
  draco_test_mesh stray = triangle((draco_test_attribute){plain, 3});
  stray.corners = (uint32_t[]){0, 1, 3};
  pack(stray);
  level_expect_refusal(gltf(""), LOPE_BAD_FILE, "index 3 (number 2 of its indices) is out of range");
}

static void refuses_a_claim_of_too_many_triangles_before_decoding(void **state) {
  (void)state;
  // Edgebreaker data of version 2.2, with 2^28 each of vertices, triangles and symbols.
  static const char claim[] = "DRACO\2\2\1\1\0\0\0\x80\x80\x80\x80\1\x80\x80\x80\x80\1\0\x80\x80\x80\x80\1\0";
  memcpy(packed, claim, packed_size = sizeof claim);
  level_expect_refusal(gltf(""), LOPE_OVER_LIMIT, "at most 50000000 triangles");
}

static void survives_damaged_data(void **state) {
  (void)state;
  for (int sequential = 0; sequential < 2; sequential++) {
    draco_test_mesh mesh = grid(3);
    mesh.sequential = sequential;
    mesh.position_bits = 11;
    pack(mesh);
    gltf("");
    level_check_damage_in(files, 1, 1);
    while (--packed_size > 0) level_expect_refusal(gltf(""), LOPE_BAD_FILE, "its data is damaged");
  }
}

#else

static void says_that_the_build_lacks_draco(void **state) {
  (void)state;
  level_expect_refusal(gltf(""), LOPE_UNSUPPORTED, "KHR_draco_mesh_compression: this lope was built without Draco");
}

#endif

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(reads_the_plain_data_where_draco_is_optional),
#ifdef LOPE_WITH_DRACO
      cmocka_unit_test(the_decoded_counts_win_over_the_declared),
      cmocka_unit_test(reads_more_vertices_than_16_bits_count),
      cmocka_unit_test(reads_triangles_whatever_the_primitive_says_of_indices),
      cmocka_unit_test(the_accessor_says_whether_integers_are_fractions),
      cmocka_unit_test(morphs_and_skins_what_it_decodes),
      cmocka_unit_test(names_what_is_wrong),
      cmocka_unit_test(refuses_a_claim_of_too_many_triangles_before_decoding),
      cmocka_unit_test(survives_damaged_data),
#else
      cmocka_unit_test(says_that_the_build_lacks_draco),
#endif
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
