// The tick of one character, in seven phases.
#include "motor/motor.h"

#include "base/maths.h"
#include "character/character.h"
#include "motor/carrier.h"
#include "motor/plane.h"
#include "motor/pushing.h"
#include "motor/surroundings.h"
#include "motor/sweep.h"
#include "motor/tilt.h"

// What one phase leaves for the next.
typedef struct tick {
  uint64_t pressed;
  int selected; // the state that was to move the body
  motion_request request;
  int mover;          // the state that made the request
  solver_body before; // the move
  solver_report report;
  float facing, eye_height; // before the tick
  vec3s velocity;           // its own, likewise
  vec3s coasting;           // the velocity that its motion started from
  pushing *pushes;          // NULL in a world with no masses
} tick;

static float toward(float from, float to, float most) {
  return to > from + most ? from + most : to < from - most ? from - most : to;
}

static const ruleset_motion *motion_of(const actor *a, int state) {
  return state == NAMES_NONE ? NULL : &a->rules->states[state].motion;
}

static void take_command(actor *a, tick *t) {
  character_input *input = &a->c->input;
  uint64_t down = input->held | input->tapped;
  t->pressed = input->tapped | (down & ~input->down);
  input->tapped = 0;
  if (down == input->down) return;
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

static void sense(actor *a, tick *t) {
  character *c = a->c;
  c->previous_position = c->body.position;
  if (a->rules->motor.plane) a->wish = plane_flatten(a->rules->motor.plane, a->wish);
  solver_hull hull = actor_hull(a);
  if (a->rules->passable.count) c->passing = passing_refresh(a);
  uint32_t ground = c->body.grounded ? c->body.ground : 0;
  solver_settle_carried(&a->solver, &hull, c->carrier, &c->body, &t->report);
  if (ground && !c->body.grounded) leave_conveyor(a, ground);
  if (t->report.carried_turn != 0 && !actor_has_any(a, a->rules->motor.rotation_ban))
    body_set_facing(a, (double)c->facing + t->report.carried_turn);
  // A lift that has pushed a jumper up has done that much of this tick's rise for it.
  if (c->carried.y > 0 && c->body.velocity.y > 0 && a->stage->scene->carrying_count)
    a->inherited.y = glm_max((float)(c->body.position.y - c->previous_position.y), 0) / a->stage->dt;
  if (tilt_is_possible(a)) tilt_tick(a);
  body_sense(a);
  surroundings_run_sensors(a);
}

static void run_modifiers(actor *a, bool after_move) {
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
  if ((motion && motion->type->sets_facing) || actor_has_any(a, motor->rotation_ban)) return;
  ruleset_facing mode = c->state_facing ? (ruleset_facing)c->state_facing : motor->facing;
  if (mode == RULESET_FACING_VIEW && c->facing != c->input.yaw) body_set_facing(a, c->input.yaw);
  if (mode != RULESET_FACING_MOVEMENT || !(input_wishes(a) || motor->plane)) return;
  float wanted = input_wishes(a) ? input_wish_yaw(a) : plane_nearest_yaw(motor->plane, c->facing);
  float most = motor->turn_rate * a->stage->dt;
  if (wanted == c->facing) return;
  float left = (float)maths_wrap_angle((double)wanted - c->facing);
  if (fabsf(left) <= most)
    c->facing = wanted;
  else
    body_set_facing(a, (double)c->facing + (left > 0 ? most : -most));
}

static void select_rules(actor *a, tick *t) {
  run_modifiers(a, false);
  states_select(a, t->pressed);
  t->selected = a->c->mover;
  if (body_hull_waits(a)) body_fit_hull(a);
  turn(a);
  gaits_select(a);
}

static void simulate(actor *a, tick *t) {
  t->coasting = a->c->body.velocity;
  for (int tries = 0; tries < ACTOR_MAX_FOLLOW_UPS && a->c->mover != NAMES_NONE; tries++) {
    t->mover = a->c->mover;
    const ruleset_motion *motion = motion_of(a, t->mover);
    if (!motion->type->carries) a->c->carried = glms_vec3_zero();
    if (motion->type->carrier || a->c->carrier) motor_change_carrier(a);
    if (motion->type->simulate(a, motion, &t->request)) return;
    gate_end(a, t->mover, motion->function ? "its motion raised an error" : "its motion ended");
  }
  t->mover = NAMES_NONE;
  if (a->c->carrier) motor_change_carrier(a);
  if (!a->c->body.grounded && glms_vec3_norm2(a->turn_to_come) > 0)
    tilt_fall(a, &t->request);
  else
    motor_walk(a, &t->request);
}

static vec3s at_most(vec3s v, float length) {
  float squared = glms_vec3_norm2(v);
  return squared > length * length ? glms_vec3_scale(v, length / sqrtf(squared)) : v;
}

vec3s motor_drift(const actor *a) {
  vec3s drift = at_most(glms_vec3_add(timers_drift(a), surroundings_drift(a)), (float)LOPE_MAX_SPEED);
  return glms_vec3_norm2(drift) == 0 ? glms_vec3_zero() : vec_narrow(up_from_world(a->c, vec_widen(drift)));
}

// A drift is no part of the body's velocity. A motion that is tied to a place takes of it only what it can follow.
static void add_drift(actor *a, tick *t) {
  vec3s drift = motor_drift(a);
  if (glms_vec3_norm2(drift) == 0 || (t->mover != NAMES_NONE && motion_of(a, t->mover)->type->anchored)) return;
  lope_movement_def room;
  if (t->request.mode == SOLVER_WALK && drift.y > scales_movement(a, &room)->gravity * a->stage->dt) {
    body_leave_ground(a);
    t->request = (motion_request){SOLVER_FALL, vec_along(t->request.delta, a->inherited, a->stage->dt)};
  }
  t->request.delta =
      vec_along(t->request.delta, t->request.mode == SOLVER_WALK ? vec_flat(drift) : drift, a->stage->dt);
}

static void move(actor *a, tick *t) {
  float dt = a->stage->dt;
  contacts_move made = {t->coasting, a->c->impact, &t->before,
                        &t->report,  &t->request,  t->mover != NAMES_NONE && motion_of(a, t->mover)->type->anchored};
  if (t->pushes) pushing_begin(a, &made, t->pushes);
  if (a->c->timer_count || a->c->volume_count) add_drift(a, t);
  vec3s delta = t->request.delta;
  if (t->request.mode == SOLVER_FALL) delta = vec_along(delta, a->inherited, -dt);
  a->c->body.velocity = at_most(a->c->body.velocity, (float)LOPE_MAX_SPEED);
  motor_sweep(a, t->request.mode, delta, &t->before, &t->report);
  contacts_resolve(a, &made, t->pushes);
}

static lope_event on_ground(const actor *a, lope_event_type type, const char *name) {
  return (lope_event){.type = type, .name = name, .collider = {a->c->body.ground}, .surface = actor_ground_surface(a)};
}

static void report_footfall(const actor *a, lope_event_type type, const char *name, double speed) {
  const solver_body *body = &a->c->body;
  const lope_field values[] = {{"speed", {LOPE_NUMBER, .number = speed}},
                               {"position", {LOPE_VECTOR, .vector = body->position}},
                               {"normal", {LOPE_VECTOR, .vector = vec_widen(body->ground_normal)}}};
  lope_event event = on_ground(a, type, name);
  event.values = values;
  event.value_count = sizeof values / sizeof *values;
  actor_emit(a, event);
}

static void report_contacts(actor *a, const solver_report *report) {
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
  if (stride <= 0 || speed == 0 || a->phased) return;
  float before = c->stride_phase, after = before + speed * a->stage->dt / (2 * stride);
  c->stride_phase = after < 1 ? after : after - floorf(after);
  if (after < (before < 0.5f ? 0.5f : 1)) return;
  report_footfall(a, LOPE_EVENT_FOOTSTEP, before < 0.5f ? "left" : "right", speed);
}

static void count_coyote_time(actor *a, const tick *t) {
  character *c = a->c;
  if (body_has_footing(c, a->rules)) {
    c->coyote = actor_gait(a)->coyote_time;
    c->cut_button = NAMES_NONE;
  } else if (t->request.mode == SOLVER_FLY) {
    c->coyote = 0;
  } else if (!t->before.grounded && c->coyote > 0) {
    c->coyote--;
  }
}

static void resolve_motion(actor *a, const tick *t) {
  if (t->mover == NAMES_NONE || t->mover != a->c->mover) return;
  const ruleset_motion *motion = motion_of(a, t->mover);
  a->c->motion.tick++;
  if (!motion->type->resolve || motion->type->resolve(a, motion, &t->report)) return;
  (a->c->motion.finished ? gate_finish : gate_end)(a, t->mover, "its motion ended");
}

static void resolve(actor *a, const tick *t) {
  character *c = a->c;
  count_coyote_time(a, t);
  c->wall_normal = t->report.hit_wall ? t->report.wall_normal : vec_new(0, 0, 0);
  surroundings_sense(a, c->previous_position, t->report.hit_wall);
  surroundings_rerun_sensors(a);
  states_count(a);
  stats_tick(a);
  timers_tick(a);
  run_modifiers(a, true);
  report_contacts(a, &t->report);
  if (t->request.mode == SOLVER_WALK && c->body.grounded) count_strides(a);
  resolve_motion(a, t);
  states_resolve(a);
  if (t->selected != NAMES_NONE && t->selected != a->c->mover) states_end_dependents(a);
  gaits_resolve(a);
}

static void publish(actor *a, const tick *t) {
  character *c = a->c;
  const ruleset_motor *motor = &a->rules->motor;
  character_eye *eye = &c->eye;
  float dt = a->stage->dt;
  float rise = motor->eye_transition > 0 ? t->report.stair_rise : 0;
  if (rise != 0) {
    eye->offset = toward(0, eye->offset - rise, motor->step_height + motor->snap_distance);
    eye->offset_rate = fabsf(eye->offset) / motor->eye_transition;
  }
  eye->offset = toward(eye->offset, 0, eye->offset_rate * dt);
  // A little over the rate, so that rounding cannot cost a tick.
  eye->height = toward(eye->height, eye->target, eye->rate * dt * 1.0001f);
  body_blend_from(c, t->facing, t->eye_height);
  body_note_acceleration(c, t->velocity, dt);
  if (c->mover == NAMES_NONE) c->motion.phased = a->phased;
  c->host_motion = vec_new(0, 0, 0);
}

void motor_tick(actor *a) {
  tick t = {.mover = NAMES_NONE,
            .facing = a->c->facing,
            .eye_height = body_eye_height(a->c),
            .velocity = body_own_velocity(a->c)};
  pushing pushes;
  if (a->stage->scene->loose_count) t.pushes = pushing_open(a, &pushes);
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
