// Multiplayer where a Lua host cannot reach: the C calls, and allocation.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdlib.h>
#include <string.h>

#include "lope.h"

// It fails the call that brings `until_failure` down to 0.
typedef struct heap {
  long until_failure, calls, blocks;
} heap;

static void *allocate(void *user, void *block, size_t size) {
  heap *memory = user;
  if (size == 0) {
    memory->blocks -= block != NULL;
    free(block);
    return NULL;
  }
  memory->calls++;
  if (--memory->until_failure == 0) return NULL;
  memory->blocks += block == NULL;
  return realloc(block, size);
}

typedef struct end {
  heap memory;
  lope_world *world;
  lope_connection connection;
  lope_collider lift;
} end;

typedef struct pair {
  end server, client;
  lope_character body;
} pair;

static bool raise_lift(void *user, lope_world *world, uint64_t tick) {
  return !lope_collider_move(world, ((end *)user)->lift, (lope_vec3){0, -0.5 + (double)tick / 600, 0}, NULL);
}

static void make_world(end *side) {
  lope_world_def def;
  lope_world_def_init(&def, sizeof def);
  def.rules = "base";
  def.allocator = (lope_allocator){allocate, &side->memory};
  assert_int_equal(lope_world_create(&def, &side->world, NULL), LOPE_OK);
  lope_box_def box;
  lope_box_def_init(&box, sizeof box);
  box.center.y = -0.5;
  box.size = (lope_vec3){200, 1, 200};
  assert_int_equal(lope_collider_add_box(side->world, &box, &side->lift), LOPE_OK);
  lope_world_before_tick(side->world, raise_lift, side);
}

static void make_pair(pair *game) {
  *game = (pair){0};
  make_world(&game->server);
  make_world(&game->client);
  lope_character_def def;
  lope_character_def_init(&def, sizeof def);
  lope_character bystander;
  assert_int_equal(lope_character_spawn(game->server.world, &def, &bystander), LOPE_OK);
  assert_int_equal(lope_character_spawn(game->server.world, &def, &game->body), LOPE_OK);
}

static lope_status open_pair(pair *game) {
  static const char *const requests[] = {"Movement.Fly"};
  lope_serve_def serve;
  lope_serve_def_init(&serve, sizeof serve);
  serve.character = game->body;
  serve.requests = requests;
  serve.request_count = 1;
  lope_join_def join;
  lope_join_def_init(&join, sizeof join);
  lope_status status = lope_world_serve(game->server.world, &serve, &game->server.connection);
  return status ? status : lope_world_join(game->client.world, &join, &game->client.connection);
}

static void free_pair(pair *game) {
  lope_world_destroy(game->server.world);
  lope_world_destroy(game->client.world);
  assert_int_equal(game->server.memory.blocks, 0);
  assert_int_equal(game->client.memory.blocks, 0);
}

static lope_connection_info info_of(const end *side) {
  lope_connection_info info;
  assert_int_equal(lope_connection_get(side->world, side->connection, &info, sizeof info), LOPE_OK);
  return info;
}

static void step(end *from, end *to) {
  lope_status status = lope_world_step(from->world, 1);
  assert_true(status == LOPE_OK || status == LOPE_OUT_OF_MEMORY);
  while (lope_world_next_event(from->world)) continue;
  char packet[LOPE_MAX_PACKET];
  size_t size;
  while (!lope_connection_send(from->world, from->connection, packet, sizeof packet, &size) && size > 0)
    lope_connection_receive(to->world, to->connection, packet, size);
}

// The player runs in a circle, and the server shoves it twice a second.
static void play(pair *game, int ticks) {
  for (int tick = 1; tick <= ticks; tick++) {
    lope_character hero = info_of(&game->client).character;
    if (hero.id) lope_character_command(game->client.world, hero, &(lope_command){0, 1, (float)tick / 10});
    if (tick % 30 == 0) lope_character_set_velocity(game->server.world, game->body, (lope_vec3){1, 1, 0});
    step(&game->client, &game->server);
    step(&game->server, &game->client);
  }
}

static void steady_play_allocates_nothing_even_with_corrections(void **state) {
  (void)state;
  pair game;
  make_pair(&game);
  assert_int_equal(open_pair(&game), LOPE_OK);
  play(&game, 300);
  long calls = game.server.memory.calls + game.client.memory.calls;
  uint64_t corrections = info_of(&game.client).corrections;
  play(&game, 300);
  assert_int_equal(game.server.memory.calls + game.client.memory.calls, calls);
  assert_int_equal(info_of(&game.client).corrections - corrections, 10);
  free_pair(&game);
}

// Returns whether the failure was reached.
static bool survive_failure(bool on_client, long call) {
  pair game;
  make_pair(&game);
  heap *memory = on_client ? &game.client.memory : &game.server.memory;
  memory->until_failure = call;
  lope_status status = open_pair(&game);
  if (status) {
    assert_int_equal(status, LOPE_OUT_OF_MEMORY);
  } else {
    play(&game, 40);
    lope_connection_info info = info_of(&game.client);
    assert_true(info.status == LOPE_CONNECTION_PLAYING ||
                (info.status == LOPE_CONNECTION_CLOSED && strstr(info.reason, "out of memory")));
  }
  bool reached = memory->until_failure <= 0;
  free_pair(&game);
  return reached;
}

static void any_allocation_may_fail(void **state) {
  (void)state;
  for (int on_client = 0; on_client < 2; on_client++) {
    long call = 1;
    while (survive_failure(on_client, call)) call++;
    assert_in_range(call, 10, 200);
  }
}

static void wrong_arguments_are_refused(void **state) {
  (void)state;
  pair game;
  make_pair(&game);
  assert_int_equal(open_pair(&game), LOPE_OK);
  play(&game, 20);
  lope_world *world = game.client.world;
  lope_connection connection = game.client.connection;
  char packet[LOPE_MAX_PACKET];
  size_t size;
  assert_int_equal(lope_connection_send(world, connection, packet, sizeof packet - 1, &size), LOPE_BAD_ARGUMENT);
  assert_int_equal(lope_connection_send(NULL, connection, packet, sizeof packet, &size), LOPE_BAD_ARGUMENT);
  assert_int_equal(lope_connection_receive(world, connection, NULL, 1), LOPE_BAD_ARGUMENT);
  assert_int_equal(lope_connection_receive(world, connection, NULL, 0), LOPE_REFUSED);
  assert_int_equal(lope_connection_others(world, connection, NULL, 0, &size), LOPE_OK);
  assert_int_equal(size, 1);
  assert_int_equal(lope_world_join(world, NULL, &(lope_connection){0}), LOPE_BAD_ARGUMENT);
  assert_int_equal(lope_connection_remove(world, connection), LOPE_OK);
  lope_join_def join;
  lope_join_def_init(&join, sizeof join);
  assert_int_equal(lope_world_join(world, &join, &game.client.connection), LOPE_OK);
  assert_int_equal(lope_connection_close(world, connection, NULL), LOPE_STALE_HANDLE);
  free_pair(&game);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(steady_play_allocates_nothing_even_with_corrections),
      cmocka_unit_test(any_allocation_may_fail),
      cmocka_unit_test(wrong_arguments_are_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
