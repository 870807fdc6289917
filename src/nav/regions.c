// Divides a field's open spans into regions, and has Recast turn each into polygons. A region has one run of cells in
// each of its rows, so it has no holes and never lies over itself. Where regions meet is left to the stitching.
#include "nav/field.h"

#include <string.h>

// Ground that rises by more within a cell has regions of its own, or its polygons' heights would blur the level ones'.
#define STEEP_CELLS 2

#define NO_RUN 0
#define MANY_RUNS UINT32_MAX

// Open spans that are joined along x. Runs are counted from 1.
typedef struct field_run {
  field_span *first;
  int x, z, length;
  uint32_t before, after; // the runs that it touches in the rows next to it
} field_run;

// ---- Runs

static bool is_steep(const nav_field *field, const field_span *span) {
  return span->high - span->low > STEEP_CELLS * field->mesh->cell;
}

static bool are_alike(const nav_field *field, const field_span *span, const field_span *other) {
  return other && other->is_open && is_steep(field, span) == is_steep(field, other);
}

static void touch(uint32_t *touched, uint32_t run) {
  *touched = *touched == NO_RUN || *touched == run ? run : MANY_RUNS;
}

static void trace_run(nav_field *field, uint32_t id, field_span *first, int x, int z) {
  field_run *run = &field->runs[id];
  *run = (field_run){first, x, z};
  for (field_span *span = first; are_alike(field, first, span) && field_is_near_tile(x + run->length, z, 0);
       span = span->beside[RECAST_PLUS_X], run->length++) {
    span->run = id;
    const field_span *before = span->beside[RECAST_MINUS_Z];
    if (!are_alike(field, span, before) || before->run == NO_RUN) continue;
    touch(&run->before, before->run);
    touch(&field->runs[before->run].after, id);
  }
}

static bool find_runs(nav_field *field, uint32_t *count) {
  for (int z = NAV_BORDER_CELLS; z < FIELD_SIDE - NAV_BORDER_CELLS; z++)
    for (int x = NAV_BORDER_CELLS; x < FIELD_SIDE - NAV_BORDER_CELLS; x++)
      for (field_span *span = field_column(field, x, z); span < field_column(field, x + 1, z); span++) {
        if (!span->is_open || span->run != NO_RUN) continue;
        if (!memory_reserve(field->mesh->memory, &field->runs, &field->run_capacity, (size_t)*count + 2,
                            sizeof *field->runs))
          return false;
        trace_run(field, ++*count, span, x, z);
      }
  return true;
}

// Two runs are in one region when each touches only the other.
static bool are_chained(const nav_field *field, uint32_t before, uint32_t after) {
  return before != NO_RUN && before != MANY_RUNS && after != NO_RUN && after != MANY_RUNS &&
         field->runs[before].after == after && field->runs[after].before == before;
}

// ---- One region

typedef struct region {
  const nav_field *field;
  nav_tile *tile;
  int x, z; // of the patch's corner, in the field
  double base_y, peak_y;
  uint32_t first_polygon;
  recast_patch patch;
  const field_span *spans[NAV_TILE_CELLS * NAV_TILE_CELLS]; // as the patch's cells
  recast_cell cells[NAV_TILE_CELLS * NAV_TILE_CELLS];
} region;

static double height_of(const field_span *span) {
  return span->top > span->high + FIELD_TOUCH_METRES ? span->top : (span->low + span->high) / 2;
}

static const field_span *span_at(const region *r, int x, int z) {
  return x >= 0 && z >= 0 && x < r->patch.width && z < r->patch.depth ? r->spans[z * r->patch.width + x] : NULL;
}

static void lay_out_runs(region *r, uint32_t first) {
  const field_run *runs = r->field->runs;
  int left = FIELD_SIDE, right = 0, depth = 0;
  for (uint32_t id = first, before = NO_RUN; id == first || are_chained(r->field, before, id); depth++) {
    left = runs[id].x < left ? runs[id].x : left;
    right = runs[id].x + runs[id].length > right ? runs[id].x + runs[id].length : right;
    before = id;
    id = runs[id].after;
  }
  r->x = left;
  r->z = runs[first].z;
  r->base_y = HUGE_VAL;
  r->peak_y = -HUGE_VAL;
  r->patch = (recast_patch){right - left, depth, r->cells};
  memset((void *)r->spans, 0, sizeof *r->spans * (size_t)r->patch.width * (size_t)depth);
  for (uint32_t id = first, z = 0; z < (uint32_t)depth; z++, id = runs[id].after) {
    const field_span *span = runs[id].first;
    for (int i = 0; i < runs[id].length; i++, span = span->beside[RECAST_PLUS_X]) {
      r->spans[(int)z * r->patch.width + runs[id].x - left + i] = span;
      r->base_y = bounds_lesser(r->base_y, height_of(span));
      r->peak_y = bounds_greater(r->peak_y, span->top);
    }
  }
}

// The open span of another region or tile that a cell's side leads to, or NULL.
static const field_span *span_beyond(const region *r, int x, int z, int side) {
  const field_span *span = span_at(r, x, z);
  if (!span || span_at(r, x + recast_side_x(side), z + recast_side_z(side))) return NULL;
  return span->beside[side]->is_open ? span->beside[side] : NULL;
}

