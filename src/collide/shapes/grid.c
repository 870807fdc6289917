// A grid of cells.
#include "collide/shapes/grid.h"

#include "base/error.h"
#include "collide/shapes/box.h"

static const lope_cell_box WHOLE = {{0, 0, 0}, {1, 1, 1}};

static const collide_grid *grid_of(const collide_shape *shape) { return (const collide_grid *)shape; }

bool collide_grid_span(const collide_grid *grid, collide_bounds bounds, uint32_t first[3], uint32_t last[3]) {
  return collide_cell_span(bounds.min.x, bounds.max.x, grid->per_metre.x, grid->count[0], &first[0], &last[0]) &&
         collide_cell_span(bounds.min.y, bounds.max.y, grid->per_metre.y, grid->count[1], &first[1], &last[1]) &&
         collide_cell_span(bounds.min.z, bounds.max.z, grid->per_metre.z, grid->count[2], &first[2], &last[2]);
}

static inline collide_bounds place_box(const collide_grid *grid, lope_vec3 cell, const lope_cell_box *box) {
  return (collide_bounds){point_times(point_add(cell, box->min), grid->cell),
                          point_times(point_add(cell, box->max), grid->cell)};
}

// ---- Faces

// A bit for each side of a cell that a neighbour hides. `inner` has one for each side on which it has a neighbour.
static inline unsigned hidden_sides(const collide_grid *grid, collide_sieve *sieve, const uint8_t *cell,
                                    unsigned inner) {
  const ptrdiff_t row = grid->count[0], layer = row * grid->count[1];
  const collide_kind *kinds = grid->kinds;
  const uint8_t beside[] = {cell[inner & 1 ? -1 : 0],  cell[inner & 2 ? 1 : 0],       cell[inner & 4 ? -row : 0],
                            cell[inner & 8 ? row : 0], cell[inner & 16 ? -layer : 0], cell[inner & 32 ? layer : 0]};
  unsigned hidden = 0;
  for (int side = 0; side < 6; side++) hidden |= (unsigned)kinds[beside[side]].blocks << side;
  for (int side = 0; sieve->filter && side < 6; side++)
    if (hidden >> side & 1 && collide_sieve_passes(sieve, beside[side])) hidden &= ~(1u << side);
  return hidden & inner;
}

static inline unsigned inner_sides(uint32_t at, uint32_t count) { return (unsigned)((at > 0) | (at + 1 < count) << 1); }

// A bit for each side of a box that lies on a side of its cell.
static unsigned outer_sides(const lope_cell_box *box) {
  return (unsigned)((box->min.x == 0) | (box->max.x == 1) << 1 | (box->min.y == 0) << 2 | (box->max.y == 1) << 3 |
                    (box->min.z == 0) << 4 | (box->max.z == 1) << 5);
}

static inline void offer_cell(const collide_grid *grid, collide_search *search, uint32_t number, lope_vec3 at,
                              unsigned hidden) {
  const collide_kind *kind = &grid->kinds[number];
  if (kind->fills && hidden == COLLIDE_ALL_SIDES) return;
  for (const lope_cell_box *box = kind->boxes; box < kind->boxes + kind->box_count; box++) {
    unsigned sides = ~(kind->fills ? hidden : hidden & outer_sides(box));
    collide_box_offer(place_box(grid, at, box), sides, number, search);
  }
}

static void find_faces(const collide_shape *shape, collide_search *search) {
  const collide_grid *grid = grid_of(shape);
  uint32_t first[3], last[3];
  if (!collide_grid_span(grid, search->bounds, first, last)) return;
  for (uint32_t z = first[2]; z <= last[2]; z++)
    for (uint32_t y = first[1]; y <= last[1] && !search->done; y++) {
      const uint8_t *row = grid->cells + ((size_t)z * grid->count[1] + y) * grid->count[0];
      unsigned inner = inner_sides(y, grid->count[1]) << 2 | inner_sides(z, grid->count[2]) << 4;
      for (uint32_t x = first[0]; x <= last[0]; x++) {
        if (!row[x] || collide_sieve_passes(&search->sieve, row[x])) continue;
        unsigned hidden = hidden_sides(grid, &search->sieve, row + x, inner | inner_sides(x, grid->count[0]));
        offer_cell(grid, search, row[x], (lope_vec3){x, y, z}, hidden);
      }
    }
}

