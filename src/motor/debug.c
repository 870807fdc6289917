// Draws a character's hull and contacts, and asks the probe and the chooser what a press would do now.
#include "motor/debug.h"

#include "base/maths.h"
#include "character/character.h"
#include "motor/traversal.h"

#define MAX_CONTACTS 16
#define RING_SEGMENTS 16
#define NORMAL_METRES 0.4f
#define VELOCITY_SECONDS 0.2f
#define LABEL_LIFT_METRES 0.35
#define LABEL_BYTES 1024

#define GREY 0xE6EDF3u
#define GREEN 0x4ADE80u
#define RED 0xFF6B6Bu
#define YELLOW 0xFFD23Fu
#define CYAN 0x38D9F5u
#define PINK 0xF472E6u

typedef struct pen {
  motor_drawing *drawing;
  lope_debug_layer layer;
  uint32_t color;
} pen;

static void add(pen with, lope_debug_kind kind, lope_vec3 from, lope_vec3 to, const char *words) {
  motor_drawing *drawing = with.drawing;
  if (!(drawing->layers & with.layer)) return;
  if (drawing->count < drawing->capacity)
    drawing->shapes[drawing->count] = (lope_debug_shape){kind, with.layer, with.color, from, to, words};
  drawing->count++;
}

static void line(pen with, lope_vec3 from, lope_vec3 to) { add(with, LOPE_DEBUG_LINE, from, to, NULL); }
static void point(pen with, lope_vec3 at) { add(with, LOPE_DEBUG_POINT, at, at, NULL); }
static lope_vec3 above(lope_vec3 place, double height) { return (lope_vec3){place.x, place.y + height, place.z}; }

static text begin_label(const motor_drawing *drawing) {
  return text_in(drawing->words, drawing->words_left < LABEL_BYTES ? drawing->words_left : LABEL_BYTES);
}

static void end_label(pen with, lope_vec3 at, const text *words) {
  add(with, LOPE_DEBUG_LABEL, at, at, words->bytes);
  with.drawing->words += words->length + 1;
  with.drawing->words_left -= words->length + 1;
}

// Part of the circle through `center + first` and, a quarter of a turn later, `center + second`.
static void arc(pen with, lope_vec3 center, vec3s first, vec3s second, int segments) {
  lope_vec3 from = point_offset(center, first);
  for (int i = 1; i <= segments; i++) {
    vec3s turned = body_forward((float)(2 * VEC_PI * i / RING_SEGMENTS));
    lope_vec3 to =
        point_offset(center, glms_vec3_add(glms_vec3_scale(first, -turned.z), glms_vec3_scale(second, -turned.x)));
    line(with, from, to);
    from = to;
  }
}

static void draw_hull(const character *c, motor_drawing *drawing) {
  pen grey = {drawing, LOPE_DEBUG_HULL, GREY};
  vec3s forward = glms_vec3_scale(body_forward(c->facing), c->radius), up = vec_new(0, c->radius, 0);
  const vec3s sides[] = {forward, vec_new(-forward.z, 0, forward.x)};
  lope_vec3 low = above(c->body.position, c->radius), high = above(c->body.position, c->height - c->radius);
  arc(grey, low, sides[0], sides[1], RING_SEGMENTS);
  arc(grey, high, sides[0], sides[1], RING_SEGMENTS);
  for (int i = 0; i < 2; i++) {
    vec3s opposite = glms_vec3_negate(sides[i]);
    arc(grey, high, sides[i], up, RING_SEGMENTS / 2);
    arc(grey, low, sides[i], glms_vec3_negate(up), RING_SEGMENTS / 2);
    line(grey, point_offset(low, sides[i]), point_offset(high, sides[i]));
    line(grey, point_offset(low, opposite), point_offset(high, opposite));
  }
  line((pen){drawing, LOPE_DEBUG_HULL, CYAN}, low,
       point_offset(low, glms_vec3_scale(c->body.velocity, VELOCITY_SECONDS)));
}

