// The Lua module's methods.
// Generated from src/calls by `./run generate`.
// clang-format off
#include "bind/bind.h"

void bind_set_counters(lua_State *L, const lope_counters *from) {
  bind_set_integer(L, "rule_calls", from->rule_calls);
  bind_set_integer(L, "rule_bytes", from->rule_bytes);
  bind_set_integer(L, "characters", from->characters);
  bind_set_integer(L, "colliders", from->colliders);
}

void bind_read_box_def(lua_State *L, int index, lope_box_def *def) {
  static const bind_option fields[] = {
      {"center", bind_to_vec3, offsetof(lope_box_def, center)},
      {"size", bind_to_vec3, offsetof(lope_box_def, size)},
      {"rotation", bind_to_quat, offsetof(lope_box_def, rotation)},
      {"tags", bind_to_strings, offsetof(lope_box_def, tags)},
      {"parent", bind_to_collider, offsetof(lope_box_def, parent)},
      {"one_way", bind_to_boolean, offsetof(lope_box_def, one_way)},
      {"surface_velocity", bind_to_vec3, offsetof(lope_box_def, surface_velocity)},
      {"mass", bind_to_positive, offsetof(lope_box_def, mass)},
      {"name", bind_to_string, offsetof(lope_box_def, name)},
      {"properties", bind_to_properties, offsetof(lope_box_def, properties)},
      {0},
  };
  lope_box_def_init(def, sizeof *def);
  bind_options_in_order(L, index, fields, def);
}

void bind_read_sphere_def(lua_State *L, int index, lope_sphere_def *def) {
  static const bind_option fields[] = {
      {"center", bind_to_vec3, offsetof(lope_sphere_def, center)},
      {"radius", bind_to_double, offsetof(lope_sphere_def, radius)},
      {"rotation", bind_to_quat, offsetof(lope_sphere_def, rotation)},
      {"tags", bind_to_strings, offsetof(lope_sphere_def, tags)},
      {"parent", bind_to_collider, offsetof(lope_sphere_def, parent)},
      {"one_way", bind_to_boolean, offsetof(lope_sphere_def, one_way)},
      {"surface_velocity", bind_to_vec3, offsetof(lope_sphere_def, surface_velocity)},
      {"mass", bind_to_positive, offsetof(lope_sphere_def, mass)},
      {"name", bind_to_string, offsetof(lope_sphere_def, name)},
      {"properties", bind_to_properties, offsetof(lope_sphere_def, properties)},
      {0},
  };
  lope_sphere_def_init(def, sizeof *def);
  bind_options_in_order(L, index, fields, def);
}

void bind_read_capsule_def(lua_State *L, int index, lope_capsule_def *def) {
  static const bind_option fields[] = {
      {"center", bind_to_vec3, offsetof(lope_capsule_def, center)},
      {"radius", bind_to_double, offsetof(lope_capsule_def, radius)},
      {"height", bind_to_double, offsetof(lope_capsule_def, height)},
      {"rotation", bind_to_quat, offsetof(lope_capsule_def, rotation)},
      {"tags", bind_to_strings, offsetof(lope_capsule_def, tags)},
      {"parent", bind_to_collider, offsetof(lope_capsule_def, parent)},
      {"one_way", bind_to_boolean, offsetof(lope_capsule_def, one_way)},
      {"surface_velocity", bind_to_vec3, offsetof(lope_capsule_def, surface_velocity)},
      {"mass", bind_to_positive, offsetof(lope_capsule_def, mass)},
      {"name", bind_to_string, offsetof(lope_capsule_def, name)},
      {"properties", bind_to_properties, offsetof(lope_capsule_def, properties)},
      {0},
  };
  lope_capsule_def_init(def, sizeof *def);
  bind_options_in_order(L, index, fields, def);
}

void bind_read_cylinder_def(lua_State *L, int index, lope_cylinder_def *def) {
  static const bind_option fields[] = {
      {"center", bind_to_vec3, offsetof(lope_cylinder_def, center)},
      {"radius", bind_to_double, offsetof(lope_cylinder_def, radius)},
      {"height", bind_to_double, offsetof(lope_cylinder_def, height)},
      {"rotation", bind_to_quat, offsetof(lope_cylinder_def, rotation)},
      {"tags", bind_to_strings, offsetof(lope_cylinder_def, tags)},
      {"parent", bind_to_collider, offsetof(lope_cylinder_def, parent)},
      {"one_way", bind_to_boolean, offsetof(lope_cylinder_def, one_way)},
      {"surface_velocity", bind_to_vec3, offsetof(lope_cylinder_def, surface_velocity)},
      {"mass", bind_to_positive, offsetof(lope_cylinder_def, mass)},
      {"name", bind_to_string, offsetof(lope_cylinder_def, name)},
      {"properties", bind_to_properties, offsetof(lope_cylinder_def, properties)},
      {0},
  };
  lope_cylinder_def_init(def, sizeof *def);
  bind_options_in_order(L, index, fields, def);
}

void bind_read_convex_def(lua_State *L, int index, lope_convex_def *def) {
  static const bind_option fields[] = {
      {"points", bind_to_convex_def_points, 0, true},
      {"position", bind_to_vec3, offsetof(lope_convex_def, position)},
      {"rotation", bind_to_quat, offsetof(lope_convex_def, rotation)},
      {"tags", bind_to_strings, offsetof(lope_convex_def, tags)},
      {"parent", bind_to_collider, offsetof(lope_convex_def, parent)},
      {"one_way", bind_to_boolean, offsetof(lope_convex_def, one_way)},
      {"surface_velocity", bind_to_vec3, offsetof(lope_convex_def, surface_velocity)},
      {"mass", bind_to_positive, offsetof(lope_convex_def, mass)},
      {"name", bind_to_string, offsetof(lope_convex_def, name)},
      {"properties", bind_to_properties, offsetof(lope_convex_def, properties)},
      {0},
  };
  lope_convex_def_init(def, sizeof *def);
  bind_options_in_order(L, index, fields, def);
}

void bind_read_mesh_def(lua_State *L, int index, lope_mesh_def *def) {
  static const bind_option fields[] = {
      {"vertices", bind_to_mesh_def_vertices, 0, true},
      {"indices", bind_to_mesh_def_indices, 0, true},
      {"position", bind_to_vec3, offsetof(lope_mesh_def, position)},
      {"surfaces", bind_to_surfaces, offsetof(lope_mesh_def, surfaces)},
      {"surface_of", bind_to_mesh_def_surface_of, 0},
      {"rotation", bind_to_quat, offsetof(lope_mesh_def, rotation)},
      {"tags", bind_to_strings, offsetof(lope_mesh_def, tags)},
      {"parent", bind_to_collider, offsetof(lope_mesh_def, parent)},
      {"one_way", bind_to_boolean, offsetof(lope_mesh_def, one_way)},
      {"surface_velocity", bind_to_vec3, offsetof(lope_mesh_def, surface_velocity)},
      {"mass", bind_to_positive, offsetof(lope_mesh_def, mass)},
      {"name", bind_to_string, offsetof(lope_mesh_def, name)},
      {"properties", bind_to_properties, offsetof(lope_mesh_def, properties)},
      {0},
  };
  lope_mesh_def_init(def, sizeof *def);
  bind_options_in_order(L, index, fields, def);
}

void bind_read_instance_def(lua_State *L, int index, lope_instance_def *def) {
  static const bind_option fields[] = {
      {"of", bind_to_collider, offsetof(lope_instance_def, of), true},
      {"position", bind_to_vec3, offsetof(lope_instance_def, position)},
      {"scale", bind_to_scale, offsetof(lope_instance_def, scale)},
      {"rotation", bind_to_quat, offsetof(lope_instance_def, rotation)},
      {"tags", bind_to_strings, offsetof(lope_instance_def, tags)},
      {"parent", bind_to_collider, offsetof(lope_instance_def, parent)},
      {"one_way", bind_to_boolean, offsetof(lope_instance_def, one_way)},
      {"surface_velocity", bind_to_vec3, offsetof(lope_instance_def, surface_velocity)},
      {"mass", bind_to_positive, offsetof(lope_instance_def, mass)},
      {"name", bind_to_string, offsetof(lope_instance_def, name)},
      {"properties", bind_to_properties, offsetof(lope_instance_def, properties)},
      {0},
  };
  lope_instance_def_init(def, sizeof *def);
  bind_options_in_order(L, index, fields, def);
}

