// Finds the squares that hold nothing but open, level floor, and so need no baking however large they are.
#include "nav/outline.h"

// The mesh keeps this far from the rim of a floor, as a baked one does.
#define RIM_CELLS (NAV_RADIUS_CELLS + 1)

// A square with more triangles or colliders than this over it is not worth testing.
#define MOST_TRIANGLES 64
#define MOST_COLLIDERS 64

// Colliders that are this many of the hull's heights above one another are judged apart.
#define APART_HEIGHTS 4

static bool nearly(double a, double b) { return fabs(a - b) <= 1e-9 * b; }

// A box that lies square to the axes, or a level rectangle.
static bool fills_its_bounds(const collide_collider *collider) {
  lope_vec3 size = point_sub(collider->bounds.max, collider->bounds.min), own = collider->scale;
  if (collide_is_box(collider)) return nearly(size.x * size.y * size.z, own.x * own.y * own.z);
  const collide_shape *shape = collider->shape;
  return size.y == 0 && shape->triangle_count == 2 && !shape->surface_count && !shape->cells &&
         nearly(shape->area, size.x * size.z) && !collide_is_scaled(collider);
}

static bool add_floor(nav_tile *tile, nav_area area, double y) {
  if (area.min.x >= area.max.x || area.min.z >= area.max.z) return true;
  if (tile->floor_count == NAV_MOST_PLAIN_FLOORS) return false;
  tile->floors[tile->floor_count++] = (nav_floor){area, y};
  return true;
}

static bool add_top_of(const nav_mesh *mesh, nav_tile *tile, const collide_collider *slab) {
  nav_area top = area_grow(nav_area_of(mesh, slab->bounds), -RIM_CELLS);
  nav_area whole = {{floor(top.min.x), floor(top.min.z)}, {ceil(top.max.x), ceil(top.max.z)}};
  return add_floor(tile,
                   (nav_area){area_join(area_at(whole.min), area_at(tile->area.min)).max,
                              area_join(area_at(whole.max), area_at(tile->area.max)).min},
                   slab->bounds.max.y);
}

typedef struct cover {
  const nav_mesh *mesh;
  nav_area square;
  size_t count;
  bool uneven, has_one_way;
  double top_y, bottom_y, top_area;
} cover;

static bool add_cover(void *user, const nav_face *face) {
  cover *c = user;
  const lope_vec3 *corners = face->corners;
  nav_outline shape;
  outline_over(c->mesh, c->square, corners, &shape);
  if (shape.count < 3) return true;
  double y = corners[0].y;
  c->has_one_way |= collide_is_one_way(face->collider, face->surface);
  c->uneven = ++c->count > MOST_TRIANGLES || corners[1].y != y || corners[2].y != y;
  if (y > c->top_y) c->top_area = 0;
  c->top_y = bounds_greater(c->top_y, y);
  c->bottom_y = bounds_lesser(c->bottom_y, y);
  for (int i = 2; i < shape.count && y == c->top_y; i++) {
    lope_vec3 a = point_sub(shape.corners[i - 1], shape.corners[0]), b = point_sub(shape.corners[i], shape.corners[0]);
    c->top_area += fabs(point_cross(a, b).y) / 2;
  }
  return !c->uneven;
}

// Whether the triangles in part of the square's column are none, or one floor that covers it all.
static bool add_covering(const nav_mesh *mesh, nav_tile *tile, collide_bounds part) {
  cover c = {mesh, nav_surroundings(tile), .top_y = -HUGE_VAL, .bottom_y = HUGE_VAL};
  nav_each_face(mesh, part, add_cover, &c);
  double side = c.square.max.x - c.square.min.x;
  bool hides_the_rest = c.has_one_way ? c.top_y == c.bottom_y : c.top_y - c.bottom_y < mesh->hull.height;
  return c.count == 0 ||
         (!c.uneven && hides_the_rest && nearly(c.top_area, side * side) && add_floor(tile, tile->area, c.top_y));
}

// The colliders are in order of their lowest points.
static bool add_storeys(const nav_mesh *mesh, nav_tile *tile, collide_bounds column,
                        const collide_collider *const *colliders, size_t count) {
  double apart = APART_HEIGHTS * (double)mesh->hull.height;
  for (size_t first = 0, end = 0; first < count; first = end) {
    column.min.y = column.max.y = colliders[first]->bounds.min.y - apart / 2;
    for (; end < count && colliders[end]->bounds.min.y <= column.max.y + apart * 0.75; end++)
      column.max.y = bounds_greater(column.max.y, colliders[end]->bounds.max.y + apart / 4);
    bool lone = end == first + 1 && fills_its_bounds(colliders[first]);
    if (!(lone ? add_top_of(mesh, tile, colliders[first]) : add_covering(mesh, tile, column))) return false;
  }
  return true;
}

// The colliders over a square, in order of their lowest points. `count` includes those that did not fit.
typedef struct stock {
  const nav_mesh *mesh;
  collide_bounds column;
  const collide_collider *colliders[MOST_COLLIDERS];
  size_t count;
  bool holds_one, has_cells;
} stock;

// Stops once the square is seen to hold the whole of one collider, and something else.
static bool take_stock(void *user, uint32_t id) {
  stock *s = user;
  const collide_collider *collider = collide_find(&s->mesh->still, id);
  if (!bounds_meet(collider->bounds, s->column) || collide_is_passed(collider, s->mesh->still.filter)) return false;
  s->holds_one |= bounds_hold(s->column, collider->bounds);
  s->has_cells |= collider->shape->cells != NULL;
  size_t at = s->count++;
  if (at < MOST_COLLIDERS) {
    for (; at > 0 && s->colliders[at - 1]->bounds.min.y > collider->bounds.min.y; at--)
      s->colliders[at] = s->colliders[at - 1];
    s->colliders[at] = collider;
  }
  return s->holds_one && s->count > 1;
}

bool nav_is_plain(const nav_mesh *mesh, nav_tile *tile) {
  stock s = {mesh, outline_column(mesh, nav_surroundings(tile))};
  tile->floor_count = 0;
  if (collide_index_any(&mesh->still.still_index, s.column, take_stock, &s) ||
      (s.holds_one && !fills_its_bounds(s.colliders[0])))
    return false;
  // An edit far away can change the height of a heightfield's bounds, so those must decide nothing.
  if (s.count > MOST_COLLIDERS || s.has_cells) return add_covering(mesh, tile, s.column);
  return add_storeys(mesh, tile, s.column, s.colliders, s.count);
}
