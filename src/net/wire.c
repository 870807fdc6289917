// The envelope of every packet, and small codings.
#include "net/wire.h"

#include "base/maths.h"
#include "base/vec.h"

#define CHECKSUM_BYTES 4

// "lope", so that another protocol's CRC does not pass.
#define CHECKSUM_SEED 0x65706f6cu

void wire_begin(bytes_writer *out, wire_kind kind, uint16_t session) {
  bytes_clear(out);
  bytes_put_fixed(out, 0, CHECKSUM_BYTES);
  bytes_put_fixed(out, WIRE_VERSION, 1);
  bytes_put_fixed(out, kind, 1);
  bytes_put_fixed(out, session, 2);
}

void wire_seal(bytes_writer *out) {
  if (out->failed) return;
  uint32_t checksum = bytes_checksum(CHECKSUM_SEED, out->data + CHECKSUM_BYTES, out->size - CHECKSUM_BYTES);
  bytes_patch(out, 0, checksum, CHECKSUM_BYTES);
}

bool wire_open(bytes_reader *in, wire_header *header) {
  bytes_expect(in, in->left <= LOPE_MAX_PACKET);
  uint64_t checksum = bytes_get_fixed(in, CHECKSUM_BYTES);
  bytes_expect(in, checksum == bytes_checksum(CHECKSUM_SEED, in->data, in->left));
  header->version = (uint8_t)bytes_get_fixed(in, 1);
  header->kind = (uint8_t)bytes_get_fixed(in, 1);
  header->session = (uint16_t)bytes_get_fixed(in, 2);
  return !in->failed;
}

void wire_put_signed(bytes_writer *out, int64_t number) {
  bytes_put_count(out, number < 0 ? 2 * ~(uint64_t)number + 1 : 2 * (uint64_t)number);
}

int64_t wire_get_signed(bytes_reader *in, uint64_t most) {
  uint64_t folded = bytes_get_count(in, 2 * most);
  return folded & 1 ? -(int64_t)(folded / 2) - 1 : (int64_t)(folded / 2);
}

void wire_put_character(bytes_writer *out, uint32_t id) {
  bytes_put_count(out, slots_index(id));
  bytes_put_count(out, id >> SLOTS_INDEX_BITS);
}

uint32_t wire_get_character(bytes_reader *in) {
  uint32_t index = (uint32_t)bytes_get_count(in, WIRE_MAX_CHARACTERS - 1);
  return (uint32_t)bytes_get_count(in, UINT32_MAX >> SLOTS_INDEX_BITS) << SLOTS_INDEX_BITS | (index + 1);
}

uint32_t wire_from_angle(double radians, int bits) {
  double steps = floor(maths_wrap_angle(radians) / (2 * VEC_PI) * (1 << bits) + 0.5);
  return (uint32_t)(int32_t)steps & ((1u << bits) - 1);
}

float wire_to_angle(uint64_t share, int bits) {
  double turns = (double)share / (1 << bits);
  return (float)(2 * VEC_PI * (turns > 0.5 ? turns - 1 : turns));
}

void wire_put_vector(bytes_writer *out, lope_vec3 vector, double steps) {
  const double axes[] = {vector.x, vector.y, vector.z};
  for (int i = 0; i < 3; i++) wire_put_signed(out, (int64_t)floor(axes[i] * steps + 0.5));
}

lope_vec3 wire_get_vector(bytes_reader *in, double steps, double most) {
  double axes[3];
  for (int i = 0; i < 3; i++) axes[i] = (double)wire_get_signed(in, (uint64_t)(most * steps)) / steps;
  return (lope_vec3){axes[0], axes[1], axes[2]};
}
