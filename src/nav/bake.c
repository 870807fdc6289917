// From the colliders over one square to its polygons.
#include "nav/mesh.h"

#define LAYERS_A_HEIGHT 180
#define MAX_LAYERS 8000 // Recast keeps heights in 13 bits
#define MAX_CLIPPED_CORNERS 9

// The mesh keeps this far from the rim of a floor, as Recast's does.
#define RIM_CELLS (NAV_RADIUS_CELLS + 1)

// With more triangles than this over it, a square is not worth testing for being plain.
#define MOST_PLAIN_TRIANGLES 64

// ---- Triangles in a square's frame

// x and z are in cells from the square's corner, and y is in metres.
typedef struct outline {
  lope_vec3 corners[MAX_CLIPPED_CORNERS];
  int count;
} outline;

static void clip(outline *shape, lope_vec3 inward, double limit) {
  outline kept = {.count = 0};
  for (int i = 0; i < shape->count && kept.count < MAX_CLIPPED_CORNERS - 1; i++) {
    lope_vec3 a = shape->corners[i], b = shape->corners[(i + 1) % shape->count];
    double depth_a = point_dot(a, inward) - limit, depth_b = point_dot(b, inward) - limit;
    if (depth_a >= 0) kept.corners[kept.count++] = a;
    if ((depth_a >= 0) != (depth_b >= 0)) kept.corners[kept.count++] = point_lerp(a, b, depth_a / (depth_a - depth_b));
  }
  *shape = kept;
}

// Clipping in doubles keeps a vast triangle exact in Recast's floats.
static outline over_square(const nav_mesh *mesh, const nav_tile *tile, const lope_vec3 corners[3]) {
  outline shape = {.count = 3};
  for (int i = 0; i < 3; i++) {
    nav_spot spot = spot_sub(nav_spot_of(mesh, corners[i]), tile->area.min);
    shape.corners[i] = (lope_vec3){spot.x, corners[i].y, spot.z};
  }
  double far = tile->area.max.x - tile->area.min.x + NAV_BORDER_CELLS;
  collide_bounds bounds = bounds_of_triangle(shape.corners);
  if (bounds.min.x < -NAV_BORDER_CELLS) clip(&shape, (lope_vec3){1, 0, 0}, -NAV_BORDER_CELLS);
  if (bounds.min.z < -NAV_BORDER_CELLS) clip(&shape, (lope_vec3){0, 0, 1}, -NAV_BORDER_CELLS);
  if (bounds.max.x > far) clip(&shape, (lope_vec3){-1, 0, 0}, -far);
  if (bounds.max.z > far) clip(&shape, (lope_vec3){0, 0, -1}, -far);
  return shape;
}

static collide_bounds column_over(const nav_mesh *mesh, const nav_tile *tile) {
  nav_area around = area_grow(tile->area, NAV_BORDER_CELLS);
  return (collide_bounds){nav_point_of(mesh, around.min, -4 * LOPE_MAX_COORDINATE),
                          nav_point_of(mesh, around.max, 4 * LOPE_MAX_COORDINATE)};
}

static const collide_collider *still_collider(const nav_mesh *mesh, uint32_t slot, collide_bounds within) {
  const collide_collider *collider = slots_at(&mesh->still.colliders, slot);
  return collider && !collider->moving && bounds_meet(collider->bounds, within) ? collider : NULL;
}

// ---- Plain squares

static bool nearly(double a, double b) { return fabs(a - b) <= 1e-9 * b; }

// A box that lies square to the axes, or a level rectangle.
static bool fills_its_bounds(const collide_collider *collider) {
  lope_vec3 size = point_sub(collider->bounds.max, collider->bounds.min), own = collider->size;
  if (collider->is_box) return nearly(size.x * size.y * size.z, own.x * own.y * own.z);
  return size.y == 0 && collider->triangle_count == 2 && nearly(collider->area, size.x * size.z);
}

static void lay_floor(const nav_mesh *mesh, nav_tile *tile, const collide_collider *slab) {
  nav_area top = area_grow(nav_area_of(mesh, slab->bounds), -RIM_CELLS);
  nav_area whole = {{floor(top.min.x), floor(top.min.z)}, {ceil(top.max.x), ceil(top.max.z)}};
  nav_area floor = {area_join(area_at(whole.min), area_at(tile->area.min)).max,
                    area_join(area_at(whole.max), area_at(tile->area.max)).min};
  if (floor.min.x < floor.max.x && floor.min.z < floor.max.z) tile->floor = floor;
  tile->floor_y = slab->bounds.max.y;
}

