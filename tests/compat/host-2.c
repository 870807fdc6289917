// NEVER EDIT: a host as written for lope's second release, which makes every call that its header added.
// See tests/compat/README.md.
#include <lope.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "layout-2.h"

static lope_world *world;
static lope_collider ground;
static lope_character hero;

static void check(bool holds, const char *what, int line) {
  if (holds) return;
  (void)fprintf(stderr, "line %d: %s\n%s\n", line, what, world ? lope_world_error(world)->message : "");
  exit(1);
}

#define CHECK(condition) check(condition, #condition, __LINE__)
#define OK(call) check((call) == LOPE_OK, #call, __LINE__)
#define NEAR(got, wanted) CHECK((got) > (wanted)-0.02 && (got) < (wanted) + 0.02)
#define DEF(kind, name)                                                                                                \
  lope_##kind##_def name;                                                                                              \
  lope_##kind##_def_init(&(name), sizeof(name))

static const void *read_yard(void *user, const char *path, size_t *size) {
  static const char text[] = "o Shed\nv 9 0 9\nv 11 0 9\nv 9 2 9\nf 1 2 3\n"
                             "o Start-spawn\nv -3 0 3\nv -2.9 0 3\nv -3 0 3.1\nf 4 5 6\n";
  (void)user;
  *size = sizeof text - 1;
  return strcmp(path, "yard.obj") == 0 ? text : NULL;
}

static void begin(const char *rules, lope_reader reader) {
  static const char *const tags[] = {"Level"};
  DEF(world, def);
  def.rules = rules;
  def.reader = reader;
  lope_error error;
  check(lope_world_create(&def, &world, &error) == LOPE_OK, error.message, __LINE__);
  DEF(box, box);
  box.name = "floor";
  box.center = (lope_vec3){0, -0.5, 0};
  box.size = (lope_vec3){12, 1, 12};
  box.tags = tags;
  box.tag_count = 1;
  OK(lope_collider_add_box(world, &box, &ground));
  DEF(character, character);
  character.name = "hero";
  character.properties = &(lope_field){"lives", {.type = LOPE_NUMBER, .number = 3}};
  character.property_count = 1;
  OK(lope_character_spawn(world, &character, &hero));
  OK(lope_world_step(world, 10));
}

static lope_snapshot look(void) {
  lope_snapshot seen;
  OK(lope_character_snapshot(world, hero, &seen, sizeof seen));
  return seen;
}

// What a ball of radius 0.1 meets first on its way down from a height of 9.
static lope_hit drop_on(double x, double z) {
  DEF(query, ball);
  ball.center = (lope_vec3){x, 9, z};
  ball.radius = 0.1;
  lope_hit hit;
  OK(lope_world_sweep(world, &ball, (lope_vec3){0, -20, 0}, &hit, sizeof hit));
  return hit;
}

static void solids(void) {
  lope_collider ball;
  DEF(sphere, sphere);
  sphere.center = (lope_vec3){20, 0, 0};
  sphere.mass = 5;
  OK(lope_collider_add_sphere(world, &sphere, &ball));
  DEF(instance, instance);
  instance.of = ball;
  instance.position = (lope_vec3){30, 0, 0};
  instance.scale = (lope_vec3){4, 4, 4};
  OK(lope_collider_add_instance(world, &instance, NULL));
  DEF(capsule, capsule);
  capsule.center = (lope_vec3){40, 0, 0};
  OK(lope_collider_add_capsule(world, &capsule, NULL));
  DEF(cylinder, cylinder);
  cylinder.parent = ball;
  cylinder.center = (lope_vec3){30, 0, 0};
  cylinder.height = 6;
  OK(lope_collider_add_cylinder(world, &cylinder, NULL));
  DEF(convex, convex);
  convex.points = (const double[]){0, 4, 0, 3, 4, 0, 0, 4, 3, 0, 0, 0};
  convex.point_count = 4;
  convex.position = (lope_vec3){59, 0, -1};
  OK(lope_collider_add_convex(world, &convex, NULL));
  static const double tops[] = {0.5, 2, 1, 3, 4};
  for (int i = 0; i < 5; i++) NEAR(drop_on(20 + 10 * i, 0).position.y, tops[i]);

  lope_collider_info info;
  OK(lope_collider_set_surface_velocity(world, ball, (lope_vec3){2, 0, 0}));
  OK(lope_collider_get(world, ball, &info, sizeof info));
  NEAR(info.surface_velocity.x, 2);
  CHECK(info.shape == LOPE_SHAPE_SPHERE && info.mass == 5);
  DEF(query, point);
  point.center = sphere.center;
  lope_thing thing;
  size_t count;
  OK(lope_world_overlap(world, &point, &thing, 1, &count));
  CHECK(count == 1 && thing.kind == LOPE_HANDLE_COLLIDER && thing.id == ball.id);
}

