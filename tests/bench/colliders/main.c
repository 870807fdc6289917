// What terrain, grids and instances cost. The sides of each ratio take turns in the same run.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/meter.h"
#include "wanderers/bench.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define REPEATS 5
#define SIDE 128 // samples or cells, 1 m apart
#define LAYERS 12
#define CROWD 500
#define TICKS 200
#define EDITS 50000
#define RAYS 100000
#define PROP_METRES 4 // between props

#ifdef LOPE_WITH_JOLT
static const bench_controller *const peer = &jolt_controller;
#else
static const bench_controller *const peer = NULL;
#endif

static double median(double runs[REPEATS]) { return bench_percentile(runs, REPEATS, 50); }

static double now(void) { return bench_seconds(CLOCK_PROCESS_CPUTIME_ID); }

// ---- Levels

// Rolling ground, with a steep mound every 12 m.
static double land(uint32_t x, uint32_t z) {
  return 3 + 1.5 * sin(0.15 * x) * sin(0.11 * z) + 0.3 * sin(0.7 * x + 0.4 * z) + (x % 12 < 2 && z % 12 < 2 ? 3 : 0);
}

// The caller frees the heights.
static lope_heightfield_def make_terrain(uint32_t side) {
  double *heights = bench_allocate((size_t)side * side, sizeof *heights);
  for (uint32_t i = 0; i < side * side; i++) heights[i] = land(i % side, i / side);
  return (lope_heightfield_def){sizeof(lope_heightfield_def), {0, 0, 0},   1, side, heights,
                                (size_t)side * side,          {0, 0, 0, 1}};
}

static lope_grid_def grid_def(uint32_t side, uint32_t layers) {
  return (lope_grid_def){sizeof(lope_grid_def), {0, 0, 0}, {1, 1, 1}, {side, layers, side}, .rotation = {0, 0, 0, 1}};
}

// The same land in whole cells, with as much of the grid under it as over it.
static uint8_t *make_cells(uint32_t side, uint32_t layers) {
  uint8_t *cells = bench_allocate((size_t)side * side, layers);
  for (uint32_t i = 0; i < side * side; i++)
    for (uint32_t y = 0, top = layers / 2 - 4 + (uint32_t)land(i % side, i / side); y < top; y++)
      cells[((size_t)(i / side) * layers + y) * side + i % side] = 1;
  return cells;
}

// Gives the arena the triangles of its terrain or its grid, and places to stand.
static void finish_arena(bench_arena *arena) {
  lope_world *world = bench_world("base", 1);
  lope_collider collider = arena_add(arena, world);
  size_t count;
  bench_check(world, lope_collider_triangles(world, collider, NULL, 0, &count));
  arena->vertices = bench_allocate(count, 9 * sizeof(double));
  bench_check(world, lope_collider_triangles(world, collider, arena->vertices, count, &count));
  lope_world_destroy(world);
  uint32_t *indices = bench_allocate(3 * count, sizeof *indices);
  for (uint32_t i = 0; i < 3 * count; i++) indices[i] = i;
  arena->mesh =
      (lope_mesh_def){sizeof arena->mesh, arena->vertices, 3 * count, indices, count, .rotation = {0, 0, 0, 1}};
  arena_find_places(arena, CROWD, 1);
}

// ---- Wanderers

static void compare_wanderers(const char *what, bench_arena *arena) {
  static const char *const packs[] = {"base", "action_rpg"};
  finish_arena(arena);
  bench_arena as_mesh = *arena;
  as_mesh.terrain = NULL;
  as_mesh.grid = NULL;
  for (size_t i = 0; i < COUNT(packs); i++) {
    bench_job job = {arena, packs[i], pace_measure(packs[i]), CROWD, TICKS, 1}, on_mesh = job;
    on_mesh.arena = &as_mesh;
    double ours[REPEATS], meshes[REPEATS], peers[REPEATS];
    bench_result own, other;
    for (int run = 0; run < REPEATS; run++) {
      own = wander(&lope_controller, &job);
      other = peer ? wander(peer, &job) : own;
      ours[run] = own.microseconds;
      meshes[run] = wander(&lope_controller, &on_mesh).microseconds / ours[run];
      peers[run] = other.microseconds / ours[run];
    }
    printf("  %-11s %-10s %.2f us; a mesh takes %.2f times as long (at least 1: %s)", what, packs[i], median(ours),
           median(meshes), bench_verdict(median(meshes) >= 1));
    if (peer) printf(", and Jolt %.1f (at least 5: %s)", median(peers), bench_verdict(median(peers) >= 5));
    printf("\n%25s%.2f m/s, %.0f%% grounded", "", own.mean_speed, 100 * own.grounded_share);
    if (peer) printf("; Jolt %.2f m/s, %.0f%%", other.mean_speed, 100 * other.grounded_share);
    puts(wander_did_same_job(own, other) ? "" : ": NOT THE SAME JOB");
  }
  free((void *)arena->mesh.indices);
  arena_free(arena);
}

