// A whole move, cut into pieces.
#include "solver/move.h"

#include "solver/escape.h"
#include "solver/open.h"
#include "solver/piece.h"
#include "solver/settle.h"

// A piece that fails is halved, down to this share of the first.
#define SMALLEST_SHARE (1.0 / 40)
// Longer than any tick at the highest speed; it bounds the work for a wild root motion.
#define LONGEST_MOVE_METRES (LOPE_MAX_SPEED / 5)
#define SPARE_PIECES 48
#define LEAST_STEP_METRES 0.02
// A body on top of a head is eased off it by this share of its radius a tick, until the contact is this steep.
#define SLIP_SHARE 0.1
#define SLIP_Y 0.7

typedef struct journey {
  solver_work *work;
  solver_mode mode;
  solver_stance *stance;
  lope_vec3 *velocity;
  solver_report *report;
  lope_vec3 rest;
  lope_vec3 head;
} journey;

typedef enum outcome { MOVED, BLOCKED, TOO_LONG } outcome;

// Only a piece that makes headway is taken, so a body that is pressed into a corner cannot shake.
static outcome judge(lope_vec3 moved, lope_vec3 travel, double length, const solver_piece *piece) {
  double headway = point_dot(moved, travel), slack = 2 * SOLVER_TOLERANCE_METRES;
  bool slight = point_dot(moved, moved) <= slack * slack;
  if (solver_makes_headway(moved, travel, length) && !(slight && piece->planes.count > 1)) return MOVED;
  if (slight) return BLOCKED;
  // A slide too slow to outweigh backing out of the tolerance waits, and gathers speed along the wall.
  return piece->planes.count == 1 && headway > -slack * length ? BLOCKED : TOO_LONG;
}

static outcome try_walk(const journey *j, lope_vec3 travel, double length, solver_piece *piece) {
  const solver_stance *from = j->stance;
  outcome result = TOO_LONG;
  if (solver_walk_piece(j->work, from, travel, solver_piece_limit(length), piece))
    result = judge(solver_level(point_sub(piece->stance.feet, from->feet)), travel, length, piece);
  if (result == MOVED ? piece->stance.grounded : !from->creased) return result;
  solver_piece creased;
  if (!solver_crease_piece(j->work, from, travel, &creased)) return result;
  lope_vec3 moved = solver_level(point_sub(creased.stance.feet, from->feet));
  *piece = creased;
  return judge(moved, travel, length, piece) == MOVED ? MOVED : BLOCKED;
}

static outcome try_air(const journey *j, lope_vec3 travel, double length, solver_piece *piece) {
  lope_vec3 from = j->stance->feet;
  bool found = j->mode == SOLVER_FLY ? solver_slide_piece(j->work, from, travel, solver_piece_limit(length), piece)
                                     : solver_fall_piece(j->work, from, travel, solver_piece_limit(length), piece);
  if (!found) return TOO_LONG;
  return piece->stance.grounded ? MOVED : judge(point_sub(piece->stance.feet, from), travel, length, piece);
}

static void report_first(const journey *j, const solver_planes *planes) {
  for (int i = 0; i < planes->count && glms_vec3_norm2(j->report->first_normal) == 0; i++) {
    if (planes->list[i].normal.y >= j->work->min_ground_y) continue;
    j->report->first_normal = vec_narrow(planes->list[i].normal);
    j->report->hit_place = j->stance->feet;
  }
}

static void report_planes(const journey *j, const solver_planes *planes) {
  report_first(j, planes);
  for (int i = 0; i < planes->count; i++) {
    lope_vec3 normal = planes->list[i].normal;
    if (normal.y >= j->work->min_ground_y) continue;
    if (normal.y < -0.7) {
      j->report->hit_ceiling = true;
    } else {
      j->report->hit_wall = true;
      j->report->wall_normal = vec_narrow(normal);
    }
  }
}

static void clip_velocity(const journey *j, const solver_planes *planes) {
  if (!planes->count) return;
  report_planes(j, planes);
  *j->velocity = solver_planes_clip(planes, *j->velocity);
}

static double gradient_of(lope_vec3 normal) { return point_length(solver_level(normal)) / normal.y; }