static void cast(const collide_shape *shape, collide_ray *ray) { collide_march(shape, ray, grid_of(shape)->cell); }

static bool contains(const collide_shape *shape, lope_vec3 point, collide_sieve *sieve) {
  const collide_grid *grid = grid_of(shape);
  uint32_t first[3], at[3];
  if (!collide_grid_span(grid, bounds_at(point), first, at)) return false;
  uint32_t number = collide_grid_cell(grid, at[0], at[1], at[2]);
  const collide_kind *kind = &grid->kinds[number];
  if (shape->surfaces[number].one_way || collide_sieve_passes(sieve, number)) return false;
  for (size_t i = 0; i < kind->box_count; i++)
    if (bounds_hold(bounds_grow(place_box(grid, (lope_vec3){at[0], at[1], at[2]}, &kind->boxes[i]), 1e-8),
                    bounds_at(point)))
      return true;
  return false;
}

// ---- Water

bool collide_grid_water(const collide_grid *grid, lope_vec3 from, lope_vec3 delta, double *enter, double *leave) {
  double t = *enter, end = HUGE_VAL;
  uint32_t first[3], at[3];
  if (!bounds_clip(grid->shape.bounds, from, delta, &t, &end) || t > *leave ||
      !collide_grid_span(grid, bounds_grow(bounds_at(point_along(from, delta, t)), 1e-7), first, at))
    return false;
  const double start[] = {from.x, from.y, from.z}, way[] = {delta.x, delta.y, delta.z};
  const double size[] = {grid->cell.x, grid->cell.y, grid->cell.z};
  for (bool wet = false;;) {
    bool water = grid->kinds[collide_grid_cell(grid, at[0], at[1], at[2])].water;
    if (wet && (!water || t == HUGE_VAL)) {
      *leave = t;
      return true;
    }
    if (!wet && (t > *leave || t > end || t == HUGE_VAL)) return false;
    if (!wet && water) *enter = t;
    wet = water;
    int crossed = 0;
    double next = HUGE_VAL;
    for (int axis = 0; axis < 3; axis++) {
      double border =
          way[axis] != 0 ? (((double)at[axis] + (way[axis] > 0)) * size[axis] - start[axis]) / way[axis] : next;
      if (border < next) next = border, crossed = axis;
    }
    t = bounds_greater(t, next);
    if (way[crossed] != 0) at[crossed] += way[crossed] > 0 ? 1 : UINT32_MAX;
    if (!wet && at[crossed] >= grid->count[crossed]) return false;
  }
}

// ---- Cells

static double get_cell(const collide_shape *shape, size_t cell) { return grid_of(shape)->cells[cell]; }

static bool admits(const collide_shape *shape, double kind) {
  return kind >= 0 && kind <= shape->surface_count && kind == floor(kind);
}

static void put_cell(collide_shape *shape, size_t cell, double kind) {
  collide_grid *grid = (collide_grid *)shape;
  grid->ladder_cells -= grid->kinds[grid->cells[cell]].ladder;
  grid->cells[cell] = (uint8_t)kind;
  grid->ladder_cells += grid->kinds[grid->cells[cell]].ladder;
}

static const collide_cells_type cells_type = {get_cell, admits, put_cell, NULL, true};

// ---- Making one

static bool is_share(double min, double max) { return min >= 0 && min < max && max <= 1; }

static lope_status check_kind(const lope_cell_kind *kind, size_t number, lope_error *error) {
  if (kind->box_count > COLLIDE_MAX_CELL_BOXES)
    return error_set(error, LOPE_OVER_LIMIT, "kind %zu has %zu boxes; the limit is %d", number, kind->box_count,
                     COLLIDE_MAX_CELL_BOXES);
  if (kind->box_count && !kind->boxes) return error_set(error, LOPE_BAD_ARGUMENT, "kind %zu: boxes is NULL", number);
  for (size_t i = 0; i < kind->box_count; i++) {
    lope_vec3 min = kind->boxes[i].min, max = kind->boxes[i].max;
    if (!is_share(min.x, max.x) || !is_share(min.y, max.y) || !is_share(min.z, max.z))
      return error_set(error, LOPE_BAD_ARGUMENT,
                       "kind %zu, box %zu: min (%g, %g, %g) must be below max (%g, %g, %g), and both are shares of the "
                       "cell, from 0 to 1",
                       number, i + 1, min.x, min.y, min.z, max.x, max.y, max.z);
  }
  return LOPE_OK;
}