void bind_read_heightfield_def(lua_State *L, int index, lope_heightfield_def *def) {
  static const bind_option fields[] = {
      {"position", bind_to_vec3, offsetof(lope_heightfield_def, position)},
      {"spacing", bind_to_double, offsetof(lope_heightfield_def, spacing)},
      {"columns", bind_to_count, offsetof(lope_heightfield_def, columns), true},
      {"heights", bind_to_heightfield_def_heights, 0, true},
      {"surfaces", bind_to_surfaces, offsetof(lope_heightfield_def, surfaces)},
      {"surface_of", bind_to_heightfield_def_surface_of, 0},
      {"rotation", bind_to_quat, offsetof(lope_heightfield_def, rotation)},
      {"tags", bind_to_strings, offsetof(lope_heightfield_def, tags)},
      {"parent", bind_to_collider, offsetof(lope_heightfield_def, parent)},
      {"one_way", bind_to_boolean, offsetof(lope_heightfield_def, one_way)},
      {"surface_velocity", bind_to_vec3, offsetof(lope_heightfield_def, surface_velocity)},
      {"mass", bind_to_positive, offsetof(lope_heightfield_def, mass)},
      {"name", bind_to_string, offsetof(lope_heightfield_def, name)},
      {"properties", bind_to_properties, offsetof(lope_heightfield_def, properties)},
      {0},
  };
  lope_heightfield_def_init(def, sizeof *def);
  bind_options_in_order(L, index, fields, def);
}

void bind_read_grid_def(lua_State *L, int index, lope_grid_def *def) {
  static const bind_option fields[] = {
      {"position", bind_to_vec3, offsetof(lope_grid_def, position)},
      {"cell", bind_to_scale, offsetof(lope_grid_def, cell)},
      {"count", bind_to_grid_def_count, 0, true},
      {"kinds", bind_to_grid_def_kinds, 0},
      {"rotation", bind_to_quat, offsetof(lope_grid_def, rotation)},
      {"tags", bind_to_strings, offsetof(lope_grid_def, tags)},
      {"parent", bind_to_collider, offsetof(lope_grid_def, parent)},
      {"one_way", bind_to_boolean, offsetof(lope_grid_def, one_way)},
      {"surface_velocity", bind_to_vec3, offsetof(lope_grid_def, surface_velocity)},
      {"mass", bind_to_positive, offsetof(lope_grid_def, mass)},
      {"name", bind_to_string, offsetof(lope_grid_def, name)},
      {"properties", bind_to_properties, offsetof(lope_grid_def, properties)},
      {0},
  };
  lope_grid_def_init(def, sizeof *def);
  bind_options_in_order(L, index, fields, def);
}

void bind_read_query_def(lua_State *L, int index, lope_query_def *def) {
  static const bind_option fields[] = {
      {"center", bind_to_vec3, offsetof(lope_query_def, center)},
      {"radius", bind_to_double, offsetof(lope_query_def, radius)},
      {"height", bind_to_double, offsetof(lope_query_def, height)},
      {"ignore", bind_to_strings, offsetof(lope_query_def, ignore)},
      {"characters", bind_to_boolean, offsetof(lope_query_def, characters)},
      {0},
  };
  lope_query_def_init(def, sizeof *def);
  bind_options_in_order(L, index, fields, def);
}

void bind_set_hit(lua_State *L, const lope_hit *from) {
  bind_set_number(L, "distance", from->distance);
  bind_set_vector(L, "position", from->position);
  bind_set_vector(L, "normal", from->normal);
  bind_set_handle(L, "collider", BIND_COLLIDER, from->collider.id);
  bind_set_handle(L, "character", BIND_CHARACTER, from->character.id);
  bind_set_integer(L, "surface", from->surface);
  bind_set_tags(L, "tags", from->tags);
}

void bind_read_volume_def(lua_State *L, int index, lope_volume_def *def) {
  static const bind_option fields[] = {
      {"center", bind_to_vec3, offsetof(lope_volume_def, center)},
      {"size", bind_to_vec3, offsetof(lope_volume_def, size)},
      {"water", bind_to_boolean, offsetof(lope_volume_def, water)},
      {"tags", bind_to_strings, offsetof(lope_volume_def, tags)},
      {"gait", bind_to_string, offsetof(lope_volume_def, gait)},
      {"radius", bind_to_double, offsetof(lope_volume_def, radius)},
      {"rotation", bind_to_quat, offsetof(lope_volume_def, rotation)},
      {"parent", bind_to_collider, offsetof(lope_volume_def, parent)},
      {"drift", bind_to_vec3, offsetof(lope_volume_def, drift)},
      {"up", bind_to_up, offsetof(lope_volume_def, up)},
      {"name", bind_to_string, offsetof(lope_volume_def, name)},
      {"properties", bind_to_properties, offsetof(lope_volume_def, properties)},
      {0},
  };
  lope_volume_def_init(def, sizeof *def);
  bind_options_in_order(L, index, fields, def);
}

void bind_set_volume_def(lua_State *L, const lope_volume_def *from) {
  bind_set_vector(L, "center", from->center);
  bind_set_vector(L, "size", from->size);
  bind_set_boolean(L, "water", from->water);
  bind_set_strings(L, "tags", from->tags, from->tag_count);
  bind_set_string(L, "gait", from->gait);
  bind_set_number(L, "radius", from->radius);
  bind_set_rotation(L, "rotation", from->rotation);
  bind_set_handle(L, "parent", BIND_COLLIDER, from->parent.id);
  bind_set_vector(L, "drift", from->drift);
  bind_set_up(L, "up", from->up);
  bind_set_string(L, "name", from->name);
  bind_set_properties(L, "properties", from->properties, from->property_count);
}

void bind_read_ladder_def(lua_State *L, int index, lope_ladder_def *def) {
  static const bind_option fields[] = {
      {"position", bind_to_vec3, offsetof(lope_ladder_def, position)},
      {"height", bind_to_double, offsetof(lope_ladder_def, height)},
      {"yaw", bind_to_double, offsetof(lope_ladder_def, yaw)},
      {"width", bind_to_double, offsetof(lope_ladder_def, width)},
      {"parent", bind_to_collider, offsetof(lope_ladder_def, parent)},
      {"name", bind_to_string, offsetof(lope_ladder_def, name)},
      {"properties", bind_to_properties, offsetof(lope_ladder_def, properties)},
      {0},
  };
  lope_ladder_def_init(def, sizeof *def);
  bind_options_in_order(L, index, fields, def);
}

void bind_set_ladder_def(lua_State *L, const lope_ladder_def *from) {
  bind_set_vector(L, "position", from->position);
  bind_set_number(L, "height", from->height);
  bind_set_number(L, "yaw", from->yaw);
  bind_set_number(L, "width", from->width);
  bind_set_handle(L, "parent", BIND_COLLIDER, from->parent.id);
  bind_set_string(L, "name", from->name);
  bind_set_properties(L, "properties", from->properties, from->property_count);
}

void bind_read_spline_def(lua_State *L, int index, lope_spline_def *def) {
  static const bind_option fields[] = {
      {"points", bind_to_points, offsetof(lope_spline_def, points), true},
      {"smooth", bind_to_boolean, offsetof(lope_spline_def, smooth)},
      {"closed", bind_to_boolean, offsetof(lope_spline_def, closed)},
      {"tags", bind_to_strings, offsetof(lope_spline_def, tags)},
      {"parent", bind_to_collider, offsetof(lope_spline_def, parent)},
      {"name", bind_to_string, offsetof(lope_spline_def, name)},
      {"properties", bind_to_properties, offsetof(lope_spline_def, properties)},
      {0},
  };
  lope_spline_def_init(def, sizeof *def);
  bind_options_in_order(L, index, fields, def);
}

void bind_set_spline_def(lua_State *L, const lope_spline_def *from) {
  bind_set_points(L, "points", from->points, from->point_count);
  bind_set_boolean(L, "smooth", from->smooth);
  bind_set_boolean(L, "closed", from->closed);
  bind_set_strings(L, "tags", from->tags, from->tag_count);
  bind_set_handle(L, "parent", BIND_COLLIDER, from->parent.id);
  bind_set_string(L, "name", from->name);
  bind_set_properties(L, "properties", from->properties, from->property_count);
}

