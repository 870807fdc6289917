// The scene: its trees against brute force, its volumes against arithmetic, and its refusals.
#include <string.h>

#include "collide/ladders.h"
#include "collide/volumes.h"
#include "collide/water.h"
#include "support/shapes.h"

static shapes_memory memory;

static int set_up(void **state) {
  shapes_memory_init(&memory, -1);
  *state = collide_scene_create(&memory.allocator);
  return 0;
}

static int tear_down(void **state) {
  collide_scene_destroy(*state);
  return memory.live != 0;
}

typedef struct tally {
  lope_vec3 from, delta;
  collide_bounds bounds;
  double first;
  size_t inside; // corners, in the bounds
} tally;

static void count_triangle(void *user, const collide_collider *collider, const lope_vec3 c[3]) {
  (void)collider;
  tally *t = user;
  for (int i = 0; i < 3; i++) t->inside += bounds_hold(t->bounds, bounds_at(c[i]));
  lope_vec3 u = point_sub(c[1], c[0]), v = point_sub(c[2], c[0]), offset = point_sub(t->from, c[0]);
  lope_vec3 p = point_cross(t->delta, v), q = point_cross(offset, u);
  double volume = point_dot(u, p), a = point_dot(offset, p) / volume, b = point_dot(t->delta, q) / volume;
  double along = point_dot(v, q) / volume;
  if (a >= 0 && b >= 0 && a + b <= 1 && along >= 0 && along < t->first) t->first = along;
}

static void count_every_triangle(const collide_scene *scene, tally *t) {
  for (uint32_t slot = 0; slot < scene->colliders.end; slot++) {
    const collide_collider *collider = slots_at(&scene->colliders, slot);
    for (size_t i = 0; collider && i < collider->shape->triangle_count; i++) {
      lope_vec3 corners[3];
      shapes_triangle(collider, i, corners);
      for (int k = 0; k < 3; k++) corners[k] = collide_to_world(collider->pose, corners[k]);
      count_triangle(t, collider, corners);
    }
  }
}

static void queries_agree_with_brute_force_while_colliders_come_go_and_move(void **state) {
  collide_scene *scene = *state;
  uint64_t seed = 1;
  uint32_t ids[60] = {0};
  int hits = 0;
  shapes_add_litter(scene, &seed, SHAPES_NO_POSE, 1000, 20, 3);
  for (int round = 0; round < 600; round++) {
    uint32_t *id = &ids[(int)shapes_random(&seed, 0, 60)];
    lope_pose pose = shapes_pose(&seed, 15);
    if (!collide_find(scene, *id))
      *id = round % 2 ? shapes_add_box(scene, pose, (lope_vec3){1, 4, 2})
                      : shapes_add_litter(scene, &seed, pose, 20, 3, 2);
    else if (round % 4 == 0)
      collide_remove(scene, (lope_thing){LOPE_HANDLE_COLLIDER, *id});
    else if (collide_allow_motion(scene, *id))
      (round % 4 == 1 ? collide_teleport : collide_move)(scene, *id, pose);
    if (round % 5 == 0) collide_begin_tick(scene);

    tally all = {.from = shapes_point(&seed, 10), .first = 1};
    all.delta = shapes_point(&seed, 20);
    all.bounds = bounds_grow(bounds_at(all.from), 3);
    tally listed = all;
    count_every_triangle(scene, &all);
    collide_each_triangle(scene, NULL, all.bounds, count_triangle, &listed);
    assert_int_equal(listed.inside, all.inside);
    lope_hit hit;
    assert_int_equal(collide_raycast(scene, all.from, all.delta, &hit), all.first < 1);
    if (all.first == 1) continue;
    hits++;
    shapes_expect_near(hit.distance, all.first * point_length(all.delta), 1e-9);
    assert_true(point_dot(hit.normal, all.delta) < 0);
  }
  assert_in_range(hits, 100, 550);
}

static void no_ray_slips_through_a_seam(void **state) {
  const lope_vec3 quad[] = {{0, 0, 0}, {7, 1, 0}, {7, 3, 3}, {0, 0, 0}, {7, 3, 3}, {0, 1, 3}};
  shapes_add_triangles(*state, (lope_pose){{5e3, 0, 5e3}, {0, 0, 0, 1}}, quad, 2);
  for (int i = 1; i < 1000; i++) {
    lope_hit hit;
    assert_true(
        collide_raycast(*state, (lope_vec3){5e3 + 0.007 * i, 9, 5e3 + 0.003 * i}, (lope_vec3){0, -20, 0}, &hit));
  }
}

