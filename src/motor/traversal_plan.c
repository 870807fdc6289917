// Plans a traversal: from a ledge to a chooser's row, and from the row to a clear route.
#include <string.h>

#include "character/character.h"
#include "motor/traversal.h"

// A shorter walk to the take-off is left out.
#define MIN_APPROACH_METRES 0.05

// The heading is kept across an obstacle when it is at least this square to it; otherwise the body turns.
#define MIN_SLANT_COSINE 0.6f

#define TIGHT_CLEARANCE_METRES 0.02f
#define WIDE_CLEARANCE_METRES 0.25f

// So that a body which ends in the air falls clear of the edge.
#define MIN_FALLING_SPEED 1.0f

const char *const motor_ending_names[] = {"anywhere", "behind", "beyond", "on_top", NULL};
const char *const motor_ease_names[] = {"linear", "in", "out", "in_out", NULL};

const motor_traversal_settings *motor_find_traversal(const ruleset *rules) {
  for (int button = 0; button < ruleset_count(rules, RULESET_BUTTON); button++)
    for (int i = 0; i < rules->buttons[button].press_count; i++) {
      const ruleset_motion *motion = &rules->states[rules->buttons[button].press[i]].motion;
      if (motion->type == &motor_traversal_motion) return motion->settings;
    }
  for (int i = 0; i < ruleset_count(rules, RULESET_STATE); i++)
    if (rules->states[i].motion.type == &motor_traversal_motion) return rules->states[i].motion.settings;
  return NULL;
}

static float row_number(const choice *row, const char *output, float otherwise) {
  const lope_value *value = choose_field(row->outputs, row->output_count, output);
  return value && value->type == LOPE_NUMBER && value->number >= 0 && value->number <= 1000 ? (float)value->number
                                                                                            : otherwise;
}

static int row_option(const choice *row, const char *output, const char *const *options, int otherwise) {
  const char *name = choose_output_name(row, output);
  for (int i = 0; name && options[i]; i++)
    if (strcmp(name, options[i]) == 0) return i;
  return otherwise;
}

static motor_ending possible_ending(motor_ending wanted, const motor_ledge *ledge) {
  if (wanted == MOTOR_ENDS_ANYWHERE) wanted = ledge->room_to_stand ? MOTOR_ENDS_ON_TOP : MOTOR_ENDS_BEHIND;
  if (wanted == MOTOR_ENDS_BEHIND && !ledge->has_floor) wanted = MOTOR_ENDS_BEYOND;
  return ledge->has_back ? wanted : MOTOR_ENDS_ON_TOP;
}

static motor_action read_action(const motor_traversal_settings *settings, const choice *row, const motor_ledge *ledge) {
  const char *name = choose_output_name(row, "action");
  motor_action action = settings->other;
  for (int i = 0; name && i < settings->action_count; i++)
    if (strcmp(name, settings->actions[i].name) == 0) action = settings->actions[i];
  action.name = name ? name : row->row;
  action.ends = possible_ending((motor_ending)row_option(row, "ends", motor_ending_names, (int)action.ends), ledge);
  action.ease = (motor_ease)row_option(row, "ease", motor_ease_names, (int)action.ease);
  action.seconds = row_number(row, "seconds", action.seconds);
  action.keep_speed = row_number(row, "keep_speed", action.keep_speed);
  action.leap = row_number(row, "leap", action.leap);
  action.clearance = row_number(row, "clearance", action.clearance);
  return action;
}

// One way of shaping the route.
typedef struct attempt {
  vec3s across;
  float leap; // metres
  float clearance;
} attempt;

static lope_vec3 moved(lope_vec3 from, vec3s direction, double distance) {
  return point_add(from, point_scale(vec_widen(direction), distance));
}

static lope_vec3 at_height(lope_vec3 place, double y) { return (lope_vec3){place.x, y, place.z}; }

static void shape_rise(const motor_stance *stance, const motor_ledge *ledge, const attempt *shape, lope_vec3 from,
                       double top_y, motor_route *route) {
  double back_off = bounds_greater(ledge->overhang + (double)MOTOR_ROUTE_GAP_METRES, 0);
  route->over_front = at_height(moved(from, ledge->inward, -back_off), top_y + (double)shape->clearance);
  route->start = stance->body.position;
  double ahead = point_dot(point_sub(route->over_front, route->start), vec_widen(stance->heading));
  double walk = ahead < 0 ? ahead : bounds_greater(ahead - (double)shape->leap, 0);
  route->takeoff = fabs(walk) < MIN_APPROACH_METRES ? route->start : motor_walk_ahead(stance, (float)walk);
}

