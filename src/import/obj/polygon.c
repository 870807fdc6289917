// Cutting a face into triangles: a fan where that is exact, else ear clipping.
#include "import/obj/polygon.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/vec.h"

// Corners that lay in a line are not quite in one once printed. They count as in it within this share of its length.
#define ON_LINE_SHARE 1e-5

// A corner of the outline that is left, seen from the side on which the outline runs anticlockwise.
typedef struct corner {
  double x, y;
  uint32_t vertex;
  bool refused; // was not an ear, and has kept its neighbours since
  struct corner *previous, *next;
} corner;

static lope_vec3 offset_of(const lope_level *level, const uint32_t *corners, size_t i) {
  return point_sub(import_vertex(level, corners[i]), import_vertex(level, corners[0]));
}

static lope_vec3 fan_normal(const lope_level *level, const uint32_t *corners, size_t i) {
  return point_cross(offset_of(level, corners, i), offset_of(level, corners, i + 1));
}

static lope_vec3 face_normal(const lope_level *level, const uint32_t *corners, size_t count) {
  lope_vec3 normal = {0};
  for (size_t i = 1; i + 1 < count; i++) normal = point_add(normal, fan_normal(level, corners, i));
  return normal;
}

static bool fan_is_exact(const lope_level *level, const uint32_t *corners, size_t count, lope_vec3 normal) {
  for (size_t i = 1; i + 1 < count; i++)
    if (point_dot(fan_normal(level, corners, i), normal) < 0) return false;
  return true;
}

// Drops the axis nearest the normal, which unlike a rotation adds no rounding.
static void project(const lope_level *level, const uint32_t *corners, size_t count, lope_vec3 normal, corner *ring) {
  const double facing[3] = {normal.x, normal.y, normal.z};
  size_t axis = fabs(normal.x) > fabs(normal.y) ? 0 : 1;
  if (fabs(normal.z) > fabs(facing[axis])) axis = 2;
  for (size_t i = 0; i < count; i++) {
    const double *position = level->vertices + 3 * (size_t)corners[i];
    ring[i] = (corner){.x = facing[axis] < 0 ? -position[(axis + 1) % 3] : position[(axis + 1) % 3],
                       .y = position[(axis + 2) % 3],
                       .vertex = corners[i],
                       .previous = &ring[(i + count - 1) % count],
                       .next = &ring[(i + 1) % count]};
  }
}

// Twice the triangle's area, positive when `c` is to the left of the line from `a` to `b`.
static double left_of(const corner *a, const corner *b, const corner *c) {
  return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

static double turn(const corner *at) { return left_of(at->previous, at, at->next); }
static bool same_place(const corner *a, const corner *b) { return a->x == b->x && a->y == b->y; }

// 1 when `c` is left of the line from `a` to `b`, -1 when it is right, and 0 when it is on it.
static int side_of(const corner *a, const corner *b, const corner *c) {
  double area = left_of(a, b, c);
  double slack = ON_LINE_SHARE * ((b->x - a->x) * (b->x - a->x) + (b->y - a->y) * (b->y - a->y));
  return (area > slack) - (area < -slack);
}

// A repeated corner, or the tip of a slit with no width.
static bool is_spike(const corner *at) {
  const corner *a = at->previous, *c = at->next;
  bool turns_back = (a->x - at->x) * (c->x - at->x) + (a->y - at->y) * (c->y - at->y) >= 0;
  return turns_back && (side_of(at, a, c) == 0 || side_of(at, c, a) == 0);
}

// Whether `other`, or an edge of it, reaches into the triangle at `tip`. Touching the outline from outside does not.
static bool blocks(const corner *tip, const corner *other) {
  const corner *a = tip->previous, *c = tip->next;
  if (side_of(c, a, other) < 0 || same_place(other, a) || same_place(other, c)) return false;
  int first = side_of(a, tip, other), second = side_of(tip, c, other);
  if (first < 0 || second < 0) return false;
  const corner *const ends[] = {other->previous, other->next};
  for (size_t i = 0; i < 2; i++)
    if ((first > 0 || side_of(a, tip, ends[i]) > 0) && (second > 0 || side_of(tip, c, ends[i]) > 0)) return true;
  return false;
}

static bool is_ear(const corner *tip) {
  if (side_of(tip->previous, tip->next, tip) >= 0) return false;
  for (const corner *other = tip->next->next; other != tip->previous; other = other->next)
    if (blocks(tip, other)) return false;
  return true;
}

// Spikes go first: beside one, the outside of the face can look like an ear.
static corner *next_to_clip(corner *start, size_t count) {
  corner *at = start, *smallest = start;
  for (size_t i = 0; i < count; i++, at = at->next)
    if (is_spike(at)) return at;
  for (size_t i = 0; i < count; i++, at = at->next) {
    if (!at->refused && is_ear(at)) return at;
    at->refused = true;
  }
  // Only an outline that crosses itself, or is too finely curved for any corner to stand out, has no ear. Do the least
  // harm.
  for (size_t i = 0; i < count; i++, at = at->next)
    if (fabs(turn(at)) < fabs(turn(smallest))) smallest = at;
  return smallest;
}

static void clip_ears(lope_level *level, corner *at, size_t count) {
  for (; count >= 3; count--) {
    corner *tip = next_to_clip(at, count), *a = tip->previous, *c = tip->next;
    import_add_triangle(level, a->vertex, tip->vertex, c->vertex);
    a->next = c;
    c->previous = a;
    a->refused = c->refused = false;
    at = c->next; // going on round the outline gives fewer slivers than staying here
  }
}

bool polygon_add(import_job *job, const uint32_t *corners, size_t count, size_t line) {
  lope_level *level = job->level;
  if (!import_reserve(job, 0, count - 2)) return false;
  lope_vec3 normal = face_normal(level, corners, count);
  if (fan_is_exact(level, corners, count, normal)) {
    for (size_t i = 1; i + 1 < count; i++) import_add_triangle(level, corners[0], corners[i], corners[i + 1]);
    return true;
  }
  if (count > POLYGON_MAX_CONCAVE_CORNERS) {
    error_set(job->error, LOPE_OVER_LIMIT,
              "%s:%zu: a concave face may have at most %u corners, not %zu; triangulate it on export", job->path, line,
              POLYGON_MAX_CONCAVE_CORNERS, count);
    return false;
  }
  corner *ring = memory_new(job->memory, count, sizeof *ring);
  if (!ring) return import_no_memory(job);
  project(level, corners, count, normal, ring);
  clip_ears(level, ring, count);
  memory_free(job->memory, ring);
  return true;
}
