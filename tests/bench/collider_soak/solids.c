// Each kind of collider as plain geometry.
#include "collider_soak/solids.h"

#include "support/shapes.h"

#define STRIDE_METRES 0.04 // between balls along an axis, which then miss less than a millimetre of a hull's side
#define TOUCH_METRES 1e-4
#define DETOURS 400
#define RIM_METRES 0.05
#define SINK_METRES 0.01

const lope_cell_box solid_slab = {{0, 0, 0}, {1, 0.25, 1}},
                    solid_stair[2] = {{{0, 0, 0}, {1, 0.5, 1}}, {{0.5, 0.5, 0}, {1, 1, 1}}};

// ---- Frames

static lope_quat product(lope_quat a, lope_quat b) {
  lope_vec3 u = {a.x, a.y, a.z}, v = {b.x, b.y, b.z},
            axis = point_along(point_along(point_cross(u, v), v, a.w), u, b.w);
  return (lope_quat){axis.x, axis.y, axis.z, a.w * b.w - point_dot(u, v)};
}

static lope_quat inverse(lope_quat q) { return (lope_quat){-q.x, -q.y, -q.z, q.w}; }

lope_vec3 solid_turn(lope_quat rotation, lope_vec3 v) {
  lope_quat turned = product(product(rotation, (lope_quat){v.x, v.y, v.z, 0}), inverse(rotation));
  return (lope_vec3){turned.x, turned.y, turned.z};
}

lope_quat solid_rotation(lope_vec3 axis, double angle) {
  axis = point_scale(point_unit(axis), sin(angle / 2));
  return (lope_quat){axis.x, axis.y, axis.z, cos(angle / 2)};
}

lope_pose solid_compose(lope_pose parent, lope_pose own) {
  return (lope_pose){point_add(parent.position, solid_turn(parent.rotation, own.position)),
                     product(parent.rotation, own.rotation)};
}

lope_vec3 solid_own_place(lope_pose pose, lope_vec3 point) {
  return solid_turn(inverse(pose.rotation), point_sub(point, pose.position));
}

// ---- Distances from a point

static double least(double a, double b) { return a < b ? a : b; }
static double most(double a, double b) { return a > b ? a : b; }
static double beyond(double at, double half) { return fabs(at) > half ? fabs(at) - half : 0; }
static double across(lope_vec3 p) { return sqrt(p.x * p.x + p.z * p.z); }

static double to_box(lope_vec3 p, lope_vec3 half) {
  return point_length((lope_vec3){beyond(p.x, half.x), beyond(p.y, half.y), beyond(p.z, half.z)});
}

// The nearest point is p a² / (t + a²) along each axis, for the t that puts it on the surface.
static double to_ellipsoid(lope_vec3 p, lope_vec3 half) {
  lope_vec3 squares = point_times(half, half), nearest = p;
  double t = 0, size = point_length(point_over(p, half));
  for (int round = 0; round < 50 && size > 1 + 1e-9; round++) {
    lope_vec3 sums = point_add(squares, (lope_vec3){t, t, t}), shares = point_over(nearest, half);
    t += (size - 1) * size * size / point_dot(shares, point_over(shares, sums));
    nearest = point_over(point_times(p, squares), point_add(squares, (lope_vec3){t, t, t}));
    size = point_length(point_over(nearest, half));
  }
  return point_length(point_sub(p, nearest));
}

static lope_vec3 front_of(const lope_vec3 c[3]) { return point_cross(point_sub(c[1], c[0]), point_sub(c[2], c[0])); }

static double to_triangle(lope_vec3 p, const lope_vec3 c[3], double reach) {
  lope_vec3 front = front_of(c);
  double over = fabs(point_dot(front, point_sub(p, c[0]))) / point_length(front), rim = reach;
  bool within = true;
  for (int i = 0; i < 3 && over < reach; i++) {
    lope_vec3 edge = point_sub(c[(i + 1) % 3], c[i]), from = point_sub(p, c[i]);
    if (point_dot(point_cross(edge, from), front) >= 0) continue;
    double share = point_dot(from, edge) / point_dot(edge, edge);
    rim = least(rim, point_length(point_along(from, edge, share < 0 ? 0 : -least(share, 1))));
    within = false;
  }
  return within ? least(over, reach) : rim;
}