void bind_read_character_def(lua_State *L, int index, lope_character_def *def) {
  static const bind_option fields[] = {
      {"position", bind_to_vec3, offsetof(lope_character_def, position)},
      {"yaw", bind_to_double, offsetof(lope_character_def, yaw)},
      {"rules", bind_to_string, offsetof(lope_character_def, rules)},
      {"solid", bind_to_boolean, offsetof(lope_character_def, solid)},
      {"has_hull", bind_to_boolean, offsetof(lope_character_def, has_hull)},
      {"up", bind_to_direction, offsetof(lope_character_def, up)},
      {"name", bind_to_string, offsetof(lope_character_def, name)},
      {"properties", bind_to_properties, offsetof(lope_character_def, properties)},
      {0},
  };
  lope_character_def_init(def, sizeof *def);
  bind_options_in_order(L, index, fields, def);
}

void bind_set_snapshot(lua_State *L, const lope_snapshot *from) {
  bind_set_vector(L, "position", from->position);
  bind_set_vector(L, "render_position", from->render_position);
  bind_set_vector(L, "velocity", from->velocity);
  bind_set_number(L, "facing", from->facing);
  bind_set_rotation(L, "rotation", from->rotation);
  bind_set_rotation(L, "render_rotation", from->render_rotation);
  bind_set_vector(L, "up", from->up);
  bind_set_rotation(L, "frame", from->frame);
  bind_set_rotation(L, "render_frame", from->render_frame);
  bind_set_number(L, "planar_speed", from->planar_speed);
  bind_set_metres(L, "radius", from->radius);
  bind_set_metres(L, "height", from->height);
  bind_set_metres(L, "eye_height", from->eye_height);
  bind_set_metres(L, "render_eye_height", from->render_eye_height);
  bind_set_boolean(L, "grounded", from->grounded);
  bind_set_boolean(L, "crouched", from->crouched);
  bind_set_boolean(L, "enabled", from->enabled);
  bind_set_number(L, "immersion", from->immersion);
  bind_set_string(L, "motion", from->motion);
  bind_set_string(L, "state", from->state);
  bind_set_string(L, "gait", from->gait);
  bind_set_string(L, "queued_gait", from->queued_gait);
}

void bind_set_contact(lua_State *L, const lope_contact *from) {
  bind_set_handle(L, "collider", BIND_COLLIDER, from->collider.id);
  bind_set_handle(L, "character", BIND_CHARACTER, from->character.id);
  bind_set_vector(L, "position", from->position);
  bind_set_vector(L, "normal", from->normal);
  bind_set_number(L, "speed", from->speed);
  bind_set_integer(L, "surface", from->surface);
}

void bind_set_blend_values(lua_State *L, const lope_blend_values *from) {
  bind_set_vector(L, "velocity", from->velocity);
  bind_set_vector(L, "acceleration", from->acceleration);
  bind_set_number(L, "turn_rate", from->turn_rate);
  bind_set_number(L, "slope", from->slope);
  bind_set_number(L, "side_slope", from->side_slope);
}

void bind_set_prediction(lua_State *L, const lope_prediction *from) {
  bind_set_number(L, "seconds", from->seconds);
  bind_set_vector(L, "position", from->position);
  bind_set_vector(L, "velocity", from->velocity);
  bind_set_number(L, "facing", from->facing);
  bind_set_rotation(L, "rotation", from->rotation);
  bind_set_boolean(L, "grounded", from->grounded);
}

void bind_read_limbs_def(lua_State *L, int index, lope_limbs_def *def) {
  static const bind_option fields[] = {
      {"left_foot", bind_to_vec3, offsetof(lope_limbs_def, left_foot)},
      {"right_foot", bind_to_vec3, offsetof(lope_limbs_def, right_foot)},
      {"hand_spacing", bind_to_double, offsetof(lope_limbs_def, hand_spacing)},
      {"hand_height", bind_to_double, offsetof(lope_limbs_def, hand_height)},
      {"rung_spacing", bind_to_double, offsetof(lope_limbs_def, rung_spacing)},
      {0},
  };
  lope_limbs_def_init(def, sizeof *def);
  bind_options_in_order(L, index, fields, def);
}

void bind_read_scales_def(lua_State *L, int index, lope_scales_def *def) {
  static const bind_option fields[] = {
      {"speed", bind_to_double, offsetof(lope_scales_def, speed)},
      {"acceleration", bind_to_double, offsetof(lope_scales_def, acceleration)},
      {"braking", bind_to_double, offsetof(lope_scales_def, braking)},
      {"friction", bind_to_double, offsetof(lope_scales_def, friction)},
      {"air_acceleration", bind_to_double, offsetof(lope_scales_def, air_acceleration)},
      {"jump_speed", bind_to_double, offsetof(lope_scales_def, jump_speed)},
      {"gravity", bind_to_double, offsetof(lope_scales_def, gravity)},
      {0},
  };
  lope_scales_def_init(def, sizeof *def);
  bind_options_in_order(L, index, fields, def);
}

void bind_set_replay_info(lua_State *L, const lope_replay_info *from) {
  bind_set_string(L, "version", from->version);
  bind_set_integer(L, "revision", from->revision);
  bind_set_integer(L, "first_tick", from->first_tick);
  bind_set_integer(L, "tick_count", from->tick_count);
  bind_set_integer(L, "ticks_played", from->ticks_played);
  bind_set_boolean(L, "cut_off", from->cut_off);
}

void bind_read_serve_def(lua_State *L, int index, lope_serve_def *def) {
  static const bind_option fields[] = {
      {"requests", bind_to_strings, offsetof(lope_serve_def, requests)},
      {"vars", bind_to_strings, offsetof(lope_serve_def, vars)},
      {"snapshot_rate", bind_to_double, offsetof(lope_serve_def, snapshot_rate)},
      {"view_distance", bind_to_double, offsetof(lope_serve_def, view_distance)},
      {"timeout", bind_to_double, offsetof(lope_serve_def, timeout)},
      {0},
  };
  lope_serve_def_init(def, sizeof *def);
  bind_options_in_order(L, index, fields, def);
}

void bind_read_join_def(lua_State *L, int index, lope_join_def *def) {
  static const bind_option fields[] = {
      {"accept_rules", bind_to_boolean, offsetof(lope_join_def, accept_rules)},
      {"smoothing", bind_to_double, offsetof(lope_join_def, smoothing)},
      {"timeout", bind_to_double, offsetof(lope_join_def, timeout)},
      {0},
  };
  lope_join_def_init(def, sizeof *def);
  bind_options_in_order(L, index, fields, def);
}

void bind_set_connection_info(lua_State *L, const lope_connection_info *from) {
  bind_set_integer(L, "bytes_sent", from->bytes_sent);
  bind_set_integer(L, "bytes_received", from->bytes_received);
  bind_set_integer(L, "packets_refused", from->packets_refused);
  bind_set_integer(L, "missed_commands", from->missed_commands);
  bind_set_integer(L, "corrections", from->corrections);
  bind_set_number(L, "lead", from->lead);
  bind_set_number(L, "delay", from->delay);
  bind_set_integer(L, "events_dropped", from->events_dropped);
}

static int bind_world_update(lua_State *L) {
  bind_self(L);
  int at = 2;
  double seconds = bind_number(L, at++, "seconds");
  uint32_t result = {0};
  bind_check(L, lope_world_update(bind_core(L), seconds, &result));
  lua_pushinteger(L, (lua_Integer)result);
  return 1;
}

static int bind_world_step(lua_State *L) {
  bind_self(L);
  int at = 2;
  uint32_t ticks = lua_isnoneornil(L, at) ? (at++, 1) : bind_count(L, at++, "ticks");
  return bind_check(L, lope_world_step(bind_core(L), ticks));
}

static int bind_world_reload(lua_State *L) {
  bind_self(L);
  return bind_outcome(L, lope_world_reload(bind_core(L)));
}

static int bind_world_load_rules(lua_State *L) {
  bind_self(L);
  int at = 2;
  const char *rules = bind_string(L, at++, "rules");
  return bind_outcome(L, lope_world_load_rules(bind_core(L), rules));
}

static int bind_world_counters(lua_State *L) {
  bind_self(L);
  lope_counters result;
  bind_check(L, lope_world_counters(bind_core(L), &result, sizeof result));
  bind_pin(L);
  lua_newtable(L);
  bind_set_counters(L, &result);
  return bind_unpin(L, 1);
}

