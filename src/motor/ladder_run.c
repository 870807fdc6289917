// A ladder as a climber finds it: its run of sections, the way past the rims of hatches, and the floors along it.
#include "motor/ladder_run.h"

#include "character/character.h"

// Sections are one ladder across a gap of a rung, this far out of line, and turned by up to 25 degrees.
#define JOINT_GAP_METRES 0.3
#define JOINT_OFFSET_METRES 0.25f
#define JOINT_COSINE 0.9f

// The rails may stand this far above the deck, as those of real ladders do.
#define OVERSHOOT_METRES 1.25

#define SOUNDING_METRES 0.1f  // between the rays that look for a floor's rim
#define SURVEY_METRES 0.3     // between the heights at which a run is searched for floors
#define THREADING_SHARE 0.125 // of the radius: a longer move that a rim turns aside goes further than it must

// A rim that is within half a radius of straight under the foot is not slipped past.
#define HELD_Y 0.87f

// ---- Sections

static double top_of(const collide_ladder *ladder) { return ladder->position.y + ladder->height; }

static bool stands_on(const collide_ladder *upper, const collide_ladder *lower) {
  return upper->position.y > lower->position.y && top_of(upper) > top_of(lower) &&
         upper->position.y <= top_of(lower) + JOINT_GAP_METRES &&
         vec_flat_length(point_between(lower->position, upper->position)) <= JOINT_OFFSET_METRES &&
         glms_vec3_dot(body_forward((float)upper->yaw), body_forward((float)lower->yaw)) >= JOINT_COSINE;
}

static bool next_section(const solver_context *context, const collide_ladder *section, bool upward,
                         collide_ladder *next) {
  // A column of cells is found only where it is the nearest, so one of those is looked for from just beyond the end.
  double beyond = section->id == COLLIDE_CELL_LADDER ? JOINT_GAP_METRES / 2 : 0;
  lope_vec3 end = {section->position.x, upward ? top_of(section) + beyond : section->position.y - beyond,
                   section->position.z};
  for (next->id = 0;
       collide_next_ladder(context->scene, context->frame, end, JOINT_GAP_METRES + JOINT_OFFSET_METRES, next);)
    if (upward ? stands_on(next, section) : stands_on(section, next)) return true;
  return false;
}

static collide_ladder section_at(const solver_context *context, collide_ladder section, double y) {
  bool upward = y > top_of(&section);
  while (upward ? y > top_of(&section) : y < section.position.y) {
    collide_ladder next;
    // Within a joint's gap the section in hand is kept.
    if (!next_section(context, &section, upward, &next) || (upward ? y < next.position.y : y > top_of(&next))) break;
    section = next;
  }
  return section;
}

collide_ladder motor_ladder_run(const solver_context *context, const collide_ladder *section, double y) {
  collide_ladder lowest = section_at(context, *section, -HUGE_VAL), highest = section_at(context, *section, HUGE_VAL);
  collide_ladder run = section_at(context, *section, y);
  run.position.y = lowest.position.y;
  run.height = highest.position.y - lowest.position.y + highest.height;
  return run;
}

vec3s motor_ladder_heading(const collide_ladder *run, motor_side side) {
  vec3s heading = body_forward((float)run->yaw);
  for (int turns = 0; turns < (int)side; turns++) heading = vec_new(heading.z, 0, -heading.x);
  return heading;
}

lope_vec3 motor_ladder_hang(const collide_ladder *run, float radius, double up) {
  vec3s out = glms_vec3_scale(motor_ladder_heading(run, MOTOR_BEHIND), radius + MOTOR_HANG_GAP_METRES);
  lope_vec3 place = point_offset(run->position, out);
  place.y += up;
  return place;
}

motor_ladder_levels motor_ladder_levels_of(const collide_ladder *run, const solver_hull *hull) {
  double slack = (double)hull->step_height + 0.05;
  double lowest = run->height - bounds_greater(bounds_lesser(OVERSHOOT_METRES, run->height / 2), slack);
  return (motor_ladder_levels){.first = bounds_lesser(lowest, slack + 2 * (double)hull->radius),
                               .lowest = lowest,
                               .highest = run->height + slack};
}

// ---- Hatches and floors

bool motor_ladder_thread(const solver_context *context, const solver_hull *hull, lope_vec3 *feet, double rise) {
  solver_body body = {.position = *feet};
  double stride = THREADING_SHARE * (double)hull->radius;
  for (int moves = 64 + (int)(fabs(rise) / stride); moves > 0; moves--) {
    double from_y = body.position.y, left = feet->y + rise - from_y;
    if (fabs(left) < 1e-3) {
      *feet = body.position;
      return true;
    }
    solver_report report = {0};
    solver_move(context, hull, &body, SOLVER_FLY, vec_new(0, (float)bounds_clamp(left, -stride, stride), 0), &report);
    if (body.position.y == from_y || vec_flat_length(point_between(*feet, body.position)) > hull->radius / 2) break;
  }
  return false;
}

static bool is_level(const solver_hull *hull, vec3s normal) { return normal.y >= glm_max(hull->min_ground_y, 0.9f); }

