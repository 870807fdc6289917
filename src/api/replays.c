// lope.h: recordings and replays.
#include <string.h>

#include "api/replay.h"
#include "base/os.h"

#define BYTES_AN_EDIT 1024

lope_status lope_world_record(lope_world *world, const char *path) {
  API_TRY(api_may_change(world));
  API_TRY(api_need(world, path, "the path"));
  API_TRY(net_refuse_client(world, "be recorded"));
  return recorder_start(world, path);
}

lope_status lope_world_stop_recording(lope_world *world) {
  API_TRY(api_may_change(world));
  return recorder_stop(world);
}

const replay_player replay_stages[REPLAY_STAGES + 1] = {
    {"world_create", "sibsPi", NULL}, {"start", "hx", NULL}, {"tick", "hx", NULL}, {"end", "hx", NULL}, {0}};

// Roughly how many more bytes a copy of the world may have to keep because of this call.
static uint64_t edit_bytes(const replay_player *player, const playback_argument *at) {
  if (player->effect == REPLAY_MOVE || player->effect == REPLAY_RESTORE) return 0;
  uint64_t bytes = BYTES_AN_EDIT;
  for (size_t i = 0; player->letters[i]; i++) bytes += at[i].count;
  return bytes;
}

static const replay_player *find_player(const replay_player *list, const playback_name *call) {
  for (; list->name; list++)
    if (strcmp(list->name, call->name) == 0 && strncmp(list->letters, call->letters, strlen(call->letters)) == 0)
      return list;
  return NULL;
}

lope_status replay_next_call(lope_replay *replay, const replay_player **player, lope_error *error) {
  playback *tape = &replay->tape;
  *player = NULL;
  API_TRY(playback_next(tape, error));
  if (tape->call < 0) return LOPE_OK;
  const playback_name *call = &tape->names[tape->call];
  const replay_player **known = &replay->players[tape->call];
  if (!*known) *known = find_player(replay_stages, call);
  if (!*known) *known = find_player(replay_players, call);
  if (!*known) *known = find_player(replay_generated_players, call);
  *player = *known;
  if (*player) return LOPE_OK;
  return error_set(error, LOPE_BAD_FILE, "the recording is from lope %.40s, and has a call, \"%.80s\", that %s lacks",
                   replay->version, call->name, LOPE_VERSION);
}

// Reads to the end before anything is played, so that a damaged file is refused whole.
static lope_status survey(lope_replay *replay, lope_error *error) {
  API_TRY(playback_rewind(&replay->tape, error));
  const replay_player *player, *due = &replay_stages[REPLAY_CREATE];
  for (;;) {
    API_TRY(replay_next_call(replay, &player, error));
    if (!player) break;
    bool in_order = player->play
                        ? due != &replay_stages[REPLAY_CREATE] && due != &replay_stages[REPLAY_STAGES]
                        : player == due || (player == &replay_stages[REPLAY_END] && due == &replay_stages[REPLAY_TICK]);
    if (!in_order) return error_set(error, LOPE_BAD_FILE, "the recording is damaged: its calls are out of order");
    if (player == &replay_stages[REPLAY_CREATE] && replay->tape.at[0].name)
      (void)snprintf(replay->version, sizeof replay->version, "%s", replay->tape.at[0].name);
    replay->jumps |= due == &replay_stages[REPLAY_TICK] && player->effect == REPLAY_RESTORE;
    replay->now.info.tick_count += player == &replay_stages[REPLAY_TICK];
    if (!player->play && player != &replay_stages[REPLAY_TICK]) due = player + 1;
  }
  if (due < &replay_stages[REPLAY_TICK])
    return error_set(error, LOPE_BAD_FILE, "the recording is cut off before its first tick");
  replay->now.info.cut_off = due == &replay_stages[REPLAY_TICK];
  if (!replay->now.info.cut_off && replay->tape.has_tail)
    return error_set(error, LOPE_BAD_FILE, "the recording is damaged: bytes follow its end");
  replay->tape.was_sound = true;
  return playback_rewind(&replay->tape, error);
}

static lope_status check_hash(lope_replay *replay, const playback_argument *at) {
  lope_replay_info *info = &replay->now.info;
  replay->now.hash = at[0].whole;
  if (info->differs) return LOPE_OK;
  uint64_t hash = trace_take(&replay->trace, replay->world);
  if (replay->trace.changes.failed) return error_no_memory(&replay->world->error);
  if (hash == at[0].whole) return LOPE_OK;
  text fields = text_in(replay->now.fields, sizeof replay->now.fields);
  info->differs = true;
  info->differing_tick = replay->world->stage.tick;
  info->differing_character.id =
      trace_compare(&replay->trace, replay->world, bytes_from(at[1].items, at[1].count), &fields);
  info->differing_fields = replay->now.fields;
  return LOPE_OK;
}

// A call that fails now, under other rules say, is no reason to stop: the hashes tell whether it mattered.
static lope_status make_call(lope_replay *replay, const replay_player *player) {
  lope_world *world = replay->world;
  replay->edit_bytes += edit_bytes(player, replay->tape.at);
  replay->now.settings += player->effect == REPLAY_SETTING;
  world->packs.knows_any_name = true;
  lope_status status = player->play(replay, world, replay->tape.at);
  world->packs.knows_any_name = false;
  return status == LOPE_OUT_OF_MEMORY || status == LOPE_BAD_RULES || status == LOPE_UNSUPPORTED ? status : LOPE_OK;
}

