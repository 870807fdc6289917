// Writes and reads trees of `lope_data`.
#include "base/data.h"

#include "base/digest.h"

static void *room(data_writer *out, const void *source, size_t count, size_t size, size_t spare) {
  void *block = out->failed ? NULL : memory_arena_new(&out->arena, count + spare, size);
  out->failed |= !block;
  return block && source && count ? memcpy(block, source, count * size) : block;
}

const char *data_keep(data_writer *out, const char *string, size_t length) {
  const char *copy = room(out, string, length, 1, 1);
  return copy ? copy : "";
}

void data_put(data_writer *out, lope_data item) {
  out->failed |= !memory_reserve(out->arena.memory, &out->pending, &out->capacity, out->count + 1, sizeof item);
  if (!out->failed) out->pending[out->count++] = item;
}

// While it is open, its `count` holds the place of the one around it.
void data_open(data_writer *out, const char *key, lope_data_type list_or_table) {
  data_put(out, (lope_data){list_or_table, key, out->open});
  out->open = out->count;
}

void data_close(data_writer *out) {
  if (out->failed) return;
  lope_data *closed = &out->pending[out->open - 1];
  size_t count = out->count - out->open;
  out->count = out->open;
  out->open = closed->count;
  closed->count = count;
  closed->items = room(out, closed + 1, count, sizeof *closed, 0);
}

void data_put_boolean(data_writer *out, const char *key, bool boolean) {
  data_put(out, (lope_data){LOPE_DATA_BOOLEAN, key, .boolean = boolean});
}

void data_put_number(data_writer *out, const char *key, double number) {
  data_put(out, (lope_data){LOPE_DATA_NUMBER, key, .number = number});
}

void data_put_string(data_writer *out, const char *key, const char *string) {
  if (string) data_put(out, (lope_data){LOPE_DATA_STRING, key, .string = data_keep(out, string, strlen(string))});
}

void data_put_strings(data_writer *out, const char *key, lope_tags strings) {
  data_open(out, key, LOPE_DATA_LIST);
  for (size_t i = 0; i < strings.count; i++) data_put_string(out, NULL, strings.names[i]);
  data_close(out);
}

double *data_put_numbers(data_writer *out, const char *key, const double *numbers, size_t count) {
  double *copy = room(out, numbers, count, sizeof *numbers, 0);
  data_put(out, (lope_data){LOPE_DATA_NUMBERS, key, count, .numbers = copy});
  return copy;
}

void data_put_point(data_writer *out, const char *key, lope_vec3 point) {
  data_put_numbers(out, key, (double[]){point.x, point.y, point.z}, 3);
}

void data_put_rotation(data_writer *out, const char *key, lope_quat rotation) {
  data_put_numbers(out, key, (double[]){rotation.x, rotation.y, rotation.z, rotation.w}, 4);
}

char *data_put_bytes(data_writer *out, const char *key, const void *bytes, size_t count) {
  char *copy = room(out, bytes, count, 1, 1);
  data_put(out, (lope_data){LOPE_DATA_BYTES, key, count, .string = copy});
  return copy;
}

const lope_data *data_finish(const data_writer *out) { return out->failed ? NULL : out->pending; }

void data_free(data_writer *out) {
  const lope_allocator *memory = out->arena.memory;
  memory_free(memory, out->pending);
  memory_arena_free(&out->arena);
  *out = (data_writer){.arena.memory = memory};
}

// ---- Reading

const char *data_fault(const lope_data *data, int most_depth, const char **key) {
  if (!data) return "they are NULL";
  if ((unsigned)data->type > LOPE_DATA_TABLE) return "an item is of no known type";
  if (data->type == LOPE_DATA_STRING && !data->string) return "a string is NULL";
  if (data->type == LOPE_DATA_BOOLEAN || data->type == LOPE_DATA_NUMBER || data->type == LOPE_DATA_STRING) return NULL;
  if (data->count && !data->items) return "an item has a count, but its contents are NULL";
  if (most_depth == 0) return "they are nested too deeply, or in a circle";
  for (size_t i = 0; (data->type == LOPE_DATA_LIST || data->type == LOPE_DATA_TABLE) && i < data->count; i++) {
    const lope_data *item = &data->items[i];
    if (data->type == LOPE_DATA_TABLE && !item->key) return "an item of a table has no key";
    const char *fault = data_fault(item, most_depth - 1, key);
    if (fault && !*key && data->type == LOPE_DATA_TABLE) *key = item->key;
    if (fault) return fault;
  }
  return NULL;
}

const lope_data *data_find(const lope_data *table, const char *key) {
  for (size_t i = table && key && table->type == LOPE_DATA_TABLE ? table->count : 0; i-- > 0;)
    if (table->items[i].key && table->items[i].key[0] == key[0] && strcmp(table->items[i].key, key) == 0)
      return &table->items[i];
  return NULL;
}

lope_data data_get(const lope_data *table, const char *key, lope_data_type type) {
  const lope_data *item = data_find(table, key);
  return item && item->type == type ? *item : (lope_data){type, .items = NULL};
}

double data_number(const lope_data *table, const char *key, double otherwise) {
  lope_data item = data_get(table, key, LOPE_DATA_NUMBER);
  return item.key ? item.number : otherwise;
}

lope_vec3 data_point(const lope_data *table, const char *key, lope_vec3 otherwise) {
  lope_data item = data_get(table, key, LOPE_DATA_NUMBERS);
  return item.count == 3 ? (lope_vec3){item.numbers[0], item.numbers[1], item.numbers[2]} : otherwise;
}

lope_pose data_pose(const lope_data *table) {
  lope_data turn = data_get(table, "rotation", LOPE_DATA_NUMBERS);
  const double *q = turn.count == 4 ? turn.numbers : (const double[]){0, 0, 0, 1};
  return (lope_pose){data_point(table, "position", (lope_vec3){0, 0, 0}), {q[0], q[1], q[2], q[3]}};
}

uint64_t data_digest(const lope_data *data) {
  uint64_t digest = digest_add(1, data->type), sum = 0;
  switch (data->type) {
  case LOPE_DATA_BOOLEAN: return digest_add(digest, data->boolean);
  case LOPE_DATA_NUMBER: return digest_number(digest, data->number + 0.0);
  case LOPE_DATA_STRING: return digest_string(digest, data->string);
  case LOPE_DATA_BYTES: return digest_bytes(digest, data->string, data->count);
  case LOPE_DATA_NUMBERS:
    for (size_t i = 0; i < data->count; i++) digest = digest_number(digest, data->numbers[i] + 0.0);
    return digest_seal(data->count, digest);
  default:
    for (size_t i = 0; i < data->count; i++) {
      const lope_data *item = &data->items[i];
      sum += digest_seal(item->key ? digest_string(0, item->key) : digest_add(1, i), data_digest(item));
    }
    return digest_add(digest, sum);
  }
}