static int bind_world_add_box(lua_State *L) {
  bind_self(L);
  int at = 2;
  lope_box_def def;
  bind_read_box_def(L, at, &def);
  lope_collider result = {0};
  bind_check(L, lope_collider_add_box(bind_core(L), &def, &result));
  return bind_added(L, BIND_COLLIDER, result.id);
}

static int bind_world_add_sphere(lua_State *L) {
  bind_self(L);
  int at = 2;
  lope_sphere_def def;
  bind_read_sphere_def(L, at, &def);
  lope_collider result = {0};
  bind_check(L, lope_collider_add_sphere(bind_core(L), &def, &result));
  return bind_added(L, BIND_COLLIDER, result.id);
}

static int bind_world_add_capsule(lua_State *L) {
  bind_self(L);
  int at = 2;
  lope_capsule_def def;
  bind_read_capsule_def(L, at, &def);
  lope_collider result = {0};
  bind_check(L, lope_collider_add_capsule(bind_core(L), &def, &result));
  return bind_added(L, BIND_COLLIDER, result.id);
}

static int bind_world_add_cylinder(lua_State *L) {
  bind_self(L);
  int at = 2;
  lope_cylinder_def def;
  bind_read_cylinder_def(L, at, &def);
  lope_collider result = {0};
  bind_check(L, lope_collider_add_cylinder(bind_core(L), &def, &result));
  return bind_added(L, BIND_COLLIDER, result.id);
}

static int bind_world_add_convex(lua_State *L) {
  bind_self(L);
  int at = 2;
  lope_convex_def def;
  bind_read_convex_def(L, at, &def);
  lope_collider result = {0};
  bind_check(L, lope_collider_add_convex(bind_core(L), &def, &result));
  return bind_added(L, BIND_COLLIDER, result.id);
}

static int bind_world_add_mesh(lua_State *L) {
  bind_self(L);
  int at = 2;
  lope_mesh_def def;
  bind_read_mesh_def(L, at, &def);
  lope_collider result = {0};
  bind_check(L, lope_collider_add_mesh(bind_core(L), &def, &result));
  return bind_added(L, BIND_COLLIDER, result.id);
}

static int bind_world_add_instance(lua_State *L) {
  bind_self(L);
  int at = 2;
  lope_instance_def def;
  bind_read_instance_def(L, at, &def);
  lope_collider result = {0};
  bind_check(L, lope_collider_add_instance(bind_core(L), &def, &result));
  return bind_added(L, BIND_COLLIDER, result.id);
}

static int bind_world_add_heightfield(lua_State *L) {
  bind_self(L);
  int at = 2;
  lope_heightfield_def def;
  bind_read_heightfield_def(L, at, &def);
  lope_collider result = {0};
  bind_check(L, lope_collider_add_heightfield(bind_core(L), &def, &result));
  return bind_added(L, BIND_COLLIDER, result.id);
}

static int bind_world_add_grid(lua_State *L) {
  bind_self(L);
  int at = 2;
  lope_grid_def def;
  bind_read_grid_def(L, at, &def);
  lope_collider result = {0};
  bind_check(L, lope_collider_add_grid(bind_core(L), &def, &result));
  return bind_added(L, BIND_COLLIDER, result.id);
}

static int bind_collider_move(lua_State *L) {
  lope_collider self = {bind_self(L)->id};
  int at = 2;
  lope_vec3 position = bind_vec3_arguments(L, &at, "position");
  const lope_quat *rotation = bind_quat_or_nil(L, &at, "rotation", &(lope_quat){0});
  return bind_check(L, lope_collider_move(bind_core(L), self, position, rotation));
}

static int bind_collider_teleport(lua_State *L) {
  lope_collider self = {bind_self(L)->id};
  int at = 2;
  lope_vec3 position = bind_vec3_arguments(L, &at, "position");
  const lope_quat *rotation = bind_quat_or_nil(L, &at, "rotation", &(lope_quat){0});
  return bind_check(L, lope_collider_teleport(bind_core(L), self, position, rotation));
}

static int bind_collider_set_surface_velocity(lua_State *L) {
  lope_collider self = {bind_self(L)->id};
  int at = 2;
  lope_vec3 velocity = bind_vec3_arguments(L, &at, "velocity");
  return bind_check(L, lope_collider_set_surface_velocity(bind_core(L), self, velocity));
}

static int bind_collider_remove(lua_State *L) {
  lope_collider self = {bind_self(L)->id};
  return bind_removed(L, lope_collider_remove(bind_core(L), self));
}

static int bind_collider_cell(lua_State *L) {
  lope_collider self = {bind_self(L)->id};
  int at = 2;
  uint32_t x = bind_count(L, at++, "x");
  uint32_t y = bind_count(L, at++, "y");
  uint32_t z = bind_count(L, at++, "z");
  uint32_t result = {0};
  bind_check(L, lope_collider_cell(bind_core(L), self, x, y, z, &result));
  lua_pushinteger(L, (lua_Integer)result);
  return 1;
}

static int bind_collider_set_cell(lua_State *L) {
  lope_collider self = {bind_self(L)->id};
  int at = 2;
  uint32_t x = bind_count(L, at++, "x");
  uint32_t y = bind_count(L, at++, "y");
  uint32_t z = bind_count(L, at++, "z");
  uint32_t kind = bind_count(L, at++, "kind");
  return bind_check(L, lope_collider_set_cell(bind_core(L), self, x, y, z, kind));
}

static int bind_collider_position(lua_State *L) {
  lope_collider self = {bind_self(L)->id};
  lope_collider_info result;
  bind_check(L, lope_collider_get(bind_core(L), self, &result, sizeof result));
  bind_push_xyz(L, result.pose.position);
  return 3;
}

static int bind_collider_rotation(lua_State *L) {
  lope_collider self = {bind_self(L)->id};
  lope_collider_info result;
  bind_check(L, lope_collider_get(bind_core(L), self, &result, sizeof result));
  bind_push_xyzw(L, result.pose.rotation);
  return 4;
}

static int bind_collider_render_position(lua_State *L) {
  lope_collider self = {bind_self(L)->id};
  lope_collider_info result;
  bind_check(L, lope_collider_get(bind_core(L), self, &result, sizeof result));
  bind_push_xyz(L, result.render_pose.position);
  return 3;
}

static int bind_collider_render_rotation(lua_State *L) {
  lope_collider self = {bind_self(L)->id};
  lope_collider_info result;
  bind_check(L, lope_collider_get(bind_core(L), self, &result, sizeof result));
  bind_push_xyzw(L, result.render_pose.rotation);
  return 4;
}

static int bind_collider_tags(lua_State *L) {
  lope_collider self = {bind_self(L)->id};
  lope_collider_info result;
  bind_check(L, lope_collider_get(bind_core(L), self, &result, sizeof result));
  bind_pin(L);
  bind_push_strings(L, result.tags, result.tag_count);
  return bind_unpin(L, 1);
}

static int bind_scene_notes(lua_State *L) {
  lope_scene self = {bind_self(L)->id};
  lope_notes result = {0};
  bind_check(L, lope_scene_notes(bind_core(L), self, &result));
  bind_pin(L);
  bind_push_notes(L, result);
  return bind_unpin(L, 1);
}

static int bind_scene_reload(lua_State *L) {
  lope_scene self = {bind_self(L)->id};
  return bind_outcome(L, lope_scene_reload(bind_core(L), self));
}

static int bind_scene_remove(lua_State *L) {
  lope_scene self = {bind_self(L)->id};
  return bind_removed(L, lope_scene_remove(bind_core(L), self));
}

static int bind_world_add_volume(lua_State *L) {
  bind_self(L);
  int at = 2;
  lope_volume_def def;
  bind_read_volume_def(L, at, &def);
  lope_volume result = {0};
  bind_check(L, lope_volume_add(bind_core(L), &def, &result));
  return bind_added(L, BIND_VOLUME, result.id);
}

static int bind_volume_info(lua_State *L) {
  lope_volume self = {bind_self(L)->id};
  lope_volume_def result;
  bind_check(L, lope_volume_get(bind_core(L), self, &result, sizeof result));
  bind_pin(L);
  lua_newtable(L);
  bind_set_volume_def(L, &result);
  return bind_unpin(L, 1);
}

