// A Lua file that only returns a table, as Tiled exports one. It is parsed as data, so nothing in it can run.
#include <string.h>

#include "import/maps/maps.h"
#include "import/token.h"

#define NAME_BYTES "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789"

typedef struct table_reader {
  import_job *job;
  json_stack stack;
  char *at;
  size_t line;
} table_reader;

static bool expected(const table_reader *reader, const char *what) {
  token word = {reader->at, strcspn(reader->at, " \t\r\n")};
  error_set(reader->job->error, LOPE_BAD_FILE,
            "%s:%zu: a map in Lua is data, which only returns a table: expected %s, %s%s%s", reader->job->path,
            reader->line, what, *reader->at ? "found \"" : "but the file is cut off", token_show(word).text,
            *reader->at ? "\"" : "");
  return false;
}

static void pass(table_reader *reader, const char *end) {
  for (; reader->at < end; reader->at++) reader->line += *reader->at == '\n';
}

static void skip_blanks(table_reader *reader) {
  for (;;) {
    pass(reader, reader->at + strspn(reader->at, " \t\r\n"));
    if (strncmp(reader->at, "--", 2) != 0) return;
    const char *end = strncmp(reader->at, "--[[", 4) == 0 ? strstr(reader->at, "]]") : NULL;
    pass(reader, end ? end + 2 : reader->at + strcspn(reader->at, "\r\n"));
  }
}

static bool take(table_reader *reader, const char *word) {
  skip_blanks(reader);
  bool found = strncmp(reader->at, word, strlen(word)) == 0;
  if (found) reader->at += strlen(word);
  return found;
}

// Starts after the backslash.
static char read_escape(table_reader *reader) {
  static const char written[] = "abfnrtv", meant[] = "\a\b\f\n\r\t\v";
  int code = 0, digits = 0;
  for (; digits < 3 && *reader->at >= '0' && *reader->at <= '9'; digits++) code = 10 * code + *reader->at++ - '0';
  if (digits) return (char)(code ? code : '?');
  const char *simple = strchr(written, *reader->at++);
  return *(simple ? meant + (simple - written) : reader->at - 1);
}

// In place.
static bool read_string(table_reader *reader, char **string) {
  char quote = *reader->at++, *out = *string = reader->at;
  while (*reader->at && *reader->at != quote) {
    char c = *reader->at++;
    reader->line += c == '\n';
    if (c == '\\' && *reader->at) c = read_escape(reader);
    *out++ = c;
  }
  if (!*reader->at) return expected(reader, "a closing quote");
  reader->at++;
  *out = '\0';
  return true;
}

static bool read_value(table_reader *reader, json *value, int depth);

// Leaves `*key` NULL for an item of a list.
static bool read_key(table_reader *reader, const char **key) {
  if (take(reader, "[")) {
    json name = {0};
    if (!read_value(reader, &name, JSON_MAX_DEPTH)) return false;
    *key = name.type == JSON_STRING ? name.string : NULL;
    return (take(reader, "]") && take(reader, "=")) || expected(reader, "] and =");
  }
  char *start = reader->at, *end = start + strspn(start, NAME_BYTES), *sign = end + strspn(end, " \t");
  if (end == start || *sign != '=') return true;
  reader->at = sign + 1;
  *end = '\0';
  *key = start;
  return true;
}

static bool read_table(table_reader *reader, json *table, int depth) {
  size_t first = reader->stack.count;
  table->type = JSON_ARRAY;
  while (!take(reader, "}")) {
    json item = {0};
    if (!read_key(reader, &item.key) || !read_value(reader, &item, depth + 1)) return false;
    if (reader->stack.count == first && item.key) table->type = JSON_OBJECT;
    if (table->type == JSON_ARRAY || !item.key) item.key = table->type == JSON_ARRAY ? NULL : "";
    if (!json_push(&reader->stack, item)) return import_no_memory(reader->job);
    if (!take(reader, ",") && !take(reader, ";") && *reader->at != '}') return expected(reader, "a comma or }");
  }
  return json_gather(&reader->stack, first, table) || import_no_memory(reader->job);
}

static bool read_value(table_reader *reader, json *value, int depth) {
  if (depth < JSON_MAX_DEPTH && take(reader, "{")) return read_table(reader, value, depth);
  skip_blanks(reader);
  if (*reader->at == '"' || *reader->at == '\'') {
    value->type = JSON_STRING;
    return read_string(reader, &value->string);
  }
  token word = {reader->at, strcspn(reader->at, ",;]} \t\r\n")};
  if (!json_read_word(word, "nil", value)) return expected(reader, "a plain value");
  reader->at += word.length;
  return true;
}

// NOLINTNEXTLINE(readability-non-const-parameter): strings are decoded in place
bool map_parse_lua(import_job *job, memory_arena *arena, char *bytes, json *root) {
  table_reader reader = {job, {arena}, bytes, 1};
  *root = (json){0};
  bool read = (take(&reader, "return") || expected(&reader, "return")) && read_value(&reader, root, 0);
  memory_free(job->memory, reader.stack.items);
  if (read && take(&reader, ";")) skip_blanks(&reader);
  return read && (!*reader.at || expected(&reader, "the end of the file"));
}
