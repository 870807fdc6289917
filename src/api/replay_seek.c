// lope.h: seeking in a replay. It plays on from the nearest earlier bookmark, and leaves a few more on its way.
#include <string.h>

#include "api/replay.h"
#include "nav/nav.h"
#include "persist/copy.h"
#include "persist/save.h"

#define TICKS_BETWEEN_BOOKMARKS 60

// A copy keeps all that has been removed or overwritten since, so one that is this far behind in edits is let go.
#define MOST_EDIT_BYTES ((uint64_t)16 << 20)

static void free_bookmark(replay_bookmark *mark) {
  copy_free(mark->copy);
  moves_past_free(&mark->progress.moves);
}

static void drop(lope_replay *replay, replay_bookmark *mark) {
  free_bookmark(mark);
  memmove(mark, mark + 1, (size_t)(replay->bookmarks + --replay->bookmark_count - mark) * sizeof *mark);
}

void replay_free_bookmarks(lope_replay *replay) {
  while (replay->bookmark_count > 0) drop(replay, replay->bookmarks);
}

void replay_drop_costly_bookmarks(lope_replay *replay) {
  for (size_t i = replay->bookmark_count; i-- > 0;)
    if (replay->edit_bytes - replay->bookmarks[i].edit_bytes > MOST_EDIT_BYTES) drop(replay, &replay->bookmarks[i]);
}

static bool copy_progress(replay_progress *to, const replay_progress *from) {
  moves_past moves = to->moves;
  if (!moves_past_copy(&moves, &from->moves)) return false;
  *to = *from;
  to->moves = moves;
  return true;
}

static double ticks_at(const replay_bookmark *mark) { return (double)mark->progress.info.ticks_played; }

// The gaps between bookmarks grow with their distance from the present, so a short way back is always quick.
static void drop_least_useful(lope_replay *replay) {
  replay_bookmark *marks = replay->bookmarks, *last = marks + replay->bookmark_count - 1, *worst = NULL;
  double now = (double)replay->now.info.ticks_played, least = INFINITY;
  for (replay_bookmark *mark = marks + 1; mark < last; mark++) {
    double use = (ticks_at(mark + 1) - ticks_at(mark - 1)) / (fabs(ticks_at(mark) - now) + TICKS_BETWEEN_BOOKMARKS);
    if (use < least) least = use, worst = mark;
  }
  if (worst) drop(replay, worst);
}

// How many bookmarks lie at or before so many ticks.
static size_t count_up_to(const lope_replay *replay, uint64_t ticks) {
  size_t count = 0;
  while (count < replay->bookmark_count && replay->bookmarks[count].progress.info.ticks_played <= ticks) count++;
  return count;
}

static lope_status add_bookmark(lope_replay *replay) {
  uint64_t ticks = replay->now.info.ticks_played;
  size_t place = count_up_to(replay, ticks);
  if (place > 0 && replay->bookmarks[place - 1].progress.info.ticks_played == ticks) return LOPE_OK;
  replay_bookmark made = {
      .progress.moves.memory = &replay->memory, .place = replay->tape.place, .edit_bytes = replay->edit_bytes};
  if (!copy_progress(&made.progress, &replay->now) || copy_world(replay->world, &made.copy)) {
    free_bookmark(&made);
    return error_no_memory(&replay->world->error);
  }
  replay_bookmark *mark = &replay->bookmarks[place];
  memmove(mark + 1, mark, (replay->bookmark_count++ - place) * sizeof *mark);
  *mark = made;
  if (replay->bookmark_count == REPLAY_BOOKMARKS) drop_least_useful(replay);
  return LOPE_OK;
}

static lope_status return_to(lope_replay *replay, const replay_bookmark *mark) {
  API_TRY(rewind_world(replay->world, mark->copy));
  if (!copy_progress(&replay->now, &mark->progress)) return error_no_memory(&replay->world->error);
  playback_return(&replay->tape, mark->place);
  trace_take(&replay->trace, replay->world); // the next tick's changes are from here
  return replay->trace.changes.failed ? error_no_memory(&replay->world->error) : LOPE_OK;
}

static lope_status empty_world(lope_world *world) {
  nav *fresh = nav_create(&world->memory, world->stage.scene, &world->host.loading);
  if (!fresh) return error_no_memory(&world->error);
  nav_destroy(world->stage.nav);
  world->stage.nav = fresh;
  world->host.supply_path = NULL;
  for (int kind = 0; kind < COLLIDE_KINDS; kind++) {
    const slots *table = world->stage.scene->tables[kind].items;
    for (uint32_t i = 0; i < table->end; i++) {
      if (!slots_at(table, i)) continue;
      if (kind == LOPE_HANDLE_CHARACTER)
        world_remove_character(world, slots_at(table, i));
      else
        collide_remove(world->stage.scene, (lope_thing){(lope_handle_kind)kind, table->entries[i].id});
    }
  }
  return LOPE_OK;
}

