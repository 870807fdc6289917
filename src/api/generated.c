// lope.h: defs, and the calls that change a world. Each is recorded, and has a player.
// Generated from src/calls by `./run generate`.
// clang-format off
#include "api/replay.h"
#include "persist/generated.h"

const lope_box_def api_box_defaults = {.struct_size = sizeof(lope_box_def), .size = { 1, 1, 1 }, .rotation = { 0, 0, 0,
      1 }};
void lope_box_def_init(lope_box_def *def, size_t size) { api_init_def(def, size, &api_box_defaults, sizeof *def); }

const lope_sphere_def api_sphere_defaults = {.struct_size = sizeof(lope_sphere_def), .radius = 0.5, .rotation = { 0, 0,
      0, 1 }};
void lope_sphere_def_init(lope_sphere_def *def, size_t size) { api_init_def(def, size, &api_sphere_defaults,
      sizeof *def); }

const lope_capsule_def api_capsule_defaults = {.struct_size = sizeof(lope_capsule_def), .radius = 0.5, .height = 2,
      .rotation = { 0, 0, 0, 1 }};
void lope_capsule_def_init(lope_capsule_def *def, size_t size) { api_init_def(def, size, &api_capsule_defaults,
      sizeof *def); }

const lope_cylinder_def api_cylinder_defaults = {.struct_size = sizeof(lope_cylinder_def), .radius = 0.5, .height = 2,
      .rotation = { 0, 0, 0, 1 }};
void lope_cylinder_def_init(lope_cylinder_def *def, size_t size) { api_init_def(def, size, &api_cylinder_defaults,
      sizeof *def); }

const lope_convex_def api_convex_defaults = {.struct_size = sizeof(lope_convex_def), .rotation = { 0, 0, 0, 1 }};
void lope_convex_def_init(lope_convex_def *def, size_t size) { api_init_def(def, size, &api_convex_defaults,
      sizeof *def); }

const lope_mesh_def api_mesh_defaults = {.struct_size = sizeof(lope_mesh_def), .rotation = { 0, 0, 0, 1 }};
void lope_mesh_def_init(lope_mesh_def *def, size_t size) { api_init_def(def, size, &api_mesh_defaults, sizeof *def); }

const lope_instance_def api_instance_defaults = {.struct_size = sizeof(lope_instance_def), .scale = { 1, 1, 1 },
      .rotation = { 0, 0, 0, 1 }};
void lope_instance_def_init(lope_instance_def *def, size_t size) { api_init_def(def, size, &api_instance_defaults,
      sizeof *def); }

const lope_heightfield_def api_heightfield_defaults = {.struct_size = sizeof(lope_heightfield_def), .spacing = 1,
      .rotation = { 0, 0, 0, 1 }};
void lope_heightfield_def_init(lope_heightfield_def *def, size_t size) { api_init_def(def, size,
      &api_heightfield_defaults, sizeof *def); }

const lope_grid_def api_grid_defaults = {.struct_size = sizeof(lope_grid_def), .cell = { 1, 1, 1 }, .rotation = { 0, 0,
      0, 1 }};
void lope_grid_def_init(lope_grid_def *def, size_t size) { api_init_def(def, size, &api_grid_defaults, sizeof *def); }

const lope_query_def api_query_defaults = {.struct_size = sizeof(lope_query_def)};
void lope_query_def_init(lope_query_def *def, size_t size) { api_init_def(def, size, &api_query_defaults,
      sizeof *def); }

const lope_volume_def api_volume_defaults = {.struct_size = sizeof(lope_volume_def), .size = { 1, 1, 1 },
      .rotation = { 0, 0, 0, 1 }};
void lope_volume_def_init(lope_volume_def *def, size_t size) { api_init_def(def, size, &api_volume_defaults,
      sizeof *def); }

const lope_ladder_def api_ladder_defaults = {.struct_size = sizeof(lope_ladder_def), .height = 3, .width = 0.8};
void lope_ladder_def_init(lope_ladder_def *def, size_t size) { api_init_def(def, size, &api_ladder_defaults,
      sizeof *def); }

const lope_spline_def api_spline_defaults = {.struct_size = sizeof(lope_spline_def)};
void lope_spline_def_init(lope_spline_def *def, size_t size) { api_init_def(def, size, &api_spline_defaults,
      sizeof *def); }

const lope_character_def api_character_defaults = {.struct_size = sizeof(lope_character_def), .has_hull = true,
      .up = { 0, 1, 0 }};
void lope_character_def_init(lope_character_def *def, size_t size) { api_init_def(def, size, &api_character_defaults,
      sizeof *def); }

const lope_limbs_def api_limbs_defaults = {.struct_size = sizeof(lope_limbs_def)};
void lope_limbs_def_init(lope_limbs_def *def, size_t size) { api_init_def(def, size, &api_limbs_defaults,
      sizeof *def); }

const lope_scales_def api_scales_defaults = {.struct_size = sizeof(lope_scales_def), .speed = 1, .acceleration = 1,
      .braking = 1, .friction = 1, .air_acceleration = 1, .jump_speed = 1, .gravity = 1};
void lope_scales_def_init(lope_scales_def *def, size_t size) { api_init_def(def, size, &api_scales_defaults,
      sizeof *def); }

