// XML to a tree, through expat.
#include "import/maps/maps.h"

#ifdef LOPE_WITH_EXPAT
#include <expat.h>
#include <string.h>

#include "base/bytes.h"

#define FEED_BYTES (1u << 26)

typedef struct xml_reader {
  import_job *job;
  XML_Parser parser;
  json_stack stack;
  size_t firsts[JSON_MAX_DEPTH]; // of each open element's members, on the stack
  int depth;
  bytes_writer text; // since the last tag
  const char *refusal;
} xml_reader;

static void refuse(xml_reader *reader, const char *cause) {
  reader->refusal = cause;
  XML_StopParser(reader->parser, XML_FALSE);
}

static void push_string(xml_reader *reader, const char *key, const char *string) {
  json item = {JSON_STRING, memory_arena_string(reader->stack.arena, key)};
  item.string = memory_arena_string(reader->stack.arena, string);
  if (!item.key || !item.string || !json_push(&reader->stack, item)) refuse(reader, "");
}

static void XMLCALL open_element(void *user, const XML_Char *name, const XML_Char **attributes) {
  xml_reader *reader = user;
  (void)name;
  if (reader->depth == JSON_MAX_DEPTH) refuse(reader, "its elements are nested too deep");
  if (reader->refusal) return;
  reader->firsts[reader->depth++] = reader->stack.count;
  reader->text.size = 0;
  for (; *attributes; attributes += 2) push_string(reader, attributes[0], attributes[1]);
}

static void XMLCALL take_text(void *user, const XML_Char *characters, int length) {
  bytes_put(&((xml_reader *)user)->text, characters, (size_t)length);
}

static void XMLCALL close_element(void *user, const XML_Char *name) {
  xml_reader *reader = user;
  if (reader->refusal) return;
  bytes_put(&reader->text, "", 1);
  if (!reader->text.failed && reader->text.size > 1) push_string(reader, "#", (const char *)reader->text.data);
  reader->text.size = 0;
  json element = {JSON_OBJECT, memory_arena_string(reader->stack.arena, name)};
  if (reader->text.failed || !element.key || !json_gather(&reader->stack, reader->firsts[--reader->depth], &element) ||
      !json_push(&reader->stack, element))
    refuse(reader, "");
}

// An entity can expand without bound, and no map has a use for one.
static void XMLCALL refuse_subset(void *user, const XML_Char *name, const XML_Char *system, const XML_Char *id,
                                  int has_subset) {
  (void)name, (void)system, (void)id;
  if (has_subset) refuse(user, "its DOCTYPE declares entities or the like, which a map may not");
}

static bool feed(xml_reader *reader, const char *bytes, size_t size) {
  for (; size > FEED_BYTES; bytes += FEED_BYTES, size -= FEED_BYTES)
    if (XML_Parse(reader->parser, bytes, FEED_BYTES, XML_FALSE) != XML_STATUS_OK) return false;
  return XML_Parse(reader->parser, bytes, (int)size, XML_TRUE) == XML_STATUS_OK;
}

static bool report(const xml_reader *reader) {
  enum XML_Error code = XML_GetErrorCode(reader->parser);
  if (code == XML_ERROR_NO_MEMORY || (reader->refusal && !*reader->refusal)) return import_no_memory(reader->job);
  bool is_cut = code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN || code == XML_ERROR_PARTIAL_CHAR;
  const char *cause = is_cut ? "the file is cut off" : XML_ErrorString(code);
  error_set(reader->job->error, LOPE_BAD_FILE, "%s:%lu: bad XML: %s", reader->job->path,
            (unsigned long)XML_GetCurrentLineNumber(reader->parser), reader->refusal ? reader->refusal : cause);
  return false;
}

// UTF-16 has been turned into UTF-8 by now, whatever the first line says.
static const char *encoding_of(const char *bytes) {
  const char *wide = strstr(bytes, "-16");
  return wide && (size_t)(wide - bytes) < strcspn(bytes, ">") ? "UTF-8" : NULL;
}

bool map_parse_xml(import_job *job, memory_arena *arena, const char *bytes, size_t size, json *root) {
  size_t blanks = strspn(bytes, " \t\r\n");
  xml_reader reader = {job, XML_ParserCreate(encoding_of(bytes)), {arena}, .text.memory = job->memory};
  if (!reader.parser) return import_no_memory(job);
  XML_SetUserData(reader.parser, &reader);
  XML_SetElementHandler(reader.parser, open_element, close_element);
  XML_SetCharacterDataHandler(reader.parser, take_text);
  XML_SetStartDoctypeDeclHandler(reader.parser, refuse_subset);
  *root = (json){JSON_OBJECT};
  bool read = (feed(&reader, bytes + blanks, size - blanks) || report(&reader)) &&
              (json_gather(&reader.stack, 0, root) || import_no_memory(job));
  XML_ParserFree(reader.parser);
  bytes_free(&reader.text);
  memory_free(job->memory, reader.stack.items);
  return read;
}

#else

bool map_parse_xml(import_job *job, memory_arena *arena, const char *bytes, size_t size, json *root) {
  (void)arena, (void)bytes, (void)size, (void)root;
  return import_fail(job, LOPE_UNSUPPORTED, "is XML, and this lope was built without expat; save it as JSON");
}

#endif