static bool plan_step(const solver_context *context, const solver_hull *hull, lope_vec3 feet, lope_vec3 floor,
                      motor_route *route) {
  // From high enough to clear a floor that slopes as much as a level one may.
  float lift = 0.02f + hull->radius * 0.6f;
  solver_hit deck;
  if (!motor_lower_hull(context, hull, point_offset(floor, vec_new(0, 0.02f, 0)), lift, &deck) &&
      !motor_lower_hull(context, hull, point_offset(floor, vec_new(0, lift, 0)), lift + 0.02f, &deck))
    return false;
  *route = (motor_route){feet, feet, feet, deck.position, deck.position};
  route->over_front.y = route->over_back.y = bounds_greater(feet.y, deck.position.y + 0.02);
  return is_level(hull, deck.normal) && motor_route_is_clear(context, hull, route);
}

bool motor_ladder_step_off(const solver_context *context, const solver_hull *hull, lope_vec3 feet, vec3s heading,
                           double low_y, double high_y, motor_route *route) {
  for (int i = 0; (float)i * SOUNDING_METRES <= MOTOR_LADDER_STEP_METRES && low_y < high_y; i++) {
    lope_vec3 above = point_offset(feet, glms_vec3_scale(heading, hull->radius + 0.02f + (float)i * SOUNDING_METRES));
    above.y = high_y;
    lope_hit rim;
    if (!solver_raycast(context, above, (lope_vec3){0, low_y - high_y, 0}, &rim) ||
        !is_level(hull, vec_narrow(rim.normal)))
      continue;
    // Well clear of the rim, if the floor is deep enough.
    return plan_step(context, hull, feet, point_offset(rim.position, glms_vec3_scale(heading, hull->radius)), route) ||
           plan_step(context, hull, feet, rim.position, route);
  }
  return false;
}

// The height of a one-way top that stops a climber who comes down from `y` to the feet, or else -HUGE_VAL.
static double one_way_top(const solver_context *context, const solver_hull *hull, lope_vec3 feet, double y) {
  // The round foot meets a rim from a little lower.
  float drop = (float)(y - feet.y) + hull->radius / 2;
  solver_hit top;
  if (!solver_sweep(context, hull, (lope_vec3){feet.x, y, feet.z}, vec_new(0, -drop, 0), &top) || top.normal.y < HELD_Y)
    return -HUGE_VAL;
  const collide_collider *collider = collide_find(context->scene, top.collider);
  return collider && collide_is_one_way(collider, top.surface) ? top.point.y : -HUGE_VAL;
}

void motor_ladder_each_exit(const solver_context *context, const solver_hull *hull, const collide_ladder *section,
                            motor_ladder_visitor *visit, void *user) {
  collide_ladder run = motor_ladder_run(context, section, -HUGE_VAL);
  motor_ladder_levels levels = motor_ladder_levels_of(&run, hull);
  double foot_y = run.position.y, last_hold_y = top_of(&run) - (double)hull->radius, lowest_y = -HUGE_VAL;
  collide_ladder held = section_at(context, *section, -HUGE_VAL);
  // The foot may be sunk in the ground, and the rungs in their wall.
  solver_body body = {0};
  solver_place(&body, motor_ladder_hang(&run, hull->radius, hull->radius));
  solver_report report = {0};
  solver_settle(context, hull, &body, &report);
  for (double low = levels.first; low < levels.highest && !report.stuck;) {
    // The bands meet off the round heights that floors are built at.
    double high = bounds_lesser(low + SURVEY_METRES + 1e-3, levels.highest);
    double y = bounds_lesser(foot_y + low - (double)hull->radius, last_hold_y);
    held = section_at(context, held, y);
    vec3s off_line = vec_flat(point_between(body.position, motor_ladder_hang(&held, hull->radius, 0)));
    solver_move(context, hull, &body, SOLVER_FLY, off_line, &report);
    if (y > body.position.y) lowest_y = bounds_greater(lowest_y, one_way_top(context, hull, body.position, y));
    if (y > body.position.y && !motor_ladder_thread(context, hull, &body.position, y - body.position.y)) return;
    static const motor_side sides[] = {MOTOR_LEFT, MOTOR_RIGHT, MOTOR_AHEAD, MOTOR_BEHIND};
    bool beside = false;
    for (int i = 0; i < MOTOR_SIDE_COUNT; i++) {
      vec3s heading = motor_ladder_heading(&held, sides[i]);
      motor_route route;
      if (!motor_ladder_step_off(context, hull, body.position, heading, foot_y + low, foot_y + high, &route)) continue;
      // Short of the deck the stick ahead climbs on, and to the side takes a floor that is there first.
      if (sides[i] == MOTOR_AHEAD && beside && route.end.y - foot_y < levels.lowest) continue;
      beside = true;
      // A floor that covers the way down has no rim to get on from, so only the front of the rungs is left. One who
      // gets on from beyond them may swing out past an overhang.
      vec3s out = glms_vec3_scale(heading, sides[i] == MOTOR_AHEAD ? -LADDER_GRAB_METRES : 0);
      double cover_y = one_way_top(context, hull, point_offset(body.position, out), route.over_back.y);
      bool leads_back = cover_y == -HUGE_VAL || sides[i] == MOTOR_BEHIND;
      visit(user, (motor_ladder_exit){route.end, heading, leads_back, bounds_greater(lowest_y, cover_y)});
    }
    low = high;
  }
}
