// Loads a level, and finds the places where both sides spawn.
#include <math.h>
#include <stdlib.h>

#include "base/vec.h"
#include "bench.h"

#define DROP_METRES 0.2 // above the floor: enough for a capsule to clear a slope at the limit
#define ROOM_METRES 0.45
#define MIN_FLOOR_NORMAL_Y 0.8
#define MAX_TRIES (1000 * PLACE_COUNT)

static void centre_on_origin(bench_arena *arena) {
  size_t count = 3 * arena->mesh.vertex_count;
  const double *from = arena->mesh.vertices;
  arena->vertices = bench_allocate(count, sizeof(double));
  for (size_t axis = 0; axis < 3; axis++) {
    double low = INFINITY, high = -INFINITY;
    for (size_t i = axis; i < count; i += 3) {
      low = fmin(low, from[i]);
      high = fmax(high, from[i]);
    }
    for (size_t i = axis; i < count; i += 3) arena->vertices[i] = from[i] - (low + high) / 2;
    if (axis == 1) arena->lowest = (low - high) / 2;
  }
  arena->mesh.vertices = arena->vertices;
}

static lope_vec3 corner(const bench_arena *arena, size_t triangle, size_t which) {
  const double *v = &arena->vertices[3 * arena->mesh.indices[3 * triangle + which]];
  return (lope_vec3){v[0], v[1], v[2]};
}

static bool is_clear(lope_world *world, lope_vec3 from, lope_vec3 delta) {
  lope_hit hit;
  bench_check(world, lope_world_raycast(world, from, delta, &hit));
  return hit.collider.id == 0;
}

static bool has_room(lope_world *world, lope_vec3 feet) {
  lope_vec3 up = {0, HEIGHT_METRES + DROP_METRES, 0};
  if (!is_clear(world, feet, up)) return false;
  for (int spoke = 0; spoke < 8; spoke++) {
    lope_vec3 out = {ROOM_METRES * cos(spoke * VEC_PI / 4), 0, ROOM_METRES * sin(spoke * VEC_PI / 4)};
    for (int rung = 0; rung < 5; rung++) {
      lope_vec3 from = {feet.x, feet.y + 0.15 + 0.4 * rung, feet.z};
      if (!is_clear(world, from, out)) return false;
    }
  }
  return true;
}

// Picks by triangle, not by area, which puts more wanderers where the geometry is dense.
static bool try_place(const bench_arena *arena, lope_world *world, uint64_t *random, lope_vec3 *place) {
  size_t triangle = (size_t)(bench_random(random) * (double)arena->mesh.triangle_count);
  lope_vec3 a = corner(arena, triangle, 0), b = corner(arena, triangle, 1), c = corner(arena, triangle, 2);
  lope_vec3 normal = point_cross(point_sub(b, a), point_sub(c, a));
  if (normal.y <= MIN_FLOOR_NORMAL_Y * point_length(normal)) return false;
  lope_vec3 on_edge = point_lerp(b, c, bench_random(random));
  *place = point_lerp(a, on_edge, sqrt(bench_random(random)));
  place->y += DROP_METRES;
  return has_room(world, *place);
}

void arena_load(bench_arena *arena, const char *path, uint64_t seed) {
  lope_level_def def;
  lope_level_def_init(&def, sizeof def);
  def.path = path;
  lope_error error;
  if (lope_level_read(&def, &arena->level, &error)) bench_fail("%s", error.message);
  lope_mesh_def_init(&arena->mesh, sizeof arena->mesh);
  lope_level_mesh(arena->level, &arena->mesh);
  centre_on_origin(arena);

  lope_world *world = bench_world("base");
  bench_check(world, lope_collider_add_mesh(world, &arena->mesh, NULL));
  for (int found = 0, tries = 0; found < PLACE_COUNT; tries++) {
    if (tries == MAX_TRIES) bench_fail("%s has no room to stand", path);
    found += try_place(arena, world, &seed, &arena->places[found]);
  }
  lope_world_destroy(world);
}

void arena_free(bench_arena *arena) {
  free(arena->vertices);
  lope_level_free(arena->level);
}