static int bind_volume_remove(lua_State *L) {
  lope_volume self = {bind_self(L)->id};
  return bind_removed(L, lope_volume_remove(bind_core(L), self));
}

static int bind_world_add_ladder(lua_State *L) {
  bind_self(L);
  int at = 2;
  lope_ladder_def def;
  bind_read_ladder_def(L, at, &def);
  lope_ladder result = {0};
  bind_check(L, lope_ladder_add(bind_core(L), &def, &result));
  return bind_added(L, BIND_LADDER, result.id);
}

static int bind_ladder_info(lua_State *L) {
  lope_ladder self = {bind_self(L)->id};
  lope_ladder_def result;
  bind_check(L, lope_ladder_get(bind_core(L), self, &result, sizeof result));
  bind_pin(L);
  lua_newtable(L);
  bind_set_ladder_def(L, &result);
  return bind_unpin(L, 1);
}

static int bind_ladder_remove(lua_State *L) {
  lope_ladder self = {bind_self(L)->id};
  return bind_removed(L, lope_ladder_remove(bind_core(L), self));
}

static int bind_world_add_spline(lua_State *L) {
  bind_self(L);
  int at = 2;
  lope_spline_def def;
  bind_read_spline_def(L, at, &def);
  lope_spline result = {0};
  bind_check(L, lope_spline_add(bind_core(L), &def, &result));
  return bind_added(L, BIND_SPLINE, result.id);
}

static int bind_spline_info(lua_State *L) {
  lope_spline self = {bind_self(L)->id};
  lope_spline_def result;
  bind_check(L, lope_spline_get(bind_core(L), self, &result, sizeof result));
  bind_pin(L);
  lua_newtable(L);
  bind_set_spline_def(L, &result);
  return bind_unpin(L, 1);
}

static int bind_spline_length(lua_State *L) {
  lope_spline self = {bind_self(L)->id};
  double result = {0};
  bind_check(L, lope_spline_length(bind_core(L), self, &result));
  lua_pushnumber(L, result);
  return 1;
}

static int bind_spline_along(lua_State *L) {
  lope_spline self = {bind_self(L)->id};
  int at = 2;
  lope_vec3 place = bind_vec3_arguments(L, &at, "place");
  double result = {0};
  bind_check(L, lope_spline_along(bind_core(L), self, place, &result));
  lua_pushnumber(L, result);
  return 1;
}

static int bind_spline_remove(lua_State *L) {
  lope_spline self = {bind_self(L)->id};
  return bind_removed(L, lope_spline_remove(bind_core(L), self));
}

static int bind_world_spawn(lua_State *L) {
  bind_self(L);
  int at = 2;
  lope_character_def def;
  bind_read_character_def(L, at, &def);
  lope_character result = {0};
  if (bind_failed(L, lope_character_spawn(bind_core(L), &def, &result))) return 2;
  return bind_added(L, BIND_CHARACTER, result.id);
}

static int bind_character_teleport(lua_State *L) {
  lope_character self = {bind_self(L)->id};
  int at = 2;
  lope_vec3 position = bind_vec3_arguments(L, &at, "position");
  return bind_check(L, lope_character_teleport(bind_core(L), self, position));
}

static int bind_character_set_velocity(lua_State *L) {
  lope_character self = {bind_self(L)->id};
  int at = 2;
  lope_vec3 velocity = bind_vec3_arguments(L, &at, "velocity");
  return bind_check(L, lope_character_set_velocity(bind_core(L), self, velocity));
}

static int bind_character_set_facing(lua_State *L) {
  lope_character self = {bind_self(L)->id};
  int at = 2;
  double yaw = bind_number(L, at++, "yaw");
  return bind_check(L, lope_character_set_facing(bind_core(L), self, yaw));
}

static int bind_character_set_up(lua_State *L) {
  lope_character self = {bind_self(L)->id};
  int at = 2;
  lope_vec3 up = bind_vec3_arguments(L, &at, "up");
  return bind_check(L, lope_character_set_up(bind_core(L), self, up));
}

static int bind_character_reset_up(lua_State *L) {
  lope_character self = {bind_self(L)->id};
  int at = 2;
  lope_vec3 up = bind_vec3_arguments(L, &at, "up");
  return bind_check(L, lope_character_reset_up(bind_core(L), self, up));
}

static int bind_character_set_enabled(lua_State *L) {
  lope_character self = {bind_self(L)->id};
  int at = 2;
  bool on = bind_boolean(L, at++, "on");
  return bind_check(L, lope_character_set_enabled(bind_core(L), self, on));
}

static int bind_character_set_hull(lua_State *L) {
  lope_character self = {bind_self(L)->id};
  int at = 2;
  double radius = lua_isnoneornil(L, at) ? (at++, 0) : bind_number(L, at++, "radius");
  double height = lua_isnoneornil(L, at) ? (at++, 0) : bind_number(L, at++, "height");
  return bind_check(L, lope_character_set_hull(bind_core(L), self, radius, height));
}

static int bind_character_set_rules(lua_State *L) {
  lope_character self = {bind_self(L)->id};
  int at = 2;
  const char *rules = bind_optional_string(L, at++, "rules");
  return bind_outcome(L, lope_character_set_rules(bind_core(L), self, rules));
}

static int bind_character_add_root_motion(lua_State *L) {
  lope_character self = {bind_self(L)->id};
  int at = 2;
  lope_vec3 delta = bind_vec3_arguments(L, &at, "delta");
  return bind_check(L, lope_character_add_root_motion(bind_core(L), self, delta));
}

static int bind_character_add_root_turn(lua_State *L) {
  lope_character self = {bind_self(L)->id};
  int at = 2;
  double yaw = bind_number(L, at++, "yaw");
  return bind_check(L, lope_character_add_root_turn(bind_core(L), self, yaw));
}

static int bind_character_position(lua_State *L) {
  lope_character self = {bind_self(L)->id};
  lope_snapshot result;
  bind_check(L, lope_character_snapshot(bind_core(L), self, &result, sizeof result));
  bind_push_xyz(L, result.position);
  return 3;
}

static int bind_character_render_position(lua_State *L) {
  lope_character self = {bind_self(L)->id};
  lope_snapshot result;
  bind_check(L, lope_character_snapshot(bind_core(L), self, &result, sizeof result));
  bind_push_xyz(L, result.render_position);
  return 3;
}

static int bind_character_velocity(lua_State *L) {
  lope_character self = {bind_self(L)->id};
  lope_snapshot result;
  bind_check(L, lope_character_snapshot(bind_core(L), self, &result, sizeof result));
  bind_push_xyz(L, result.velocity);
  return 3;
}

static int bind_character_facing(lua_State *L) {
  lope_character self = {bind_self(L)->id};
  lope_snapshot result;
  bind_check(L, lope_character_snapshot(bind_core(L), self, &result, sizeof result));
  lua_pushnumber(L, result.facing);
  return 1;
}

static int bind_character_rotation(lua_State *L) {
  lope_character self = {bind_self(L)->id};
  lope_snapshot result;
  bind_check(L, lope_character_snapshot(bind_core(L), self, &result, sizeof result));
  bind_push_xyzw(L, result.rotation);
  return 4;
}

static int bind_character_render_rotation(lua_State *L) {
  lope_character self = {bind_self(L)->id};
  lope_snapshot result;
  bind_check(L, lope_character_snapshot(bind_core(L), self, &result, sizeof result));
  bind_push_xyzw(L, result.render_rotation);
  return 4;
}

static int bind_character_up(lua_State *L) {
  lope_character self = {bind_self(L)->id};
  lope_snapshot result;
  bind_check(L, lope_character_snapshot(bind_core(L), self, &result, sizeof result));
  bind_push_xyz(L, result.up);
  return 3;
}

static int bind_character_frame(lua_State *L) {
  lope_character self = {bind_self(L)->id};
  lope_snapshot result;
  bind_check(L, lope_character_snapshot(bind_core(L), self, &result, sizeof result));
  bind_push_xyzw(L, result.frame);
  return 4;
}

static int bind_character_render_frame(lua_State *L) {
  lope_character self = {bind_self(L)->id};
  lope_snapshot result;
  bind_check(L, lope_character_snapshot(bind_core(L), self, &result, sizeof result));
  bind_push_xyzw(L, result.render_frame);
  return 4;
}