static void triangles_keep_their_order_and_those_with_no_area_are_dropped(void **state) {
  lope_vec3 corners[3 * 50];
  for (size_t i = 0; i < 50; i++) {
    double x = (double)(i * 37 % 50);
    memcpy(&corners[3 * i], (lope_vec3[]){{x, 0, 0}, {x + 1, 0, 0}, {x + 2, 0, i % 2 ? 0 : 3}}, 3 * sizeof *corners);
  }
  const collide_collider *mesh = collide_find(*state, shapes_add_triangles(*state, SHAPES_NO_POSE, corners, 50));
  assert_int_equal(mesh->shape->triangle_count, 25);
  assert_int_equal(mesh->shape->dropped_count, 25);
  shapes_expect_near(mesh->shape->area, 25 * 1.5, 1e-12);
  for (size_t i = 0; i < 25; i++) {
    lope_vec3 kept[3];
    shapes_triangle(mesh, i, kept);
    assert_memory_equal(kept, &corners[6 * i], sizeof kept);
  }
}

static void count_only(void *user, const collide_collider *collider, const lope_vec3 corners[3]) {
  (void)collider, (void)corners;
  ++*(size_t *)user;
}

// Triangles that all coincide, or whose places double, are the worst cases for a tree's depth.
static void lopsided_meshes_lose_no_triangle(void **state) {
  enum { COUNT = 4000 };
  static lope_vec3 corners[3 * COUNT];
  for (size_t i = 0; i < COUNT; i++) {
    double x = i < 600 ? pow(1.05, (double)i - 200) : 0;
    memcpy(&corners[3 * i], (lope_vec3[]){{x, 0, 0}, {x, 1, 0}, {x, 0, 1}}, 3 * sizeof *corners);
  }
  shapes_add_triangles(*state, SHAPES_NO_POSE, corners, COUNT);
  size_t count = 0;
  lope_vec3 far = {HUGE_VAL, HUGE_VAL, HUGE_VAL};
  collide_each_triangle(*state, NULL, (collide_bounds){point_scale(far, -1), far}, count_only, &count);
  assert_int_equal(count, COUNT);
}

static void a_move_takes_effect_at_the_next_tick(void **state) {
  collide_scene *scene = *state;
  uint32_t id = shapes_add_box(scene, SHAPES_NO_POSE, (lope_vec3){2, 2, 2});
  const collide_collider *box = collide_find(scene, id);
  shapes_move(scene, id, (lope_pose){{5, 0, 0}, {0, 0, 0, 1}});
  shapes_expect_near(box->bounds.max.x, 1, 0);
  collide_begin_tick(scene);
  shapes_expect_near(box->bounds.max.x, 6, 0);
  shapes_expect_near(collide_previous(box).position.x, 0, 0);
  assert_int_equal(scene->carrying_count, 1);
  collide_begin_tick(scene);
  shapes_expect_near(collide_previous(box).position.x, 5, 0);
  assert_int_equal(scene->carrying_count + scene->mover_count, 0);
}

static void checking_a_pose_again_leaves_its_bits_alone(void **state) {
  (void)state;
  uint64_t seed = 2;
  for (int i = 0; i < 1000; i++) {
    lope_pose once = shapes_pose(&seed, 1), twice = once;
    assert_int_equal(collide_check_pose(&twice, NULL), LOPE_OK);
    assert_true(collide_same_pose(once, twice));
  }
}

static void a_child_tag_matches_its_parent(void **state) {
  lope_box_def def = {.size = {1, 1, 1}, .rotation.w = 1, .tags = (const char *[]){"Surface.Ice"}, .tag_count = 1};
  uint32_t id = 0;
  assert_int_equal(shapes_try_box(*state, &def, &id, NULL), LOPE_OK);
  const collide_collider *box = collide_find(*state, id);
  assert_true(collide_has_tag(box, 0, "Surface") && collide_has_tag(box, 0, "Surface.Ice"));
  assert_false(collide_has_tag(box, 0, "Surf") || collide_has_tag(box, 0, "Surface.Ice.Thin"));
}

