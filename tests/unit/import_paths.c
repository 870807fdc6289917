// The paths that lope builds from a file's folder and a name in that file.
#include "support/level_files.h"

#include "base/path.h"

#include <stdio.h>

static void simplifies_the_name_and_keeps_the_spelling_of_the_folder(void **state) {
  (void)state;
  static const char *const cases[][3] = {
      {"a.gltf", "./b", "b"},
      {"a.gltf", "x/../../b", "../b"},
      {"maps/a.gltf", "x/./y//../../b", "maps/b"},
      {"maps/a.gltf", "x\\..\\y\\b", "maps/y/b"},
      {"maps/a.gltf", "../../../b", "../../b"},
      {"maps/a.gltf", "..b/.c/.../d", "maps/..b/.c/.../d"},
      {".hidden/maps/a.gltf", "../../b", "b"},
      {"./x/..//maps/a.gltf", "b", "./x/..//maps/b"},
      {"./maps/a.gltf", "../b", "./b"},
      {"./a.gltf", "../b", "../b"},
      {"maps/.//a.gltf", "../b", "b"},
      {"../a.gltf", "../b", "../../b"},
      {"/a.gltf", "../b", "/../b"},
      {"maps/a.gltf", "/x/../b", "/b"},
      {"C:\\game\\maps\\a.gltf", "../b", "C:\\game\\b"},
      {"C:a.gltf", "b", "C:b"},
      {"maps/a.gltf", "d:/x/../b", "d:/b"},
      {"\\\\server\\maps\\a.gltf", "./b", "\\\\server\\maps\\b"},
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    char path[64];
    size_t folder = path_base_length(cases[i][0], cases[i][1]);
    snprintf(path, sizeof path, "%.*s%s", (int)folder, cases[i][0], cases[i][1]);
    path_simplify(path, folder);
    assert_string_equal(path, cases[i][2]);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(simplifies_the_name_and_keeps_the_spelling_of_the_folder),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
