// A bounded queue of events. It copies their strings, so an event outlives the rules that named it.
#ifndef LOPE_CHARACTER_EVENTS_H
#define LOPE_CHARACTER_EVENTS_H

#include "base/memory.h"

#define EVENTS_MAX_VALUES 16

typedef struct events_mark {
  size_t written;
  uint64_t dropped; // once one is dropped, so are all until the queue is read
} events_mark;

// Starts as all zero.
typedef struct events {
  unsigned char *bytes;
  size_t capacity, read;
  events_mark mark;
  bool aside; // one thread's, whose events go on to the world's queue
  lope_event current;
  lope_field current_values[EVENTS_MAX_VALUES];
} events;

// Raises the bound. Adding never allocates.
bool events_reserve(events *queue, const lope_allocator *memory, size_t bytes);
void events_free(events *queue, const lope_allocator *memory);

// Counts the event as dropped when there is no room. Errors and reloads have some room of their own.
void events_add(events *queue, const lope_event *event);

// The same, unless `*once` is set by the time that the event reaches the world's queue, which then sets it.
void events_add_once(events *queue, const lope_event *event, bool *once);

// Empties a thread's queue, and gives it all the room that the world's has.
bool events_mirror(events *aside, const events *queue, const lope_allocator *memory);

// Adds what a thread's queue got between two marks, just as if it had come directly.
void events_join(events *queue, const events *aside, events_mark from, events_mark to);

// The oldest unread event, then one at `tick` for any overflow, then NULL.
const lope_event *events_next(events *queue, uint64_t tick);

// Frees the room of those that have been read.
void events_compact(events *queue);

// Takes back what was added since the mark, except reports of errors and, if asked, what rules have printed.
void events_take_back(events *queue, events_mark mark, bool keep_prints);

#endif