static void expect_refusal(lope_status status, const lope_error *error, const char *part) {
  assert_int_equal(status, LOPE_BAD_ARGUMENT);
  if (!strstr(error->message, part)) fail_msg("no \"%s\" in: %s", part, error->message);
}

static void bad_defs_are_refused_by_name(void **state) {
  collide_scene *scene = *state;
  lope_error e;
  uint32_t id = 0;
  expect_refusal(shapes_try_box(scene, &(lope_box_def){.size = {1, 0, 1}, .rotation.w = 1}, &id, &e), &e, "size");
  expect_refusal(shapes_try_box(scene, &(lope_box_def){.size = {1, 1, 1}}, &id, &e), &e, "rotation");
  expect_refusal(shapes_try_box(scene, &(lope_box_def){.center.y = 2e9}, &id, &e), &e, "center");
  double vertices[] = {0, 0, 0, 1, 0, 0, 0, 0, 1};
  lope_mesh_def mesh = {sizeof mesh, vertices, 3, (uint32_t[]){0, 1, 3}, 1, .rotation.w = 1};
  expect_refusal(shapes_try_mesh(scene, &mesh, &id, &e), &e, "triangle 1 of 1");
  vertices[4] = NAN;
  expect_refusal(shapes_try_mesh(scene, &mesh, &id, &e), &e, "vertex 2 of 3");
  expect_refusal(collide_add_ladder(scene, &(lope_ladder_def){.width = 1}, &id, &e), &e, "height");
  lope_volume_def volume = {.size = {1, 1, 1}, .tags = (const char *[]){"Zone."}, .tag_count = 1};
  expect_refusal(collide_add_volume(scene, &volume, &id, &e), &e, "\"Zone.\"");
  assert_int_equal(id + scene->colliders.count + scene->volumes.count + scene->ladders.count, 0);
}

static uint32_t add_volume(collide_scene *scene, lope_vec3 center, lope_vec3 size, bool water) {
  uint32_t id = 0;
  assert_int_equal(
      collide_add_volume(scene, &(lope_volume_def){.center = center, .size = size, .water = water}, &id, NULL), 0);
  return id;
}

static void a_volume_is_touched_by_the_round_hull_anywhere_on_its_way(void **state) {
  uint32_t ids[4], thin = add_volume(*state, (lope_vec3){50, 1, 0}, (lope_vec3){0.01, 2, 2}, false);
  uint32_t cube = add_volume(*state, (lope_vec3){0, 1, 0}, (lope_vec3){2, 2, 2}, false);
  assert_int_equal(collide_volumes_touched(
                       *state, (collide_passage){(lope_vec3){-9, 0, 0}, (lope_vec3){99, 0, 0}, 0.3, 1.8}, ids, 4),
                   2);
  assert_true(ids[0] == cube && ids[1] == thin);
  assert_int_equal(collide_volumes_touched(
                       *state, (collide_passage){(lope_vec3){-9, 0, 0}, (lope_vec3){99, 0, 0}, 0.3, 1.8}, ids, 1),
                   1);
  assert_int_equal(ids[0], cube);
  // The line x + z = sum passes the corner at (1, 1) at a distance of (sum - 2) / sqrt(2).
  for (int near = 0; near < 2; near++) {
    double sum = 2 + (near ? 0.299 : 0.301) * sqrt(2);
    lope_vec3 from = {sum + 3, 0, -3}, to = {-3, 0, sum + 3}, under = {0, near ? -1.799 : -1.801, 0};
    assert_int_equal(collide_volumes_touched(*state, (collide_passage){from, to, 0.3, 1.8}, ids, 4), near);
    assert_int_equal(collide_volumes_touched(*state, (collide_passage){under, under, 0.3, 1.8}, ids, 4), near);
  }
}

