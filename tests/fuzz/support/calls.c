// Spells calls of lope.h from bytes. Most arguments are plausible, and some are extreme, stale or NaN.
#include <math.h>

#include "base/vec.h"
#include "support/fuzz.h"

#define MOST_CALLS 300
#define MOST_OF_A_KIND 16
#define MOST_NAMES 128
#define COPY_BYTES 8192

typedef struct caller {
  playground *ground;
  lope_world *world;
  bytes_reader in;
  bytes_writer world_save, character_save;
  unsigned char copy[COPY_BYTES];
  size_t copy_size;
  lope_task task;
  lope_object object;
  bool vast;      // some numbers are huge, and so there is no navmesh, which would take minutes to bake
  int loads_left; // each takes as long as hundreds of other calls
} caller;

// Each call below takes its arguments one statement at a time, as C leaves the order of arguments open.

static unsigned pick(caller *c, size_t count) { return (unsigned)(bytes_get_fixed(&c->in, 1) % count); }

static double number(caller *c) {
  static const double rare[] = {0, 1e-300, 1e-6, 50, -100, 9999, 1e6, 1e9, -1e9, 1e300, INFINITY, NAN};
  unsigned byte = pick(c, 256);
  double chosen = byte < 244 ? ((double)byte - 122) / 20 : rare[byte - 244];
  return c->vast || !(fabs(chosen) > 10 && fabs(chosen) <= LOPE_MAX_COORDINATE) ? chosen : 10;
}

static double length(caller *c) { return fabs(number(c)); }

static lope_vec3 vector(caller *c) {
  double x = number(c), y = number(c);
  return (lope_vec3){x, y, number(c)};
}

static lope_vec3 place(caller *c) {
  lope_vec3 at = vector(c);
  at.y = fabs(at.y) / 2;
  return at;
}

static lope_vec3 extent(caller *c) {
  lope_vec3 size = vector(c);
  return (lope_vec3){fabs(size.x), fabs(size.y), fabs(size.z)};
}

static lope_quat rotation(caller *c) {
  if (pick(c, 2)) return (lope_quat){0, 0, 0, 1};
  lope_vec3 axis = vector(c);
  return (lope_quat){axis.x, axis.y, axis.z, number(c)};
}

static size_t count_of(const caller *c, lope_handle_kind kind) {
  size_t count = 0;
  lope_world_list(c->world, kind, NULL, 0, &count);
  return count;
}

static uint32_t handle(caller *c, lope_handle_kind kind) {
  uint32_t ids[MOST_OF_A_KIND], byte = pick(c, 256);
  size_t count;
  FUZZ_OK(c->world, lope_world_list(c->world, kind, ids, MOST_OF_A_KIND, &count));
  return count == 0 || byte >= 248 ? byte % 8 : ids[byte % (count < MOST_OF_A_KIND ? count : MOST_OF_A_KIND)];
}

static lope_character someone(caller *c) { return (lope_character){handle(c, LOPE_HANDLE_CHARACTER)}; }

static const char *name(caller *c, lope_character who, lope_list list) {
  static const char *const odd[] = {NULL,   "",      "Status.Chilled",         "focus",
                                    "aura", "Amble", "UnusualSkills.JumpDash", "?"};
  const char *names[MOST_NAMES];
  size_t count = 0, byte = pick(c, 256);
  lope_character_list(c->world, who, list, names, MOST_NAMES, &count);
  return count == 0 || count > MOST_NAMES || byte >= 232 ? odd[byte % FUZZ_COUNT(odd)] : names[byte % count];
}

static lope_value value(caller *c) {
  switch (pick(c, 5)) {
  case 0: return (lope_value){LOPE_NIL};
  case 1: return (lope_value){LOPE_BOOLEAN, .boolean = pick(c, 2)};
  case 2: return (lope_value){LOPE_NUMBER, .number = number(c)};
  case 3: return (lope_value){LOPE_STRING, .string = "walk"};
  default: return (lope_value){LOPE_VECTOR, .vector = vector(c)};
  }
}

