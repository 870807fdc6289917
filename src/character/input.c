// A character's command, and the direction that it wishes to go.
#include "character/character.h"

OUT_OF_LINE static void turn_stick(character_input *input) {
  float length = sqrtf(input->right * input->right + input->forward * input->forward);
  input->stick_x = input->stick_z = input->stick_yaw = 0;
  if (length == 0) return;
  float scale = length > 1 ? 1 / length : 1;
  float right = input->right * scale, forward = input->forward * scale;
  vec3s ahead = body_forward(input->yaw);
  input->stick_x = ahead.x * forward - ahead.z * right;
  input->stick_z = ahead.z * forward + ahead.x * right;
  input->stick_yaw = body_yaw_of(vec_new(input->stick_x, 0, input->stick_z));
}

void input_set(character *c, const lope_command *command) {
  character_input *input = &c->input;
  input->tapped |= command->buttons & ~input->held;
  input->held = command->buttons;
  input->pitch = command->pitch + 0.0f; // adding zero turns -0 into 0, which a hash would tell apart
  if (command->right == input->right && command->forward == input->forward && command->yaw == input->yaw) return;
  input->right = command->right + 0.0f;
  input->forward = command->forward + 0.0f;
  input->yaw = command->yaw + 0.0f;
  turn_stick(input);
  character_stir(c);
}

bool input_differs(const character *c, const lope_command *command) {
  const character_input *input = &c->input;
  return command->right != input->right || command->forward != input->forward || command->yaw != input->yaw ||
         command->pitch != input->pitch || command->buttons != input->held;
}

float input_wish_yaw(const actor *a) {
  return RARELY(!input_wishes_as_stick(a)) ? body_yaw_of(a->wish) : a->c->input.stick_yaw;
}

vec3s input_sideways(const character_input *input) {
  vec3s ahead = body_forward(input->yaw);
  float right = glm_clamp(input->right, -1, 1);
  return vec_new(0 - ahead.z * right, 0, ahead.x * right + 0);
}

void input_hold(character *c, uint64_t mask, uint64_t held) {
  c->input.held = (c->input.held & ~mask) | (held & mask);
  c->input.tapped &= ~mask;
}
