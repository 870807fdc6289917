// How much a navmesh bakes and tries, counted inside it.
#include <setjmp.h>
#include <stdarg.h>

#include "nav/mesh.h"
#include "nav/nav.h"
#include "world/world.h"

#include <cmocka.h>

#define OK(call) assert_int_equal(call, LOPE_OK)

static const char *source;

static const void *read_pack(void *user, const char *path, size_t *size) {
  (void)user, (void)path;
  *size = strlen(source);
  return source;
}

static lope_collider add_box(lope_world *world, lope_vec3 center, lope_vec3 size, double tilt) {
  lope_collider box;
  OK(lope_collider_add_box(world, &(lope_box_def){sizeof(lope_box_def), center, size, {tilt, 0, 0, 1}}, &box));
  return box;
}

typedef struct level {
  lope_world *world;
  const nav_mesh *mesh;
} level;

// With an empty mesh, so that nothing is baked in finding it.
static level open_level(void) {
#ifndef LOPE_WITH_NAVMESH
  skip();
#endif
  source = "require('lope.rules').extends 'base'";
  lope_world_def def = {sizeof def, "pack.lua", 60, .threads = 1, .reader = {read_pack}};
  level l;
  OK(lope_world_create(&def, &l.world, NULL));
  OK(lope_navmesh_build(l.world, &(lope_navmesh_def){sizeof(lope_navmesh_def), .links = true}));
  l.mesh = nav_whole_mesh(l.world->stage.nav);
  return l;
}

static void find_path(level l, lope_vec3 from, lope_vec3 to) {
  lope_path path;
  OK(lope_world_find_path(l.world, from, to, &path, sizeof path));
  assert_true(path.count >= 2);
}

static void step(level l, int ticks) { OK(lope_world_step(l.world, (uint32_t)ticks)); }

static void a_path_bakes_only_the_tiles_near_it(void **state) {
  (void)state;
  level l = open_level();
  add_box(l.world, (lope_vec3){0, -0.5, 0}, (lope_vec3){8000, 1, 8000}, 0.001);
  find_path(l, (lope_vec3){1, 0, 3}, (lope_vec3){20, 0, 3});
  assert_int_equal(l.mesh->bakes, (4 + 4) * 5); // the four that it crosses, and two more on every side
  lope_world_destroy(l.world);
}

static void a_lift_that_rests_where_it_has_rested_costs_no_bake(void **state) {
  (void)state;
  level l = open_level();
  add_box(l.world, (lope_vec3){0, -0.5, 0}, (lope_vec3){40, 1, 40}, 0);
  lope_collider lift = add_box(l.world, (lope_vec3){0, 0.5, 0}, (lope_vec3){3, 0.2, 3}, 0);
  uint64_t bakes = 0, trials = 0;
  for (int trip = 0; trip < 6; trip++) {
    if (trip == 2) bakes = l.mesh->bakes, trials = l.mesh->trials;
    OK(lope_collider_move(l.world, lift, (lope_vec3){0, trip % 2 ? 0.5 : 2.5, 0}, NULL));
    for (int tick = 0; tick < 2; tick++) {
      step(l, 1);
      find_path(l, (lope_vec3){-5, 0, 0}, (lope_vec3){5, 0, 0});
    }
  }
  assert_true(bakes > 0 && trials > 0);
  assert_int_equal(l.mesh->bakes, bakes);
  assert_int_equal(l.mesh->trials, trials);
  lope_world_destroy(l.world);
}

static void a_new_snap_distance_costs_no_bake(void **state) {
  (void)state;
  level l = open_level();
  add_box(l.world, (lope_vec3){0, -0.5, 0}, (lope_vec3){12, 1, 12}, 0.001);
  find_path(l, (lope_vec3){-5, 0, 0}, (lope_vec3){5, 0, 0});
  uint64_t bakes = l.mesh->bakes, trials = l.mesh->trials;
  source = "local rules = require 'lope.rules' rules.extends 'base' rules.motor { snap_distance = 0.11 }";
  OK(lope_world_reload(l.world));
  find_path(l, (lope_vec3){-5, 0, 0}, (lope_vec3){5, 0, 0});
  assert_int_equal(l.mesh->bakes, bakes);
  assert_int_equal(l.mesh->trials, 2 * trials);
  lope_world_destroy(l.world);
}

static void new_ground_under_walkers_is_baked_a_few_tiles_in_each_tick(void **state) {
  (void)state;
  level l = open_level();
  add_box(l.world, (lope_vec3){0, -0.5, 0}, (lope_vec3){64, 1, 64}, 0);
  for (int i = -1; i <= 1; i++) {
    lope_destination_def to = {sizeof to, .acceptance_radius = -1};
    lope_character_def def;
    lope_character walker;
    lope_character_def_init(&def, sizeof def);
    def.position = (lope_vec3){-30, 0, 10.0 * i};
    OK(lope_character_spawn(l.world, &def, &walker));
    OK(lope_object_add(l.world, &(lope_object_def){sizeof(lope_object_def), .position = {30, 0, 10.0 * i}},
                       &to.object));
    OK(lope_character_move_to(l.world, walker, &to, NULL));
  }
  step(l, 20);
  add_box(l.world, (lope_vec3){0, -0.49, 0}, (lope_vec3){64, 1, 64}, 0.0005);
  for (int tick = 0; tick < 90; tick++) {
    uint64_t before = l.mesh->bakes;
    step(l, 1);
    assert_in_range(l.mesh->bakes - before, 0, 9); // a share of 2,500, at 300 or more for each
  }
  assert_in_range(l.mesh->bakes, 70, 121);
  lope_world_destroy(l.world);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(a_path_bakes_only_the_tiles_near_it),
                                     cmocka_unit_test(a_lift_that_rests_where_it_has_rested_costs_no_bake),
                                     cmocka_unit_test(a_new_snap_distance_costs_no_bake),
                                     cmocka_unit_test(new_ground_under_walkers_is_baked_a_few_tiles_in_each_tick)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
