// 64-bit digests of values, the same on every machine. They tell states apart; they do not resist an attacker.
#ifndef LOPE_BASE_DIGEST_H
#define LOPE_BASE_DIGEST_H

#include <string.h>

#include "lope.h"

// Zeros added to a digest of 0 leave it 0, and any other one word changes the result.
static inline uint64_t digest_add(uint64_t digest, uint64_t word) {
  uint64_t bits = (digest ^ word) * 0x9e3779b97f4a7c15u;
  return bits ^ bits >> 29;
}

// Stirs a finished digest with what it is the digest of. The results can be summed, in any order.
static inline uint64_t digest_seal(uint64_t key, uint64_t digest) {
  uint64_t bits = digest ^ key;
  bits = (bits ^ bits >> 32) * 0xd6e8feb86659fd93u;
  bits = (bits ^ bits >> 32) * 0xd6e8feb86659fd93u;
  return bits ^ bits >> 32;
}

static inline uint64_t digest_number(uint64_t digest, double number) {
  uint64_t bits;
  memcpy(&bits, &number, sizeof bits);
  // Round numbers differ only in their top bits, which a product would not spread.
  return digest_add(digest, bits ^ bits >> 32);
}

static inline uint64_t digest_point(uint64_t digest, lope_vec3 point) {
  return digest_number(digest_number(digest_number(digest, point.x), point.y), point.z);
}

static inline uint64_t digest_pose(uint64_t digest, lope_pose pose) {
  lope_quat q = pose.rotation;
  return digest_number(digest_point(digest_point(digest, pose.position), (lope_vec3){q.x, q.y, q.z}), q.w);
}

static inline uint64_t digest_bytes(uint64_t digest, const char *bytes, size_t size) {
  digest = digest_add(digest, size + 1);
  for (size_t i = 0; i < size; i++) digest = digest_add(digest, (unsigned char)bytes[i]);
  return digest;
}

static inline uint64_t digest_string(uint64_t digest, const char *string) {
  return string ? digest_bytes(digest, string, strlen(string)) : digest_add(digest, 0);
}

#endif