const lope_serve_def api_serve_defaults = {.struct_size = sizeof(lope_serve_def), .snapshot_rate = 20,
      .view_distance = 200, .timeout = 10};
void lope_serve_def_init(lope_serve_def *def, size_t size) { api_init_def(def, size, &api_serve_defaults,
      sizeof *def); }

const lope_join_def api_join_defaults = {.struct_size = sizeof(lope_join_def), .accept_rules = true, .smoothing = 0.15,
      .timeout = 10};
void lope_join_def_init(lope_join_def *def, size_t size) { api_init_def(def, size, &api_join_defaults, sizeof *def); }

static lope_status add_collider_add_box(lope_world *world, const lope_box_def *def, uint32_t *id) {
  collide_label *label;
  API_TRY(api_make_label(world, API_LABEL_OF(def), &label));
  lope_status status = api_collider_add_box(world, def, id);
  if (!status) recorder_note_collider(world, *id);
  return api_attach_label(world, status, label, (lope_thing){LOPE_HANDLE_COLLIDER, *id});
}

lope_status lope_collider_add_box(lope_world *world, const lope_box_def *def, lope_collider *added) {
  API_TRY(api_may_change(world));
  lope_box_def own = api_box_defaults;
  API_TRY(api_take_def(&world->error, &own, sizeof own, def));
  uint32_t id = 0;
  lope_status status = add_collider_add_box(world, &own, &id);
  if (added) added->id = status ? 0 : id;
  return api_leave(world, status);
}

static lope_status add_collider_add_sphere(lope_world *world, const lope_sphere_def *def, uint32_t *id) {
  collide_label *label;
  API_TRY(api_make_label(world, API_LABEL_OF(def), &label));
  lope_status status = api_collider_add_sphere(world, def, id);
  if (!status) recorder_note_collider(world, *id);
  return api_attach_label(world, status, label, (lope_thing){LOPE_HANDLE_COLLIDER, *id});
}

lope_status lope_collider_add_sphere(lope_world *world, const lope_sphere_def *def, lope_collider *added) {
  API_TRY(api_may_change(world));
  lope_sphere_def own = api_sphere_defaults;
  API_TRY(api_take_def(&world->error, &own, sizeof own, def));
  uint32_t id = 0;
  lope_status status = add_collider_add_sphere(world, &own, &id);
  if (added) added->id = status ? 0 : id;
  return api_leave(world, status);
}

static lope_status add_collider_add_capsule(lope_world *world, const lope_capsule_def *def, uint32_t *id) {
  collide_label *label;
  API_TRY(api_make_label(world, API_LABEL_OF(def), &label));
  lope_status status = api_collider_add_capsule(world, def, id);
  if (!status) recorder_note_collider(world, *id);
  return api_attach_label(world, status, label, (lope_thing){LOPE_HANDLE_COLLIDER, *id});
}

lope_status lope_collider_add_capsule(lope_world *world, const lope_capsule_def *def, lope_collider *added) {
  API_TRY(api_may_change(world));
  lope_capsule_def own = api_capsule_defaults;
  API_TRY(api_take_def(&world->error, &own, sizeof own, def));
  uint32_t id = 0;
  lope_status status = add_collider_add_capsule(world, &own, &id);
  if (added) added->id = status ? 0 : id;
  return api_leave(world, status);
}

static lope_status add_collider_add_cylinder(lope_world *world, const lope_cylinder_def *def, uint32_t *id) {
  collide_label *label;
  API_TRY(api_make_label(world, API_LABEL_OF(def), &label));
  lope_status status = api_collider_add_cylinder(world, def, id);
  if (!status) recorder_note_collider(world, *id);
  return api_attach_label(world, status, label, (lope_thing){LOPE_HANDLE_COLLIDER, *id});
}

lope_status lope_collider_add_cylinder(lope_world *world, const lope_cylinder_def *def, lope_collider *added) {
  API_TRY(api_may_change(world));
  lope_cylinder_def own = api_cylinder_defaults;
  API_TRY(api_take_def(&world->error, &own, sizeof own, def));
  uint32_t id = 0;
  lope_status status = add_collider_add_cylinder(world, &own, &id);
  if (added) added->id = status ? 0 : id;
  return api_leave(world, status);
}

static lope_status add_collider_add_convex(lope_world *world, const lope_convex_def *def, uint32_t *id) {
  collide_label *label;
  API_TRY(api_make_label(world, API_LABEL_OF(def), &label));
  lope_status status = api_collider_add_convex(world, def, id);
  if (!status) recorder_note_collider(world, *id);
  return api_attach_label(world, status, label, (lope_thing){LOPE_HANDLE_COLLIDER, *id});
}

lope_status lope_collider_add_convex(lope_world *world, const lope_convex_def *def, lope_collider *added) {
  API_TRY(api_may_change(world));
  lope_convex_def own = api_convex_defaults;
  API_TRY(api_take_def(&world->error, &own, sizeof own, def));
  uint32_t id = 0;
  lope_status status = add_collider_add_convex(world, &own, &id);
  if (added) added->id = status ? 0 : id;
  return api_leave(world, status);
}

static lope_status add_collider_add_mesh(lope_world *world, const lope_mesh_def *def, uint32_t *id) {
  collide_label *label;
  API_TRY(api_make_label(world, API_LABEL_OF(def), &label));
  lope_status status = api_collider_add_mesh(world, def, id);
  if (!status) recorder_note_collider(world, *id);
  return api_attach_label(world, status, label, (lope_thing){LOPE_HANDLE_COLLIDER, *id});
}

