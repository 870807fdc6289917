// The envelope of every packet, and the small codings that their contents share.
//
// A packet is the CRC-32 of the rest, the protocol's version, its kind, and the session; then what its kind holds.
// That much, and a goodbye, are the same in every version, so that two versions can tell each other that they differ.
#ifndef LOPE_NET_WIRE_H
#define LOPE_NET_WIRE_H

#include "base/bytes.h"
#include "base/slots.h"

// Raise it with any change to what a packet means, the table in character/fields.c included.
#define WIRE_VERSION 3

// A client's table of characters is as long as the highest slot that it is told of.
#define WIRE_MAX_CHARACTERS 65536u

// Exact as a double, with room for sums.
#define WIRE_MAX_TICK ((uint64_t)1 << 48)

typedef enum wire_kind {
  WIRE_GOODBYE,  // the reason
  WIRE_HELLO,    // from a client that is not yet playing: its stamp, how much of the stream it has, and its setup
  WIRE_COMMANDS, // the same, with its newest snapshot and its latest commands in place of its rules
  WIRE_UPDATE,   // from a server: a piece of the stream, and perhaps a snapshot
} wire_kind;

// What starts a message of the server's stream.
typedef enum wire_message {
  WIRE_RULES,
  WIRE_EVENT,
  WIRE_APPEAR,
  WIRE_DISAPPEAR,
  WIRE_LARGE_SNAPSHOT, // one that no packet can hold
  WIRE_LEVEL,          // its summary, whenever that changes
  WIRE_THING,          // introduces an id, ahead of its first use
} wire_message;

typedef struct wire_header {
  uint8_t version, kind;
  uint16_t session; // the server's choice, which tells this connection from earlier ones; 0 until a client knows it
} wire_header;

// Empties `out` and starts a packet in it.
void wire_begin(bytes_writer *out, wire_kind kind, uint16_t session);
void wire_seal(bytes_writer *out);

// False when the checksum is wrong. Leaves the reader at the contents.
bool wire_open(bytes_reader *in, wire_header *header);

void wire_put_signed(bytes_writer *out, int64_t number);
int64_t wire_get_signed(bytes_reader *in, uint64_t most);

void wire_put_character(bytes_writer *out, uint32_t id);
uint32_t wire_get_character(bytes_reader *in);

// An angle as a share of a turn, in `bits` bits.
uint32_t wire_from_angle(double radians, int bits);
float wire_to_angle(uint64_t share, int bits);

// The number nearest to `near` that ends in these 16 bits.
static inline int64_t wire_widen(uint64_t low, uint64_t near) { return (int64_t)near + (int16_t)(low - near); }

// To the nearest of so many steps in a unit.
void wire_put_vector(bytes_writer *out, lope_vec3 vector, double steps);
lope_vec3 wire_get_vector(bytes_reader *in, double steps, double most);

#endif
