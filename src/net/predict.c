// Predicts the player's character, and replays it from a snapshot that disagrees.
#include "collide/tracks.h"
#include "motor/motor.h"
#include "net/client.h"
#include "net/controls.h"

// A larger correction is shown at once: sliding that far would pass through walls.
#define LONGEST_SMOOTHED_METRES 4.0

#define MOST_PARTS (2 * RULESET_MAX_STATES + 3 * RULESET_MAX_OTHERS)

static prediction *own_of(const lope_world *world) { return &net_client(world)->own; }
static frame *frame_at(const prediction *own, uint64_t tick) { return &own->frames[tick % own->records.length]; }

// ---- The host's wishes

bool predict_takes_over(const lope_world *world, uint32_t character_id) {
  return net_client(world) && own_of(world)->player == character_id;
}

lope_status predict_command(lope_world *world, const lope_command *command) {
  prediction *own = own_of(world);
  own->tapped |= command->buttons & ~own->wanted.buttons;
  own->wanted = *command;
  return LOPE_OK;
}

static lope_status ask(lope_world *world, const char *state, bool cancel, const lope_field *vars, size_t var_count) {
  world_character *player = client_player(world);
  return cancel ? controls_cancel(world, player, state) : controls_request(world, player, state, vars, var_count);
}

// Runs the frame for the next tick, if there is one.
static void give(lope_world *world) {
  client *self = net_client(world);
  const frame *input = frame_at(&self->own, world->stage.tick + 1);
  if (input->tick != world->stage.tick + 1) return;
  frame_give(world, client_player(world), input, world_translate_buttons(self->own_bits, input->held),
             world_translate_buttons(self->own_bits, input->tapped));
  for (int i = 0; i < input->request_count; i++) {
    frame_request request = input->requests[i];
    const char *state = net_state_name(world, self->own.player, request.key);
    lope_field values[FRAME_MAX_VALUES];
    if (state && frame_name_values(input, request, world->packs.list[client_player(world)->pack].rules, values))
      ask(world, state, request.cancel, values, request.value_count);
  }
}

// The server runs a frame's requests after its command, so the first request fixes the command for the next tick.
static frame *open_frame(lope_world *world) {
  client *self = net_client(world);
  prediction *own = &self->own;
  uint64_t tick = world->stage.tick + 1;
  frame *input = frame_at(own, tick);
  if (input->tick == tick) return input;
  const frame *before = frame_at(own, tick - 1);
  *input = frame_from_command(&own->wanted);
  input->tick = tick;
  input->held = world_translate_buttons(self->server_bits, own->wanted.buttons);
  uint64_t shown = before->tick == tick - 1 ? input->held & ~before->held : 0;
  input->tapped = world_translate_buttons(self->server_bits, own->tapped) & ~shown;
  own->tapped = 0;
  give(world);
  return input;
}

lope_status predict_request(lope_world *world, const char *state, bool cancel, const lope_field *vars,
                            size_t var_count) {
  prediction *own = own_of(world);
  if (own->resyncing)
    return error_set(&world->error, LOPE_REFUSED, "%s refused: the client is catching up with the server", state);
  own->live_from = 0;
  frame *input = open_frame(world);
  if (!frame_has_room(input, var_count))
    return error_set(&world->error, LOPE_REFUSED,
                     "%s refused: a client may make %d requests and cancels a tick, with %d values in all", state,
                     FRAME_MAX_REQUESTS, FRAME_MAX_VALUES);
  client_catch_events(world);
  lope_status status = ask(world, state, cancel, vars, var_count);
  client_release_events(world, EVENT_FROM_PREDICTION);
  frame_value values[FRAME_MAX_VALUES];
  for (size_t i = 0; i < var_count; i++) {
    values[i] = (frame_value){names_key(vars[i].name), vars[i].value};
    if (frame_needs_describing(&vars[i].value)) values[i].thing = net_describe(world, vars[i].value.thing);
  }
  if (!status) frame_add_request(input, (frame_request){names_key(state), cancel, 0, (uint8_t)var_count}, values);
  return status;
}

