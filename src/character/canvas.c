// Keeps what rules draw.
#include "character/canvas.h"

#include <string.h>

void canvas_add(canvas *to, lope_debug_shape shape) {
  size_t size = shape.text ? strlen(shape.text) + 1 : 0;
  if (to->count == LOPE_MAX_RULE_SHAPES || size > sizeof to->text - to->text_length) return;
  if (shape.text) shape.text = memcpy(to->text + to->text_length, shape.text, size);
  to->text_length += size;
  to->shapes[to->count++] = shape;
}
