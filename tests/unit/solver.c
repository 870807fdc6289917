// The solver among random litter, judged by a search that shares nothing with it; and its queries, by arithmetic.
#include <stdlib.h>
#include <string.h>

#include "solver/solver.h"
#include "support/shapes.h"

#define SKIN ((double)SOLVER_SKIN_METRES)
#define WALKERS 6
#define MOVERS 4

static const solver_hull PERSON = {0.3f, 1.8f, 0.35f, 0.4f, 0.70710678f};
static const solver_hull HULLS[] = {
    {0.3f, 1.8f, 0.35f, 0.4f, 0.70710678f}, {0.05f, 0.3f, 0.2f, 0.3f, 0.5f}, {0.5f, 1, 0.1f, 0, 0.9f},
    {0.1f, 1.8f, 0.6f, 0.6f, 0.0175f},      {1.5f, 4, 0.5f, 0.5f, 0.7f},     {0.3f, 1.2f, 0, 0, 1},
};

static shapes_memory memory;

static int set_up(void **state) {
  static solver_context context;
  shapes_memory_init(&memory, -1);
  context = (solver_context){collide_scene_create(&memory.allocator), solver_scratch_create(&memory.allocator)};
  *state = &context;
  return 0;
}

static collide_scene *scene_of(void **state) { return (collide_scene *)((solver_context *)*state)->scene; }

static int tear_down(void **state) {
  collide_scene_destroy(scene_of(state));
  solver_scratch_destroy(((solver_context *)*state)->scratch);
  return memory.live != 0;
}

static lope_pose at(double x, double y, double z) { return (lope_pose){{x, y, z}, {0, 0, 0, 1}}; }
static void add_floor(collide_scene *scene) { shapes_add_box(scene, at(0, -0.5, 0), (lope_vec3){400, 1, 400}); }

typedef struct walker {
  solver_body body;
  solver_cache *cache;
  vec3s wish;
  bool flies;
} walker;

static solver_report tick(const solver_context *context, const solver_hull *hull, solver_body *body, const walker *w,
                          bool jumps, float dt) {
  solver_report report = {0};
  solver_settle(context, hull, body, &report);
  float rise = w->flies ? w->wish.y : !body->grounded ? body->velocity.y - 20 * dt : jumps ? 7 : 0;
  body->velocity = vec_new(w->wish.x, rise, w->wish.z);
  if (rise > 0) body->grounded = false;
  solver_mode mode = w->flies ? SOLVER_FLY : body->grounded ? SOLVER_WALK : SOLVER_FALL;
  solver_move(context, hull, body, mode, glms_vec3_scale(body->velocity, dt), &report);
  return report;
}

static void build_junkyard(collide_scene *scene, uint64_t *seed, uint32_t movers[MOVERS]) {
  add_floor(scene);
  shapes_add_litter(scene, seed, SHAPES_NO_POSE, 250, 9, 3);
  shapes_add_litter(scene, seed, at(3, 0, 1), 400, 2, 0.5);
  shapes_add_litter(scene, seed, shapes_pose(seed, 2), 30, 6, 4);
  for (int i = 0; i < 12; i++) {
    lope_pose pose = shapes_pose(seed, 8);
    pose.position.y /= 8;
    if (i % 2) pose.rotation = SHAPES_NO_POSE.rotation;
    movers[i % MOVERS] = shapes_add_box(scene, pose, point_add(shapes_point(seed, 1.4), (lope_vec3){1.5, 1.5, 1.5}));
  }
}

static void stir(collide_scene *scene, uint64_t *seed, uint32_t movers[MOVERS], int time) {
  for (int i = 0; i < MOVERS && time / 50 % 2; i++) {
    lope_pose pose = collide_find(scene, movers[i])->pose;
    shapes_move(scene, movers[i], collide_blend_pose(pose, shapes_pose(seed, 5), 0.02));
  }
  if (time % 37 == 36) {
    collide_remove(scene, (lope_thing){LOPE_HANDLE_COLLIDER, movers[0]});
    movers[0] = shapes_add_box(scene, shapes_pose(seed, 4), (lope_vec3){3, 2, 4});
  }
  collide_begin_tick(scene);
}

static void steer(walker *w, uint64_t *seed, double speed, int time) {
  if (time == 0 || point_length(w->body.position) > 14) {
    lope_vec3 place = shapes_point(seed, 7);
    solver_place(&w->body, (lope_vec3){place.x, fabs(place.y) / 3, place.z});
    w->body.velocity = vec_new(0, 0, 0);
  }
  if (time > 0 && shapes_random(seed, 0, 25) > 1) return;
  w->wish = vec_narrow(shapes_point(seed, shapes_random(seed, 0, 5) < 1 ? 0 : speed));
  w->flies = shapes_random(seed, 0, 6) < 1;
}

