// Packets, to a server and to a client. The two play for real, and the input says what becomes of each packet on its
// way. One that is changed is sealed again, so it is in the right session and passes the checksum.
#include <math.h>

#include "net/wire.h"
#include "support/fuzz.h"

#define TICKS 80
#define HEADER_BYTES 8u

typedef struct end {
  playground *ground;
  lope_connection connection;
  uint8_t held[LOPE_MAX_PACKET]; // an earlier one, to be sent again
  size_t held_size;
} end;

static void seed(void) {
  // Zeros leave packets alone, so these begin their mischief at different stages of the game.
  static uint8_t bytes[400];
  uint64_t random = 1;
  for (size_t i = 0; i < 24; i++) {
    size_t quiet = i % 6 * 14;
    for (size_t k = 0; k < sizeof bytes; k++) bytes[k] = k == 0 || k > quiet ? (uint8_t)fuzz_random(&random, 256) : 0;
    fuzz_add_seed(bytes, sizeof bytes);
  }
}

static size_t forge(uint8_t *packet, size_t size, bytes_reader *in) {
  for (uint64_t edits = 1 + bytes_get_fixed(in, 1) % 3; edits > 0 && size > HEADER_BYTES; edits--) {
    uint64_t how = bytes_get_fixed(in, 1), place = bytes_get_fixed(in, 2), byte = bytes_get_fixed(in, 1);
    size_t at = HEADER_BYTES + place % (size - HEADER_BYTES);
    if (how < 96) packet[at] = (uint8_t)byte;
    if (how >= 96 && how < 192) packet[at] ^= (uint8_t)(1u << byte % 8);
    if (how >= 192 && how < 240) {
      uint64_t random = place << 8 | byte;
      size = HEADER_BYTES +
             fuzz_mutate(packet + HEADER_BYTES, size - HEADER_BYTES, LOPE_MAX_PACKET - HEADER_BYTES, &random);
    }
    if (how >= 240 && how < 254) size = at;
    if (how >= 254) packet[place % HEADER_BYTES] = (uint8_t)(byte % 4);
  }
  wire_seal(&(bytes_writer){.data = packet, .size = size});
  return size;
}

// From a block of its own size, so that a read past its end is seen.
static void deliver(const end *to, const uint8_t *packet, size_t size) {
  uint8_t *exact = malloc(size);
  if (!exact) abort();
  lope_status status = lope_connection_receive(to->ground->world, to->connection, memcpy(exact, packet, size), size);
  free(exact);
  FUZZ_OK(to->ground->world, status && status != LOPE_REFUSED);
}

static void carry(end *from, const end *to, bool may_forge, bytes_reader *in) {
  for (;;) {
    uint8_t packet[LOPE_MAX_PACKET];
    size_t size;
    FUZZ_OK(from->ground->world,
            lope_connection_send(from->ground->world, from->connection, packet, sizeof packet, &size));
    if (size == 0) return;
    uint64_t fate = bytes_get_fixed(in, 1);
    if (fate >= 160 && may_forge) size = forge(packet, size, in);
    if (fate % 16 == 1) memcpy(from->held, packet, from->held_size = size);
    if (fate % 16 == 2 && from->held_size > 0) deliver(to, from->held, from->held_size);
    if (fate % 16 != 1) deliver(to, packet, size);
  }
}

static void open_ends(end *server, end *client, bool rules_differ) {
  static fuzz_stage stages[3];
  server->ground = fuzz_open(&stages[0], PLAYGROUND_FIRST, 60, 1);
  FUZZ_OK(server->ground->world, playground_add_characters(server->ground));
  lope_serve_def serve;
  lope_serve_def_init(&serve, sizeof serve);
  serve.character = server->ground->characters[0];
  serve.requests = (const char *[]){"Movement.Fly"};
  serve.request_count = 1;
  serve.view_distance = 8;
  FUZZ_OK(server->ground->world, lope_world_serve(server->ground->world, &serve, &server->connection));

  client->ground = fuzz_open(&stages[1 + rules_differ], rules_differ ? PLAYGROUND_SECOND : PLAYGROUND_FIRST, 60, 1);
  lope_join_def join;
  lope_join_def_init(&join, sizeof join);
  FUZZ_OK(client->ground->world, lope_world_join(client->ground->world, &join, &client->connection));
}

static void play_server(end *server, int tick, bool reloads) {
  lope_world *world = server->ground->world;
  for (uint32_t i = 1; i < PLAYGROUND_CHARACTERS; i++) {
    lope_command command = playground_command((uint64_t)tick, i);
    lope_character_command(world, server->ground->characters[i], &command);
  }
  if (tick % 30 == 20) lope_character_add_tag(world, server->ground->characters[0], "Status.Stunned", 0.1);
  if (tick == 50) lope_character_remove(world, server->ground->characters[4]);
  if (tick == 35 && reloads) {
    server->ground->edition = PLAYGROUND_SECOND;
    FUZZ_OK(world, lope_world_reload(world));
  }
  FUZZ_OK(world, lope_world_update(world, 1.0 / 60, NULL));
}

static lope_connection_info play_client(const end *client, int tick) {
  lope_world *world = client->ground->world;
  lope_connection_info info;
  FUZZ_OK(world, lope_connection_get(world, client->connection, &info, sizeof info));
  lope_command command = playground_command((uint64_t)tick, 1);
  lope_character_command(world, info.character, &command);
  if (tick % 30 == 15) lope_character_request(world, info.character, "Movement.Fly");
  if (tick % 30 == 20) lope_character_cancel(world, info.character, "Movement.Fly");
  FUZZ_OK(world, lope_world_update(world, 1.0 / 60, NULL));
  FUZZ_EXPECT(isfinite(info.lead) && isfinite(info.delay));
  return info;
}

static void run(uint8_t *bytes, size_t size) {
  bytes_reader in = bytes_from(bytes, size);
  uint64_t options = bytes_get_fixed(&in, 1);
  bool at_server = options & 1;
  end server = {0}, client = {0};
  bool loads = fuzz_one_in(8, bytes, size); // either makes a world load rules, which is slow
  open_ends(&server, &client, loads && options & 2);
  lope_connection_info info = {0};
  for (int tick = 0; tick < TICKS && info.status != LOPE_CONNECTION_CLOSED; tick++) {
    play_server(&server, tick, loads && !(options & 2));
    carry(&server, &client, !at_server, &in);
    info = play_client(&client, tick);
    carry(&client, &server, at_server, &in);
    if (tick % 16 == 0) FUZZ_NO_FAULT(playground_check_values((at_server ? &server : &client)->ground->world));
  }
  FUZZ_NO_FAULT(playground_check_values(client.ground->world));
  FUZZ_OK(server.ground->world, lope_connection_remove(server.ground->world, server.connection));
  fuzz_check_play(server.ground->world, 2);
  lope_world_destroy(client.ground->world);
  lope_world_destroy(server.ground->world);
}

const fuzz_target fuzz = {seed, run, .test_runs = 200};
