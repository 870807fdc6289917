// What a character remembers of its way to a destination. All zero is no task. It holds places, never a polygon, so it
// survives a new navmesh, a save and a reload as it is.
#ifndef LOPE_CHARACTER_TASK_RECORD_H
#define LOPE_CHARACTER_TASK_RECORD_H

#include "base/vec.h"

#define TASK_WAYPOINTS 4
#define TASK_AVOIDED_LINKS 6
#define TASK_RESULT_BITS 4
#define TASK_RESULTS_KEPT 8

typedef enum task_stage {
  TASK_NONE,
  TASK_WALKING,
  TASK_BACKING_OFF, // before a retry
  TASK_AT_LINK,     // pushing into it
  TASK_ON_LINK,
} task_stage;

typedef enum task_side { TASK_STRAIGHT_ON, TASK_BY_THE_RIGHT, TASK_BY_THE_LEFT } task_side;

// What `part` holds. From TASK_FIRST_COMPONENT up, it is one of the object's components and sockets.
enum { TASK_WHOLE_OBJECT, TASK_OWN_POSITION, TASK_FIRST_COMPONENT };

// Once a walker has set out on a link by a move, its `link` is this plus the number of its leap, and `held_up` is the
// crossing's clock.
#define TASK_FIRST_LEAP (LOPE_LINK_MOVE + 2)
#define TASK_MOST_LEAPS 16

typedef struct character_task {
  uint8_t stage;
  uint8_t waypoint_count;
  uint8_t link;     // the `lope_link_kind` that starts at the last waypoint, plus 1; or 0
  uint8_t retries;  // since it last got on well
  uint8_t setbacks; // in all: retries, failed links and ways that grew longer
  uint8_t gains;    // marks of progress since the last retry
  bool chasing;     // the goal had moved when it was last resolved
  bool waiting;     // for the escortee

  // These outlast the task.
  uint32_t serial;                      // of the latest one
  uint32_t results;                     // the codes of the latest few, the newest in the lowest bits
  uint16_t avoided[TASK_AVOIDED_LINKS]; // keys of links that failed, the newest first
  uint32_t object;
  uint16_t part, point; // `point` counts from 1
  float radius;
  lope_vec3 goal;

  uint32_t escortee;
  vec3s waypoints[TASK_WAYPOINTS], link_end; // from the goal
  float link_yaw;
  float beyond; // metres from the last waypoint on
  float best;   // the fewest metres that have been left to go, since it was last set back
  float record; // and in the whole task

  // Ticks.
  uint32_t resolve_in, stalled, held_up, lagged;
  uint16_t fruitless; // since it beat its record, or the queue that it is in moved
  uint16_t overdue;   // for which its backlog has kept it from planning

  uint16_t backlog; // of baking that edits near its way may have caused, in sixteenths of a tile

  // Among other solid characters.
  uint16_t rank;   // the lower has the right of way
  uint8_t age;     // in seconds, from 1
  uint8_t side;    // the `task_side` by which it is going round someone
  bool has_turn;   // at the link
  uint8_t pressed; // 1 if it made room in the last tick, and 1 more for each tick that it could not move; or 0
} character_task;

// Whether the way ends at a link of this kind. One by a move counts only until the walker sets out on it.
static inline bool task_link_is(const character_task *task, lope_link_kind kind) { return task->link == kind + 1; }

#endif
