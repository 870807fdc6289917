// A server's reloads. Each is put off to a tick that the clients are told of, so that every end switches at once.
#include "base/ticks.h"
#include "net/manifest.h"
#include "net/server.h"

#define NOTICE_SECONDS 1

static bool is_in_force(const lope_world *world, uint64_t digest) { return digest == world_digest_rules(world); }

static bool is_heard(const lope_world *world) {
  for (uint32_t i = 0; i < world->net->connections.end; i++)
    if (server_open_at(world, i)) return true;
  return false;
}

bool server_hold_reload(lope_world *world, const world_pack *packs, lope_status *status) {
  server *host = world->net->server;
  if (!is_heard(world)) bytes_free(&host->announced);
  if (!is_heard(world) ||
      (host->announced.size == 0 && is_in_force(world, world_digest_packs(packs, world->packs.count)))) {
    bytes_free(&host->held);
    return false;
  }
  bytes_writer rules = {&world->memory};
  manifest_write(&rules, world, packs, true);
  if (rules.failed) *status = error_no_memory(&world->error);
  bytes_free(rules.failed ? &rules : &host->held);
  if (!*status) host->held = rules;
  return true;
}

static manifest manifest_of(const bytes_writer *written) {
  bytes_reader in = bytes_from(written->data, written->size);
  return manifest_read(&in);
}

static void put_in_force(lope_world *world, bytes_writer *written) {
  manifest rules = manifest_of(written);
  manifest_apply(&rules, world); // a failure is an event, and the clients are then sent the old rules again
  for (uint32_t i = 0; i < world->net->connections.end; i++)
    if (server_open_at(world, i)) server_open_at(world, i)->server->rules_told = rules.digest;
  bytes_free(written);
}

static void announce_held(lope_world *world) {
  server *host = world->net->server;
  host->announced = host->held;
  host->held = (bytes_writer){&world->memory};
  host->reload_tick = world->stage.tick + ticks_from_seconds(NOTICE_SECONDS, world->stage.tick_rate);
  if (is_in_force(world, manifest_of(&host->announced).digest)) bytes_free(&host->announced);
  for (uint32_t i = 0; i < world->net->connections.end; i++)
    if (server_open_at(world, i)) server_tell_reload(world, server_open_at(world, i));
}

void server_advance_reloads(lope_world *world) {
  server *host = world->net->server;
  bool restored = world->stage.tick != host->last_tick;
  if (host->announced.size > 0 && (world->stage.tick >= host->reload_tick || restored))
    put_in_force(world, &host->announced);
  if (host->announced.size == 0 && host->held.size > 0) announce_held(world);
}

void server_finish_reloads(lope_world *world) {
  server *host = world->net->server;
  bytes_writer *newest = host->held.size > 0 ? &host->held : &host->announced;
  if (newest->size > 0 && !world->host.doomed) put_in_force(world, newest);
  bytes_free(&host->announced);
  bytes_free(&host->held);
}
