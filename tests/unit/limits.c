// The limits of docs/reference/limits.md that only C can reach, or reach quickly.
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

#include "base/slots.h"
#include "collide/scene.h"
#include "nav/mesh.h"
#include "nav/nav.h"
#include "persist/recorder.h"
#include "support/playground.h"
#include "world/world.h"

static char recording_path[1024];

static int open_world(void **state) {
  lope_world_def def = {sizeof def, "base", 60, .threads = 1};
  return lope_world_create(&def, (lope_world **)state, NULL);
}

static int close_world(void **state) {
  lope_world_destroy(*state);
  return 0;
}

static void expect_refusal(lope_world *world, lope_status status, lope_status wanted, const char *part) {
  assert_int_equal(status, wanted);
  if (!strstr(lope_world_error(world)->message, part)) fail_msg("%s", lope_world_error(world)->message);
}

// Colliders, volumes, ladders, splines, characters and objects all take their slots through this call.
static void a_world_holds_1048575_of_a_kind(void **state) {
  (void)state;
  lope_allocator memory = memory_allocator((lope_allocator){0});
  slots table = {.memory = &memory, .item_size = 1};
  lope_error error;
  void *item;
  while (!collide_take_slot(&table, "ladder", &(uint32_t){0}, &item, &error)) continue;
  assert_int_equal(table.count, 1048575);
  assert_int_equal(error.status, LOPE_OVER_LIMIT);
  assert_string_equal(error.message, "a world holds at most 1048575 ladders");
  slots_free(&table);
}

static void a_mesh_holds_2_to_the_27_triangles(void **state) {
  lope_mesh_def def = {sizeof def, (double[9]){0}, 3, (uint32_t[3]){0}, (1u << 27) + 1, .rotation = {0, 0, 0, 1}};
  expect_refusal(*state, lope_collider_add_mesh(*state, &def, NULL), LOPE_OVER_LIMIT, "the limit is 134217728");
}

static void other_shapes_have_their_limits(void **state) {
  lope_mesh_def mesh = {sizeof mesh, .rotation.w = 1, .surfaces = &(lope_tags){0}, .surface_count = 65536};
  expect_refusal(*state, lope_collider_add_mesh(*state, &mesh, NULL), LOPE_OVER_LIMIT, "the limit is 65535");
  lope_convex_def hull = {sizeof hull, (double[3]){0}, (1u << 20) + 1};
  expect_refusal(*state, lope_collider_add_convex(*state, &hull, NULL), LOPE_OVER_LIMIT, "the limit is 1048576");
  lope_heightfield_def field = {sizeof field, .spacing = 1, .columns = 2, (double[4]){0}, (1u << 27) + 2};
  expect_refusal(*state, lope_collider_add_heightfield(*state, &field, NULL), LOPE_OVER_LIMIT, "limit is 134217728");
  field.height_count = 4;
  field.spacing = 0.0009;
  expect_refusal(*state, lope_collider_add_heightfield(*state, &field, NULL), LOPE_BAD_ARGUMENT, "at least 0.001 m");
}

static void an_object_holds_4096_components(void **state) {
  static const lope_component components[4097];
  lope_object_def def = {sizeof def, .components = components, .component_count = 4097};
  expect_refusal(*state, lope_object_add(*state, &def, NULL), LOPE_OVER_LIMIT, "4096 components");
}

static lope_character spawn(lope_world *world) {
  lope_character c;
  assert_int_equal(lope_character_spawn(world, &(lope_character_def){sizeof(lope_character_def), .has_hull = true}, &c),
                   LOPE_OK);
  return c;
}

static void a_chooser_takes_1024_inputs_from_the_host(void **state) {
  (void)state;
  static const lope_field inputs[1025];
  playground ground = {0};
  lope_world_def def = playground_def(&ground);
  assert_int_equal(playground_open(&ground, &def), LOPE_OK);
  lope_choice chosen;
  lope_status status =
      lope_character_choose(ground.world, ground.characters[0], "animation", inputs, 1025, &chosen, sizeof chosen);
  expect_refusal(ground.world, status, LOPE_BAD_ARGUMENT, "from 0 to 1024");
  lope_world_destroy(ground.world);
}

static void a_server_shares_65536_characters(void **state) {
  lope_serve_def def;
  lope_serve_def_init(&def, sizeof def);
  for (int i = 0; i <= 65536; i++) def.character = spawn(*state);
  expect_refusal(*state, lope_world_serve(*state, &def, &(lope_connection){0}), LOPE_OVER_LIMIT, "at most 65536");
}

static void a_search_crosses_100000_uneven_tiles(void **state) {
#ifndef LOPE_WITH_NAVMESH
  skip();
#endif
  lope_box_def hill = {sizeof hill, .size = {1e4, 1, 1e4}, .rotation = {0.1, 0, 0, 1}};
  assert_int_equal(lope_collider_add_box(*state, &hill, NULL), LOPE_OK);
  assert_int_equal(lope_navmesh_build(*state, &(lope_navmesh_def){sizeof(lope_navmesh_def), .links = true}), LOPE_OK);
  // Baking that many would take minutes, so the count is given a start.
  nav_mesh *mesh = nav_whole_mesh(((lope_world *)*state)->stage.nav);
  assert_int_equal(mesh->bakes, 0);
  lope_error error;
  nav_mesh_begin(mesh, ((lope_world *)*state)->stage.scene, INT64_MAX);
  mesh->entered_count = 99999;
  assert_true(nav_enter(mesh, nav_locate(mesh, (lope_vec3){0, 0.5, 0}, (nav_reach){1, 1, 1}).polygon->tile));
  assert_false(nav_enter(mesh, nav_locate(mesh, (lope_vec3){9, 0.5, 0}, (nav_reach){1, 1, 1}).polygon->tile));
  assert_int_equal(nav_mesh_end(mesh, &error), LOPE_OVER_LIMIT);
  assert_non_null(strstr(error.message, "at most 100000 tiles"));
}