static int bind_character_planar_speed(lua_State *L) {
  lope_character self = {bind_self(L)->id};
  lope_snapshot result;
  bind_check(L, lope_character_snapshot(bind_core(L), self, &result, sizeof result));
  lua_pushnumber(L, result.planar_speed);
  return 1;
}

static int bind_character_radius(lua_State *L) {
  lope_character self = {bind_self(L)->id};
  lope_snapshot result;
  bind_check(L, lope_character_snapshot(bind_core(L), self, &result, sizeof result));
  lua_pushnumber(L, bind_as_written(result.radius));
  return 1;
}

static int bind_character_height(lua_State *L) {
  lope_character self = {bind_self(L)->id};
  lope_snapshot result;
  bind_check(L, lope_character_snapshot(bind_core(L), self, &result, sizeof result));
  lua_pushnumber(L, bind_as_written(result.height));
  return 1;
}

static int bind_character_eye_height(lua_State *L) {
  lope_character self = {bind_self(L)->id};
  lope_snapshot result;
  bind_check(L, lope_character_snapshot(bind_core(L), self, &result, sizeof result));
  lua_pushnumber(L, bind_as_written(result.eye_height));
  return 1;
}

static int bind_character_render_eye_height(lua_State *L) {
  lope_character self = {bind_self(L)->id};
  lope_snapshot result;
  bind_check(L, lope_character_snapshot(bind_core(L), self, &result, sizeof result));
  lua_pushnumber(L, bind_as_written(result.render_eye_height));
  return 1;
}

static int bind_character_grounded(lua_State *L) {
  lope_character self = {bind_self(L)->id};
  lope_snapshot result;
  bind_check(L, lope_character_snapshot(bind_core(L), self, &result, sizeof result));
  lua_pushboolean(L, result.grounded);
  return 1;
}

static int bind_character_crouched(lua_State *L) {
  lope_character self = {bind_self(L)->id};
  lope_snapshot result;
  bind_check(L, lope_character_snapshot(bind_core(L), self, &result, sizeof result));
  lua_pushboolean(L, result.crouched);
  return 1;
}

static int bind_character_enabled(lua_State *L) {
  lope_character self = {bind_self(L)->id};
  lope_snapshot result;
  bind_check(L, lope_character_snapshot(bind_core(L), self, &result, sizeof result));
  lua_pushboolean(L, result.enabled);
  return 1;
}

static int bind_character_immersion(lua_State *L) {
  lope_character self = {bind_self(L)->id};
  lope_snapshot result;
  bind_check(L, lope_character_snapshot(bind_core(L), self, &result, sizeof result));
  lua_pushnumber(L, result.immersion);
  return 1;
}

static int bind_character_motion(lua_State *L) {
  lope_character self = {bind_self(L)->id};
  lope_snapshot result;
  bind_check(L, lope_character_snapshot(bind_core(L), self, &result, sizeof result));
  bind_pin(L);
  lua_pushstring(L, result.motion);
  return bind_unpin(L, 1);
}

static int bind_character_state(lua_State *L) {
  lope_character self = {bind_self(L)->id};
  lope_snapshot result;
  bind_check(L, lope_character_snapshot(bind_core(L), self, &result, sizeof result));
  bind_pin(L);
  lua_pushstring(L, result.state);
  return bind_unpin(L, 1);
}

static int bind_character_gait(lua_State *L) {
  lope_character self = {bind_self(L)->id};
  lope_snapshot result;
  bind_check(L, lope_character_snapshot(bind_core(L), self, &result, sizeof result));
  bind_pin(L);
  lua_pushstring(L, result.gait);
  return bind_unpin(L, 1);
}

static int bind_character_queued_gait(lua_State *L) {
  lope_character self = {bind_self(L)->id};
  lope_snapshot result;
  bind_check(L, lope_character_snapshot(bind_core(L), self, &result, sizeof result));
  bind_pin(L);
  lua_pushstring(L, result.queued_gait);
  return bind_unpin(L, 1);
}

static int bind_character_ground_tags(lua_State *L) {
  lope_character self = {bind_self(L)->id};
  lope_tags result = {0};
  bind_check(L, lope_character_ground_tags(bind_core(L), self, &result));
  bind_pin(L);
  bind_push_tags(L, result);
  return bind_unpin(L, 1);
}

static int bind_character_blend_values(lua_State *L) {
  lope_character self = {bind_self(L)->id};
  lope_blend_values result;
  bind_check(L, lope_character_blend_values(bind_core(L), self, &result, sizeof result));
  bind_pin(L);
  lua_newtable(L);
  bind_set_blend_values(L, &result);
  return bind_unpin(L, 1);
}

static int bind_character_has_tag(lua_State *L) {
  lope_character self = {bind_self(L)->id};
  int at = 2;
  const char *tag = bind_string(L, at++, "tag");
  bool result = {0};
  bind_check(L, lope_character_has_tag(bind_core(L), self, tag, &result));
  lua_pushboolean(L, result);
  return 1;
}

static int bind_character_remove_tag(lua_State *L) {
  lope_character self = {bind_self(L)->id};
  int at = 2;
  const char *tag = bind_string(L, at++, "tag");
  return bind_check(L, lope_character_remove_tag(bind_core(L), self, tag));
}

static int bind_character_cancel(lua_State *L) {
  lope_character self = {bind_self(L)->id};
  int at = 2;
  const char *state = bind_string(L, at++, "state");
  return bind_verdict(L, lope_character_cancel(bind_core(L), self, state));
}

static int bind_character_finish(lua_State *L) {
  lope_character self = {bind_self(L)->id};
  int at = 2;
  const char *state = bind_string(L, at++, "state");
  return bind_verdict(L, lope_character_finish(bind_core(L), self, state));
}

static int bind_character_report_refusals(lua_State *L) {
  lope_character self = {bind_self(L)->id};
  int at = 2;
  bool on = bind_boolean(L, at++, "on");
  return bind_check(L, lope_character_report_refusals(bind_core(L), self, on));
}

static int bind_character_set_stat(lua_State *L) {
  lope_character self = {bind_self(L)->id};
  int at = 2;
  const char *stat = bind_string(L, at++, "stat");
  double value = bind_number(L, at++, "value");
  return bind_check(L, lope_character_set_stat(bind_core(L), self, stat, value));
}

static int bind_character_exhausted(lua_State *L) {
  lope_character self = {bind_self(L)->id};
  int at = 2;
  const char *stat = bind_string(L, at++, "stat");
  bool result = {0};
  bind_check(L, lope_character_exhausted(bind_core(L), self, stat, &result));
  lua_pushboolean(L, result);
  return 1;
}

static int bind_character_set_gait_override(lua_State *L) {
  lope_character self = {bind_self(L)->id};
  int at = 2;
  const char *gait = bind_optional_string(L, at++, "gait");
  return bind_check(L, lope_character_set_gait_override(bind_core(L), self, gait));
}

static int bind_character_why_gait(lua_State *L) {
  lope_character self = {bind_self(L)->id};
  const char *result = {0};
  bind_check(L, lope_character_why_gait(bind_core(L), self, &result));
  bind_pin(L);
  lua_pushstring(L, result);
  return bind_unpin(L, 1);
}

static int bind_world_hash(lua_State *L) {
  bind_self(L);
  uint64_t result = {0};
  bind_check(L, lope_world_hash(bind_core(L), &result));
  bind_push_hash(L, result);
  return 1;
}

static int bind_world_save(lua_State *L) {
  bind_self(L);
  const void *result = {0};
  size_t size = 0;
  bind_check(L, lope_world_save(bind_core(L), &result, &size));
  bind_pin(L);
  lua_pushlstring(L, result, size);
  return bind_unpin(L, 1);
}

static int bind_character_hash(lua_State *L) {
  lope_character self = {bind_self(L)->id};
  uint64_t result = {0};
  bind_check(L, lope_character_hash(bind_core(L), self, &result));
  bind_push_hash(L, result);
  return 1;
}

static int bind_character_save(lua_State *L) {
  lope_character self = {bind_self(L)->id};
  const void *result = {0};
  size_t size = 0;
  bind_check(L, lope_character_save(bind_core(L), self, &result, &size));
  bind_pin(L);
  lua_pushlstring(L, result, size);
  return bind_unpin(L, 1);
}

