// Terrain: a surface of samples, with holes.
#include "collide/shapes/heightfield.h"

#include "base/error.h"

typedef struct span {
  double low, high;
} span;

typedef struct heightfield {
  collide_shape shape;
  uint32_t columns, rows; // of samples
  double spacing, per_metre;
  double *heights;
  span *row_spans;    // so that an edit can bring the bounds up to date without reading every sample
  uint16_t *surfaces; // of each cell, or NULL
} heightfield;

static const heightfield *field_of(const collide_shape *shape) { return (const heightfield *)shape; }

// ---- Faces

// The corners run anticlockwise from above. `rise` is the change of height over one cell, along X and along Z.
static inline void offer(collide_search *search, double spacing, collide_face *face, double rise_x, double rise_z,
                         uint32_t surface) {
  const lope_vec3 *c = face->corners;
  double low = bounds_lesser(bounds_lesser(c[0].y, c[1].y), c[2].y);
  double high = bounds_greater(bounds_greater(c[0].y, c[1].y), c[2].y);
  if ((low <= LOPE_HOLE) | (low > search->bounds.max.y) | (high < search->bounds.min.y)) return;
  face->normal = point_unit((lope_vec3){-rise_x, spacing, -rise_z});
  search->take(search, face, surface);
}

static void find_faces(const collide_shape *shape, collide_search *search) {
  const heightfield *field = field_of(shape);
  const collide_bounds *box = &search->bounds;
  uint32_t first_x, last_x, first_z, last_z;
  if (!collide_cell_span(box->min.x, box->max.x, field->per_metre, field->columns - 1, &first_x, &last_x) ||
      !collide_cell_span(box->min.z, box->max.z, field->per_metre, field->rows - 1, &first_z, &last_z))
    return;
  double spacing = field->spacing;
  // The diagonals are the lines on which x - z is whole.
  double least = box->min.x - box->max.z - 1e-6, most = box->max.x - box->min.z + 1e-6;
  for (uint32_t z = first_z; z <= last_z && !search->done; z++) {
    const double *near = field->heights + (size_t)z * field->columns, *far = near + field->columns;
    for (uint32_t x = first_x; x <= last_x && !search->done; x++) {
      uint32_t surface = field->surfaces ? field->surfaces[(size_t)z * (field->columns - 1) + x] : 0;
      if (collide_sieve_passes(&search->sieve, surface)) continue;
      double x0 = x * spacing, x1 = (x + 1) * spacing, z0 = z * spacing, z1 = (z + 1) * spacing;
      lope_vec3 start = {x0, near[x], z0}, end = {x1, far[x + 1], z1};
      if (least <= x0 - z0)
        offer(search, spacing, &(collide_face){.corners = {start, {x0, far[x], z1}, end}}, end.y - far[x],
              far[x] - start.y, surface);
      if (most >= x0 - z0)
        offer(search, spacing, &(collide_face){.corners = {start, end, {x1, near[x + 1], z0}}}, near[x + 1] - start.y,
              end.y - near[x + 1], surface);
    }
  }
}

static void cast(const collide_shape *shape, collide_ray *ray) { collide_march(shape, ray, shape->cells->size); }

// ---- Samples

static bool is_height(double value) { return fabs(value) <= LOPE_MAX_COORDINATE || value == LOPE_HOLE; }

static double get_sample(const collide_shape *shape, size_t sample) { return field_of(shape)->heights[sample]; }

static bool admits(const collide_shape *shape, double value) {
  (void)shape;
  return is_height(value);
}

static void put_sample(collide_shape *shape, size_t sample, double value) {
  ((heightfield *)shape)->heights[sample] = value + 0.0;
}

static span join(span a, span b) { return (span){bounds_lesser(a.low, b.low), bounds_greater(a.high, b.high)}; }

static void measure(collide_shape *shape, size_t first, size_t last) {
  heightfield *field = (heightfield *)shape;
  span nothing = {HUGE_VAL, -HUGE_VAL}, all = nothing;
  for (size_t z = first / field->columns; z <= last / field->columns; z++) {
    span row = nothing;
    for (const double *at = field->heights + z * field->columns, *end = at + field->columns; at < end; at++)
      if (*at != LOPE_HOLE) row = join(row, (span){*at, *at});
    field->row_spans[z] = row;
  }
  for (size_t z = 0; z < field->rows; z++) all = join(all, field->row_spans[z]);
  if (all.low > all.high) all = (span){0, 0};
  shape->bounds = (collide_bounds){
      {0, all.low, 0}, {(field->columns - 1) * field->spacing, all.high, (field->rows - 1) * field->spacing}};
}

static const collide_cells_type samples = {get_sample, admits, put_sample, measure, false, true};

// ---- Making one

lope_status collide_check_heights(const double *heights, size_t count, size_t columns, lope_error *error) {
  if (count && !heights) return error_set(error, LOPE_BAD_ARGUMENT, "heights is NULL");
  if (!columns || count % columns)
    return error_set(error, LOPE_BAD_ARGUMENT, "%zu heights do not make whole rows of %zu columns", count, columns);
  for (size_t i = 0; i < count; i++)
    if (!is_height(heights[i]))
      return error_set(error, LOPE_BAD_ARGUMENT,
                       "height %zu of %zu is %g, and must be a hole, or finite and within %g m of 0", i + 1, count,
                       heights[i], LOPE_MAX_COORDINATE);
  return LOPE_OK;
}

