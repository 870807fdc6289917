// Random input on every level, with reloads and rollbacks mixed in, judged on each tick by independent geometry.
// Usage: bench_soak [CHARACTER_TICKS [SEED]]
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/vec.h"
#include "support/judge.h"
#include "support/playground.h"
#include "support/shapes.h"

#define CHARACTERS 40
#define MOST_LEVELS 32
#define TOLERANCE_METRES 0.001
#define TICKS_BETWEEN_ROLLBACKS 97
#define ROLLBACK_TICKS 8
#define MOST_TICKS_BETWEEN_RELOADS 500
#define MOST_GROWTH_BYTES 131072 // a few pages of the rules' heap
#define MOST_SHOWN 10
#define HEADER_BYTES sizeof(max_align_t)

typedef struct level_row {
  char path[1024];
  double scale;
  char up;
} level_row;

typedef struct soak {
  const char *path;
  playground ground;
  judge *level;
  uint64_t random;
  lope_character characters[CHARACTERS];
  size_t live_bytes;
  bool judging; // false while ticks are run for the second time
} soak;

static struct {
  long ticks, reloads, rollbacks, traversals, faults;
  double metres;
} total;

static void *reallocate(void *user, void *block, size_t size) {
  size_t *live = user, *header = block ? (size_t *)((char *)block - HEADER_BYTES) : NULL;
  *live += size - (header ? *header : 0);
  if (size == 0) return free(header), NULL;
  size_t *grown = realloc(header, size + HEADER_BYTES);
  if (!grown) abort();
  *grown = size;
  return (char *)grown + HEADER_BYTES;
}

static void ok(const soak *s, lope_status status) {
  if (!status) return;
  printf("%s: %s\n", s->path, s->ground.world ? lope_world_error(s->ground.world)->message : "cannot be loaded");
  exit(1);
}

static void fault(const soak *s, const char *what, const lope_snapshot *before, const lope_snapshot *now) {
  if (++total.faults > MOST_SHOWN) return;
  printf("%s, tick %llu: %s\n", s->path, (unsigned long long)lope_world_tick(s->ground.world), what);
  for (const lope_snapshot *c = before; c; c = c == before ? now : NULL)
    printf("  at %.17g %.17g %.17g, velocity %.9g %.9g %.9g, hull %g x %g, %s\n", c->position.x, c->position.y,
           c->position.z, c->velocity.x, c->velocity.y, c->velocity.z, c->radius, c->height,
           c->state ? c->state : c->motion);
}

static bool chance(soak *s, double share) { return shapes_random(&s->random, 0, 1) < share; }

static void give_input(soak *s, lope_character c, lope_snapshot *now) {
  lope_world *world = s->ground.world;
  ok(s, lope_character_snapshot(world, c, now, sizeof *now));
  lope_command command = now->command;
  if (chance(s, 0.02)) {
    lope_vec3 stick = shapes_point(&s->random, 1.5);
    command = (lope_command){(float)stick.x, 1, (float)shapes_random(&s->random, -3.2, 3.2), (float)stick.y, 0};
  }
  if (chance(s, 0.15)) command.buttons ^= 1u << (int)shapes_random(&s->random, 0, 9);
  ok(s, lope_character_command(world, c, &command));
  if (chance(s, 0.001)) ok(s, lope_character_set_velocity(world, c, shapes_point(&s->random, 60)));
  if (chance(s, 0.002)) ok(s, lope_character_set_stat(world, c, "energy", 100));
  if (chance(s, 0.0005)) lope_character_request(world, c, "Movement.Fly");
  if (chance(s, 0.01)) lope_character_cancel(world, c, "Movement.Fly");
  if (now->position.y < judge_lowest(s->level) - 2 || chance(s, 0.0005))
    ok(s, lope_character_teleport(world, c, judge_standing_place(s->level, &s->random)));
  ok(s, lope_character_snapshot(world, c, now, sizeof *now));
}

