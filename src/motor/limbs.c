// Where the hands and feet belong: on the ground, a ledge, a ladder, or what a state holds. It changes nothing.
#include <string.h>

#include "character/character.h"
#include "motor/carrier.h"
#include "motor/motor.h"
#include "motor/traversal.h"

#define STAIR_GRADE 0.5f  // how steeply the ground may rise toward a foot, when that under the body is level
#define GRIP_METRES 0.04f // how far over an edge a hand lies, and how far under it its face is looked for
#define REACH_SHARE 0.6f  // of the hull's height: the hands start for a ledge that is this near
#define STRETCH_SHARE 0.2 // likewise: they hold one that is so far above a climber's, and start at twice that

enum { LEFT, RIGHT };

typedef struct posing {
  const actor *a;
  lope_limbs_def def;
  lope_vec3 position;
  vec3s forward;
  lope_limb_target hands[2], feet[2];
} posing;

static const lope_vec3 UPWARD = {0, 1, 0};

// One of two places that are `spacing` apart, across a direction.
static lope_vec3 beside(lope_vec3 middle, vec3s forward, int side, double spacing) {
  return point_along(middle, vec_widen(body_right_of(forward)), side == LEFT ? -spacing / 2 : spacing / 2);
}

// A surface that could be stood on, within `reach` above or below a place.
static bool find_top(const actor *a, lope_vec3 place, double reach, lope_hit *top) {
  return solver_raycast(&a->solver, point_along(place, UPWARD, reach), point_scale(UPWARD, -2 * reach), top) &&
         top->distance > 0 && top->normal.y >= a->rules->motor.min_ground_y - 1e-4;
}

// A place in the body's frame, at the height of the feet.
static lope_vec3 level_place(const posing *p, vec3s own) {
  return point_offset(p->position, vec_along(glms_vec3_scale(body_right_of(p->forward), own.x), p->forward, -own.z));
}

static void plant_foot(posing *p, int side) {
  const solver_body *body = &p->a->c->body;
  vec3s own = vec_narrow(side == LEFT ? p->def.left_foot : p->def.right_foot);
  lope_vec3 place = level_place(p, own);
  float grade = glm_max(vec_flat_length(body->ground_normal) / glm_max(body->ground_normal.y, 0.1f), STAIR_GRADE);
  lope_hit ground;
  if (find_top(p->a, place, p->a->rules->motor.step_height + grade * (vec_flat_length(own) + GRIP_METRES), &ground))
    p->feet[side] = (lope_limb_target){"ground", ground.position, ground.normal, 1};
}

// The route passes just over the ledge, so the hull finds its top on being lowered from there.
static void hold_ledge(posing *p) {
  const actor *a = p->a;
  motor_route route;
  if (!a->c->motion.route.crossing_ticks || !motor_route_now(a, &route)) return;
  vec3s across = glms_vec3_normalize(vec_flat(point_between(route.over_front, route.over_back)));
  solver_hull hull = actor_hull(a);
  solver_hit top;
  lope_vec3 over = point_along(route.over_front, vec_widen(across), hull.radius + 2 * GRIP_METRES);
  if (!solver_sweep(&a->solver, &hull, over, vec_new(0, -hull.height, 0), &top)) return;
  float ahead = glms_vec3_dot(point_between(p->position, over), across) - 2 * GRIP_METRES;
  float reach = REACH_SHARE * hull.height + hull.radius;
  double weight = glm_clamp_zo(glm_min(ahead / hull.radius, 2 * (reach - ahead) / (reach - hull.radius)));
  double overhead = (top.point.y - p->position.y - p->def.hand_height) / hull.height;
  weight = bounds_lesser(weight, 2 - overhead / STRETCH_SHARE);
  for (int side = LEFT; side <= RIGHT && weight > 0; side++) {
    lope_vec3 from = beside(route.over_front, across, side, p->def.hand_spacing), grip = top.point;
    from.y = top.point.y - GRIP_METRES;
    lope_hit hit;
    bool has_face = solver_raycast(&a->solver, from, point_scale(vec_widen(across), reach), &hit);
    grip = has_face ? point_along(hit.position, vec_widen(across), GRIP_METRES)
                    : beside(grip, across, side, p->def.hand_spacing);
    grip.y = top.point.y;
    bool has_top = find_top(a, grip, hull.radius, &hit);
    p->hands[side] = (lope_limb_target){"ledge", has_top ? hit.position : grip, has_top ? hit.normal : UPWARD, weight};
  }
}

