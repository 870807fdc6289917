// The members of a character's record. A new one needs a line here; where an older save lacks it, it reads as 0, or as
// NAMES_NONE if it is an index. A member that is renamed in C must keep its old name in this table.
// A hash leaves out what is 0, so a new member must be 0 while it is not used. In the four small structs a member is
// hashed by its place, so a new one goes last.
#include "character/fields.h"

#define MEMBER(owner, member, its_type, ...)                                                                           \
  {                                                                                                                    \
    .name = #member, .offset = offsetof(owner, member), .type = FIELDS_##its_type,                                     \
    .count = (uint16_t)sizeof(((owner *)0)->member) / FIELDS_WIDTH(FIELDS_##its_type), __VA_ARGS__                     \
  }
#define FIELD(...) MEMBER(character, __VA_ARGS__)

#define ANY .role = FIELDS_PLAIN
#define FROM(least, most) .low = (least), .high = (most)
#define WITHIN(most) FROM(-(most), most)
#define ROLE(name) .role = FIELDS_##name
#define INDEX(of) .role = FIELDS_INDEX, .kind = RULESET_##of

// Each range holds all that play can reach, and nothing that overflows a float when it is squared.
#define PLACE WITHIN(4 * LOPE_MAX_COORDINATE)
#define SPEED WITHIN(4 * LOPE_MAX_SPEED)
#define LENGTH WITHIN(1e5)
#define HULL FROM(0.005, 1000)
#define UNIT WITHIN(1.01)
#define SHARE FROM(0, 1)
#define COMMANDED WITHIN(1e9)
#define ANGLE WITHIN(7)

static const fields_field of_character[] = {
    FIELD(body.position, F64, PLACE),
    FIELD(body.velocity, F32, SPEED),
    FIELD(body.ground_normal, F32, UNIT),
    FIELD(body.ground, U32, ROLE(COLLIDER)),
    FIELD(body.contact_rise, F32, WITHIN(1000)),
    FIELD(body.crusher, U32, ROLE(COLLIDER)),
    FIELD(body.grounded, BOOL, ANY),
    FIELD(body.flags, U8, ANY),
    FIELD(previous_position, F64, PLACE, ROLE(DRAWN)),
    FIELD(turned, F32, ANGLE, ROLE(DRAWN)),
    FIELD(eye_rise, F32, WITHIN(1e6), ROLE(DRAWN)),
    FIELD(acceleration, I16, ROLE(DRAWN)),
    FIELD(jump_speed, U8, ROLE(DRAWN)),
    FIELD(motion.phased, BOOL, ROLE(DRAWN)),

    FIELD(input.right, F32, COMMANDED),
    FIELD(input.forward, F32, COMMANDED),
    FIELD(input.yaw, F32, COMMANDED),
    FIELD(input.pitch, F32, COMMANDED),
    FIELD(input.stick_x, F32, UNIT),
    FIELD(input.stick_z, F32, UNIT),
    FIELD(input.stick_yaw, F32, ANGLE),
    FIELD(input.held, U64, ROLE(BUTTONS)),
    FIELD(input.tapped, U64, ROLE(BUTTONS)),
    FIELD(input.down, U64, ROLE(BUTTONS)),
    FIELD(input.buffered, U64, ROLE(BUTTONS)),

    FIELD(gait.current, I16, INDEX(GAIT)),
    FIELD(gait.queued, I16, INDEX(GAIT)),
    FIELD(gait.forced, I16, INDEX(GAIT)),
    FIELD(gait.forced_by_volume, I16, INDEX(GAIT)),
    FIELD(gait.waited, U32, ROLE(TICKS)),
    FIELD(gait.cooldown, U32, ROLE(TICKS)),
    FIELD(gait.speed, F32, FROM(0, 4 * LOPE_MAX_SPEED)),
    FIELD(gait.speed_factor, F32, FROM(0, 2e30)),
    FIELD(gait.granting, BOOL, ANY),

    FIELD(eye.height, F32, LENGTH),
    FIELD(eye.target, F32, LENGTH),
    FIELD(eye.rate, F32, FROM(0, 1e9)),
    FIELD(eye.offset, F32, LENGTH),
    FIELD(eye.offset_rate, F32, FROM(0, 1e38)),

    FIELD(carried, F32, SPEED),
    FIELD(impact, F32, WITHIN(100 * LOPE_MAX_SPEED), ROLE(DRAWN)),
    FIELD(sinking, F32, SPEED),
    FIELD(facing, F32, ANGLE),
    FIELD(radius, F32, HULL),
    FIELD(height, F32, HULL),
    FIELD(wanted_height, F32, FROM(0, 1000)),
    FIELD(immersion, F32, SHARE),
    FIELD(stride_phase, F32, SHARE),
    FIELD(coyote, U32, ROLE(TICKS)),
    FIELD(senses, U16, FROM(0, (1 << RULESET_SENSE_COUNT) - 1)),
    FIELD(timer_count, U16, ANY),
    FIELD(mover, I16, INDEX(STATE)),
    FIELD(cut_button, I16, INDEX(BUTTON)),
    FIELD(state_facing, U8, FROM(0, RULESET_FACING_STATE)),
    FIELD(volume_count, U8, FROM(0, CHARACTER_MAX_VOLUMES)),
    FIELD(enabled, BOOL, ANY),
    FIELD(solid, BOOL, ANY),
    FIELD(has_hull, BOOL, ANY),
    FIELD(passing, BOOL, ANY),
    FIELD(starting, BOOL, ANY),
    FIELD(up.frame, F64, UNIT),
    FIELD(up.own, F32, UNIT),
    FIELD(up.tilt, I16, ROLE(DRAWN)),
    FIELD(mirrored, BOOL, ANY),
    FIELD(own_radius, F32, FROM(0, 50)),
    FIELD(own_height, F32, FROM(0, 100)),
    FIELD(wall_normal, F32, UNIT),
    FIELD(host_motion, F32, WITHIN(LOPE_MAX_SPEED)),
    FIELD(carrier, U32, ROLE(COLLIDER)),
    FIELD(motion_key, U32, ANY),
    FIELD(random, U64, ANY),
    FIELD(volumes, U32, ROLE(VOLUME)),

    FIELD(motion.route.over_front, F64, PLACE),
    FIELD(motion.route.start, F32, LENGTH),
    FIELD(motion.route.takeoff, F32, LENGTH),
    FIELD(motion.route.over_back, F32, LENGTH),
    FIELD(motion.route.end, F32, LENGTH),
    FIELD(motion.route.collider, U32, ROLE(COLLIDER)),
    FIELD(motion.route.tick, U32, ROLE(TICKS)),
    FIELD(motion.route.approach_ticks, U32, ROLE(TICKS)),
    FIELD(motion.route.crossing_ticks, U32, ROLE(TICKS)),
    FIELD(motion.tick, U32, ROLE(TICKS)),
    FIELD(motion.length, U32, ROLE(TICKS)),
    FIELD(motion.cycle, F32, SHARE),
    FIELD(motion.heading, F32, COMMANDED),
    FIELD(motion.sunk, F32, LENGTH),
    FIELD(motion.row_key, U32, ANY),
    FIELD(motion.action_key, U32, ANY),
    FIELD(motion.clip_key, U32, ANY),
    FIELD(motion.exit_speed, F32, SPEED),
    FIELD(motion.ladder, U32, ROLE(LADDER)),
    FIELD(motion.ladder_stage, U8, ANY),
    FIELD(motion.ladder_grip, U8, ANY),
    FIELD(motion.ease, U8, ANY),
    FIELD(motion.finished, BOOL, ANY),
    FIELD(motion.lands, BOOL, ANY),
    FIELD(motion.ladder_trend, U8, ANY),

    FIELD(task.stage, U8, FROM(0, TASK_ON_LINK), ROLE(LOCAL)),
    FIELD(task.waypoint_count, U8, FROM(0, TASK_WAYPOINTS), ROLE(LOCAL)),
    FIELD(task.link, U8, FROM(0, TASK_FIRST_LEAP + TASK_MOST_LEAPS - 1), ROLE(LOCAL)),
    FIELD(task.retries, U8, ROLE(LOCAL)),
    FIELD(task.setbacks, U8, ROLE(LOCAL)),
    FIELD(task.gains, U8, ROLE(LOCAL)),
    FIELD(task.chasing, BOOL, ROLE(LOCAL)),
    FIELD(task.waiting, BOOL, ROLE(LOCAL)),
    FIELD(task.serial, U32, ROLE(LOCAL)),
    FIELD(task.results, U32, ROLE(LOCAL)),
    FIELD(task.avoided, U16, ROLE(LOCAL)),
    FIELD(task.object, U32, ROLE(LOCAL)),
    FIELD(task.part, U16, ROLE(LOCAL)),
    FIELD(task.point, U16, ROLE(LOCAL)),
    FIELD(task.radius, F32, FROM(0, 1e5), ROLE(LOCAL)),
    FIELD(task.goal, F64, PLACE, ROLE(LOCAL)),
    FIELD(task.escortee, U32, ROLE(LOCAL)),
    FIELD(task.waypoints, F32, WITHIN(1e10), ROLE(LOCAL)),
    FIELD(task.link_end, F32, WITHIN(1e10), ROLE(LOCAL)),
    FIELD(task.link_yaw, F32, ANGLE, ROLE(LOCAL)),
    FIELD(task.beyond, F32, FROM(0, 1e18), ROLE(LOCAL)),
    FIELD(task.best, F32, WITHIN(1e18), ROLE(LOCAL)),
    FIELD(task.resolve_in, U32, ROLE(LOCAL)),
    FIELD(task.stalled, U32, ROLE(LOCAL)),
    FIELD(task.held_up, U32, ROLE(LOCAL)),
    FIELD(task.lagged, U32, ROLE(LOCAL)),
    FIELD(task.record, F32, WITHIN(1e18), ROLE(LOCAL)),
    FIELD(task.fruitless, U16, ROLE(LOCAL)),
    FIELD(task.rank, U16, ROLE(LOCAL)),
    FIELD(task.age, U8, ROLE(LOCAL)),
    FIELD(task.side, U8, FROM(0, TASK_BY_THE_LEFT), ROLE(LOCAL)),
    FIELD(task.has_turn, BOOL, ROLE(LOCAL)),
    FIELD(task.pressed, U8, ROLE(LOCAL)),
    FIELD(task.overdue, U16, ROLE(LOCAL)),
    FIELD(task.backlog, U16, ROLE(LOCAL)),
};

static const fields_field of_state[] = {
    MEMBER(character_state, ticks, U32, ROLE(TICKS)),
    MEMBER(character_state, button, I16, INDEX(BUTTON)),
};

static const fields_field of_stat[] = {
    MEMBER(character_stat, value, F64, FROM(0, 1e308)), MEMBER(character_stat, delay, U32, ROLE(TICKS)),
    MEMBER(character_stat, phase, U32, ROLE(TICKS)),    MEMBER(character_stat, draining, BOOL, ANY),
    MEMBER(character_stat, exhausted, BOOL, ANY),
};

static const fields_field of_sensor[] = {
    MEMBER(character_sensor, wait, U32, ROLE(TICKS)),
    MEMBER(character_sensor, on, BOOL, ANY),
};

static const fields_field of_timer[] = {
    MEMBER(character_wide_timer, key, U32, ANY),
    MEMBER(character_wide_timer, ticks, U32, ROLE(TICKS)),
    MEMBER(character_wide_timer, period, U32, ROLE(TICKS)),
    MEMBER(character_wide_timer, factor, F32, WITHIN(LOPE_MAX_SPEED)),
    MEMBER(character_wide_timer, kind, U8, FROM(0, CHARACTER_TIMER_KINDS - 1)),
    MEMBER(character_wide_timer, source, U8, FROM(0, CHARACTER_FROM_RULE)),
};

#define TABLE(name, owner)                                                                                             \
  { #name, of_##name, sizeof of_##name / sizeof *of_##name, sizeof(owner) }

const fields_table fields_tables[FIELDS_STRUCT_COUNT] = {
    TABLE(character, character),     TABLE(state, character_state),      TABLE(stat, character_stat),
    TABLE(sensor, character_sensor), TABLE(timer, character_wide_timer),
};

void fields_set(const fields_field *field, void *base, int index, uint64_t bits) {
  unsigned width = FIELDS_WIDTH(field->type);
  unsigned char *at = (unsigned char *)base + field->offset + (size_t)index * width;
  switch (width) {
  case 1: *at = (unsigned char)bits; break;
  case 2: memcpy(at, &(uint16_t){(uint16_t)bits}, width); break;
  case 4: memcpy(at, &(uint32_t){(uint32_t)bits}, width); break;
  default: memcpy(at, &bits, width); break;
  }
}

double fields_number(fields_type type, uint64_t bits) {
  float narrow;
  double wide;
  switch (type) {
  case FIELDS_I16: return (int16_t)bits;
  case FIELDS_F32: return memcpy(&narrow, &(uint32_t){(uint32_t)bits}, sizeof narrow), narrow;
  case FIELDS_F64: return memcpy(&wide, &bits, sizeof wide), wide;
  default: return (double)bits;
  }
}