static void cells(void) {
  static const char *const ice[] = {"Surface.Ice"};
  lope_collider land, mine;
  DEF(heightfield, field);
  field.position = (lope_vec3){20, 0, 0};
  field.columns = 2;
  field.heights = (const double[]){0, 0, 0, LOPE_HOLE};
  field.height_count = 4;
  field.surfaces = &(lope_tags){ice, 1};
  field.surface_count = 1;
  field.surface_of = (const uint32_t[]){1};
  OK(lope_collider_add_heightfield(world, &field, &land));
  OK(lope_collider_set_heights(world, land, 0, 0, 2, (const double[]){1, 1, 1, 1}, 4));
  double height;
  OK(lope_collider_height(world, land, 1, 1, &height));
  lope_hit hit = drop_on(20.5, 0.5);
  CHECK(height == 1 && hit.surface == 1 && hit.tags.count == 1 && strcmp(hit.tags.names[0], ice[0]) == 0);

  DEF(grid, grid);
  grid.position = (lope_vec3){30, 0, 0};
  grid.count[0] = 2;
  grid.count[1] = grid.count[2] = 1;
  grid.kinds = &(lope_cell_kind){.boxes = &(lope_cell_box){{0, 0, 0}, {1, 0.5, 1}}, .box_count = 1};
  grid.kind_count = 1;
  OK(lope_collider_add_grid(world, &grid, &mine));
  OK(lope_collider_set_cells(world, mine, (const uint8_t[]){1, 1}, 2));
  OK(lope_collider_set_cell(world, mine, 1, 0, 0, 0));
  uint32_t kind;
  lope_face face;
  size_t count;
  OK(lope_collider_cell(world, mine, 1, 0, 0, &kind));
  OK(lope_collider_faces(world, mine, &face, 1, &count));
  CHECK(kind == 0 && count == 12 && face.role == LOPE_FACE_SOLID && face.surface == 1);
  NEAR(drop_on(30.5, 0.5).position.y, 0.5);
}

static void things(void) {
  lope_thing found;
  lope_thing_info label;
  OK(lope_world_find(world, "hero", &found));
  OK(lope_thing_get(world, found, &label, sizeof label));
  CHECK(found.id == hero.id && label.property_count == 1 && label.properties[0].value.number == 3);

  DEF(spline, def);
  def.points = (const lope_vec3[]){{0, 3, 0}, {4, 3, 0}};
  def.point_count = 2;
  lope_spline rail;
  lope_spline_place place;
  double length, along;
  OK(lope_spline_add(world, &def, &rail));
  OK(lope_spline_get(world, rail, &def, sizeof def));
  OK(lope_spline_length(world, rail, &length));
  OK(lope_spline_at(world, rail, 1, &place, sizeof place));
  OK(lope_spline_along(world, rail, (lope_vec3){3, 0, 0}, &along));
  CHECK(def.point_count == 2 && length == 4 && place.position.x == 1 && place.direction.x == 1 && along == 3);
  OK(lope_spline_remove(world, rail));

  DEF(object, statue);
  statue.components = (const lope_component[]){{"head", NULL, {0, 0, 0}}, {"head", "hat", {0, 0, 0}}};
  statue.component_count = 2;
  statue.tags = (const char *const[]){"Team.Enemy"};
  statue.tag_count = 1;
  lope_object object;
  lope_object_info info;
  OK(lope_object_add(world, &statue, &object));
  OK(lope_object_move_component(world, object, "head", (lope_vec3){0, 2, 0}));
  OK(lope_object_move_socket(world, object, "head", "hat", (lope_vec3){0, 3, 0}));
  OK(lope_object_get(world, object, &info, sizeof info));
  CHECK(info.tag_count == 1 && strcmp(info.tags[0], "Team.Enemy") == 0);
  lope_value foe;
  OK(lope_character_set_var(world, hero, "foe", &(lope_value){.type = LOPE_THING, .thing = found}));
  OK(lope_character_var(world, hero, "foe", &foe));
  CHECK(foe.type == LOPE_THING && foe.thing.id == hero.id);
}

