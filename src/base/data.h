// Writes and reads trees of `lope_data`.
#ifndef LOPE_BASE_DATA_H
#define LOPE_BASE_DATA_H

#include "base/memory.h"

// Starts as `{.arena.memory = allocator}`. Each call adds an item to the list or table that was opened last, and copies
// what it is given. A key is NULL in a list; it is not copied, so it is a literal or comes from `data_keep`. Once
// memory has run out the calls do nothing, so that only `data_finish` need be checked.
typedef struct data_writer {
  memory_arena arena;
  lope_data *pending; // the lists and tables that are still open, each followed by its items so far
  size_t count, capacity;
  size_t open; // the innermost one's place there, from 1
  bool failed;
} data_writer;

void data_open(data_writer *out, const char *key, lope_data_type list_or_table);
void data_close(data_writer *out);

void data_put_boolean(data_writer *out, const char *key, bool boolean);
void data_put_number(data_writer *out, const char *key, double number);
void data_put_string(data_writer *out, const char *key, const char *string); // NULL adds nothing
void data_put_strings(data_writer *out, const char *key, lope_tags strings);
void data_put_point(data_writer *out, const char *key, lope_vec3 point);
void data_put_rotation(data_writer *out, const char *key, lope_quat rotation);

// These give the copy, or NULL when memory has run out. With a NULL source it is zeros, for the caller to fill.
double *data_put_numbers(data_writer *out, const char *key, const double *numbers, size_t count);
char *data_put_bytes(data_writer *out, const char *key, const void *bytes, size_t count);

// Adds an item without copying what it points to.
void data_put(data_writer *out, lope_data item);

// A copy of so many bytes, with a NUL after them, that lasts as long as the tree. "" when memory has run out.
const char *data_keep(data_writer *out, const char *string, size_t length);

// The one outermost item, once it is closed. NULL if memory ran out. It lasts until the writer is freed.
const lope_data *data_finish(const data_writer *out);

// Leaves the writer ready to start again.
void data_free(data_writer *out);

// ---- Reading. An item that is missing or of another type reads as `otherwise`, or else as NULL, false or empty.

// What is wrong with a tree that comes from outside, or NULL. `*key` gets the nearest key to the fault, if it has one.
const char *data_fault(const lope_data *data, int most_depth, const char **key);

const lope_data *data_find(const lope_data *table, const char *key);
lope_data data_get(const lope_data *table, const char *key, lope_data_type type);
double data_number(const lope_data *table, const char *key, double otherwise);
lope_vec3 data_point(const lope_data *table, const char *key, lope_vec3 otherwise);
lope_pose data_pose(const lope_data *table); // from "position" and "rotation"

static inline bool data_boolean(const lope_data *table, const char *key) {
  lope_data item = data_get(table, key, LOPE_DATA_BOOLEAN);
  return item.key && item.boolean;
}

static inline const char *data_string(const lope_data *table, const char *key) {
  return data_get(table, key, LOPE_DATA_STRING).string;
}

// Whatever the order of a table's items.
uint64_t data_digest(const lope_data *data);

#endif
