// What resolving an object with eight points costs beside eight Detour queries, and what a barricade costs.
// Usage: bench_navigation [LEVEL]. The default is the dungeon among the shared levels.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "base/vec.h"
#include "detour_side.h"

#define POINTS 8
#define OBJECTS 200
#define REPEATS 10
#define BARRICADES 100
#define FRAME_SECONDS 0.016
#define RING_METRES 2.0
#define SCATTER_TRIES 10

typedef struct errand {
  lope_vec3 from, points[POINTS];
  lope_character character;
  lope_destination_def destination;
} errand;

typedef struct bench {
  lope_world *world;
  lope_mesh_def level;
  double *triangles;
  size_t triangle_count;
  uint64_t random;
  errand errands[OBJECTS];
} bench;

static double seconds(void) { return (double)clock() / CLOCKS_PER_SEC; }

static void need(const bench *b, lope_status status) {
  if (!status) return;
  (void)fprintf(stderr, "%s\n", lope_world_error(b->world)->message);
  exit(EXIT_FAILURE);
}

static lope_vec3 random_place(bench *b) {
  b->random = b->random * 6364136223846793005u + 1442695040888963407u;
  const double *t = &b->triangles[9 * ((b->random >> 33) % b->triangle_count)];
  return (lope_vec3){(t[0] + t[3] + t[6]) / 3, (t[1] + t[4] + t[7]) / 3, (t[2] + t[5] + t[8]) / 3};
}

static bool is_joined(bench *b, detour_side *detour, lope_vec3 from, lope_vec3 to) {
  lope_path path;
  if (detour_path_length(detour, from, to) < 0) return false;
  need(b, lope_world_find_path(b->world, from, to, &path, sizeof path));
  return path.count > 0;
}

// Both sides can reach every point: a partial path is Detour's worst case, and would flatter lope.
static void pick_errand(bench *b, detour_side *detour, bool scattered, errand *e) {
  lope_point points[POINTS];
  for (int found = 0; found < POINTS;) {
    lope_vec3 middle = random_place(b);
    e->from = random_place(b);
    for (found = 0; found < POINTS; found++) {
      double angle = 2 * VEC_PI * found / POINTS;
      lope_vec3 on_ring = {middle.x + RING_METRES * cos(angle), middle.y, middle.z + RING_METRES * sin(angle)};
      bool joined = false;
      for (int tries = scattered ? SCATTER_TRIES : 1; tries > 0 && !joined; tries--) {
        points[found] = (lope_point){e->points[found] = scattered ? random_place(b) : on_ring, true};
        joined = is_joined(b, detour, e->from, e->points[found]);
      }
      if (!joined) break;
    }
  }
  lope_object_def object = {.struct_size = sizeof object, .points = points, .point_count = POINTS};
  lope_character_def character = {.struct_size = sizeof character, .position = e->from, .has_hull = true};
  lope_destination_def_init(&e->destination, sizeof e->destination);
  need(b, lope_object_add(b->world, &object, &e->destination.object));
  need(b, lope_character_spawn(b->world, &character, &e->character));
}

static double time_resolving(bench *b, detour_side *detour, double *metres) {
  double start = seconds();
  *metres = 0;
  for (const errand *e = b->errands; e < b->errands + OBJECTS; e++) {
    lope_resolution found;
    if (!detour) need(b, lope_character_resolve(b->world, e->character, &e->destination, &found, sizeof found));
    for (int i = 0; i < POINTS; i++)
      *metres += detour ? detour_path_length(detour, e->from, e->points[i]) : found.points[i].cost;
  }
  return (seconds() - start) / OBJECTS;
}

