// Random input among every kind of collider, moving, turning and edited, with any way up, under several packs, and with
// reloads and rewinds mixed in. Each tick is judged by independent geometry, and memory must stay flat.
// Usage: bench_collider_soak [CHARACTER_TICKS [SEED [YARD_TICKS]]]. Each yard takes the next seed, which repeats it.
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#include "collider_soak/soak.h"
#include "support/meter.h"
#include "support/shapes.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define FEWEST_YARD_TICKS 200
#define MOST_YARD_TICKS 2000
#define ROUND_TICKS 100 // each ends with a rewind
#define REWOUND_TICKS 6
#define ROUNDS_A_RELOAD 3
// Buffers and heaps grow in steps, to the most that was ever needed. A leak grows in every round.
#define MOST_GROWTH_BYTES 1048576 // in a yard's second half
#define STEADY_GROWTH_BYTES 2048  // in one round: half a byte for each character's tick
#define BUTTONS 16
#define TICKS_AFTER_A_DROP 8 // in which the body may still be leaving the top that it is in

#define MOVES                                                                                                          \
  "for name in ('beam drop_through free_climb glide gravity_flip grind knockback lock_on lunge prone rope surfaces "   \
  "triple_jump zipline'):gmatch '%S+' do rules.extends('moves.' .. name) end "

static const soak_pack PACKS[] = {
    {"rules.extends 'action_rpg'"},
    {"rules.extends 'traversal_adventure' " MOVES, .has_moves = true},
    {"rules.extends 'action_rpg' rules.motor { foot = 'flat', max_slope_deg = 45 }", .flat_foot = true},
    {"rules.extends 'action_rpg' " MOVES, .has_moves = true},
    {"rules.extends 'modern_platformer'"},
    {"rules.extends 'traversal_adventure' " MOVES, .has_moves = true},
    {"rules.extends 'action_rpg' rules.motor { plane = 'xy' }"},
};

static const void *read_rules(void *user, const char *path, size_t *size) {
  static char source[1024];
  const soak *s = user;
  *size = (size_t)snprintf(source, sizeof source,
                           "local rules = require 'lope.rules' %s rules.tags { 'Veil' }\n"
                           "rules.motor { passes_through = { 'Veil' }, %s }\n"
                           "rules.state 'Drop' { passes_through = { 'OneWay' }, duration = 0.1 }\n",
                           s->pack->source, s->taller ? "radius = 0.25, height = 2" : "");
  return strcmp(path, "soak.lua") == 0 ? source : NULL;
}

// ---- One tick

static lope_vec3 yard_up(const yard *y) { return solid_turn(y->frame.rotation, (lope_vec3){0, 1, 0}); }

// In the air, near the ground or a thing, for a hull that stands along the yard's up.
static lope_vec3 free_place(yard *y) {
  for (;;) {
    lope_snapshot c = {.radius = 0.3, .height = 2, .up = yard_up(y)};
    const yard_thing *near = &y->things[(int)yard_random(y, 0, y->count)];
    c.position = near == y->things
                     ? point_add(y->frame.position, shapes_point(&y->random, YARD_METRES))
                     : point_along(point_add(near->solid.pose.position, shapes_point(&y->random, 2.5)), c.up, 2);
    bool is_free = solid_own_place(y->frame, c.position).y > 0;
    for (const yard_thing *t = y->things; is_free && t < y->things + y->count; t++)
      is_free = soak_depth_in(&t->solid, t->solid.pose, &c, 0.05) == 0;
    if (is_free) return c.position;
  }
}

static void respawn(yard *y, runner *r) {
  yard_check(y, lope_character_reset_up(y->world, r->handle, yard_up(y)));
  yard_check(y, lope_character_teleport(y->world, r->handle, free_place(y)));
  yard_check(y, lope_character_set_velocity(y->world, r->handle, (lope_vec3){0, 0, 0}));
  r->pinned = true; // it is not pushed in its first tick, so a mover may have come over it
}

// A pack may lack the stat or the state, and then refuses.
static void give_input(soak *s, runner *r) {
  yard *y = &s->yard;
  lope_command command = r->now.command;
  if (yard_chance(y, 0.02)) {
    lope_vec3 stick = shapes_point(&y->random, 1.5);
    command = (lope_command){(float)stick.x, 1, (float)yard_random(y, -3.2, 3.2), (float)stick.y, 0};
    if (yard_chance(y, 0.15)) command.right = command.forward = 0;
  }
  if (yard_chance(y, 0.15)) command.buttons ^= 1u << (int)yard_random(y, 0, BUTTONS);
  yard_check(y, lope_character_command(y->world, r->handle, &command));
  if (yard_chance(y, 0.002))
    yard_check(y, lope_character_set_velocity(y->world, r->handle, shapes_point(&y->random, 60)));
  if (s->turns && yard_chance(y, 0.002))
    yard_check(y, lope_character_set_up(y->world, r->handle, point_add(yard_up(y), shapes_point(&y->random, 1.5))));
  if (yard_chance(y, 0.002)) lope_character_set_stat(y->world, r->handle, "energy", 100);
  if (yard_chance(y, 0.0005)) lope_character_request(y->world, r->handle, "Movement.Fly");
  if (yard_chance(y, 0.01)) lope_character_cancel(y->world, r->handle, "Movement.Fly");
  r->dropping -= r->dropping > 0;
  if (yard_chance(y, 0.002)) lope_character_request(y->world, r->handle, "Drop");
  lope_vec3 out = solid_own_place(y->frame, r->now.position);
  if (out.y < -4 || point_length(out) > 1.4 * YARD_METRES || yard_chance(y, r->pinned ? 0.2 : 0.002)) respawn(y, r);
  yard_check(y, lope_character_snapshot(y->world, r->handle, &r->before, sizeof r->before));
  r->was_pinned = r->pinned;
  r->pinned = r->crushed = false;
  r->had_pushed = r->pushed;
  r->pushed = 0;
}

