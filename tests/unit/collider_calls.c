// The colliders' calls as a C host makes them: defaults, results in the host's room, and missing pointers.
#include "support/shapes.h"

#define DEF(kind, name)                                                                                                \
  lope_##kind##_def name;                                                                                              \
  lope_##kind##_def_init(&name, sizeof name)

static const lope_tags ICE = {(const char *const[]){"Surface.Ice"}, 1};

static int open_world(void **state) {
  DEF(world, def);
  def.rules = "base";
  return lope_world_create(&def, (lope_world **)state, NULL);
}

static int close_world(void **state) {
  lope_world_destroy(*state);
  return 0;
}

static lope_hit look_down(lope_world *world, double x, double z) {
  lope_hit hit;
  assert_int_equal(lope_world_raycast(world, (lope_vec3){x, 10, z}, (lope_vec3){0, -20, 0}, &hit, sizeof hit), LOPE_OK);
  return hit;
}

static void expect_top(lope_world *world, lope_collider collider, lope_shape shape, double x, double height) {
  lope_collider_info info;
  assert_int_equal(lope_collider_get(world, collider, &info, sizeof info), LOPE_OK);
  assert_int_equal(info.shape, shape);
  assert_int_equal(look_down(world, x, 0).collider.id, collider.id);
  shapes_expect_near(look_down(world, x, 0).position.y, height, 1e-9);
}

static void solids_have_the_sizes_that_the_header_gives(void **state) {
  lope_world *world = *state;
  lope_collider made;
  DEF(sphere, sphere);
  assert_int_equal(lope_collider_add_sphere(world, &sphere, &made), LOPE_OK);
  expect_top(world, made, LOPE_SHAPE_SPHERE, 0.3, 0.4);
  DEF(capsule, capsule);
  capsule.center.x = 10;
  assert_int_equal(lope_collider_add_capsule(world, &capsule, &made), LOPE_OK);
  expect_top(world, made, LOPE_SHAPE_CAPSULE, 10.3, 0.9);
  DEF(cylinder, cylinder);
  cylinder.center.x = 20;
  assert_int_equal(lope_collider_add_cylinder(world, &cylinder, &made), LOPE_OK);
  expect_top(world, made, LOPE_SHAPE_CYLINDER, 20.3, 1);
  DEF(convex, convex);
  convex.points = (const double[]){30, 2, 0, 31, 0, 0, 29, 0, 1, 29, 0, -1};
  convex.point_count = 4;
  assert_int_equal(lope_collider_add_convex(world, &convex, &made), LOPE_OK);
  expect_top(world, made, LOPE_SHAPE_CONVEX, 30.25, 1.5);
  DEF(instance, instance);
  instance.of = made;
  instance.scale.x = 2;
  assert_int_equal(lope_collider_add_instance(world, &instance, &made), LOPE_OK);
  expect_top(world, made, LOPE_SHAPE_CONVEX, 60.5, 1.5);
}

static void terrain_is_read_and_changed_by_the_sample(void **state) {
  lope_world *world = *state;
  DEF(heightfield, def);
  def.columns = 3;
  def.heights = (const double[]){0, 0, 0, 0, 0, 0};
  def.height_count = 6;
  def.surfaces = &ICE;
  def.surface_count = 1;
  def.surface_of = (const uint32_t[]){0, 1};
  lope_collider field;
  assert_int_equal(lope_collider_add_heightfield(world, &def, &field), LOPE_OK);
  assert_int_equal(lope_collider_set_heights(world, field, 2, 0, 1, (double[]){4, 4}, 2), LOPE_OK);
  expect_top(world, field, LOPE_SHAPE_HEIGHTFIELD, 1.25, 1);
  assert_string_equal(look_down(world, 1.5, 0.5).tags.names[0], "Surface.Ice");
  assert_int_equal(lope_collider_set_heights(world, field, 0, 0, 1, (double[]){LOPE_HOLE}, 1), LOPE_OK);
  double height;
  assert_int_equal(lope_collider_height(world, field, 0, 0, &height), LOPE_OK);
  assert_true(height == LOPE_HOLE && !look_down(world, 0.5, 0.5).collider.id);
  assert_int_equal(lope_collider_set_heights(world, field, 0, 0, 1, NULL, 1), LOPE_BAD_ARGUMENT);
  assert_int_equal(lope_collider_height(world, field, 0, 0, NULL), LOPE_BAD_ARGUMENT);
}

