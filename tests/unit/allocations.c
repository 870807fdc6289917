// Fails each allocation in turn: the call says so and changes nothing, no block leaks, and the world plays on.
#include <setjmp.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

#include "support/image.h"
#include "support/playground.h"

#define CROWD 70 // enough for two threads to share

typedef struct trial {
  playground ground, client;
  lope_allocator allocator;
  uint32_t threads;
  image *memory; // from which its worlds are revived; NULL when they have threads
  atomic_long calls, live;
  long first_failure, last_failure; // counted in calls
  lope_collider grid, terrain;
  char path[32], scene_path[40];
  char save[65536];
  size_t save_size;
  lope_copy *copy;
  lope_spline spline;
  lope_scene scene;
  lope_survey *survey;
} trial;

typedef struct operation {
  const char *name;
  void (*prepare)(trial *t); // or NULL
  lope_status (*run)(trial *t);
  bool partial; // a tick that runs out of memory has still run, and a scene may lack the memory to go back
  bool slow;    // one world takes all of its failures
  bool needs_none;
} operation;

static void *reallocate(void *user, void *block, size_t size) {
  trial *t = user;
  long call = size ? ++t->calls : 0;
  if (size && call >= t->first_failure && call <= t->last_failure) return NULL;
  t->live += !size ? -1 : !block;
  if (t->memory) return image_reallocate(t->memory, block, size);
  if (size) return realloc(block, size);
  free(block);
  return NULL;
}

static void ok(const trial *t, lope_status status) {
  if (status) fail_msg("%s", lope_world_error(t->ground.world)->message);
}

// ---- The operations

static lope_status create(trial *t) {
  playground other = {0};
  lope_world_def def = playground_def(&other);
  def.rules = "base";
  def.allocator = t->allocator;
  def.threads = t->threads;
  def.watch = true;
  lope_error error;
  lope_status status = lope_world_create(&def, &other.world, &error);
  if (status) assert_non_null(strstr(error.message, "memory"));
  lope_world_destroy(other.world);
  return status;
}

static lope_status load_rules(trial *t) { return lope_world_load_rules(t->ground.world, "surf"); }

static lope_status load_level(trial *t) {
  lope_level_def def = {sizeof def, "examples/levels/garden.obj", 1, .allocator = t->allocator};
  lope_level *level;
  lope_status status = lope_level_read(&def, &level, NULL);
  if (status) return status;
  lope_mesh_def mesh = {sizeof mesh, .position = {0, -50, 0}, .rotation = {0, 0, 0, 1}};
  mesh.tags = (const char *[]){"Surface.Grass"};
  mesh.tag_count = 1;
  lope_level_mesh(level, &mesh);
  status = lope_collider_add_mesh(t->ground.world, &mesh, NULL);
  lope_level_free(level);
  return status;
}

static lope_status read_from_disk(const lope_level_def *def, lope_nodes_callback *take, void *user, lope_error *error) {
  lope_level_def own = *def;
  own.reader = (lope_reader){0};
  return lope_level_read_nodes(&own, take, user, error);
}

static lope_status add_volume(trial *t) {
  lope_volume_def def = {sizeof def, {0, 0, 3}, {2, 2, 2}, false, (const char *[]){"Status.Chilled"}, 1, "Walk"};
  return lope_volume_add(t->ground.world, &def, NULL);
}

// All that any collider can have, on the platform.
#define EVERY_OPTION(t)                                                                                                \
  .rotation = {0, 0, 0, 1}, .tags = ICE.names, .tag_count = 1, .name = "prop", .properties = &WEIGHT,                  \
  .property_count = 1, .parent = (t)->ground.platform, .one_way = true, .surface_velocity = {1, 0, 0}

static const lope_tags ICE = {(const char *const[]){"Surface.Ice"}, 1};
static const lope_field WEIGHT = {"weight", {LOPE_STRING, .string = "light"}};
static const double POINTS[] = {0, 1, 0, 1, 0, 0, -1, 0, 1, -1, 0, -1, 0, -1, 0};

static lope_status add_sphere(trial *t) {
  return lope_collider_add_sphere(t->ground.world,
                                  &(lope_sphere_def){sizeof(lope_sphere_def), .radius = 1, EVERY_OPTION(t)}, NULL);
}

static lope_status add_capsule(trial *t) {
  lope_capsule_def def = {sizeof def, .radius = 0.5, .height = 2, EVERY_OPTION(t)};
  return lope_collider_add_capsule(t->ground.world, &def, NULL);
}

