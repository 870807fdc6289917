// Ladders in a side view.
#include "motor/side_ladder.h"

#include "character/character.h"
#include "collide/ladders.h"
#include "collide/shapes/grid.h"
#include "motor/ladder_run.h"
#include "motor/plane.h"

#define LEAST_PUSH 0.35f // of the stick, up or down
#define CENTRING_SPEED 4.0f
#define DEPTH_METRES 1.0     // that a ladder may stand before or behind the plane
#define HANDS_SHARE 0.8      // of the hull's height: the lowest rung must be under this
#define PLATFORM_METRES 1.08 // a one-way platform this far above the top is still climbed onto
#define END_METRES 0.05      // nearer than this to an end, there is nothing left to climb
#define IN_LINE_METRES 1e-5f
#define DIP_METRES 0.004 // a one-way top that is this far above the feet no longer holds them

typedef struct search {
  const actor *a;
  vec3s along;
  side_ladder best;
} search;

// Rungs that are seen edge on are climbed from beside them. A column of cells is climbed in its middle, wherever its
// rungs are.
static void try_ladder(void *user, const collide_ladder *ladder) {
  search *s = user;
  const character *c = s->a->c;
  float reach = c->radius + MOTOR_HANG_GAP_METRES, inward = glms_vec3_dot(body_forward((float)ladder->yaw), s->along);
  float half = fabsf(inward) < GLM_SQRT1_2f ? (float)ladder->width / 2 : reach;
  if (ladder->id == COLLIDE_CELL_LADDER) {
    const collide_collider *grid = collide_find(s->a->stage->scene, ladder->carrier);
    half = reach =
        glms_vec3_dot(vec_narrow(point_times(collide_grid_of(grid->shape)->cell, grid->scale)), s->along) / 2;
  }
  float off = glms_vec3_dot(point_between(c->body.position, ladder->position), s->along) - inward * reach;
  side_ladder found = {ladder->position.y, ladder->position.y + ladder->height, off, ladder->id, ladder->carrier};
  double feet = c->body.position.y;
  if (fabsf(off) > half + c->radius / 2 || found.foot > feet + HANDS_SHARE * c->height ||
      found.top < feet - PLATFORM_METRES - END_METRES)
    return;
  // Sections in line are one ladder. Of others the nearest wins, whatever order they come in.
  side_ladder *best = &s->best;
  if (best->id && fabsf(off - best->off_middle) < IN_LINE_METRES) {
    double foot = bounds_lesser(best->foot, found.foot);
    if (found.top > best->top) *best = found;
    best->foot = foot;
  } else if (!best->id || fabsf(off) < fabsf(best->off_middle) || (off == -best->off_middle && off > 0)) {
    *best = found;
  }
}

static vec3s along_plane(const actor *a) { return plane_flatten(a->rules->motor.plane, vec_new(1, 0, 1)); }

static lope_vec3 in_line(const actor *a, const side_ladder *ladder, double y) {
  lope_vec3 place = point_offset(a->c->body.position, glms_vec3_scale(along_plane(a), ladder->off_middle));
  return (lope_vec3){place.x, y, place.z};
}

bool side_ladder_find(const actor *a, side_ladder *ladder) {
  const character *c = a->c;
  collide_bounds around =
      bounds_around(c->body.position, (lope_vec3){DEPTH_METRES, PLATFORM_METRES + END_METRES, DEPTH_METRES});
  around.max.y = c->body.position.y + c->height;
  search s = {a, along_plane(a)};
  collide_each_ladder(a->stage->scene, a->solver.frame, around, try_ladder, &s);
  *ladder = s.best;
  if (!ladder->id) return false;
  lope_hit platform;
  if (c->body.position.y + 1 > ladder->top &&
      solver_raycast(&a->solver, in_line(a, ladder, ladder->top + PLATFORM_METRES), (lope_vec3){0, -PLATFORM_METRES, 0},
                     &platform))
    ladder->top = platform.position.y;
  return c->body.position.y < ladder->top + END_METRES;
}

float side_ladder_input(const actor *a) {
  float up = glm_clamp(a->rise, -1, 1);
  return fabsf(up) >= LEAST_PUSH ? up : 0;
}

static bool goes_below(const actor *a, const side_ladder *ladder) {
  solver_hull hull = actor_hull(a);
  double below = a->c->body.position.y - END_METRES;
  return ladder->foot < below && solver_fits(&a->solver, &hull, in_line(a, ladder, below));
}

bool side_ladder_is_wanted(const actor *a, const motor_ladder_settings *settings, side_ladder *ladder) {
  const solver_body *body = &a->c->body;
  float up = side_ladder_input(a);
  if (up == 0 || (body->grounded && actor_has_any(a, settings->no_mount_with)) || !side_ladder_find(a, ladder))
    return false;
  return up > 0 ? body->position.y < ladder->top - END_METRES : body->grounded && goes_below(a, ladder);
}

// Through the one-way top that it stands on, if that is all that is in the way.
static void dip(actor *a) {
  solver_hull hull = actor_hull(a);
  lope_vec3 below = point_offset(a->c->body.position, vec_new(0, -(float)DIP_METRES, 0));
  if (!solver_fits(&a->solver, &hull, below)) return;
  a->c->body.position = below;
  a->c->body.grounded = false;
}

static bool has_floor(const actor *a) {
  solver_hull hull = actor_hull(a);
  solver_hit floor;
  return solver_sweep(&a->solver, &hull, a->c->body.position, vec_new(0, -(float)END_METRES, 0), &floor) &&
         floor.normal.y >= hull.min_ground_y;
}

// How far above the feet a floor lies that the body is pushing toward, if that is within a step; or 0.
static float step_beside(const actor *a) {
  if (!input_wishes(a)) return 0;
  solver_hull hull = actor_hull(a);
  vec3s over = vec_along(vec_new(0, hull.step_height, 0), glms_vec3_normalize(a->wish), hull.radius);
  lope_vec3 start = point_offset(a->c->body.position, over);
  solver_hit floor;
  bool found = solver_fits(&a->solver, &hull, start) &&
               solver_sweep(&a->solver, &hull, start, vec_new(0, -hull.step_height, 0), &floor);
  return found && floor.normal.y >= hull.min_ground_y ? (1 - floor.fraction) * hull.step_height : 0;
}

const char *side_ladder_climb(actor *a, const side_ladder *ladder, float speed, float pace, motion_request *request) {
  solver_body *body = &a->c->body;
  float dt = a->stage->dt, room = (float)(ladder->top - body->position.y);
  bool at_top = room < 1e-4f;
  if (at_top && speed >= 0 && has_floor(a)) return "top";
  if (body->grounded && speed <= 0 && !(speed < 0 && goes_below(a, ladder))) return "bottom";
  if (body->grounded && speed < 0) dip(a);
  if (speed > 0 && speed * dt > room) speed = at_top ? 0 : room / dt;
  float centring = glm_clamp(ladder->off_middle / dt, -CENTRING_SPEED, CENTRING_SPEED);
  body->velocity = speed != 0 ? glms_vec3_scale(along_plane(a), centring) : glms_vec3_scale(a->wish, pace);
  body->velocity.y = speed;
  *request = (motion_request){SOLVER_FLY, glms_vec3_scale(body->velocity, dt)};
  if (speed != 0)
    body->velocity = vec_new(0, speed, 0);
  else
    request->delta.y = glm_min(step_beside(a), pace * dt);
  return NULL;
}
