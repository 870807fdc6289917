// Describes every member of a character's record, for the code that hashes, saves and compares records.
#ifndef LOPE_CHARACTER_FIELDS_H
#define LOPE_CHARACTER_FIELDS_H

#include <string.h>

#include "character/record.h"

// Saves hold these numbers, so a new type goes at the end.
typedef enum fields_type {
  FIELDS_BOOL,
  FIELDS_U8,
  FIELDS_U16,
  FIELDS_U32,
  FIELDS_U64,
  FIELDS_I16,
  FIELDS_F32,
  FIELDS_F64,
  FIELDS_TYPE_COUNT
} fields_type;

#define FIELDS_WIDTH(type)                                                                                             \
  ((type) <= FIELDS_U8                            ? 1u                                                                 \
   : (type) == FIELDS_U16 || (type) == FIELDS_I16 ? 2u                                                                 \
   : (type) == FIELDS_U32 || (type) == FIELDS_F32 ? 4u                                                                 \
                                                  : 8u)

typedef enum fields_role {
  FIELDS_PLAIN,
  FIELDS_TICKS,    // a time, which is scaled for another tick rate
  FIELDS_INDEX,    // of a name of the field's `kind`, or NAMES_NONE
  FIELDS_BUTTONS,  // a set of the pack's buttons
  FIELDS_COLLIDER, // these three are ids, or 0
  FIELDS_VOLUME,
  FIELDS_LADDER,
  FIELDS_LOCAL, // means nothing outside its world, so a portable save gives 0
  FIELDS_DRAWN, // it tells of the last tick, and follows from what was hashed then, so it is saved but not hashed
} fields_role;

static inline bool fields_is_id(fields_role role) {
  return role == FIELDS_COLLIDER || role == FIELDS_VOLUME || role == FIELDS_LADDER;
}

// What such a field is the id of.
static inline lope_handle_kind fields_kind_of_id(fields_role role) {
  return role == FIELDS_COLLIDER ? LOPE_HANDLE_COLLIDER
         : role == FIELDS_VOLUME ? LOPE_HANDLE_VOLUME
                                 : LOPE_HANDLE_LADDER;
}

typedef struct fields_field {
  const char *name; // in saves, so it can never change
  uint16_t offset, count;
  fields_type type;
  fields_role role;
  ruleset_kind kind;
  double low, high; // what a save may hold; both 0 for any finite value
} fields_field;

// The record's fixed part, and the structs of its arrays.
typedef enum fields_struct {
  FIELDS_OF_CHARACTER,
  FIELDS_OF_STATE,
  FIELDS_OF_STAT,
  FIELDS_OF_SENSOR,
  FIELDS_OF_TIMER,
  FIELDS_STRUCT_COUNT
} fields_struct;

typedef struct fields_table {
  const char *name;
  const fields_field *list;
  int count;
  size_t size; // of the struct
} fields_table;

extern const fields_table fields_tables[FIELDS_STRUCT_COUNT];

// The bits of one of the field's `count` values, in the struct at `base`.
static inline uint64_t fields_get(const fields_field *field, const void *base, int index) {
  unsigned width = FIELDS_WIDTH(field->type);
  const unsigned char *at = (const unsigned char *)base + field->offset + (size_t)index * width;
  uint16_t two;
  uint32_t four;
  uint64_t eight;
  switch (width) {
  case 1: return *at;
  case 2: return memcpy(&two, at, sizeof two), two;
  case 4: return memcpy(&four, at, sizeof four), four;
  default: return memcpy(&eight, at, sizeof eight), eight;
  }
}

void fields_set(const fields_field *field, void *base, int index, uint64_t bits);

// What those bits stand for. It is exact, except for a FIELDS_U64.
double fields_number(fields_type type, uint64_t bits);

#endif
