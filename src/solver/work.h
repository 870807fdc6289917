// What the parts of the solver share during one call: the hull, where it stands, and the shapes around it.
#ifndef LOPE_SOLVER_WORK_H
#define LOPE_SOLVER_WORK_H

#include "base/hints.h"
#include "collide/face.h"
#include "solver/solver.h"

// An overlap no deeper than this is none.
#define SOLVER_TOLERANCE_METRES 5e-5
// A surface no further from the hull than this touches it.
#define SOLVER_TOUCH_METRES 2e-3
// A normal whose Y is below this belongs to a wall or a ceiling, which holds nothing up.
#define SOLVER_UPWARD_Y 0.01

// A body's flags.
enum {
  SOLVER_PLACED = 1,  // put here by the host, and not yet settled
  SOLVER_CREASED = 2, // held up by a crease rather than by ground
  SOLVER_PINNED = 4,  // overlapping, with no way out
  SOLVER_CROWDED = 8, // may overlap another character
  SOLVER_WADING = 16, // on its way out through a crowd that hemmed it in
  SOLVER_VEERED = 32, // wading the opposite way, since the scene barred the first
};

// A triangle in the body's frame. Its normal does not point down.
typedef struct solver_face {
  const collide_face *shape;
  uint32_t collider, surface;
} solver_face;

// Another character: an axis, and how near to it ours may come.
typedef struct solver_pillar {
  double x, z, low, high;
  double lean_x, lean_z; // from its low end to its high end; 0 when its up is ours
  double reach;
  double overlap; // how much nearer than the two hulls allow that is, because they started so
  uint32_t id;
} solver_pillar;

// Everything that meets `covered`, in an order that no cache or history changes. A cache does change which other faces
// come along, so whoever asks a question first covers all that could bear on the answer.
typedef struct solver_nearby {
  collide_bounds covered;
  solver_face *faces;
  solver_pillar *pillars;
  collide_face *posed; // holds the faces that their mesh does not have in the body's frame
  size_t face_count, face_capacity, pillar_count, pillar_capacity, posed_count, posed_capacity;
  bool has_one_way; // some faces were kept or left out by where the body is
} solver_nearby;

struct solver_scratch {
  const lope_allocator *memory;
  solver_nearby nearby; // around the hull
  solver_nearby probed; // along a ray that leaves those bounds
  uint32_t *slots;
  size_t slot_count, slot_capacity;
  double last_ground_y, last_gradient;
  bool failed, failed_before; // an allocation, in this call and in an earlier one
};

// A body's place and what holds it up, while a call works on them.
typedef struct solver_stance {
  lope_vec3 feet;
  lope_vec3 normal;
  double contact_y;
  uint32_t ground;
  bool grounded, creased;
} solver_stance;

typedef struct solver_work {
  const collide_scene *scene;
  solver_scratch *scratch;
  solver_cache *cache;
  const solver_crowd *crowd;
  const collide_filter *filter;
  solver_intruders *intruders;
  const lope_quat *frame;
  const solver_body *body;     // as it was before this step, which decides what is one-way to it; NULL for a mere query
  const solver_stance *stance; // in a move, where the last piece ended, which then decides that; otherwise NULL
  uint32_t self, carrier;
  char axis;
  bool riding;      // `body` is as it was before the colliders moved
  bool moves_cache; // whether the cache's region should follow these queries
  bool crowded;     // another character was found overlapping the hull at `start`
  lope_vec3 start;
  lope_vec3 last_normal; // of what it last overlapped, behind whose plane nothing need be measured
  double time;           // how far through the tick the moving colliders are taken to be

  // The skin widens the radius and lifts the foot sphere equally: the axis starts one radius above the feet.
  double radius, axis_length;
  bool flat_foot;
  double lift; // how much of the axis a flat foot takes away from below
  double step_height, snap_distance;
  double min_ground_y;
  double max_gradient;              // the rise of the steepest walkable slope over one metre
  double lowest_feet, highest_feet; // for the piece of a walk in hand
} solver_work;

static inline double solver_lift(const solver_work *work) {
  if (!RARELY(work->flat_foot)) return 0;
  return bounds_lesser(work->axis_length, work->radius * (1 / bounds_greater(work->min_ground_y, 0.5) - 1));
}