// NULL once the loads are spent.
static const char *pack(caller *c) {
  static const char *const packs[] = {"base", "traversal_adventure", "modern_platformer", "surf", "missing"};
  unsigned which = pick(c, 4 * FUZZ_COUNT(packs));
  return which < FUZZ_COUNT(packs) && c->loads_left-- > 0 ? packs[which] : NULL;
}

static lope_status run_ticks(caller *c) {
  switch (pick(c, 4)) {
  case 0: return lope_world_update(c->world, number(c) / 20, NULL);
  case 1: return playground_play(c->world, 10);
  default: return lope_world_step(c->world, pick(c, 6));
  }
}

static lope_status command(caller *c) {
  lope_character who[2] = {{0}};
  lope_command commands[2];
  size_t count = 1 + pick(c, 2);
  for (size_t i = 0; i < count; i++) {
    who[i] = someone(c);
    lope_vec3 v = vector(c);
    commands[i] = (lope_command){(float)(fabs(v.x) < 1e38 ? v.x : NAN), 1, (float)fmod(v.y, 1e10),
                                 (float)fmod(v.z, 1e10), bytes_get_fixed(&c->in, 2)};
  }
  return count == 1 ? lope_character_command(c->world, *who, commands)
                    : lope_character_command_all(c->world, who, commands, count);
}

static lope_collider parent(caller *c) { return (lope_collider){pick(c, 3) ? 0 : handle(c, LOPE_HANDLE_COLLIDER)}; }

static const char *label(caller *c) {
  static const char *const labels[] = {NULL, NULL, NULL, "door", "", "\xff"};
  return labels[pick(c, FUZZ_COUNT(labels))];
}

// With those of a collider whose options are in `all`.
#define OPTIONS                                                                                                        \
  .rotation = all.rotation, .tags = all.tags, .tag_count = all.tag_count, .name = all.name, .parent = all.parent,      \
  .one_way = all.one_way, .surface_velocity = all.surface_velocity, .mass = all.mass

static const lope_tags SURFACES[] = {{(const char *const[]){"Surface.Ice", "Veil"}, 2}, {NULL, 0}};

static lope_status add_grid(caller *c, lope_instance_def all) {
  lope_cell_box box = {.max = point_scale(extent(c), 0.17)};
  const lope_cell_kind kinds[] = {
      {SURFACES->names, 1}, {.boxes = &box, 1}, {.one_way = true}, {.water = true}, {.ladder = true}};
  lope_grid_def def = {sizeof def, all.position, all.scale, .kinds = kinds, OPTIONS};
  for (int axis = 0; axis < 3; axis++) def.count[axis] = 1 + pick(c, 3);
  def.kind_count = pick(c, 8) ? FUZZ_COUNT(kinds) : 0;
  return lope_collider_add_grid(c->world, &def, NULL);
}

static lope_status add_listed_shape(caller *c, lope_instance_def all) {
  double numbers[18];
  for (size_t i = 0; i < FUZZ_COUNT(numbers); i++) numbers[i] = i < 12 ? number(c) : numbers[i - 7];
  uint32_t indices[] = {0, 1, 2, 1, 2, pick(c, 7)}, surface_of[FUZZ_COUNT(numbers)] = {1, pick(c, 4)};
  size_t surfaces = pick(c, 2) * FUZZ_COUNT(SURFACES);
  lope_mesh_def mesh = {sizeof mesh, numbers,
                        6,           indices,
                        2,           all.position,
                        OPTIONS,     .surfaces = SURFACES,
                        surfaces,    surfaces ? surface_of : NULL};
  lope_heightfield_def field = {sizeof field, all.position, all.scale.x,          1 + pick(c, 4), numbers,
                                12,           OPTIONS,      .surfaces = SURFACES, surfaces,       mesh.surface_of};
  lope_convex_def hull = {sizeof hull, numbers, 3 + pick(c, 4), all.position, OPTIONS};
  unsigned shape = pick(c, 3);
  return shape == 0   ? lope_collider_add_mesh(c->world, &mesh, NULL)
         : shape == 1 ? lope_collider_add_heightfield(c->world, &field, NULL)
                      : lope_collider_add_convex(c->world, &hull, NULL);
}