static void fill_patch(region *r) {
  for (int z = 0, i = 0; z < r->patch.depth; z++)
    for (int x = 0; x < r->patch.width; x++, i++) {
      recast_cell *cell = &r->cells[i];
      *cell = (recast_cell){.inside = r->spans[i] != NULL};
      if (!cell->inside) continue;
      cell->y = (float)((height_of(r->spans[i]) - r->base_y) / r->field->mesh->cell);
      for (int side = 0; side < 4; side++) cell->portals |= (uint8_t)((span_beyond(r, x, z, side) != NULL) << side);
    }
}

// ---- Its polygons

static lope_vec3 from_patch(const region *r, const float *corner) {
  nav_spot origin = r->field->square.min;
  return (lope_vec3){origin.x + r->x + corner[0], r->base_y + corner[1] * r->field->mesh->cell,
                     origin.z + r->z + corner[2]};
}

// A side with no neighbour in the region is a seam if it runs along an axis, past cells that lead on.
static bool find_seam(const region *r, const float *from, const float *to, nav_polygon *polygon, int index) {
  nav_tile *tile = r->tile;
  int along_x = (int)(to[0] - from[0]), along_z = (int)(to[2] - from[2]), length = (int)fabs((double)along_x + along_z);
  if (along_x && along_z) return true;
  int side = along_z > 0 ? RECAST_MINUS_X : along_x > 0 ? RECAST_PLUS_Z : along_z < 0 ? RECAST_PLUS_X : RECAST_MINUS_Z;
  if (!memory_reserve(r->field->mesh->memory, &tile->crossings, &tile->crossing_capacity,
                      tile->crossing_count + (size_t)length, sizeof *tile->crossings))
    return false;
  int x = (int)from[0] - (along_x < 0 || along_z < 0), z = (int)from[2] - (along_x > 0 || along_z < 0);
  for (int i = 0; i < length; i++, x += along_x / length, z += along_z / length) {
    const field_span *beyond = span_beyond(r, x, z, side);
    double y = beyond ? bounds_greater(beyond->top, span_at(r, x, z)->top) : HUGE_VAL;
    tile->crossings[tile->crossing_count + (size_t)i] = (float)(y - polygon->corners[0].y);
    if (beyond) polygon->sides[index] = NAV_SEAM;
  }
  polygon->first_crossings[index] = (uint32_t)tile->crossing_count;
  if (polygon->sides[index] == NAV_SEAM) tile->crossing_count += (size_t)length;
  return true;
}

static bool keep_polygon(void *user, const recast_polygon *given) {
  const region *r = user;
  lope_vec3 corners[RECAST_MAX_SIDES];
  for (int i = 0; i < given->count; i++) corners[i] = from_patch(r, given->corners[i]);
  nav_polygon *polygon = nav_add_polygon(r->field->mesh, r->tile, corners, given->count);
  for (int i = 0; polygon && i < given->count; i++) {
    polygon->sides[i] = given->beyond[i] == RECAST_NONE ? NAV_WALL : r->first_polygon + given->beyond[i];
    if (polygon->sides[i] == NAV_WALL &&
        !find_seam(r, given->corners[i], given->corners[(i + 1) % given->count], polygon, i))
      return false;
  }
  return polygon != NULL;
}

static bool keep_triangle(void *user, const float *first, const float *second, const float *third) {
  const region *r = user;
  return nav_add_triangle(r->field->mesh, r->tile, from_patch(r, first), from_patch(r, second), from_patch(r, third));
}

static void measure_blur(const region *r, nav_polygon *polygon) {
  const nav_mesh *mesh = r->field->mesh;
  nav_spot corner = {r->field->square.min.x + r->x, r->field->square.min.z + r->z};
  nav_spot min = spot_sub(polygon->area.min, corner), max = spot_sub(polygon->area.max, corner);
  for (int z = (int)min.z; z < (int)max.z; z++)
    for (int x = (int)min.x; x < (int)max.x; x++) {
      const field_span *span = span_at(r, x, z);
      nav_spot middle = {corner.x + x + 0.5, corner.z + z + 0.5};
      if (!span || !nav_polygon_holds(polygon, middle)) continue;
      double y = nav_height_at(polygon, middle);
      polygon->blur =
          bounds_greater(polygon->blur, bounds_greater(y - span->low, span->top - y) - mesh->hull.step_height);
    }
}

static bool bake_region(region *r, uint32_t first_run) {
  r->first_polygon = (uint32_t)r->tile->polygon_count;
  lay_out_runs(r, first_run);
  fill_patch(r);
#ifdef LOPE_WITH_NAVMESH
  if (!recast_bake(&r->patch, &(recast_output){keep_polygon, keep_triangle, r})) return false;
#else
  (void)keep_polygon, (void)keep_triangle;
#endif
  bool is_flat = r->peak_y - r->base_y <= r->field->mesh->hull.step_height;
  for (size_t i = r->first_polygon; i < r->tile->polygon_count && !is_flat; i++) measure_blur(r, &r->tile->polygons[i]);
  return true;
}

bool field_make_polygons(nav_field *field, nav_tile *tile) {
  uint32_t count = 0;
  region *r = memory_new(field->mesh->memory, 1, sizeof *r);
  bool whole = r && find_runs(field, &count);
  if (r) r->field = field, r->tile = tile;
  for (uint32_t id = 1; whole && id <= count; id++)
    whole = are_chained(field, field->runs[id].before, id) || bake_region(r, id);
  memory_free(field->mesh->memory, r);
  return whole;
}