static lope_status add_cylinder(trial *t) {
  lope_cylinder_def def = {sizeof def, .radius = 0.5, .height = 2, EVERY_OPTION(t)};
  return lope_collider_add_cylinder(t->ground.world, &def, NULL);
}

static lope_status add_convex(trial *t) {
  return lope_collider_add_convex(t->ground.world,
                                  &(lope_convex_def){sizeof(lope_convex_def), POINTS, 5, EVERY_OPTION(t)}, NULL);
}

static lope_status add_surfaced_mesh(trial *t) {
  lope_mesh_def def = {sizeof def,      POINTS,           5, (uint32_t[]){0, 1, 2}, 1,
                       EVERY_OPTION(t), .surfaces = &ICE, 1, (uint32_t[]){1}};
  return lope_collider_add_mesh(t->ground.world, &def, NULL);
}

static lope_status add_terrain(trial *t) {
  lope_heightfield_def def = {sizeof def, {0, 0, 0},      1, 2, POINTS, 4, EVERY_OPTION(t), .surfaces = &ICE,
                              1,          (uint32_t[]){1}};
  return lope_collider_add_heightfield(t->ground.world, &def, &t->terrain);
}

static lope_status add_grid(trial *t) {
  const lope_cell_kind kinds[] = {
      {ICE.names, 1, &(lope_cell_box){.max = {1, 0.5, 1}}, 1}, {.water = true}, {.one_way = true}};
  lope_grid_def def = {sizeof def, {0, 0, 0}, {1, 1, 1}, {2, 1, 2}, kinds, 3, EVERY_OPTION(t)};
  return lope_collider_add_grid(t->ground.world, &def, &t->grid);
}

static lope_status add_instance(trial *t) {
  lope_instance_def def = {sizeof def, t->ground.platform, .scale = {1, 2, 1}, EVERY_OPTION(t)};
  return lope_collider_add_instance(t->ground.world, &def, NULL);
}

static lope_status add_carried_volume(trial *t) {
  lope_volume_def def = {sizeof def, .size = {1, 1, 1}, .radius = 2, .parent = t->ground.platform, .name = "bubble"};
  return lope_volume_add(t->ground.world, &def, NULL);
}

static lope_status add_carried_ladder(trial *t) {
  lope_ladder_def def = {sizeof def, .height = 3, .width = 1, .parent = t->ground.platform, .name = "mast"};
  return lope_ladder_add(t->ground.world, &def, NULL);
}

// They are shared and have had a tick, so an edit must both copy one and note what it held.
static void share_cells(trial *t) {
  ok(t, add_grid(t) || add_terrain(t));
  for (int i = 0; i < 2; i++) {
    lope_instance_def def = {sizeof def, i ? t->grid : t->terrain, {0, 9, 0}, {1, 1, 1}, {0, 0, 0, 1}};
    ok(t, lope_collider_add_instance(t->ground.world, &def, NULL));
  }
  ok(t, lope_world_step(t->ground.world, 1));
}

static lope_status set_cell(trial *t) { return lope_collider_set_cell(t->ground.world, t->grid, 1, 0, 1, 1); }
static lope_status set_cells(trial *t) { return lope_collider_set_cells(t->ground.world, t->grid, "\1\2\3\1", 4); }

static lope_status set_heights(trial *t) {
  return lope_collider_set_heights(t->ground.world, t->terrain, 0, 1, 2, (double[]){0.5, LOPE_HOLE}, 2);
}

static lope_status move_first_time(trial *t) {
  return lope_collider_move(t->ground.world, (lope_collider){2}, (lope_vec3){-4, 0.7, -4}, NULL);
}

// It has more faces than a query has room for at first, and tags from two lists.
static void add_fine_terrain(trial *t) {
  static const double heights[40 * 40];
  static uint32_t surface_of[39 * 39];
  for (size_t i = 0; i < sizeof surface_of / sizeof *surface_of; i++) surface_of[i] = 1;
  lope_heightfield_def def = {
      sizeof def, {0, 20, 0}, 0.05, 40,        heights, (size_t)40 * 40, {0, 0, 0, 1}, (const char *[]){"Land"},
      1,          &ICE,       1,    surface_of};
  ok(t, lope_collider_add_heightfield(t->ground.world, &def, &t->terrain));
}

