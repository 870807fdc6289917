// A made-up level of any size: rolling ground with steep mounds and a rim, which is alike wherever one stands.
#include "scale/terrain.h"

#include <math.h>
#include <stdlib.h>

#define MOUND_METRES 3.0
#define MOUND_SPACING_METRES 12.0
#define MOUND_WIDTH_METRES 2.0
#define SWELL_METRES 0.6

static double height_at(double x, double z, bool on_rim) {
  bool on_mound =
      fmod(x, MOUND_SPACING_METRES) < MOUND_WIDTH_METRES && fmod(z, MOUND_SPACING_METRES) < MOUND_WIDTH_METRES;
  return SWELL_METRES * sin(0.4 * x) * sin(0.3 * z) + (on_rim || on_mound ? MOUND_METRES : 0);
}

bench_arena terrain_make(uint32_t cells, double cell_metres) {
  size_t side = (size_t)cells + 1, triangles = 2 * (size_t)cells * cells;
  bench_arena arena = {.vertices = bench_allocate(3 * side * side, sizeof(double)), .lowest = -SWELL_METRES};
  uint32_t *indices = bench_allocate(3 * triangles, sizeof *indices), *index = indices;
  double *vertex = arena.vertices;
  for (uint32_t row = 0; row <= cells; row++)
    for (uint32_t column = 0; column <= cells; column++) {
      double x = column * cell_metres, z = row * cell_metres;
      *vertex++ = x;
      *vertex++ = height_at(x, z, row % cells == 0 || column % cells == 0);
      *vertex++ = z;
      if (row == cells || column == cells) continue;
      uint32_t near = row * (cells + 1) + column, far = near + cells + 1;
      const uint32_t corners[] = {near, far, near + 1, near + 1, far, far + 1};
      for (int i = 0; i < 6; i++) *index++ = corners[i];
    }
  lope_mesh_def_init(&arena.mesh, sizeof arena.mesh);
  arena.mesh.vertices = arena.vertices;
  arena.mesh.vertex_count = side * side;
  arena.mesh.indices = indices;
  arena.mesh.triangle_count = triangles;
  return arena;
}

void terrain_free(bench_arena *arena) {
  free((void *)arena->mesh.indices);
  arena_free(arena);
}
