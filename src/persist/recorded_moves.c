// Codes the moves of colliders.
#include "persist/recorded_moves.h"

#include <math.h>
#include <string.h>

#include "base/slots.h"

// A position, and then a rotation.
#define NUMBERS 7

// How many differences are kept. Each further one makes the guess of a smooth curve some five bits better.
#define ORDERS 10

// A move's head has a flag for each axis whose guess was wrong, these two, and the lane above them.
enum { TURNS = 1 << 3, IS_NEW = 1 << 4, LANE_SHIFT = 5 };

typedef struct moves_lane {
  uint32_t id;
  double differences[NUMBERS][ORDERS]; // the last value, its change, the change of that, and so on
} moves_lane;

static uint64_t bits_of(double number) {
  uint64_t bits;
  memcpy(&bits, &number, sizeof bits);
  return bits;
}

// Small numbers of either sign become small counts.
static uint64_t fold(uint64_t number) { return number << 1 ^ (0 - (number >> 63)); }
static uint64_t unfold(uint64_t count) { return count >> 1 ^ (0 - (count & 1)); }

static unsigned flag_of(int number) { return number < 3 ? 1u << number : TURNS; }

// Carries the curve on, at the order that would have guessed the last value best.
static uint64_t guess(const double *differences) {
  int order = 1;
  for (int i = 2; i < ORDERS; i++)
    if (fabs(differences[i]) < fabs(differences[order])) order = i;
  double sum = differences[--order];
  while (order > 0) sum += differences[--order];
  return bits_of(sum);
}

static void learn(double *differences, double value, bool is_first) {
  for (int i = 0; i < (is_first ? 1 : ORDERS); i++) {
    double change = value - differences[i];
    differences[i] = value;
    value = change;
  }
}

static moves_lane *add_lane(moves_past *past) {
  if (!memory_reserve(past->memory, &past->lanes, &past->capacity, past->count + 1, sizeof *past->lanes)) return NULL;
  return memset(&past->lanes[past->count++], 0, sizeof *past->lanes);
}

bool moves_past_copy(moves_past *to, const moves_past *from) {
  if (!memory_reserve(to->memory, &to->lanes, &to->capacity, from->count, sizeof *to->lanes)) return false;
  to->count = from->count;
  if (from->count > 0) memcpy(to->lanes, from->lanes, from->count * sizeof *to->lanes);
  return true;
}

void moves_past_free(moves_past *past) {
  memory_free(past->memory, past->lanes);
  *past = (moves_past){past->memory};
}

static moves_lane *lane_of(moves_writer *out, uint32_t slot) {
  if (!memory_extend(out->past.memory, &out->lane_of_slot, &out->slot_count, &out->slot_capacity, slot + 1u,
                     sizeof *out->lane_of_slot))
    return NULL;
  if (!out->lane_of_slot[slot]) {
    if (!add_lane(&out->past)) return NULL;
    out->lane_of_slot[slot] = (uint32_t)out->past.count;
  }
  return &out->past.lanes[out->lane_of_slot[slot] - 1];
}

void moves_put(moves_writer *out, uint32_t id, lope_pose pose) {
  moves_lane *lane = lane_of(out, slots_index(id));
  out->run.failed |= !lane;
  if (!lane) return;
  const double numbers[NUMBERS] = {pose.position.x, pose.position.y, pose.position.z, pose.rotation.x,
                                   pose.rotation.y, pose.rotation.z, pose.rotation.w};
  unsigned flags = lane->id == id ? 0 : IS_NEW;
  if (flags) *lane = (moves_lane){id};
  uint64_t errors[NUMBERS];
  for (int i = 0; i < NUMBERS; i++) {
    errors[i] = bits_of(numbers[i]) - guess(lane->differences[i]);
    if (errors[i]) flags |= flag_of(i);
    learn(lane->differences[i], numbers[i], flags & IS_NEW);
  }
  size_t index = (size_t)(lane - out->past.lanes);
  if (out->run.size == 0) out->next_lane = 0;
  bytes_put_count(&out->run, fold((uint64_t)index - out->next_lane) << LANE_SHIFT | flags);
  out->next_lane = index + 1;
  if (flags & IS_NEW) bytes_put_count(&out->run, id);
  for (int i = 0; i < NUMBERS; i++)
    if (flags & flag_of(i)) bytes_put_count(&out->run, fold(errors[i]));
}

void moves_writer_free(moves_writer *out) {
  memory_free(out->past.memory, out->lane_of_slot);
  moves_past_free(&out->past);
  bytes_free(&out->run);
}

bool moves_get(moves_past *past, bytes_reader *run, size_t *next_lane, uint32_t *id, lope_pose *pose) {
  uint64_t head = bytes_get_count(run, UINT32_MAX), index = *next_lane + unfold(head >> LANE_SHIFT);
  if (!bytes_expect(run, index < past->count || (index == past->count && index < SLOTS_MAX && head & IS_NEW)))
    return true;
  moves_lane *lane = index < past->count ? &past->lanes[index] : add_lane(past);
  if (!lane) return false;
  *next_lane = (size_t)index + 1;
  if (head & IS_NEW) *lane = (moves_lane){bytes_get_id(run)};
  double numbers[NUMBERS];
  for (int i = 0; i < NUMBERS; i++) {
    uint64_t bits = guess(lane->differences[i]) + (head & flag_of(i) ? unfold(bytes_get_count(run, UINT64_MAX)) : 0);
    memcpy(&numbers[i], &bits, sizeof bits);
    learn(lane->differences[i], numbers[i], head & IS_NEW);
  }
  *id = lane->id;
  *pose = (lope_pose){{numbers[0], numbers[1], numbers[2]}, {numbers[3], numbers[4], numbers[5], numbers[6]}};
  return true;
}