static void body(void) {
  lope_tags tags;
  lope_contact contacts[LOPE_MAX_CONTACTS];
  size_t count;
  OK(lope_character_ground_tags(world, hero, &tags));
  OK(lope_character_contacts(world, hero, contacts, LOPE_MAX_CONTACTS, &count));
  CHECK(tags.count == 1 && count == 1 && contacts[0].collider.id == ground.id);
  DEF(limbs, limbs);
  lope_limb_targets targets;
  OK(lope_character_limb_targets(world, hero, &limbs, &targets, sizeof targets));
  CHECK(strcmp(targets.left_foot.on, "ground") == 0 && !targets.left_hand.on);

  DEF(scales, slow);
  slow.speed = 0.2;
  OK(lope_character_set_scales(world, hero, "slow", &slow, 0));
  OK(lope_character_set_drift(world, hero, "wind", (lope_vec3){0.5, 0, 0}, 0));
  OK(lope_character_command(world, hero, &(lope_command){.forward = 1}));
  OK(lope_world_step(world, 60));
  lope_blend_values blend;
  lope_prediction ahead;
  OK(lope_character_blend_values(world, hero, &blend, sizeof blend));
  OK(lope_character_predict(world, hero, 1, &ahead, sizeof ahead, 1));
  NEAR(blend.velocity.z, -1);
  NEAR(ahead.position.x, 1);

  OK(lope_character_request(world, hero, "Cutscene"));
  OK(lope_character_add_root_turn(world, hero, 0.5));
  OK(lope_world_step(world, 1));
  NEAR(look().facing, 0.5);
  OK(lope_character_finish(world, hero, "Cutscene"));
  OK(lope_character_why_with(world, hero, "Spring", &(lope_field){"power", {.type = LOPE_NUMBER, .number = 9}}, 1));
  OK(lope_character_request_with(world, hero, "Spring", &(lope_field){"power", {.type = LOPE_NUMBER, .number = 9}}, 1));
  NEAR(look().velocity.y, 9);
}

static void ups(void) {
  OK(lope_character_teleport(world, hero, (lope_vec3){0, 50, 0}));
  OK(lope_character_set_up(world, hero, (lope_vec3){1, 0, 0}));
  OK(lope_world_step(world, 10));
  NEAR(look().up.x, 1);
  OK(lope_character_reset_up(world, hero, (lope_vec3){0, 1, 0}));
  NEAR(look().frame.w, 1);
  DEF(volume, room);
  room.center = look().position;
  room.radius = 30;
  room.up = (lope_volume_up){LOPE_VOLUME_UP_DIRECTION, {0, 0, 1}};
  OK(lope_volume_add(world, &room, NULL));
  OK(lope_world_step(world, 20));
  NEAR(look().up.z, 1);
}

static lope_status count_nodes(void *user, const lope_data *file, lope_error *error) {
  (void)error;
  *(size_t *)user = lope_data_find(file, "nodes")->count;
  return LOPE_OK;
}