static lope_status sweep_down(trial *t) {
  lope_hit hit;
  lope_status status = lope_world_sweep(t->ground.world, &(lope_query_def){sizeof(lope_query_def), {1, 23, 1}, 1},
                                        (lope_vec3){0, -4, 0}, &hit, sizeof hit);
  if (!status)
    assert_true(hit.collider.id == t->terrain.id && hit.tags.count == 2 && hit.distance > 1.999 &&
                hit.distance < 2.001);
  return status;
}

static lope_status overlap(trial *t) {
  lope_thing found;
  size_t count;
  lope_status status = lope_world_overlap(t->ground.world, &(lope_query_def){sizeof(lope_query_def), {1, 20.5, 1}, 1},
                                          &found, 1, &count);
  if (!status) assert_true(count == 1 && found.id == t->terrain.id);
  return status;
}

static lope_status add_object(trial *t) {
  lope_object_def def = {sizeof def, .points = &(lope_point){.enabled = true}, .point_count = 1,
                         .components = &(lope_component){"lid"}, .component_count = 1};
  return lope_object_add(t->ground.world, &def, NULL);
}

static lope_status spawn(trial *t) {
  lope_character c;
  return lope_character_spawn(t->ground.world,
                              &(lope_character_def){sizeof(lope_character_def), {2, 0, 0}, 0, NULL, true, true}, &c);
}

static void edit_rules(trial *t) { t->ground.edition = PLAYGROUND_SECOND; }
static lope_status reload(trial *t) { return lope_world_reload(t->ground.world); }

static lope_status save(trial *t) {
  const void *bytes;
  lope_status status = lope_world_save(t->ground.world, &bytes, &t->save_size);
  if (!status) assert_in_range(t->save_size, 1, sizeof t->save);
  if (!status) memcpy(t->save, bytes, t->save_size);
  return status;
}

static void save_and_play(trial *t) { ok(t, save(t) || playground_play(t->ground.world, 5)); }
static lope_status restore(trial *t) { return lope_world_restore(t->ground.world, t->save, t->save_size); }

static void save_and_dig(trial *t) {
  share_cells(t);
  ok(t, set_cell(t) || save(t) || set_cells(t) || set_heights(t));
  lope_instance_def def = {sizeof def, t->grid, {0, 19, 0}, {1, 1, 1}, {0, 0, 0, 1}};
  ok(t, lope_collider_add_instance(t->ground.world, &def, NULL));
}

static void save_and_remove(trial *t) {
  ok(t, save(t) || lope_character_remove(t->ground.world, t->ground.characters[1]));
}

static lope_status restore_partly(trial *t) {
  return lope_world_restore_partial(t->ground.world, t->save, t->save_size, NULL);
}

static lope_status copy(trial *t) { return lope_world_copy(t->ground.world, &t->copy); }

static void copy_and_change(trial *t) {
  ok(t, copy(t) || lope_character_remove(t->ground.world, t->ground.characters[1]) || add_volume(t) ||
            playground_play(t->ground.world, 5));
}

static lope_status rewind_to_copy(trial *t) { return lope_world_rewind(t->ground.world, t->copy); }

static void save_character(trial *t) {
  const void *bytes;
  ok(t, lope_character_save(t->ground.world, t->ground.characters[0], &bytes, &t->save_size));
  memcpy(t->save, bytes, t->save_size);
}

static lope_status restore_character(trial *t) {
  return lope_character_restore(t->ground.world, t->ground.characters[1], t->save, t->save_size);
}

static lope_status spawn_saved(trial *t) {
  lope_character c;
  return lope_character_spawn_saved(t->ground.world, t->save, t->save_size, NULL, &c);
}

static lope_status start_recording(trial *t) { return lope_world_record(t->ground.world, t->path); }
static void begin_recording(trial *t) { ok(t, start_recording(t)); }

// Either the recording is whole, or stopping it says that it is not.
static lope_status play_recorded(trial *t) {
  lope_status status = playground_play(t->ground.world, 5), stopped = lope_world_stop_recording(t->ground.world);
  return status ? status : stopped;
}

static void make_recording(trial *t) {
  playground other = {0};
  lope_world_def def = playground_def(&other);
  def.rules = "base";
  assert_int_equal(
      playground_open(&other, &def) || lope_world_record(other.world, t->path) || playground_play(other.world, 3), 0);
  lope_world_destroy(other.world);
}