lope_status lope_collider_add_mesh(lope_world *world, const lope_mesh_def *def, lope_collider *added) {
  API_TRY(api_may_change(world));
  lope_mesh_def own = api_mesh_defaults;
  API_TRY(api_take_def(&world->error, &own, sizeof own, def));
  uint32_t id = 0;
  lope_status status = add_collider_add_mesh(world, &own, &id);
  if (added) added->id = status ? 0 : id;
  return api_leave(world, status);
}

static lope_status add_collider_add_instance(lope_world *world, const lope_instance_def *def, uint32_t *id) {
  collide_label *label;
  API_TRY(api_make_label(world, API_LABEL_OF(def), &label));
  lope_status status = api_collider_add_instance(world, def, id);
  if (!status) recorder_note_collider(world, *id);
  return api_attach_label(world, status, label, (lope_thing){LOPE_HANDLE_COLLIDER, *id});
}

lope_status lope_collider_add_instance(lope_world *world, const lope_instance_def *def, lope_collider *added) {
  API_TRY(api_may_change(world));
  lope_instance_def own = api_instance_defaults;
  API_TRY(api_take_def(&world->error, &own, sizeof own, def));
  uint32_t id = 0;
  lope_status status = add_collider_add_instance(world, &own, &id);
  if (added) added->id = status ? 0 : id;
  return api_leave(world, status);
}

static lope_status add_collider_add_heightfield(lope_world *world, const lope_heightfield_def *def, uint32_t *id) {
  collide_label *label;
  API_TRY(api_make_label(world, API_LABEL_OF(def), &label));
  lope_status status = api_collider_add_heightfield(world, def, id);
  if (!status) recorder_note_collider(world, *id);
  return api_attach_label(world, status, label, (lope_thing){LOPE_HANDLE_COLLIDER, *id});
}

lope_status lope_collider_add_heightfield(lope_world *world, const lope_heightfield_def *def, lope_collider *added) {
  API_TRY(api_may_change(world));
  lope_heightfield_def own = api_heightfield_defaults;
  API_TRY(api_take_def(&world->error, &own, sizeof own, def));
  uint32_t id = 0;
  lope_status status = add_collider_add_heightfield(world, &own, &id);
  if (added) added->id = status ? 0 : id;
  return api_leave(world, status);
}

static lope_status add_collider_add_grid(lope_world *world, const lope_grid_def *def, uint32_t *id) {
  collide_label *label;
  API_TRY(api_make_label(world, API_LABEL_OF(def), &label));
  lope_status status = api_collider_add_grid(world, def, id);
  if (!status) recorder_note_collider(world, *id);
  return api_attach_label(world, status, label, (lope_thing){LOPE_HANDLE_COLLIDER, *id});
}

lope_status lope_collider_add_grid(lope_world *world, const lope_grid_def *def, lope_collider *added) {
  API_TRY(api_may_change(world));
  lope_grid_def own = api_grid_defaults;
  API_TRY(api_take_def(&world->error, &own, sizeof own, def));
  uint32_t id = 0;
  lope_status status = add_collider_add_grid(world, &own, &id);
  if (added) added->id = status ? 0 : id;
  return api_leave(world, status);
}

lope_status lope_collider_teleport(lope_world *world, lope_collider handle, lope_vec3 position,
      const lope_quat *rotation) {
  API_TRY(api_may_change(world));
  lope_status status = api_collider_teleport(world, handle, position, rotation);
  if (!status) note_collider_teleport(world, handle, position, rotation);
  return api_leave(world, status);
}

REPLAY_PLAYER(play_collider_teleport) {
  (void)replay;
  return lope_collider_teleport(world, (lope_collider){at[0].id}, at[1].point, playback_optional_rotation(&at[2]));
}

lope_status lope_collider_set_surface_velocity(lope_world *world, lope_collider handle, lope_vec3 velocity) {
  API_TRY(api_may_change(world));
  lope_status status = api_collider_set_surface_velocity(world, handle, velocity);
  if (!status) note_collider_set_surface_velocity(world, handle, velocity);
  return api_leave(world, status);
}

REPLAY_PLAYER(play_collider_set_surface_velocity) {
  (void)replay;
  return lope_collider_set_surface_velocity(world, (lope_collider){at[0].id}, at[1].point);
}

lope_status lope_collider_remove(lope_world *world, lope_collider handle) {
  API_TRY(api_may_change(world));
  lope_status status = api_collider_remove(world, handle);
  if (!status) note_collider_remove(world, handle);
  return api_leave(world, status);
}

REPLAY_PLAYER(play_collider_remove) {
  (void)replay;
  return lope_collider_remove(world, (lope_collider){at[0].id});
}

lope_status lope_collider_set_cell(lope_world *world, lope_collider handle, uint32_t x, uint32_t y, uint32_t z,
      uint32_t kind) {
  API_TRY(api_may_change(world));
  lope_status status = api_collider_set_cell(world, handle, x, y, z, kind);
  if (!status) note_collider_set_cell(world, handle, x, y, z, kind);
  return api_leave(world, status);
}