static double to_triangles(const solid *s, lope_vec3 p, double reach) {
  bool inside = s->shape == LOPE_SHAPE_CONVEX;
  for (int i = 0; i < s->triangle_count; i++) {
    const lope_vec3 *c = s->triangles[i];
    inside = inside && point_dot(front_of(c), point_sub(p, c[0])) * point_dot(front_of(c), c[0]) < 0;
    reach = to_triangle(p, c, reach);
  }
  return inside ? 0 : reach;
}

// The cells along one axis that come within reach.
#define EACH_CELL(name, at, half, count)                                                                               \
  for (int name = (int)most(((at)-reach) / (2 * (half)), 0); name < (count) && name * 2 * (half) <= (at) + reach;      \
       name++)

static double to_terrain(const solid *s, lope_vec3 p, double reach) {
  EACH_CELL(z, p.z, s->half.z, s->count[2] - 1) EACH_CELL(x, p.x, s->half.x, s->count[0] - 1) {
    lope_vec3 c[4];
    for (int i = 0; i < 4; i++) {
      int column = x + i % 2, row = z + i / 2;
      c[i] = (lope_vec3){column * 2 * s->half.x, s->heights[row][column], row * 2 * s->half.z};
    }
    if (p.y - reach >= most(most(c[0].y, c[1].y), most(c[2].y, c[3].y))) continue;
    for (int i = 1; i < 3; i++)
      if (c[0].y != LOPE_HOLE && c[i].y != LOPE_HOLE && c[3].y != LOPE_HOLE)
        reach = to_triangle(p, (lope_vec3[]){c[0], c[i], c[3]}, reach);
  }
  return reach;
}

static double to_cells(const solid *s, lope_vec3 p, double reach, int first_kind, int last_kind) {
  static const lope_cell_box whole = {{0, 0, 0}, {1, 1, 1}};
  EACH_CELL(z, p.z, s->half.z, s->count[2]) EACH_CELL(y, p.y, s->half.y, s->count[1]) {
    EACH_CELL(x, p.x, s->half.x, s->count[0]) {
      int kind = s->cells[z][y][x];
      for (int i = 0; kind >= first_kind && kind <= last_kind && i <= (kind == CELL_STAIR); i++) {
        lope_cell_box box = kind == CELL_SLAB ? solid_slab : kind == CELL_STAIR ? solid_stair[i] : whole;
        lope_vec3 middle = point_times(point_along(point_add(box.min, box.max), (lope_vec3){x, y, z}, 2), s->half);
        reach = least(reach, to_box(point_sub(p, middle), point_times(point_sub(box.max, box.min), s->half)));
      }
    }
  }
  return reach;
}

double solid_shelf_distance(const solid *s, lope_vec3 point, double reach) {
  return s->shape == LOPE_SHAPE_GRID ? to_cells(s, point, reach, CELL_SHELF, CELL_SHELF) : reach;
}

double solid_distance(const solid *s, lope_vec3 point, double reach) {
  lope_vec3 half = s->half;
  if (s->shape == LOPE_SHAPE_HEIGHTFIELD) return to_terrain(s, point, reach);
  if (s->shape == LOPE_SHAPE_GRID) return to_cells(s, point, reach, CELL_FULL, CELL_STAIR);
  double to_bounds = to_box(point, half);
  if (to_bounds >= reach) return reach;
  switch (s->shape) {
  case LOPE_SHAPE_SPHERE: return least(reach, to_ellipsoid(point, half));
  case LOPE_SHAPE_CAPSULE: return least(reach, beyond(hypot(across(point), beyond(point.y, half.y - half.x)), half.x));
  case LOPE_SHAPE_CYLINDER: return least(reach, hypot(beyond(across(point), half.x), beyond(point.y, half.y)));
  case LOPE_SHAPE_BOX: return to_bounds;
  default: return to_triangles(s, point, reach);
  }
}