static void report_terrain(void) {
  puts("A wanderer's tick on a heightfield, against the same surface as a mesh, and Jolt on its own heightfield");
  lope_heightfield_def terrain = make_terrain(SIDE);
  compare_wanderers("heightfield", &(bench_arena){.terrain = &terrain});
  free((void *)terrain.heights);
}

static void report_grid(void) {
  puts("A wanderer's tick on a grid, against the same surface as a mesh, and Jolt on a compound of the outer cells");
  lope_grid_def grid = grid_def(SIDE, LAYERS);
  uint8_t *cells = make_cells(SIDE, LAYERS);
  compare_wanderers("grid", &(bench_arena){.grid = &grid, .cells = cells});
  free(cells);
}

// ---- Size

static void report_memory(void) {
  double instance = meter_instance_bytes(100000), sample = meter_sample_bytes(1024), cell = meter_cell_bytes(128);
  puts("Bytes, by the allocator");
  printf("  one of 100,000 instances of a rock  %6.1f (under 400: %s)\n", instance, bench_verdict(instance < 400));
  printf("  a sample, with a surface by cell    %6.2f (under 12: %s)\n", sample, bench_verdict(sample < 12));
  printf("  a cell                              %6.2f (under 2: %s)\n", cell, bench_verdict(cell < 2));
}

// Returns the nanoseconds for each item, of which a smaller level took `before`.
static double load(const char *what, const bench_arena *arena, double items, double before) {
  double runs[REPEATS];
  for (int run = 0; run < REPEATS; run++) {
    lope_world *world = bench_world("base", 1);
    double start = now();
    arena_add(arena, world);
    runs[run] = now() - start;
    lope_world_destroy(world);
  }
  double each = median(runs) * 1e9 / items;
  printf("  %-32s %7.1f ms, %5.1f ns each (%.2f times)\n", what, median(runs) * 1e3, each, before ? each / before : 1);
  return each;
}

static void report_loading(void) {
  puts("Adding a level, and the time for each sample or cell");
  char what[64];
  double before = 0;
  for (uint32_t side = 1024; side <= 4096; side *= 4) {
    lope_heightfield_def terrain = make_terrain(side);
    snprintf(what, sizeof what, "a heightfield of %u by %u", side, side);
    before = load(what, &(bench_arena){.terrain = &terrain}, side * side, before);
    free((void *)terrain.heights);
  }
  before = 0;
  for (uint32_t side = 128; side <= 512; side *= 4) {
    lope_grid_def grid = grid_def(side, 128);
    uint8_t *cells = make_cells(side, 128);
    snprintf(what, sizeof what, "a grid of %u by 128 by %u", side, side);
    before = load(what, &(bench_arena){.grid = &grid, .cells = cells}, side * side * 128, before);
    free(cells);
  }
}

// Cells are dug and filled near the surface, all over the grid, after its first tick.
static double time_edits(lope_world *world, lope_collider grid, const lope_grid_def *def, uint64_t seed) {
  double start = now();
  for (int i = 0; i < EDITS; i++) {
    uint32_t x = (uint32_t)(bench_random(&seed) * def->count[0]), z = (uint32_t)(bench_random(&seed) * def->count[2]);
    uint32_t y = def->count[1] / 2 - 4 + (uint32_t)(bench_random(&seed) * 8), kind;
    bench_check(world, lope_collider_cell(world, grid, x, y, z, &kind));
    bench_check(world, lope_collider_set_cell(world, grid, x, y, z, !kind));
    bench_check(world, lope_collider_set_cell(world, grid, x, y, z, kind));
  }
  return (now() - start) * 1e9 / (2 * EDITS);
}

