// What every level format shares: the def, scale and up axis, paths on disk, and the sample files' manifests.
#include "support/level_files.h"

#include "base/file.h"
#include "base/memory.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define TRIANGLE "v 0 0 0\nv 200 0 0\nv 0 300 400\nf 1 2 3\n"
#define TRIANGLE_AREA (200 * 500 / 2.0)

static const level_file triangle[] = {{"level.obj", TRIANGLE}, {0}};

static void applies_scale_and_up_axis(void **state) {
  (void)state;
  lope_level_def def = level_def_for(triangle);
  def.scale = 0.01;
  def.up = LOPE_UP_Z;
  level_outcome turned = level_try(&def);
  level_expect(turned, 1, 5);
  level_expect_point(turned.min, 0, 0, -3);
  level_expect_point(turned.max, 2, 4, 0);
  def.scale = LOPE_MAX_COORDINATE / 399;
  level_expect_refusal(level_try(&def), LOPE_OVER_LIMIT, "(0 300 400) lies more than 1000000000 m from the origin");
}

static void refuses_a_bad_def(void **state) {
  (void)state;
  lope_level_def def = level_def_for(triangle);
  assert_int_equal(lope_level_read(&def, NULL, NULL), LOPE_BAD_ARGUMENT);
  level_expect_refusal(level_try(NULL), LOPE_BAD_ARGUMENT, "needs a def");
  level_expect_refusal(level_try(&(lope_level_def){.path = "a.obj"}), LOPE_BAD_ARGUMENT, "lope_level_def_init");
  const double scales[] = {0, -1, NAN, INFINITY};
  for (size_t i = 0; i < sizeof scales / sizeof *scales; i++) {
    def.scale = scales[i];
    level_expect_refusal(level_try(&def), LOPE_BAD_ARGUMENT, "scale");
  }
  def.scale = 1;
  def.up = (lope_up_axis)2;
  level_expect_refusal(level_try(&def), LOPE_BAD_ARGUMENT, "up must be");
  def.path = NULL;
  level_expect_refusal(level_try(&def), LOPE_BAD_ARGUMENT, "path");
}

static void goes_by_content(void **state) {
  (void)state;
  level_expect(level_try_text("level", TRIANGLE), 1, TRIANGLE_AREA);
  level_expect_refusal(level_try_text("level.fbx", "Kaydara FBX Binary"), LOPE_BAD_FILE,
                       "level.fbx: is not an OBJ, glTF or GLB");
  level_expect_refusal(level_try_text("level.GLB", "<!DOCTYPE html>"), LOPE_BAD_FILE, "level.GLB: is not a GLB");
  level_expect_refusal(level_try_text("level.gltf", "<!DOCTYPE html>"), LOPE_BAD_FILE, "found \"<!DOCTYPE\"");
}

static level_outcome from_disk(const char *path) {
  lope_level_def def;
  lope_level_def_init(&def, sizeof def);
  def.path = path;
  return level_try(&def);
}

static void reads_only_plain_files_from_disk(void **state) {
  (void)state;
  char folder[] = "/tmp/lope_levels_XXXXXX", path[128];
  assert_non_null(mkdtemp(folder));
  snprintf(path, sizeof path, "%s/Ch\xC3\xA2teau 100%%.OBJ", folder);
  level_expect_refusal(from_disk(path), LOPE_BAD_FILE, "100%.OBJ: no such file");
  level_expect_refusal(from_disk(folder), LOPE_BAD_FILE, "is a folder");
  assert_int_equal(mkfifo(path, 0600), 0);
  level_expect_refusal(from_disk(path), LOPE_BAD_FILE, "is a pipe");
  unlink(path);

  FILE *file = fopen(path, "wb");
  assert_non_null(file);
  level_expect_refusal(from_disk(path), LOPE_BAD_FILE, "the file is empty");
  fputs(TRIANGLE, file);
  fclose(file);
  level_expect(from_disk(path), 1, TRIANGLE_AREA);
  unlink(path);
  rmdir(folder);
}

static void damage_sample(const char *path) {
  lope_allocator memory = memory_allocator((lope_allocator){0});
  char *bytes;
  size_t size;
  assert_int_equal(file_read(&memory, NULL, path, &bytes, &size, NULL), LOPE_OK);
  level_check_damage((level_file[]){{path, bytes, size}, {0}}, size / 60 + 1);
  memory_free(&memory, bytes);
}

static bool lacks_library_for(const char *row) {
  bool lacks = false;
#ifndef LOPE_WITH_DRACO
  lacks |= strstr(row, "\tDraco\t") != NULL;
#endif
#ifndef LOPE_WITH_MESHOPT
  lacks |= strstr(row, "\tmeshopt compression\t") != NULL;
#endif
  (void)row;
  return lacks;
}

// A row starts with the file, its triangles and its area, or dashes where those are not known.
static void check_sample(const char *folder, char *row, bool damage) {
  char path[2048], *tab = strchr(row, '\t'), *area;
  snprintf(path, sizeof path, "%s/%.*s", folder, (int)(tab - row), row);
  size_t triangles = strtoul(tab + 1, &area, 10);
  level_outcome outcome = from_disk(path);
  if (outcome.error.status && lacks_library_for(row))
    level_expect_refusal(outcome, LOPE_UNSUPPORTED, "this lope was built without");
  else if (triangles > 0)
    level_expect(outcome, triangles, strtod(area, NULL));
  else
    assert_string_equal(outcome.error.message, "");
  if (damage) damage_sample(path);
}