static lope_status check_def(const lope_grid_def *def, lope_error *error) {
  lope_vec3 count = {def->count[0], def->count[1], def->count[2]}, cell = def->cell;
  double total = count.x * count.y * count.z;
  if (total == 0)
    return error_set(error, LOPE_BAD_ARGUMENT, "count (%g, %g, %g) must be at least 1 each way", count.x, count.y,
                     count.z);
  if (total > (double)COLLIDE_MAX_CELLS)
    return error_set(error, LOPE_OVER_LIMIT, "the grid has %.0f cells; the limit is %zu", total, COLLIDE_MAX_CELLS);
  double least = COLLIDE_LEAST_CELL_METRES;
  if (!(cell.x >= least && cell.y >= least && cell.z >= least))
    return error_set(error, LOPE_BAD_ARGUMENT, "cell (%g, %g, %g) must be at least %g m each way", cell.x, cell.y,
                     cell.z, least);
  if (def->kind_count > COLLIDE_MAX_KINDS)
    return error_set(error, LOPE_OVER_LIMIT, "the grid has %zu kinds; the limit is %d", def->kind_count,
                     COLLIDE_MAX_KINDS);
  if (def->kind_count && !def->kinds) return error_set(error, LOPE_BAD_ARGUMENT, "kinds is NULL");
  lope_status status = collide_check_point(point_times(count, cell), "the grid's far corner", error);
  for (size_t i = 0; i < def->kind_count && !status; i++) status = check_kind(&def->kinds[i], i + 1, error);
  return status;
}

static lope_status add_kind(const lope_allocator *memory, collide_grid *grid, const lope_cell_kind *given,
                            lope_error *error) {
  uint32_t number = ++grid->shape.surface_count;
  bool fills = !given->box_count && (given->one_way || !(given->water || given->ladder));
  size_t count = fills ? 1 : given->box_count;
  grid->kinds[number] = (collide_kind){memory_copy(memory, fills ? &WHOLE : given->boxes, count * sizeof WHOLE),
                                       (uint8_t)count,
                                       fills,
                                       fills && !given->one_way,
                                       given->water,
                                       given->ladder};
  grid->has_water |= given->water;
  grid->has_ladders |= given->ladder;
  collide_surface *surface = &grid->shape.surfaces[number];
  surface->one_way = given->one_way;
  if (!grid->kinds[number].boxes) return error_no_memory(error);
  return collide_copy_tags(memory, (lope_tags){given->tags, given->tag_count}, given->one_way, &surface->tags, error);
}

// `cells` is NULL for an empty grid.
static lope_status fill(const lope_allocator *memory, const lope_grid_def *def, const uint8_t *cells,
                        collide_grid *grid, lope_error *error) {
  static const lope_cell_kind solid = {0};
  size_t total = (size_t)def->count[0] * def->count[1] * def->count[2], kinds = def->kind_count ? def->kind_count : 1;
  memcpy(grid->count, def->count, sizeof grid->count);
  grid->cell = def->cell;
  grid->per_metre = point_over((lope_vec3){1, 1, 1}, def->cell);
  grid->shape.winding = 1;
  grid->shape.bounds.max = point_times((lope_vec3){def->count[0], def->count[1], def->count[2]}, def->cell);
  grid->cells = memory_new(memory, total, 1);
  grid->kinds = memory_new(memory, kinds + 1, sizeof *grid->kinds);
  grid->shape.surfaces = memory_new(memory, kinds + 1, sizeof *grid->shape.surfaces);
  if (!grid->cells || !grid->kinds || !grid->shape.surfaces) return error_no_memory(error);
  for (size_t i = 0; i < kinds; i++) {
    lope_status status = add_kind(memory, grid, def->kind_count ? &def->kinds[i] : &solid, error);
    if (status) return status;
  }
  for (size_t i = 0; cells && i < total; i++) {
    if (cells[i] > kinds) return error_set(error, LOPE_BAD_FILE, "a grid's cell is of no kind");
    put_cell(&grid->shape, i, cells[i]);
  }
  return collide_cells_create(memory, &grid->shape, &cells_type, def->count, def->cell, error);
}