static lope_status add_collider(caller *c) {
  if (count_of(c, LOPE_HANDLE_COLLIDER) >= MOST_OF_A_KIND) return LOPE_OK;
  lope_instance_def all = {sizeof all, {handle(c, LOPE_HANDLE_COLLIDER)}, .tags = SURFACES->names};
  all.position = place(c);
  all.scale = extent(c);
  all.rotation = rotation(c);
  all.tag_count = pick(c, 3);
  all.name = label(c);
  all.parent = parent(c);
  all.one_way = !pick(c, 4);
  if (!pick(c, 4)) all.surface_velocity = vector(c);
  if (!pick(c, 3)) all.mass = 100 * all.scale.x;
  lope_capsule_def round = {sizeof round, all.position, all.scale.x / 3, all.scale.y, OPTIONS};
  switch (pick(c, 10)) {
  case 0:
    return lope_collider_add_box(c->world, &(lope_box_def){sizeof(lope_box_def), all.position, all.scale, OPTIONS},
                                 NULL);
  case 1:
    return lope_collider_add_sphere(
        c->world, &(lope_sphere_def){sizeof(lope_sphere_def), all.position, round.radius, OPTIONS}, NULL);
  case 2: return lope_collider_add_capsule(c->world, &round, NULL);
  case 3: return lope_collider_add_cylinder(c->world, &round, NULL);
  case 4: return lope_collider_add_instance(c->world, &all, NULL);
  case 5:
  case 6: return add_grid(c, all);
  default: return add_listed_shape(c, all);
  }
}

// Mostly on the next collider that has cells, and within them.
static lope_status change_cells(caller *c) {
  lope_collider collider;
  lope_collider_info info = {0};
  for (int tries = 0; tries < 6 && !info.count[0]; tries++) {
    collider.id = handle(c, LOPE_HANDLE_COLLIDER);
    lope_collider_get(c->world, collider, &info, sizeof info);
  }
  uint32_t at[3];
  for (int axis = 0; axis < 3; axis++) at[axis] = pick(c, 8) ? pick(c, info.count[axis] ? info.count[axis] : 1) : 3;
  if (info.shape == LOPE_SHAPE_HEIGHTFIELD) {
    const double heights[] = {number(c), LOPE_HOLE};
    unsigned form = pick(c, 4);
    return lope_collider_set_heights(c->world, collider, at[0], at[2], 1 + form / 2, heights, 1 + form % 2);
  }
  if (pick(c, 2)) return lope_collider_set_cell(c->world, collider, at[0], at[1], at[2], pick(c, 7));
  uint8_t kinds[3 * 3 * 3];
  size_t count = info.shape == LOPE_SHAPE_GRID ? info.count[0] * info.count[1] * info.count[2] : 1;
  for (size_t i = 0; i < count; i++) kinds[i] = (uint8_t)pick(c, 6);
  return lope_collider_set_cells(c->world, collider, kinds, count);
}

// None of these may change the hash.
static lope_status ask_of_scene(caller *c) {
  uint64_t hash = playground_hash(c->world);
  lope_query_def query = {sizeof query, place(c), .ignore = {SURFACES->names}};
  query.radius = length(c) / 4;
  query.height = pick(c, 2) ? length(c) : 0;
  query.ignore.count = pick(c, 3);
  query.characters = pick(c, 2);
  lope_hit hit;
  if (!lope_world_sweep(c->world, &query, vector(c), &hit, sizeof hit))
    FUZZ_EXPECT(isfinite(hit.distance) && point_finite(hit.position) && point_finite(hit.normal));
  lope_thing things[2];
  lope_thing_info label_of;
  size_t count;
  if (!lope_world_overlap(c->world, &query, things, FUZZ_COUNT(things), &count) && count > 0)
    FUZZ_OK(c->world, lope_thing_get(c->world, things[0], &label_of, sizeof label_of));
  if (!lope_world_find(c->world, label(c), things) && things->id)
    FUZZ_OK(c->world, lope_thing_get(c->world, things[0], &label_of, sizeof label_of));
  lope_tags tags;
  lope_character_ground_tags(c->world, someone(c), &tags);
  lope_character_contacts(c->world, someone(c), (lope_contact[2]){0}, 2, &(size_t){0});
  lope_collider collider = {handle(c, LOPE_HANDLE_COLLIDER)};
  lope_face faces[3];
  lope_collider_faces(c->world, collider, faces, FUZZ_COUNT(faces), &count);
  uint32_t at = pick(c, 4), kind;
  lope_collider_cell(c->world, collider, at, 0, at, &kind);
  lope_collider_height(c->world, collider, at, at, &query.height);
  FUZZ_EXPECT(playground_hash(c->world) == hash);
  return LOPE_OK;
}

