// Looks through a pack without running a tick. Each call loads a copy of its own.
#ifndef LOPE_SCRIPT_CHECK_H
#define LOPE_SCRIPT_CHECK_H

#include "script/script.h"

typedef struct check_listener {
  lope_finding_callback *callback; // may be NULL
  void *user;
} check_listener;

// As lope_rules_check.
lope_status check_pack(const script_def *def, bool with_maps, check_listener listener, lope_error *error);

// As lope_character_list_rules.
lope_status check_list_settings(const script_def *def, check_listener listener, lope_error *error);

#endif
