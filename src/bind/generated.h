// What the files of the Lua module give to the generated methods, and may take from them.
// Generated from src/calls by `./run generate`.
// clang-format off
#ifndef LOPE_BIND_GENERATED_H
#define LOPE_BIND_GENERATED_H

#include "bind/compat.h"
#include "lope.h"

void bind_open_calls(lua_State *L);

// These read a def from a table, or set the fields of the table on top.
void bind_set_counters(lua_State *L, const lope_counters *from);
void bind_read_box_def(lua_State *L, int index, lope_box_def *def);
void bind_read_sphere_def(lua_State *L, int index, lope_sphere_def *def);
void bind_read_capsule_def(lua_State *L, int index, lope_capsule_def *def);
void bind_read_cylinder_def(lua_State *L, int index, lope_cylinder_def *def);
void bind_read_convex_def(lua_State *L, int index, lope_convex_def *def);
void bind_read_mesh_def(lua_State *L, int index, lope_mesh_def *def);
void bind_read_instance_def(lua_State *L, int index, lope_instance_def *def);
void bind_read_heightfield_def(lua_State *L, int index, lope_heightfield_def *def);
void bind_read_grid_def(lua_State *L, int index, lope_grid_def *def);
void bind_read_query_def(lua_State *L, int index, lope_query_def *def);
void bind_set_hit(lua_State *L, const lope_hit *from);
void bind_read_volume_def(lua_State *L, int index, lope_volume_def *def);
void bind_set_volume_def(lua_State *L, const lope_volume_def *from);
void bind_read_ladder_def(lua_State *L, int index, lope_ladder_def *def);
void bind_set_ladder_def(lua_State *L, const lope_ladder_def *from);
void bind_read_spline_def(lua_State *L, int index, lope_spline_def *def);
void bind_set_spline_def(lua_State *L, const lope_spline_def *from);
void bind_read_character_def(lua_State *L, int index, lope_character_def *def);
void bind_set_snapshot(lua_State *L, const lope_snapshot *from);
void bind_set_contact(lua_State *L, const lope_contact *from);
void bind_set_blend_values(lua_State *L, const lope_blend_values *from);
void bind_set_prediction(lua_State *L, const lope_prediction *from);
void bind_read_limbs_def(lua_State *L, int index, lope_limbs_def *def);
void bind_read_scales_def(lua_State *L, int index, lope_scales_def *def);
void bind_set_replay_info(lua_State *L, const lope_replay_info *from);
void bind_read_serve_def(lua_State *L, int index, lope_serve_def *def);
void bind_read_join_def(lua_State *L, int index, lope_join_def *def);
void bind_set_connection_info(lua_State *L, const lope_connection_info *from);

// The fields that are converted by hand. Each is given the whole def, with the earlier fields filled in.
void bind_to_convex_def_points(lua_State *L, int index, const char *what, void *);
void bind_to_mesh_def_vertices(lua_State *L, int index, const char *what, void *);
void bind_to_mesh_def_indices(lua_State *L, int index, const char *what, void *);
void bind_to_mesh_def_surface_of(lua_State *L, int index, const char *what, void *);
void bind_to_heightfield_def_heights(lua_State *L, int index, const char *what, void *);
void bind_to_heightfield_def_surface_of(lua_State *L, int index, const char *what, void *);
void bind_to_grid_def_count(lua_State *L, int index, const char *what, void *);
void bind_to_grid_def_kinds(lua_State *L, int index, const char *what, void *);

