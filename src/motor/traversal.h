// Traversal: the probe measures a ledge, the pack's chooser names an action, and the body follows a route over it.
#ifndef LOPE_MOTOR_TRAVERSAL_H
#define LOPE_MOTOR_TRAVERSAL_H

#include "motor/ledge.h"
#include "motor/motions.h"
#include "motor/route.h"

// An ending that the obstacle does not offer gives way to the next: no floor, beyond; no back ledge, on top.
typedef enum motor_ending {
  MOTOR_ENDS_ANYWHERE, // on top where there is room to stand, and otherwise behind
  MOTOR_ENDS_BEHIND,   // on the floor there
  MOTOR_ENDS_BEYOND,   // falling
  MOTOR_ENDS_ON_TOP,
} motor_ending;

// Their names, and those of the eases, in order and ending in NULL.
extern const char *const motor_ending_names[];
extern const char *const motor_ease_names[];

// A row's outputs of the same names override these.
typedef struct motor_action {
  const char *name;
  motor_ending ends;
  motor_ease ease;
  float seconds;    // from take-off to the end
  float keep_speed; // the share of its speed that the body leaves with
  float leap;       // seconds of its speed by which it takes off before the face, and lands behind the back
  float clearance;  // over the top, where there is room
} motor_action;

typedef struct motor_traversal_settings {
  int chooser;
  motor_probe_settings probe;
  const motor_action *actions;
  int action_count;
  motor_action other;       // for a row whose action is none of those
  float min_approach_speed; // on the way to the take-off
} motor_traversal_settings;

extern const motion_type motor_traversal_motion;

// The pack's main traversal: the first that a button's press tries, or else the first by name; or NULL.
const motor_traversal_settings *motor_find_traversal(const ruleset *rules);

typedef struct motor_traversal {
  motor_ledge ledge;
  const char *row, *clip; // the clip is the row's `animation`, or NULL
  motor_action action;    // with the row's overrides, and the ending that the obstacle allows
  motor_route route;      // `motor_route_path` gives its points
  float approach_seconds;
  float exit_speed;
} motor_traversal;

// Probes, asks the chooser, and finds a route that is clear from end to end. It changes nothing, and uses the actor
// only for its rules and tags. `why`, which may be NULL, gets the reason for a refusal.
bool motor_plan_traversal(const actor *a, const motor_traversal_settings *settings, const motor_stance *stance,
                          motor_traversal *plan, text *why);

#endif