static void report_edits(void) {
  puts("Changing a cell");
  const lope_grid_def defs[] = {grid_def(16, 16), grid_def(512, 128)};
  lope_world *world = bench_world("base", 1);
  lope_collider grids[2];
  for (int i = 0; i < 2; i++) {
    uint8_t *cells = make_cells(defs[i].count[0], defs[i].count[1]);
    grids[i] = arena_add(&(bench_arena){.grid = &defs[i], .cells = cells}, world);
    free(cells);
  }
  bench_check(world, lope_world_step(world, 1));
  double runs[2][REPEATS];
  for (int run = 0; run < 2 * REPEATS; run++)
    runs[run % 2][run / 2] = time_edits(world, grids[run % 2], &defs[run % 2], (uint64_t)run);
  printf("  %.0f ns among 16 by 16 by 16, and %.0f ns among 512 by 128 by 512: %.2f times\n", median(runs[0]),
         median(runs[1]), median(runs[1]) / median(runs[0]));
  lope_world_destroy(world);
}

// ---- Rays

static lope_vec3 place_among(uint32_t props, uint64_t *seed) {
  double side = PROP_METRES * sqrt(props), x = side * bench_random(seed);
  return (lope_vec3){x, 0, side * bench_random(seed)};
}

// Each has been removed and put somewhere else twice, on average, as a world that streams does.
static lope_world *scatter(uint32_t count) {
  lope_world *world = bench_world("base", 1);
  lope_collider *props = bench_allocate(count, sizeof *props);
  lope_instance_def def = {sizeof def, meter_add_rock(world), .scale = {1, 1, 1}, .rotation = {0, 0, 0, 1}};
  uint64_t seed = 1;
  for (uint32_t i = 0; i < 3 * count; i++) {
    lope_collider *prop = &props[i < count ? i : (uint32_t)(bench_random(&seed) * count)];
    if (prop->id) bench_check(world, lope_collider_remove(world, *prop));
    def.position = place_among(count, &seed);
    bench_check(world, lope_collider_add_instance(world, &def, prop));
  }
  free(props);
  return world;
}

// The rays are 10 m long, and start among the first so many props' worth of ground.
static double time_rays(lope_world *world, uint32_t among, uint64_t seed) {
  double start = now();
  for (int i = 0; i < RAYS; i++) {
    lope_vec3 from = place_among(among, &seed);
    double x = 2 * bench_random(&seed) - 1, z = (i % 2 ? 1 : -1) * sqrt(1 - x * x);
    lope_hit hit;
    from.y = 0.5;
    bench_check(world, lope_world_raycast(world, from, (lope_vec3){10 * x, 0, 10 * z}, &hit, sizeof hit));
  }
  return (now() - start) * 1e9 / RAYS;
}

static void report_rays(void) {
  puts("A ray among props that have been replaced, at 16 square metres each");
  lope_world *few = scatter(1000), *many = scatter(100000);
  double small[REPEATS], near[REPEATS], far[REPEATS];
  for (uint32_t run = 0; run < REPEATS; run++) {
    small[run] = time_rays(few, 1000, run);
    near[run] = time_rays(many, 1000, run);
    far[run] = time_rays(many, 100000, run);
  }
  printf("  %.0f ns among 1,000; among 100,000, %.0f ns over as much ground (%.2f times), and %.0f ns over all of it "
         "(%.2f times)\n",
         median(small), median(near), median(near) / median(small), median(far), median(far) / median(small));
  lope_world_destroy(few);
  lope_world_destroy(many);
}

static const bench_part parts[] = {{"terrain", report_terrain}, {"grid", report_grid},   {"memory", report_memory},
                                   {"loading", report_loading}, {"edits", report_edits}, {"rays", report_rays}};

int main(int argc, char **argv) {
  setvbuf(stdout, NULL, _IOLBF, 0);
  return bench_report_parts("colliders", parts, COUNT(parts), argc, argv);
}
