// Messages that arrive once and in order, carried as pieces of packets that may not.
#ifndef LOPE_NET_STREAM_H
#define LOPE_NET_STREAM_H

#include "net/wire.h"

// How far the sender may run ahead of what was acknowledged. It is under 2^15, so 16 bits name any place in it.
#define STREAM_WINDOW_BYTES 16384u
#define STREAM_MAX_BYTES ((size_t)32 << 20)

// Starts as `{.queue.memory = allocator}`.
typedef struct stream_sender {
  bytes_writer queue; // all from `acknowledged` on
  uint64_t acknowledged;
  size_t cursor, furthest; // in the queue: the next byte to send, and one past the last that ever was
  uint32_t waited;         // ticks since the receiver was last seen to advance
  uint32_t wary;           // ticks for which the link still counts as one that loses packets
  size_t echoed, echo_end; // in the queue: what has been sent once in an earlier tick, and is to go a second time
} stream_sender;

void stream_add(stream_sender *stream, const bytes_writer *message);

// How much has ever been added.
static inline uint64_t stream_length(const stream_sender *stream) { return stream->acknowledged + stream->queue.size; }

// Takes the low 16 bits of how much has arrived.
void stream_acknowledge(stream_sender *stream, uint64_t low);

// Counts a tick. After `patience` of them with no progress, what is outstanding goes again.
void stream_wait(stream_sender *stream, uint32_t patience);

size_t stream_unsent(const stream_sender *stream);

// A piece of at most `most` bytes, which may be empty.
void stream_write_piece(stream_sender *stream, bytes_writer *out, size_t most);

// One lost piece holds up all that follow it for a round trip. A busy stream would always have lost one, so on a link
// that loses any, it sends everything twice. This is such a second piece.
static inline bool stream_has_echo(const stream_sender *stream) { return stream->echoed < stream->echo_end; }
void stream_write_echo(stream_sender *stream, bytes_writer *out, size_t most);

// Starts as `{.ready.memory = allocator}`.
typedef struct stream_receiver {
  bytes_writer ready; // what has come in order
  size_t read;        // of that
  uint64_t arrived;
  unsigned char window[STREAM_WINDOW_BYTES]; // what has come early
  uint64_t filled[STREAM_WINDOW_BYTES / 64];
} stream_receiver;

void stream_read_piece(stream_receiver *stream, bytes_reader *in);

// The next whole message, which lasts until the next piece is read.
bool stream_next(stream_receiver *stream, bytes_reader *message);

#endif