// Returns whether the body was free.
static bool check_tick(const solver_context *plain, const solver_hull *hull, walker *w, bool jumps, float dt) {
  solver_context cached = *plain;
  cached.cache = w->cache;
  solver_body twin = w->body;
  solver_report report = tick(&cached, hull, &w->body, w, jumps, dt), again = tick(plain, hull, &twin, w, jumps, dt);
  assert_memory_equal(&w->body, &twin, sizeof twin);
  assert_true(report.stuck == again.stuck && report.crushed == again.crushed && report.landed == again.landed);
  assert_true(point_finite(w->body.position) && point_finite(vec_widen(w->body.velocity)));
  if (report.stuck || report.crushed) return false;
  double radius = hull->radius, length = (double)hull->height - 2 * radius;
  lope_vec3 low = point_add(w->body.position, (lope_vec3){0, radius, 0});
  shapes_expect_near(shapes_clearance(plain->scene, low, length, radius), radius, 1e-3);
  return true;
}

static void never_inside_without_a_report_and_no_cache_changes_a_result(void **state) {
  const char *rounds = getenv("LOPE_SOAK");
  long free_ticks = 0, all_ticks = 0;
  for (uint64_t round = 0; round < 12 * (rounds ? strtoul(rounds, NULL, 10) : 1); round++) {
    uint64_t seed = round + 1;
    solver_context context = *(solver_context *)*state;
    collide_scene *scene = collide_scene_create(&memory.allocator);
    context.scene = scene;
    uint32_t movers[MOVERS];
    build_junkyard(scene, &seed, movers);
    walker walkers[WALKERS] = {0};
    for (int i = 0; i < WALKERS; i++) {
      walkers[i].cache = memory_new(&memory.allocator, 1, sizeof(solver_cache));
      if (i % 2) solver_cache_enlarge(&memory.allocator, &walkers[i].cache);
    }
    bool fast = round / 6 % 2;
    for (int time = 0; time < 200; time++) {
      stir(scene, &seed, movers, time);
      for (walker *w = walkers; w < walkers + WALKERS; w++, all_ticks++) {
        steer(w, &seed, fast ? 30 : 5, time);
        free_ticks +=
            check_tick(&context, &HULLS[round % 6], w, shapes_random(&seed, 0, 40) < 1, fast ? 0.05f : 0.0167f);
      }
    }
    for (int i = 0; i < WALKERS; i++) memory_free(&memory.allocator, walkers[i].cache);
    collide_scene_destroy(scene);
  }
  assert_true(free_ticks > all_ticks * 3 / 4);
}

// A closed room of thin walls, full of litter: whatever happens inside, the walls must hold.
static void no_speed_gets_out_of_a_closed_room(void **state) {
  collide_scene *scene = scene_of(state);
  uint64_t seed = 5;
  const collide_collider *box = collide_find(scene, shapes_add_box(scene, SHAPES_NO_POSE, (lope_vec3){12, 12, 12}));
  lope_vec3 corners[3 * 12];
  for (size_t i = 0; i < 12; i++) shapes_triangle(box, i, &corners[3 * i]);
  collide_remove(scene, (lope_thing){LOPE_HANDLE_COLLIDER, box->id});
  lope_pose room = shapes_pose(&seed, 0);
  shapes_add_triangles(scene, room, corners, 12);
  shapes_add_litter(scene, &seed, at(0, -5, 0), 40, 6, 3);
  for (size_t i = 0; i < sizeof HULLS / sizeof *HULLS; i++) {
    walker w = {0};
    solver_place(&w.body, (lope_vec3){0, 0, 0});
    for (int time = 0; time < 150; time++) {
      w.wish = vec_narrow(shapes_point(&seed, time % 10 ? 30 : 3000));
      w.flies = time % 7 == 0;
      assert_true(check_tick(*state, &HULLS[i], &w, time % 5 == 0, 0.1f));
      lope_vec3 center = point_add(w.body.position, (lope_vec3){0, HULLS[i].radius, 0});
      assert_true(bounds_hold(bounds_grow((collide_bounds){0}, 6), bounds_at(collide_to_local(room, center))));
    }
  }
}

static void a_sweep_stops_at_the_first_thing_in_its_way(void **state) {
  add_floor(scene_of(state));
  uint32_t wall = shapes_add_box(scene_of(state), at(50.005, 5, 0), (lope_vec3){0.01, 10, 10});
  solver_hit hit;
  assert_true(solver_sweep(*state, &PERSON, (lope_vec3){0, 0, 0}, vec_new(100, 0, 0), &hit));
  shapes_expect_near(hit.position.x, 49.7 - SKIN, 1e-6);
  shapes_expect_near(hit.fraction, 0.497 - SKIN / 100, 1e-6);
  shapes_expect_near(hit.point.x, 50, 1e-6);
  shapes_expect_near(hit.normal.x, -1, 1e-6);
  assert_int_equal(hit.collider, wall);
  lope_vec3 touching = hit.position;
  assert_true(solver_fits(*state, &PERSON, touching));
  assert_false(solver_sweep(*state, &PERSON, touching, vec_new(0, 0, 20), &hit));
  assert_false(solver_sweep(*state, &PERSON, touching, vec_new(-1, 1, 0), &hit));
  assert_true(solver_sweep(*state, &PERSON, touching, vec_new(0, -1, 0), &hit));
  shapes_expect_near(hit.fraction, 0, 1e-6);
  solver_contact contacts[4];
  assert_int_equal(solver_contacts(*state, &PERSON, touching, contacts, 4), 2);
}

