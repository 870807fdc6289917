// Codes another player's character in some thirty bytes. Whatever its rules imply is left out.
#include "net/remote_state.h"

#include "collide/pose.h"
#include "motor/motor.h"

#define STEPS_A_METRE 512.0
#define SPEED_STEPS 16.0 // in a metre a second
#define FRAME_STEPS 8000.0
#define SHARE_STEPS 255.0
#define LARGEST_HULL_METRES 1000.0

// The first word has the senses, and these above them.
enum {
  TELEPORT_SHIFT = RULESET_SENSE_COUNT,
  TELEPORT_MASK = 3,
  RIDING = 4 << TELEPORT_SHIFT,
  SOLID = RIDING << 1,
  HAS_HULL = RIDING << 2, // other than the pack's standing one
  HAS_RARE = RIDING << 3, // a pack or a frame of its own, or it is disabled
};
_Static_assert(HAS_RARE <= 0x8000, "the first word has 16 bits");

static int64_t steps_of(double value, double steps) { return (int64_t)floor(value * steps + 0.5); }

static void put_frame(bytes_writer *out, lope_quat frame) {
  wire_put_vector(out, (lope_vec3){frame.x, frame.y, frame.z}, FRAME_STEPS);
  wire_put_signed(out, steps_of(frame.w, FRAME_STEPS));
}

static lope_quat get_frame(bytes_reader *in) {
  lope_vec3 axis = wire_get_vector(in, FRAME_STEPS, 1);
  lope_pose pose = {
      .rotation = {axis.x, axis.y, axis.z, (double)wire_get_signed(in, (uint64_t)FRAME_STEPS) / FRAME_STEPS}};
  bytes_expect(in, !collide_check_pose(&pose, NULL));
  return pose.rotation;
}

static void put_set(bytes_writer *out, const uint64_t *set, int words) {
  uint64_t count = 0;
  BITS_EACH(member, set, words) { count++; }
  bytes_put_count(out, count);
  BITS_EACH(member, set, words) { bytes_put_count(out, (uint64_t)member); }
}

// Flips each member that was written.
static void get_set(bytes_reader *in, uint64_t *set, int size) {
  for (uint64_t count = bytes_get_count(in, (uint64_t)size); count > 0 && !in->failed; count--) {
    int member = (int)bytes_get_count(in, (uint64_t)size - 1);
    bits_put(set, member, !bits_has(set, member));
  }
}

static void imply_tags(const ruleset *rules, const uint64_t *states, unsigned senses, uint64_t *tags) {
  BITS_EACH(state, states, rules->shape.state_words) {
    bits_add(tags, rules->states[state].gives, rules->shape.tag_words);
  }
  for (; senses; senses &= senses - 1) bits_put(tags, rules->sense_tags[bits_lowest(senses)], true);
}

// A name that a chooser gave, as its key and as its place among all such names, from 1. Either finds the other.
typedef struct chooser_name {
  uint32_t key;
  uint64_t place;
} chooser_name;

static chooser_name find_chooser_name(const ruleset *rules, chooser_name wanted) {
  uint64_t place = 0;
  for (int c = 0; (wanted.key || wanted.place) && c < ruleset_count(rules, RULESET_CHOOSER); c++) {
    for (int r = 0; r < rules->choosers[c].row_count; r++) {
      const ruleset_row *row = &rules->choosers[c].rows[r];
      for (int i = -1; i < row->output_count; i++) {
        if (i >= 0 && row->outputs[i].value.type != LOPE_STRING) continue;
        uint32_t key = names_key(i < 0 ? row->name : row->outputs[i].value.string);
        if (++place == wanted.place || key == wanted.key) return (chooser_name){key, place};
      }
    }
  }
  return (chooser_name){0};
}

// 0 for nothing more to say, 1 for a traversal's names, and above that a ladder's stage.
static void put_motion(bytes_writer *out, const ruleset *rules, const character_motion *motion) {
  const uint32_t keys[] = {motion->row_key, motion->action_key, motion->clip_key};
  bool named = keys[0] || keys[1] || keys[2];
  bytes_put_count(out, named ? 1 : motion->ladder_stage ? 1u + motion->ladder_stage : 0);
  for (int i = 0; named && i < 3; i++)
    bytes_put_count(out, find_chooser_name(rules, (chooser_name){.key = keys[i]}).place);
}

static void get_motion(bytes_reader *in, const ruleset *rules, remote_state *remote) {
  uint32_t *keys[] = {&remote->row_key, &remote->action_key, &remote->clip_key};
  uint64_t form = bytes_get_count(in, UINT8_MAX + 1);
  if (form > 1) remote->ladder_stage = (uint8_t)(form - 1);
  for (int i = 0; form == 1 && i < 3; i++)
    *keys[i] = find_chooser_name(rules, (chooser_name){.place = bytes_get_id(in)}).key;
}