static void a_navmesh_keeps_200000_tiles(void **state) {
#ifndef LOPE_WITH_NAVMESH
  skip();
#endif
  lope_world *world = *state;
  lope_box_def slope = {sizeof slope, .size = {5, 1, 5}, .rotation = {0.1, 0, 0, 1}};
  assert_int_equal(lope_collider_add_box(world, &slope, NULL), LOPE_OK);
  assert_int_equal(lope_navmesh_build(world, &(lope_navmesh_def){sizeof(lope_navmesh_def)}), LOPE_OK);
  nav_mesh *mesh = nav_whole_mesh(world->stage.nav);
  size_t baked = mesh->baked_count;
  assert_true(baked > 0);
  // Here too the count is given a start.
  for (size_t over = 0; over <= 1; over++) {
    mesh->baked_count = 200000 + over;
    nav_mesh_begin(mesh, world->stage.scene, INT64_MAX);
    assert_int_equal(mesh->baked_count, over ? 200001 - baked : 200000);
    assert_non_null(nav_locate(mesh, (lope_vec3){0, 0.5, 0}, (nav_reach){1, 1, 1}).polygon);
    assert_int_equal(nav_mesh_end(mesh, NULL), LOPE_OK);
  }
  assert_true(mesh->baked_count > 200001 - baked);
}

// The bytes are refused by their count, before they are read.
static void a_recorded_tick_takes_4_gb(void **state) {
  lope_world *world = *state;
  assert_int_equal(lope_world_record(world, recording_path), LOPE_OK);
  assert_int_equal(lope_world_step(world, 3), LOPE_OK);
  recorder_note(world, "world_restore", "x", "", (size_t)UINT32_MAX);
  assert_int_equal(lope_world_next_event(world)->type, LOPE_EVENT_RECORDING_FAILED);
  assert_int_equal(lope_world_step(world, 1), LOPE_OK);
  expect_refusal(world, lope_world_stop_recording(world), LOPE_OVER_LIMIT, "4 GB, so the recording ends at tick 3");
  assert_int_equal(remove(recording_path), 0);
}

static void a_character_remembers_8_tasks(void **state) {
  lope_destination_def nowhere = {sizeof nowhere};
  lope_character c = spawn(*state);
  lope_task tasks[9];
  lope_task_code code;
  for (int i = 0; i < 9; i++) assert_int_equal(lope_character_move_to(*state, c, &nowhere, &tasks[i]), LOPE_OK);
  assert_int_equal(lope_task_result(*state, tasks[1], &code), LOPE_OK);
  expect_refusal(*state, lope_task_result(*state, tasks[0], &code), LOPE_STALE_HANDLE, "last 8");
}

static void carry(lope_world *from, lope_connection sender, lope_world *to, lope_connection receiver) {
  char packet[LOPE_MAX_PACKET];
  assert_int_equal(lope_world_step(from, 1), LOPE_OK);
  for (size_t size; !lope_connection_send(from, sender, packet, sizeof packet, &size) && size > 0;)
    assert_int_equal(lope_connection_receive(to, receiver, packet, size), LOPE_OK);
}

static void a_client_makes_4_requests_a_tick(void **state) {
  lope_world *server = *state, *client;
  assert_int_equal(open_world((void **)&client), LOPE_OK);
  const char *crouch = "Movement.Crouch";
  lope_serve_def serve = {sizeof serve, spawn(server), &crouch, 1, 20, 200, 10};
  lope_connection served, joined;
  assert_int_equal(lope_world_serve(server, &serve, &served), LOPE_OK);
  assert_int_equal(lope_world_join(client, &(lope_join_def){sizeof(lope_join_def), .timeout = 10}, &joined), LOPE_OK);
  for (int tick = 0; tick < 60; tick++) {
    carry(server, served, client, joined);
    carry(client, joined, server, served);
  }
  for (int i = 0; i < 2; i++) {
    assert_int_equal(lope_character_request(client, serve.character, crouch), LOPE_OK);
    assert_int_equal(lope_character_cancel(client, serve.character, crouch), LOPE_OK);
  }
  expect_refusal(client, lope_character_request(client, serve.character, crouch), LOPE_REFUSED, "4 requests");
  lope_world_destroy(client);
}

#define IN_A_WORLD(test) cmocka_unit_test_setup_teardown(test, open_world, close_world)

int main(int count, char **words) {
  (void)count;
  (void)snprintf(recording_path, sizeof recording_path, "%s.recording", words[0]);
  const struct CMUnitTest tests[] = {
      IN_A_WORLD(a_character_remembers_8_tasks),
      IN_A_WORLD(a_client_makes_4_requests_a_tick),
      cmocka_unit_test(a_world_holds_1048575_of_a_kind),
      IN_A_WORLD(a_mesh_holds_2_to_the_27_triangles),
      IN_A_WORLD(an_object_holds_4096_components),
      cmocka_unit_test(a_chooser_takes_1024_inputs_from_the_host),
      IN_A_WORLD(a_server_shares_65536_characters),
      IN_A_WORLD(a_search_crosses_100000_uneven_tiles),
      IN_A_WORLD(other_shapes_have_their_limits),
      IN_A_WORLD(a_navmesh_keeps_200000_tiles),
      IN_A_WORLD(a_recorded_tick_takes_4_gb),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
