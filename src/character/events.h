// A bounded queue of events. It copies their strings, so an event outlives the rules that named it.
#ifndef LOPE_CHARACTER_EVENTS_H
#define LOPE_CHARACTER_EVENTS_H

#include "base/memory.h"

#define EVENTS_MAX_VALUES 16

// Starts as all zero.
typedef struct events {
  unsigned char *bytes;
  size_t capacity, written, read;
  uint64_t dropped;
  uint64_t dropped_at; // the tick of the last one
  lope_event current;
  lope_field current_values[EVENTS_MAX_VALUES];
} events;

// Raises the bound. Adding never allocates.
bool events_reserve(events *queue, const lope_allocator *memory, size_t bytes);
void events_free(events *queue, const lope_allocator *memory);

// Counts the event as dropped when there is no room. Errors and reloads have some room of their own.
void events_add(events *queue, const lope_event *event);

// The oldest unread event, then one for any overflow, then NULL.
const lope_event *events_next(events *queue);

// Frees the room of those that have been read.
void events_compact(events *queue);

// Takes back what was added since `written` had this value, except reports of errors.
void events_take_back(events *queue, size_t written);

#endif