// Each limb keeps its rung while the body rises by two. The left hand leads first, as `ladder_hand` has it, and the
// right foot with it.
static void hold_ladder(posing *p, const motor_ladder_settings *settings, bool slides) {
  collide_ladder run;
  if (!motor_ladder_in_hand(p->a, &run)) return;
  vec3s inward = body_forward((float)run.yaw);
  double rung = p->def.rung_spacing > 0 ? p->def.rung_spacing : settings->rung, up = p->position.y - run.position.y;
  double passed = floor(up / rung), highest = floor(run.height / rung + 1e-6);
  int leader = fmod(passed, 2) == 0 ? LEFT : RIGHT;
  double spacing = slides ? run.width : bounds_lesser(p->def.hand_spacing, 0.8 * run.width);
  for (int limb = 0; limb < 4; limb++) {
    int side = limb % 2;
    bool is_hand = limb < 2;
    double above = is_hand ? floor(p->def.hand_height / rung + 0.5) + (side == leader) : 1 + (side != leader);
    double height = slides ? up + (is_hand ? p->def.hand_height : rung) : bounds_lesser(passed + above, highest) * rung;
    if (height <= 0) continue;
    lope_vec3 middle = point_along(run.position, UPWARD, bounds_lesser(height, run.height));
    (is_hand ? p->hands : p->feet)[side] = (lope_limb_target){
        slides ? "rail" : "rung", beside(middle, inward, side, is_hand || slides ? spacing : spacing / 2),
        vec_widen(glms_vec3_negate(inward)), 1};
  }
}

static void hold_for(posing *p, const ruleset_state *state) {
  lope_value held = state->hands == NAMES_NONE ? (lope_value){0} : vars_get(p->a, state->hands);
  if (held.type != LOPE_VECTOR && glms_vec3_norm2(state->hands_at) == 0) return;
  lope_vec3 place = held.type == LOPE_VECTOR ? up_from_world(p->a->c, held.vector)
                                             : point_along(level_place(p, state->hands_at), UPWARD, state->hands_at.y);
  for (int side = LEFT; side <= RIGHT; side++)
    p->hands[side] = (lope_limb_target){"hold", beside(place, p->forward, side, p->def.hand_spacing), UPWARD, 1};
}

static void follow_motion(posing *p, const ruleset_motion *motion) {
  const char *stage = motion->type == &motor_ladder_motion ? motor_ladder_stage(p->a->c) : NULL;
  if (motion->type == &motor_traversal_motion || (stage && !strcmp(stage, "exit_top")))
    hold_ledge(p);
  else if (stage && strcmp(stage, "enter_top") != 0)
    hold_ladder(p, motion->settings, !strcmp(stage, "slide"));
}

static lope_limbs_def with_defaults(lope_limbs_def def, const character *c) {
  if (point_length(def.left_foot) == 0) def.left_foot.x = -0.4 * c->radius;
  if (point_length(def.right_foot) == 0) def.right_foot.x = 0.4 * c->radius;
  if (def.hand_spacing == 0) def.hand_spacing = 1.5 * c->radius;
  if (def.hand_height == 0) def.hand_height = 0.85 * c->height;
  return def;
}

lope_limb_targets motor_limb_targets(const actor *a, lope_limbs_def def, lope_vec3 drawn, double lag) {
  const character *c = a->c;
  // Rays meet a moving collider where the last tick left it, which is ahead of where it is drawn.
  lope_vec3 ahead = point_scale(vec_widen(motor_velocity_of(a, motor_moves_with(c))), lag);
  posing p = {.a = a,
              .def = with_defaults(def, c),
              .position = point_add(up_from_world(c, drawn), ahead),
              .forward = body_forward((float)(c->facing - c->turned * lag * a->stage->tick_rate))};
  for (int side = LEFT; side <= RIGHT && c->body.grounded; side++) plant_foot(&p, side);
  if (c->mover != NAMES_NONE) follow_motion(&p, &a->rules->states[c->mover].motion);
  BITS_EACH(state, character_active(c, a->shape), a->shape->state_words) { hold_for(&p, &a->rules->states[state]); }
  for (int limb = 0; limb < 4; limb++) {
    lope_limb_target *target = limb < 2 ? &p.hands[limb] : &p.feet[limb - 2];
    if (target->on) target->position = up_to_world(c, point_sub(target->position, ahead));
    target->normal = up_to_world(c, target->normal);
  }
  return (lope_limb_targets){p.hands[LEFT], p.hands[RIGHT], p.feet[LEFT], p.feet[RIGHT]};
}