static void check_manifest(const char *name, bool damage) {
  const char *shared = getenv("LOPE_SHARED");
  char folder[1024], path[2048], row[1024];
  snprintf(folder, sizeof folder, "%s/%s", shared ? shared : "../shared", name);
  snprintf(path, sizeof path, "%s/manifest.tsv", folder);
  FILE *manifest = fopen(path, "r");
  if (!manifest) {
    print_message("skipped: there is no %s\n", path);
    skip();
    return;
  }
  size_t rows = 0;
  while (fgets(row, sizeof row, manifest))
    if (rows++ > 0 && strchr(row, '\t')) check_sample(folder, row, damage);
  fclose(manifest);
  assert_true(rows > 1);
}

static void sample_formats_match_their_manifest(void **state) {
  (void)state;
  check_manifest("formats", true);
}

static void sample_levels_match_their_manifest(void **state) {
  (void)state;
  check_manifest("levels", false);
}

static const level_file marked[] = {
    {"a.obj", "v 0 0 0\nv 2 0 0\nv 0 0 2\no Floor\nf 1 2 3\no Start-spawn\nf 1 2 3\no Pond-watr\nf 1 2 3\n"}, {0}};

static lope_status take_last_name(void *name, const lope_data *file, lope_error *error) {
  (void)error;
  const lope_data *nodes = lope_data_find(file, "nodes");
  snprintf(name, 32, "%s", lope_data_find(&nodes->items[nodes->count - 1], "name")->string);
  return lope_data_find(nodes, "name") ? LOPE_OK : LOPE_REFUSED;
}

static void a_c_host_reads_the_nodes(void **state) {
  (void)state;
  lope_level_def def = level_def_for(marked);
  char name[32];
  assert_int_equal(lope_level_read_nodes(&def, take_last_name, name, NULL), LOPE_REFUSED);
  assert_string_equal(name, "Start-spawn");
  assert_int_equal(lope_level_read_nodes(&def, NULL, NULL, NULL), LOPE_BAD_ARGUMENT);
}

static void a_c_host_loads_a_scene(void **state) {
  (void)state;
  lope_world *world;
  lope_world_def world_def = {sizeof world_def, "base", 60, .reader = level_def_for(marked).reader, .threads = 1};
  assert_int_equal(lope_world_create(&world_def, &world, NULL), LOPE_OK);
  lope_scene_def def;
  lope_scene_def_init(&def, sizeof def);
  def.path = "a.obj";
  def.scale = 3;
  lope_scene scene;
  assert_int_equal(lope_scene_load(world, &def, NULL, &scene), LOPE_BAD_ARGUMENT);
  assert_int_equal(lope_scene_load(world, &def, lope_level_read_nodes, &scene), LOPE_OK);
  lope_spawn spawn;
  lope_notes notes;
  size_t count;
  assert_int_equal(lope_scene_spawns(world, scene, &spawn, 1, &count) || lope_scene_notes(world, scene, &notes), 0);
  assert_true(count == 1 && notes.count == 1 && strstr(notes.lines[0], "Pond-watr"));
  assert_string_equal(spawn.name, "Start-spawn");
  level_expect_point(spawn.position, 3, 0, 3);
  assert_int_equal(lope_scene_remove(world, scene), LOPE_OK);
  assert_int_equal(lope_scene_reload(world, scene), LOPE_STALE_HANDLE);
  lope_world_destroy(world);
}

static const lope_data *unsound;

static lope_status give_unsound(const lope_level_def *def, lope_nodes_callback *take, void *user, lope_error *error) {
  return strcmp(def->path, "nothing") == 0 ? LOPE_OK : take(user, unsound, error);
}

static void an_engines_unsound_nodes_are_refused(void **state) {
  (void)state;
  lope_world *world;
  assert_int_equal(lope_world_create(&(lope_world_def){sizeof(lope_world_def), "base", 60, .threads = 1}, &world, NULL),
                   0);
  lope_scene_def def;
  lope_scene_def_init(&def, sizeof def);
  def.path = "nothing";
  assert_int_equal(lope_scene_load(world, &def, give_unsound, NULL), LOPE_BAD_FILE);
  def.path = "own";
  assert_int_equal(lope_scene_load(world, &def, give_unsound, NULL), LOPE_BAD_FILE);
  static const lope_data CIRCLE = {LOPE_DATA_TABLE, "nodes", 1, .items = &CIRCLE};
  const lope_data items[] = {{LOPE_DATA_NUMBER},
                             {LOPE_DATA_NUMBERS, "world", 12},
                             {LOPE_DATA_LIST, "nodes", 1},
                             CIRCLE,
                             {LOPE_DATA_STRING, "name"}};
  lope_data root = {LOPE_DATA_TABLE, NULL, 1};
  unsound = &root;
  for (root.items = items; root.items < items + sizeof items / sizeof *items; root.items++)
    assert_int_equal(lope_scene_load(world, &def, give_unsound, NULL), LOPE_BAD_FILE);
  assert_non_null(strstr(lope_world_error(world)->message, "a string is NULL, under the key name"));
  lope_world_destroy(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_c_host_reads_the_nodes),
      cmocka_unit_test(a_c_host_loads_a_scene),
      cmocka_unit_test(an_engines_unsound_nodes_are_refused),
      cmocka_unit_test(applies_scale_and_up_axis),
      cmocka_unit_test(refuses_a_bad_def),
      cmocka_unit_test(goes_by_content),
      cmocka_unit_test(reads_only_plain_files_from_disk),
      cmocka_unit_test(sample_formats_match_their_manifest),
      cmocka_unit_test(sample_levels_match_their_manifest),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