static void take_event(soak *s, const lope_event *event) {
  runner *r = s->runners;
  while (r < s->runners + CHARACTERS - 1 && r->handle.id != event->character.id) r++;
  total.traversals += event->type == LOPE_EVENT_TRAVERSAL;
  if (event->type == LOPE_EVENT_SCRIPT_ERROR) soak_fault(s, r, event->message, NULL);
  bool is_change = event->type == LOPE_EVENT_STATE_ENTERED || event->type == LOPE_EVENT_STATE_EXITED;
  if (is_change && (strcmp(event->name, "Drop") == 0 || strcmp(event->name, "Movement.DropThrough") == 0))
    r->dropping = event->type == LOPE_EVENT_STATE_ENTERED ? INT_MAX : TICKS_AFTER_A_DROP;
  for (int i = 0; event->type == LOPE_EVENT_PUSHED && i < s->yard.count; i++)
    r->pushed |= (uint64_t)(s->yard.things[i].collider.id == event->collider.id) << i;
  r->crushed |= event->type == LOPE_EVENT_CRUSHED;
  r->pinned |= event->type == LOPE_EVENT_CRUSHED || event->type == LOPE_EVENT_STUCK;
}

static void play(soak *s, int ticks, uint32_t tick_rate, bool judged) {
  yard *y = &s->yard;
  for (; ticks > 0; ticks--) {
    for (int i = 0; i < CHARACTERS; i++) give_input(s, &s->runners[i]);
    if ((s->edited = yard_chance(y, 0.05))) yard_edit(y);
    total.edits += judged && s->edited;
    yard_move(y, (double)(lope_world_tick(y->world) + 1) / tick_rate);
    yard_check(y, lope_world_step(y->world, 1));
    for (const lope_event *event; (event = lope_world_next_event(y->world));) take_event(s, event);
    for (runner *r = s->runners; r < s->runners + CHARACTERS; r++) {
      yard_check(y, lope_character_snapshot(y->world, r->handle, &r->now, sizeof r->now));
      if (judged) soak_judge(s, r);
    }
  }
}

// ---- One yard

static uint64_t hash_of(const yard *y) {
  uint64_t hash = 0;
  yard_check(y, lope_world_hash(y->world, &hash));
  return hash;
}

// It goes back by a copy or by a save.
static void play_twice(soak *s, uint32_t tick_rate, lope_copy **copy) {
  static soak earlier;
  yard *y = &s->yard;
  bool by_save = yard_chance(y, 0.3);
  const void *bytes = NULL;
  size_t size = 0;
  yard_check(y, by_save ? lope_world_save(y->world, &bytes, &size) : lope_world_copy(y->world, copy));
  earlier = *s;
  play(s, REWOUND_TICKS, tick_rate, false);
  uint64_t hash = hash_of(y);
  yard_check(y, by_save ? lope_world_restore(y->world, bytes, size) : lope_world_rewind(y->world, *copy));
  *s = earlier;
  play(s, REWOUND_TICKS, tick_rate, true);
  total.rewinds++;
  if (hash_of(y) != hash)
    soak_fault(s, s->runners, by_save ? "another hash after a restore" : "another hash after a rewind", NULL);
}

static void *reallocate_in_turn(void *user, void *block, size_t size) {
  static atomic_flag busy = ATOMIC_FLAG_INIT;
  while (atomic_flag_test_and_set(&busy)) {
  }
  block = meter_reallocate(user, block, size);
  atomic_flag_clear(&busy);
  return block;
}