REPLAY_PLAYER(play_collider_set_cell) {
  (void)replay;
  return lope_collider_set_cell(world, (lope_collider){at[0].id}, at[1].id, at[2].id, at[3].id, at[4].id);
}

lope_status lope_collider_set_cells(lope_world *world, lope_collider handle, const void *kinds, size_t size) {
  API_TRY(api_may_change(world));
  lope_status status = api_collider_set_cells(world, handle, kinds, size);
  if (!status) note_collider_set_cells(world, handle, kinds, size);
  return api_leave(world, status);
}

REPLAY_PLAYER(play_collider_set_cells) {
  (void)replay;
  return lope_collider_set_cells(world, (lope_collider){at[0].id}, at[1].items, at[1].count);
}

lope_status lope_collider_set_heights(lope_world *world, lope_collider handle, uint32_t column, uint32_t row,
      uint32_t columns, const double *heights, size_t height_count) {
  API_TRY(api_may_change(world));
  lope_status status = api_collider_set_heights(world, handle, column, row, columns, heights, height_count);
  if (!status) note_collider_set_heights(world, handle, column, row, columns, heights, height_count);
  return api_leave(world, status);
}

REPLAY_PLAYER(play_collider_set_heights) {
  (void)replay;
  return lope_collider_set_heights(world, (lope_collider){at[0].id}, at[1].id, at[2].id, at[3].id, at[4].items,
      at[4].count);
}

static lope_status add_volume_add(lope_world *world, const lope_volume_def *def, uint32_t *id) {
  collide_label *label;
  API_TRY(api_make_label(world, API_LABEL_OF(def), &label));
  lope_status status = api_volume_add(world, def, id);
  if (!status) note_volume_add(world, (lope_volume){*id}, def);
  return api_attach_label(world, status, label, (lope_thing){LOPE_HANDLE_VOLUME, *id});
}

lope_status lope_volume_add(lope_world *world, const lope_volume_def *def, lope_volume *added) {
  API_TRY(api_may_change(world));
  lope_volume_def own = api_volume_defaults;
  API_TRY(api_take_def(&world->error, &own, sizeof own, def));
  uint32_t id = 0;
  lope_status status = add_volume_add(world, &own, &id);
  if (added) added->id = status ? 0 : id;
  return api_leave(world, status);
}

REPLAY_PLAYER(play_volume_add) {
  (void)replay;
  lope_volume_def def = api_volume_defaults;
  if (at[1].given) def.center = at[1].point;
  if (at[2].given) def.size = at[2].point;
  if (at[3].given) def.water = at[3].whole;
  if (at[4].given) def.tags = at[4].items, def.tag_count = at[4].count;
  if (at[5].given) def.gait = at[5].name;
  if (at[6].given) def.radius = at[6].number;
  if (at[7].given) def.rotation = at[7].rotation;
  if (at[8].given) def.parent = (lope_collider){at[8].id};
  if (at[9].given) def.drift = at[9].point;
  if (at[10].given) def.up = playback_up(&at[10]);
  return add_volume_add(world, &def, &(uint32_t){at[0].id});
}

lope_status lope_volume_remove(lope_world *world, lope_volume handle) {
  API_TRY(api_may_change(world));
  lope_status status = api_volume_remove(world, handle);
  if (!status) note_volume_remove(world, handle);
  return api_leave(world, status);
}

REPLAY_PLAYER(play_volume_remove) {
  (void)replay;
  return lope_volume_remove(world, (lope_volume){at[0].id});
}

static lope_status add_ladder_add(lope_world *world, const lope_ladder_def *def, uint32_t *id) {
  collide_label *label;
  API_TRY(api_make_label(world, API_LABEL_OF(def), &label));
  lope_status status = api_ladder_add(world, def, id);
  if (!status) note_ladder_add(world, (lope_ladder){*id}, def);
  return api_attach_label(world, status, label, (lope_thing){LOPE_HANDLE_LADDER, *id});
}

lope_status lope_ladder_add(lope_world *world, const lope_ladder_def *def, lope_ladder *added) {
  API_TRY(api_may_change(world));
  lope_ladder_def own = api_ladder_defaults;
  API_TRY(api_take_def(&world->error, &own, sizeof own, def));
  uint32_t id = 0;
  lope_status status = add_ladder_add(world, &own, &id);
  if (added) added->id = status ? 0 : id;
  return api_leave(world, status);
}

REPLAY_PLAYER(play_ladder_add) {
  (void)replay;
  lope_ladder_def def = api_ladder_defaults;
  if (at[1].given) def.position = at[1].point;
  if (at[2].given) def.height = at[2].number;
  if (at[3].given) def.yaw = at[3].number;
  if (at[4].given) def.width = at[4].number;
  if (at[5].given) def.parent = (lope_collider){at[5].id};
  return add_ladder_add(world, &def, &(uint32_t){at[0].id});
}

lope_status lope_ladder_remove(lope_world *world, lope_ladder handle) {
  API_TRY(api_may_change(world));
  lope_status status = api_ladder_remove(world, handle);
  if (!status) note_ladder_remove(world, handle);
  return api_leave(world, status);
}

REPLAY_PLAYER(play_ladder_remove) {
  (void)replay;
  return lope_ladder_remove(world, (lope_ladder){at[0].id});
}

