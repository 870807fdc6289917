// Events as messages of the stream. A short string goes once, and is then named by one byte for as long as it is kept.
#ifndef LOPE_NET_NEWS_H
#define LOPE_NET_NEWS_H

#include "character/events.h"
#include "net/wire.h"

#define NEWS_WORDS 126
#define NEWS_WORD_BYTES 48

// What both ends remember of the events so far. Starts as all zero.
typedef struct news {
  uint64_t tick;
  int next_word;
  char words[NEWS_WORDS][NEWS_WORD_BYTES];
} news;

// An event that was read. Its strings last as long as it and the message do.
typedef struct news_event {
  lope_event event;
  lope_field values[EVENTS_MAX_VALUES];
  char words[2 + 2 * EVENTS_MAX_VALUES][NEWS_WORD_BYTES];
  int word_count;
} news_event;

// Whether it is something that happened to a character, and not a report to the host of this world.
bool news_is_shared(const lope_event *event);

void news_write(bytes_writer *out, news *memory, const lope_event *event);
void news_read(bytes_reader *in, news *memory, news_event *read);

#endif