static void stacked_waters_have_one_surface(void **state) {
  add_volume(*state, (lope_vec3){0, -3, 0}, (lope_vec3){4, 2, 4}, true);
  add_volume(*state, (lope_vec3){0, -9, 0}, (lope_vec3){4, 10, 4}, true);
  add_volume(*state, (lope_vec3){0, 0, 0}, (lope_vec3){4, 4, 4}, false);
  double surface;
  assert_true(collide_water_surface(*state, NULL, (lope_vec3){0, -12, 0}, 1.8, &surface));
  shapes_expect_near(surface, -2, 0);
  assert_false(collide_water_surface(*state, NULL, (lope_vec3){0, -2, 0}, 1.8, &surface));
  assert_false(collide_water_surface(*state, NULL, (lope_vec3){2.1, -5, 0}, 1.8, &surface));
  lope_vec3 at;
  bool inside;
  assert_true(collide_trace_water(*state, (lope_vec3){0, 1, 0}, (lope_vec3){0, -7, 0}, &at, &inside) && !inside);
  shapes_expect_near(at.y, -2, 1e-12);
  assert_true(collide_trace_water(*state, (lope_vec3){0, -3, 0}, (lope_vec3){0, 1, 0}, &at, &inside) && inside);
}

static void a_ladder_is_near_by_its_face(void **state) {
  uint32_t id = 0;
  lope_ladder_def def = {.position = {5, 0, 0}, .height = 3, .yaw = VEC_PI / 2, .width = 2};
  assert_int_equal(collide_add_ladder(*state, &def, &id, NULL), LOPE_OK);
  assert_int_equal(collide_next_ladder(*state, NULL, (lope_vec3){5.4, 2, 0.9}, 0.5, &(collide_ladder){0}), 1);
  assert_int_equal(collide_next_ladder(*state, NULL, (lope_vec3){5.6, 2, 0}, 0.5, &(collide_ladder){0}), 0);
  collide_remove(*state, (lope_thing){LOPE_HANDLE_LADDER, id});
  assert_int_equal(collide_next_ladder(*state, NULL, def.position, 0.5, &(collide_ladder){0}), 0);
}

static bool build_one_of_each(collide_scene *scene) {
  const char *tags[] = {"Surface.Ice"};
  const double vertices[] = {0, 0, 0, 1, 0, 0, 0, 0, 1};
  lope_mesh_def mesh = {sizeof mesh, vertices, 3, (uint32_t[]){0, 1, 2}, 1, .rotation.w = 1, tags, 1};
  lope_box_def box = {.size = {1, 1, 1}, .rotation.w = 1, .tags = tags, .tag_count = 1};
  lope_volume_def volume = {.size = {1, 1, 1}, .tags = tags, .tag_count = 1, .gait = "Wade"};
  lope_status status = shapes_try_mesh(scene, &mesh, &(uint32_t){0}, NULL);
  if (!status) status = shapes_try_box(scene, &box, &(uint32_t){0}, NULL);
  if (!status) status = collide_add_volume(scene, &volume, &(uint32_t){0}, NULL);
  if (!status) status = collide_add_ladder(scene, &(lope_ladder_def){.height = 1, .width = 1}, &(uint32_t){0}, NULL);
  assert_true(status == LOPE_OK || status == LOPE_OUT_OF_MEMORY);
  return !status;
}

static void any_allocation_may_fail(void **state) {
  (void)state;
  bool built = false;
  for (long allowed = 0; !built; allowed++) {
    shapes_memory failing;
    shapes_memory_init(&failing, allowed);
    collide_scene *scene = collide_scene_create(&failing.allocator);
    built = scene && build_one_of_each(scene);
    failing.allowed = -1;
    assert_true(!scene || build_one_of_each(scene));
    collide_scene_destroy(scene);
    assert_int_equal(failing.live, 0);
  }
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(queries_agree_with_brute_force_while_colliders_come_go_and_move),
      TEST(no_ray_slips_through_a_seam),
      TEST(triangles_keep_their_order_and_those_with_no_area_are_dropped),
      TEST(lopsided_meshes_lose_no_triangle),
      TEST(a_move_takes_effect_at_the_next_tick),
      TEST(checking_a_pose_again_leaves_its_bits_alone),
      TEST(a_child_tag_matches_its_parent),
      TEST(bad_defs_are_refused_by_name),
      TEST(a_volume_is_touched_by_the_round_hull_anywhere_on_its_way),
      TEST(stacked_waters_have_one_surface),
      TEST(a_ladder_is_near_by_its_face),
      TEST(any_allocation_may_fail),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
