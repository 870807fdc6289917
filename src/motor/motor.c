// The tick of one character, in seven phases.
#include "motor/motor.h"

#include "base/maths.h"
#include "character/character.h"
#include "motor/carrier.h"
#include "motor/motions.h"
#include "motor/plane.h"
#include "motor/pushing.h"
#include "motor/surroundings.h"
#include "motor/sweep.h"
#include "motor/tilt.h"

// What one phase leaves for the next.
typedef struct tick {
  uint64_t pressed;
  int selected; // the state that was to move the body
  int mover;    // the state that made the request
  contacts_move move;
  float facing, eye_height; // before the tick
  vec3s velocity;           // its own, likewise
  pushing *pushes;          // NULL in a world with no masses
} tick;

static float toward(float from, float to, float most) {
  return to > from + most ? from + most : to < from - most ? from - most : to;
}

static const ruleset_motion *motion_of(const actor *a, int state) {
  return RARELY(state != NAMES_NONE) ? &a->rules->states[state].motion : NULL;
}

static void take_command(actor *a, tick *t) {
  character_input *input = &a->c->input;
  uint64_t down = input->held | input->tapped;
  t->pressed = input->tapped | (down & ~input->down);
  input->tapped = 0;
  if (!RARELY(down != input->down)) return;
  input->down = down;
  tags_refresh(a);
}

// A body that is carried off the end of one keeps its speed.
static void leave_conveyor(actor *a, uint32_t id) {
  const collide_collider *ground = collide_find(a->stage->scene, id);
  if (!ground || !collide_is_conveyor(ground) || a->c->carrier) return;
  a->inherited = solver_velocity_at(&a->solver, ground, a->c->body.position, a->stage->dt, true);
  body_take_along(a, a->inherited);
}

OUT_OF_LINE static void follow_settling(actor *a, uint32_t last_ground, const solver_report *report) {
  character *c = a->c;
  character_stir(c);
  if (last_ground && !c->body.grounded) leave_conveyor(a, last_ground);
  if (report->carried_turn != 0 && !actor_has_any(a, a->rules->motor.rotation_ban)) {
    body_set_facing(a, (double)c->facing + report->carried_turn);
    motor_turn_root_with_ground(a, report->carried_turn);
  }
  // A lift that has pushed a jumper up has done that much of this tick's rise for it.
  if (c->carried.y > 0 && c->body.velocity.y > 0 && a->stage->scene->carrying_count)
    a->inherited.y = glm_max((float)(c->body.position.y - c->previous_position.y), 0) / a->stage->dt;
}

static void sense(actor *a, tick *t) {
  character *c = a->c;
  c->previous_position = c->body.position;
  if (RARELY(a->rules->motor.plane)) a->wish = plane_flatten(a->rules->motor.plane, a->wish);
  solver_hull hull = actor_hull(a);
  if (RARELY(a->rules->passable.count)) c->passing = passing_refresh(a);
  uint32_t ground = c->body.grounded ? c->body.ground : 0;
  if (RARELY(solver_settle_carried(&a->solver, &hull, c->carrier, &c->body, &t->move.report)))
    follow_settling(a, ground, &t->move.report);
  if (RARELY(tilt_is_possible(a))) {
    character_stir(c);
    tilt_tick(a);
  }
}

OUT_OF_LINE static void run_modifiers(actor *a, bool after_move) {
  for (int i = 0; i < ruleset_count(a->rules, RULESET_MODIFIER); i++) {
    const ruleset_modifier *modifier = &a->rules->modifiers[i];
    ruleset_function hook = after_move ? modifier->after_move : modifier->before_select;
    if (!hook || !actor_matches(a, &modifier->when)) continue;
    actor_call(a, hook, NULL);
    body_sense(a); // it may have changed the wish
  }
}