static lope_status replay(trial *t) {
  lope_replay *opened;
  lope_status status =
      lope_replay_open(&(lope_replay_def){sizeof(lope_replay_def), t->path, .allocator = t->allocator}, &opened, NULL);
  for (bool stepped = true; !status && stepped;) status = lope_replay_step(opened, &stepped);
  lope_replay_info info;
  if (!status) status = lope_replay_get(opened, &info, sizeof info);
  if (!status) status = lope_replay_seek(opened, info.first_tick + 1);
  if (!status) assert_true(!lope_replay_get(opened, &info, sizeof info) && !info.differs);
  lope_replay_close(opened);
  return status;
}

static void add_crowd(trial *t) {
  for (int i = 0; i < CROWD; i++) {
    lope_character c;
    ok(t, lope_character_spawn(t->ground.world,
                               &(lope_character_def){sizeof(lope_character_def), {i / 7.0 - 5, 0, 1}, .has_hull = true},
                               &c));
  }
}

static lope_status play(trial *t) { return playground_play(t->ground.world, 20); }

// Enough of them to take turns on threads. They find each other, push a crate, and are turned by a planet.
static void add_solid_crowd(trial *t) {
  lope_world *world = t->ground.world;
  lope_box_def crate = {sizeof crate, {0, 0.5, 0}, {1, 1, 1}, {0, 0, 0, 1}, .mass = 20};
  lope_volume_def planet = {sizeof planet, {-3, -4, 1}, {1, 1, 1}, .radius = 6, .up.kind = LOPE_VOLUME_UP_OUT};
  ok(t, lope_collider_add_box(world, &crate, NULL) || lope_volume_add(world, &planet, NULL));
  for (int i = 0; i < CROWD / 2; i++) {
    lope_character_def def = {sizeof def, {i / 3.0 - 5, 0, 1}, 0, "moves.lock_on", true, true};
    ok(t, lope_character_spawn(world, &def, &(lope_character){0}));
  }
}

static lope_status play_briefly(trial *t) { return playground_play(t->ground.world, 4); }

static lope_status add_spline(trial *t) {
  const lope_vec3 points[] = {{0, 1, 0}, {1, 1, 2}, {3, 2, 2}};
  lope_spline_def def = {sizeof def, points, 3, true, true, ICE.names, 1, t->ground.platform, "rail", &WEIGHT, 1};
  return lope_spline_add(t->ground.world, &def, &t->spline);
}

static lope_status load_scene_from(trial *t, const char *path) {
  lope_scene_def def;
  lope_scene_def_init(&def, sizeof def);
  def.path = path;
  def.position.y = -60;
  return lope_scene_load(t->ground.world, &def, read_from_disk, &t->scene);
}

static lope_status load_scene(trial *t) { return load_scene_from(t, "examples/marked/canal.glb"); }
static lope_status load_map(trial *t) { return load_scene_from(t, "examples/love_platformer/cove.tmx"); }

// An OBJ file, which is then edited: one node stays, one changes, one goes and one comes.
static void write_scene(trial *t, const char *second, const char *third) {
  FILE *file = fopen(t->scene_path, "w");
  assert_non_null(file);
  fprintf(file, "v 0 0 0\nv 1 0 0\nv 0 1 1\nv 2 2 0\no A\nf 1 2 3\no B\nf %s\no %s\nf 1 3 4\n", second, third);
  assert_int_equal(fclose(file), 0);
}

static void load_and_edit_scene(trial *t) {
  write_scene(t, "1 2 4", "Pool-water");
  ok(t, load_scene_from(t, t->scene_path));
  write_scene(t, "2 3 4", "Start-spawn");
}

// However many have failed before it, one that succeeds leaves just what the file has.
static lope_status reload_scene(trial *t) {
  lope_world *world = t->ground.world;
  lope_status status = lope_scene_reload(world, t->scene);
  if (status) return status;
  size_t colliders, volumes, spawns;
  ok(t, lope_world_list(world, LOPE_HANDLE_COLLIDER, NULL, 0, &colliders) ||
            lope_world_list(world, LOPE_HANDLE_VOLUME, NULL, 0, &volumes) ||
            lope_scene_spawns(world, t->scene, NULL, 0, &spawns));
  assert_true(colliders == 6 + 2 && volumes == 1 && spawns == 1); // the playground has six colliders and a pool
  return LOPE_OK;
}

static void copy_with_scene(trial *t) {
  load_and_edit_scene(t);
  ok(t, copy(t));
}