// The counts of each choice share no factor, so that seeds go through every mixture.
static uint32_t open_yard(soak *s, uint64_t seed, meter *memory) {
  static const uint32_t rates[] = {60, 60, 30, 120, 15};
  static const double distances[] = {0, 0, 3e3, 1e7};
  memset(s, 0, sizeof *s);
  yard *y = &s->yard;
  y->random = s->seed = seed;
  s->pack = &PACKS[seed % COUNT(PACKS)];
  s->turns = seed % 3 != 1;
  s->threaded = seed % 17 == 4;
  y->frame.position = point_scale((lope_vec3){1, 0.01, -0.7}, distances[seed % COUNT(distances)]);
  y->frame.rotation = solid_rotation(shapes_point(&y->random, 1), seed % 3 == 2 ? VEC_PI : 0);
  lope_world_def def;
  lope_world_def_init(&def, sizeof def);
  def.rules = "soak.lua";
  def.reader = (lope_reader){read_rules, s};
  def.allocator = (lope_allocator){s->threaded ? reallocate_in_turn : meter_reallocate, memory};
  def.threads = s->threaded ? 2 : 1;
  def.tick_rate = rates[seed % COUNT(rates)];
  lope_error error;
  if (lope_world_create(&def, &y->world, &error)) puts(error.message), exit(EXIT_FAILURE);
  yard_build(y);
  if (seed % 11 < 3) yard_add_masses(y);
  if (s->pack->has_moves) yard_add_splines(y);
  if (s->turns) yard_add_up_volumes(y);
  for (int i = 0; i < CHARACTERS; i++) {
    runner *r = &s->runners[i];
    lope_character_def spawn = {sizeof spawn, free_place(y), .solid = i % 2, .has_hull = true, .up = yard_up(y)};
    yard_check(y, lope_character_spawn(y->world, &spawn, &r->handle));
    if (s->pack->has_moves && i % 3 == 0) yard_check(y, lope_character_add_tag(y->world, r->handle, "Team.Enemy", 0));
    yard_check(y, lope_character_snapshot(y->world, r->handle, &r->now, sizeof r->now));
    r->pinned = true;
  }
  return def.tick_rate;
}

static void soak_yard(uint64_t seed, long ticks) {
  static soak s;
  meter memory = {0};
  uint32_t tick_rate = open_yard(&s, seed, &memory);
  lope_copy *copy = NULL;
  size_t halfway_bytes = 0;
  long rounds = (ticks + ROUND_TICKS - 1) / ROUND_TICKS, growing_rounds = 0;
  for (long round = 0; round < rounds; round++) {
    size_t bytes = memory.bytes;
    if (round == rounds / 2) halfway_bytes = bytes;
    if (round % ROUNDS_A_RELOAD == 1) {
      s.taller = !s.taller;
      yard_check(&s.yard, lope_world_reload(s.yard.world));
      total.reloads++;
    }
    play(&s, ROUND_TICKS - REWOUND_TICKS, tick_rate, true);
    play_twice(&s, tick_rate, &copy);
    growing_rounds += round >= rounds / 2 && memory.bytes > bytes + STEADY_GROWTH_BYTES;
  }
  if (ticks == MOST_YARD_TICKS && (memory.bytes > halfway_bytes + MOST_GROWTH_BYTES || growing_rounds == rounds / 2))
    soak_fault(&s, s.runners, "memory grew", NULL);
  lope_copy_free(copy);
  lope_world_destroy(s.yard.world);
  if (memory.bytes) total.faults++, printf("seed %llu: %zu bytes leaked\n", (unsigned long long)seed, memory.bytes);
}

int main(int count, char **arguments) {
  long character_ticks = count > 1 ? (long)strtod(arguments[1], NULL) : 10000000;
  uint64_t seed = count > 2 ? strtoull(arguments[2], NULL, 10) : 1, first_seed = seed;
  if (!soak_judge_sees_faults()) return puts("the judge is blind"), 1;
  setvbuf(stdout, NULL, _IOLBF, 0);
  long yard_ticks = character_ticks < 2L * MOST_YARD_TICKS * CHARACTERS ? FEWEST_YARD_TICKS : MOST_YARD_TICKS;
  if (count > 3) yard_ticks = strtol(arguments[3], NULL, 10);
  while (total.ticks < character_ticks) soak_yard(seed++, yard_ticks);
  bool met_all = total.carried && total.swimming && total.climbing && total.traversals && total.scripted &&
                 total.turning && total.pushes;
  printf("Seeds %llu to %llu. Ticks standing on each kind:", (unsigned long long)first_seed,
         (unsigned long long)seed - 1);
  for (int i = 0; i <= LOPE_SHAPE_GRID; i++) {
    printf(" %s %ld%s", soak_shapes[i], total.grounded[i], i < LOPE_SHAPE_GRID ? "," : "\n");
    met_all &= total.grounded[i] > 0;
  }
  printf("Ticks carried %ld, swimming %ld, on ladders %ld, under a Lua motion %ld, stuck or crushed %ld\n",
         total.carried, total.swimming, total.climbing, total.scripted, total.pinned);
  printf("Ticks with another up than +Y %ld, turning %ld, pushing a mass %ld, on two threads %ld\n", total.turned,
         total.turning, total.pushes, total.threaded);
  printf("%ld character-ticks over %.0f m, with %ld traversals, %ld edits, %ld reloads and %ld rewinds: %ld faults\n",
         total.ticks, total.metres, total.traversals, total.edits, total.reloads, total.rewinds, total.faults);
  return total.faults > 0 || (!met_all && count <= 3);
}