// The calls that are bound by hand.
int bind_new_world(lua_State *L);
int bind_world_destroy(lua_State *L);
int bind_world_tick(lua_State *L);
int bind_world_tick_rate(lua_State *L);
int bind_world_before_tick(lua_State *L);
int bind_world_events(lua_State *L);
int bind_world_find(lua_State *L);
int bind_thing_name(lua_State *L);
int bind_thing_properties(lua_State *L);
int bind_world_load_level(lua_State *L);
int bind_collider_set_cells(lua_State *L);
int bind_collider_height(lua_State *L);
int bind_collider_set_heights(lua_State *L);
int bind_collider_info(lua_State *L);
int bind_collider_triangles(lua_State *L);
int bind_collider_parts(lua_State *L);
int bind_world_load_scene(lua_State *L);
int bind_scene_spawns(lua_State *L);
int bind_read_nodes(lua_State *L);
int bind_world_raycast(lua_State *L);
int bind_world_sweep(lua_State *L);
int bind_world_overlap(lua_State *L);
int bind_spline_at(lua_State *L);
int bind_character_remove(lua_State *L);
int bind_character_command(lua_State *L);
int bind_character_contacts(lua_State *L);
int bind_character_ground(lua_State *L);
int bind_character_view(lua_State *L);
int bind_character_snapshot(lua_State *L);
int bind_character_animation(lua_State *L);
int bind_character_predict(lua_State *L);
int bind_character_limb_targets(lua_State *L);
int bind_character_has_all(lua_State *L);
int bind_character_has_any(lua_State *L);
int bind_character_has_none(lua_State *L);
int bind_character_has_exact(lua_State *L);
int bind_character_add_tag(lua_State *L);
int bind_character_request(lua_State *L);
int bind_character_why(lua_State *L);
int bind_character_time_in(lua_State *L);
int bind_character_stat(lua_State *L);
int bind_character_stat_max(lua_State *L);
int bind_character_set_speed_modifier(lua_State *L);
int bind_character_set_scales(lua_State *L);
int bind_character_set_drift(lua_State *L);
int bind_character_var(lua_State *L);
int bind_character_set_var(lua_State *L);
int bind_character_choose(lua_State *L);
int bind_character_tags(lua_State *L);
int bind_character_states(lua_State *L);
int bind_character_declared_tags(lua_State *L);
int bind_character_declared_states(lua_State *L);
int bind_character_gaits(lua_State *L);
int bind_character_stats(lua_State *L);
int bind_character_vars(lua_State *L);
int bind_character_buttons(lua_State *L);
int bind_character_choosers(lua_State *L);
int bind_world_command_all(lua_State *L);
int bind_world_snapshot_all(lua_State *L);
int bind_world_restore(lua_State *L);
int bind_world_copy(lua_State *L);
int bind_world_rewind(lua_State *L);
int bind_character_copy(lua_State *L);
int bind_character_rewind(lua_State *L);
int bind_open_replay(lua_State *L);
int bind_replay_world(lua_State *L);
int bind_replay_step(lua_State *L);
int bind_replay_seek(lua_State *L);
int bind_replay_difference(lua_State *L);
int bind_replay_info(lua_State *L);
int bind_replay_close(lua_State *L);
int bind_world_build_navmesh(lua_State *L);
int bind_world_load_navmesh(lua_State *L);
int bind_world_navmesh_triangles(lua_State *L);
int bind_world_navmesh_links(lua_State *L);
int bind_world_find_path(lua_State *L);
int bind_world_supply_paths(lua_State *L);
int bind_world_add_object(lua_State *L);
int bind_object_follow(lua_State *L);
int bind_object_points(lua_State *L);
int bind_character_resolve(lua_State *L);
int bind_character_move_to(lua_State *L);
int bind_character_escort(lua_State *L);
int bind_character_path(lua_State *L);
int bind_task_result(lua_State *L);
int bind_task_cancel(lua_State *L);
int bind_world_explore(lua_State *L);
int bind_survey_reaches(lua_State *L);
int bind_survey_route(lua_State *L);
int bind_survey_exits(lua_State *L);
int bind_survey_traps(lua_State *L);
int bind_survey_hazards(lua_State *L);
int bind_survey_area(lua_State *L);
int bind_survey_places(lua_State *L);
int bind_survey_notes(lua_State *L);
int bind_survey_info(lua_State *L);
int bind_world_serve(lua_State *L);
int bind_world_join(lua_State *L);
int bind_connection_send(lua_State *L);
int bind_connection_status(lua_State *L);
int bind_connection_others(lua_State *L);
int bind_world_colliders(lua_State *L);
int bind_world_volumes(lua_State *L);
int bind_world_ladders(lua_State *L);
int bind_world_splines(lua_State *L);
int bind_world_objects(lua_State *L);
int bind_world_characters(lua_State *L);
int bind_character_debug_draw(lua_State *L);
int bind_character_button_states(lua_State *L);
int bind_check_rules(lua_State *L);
int bind_character_list_rules(lua_State *L);
int bind_movement_step(lua_State *L);
int bind_locomotion_step(lua_State *L);
int bind_new_world_2d(lua_State *L);
int bind_view_2d(lua_State *L);

#endif
