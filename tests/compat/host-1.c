// NEVER EDIT: a host as written for lope 0.1, which makes every call of its header. See tests/compat/README.md.
#include <lope.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PACK "tests/compat/pack-1"

// What a caller that is already compiled relies on: the last constant of each enum, and the structs that cannot grow.
#define PIN(condition) _Static_assert(condition, #condition)
PIN(LOPE_BUSY == 10 && LOPE_VECTOR == 4 && LOPE_UP_Z == 1 && LOPE_MATCH_EXACT == 3 && LOPE_LIST_ACTIVE_STATES == 8);
PIN(LOPE_HANDLE_OBJECT == 4 && LOPE_BUTTON_HOLD == 1 && LOPE_LINK_TRAVERSAL == 2 && LOPE_TASK_CANCELLED == 8);
PIN(LOPE_EVENT_RECORDING_FAILED == 23 && LOPE_CONNECTION_CLOSED == 2 && LOPE_FINDING_SETTING == 3);
PIN(LOPE_DEBUG_VERDICT == 16 && LOPE_DEBUG_LABEL == 2 && LOPE_MAX_PACKET == 1200 && sizeof(lope_error) == 2052);
#if UINTPTR_MAX == UINT64_MAX
PIN(sizeof(lope_pose) == 56 && sizeof(lope_value) == 32 && sizeof(lope_field) == 40 && sizeof(lope_command) == 24);
PIN(sizeof(lope_link) == 56 && sizeof(lope_point) == 32 && sizeof(lope_component) == 40 && sizeof(lope_task) == 8);
PIN(sizeof(lope_point_cost) == 16 && sizeof(lope_debug_shape) == 72 && sizeof(lope_intent) == 40);
PIN(offsetof(lope_world_def, jobs) == 72 && offsetof(lope_snapshot, command) == 184);
PIN(offsetof(lope_event, value_count) == 56 && offsetof(lope_finding, value_count) == 48);
#endif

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
#define NEAR(got, wanted) CHECK((got) > (wanted)-0.01 && (got) < (wanted) + 0.01)
#define DEF(kind, name)                                                                                                \
  lope_##kind##_def name;                                                                                              \
  lope_##kind##_def_init(&(name), sizeof(name))

static void *reallocate(void *user, void *block, size_t size) {
  (void)user;
  if (size) return realloc(block, size);
  free(block);
  return NULL;
}

static void run_jobs(void *user, lope_job *job, void *context, uint32_t count) {
  (void)user;
  for (uint32_t i = 0; i < count; i++) job(context, i);
}

static lope_world *new_level(void) {
  static const char *const tags[] = {"Surface.Stone"};
  DEF(world, def);
  def.rules = PACK;
  def.tick_rate = 60;
  def.threads = 2;
  def.allocator = (lope_allocator){reallocate, NULL};
  def.jobs = (lope_job_system){run_jobs, NULL};
  lope_world *made;
  lope_error error;
  check(lope_world_create(&def, &made, &error) == LOPE_OK, error.message, __LINE__);
  DEF(box, box);
  box.center = (lope_vec3){0, -0.5, 0};
  box.size = (lope_vec3){40, 1, 40};
  box.tags = tags;
  box.tag_count = 1;
  OK(lope_collider_add_box(made, &box, &ground));
  return made;
}

static lope_character spawn(double x) {
  DEF(character, def);
  def.position.x = x;
  lope_character made;
  OK(lope_character_spawn(world, &def, &made));
  return made;
}

static lope_snapshot look(void) {
  lope_snapshot seen;
  OK(lope_character_snapshot(world, hero, &seen, sizeof seen));
  return seen;
}

static bool happened(lope_event_type type) {
  bool found = false;
  for (const lope_event *event; (event = lope_world_next_event(world));) {
    check(event->type != LOPE_EVENT_SCRIPT_ERROR, event->message, __LINE__);
    found = found || event->type == type;
  }
  return found;
}

static bool lift(void *user, lope_world *own, uint64_t tick) {
  return lope_collider_move(own, *(lope_collider *)user, (lope_vec3){9, (double)tick, 9}, NULL) == LOPE_OK;
}