static inline void solver_size(solver_work *work, double radius, double height, double skin) {
  work->radius = radius + skin;
  work->axis_length = bounds_greater(0, height - 2 * radius - skin);
  work->lift = solver_lift(work);
}

static inline void solver_forget_nearby(solver_work *work) { work->scratch->nearby.covered.min.x = HUGE_VAL; }

// Characters mostly share one slope limit, so the root is taken only when it changes.
static inline double solver_gradient_at(solver_scratch *scratch, double min_ground_y) {
  double y = bounds_greater(min_ground_y, SOLVER_UPWARD_Y);
  if (RARELY(y != scratch->last_ground_y)) {
    scratch->last_ground_y = y;
    scratch->last_gradient = sqrt(1 - y * y) / y;
  }
  return scratch->last_gradient;
}

static inline void solver_begin_in(solver_work *work, const solver_context *context, const solver_hull *hull,
                                   lope_vec3 start) {
  work->scene = context->scene;
  work->scratch = context->scratch;
  work->cache = context->cache;
  work->crowd = context->crowd;
  work->self = context->self;
  work->filter = RARELY(context->filter) ? context->filter : context->scene->filter;
  work->intruders = context->intruders;
  work->frame = context->frame;
  work->body = NULL;
  work->stance = NULL;
  work->carrier = 0;
  work->axis = hull->axis;
  work->riding = work->moves_cache = work->crowded = false;
  work->start = start;
  work->last_normal = (lope_vec3){0, 1, 0};
  work->time = 1;
  // The limits come as floats, and a step or a slope exactly at one is within it.
  work->step_height = (double)hull->step_height + 1e-5;
  work->snap_distance = (double)hull->snap_distance + 1e-5;
  work->min_ground_y = (double)hull->min_ground_y - 1e-5;
  work->flat_foot = hull->flat_foot;
  solver_size(work, hull->radius, hull->height, SOLVER_SKIN_METRES);
  work->max_gradient = solver_gradient_at(work->scratch, work->min_ground_y);
  solver_forget_nearby(work);
  work->scratch->failed_before |= work->scratch->failed;
  work->scratch->failed = false;
}

static inline solver_work solver_begin(const solver_context *context, const solver_hull *hull, lope_vec3 start) {
  solver_work work;
  solver_begin_in(&work, context, hull, start);
  return work;
}

static inline lope_vec3 solver_above(lope_vec3 point, double height) {
  return (lope_vec3){point.x, point.y + height, point.z};
}

static inline lope_vec3 solver_level(lope_vec3 v) { return (lope_vec3){v.x, 0, v.z}; }

static inline lope_vec3 solver_center(const solver_work *work, lope_vec3 feet) {
  return solver_above(feet, work->radius + work->axis_length / 2);
}

static inline collide_bounds solver_hull_bounds(const solver_work *work, lope_vec3 feet, double margin) {
  double reach = work->radius + margin;
  return (collide_bounds){{feet.x - reach, feet.y - margin, feet.z - reach},
                          {feet.x + reach, feet.y + work->radius + work->axis_length + reach, feet.z + reach}};
}

static inline solver_stance solver_stance_of(const solver_body *body) {
  return (solver_stance){body->position,
                         vec_widen(body->ground_normal),
                         body->position.y + (double)body->contact_rise,
                         body->ground,
                         body->grounded,
                         body->grounded && (body->flags & SOLVER_CREASED)};
}

static inline void solver_set_flag(solver_body *body, unsigned flag, bool on) {
  body->flags = (uint8_t)(on ? body->flags | flag : body->flags & ~flag);
}

static inline void solver_take_stance(solver_body *body, const solver_stance *stance) {
  bool grounded = stance->grounded;
  body->position = stance->feet;
  body->grounded = grounded;
  body->ground = grounded ? stance->ground : 0;
  body->ground_normal = grounded ? vec_narrow(stance->normal) : vec_new(0, 0, 0);
  body->contact_rise = grounded ? (float)(stance->contact_y - stance->feet.y) : 0;
  solver_set_flag(body, SOLVER_CREASED, grounded && stance->creased);
}

#endif