static void report_step(const journey *j, const solver_stance *to) {
  const solver_stance *from = j->stance;
  j->report->stair_rise += (float)(to->feet.y - from->feet.y);
  double run = point_length(solver_level(point_sub(to->feet, from->feet)));
  double sloped = (run + j->work->radius) * bounds_greater(gradient_of(from->normal), gradient_of(to->normal));
  double height = to->contact_y - from->contact_y;
  if (fabs(height) > LEAST_STEP_METRES + sloped) j->report->step += (float)height;
}

// Keeps of the planes only the walls, stood upright: the ground takes the fall, and adds no slide.
static void keep_walls(solver_planes *planes, double min_ground_y) {
  int kept = 0;
  for (int i = 0; i < planes->count; i++) {
    lope_vec3 normal = planes->list[i].normal;
    double lean = point_length(solver_level(normal));
    if (normal.y < bounds_lesser(min_ground_y, 0.5) && lean > 0.5)
      planes->list[kept++].normal = point_scale(solver_level(normal), 1 / lean);
  }
  planes->count = kept;
}

static void land(journey *j) {
  j->report->landed = true;
  j->report->landing_speed = (float)bounds_greater(0, -j->velocity->y);
  j->velocity->y = j->rest.y = 0;
}

static void take(journey *j, solver_piece *piece) {
  bool walked = j->stance->grounded;
  if (piece->stepped) report_step(j, &piece->stance);
  *j->stance = piece->stance;
  if (j->work->scratch->nearby.has_one_way) solver_forget_nearby(j->work);
  if (walked) {
    report_first(j, &piece->planes);
    return;
  }
  if (piece->stance.grounded) {
    land(j);
    keep_walls(&piece->planes, j->work->min_ground_y);
  } else if (piece->planes.count) {
    j->rest = solver_planes_clip(&piece->planes, j->rest);
  }
  clip_velocity(j, &piece->planes);
  piece->planes.count = 0;
}

// The body can go no further. A faller that is stopped on its way down has found something to rest on.
static void halt(journey *j, outcome result, solver_piece *piece) {
  solver_stance *stance = j->stance;
  if (!stance->grounded && j->mode != SOLVER_FLY && j->rest.y < 0 &&
      (solver_find_ground(j->work, stance, false) || solver_find_crease(j->work, stance)))
    land(j);
  if (result == TOO_LONG) {
    // With no planes to trust, the way that it was going is what it hit.
    piece->planes.count = 1;
    double length = point_length(j->rest);
    piece->planes.list[0].normal = length > 0 ? point_scale(j->rest, -1 / length) : (lope_vec3){0, 1, 0};
  }
  clip_velocity(j, &piece->planes);
  if (stance->grounded) j->velocity->y = 0;
}

static bool run(journey *j) {
  double length = point_length(j->rest), longest = SOLVER_PIECE_SHARE * j->work->radius;
  double size = bounds_lesser(length, longest), smallest = size * SMALLEST_SHARE;
  bool taken = false;
  solver_piece piece;
  piece.planes.count = 0;
  double allowance = SPARE_PIECES * longest + 4 * length; // each try uses up a full piece of it
  while (length > 0 && allowance > 0) {
    allowance -= longest;
    double share = length <= size ? 1 : 1 / ceil(length / size - 1e-9);
    lope_vec3 travel = point_scale(j->rest, share);
    double span = length * share;
    outcome result = j->stance->grounded ? try_walk(j, travel, span, &piece) : try_air(j, travel, span, &piece);
    if (result == TOO_LONG && span / 2 >= smallest) {
      size = span / 2;
      piece.planes.count = 0;
      continue;
    }
    if (piece.head.y > j->head.y) j->head = piece.head;
    if (result != MOVED) {
      halt(j, result, &piece);
      return taken;
    }
    j->rest = point_sub(j->rest, travel);
    take(j, &piece);
    taken = true;
    if (share == 1) break;
    length = point_length(j->rest);
    size = bounds_lesser(longest, size * 1.5);
  }
  // A walker loses speed only to the walls that it still touches.
  clip_velocity(j, &piece.planes);
  return taken;
}