static void colliders(void) {
  static const double vertices[] = {0, 0, 0, 2, 0, 0, 0, 0, 2};
  static const uint32_t indices[] = {0, 1, 2};
  DEF(mesh, def);
  def.vertices = vertices;
  def.vertex_count = 3;
  def.indices = indices;
  def.triangle_count = 1;
  lope_collider mesh;
  OK(lope_collider_add_mesh(world, &def, &mesh));
  OK(lope_collider_teleport(world, mesh, (lope_vec3){9, 10, 9}, &(lope_quat){0, 0, 0, 1}));
  lope_world_before_tick(world, lift, &mesh);
  uint32_t ticks, ids[2];
  OK(lope_world_update(world, 1.5 / lope_world_tick_rate(world), &ticks));
  lope_world_before_tick(world, NULL, NULL);
  lope_collider_info info;
  OK(lope_collider_get(world, mesh, &info, sizeof info));
  CHECK(ticks == 1 && lope_world_tick(world) == 11);
  NEAR(info.pose.position.y + info.area, 13);
  size_t count, triangles;
  OK(lope_collider_triangles(world, ground, NULL, 0, &triangles));
  OK(lope_world_list(world, LOPE_HANDLE_COLLIDER, ids, 2, &count));
  CHECK(triangles == 12 && count == 2 && ids[1] == mesh.id);
  OK(lope_collider_remove(world, mesh));
  CHECK(lope_collider_remove(world, mesh) == LOPE_STALE_HANDLE);
  lope_hit hit, short_hit = {.distance = -1};
  OK(lope_world_raycast(world, (lope_vec3){0, 2, 0}, (lope_vec3){0, -5, 0}, &hit, sizeof hit));
  NEAR(hit.distance + hit.normal.y, 3);
  OK(lope_world_raycast(world, (lope_vec3){0, 2, 0}, (lope_vec3){0, -5, 0}, &short_hit, sizeof hit.collider));
  CHECK(short_hit.collider.id == ground.id && short_hit.distance == -1);
}

static const void *read_slab(void *user, const char *path, size_t *size) {
  *size = strlen(user);
  return strcmp(path, "slab.obj") == 0 ? user : NULL;
}

static void places(void) {
  static char slab[] = "v 90 0 0\nv 92 0 0\nv 90 2 0\nf 1 2 3\n";
  DEF(level, file);
  file.path = "slab.obj";
  file.up = LOPE_UP_Z;
  file.reader = (lope_reader){read_slab, slab};
  lope_level *level;
  lope_status status = lope_level_read(&file, &level, NULL);
  if (status != LOPE_UNSUPPORTED) {
    OK(status);
    DEF(mesh, mesh);
    lope_level_mesh(level, &mesh);
    OK(lope_collider_add_mesh(world, &mesh, NULL));
    lope_level_free(level);
  }
  DEF(volume, mud);
  DEF(ladder, rungs);
  mud.gait = "Skate";
  rungs.position.x = 9;
  lope_volume volume;
  lope_ladder ladder;
  OK(lope_volume_add(world, &mud, &volume));
  OK(lope_ladder_add(world, &rungs, &ladder));
  OK(lope_world_step(world, 2));
  OK(lope_volume_get(world, volume, &mud, sizeof mud));
  OK(lope_ladder_get(world, ladder, &rungs, sizeof rungs));
  CHECK(rungs.height == 3 && !mud.water && happened(LOPE_EVENT_VOLUME_ENTERED) && !strcmp(look().gait, "Skate"));
  OK(lope_volume_remove(world, volume));
  OK(lope_ladder_remove(world, ladder));
}

static void body(void) {
  lope_animation animation;
  OK(lope_character_animation(world, hero, &animation, sizeof animation));
  CHECK(!strcmp(animation.clip, "idle") && !strcmp(animation.overlay, "calm") && look().ground.id == ground.id);
  lope_command command = {.forward = 1};
  OK(lope_character_set_speed_modifier(world, hero, "slow", 0.5, 0));
  OK(lope_character_command_all(world, &hero, &command, 1));
  OK(lope_world_step(world, 60));
  lope_snapshot seen;
  OK(lope_character_snapshot_all(world, &hero, &seen, sizeof seen, 1));
  NEAR(seen.velocity.z, -2.5);
  OK(lope_world_button(world, "jump", &command.buttons));
  OK(lope_character_command(world, hero, &command));
  OK(lope_world_step(world, 1));
  CHECK(happened(LOPE_EVENT_JUMPED) && !strcmp(lope_event_type_name(LOPE_EVENT_JUMPED), "jumped"));
  OK(lope_character_teleport(world, hero, (lope_vec3){0, 5, 0}));
  OK(lope_character_set_velocity(world, hero, (lope_vec3){0, 0, 0}));
  OK(lope_character_set_facing(world, hero, 0));
  OK(lope_character_add_root_motion(world, hero, (lope_vec3){0, 0, -1}));
  static lope_debug_shape shapes[LOPE_MAX_DEBUG_SHAPES];
  size_t count;
  OK(lope_character_debug_draw(world, hero, LOPE_DEBUG_ALL, shapes, LOPE_MAX_DEBUG_SHAPES, &count));
  OK(lope_character_set_hull(world, hero, 0.2, 1.5));
  OK(lope_character_set_enabled(world, hero, false));
  OK(lope_world_load_rules(world, "base"));
  OK(lope_character_set_rules(world, hero, "base"));
  OK(lope_world_reload(world));
  CHECK(count > 0 && !look().enabled && look().position.y == 5 && happened(LOPE_EVENT_RELOADED));
  OK(lope_character_remove(world, hero));
  lope_counters counters;
  OK(lope_world_counters(world, &counters, sizeof counters));
  CHECK(counters.characters == 0 && counters.colliders == 1);
}