static lope_status create(const lope_allocator *memory, const lope_grid_def *def, const uint8_t *cells,
                          collide_shape **shape, lope_error *error) {
  lope_status status = check_def(def, error);
  if (status) return status;
  collide_grid *grid = collide_shape_new(memory, &collide_grid_type, sizeof *grid);
  if (!grid) return error_no_memory(error);
  return collide_shape_finish(memory, &grid->shape, fill(memory, def, cells, grid, error), shape);
}

lope_status collide_grid_create(const lope_allocator *memory, const lope_grid_def *def, collide_shape **shape,
                                lope_error *error) {
  return create(memory, def, NULL, shape, error);
}

static void free_parts(const lope_allocator *memory, collide_shape *shape) {
  const collide_grid *grid = grid_of(shape);
  for (uint32_t i = 1; i <= shape->surface_count; i++) memory_free(memory, grid->kinds[i].boxes);
  memory_free(memory, grid->kinds);
  memory_free(memory, grid->cells);
}

static void write_grid(const collide_shape *shape, bytes_writer *out) {
  const collide_grid *grid = grid_of(shape);
  bytes_put_point(out, grid->cell);
  for (int axis = 0; axis < 3; axis++) bytes_put_count(out, grid->count[axis]);
  bytes_put_count(out, shape->surface_count);
  for (uint32_t i = 1; i <= shape->surface_count; i++) {
    const collide_kind *kind = &grid->kinds[i];
    collide_write_tags(shape->surfaces[i].tags, out);
    bytes_put_count(out, (unsigned)(shape->surfaces[i].one_way | kind->water << 1 | kind->ladder << 2));
    bytes_put_count(out, kind->fills ? 0 : kind->box_count);
    for (size_t k = 0; !kind->fills && k < kind->box_count; k++) {
      bytes_put_point(out, kind->boxes[k].min);
      bytes_put_point(out, kind->boxes[k].max);
    }
  }
  bytes_put_block(out, grid->cells, collide_cell_total(shape->cells));
}

static lope_cell_kind read_kind(bytes_reader *in, memory_arena *arena) {
  lope_tags tags = collide_read_tags(in, arena);
  uint64_t flags = bytes_get_count(in, 7);
  size_t count;
  lope_cell_box *boxes = collide_read_list(in, arena, sizeof *boxes, &count);
  for (size_t i = 0; i < count; i++) {
    boxes[i].min = bytes_get_point(in);
    boxes[i].max = bytes_get_point(in);
  }
  return (lope_cell_kind){tags.names, tags.count, boxes, count, flags & 1, flags & 2, flags & 4};
}

static lope_status read_grid(const collide_shape_type *type, bytes_reader *in, memory_arena *arena,
                             collide_shape **shape, lope_error *error) {
  (void)type;
  lope_grid_def def = {.cell = bytes_get_point(in)};
  double total = 1;
  for (int axis = 0; axis < 3; axis++) total *= def.count[axis] = bytes_get_id(in);
  lope_cell_kind *kinds = collide_read_list(in, arena, sizeof *kinds, &def.kind_count);
  for (size_t i = 0; i < def.kind_count; i++) kinds[i] = read_kind(in, arena);
  def.kinds = kinds;
  bytes_reader cells = bytes_get_block(in);
  return bytes_expect(in, (double)cells.left == total) ? create(arena->memory, &def, cells.data, shape, error)
                                                       : LOPE_BAD_FILE;
}

const collide_shape_type collide_grid_type = {LOPE_SHAPE_GRID, find_faces, cast,     contains,
                                              free_parts,      write_grid, read_grid};
