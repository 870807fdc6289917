// What rules drew for a character in its last tick. No result depends on it.
#ifndef LOPE_CHARACTER_CANVAS_H
#define LOPE_CHARACTER_CANVAS_H

#include "lope.h"

#define CANVAS_TEXT_BYTES 8192

typedef struct canvas {
  size_t count, text_length;
  lope_debug_shape shapes[LOPE_MAX_RULE_SHAPES];
  char text[CANVAS_TEXT_BYTES];
} canvas;

// Copies the shape and its text. One that finds no room is dropped.
void canvas_add(canvas *to, lope_debug_shape shape);

static inline void canvas_clear(canvas *to) { to->count = to->text_length = 0; }

#endif
