// Exact distances to a level's triangles, which are kept in a grid of columns.
#include "support/judge.h"

#include <stdlib.h>

#include "base/vec.h"
#include "support/shapes.h"

#define GRID 128
#define DETOURS 2000

typedef struct triangle {
  lope_vec3 corners[3], normal, min, max;
} triangle;

typedef struct column {
  uint32_t *members;
  size_t count;
} column;

struct judge {
  triangle *triangles;
  size_t count;
  lope_vec3 min, max;
  column columns[GRID][GRID];
};

static lope_vec3 least(lope_vec3 a, lope_vec3 b) { return (lope_vec3){fmin(a.x, b.x), fmin(a.y, b.y), fmin(a.z, b.z)}; }
static lope_vec3 most(lope_vec3 a, lope_vec3 b) { return (lope_vec3){fmax(a.x, b.x), fmax(a.y, b.y), fmax(a.z, b.z)}; }
static double clamp(double share) { return share > 1 ? 1 : share > 0 ? share : 0; }
static int line(double at, double low, double high) { return (int)(clamp((at - low) / (high - low)) * (GRID - 1)); }

#define EACH_COLUMN(level, low, high)                                                                                  \
  for (int i = line((low).x, (level)->min.x, (level)->max.x); i <= line((high).x, (level)->min.x, (level)->max.x);     \
       i++)                                                                                                            \
    for (int k = line((low).z, (level)->min.z, (level)->max.z); k <= line((high).z, (level)->min.z, (level)->max.z);   \
         k++)

static void add_triangle(judge *level, const lope_mesh_def *mesh, size_t index) {
  triangle *t = &level->triangles[level->count];
  for (size_t i = 0; i < 3; i++) {
    const double *v = &mesh->vertices[3 * (size_t)mesh->indices[3 * index + i]];
    t->corners[i] = (lope_vec3){v[0], v[1], v[2]};
  }
  lope_vec3 normal = point_cross(point_sub(t->corners[1], t->corners[0]), point_sub(t->corners[2], t->corners[0]));
  if (point_length(normal) < 1e-6) return;
  t->normal = point_scale(normal, 1 / point_length(normal));
  t->min = least(least(t->corners[0], t->corners[1]), t->corners[2]);
  t->max = most(most(t->corners[0], t->corners[1]), t->corners[2]);
  level->min = level->count ? least(level->min, t->min) : t->min;
  level->max = level->count++ ? most(level->max, t->max) : t->max;
}

judge *judge_create(const lope_mesh_def *mesh) {
  judge *level = calloc(1, sizeof *level);
  if (!level || !(level->triangles = calloc(mesh->triangle_count, sizeof(triangle)))) abort();
  for (size_t i = 0; i < mesh->triangle_count; i++) add_triangle(level, mesh, i);
  for (uint32_t t = 0; t < level->count; t++) EACH_COLUMN(level, level->triangles[t].min, level->triangles[t].max) {
      column *cell = &level->columns[i][k];
      if (cell->count % 16 == 0) {
        uint32_t *grown = realloc(cell->members, (cell->count + 16) * sizeof t);
        if (!grown) abort();
        cell->members = grown;
      }
      cell->members[cell->count++] = t;
    }
  return level;
}

void judge_destroy(judge *level) {
  for (int i = 0; i < GRID * GRID; i++) free(level->columns[i / GRID][i % GRID].members);
  free(level->triangles);
  free(level);
}

double judge_lowest(const judge *level) { return level->min.y; }

static double above(const triangle *t, lope_vec3 point) {
  return point_dot(point_sub(point, t->corners[0]), t->normal);
}

static bool covers(const triangle *t, lope_vec3 point) {
  for (int i = 0; i < 3; i++) {
    lope_vec3 edge = point_sub(t->corners[(i + 1) % 3], t->corners[i]);
    if (point_dot(point_cross(edge, point_sub(point, t->corners[i])), t->normal) < 0) return false;
  }
  return true;
}

static double between_segments(lope_vec3 p, lope_vec3 d, lope_vec3 q, lope_vec3 e) {
  lope_vec3 r = point_sub(p, q);
  double dd = point_dot(d, d), ee = point_dot(e, e), de = point_dot(d, e), dr = point_dot(d, r), er = point_dot(e, r);
  double skew = dd * ee - de * de, s = skew > 1e-18 ? clamp((de * er - dr * ee) / skew) : 0;
  double t = clamp((de * s + er) / ee);
  s = clamp((de * t - dr) / dd);
  return point_length(point_sub(point_add(r, point_scale(d, s)), point_scale(e, t)));
}

static double to_triangle(const triangle *t, lope_vec3 from, lope_vec3 to) {
  double first = above(t, from), last = above(t, to), gap = INFINITY;
  if (first * last < 0 && covers(t, point_lerp(from, to, first / (first - last)))) return 0;
  if (covers(t, from)) gap = fabs(first);
  if (covers(t, to)) gap = fmin(gap, fabs(last));
  for (int i = 0; i < 3; i++)
    gap = fmin(gap, between_segments(from, point_sub(to, from), t->corners[i],
                                     point_sub(t->corners[(i + 1) % 3], t->corners[i])));
  return gap;
}

static double to_level(const judge *level, lope_vec3 from, lope_vec3 to, double reach) {
  lope_vec3 margin = {reach, reach, reach};
  lope_vec3 low = point_sub(least(from, to), margin), high = point_add(most(from, to), margin);
  EACH_COLUMN(level, low, high) {
    const column *cell = &level->columns[i][k];
    for (size_t m = 0; m < cell->count; m++) {
      const triangle *t = &level->triangles[cell->members[m]];
      if (t->max.y >= low.y && t->min.y <= high.y && t->max.x >= low.x && t->min.x <= high.x && t->max.z >= low.z &&
          t->min.z <= high.z)
        reach = fmin(reach, to_triangle(t, from, to));
    }
  }
  return reach;
}

double judge_clearance(const judge *level, lope_vec3 low, double length, double reach) {
  return to_level(level, low, (lope_vec3){low.x, low.y + length, low.z}, reach);
}

static bool crosses(const judge *level, lope_vec3 from, lope_vec3 to) { return to_level(level, from, to, 1e-6) == 0; }

bool judge_walled_off(const judge *level, lope_vec3 from, lope_vec3 to) {
  if (!crosses(level, from, to)) return false;
  uint64_t seed = 1;
  for (int i = 0; i < DETOURS; i++) {
    lope_vec3 corner = point_add(point_lerp(from, to, 0.5), shapes_point(&seed, point_length(point_sub(to, from)) / 2));
    if (!crosses(level, from, corner) && !crosses(level, corner, to)) return false;
  }
  return true;
}

lope_vec3 judge_standing_place(const judge *level, uint64_t *seed) {
  for (;;) {
    const triangle *t = &level->triangles[(size_t)shapes_random(seed, 0, (double)level->count) % level->count];
    lope_vec3 feet = point_lerp(t->corners[0], point_lerp(t->corners[1], t->corners[2], 0.5), 2.0 / 3);
    feet.y += 0.15;
    if (t->normal.y > 0.9 && judge_clearance(level, point_add(feet, (lope_vec3){0, 0.35, 0}), 1.2, 0.4) > 0.37)
      return feet;
  }
}
