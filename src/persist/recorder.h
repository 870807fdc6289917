// Writes a recording: every call that changes the world, by name, and a hash after each tick.
#ifndef LOPE_PERSIST_RECORDER_H
#define LOPE_PERSIST_RECORDER_H

#include "collide/history.h"
#include "world/world.h"

// Notes a call that has succeeded; most are noted by persist/generated.h. A player must have the same name and letters,
// which are string literals. A later release may add letters at the end; older recordings then give zeros. Each letter
// takes:
//
//   i  a uint32_t, such as an id   n  a double      s  a string, or NULL         x  const void *, size_t
//   w  a uint64_t                  f  a float       S  const char *const *, size_t   D  const double *, size_t
//   b  a bool                      v  a lope_vec3   V  const lope_value *        P  const world_pack *, size_t
//   h  a hash, as a uint64_t       q  a lope_quat   F  const lope_field *, size_t   L  const lope_vec3 *, size_t
#define RECORD(world, ...) ((world)->persistence.recorder ? recorder_note(world, __VA_ARGS__) : (void)0)
void recorder_note(lope_world *world, const char *name, const char *letters, ...);

// What stands for an argument that was left out.
static inline double recorder_optional_number(const double *number) { return number ? *number : (double)NAN; }
static inline lope_quat recorder_optional_rotation(const lope_quat *rotation) {
  return rotation ? *rotation : (lope_quat){0};
}

// In the four numbers of a rotation.
static inline lope_quat recorder_up(lope_volume_up up) {
  return (lope_quat){up.direction.x, up.direction.y, up.direction.z, up.kind};
}

lope_status recorder_start(lope_world *world, const char *path);

// Also reports, once, a failure that ended the recording early.
lope_status recorder_stop(lope_world *world);

// The calls below do nothing while there is no recording.

// Notes a call of `lope_collider_move`, with the rotation as `recorder_optional_rotation` gives it.
void recorder_note_move(lope_world *world, uint32_t id, lope_pose pose);

// Ends the recording for want of memory.
void recorder_run_out(lope_world *world);

// ---- recorded_world.c

// Notes all that a replay needs to build the world as it is now.
void recorder_note_world(lope_world *world);

// These note the adding of something that the world now has.
void recorder_note_collider(lope_world *world, uint32_t id);
void recorder_note_label(lope_world *world, lope_thing thing);
void recorder_note_pack(lope_world *world, size_t index);
void recorder_note_reload(lope_world *world);

// A rewind is noted as what it adds and removes, which the witness is told of, and then as the state of all things.
collide_witness recorder_witness(lope_world *world);
void recorder_note_state(lope_world *world);

// Notes the whole record, for a change that no call describes.
void recorder_note_character(lope_world *world, const world_character *entry);

// Each frame is a length, a checksum of that, the calls, and a checksum of the calls of this and every earlier frame.
#define RECORDER_WORD_BYTES ((size_t)4)
#define RECORDER_HEAD_BYTES (2 * RECORDER_WORD_BYTES) // of a frame: its length, and the checksum of that

#endif