static int bind_character_restore(lua_State *L) {
  lope_character self = {bind_self(L)->id};
  int at = 2;
  size_t size = 0;
  const void *save = bind_bytes(L, at++, "save", &size);
  return bind_outcome(L, lope_character_restore(bind_core(L), self, save, size));
}

static int bind_world_spawn_saved(lua_State *L) {
  bind_self(L);
  int at = 2;
  size_t size = 0;
  const void *save = bind_bytes(L, at++, "save", &size);
  const char *rules = bind_optional_string(L, at++, "rules");
  lope_character result = {0};
  if (bind_failed(L, lope_character_spawn_saved(bind_core(L), save, size, rules, &result))) return 2;
  return bind_added(L, BIND_CHARACTER, result.id);
}

static int bind_world_record(lua_State *L) {
  bind_self(L);
  int at = 2;
  const char *path = bind_string(L, at++, "path");
  return bind_outcome(L, lope_world_record(bind_core(L), path));
}

static int bind_world_stop_recording(lua_State *L) {
  bind_self(L);
  return bind_outcome(L, lope_world_stop_recording(bind_core(L)));
}

static int bind_world_save_navmesh(lua_State *L) {
  bind_self(L);
  const void *result = {0};
  size_t size = 0;
  if (bind_failed(L, lope_navmesh_save(bind_core(L), &result, &size))) return 2;
  bind_pin(L);
  lua_pushlstring(L, result, size);
  return bind_unpin(L, 1);
}

static int bind_object_move(lua_State *L) {
  lope_object self = {bind_self(L)->id};
  int at = 2;
  lope_vec3 position = bind_vec3_arguments(L, &at, "position");
  const double *yaw = bind_number_or_nil(L, &at, "yaw", &(double){0});
  return bind_check(L, lope_object_move(bind_core(L), self, position, yaw));
}

static int bind_object_enable_point(lua_State *L) {
  lope_object self = {bind_self(L)->id};
  int at = 2;
  size_t index = (size_t)bind_count(L, at++, "index") - 1;
  bool on = bind_boolean(L, at++, "on");
  return bind_check(L, lope_object_enable_point(bind_core(L), self, index, on));
}

static int bind_object_move_component(lua_State *L) {
  lope_object self = {bind_self(L)->id};
  int at = 2;
  const char *component = bind_string(L, at++, "component");
  lope_vec3 position = bind_vec3_arguments(L, &at, "position");
  return bind_check(L, lope_object_move_component(bind_core(L), self, component, position));
}

static int bind_object_move_socket(lua_State *L) {
  lope_object self = {bind_self(L)->id};
  int at = 2;
  const char *component = bind_string(L, at++, "component");
  const char *socket = bind_string(L, at++, "socket");
  lope_vec3 position = bind_vec3_arguments(L, &at, "position");
  return bind_check(L, lope_object_move_socket(bind_core(L), self, component, socket, position));
}

static int bind_object_position(lua_State *L) {
  lope_object self = {bind_self(L)->id};
  lope_object_info result;
  bind_check(L, lope_object_get(bind_core(L), self, &result, sizeof result));
  bind_push_xyz(L, result.position);
  return 3;
}

static int bind_object_yaw(lua_State *L) {
  lope_object self = {bind_self(L)->id};
  lope_object_info result;
  bind_check(L, lope_object_get(bind_core(L), self, &result, sizeof result));
  lua_pushnumber(L, result.yaw);
  return 1;
}

static int bind_object_tags(lua_State *L) {
  lope_object self = {bind_self(L)->id};
  lope_object_info result;
  bind_check(L, lope_object_get(bind_core(L), self, &result, sizeof result));
  bind_pin(L);
  bind_push_strings(L, result.tags, result.tag_count);
  return bind_unpin(L, 1);
}

static int bind_object_remove(lua_State *L) {
  lope_object self = {bind_self(L)->id};
  return bind_removed(L, lope_object_remove(bind_core(L), self));
}

static int bind_connection_receive(lua_State *L) {
  lope_connection self = {bind_self(L)->id};
  int at = 2;
  size_t size = 0;
  const void *packet = bind_bytes(L, at++, "packet", &size);
  return bind_outcome(L, lope_connection_receive(bind_core(L), self, packet, size));
}

static int bind_connection_character(lua_State *L) {
  lope_connection self = {bind_self(L)->id};
  lope_connection_info result;
  bind_check(L, lope_connection_get(bind_core(L), self, &result, sizeof result));
  bind_push_handle(L, BIND_CHARACTER, result.character.id);
  return 1;
}

static int bind_connection_counters(lua_State *L) {
  lope_connection self = {bind_self(L)->id};
  lope_connection_info result;
  bind_check(L, lope_connection_get(bind_core(L), self, &result, sizeof result));
  bind_pin(L);
  lua_newtable(L);
  bind_set_connection_info(L, &result);
  return bind_unpin(L, 1);
}

static int bind_connection_close(lua_State *L) {
  lope_connection self = {bind_self(L)->id};
  int at = 2;
  const char *reason = bind_optional_string(L, at++, "reason");
  return bind_check(L, lope_connection_close(bind_core(L), self, reason));
}

static int bind_connection_remove(lua_State *L) {
  lope_connection self = {bind_self(L)->id};
  return bind_removed(L, lope_connection_remove(bind_core(L), self));
}