static void judge_move(const soak *s, lope_character c, const lope_snapshot *before) {
  lope_snapshot now;
  ok(s, lope_character_snapshot(s->ground.world, c, &now, sizeof now));
  lope_vec3 foot = {0, now.radius, 0}, middle = {0, fmin(before->height, now.height) / 2, 0};
  total.ticks++;
  total.metres += point_length(point_sub(now.position, before->position));
  if (!point_finite(now.position) || !point_finite(now.velocity) || !isfinite(now.facing + now.eye_height))
    fault(s, "not finite", before, &now);
  else if (judge_clearance(s->level, point_add(now.position, foot), now.height - 2 * now.radius, now.radius) <
           now.radius - TOLERANCE_METRES)
    fault(s, "inside", before, &now);
  else if (judge_walled_off(s->level, point_add(before->position, middle), point_add(now.position, middle)))
    fault(s, "through", before, &now);
}

static void play(soak *s, int ticks) {
  for (; ticks > 0; ticks--) {
    lope_snapshot before[CHARACTERS];
    for (int i = 0; i < CHARACTERS; i++) give_input(s, s->characters[i], &before[i]);
    ok(s, lope_world_step(s->ground.world, 1));
    for (int i = 0; s->judging && i < CHARACTERS; i++) judge_move(s, s->characters[i], &before[i]);
    for (const lope_event *event; (event = lope_world_next_event(s->ground.world));) {
      total.traversals += s->judging && event->type == LOPE_EVENT_TRAVERSAL;
      if (event->type == LOPE_EVENT_SCRIPT_ERROR) fault(s, event->message, NULL, NULL);
    }
  }
}

static void play_twice(soak *s) {
  const void *bytes;
  size_t size;
  uint64_t random = s->random;
  ok(s, lope_world_save(s->ground.world, &bytes, &size));
  play(s, ROLLBACK_TICKS);
  uint64_t hash = playground_hash(s->ground.world);
  ok(s, lope_world_restore(s->ground.world, bytes, size));
  s->random = random;
  s->judging = false;
  play(s, ROLLBACK_TICKS);
  s->judging = true;
  total.rollbacks++;
  if (playground_hash(s->ground.world) != hash)
    fault(s, "the same input after a rollback gave another hash", NULL, NULL);
}

static void open_level(soak *s, const level_row *row) {
  lope_level_def level_def = {sizeof level_def, row->path, row->scale, row->up == 'z' ? LOPE_UP_Z : LOPE_UP_Y};
  lope_level *level;
  ok(s, lope_level_read(&level_def, &level, NULL));
  lope_mesh_def mesh;
  lope_mesh_def_init(&mesh, sizeof mesh);
  lope_level_mesh(level, &mesh);
  s->level = judge_create(&mesh);
  lope_world_def def = playground_def(&s->ground);
  def.allocator = (lope_allocator){reallocate, &s->live_bytes};
  ok(s, lope_world_create(&def, &s->ground.world, NULL));
  ok(s, lope_collider_add_mesh(s->ground.world, &mesh, NULL));
  lope_level_free(level);
  for (int i = 0; i < CHARACTERS; i++) {
    lope_character_def spawn = {sizeof spawn, judge_standing_place(s->level, &s->random), .has_hull = true};
    ok(s, lope_character_spawn(s->ground.world, &spawn, &s->characters[i]));
  }
}