typedef struct cover {
  const nav_mesh *mesh;
  const nav_tile *tile;
  size_t count;
  bool uneven;
  double top_y, bottom_y, top_area;
} cover;

static void add_cover(void *user, const collide_collider *collider, const lope_vec3 corners[3]) {
  cover *c = user;
  if (c->uneven || collider->moving) return;
  outline shape = over_square(c->mesh, c->tile, corners);
  if (shape.count < 3) return;
  double y = corners[0].y;
  c->uneven = ++c->count > MOST_PLAIN_TRIANGLES || corners[1].y != y || corners[2].y != y;
  if (y > c->top_y) c->top_area = 0;
  c->top_y = bounds_greater(c->top_y, y);
  c->bottom_y = bounds_lesser(c->bottom_y, y);
  for (int i = 2; i < shape.count && y == c->top_y; i++) {
    lope_vec3 a = point_sub(shape.corners[i - 1], shape.corners[0]), b = point_sub(shape.corners[i], shape.corners[0]);
    c->top_area += fabs(point_cross(a, b).y) / 2;
  }
}

bool nav_is_plain(const nav_mesh *mesh, nav_tile *tile) {
  collide_bounds column = column_over(mesh, tile);
  const collide_collider *only = NULL;
  size_t count = 0;
  bool holds_one = false;
  tile->floor = (nav_area){{1, 1}, {0, 0}};
  for (uint32_t i = 0; i < mesh->still.colliders.end && !(holds_one && count > 1); i++) {
    const collide_collider *collider = still_collider(mesh, i, column);
    if (!collider) continue;
    only = count++ ? NULL : collider;
    holds_one |= bounds_hold(column, collider->bounds);
  }
  if (only && fills_its_bounds(only)) {
    lay_floor(mesh, tile, only);
    return true;
  }
  if (count == 0 || holds_one) return count == 0;
  cover c = {mesh, tile, .top_y = -HUGE_VAL, .bottom_y = HUGE_VAL};
  collide_each_triangle(&mesh->still, column.min, column.max, add_cover, &c);
  if (c.count == 0) return true;
  double side = tile->area.max.x - tile->area.min.x + 2 * NAV_BORDER_CELLS;
  if (c.uneven || c.top_y - c.bottom_y >= mesh->hull.height || !nearly(c.top_area, side * side)) return false;
  tile->floor = tile->area;
  tile->floor_y = c.top_y;
  return true;
}

// ---- Keeping what is baked

static nav_polygon *add_polygon(const nav_mesh *mesh, nav_tile *tile, const lope_vec3 *corners, const uint16_t *sides,
                                int count) {
  if (!memory_reserve(mesh->memory, &tile->polygons, &tile->polygon_capacity, tile->polygon_count + 1,
                      sizeof *tile->polygons))
    return NULL;
  nav_polygon *polygon = &tile->polygons[tile->polygon_count++];
  *polygon = (nav_polygon){.corner_count = count, .first_triangle = tile->triangle_count, .tile = tile};
  for (int i = 0; i < count; i++) {
    polygon->corners[i] = corners[i];
    polygon->sides[i] = sides[i];
    polygon->area = area_join(i ? polygon->area : area_at(nav_corner(polygon, 0)), area_at(nav_corner(polygon, i)));
  }
  return polygon;
}

static bool add_triangle(const nav_mesh *mesh, nav_tile *tile, lope_vec3 a, lope_vec3 b, lope_vec3 c) {
  if (!memory_reserve(mesh->memory, (void *)&tile->triangles, &tile->triangle_capacity, tile->triangle_count + 1,
                      sizeof *tile->triangles))
    return false;
  lope_vec3 *corners = tile->triangles[tile->triangle_count++];
  corners[0] = a, corners[1] = b, corners[2] = c;
  tile->polygons[tile->polygon_count - 1].triangle_count++;
  return true;
}

static uint16_t side_at(double floor_edge, double tile_edge) {
  return floor_edge == tile_edge ? RECAST_BORDER : RECAST_WALL;
}

