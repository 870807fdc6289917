// A reliable stream of messages.
#include "net/stream.h"

#include <string.h>

#include "base/bits.h"

#define BUSY_BYTES 1500 // outstanding
#define WARY_WAITS 30   // how many times its patience a sender stays wary after a loss

static size_t less(size_t from, size_t amount) { return from > amount ? from - amount : 0; }

static void drop_front(bytes_writer *queue, size_t size) {
  if (size == 0) return;
  memmove(queue->data, queue->data + size, queue->size - size);
  queue->size -= size;
}

void stream_add(stream_sender *stream, const bytes_writer *message) {
  stream->queue.failed |= message->failed;
  bytes_put_block(&stream->queue, message->data, message->size);
}

void stream_acknowledge(stream_sender *stream, uint64_t low) {
  size_t advance = (uint16_t)(low - stream->acknowledged);
  if (advance == 0 || advance > stream->furthest) return;
  drop_front(&stream->queue, advance);
  stream->acknowledged += advance;
  stream->furthest -= advance;
  stream->cursor = less(stream->cursor, advance);
  stream->echoed = less(stream->echoed, advance);
  stream->echo_end = less(stream->echo_end, advance);
  stream->waited = 0;
}

void stream_wait(stream_sender *stream, uint32_t patience) {
  stream->wary -= stream->wary > 0;
  stream->waited = stream->cursor > 0 ? stream->waited + 1 : 0;
  if (stream->waited > patience) {
    stream->cursor = stream->echoed = stream->waited = 0;
    stream->wary = WARY_WAITS * patience;
  }
  stream->echo_end = stream->cursor;
  if (!stream->wary || stream->queue.size < BUSY_BYTES) stream->echoed = stream->echo_end;
}

size_t stream_unsent(const stream_sender *stream) {
  return (stream->queue.size < STREAM_WINDOW_BYTES ? stream->queue.size : STREAM_WINDOW_BYTES) - stream->cursor;
}

// Moves `*from` past the piece.
static void put_piece(const stream_sender *stream, bytes_writer *out, size_t *from, size_t left, size_t most) {
  size_t size = left < most ? left : most;
  bytes_put_count(out, size);
  if (size == 0) return;
  bytes_put_count(out, stream->acknowledged + *from);
  bytes_put(out, stream->queue.data + *from, size);
  *from += size;
}

void stream_write_piece(stream_sender *stream, bytes_writer *out, size_t most) {
  put_piece(stream, out, &stream->cursor, stream_unsent(stream), most);
  if (stream->cursor > stream->furthest) stream->furthest = stream->cursor;
}

void stream_write_echo(stream_sender *stream, bytes_writer *out, size_t most) {
  put_piece(stream, out, &stream->echoed, stream->echo_end - stream->echoed, most);
}

static int place_of(uint64_t offset) { return (int)(offset % STREAM_WINDOW_BYTES); }

void stream_read_piece(stream_receiver *stream, bytes_reader *in) {
  uint64_t size = bytes_get_count(in, LOPE_MAX_PACKET);
  if (size == 0) return;
  uint64_t start = bytes_get_count(in, stream->arrived + STREAM_WINDOW_BYTES - size);
  bytes_reader piece = bytes_take(in, size);
  for (size_t i = 0; i < piece.left; i++) {
    if (start + i < stream->arrived) continue;
    stream->window[place_of(start + i)] = piece.data[i];
    bits_put(stream->filled, place_of(start + i), true);
  }
  drop_front(&stream->ready, stream->read);
  stream->read = 0;
  for (; bits_has(stream->filled, place_of(stream->arrived)); stream->arrived++) {
    bytes_put(&stream->ready, &stream->window[place_of(stream->arrived)], 1);
    bits_put(stream->filled, place_of(stream->arrived), false);
  }
}

bool stream_next(stream_receiver *stream, bytes_reader *message) {
  if (stream->read == stream->ready.size) return false;
  bytes_reader in = bytes_from(stream->ready.data + stream->read, stream->ready.size - stream->read);
  *message = bytes_get_block(&in);
  if (!in.failed) stream->read = stream->ready.size - in.left;
  return !in.failed;
}