static lope_status change_collider(caller *c) {
  lope_collider collider = {handle(c, LOPE_HANDLE_COLLIDER)};
  lope_vec3 at = place(c);
  lope_quat turn = rotation(c);
  lope_hit hit;
  switch (pick(c, 8)) {
  case 0: return lope_collider_remove(c->world, collider);
  case 1: return lope_collider_teleport(c->world, collider, at, &turn);
  case 2: return lope_world_raycast(c->world, at, vector(c), &hit, sizeof hit);
  case 3: return lope_collider_move(c->world, collider, at, NULL);
  case 4: return lope_collider_set_surface_velocity(c->world, collider, vector(c));
  default: return lope_collider_move(c->world, collider, at, &turn);
  }
}

static lope_status change_volumes(caller *c) {
  if (pick(c, 3) == 0) return lope_volume_remove(c->world, (lope_volume){handle(c, LOPE_HANDLE_VOLUME)});
  lope_character who = someone(c);
  const char *tag = name(c, who, LOPE_LIST_DECLARED_TAGS);
  lope_volume_def def = {sizeof def, place(c), .tags = &tag};
  def.size = extent(c);
  if (!pick(c, 3)) def.radius = def.size.x, def.size = (lope_vec3){1, 1, 1};
  def.rotation = rotation(c);
  def.parent = parent(c);
  def.name = label(c);
  def.water = pick(c, 2);
  if (!pick(c, 3)) def.up = (lope_volume_up){(lope_volume_up_kind)pick(c, 4)};
  if (def.up.kind) def.up.direction = vector(c);
  def.tag_count = pick(c, 2);
  def.gait = pick(c, 2) ? name(c, who, LOPE_LIST_GAITS) : NULL;
  return lope_volume_add(c->world, &def, NULL);
}

static lope_status change_ladders(caller *c) {
  if (pick(c, 3) == 0) return lope_ladder_remove(c->world, (lope_ladder){handle(c, LOPE_HANDLE_LADDER)});
  lope_vec3 at = place(c), figures = extent(c);
  lope_ladder_def def = {sizeof def, at, figures.x, figures.y, figures.z, parent(c)};
  def.name = label(c);
  return lope_ladder_add(c->world, &def, NULL);
}

static lope_status change_cast(caller *c) {
  lope_character who = someone(c);
  const char *rules = pack(c);
  unsigned kind = pick(c, 5);
  if (kind == 0) return lope_character_set_rules(c->world, who, rules);
  if (kind == 1 || count_of(c, LOPE_HANDLE_CHARACTER) >= MOST_OF_A_KIND) return lope_character_remove(c->world, who);
  if (kind == 2)
    return lope_character_spawn_saved(c->world, c->character_save.data, c->character_save.size, rules, &who);
  lope_character_def def = {sizeof def, place(c), .rules = rules, .solid = kind == 3};
  def.yaw = number(c);
  def.has_hull = pick(c, 8);
  if (!pick(c, 4)) def.up = vector(c);
  return lope_character_spawn(c->world, &def, &who);
}

