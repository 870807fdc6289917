// The ledge probe: finds and measures what stands in a body's way, by tracing alone. It changes nothing.
#ifndef LOPE_MOTOR_LEDGE_H
#define LOPE_MOTOR_LEDGE_H

#include "character/actor.h"

typedef struct motor_probe_settings {
  float rest_reach, full_reach; // ahead of the hull, at rest and from `full_reach_speed` up
  float full_reach_speed;
  float max_height;
  float max_depth;           // a deeper top has no back ledge
  float floor_drop;          // a floor behind counts down to this far below the feet
  float min_facing;          // the cosine of the widest angle at which a face may be met
  const char *forbidden_tag; // of colliders that have no ledges; or NULL
} motor_probe_settings;

// Who is looking, and from where.
typedef struct motor_stance {
  const solver_context *context;
  solver_hull hull;
  solver_body body;
  vec3s heading; // level, and 1 long
  float speed;   // along it
  bool swimming; // then heights are taken from `surface_y`
  double surface_y;
} motor_stance;

// The character as it is, heading where the stick points, or else where it faces.
motor_stance motor_stance_of(const actor *a);

// The character as it would be with its feet at `position`: on the ground, if that is where they are.
motor_stance motor_stance_at(const actor *a, lope_vec3 position, vec3s heading, float speed);

// The four lengths are rounded to millimetres, so that a box exactly as high as a chooser's limit is within it.
typedef struct motor_ledge {
  uint32_t collider;
  double height;   // above the ground at its foot, the feet of a body in the air, or the surface for a swimmer
  double distance; // from the hull to the face, square to it
  double depth;    // of the top, up to `max_depth`
  double headroom; // above the front ledge, up to twice the hull's height
  vec3s inward;    // level, square to the face and into it
  lope_vec3 front, back, floor, stand;
  bool has_back;      // the top ends in a drop, at `back`
  bool has_floor;     // behind it, where the feet would be at `floor`
  bool has_stand;     // the hull can rest on top, with its feet at `stand`
  bool room_to_stand; // and the top is as deep as the hull is wide

  // For planning a way over.
  lope_vec3 against; // the feet, when the hull meets the face
  bool stops_walker; // then it is a real obstacle; a hull in the air may be touching a stair
  double base_y;     // what `height` is taken from
  double crest_y;    // the highest point of the top
  double overhang;   // how far the face leans out over `against`, beyond the hull's radius
} motor_ledge;

// How far ahead of the hull the probe looks.
float motor_probe_reach(const motor_probe_settings *settings, float speed);

// False when there is none in reach; `why`, which may be NULL, then says what there is.
bool motor_probe_ledge(const motor_stance *stance, const motor_probe_settings *settings, motor_ledge *ledge, text *why);

// Where the feet are after walking up to `distance` along the heading. They stop where the ground does.
lope_vec3 motor_walk_ahead(const motor_stance *stance, float distance);

#define MOTOR_LEDGE_COLUMNS 11

// What a chooser is told.
void motor_ledge_columns(const motor_stance *stance, const motor_ledge *ledge, lope_field columns[MOTOR_LEDGE_COLUMNS]);

// ---- ledge_shape.c

// Measures the ledge above a place where the hull, with its feet at `ledge->against`, touches a face.
// `against`, `stops_walker` and `base_y` must be set.
bool motor_measure_ledge(const motor_stance *stance, const motor_probe_settings *settings,
                         const solver_contact *contact, motor_ledge *ledge, text *why);

#endif
