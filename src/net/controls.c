// Gives a character a command or a request for a state, and notes that in a recording.
#include "net/controls.h"

#include "persist/recorder.h"

void controls_command(lope_world *world, world_character *entry, const lope_command *command) {
  lope_command own = {command->right, command->forward, command->yaw, command->pitch,
                      world_pack_buttons(world_pack_of(world, entry), command->buttons)};
  if (world->persistence.recorder && input_differs(entry->record, &own))
    RECORD(world, "character_command", "iffffw", entry->id, own.right, own.forward, own.yaw, own.pitch,
           command->buttons);
  input_set(entry->record, &own);
}

// A state may have changed the hull or nudged the body.
static lope_status after_acting(lope_world *world, const world_character *entry, bool done) {
  world_place_in_crowd(world, entry);
  return done ? LOPE_OK : (world->error.status = LOPE_REFUSED);
}

lope_status controls_request(lope_world *world, world_character *entry, const char *state, const lope_field *vars,
                             size_t var_count) {
  actor a;
  world_actor(world, entry, &a);
  text why = error_text(&world->error);
  vars_batch values;
  if (!vars_convert_all(&a, vars, var_count, &values, &why)) return world->error.status = LOPE_BAD_ARGUMENT;
  bool started = gate_request_with(&a, ruleset_find(a.rules, RULESET_STATE, state), &values, &why);
  // A refused one is recorded too: other rules may allow it.
  RECORD(world, "character_request", "isF", entry->id, state, vars, var_count);
  return after_acting(world, entry, started);
}

lope_status controls_cancel(lope_world *world, world_character *entry, const char *state) {
  actor a;
  world_actor(world, entry, &a);
  bool ended = gate_end(&a, ruleset_find(a.rules, RULESET_STATE, state), "cancelled");
  RECORD(world, "character_cancel", "is", entry->id, state);
  if (!ended) error_set(&world->error, LOPE_REFUSED, "%s is not active", state);
  return after_acting(world, entry, ended);
}