static void scenes(void) {
  lope_world_destroy(world);
  begin("base", (lope_reader){read_yard, NULL});
  DEF(level, file);
  file.path = "yard.obj";
  file.reader.read = read_yard;
  size_t count = 0;
  OK(lope_level_read_nodes(&file, count_nodes, &count, NULL));
  CHECK(count == 2);

  DEF(scene, def);
  def.path = "yard.obj";
  lope_scene scene;
  lope_spawn start;
  lope_notes notes;
  OK(lope_scene_load(world, &def, lope_level_read_nodes, &scene));
  OK(lope_scene_reload(world, scene));
  OK(lope_scene_spawns(world, scene, &start, 1, &count));
  CHECK(count == 1 && strcmp(start.name, "Start-spawn") == 0);
  OK(lope_scene_notes(world, scene, &notes));
  CHECK(notes.count == 0);
  OK(lope_scene_remove(world, scene));
}

static void going_back(void) {
  lope_copy *copy = NULL;
  OK(lope_world_copy(world, &copy));
  OK(lope_collider_remove(world, ground));
  OK(lope_world_rewind(world, copy));
  lope_copy_free(copy);
  CHECK(drop_on(3, 3).collider.id == ground.id);

  const void *bytes;
  size_t size, mended;
  DEF(navmesh, navmesh);
  if (lope_navmesh_build(world, &navmesh) != LOPE_UNSUPPORTED) {
    OK(lope_navmesh_save(world, &bytes, &size));
    OK(lope_navmesh_load(world, bytes, size, &navmesh, &mended));
    CHECK(mended == 0);
  }
  lope_notes left_out;
  OK(lope_world_save(world, &bytes, &size));
  OK(lope_collider_remove(world, ground));
  OK(lope_world_restore_partial(world, bytes, size, &left_out));
  CHECK(left_out.count == 1);

  DEF(replay, def);
  def.path = "tests/compat/saves-2/play.recording";
  lope_replay *replay;
  lope_replay_info info;
  OK(lope_replay_open(&def, &replay, NULL));
  OK(lope_replay_seek(replay, 30));
  OK(lope_replay_get(replay, &info, sizeof info));
  CHECK(lope_world_tick(lope_replay_world(replay)) == 30 && info.revision <= lope_movement_revision());
  lope_replay_close(replay);
}

static void surveys(void) {
  DEF(explore, def);
  def.ticks = 20000;
  def.threads = 1;
  lope_survey *survey;
  lope_survey_info info;
  lope_route route;
  size_t count;
  OK(lope_world_explore(world, &def, &survey));
  OK(lope_survey_get(survey, &info, sizeof info));
  CHECK(info.ended == LOPE_SURVEY_FINISHED && info.area > 10 && info.hazards[0].kind == LOPE_HAZARD_EXIT);
  OK(lope_survey_places(survey, 1, NULL, 0, &count));
  CHECK(count > 10 && lope_survey_reaches(survey, (lope_vec3){0, 0, -3}));
  OK(lope_survey_route(survey, world, (lope_vec3){0, 0, -3}, &route, sizeof route));
  CHECK(route.count > 0);
  OK(lope_survey_hazard_route(survey, world, 0, &route, sizeof route));
  CHECK(route.count > 0);
  lope_survey_free(survey);
}

static void locomotion(void) {
  DEF(movement, movement);
  DEF(locomotion, def);
  def.movement = &movement;
  def.jump_speed = 5;
  lope_locomotion_intent intent;
  lope_locomotion state;
  lope_locomotion_intent_init(&intent, sizeof intent);
  lope_locomotion_init(&state, sizeof state);
  intent.grounded = intent.jump = true;
  OK(lope_locomotion_step(&def, &intent, 0.1, &state, NULL));
  CHECK(state.jumped && state.velocity.y == 5);
}

int main(void) {
  void (*const parts[])(void) = {solids, cells, things, body, ups, scenes, going_back, surveys, locomotion};
  for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
    begin("tests/compat/pack-2", (lope_reader){0});
    parts[i]();
    lope_world_destroy(world);
    world = NULL;
  }
  return 0;
}