static int mover_of(const ruleset *rules, const uint64_t *states) {
  int mover = NAMES_NONE;
  BITS_EACH(state, states, rules->shape.state_words) {
    if (rules->states[state].motion.type &&
        (mover == NAMES_NONE || rules->states[state].priority > rules->states[mover].priority))
      mover = state;
  }
  return mover;
}

static void put_rule_state(bytes_writer *out, const ruleset *rules, const character *c) {
  const ruleset_shape *shape = &rules->shape;
  const uint64_t *states = character_active(c, shape);
  uint64_t unimplied_tags[RULESET_MAX_TAGS / 64] = {0};
  imply_tags(rules, states, c->senses, unimplied_tags);
  for (int w = 0; w < shape->tag_words; w++) unimplied_tags[w] ^= character_exact_tags(c, shape)[w];
  bytes_put_count(out, (uint64_t)c->gait.current);
  put_set(out, states, shape->state_words);
  put_set(out, unimplied_tags, shape->tag_words);
  if (mover_of(rules, states) != NAMES_NONE) put_motion(out, rules, &c->motion);
}

static void get_rule_state(bytes_reader *in, const ruleset *rules, remote_state *remote) {
  remote->gait = (int16_t)bytes_get_count(in, (uint64_t)ruleset_count(rules, RULESET_GAIT) - 1);
  get_set(in, remote->states, ruleset_count(rules, RULESET_STATE));
  imply_tags(rules, remote->states, remote->senses, remote->tags);
  get_set(in, remote->tags, ruleset_count(rules, RULESET_TAG));
  remote->mover = (int16_t)mover_of(rules, remote->states);
  if (remote->mover != NAMES_NONE) get_motion(in, rules, remote);
}

static double yaw_of(lope_pose pose) {
  return body_yaw_of(vec_narrow(collide_rotate(pose.rotation, (lope_vec3){0, 0, -1})));
}

static bool has_sense(unsigned senses, ruleset_sense sense) { return senses >> sense & 1; }

void remote_state_write(bytes_writer *out, const lope_world *world, const world_character *entry, lope_vec3 origin,
                        bool riding) {
  const character *c = entry->record;
  const ruleset *rules = world_rules_of(world, entry);
  const ruleset_motor *motor = &rules->motor;
  const collide_collider *ground = riding ? collide_find(world->stage.scene, c->body.ground) : NULL;
  bool hull = c->radius != motor->radius || c->height != motor->height || c->eye.height != motor->eye_height;
  bool enabled = c->enabled && c->has_hull, turned = up_frame(c), rare = entry->pack != 0 || !enabled || turned;
  wire_put_character(out, entry->id);
  bytes_put_fixed(out,
                  c->senses | (entry->teleports & (unsigned)TELEPORT_MASK) << TELEPORT_SHIFT | (ground ? RIDING : 0u) |
                      (c->solid ? SOLID : 0u) | (hull ? HAS_HULL : 0u) | (rare ? HAS_RARE : 0u),
                  2);
  if (rare) bytes_put_count(out, 2u * (entry->pack + turned * world->packs.count) + enabled);
  if (turned)
    put_frame(out, ground ? collide_multiply(collide_inverse(ground->pose.rotation), c->up.frame) : c->up.frame);
  if (ground || has_sense(c->senses, RULESET_GROUNDED)) bytes_put_count(out, c->body.ground);
  lope_vec3 position = up_position(c);
  wire_put_vector(out, ground ? collide_to_local(ground->pose, position) : point_sub(position, origin), STEPS_A_METRE);
  wire_put_vector(out, vec_widen(c->body.velocity), SPEED_STEPS);
  bytes_put_fixed(out, wire_from_angle(c->facing - (ground && !turned ? yaw_of(ground->pose) : 0), 8), 1);
  bytes_put_fixed(out, wire_from_angle(c->input.yaw, 8), 1);
  bytes_put_fixed(out, wire_from_angle(c->input.pitch, 8), 1);
  bytes_put_fixed(out, (uint64_t)steps_of(motor_shown_phase(c, rules, world->stage.tick), SHARE_STEPS), 1);
  if (hull) wire_put_vector(out, (lope_vec3){c->radius, c->height, c->eye.height}, 100);
  if (has_sense(c->senses, RULESET_IN_WATER)) bytes_put_fixed(out, (uint64_t)steps_of(c->immersion, SHARE_STEPS), 1);
  put_rule_state(out, rules, c);
}