static lope_status add_spline_add(lope_world *world, const lope_spline_def *def, uint32_t *id) {
  collide_label *label;
  API_TRY(api_make_label(world, API_LABEL_OF(def), &label));
  lope_status status = api_spline_add(world, def, id);
  if (!status) note_spline_add(world, (lope_spline){*id}, def);
  return api_attach_label(world, status, label, (lope_thing){LOPE_HANDLE_SPLINE, *id});
}

lope_status lope_spline_add(lope_world *world, const lope_spline_def *def, lope_spline *added) {
  API_TRY(api_may_change(world));
  lope_spline_def own = api_spline_defaults;
  API_TRY(api_take_def(&world->error, &own, sizeof own, def));
  uint32_t id = 0;
  lope_status status = add_spline_add(world, &own, &id);
  if (added) added->id = status ? 0 : id;
  return api_leave(world, status);
}

REPLAY_PLAYER(play_spline_add) {
  (void)replay;
  lope_spline_def def = api_spline_defaults;
  if (at[1].given) def.points = at[1].items, def.point_count = at[1].count;
  if (at[2].given) def.smooth = at[2].whole;
  if (at[3].given) def.closed = at[3].whole;
  if (at[4].given) def.tags = at[4].items, def.tag_count = at[4].count;
  if (at[5].given) def.parent = (lope_collider){at[5].id};
  return add_spline_add(world, &def, &(uint32_t){at[0].id});
}

lope_status lope_spline_remove(lope_world *world, lope_spline handle) {
  API_TRY(api_may_change(world));
  lope_status status = api_spline_remove(world, handle);
  if (!status) note_spline_remove(world, handle);
  return api_leave(world, status);
}

REPLAY_PLAYER(play_spline_remove) {
  (void)replay;
  return lope_spline_remove(world, (lope_spline){at[0].id});
}

static lope_status add_character_spawn(lope_world *world, const lope_character_def *def, uint32_t *id) {
  collide_label *label;
  API_TRY(api_make_label(world, API_LABEL_OF(def), &label));
  lope_status status = api_character_spawn(world, def, id);
  if (!status) note_character_spawn(world, (lope_character){*id}, def);
  return api_attach_label(world, status, label, (lope_thing){LOPE_HANDLE_CHARACTER, *id});
}

lope_status lope_character_spawn(lope_world *world, const lope_character_def *def, lope_character *added) {
  API_TRY(api_may_change(world));
  lope_character_def own = api_character_defaults;
  API_TRY(api_take_def(&world->error, &own, sizeof own, def));
  uint32_t id = 0;
  lope_status status = add_character_spawn(world, &own, &id);
  if (added) added->id = status ? 0 : id;
  return api_leave(world, status);
}

REPLAY_PLAYER(play_character_spawn) {
  (void)replay;
  lope_character_def def = api_character_defaults;
  if (at[1].given) def.rules = world_pack_name(world, at[1].id);
  if (at[2].given) def.position = at[2].point;
  if (at[3].given) def.yaw = at[3].number;
  if (at[4].given) def.solid = at[4].whole;
  if (at[5].given) def.has_hull = at[5].whole;
  if (at[6].given) def.up = at[6].point;
  return add_character_spawn(world, &def, &(uint32_t){at[0].id});
}

lope_status lope_character_remove(lope_world *world, lope_character handle) {
  API_TRY(api_may_change(world));
  lope_status status = api_character_remove(world, handle);
  if (!status) note_character_remove(world, handle);
  return api_leave(world, status);
}

REPLAY_PLAYER(play_character_remove) {
  (void)replay;
  return lope_character_remove(world, (lope_character){at[0].id});
}

lope_status lope_character_teleport(lope_world *world, lope_character handle, lope_vec3 position) {
  API_TRY(api_may_change(world));
  lope_status status = api_character_teleport(world, handle, position);
  if (!status) note_character_teleport(world, handle, position);
  return api_leave(world, status);
}

REPLAY_PLAYER(play_character_teleport) {
  (void)replay;
  return lope_character_teleport(world, (lope_character){at[0].id}, at[1].point);
}

lope_status lope_character_set_velocity(lope_world *world, lope_character handle, lope_vec3 velocity) {
  API_TRY(api_may_change(world));
  lope_status status = api_character_set_velocity(world, handle, velocity);
  if (!status) note_character_set_velocity(world, handle, velocity);
  return api_leave(world, status);
}

REPLAY_PLAYER(play_character_set_velocity) {
  (void)replay;
  return lope_character_set_velocity(world, (lope_character){at[0].id}, at[1].point);
}

lope_status lope_character_set_facing(lope_world *world, lope_character handle, double yaw) {
  API_TRY(api_may_change(world));
  lope_status status = api_character_set_facing(world, handle, yaw);
  if (!status) note_character_set_facing(world, handle, yaw);
  return api_leave(world, status);
}

REPLAY_PLAYER(play_character_set_facing) {
  (void)replay;
  return lope_character_set_facing(world, (lope_character){at[0].id}, at[1].number);
}

lope_status lope_character_set_up(lope_world *world, lope_character handle, lope_vec3 up) {
  API_TRY(api_may_change(world));
  lope_status status = api_character_set_up(world, handle, up);
  if (!status) note_character_set_up(world, handle, up);
  return api_leave(world, status);
}

REPLAY_PLAYER(play_character_set_up) {
  (void)replay;
  return lope_character_set_up(world, (lope_character){at[0].id}, at[1].point);
}

