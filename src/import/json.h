// A strict JSON reader. cJSON and Jansson take their allocator from a global, so neither can use a host's.
#ifndef LOPE_IMPORT_JSON_H
#define LOPE_IMPORT_JSON_H

#include "base/error.h"
#include "base/memory.h"
#include "import/job.h"
#include "import/token.h"

#define JSON_MAX_DEPTH 128

typedef enum json_type { JSON_NULL, JSON_BOOLEAN, JSON_NUMBER, JSON_STRING, JSON_ARRAY, JSON_OBJECT } json_type;

typedef struct json {
  json_type type;
  const char *key; // when it is a member of an object
  size_t count;    // the items of an array or object
  union {
    bool boolean;
    double number;
    char *string;
    const struct json *items;
  };
} json;

// The items of the arrays and objects that a parser has open. Its owner frees `items`.
typedef struct json_stack {
  memory_arena *arena;
  json *items;
  size_t count, capacity;
} json_stack;

// Each is false when memory runs out. The second moves the items from `first` on into the arena, as those of `into`.
bool json_push(json_stack *stack, json item);
bool json_gather(json_stack *stack, size_t first, json *into);

// Reads a word as true, false, a finite number, or the language's `null_word`. False for any other.
bool json_read_word(token word, const char *null_word, json *value);

// Strings are decoded in place, so the bytes must last as long as the tree, which is in `arena`.
bool json_parse(import_job *job, memory_arena *arena, char *bytes, size_t size, json *root);

// NULL when the member is absent or null, or `object` is NULL or no object.
const json *json_member(const json *object, const char *key);

// Writes the way from `root` to `value`, such as ".meshes[0].name". False when there is none.
bool json_write_path(const json *root, const json *value, text *out);

#endif