static float get_share(bytes_reader *in) { return (float)((double)bytes_get_fixed(in, 1) / SHARE_STEPS); }

static void get_hull(bytes_reader *in, const ruleset_motor *motor, bool own, remote_state *remote) {
  vec3s hull = own ? vec_narrow(wire_get_vector(in, 100, LARGEST_HULL_METRES))
                   : vec_new(motor->radius, motor->height, motor->eye_height);
  bytes_expect(in, hull.x > 0 && hull.y > 0);
  remote->radius = hull.x;
  remote->height = hull.y > 2 * hull.x ? hull.y : 2 * hull.x;
  remote->eye_height = hull.z;
}

void remote_state_read(bytes_reader *in, const lope_world *world, lope_vec3 origin, remote_state *remote) {
  *remote = (remote_state){.id = wire_get_character(in)};
  unsigned word = (unsigned)bytes_get_fixed(in, 2);
  uint64_t rare = word & HAS_RARE ? bytes_get_count(in, 4 * world->packs.count - 1) : 1;
  remote->senses = (uint16_t)(word & ((1u << RULESET_SENSE_COUNT) - 1));
  remote->teleports = word >> TELEPORT_SHIFT & TELEPORT_MASK;
  remote->riding = word & RIDING;
  remote->solid = word & SOLID;
  remote->enabled = rare & 1;
  remote->pack = (uint16_t)(rare / 2 % world->packs.count);
  if (rare / 2 >= world->packs.count) remote->frame = get_frame(in);
  remote->digest = world->packs.list[remote->pack].digest;
  if (remote->riding || has_sense(remote->senses, RULESET_GROUNDED)) remote->servers_ground = bytes_get_id(in);
  remote->position = wire_get_vector(in, STEPS_A_METRE, 8 * LOPE_MAX_COORDINATE);
  if (!remote->riding) remote->position = point_add(remote->position, origin);
  remote->velocity = vec_narrow(wire_get_vector(in, SPEED_STEPS, 4 * LOPE_MAX_SPEED));
  remote->facing = wire_to_angle(bytes_get_fixed(in, 1), 8);
  remote->yaw = wire_to_angle(bytes_get_fixed(in, 1), 8);
  remote->pitch = wire_to_angle(bytes_get_fixed(in, 1), 8);
  remote->phase = get_share(in);
  const ruleset *rules = world->packs.list[remote->pack].rules;
  get_hull(in, &rules->motor, word & HAS_HULL, remote);
  if (has_sense(remote->senses, RULESET_IN_WATER)) remote->immersion = get_share(in);
  get_rule_state(in, rules, remote);
}

void remote_state_place(const lope_world *world, const remote_state *remote, lope_pose *pose, double *facing) {
  const collide_collider *ground = remote->riding ? collide_find(world->stage.scene, remote->ground) : NULL;
  if (remote->riding && !ground) return;
  bool turned = collide_is_turned(remote->frame) || remote->frame.w != 0;
  *pose = (lope_pose){remote->position, remote->frame};
  if (ground) *pose = collide_compose(ground->pose, *pose);
  if (!turned) pose->rotation = (lope_quat){.w = 1};
  *facing = remote->facing + (ground && !turned ? yaw_of(ground->pose) : 0);
}

void remote_state_apply(const remote_state *remote, const world_pack *pack, character *c) {
  c->enabled = remote->enabled;
  c->solid = remote->solid;
  c->radius = remote->radius;
  c->height = remote->height;
  c->senses = remote->senses;
  c->body.grounded = has_sense(remote->senses, RULESET_GROUNDED);
  c->body.ground = remote->ground;
  if (remote->digest != pack->digest) return;
  const ruleset_shape *shape = &pack->rules->shape;
  c->gait.current = remote->gait;
  c->mover = remote->mover;
  c->motion = (character_motion){.row_key = remote->row_key,
                                 .action_key = remote->action_key,
                                 .clip_key = remote->clip_key,
                                 .ladder_stage = remote->ladder_stage,
                                 .phased = true};
  size_t tag_bytes = (size_t)shape->tag_words * sizeof(uint64_t);
  memcpy(character_active(c, shape), remote->states, (size_t)shape->state_words * sizeof(uint64_t));
  BITS_EACH(state, remote->states, shape->state_words) { character_states(c, shape)[state].button = NAMES_NONE; }
  memcpy(character_exact_tags(c, shape), remote->tags, tag_bytes);
  memset(character_tags(c, shape), 0, tag_bytes);
  BITS_EACH(tag, remote->tags, shape->tag_words) {
    bits_add(character_tags(c, shape), pack->rules->tags[tag].implies, shape->tag_words);
  }
}