static void turn(actor *a) {
  character *c = a->c;
  const ruleset_motor *motor = &a->rules->motor;
  const ruleset_motion *motion = motion_of(a, c->mover);
  if ((motion && motion->type->sets_facing) || RARELY(actor_has_any(a, motor->rotation_ban))) return;
  ruleset_facing mode = c->state_facing ? (ruleset_facing)c->state_facing : motor->facing;
  if (mode == RULESET_FACING_VIEW && c->facing != c->input.yaw) body_set_facing(a, c->input.yaw);
  if (mode != RULESET_FACING_MOVEMENT || !(input_wishes(a) || motor->plane)) return;
  float wanted = input_wishes(a) ? input_wish_yaw(a) : plane_nearest_yaw(motor->plane, c->facing);
  if (!RARELY(wanted != c->facing)) return;
  float most = motor->turn_rate * a->stage->dt;
  float left = (float)maths_wrap_angle((double)wanted - c->facing);
  if (fabsf(left) <= most)
    c->facing = wanted;
  else
    body_set_facing(a, (double)c->facing + (left > 0 ? most : -most));
}

// Whether the next tick would choose all that this one has, given the same tags, body and command.
static bool will_choose_the_same(const actor *a) {
  const character *c = a->c;
  return c->mover == NAMES_NONE && !c->timer_count && !c->starting && !c->input.buffered &&
         !ruleset_count(a->rules, RULESET_MODIFIER) && input_wishes_as_stick(a);
}

OUT_OF_LINE static void choose(actor *a, tick *t) {
  character *c = a->c;
  body_sense(a);
  surroundings_run_sensors(a, false);
  if (RARELY(ruleset_count(a->rules, RULESET_MODIFIER))) run_modifiers(a, false);
  states_select(a, t->pressed);
  t->selected = c->mover;
  bool hull_waits = body_hull_waits(a);
  if (RARELY(hull_waits)) body_fit_hull(a);
  float facing = c->facing;
  turn(a);
  gaits_select(a);
  character_stir(c);
  if (!hull_waits && c->facing == facing && will_choose_the_same(a)) c->calm |= CHARACTER_CALM_CHOICES;
}

static void select_rules(actor *a, tick *t) {
  const unsigned calm = CHARACTER_CALM_STATES | CHARACTER_CALM_GAIT | CHARACTER_CALM_SENSORS | CHARACTER_CALM_CHOICES;
  t->selected = NAMES_NONE;
  if (RARELY((a->c->calm & calm) != calm || t->pressed || !input_wishes_as_stick(a))) choose(a, t);
}

// False when no state is left to move the body.
OUT_OF_LINE static bool simulate_motion(actor *a, tick *t) {
  for (int tries = 0; tries < ACTOR_MAX_FOLLOW_UPS && a->c->mover != NAMES_NONE; tries++) {
    t->mover = a->c->mover;
    const ruleset_motion *motion = motion_of(a, t->mover);
    if (!motion->type->carries) a->c->carried = glms_vec3_zero();
    if (motion->type->carrier || a->c->carrier) motor_change_carrier(a);
    if (motion->type->simulate(a, motion, &t->move.request)) return true;
    gate_end(a, t->mover, motion->function ? "its motion raised an error" : "its motion ended");
  }
  t->mover = NAMES_NONE;
  return false;
}

static void simulate(actor *a, tick *t) {
  t->move.coasting = a->c->body.velocity;
  if (RARELY(a->c->mover != NAMES_NONE) && simulate_motion(a, t)) return;
  if (RARELY(a->c->carrier)) motor_change_carrier(a);
  if (RARELY(!a->c->body.grounded && glms_vec3_norm2(a->turn_to_come) > 0))
    tilt_fall(a, &t->move.request);
  else
    motor_walk(a, &t->move.request);
}

static bool is_too_fast(vec3s v) { return glms_vec3_norm2(v) > (float)LOPE_MAX_SPEED * (float)LOPE_MAX_SPEED; }
static vec3s at_top_speed(vec3s v) { return glms_vec3_scale(v, (float)LOPE_MAX_SPEED / glms_vec3_norm(v)); }

vec3s motor_drift(const actor *a) {
  vec3s drift = glms_vec3_add(timers_drift(a->c, a->shape), surroundings_drift(a));
  if (is_too_fast(drift)) drift = at_top_speed(drift);
  return glms_vec3_norm2(drift) == 0 ? glms_vec3_zero() : vec_narrow(up_from_world(a->c, vec_widen(drift)));
}

