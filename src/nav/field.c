// Cuts the colliders into the cells of a field, and stacks the pieces into spans.
#include "nav/field.h"

#include <stdlib.h>
#include <string.h>

// A wider cell may hold more than one tread of a stair, so it is sampled at this spacing to tell which lie open.
#define TREAD_METRES 0.1
#define MOST_SAMPLES 8 // each way, to fit 64 bits

#define FEW_PIECES 24

// What a face takes of a column.
typedef struct field_piece {
  double low, high;
  uint64_t cover; // a bit for each sample that it lies over
  uint32_t next;  // in its column, counted from 1
  uint32_t plane; // 0 unless the body can stand on it
  bool is_one_way;
} field_piece;

typedef struct cutter {
  nav_field *field;
  uint32_t count, plane_count;
  int samples;
  bool failed;
} cutter;

// Until the pieces are stacked, `firsts` heads each column's list of them.
static void add_piece(cutter *c, int x, int z, field_piece piece) {
  nav_field *field = c->field;
  if (c->count == field->piece_capacity &&
      (c->failed || c->count > INT32_MAX ||
       !memory_reserve(field->mesh->memory, &field->pieces, &field->piece_capacity, c->count + 1, sizeof piece))) {
    c->failed = true;
    return;
  }
  piece.next = field->firsts[z * FIELD_SIDE + x];
  field->pieces[c->count] = piece;
  field->firsts[z * FIELD_SIDE + x] = ++c->count;
}

// ---- Faces

// Either side of a mesh's triangle may be the top, but of a solid's only the outside.
static bool is_level(const nav_mesh *mesh, const collide_collider *collider, const lope_vec3 corners[3]) {
  lope_vec3 normal = point_cross(point_sub(corners[1], corners[0]), point_sub(corners[2], corners[0]));
  if (collider->shape->type->contains && normal.y < 0) return false;
  return fabs(normal.y) > ((double)mesh->hull.min_ground_y - 1e-5) * point_length(normal);
}

static uint32_t add_plane(cutter *c, const lope_vec3 corners[3]) {
  nav_field *field = c->field;
  c->failed |= !memory_reserve(field->mesh->memory, &field->planes, &field->plane_capacity, (size_t)c->plane_count + 2,
                               sizeof *field->planes);
  if (c->failed) return 0;
  lope_vec3 normal = point_cross(point_sub(corners[1], corners[0]), point_sub(corners[2], corners[0]));
  nav_spot at = spot_sub(nav_spot_of(field->mesh, corners[0]), field->square.min);
  nav_spot rise = {-normal.x / normal.y * field->mesh->cell, -normal.z / normal.y * field->mesh->cell};
  field->planes[++c->plane_count] = (field_plane){corners[0].y - spot_dot(at, rise), rise.x, rise.z};
  return c->plane_count;
}

static bool lies_over(const nav_outline *shape, nav_spot spot) {
  bool left = false, right = false;
  for (int i = 0, before = shape->count - 1; i < shape->count; before = i++) {
    nav_spot from = {shape->corners[before].x, shape->corners[before].z};
    double side =
        spot_cross(spot_sub((nav_spot){shape->corners[i].x, shape->corners[i].z}, from), spot_sub(spot, from));
    left |= side > 1e-9;
    right |= side < -1e-9;
  }
  return left != right;
}

static uint64_t sample(const cutter *c, const nav_outline *shape, int x, int z) {
  uint64_t cover = 0;
  for (int row = 0; row < c->samples; row++)
    for (int i = 0; i < c->samples; i++)
      cover = cover << 1 | lies_over(shape, (nav_spot){x + (i + 0.5) / c->samples, z + (row + 0.5) / c->samples});
  return cover;
}

static void include(field_piece *piece, double y) {
  piece->low = bounds_lesser(piece->low, y);
  piece->high = bounds_greater(piece->high, y);
}

// A face is flat, so in each cell it is highest and lowest on the strip's rim.
static void cut_strip(cutter *c, const nav_outline *strip, int z, uint32_t plane, bool is_one_way) {
  int left = FIELD_SIDE, right = 0;
  for (int i = 0; i < strip->count; i++) {
    int x = field_cell(strip->corners[i].x);
    left = x < left ? x : left;
    right = x > right ? x : right;
  }
  field_piece row[FIELD_SIDE];
  for (int x = left; x <= right; x++)
    row[x] = (field_piece){HUGE_VAL, -HUGE_VAL, .plane = plane, .is_one_way = is_one_way};
  for (int i = 0, before = strip->count - 1; i < strip->count; before = i++) {
    lope_vec3 a = strip->corners[before], b = strip->corners[i];
    include(&row[field_cell(b.x)], b.y);
    int first = field_cell(bounds_lesser(a.x, b.x)), last = field_cell(bounds_greater(a.x, b.x));
    double gradient = first < last ? (b.y - a.y) / (b.x - a.x) : 0;
    for (int x = first; x < last; x++) {
      double y = a.y + (x + 1 - a.x) * gradient;
      include(&row[x], y);
      include(&row[x + 1], y);
    }
  }
  for (int x = left; x <= right; x++) {
    if (c->samples) row[x].cover = sample(c, strip, x, z);
    add_piece(c, x, z, row[x]);
  }
}

