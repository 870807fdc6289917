// What a character senses and plans, as shapes to draw. It is worked out on demand, and changes nothing.
#ifndef LOPE_MOTOR_DEBUG_H
#define LOPE_MOTOR_DEBUG_H

#include "character/actor.h"

typedef struct motor_drawing {
  unsigned layers;
  lope_debug_shape *shapes;
  size_t capacity, count; // the count goes on past the capacity
  char *words;            // room for the labels' text
  size_t words_left;
} motor_drawing;

void motor_debug_draw(const actor *a, motor_drawing *drawing);

#endif