static bool bake_plain(const nav_mesh *mesh, nav_tile *tile) {
  nav_spot min = tile->floor.min, max = tile->floor.max;
  double y = tile->floor_y;
  const lope_vec3 corners[] = {{min.x, y, min.z}, {min.x, y, max.z}, {max.x, y, max.z}, {max.x, y, min.z}};
  const uint16_t sides[] = {side_at(min.x, tile->area.min.x), side_at(max.z, tile->area.max.z),
                            side_at(max.x, tile->area.max.x), side_at(min.z, tile->area.min.z)};
  return add_polygon(mesh, tile, corners, sides, 4) && add_triangle(mesh, tile, corners[0], corners[1], corners[2]) &&
         add_triangle(mesh, tile, corners[0], corners[2], corners[3]);
}

// ---- Recast's squares

typedef struct soup {
  float *numbers; // nine for each triangle
  size_t count, capacity;
} soup;

typedef struct bakery {
  const nav_mesh *mesh;
  nav_tile *tile;
  double low_y, high_y; // of the level faces, and then of Recast's field
  double layer;         // metres
  soup level, steep;
  recast_column *columns;
  size_t column_count, column_capacity;
  bool failed;
} bakery;

// Either side of a mesh's triangle may be the top, but of a box's only the outside.
static bool is_level(const bakery *b, const collide_collider *collider, const lope_vec3 corners[3]) {
  lope_vec3 normal = point_cross(point_sub(corners[1], corners[0]), point_sub(corners[2], corners[0]));
  if (collider->is_box && normal.y * point_dot(normal, point_sub(corners[0], collider->pose.position)) < 0)
    return false;
  return fabs(normal.y) >= ((double)b->mesh->hull.min_ground_y - 1e-5) * point_length(normal);
}

static void measure_face(void *user, const collide_collider *collider, const lope_vec3 corners[3]) {
  bakery *b = user;
  collide_bounds bounds = bounds_of_triangle(corners);
  if ((bounds.min.y >= b->low_y && bounds.max.y <= b->high_y) || collider->moving || !is_level(b, collider, corners))
    return;
  outline shape = over_square(b->mesh, b->tile, corners);
  for (int i = 0; i < shape.count; i++) {
    b->low_y = bounds_lesser(b->low_y, shape.corners[i].y);
    b->high_y = bounds_greater(b->high_y, shape.corners[i].y);
  }
}

static void gather_face(void *user, const collide_collider *collider, const lope_vec3 corners[3]) {
  bakery *b = user;
  if (collider->moving || b->failed) return;
  outline shape = over_square(b->mesh, b->tile, corners);
  soup *into = is_level(b, collider, corners) ? &b->level : &b->steep;
  for (int i = 2; i < shape.count; i++) {
    b->failed = !memory_reserve(b->mesh->memory, &into->numbers, &into->capacity, into->count + 1, 9 * sizeof(float));
    if (b->failed) return;
    float *number = &into->numbers[9 * into->count++];
    const lope_vec3 fan[] = {shape.corners[0], shape.corners[i - 1], shape.corners[i]};
    for (int k = 0; k < 3; k++) {
      *number++ = (float)fan[k].x;
      *number++ = (float)((fan[k].y - b->low_y) / b->mesh->cell);
      *number++ = (float)fan[k].z;
    }
  }
}

static void fill_column(bakery *b, const collide_collider *box, int x, int z) {
  nav_spot middle = {b->tile->area.min.x + x + 0.5, b->tile->area.min.z + z + 0.5};
  lope_vec3 from = collide_to_local(box->pose, nav_point_of(b->mesh, middle, b->low_y));
  double bottom = 0, top = (b->high_y - b->low_y) / b->layer;
  if (!bounds_clip(box->local_bounds, from, collide_unrotate(box->pose.rotation, (lope_vec3){0, b->layer, 0}), &bottom,
                   &top) ||
      floor(top) <= floor(bottom))
    return;
  b->failed =
      !memory_reserve(b->mesh->memory, &b->columns, &b->column_capacity, b->column_count + 1, sizeof *b->columns);
  if (!b->failed) b->columns[b->column_count++] = (recast_column){x, z, (uint16_t)bottom, (uint16_t)top};
}

static int cell_within(double cells) {
  return (int)bounds_lesser(bounds_greater(floor(cells), -NAV_BORDER_CELLS), NAV_TILE_CELLS + NAV_BORDER_CELLS - 1);
}

