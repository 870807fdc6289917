// Events on behalf of a character.
#include "character/up.h"

void actor_emit(const actor *a, lope_event event) {
  event.tick = a->stage->tick;
  event.character.id = a->id;
  lope_field turned[EVENTS_MAX_VALUES];
  if (up_frame(a->c)) {
    for (size_t i = 0; i < event.value_count; i++) {
      turned[i] = event.values[i];
      up_value_to_world(a->c, &turned[i].value);
    }
    event.values = turned;
  }
  events_add(a->workspace->events, &event);
}

void actor_emit_number(const actor *a, lope_event event, const char *name, double number) {
  lope_field field = {name, {.type = LOPE_NUMBER, .number = number}};
  event.values = &field;
  event.value_count = 1;
  actor_emit(a, event);
}

void actor_report_error(const actor *a, ruleset_function function, const char *message) {
  if (a->quiet || a->noticed[function]) return;
  a->noticed[function] = true;
  lope_event event = {
      .type = LOPE_EVENT_SCRIPT_ERROR, .tick = a->stage->tick, .character = {a->id}, .message = message};
  events_add_once(a->workspace->events, &event, &a->rules->reported[function]);
}