static lope_status change_body(caller *c) {
  lope_character who = someone(c);
  double figure = length(c);
  lope_prediction ahead[2];
  lope_limbs_def limbs = {sizeof limbs, .hand_height = figure};
  switch (pick(c, 11)) {
  case 9: return lope_character_set_up(c->world, who, vector(c));
  case 10: return lope_character_reset_up(c->world, who, vector(c));
  case 6: return lope_character_add_root_turn(c->world, who, figure);
  case 7: return lope_character_predict(c->world, who, figure / 100, ahead, sizeof *ahead, 2);
  case 8: return lope_character_limb_targets(c->world, who, &limbs, &(lope_limb_targets){0}, sizeof(lope_limb_targets));
  case 0: return lope_character_teleport(c->world, who, place(c));
  case 1: return lope_character_set_velocity(c->world, who, vector(c));
  case 2: return lope_character_set_facing(c->world, who, figure);
  case 3: return lope_character_set_enabled(c->world, who, pick(c, 4));
  case 4: return lope_character_add_root_motion(c->world, who, vector(c));
  default: return lope_character_set_hull(c->world, who, figure / 8, length(c));
  }
}

static lope_status change_by_name(caller *c) {
  lope_character who = someone(c);
  double figure = pick(c, 2) ? length(c) : 0;
  lope_value given = value(c);
  switch (pick(c, 11)) {
  case 0: return lope_character_add_tag(c->world, who, name(c, who, LOPE_LIST_DECLARED_TAGS), figure);
  case 1: return lope_character_remove_tag(c->world, who, name(c, who, LOPE_LIST_ACTIVE_TAGS));
  case 2: return lope_character_cancel(c->world, who, name(c, who, LOPE_LIST_ACTIVE_STATES));
  case 3: return lope_character_set_stat(c->world, who, name(c, who, LOPE_LIST_STATS), figure);
  case 4: return lope_character_set_speed_modifier(c->world, who, pick(c, 2) ? "winded" : "mud", figure, 1);
  case 5: return lope_character_set_gait_override(c->world, who, name(c, who, LOPE_LIST_GAITS));
  case 6: return lope_character_set_var(c->world, who, name(c, who, LOPE_LIST_VARS), &given);
  case 7: return lope_character_report_refusals(c->world, who, figure > 0);
  case 8: return lope_character_finish(c->world, who, name(c, who, LOPE_LIST_ACTIVE_STATES));
  default: return lope_character_request(c->world, who, name(c, who, LOPE_LIST_DECLARED_STATES));
  }
}

static lope_destination_def destination(caller *c) {
  static const char *const parts[] = {NULL, NULL, "", "door", "handle"};
  lope_destination_def def = {sizeof def, pick(c, 2) ? c->object : c->ground->object};
  def.component = parts[pick(c, FUZZ_COUNT(parts))];
  def.socket = pick(c, 4) ? NULL : "handle";
  def.acceptance_radius = number(c);
  return def;
}

// None of these may change the hash.
static lope_status ask(caller *c) {
  uint64_t hash = playground_hash(c->world);
  lope_character who = someone(c);
  lope_character_why(c->world, who, name(c, who, LOPE_LIST_DECLARED_STATES));
  lope_value got;
  if (!lope_character_var(c->world, who, name(c, who, LOPE_LIST_VARS), &got) && got.type == LOPE_VECTOR)
    FUZZ_EXPECT(isfinite(got.vector.x) && isfinite(got.vector.y) && isfinite(got.vector.z));
  lope_field input = {"speed", value(c)};
  lope_choice choice;
  lope_character_choose(c->world, who, name(c, who, LOPE_LIST_CHOOSERS), &input, 1, &choice, sizeof choice);
  lope_destination_def goal = destination(c);
  lope_resolution resolution;
  lope_character_resolve(c->world, who, &goal, &resolution, sizeof resolution);
  lope_path path;
  lope_character_path(c->world, who, &path, sizeof path);
  lope_vec3 from = place(c);
  lope_world_find_path(c->world, from, place(c), &path, sizeof path);
  FUZZ_EXPECT(playground_hash(c->world) == hash);
  return LOPE_OK;
}