static bool shape_descent(const motor_stance *stance, const motor_probe_settings *probe, const attempt *shape,
                          motor_traversal *plan) {
  const motor_ledge *ledge = &plan->ledge;
  motor_route *route = &plan->route;
  double width = point_dot(point_sub(ledge->back, route->over_front), vec_widen(ledge->inward)) +
                 (double)(stance->hull.radius + MOTOR_ROUTE_GAP_METRES);
  route->over_back =
      moved(route->over_front, shape->across, width / (double)glms_vec3_dot(shape->across, ledge->inward));
  if (plan->action.ends == MOTOR_ENDS_BEYOND) {
    route->end = route->over_back;
    return true;
  }
  lope_vec3 above = moved(route->over_back, shape->across, shape->leap);
  solver_hit floor;
  float drop = (float)(above.y - ledge->base_y) + probe->floor_drop + 0.002f;
  if (!motor_lower_hull(stance->context, &stance->hull, above, drop, &floor)) return false;
  route->end = floor.position;
  return floor.normal.y >= stance->hull.min_ground_y;
}

static bool try_route(const motor_stance *stance, const motor_probe_settings *probe, const attempt *shape,
                      motor_traversal *plan) {
  const motor_ledge *ledge = &plan->ledge;
  motor_route *route = &plan->route;
  if (plan->action.ends == MOTOR_ENDS_ON_TOP) {
    // In line with the place to stand, which may be off to one side.
    double in = point_dot(point_sub(ledge->stand, ledge->against), vec_widen(ledge->inward));
    shape_rise(stance, ledge, shape, moved(ledge->stand, ledge->inward, -in),
               bounds_greater(ledge->front.y, ledge->stand.y), route);
    route->over_back = at_height(ledge->stand, route->over_front.y);
    route->end = ledge->stand;
  } else {
    shape_rise(stance, ledge, shape, ledge->against, ledge->crest_y, route);
    if (!shape_descent(stance, probe, shape, plan)) return false;
  }
  return motor_route_is_clear(stance->context, &stance->hull, route);
}

// The most flowing route first, then ones that need less room, then one that clears an uneven top.
static bool find_route(const motor_stance *stance, const motor_probe_settings *probe, motor_traversal *plan) {
  vec3s inward = plan->ledge.inward;
  float leap = plan->action.leap * stance->speed, square = glms_vec3_dot(stance->heading, inward);
  bool slants = plan->action.ends != MOTOR_ENDS_ON_TOP && square >= MIN_SLANT_COSINE && square < 0.9999f;
  const attempt attempts[] = {
      {stance->heading, leap, plan->action.clearance},
      {inward, leap, plan->action.clearance},
      {inward, 0, TIGHT_CLEARANCE_METRES},
      {inward, 0, WIDE_CLEARANCE_METRES},
  };
  for (size_t i = slants ? 0 : 1; i < sizeof attempts / sizeof *attempts; i++)
    if (try_route(stance, probe, &attempts[i], plan)) return true;
  return false;
}

static void explain_ledge(const lope_field *columns, text *why) {
  text_add(why, "the ledge (");
  for (int i = 0; why && i < MOTOR_LEDGE_COLUMNS; i++) {
    text_add(why, "%s%s ", i ? ", " : "", columns[i].name);
    explain_value(why, &columns[i].value);
  }
  text_add(why, ")");
}

static void set_pace(const motor_traversal_settings *settings, const motor_stance *stance, motor_traversal *plan) {
  float pace = stance->speed > settings->min_approach_speed ? stance->speed : settings->min_approach_speed;
  plan->approach_seconds = vec_flat_length(point_between(plan->route.start, plan->route.takeoff)) / pace;
  plan->exit_speed = stance->speed * plan->action.keep_speed;
  if (plan->action.ends == MOTOR_ENDS_BEYOND && plan->exit_speed < MIN_FALLING_SPEED)
    plan->exit_speed = MIN_FALLING_SPEED;
}

bool motor_plan_traversal(const actor *a, const motor_traversal_settings *settings, const motor_stance *stance,
                          motor_traversal *plan, text *why) {
  if (!motor_probe_ledge(stance, &settings->probe, &plan->ledge, why)) return false;
  lope_field columns[MOTOR_LEDGE_COLUMNS];
  motor_ledge_columns(stance, &plan->ledge, columns);
  choice row;
  if (!choose_row(a, settings->chooser, columns, MOTOR_LEDGE_COLUMNS, &row, NULL)) {
    explain_ledge(columns, why);
    text_add(why,
             " matches no row of chooser \"%s\": ", a->rules->shape.names[RULESET_CHOOSER].list[settings->chooser]);
    return why && choose_row(a, settings->chooser, columns, MOTOR_LEDGE_COLUMNS, &row, why);
  }
  plan->row = row.row;
  plan->clip = choose_output_name(&row, "animation");
  plan->action = read_action(settings, &row, &plan->ledge);
  bool has_end = plan->action.ends != MOTOR_ENDS_ON_TOP || plan->ledge.has_stand;
  if (!has_end || !find_route(stance, &settings->probe, plan)) {
    explain_ledge(columns, why);
    text_add(why, " matches row \"%s\", but %s", row.row,
             has_end ? "the body has no room on the way" : "the body has nowhere to stand on top");
    return false;
  }
  set_pace(settings, stance, plan);
  return true;
}