// A drift is no part of the body's velocity. A motion that is tied to a place takes of it only what it can follow.
OUT_OF_LINE static void add_drift(actor *a, contacts_move *made) {
  vec3s drift = motor_drift(a);
  if (glms_vec3_norm2(drift) == 0 || made->anchored) return;
  motion_request *request = &made->request;
  lope_movement_def room;
  if (request->mode == SOLVER_WALK && drift.y > scales_movement(a, &room)->gravity * a->stage->dt) {
    body_leave_ground(a);
    *request = (motion_request){SOLVER_FALL, vec_along(request->delta, a->inherited, a->stage->dt)};
  }
  request->delta = vec_along(request->delta, request->mode == SOLVER_WALK ? vec_flat(drift) : drift, a->stage->dt);
}

static void move(actor *a, tick *t) {
  character *c = a->c;
  contacts_move *made = &t->move;
  made->last_impact = c->impact;
  made->anchored = RARELY(t->mover != NAMES_NONE) && motion_of(a, t->mover)->type->anchored;
  if (RARELY(t->pushes)) pushing_begin(a, made, t->pushes);
  if (RARELY(c->timer_count || c->volume_count)) add_drift(a, made);
  vec3s delta = made->request.delta;
  if (made->request.mode == SOLVER_FALL) delta = vec_along(delta, a->inherited, -a->stage->dt);
  if (RARELY(is_too_fast(c->body.velocity))) c->body.velocity = at_top_speed(c->body.velocity);
  motor_sweep(a, made->request.mode, delta, &made->before, &made->report);
  contacts_resolve(a, made, t->pushes);
}

static lope_event on_ground(const actor *a, lope_event_type type, const char *name) {
  return (lope_event){.type = type, .name = name, .collider = {a->c->body.ground}, .surface = actor_ground_surface(a)};
}

OUT_OF_LINE static void report_footfall(const actor *a, lope_event_type type, const char *name, double speed) {
  const solver_body *body = &a->c->body;
  const lope_field values[] = {{"speed", {LOPE_NUMBER, .number = speed}},
                               {"position", {LOPE_VECTOR, .vector = body->position}},
                               {"normal", {LOPE_VECTOR, .vector = vec_widen(body->ground_normal)}}};
  lope_event event = on_ground(a, type, name);
  event.values = values;
  event.value_count = sizeof values / sizeof *values;
  actor_emit(a, event);
}

OUT_OF_LINE static void report_contacts(actor *a, const solver_report *report) {
  if (report->landed) report_footfall(a, LOPE_EVENT_LANDED, NULL, report->landing_speed);
  if (report->step != 0) actor_emit_number(a, on_ground(a, LOPE_EVENT_STEPPED, NULL), "height", report->step);
  if (report->crushed)
    actor_emit(a, (lope_event){.type = LOPE_EVENT_CRUSHED, .collider = {report->crushed_by}});
  else if (report->stuck)
    actor_emit(a, (lope_event){.type = LOPE_EVENT_STUCK});
}

void motor_nudge(actor *a, vec3s delta) {
  solver_body *body = &a->c->body, before;
  delta = up_kept_level(a->c, delta);
  if (delta.y > 0) body_leave_ground(a);
  solver_report report = {0};
  motor_sweep(a, body->grounded ? SOLVER_WALK : SOLVER_FLY, body->grounded ? vec_flat(delta) : delta, &before, &report);
  report_contacts(a, &report);
  body_sense(a);
}

static void count_strides(actor *a) {
  character *c = a->c;
  float speed = vec_flat_length(c->body.velocity), stride = a->rules->motor.stride;
  if (stride <= 0 || speed <= 0 || RARELY(a->phased)) return;
  float before = c->stride_phase, after = before + speed * a->stage->dt / (2 * stride);
  c->stride_phase = RARELY(after >= 1) ? after - floorf(after) : after;
  if (RARELY(after >= (before < 0.5f ? 0.5f : 1)))
    report_footfall(a, LOPE_EVENT_FOOTSTEP, before < 0.5f ? "left" : "right", speed);
}

