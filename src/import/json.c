// A strict JSON reader.
#include "import/json.h"

#include "base/encoding.h"
#include "import/token.h"

#include <string.h>

typedef struct json_reader {
  import_job *job;
  json_stack stack;
  char *at, *end;
  size_t line;
} json_reader;

bool json_push(json_stack *stack, json item) {
  if (!memory_reserve(stack->arena->memory, &stack->items, &stack->capacity, stack->count + 1, sizeof item))
    return false;
  stack->items[stack->count++] = item;
  return true;
}

bool json_gather(json_stack *stack, size_t first, json *into) {
  if (stack->count == first) return true;
  json *items = memory_arena_new(stack->arena, stack->count - first, sizeof *items);
  if (!items) return false;
  into->count = stack->count - first;
  into->items = memcpy(items, stack->items + first, into->count * sizeof *items);
  stack->count = first;
  return true;
}

bool json_read_word(token word, const char *null_word, json *value) {
  if (token_is(word, "true") || token_is(word, "false")) {
    value->type = JSON_BOOLEAN;
    value->boolean = token_is(word, "true");
    return true;
  }
  if (!token_number(word, '.', &value->number)) return token_is(word, null_word);
  value->type = JSON_NUMBER;
  return true;
}

static bool read_value(json_reader *reader, json *value, int depth);

static token word_here(const json_reader *reader) {
  token word = {reader->at, 0};
  while (reader->at + word.length < reader->end && !strchr(",:]} \t\r\n", reader->at[word.length])) word.length++;
  return word;
}

static bool expected(json_reader *reader, const char *what) {
  import_job *job = reader->job;
  token word = word_here(reader);
  if (reader->at + word.length == reader->end && *reader->at != '<') {
    error_set(job->error, LOPE_BAD_FILE, "%s:%zu: the JSON is cut off: expected %s", job->path, reader->line, what);
    return false;
  }
  word.length += word.length == 0;
  error_set(job->error, LOPE_BAD_FILE, "%s:%zu: bad JSON: expected %s, found \"%s\"", job->path, reader->line, what,
            token_show(word).text);
  return false;
}

static void skip_blanks(json_reader *reader) {
  for (; reader->at < reader->end; reader->at++) {
    char c = *reader->at;
    if (c != ' ' && c != '\t' && c != '\r' && c != '\n') return;
    reader->line += c == '\n' || (c == '\r' && reader->at[1] != '\n');
  }
}

static bool take(json_reader *reader, char wanted) {
  skip_blanks(reader);
  if (reader->at == reader->end || *reader->at != wanted) return false;
  reader->at++;
  return true;
}

// Takes \uXXXX.
static bool take_unit(json_reader *reader, uint32_t *unit) {
  if (reader->end - reader->at < 6 || reader->at[0] != '\\' || reader->at[1] != 'u') return false;
  *unit = 0;
  for (int i = 2; i < 6; i++) {
    int digit = token_hex_digit(reader->at[i]);
    if (digit < 0) return false;
    *unit = *unit << 4 | (uint32_t)digit;
  }
  reader->at += 6;
  return true;
}

static bool read_escape(json_reader *reader, char **out) {
  static const char written[] = "\"\\/bfnrt", meant[] = "\"\\/\b\f\n\r\t";
  const char *simple = reader->end - reader->at >= 2 ? memchr(written, reader->at[1], sizeof written - 1) : NULL;
  if (simple) {
    *(*out)++ = meant[simple - written];
    reader->at += 2;
    return true;
  }
  uint32_t code, low;
  if (!take_unit(reader, &code)) return expected(reader, "an escape such as \\\\ or \\u00e9");
  char *after_first = reader->at;
  if (take_unit(reader, &low) && !encoding_join_surrogates(&code, low)) reader->at = after_first;
  *out += encoding_put_utf8(*out, code ? code : '?');
  return true;
}

// Starts after the opening quote.
static bool read_string(json_reader *reader, char **string) {
  char *out = *string = reader->at;
  while (reader->at < reader->end && *reader->at != '"' && *reader->at != '\n' && *reader->at) {
    if (*reader->at != '\\')
      *out++ = *reader->at++;
    else if (!read_escape(reader, &out))
      return false;
  }
  if (reader->at == reader->end || *reader->at != '"') return expected(reader, "a closing quote");
  reader->at++;
  *out = '\0';
  return true;
}

static bool read_item(json_reader *reader, bool keyed, int depth) {
  char *key = NULL;
  if (keyed) {
    if (!take(reader, '"')) return expected(reader, "a name in quotes");
    if (!read_string(reader, &key)) return false;
    if (!take(reader, ':')) return expected(reader, "a colon");
  }
  json item = {.key = key};
  if (!read_value(reader, &item, depth + 1)) return false;
  return json_push(&reader->stack, item) || import_no_memory(reader->job);
}

static bool read_items(json_reader *reader, json *value, json_type type, int depth) {
  if (depth == JSON_MAX_DEPTH) {
    error_set(reader->job->error, LOPE_OVER_LIMIT, "%s:%zu: the JSON is nested more than %d deep", reader->job->path,
              reader->line, JSON_MAX_DEPTH);
    return false;
  }
  char close = type == JSON_OBJECT ? '}' : ']';
  value->type = type;
  if (take(reader, close)) return true;
  size_t first = reader->stack.count;
  do {
    if (!read_item(reader, type == JSON_OBJECT, depth)) return false;
  } while (take(reader, ','));
  if (!take(reader, close)) return expected(reader, type == JSON_OBJECT ? "a comma or }" : "a comma or ]");
  return json_gather(&reader->stack, first, value) || import_no_memory(reader->job);
}

static bool read_value(json_reader *reader, json *value, int depth) {
  if (take(reader, '{')) return read_items(reader, value, JSON_OBJECT, depth);
  if (take(reader, '[')) return read_items(reader, value, JSON_ARRAY, depth);
  if (take(reader, '"')) {
    value->type = JSON_STRING;
    return read_string(reader, &value->string);
  }
  token word = word_here(reader);
  if (!json_read_word(word, "null", value)) return expected(reader, "a finite number or another value");
  reader->at += word.length;
  return true;
}

bool json_parse(import_job *job, memory_arena *arena, char *bytes, size_t size, json *root) {
  json_reader reader = {.job = job, .stack.arena = arena, .at = bytes, .end = bytes + size, .line = 1};
  *root = (json){0};
  bool read = read_value(&reader, root, 0);
  memory_free(job->memory, reader.stack.items);
  if (!read) return false;
  skip_blanks(&reader);
  if (reader.at == reader.end) return true;
  error_set(job->error, LOPE_BAD_FILE, "%s:%zu: bad JSON: text follows its end", job->path, reader.line);
  return false;
}

const json *json_member(const json *object, const char *key) {
  if (!object || object->type != JSON_OBJECT) return NULL;
  for (size_t i = object->count; i-- > 0;)
    if (!strcmp(object->items[i].key, key)) return object->items[i].type == JSON_NULL ? NULL : &object->items[i];
  return NULL;
}

bool json_write_path(const json *root, const json *value, text *out) {
  if (root == value) return true;
  for (size_t i = 0, length = out->length; i < root->count; i++) {
    if (root->type == JSON_OBJECT)
      text_add(out, ".%s", root->items[i].key);
    else
      text_add(out, "[%zu]", i);
    if (json_write_path(&root->items[i], value, out)) return true;
    out->bytes[out->length = length] = '\0';
  }
  return false;
}
