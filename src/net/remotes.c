// The other characters in a client's world. No rule moves them: each tick puts them between two samples.
#include "base/maths.h"
#include "net/client.h"

#define SAMPLES 16
#define DRIFT 0.1           // how much faster or slower than the world they may run, to keep their delay
#define FAR_OUT_SECONDS 0.5 // past this they skip
#define LONGEST_EXTRAPOLATION_SECONDS 0.15
#define DISMOUNT_SECONDS 0.3

typedef struct remote_character {
  uint32_t id;
  uint64_t leaves; // the tick, or 0
  uint8_t teleports;
  uint32_t mount;   // the platform that it was last shown on, or 0
  lope_vec3 offset; // from where the samples put it to where it is shown
  double fading;    // ticks until that is gone
  int count;
  remote_state samples[SAMPLES]; // oldest first
} remote_character;

static remotes *others_of(const lope_world *world) { return &net_client(world)->others; }

static remote_character *find(const lope_world *world, uint32_t id) {
  const remotes *others = others_of(world);
  remote_character *found = slots_index(id) < others->count ? others->list[slots_index(id)] : NULL;
  return found && found->id == id ? found : NULL;
}

static bool is_players(const lope_world *world, uint32_t slot) {
  return slot == slots_index(net_client(world)->own.player);
}

static void dismiss(lope_world *world, uint32_t slot) {
  remotes *others = others_of(world);
  if (!is_players(world, slot)) client_dismiss(world, slot);
  memory_free(&world->memory, others->list[slot]);
  others->list[slot] = NULL;
}

bool remotes_appear(lope_world *world, uint32_t id) {
  remotes *others = others_of(world);
  uint32_t slot = slots_index(id);
  if (!memory_extend(&world->memory, &others->list, &others->count, &others->capacity, slot + 1u,
                     sizeof(remote_character *)))
    return false;
  if (!find(world, id)) {
    dismiss(world, slot);
    others->list[slot] = memory_new(&world->memory, 1, sizeof(remote_character));
    if (!others->list[slot]) return false;
  }
  others->list[slot]->id = id;
  others->list[slot]->leaves = 0;
  return true;
}

void remotes_disappear(lope_world *world, uint32_t id, uint64_t tick) {
  if (find(world, id)) find(world, id)->leaves = tick;
}

static void drop_oldest(remote_character *other) {
  memmove(other->samples, other->samples + 1, (size_t)--other->count * sizeof(remote_state));
}

void remotes_add_sample(lope_world *world, const remote_state *remote) {
  remote_character *other = find(world, remote->id);
  if (!other) return;
  // The server's clock has gone back.
  if (other->count > 0 && other->samples[other->count - 1].tick > remote->tick &&
      remote->tick == net_client(world)->snapshot_tick &&
      other->samples[other->count - 1].tick - remote->tick > world->stage.tick_rate)
    other->count = 0;
  int place = other->count;
  while (place > 0 && other->samples[place - 1].tick > remote->tick) place--;
  if (place == 0 ? other->count > 0 : other->samples[place - 1].tick == remote->tick) return;
  if (other->count == SAMPLES) {
    drop_oldest(other);
    place--;
  }
  memmove(other->samples + place + 1, other->samples + place, (size_t)(other->count++ - place) * sizeof(remote_state));
  other->samples[place] = *remote;
}

static float mix(float from, float to, double share) { return (float)(from + (to - from) * share); }

static float mix_angle(double from, double to, double share) {
  return (float)maths_wrap_angle(from + maths_wrap_angle(to - from) * share);
}

static void blend(const lope_world *world, const remote_state *from, const remote_state *to, double tick,
                  character *c) {
  double share = to == from ? 0 : (tick - (double)from->tick) / (double)(to->tick - from->tick);
  if (share < 0) share = 0;
  lope_pose start = {up_position(c), up_rotation(c, (lope_quat){.w = 1}, 1)}, end = start;
  double first = c->facing, last = first;
  remote_state_place(world, from, &start, &first);
  remote_state_place(world, to, &end, &last);
  lope_vec3 up = up_direction(c), axis;
  up_reframe(c, collide_blend_pose(start, end, share).rotation);
  double back = up_arc(up_from_world(c, up), &axis);
  up_note_tilt(c, axis, -back);
  c->body.position = up_from_world(c, point_lerp(start.position, end.position, share));
  c->body.ground_normal = vec_new(0, 1, 0);
  c->body.velocity = glms_vec3_lerp(from->velocity, to->velocity, (float)share);
  c->facing = mix_angle(first, last, share);
  c->input.yaw = mix_angle(from->yaw, to->yaw, share);
  c->input.pitch = mix_angle(from->pitch, to->pitch, share);
  c->eye.height = mix(from->eye_height, to->eye_height, share);
  c->immersion = mix(from->immersion, to->immersion, share);
  // A stride goes round, and a new motion starts its own.
  float turned = to->mover != from->mover ? 0 : to->phase - from->phase;
  float phase = mix(from->phase, from->phase + turned - floorf(turned + 0.5f), share);
  c->stride_phase = c->motion.cycle = phase < 0 || phase > 1 ? phase - floorf(phase) : phase;
}

