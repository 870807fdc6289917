// Saved navmeshes, with their checksums put right. Whatever is taken must be fit to search and to walk.
#include <math.h>

#include "support/fuzz.h"

static lope_world *world;
static lope_character walker;
static lope_destination_def top = {sizeof top, .acceptance_radius = -1};

static void add_box(lope_vec3 center, lope_vec3 size) {
  FUZZ_OK(world, lope_collider_add_box(world, &(lope_box_def){sizeof(lope_box_def), center, size, {0, 0, 0, 1}}, NULL));
}

static void seed(void) {
  FUZZ_EXPECT(lope_world_create(&(lope_world_def){sizeof(lope_world_def), "action_rpg", 60, .threads = 1}, &world,
                                NULL) == LOPE_OK);
  add_box((lope_vec3){6, -0.5, 3}, (lope_vec3){8, 1, 4});
  add_box((lope_vec3){8, 0.5, 3}, (lope_vec3){2, 1, 2});
  add_box((lope_vec3){5, 2, 3}, (lope_vec3){0.5, 4, 1});
  lope_character_def def;
  lope_character_def_init(&def, sizeof def);
  FUZZ_OK(world, lope_character_spawn(world, &def, &walker));
  FUZZ_OK(world,
          lope_object_add(world, &(lope_object_def){sizeof(lope_object_def), .position = {8, 1, 3}}, &top.object));
  const void *bytes = "lopemesh";
  size_t size = 8;
#ifdef LOPE_WITH_NAVMESH
  FUZZ_OK(world, lope_navmesh_build(world, &(lope_navmesh_def){sizeof(lope_navmesh_def), .links = true}));
  FUZZ_OK(world, lope_navmesh_save(world, &bytes, &size));
#endif
  fuzz_add_seed(bytes, size);
}

static size_t count_triangles(void) {
  size_t count;
  FUZZ_OK(world, lope_navmesh_triangles(world, NULL, 0, &count));
  return count;
}

static void run(uint8_t *bytes, size_t size) {
  fuzz_seal_saves(bytes, size);
  size_t before = count_triangles();
  lope_status status =
      lope_navmesh_load(world, bytes, size, &(lope_navmesh_def){sizeof(lope_navmesh_def), .links = true}, NULL);
  if (status) {
    FUZZ_EXPECT((status == LOPE_BAD_FILE || status == LOPE_REFUSED) && count_triangles() == before);
    return;
  }
  lope_path path;
  FUZZ_OK(world, lope_world_find_path(world, (lope_vec3){8, 1, 3}, (lope_vec3){3, 0, 3}, &path, sizeof path));
  FUZZ_EXPECT(isfinite(path.length));
  FUZZ_OK(world, lope_character_teleport(world, walker, (lope_vec3){3, 0, 3}));
  FUZZ_OK(world, lope_character_move_to(world, walker, &top, NULL));
  FUZZ_OK(world, lope_world_step(world, 3));
  FUZZ_NO_FAULT(playground_check_values(world));
}

const fuzz_target fuzz = {seed, run, .test_runs = 600};
