// Writing and reading little-endian bytes.
#include "base/bytes.h"

#include <string.h>

void bytes_free(bytes_writer *out) {
  memory_free(out->memory, out->data);
  *out = (bytes_writer){.memory = out->memory};
}

void bytes_clear(bytes_writer *out) {
  out->size = 0;
  out->failed = false;
}

static unsigned char *extend(bytes_writer *out, size_t size) {
  if (!out->failed && size > out->capacity - out->size)
    out->failed = size > SIZE_MAX / 4 || !memory_reserve(out->memory, &out->data, &out->capacity, out->size + size, 1);
  if (out->failed) return NULL;
  out->size += size;
  return out->data + out->size - size;
}

void bytes_put(bytes_writer *out, const void *data, size_t size) {
  unsigned char *room = size > 0 ? extend(out, size) : NULL;
  if (room) memcpy(room, data, size);
}

void bytes_patch(bytes_writer *out, size_t at, uint64_t value, size_t width) {
  if (out->failed) return;
  for (size_t i = 0; i < width; i++) out->data[at + i] = (unsigned char)(value >> 8 * i);
}

void bytes_put_fixed(bytes_writer *out, uint64_t value, size_t width) {
  if (extend(out, width)) bytes_patch(out, out->size - width, value, width);
}

void bytes_put_count(bytes_writer *out, uint64_t count) {
  for (; count > 0x7f; count >>= 7) bytes_put_fixed(out, count | 0x80, 1);
  bytes_put_fixed(out, count, 1);
}

void bytes_put_float(bytes_writer *out, float number) {
  uint32_t bits;
  memcpy(&bits, &number, sizeof bits);
  bytes_put_fixed(out, bits, sizeof bits);
}

void bytes_put_double(bytes_writer *out, double number) {
  uint64_t bits;
  memcpy(&bits, &number, sizeof bits);
  bytes_put_fixed(out, bits, sizeof bits);
}

void bytes_put_point(bytes_writer *out, lope_vec3 point) {
  bytes_put_double(out, point.x);
  bytes_put_double(out, point.y);
  bytes_put_double(out, point.z);
}

void bytes_put_rotation(bytes_writer *out, lope_quat rotation) {
  bytes_put_point(out, (lope_vec3){rotation.x, rotation.y, rotation.z});
  bytes_put_double(out, rotation.w);
}

void bytes_put_pose(bytes_writer *out, lope_pose pose) {
  bytes_put_point(out, pose.position);
  bytes_put_rotation(out, pose.rotation);
}

void bytes_put_block(bytes_writer *out, const void *data, size_t size) {
  bytes_put_count(out, size);
  bytes_put(out, data, size);
}

void bytes_put_string(bytes_writer *out, const char *string) {
  bytes_put_block(out, string, string ? strlen(string) + 1 : 0);
}

void bytes_put_thing(bytes_writer *out, lope_thing thing) {
  bytes_put_count(out, thing.kind);
  bytes_put_count(out, thing.id);
}

void bytes_put_value(bytes_writer *out, const lope_value *value) {
  bytes_put_count(out, value->type);
  if (value->type == LOPE_BOOLEAN) bytes_put_count(out, value->boolean);
  if (value->type == LOPE_NUMBER) bytes_put_double(out, value->number);
  if (value->type == LOPE_STRING) bytes_put_string(out, value->string);
  if (value->type == LOPE_VECTOR) bytes_put_point(out, value->vector);
  if (value->type == LOPE_THING) bytes_put_thing(out, value->thing);
}

size_t bytes_open_sized(bytes_writer *out, size_t width) {
  bytes_put_fixed(out, 0, width);
  return out->size;
}

void bytes_close_sized(bytes_writer *out, size_t opened, size_t width) {
  bytes_patch(out, opened - width, out->size - opened, width);
}

bool bytes_expect(bytes_reader *in, bool sound) {
  if (!sound) *in = (bytes_reader){.failed = true};
  return !in->failed;
}

bytes_reader bytes_take(bytes_reader *in, uint64_t size) {
  if (!bytes_expect(in, size <= in->left)) return *in;
  bytes_reader taken = bytes_from(in->data, (size_t)size);
  if (size > 0) in->data += size;
  in->left -= (size_t)size;
  return taken;
}

uint64_t bytes_get_fixed(bytes_reader *in, size_t width) {
  bytes_reader taken = bytes_take(in, width);
  uint64_t value = 0;
  for (size_t i = 0; i < taken.left; i++) value |= (uint64_t)taken.data[i] << 8 * i;
  return value;
}

