// All that a client may ask for in one tick. Both ends act on it in this rounded form, so both get the same result.
#ifndef LOPE_NET_FRAME_H
#define LOPE_NET_FRAME_H

#include "net/things.h"

#define FRAME_MAX_REQUESTS 4
#define FRAME_MAX_VALUES 8 // of all its requests together

typedef struct frame_request {
  uint32_t key; // of the state's name, so that it means the same across a reload
  bool cancel;
  uint8_t first_value, value_count;
} frame_request;

typedef struct frame_value {
  uint32_t key;     // of the var's name
  lope_value value; // never a string, which no var holds
  net_thing thing;  // describes it, if the server may know it by another id
} frame_value;

static inline bool frame_needs_describing(const lope_value *value) {
  return value->type == LOPE_THING && value->thing.kind != LOPE_HANDLE_CHARACTER && value->thing.id;
}

typedef struct frame {
  uint64_t tick; // 0 for none: the character's command holds
  int8_t right, forward;
  uint16_t yaw, pitch;
  // Sets of the server's button bits.
  uint64_t held;
  uint64_t tapped; // presses that `held` does not show: let go within the tick, or held before it too
  int request_count, value_count;
  frame_request requests[FRAME_MAX_REQUESTS];
  frame_value values[FRAME_MAX_VALUES];
} frame;

// It leaves the buttons to the caller.
frame frame_from_command(const lope_command *command);

static inline bool frame_has_room(const frame *input, size_t value_count) {
  return input->request_count < FRAME_MAX_REQUESTS && (size_t)input->value_count + value_count <= FRAME_MAX_VALUES;
}

// Adds a request with the `value_count` of these values, unless there is no room.
void frame_add_request(frame *input, frame_request request, const frame_value *values);

// The request's values under the names of the character's vars. False when its rules lack one.
bool frame_name_values(const frame *input, frame_request request, const ruleset *rules, lope_field *named);

// As a change from the frame before it, which is all zero for a packet's first.
void frame_write(bytes_writer *out, const frame *before, const frame *input);
frame frame_read(bytes_reader *in, const frame *before);

// Gives the frame to a character as a host would. `held` and `tapped` are in that world's bits.
void frame_give(lope_world *world, world_character *player, const frame *input, uint64_t held, uint64_t tapped);

#endif
