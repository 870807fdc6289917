// Notes each call that changes a world in the recording, if there is one.
// Generated from src/calls by `./run generate`.
// clang-format off
#ifndef LOPE_PERSIST_GENERATED_H
#define LOPE_PERSIST_GENERATED_H

#include "persist/recorder.h"

static inline void note_collider_teleport(lope_world *world, lope_collider handle, lope_vec3 position,
      const lope_quat *rotation) {
  RECORD(world, "collider_teleport", "ivq", handle.id, position, recorder_optional_rotation(rotation));
}

static inline void note_collider_set_surface_velocity(lope_world *world, lope_collider handle, lope_vec3 velocity) {
  RECORD(world, "collider_set_surface_velocity", "iv", handle.id, velocity);
}

static inline void note_collider_remove(lope_world *world, lope_collider handle) {
  RECORD(world, "collider_remove", "i", handle.id);
}

static inline void note_collider_set_cell(lope_world *world, lope_collider handle, uint32_t x, uint32_t y, uint32_t z,
      uint32_t kind) {
  RECORD(world, "collider_set_cell", "iiiii", handle.id, x, y, z, kind);
}

static inline void note_collider_set_cells(lope_world *world, lope_collider handle, const void *kinds, size_t size) {
  RECORD(world, "collider_set_cells", "ix", handle.id, kinds, size);
}

static inline void note_collider_set_heights(lope_world *world, lope_collider handle, uint32_t column, uint32_t row,
      uint32_t columns, const double *heights, size_t height_count) {
  RECORD(world, "collider_set_heights", "iiiiD", handle.id, column, row, columns, heights, height_count);
}

static inline void note_volume_add(lope_world *world, lope_volume added, const lope_volume_def *def) {
  RECORD(world, "volume_add", "ivvbSsnqivq", added.id, def->center, def->size, def->water, def->tags, def->tag_count,
      def->gait, def->radius, def->rotation, def->parent.id, def->drift, recorder_up(def->up));
}

static inline void note_volume_remove(lope_world *world, lope_volume handle) {
  RECORD(world, "volume_remove", "i", handle.id);
}

static inline void note_ladder_add(lope_world *world, lope_ladder added, const lope_ladder_def *def) {
  RECORD(world, "ladder_add", "ivnnni", added.id, def->position, def->height, def->yaw, def->width, def->parent.id);
}

static inline void note_ladder_remove(lope_world *world, lope_ladder handle) {
  RECORD(world, "ladder_remove", "i", handle.id);
}

static inline void note_spline_add(lope_world *world, lope_spline added, const lope_spline_def *def) {
  RECORD(world, "spline_add", "iLbbSi", added.id, def->points, def->point_count, def->smooth, def->closed, def->tags,
      def->tag_count, def->parent.id);
}

static inline void note_spline_remove(lope_world *world, lope_spline handle) {
  RECORD(world, "spline_remove", "i", handle.id);
}

static inline void note_character_spawn(lope_world *world, lope_character added, const lope_character_def *def) {
  RECORD(world, "character_spawn", "iivnbbv", added.id, world_pack_index(world, def->rules), def->position, def->yaw,
      def->solid, def->has_hull, def->up);
}

static inline void note_character_remove(lope_world *world, lope_character handle) {
  RECORD(world, "character_remove", "i", handle.id);
}

static inline void note_character_teleport(lope_world *world, lope_character handle, lope_vec3 position) {
  RECORD(world, "character_teleport", "iv", handle.id, position);
}

static inline void note_character_set_velocity(lope_world *world, lope_character handle, lope_vec3 velocity) {
  RECORD(world, "character_set_velocity", "iv", handle.id, velocity);
}

static inline void note_character_set_facing(lope_world *world, lope_character handle, double yaw) {
  RECORD(world, "character_set_facing", "in", handle.id, yaw);
}

static inline void note_character_set_up(lope_world *world, lope_character handle, lope_vec3 up) {
  RECORD(world, "character_set_up", "iv", handle.id, up);
}

static inline void note_character_reset_up(lope_world *world, lope_character handle, lope_vec3 up) {
  RECORD(world, "character_reset_up", "iv", handle.id, up);
}