// A collider's faces come together.
static void note_solid(cutter *c, const collide_collider *collider) {
  nav_field *field = c->field;
  if (!collide_is_solid(collider) || (field->solid_count && field->solids[field->solid_count - 1] == collider)) return;
  c->failed |= !memory_reserve(field->mesh->memory, (void *)&field->solids, &field->solid_capacity,
                               field->solid_count + 1, sizeof(const collide_collider *));
  if (!c->failed) field->solids[field->solid_count++] = collider;
}

static bool cut_face(void *user, const nav_face *face) {
  cutter *c = user;
  const collide_collider *collider = face->collider;
  const lope_vec3 *corners = face->corners;
  note_solid(c, collider);
  nav_outline shape, half, strip;
  outline_over(c->field->mesh, c->field->square, corners, &shape);
  double near = HUGE_VAL, far = -HUGE_VAL;
  for (int i = 0; i < shape.count; i++) {
    near = bounds_lesser(near, shape.corners[i].z);
    far = bounds_greater(far, shape.corners[i].z);
  }
  uint32_t plane = shape.count > 0 && is_level(c->field->mesh, collider, corners) ? add_plane(c, corners) : 0;
  bool is_one_way = collide_is_one_way(collider, face->surface);
  for (int z = field_cell(near); z <= field_cell(far) && (plane || !is_one_way); z++) {
    outline_clip(&shape, (lope_vec3){0, 0, 1}, z, &half);
    outline_clip(&half, (lope_vec3){0, 0, -1}, -z - 1, &strip);
    cut_strip(c, &strip, z, plane, is_one_way);
  }
  return !c->failed;
}

// ---- Spans

// From the top down, and what is one-way last. Pieces that tie give the same span in either order.
static int compare_pieces(const void *first, const void *second) {
  const field_piece *a = first, *b = second;
  if (a->is_one_way != b->is_one_way) return a->is_one_way ? 1 : -1;
  if (a->high != b->high) return a->high > b->high ? -1 : 1;
  if (a->low != b->low) return a->low > b->low ? -1 : 1;
  return (b->plane != 0) - (a->plane != 0);
}

static void sort_pieces(field_piece *pieces, size_t count) {
  if (count > FEW_PIECES) qsort(pieces, count, sizeof *pieces, compare_pieces);
  for (size_t i = 1; i < count; i++) {
    field_piece piece = pieces[i];
    size_t at = i;
    for (; at > 0 && compare_pieces(&piece, &pieces[at - 1]) < 0; at--) pieces[at] = pieces[at - 1];
    pieces[at] = piece;
  }
}

// Of faces that tie, a floor takes the plane that is first in this order, and not the one that was met first.
static bool precedes(const field_plane *a, const field_plane *b) {
  if (a->along_x != b->along_x) return a->along_x < b->along_x;
  return a->along_z != b->along_z ? a->along_z < b->along_z : a->y < b->y;
}

// Faces alone would leave room to walk inside a tall solid. No face crosses the gap under `ceiling`, so one point
// tells for all of it, and it is air if it lies beside air.
static bool is_buried(const nav_field *field, int x, int z, double ceiling, double floor_y) {
  double y = (ceiling + floor_y) / 2;
  const field_span *under = x > 0 ? field_span_under(field, x - 1, z, y) : NULL;
  if (under && under < field_column(field, x, z) && y > under->top && y < under->ceiling) return false;
  lope_vec3 point =
      nav_point_of(field->mesh, (nav_spot){field->square.min.x + x + 0.5, field->square.min.z + z + 0.5}, y);
  for (size_t i = 0; i < field->solid_count; i++) {
    const collide_collider *solid = field->solids[i];
    if (bounds_hold(solid->bounds, bounds_at(point)) &&
        collide_contains(solid, solid->pose, field->mesh->still.filter, point))
      return true;
  }
  return false;
}

// Makes a span of the first pieces, down to the next gap that the hull fits. Returns the piece below that gap.
static const field_piece *stack(const nav_field *field, int x, int z, const field_piece *piece, const field_piece *end,
                                field_span *span) {
  const solver_hull *hull = &field->mesh->hull;
  const field_piece *highest = NULL;
  double headroom = (double)hull->height + SOLVER_SKIN_METRES, step = hull->step_height + FIELD_TOUCH_METRES;
  uint64_t covered = 0;
  bool solid = true;
  span->bottom = span->top = piece->high;
  for (; piece < end && (span->bottom - piece->high < headroom || is_buried(field, x, z, span->bottom, piece->high));
       piece++) {
    solid &= span->bottom - piece->high <= FIELD_TOUCH_METRES;
    if (piece->plane && highest) {
      if (piece->high == highest->high && piece->low == highest->low &&
          precedes(&field->planes[piece->plane], &field->planes[span->plane]))
        span->plane = piece->plane;
      double drop = span->low - piece->high;
      bool is_tread = drop > FIELD_TOUCH_METRES && drop <= step && (piece->cover & ~covered);
      if (drop <= FIELD_TOUCH_METRES || is_tread) span->low = bounds_lesser(span->low, piece->low);
      span->is_stair |= is_tread;
    } else if (piece->plane && solid && span->top - piece->high <= step) {
      highest = piece;
      span->has_floor = true;
      span->plane = piece->plane;
      span->low = piece->low;
      span->high = piece->high;
    }
    span->bottom = bounds_lesser(span->bottom, piece->low);
    covered |= piece->cover;
  }
  return piece;
}

