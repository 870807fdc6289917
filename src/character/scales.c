// The gait's figures as the scales in force leave them: those of the active states, and the named ones.
#include <float.h>

#include "character/character.h"

// Products stay finite, so that a later factor of 0 still gives 0.
#define LARGEST_PRODUCT 1e30
#define LARGEST_FIGURE 1e9

static void multiply(double *product, float factor) { *product = bounds_lesser(*product * factor, LARGEST_PRODUCT); }

static void multiply_all(double *products, const float *factors) {
  for (int i = 0; factors && i < RULESET_SCALE_COUNT; i++) multiply(&products[i], factors[i]);
}

// A state that is being entered counts, so that its scales reach its own launch.
static void gather(const actor *a, double *products) {
  for (int i = 0; i < RULESET_SCALE_COUNT; i++) products[i] = 1;
  const character_timer *timers = character_timers(a->c, a->shape);
  for (int i = 0; i < a->c->timer_count; i++)
    if (timers[i].kind >= CHARACTER_SCALE && timers[i].kind < CHARACTER_DRIFT)
      multiply(&products[timers[i].kind - CHARACTER_SCALE], timers[i].factor);
  if (!a->rules->has_scales) return;
  BITS_EACH(state, character_active(a->c, a->shape), a->shape->state_words) {
    multiply_all(products, a->rules->states[state].scales);
  }
  if (a->entering != NAMES_NONE) multiply_all(products, a->rules->states[a->entering].scales);
}

static float scaled(float figure, double product) { return (float)bounds_lesser(figure * product, LARGEST_FIGURE); }

void scales_refresh(actor *a) {
  double products[RULESET_SCALE_COUNT];
  gather(a, products);
  a->c->gait.speed_factor = (float)products[RULESET_SPEED];
}

OUT_OF_LINE const lope_movement_def *scales_apply(const actor *a, lope_movement_def *room) {
  double products[RULESET_SCALE_COUNT];
  gather(a, products);
  *room = actor_gait(a)->movement;
  room->acceleration = scaled(room->acceleration, products[RULESET_ACCELERATION]);
  room->braking = scaled(room->braking, products[RULESET_BRAKING]);
  room->air_acceleration = scaled(room->air_acceleration, products[RULESET_AIR_ACCELERATION]);
  room->gravity = scaled(room->gravity, products[RULESET_GRAVITY]);
  // A friction of exactly 0 would select the other model of walking.
  if (room->friction > 0) room->friction = glm_max(scaled(room->friction, products[RULESET_FRICTION]), FLT_MIN);
  return room;
}

float scales_jump_speed(const actor *a) {
  double products[RULESET_SCALE_COUNT];
  gather(a, products);
  return glm_min(scaled(actor_gait(a)->jump_speed, products[RULESET_JUMP_SPEED]), (float)LOPE_MAX_SPEED);
}
