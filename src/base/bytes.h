// Writing values as little-endian bytes, and reading them back from bytes that may be damaged or hostile.
#ifndef LOPE_BASE_BYTES_H
#define LOPE_BASE_BYTES_H

#include "base/memory.h"

// Starts as `{.memory = allocator}`. Once memory runs out it takes nothing more, so `failed` is asked only at the end.
typedef struct bytes_writer {
  const lope_allocator *memory;
  unsigned char *data;
  size_t size, capacity;
  bool failed;
} bytes_writer;

void bytes_free(bytes_writer *out);
void bytes_clear(bytes_writer *out); // keeps its memory, and forgets a failure
void bytes_put(bytes_writer *out, const void *data, size_t size);
void bytes_put_fixed(bytes_writer *out, uint64_t value, size_t width);
void bytes_put_count(bytes_writer *out, uint64_t count); // seven bits to a byte, lowest first
void bytes_put_float(bytes_writer *out, float number);
void bytes_put_double(bytes_writer *out, double number);
void bytes_put_point(bytes_writer *out, lope_vec3 point);
void bytes_put_rotation(bytes_writer *out, lope_quat rotation);
void bytes_put_pose(bytes_writer *out, lope_pose pose);
void bytes_put_thing(bytes_writer *out, lope_thing thing);
void bytes_put_value(bytes_writer *out, const lope_value *value);
void bytes_put_block(bytes_writer *out, const void *data, size_t size); // a count, then the bytes
void bytes_put_string(bytes_writer *out, const char *string);           // a block that ends in NUL; empty for NULL

// Overwrites what `bytes_put_fixed` wrote at an offset, such as a length that was not yet known.
void bytes_patch(bytes_writer *out, size_t at, uint64_t value, size_t width);

// What is written between these two follows its length, of `width` bytes. The first gives the second its `opened`.
size_t bytes_open_sized(bytes_writer *out, size_t width);
void bytes_close_sized(bytes_writer *out, size_t opened, size_t width);

// Past the end, or once anything was malformed, every read gives zero and `failed` is set.
typedef struct bytes_reader {
  const unsigned char *data;
  size_t left;
  bool failed;
} bytes_reader;

static inline bytes_reader bytes_from(const void *data, size_t size) { return (bytes_reader){data, size, false}; }

// Marks the reader as failed unless `sound`. Returns whether it is still good.
bool bytes_expect(bytes_reader *in, bool sound);

bytes_reader bytes_take(bytes_reader *in, uint64_t size);
uint64_t bytes_get_fixed(bytes_reader *in, size_t width);
uint64_t bytes_get_count(bytes_reader *in, uint64_t most);
uint32_t bytes_get_id(bytes_reader *in);
float bytes_get_float(bytes_reader *in);
double bytes_get_double(bytes_reader *in);
lope_vec3 bytes_get_point(bytes_reader *in);
lope_quat bytes_get_rotation(bytes_reader *in);
lope_pose bytes_get_pose(bytes_reader *in);
lope_thing bytes_get_thing(bytes_reader *in);
bytes_reader bytes_get_block(bytes_reader *in);
bytes_reader bytes_get_sized(bytes_reader *in, size_t width);

// These point into the reader's bytes. A name is a string that may not be NULL; it reads as "" on failure.
const char *bytes_get_string(bytes_reader *in);
const char *bytes_get_name(bytes_reader *in);
lope_value bytes_get_value(bytes_reader *in);

// The CRC-32 of zlib and PNG. `crc` is 0, or that of the bytes before these.
uint32_t bytes_checksum(uint32_t crc, const void *data, size_t size);

#endif
