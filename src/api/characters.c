// lope.h: characters and their bodies.
#include <float.h>

#include "api/api.h"
#include "motor/motor.h"

#define SMALLEST_RADIUS_METRES 0.05
#define LARGEST_HULL_METRES 100.0

lope_status api_character_spawn(lope_world *world, const lope_character_def *def, uint32_t *id) {
  API_TRY(net_refuse_client(world, "spawn a character"));
  API_TRY(collide_check_point(def->position, "position", &world->error));
  API_TRY(api_check_angle(&world->error, def->yaw, "yaw"));
  if (!point_finite(def->up)) return collide_check_up((lope_vec3[]){def->up}, &world->error);
  return world_spawn(world, def, id);
}

lope_status api_character_remove(lope_world *world, lope_character handle) {
  world_character *entry;
  API_TRY(api_character(world, handle, &entry));
  API_TRY(net_refuse_client(world, "remove a character"));
  world_remove_character(world, entry);
  return LOPE_OK;
}

lope_status api_character_set_hull(lope_world *world, lope_character handle, double radius, double height) {
  world_character *entry;
  API_TRY(api_character(world, handle, &entry));
  if (radius != 0)
    API_TRY(api_check_number(&world->error, radius, SMALLEST_RADIUS_METRES, LARGEST_HULL_METRES / 2, "radius"));
  if (height != 0)
    API_TRY(api_check_number(&world->error, height, 2 * (radius > 0 ? radius : SMALLEST_RADIUS_METRES),
                             LARGEST_HULL_METRES, "height"));
  character *c = entry->record;
  bool had_hull = c->has_hull;
  c->has_hull = true;
  if (!world_place_in_crowd(world, entry)) {
    c->has_hull = had_hull;
    return error_no_memory(&world->error);
  }
  c->own_radius = (float)radius;
  c->own_height = (float)height;
  actor a;
  world_actor(world, entry, &a);
  if (!had_hull) body_reset_hull(&a);
  gate_apply_states(&a);
  world_place_in_crowd(world, entry);
  return LOPE_OK;
}

lope_status api_character_set_rules(lope_world *world, lope_character handle, const char *rules) {
  world_character *entry;
  API_TRY(api_character(world, handle, &entry));
  API_TRY(net_refuse_client(world, "change a character's rules"));
  uint16_t pack;
  API_TRY(world_use_pack(world, rules, &pack));
  return world_set_pack(world, entry, pack);
}

lope_status api_check_command(lope_error *error, const lope_command *command) {
  if (fabsf(command->right) + fabsf(command->forward) + fabsf(command->yaw) + fabsf(command->pitch) <= 1e9f)
    return LOPE_OK;
  API_TRY(api_check_number(error, command->right, -1e9, 1e9, "the stick's right"));
  API_TRY(api_check_number(error, command->forward, -1e9, 1e9, "the stick's forward"));
  API_TRY(api_check_angle(error, command->yaw, "yaw"));
  return api_check_angle(error, command->pitch, "pitch");
}

lope_status lope_character_command(lope_world *world, lope_character handle, const lope_command *command) {
  world_character *entry;
  API_TRY(api_may_change(world));
  API_TRY(api_character(world, handle, &entry));
  API_TRY(api_need(world, command, "the command"));
  API_TRY(api_check_command(&world->error, command));
  if (predict_takes_over(world, handle.id)) return predict_command(world, command);
  controls_command(world, entry, command);
  return LOPE_OK;
}

lope_status api_character_teleport(lope_world *world, lope_character handle, lope_vec3 position) {
  world_character *entry;
  API_TRY(api_character(world, handle, &entry));
  API_TRY(collide_check_point(position, "position", &world->error));
  actor a;
  world_actor(world, entry, &a);
  body_teleport(&a, up_from_world(a.c, position));
  entry->teleports++;
  motor_look_around(&a);
  world_place_in_crowd(world, entry);
  return LOPE_OK;
}

lope_status api_character_set_velocity(lope_world *world, lope_character handle, lope_vec3 velocity) {
  actor a;
  API_TRY(api_read(world, handle, &a));
  API_TRY(api_check_velocity(&world->error, velocity, "velocity"));
  body_set_velocity(&a, vec_narrow(up_from_world(a.c, velocity)));
  return LOPE_OK;
}

lope_status api_character_set_facing(lope_world *world, lope_character handle, double yaw) {
  actor a;
  API_TRY(api_read(world, handle, &a));
  API_TRY(api_check_angle(&world->error, yaw, "yaw"));
  body_set_facing(&a, yaw);
  a.c->turned = 0;
  return LOPE_OK;
}

lope_status api_character_set_up(lope_world *world, lope_character handle, lope_vec3 up) {
  world_character *entry;
  API_TRY(api_character(world, handle, &entry));
  API_TRY(collide_check_up(&up, &world->error));
  up_give(entry->record, up);
  return LOPE_OK;
}

lope_status api_character_reset_up(lope_world *world, lope_character handle, lope_vec3 up) {
  actor a;
  API_TRY(api_read(world, handle, &a));
  API_TRY(collide_check_up(&up, &world->error));
  up_reset(a.c, a.rules, up);
  return api_character_teleport(world, handle, up_position(a.c));
}