// Builds the world again in place, since the host holds it.
static lope_status start_again(lope_replay *replay) {
  replay_progress *now = &replay->now;
  replay_free_bookmarks(replay);
  API_TRY(empty_world(replay->world));
  now->settings = now->moves.count = now->info.ticks_played = now->info.differing_tick = 0;
  now->has_ended = now->info.differs = false;
  now->info.differing_character.id = 0;
  now->info.differing_fields = NULL;
  trace_free(&replay->trace);
  replay->trace = (trace){.changes.memory = &replay->memory};
  const replay_player *creation;
  API_TRY(playback_rewind(&replay->tape, &replay->world->error));
  API_TRY(replay_next_call(replay, &creation, &replay->world->error));
  API_TRY(replay_reload(replay, replay->tape.at[4].items, 0, replay->tape.at[4].count));
  return replay_play_to_next_hash(replay);
}

// Whether the world is still as the recording left it. Once a hash has differed the host may be the cause, so it
// is false from then on.
static bool is_as_recorded(lope_replay *replay) {
  return !replay->failure.status && !replay->now.has_ended && !replay->now.info.differs &&
         world_hash(replay->world) == replay->now.hash;
}

// Leaves the replay at or before so many ticks, and as near as it can without playing any.
static lope_status approach(lope_replay *replay, uint64_t ticks) {
  size_t count = replay->failure.status ? 0 : count_up_to(replay, ticks);
  while (count > 0 && replay->bookmarks[count - 1].progress.settings != replay->now.settings) count--;
  const replay_bookmark *mark = count > 0 ? &replay->bookmarks[count - 1] : NULL;
  uint64_t played = replay->now.info.ticks_played;
  if (played <= ticks && (!mark || played >= mark->progress.info.ticks_played) && is_as_recorded(replay))
    return LOPE_OK;
  lope_status status = mark ? return_to(replay, mark) : LOPE_REFUSED; // as it also is after a reload by the host
  return status == LOPE_REFUSED ? start_again(replay) : status;
}

// The tick to which a call puts the clock, if it restores a save.
static void follow_restore(const replay_player *player, const playback_argument *at, uint64_t *tick) {
  bytes_reader sections;
  if (player->effect != REPLAY_RESTORE || save_unwrap(at[0].items, at[0].count, SAVE_OF_WORLD, &sections, NULL)) return;
  bytes_reader clock = save_find_section(sections, world_clock_section.name);
  bytes_get_id(&clock); // the tick rate
  uint64_t saved = bytes_get_count(&clock, UINT64_MAX);
  if (!clock.failed) *tick = saved;
}

// Where a recording went back or ahead in time, it is read through for the last time that it came to the tick.
static lope_status scan_for(lope_replay *replay, uint64_t wanted, uint64_t *ticks) {
  playback_place present = replay->tape.place;
  playback_return(&replay->tape, replay->start);
  const replay_player *player;
  lope_status status;
  uint64_t tick = replay->now.info.first_tick, played = 0;
  *ticks = tick == wanted ? 0 : UINT64_MAX;
  while (!(status = replay_next_call(replay, &player, &replay->world->error)) && player) {
    follow_restore(player, replay->tape.at, &tick);
    if (player != &replay_stages[REPLAY_TICK]) continue;
    played++;
    if (++tick == wanted) *ticks = played;
  }
  playback_return(&replay->tape, present);
  return status;
}

static lope_status find_tick(lope_replay *replay, uint64_t tick, uint64_t *ticks) {
  const lope_replay_info *info = &replay->now.info;
  lope_error *error = &replay->world->error;
  *ticks = tick - info->first_tick;
  if (replay->jumps) API_TRY(scan_for(replay, tick, ticks));
  if (*ticks <= info->tick_count) return LOPE_OK;
  if (replay->jumps)
    return error_set(error, LOPE_REFUSED, "the recording has no tick %llu; its world was restored on the way",
                     (unsigned long long)tick);
  return error_set(error, LOPE_REFUSED, "the recording has no tick %llu; it runs from tick %llu to %llu",
                   (unsigned long long)tick, (unsigned long long)info->first_tick,
                   (unsigned long long)info->first_tick + info->tick_count);
}

static lope_status play_up_to(lope_replay *replay, uint64_t ticks) {
  lope_replay_info *info = &replay->now.info;
  API_TRY(approach(replay, ticks));
  if (replay->bookmark_count == 0) API_TRY(add_bookmark(replay));
  replay_drop_events(replay);
  while (info->ticks_played < ticks && !replay->world->host.doomed) {
    API_TRY(replay_play_to_next_hash(replay));
    replay_drop_events(replay);
    if (++info->ticks_played % TICKS_BETWEEN_BOOKMARKS == 0) API_TRY(add_bookmark(replay));
  }
  return LOPE_OK;
}

lope_status lope_replay_seek(lope_replay *replay, uint64_t tick) {
  lope_world *world = lope_replay_world(replay);
  API_TRY(api_may_step(world));
  uint64_t ticks;
  API_TRY(find_tick(replay, tick, &ticks));
  lope_status status = play_up_to(replay, ticks);
  replay->failure = status ? world->error : (lope_error){0};
  return api_leave(world, status);
}
