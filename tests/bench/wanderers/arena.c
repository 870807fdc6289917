// Loads a level, and finds the places where both sides spawn.
#include <math.h>
#include <stdlib.h>

#include "base/vec.h"
#include "bench.h"

#define DROP_METRES 0.2 // above the floor: enough for a capsule to clear a slope at the limit
#define ROOM_METRES 0.45
#define MIN_FLOOR_NORMAL_Y 0.8
#define PLACE_COUNT 4096
#define MOST_TRIES_A_PLACE 1000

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
  bench_check(world, lope_world_raycast(world, from, delta, &hit, sizeof hit));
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

// For each triangle, the area of the floors up to and including it.
static double *sum_floors(const bench_arena *arena) {
  double *sums = bench_allocate(arena->mesh.triangle_count, sizeof *sums), sum = 0;
  for (size_t i = 0; i < arena->mesh.triangle_count; i++) {
    lope_vec3 a = corner(arena, i, 0);
    lope_vec3 normal = point_cross(point_sub(corner(arena, i, 1), a), point_sub(corner(arena, i, 2), a));
    if (normal.y > MIN_FLOOR_NORMAL_Y * point_length(normal)) sum += normal.y / 2;
    sums[i] = sum;
  }
  return sums;
}

// Every square metre of floor is as likely as any other.
static lope_vec3 random_place(const bench_arena *arena, const double *sums, uint64_t *random) {
  size_t low = 0, high = arena->mesh.triangle_count - 1;
  double target = bench_random(random) * sums[high];
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (sums[middle] > target)
      high = middle;
    else
      low = middle + 1;
  }
  lope_vec3 on_edge = point_lerp(corner(arena, low, 1), corner(arena, low, 2), bench_random(random));
  lope_vec3 place = point_lerp(corner(arena, low, 0), on_edge, sqrt(bench_random(random)));
  place.y += DROP_METRES;
  return place;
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
  arena_find_places(arena, PLACE_COUNT, seed);
}

void arena_find_places(bench_arena *arena, uint32_t count, uint64_t seed) {
  arena->places = bench_allocate(count, sizeof *arena->places);
  arena->place_count = count;
  lope_world *world = bench_world("base", 1);
  bench_check(world, lope_collider_add_mesh(world, &arena->mesh, NULL));
  double *sums = sum_floors(arena);
  for (uint32_t found = 0, tries = 0; found < count; tries++) {
    if (tries == MOST_TRIES_A_PLACE * count) bench_fail("the level has no room to stand");
    arena->places[found] = random_place(arena, sums, &seed);
    found += has_room(world, arena->places[found]);
  }
  free(sums);
  lope_world_destroy(world);
}

lope_collider arena_add(const bench_arena *arena, lope_world *world) {
  lope_collider added;
  const lope_grid_def *grid = arena->grid;
  bench_check(world, grid             ? lope_collider_add_grid(world, grid, &added)
                     : arena->terrain ? lope_collider_add_heightfield(world, arena->terrain, &added)
                                      : lope_collider_add_mesh(world, &arena->mesh, &added));
  if (grid)
    bench_check(world, lope_collider_set_cells(world, added, arena->cells,
                                               (size_t)grid->count[0] * grid->count[1] * grid->count[2]));
  return added;
}

void arena_free(bench_arena *arena) {
  free(arena->places);
  free(arena->vertices);
  lope_level_free(arena->level);
}