// Recast sees only surfaces, and would find room to walk inside a tall box.
static void fill_box(bakery *b, const collide_collider *box) {
  if (box->bounds.max.y - bounds_greater(box->bounds.min.y, b->low_y) < b->mesh->hull.height) return;
  nav_area area = nav_area_of(b->mesh, box->bounds);
  nav_spot min = spot_sub(area.min, b->tile->area.min), max = spot_sub(area.max, b->tile->area.min);
  for (int z = cell_within(min.z); z <= cell_within(max.z); z++)
    for (int x = cell_within(min.x); x <= cell_within(max.x) && !b->failed; x++) fill_column(b, box, x, z);
}

// Recast rounds a floor up to the top of its layer, and its triangles by a further one.
static lope_vec3 from_recast(const bakery *b, const float *corner, double layers_high) {
  return (lope_vec3){b->tile->area.min.x + corner[0], b->low_y + corner[1] * b->mesh->cell - layers_high * b->layer,
                     b->tile->area.min.z + corner[2]};
}

static bool keep_polygon(void *user, const recast_polygon *polygon) {
  const bakery *b = user;
  lope_vec3 corners[RECAST_MAX_SIDES];
  for (int i = 0; i < polygon->count; i++) corners[i] = from_recast(b, polygon->corners[i], 0.5);
  return add_polygon(b->mesh, b->tile, corners, polygon->beyond, polygon->count);
}

static bool keep_triangle(void *user, const float *first, const float *second, const float *third) {
  const bakery *b = user;
  return add_triangle(b->mesh, b->tile, from_recast(b, first, 1.5), from_recast(b, second, 1.5),
                      from_recast(b, third, 1.5));
}

// A round height falls in the middle of a layer, so that rounding cannot make a step look higher or lower.
static void lay_out_layers(bakery *b) {
  double height = b->mesh->hull.height;
  b->high_y += 1.5 * height;
  b->layer = height / LAYERS_A_HEIGHT;
  while (b->high_y - b->low_y > MAX_LAYERS * b->layer) b->layer *= 2;
  b->low_y = (floor(b->low_y / b->layer) - 2.5) * b->layer;
}

static bool run_recast(bakery *b) {
#ifdef LOPE_WITH_NAVMESH
  const solver_hull *hull = &b->mesh->hull;
  int height = (int)ceil((hull->height + SOLVER_SKIN_METRES) / b->layer - 1e-3);
  recast_input input = {.size = NAV_TILE_CELLS,
                        .border = NAV_BORDER_CELLS,
                        .layer = (float)(b->layer / b->mesh->cell),
                        .layers = (int)ceil((b->high_y - b->low_y) / b->layer),
                        .height = height,
                        .climb = (int)bounds_lesser(floor(hull->step_height / b->layer + 1e-3), height - 1),
                        .radius = NAV_RADIUS_CELLS,
                        .steep = b->steep.numbers,
                        .level = b->level.numbers,
                        .steep_count = b->steep.count,
                        .level_count = b->level.count,
                        .columns = b->columns,
                        .column_count = b->column_count};
  return recast_bake(&input, &(recast_output){keep_polygon, keep_triangle, b});
#else
  (void)b, (void)keep_polygon, (void)keep_triangle;
  return false;
#endif
}

bool nav_bake(const nav_mesh *mesh, nav_tile *tile) {
  tile->polygon_count = tile->triangle_count = 0;
  if (tile->plain) return bake_plain(mesh, tile);
  bakery b = {mesh, tile, .low_y = HUGE_VAL, .high_y = -HUGE_VAL};
  collide_bounds column = column_over(mesh, tile);
  collide_each_triangle(&mesh->still, column.min, column.max, measure_face, &b);
  if (b.low_y > b.high_y) return true;
  lay_out_layers(&b);
  column.min.y = b.low_y;
  column.max.y = b.high_y;
  collide_each_triangle(&mesh->still, column.min, column.max, gather_face, &b);
  for (uint32_t i = 0; i < mesh->still.colliders.end; i++) {
    const collide_collider *collider = still_collider(mesh, i, column);
    if (collider && collider->is_box) fill_box(&b, collider);
  }
  bool baked = !b.failed && run_recast(&b);
  memory_free(mesh->memory, b.level.numbers);
  memory_free(mesh->memory, b.steep.numbers);
  memory_free(mesh->memory, b.columns);
  return baked;
}