static size_t rows_of(const lope_heightfield_def *def) { return def->columns ? def->height_count / def->columns : 0; }

static lope_status check_def(const lope_heightfield_def *def, lope_error *error) {
  if (def->height_count > COLLIDE_MAX_SAMPLES)
    return error_set(error, LOPE_OVER_LIMIT, "the heightfield has %zu samples; the limit is %zu", def->height_count,
                     COLLIDE_MAX_SAMPLES);
  lope_status status = collide_check_length(def->spacing, "spacing", error);
  if (!status) status = collide_check_heights(def->heights, def->height_count, def->columns, error);
  if (status) return status;
  size_t rows = rows_of(def), most = rows > def->columns ? rows : def->columns;
  if (def->columns < 2 || rows < 2)
    return error_set(error, LOPE_BAD_ARGUMENT, "a heightfield needs at least 2 columns and 2 rows (got %u and %zu)",
                     (unsigned)def->columns, rows);
  if (def->spacing < COLLIDE_LEAST_CELL_METRES)
    return error_set(error, LOPE_BAD_ARGUMENT, "spacing %g must be at least %g m", def->spacing,
                     COLLIDE_LEAST_CELL_METRES);
  return collide_check_length(def->spacing * (double)(most - 1), "the heightfield's length", error);
}

static lope_status fill(const lope_allocator *memory, const lope_heightfield_def *def, heightfield *field,
                        lope_error *error) {
  field->columns = def->columns;
  field->rows = (uint32_t)rows_of(def);
  field->spacing = def->spacing;
  field->per_metre = 1 / def->spacing;
  field->heights = memory_copy(memory, def->heights, def->height_count * sizeof *def->heights);
  field->row_spans = memory_new(memory, field->rows, sizeof *field->row_spans);
  if (!field->heights || !field->row_spans) return error_no_memory(error);
  lope_status status = collide_take_surfaces(memory, &field->shape, def->surfaces, def->surface_count, def->surface_of,
                                             (size_t)(field->columns - 1) * (field->rows - 1), &field->surfaces, error);
  if (status) return status;
  return collide_cells_create(memory, &field->shape, &samples, (uint32_t[]){field->columns, 1, field->rows},
                              (lope_vec3){def->spacing, 2 * LOPE_MAX_COORDINATE, def->spacing}, error);
}

lope_status collide_heightfield_create(const lope_allocator *memory, const lope_heightfield_def *def,
                                       collide_shape **shape, lope_error *error) {
  lope_status status = check_def(def, error);
  if (status) return status;
  heightfield *field = collide_shape_new(memory, &collide_heightfield_type, sizeof *field);
  if (!field) return error_no_memory(error);
  return collide_shape_finish(memory, &field->shape, fill(memory, def, field, error), shape);
}

static void free_parts(const lope_allocator *memory, collide_shape *shape) {
  const heightfield *field = field_of(shape);
  memory_free(memory, field->heights);
  memory_free(memory, field->row_spans);
  memory_free(memory, field->surfaces);
}

static void write_field(const collide_shape *shape, bytes_writer *out) {
  const heightfield *field = field_of(shape);
  size_t count = (size_t)field->columns * field->rows;
  size_t cell_count = field->surfaces ? (size_t)(field->columns - 1) * (field->rows - 1) : 0;
  bytes_put_double(out, field->spacing);
  bytes_put_count(out, field->columns);
  bytes_put_count(out, count);
  for (size_t i = 0; i < count; i++) bytes_put_double(out, field->heights[i]);
  collide_write_surfaces(shape, out);
  bytes_put_count(out, cell_count);
  for (size_t i = 0; i < cell_count; i++) bytes_put_count(out, field->surfaces[i]);
}

static lope_status read_field(const collide_shape_type *type, bytes_reader *in, memory_arena *arena,
                              collide_shape **shape, lope_error *error) {
  (void)type;
  lope_heightfield_def def = {.spacing = bytes_get_double(in)};
  def.columns = bytes_get_id(in);
  double *heights = collide_read_list(in, arena, sizeof *heights, &def.height_count);
  for (size_t i = 0; i < def.height_count; i++) heights[i] = bytes_get_double(in);
  def.heights = heights;
  def.surfaces = collide_read_surfaces(in, arena, &def.surface_count);
  size_t count;
  uint32_t *surface_of = collide_read_list(in, arena, sizeof *surface_of, &count);
  for (size_t i = 0; i < count; i++) surface_of[i] = bytes_get_id(in);
  def.surface_of = count ? surface_of : NULL;
  bool sound = !count || count == (def.columns - 1) * (rows_of(&def) - 1);
  return bytes_expect(in, sound) ? collide_heightfield_create(arena->memory, &def, shape, error) : LOPE_BAD_FILE;
}

const collide_shape_type collide_heightfield_type = {
    LOPE_SHAPE_HEIGHTFIELD, find_faces, cast, NULL, free_parts, write_field, read_field};
