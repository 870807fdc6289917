// Boxes along the axes, in doubles.
#include "collide/bounds.h"

static double span_gap(double min_a, double max_a, double min_b, double max_b) {
  return bounds_greater(0, bounds_greater(min_a - max_b, min_b - max_a));
}

double bounds_gap(collide_bounds a, collide_bounds b) {
  return point_length((lope_vec3){span_gap(a.min.x, a.max.x, b.min.x, b.max.x),
                                  span_gap(a.min.y, a.max.y, b.min.y, b.max.y),
                                  span_gap(a.min.z, a.max.z, b.min.z, b.max.z)});
}

static bool clip_span(double min, double max, double from, double delta, double *enter, double *leave) {
  if (delta == 0) return from >= min && from <= max;
  double first = (min - from) / delta, second = (max - from) / delta;
  *enter = bounds_greater(*enter, bounds_lesser(first, second));
  *leave = bounds_lesser(*leave, bounds_greater(first, second));
  return *enter <= *leave;
}

bool bounds_clip(collide_bounds box, lope_vec3 from, lope_vec3 delta, double *enter, double *leave) {
  return clip_span(box.min.x, box.max.x, from.x, delta.x, enter, leave) &&
         clip_span(box.min.z, box.max.z, from.z, delta.z, enter, leave) &&
         clip_span(box.min.y, box.max.y, from.y, delta.y, enter, leave);
}