static void a_sweep_ends_touching_and_passes_nothing(void **state) {
  uint64_t seed = 9;
  shapes_add_litter(scene_of(state), &seed, SHAPES_NO_POSE, 100, 8, 3);
  int hits = 0;
  for (int i = 0; i < 300; i++) {
    lope_vec3 from = shapes_point(&seed, 5);
    solver_hit hit;
    if (!solver_fits(*state, &PERSON, from)) continue;
    bool met = solver_sweep(*state, &PERSON, from, vec_narrow(shapes_point(&seed, 8)), &hit);
    for (int k = 1; k <= 20; k++) assert_true(solver_fits(*state, &PERSON, point_lerp(from, hit.position, k / 20.0)));
    lope_vec3 low = point_add(hit.position, (lope_vec3){0, 0.3 + SKIN, 0});
    if (met) shapes_expect_near(shapes_clearance(scene_of(state), low, 1.2 - SKIN, 1), 0.3 + SKIN, 2e-4);
    hits += met;
  }
  assert_in_range(hits, 30, 270);
}

static void nothing_fits_inside_a_box(void **state) {
  shapes_add_box(scene_of(state), SHAPES_NO_POSE, (lope_vec3){20, 20, 20});
  assert_false(solver_fits(*state, &PERSON, (lope_vec3){0, 0, 0}));
  assert_false(solver_fits(*state, &PERSON, (lope_vec3){0, 9.99, 0}));
  assert_true(solver_fits(*state, &PERSON, (lope_vec3){0, 10, 0}));
}

static void no_triangle_is_dropped_however_many_and_a_failed_allocation_moves_nothing(void **state) {
  solver_context *context = *state;
  uint64_t seed = 3;
  add_floor(scene_of(state));
  shapes_add_litter(scene_of(state), &seed, at(0, 0.001, 0), 6000, 0.002, 0.001);
  shapes_add_box(scene_of(state), at(1, 1, 0), (lope_vec3){1.2, 2, 9});
  solver_body body = {0};
  solver_place(&body, (lope_vec3){-0.5, 0, 0});
  solver_report report = {0};
  solver_settle(context, &PERSON, &body, &report);
  memory.allowed = 0;
  solver_move(context, &PERSON, &body, SOLVER_WALK, vec_new(2, 0, 0), &report);
  assert_true(solver_scratch_take_failure(context->scratch));
  shapes_expect_near(body.position.x, -0.5, 0);
  memory.allowed = -1;
  solver_move(context, &PERSON, &body, SOLVER_WALK, vec_new(2, 0, 0), &report);
  assert_false(solver_scratch_take_failure(context->scratch));
  shapes_expect_near(body.position.x, 0.1 - SKIN, 1e-4);
}

static void add_id(void *user, const solver_member *member) { *(uint64_t *)user += (uint64_t)member->id * member->id; }

static void the_crowd_finds_what_brute_force_does(void **state) {
  (void)state;
  enum { COUNT = 300 };
  solver_crowd *crowd = solver_crowd_create(&memory.allocator);
  solver_member members[COUNT] = {0};
  uint64_t seed = 4;
  for (int round = 0; round < 3000; round++) {
    uint32_t slot = (uint32_t)shapes_random(&seed, 0, COUNT);
    solver_member *m = &members[slot];
    bool present = m->id != 0;
    long calls = memory.calls;
    *m = (solver_member){shapes_point(&seed, 12), round % 20 ? 0.3f : 3, 7, round % 9 ? slot + 1 : 0};
    if (m->id)
      assert_true(solver_crowd_put(crowd, m));
    else
      solver_crowd_remove(crowd, slot + 1);
    assert_true(!present || memory.calls == calls);
    collide_bounds box = bounds_around(shapes_point(&seed, 12), (lope_vec3){round % 50 ? 1 : 500, 99, 1});
    uint64_t found = 0, wanted = 0;
    solver_crowd_query(crowd, box, add_id, &found);
    for (m = members; m < members + COUNT; m++)
      if (bounds_meet(bounds_grow(bounds_at(m->position), m->radius), box)) add_id(&wanted, m);
    assert_int_equal(found, wanted);
  }
  solver_crowd_destroy(crowd);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(never_inside_without_a_report_and_no_cache_changes_a_result),
      TEST(no_speed_gets_out_of_a_closed_room),
      TEST(no_triangle_is_dropped_however_many_and_a_failed_allocation_moves_nothing),
      TEST(nothing_fits_inside_a_box),
      TEST(a_sweep_stops_at_the_first_thing_in_its_way),
      TEST(a_sweep_ends_touching_and_passes_nothing),
      TEST(the_crowd_finds_what_brute_force_does),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
