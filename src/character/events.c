// A bounded queue of events, each a header followed by its strings and values.
#include "character/events.h"

#include <string.h>

#define RESERVED_BYTES 65536u

typedef struct header {
  uint64_t tick;
  bool *once;
  uint32_t character, collider, volume;
  uint32_t size;
  uint16_t surface;
  uint8_t type, value_count;
  bool has_name, has_message;
} header;

static bool is_report(lope_event_type type) {
  return type == LOPE_EVENT_SCRIPT_ERROR || type == LOPE_EVENT_RELOADED || type == LOPE_EVENT_RELOAD_FAILED ||
         type == LOPE_EVENT_RECORDING_FAILED;
}

bool events_reserve(events *queue, const lope_allocator *memory, size_t bytes) {
  size_t capacity = bytes + RESERVED_BYTES;
  if (capacity <= queue->capacity) return true;
  unsigned char *grown = memory->reallocate(memory->user, queue->bytes, capacity);
  if (!grown) return false;
  queue->bytes = grown;
  queue->capacity = capacity;
  return true;
}

void events_free(events *queue, const lope_allocator *memory) {
  memory_free(memory, queue->bytes);
  *queue = (events){0};
}

// Writes until `end`, past which it only counts.
typedef struct writer {
  unsigned char *bytes;
  size_t at, end;
} writer;

static void put(writer *out, const void *bytes, size_t size) {
  if (out->at + size <= out->end) memcpy(out->bytes + out->at, bytes, size);
  out->at += size;
}

static void put_string(writer *out, const char *string) {
  if (string) put(out, string, strlen(string) + 1);
}

static size_t value_size(lope_value_type type) {
  if (type == LOPE_THING) return sizeof(lope_thing);
  return type == LOPE_VECTOR ? sizeof(lope_vec3) : type == LOPE_NUMBER ? sizeof(double) : type == LOPE_BOOLEAN;
}

static void put_field(writer *out, const lope_field *field) {
  uint8_t type = (uint8_t)field->value.type;
  put_string(out, field->name);
  put(out, &type, 1);
  if (type == LOPE_STRING)
    put_string(out, field->value.string);
  else
    put(out, &field->value.vector, value_size(field->value.type));
}

// Where an event of this type must end.
static size_t limit_for(const events *queue, lope_event_type type) {
  if (is_report(type)) return queue->capacity;
  return queue->mark.dropped == 0 && queue->capacity > RESERVED_BYTES ? queue->capacity - RESERVED_BYTES : 0;
}

static bool is_first(const events *queue, bool *once) {
  if (!once || queue->aside) return true;
  bool first = !*once;
  *once = true;
  return first;
}

void events_add_once(events *queue, const lope_event *event, bool *once) {
  if (!is_first(queue, once)) return;
  size_t count = event->value_count < EVENTS_MAX_VALUES ? event->value_count : EVENTS_MAX_VALUES;
  size_t start = queue->mark.written;
  writer out = {queue->bytes, start + sizeof(header), limit_for(queue, event->type)};
  put_string(&out, event->name);
  put_string(&out, event->message);
  for (size_t i = 0; i < count; i++) put_field(&out, &event->values[i]);
  if (out.at > out.end) {
    queue->mark.dropped++;
    return;
  }
  header head = {.tick = event->tick,
                 .once = once,
                 .character = event->character.id,
                 .collider = event->collider.id,
                 .volume = event->volume.id,
                 .size = (uint32_t)(out.at - start),
                 .surface = (uint16_t)event->surface,
                 .type = (uint8_t)event->type,
                 .value_count = (uint8_t)count,
                 .has_name = event->name != NULL,
                 .has_message = event->message != NULL};
  memcpy(queue->bytes + start, &head, sizeof head);
  queue->mark.written = out.at;
}

void events_add(events *queue, const lope_event *event) { events_add_once(queue, event, NULL); }

bool events_mirror(events *aside, const events *queue, const lope_allocator *memory) {
  aside->mark = (events_mark){0};
  return memory_reserve(memory, &aside->bytes, &aside->capacity, queue->capacity, 1);
}

void events_join(events *queue, const events *aside, events_mark from, events_mark to) {
  header head;
  for (size_t at = from.written; at < to.written; at += head.size) {
    memcpy(&head, aside->bytes + at, sizeof head);
    if (!is_first(queue, head.once)) continue;
    writer out = {queue->bytes, queue->mark.written, limit_for(queue, head.type)};
    put(&out, aside->bytes + at, head.size);
    if (out.at > out.end)
      queue->mark.dropped++;
    else
      queue->mark.written = out.at;
  }
  queue->mark.dropped += to.dropped - from.dropped;
}

static const char *take_string(const unsigned char **at) {
  const char *string = (const char *)*at;
  *at += strlen(string) + 1;
  return string;
}

static lope_field take_field(const unsigned char **at) {
  lope_field field = {.name = take_string(at)};
  field.value.type = *(*at)++;
  if (field.value.type == LOPE_STRING) {
    field.value.string = take_string(at);
  } else {
    memcpy(&field.value.vector, *at, value_size(field.value.type));
    *at += value_size(field.value.type);
  }
  return field;
}

static const lope_event *report_overflow(events *queue, uint64_t tick) {
  queue->current_values[0] = (lope_field){"dropped", {.type = LOPE_NUMBER, .number = (double)queue->mark.dropped}};
  queue->current = (lope_event){.type = LOPE_EVENT_OVERFLOW,
                                .tick = tick,
                                .message = "the event queue was full, so later events were dropped: read it more often",
                                .values = queue->current_values,
                                .value_count = 1};
  queue->mark.dropped = 0;
  return &queue->current;
}

const lope_event *events_next(events *queue, uint64_t tick) {
  if (queue->read == queue->mark.written) {
    events_compact(queue);
    return queue->mark.dropped ? report_overflow(queue, tick) : NULL;
  }
  header head;
  memcpy(&head, queue->bytes + queue->read, sizeof head);
  const unsigned char *at = queue->bytes + queue->read + sizeof head;
  queue->read += head.size;
  lope_event *event = &queue->current;
  *event = (lope_event){.type = head.type,
                        .tick = head.tick,
                        .character = {head.character},
                        .collider = {head.collider},
                        .volume = {head.volume},
                        .values = queue->current_values,
                        .value_count = head.value_count,
                        .surface = head.surface};
  if (head.has_name) event->name = take_string(&at);
  if (head.has_message) event->message = take_string(&at);
  for (int i = 0; i < head.value_count; i++) queue->current_values[i] = take_field(&at);
  return event;
}

void events_compact(events *queue) {
  if (queue->read == 0) return;
  memmove(queue->bytes, queue->bytes + queue->read, queue->mark.written - queue->read);
  queue->mark.written -= queue->read;
  queue->read = 0;
}

// A print is the only kind of notify that has a message.
static bool is_print(const header *head) { return head->type == LOPE_EVENT_NOTIFY && head->has_message; }

void events_take_back(events *queue, events_mark mark, bool keep_prints) {
  header head;
  for (size_t at = mark.written; at < queue->mark.written; at += head.size) {
    memcpy(&head, queue->bytes + at, sizeof head);
    if (!is_report(head.type) && !(keep_prints && is_print(&head))) continue;
    memmove(queue->bytes + mark.written, queue->bytes + at, head.size);
    mark.written += head.size;
  }
  queue->mark = mark;
}