void predict_adjust_snapshot(const lope_world *world, lope_snapshot *snapshot) {
  const prediction *own = own_of(world);
  lope_vec3 offset = point_lerp(own->previous_offset, own->offset, world_blend(world));
  snapshot->render_position = point_add(snapshot->render_position, offset);
  snapshot->command = own->wanted;
}

// ---- Ticks

static bool keep_record(lope_world *world, const world_character *player) {
  counterparts_note(&net_client(world)->things, world, player);
  return record_ring_keep(&own_of(world)->records, &world->memory, world_pack_of(world, player), world->stage.tick,
                          player->record);
}

static bool move_player(lope_world *world, world_character *player, event_source source) {
  if (player->record->enabled && player->record->has_hull) {
    actor a;
    client_catch_events(world);
    world_actor(world, player, &a);
    if (player->looked_on) a.canvas = world_fresh_canvas(world, player);
    motor_tick(&a);
    client_release_events(world, source);
  }
  return world_place_in_crowd(world, player) && keep_record(world, player);
}

static void fade_offset(prediction *own) {
  own->previous_offset = own->offset;
  double left = own->smoothing_left;
  own->offset = point_scale(own->offset, left > 0 ? (left - 1) / left : 0);
  own->smoothing_left -= left > 0;
}

lope_status predict_tick(lope_world *world) {
  prediction *own = own_of(world);
  world_character *player = own->resyncing ? NULL : world_find_character(world, own->player);
  if (player && world->stage.tick + 1 >= own->live_from) open_frame(world);
  world->stage.tick++;
  if (own->resyncing) platform_history_settle(world->stage.scene);
  own->resyncing = false;
  collide_follow_tracks(world->stage.scene, world->stage.tick);
  platform_history_note(&own->past, world->stage.scene, world->stage.tick);
  collide_begin_tick(world->stage.scene);
  fade_offset(own);
  bool done = !player || move_player(world, player, EVENT_FROM_PREDICTION);
  return !solver_scratch_take_failure(world->workers.workspace.scratch) && done ? LOPE_OK
                                                                                : error_no_memory(&world->error);
}

// ---- Snapshots

static bool take_record(lope_world *world, world_character *player, const own_snapshot *snapshot) {
  memcpy(player->record, snapshot->record, world_rules_of(world, player)->shape.record_size);
  world->stage.tick = snapshot->tick;
  event_filter_rewind(&own_of(world)->filter, snapshot->tick);
  return world_place_in_crowd(world, player) && keep_record(world, player);
}

// Gives up the prediction, and starts again from the snapshot. The ticks up to the present then run with no commands,
// as they will on the server.
static bool resync(lope_world *world, world_character *player, const own_snapshot *snapshot) {
  client *self = net_client(world);
  prediction *own = &self->own;
  memset(own->frames, 0, own->records.length * sizeof *own->frames);
  record_ring_forget(&own->records, &world->memory);
  bool done = take_record(world, player, snapshot);
  double present = self->clock + self->shift, furthest = (double)(snapshot->tick + own->records.length);
  own->live_from = present < 0 ? 0 : (uint64_t)(present < furthest ? present : furthest) + 1;
  own->resyncing = true;
  own->offset = own->previous_offset = (lope_vec3){0};
  world->stage.tick--;
  return done;
}

static void give_again(lope_world *world) {
  client_catch_events(world);
  give(world);
  client_release_events(world, EVENT_FROM_REPLAY);
}

static bool replay(lope_world *world, world_character *player, const own_snapshot *snapshot) {
  prediction *own = own_of(world);
  uint64_t present = world->stage.tick;
  platform_history_rewind(&own->past, world->stage.scene, present, snapshot->tick);
  bool done = take_record(world, player, snapshot);
  while (world->stage.tick < present) {
    give_again(world);
    platform_history_show(&own->past, world->stage.scene, ++world->stage.tick);
    done &= move_player(world, player, EVENT_FROM_REPLAY);
  }
  platform_history_return(&own->past, world->stage.scene);
  give_again(world);
  return done;
}