static void a_grid_gives_as_many_faces_as_there_is_room_for(void **state) {
  lope_world *world = *state;
  DEF(grid, def);
  def.count[0] = 3;
  def.count[1] = def.count[2] = 1;
  def.kinds = (const lope_cell_kind[]){{ICE.names, 1}, {.water = true}};
  def.kind_count = 2;
  lope_collider grid;
  uint32_t kind;
  assert_int_equal(lope_collider_add_grid(world, &def, &grid), LOPE_OK);
  assert_int_equal(lope_collider_set_cells(world, grid, (uint8_t[]){1, 0, 0}, 3), LOPE_OK);
  assert_int_equal(lope_collider_set_cell(world, grid, 2, 0, 0, 2), LOPE_OK);
  assert_true(!lope_collider_cell(world, grid, 2, 0, 0, &kind) && kind == 2);
  lope_face faces[14] = {[13].surface = 99};
  size_t count;
  assert_true(!lope_collider_faces(world, grid, NULL, 0, &count) && count == 24);
  assert_true(!lope_collider_faces(world, grid, faces, 13, &count) && count == 24);
  assert_true(faces[11].role == LOPE_FACE_SOLID && faces[11].surface == 1);
  assert_true(faces[12].role == LOPE_FACE_WATER && faces[12].corners[0].x == 2 && faces[13].surface == 99);
  assert_int_equal(lope_collider_faces(world, grid, NULL, 1, &count), LOPE_BAD_ARGUMENT);
  assert_int_equal(lope_collider_set_cells(world, grid, NULL, 3), LOPE_BAD_ARGUMENT);
  def.kinds = NULL;
  assert_int_equal(lope_collider_add_grid(world, &def, NULL), LOPE_BAD_ARGUMENT);
}

static void things_are_found_by_name_by_a_sweep_and_by_an_overlap(void **state) {
  lope_world *world = *state;
  DEF(box, box);
  box.tags = ICE.names;
  box.tag_count = 1;
  box.name = "block";
  box.properties = &(lope_field){"weight", {LOPE_NUMBER, .number = 3}};
  box.property_count = 1;
  lope_collider block;
  assert_int_equal(lope_collider_add_box(world, &box, &block), LOPE_OK);
  DEF(character, spawn);
  spawn.position.y = 0.5;
  spawn.solid = true;
  lope_character c;
  lope_tags tags;
  assert_int_equal(lope_character_spawn(world, &spawn, &c) || lope_world_step(world, 1), 0);
  assert_true(!lope_character_ground_tags(world, c, &tags) && tags.count == 1);

  lope_thing things[2] = {{0}};
  lope_thing_info info;
  assert_true(!lope_world_find(world, "block", things) && things->id == block.id);
  assert_true(!lope_thing_get(world, *things, &info, sizeof info) && info.properties->value.number == 3);

  DEF(query, query);
  query.center = (lope_vec3){-3, 0, 0};
  query.radius = 0.25;
  lope_hit hit;
  assert_int_equal(lope_world_sweep(world, &query, (lope_vec3){9, 0, 0}, &hit, sizeof hit), LOPE_OK);
  shapes_expect_near(hit.distance, 2.25, 1e-6);
  query.center = (lope_vec3){0, 0.6, 0};
  query.characters = true;
  size_t count;
  assert_true(!lope_world_overlap(world, &query, things, 1, &count) && count == 2 && !things[1].id);
  query.ignore = ICE;
  assert_true(!lope_world_overlap(world, &query, things, 2, &count) && count == 1);
  assert_true(things->kind == LOPE_HANDLE_CHARACTER && things->id == c.id);
  query.ignore.names = NULL;
  assert_int_equal(lope_world_overlap(world, &query, things, 2, &count), LOPE_BAD_ARGUMENT);
  assert_int_equal(lope_world_sweep(world, NULL, (lope_vec3){9, 0, 0}, &hit, sizeof hit), LOPE_BAD_ARGUMENT);
}

static void an_events_tags_outlast_its_collider(void **state) {
  lope_world *world = *state;
  DEF(box, ledge);
  ledge.tags = ICE.names;
  ledge.tag_count = 1;
  DEF(character, faller);
  faller.position.y = 1;
  lope_character character;
  assert_int_equal(lope_collider_add_box(world, &ledge, NULL) || lope_character_spawn(world, &faller, &character), 0);
  assert_int_equal(lope_world_step(world, 60), LOPE_OK);
  const lope_event *event = lope_world_next_event(world);
  while (event && event->type != LOPE_EVENT_LANDED) event = lope_world_next_event(world);
  assert_non_null(event);
  assert_int_equal(lope_collider_remove(world, event->collider), LOPE_OK);
  ledge.tags = (const char *const[]){"Surface.Mud"};
  assert_int_equal(lope_collider_add_box(world, &ledge, NULL), LOPE_OK);
  assert_int_equal(event->tags.count, 1);
  assert_string_equal(event->tags.names[0], "Surface.Ice");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, open_world, close_world)

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(solids_have_the_sizes_that_the_header_gives),
      TEST(terrain_is_read_and_changed_by_the_sample),
      TEST(a_grid_gives_as_many_faces_as_there_is_room_for),
      TEST(things_are_found_by_name_by_a_sweep_and_by_an_overlap),
      TEST(an_events_tags_outlast_its_collider),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