// The rules are action_rpg's with a few additions, and each reload changes their names and the size of the hull.
static void soak_level(const level_row *row, long character_ticks, uint64_t seed) {
  soak s = {row->path, .random = seed, .judging = true};
  open_level(&s, row);
  long ticks = character_ticks / CHARACTERS + 1, reloaded_at = 0;
  long period = ticks / 4 < MOST_TICKS_BETWEEN_RELOADS ? ticks / 4 : MOST_TICKS_BETWEEN_RELOADS;
  size_t early_bytes = 0, late_bytes = 0;
  for (long tick = 0; tick < ticks; tick += TICKS_BETWEEN_ROLLBACKS) {
    play(&s, TICKS_BETWEEN_ROLLBACKS - ROLLBACK_TICKS);
    play_twice(&s);
    size_t *peak = tick < ticks / 2 ? &early_bytes : &late_bytes;
    if (s.live_bytes > *peak) *peak = s.live_bytes;
    if (tick - reloaded_at < period) continue;
    s.ground.edition = s.ground.edition == PLAYGROUND_FIRST ? PLAYGROUND_SECOND : PLAYGROUND_FIRST;
    ok(&s, lope_world_reload(s.ground.world));
    reloaded_at = tick;
    total.reloads++;
  }
  printf("%s: %zu KB at most in the first half, %zu KB in the second\n", row->path, early_bytes / 1024,
         late_bytes / 1024);
  if (late_bytes > early_bytes + MOST_GROWTH_BYTES) fault(&s, "memory grew", NULL, NULL);
  lope_world_destroy(s.ground.world);
  judge_destroy(s.level);
  total.faults += s.live_bytes != 0;
}

static int list_levels(level_row *rows) {
  const char *shared = getenv("LOPE_SHARED");
  char line[2048], name[256], scale[32];
  rows[0] = (level_row){"examples/levels/garden.obj", 1, 'y'};
  snprintf(line, sizeof line, "%s/levels/manifest.tsv", shared ? shared : "../shared");
  FILE *manifest = fopen(line, "r");
  if (!manifest) return printf("%s is absent, so only the example level is tried\n", line), 1;
  int count = 1;
  while (count < MOST_LEVELS && fgets(line, sizeof line, manifest)) {
    level_row *row = &rows[count];
    if (sscanf(line, "%255s %*f %*f %c %31s", name, &row->up, scale) != 3) continue;
    row->scale = strtod(scale, NULL);
    snprintf(row->path, sizeof row->path, "%s/levels/%s", shared ? shared : "../shared", name);
    count++;
  }
  fclose(manifest);
  return count;
}

// A judge that saw nothing would pass anything, so it is first shown a floor.
static bool judge_sees_faults(void) {
  static const double corners[] = {-9, 0, -9, 0, 0, 9, 9, 0, -9};
  judge *level =
      judge_create(&(lope_mesh_def){.vertices = corners, .indices = (uint32_t[]){0, 1, 2}, .triangle_count = 1});
  bool sees = fabs(judge_clearance(level, (lope_vec3){0, 0.25, 0}, 1, 0.3) - 0.25) < 1e-9 &&
              fabs(judge_clearance(level, (lope_vec3){0, -0.5, -9.1}, 1, 0.3) - 0.1) < 1e-9 &&
              judge_walled_off(level, (lope_vec3){0, 1, 0}, (lope_vec3){0, -1, 0}) &&
              !judge_walled_off(level, (lope_vec3){0, 1, -8.9}, (lope_vec3){0, -1, -8.9});
  judge_destroy(level);
  return sees;
}

int main(int count, char **arguments) {
  static level_row rows[MOST_LEVELS];
  long character_ticks = count > 1 ? (long)strtod(arguments[1], NULL) : 10000000;
  uint64_t seed = count > 2 ? strtoull(arguments[2], NULL, 10) : 1;
  if (!judge_sees_faults()) return puts("the judge is blind"), 1;
  int levels = list_levels(rows);
  for (int i = 0; i < levels; i++) soak_level(&rows[i], character_ticks / levels, seed * MOST_LEVELS + (uint64_t)i);
  printf("%ld character-ticks over %.0f m, with %ld traversals, %ld reloads and %ld rollbacks: %ld faults\n",
         total.ticks, total.metres, total.traversals, total.reloads, total.rollbacks, total.faults);
  return total.faults > 0 || total.traversals == 0;
}