static void count_coyote_time(actor *a, const tick *t) {
  character *c = a->c;
  if (body_has_footing(c, a->rules)) {
    c->coyote = actor_gait(a)->coyote_time;
    c->cut_button = NAMES_NONE;
  } else if (t->move.request.mode == SOLVER_FLY) {
    c->coyote = 0;
  } else if (!t->move.before.grounded && c->coyote > 0) {
    c->coyote--;
  }
}

OUT_OF_LINE static void resolve_motion(actor *a, const tick *t) {
  const ruleset_motion *motion = motion_of(a, t->mover);
  a->c->motion.tick++;
  if (!motion->type->resolve || motion->type->resolve(a, motion, &t->move.report)) return;
  (a->c->motion.finished ? gate_finish : gate_end)(a, t->mover, "its motion ended");
}

static void resolve(actor *a, const tick *t) {
  character *c = a->c;
  count_coyote_time(a, t);
  const solver_report *report = &t->move.report;
  c->wall_normal = RARELY(report->hit_wall) ? report->wall_normal : vec_new(0, 0, 0);
  surroundings_sense(a, c->previous_position, report->hit_wall);
  surroundings_run_sensors(a, true);
  states_count(a);
  stats_tick(a);
  timers_tick(a);
  if (RARELY(ruleset_count(a->rules, RULESET_MODIFIER))) run_modifiers(a, true);
  if (RARELY((report->landed | report->crushed | report->stuck) || fabsf(report->step) > 0)) report_contacts(a, report);
  if (t->move.request.mode == SOLVER_WALK && c->body.grounded) count_strides(a);
  if (RARELY(t->mover != NAMES_NONE) && t->mover == c->mover) resolve_motion(a, t);
  states_resolve(a);
  if (RARELY(t->selected != NAMES_NONE && t->selected != a->c->mover)) states_end_dependents(a);
  gaits_resolve(a);
}

OUT_OF_LINE static void move_eye(const actor *a, float stair_rise) {
  const ruleset_motor *motor = &a->rules->motor;
  character_eye *eye = &a->c->eye;
  if (stair_rise != 0 && motor->eye_transition > 0) {
    eye->offset = toward(0, eye->offset - stair_rise, motor->step_height + motor->snap_distance);
    eye->offset_rate = fabsf(eye->offset) / motor->eye_transition;
  }
  eye->offset = toward(eye->offset, 0, eye->offset_rate * a->stage->dt);
  // A little over the rate, so that rounding cannot cost a tick.
  eye->height = toward(eye->height, eye->target, eye->rate * a->stage->dt * 1.0001f);
}

static void publish(actor *a, const tick *t) {
  character *c = a->c;
  float rise = t->move.report.stair_rise;
  if (RARELY(fabsf(rise) + fabsf(c->eye.offset) + fabsf(c->eye.height - c->eye.target) > 0)) move_eye(a, rise);
  body_blend_from(c, t->facing, t->eye_height);
  body_note_acceleration(c, t->velocity, a->stage->dt);
  if (c->mover == NAMES_NONE) c->motion.phased = a->phased;
  c->host_motion = vec_new(0, 0, 0);
}

void motor_tick(actor *a) {
  tick t; // each phase sets its own part
  t.mover = NAMES_NONE;
  t.move.report = (solver_report){0};
  t.move.request = (motion_request){0};
  t.facing = a->c->facing;
  t.eye_height = body_eye_height(a->c);
  t.velocity = body_own_velocity(a->c);
  pushing pushes;
  t.pushes = RARELY(a->stage->scene->loose_count) ? pushing_open(a, &pushes) : NULL;
  take_command(a, &t);
  sense(a, &t);
  select_rules(a, &t);
  simulate(a, &t);
  move(a, &t);
  resolve(a, &t);
  publish(a, &t);
  a->solver.intruders = NULL;
}

void motor_look_around(actor *a) { surroundings_sense(a, a->c->body.position, false); }

void motor_wake(actor *a, double yaw) {
  body_set_facing(a, yaw);
  input_set(a->c, &(lope_command){.yaw = a->c->facing});
  motor_look_around(a);
  gaits_start(a);
  a->c->starting = true;
  states_start_initial(a);
  gaits_start(a);
}
