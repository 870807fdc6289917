// lope.h: what a tool needs to show a world that it did not build, and debug drawing.
#include "api/api.h"
#include "motor/debug.h"

lope_status lope_character_button_states(lope_world *world, lope_character handle, const char *name,
                                         lope_button_use use, const char **states, size_t capacity, size_t *count) {
  actor a;
  int index;
  API_TRY(api_read(world, handle, &a));
  API_TRY(api_name(world, &a, RULESET_BUTTON, name, &index));
  API_TRY(api_check_number(&world->error, use, LOPE_BUTTON_PRESS, LOPE_BUTTON_HOLD, "use"));
  API_TRY(api_need_list(world, states, capacity, count, "states"));
  ruleset_button button = index == NAMES_NONE ? (ruleset_button){0} : a.rules->buttons[index];
  const int *list = use == LOPE_BUTTON_HOLD ? button.hold : button.press;
  *count = (size_t)(use == LOPE_BUTTON_HOLD ? button.hold_count : button.press_count);
  for (size_t i = 0; i < *count && i < capacity; i++) states[i] = ruleset_name(a.rules, RULESET_STATE, list[i]);
  return LOPE_OK;
}

lope_status lope_character_debug_draw(lope_world *world, lope_character handle, unsigned layers,
                                      lope_debug_shape *shapes, size_t capacity, size_t *count) {
  actor a;
  API_TRY(api_read(world, handle, &a));
  API_TRY(api_need_list(world, shapes, capacity, count, "shapes"));
  // The character's own cache is left as the next tick expects it, and so is the scratch's mark of a failure.
  a.solver.cache = NULL;
  motor_drawing drawing = {layers, shapes, capacity, 0, world->answers.explanation, sizeof world->answers.explanation};
  motor_debug_draw(&a, &drawing);
  if (solver_scratch_take_failure(a.solver.scratch)) return error_no_memory(&world->error);
  *count = drawing.count;
  for (size_t i = 0; i < drawing.count && i < capacity; i++) {
    shapes[i].from = up_to_world(a.c, shapes[i].from);
    shapes[i].to = up_to_world(a.c, shapes[i].to);
  }
  if (!(layers & LOPE_DEBUG_RULES)) return LOPE_OK;
  const canvas *drawn = world_look_on(world, world_find_character(world, handle.id));
  if (!drawn) return error_no_memory(&world->error);
  for (size_t i = 0; i < drawn->count; i++, ++*count)
    if (*count < capacity) shapes[*count] = drawn->shapes[i];
  return LOPE_OK;
}