static lope_status navigate(caller *c) {
  lope_character who = someone(c);
  lope_destination_def goal = destination(c);
  lope_point point = {vector(c), true};
  static const lope_component parts[] = {{"arm"}, {"arm", "hand"}};
  lope_object_def object = {sizeof object, place(c), .points = &point, .point_count = 1, parts, 2};
  switch (pick(c, 14)) {
  case 0: return lope_object_add(c->world, &object, &c->object);
  case 1: return lope_object_remove(c->world, c->object);
  case 2: return lope_object_move(c->world, goal.object, object.position, &point.position.x);
  case 3: return lope_object_follow_character(c->world, goal.object, who);
  case 4: return lope_object_follow_collider(c->world, goal.object, (lope_collider){handle(c, LOPE_HANDLE_COLLIDER)});
  case 5: return lope_object_enable_point(c->world, goal.object, pick(c, 3), point.position.x > 0);
  case 6: return lope_task_cancel(c->world, c->task);
  case 7: return lope_character_escort(c->world, who, someone(c), &goal, &c->task);
  case 8:
    if (c->vast || c->loads_left-- <= 0) return LOPE_OK;
    return lope_navmesh_build(c->world, &(lope_navmesh_def){sizeof(lope_navmesh_def), .links = pick(c, 4)});
  case 12: return lope_object_move_component(c->world, goal.object, "arm", point.position);
  case 13: return lope_object_move_socket(c->world, goal.object, "arm", "hand", point.position);
  default: return lope_character_move_to(c->world, who, &goal, &c->task);
  }
}

static lope_status keep(lope_status status, bytes_writer *kept, const void *bytes, size_t size) {
  if (status) return status;
  kept->size = 0;
  bytes_put(kept, bytes, size);
  return LOPE_OK;
}

// The same ticks after a restore end in the same hash.
static lope_status roll_back(caller *c) {
  const void *bytes;
  size_t size;
  FUZZ_OK(c->world, lope_world_save(c->world, &bytes, &size) || playground_play(c->world, 3));
  uint64_t hash = playground_hash(c->world);
  FUZZ_OK(c->world, lope_world_restore(c->world, bytes, size) || playground_play(c->world, 3));
  FUZZ_EXPECT(playground_hash(c->world) == hash);
  return keep(LOPE_OK, &c->world_save, bytes, size);
}

static lope_status persist(caller *c) {
  lope_character who = someone(c);
  const void *bytes = NULL;
  size_t size = 0;
  lope_status status;
  switch (pick(c, 7)) {
  case 0: return roll_back(c);
  case 1: return lope_world_restore(c->world, c->world_save.data, c->world_save.size);
  case 2:
    status = lope_character_save(c->world, who, &bytes, &size);
    return keep(status, &c->character_save, bytes, size);
  case 3: return lope_character_restore(c->world, who, c->character_save.data, c->character_save.size);
  case 4: return lope_character_copy(c->world, who, c->copy, sizeof c->copy, &c->copy_size);
  case 5: return lope_character_rewind(c->world, who, c->copy, c->copy_size);
  default:
    if (pick(c, 4) || c->loads_left-- <= 0) return LOPE_OK;
    c->ground->edition = pick(c, PLAYGROUND_EDITION_COUNT);
    return lope_world_reload(c->world);
  }
}

void fuzz_make_calls(playground *ground, bytes_reader in, bool vast, int loads) {
  static lope_status (*const calls[])(caller *) = {
      run_ticks, run_ticks,      run_ticks,    command,      add_collider,   change_collider, change_volumes,
      ask,       change_ladders, change_cast,  change_body,  change_by_name, change_by_name,  navigate,
      persist,   persist,        add_collider, change_cells, change_cells,   ask_of_scene};
  caller c = {ground, ground->world, in, fuzz_writer(), fuzz_writer(), .vast = vast, .loads_left = loads};
  for (int made = 0; made < MOST_CALLS && c.in.left > 0; made++) {
    uint64_t hash = playground_hash(c.world);
    lope_status status = calls[pick(&c, FUZZ_COUNT(calls))](&c);
    const lope_error *error = lope_world_error(c.world);
    if (status) FUZZ_EXPECT(error->status == status && *error->message);
    if (status) FUZZ_NO_FAULT(playground_hash(c.world) == hash ? NULL : error->message);
    if (made % 8 == 0) FUZZ_NO_FAULT(playground_check_values(c.world));
  }
  bytes_free(&c.world_save);
  bytes_free(&c.character_save);
}