static void compare(bench *b, float cell_metres, bool scattered) {
  detour_side *detour = detour_bake(&b->level, cell_metres);
  if (!detour) exit(EXIT_FAILURE);
  for (int i = 0; i < OBJECTS; i++) pick_errand(b, detour, scattered, &b->errands[i]);
  need(b, lope_world_step(b->world, 10));
  double ours = HUGE_VAL, theirs = HUGE_VAL, our_metres, their_metres;
  for (int i = 0; i < REPEATS; i++) {
    ours = fmin(ours, time_resolving(b, NULL, &our_metres));
    theirs = fmin(theirs, time_resolving(b, detour, &their_metres));
  }
  printf(
      "%-9s points, Detour's cell %.1f m: resolve %5.1f us, 8 queries %5.1f us, ratio %.2f; paths %.1f m and %.1f m\n",
      scattered ? "scattered" : "ringed", (double)cell_metres, ours * 1e6, theirs * 1e6, ours / theirs,
      our_metres / OBJECTS / POINTS, their_metres / OBJECTS / POINTS);
  detour_free(detour);
}

static double time_catching_up(bench *b) {
  size_t links;
  double start = seconds();
  need(b, lope_navmesh_links(b->world, NULL, 0, &links));
  return seconds() - start;
}

static void time_barricades(bench *b) {
  double total = 0, worst = 0;
  int in_a_frame = 0;
  for (int i = 0; i < BARRICADES; i++) {
    lope_box_def box = {sizeof box, point_add(random_place(b), (lope_vec3){0, 0.5, 0}), {4, 1, 0.4}, {0, i % 3, 0, 1}};
    double least = HUGE_VAL;
    for (int repeat = 0; repeat < 3; repeat++) {
      lope_collider collider;
      need(b, lope_collider_add_box(b->world, &box, &collider));
      least = fmin(least, time_catching_up(b));
      need(b, lope_collider_remove(b->world, collider));
      time_catching_up(b);
    }
    total += least;
    in_a_frame += least < FRAME_SECONDS;
    worst = fmax(worst, least);
  }
  printf("a barricade 4 m long, with its links: %.1f ms on average, %.1f ms at worst, %d of %d under 16 ms\n",
         total / BARRICADES * 1e3, worst * 1e3, in_a_frame, BARRICADES);
}

static void bake(bench *b) {
  lope_navmesh_def def;
  lope_navmesh_def_init(&def, sizeof def);
  need(b, lope_collider_add_mesh(b->world, &b->level, NULL));
  double start = seconds();
  need(b, lope_navmesh_build(b->world, &def));
  printf("the whole bake: %.2f s\n", seconds() - start);
  need(b, lope_navmesh_triangles(b->world, NULL, 0, &b->triangle_count));
  b->triangles = b->triangle_count ? calloc(b->triangle_count, 9 * sizeof *b->triangles) : NULL;
  if (!b->triangles) exit(EXIT_FAILURE);
  need(b, lope_navmesh_triangles(b->world, b->triangles, b->triangle_count, &b->triangle_count));
}

int main(int argc, char **argv) {
  static bench b = {.random = 1};
  char dungeon[1024];
  const char *shared = getenv("LOPE_SHARED");
  (void)snprintf(dungeon, sizeof dungeon, "%s/levels/recast_dungeon.obj", shared ? shared : "../shared");
  lope_world_def world;
  lope_world_def_init(&world, sizeof world);
  lope_level_def file = {.struct_size = sizeof file, .path = argc > 1 ? argv[1] : dungeon, .scale = 1};
  lope_level *level;
  lope_error error;
  if (lope_level_read(&file, &level, &error) || lope_world_create(&world, &b.world, &error)) {
    (void)fprintf(stderr, "%s\n", error.message);
    return EXIT_FAILURE;
  }
  lope_mesh_def_init(&b.level, sizeof b.level);
  lope_level_mesh(level, &b.level);
  bake(&b);
  for (int i = 0; i < 4; i++) compare(&b, i % 2 ? 0.3f : 0.1f, i >= 2);
  time_barricades(&b);
  free(b.triangles);
  lope_level_free(level);
  lope_world_destroy(b.world);
  return EXIT_SUCCESS;
}
