// Codes events.
#include "net/event_codec.h"

#include <math.h>
#include <string.h>

#include "base/vec.h"

// Its length and kind as a message, and its type, tick and ids.
#define USUAL_HEAD_BYTES 9

// A string starts with one of these, or with the place of a string that both ends keep.
enum { NO_STRING = EVENT_CODEC_STRINGS, NEW_STRING };

// A value starts with its type, or with one of these.
enum { SHORT_NUMBER = LOPE_THING + 1, COARSE_VECTOR };

// Footfalls are most of a crowd's events, and their places are only for dust and sound.
#define COARSE_STEPS 1024.0
#define USUAL_COARSE_BYTES 6

static bool is_coarse(const lope_event *event, const lope_value *value) {
  return value->type == LOPE_VECTOR && (event->type == LOPE_EVENT_FOOTSTEP || event->type == LOPE_EVENT_LANDED);
}

bool event_codec_carries(const lope_event *event) {
  return event->character.id && (event->type <= LOPE_EVENT_TASK_FINISHED || event->type == LOPE_EVENT_REFUSED ||
                                 event->type == LOPE_EVENT_BUMPED);
}

static void keep_string(event_codec *codec, const char *string) {
  size_t size = strlen(string) + 1;
  if (size > EVENT_CODEC_STRING_BYTES) return;
  memcpy(codec->strings[codec->next_string], string, size);
  codec->next_string = (codec->next_string + 1) % EVENT_CODEC_STRINGS;
}

static void put_string(bytes_writer *out, event_codec *codec, const char *string) {
  int place = 0;
  while (string && place < EVENT_CODEC_STRINGS && strcmp(codec->strings[place], string) != 0) place++;
  int form = !string ? NO_STRING : place < EVENT_CODEC_STRINGS ? place : NEW_STRING;
  bytes_put_count(out, (uint64_t)form);
  if (form != NEW_STRING) return;
  bytes_put_string(out, string);
  keep_string(codec, string);
}

static const char *get_string(bytes_reader *in, event_codec *codec, decoded_event *decoded) {
  uint64_t form = bytes_get_count(in, NEW_STRING);
  if (form == NO_STRING) return NULL;
  // A copy, because a later string of the same event may take the kept one's place.
  if (form != NEW_STRING)
    return memcpy(decoded->strings[decoded->string_count++], codec->strings[form], EVENT_CODEC_STRING_BYTES);
  const char *string = bytes_get_name(in);
  keep_string(codec, string);
  return string;
}

static bool is_short_number(const lope_value *value) {
  return value->type == LOPE_NUMBER && fabs(value->number) < 1e38 && (float)value->number == value->number;
}

static void put_value(bytes_writer *out, event_codec *codec, const lope_event *event, const lope_value *value) {
  if (is_coarse(event, value)) {
    bytes_put_count(out, COARSE_VECTOR);
    wire_put_vector(out, value->vector, COARSE_STEPS);
    return;
  }
  bool is_short = is_short_number(value);
  bytes_put_count(out, is_short ? SHORT_NUMBER : (uint64_t)value->type);
  if (is_short) bytes_put_float(out, (float)value->number);
  if (value->type == LOPE_NUMBER && !is_short) bytes_put_double(out, value->number);
  if (value->type == LOPE_BOOLEAN) bytes_put_count(out, value->boolean);
  if (value->type == LOPE_STRING) put_string(out, codec, value->string);
  if (value->type == LOPE_VECTOR) bytes_put_point(out, value->vector);
  if (value->type == LOPE_THING) bytes_put_thing(out, value->thing);
}

// No event has a number that is not finite.
static lope_value only_finite(bytes_reader *in, lope_value value) {
  bytes_expect(in, value.type == LOPE_NUMBER ? isfinite(value.number) : point_finite(value.vector));
  return value;
}

