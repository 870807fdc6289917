// The ways in which a player controls a character. A host's calls and a connection's commands both end here.
#ifndef LOPE_NET_CONTROLS_H
#define LOPE_NET_CONTROLS_H

#include "world/world.h"

// The command has been checked, and its buttons are the host's bits.
void controls_command(lope_world *world, world_character *entry, const lope_command *command);

// Starts or ends a state of the character's rules. A refusal, or a value that does not suit its var, is in the world's
// error.
lope_status controls_request(lope_world *world, world_character *entry, const char *state, const lope_field *vars,
                             size_t var_count);
lope_status controls_cancel(lope_world *world, world_character *entry, const char *state);

#endif