static inline void note_character_set_enabled(lope_world *world, lope_character handle, bool on) {
  RECORD(world, "character_set_enabled", "ib", handle.id, on);
}

static inline void note_character_set_hull(lope_world *world, lope_character handle, double radius, double height) {
  RECORD(world, "character_set_hull", "inn", handle.id, radius, height);
}

static inline void note_character_set_rules(lope_world *world, lope_character handle, const char *rules) {
  RECORD(world, "character_set_rules", "ii", handle.id, world_pack_index(world, rules));
}

static inline void note_character_add_root_motion(lope_world *world, lope_character handle, lope_vec3 delta) {
  RECORD(world, "character_add_root_motion", "iv", handle.id, delta);
}

static inline void note_character_add_root_turn(lope_world *world, lope_character handle, double yaw) {
  RECORD(world, "character_add_root_turn", "in", handle.id, yaw);
}

static inline void note_character_add_tag(lope_world *world, lope_character handle, const char *tag, double seconds) {
  RECORD(world, "character_add_tag", "isn", handle.id, tag, seconds);
}

static inline void note_character_remove_tag(lope_world *world, lope_character handle, const char *tag) {
  RECORD(world, "character_remove_tag", "is", handle.id, tag);
}

static inline void note_character_finish(lope_world *world, lope_character handle, const char *state) {
  RECORD(world, "character_finish", "is", handle.id, state);
}

static inline void note_character_set_stat(lope_world *world, lope_character handle, const char *stat, double value) {
  RECORD(world, "character_set_stat", "isn", handle.id, stat, value);
}

static inline void note_character_set_speed_modifier(lope_world *world, lope_character handle, const char *name,
      double factor, double seconds) {
  RECORD(world, "character_set_speed_modifier", "isnn", handle.id, name, factor, seconds);
}

static inline void note_character_set_scales(lope_world *world, lope_character handle, const char *name,
      const lope_scales_def *def, double seconds) {
  RECORD(world, "character_set_scales", "isnnnnnnnn", handle.id, name, def->speed, def->acceleration, def->braking,
      def->friction, def->air_acceleration, def->jump_speed, def->gravity, seconds);
}

static inline void note_character_set_drift(lope_world *world, lope_character handle, const char *name,
      lope_vec3 velocity, double seconds) {
  RECORD(world, "character_set_drift", "isvn", handle.id, name, velocity, seconds);
}

static inline void note_character_set_gait_override(lope_world *world, lope_character handle, const char *gait) {
  RECORD(world, "character_set_gait_override", "is", handle.id, gait);
}

static inline void note_character_set_var(lope_world *world, lope_character handle, const char *var,
      const lope_value *value) {
  RECORD(world, "character_set_var", "isV", handle.id, var, value);
}

static inline void note_world_restore(lope_world *world, const void *save, size_t size) {
  RECORD(world, "world_restore", "x", save, size);
}

static inline void note_character_restore(lope_world *world, lope_character handle, const void *save, size_t size) {
  RECORD(world, "character_restore", "ix", handle.id, save, size);
}

static inline void note_character_spawn_saved(lope_world *world, lope_character added, const void *save, size_t size,
      const char *rules) {
  RECORD(world, "character_spawn_saved", "iix", added.id, world_pack_index(world, rules), save, size);
}

static inline void note_object_move(lope_world *world, lope_object handle, lope_vec3 position, const double *yaw) {
  RECORD(world, "object_move", "ivn", handle.id, position, recorder_optional_number(yaw));
}

static inline void note_object_enable_point(lope_world *world, lope_object handle, size_t index, bool on) {
  RECORD(world, "object_enable_point", "iib", handle.id, (uint32_t)index, on);
}

static inline void note_object_move_component(lope_world *world, lope_object handle, const char *component,
      lope_vec3 position) {
  RECORD(world, "object_move_component", "isv", handle.id, component, position);
}

static inline void note_object_move_socket(lope_world *world, lope_object handle, const char *component,
      const char *socket, lope_vec3 position) {
  RECORD(world, "object_move_socket", "issv", handle.id, component, socket, position);
}

static inline void note_object_remove(lope_world *world, lope_object handle) {
  RECORD(world, "object_remove", "i", handle.id);
}

#endif