lope_status replay_play_to_next_hash(lope_replay *replay) {
  lope_world *world = replay->world;
  replay_drop_costly_bookmarks(replay);
  replay->paths = NULL;
  memory_arena_free(&replay->path_arena);
  for (;;) {
    const replay_player *player;
    API_TRY(replay_next_call(replay, &player, &world->error));
    if (!player) return LOPE_OK;
    if (player == &replay_stages[REPLAY_TICK]) API_TRY(world_tick(world));
    if (!player->play) return check_hash(replay, replay->tape.at);
    API_TRY(make_call(replay, player));
  }
}

void replay_drop_events(lope_replay *replay) {
  events *queue = &replay->world->events;
  queue->read = 0;
  queue->mark = (events_mark){0};
}

static void free_replay(void *user) {
  lope_replay *replay = user;
  lope_allocator memory = replay->memory;
  trace_free(&replay->trace);
  memory_arena_free(&replay->tape.arena);
  memory_arena_free(&replay->path_arena);
  replay_free_bookmarks(replay);
  moves_past_free(&replay->now.moves);
  file_close_window(&replay->tape.file);
  memory_free(&memory, replay);
}

static lope_status build_world(lope_replay *replay, const lope_replay_def *def, lope_error *error) {
  const replay_player *player;
  API_TRY(replay_next_call(replay, &player, error));
  const playback_argument *at = replay->tape.at;
  if (api_check_tick_rate(NULL, at[1].id) || !at[3].name || at[4].count != 1)
    return error_set(error, LOPE_BAD_FILE, "the recording is damaged: its world cannot be made");
  // Other rules for a 2D world's recording are 2D too.
  char other[OS_PATH_BYTES];
  bool made_2d = def->rules && strncmp(at[3].name, "2d:", 3) == 0 && strncmp(def->rules, "2d:", 3) != 0;
  if (made_2d) (void)snprintf(other, sizeof other, "2d:%s", def->rules);
  lope_world_def world_def = {.rules = made_2d      ? other
                                       : def->rules ? def->rules
                                                    : at[3].name,
                              .threads = 1,
                              .tick_rate = at[1].id,
                              .interpolate = true,
                              .allocator = def->allocator,
                              .reader = def->reader};
  API_TRY(world_create(&world_def, def->rules ? NULL : at[4].items, &replay->world, error));
  lope_world *world = replay->world;
  world->stage.predicting = at[2].whole;
  replay->now.info.revision = at[5].id ? at[5].id : 1; // the first did not write its number
  lope_status status = replay_play_to_next_hash(replay);
  replay_drop_events(replay); // of building the world, not of the play
  replay->now.info.first_tick = world->stage.tick;
  replay->start = replay->tape.place;
  return status ? error_set(error, status, "%s", world->error.message) : LOPE_OK;
}

void lope_replay_def_init(lope_replay_def *def, size_t size) {
  api_init_def(def, size, &(lope_replay_def){0}, sizeof *def);
}

lope_status lope_replay_open(const lope_replay_def *def, lope_replay **opened, lope_error *error) {
  if (!opened) return error_set(error, LOPE_BAD_ARGUMENT, "the result is NULL");
  *opened = NULL;
  lope_replay_def own = {0};
  API_TRY(api_take_def(error, &own, sizeof own, def));
  if (!own.path) return error_set(error, LOPE_BAD_ARGUMENT, "the path is NULL");
  lope_allocator memory = memory_allocator(own.allocator);
  lope_replay *replay = memory_new(&memory, 1, sizeof *replay);
  if (!replay) return error_no_memory(error);
  replay->memory = memory;
  replay->tape.arena.memory = replay->path_arena.memory = replay->trace.changes.memory = &replay->memory;
  replay->now.moves.memory = &replay->memory;
  replay->now.info.version = replay->version;
  replay->other_rules = own.rules != NULL;
  lope_error cause;
  lope_status status = file_open_window(&replay->tape.file, &replay->memory, &own.reader, own.path, error);
  if (!status && (status = survey(replay, &cause))) error_set(error, status, "%s: %s", own.path, cause.message);
  if (!status) status = build_world(replay, &own, error);
  if (status) {
    if (replay->world) world_destroy(replay->world);
    free_replay(replay);
    return status;
  }
  replay->world->host.on_destroy = free_replay;
  replay->world->host.on_destroy_user = *opened = replay;
  return LOPE_OK;
}

lope_world *lope_replay_world(lope_replay *replay) { return replay ? replay->world : NULL; }

void lope_replay_close(lope_replay *replay) { lope_world_destroy(lope_replay_world(replay)); }

lope_status lope_replay_step(lope_replay *replay, bool *stepped) {
  lope_world *world = lope_replay_world(replay);
  API_TRY(api_may_step(world));
  API_TRY(api_need(world, stepped, "the result"));
  lope_replay_info *info = &replay->now.info;
  *stepped = false;
  if (replay->failure.status) return (world->error = replay->failure).status;
  bool has_tick = info->ticks_played < info->tick_count;
  replay->now.has_ended = !has_tick;
  lope_status status = has_tick || !info->cut_off ? replay_play_to_next_hash(replay) : LOPE_OK;
  if (status) replay->failure = world->error;
  *stepped = has_tick && !status;
  info->ticks_played += *stepped;
  return api_leave(world, status);
}

lope_status lope_replay_get(lope_replay *replay, lope_replay_info *info, size_t size) {
  return replay ? api_give(replay->world, info, size, &replay->now.info, sizeof replay->now.info) : LOPE_BAD_ARGUMENT;
}