lope_status lope_character_reset_up(lope_world *world, lope_character handle, lope_vec3 up) {
  API_TRY(api_may_change(world));
  lope_status status = api_character_reset_up(world, handle, up);
  if (!status) note_character_reset_up(world, handle, up);
  return api_leave(world, status);
}

REPLAY_PLAYER(play_character_reset_up) {
  (void)replay;
  return lope_character_reset_up(world, (lope_character){at[0].id}, at[1].point);
}

lope_status lope_character_set_enabled(lope_world *world, lope_character handle, bool on) {
  API_TRY(api_may_change(world));
  lope_status status = api_character_set_enabled(world, handle, on);
  if (!status) note_character_set_enabled(world, handle, on);
  return api_leave(world, status);
}

REPLAY_PLAYER(play_character_set_enabled) {
  (void)replay;
  return lope_character_set_enabled(world, (lope_character){at[0].id}, at[1].whole);
}

lope_status lope_character_set_hull(lope_world *world, lope_character handle, double radius, double height) {
  API_TRY(api_may_change(world));
  lope_status status = api_character_set_hull(world, handle, radius, height);
  if (!status) note_character_set_hull(world, handle, radius, height);
  return api_leave(world, status);
}

REPLAY_PLAYER(play_character_set_hull) {
  (void)replay;
  return lope_character_set_hull(world, (lope_character){at[0].id}, at[1].number, at[2].number);
}

lope_status lope_character_set_rules(lope_world *world, lope_character handle, const char *rules) {
  API_TRY(api_may_change(world));
  lope_status status = api_character_set_rules(world, handle, rules);
  if (!status) note_character_set_rules(world, handle, rules);
  return api_leave(world, status);
}

REPLAY_PLAYER(play_character_set_rules) {
  (void)replay;
  return lope_character_set_rules(world, (lope_character){at[0].id}, world_pack_name(world, at[1].id));
}

lope_status lope_character_add_root_motion(lope_world *world, lope_character handle, lope_vec3 delta) {
  API_TRY(api_may_change(world));
  lope_status status = api_character_add_root_motion(world, handle, delta);
  if (!status) note_character_add_root_motion(world, handle, delta);
  return api_leave(world, status);
}

REPLAY_PLAYER(play_character_add_root_motion) {
  (void)replay;
  return lope_character_add_root_motion(world, (lope_character){at[0].id}, at[1].point);
}

lope_status lope_character_add_root_turn(lope_world *world, lope_character handle, double yaw) {
  API_TRY(api_may_change(world));
  lope_status status = api_character_add_root_turn(world, handle, yaw);
  if (!status) note_character_add_root_turn(world, handle, yaw);
  return api_leave(world, status);
}

REPLAY_PLAYER(play_character_add_root_turn) {
  (void)replay;
  return lope_character_add_root_turn(world, (lope_character){at[0].id}, at[1].number);
}

lope_status lope_character_add_tag(lope_world *world, lope_character handle, const char *tag, double seconds) {
  API_TRY(api_may_change(world));
  lope_status status = api_character_add_tag(world, handle, tag, seconds);
  if (api_was_up_to_rules(status)) note_character_add_tag(world, handle, tag, seconds);
  return api_leave(world, status);
}

REPLAY_PLAYER(play_character_add_tag) {
  (void)replay;
  return lope_character_add_tag(world, (lope_character){at[0].id}, at[1].name, at[2].number);
}

lope_status lope_character_remove_tag(lope_world *world, lope_character handle, const char *tag) {
  API_TRY(api_may_change(world));
  lope_status status = api_character_remove_tag(world, handle, tag);
  if (!status) note_character_remove_tag(world, handle, tag);
  return api_leave(world, status);
}

REPLAY_PLAYER(play_character_remove_tag) {
  (void)replay;
  return lope_character_remove_tag(world, (lope_character){at[0].id}, at[1].name);
}

lope_status lope_character_finish(lope_world *world, lope_character handle, const char *state) {
  API_TRY(api_may_change(world));
  lope_status status = api_character_finish(world, handle, state);
  if (!status) note_character_finish(world, handle, state);
  return api_leave(world, status);
}

REPLAY_PLAYER(play_character_finish) {
  (void)replay;
  return lope_character_finish(world, (lope_character){at[0].id}, at[1].name);
}

lope_status lope_character_set_stat(lope_world *world, lope_character handle, const char *stat, double value) {
  API_TRY(api_may_change(world));
  lope_status status = api_character_set_stat(world, handle, stat, value);
  if (!status) note_character_set_stat(world, handle, stat, value);
  return api_leave(world, status);
}

REPLAY_PLAYER(play_character_set_stat) {
  (void)replay;
  return lope_character_set_stat(world, (lope_character){at[0].id}, at[1].name, at[2].number);
}

lope_status lope_character_set_speed_modifier(lope_world *world, lope_character handle, const char *name, double factor,
      double seconds) {
  API_TRY(api_may_change(world));
  lope_status status = api_character_set_speed_modifier(world, handle, name, factor, seconds);
  if (api_was_up_to_rules(status)) note_character_set_speed_modifier(world, handle, name, factor, seconds);
  return api_leave(world, status);
}

REPLAY_PLAYER(play_character_set_speed_modifier) {
  (void)replay;
  return lope_character_set_speed_modifier(world, (lope_character){at[0].id}, at[1].name, at[2].number, at[3].number);
}

