// Draco data for tests, from the library's own encoder.
#ifndef LOPE_TESTS_DRACO_ENCODER_H
#define LOPE_TESTS_DRACO_ENCODER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum draco_test_type { DRACO_TEST_FLOAT, DRACO_TEST_SHORT, DRACO_TEST_UNSIGNED_BYTE } draco_test_type;

typedef struct draco_test_attribute {
  const void *values;
  int width;
  draco_test_type type;
  bool normalized;
} draco_test_attribute;

// The first attribute is the position. Their ids are `first_id` and those after it.
typedef struct draco_test_mesh {
  const uint32_t *corners;
  size_t triangle_count, vertex_count;
  draco_test_attribute attributes[3];
  uint32_t first_id;
  int position_bits; // 0 keeps floats whole
  bool sequential;   // and not Edgebreaker
} draco_test_mesh;

// Gives the size, or 0 for a failure.
size_t draco_test_encode(const draco_test_mesh *source, unsigned char *bytes, size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