static bool slip_off_head(const journey *j) {
  lope_vec3 away = solver_level(j->head);
  double lean = point_length(away), length = SLIP_SHARE * j->work->radius;
  away = lean > 1e-3 ? point_scale(away, 1 / lean) : solver_own_direction(j->work);
  lope_vec3 feet = point_add(j->stance->feet, point_scale(away, length));
  if (!solver_is_free(j->work, feet)) return false;
  j->stance->feet = feet;
  return true;
}

bool solver_travel(solver_work *work, solver_mode mode, lope_vec3 delta, solver_stance *stance, lope_vec3 *velocity,
                   solver_report *report) {
  if (mode != SOLVER_WALK) stance->grounded = false;
  if (stance->grounded) delta.y = 0;
  double squared = point_dot(delta, delta);
  if (squared > LONGEST_MOVE_METRES * LONGEST_MOVE_METRES)
    delta = point_scale(delta, LONGEST_MOVE_METRES / sqrt(squared));
  journey j = {work, mode, stance, velocity, report, delta, {0, 0, 0}};
  bool taken = run(&j);
  if (mode != SOLVER_FLY && !stance->grounded && j.head.y > SLIP_Y) taken |= slip_off_head(&j);
  return taken;
}

static void end_flight(solver_work *work, const solver_body *body, solver_stance *stance, solver_report *report) {
  if (!solver_find_ground(work, stance, false) || body->grounded) return;
  report->landed = true;
  report->landing_speed = body->velocity.y < 0 ? -body->velocity.y : 0;
}

// Returns whether it went anywhere.
OUT_OF_LINE static bool move_in_pieces(solver_work *work, solver_mode mode, double x, double y, double z,
                                       solver_body *body, solver_report *report) {
  lope_vec3 wanted = {x, y, z};
  if ((body->flags & SOLVER_PINNED) && !solver_shrink_to_fit(work, body->position)) {
    body->velocity = vec_new(0, 0, 0);
    return false;
  }
  solver_stance stance = solver_stance_of(body);
  work->stance = &stance;
  lope_vec3 velocity = vec_widen(body->velocity);
  solver_report before = *report;
  bool taken = solver_travel(work, mode, wanted, &stance, &velocity, report);
  if (mode == SOLVER_FLY && wanted.y <= 0) end_flight(work, body, &stance, report);
  work->stance = NULL;
  if (work->cache) work->cache->hindered = report->hit_wall;
  if (work->scratch->failed) {
    *report = before;
    return false;
  }
  solver_take_stance(body, &stance);
  body->velocity = vec_narrow(velocity);
  return taken;
}

// It takes plain numbers: a vector would reach it through memory, in a way that stalls the processor.
OUT_OF_LINE ALL_IN_LINE static void move_by(const solver_context *context, const solver_hull *hull, solver_body *body,
                                            solver_mode mode, double x, double y, double z, solver_report *report) {
  if (RARELY(body->flags & SOLVER_PLACED)) solver_settle(context, hull, body, report);
  // The parts come from floats, so their sum cannot overflow.
  double level = fabs(x) + fabs(z), whole = level + fabs(y);
  if (RARELY(!(whole < HUGE_VAL) || (level <= 0 && (whole <= 0 || (mode == SOLVER_WALK && body->grounded))))) return;
  solver_work work;
  solver_begin_in(&work, context, hull, body->position);
  work.moves_cache = true;
  work.body = body;
  bool taken = solver_move_in_open(&work, mode, (lope_vec3){x, y, z}, body) ||
               move_in_pieces(&work, mode, x, y, z, body, report);
  if (RARELY(work.crowded) && !work.scratch->failed) body->flags |= SOLVER_CROWDED;
  // Which one-way faces count depends on where a move starts, so the next may meet others than this one did.
  if (taken && !(body->flags & SOLVER_PINNED) && !work.scratch->nearby.has_one_way)
    solver_note_settled(context, hull, body, false);
}

void solver_move(const solver_context *context, const solver_hull *hull, solver_body *body, solver_mode mode,
                 vec3s delta, solver_report *report) {
  move_by(context, hull, body, mode, delta.x, delta.y, delta.z, report);
}