// With no later sample, it carries on for a moment.
static void extrapolate(const lope_world *world, const remote_state *last, double tick, character *c) {
  double seconds = (tick - (double)last->tick) / world->stage.tick_rate;
  if (seconds <= 0 || !last->enabled) return;
  vec3s velocity = c->body.grounded ? vec_flat(last->velocity) : last->velocity;
  double guessed = seconds < LONGEST_EXTRAPOLATION_SECONDS ? seconds : LONGEST_EXTRAPOLATION_SECONDS;
  c->body.position = point_add(c->body.position, point_scale(vec_widen(velocity), guessed));
}

static uint32_t mount_of(const remote_state *remote) { return remote->riding ? remote->ground : 0; }

// A rider is shown on its platform as that is now, and anyone else as they were a moment ago. The gap between the two
// is closed gradually.
static void ease_mounting(const lope_world *world, remote_character *other, bool changing, character *c) {
  if (changing) {
    lope_vec3 onward = point_offset(c->previous_position, glms_vec3_scale(c->body.velocity, world->stage.dt));
    other->offset = up_to_world(c, point_sub(onward, c->body.position));
    other->fading = ceil(DISMOUNT_SECONDS * world->stage.tick_rate);
  }
  if (other->fading == 0) return;
  other->offset = point_scale(other->offset, 1 - 1 / other->fading--);
  c->body.position = point_add(c->body.position, up_from_world(c, other->offset));
}

// Its introduction may come later than the sample.
static void find_ground(lope_world *world, remote_state *sample) {
  lope_thing theirs = {LOPE_HANDLE_COLLIDER, sample->servers_ground};
  if (!sample->ground) sample->ground = counterparts_find(&net_client(world)->things, world, theirs, sample->tick);
}

static void show(lope_world *world, remote_character *other, double tick) {
  while (other->count > 1 && (double)other->samples[1].tick <= tick) drop_oldest(other);
  for (int i = 0; i < other->count && i < 2; i++) find_ground(world, &other->samples[i]);
  // A newcomer that rides has no place until its platform is known.
  if (other->samples->riding && !other->samples->ground && !world_find_character(world, other->id)) return;
  const remote_state *from = other->samples,
                     *to = other->count > 1 && from[1].teleports == from->teleports ? from + 1 : from;
  bool jumped = !world_find_character(world, other->id) || other->teleports != from->teleports;
  world_character *entry = client_place(world, other->id, from->pack, (lope_vec3){0});
  if (!entry) return;
  character *c = entry->record;
  c->previous_position = c->body.position;
  float facing = c->facing, eye_height = body_eye_height(c);
  vec3s velocity = c->body.velocity;
  remote_state_apply(from, world_pack_of(world, entry), c);
  blend(world, from, to, tick, c);
  if (other->count == 1 && !from->riding) extrapolate(world, from, tick, c);
  body_blend_from(c, facing, eye_height);
  body_note_acceleration(c, velocity, world->stage.dt);
  if (jumped) body_stop_blending(c);
  if (jumped) other->fading = 0;
  ease_mounting(world, other, !jumped && (mount_of(from) != mount_of(to) || mount_of(from) != other->mount), c);
  other->mount = mount_of(from);
  other->teleports = from->teleports;
  world_place_in_crowd(world, entry);
}

static void deliver_events(lope_world *world, remotes *others) {
  events *queued = &others->queued;
  double newest = (double)net_client(world)->snapshot_tick + world->stage.tick_rate;
  for (;;) {
    size_t read = queued->read;
    const lope_event *event = events_next(queued, world->stage.tick);
    if (!event) return;
    bool overflow = event->type == LOPE_EVENT_OVERFLOW;
    // One from far past the newest snapshot is from before the server's clock went back.
    if (!overflow && (double)event->tick > others->shown && (double)event->tick < newest) {
      queued->read = read;
      events_compact(queued);
      return;
    }
    if (overflow || world_find_character(world, event->character.id)) events_add(&world->events, event);
  }
}

void remotes_tick(lope_world *world, double wanted) {
  remotes *others = others_of(world);
  double behind = wanted - ++others->shown;
  bool far_out = fabs(behind) > FAR_OUT_SECONDS * world->stage.tick_rate;
  others->shown += far_out || fabs(behind) < DRIFT ? behind : behind < 0 ? -DRIFT : DRIFT;
  for (uint32_t i = 0; i < others->count; i++)
    if (others->list[i] && others->list[i]->count > 0 && !is_players(world, i))
      show(world, others->list[i], others->shown);
  deliver_events(world, others);
  for (uint32_t i = 0; i < others->count; i++) {
    const remote_character *other = others->list[i];
    if (other && other->leaves && (far_out || (double)other->leaves <= others->shown)) dismiss(world, i);
  }
}

void remotes_free(lope_world *world, remotes *others) {
  for (size_t i = 0; i < others->count; i++) memory_free(&world->memory, others->list[i]);
  memory_free(&world->memory, others->list);
  events_free(&others->queued, &world->memory);
}