static lope_status remove_scene(trial *t) { return lope_scene_remove(t->ground.world, t->scene); }

static lope_status explore(trial *t) {
  lope_explore_def def;
  lope_explore_def_init(&def, sizeof def);
  def.from = (lope_vec3){0, 0, 3};
  def.rules = "base";
  def.ticks = 200;
  lope_survey_free(t->survey);
  t->survey = NULL;
  return lope_world_explore(t->ground.world, &def, &t->survey);
}

static void have_survey(trial *t) { ok(t, explore(t)); }

static lope_status read_survey(trial *t) {
  lope_survey_info info;
  lope_vec3 places[64];
  size_t count = 0;
  lope_route route;
  lope_status status = lope_survey_get(t->survey, &info, sizeof info);
  if (!status) status = lope_survey_places(t->survey, 1, places, 64, &count);
  if (status) return status;
  assert_true(count > 1 && count <= 64 && lope_survey_reaches(t->survey, places[count - 1]));
  status = lope_survey_route(t->survey, t->ground.world, places[count - 1], &route, sizeof route);
  if (!status && info.hazard_count)
    status = lope_survey_hazard_route(t->survey, t->ground.world, 0, &route, sizeof route);
  return status;
}

static lope_status predict(trial *t) {
  lope_prediction ahead[3];
  return lope_character_predict(t->ground.world, t->ground.characters[0], 0.5, ahead, sizeof *ahead, 3);
}

static void have_everything(trial *t) {
  load_and_edit_scene(t);
  ok(t, add_spline(t) || add_grid(t) || add_terrain(t) || play_briefly(t));
}

static lope_status use_a_character(trial *t) {
  lope_world *world = t->ground.world;
  lope_character c = t->ground.characters[4];
  lope_scales_def scales = {sizeof scales, 2, 1, 1, 1, 1, 1, 1};
  lope_contact contacts[LOPE_MAX_CONTACTS];
  lope_limb_targets limbs;
  lope_blend_values blend;
  lope_character_cancel(world, c, "Movement.Pull");
  lope_status status = lope_character_request_with(world, c, "Movement.Fly", &(lope_field){"pulls", {LOPE_NUMBER}}, 1);
  return status || lope_character_set_scales(world, c, "haste", &scales, 1) ||
         lope_character_set_drift(world, c, "wind", (lope_vec3){1, 0, 0}, 1) ||
         lope_character_reset_up(world, c, (lope_vec3){0, 1, 0.1}) ||
         lope_character_set_up(world, c, (lope_vec3){0, 1, 0}) || lope_character_add_root_turn(world, c, 0.1) ||
         lope_character_ground_tags(world, c, &(lope_tags){0}) ||
         lope_character_contacts(world, c, contacts, LOPE_MAX_CONTACTS, &(size_t){0}) ||
         lope_character_blend_values(world, c, &blend, sizeof blend) ||
         lope_character_limb_targets(world, c, &(lope_limbs_def){sizeof(lope_limbs_def)}, &limbs, sizeof limbs);
}

static lope_status use_things(trial *t) {
  lope_world *world = t->ground.world;
  lope_thing thing;
  lope_thing_info info;
  lope_spline_def def;
  lope_spline_place place;
  lope_face face;
  lope_spawn start;
  double number;
  size_t count;
  return lope_world_find(world, "rail", &thing) || lope_thing_get(world, thing, &info, sizeof info) ||
         lope_spline_get(world, t->spline, &def, sizeof def) || lope_spline_length(world, t->spline, &number) ||
         lope_spline_at(world, t->spline, 1, &place, sizeof place) ||
         lope_spline_along(world, t->spline, place.position, &number) || lope_spline_remove(world, t->spline) ||
         lope_collider_faces(world, t->grid, &face, 1, &count) ||
         lope_collider_cell(world, t->grid, 0, 0, 0, &(uint32_t){0}) ||
         lope_collider_height(world, t->terrain, 0, 0, &number) ||
         lope_object_move_component(world, t->ground.object, "door", place.position) ||
         lope_object_move_socket(world, t->ground.object, "door", "handle", place.position) ||
         lope_scene_notes(world, t->scene, &(lope_notes){0}) || lope_scene_spawns(world, t->scene, &start, 1, &count);
}

