// The bodies of the calls that change a world, and the defaults of defs.
// Generated from src/calls by `./run generate`.
// clang-format off
#ifndef LOPE_API_GENERATED_H
#define LOPE_API_GENERATED_H

#include "lope.h"

extern const lope_box_def api_box_defaults;
extern const lope_sphere_def api_sphere_defaults;
extern const lope_capsule_def api_capsule_defaults;
extern const lope_cylinder_def api_cylinder_defaults;
extern const lope_convex_def api_convex_defaults;
extern const lope_mesh_def api_mesh_defaults;
extern const lope_instance_def api_instance_defaults;
extern const lope_heightfield_def api_heightfield_defaults;
extern const lope_grid_def api_grid_defaults;
extern const lope_query_def api_query_defaults;
extern const lope_volume_def api_volume_defaults;
extern const lope_ladder_def api_ladder_defaults;
extern const lope_spline_def api_spline_defaults;
extern const lope_character_def api_character_defaults;
extern const lope_limbs_def api_limbs_defaults;
extern const lope_scales_def api_scales_defaults;
extern const lope_serve_def api_serve_defaults;
extern const lope_join_def api_join_defaults;

// A body gets a world that may change, and a whole def. `*id` is 0, or the id that what it adds must have.
lope_status api_collider_add_box(lope_world *world, const lope_box_def *def, uint32_t *id);
lope_status api_collider_add_sphere(lope_world *world, const lope_sphere_def *def, uint32_t *id);
lope_status api_collider_add_capsule(lope_world *world, const lope_capsule_def *def, uint32_t *id);
lope_status api_collider_add_cylinder(lope_world *world, const lope_cylinder_def *def, uint32_t *id);
lope_status api_collider_add_convex(lope_world *world, const lope_convex_def *def, uint32_t *id);
lope_status api_collider_add_mesh(lope_world *world, const lope_mesh_def *def, uint32_t *id);
lope_status api_collider_add_instance(lope_world *world, const lope_instance_def *def, uint32_t *id);
lope_status api_collider_add_heightfield(lope_world *world, const lope_heightfield_def *def, uint32_t *id);
lope_status api_collider_add_grid(lope_world *world, const lope_grid_def *def, uint32_t *id);
lope_status api_collider_teleport(lope_world *world, lope_collider handle, lope_vec3 position,
      const lope_quat *rotation);
lope_status api_collider_set_surface_velocity(lope_world *world, lope_collider handle, lope_vec3 velocity);
lope_status api_collider_remove(lope_world *world, lope_collider handle);
lope_status api_collider_set_cell(lope_world *world, lope_collider handle, uint32_t x, uint32_t y, uint32_t z,
      uint32_t kind);
lope_status api_collider_set_cells(lope_world *world, lope_collider handle, const void *kinds, size_t size);
lope_status api_collider_set_heights(lope_world *world, lope_collider handle, uint32_t column, uint32_t row,
      uint32_t columns, const double *heights, size_t height_count);
lope_status api_volume_add(lope_world *world, const lope_volume_def *def, uint32_t *id);
lope_status api_volume_remove(lope_world *world, lope_volume handle);
lope_status api_ladder_add(lope_world *world, const lope_ladder_def *def, uint32_t *id);
lope_status api_ladder_remove(lope_world *world, lope_ladder handle);
lope_status api_spline_add(lope_world *world, const lope_spline_def *def, uint32_t *id);
lope_status api_spline_remove(lope_world *world, lope_spline handle);
lope_status api_character_spawn(lope_world *world, const lope_character_def *def, uint32_t *id);
lope_status api_character_remove(lope_world *world, lope_character handle);
lope_status api_character_teleport(lope_world *world, lope_character handle, lope_vec3 position);
lope_status api_character_set_velocity(lope_world *world, lope_character handle, lope_vec3 velocity);
lope_status api_character_set_facing(lope_world *world, lope_character handle, double yaw);
lope_status api_character_set_up(lope_world *world, lope_character handle, lope_vec3 up);
lope_status api_character_reset_up(lope_world *world, lope_character handle, lope_vec3 up);
lope_status api_character_set_enabled(lope_world *world, lope_character handle, bool on);
lope_status api_character_set_hull(lope_world *world, lope_character handle, double radius, double height);
lope_status api_character_set_rules(lope_world *world, lope_character handle, const char *rules);
lope_status api_character_add_root_motion(lope_world *world, lope_character handle, lope_vec3 delta);
lope_status api_character_add_root_turn(lope_world *world, lope_character handle, double yaw);
lope_status api_character_add_tag(lope_world *world, lope_character handle, const char *tag, double seconds);
lope_status api_character_remove_tag(lope_world *world, lope_character handle, const char *tag);
lope_status api_character_finish(lope_world *world, lope_character handle, const char *state);
lope_status api_character_set_stat(lope_world *world, lope_character handle, const char *stat, double value);
lope_status api_character_set_speed_modifier(lope_world *world, lope_character handle, const char *name, double factor,
      double seconds);
lope_status api_character_set_scales(lope_world *world, lope_character handle, const char *name,
      const lope_scales_def *def, double seconds);
lope_status api_character_set_drift(lope_world *world, lope_character handle, const char *name, lope_vec3 velocity,
      double seconds);
lope_status api_character_set_gait_override(lope_world *world, lope_character handle, const char *gait);
lope_status api_character_set_var(lope_world *world, lope_character handle, const char *var, const lope_value *value);
lope_status api_world_restore(lope_world *world, const void *save, size_t size);
lope_status api_character_restore(lope_world *world, lope_character handle, const void *save, size_t size);
lope_status api_character_spawn_saved(lope_world *world, const void *save, size_t size, const char *rules,
      uint32_t *id);
lope_status api_object_move(lope_world *world, lope_object handle, lope_vec3 position, const double *yaw);
lope_status api_object_enable_point(lope_world *world, lope_object handle, size_t index, bool on);
lope_status api_object_move_component(lope_world *world, lope_object handle, const char *component, lope_vec3 position);
lope_status api_object_move_socket(lope_world *world, lope_object handle, const char *component, const char *socket,
      lope_vec3 position);
lope_status api_object_remove(lope_world *world, lope_object handle);

#endif