static void states(void) {
  OK(lope_character_request(world, hero, "Exam"));
  OK(lope_world_step(world, 30));
  CHECK(happened(LOPE_EVENT_LANDED));
  bool has, exact;
  OK(lope_character_report_refusals(world, hero, true));
  OK(lope_character_add_tag(world, hero, "Status.Rooted", 0));
  OK(lope_character_has_tag(world, hero, "Status", &has));
  OK(lope_character_match_tags(world, hero, LOPE_MATCH_EXACT, (const char *[]){"Status"}, 1, &exact));
  CHECK(has && !exact && lope_character_why(world, hero, "Cast") == LOPE_REFUSED);
  OK(lope_character_remove_tag(world, hero, "Status.Rooted"));
  lope_value score = {LOPE_NUMBER, .number = 6};
  OK(lope_character_set_var(world, hero, "score", &score));
  OK(lope_character_set_stat(world, hero, "mana", 20));
  OK(lope_character_request(world, hero, "Cast"));
  OK(lope_character_cancel(world, hero, "Cast"));
  double mana, most, seconds;
  bool exhausted;
  OK(lope_character_time_in(world, hero, "Cast", &seconds));
  OK(lope_character_exhausted(world, hero, "mana", &exhausted));
  OK(lope_character_stat(world, hero, "mana", &mana, &most));
  OK(lope_character_var(world, hero, "score", &score));
  CHECK(mana == 10 && most == 50 && score.number == 7 && seconds == -1 && !exhausted);
  CHECK(lope_character_request(world, hero, "Cats") == LOPE_UNKNOWN_NAME);
}

static bool count_finding(void *user, const lope_finding *finding) {
  *(int *)user += finding->type == LOPE_FINDING_SETTING && finding->file;
  return true;
}

static void names(void) {
  const char *text, *list[3];
  size_t count;
  OK(lope_character_set_gait_override(world, hero, "Skate"));
  OK(lope_character_why_gait(world, hero, &text));
  CHECK(strstr(text, "Skate") && lope_version()[0]);
  OK(lope_character_list(world, hero, LOPE_LIST_STATS, list, 3, &count));
  CHECK(count == 1 && lope_nearest_name("manna", list, 1) == list[0]);
  OK(lope_character_button_states(world, hero, "jump", LOPE_BUTTON_PRESS, list, 3, &count));
  CHECK(count == 3 && !strcmp(list[2], "Movement.Jump"));
  lope_field speed = {"speed", {LOPE_NUMBER, .number = 10}};
  lope_choice choice;
  OK(lope_character_choose(world, hero, "landing", &speed, 1, &choice, sizeof choice));
  CHECK(!strcmp(choice.row, "Roll") && !strcmp(choice.outputs[0].value.string, "roll"));
  int settings = 0;
  DEF(check, pack);
  pack.rules = PACK;
  OK(lope_rules_check(&pack, NULL, NULL, NULL));
  OK(lope_character_list_rules(world, hero, count_finding, &settings));
  DEF(movement, figures);
  figures.gravity = 20;
  lope_vec3 velocity = {0, 0, 0};
  OK(lope_movement_step(&figures, &(lope_intent){.grounded = false}, 0.05, &velocity, NULL));
  NEAR(velocity.y, -1);
  CHECK(settings > 0);
}

static const lope_vec3 *straight(void *user, lope_vec3 from, lope_vec3 to, size_t *count) {
  (void)from;
  *count = 1;
  return memcpy(user, &to, sizeof to);
}

static void paths(void) {
  static lope_vec3 corner;
  DEF(navmesh, def);
  lope_status baked = lope_navmesh_build(world, &def);
  size_t triangles, links;
  OK(lope_navmesh_triangles(world, NULL, 0, &triangles));
  OK(lope_navmesh_links(world, NULL, 0, &links));
  CHECK((baked == LOPE_UNSUPPORTED || triangles > 0) && links == 0);
  OK(lope_world_supply_paths(world, straight, &corner));
  lope_path path;
  OK(lope_world_find_path(world, (lope_vec3){0, 0, 0}, (lope_vec3){3, 0, 4}, &path, sizeof path));
  NEAR(path.length, 5);
}