static lope_status carry(lope_world *from, lope_connection sender, lope_world *to, lope_connection receiver) {
  lope_status status = lope_world_step(from, 1);
  char packet[LOPE_MAX_PACKET];
  for (size_t size = 1; !status && size > 0;) {
    status = lope_connection_send(from, sender, packet, sizeof packet, &size);
    if (!status && size > 0) status = lope_connection_receive(to, receiver, packet, size);
    if (status == LOPE_REFUSED) status = LOPE_OK; // an end that ran out of memory has closed
  }
  return status;
}

static lope_status play_online(trial *t) {
  lope_world *server = t->ground.world, *client = t->client.world;
  lope_connection served, joined;
  lope_serve_def serve = {sizeof serve, t->ground.characters[0], NULL, 0, 20, 200, 10};
  lope_status status = lope_world_serve(server, &serve, &served);
  if (!status) status = lope_world_join(client, &(lope_join_def){sizeof(lope_join_def), true, 0.1, 10}, &joined);
  for (int tick = 0; tick < 30 && !status; tick++) {
    status = carry(server, served, client, joined);
    if (!status) status = carry(client, joined, server, served);
  }
  return status;
}

#ifdef LOPE_WITH_NAVMESH
static lope_status bake(trial *t) {
  return lope_navmesh_build(t->ground.world, &(lope_navmesh_def){sizeof(lope_navmesh_def), .links = true});
}

// One tile's worth, as each turn of the sweep bakes it again.
static void shrink_scene(trial *t) {
  uint32_t ids[8];
  size_t count;
  ok(t, lope_world_list(t->ground.world, LOPE_HANDLE_COLLIDER, ids, 8, &count));
  for (size_t i = 0; i < count; i++) ok(t, lope_collider_remove(t->ground.world, (lope_collider){ids[i]}));
  for (int i = 0; i < 2; i++) {
    lope_box_def def = {sizeof def, {2 + 2 * i, i - 0.5, 3}, {2, 1, 2}, {0, 0, 0, 1}};
    ok(t, lope_collider_add_box(t->ground.world, &def, NULL));
  }
  ok(t, lope_character_teleport(t->ground.world, t->ground.characters[4], (lope_vec3){2, 0, 3}));
  ok(t, lope_object_move(t->ground.world, t->ground.object, (lope_vec3){3, 1, 3}, NULL));
}

static void have_navmesh(trial *t) {
  shrink_scene(t);
  ok(t, bake(t));
}

static void have_stale_navmesh(trial *t) {
  have_navmesh(t);
  lope_box_def def = {sizeof def, {4, 1, 3}, {1, 1, 1}, {0, 0, 0, 1}};
  ok(t, lope_collider_add_box(t->ground.world, &def, NULL));
}

static lope_status save_and_load_navmesh(trial *t) {
  const void *bytes;
  size_t size;
  lope_status status = lope_navmesh_save(t->ground.world, &bytes, &size);
  return status ? status
                : lope_navmesh_load(t->ground.world, bytes, size,
                                    &(lope_navmesh_def){sizeof(lope_navmesh_def), .links = true}, NULL);
}

static lope_status move_to(trial *t) {
  lope_destination_def def = {sizeof def, t->ground.object, .acceptance_radius = -1};
  return lope_character_move_to(t->ground.world, t->ground.characters[4], &def, NULL);
}
#endif