static lope_value get_value(bytes_reader *in, event_codec *codec, decoded_event *decoded) {
  switch (bytes_get_count(in, COARSE_VECTOR)) {
  case COARSE_VECTOR:
    return (lope_value){LOPE_VECTOR, .vector = wire_get_vector(in, COARSE_STEPS, 8 * LOPE_MAX_COORDINATE)};
  case LOPE_BOOLEAN: return (lope_value){LOPE_BOOLEAN, .boolean = bytes_get_count(in, 1) != 0};
  case LOPE_NUMBER: return only_finite(in, (lope_value){LOPE_NUMBER, .number = bytes_get_double(in)});
  case SHORT_NUMBER: return only_finite(in, (lope_value){LOPE_NUMBER, .number = bytes_get_float(in)});
  case LOPE_STRING: return (lope_value){LOPE_STRING, .string = get_string(in, codec, decoded)};
  case LOPE_VECTOR: return only_finite(in, (lope_value){LOPE_VECTOR, .vector = bytes_get_point(in)});
  case LOPE_THING: return (lope_value){LOPE_THING, .thing = bytes_get_thing(in)};
  default: return (lope_value){.type = LOPE_NIL};
  }
}

static size_t usual_string_size(const char *string) {
  size_t size = string ? strlen(string) + 1 : 0;
  return 1 + (size > EVENT_CODEC_STRING_BYTES ? size : 0);
}

static size_t usual_value_size(const lope_event *event, const lope_value *value) {
  if (is_coarse(event, value)) return 1 + USUAL_COARSE_BYTES;
  if (value->type == LOPE_STRING) return 1 + usual_string_size(value->string);
  if (value->type == LOPE_NUMBER) return 1 + (is_short_number(value) ? sizeof(float) : sizeof(double));
  return 1 + (value->type == LOPE_VECTOR ? sizeof(lope_vec3) : 1);
}

size_t event_codec_usual_size(const lope_event *event) {
  size_t size = USUAL_HEAD_BYTES + usual_string_size(event->name) + usual_string_size(event->message);
  for (size_t i = 0; i < event->value_count; i++)
    size += usual_string_size(event->values[i].name) + usual_value_size(event, &event->values[i].value);
  return size;
}

void event_codec_write(bytes_writer *out, event_codec *codec, const lope_event *event) {
  bytes_put_count(out, event->type);
  wire_put_signed(out, (int64_t)(event->tick - codec->tick));
  codec->tick = event->tick;
  wire_put_character(out, event->character.id);
  bytes_put_count(out, event->collider.id);
  bytes_put_count(out, event->collider.id ? event->surface : event->volume.id); // no event has both
  put_string(out, codec, event->name);
  put_string(out, codec, event->message);
  for (size_t i = 0; i < event->value_count; i++) {
    put_string(out, codec, event->values[i].name);
    put_value(out, codec, event, &event->values[i].value);
  }
}

void event_codec_read(bytes_reader *in, event_codec *codec, decoded_event *decoded) {
  lope_event *event = &decoded->event;
  decoded->string_count = 0;
  *event = (lope_event){.type = (lope_event_type)bytes_get_count(in, LOPE_EVENT_BUMPED), .values = decoded->values};
  event->tick = codec->tick += (uint64_t)wire_get_signed(in, WIRE_MAX_TICK);
  event->character.id = wire_get_character(in);
  event->collider.id = bytes_get_id(in);
  *(event->collider.id ? &event->surface : &event->volume.id) = bytes_get_id(in);
  event->name = get_string(in, codec, decoded);
  event->message = get_string(in, codec, decoded);
  while (in->left > 0 && bytes_expect(in, event->value_count < EVENTS_MAX_VALUES)) {
    lope_field *field = &decoded->values[event->value_count++];
    field->name = get_string(in, codec, decoded);
    field->value = get_value(in, codec, decoded);
    bytes_expect(in, field->name && (field->value.type != LOPE_STRING || field->value.string));
  }
  bytes_expect(in, event_codec_carries(event) && event->tick <= WIRE_MAX_TICK);
}
