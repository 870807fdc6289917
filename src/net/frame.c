// A client's command for one tick, rounded and coded.
#include "net/frame.h"

#include <math.h>

#include "net/controls.h"

#define STICK_STEPS 127.0f
#define ANGLE_BITS 16

// A frame's first byte says what follows. Above these bits is the number of requests.
enum { HAS_STICK = 1, HAS_YAW = 2, HAS_PITCH = 4, HAS_HELD = 8, HAS_TAPPED = 16, ONE_REQUEST = 32 };

// Away from zero at the rim, where the motor shortens the stick to 1 again: a full stick keeps its full speed.
static int8_t round_axis(float value, float length) {
  float steps = fabsf(value) / (length > 1 ? length : 1) * STICK_STEPS;
  steps = length > 0.999f ? ceilf(steps - 0.001f) : floorf(steps + 0.5f);
  return (int8_t)(value < 0 ? -steps : steps);
}

frame frame_from_command(const lope_command *command) {
  float length = sqrtf(command->right * command->right + command->forward * command->forward);
  return (frame){.right = round_axis(command->right, length),
                 .forward = round_axis(command->forward, length),
                 .yaw = (uint16_t)wire_from_angle(command->yaw, ANGLE_BITS),
                 .pitch = (uint16_t)wire_from_angle(command->pitch, ANGLE_BITS)};
}

static lope_command to_command(const frame *input) {
  return (lope_command){.right = (float)input->right / STICK_STEPS,
                        .forward = (float)input->forward / STICK_STEPS,
                        .yaw = wire_to_angle(input->yaw, ANGLE_BITS),
                        .pitch = wire_to_angle(input->pitch, ANGLE_BITS)};
}

void frame_add_request(frame *input, frame_request request, const frame_value *values) {
  if (!frame_has_room(input, request.value_count)) return;
  request.first_value = (uint8_t)input->value_count;
  input->requests[input->request_count++] = request;
  for (int i = 0; i < request.value_count; i++) input->values[input->value_count++] = values[i];
}

bool frame_name_values(const frame *input, frame_request request, const ruleset *rules, lope_field *named) {
  names vars = rules->shape.names[RULESET_VAR];
  for (int i = 0; i < request.value_count; i++) {
    const frame_value *given = &input->values[request.first_value + i];
    named[i] = (lope_field){names_with_key(vars, given->key), given->value};
    if (!named[i].name) return false;
  }
  return true;
}

static void write_request(bytes_writer *out, const frame *input, frame_request request) {
  bytes_put_fixed(out, request.key, 4);
  bytes_put_fixed(out, request.cancel + 2u * request.value_count, 1);
  for (int i = 0; i < request.value_count; i++) {
    const frame_value *given = &input->values[request.first_value + i];
    bytes_put_fixed(out, given->key, 4);
    bytes_put_value(out, &given->value);
    if (frame_needs_describing(&given->value)) net_thing_write(out, &given->thing);
  }
}

static void read_request(bytes_reader *in, frame *input) {
  frame_request request = {.key = (uint32_t)bytes_get_fixed(in, 4)};
  uint64_t form = bytes_get_count(in, 2 * FRAME_MAX_VALUES);
  request.cancel = form & 1;
  request.value_count = (uint8_t)(form / 2);
  frame_value values[FRAME_MAX_VALUES];
  for (int i = 0; i < request.value_count; i++) {
    values[i].key = (uint32_t)bytes_get_fixed(in, 4);
    values[i].value = bytes_get_value(in);
    bytes_expect(in, values[i].value.type != LOPE_STRING);
    values[i].thing = frame_needs_describing(&values[i].value) ? net_thing_read(in) : (net_thing){0};
  }
  if (bytes_expect(in, !in->failed && frame_has_room(input, request.value_count)))
    frame_add_request(input, request, values);
}

void frame_write(bytes_writer *out, const frame *before, const frame *input) {
  unsigned has = (input->right != before->right || input->forward != before->forward ? HAS_STICK : 0u) |
                 (input->yaw != before->yaw ? HAS_YAW : 0u) | (input->pitch != before->pitch ? HAS_PITCH : 0u) |
                 (input->held != before->held ? HAS_HELD : 0u) | (input->tapped ? HAS_TAPPED : 0u);
  bytes_put_fixed(out, has + (unsigned)input->request_count * ONE_REQUEST, 1);
  if (has & HAS_STICK) bytes_put_fixed(out, (uint8_t)input->right | (unsigned)(uint8_t)input->forward << 8, 2);
  if (has & HAS_YAW) bytes_put_fixed(out, input->yaw, 2);
  if (has & HAS_PITCH) bytes_put_fixed(out, input->pitch, 2);
  if (has & HAS_HELD) bytes_put_count(out, input->held);
  if (has & HAS_TAPPED) bytes_put_count(out, input->tapped);
  for (int i = 0; i < input->request_count; i++) write_request(out, input, input->requests[i]);
}

frame frame_read(bytes_reader *in, const frame *before) {
  frame input = *before;
  uint64_t has = bytes_get_fixed(in, 1);
  if (has & HAS_STICK) {
    input.right = (int8_t)bytes_get_fixed(in, 1);
    input.forward = (int8_t)bytes_get_fixed(in, 1);
  }
  if (has & HAS_YAW) input.yaw = (uint16_t)bytes_get_fixed(in, 2);
  if (has & HAS_PITCH) input.pitch = (uint16_t)bytes_get_fixed(in, 2);
  if (has & HAS_HELD) input.held = bytes_get_count(in, UINT64_MAX);
  input.tapped = has & HAS_TAPPED ? bytes_get_count(in, UINT64_MAX) : 0;
  input.request_count = input.value_count = 0;
  for (uint64_t left = has / ONE_REQUEST; left > 0; left--) read_request(in, &input);
  return input;
}

void frame_give(lope_world *world, world_character *player, const frame *input, uint64_t held, uint64_t tapped) {
  lope_command command = to_command(input);
  const uint64_t steps[] = {held & ~tapped, held | tapped, held};
  for (int i = tapped ? 0 : 2; i < 3; i++) {
    command.buttons = steps[i];
    controls_command(world, player, &command);
  }
}