static const operation operations[] = {
    {"create", NULL, create, .slow = true},
    {"load rules", NULL, load_rules, .slow = true},
    {"reload", edit_rules, reload, .slow = true},
    {"tick", add_crowd, play, .partial = true},
    {"tick with solid characters", add_solid_crowd, play_briefly, .partial = true},
    // The number of threads makes no difference to the rest.
    {"load a level", NULL, load_level, .slow = true},
    {"add a volume", NULL, add_volume},
    {"add a sphere", NULL, add_sphere, .slow = true},
    {"add a capsule", NULL, add_capsule, .slow = true},
    {"add a cylinder", NULL, add_cylinder, .slow = true},
    {"add a hull", NULL, add_convex, .slow = true},
    {"add a mesh with surfaces", NULL, add_surfaced_mesh, .slow = true},
    {"add a heightfield", NULL, add_terrain, .slow = true},
    {"add a grid", NULL, add_grid, .slow = true},
    {"add an instance", NULL, add_instance, .slow = true},
    {"add a volume to a parent", NULL, add_carried_volume, .slow = true},
    {"add a ladder to a parent", NULL, add_carried_ladder, .slow = true},
    {"move a collider", NULL, move_first_time, .slow = true},
    {"set a cell", share_cells, set_cell, .slow = true},
    {"set all cells", share_cells, set_cells, .slow = true},
    {"set heights", share_cells, set_heights, .slow = true},
    {"restore cells", save_and_dig, restore, .slow = true},
    {"sweep", add_fine_terrain, sweep_down},
    {"overlap", add_fine_terrain, overlap},
    {"add an object", NULL, add_object},
    {"add a spline", NULL, add_spline},
    {"load a scene", NULL, load_scene, .slow = true},
    {"load a map", NULL, load_map, .slow = true},
    {"reload a scene", load_and_edit_scene, reload_scene, .slow = true, .partial = true},
    {"remove a scene", copy_with_scene, remove_scene, .slow = true},
    {"explore", NULL, explore, .slow = true},
    {"read a survey", have_survey, read_survey, .slow = true},
    {"predict", NULL, predict},
    {"use a character", have_everything, use_a_character, .slow = true, .needs_none = true},
    {"use things", have_everything, use_things, .slow = true, .needs_none = true},
    {"spawn", NULL, spawn},
    {"save", NULL, save},
    {"restore", save_and_play, restore},
    {"restore partly", save_and_remove, restore_partly},
    {"copy", NULL, copy},
    {"rewind", copy_and_change, rewind_to_copy},
    {"restore a character", save_character, restore_character},
    {"spawn from a save", save_character, spawn_saved},
    {"start recording", NULL, start_recording, .slow = true},
    {"record", begin_recording, play_recorded, .partial = true},
    {"replay", make_recording, replay, .slow = true},
    {"serve and join", NULL, play_online, .partial = true},
#ifdef LOPE_WITH_NAVMESH
    {"bake", shrink_scene, bake, .slow = true},
    {"move to", have_stale_navmesh, move_to, .slow = true},
    {"save and load a navmesh", have_navmesh, save_and_load_navmesh, .slow = true},
#endif
};
#define THREADED_OPERATIONS 5

// ---- The sweep

static void make_worlds(trial *t) {
  t->ground = t->client = (playground){0};
  lope_world_def def = playground_def(&t->ground), client_def = playground_def(&t->client);
  def.allocator = client_def.allocator = t->allocator;
  def.threads = t->threads;
  assert_int_equal(playground_open(&t->ground, &def), LOPE_OK);
  if (!t->memory) return;
  assert_int_equal(lope_world_create(&client_def, &t->client.world, NULL) || playground_add_scenery(&t->client), 0);
  image_take(t->memory, t, sizeof *t);
}

static void open_trial(trial *t, const operation *op) {
  if (t->memory && t->memory->taken)
    assert_true(image_revive(t->memory));
  else
    make_worlds(t);
  if (op->prepare) op->prepare(t);
}

// Gives the hash after some more play.
static uint64_t close_trial(trial *t) {
  ok(t, playground_play(t->ground.world, 10));
  const char *fault = playground_check_values(t->ground.world);
  if (fault || (fault = playground_check_save(t->ground.world))) fail_msg("%s", fault);
  uint64_t hash = playground_hash(t->ground.world);
  if (t->client.world) assert_int_equal(lope_world_step(t->client.world, 5), LOPE_OK);
  lope_world_destroy(t->client.world);
  lope_world_destroy(t->ground.world);
  lope_copy_free(t->copy);
  lope_survey_free(t->survey);
  t->copy = NULL;
  t->survey = NULL;
  assert_int_equal(t->live, 0);
  return hash;
}

// When the call at last succeeds, the world must end as if it had never failed. A `lasting` failure is one of every
// later allocation too.
static long sweep(trial *t, const operation *op, bool lasting, uint64_t wanted) {
  open_trial(t, op);
  for (long turn = 1;; turn++) {
    uint64_t before = playground_hash(t->ground.world);
    t->first_failure = t->calls + turn;
    t->last_failure = lasting ? INT32_MAX : t->first_failure;
    lope_status status = op->run(t);
    bool reached = t->calls >= t->first_failure;
    t->first_failure = t->last_failure = 0;
    if (status && (status != LOPE_OUT_OF_MEMORY || !reached))
      fail_msg("%s, allocation %ld: status %d, %s", op->name, turn, status, lope_world_error(t->ground.world)->message);
    if (status && !op->partial && playground_hash(t->ground.world) != before)
      fail_msg("%s, allocation %ld: it failed, but changed the world", op->name, turn);
    if (status && op->slow) continue;
    if (status && !op->partial) ok(t, op->run(t));
    if (close_trial(t) != wanted && !op->partial)
      fail_msg("%s, allocation %ld: the world plays differently", op->name, turn);
    if (!reached) return turn - 1;
    open_trial(t, op);
  }
}