// Names the first part in which the records differ.
static bool differ(const parts *list, const character *a, const character *b, text *part) {
  if (parts_hash(list, a, NULL) == parts_hash(list, b, NULL)) return false;
  uint16_t of_a[MOST_PARTS], of_b[MOST_PARTS];
  if (list->count <= MOST_PARTS) {
    parts_hash(list, a, of_a);
    parts_hash(list, b, of_b);
    for (int i = 0; i < list->count && part->length == 0; i++)
      if (of_a[i] != of_b[i]) parts_name(list, i, part);
  }
  if (part->length == 0) text_add(part, "character"); // the marks of two parts that differ can be the same
  return true;
}

static void report(lope_world *world, const world_character *player, lope_vec3 from, const char *part) {
  lope_vec3 to = up_position(player->record);
  const lope_field values[] = {{"distance", {LOPE_NUMBER, .number = point_length(point_sub(to, from))}},
                               {"from", {LOPE_VECTOR, .vector = from}},
                               {"to", {LOPE_VECTOR, .vector = to}}};
  own_of(world)->corrections++;
  net_client(world)->levels.suspected = true;
  events_add(
      &world->events,
      &(lope_event){
          LOPE_EVENT_CORRECTED, world->stage.tick, {player->id}, .name = part, .values = values, .value_count = 3});
}

// Leaves the character drawn just where it was.
static void smooth(prediction *own, const character *before, const character *after, bool teleported) {
  own->offset = point_add(own->offset, point_sub(up_position(before), up_position(after)));
  own->previous_offset = point_add(own->previous_offset, point_sub(up_to_world(before, before->previous_position),
                                                                   up_to_world(after, after->previous_position)));
  own->smoothing_left = own->smoothing;
  if (teleported || own->smoothing == 0 || point_length(own->offset) > LONGEST_SMOOTHED_METRES)
    own->offset = own->previous_offset = (lope_vec3){0};
}

// A copy of the player's record, which lasts until the next. NULL when memory runs out.
static const character *keep_aside(lope_world *world, const world_character *player) {
  prediction *own = own_of(world);
  size_t size = world_rules_of(world, player)->shape.record_size;
  if (!memory_reserve(&world->memory, &own->aside, &own->aside_capacity, size, 1)) return NULL;
  return memcpy(own->aside, player->record, size);
}

static bool correct(lope_world *world, world_character *player, const own_snapshot *snapshot) {
  prediction *own = own_of(world);
  const world_pack *pack = world_pack_of(world, player);
  const character *predicted = record_ring_find(&own->records, pack, snapshot->tick);
  char name[128];
  text part = text_in(name, sizeof name);
  if (predicted && !differ(&pack->parts, predicted, snapshot->record, &part)) return true;
  const character *before = keep_aside(world, player);
  if (!before) return false;
  bool done = replay(world, player, snapshot);
  smooth(own, before, player->record, snapshot->teleports != own->teleports);
  // With no record to compare, as just after a reload, only the outcome can tell.
  if (predicted || differ(&pack->parts, before, player->record, &part))
    report(world, player, up_position(before), name);
  return done;
}

bool predict_reconcile(lope_world *world, const own_snapshot *snapshot) {
  prediction *own = own_of(world);
  const character *c = snapshot->record;
  bool first = own->player == 0;
  own->player = snapshot->id;
  world_character *player = client_place(world, snapshot->id, snapshot->pack, up_position(c));
  if (!player) return false;
  if (first) own->wanted = (lope_command){.yaw = c->input.yaw, .pitch = c->input.pitch};
  uint64_t now = world->stage.tick;
  bool lost = first || own->resyncing || snapshot->tick > now || now - snapshot->tick + 2 > own->records.length;
  lope_vec3 from = up_position(player->record);
  bool was_playing = !first && !own->resyncing;
  bool done = lost ? resync(world, player, snapshot) : correct(world, player, snapshot);
  if (lost && was_playing) report(world, player, from, "tick");
  own->teleports = snapshot->teleports;
  return done;
}
