// A character's record as bytes that describe themselves, so that other rules and later releases can read them.
// docs/reference/formats.md has the layout.
#ifndef LOPE_CHARACTER_ENCODE_H
#define LOPE_CHARACTER_ENCODE_H

#include "base/bytes.h"
#include "character/fields.h"

// To be read, a record needs the fields and its shape, which many records can share.
void encode_fields(bytes_writer *out);
void encode_shape(bytes_writer *out, const ruleset_shape *shape);
void encode_record(bytes_writer *out, const ruleset_shape *shape, const character *c);

// Starts with the first four members set. What it returns lives in the arena, and points into the reader's bytes.
typedef struct decoder {
  bytes_reader *in;
  memory_arena *arena;
  uint32_t from_rate, to_rate; // of ticks

  struct decoder_table {
    struct decoder_field *list;
    size_t count;
  } tables[FIELDS_STRUCT_COUNT];
  bool out_of_memory;
  const char *culprit; // the field whose value was refused, if it was one
} decoder;

// On any failure the reader is left failed, and the results are NULL. A record that is returned has every value in
// range, but still the saved shape: it is for `remap_record`.
void decode_fields(decoder *d);
const ruleset_shape *decode_shape(decoder *d);
character *decode_record(decoder *d, const ruleset_shape *shape);

// Two of its checks, for other readers of records. The second needs only the decoder's reader, which it fails.
bool decode_in_range(const ruleset_shape *shape, const fields_field *field, uint64_t bits);
void decode_check_body(decoder *d, const character *c);

#endif