static void sweep_all(uint32_t threads, size_t count) {
  static trial t;
  static image memory;
  t = (trial){.memory = threads == 1 ? &memory : NULL,
              .allocator = {reallocate, &t},
              .threads = threads,
              .path = "/tmp/lope-test-XXXXXX"};
  close(mkstemp(t.path));
  snprintf(t.scene_path, sizeof t.scene_path, "%s.obj", t.path);
  for (const operation *op = operations; op < operations + count; op++) {
    open_trial(&t, op);
    ok(&t, op->run(&t));
    uint64_t wanted = close_trial(&t);
    long allocations = sweep(&t, op, true, wanted);
    if (!op->slow || getenv("LOPE_THOROUGH")) sweep(&t, op, false, wanted);
    print_message("%s: %ld allocations\n", op->name, allocations);
    assert_int_equal(allocations == 0, op->needs_none);
  }
  remove(t.path);
  remove(t.scene_path);
}

static void each_allocation_may_fail(void **state) {
  (void)state;
  sweep_all(1, sizeof operations / sizeof *operations);
}

static void each_allocation_may_fail_with_two_threads(void **state) {
  (void)state;
  sweep_all(2, THREADED_OPERATIONS);
}

static void copies_that_are_filled_again_hold_no_more_as_time_goes_on(void **state) {
  (void)state;
  static trial t = {.allocator = {reallocate, &t}, .threads = 1};
  open_trial(&t, &(operation){0});
  lope_world *world = t.ground.world;
  lope_copy *copies[4] = {0};
  long live[2];
  for (int turn = 0; turn < 240; turn++) {
    lope_collider crate;
    ok(&t,
       lope_world_copy(world, &copies[turn % 4]) ||
           lope_collider_add_box(world, &(lope_box_def){sizeof(lope_box_def), {0}, {1, 1, 1}, {0, 0, 0, 1}}, &crate) ||
           lope_world_step(world, 1) || lope_collider_remove(world, crate));
    if (turn % 3 == 2) ok(&t, lope_world_rewind(world, copies[(turn - 1) % 4]));
    live[turn / 120] = t.live;
  }
  assert_in_range(live[1], 1, live[0]);
  for (int i = 0; i < 4; i++) lope_copy_free(copies[i]);
  close_trial(&t);
}

static lope_status explore_and_route(trial *t) {
  lope_explore_def def = {sizeof def, {0, 0, 3}, .rules = "base", .ticks = 1500, .megabytes = 64};
  lope_survey *survey;
  lope_route route;
  lope_status status = lope_world_explore(t->ground.world, &def, &survey);
  if (!status) status = lope_survey_places(survey, 2, NULL, 0, &(size_t){0});
  if (!status) status = lope_survey_route(survey, t->ground.world, (lope_vec3){0.5, 0, 3.5}, &route, sizeof route);
  lope_survey_free(survey);
  return status;
}

// Most of its allocations load its pack, which other trials cover, so it goes back from the last in growing strides.
static void a_survey_may_run_out_of_memory(void **state) {
  (void)state;
  static trial t = {.allocator = {reallocate, &t}, .threads = 1};
  open_trial(&t, &(operation){0});
  ok(&t, lope_world_load_rules(t.ground.world, "base"));
  long before = t.calls, live = t.live;
  ok(&t, explore_and_route(&t));
  for (long all = t.calls - before, back = 0; back < all; back += 1 + back / (getenv("LOPE_THOROUGH") ? 400 : 8)) {
    t.first_failure = t.last_failure = t.calls + all - back;
    lope_status status = explore_and_route(&t);
    assert_true(status == LOPE_OUT_OF_MEMORY || status == LOPE_OK); // Lua collects, and tries again
    assert_int_equal(t.live, live);
  }
  t.first_failure = t.last_failure = 0;
  close_trial(&t);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(each_allocation_may_fail),
                                     cmocka_unit_test(a_survey_may_run_out_of_memory),
                                     cmocka_unit_test(copies_that_are_filled_again_hold_no_more_as_time_goes_on),
                                     cmocka_unit_test(each_allocation_may_fail_with_two_threads)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