static void draw_contacts(const actor *a, motor_drawing *drawing) {
  solver_hull hull = actor_hull(a);
  solver_contact contacts[MAX_CONTACTS];
  size_t count = solver_contacts(&a->solver, &hull, a->c->body.position, contacts, MAX_CONTACTS);
  for (size_t i = 0; i < count; i++) {
    pen with = {drawing, LOPE_DEBUG_CONTACTS, contacts[i].normal.y >= hull.min_ground_y ? GREEN : RED};
    point(with, contacts[i].point);
    line(with, contacts[i].point, point_offset(contacts[i].point, glms_vec3_scale(contacts[i].normal, NORMAL_METRES)));
  }
}

static void draw_ledge(const motor_ledge *ledge, float radius, motor_drawing *drawing) {
  pen yellow = {drawing, LOPE_DEBUG_PROBE, YELLOW};
  lope_vec3 foot = above(ledge->front, -ledge->height);
  vec3s along = vec_new(-ledge->inward.z * radius, 0, ledge->inward.x * radius);
  point(yellow, ledge->front);
  line(yellow, foot, ledge->front);
  line(yellow, point_offset(ledge->front, along), point_offset(ledge->front, glms_vec3_negate(along)));
  line(yellow, ledge->front,
       ledge->has_back ? ledge->back : point_offset(ledge->front, glms_vec3_scale(ledge->inward, (float)ledge->depth)));
  if (ledge->has_back) point(yellow, ledge->back);
  if (ledge->has_floor) point(yellow, ledge->floor);
  if (ledge->has_stand) point(yellow, ledge->stand);
  text words = begin_label(drawing);
  text_add(&words, "%.2f m high, %s%.2f m deep", ledge->height, ledge->has_back ? "" : "at least ", ledge->depth);
  end_label(yellow, foot, &words);
}

static void draw_route(const motor_route *route, float radius, motor_drawing *drawing) {
  pen pink = {drawing, LOPE_DEBUG_TRAVERSAL, PINK};
  motor_path path;
  motor_route_path(route, radius, &path);
  line(pink, route->start, route->takeoff);
  for (int i = 1; i < MOTOR_PATH_POINTS; i++) line(pink, path.points[i - 1], path.points[i]);
  point(pink, route->takeoff);
  point(pink, route->end);
}

static void draw_plan(const actor *a, const motor_traversal_settings *settings, motor_drawing *drawing) {
  motor_stance stance = motor_stance_of(a);
  lope_vec3 knee = above(stance.body.position, stance.hull.step_height);
  float reach = stance.hull.radius + motor_probe_reach(&settings->probe, stance.speed);
  motor_traversal plan;
  bool found = motor_probe_ledge(&stance, &settings->probe, &plan.ledge, NULL);
  if (found) reach = stance.hull.radius + (float)plan.ledge.distance;
  line((pen){drawing, LOPE_DEBUG_PROBE, YELLOW}, knee, point_offset(knee, glms_vec3_scale(stance.heading, reach)));
  if (found) draw_ledge(&plan.ledge, stance.hull.radius, drawing);

  lope_vec3 at = above(found ? plan.ledge.front : above(stance.body.position, a->c->height), LABEL_LIFT_METRES);
  text verdict = begin_label(drawing);
  bool planned = motor_plan_traversal(a, settings, &stance, &plan, &verdict);
  if (planned) {
    text_add(&verdict, "%s, by row \"%s\", in %.2f s", plan.action.name, plan.row, (double)plan.action.seconds);
    draw_route(&plan.route, stance.hull.radius, drawing);
  }
  end_label((pen){drawing, LOPE_DEBUG_VERDICT, planned ? GREEN : found ? RED : GREY}, at, &verdict);
}

void motor_debug_draw(const actor *a, motor_drawing *drawing) {
  const character *c = a->c;
  if (!c->has_hull) return;
  draw_hull(c, drawing);
  if (drawing->layers & LOPE_DEBUG_CONTACTS) draw_contacts(a, drawing);
  if (!(drawing->layers & (LOPE_DEBUG_PROBE | LOPE_DEBUG_TRAVERSAL | LOPE_DEBUG_VERDICT))) return;

  const motor_traversal_settings *settings = motor_find_traversal(a->rules);
  motor_route route;
  if (c->motion.route.crossing_ticks > 0 && !motor_route_is_done(&c->motion.route) && motor_route_now(a, &route))
    draw_route(&route, c->radius, drawing);
  else if (settings)
    draw_plan(a, settings, drawing);
}
