// Events as messages of the stream. A short string goes once, and is then named by one byte for as long as it is kept.
#ifndef LOPE_NET_EVENT_CODEC_H
#define LOPE_NET_EVENT_CODEC_H

#include "character/events.h"
#include "net/wire.h"

#define EVENT_CODEC_STRINGS 126
#define EVENT_CODEC_STRING_BYTES 48

// What both ends remember of the events so far. Starts as all zero.
typedef struct event_codec {
  uint64_t tick;
  int next_string;
  char strings[EVENT_CODEC_STRINGS][EVENT_CODEC_STRING_BYTES];
} event_codec;

// An event that was read. Its strings last as long as it and the message do.
typedef struct decoded_event {
  lope_event event;
  lope_field values[EVENTS_MAX_VALUES];
  char strings[2 + 2 * EVENTS_MAX_VALUES][EVENT_CODEC_STRING_BYTES];
  int string_count;
} decoded_event;

// Whether it is something that happened to a character, and not a report to the host of this world.
bool event_codec_carries(const lope_event *event);

// About what it adds to a stream whose ends both keep its short strings.
size_t event_codec_usual_size(const lope_event *event);

void event_codec_write(bytes_writer *out, event_codec *codec, const lope_event *event);
void event_codec_read(bytes_reader *in, event_codec *codec, decoded_event *decoded);

#endif
