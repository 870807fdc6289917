// Codes events.
#include "net/news.h"

#include <math.h>
#include <string.h>

#include "base/vec.h"

// A string starts with one of these, or with the place of a word that both ends keep.
enum { NO_STRING = NEWS_WORDS, NEW_STRING };

// A value starts with its type, or with this.
enum { SHORT_NUMBER = LOPE_VECTOR + 1 };

bool news_is_shared(const lope_event *event) {
  return event->character.id && (event->type <= LOPE_EVENT_TASK_FINISHED || event->type == LOPE_EVENT_REFUSED);
}

static void keep_word(news *memory, const char *string) {
  size_t size = strlen(string) + 1;
  if (size > NEWS_WORD_BYTES) return;
  memcpy(memory->words[memory->next_word], string, size);
  memory->next_word = (memory->next_word + 1) % NEWS_WORDS;
}

static void put_string(bytes_writer *out, news *memory, const char *string) {
  int place = 0;
  while (string && place < NEWS_WORDS && strcmp(memory->words[place], string) != 0) place++;
  int form = !string ? NO_STRING : place < NEWS_WORDS ? place : NEW_STRING;
  bytes_put_count(out, (uint64_t)form);
  if (form != NEW_STRING) return;
  bytes_put_string(out, string);
  keep_word(memory, string);
}

static const char *get_string(bytes_reader *in, news *memory, news_event *read) {
  uint64_t form = bytes_get_count(in, NEW_STRING);
  if (form == NO_STRING) return NULL;
  // A copy, because a later string of the same event may take the word's place.
  if (form != NEW_STRING) return memcpy(read->words[read->word_count++], memory->words[form], NEWS_WORD_BYTES);
  const char *string = bytes_get_name(in);
  keep_word(memory, string);
  return string;
}

static void put_value(bytes_writer *out, news *memory, const lope_value *value) {
  bool is_short = value->type == LOPE_NUMBER && fabs(value->number) < 1e38 && (float)value->number == value->number;
  bytes_put_count(out, is_short ? SHORT_NUMBER : (uint64_t)value->type);
  if (is_short) bytes_put_float(out, (float)value->number);
  if (value->type == LOPE_NUMBER && !is_short) bytes_put_double(out, value->number);
  if (value->type == LOPE_BOOLEAN) bytes_put_count(out, value->boolean);
  if (value->type == LOPE_STRING) put_string(out, memory, value->string);
  if (value->type == LOPE_VECTOR) bytes_put_point(out, value->vector);
}

static lope_value get_value(bytes_reader *in, news *memory, news_event *read) {
  switch (bytes_get_count(in, SHORT_NUMBER)) {
  case LOPE_BOOLEAN: return (lope_value){LOPE_BOOLEAN, .boolean = bytes_get_count(in, 1) != 0};
  case LOPE_NUMBER: return (lope_value){LOPE_NUMBER, .number = bytes_get_double(in)};
  case SHORT_NUMBER: return (lope_value){LOPE_NUMBER, .number = bytes_get_float(in)};
  case LOPE_STRING: return (lope_value){LOPE_STRING, .string = get_string(in, memory, read)};
  case LOPE_VECTOR: return (lope_value){LOPE_VECTOR, .vector = bytes_get_point(in)};
  default: return (lope_value){.type = LOPE_NIL};
  }
}

void news_write(bytes_writer *out, news *memory, const lope_event *event) {
  bytes_put_count(out, event->type);
  wire_put_signed(out, (int64_t)(event->tick - memory->tick));
  memory->tick = event->tick;
  wire_put_character(out, event->character.id);
  bytes_put_count(out, event->collider.id);
  bytes_put_count(out, event->volume.id);
  put_string(out, memory, event->name);
  put_string(out, memory, event->message);
  for (size_t i = 0; i < event->value_count; i++) {
    put_string(out, memory, event->values[i].name);
    put_value(out, memory, &event->values[i].value);
  }
}

void news_read(bytes_reader *in, news *memory, news_event *read) {
  lope_event *event = &read->event;
  read->word_count = 0;
  *event = (lope_event){.type = (lope_event_type)bytes_get_count(in, LOPE_EVENT_REFUSED), .values = read->values};
  event->tick = memory->tick += (uint64_t)wire_get_signed(in, WIRE_MAX_TICK);
  event->character.id = wire_get_character(in);
  event->collider.id = bytes_get_id(in);
  event->volume.id = bytes_get_id(in);
  event->name = get_string(in, memory, read);
  event->message = get_string(in, memory, read);
  while (in->left > 0 && bytes_expect(in, event->value_count < EVENTS_MAX_VALUES)) {
    lope_field *field = &read->values[event->value_count++];
    field->name = get_string(in, memory, read);
    field->value = get_value(in, memory, read);
    bytes_expect(in, field->name && (field->value.type != LOPE_STRING || field->value.string));
  }
  bytes_expect(in, news_is_shared(event) && event->tick <= WIRE_MAX_TICK);
}