uint64_t bytes_get_count(bytes_reader *in, uint64_t most) {
  uint64_t count = 0;
  for (int shift = 0;; shift += 7) {
    uint64_t byte = bytes_get_fixed(in, 1);
    count |= (byte & 0x7f) << shift;
    if (!bytes_expect(in, count <= most && (shift < 63 || byte <= 1))) return 0;
    if (byte <= 0x7f) return count;
  }
}

uint32_t bytes_get_id(bytes_reader *in) { return (uint32_t)bytes_get_count(in, UINT32_MAX); }

float bytes_get_float(bytes_reader *in) {
  uint32_t bits = (uint32_t)bytes_get_fixed(in, sizeof bits);
  float number;
  memcpy(&number, &bits, sizeof number);
  return number;
}

double bytes_get_double(bytes_reader *in) {
  uint64_t bits = bytes_get_fixed(in, sizeof bits);
  double number;
  memcpy(&number, &bits, sizeof number);
  return number;
}

// One read to a statement: the order within an initialiser is the compiler's to choose.
lope_vec3 bytes_get_point(bytes_reader *in) {
  lope_vec3 point;
  point.x = bytes_get_double(in);
  point.y = bytes_get_double(in);
  point.z = bytes_get_double(in);
  return point;
}

lope_quat bytes_get_rotation(bytes_reader *in) {
  lope_vec3 axis = bytes_get_point(in);
  return (lope_quat){axis.x, axis.y, axis.z, bytes_get_double(in)};
}

lope_pose bytes_get_pose(bytes_reader *in) {
  lope_vec3 position = bytes_get_point(in);
  return (lope_pose){position, bytes_get_rotation(in)};
}

bytes_reader bytes_get_block(bytes_reader *in) { return bytes_take(in, bytes_get_count(in, in->left)); }

bytes_reader bytes_get_sized(bytes_reader *in, size_t width) { return bytes_take(in, bytes_get_fixed(in, width)); }

const char *bytes_get_string(bytes_reader *in) {
  bytes_reader block = bytes_get_block(in);
  if (block.left == 0) return NULL;
  return bytes_expect(in, memchr(block.data, 0, block.left) == block.data + block.left - 1) ? (const char *)block.data
                                                                                            : NULL;
}

const char *bytes_get_name(bytes_reader *in) {
  const char *name = bytes_get_string(in);
  bytes_expect(in, name != NULL);
  return name ? name : "";
}

lope_thing bytes_get_thing(bytes_reader *in) {
  lope_handle_kind kind = (lope_handle_kind)bytes_get_count(in, LOPE_HANDLE_SPLINE);
  return (lope_thing){kind, bytes_get_id(in)};
}

lope_value bytes_get_value(bytes_reader *in) {
  lope_value value = {.type = (lope_value_type)bytes_get_count(in, LOPE_THING)};
  if (value.type == LOPE_BOOLEAN) value.boolean = bytes_get_count(in, 1);
  if (value.type == LOPE_NUMBER) value.number = bytes_get_double(in);
  if (value.type == LOPE_STRING) value.string = bytes_get_name(in);
  if (value.type == LOPE_VECTOR) value.vector = bytes_get_point(in);
  if (value.type == LOPE_THING) value.thing = bytes_get_thing(in);
  return value;
}

// The remainders of each low and each high half of a byte, whose sum is the byte's.
static const uint32_t crc_low[16] = {0x00000000, 0x77073096, 0xee0e612c, 0x990951ba, 0x076dc419, 0x706af48f,
                                     0xe963a535, 0x9e6495a3, 0x0edb8832, 0x79dcb8a4, 0xe0d5e91e, 0x97d2d988,
                                     0x09b64c2b, 0x7eb17cbd, 0xe7b82d07, 0x90bf1d91};
static const uint32_t crc_high[16] = {0x00000000, 0x1db71064, 0x3b6e20c8, 0x26d930ac, 0x76dc4190, 0x6b6b51f4,
                                      0x4db26158, 0x5005713c, 0xedb88320, 0xf00f9344, 0xd6d6a3e8, 0xcb61b38c,
                                      0x9b64c2b0, 0x86d3d2d4, 0xa00ae278, 0xbdbdf21c};

uint32_t bytes_checksum(uint32_t crc, const void *data, size_t size) {
  crc = ~crc;
  for (size_t i = 0; i < size; i++) {
    crc ^= ((const unsigned char *)data)[i];
    crc = crc_low[crc & 15] ^ crc_high[crc >> 4 & 15] ^ crc >> 8;
  }
  return ~crc;
}