void bind_open_calls(lua_State *L) {
  static const luaL_Reg lope_calls[] = {
      {"new_world", bind_new_world},
      {"read_nodes", bind_read_nodes},
      {"open_replay", bind_open_replay},
      {"check_rules", bind_check_rules},
      {"movement_step", bind_movement_step},
      {"locomotion_step", bind_locomotion_step},
      {"new_world_2d", bind_new_world_2d},
      {"view_2d", bind_view_2d},
      {0},
  };
  bind_functions(L, lope_calls);
  static const luaL_Reg world_calls[] = {
      {"destroy", bind_world_destroy},
      {"update", bind_world_update},
      {"step", bind_world_step},
      {"tick", bind_world_tick},
      {"tick_rate", bind_world_tick_rate},
      {"before_tick", bind_world_before_tick},
      {"events", bind_world_events},
      {"reload", bind_world_reload},
      {"load_rules", bind_world_load_rules},
      {"counters", bind_world_counters},
      {"find", bind_world_find},
      {"add_box", bind_world_add_box},
      {"add_sphere", bind_world_add_sphere},
      {"add_capsule", bind_world_add_capsule},
      {"add_cylinder", bind_world_add_cylinder},
      {"add_convex", bind_world_add_convex},
      {"add_mesh", bind_world_add_mesh},
      {"add_instance", bind_world_add_instance},
      {"add_heightfield", bind_world_add_heightfield},
      {"add_grid", bind_world_add_grid},
      {"load_level", bind_world_load_level},
      {"load_scene", bind_world_load_scene},
      {"raycast", bind_world_raycast},
      {"sweep", bind_world_sweep},
      {"overlap", bind_world_overlap},
      {"add_volume", bind_world_add_volume},
      {"add_ladder", bind_world_add_ladder},
      {"add_spline", bind_world_add_spline},
      {"spawn", bind_world_spawn},
      {"command_all", bind_world_command_all},
      {"snapshot_all", bind_world_snapshot_all},
      {"hash", bind_world_hash},
      {"save", bind_world_save},
      {"restore", bind_world_restore},
      {"copy", bind_world_copy},
      {"rewind", bind_world_rewind},
      {"spawn_saved", bind_world_spawn_saved},
      {"record", bind_world_record},
      {"stop_recording", bind_world_stop_recording},
      {"build_navmesh", bind_world_build_navmesh},
      {"save_navmesh", bind_world_save_navmesh},
      {"load_navmesh", bind_world_load_navmesh},
      {"navmesh_triangles", bind_world_navmesh_triangles},
      {"navmesh_links", bind_world_navmesh_links},
      {"find_path", bind_world_find_path},
      {"supply_paths", bind_world_supply_paths},
      {"add_object", bind_world_add_object},
      {"explore", bind_world_explore},
      {"serve", bind_world_serve},
      {"join", bind_world_join},
      {"colliders", bind_world_colliders},
      {"volumes", bind_world_volumes},
      {"ladders", bind_world_ladders},
      {"splines", bind_world_splines},
      {"objects", bind_world_objects},
      {"characters", bind_world_characters},
      {0},
  };
  bind_methods(L, BIND_PREFIX "world", world_calls);
  static const luaL_Reg collider_calls[] = {
      {"name", bind_thing_name},
      {"properties", bind_thing_properties},
      {"move", bind_collider_move},
      {"teleport", bind_collider_teleport},
      {"set_surface_velocity", bind_collider_set_surface_velocity},
      {"remove", bind_collider_remove},
      {"cell", bind_collider_cell},
      {"set_cell", bind_collider_set_cell},
      {"set_cells", bind_collider_set_cells},
      {"height", bind_collider_height},
      {"set_heights", bind_collider_set_heights},
      {"position", bind_collider_position},
      {"rotation", bind_collider_rotation},
      {"render_position", bind_collider_render_position},
      {"render_rotation", bind_collider_render_rotation},
      {"tags", bind_collider_tags},
      {"info", bind_collider_info},
      {"triangles", bind_collider_triangles},
      {"parts", bind_collider_parts},
      {0},
  };
  bind_methods(L, BIND_PREFIX "collider", collider_calls);
  static const luaL_Reg volume_calls[] = {
      {"name", bind_thing_name},
      {"properties", bind_thing_properties},
      {"info", bind_volume_info},
      {"remove", bind_volume_remove},
      {0},
  };
  bind_methods(L, BIND_PREFIX "volume", volume_calls);
  static const luaL_Reg ladder_calls[] = {
      {"name", bind_thing_name},
      {"properties", bind_thing_properties},
      {"info", bind_ladder_info},
      {"remove", bind_ladder_remove},
      {0},
  };
  bind_methods(L, BIND_PREFIX "ladder", ladder_calls);
  static const luaL_Reg character_calls[] = {
      {"name", bind_thing_name},
      {"properties", bind_thing_properties},
      {"remove", bind_character_remove},
      {"command", bind_character_command},
      {"teleport", bind_character_teleport},
      {"set_velocity", bind_character_set_velocity},
      {"set_facing", bind_character_set_facing},
      {"set_up", bind_character_set_up},
      {"reset_up", bind_character_reset_up},
      {"set_enabled", bind_character_set_enabled},
      {"set_hull", bind_character_set_hull},
      {"set_rules", bind_character_set_rules},
      {"add_root_motion", bind_character_add_root_motion},
      {"add_root_turn", bind_character_add_root_turn},
      {"position", bind_character_position},
      {"render_position", bind_character_render_position},
      {"velocity", bind_character_velocity},
      {"facing", bind_character_facing},
      {"rotation", bind_character_rotation},
      {"render_rotation", bind_character_render_rotation},
      {"up", bind_character_up},
      {"frame", bind_character_frame},
      {"render_frame", bind_character_render_frame},
      {"planar_speed", bind_character_planar_speed},
      {"radius", bind_character_radius},
      {"height", bind_character_height},
      {"eye_height", bind_character_eye_height},
      {"render_eye_height", bind_character_render_eye_height},
      {"grounded", bind_character_grounded},
      {"crouched", bind_character_crouched},
      {"enabled", bind_character_enabled},
      {"immersion", bind_character_immersion},
      {"motion", bind_character_motion},
      {"state", bind_character_state},
      {"gait", bind_character_gait},
      {"queued_gait", bind_character_queued_gait},
      {"ground_tags", bind_character_ground_tags},
      {"contacts", bind_character_contacts},
      {"ground", bind_character_ground},
      {"view", bind_character_view},
      {"snapshot", bind_character_snapshot},
      {"animation", bind_character_animation},
      {"blend_values", bind_character_blend_values},
      {"predict", bind_character_predict},
      {"limb_targets", bind_character_limb_targets},
      {"has_tag", bind_character_has_tag},
      {"has_all", bind_character_has_all},
      {"has_any", bind_character_has_any},
      {"has_none", bind_character_has_none},
      {"has_exact", bind_character_has_exact},
      {"add_tag", bind_character_add_tag},
      {"remove_tag", bind_character_remove_tag},
      {"request", bind_character_request},
      {"cancel", bind_character_cancel},
      {"finish", bind_character_finish},
      {"why", bind_character_why},
      {"time_in", bind_character_time_in},
      {"report_refusals", bind_character_report_refusals},
      {"stat", bind_character_stat},
      {"stat_max", bind_character_stat_max},
      {"set_stat", bind_character_set_stat},
      {"exhausted", bind_character_exhausted},
      {"set_speed_modifier", bind_character_set_speed_modifier},
      {"set_scales", bind_character_set_scales},
      {"set_drift", bind_character_set_drift},
      {"set_gait_override", bind_character_set_gait_override},
      {"why_gait", bind_character_why_gait},
      {"var", bind_character_var},
      {"set_var", bind_character_set_var},
      {"choose", bind_character_choose},
      {"tags", bind_character_tags},
      {"states", bind_character_states},
      {"declared_tags", bind_character_declared_tags},
      {"declared_states", bind_character_declared_states},
      {"gaits", bind_character_gaits},
      {"stats", bind_character_stats},
      {"vars", bind_character_vars},
      {"buttons", bind_character_buttons},
      {"choosers", bind_character_choosers},
      {"hash", bind_character_hash},
      {"save", bind_character_save},
      {"restore", bind_character_restore},
      {"copy", bind_character_copy},
      {"rewind", bind_character_rewind},
      {"resolve", bind_character_resolve},
      {"move_to", bind_character_move_to},
      {"escort", bind_character_escort},
      {"path", bind_character_path},
      {"debug_draw", bind_character_debug_draw},
      {"button_states", bind_character_button_states},
      {"list_rules", bind_character_list_rules},
      {0},
  };
  bind_methods(L, BIND_PREFIX "character", character_calls);
  static const luaL_Reg object_calls[] = {
      {"name", bind_thing_name},
      {"properties", bind_thing_properties},
      {"move", bind_object_move},
      {"follow", bind_object_follow},
      {"enable_point", bind_object_enable_point},
      {"move_component", bind_object_move_component},
      {"move_socket", bind_object_move_socket},
      {"position", bind_object_position},
      {"yaw", bind_object_yaw},
      {"tags", bind_object_tags},
      {"points", bind_object_points},
      {"remove", bind_object_remove},
      {0},
  };
  bind_methods(L, BIND_PREFIX "object", object_calls);
  static const luaL_Reg spline_calls[] = {
      {"name", bind_thing_name},
      {"properties", bind_thing_properties},
      {"info", bind_spline_info},
      {"length", bind_spline_length},
      {"at", bind_spline_at},
      {"along", bind_spline_along},
      {"remove", bind_spline_remove},
      {0},
  };
  bind_methods(L, BIND_PREFIX "spline", spline_calls);
  static const luaL_Reg connection_calls[] = {
      {"receive", bind_connection_receive},
      {"send", bind_connection_send},
      {"status", bind_connection_status},
      {"character", bind_connection_character},
      {"others", bind_connection_others},
      {"counters", bind_connection_counters},
      {"close", bind_connection_close},
      {"remove", bind_connection_remove},
      {0},
  };
  bind_methods(L, BIND_PREFIX "connection", connection_calls);
  static const luaL_Reg scene_calls[] = {
      {"spawns", bind_scene_spawns},
      {"notes", bind_scene_notes},
      {"reload", bind_scene_reload},
      {"remove", bind_scene_remove},
      {0},
  };
  bind_methods(L, BIND_PREFIX "scene", scene_calls);
  static const luaL_Reg task_calls[] = {
      {"result", bind_task_result},
      {"cancel", bind_task_cancel},
      {0},
  };
  bind_methods(L, BIND_PREFIX "task", task_calls);
  static const luaL_Reg replay_calls[] = {
      {"world", bind_replay_world},
      {"step", bind_replay_step},
      {"seek", bind_replay_seek},
      {"difference", bind_replay_difference},
      {"info", bind_replay_info},
      {"close", bind_replay_close},
      {0},
  };
  bind_methods(L, BIND_PREFIX "replay", replay_calls);
  static const luaL_Reg survey_calls[] = {
      {"reaches", bind_survey_reaches},
      {"route", bind_survey_route},
      {"exits", bind_survey_exits},
      {"traps", bind_survey_traps},
      {"hazards", bind_survey_hazards},
      {"area", bind_survey_area},
      {"places", bind_survey_places},
      {"notes", bind_survey_notes},
      {"info", bind_survey_info},
      {0},
  };
  bind_methods(L, BIND_PREFIX "survey", survey_calls);
}