// ---- Segments

void solid_measure(solid *s, double highest) {
  lope_vec3 cells = point_times(s->half, (lope_vec3){s->count[0], s->count[1], s->count[2]});
  s->middle = s->count[0] ? cells : (lope_vec3){0, 0, 0};
  s->room = s->count[0] ? cells : s->half;
  if (s->shape == LOPE_SHAPE_HEIGHTFIELD) s->middle.y = 0, s->room.y = highest;
  s->reach = s->count[0] ? 2 * point_length(cells) + highest : point_length(s->half);
}

bool solid_is_far(const solid *s, lope_vec3 from, lope_vec3 to, double reach) {
  lope_vec3 off = point_sub(point_lerp(from, to, 0.5), s->middle), half = point_scale(point_sub(to, from), 0.5);
  lope_vec3 room = point_add(s->room, (lope_vec3){fabs(half.x), fabs(half.y), fabs(half.z)});
  return to_box(off, room) > reach;
}

double solid_clearance(const solid *s, lope_vec3 from, lope_vec3 to, double reach) {
  if (solid_is_far(s, from, to, reach)) return reach;
  double length = point_length(point_sub(to, from)), nearest = reach;
  for (double gone = 0;;) {
    double distance = solid_distance(s, point_lerp(from, to, gone / (length + 1e-12)), 2 * reach);
    nearest = least(nearest, distance);
    if (gone == length) return nearest;
    gone = least(length, gone + most(distance - reach, STRIDE_METRES));
  }
}

// Each step is as long as the nearest surface is far, so it cannot pass one.
static bool touches(const solid *s, lope_vec3 from, lope_vec3 to) {
  double length = point_length(point_sub(to, from));
  for (double gone = 0; gone < length;) {
    double distance = solid_distance(s, point_lerp(from, to, gone / length), 1);
    if (distance < TOUCH_METRES) return true;
    gone += distance;
  }
  return false;
}

bool solid_is_between(const solid *s, lope_vec3 from, lope_vec3 to) {
  if (solid_is_far(s, from, to, TOUCH_METRES) || !touches(s, from, to)) return false;
  uint64_t seed = 1;
  for (int i = 0; i < DETOURS; i++) {
    lope_vec3 corner = point_add(point_lerp(from, to, 0.5), shapes_point(&seed, point_length(point_sub(to, from)) / 2));
    if (!touches(s, from, corner) && !touches(s, corner, to)) return false;
  }
  return true;
}

static bool is_within_rim(const solid *s, lope_vec3 middle, lope_vec3 p) {
  p = point_sub(p, middle);
  return s->shape == LOPE_SHAPE_CYLINDER ? across(p) < s->half.x - RIM_METRES
                                         : fabs(p.x) < s->half.x - RIM_METRES && fabs(p.z) < s->half.z - RIM_METRES;
}

bool solid_top_is_between(const solid *s, lope_vec3 from, lope_vec3 to) {
  lope_vec3 middle = {0, 0, 0};
  if (s->shape == LOPE_SHAPE_GRID) {
    lope_vec3 at = point_over(to, point_scale(s->half, 2));
    int x = (int)floor(at.x), y = (int)floor(at.y), z = (int)floor(at.z);
    if (x < 0 || y < 0 || z < 0 || x >= s->count[0] || y >= s->count[1] || z >= s->count[2] ||
        s->cells[z][y][x] != CELL_SHELF)
      return false;
    middle = point_times((lope_vec3){2 * x + 1, 2 * y + 1, 2 * z + 1}, s->half);
  } else if (!s->one_way || (s->shape != LOPE_SHAPE_BOX && s->shape != LOPE_SHAPE_CYLINDER)) {
    return false;
  }
  double top = middle.y + s->half.y;
  return from.y >= top - TOUCH_METRES && to.y < top - SINK_METRES && is_within_rim(s, middle, from) &&
         is_within_rim(s, middle, to);
}