lope_status lope_character_set_scales(lope_world *world, lope_character handle, const char *name,
      const lope_scales_def *def, double seconds) {
  API_TRY(api_may_change(world));
  lope_scales_def own = api_scales_defaults;
  API_TRY(api_take_def(&world->error, &own, sizeof own, def));
  lope_status status = api_character_set_scales(world, handle, name, &own, seconds);
  if (api_was_up_to_rules(status)) note_character_set_scales(world, handle, name, &own, seconds);
  return api_leave(world, status);
}

REPLAY_PLAYER(play_character_set_scales) {
  (void)replay;
  lope_scales_def def = api_scales_defaults;
  if (at[2].given) def.speed = at[2].number;
  if (at[3].given) def.acceleration = at[3].number;
  if (at[4].given) def.braking = at[4].number;
  if (at[5].given) def.friction = at[5].number;
  if (at[6].given) def.air_acceleration = at[6].number;
  if (at[7].given) def.jump_speed = at[7].number;
  if (at[8].given) def.gravity = at[8].number;
  return lope_character_set_scales(world, (lope_character){at[0].id}, at[1].name, &def, at[9].number);
}

lope_status lope_character_set_drift(lope_world *world, lope_character handle, const char *name, lope_vec3 velocity,
      double seconds) {
  API_TRY(api_may_change(world));
  lope_status status = api_character_set_drift(world, handle, name, velocity, seconds);
  if (api_was_up_to_rules(status)) note_character_set_drift(world, handle, name, velocity, seconds);
  return api_leave(world, status);
}

REPLAY_PLAYER(play_character_set_drift) {
  (void)replay;
  return lope_character_set_drift(world, (lope_character){at[0].id}, at[1].name, at[2].point, at[3].number);
}

lope_status lope_character_set_gait_override(lope_world *world, lope_character handle, const char *gait) {
  API_TRY(api_may_change(world));
  lope_status status = api_character_set_gait_override(world, handle, gait);
  if (!status) note_character_set_gait_override(world, handle, gait);
  return api_leave(world, status);
}

REPLAY_PLAYER(play_character_set_gait_override) {
  (void)replay;
  return lope_character_set_gait_override(world, (lope_character){at[0].id}, at[1].name);
}

lope_status lope_character_set_var(lope_world *world, lope_character handle, const char *var, const lope_value *value) {
  API_TRY(api_may_change(world));
  lope_status status = api_character_set_var(world, handle, var, value);
  if (!status) note_character_set_var(world, handle, var, value);
  return api_leave(world, status);
}

REPLAY_PLAYER(play_character_set_var) {
  (void)replay;
  return lope_character_set_var(world, (lope_character){at[0].id}, at[1].name, &at[2].value);
}

lope_status lope_world_restore(lope_world *world, const void *save, size_t size) {
  API_TRY(api_may_change(world));
  lope_status status = api_world_restore(world, save, size);
  if (!status) note_world_restore(world, save, size);
  return api_leave(world, status);
}

REPLAY_PLAYER(play_world_restore) {
  (void)replay;
  return lope_world_restore(world, at[0].items, at[0].count);
}

lope_status lope_character_restore(lope_world *world, lope_character handle, const void *save, size_t size) {
  API_TRY(api_may_change(world));
  lope_status status = api_character_restore(world, handle, save, size);
  if (!status) note_character_restore(world, handle, save, size);
  return api_leave(world, status);
}

REPLAY_PLAYER(play_character_restore) {
  (void)replay;
  return lope_character_restore(world, (lope_character){at[0].id}, at[1].items, at[1].count);
}

static lope_status add_character_spawn_saved(lope_world *world, const void *save, size_t size, const char *rules,
      uint32_t *id) {
  lope_status status = api_character_spawn_saved(world, save, size, rules, id);
  if (!status) note_character_spawn_saved(world, (lope_character){*id}, save, size, rules);
  return status;
}

lope_status lope_character_spawn_saved(lope_world *world, const void *save, size_t size, const char *rules,
      lope_character *added) {
  API_TRY(api_may_change(world));
  uint32_t id = 0;
  lope_status status = add_character_spawn_saved(world, save, size, rules, &id);
  if (added) added->id = status ? 0 : id;
  return api_leave(world, status);
}

REPLAY_PLAYER(play_character_spawn_saved) {
  (void)replay;
  return add_character_spawn_saved(world, at[2].items, at[2].count, world_pack_name(world, at[1].id),
      &(uint32_t){at[0].id});
}

lope_status lope_object_move(lope_world *world, lope_object handle, lope_vec3 position, const double *yaw) {
  API_TRY(api_may_change(world));
  lope_status status = api_object_move(world, handle, position, yaw);
  if (!status) note_object_move(world, handle, position, yaw);
  return api_leave(world, status);
}

REPLAY_PLAYER(play_object_move) {
  (void)replay;
  return lope_object_move(world, (lope_object){at[0].id}, at[1].point, playback_optional_number(&at[2]));
}

lope_status lope_object_enable_point(lope_world *world, lope_object handle, size_t index, bool on) {
  API_TRY(api_may_change(world));
  lope_status status = api_object_enable_point(world, handle, index, on);
  if (!status) note_object_enable_point(world, handle, index, on);
  return api_leave(world, status);
}

