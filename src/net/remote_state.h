// What a client is told of a character that is not its own: enough to draw it, animate it and bump into it.
#ifndef LOPE_NET_REMOTE_STATE_H
#define LOPE_NET_REMOTE_STATE_H

#include "net/wire.h"
#include "world/world.h"

typedef struct remote_state {
  uint64_t tick;
  uint32_t id;
  uint32_t servers_ground;
  uint32_t ground;    // the client's id for that, once it is known
  bool riding;        // the position and the facing are in the ground's frame
  lope_vec3 position; // otherwise in the world's
  lope_quat frame;    // all 0 for the world's own; any other is in the ground's frame too, and takes the facing along
  vec3s velocity;     // in its frame
  float facing, yaw, pitch, phase;
  float radius, height, eye_height, immersion;
  uint16_t pack, senses;
  uint8_t teleports; // the low bits of their count
  bool enabled, solid;

  // These mean something only under the rules that they were read with.
  uint64_t digest;
  int16_t gait, mover;
  uint8_t ladder_stage;
  uint32_t row_key, action_key, clip_key;
  uint64_t states[RULESET_MAX_STATES / 64], tags[RULESET_MAX_TAGS / 64];
} remote_state;

// Positions are written from an `origin` that lies near them. `riding` is as in a remote state.
void remote_state_write(bytes_writer *out, const lope_world *world, const world_character *entry, lope_vec3 origin,
                        bool riding);
void remote_state_read(bytes_reader *in, const lope_world *world, lope_vec3 origin, remote_state *remote);

// A riding remote state as it lies on the ground's present pose: its feet and its frame, and its facing in that.
void remote_state_place(const lope_world *world, const remote_state *remote, lope_pose *pose, double *facing);

// Gives a record all of the remote state that is not blended: its states, tags and the like.
void remote_state_apply(const remote_state *remote, const world_pack *pack, character *c);

#endif
