// lope.h: what a host needs to animate a character.
#include "api/api.h"
#include "motor/motions.h"
#include "motor/motor.h"
#include "nav/nav.h"
#include "world/forecast.h"

#define LONGEST_PREDICTION_SECONDS 60.0
#define MOST_PREDICTIONS 100000.0
#define LONGEST_LIMB_METRES 100.0

lope_status api_character_add_root_turn(lope_world *world, lope_character handle, double yaw) {
  actor a;
  API_TRY(api_read(world, handle, &a));
  API_TRY(api_check_angle(&world->error, yaw, "yaw"));
  motor_add_root_turn(&a, yaw);
  return LOPE_OK;
}

lope_status lope_character_animation(lope_world *world, lope_character handle, lope_animation *animation, size_t size) {
  actor a;
  API_TRY(api_read(world, handle, &a));
  lope_animation own = motor_animation(&a);
  return api_give(world, animation, size, &own, sizeof own);
}

lope_status lope_character_blend_values(lope_world *world, lope_character handle, lope_blend_values *values,
                                        size_t size) {
  actor a;
  API_TRY(api_read(world, handle, &a));
  lope_blend_values own = motor_blend_values(&a);
  return api_give(world, values, size, &own, sizeof own);
}

// A client's command reaches the record only with its next tick.
static void take_waiting_command(lope_world *world, world_character *entry) {
  lope_snapshot now;
  if (lope_character_snapshot(world, (lope_character){entry->id}, &now, sizeof now)) return;
  now.command.buttons = world_pack_buttons(world_pack_of(world, entry), now.command.buttons);
  input_set(entry->record, &now.command);
}

lope_status lope_character_predict(lope_world *world, lope_character handle, double seconds,
                                   lope_prediction *predictions, size_t size, size_t count) {
  world_character *entry;
  API_TRY(api_may_change(world));
  API_TRY(api_character(world, handle, &entry));
  API_TRY(api_check_number(&world->error, seconds, 0, LONGEST_PREDICTION_SECONDS, "seconds"));
  API_TRY(api_check_number(&world->error, (double)count, 1, MOST_PREDICTIONS, "count"));
  forecast ahead;
  if (!forecast_begin(&ahead, world, entry)) return error_no_memory(&world->error);
  if (predict_takes_over(world, handle.id)) take_waiting_command(world, entry);
  lope_status status = api_need(world, predictions, "the result");
  for (size_t i = 0; i < count && !status; i++) {
    lope_prediction own = forecast_at(&ahead, i + 1 == count ? seconds : seconds * (double)(i + 1) / (double)count);
    status = api_give(world, (char *)predictions + i * size, size, &own, sizeof own);
  }
  if (!forecast_end(&ahead)) status = error_no_memory(&world->error);
  lope_status failure = nav_take_failure(world->stage.nav, &world->error);
  return api_leave(world, failure ? failure : status);
}

static lope_status check_limbs(lope_error *error, const lope_limbs_def *def) {
  API_TRY(api_check_number(error, point_length(def->left_foot), 0, LONGEST_LIMB_METRES, "the length of left_foot"));
  API_TRY(api_check_number(error, point_length(def->right_foot), 0, LONGEST_LIMB_METRES, "the length of right_foot"));
  API_TRY(api_check_number(error, def->hand_spacing, 0, LONGEST_LIMB_METRES, "hand_spacing"));
  API_TRY(api_check_number(error, def->hand_height, 0, LONGEST_LIMB_METRES, "hand_height"));
  return def->rung_spacing == 0 ? LOPE_OK
                                : api_check_number(error, def->rung_spacing, 0.01, LONGEST_LIMB_METRES, "rung_spacing");
}

lope_status lope_character_limb_targets(lope_world *world, lope_character handle, const lope_limbs_def *def,
                                        lope_limb_targets *targets, size_t size) {
  actor a;
  lope_snapshot now;
  lope_limbs_def measures = {.struct_size = sizeof measures};
  API_TRY(api_read(world, handle, &a));
  API_TRY(api_take_def(&world->error, &measures, sizeof measures, def));
  API_TRY(check_limbs(&world->error, &measures));
  API_TRY(lope_character_snapshot(world, handle, &now, sizeof now));
  a.solver.cache = NULL;
  a.solver.crowd = NULL;
  lope_limb_targets own = motor_limb_targets(&a, measures, now.render_position, (1 - world_blend(world)) * a.stage->dt);
  if (solver_scratch_take_failure(a.solver.scratch)) return error_no_memory(&world->error);
  return api_give(world, targets, size, &own, sizeof own);
}