REPLAY_PLAYER(play_object_enable_point) {
  (void)replay;
  return lope_object_enable_point(world, (lope_object){at[0].id}, at[1].id, at[2].whole);
}

lope_status lope_object_move_component(lope_world *world, lope_object handle, const char *component,
      lope_vec3 position) {
  API_TRY(api_may_change(world));
  lope_status status = api_object_move_component(world, handle, component, position);
  if (!status) note_object_move_component(world, handle, component, position);
  return api_leave(world, status);
}

REPLAY_PLAYER(play_object_move_component) {
  (void)replay;
  return lope_object_move_component(world, (lope_object){at[0].id}, at[1].name, at[2].point);
}

lope_status lope_object_move_socket(lope_world *world, lope_object handle, const char *component, const char *socket,
      lope_vec3 position) {
  API_TRY(api_may_change(world));
  lope_status status = api_object_move_socket(world, handle, component, socket, position);
  if (!status) note_object_move_socket(world, handle, component, socket, position);
  return api_leave(world, status);
}

REPLAY_PLAYER(play_object_move_socket) {
  (void)replay;
  return lope_object_move_socket(world, (lope_object){at[0].id}, at[1].name, at[2].name, at[3].point);
}

lope_status lope_object_remove(lope_world *world, lope_object handle) {
  API_TRY(api_may_change(world));
  lope_status status = api_object_remove(world, handle);
  if (!status) note_object_remove(world, handle);
  return api_leave(world, status);
}

REPLAY_PLAYER(play_object_remove) {
  (void)replay;
  return lope_object_remove(world, (lope_object){at[0].id});
}

const replay_player replay_generated_players[] = {
    {"collider_teleport", "ivq", play_collider_teleport, REPLAY_MOVE},
    {"collider_set_surface_velocity", "iv", play_collider_set_surface_velocity, REPLAY_EDIT},
    {"collider_remove", "i", play_collider_remove, REPLAY_EDIT},
    {"collider_set_cell", "iiiii", play_collider_set_cell, REPLAY_EDIT},
    {"collider_set_cells", "ix", play_collider_set_cells, REPLAY_EDIT},
    {"collider_set_heights", "iiiiD", play_collider_set_heights, REPLAY_EDIT},
    {"volume_add", "ivvbSsnqivq", play_volume_add, REPLAY_EDIT},
    {"volume_remove", "i", play_volume_remove, REPLAY_EDIT},
    {"ladder_add", "ivnnni", play_ladder_add, REPLAY_EDIT},
    {"ladder_remove", "i", play_ladder_remove, REPLAY_EDIT},
    {"spline_add", "iLbbSi", play_spline_add, REPLAY_EDIT},
    {"spline_remove", "i", play_spline_remove, REPLAY_EDIT},
    {"character_spawn", "iivnbbv", play_character_spawn, REPLAY_MOVE},
    {"character_remove", "i", play_character_remove, REPLAY_MOVE},
    {"character_teleport", "iv", play_character_teleport, REPLAY_MOVE},
    {"character_set_velocity", "iv", play_character_set_velocity, REPLAY_MOVE},
    {"character_set_facing", "in", play_character_set_facing, REPLAY_MOVE},
    {"character_set_up", "iv", play_character_set_up, REPLAY_MOVE},
    {"character_reset_up", "iv", play_character_reset_up, REPLAY_MOVE},
    {"character_set_enabled", "ib", play_character_set_enabled, REPLAY_MOVE},
    {"character_set_hull", "inn", play_character_set_hull, REPLAY_MOVE},
    {"character_set_rules", "ii", play_character_set_rules, REPLAY_MOVE},
    {"character_add_root_motion", "iv", play_character_add_root_motion, REPLAY_MOVE},
    {"character_add_root_turn", "in", play_character_add_root_turn, REPLAY_MOVE},
    {"character_add_tag", "isn", play_character_add_tag, REPLAY_MOVE},
    {"character_remove_tag", "is", play_character_remove_tag, REPLAY_MOVE},
    {"character_finish", "is", play_character_finish, REPLAY_MOVE},
    {"character_set_stat", "isn", play_character_set_stat, REPLAY_MOVE},
    {"character_set_speed_modifier", "isnn", play_character_set_speed_modifier, REPLAY_MOVE},
    {"character_set_scales", "isnnnnnnnn", play_character_set_scales, REPLAY_MOVE},
    {"character_set_drift", "isvn", play_character_set_drift, REPLAY_MOVE},
    {"character_set_gait_override", "is", play_character_set_gait_override, REPLAY_MOVE},
    {"character_set_var", "isV", play_character_set_var, REPLAY_MOVE},
    {"world_restore", "x", play_world_restore, REPLAY_RESTORE},
    {"character_restore", "ix", play_character_restore, REPLAY_MOVE},
    {"character_spawn_saved", "iix", play_character_spawn_saved, REPLAY_MOVE},
    {"object_move", "ivn", play_object_move, REPLAY_EDIT},
    {"object_enable_point", "iib", play_object_enable_point, REPLAY_EDIT},
    {"object_move_component", "isv", play_object_move_component, REPLAY_EDIT},
    {"object_move_socket", "issv", play_object_move_socket, REPLAY_EDIT},
    {"object_remove", "i", play_object_remove, REPLAY_EDIT},
    {0},
};
