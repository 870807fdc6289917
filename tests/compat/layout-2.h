// NEVER EDIT: what a host that was compiled against lope's second release relies on. See tests/compat/README.md.
#ifndef LOPE_COMPAT_LAYOUT_2_H
#define LOPE_COMPAT_LAYOUT_2_H

#include <lope.h>

#define PIN(condition) _Static_assert(condition, #condition)
#define AT(kind, member) offsetof(lope_##kind, member)

// The last constant of each enum.
PIN(LOPE_BUSY == 10 && LOPE_HANDLE_SPLINE == 5 && LOPE_THING == 5 && LOPE_SHAPE_GRID == 7 && LOPE_FACE_LADDER == 3);
PIN(LOPE_UP_Z == 1 && LOPE_DATA_TABLE == 6 && LOPE_VOLUME_UP_IN == 3 && LOPE_MATCH_EXACT == 3);
PIN(LOPE_LIST_ACTIVE_STATES == 8 && LOPE_BUTTON_HOLD == 1 && LOPE_LINK_MOVE == 3 && LOPE_TASK_CANCELLED == 8);
PIN(LOPE_EVENT_PUSHED == 26 && LOPE_HAZARD_CRUSHED == 3 && LOPE_SURVEY_FULL == 2 && LOPE_CONNECTION_CLOSED == 2);
PIN(LOPE_DEBUG_RULES == 32 && LOPE_DEBUG_LABEL == 2 && LOPE_FINDING_SETTING == 3 && LOPE_MAX_CONTACTS == 16);
PIN(LOPE_MAX_RULE_SHAPES == 256);

#if UINTPTR_MAX == UINT64_MAX
// The structs that cannot grow, besides those in host-1.c.
PIN(sizeof(lope_thing) == 8 && sizeof(lope_tags) == 16 && sizeof(lope_cell_box) == 48 && sizeof(lope_cell_kind) == 40);
PIN(sizeof(lope_face) == 96 && sizeof(lope_data) == 32 && sizeof(lope_notes) == 16 && sizeof(lope_spawn) == 80);
PIN(sizeof(lope_volume_up) == 32 && sizeof(lope_contact) == 72 && sizeof(lope_limb_target) == 64);
PIN(sizeof(lope_hazard) == 32);

// The last member of each struct.
PIN(AT(error, message) == 4 && AT(vec3, z) == 16 && AT(quat, w) == 24 && AT(pose, rotation) == 24);
PIN(AT(thing, id) == 4 && AT(value, thing) == 8 && AT(field, value) == 8 && AT(allocator, user) == 8);
PIN(AT(reader, user) == 8 && AT(job_system, user) == 8 && AT(world_def, jobs) == 72 && AT(counters, colliders) == 20);
PIN(AT(thing_info, property_count) == 16 && AT(tags, count) == 8 && AT(box_def, mass) == 160);
PIN(AT(mesh_def, mass) == 192 && AT(sphere_def, mass) == 144 && AT(capsule_def, mass) == 152);
PIN(AT(convex_def, mass) == 152 && AT(instance_def, mass) == 168 && AT(heightfield_def, mass) == 192);
PIN(AT(cell_box, max) == 24 && AT(cell_kind, ladder) == 34 && AT(grid_def, mass) == 192);
PIN(AT(collider_info, mass) == 264 && AT(face, tags) == 80 && AT(hit, character) == 88);
PIN(AT(query_def, characters) == 64 && AT(data, items) == 24 && AT(level_def, model) == 88);
PIN(AT(scene_def, water) == 208 && AT(notes, count) == 8 && AT(spawn, property_count) == 72);
PIN(AT(volume_up, direction) == 8 && AT(volume_def, up) == 184 && AT(ladder_def, property_count) == 80);
PIN(AT(spline_def, property_count) == 72 && AT(spline_place, distance) == 48 && AT(character_def, up) == 80);
PIN(AT(command, buttons) == 16 && AT(snapshot, render_frame) == 336 && AT(contact, surface) == 64);
PIN(AT(animation, overlay) == 16 && AT(blend_values, side_slope) == 64 && AT(prediction, grounded) == 96);
PIN(AT(limbs_def, rung_spacing) == 72 && AT(limb_target, weight) == 56 && AT(limb_targets, right_foot) == 192);
PIN(AT(scales_def, gravity) == 56 && AT(choice, explanation) == 24 && AT(navmesh_def, lazy) == 32);
PIN(AT(link, to) == 32 && AT(path, length) == 16 && AT(point, enabled) == 24 && AT(component, position) == 16);
PIN(AT(object_def, tag_count) == 144 && AT(object_info, tag_count) == 80);
PIN(AT(destination_def, acceptance_radius) == 32 && AT(point_cost, rejected) == 8 && AT(resolution, point_count) == 56);
PIN(AT(task, serial) == 4 && AT(event, tags) == 72 && AT(replay_def, reader) == 40 && AT(replay_info, revision) == 64);
PIN(AT(explore_def, user) == 120 && AT(hazard, position) == 8 && AT(survey_info, notes) == 40);
PIN(AT(route, button_count) == 24 && AT(serve_def, var_count) == 64 && AT(join_def, timeout) == 24);
PIN(AT(connection_info, events_dropped) == 80 && AT(debug_shape, text) == 64 && AT(finding, value_count) == 48);
PIN(AT(check_def, reader) == 40 && AT(movement_def, max_fall_speed) == 48 && AT(intent, grounded) == 32);
PIN(AT(locomotion_def, fly_speed) == 56 && AT(locomotion_intent, ground_normal) == 56 && AT(locomotion, lift) == 56);
#endif

#endif
