// Reads checked Lua tables into C structs, each by a table of its fields. Everything goes in the script's arena.
// Each call reads the table on top of the stack, leaves the stack as it was, and may raise a Lua error.
#ifndef LOPE_SCRIPT_MARSHAL_H
#define LOPE_SCRIPT_MARSHAL_H

#include "script/loader.h"

typedef struct marshal {
  lua_State *L;
  loader *load;
  const ruleset *rules;    // its names, tick rate and motor are filled in first
  const char *kind, *name; // of the declaration being read
} marshal;

// What a field is in C. One that is nil or false stays 0, or becomes NAMES_NONE.
typedef enum marshal_type {
  MARSHAL_FLOAT,
  MARSHAL_DOUBLE,
  MARSHAL_INT,
  MARSHAL_BOOL,
  MARSHAL_TICKS,    // uint32_t, from seconds
  MARSHAL_RADIANS,  // float, from degrees
  MARSHAL_STRING,   // const char *
  MARSHAL_VECTOR,   // float[3] or vec3s
  MARSHAL_VALUE,    // lope_value
  MARSHAL_CHOICE,   // an enum: the place of the string in `choices`, plus `first`
  MARSHAL_INDEX,    // int: of a name of the kind `of`
  MARSHAL_TAGS,     // const uint64_t *
  MARSHAL_FUNCTION, // ruleset_function
  MARSHAL_RECORD,   // a table, whose `fields` are read into the struct at the offset
  MARSHAL_INLINE,   // the same, but from this table
  MARSHAL_LIST,     // a pointer to items of `item_size` that `item` describes, and an int at `count_offset`
  MARSHAL_CUSTOM,   // `read` is called with the value on top, unless it is nil
} marshal_type;

typedef struct marshal_field {
  const char *name; // NULL ends a table of fields
  marshal_type type;
  size_t offset;
  union {
    ruleset_kind of;
    const char *const *choices; // ends with NULL
    const struct marshal_field *fields, *item;
    void (*read)(marshal *m, void *into);
  };
  int first;
  size_t item_size, count_offset;
} marshal_field;

// A field with the same name in Lua and in C, as in `MARSHAL(my_settings, speed, FLOAT)` or
// `MARSHAL(my_settings, chooser, INDEX, .of = RULESET_CHOOSER)`.
#define MARSHAL(owner, member, ...) MARSHAL_AS(#member, owner, member, __VA_ARGS__)
#define MARSHAL_AS(key, owner, member, ...)                                                                            \
  { .name = key, .offset = offsetof(owner, member), .type = MARSHAL_##__VA_ARGS__ }

// A list, where `count` is the owner's int. The rest describes an item: `FLOAT`, or `RECORD, .fields = ...`.
#define MARSHAL_LIST_OF(key, owner, member, count, ...)                                                                \
  MARSHAL_AS(key, owner, member, LIST, .item = &(const marshal_field){.name = key, .type = MARSHAL_##__VA_ARGS__},     \
             .item_size = sizeof *((owner *)0)->member, .count_offset = offsetof(owner, count))

#define MARSHAL_END                                                                                                    \
  { .name = NULL }

void marshal_fields(marshal *m, const marshal_field *fields, void *into);

// Reads the value on top, whatever it is, as one field of the struct at `into`.
void marshal_value(marshal *m, const marshal_field *field, void *into);

// Adds the tags in the list on top, which may be nil, to a set that may be NULL. Gives the set, or NULL while empty.
uint64_t *marshal_add_tags(marshal *m, uint64_t *set);

// In motions.c. Reads a built-in motion's `{ motion = NAME, settings }`.
void marshal_motion(marshal *m, ruleset_motion *motion);

#endif