lope_status api_character_set_enabled(lope_world *world, lope_character handle, bool on) {
  world_character *entry;
  API_TRY(api_character(world, handle, &entry));
  character *c = entry->record;
  if (c->enabled == on) return LOPE_OK;
  c->enabled = on;
  if (!world_place_in_crowd(world, entry)) {
    c->enabled = !on;
    return error_no_memory(&world->error);
  }
  body_stop_blending(c);
  if (!on) return LOPE_OK;
  // The world has moved on meanwhile, and presses made in a vehicle were not meant for the body.
  solver_place(&c->body, c->body.position);
  c->input.tapped = 0;
  return LOPE_OK;
}

lope_status api_character_add_root_motion(lope_world *world, lope_character handle, lope_vec3 delta) {
  world_character *entry;
  API_TRY(api_character(world, handle, &entry));
  lope_vec3 total = point_offset(delta, entry->record->host_motion);
  API_TRY(api_check_velocity(&world->error, point_scale(total, world->stage.tick_rate), "the root motion's velocity"));
  entry->record->host_motion = vec_narrow(total);
  return LOPE_OK;
}

OUT_OF_LINE static void turn_snapshot(const character *c, double blend, lope_snapshot *out) {
  out->position = up_to_world(c, out->position);
  out->render_position = up_to_world(c, out->render_position);
  out->velocity = up_to_world(c, out->velocity);
  out->ground_normal = up_to_world(c, out->ground_normal);
  out->up = up_direction(c);
  out->frame = up_rotation(c, out->frame, 1);
  out->render_frame = up_rotation(c, out->render_frame, blend);
  out->rotation = collide_multiply(out->frame, out->rotation);
  out->render_rotation = collide_multiply(out->render_frame, out->render_rotation);
}

// Member by member, which spares the usual call clearing one struct and copying it to another.
static void fill_snapshot(const lope_world *world, const world_character *entry, lope_snapshot *out) {
  const world_pack *pack = &world->packs.list[entry->pack];
  const character *c = entry->record;
  const solver_body *body = &c->body;
  double blend = world_blend(world);
  out->position = body->position;
  out->render_position = blend == 1 ? body->position : point_lerp(c->previous_position, body->position, blend);
  out->velocity = vec_widen(body->velocity);
  out->grounded = body_has_footing(c, pack->rules);
  out->ground_normal = body->grounded ? vec_widen(body->ground_normal) : (lope_vec3){0, out->grounded, 0};
  out->ground.id = body->grounded ? body->ground : 0;
  out->crouched = character_senses(c, RULESET_CROUCHED);
  out->enabled = c->enabled;
  out->facing = c->facing;
  out->planar_speed = vec_flat_length(body->velocity);
  out->radius = c->radius;
  out->height = c->height;
  out->eye_height = body_eye_height(c);
  out->render_eye_height = out->eye_height - (1 - blend) * (double)c->eye_rise;
  lope_quat rotation = body_rotation(out->facing);
  out->rotation = (lope_quat){0, rotation.y, 0, rotation.w};
  out->render_rotation = (lope_quat){0, rotation.y, 0, rotation.w};
  if (blend != 1 && c->turned != 0) out->render_rotation = body_rotation(out->facing - (1 - blend) * (double)c->turned);
  out->up = (lope_vec3){0, 1, 0};
  out->frame = (lope_quat){.w = 1};
  out->render_frame = (lope_quat){.w = 1};
  if (RARELY(up_frame(c) || up_has_tilted(c))) turn_snapshot(c, blend, out);
  out->immersion = c->immersion;
  out->motion = motor_motion_name(c, pack->rules);
  out->state = ruleset_name(pack->rules, RULESET_STATE, c->mover);
  out->gait = ruleset_name(pack->rules, RULESET_GAIT, c->gait.current);
  out->queued_gait = ruleset_name(pack->rules, RULESET_GAIT, c->gait.queued);
  out->command = (lope_command){c->input.right, c->input.forward, c->input.yaw, c->input.pitch,
                                world_host_buttons(pack, c->input.held)};
  if (predict_takes_over(world, entry->id)) predict_adjust_snapshot(world, out);
}

OUT_OF_LINE static lope_status give_resized_snapshot(lope_world *world, const world_character *entry, void *out,
                                                     size_t size) {
  lope_snapshot own = {0};
  fill_snapshot(world, entry, &own);
  return api_give(world, out, size, &own, sizeof own);
}

lope_status lope_character_snapshot(lope_world *world, lope_character handle, lope_snapshot *snapshot, size_t size) {
  world_character *entry;
  API_TRY(api_character(world, handle, &entry));
  if (!snapshot || size != sizeof *snapshot) return give_resized_snapshot(world, entry, snapshot, size);
  fill_snapshot(world, entry, snapshot);
  return LOPE_OK;
}

lope_status lope_character_report_refusals(lope_world *world, lope_character handle, bool on) {
  world_character *entry;
  API_TRY(api_character(world, handle, &entry));
  entry->report_refusals = on;
  return LOPE_OK;
}