static void destinations(void) {
  static const lope_point points[] = {{{-1, 0, 0}, true}, {{1, 0, 0}, true}};
  static const lope_component anvil = {"anvil", NULL, {0, 0, 1}};
  paths();
  DEF(object, def);
  def.points = points;
  def.point_count = 2;
  def.components = &anvil;
  def.component_count = 1;
  DEF(destination, to);
  OK(lope_object_add(world, &def, &to.object));
  OK(lope_object_follow_collider(world, to.object, ground));
  OK(lope_object_follow_character(world, to.object, hero));
  OK(lope_object_move(world, to.object, (lope_vec3){8, 0, 0}, &(double){0}));
  OK(lope_object_enable_point(world, to.object, 0, false));
  lope_object_info info;
  OK(lope_object_get(world, to.object, &info, sizeof info));
  NEAR(info.points[1].position.x, 9);
  lope_resolution found;
  OK(lope_character_resolve(world, hero, &to, &found, sizeof found));
  CHECK(found.point == 1 && found.reachable && found.points[0].rejected);
  lope_task task;
  lope_task_code code;
  lope_path path;
  OK(lope_character_escort(world, hero, spawn(1), &to, &task));
  OK(lope_task_cancel(world, task));
  OK(lope_character_move_to(world, hero, &to, &task));
  OK(lope_character_path(world, hero, &path, sizeof path));
  OK(lope_world_step(world, 300));
  OK(lope_task_result(world, task, &code));
  CHECK(path.count == 2 && code == LOPE_TASK_REACHED && !strcmp(lope_task_code_name(code), "reached"));
  OK(lope_object_remove(world, to.object));
}

static void saves(void) {
  static uint64_t copy[4096];
  uint64_t before, after;
  size_t size;
  const void *bytes;
  OK(lope_character_hash(world, hero, &before));
  OK(lope_character_copy(world, hero, copy, sizeof copy, &size));
  OK(lope_world_step(world, 5));
  OK(lope_character_rewind(world, hero, copy, size));
  OK(lope_character_hash(world, hero, &after));
  CHECK(after == before);
  OK(lope_world_hash(world, &before));
  OK(lope_world_save(world, &bytes, &size));
  OK(lope_world_step(world, 5));
  OK(lope_world_restore(world, bytes, size));
  OK(lope_world_hash(world, &after));
  CHECK(after == before);
  OK(lope_character_save(world, hero, &bytes, &size));
  OK(lope_character_restore(world, hero, bytes, size));
  OK(lope_character_spawn_saved(world, bytes, size, NULL, &hero));
}

static void recordings(void) {
  char path[1024];
  const char *folder = getenv("LOPE_BUILD_DIR");
  (void)snprintf(path, sizeof path, "%s/host-1.recording", folder ? folder : ".");
  OK(lope_world_record(world, path));
  OK(lope_world_step(world, 5));
  OK(lope_world_stop_recording(world));
  DEF(replay, def);
  def.path = path;
  lope_replay *replay;
  OK(lope_replay_open(&def, &replay, NULL));
  for (bool stepped = true; stepped;) OK(lope_replay_step(replay, &stepped));
  lope_replay_info info;
  OK(lope_replay_get(replay, &info, sizeof info));
  CHECK(info.ticks_played == 5 && !info.differs && lope_world_tick(lope_replay_world(replay)) == 15);
  lope_replay_close(replay);
  CHECK(remove(path) == 0);
}

static void update_and_send(lope_world *from, lope_connection out, lope_world *to, lope_connection in) {
  char packet[LOPE_MAX_PACKET];
  OK(lope_world_update(from, 1.0 / 60, NULL));
  for (size_t size = 1; size;) {
    OK(lope_connection_send(from, out, packet, sizeof packet, &size));
    if (size) OK(lope_connection_receive(to, in, packet, size));
  }
}

static void multiplayer(void) {
  lope_world *client = new_level();
  DEF(serve, serve);
  DEF(join, join);
  serve.character = hero;
  lope_character other = spawn(3), known;
  lope_connection down, up;
  OK(lope_world_serve(world, &serve, &down));
  OK(lope_world_join(client, &join, &up));
  for (int frame = 0; frame < 120; frame++) {
    update_and_send(client, up, world, down);
    update_and_send(world, down, client, up);
  }
  lope_connection_info info;
  size_t count;
  OK(lope_connection_get(client, up, &info, sizeof info));
  OK(lope_connection_others(client, up, &known, 1, &count));
  CHECK(info.status == LOPE_CONNECTION_PLAYING && info.character.id == hero.id && count == 1 && known.id == other.id);
  OK(lope_connection_close(world, down, "good night"));
  OK(lope_connection_remove(world, down));
  lope_world_destroy(client);
}

int main(void) {
  void (*const parts[])(void) = {colliders, places, body, states, names, destinations, saves, recordings, multiplayer};
  for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
    world = new_level();
    hero = spawn(0);
    OK(lope_world_step(world, 10));
    parts[i]();
    lope_world_destroy(world);
    world = NULL;
  }
  return 0;
}