static void give_floor(const nav_field *field, field_span *span, const field_piece *piece, bool is_one_way) {
  bool ties = span->has_floor && piece->high == span->high;
  if (!ties || precedes(&field->planes[piece->plane], &field->planes[span->plane])) span->plane = piece->plane;
  span->low = ties ? bounds_lesser(span->low, piece->low) : piece->low;
  span->top = span->high = piece->high;
  span->has_floor = true;
  span->is_one_way = is_one_way;
}

// A one-way top is a floor in the room over another, and takes none of it. One that is within a step of that other
// would leave no way off it, so a level one is left out, and a slope takes its place. Returns the column's new end.
static field_span *add_one_way(const nav_field *field, const field_piece *piece, field_span *first, field_span *end) {
  const solver_hull *hull = &field->mesh->hull;
  field_span *under = first;
  while (under < end && under->top > piece->high) under++;
  double ceiling = under < end          ? under->ceiling
                   : end == first       ? HUGE_VAL
                   : end[-1].is_one_way ? end[-1].ceiling
                                        : end[-1].bottom;
  bool is_covered = under > first && under[-1].is_one_way && under[-1].low - piece->high <= FIELD_JOINT_METRES;
  if (is_covered) under[-1].low = bounds_lesser(under[-1].low, piece->low);
  if (is_covered || ceiling - piece->high < (double)hull->height + SOLVER_SKIN_METRES) return end;
  double rise = under < end ? piece->low - under->top : HUGE_VAL;
  if (rise > hull->step_height || (rise > FIELD_JOINT_METRES && !under->has_floor)) {
    memmove(under + 1, under, (size_t)(end++ - under) * sizeof *under);
    *under = (field_span){.bottom = piece->low, .ceiling = ceiling};
    give_floor(field, under, piece, true);
  } else if (rise <= FIELD_JOINT_METRES || piece->high - piece->low > FIELD_TOUCH_METRES) {
    give_floor(field, under, piece, under->is_one_way || rise > FIELD_JOINT_METRES);
  }
  return end;
}

static bool stack_column(nav_field *field, int x, int z, uint32_t head, uint32_t *span_count) {
  const lope_allocator *memory = field->mesh->memory;
  size_t count = 0;
  for (; head; head = field->pieces[head - 1].next) {
    if (count == field->sorted_capacity &&
        !memory_reserve(memory, &field->sorted, &field->sorted_capacity, count + 1, sizeof *field->sorted))
      return false;
    field->sorted[count++] = field->pieces[head - 1];
  }
  if (*span_count + count >= field->span_capacity &&
      !memory_reserve(memory, &field->spans, &field->span_capacity, *span_count + count + 1, sizeof *field->spans))
    return false;
  if (count == 0) return true;
  sort_pieces(field->sorted, count);
  double ceiling = HUGE_VAL;
  const field_piece *piece = field->sorted, *end = piece + count, *one_way = end;
  while (one_way > piece && one_way[-1].is_one_way) one_way--;
  field_span *first = &field->spans[*span_count], *span = first;
  for (; piece < one_way; ceiling = span++->bottom) {
    *span = (field_span){.ceiling = ceiling};
    piece = stack(field, x, z, piece, one_way, span);
  }
  for (; piece < end; piece++) span = add_one_way(field, piece, first, span);
  *span_count += (uint32_t)(span - first);
  return true;
}

bool field_fill(nav_field *field) {
  const nav_mesh *mesh = field->mesh;
  int samples = (int)bounds_lesser(ceil(mesh->cell / TREAD_METRES - 1e-6), MOST_SAMPLES);
  cutter c = {field, .samples = samples > 1 ? samples : 0};
  for (int i = 0; i < FIELD_COLUMNS; i++) field->firsts[i] = 0;
  field->solid_count = 0;
  nav_each_face(mesh, outline_column(mesh, field->square), cut_face, &c);
  uint32_t count = 0;
  for (int i = 0; i < FIELD_COLUMNS && !c.failed; i++) {
    uint32_t head = field->firsts[i];
    field->firsts[i] = count;
    c.failed = !stack_column(field, i % FIELD_SIDE, i / FIELD_SIDE, head, &count);
  }
  field->firsts[FIELD_COLUMNS] = count;
  return !c.failed;
}
