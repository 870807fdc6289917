// What a burst plays: it scouts for ground that nobody has stood on, runs at it, and may leap.
#include "base/random.h"
#include "explore/burst.h"

#define SCOUTINGS 8
#define LEAST_SIGHT_METRES 5.0
#define MOST_SIGHT_METRES 40.0
#define GO_ON_CHANCE 0.3

#define FIND_SECONDS 0.4   // a run goes on while it finds new places this often
#define STALL_SECONDS 0.25 // and ends when it has hardly moved for this long
#define STALL_METRES 0.05f
#define RUN_OUT_SECONDS 0.15
#define LOOK_AHEAD_TICKS 6
#define STAY_SECONDS 0.5
#define ON_TARGET_METRES 3
#define AIM_SECONDS 0.1
#define LONGEST_REST_SECONDS 8
#define LONGEST_WAIT_SECONDS 20

typedef struct player {
  burst_play play;
  rig *rig;
  const burst_means *means;
  uint64_t *random;

  // The plan for one run and leap.
  vec3s heading, target;
  bool has_target, is_level; // the target is about as high as the body
  bool is_low;               // and has no room to stand
  float climb, pitch;
  leap how;
} player;

static bool chance(player *p, double share) { return random_chance(p->random, share); }
static uint32_t ticks_between(player *p, double low, double high) {
  return rig_ticks_in(p->rig, random_between(p->random, low, high));
}

static bool tick(player *p, vec3s way, uint64_t buttons) {
  lope_command command = rig_steer(p->rig, way, buttons);
  if (p->rig->rules->motor.plane) command.forward = p->climb;
  command.pitch = p->pitch;
  return burst_tick(&p->play, command);
}

static void ready_actor(const player *p, actor *a) { world_actor(p->rig->world, p->rig->entry, a); }

// ---- Scouting

static vec3s draw_heading(player *p) {
  ruleset_plane plane = p->rig->rules->motor.plane;
  if (!plane) return body_forward((float)random_between(p->random, -VEC_PI, VEC_PI));
  float sign = chance(p, 0.5) ? 1 : -1;
  return plane == RULESET_PLANE_XY ? vec_new(sign, 0, 0) : vec_new(0, 0, sign);
}

// Ground is wanted if nobody has stood there or, by a body that has no way back yet, if it is of another region.
static bool is_wanted(const player *p, vec3s ground) {
  const lope_survey *survey = p->play.archive->survey;
  vec3s up = rig_up(p->rig);
  for (int i = 0; i < 2; i++) {
    grid_point point = {vec_along(ground, up, (float)i * p->rig->c->radius / 2), SURVEY_STOOD};
    uint32_t place = grid_find(&survey->places, grid_cube_of(&survey->places, point));
    if (place == GRID_NONE) continue;
    uint32_t own = regions_peek(survey, p->play.burst->place);
    return own != 0 && regions_peek(survey, place) != own;
  }
  return true;
}

static void aim_at(player *p, vec3s target) {
  vec3s way = rig_way_to(p->rig, target);
  p->has_target = true;
  p->target = target;
  p->is_level = fabsf(way.y) < p->rig->c->height / 2 && vec_flat_length(way) < LEAST_SIGHT_METRES;
  p->is_low = p->is_level &&
              !rig_fits(p->rig, vec_along(target, rig_up(p->rig), p->rig->c->radius / 2), p->rig->rules->motor.height);
  if (vec_flat_length(way) > 0) p->heading = glms_vec3_normalize(vec_flat(way));
}

// Looks down on one spot nearby, from a height that the body might get to. A wall or a void is a border, which may have
// a gap that no look would find.
static archive_view scout_once(player *p, double far, double high) {
  const rig *r = p->rig;
  double share = random_share(p->random),
         height = chance(p, 0.4) ? r->c->radius * 2 : random_between(p->random, 1, high);
  double metres = 0.7 + (chance(p, 0.5) ? share * far : share * LEAST_SIGHT_METRES / 2);
  p->heading = draw_heading(p);
  vec3s eye = vec_along(rig_point(r), rig_up(r), (float)height), way = glms_vec3_scale(p->heading, (float)metres),
        ground;
  double depth = height + bounds_greater(rig_height(r), 0) + 1;
  rig_ground seen = rig_is_clear(r, eye, way)
                        ? rig_look_down(r, glms_vec3_add(eye, rig_to_world(r, way)), depth, &ground)
                        : RIG_NO_GROUND;
  if (!seen) return metres < LEAST_SIGHT_METRES / 2 ? ARCHIVE_SAW_BORDER : ARCHIVE_SAW_NOTHING_NEW;
  if (seen != RIG_GROUND || !is_wanted(p, ground) ||
      !rig_fits(r, vec_along(ground, rig_up(r), r->c->radius / 2), 2 * r->c->radius))
    return ARCHIVE_SAW_NOTHING_NEW;
  aim_at(p, ground);
  return p->is_level && !p->is_low ? ARCHIVE_SAW_LEVEL_TARGET : ARCHIVE_SAW_TARGET;
}

// What the cell's last scout saw is often tried again, since a small or distant place is seldom seen twice.
static archive_view scout(player *p, const archive_cell *cell) {
  double far = LEAST_SIGHT_METRES, high = 0;
  for (int i = 0; i < p->means->learnt.count; i++) {
    far = bounds_clamp(p->means->learnt.feats[i].across_below + LEAST_SIGHT_METRES, far, MOST_SIGHT_METRES);
    high = bounds_clamp(p->means->learnt.feats[i].rise, high, MOST_SIGHT_METRES);
  }
  vec3s border = glms_vec3_zero();
  bool recalls = cell->copy->has_target && is_wanted(p, cell->copy->target);
  for (int i = 0; i < (recalls ? SCOUTINGS / 4 : SCOUTINGS); i++) {
    archive_view seen = scout_once(p, far, high + 2 * p->rig->c->height);
    if (p->has_target) return seen;
    if (seen == ARCHIVE_SAW_BORDER) border = p->heading;
  }
  if (recalls) aim_at(p, cell->copy->target);
  if (recalls || glms_vec3_norm2(border) == 0) return recalls ? ARCHIVE_SAW_TARGET : ARCHIVE_SAW_NOTHING_NEW;
  p->heading = border;
  return ARCHIVE_SAW_BORDER;
}

// ---- Running and leaping

static leap draw_leap(player *p) {
  const burst_means *means = p->means;
  if (means->learnt.count == 0 || chance(p, 0.35)) return leap_draw(p->rig->rules, means->buttons, p->random);
  // Draws two leaps and keeps the one that better suits the distance. Later leaps in the list go further.
  bool is_far = !p->has_target || glms_vec3_norm(rig_way_to(p->rig, p->target)) > LEAST_SIGHT_METRES;
  uint32_t count = (uint32_t)means->learnt.count, first = random_below(p->random, count);
  uint32_t second = random_below(p->random, count);
  leap how = means->learnt.feats[(first > second) == is_far ? first : second].how;
  return chance(p, 0.5) ? leap_vary(how, p->rig->rules, means->buttons, p->random) : how;
}

static void draw_looks(player *p) {
  p->climb = chance(p, 0.6) ? 0 : chance(p, 0.7) ? 1 : -1;
  p->pitch = p->rig->rules->motor.plane || chance(p, 0.6) ? 0 : (float)random_between(p->random, -1.2, 1.2);
}

// It looks several ticks ahead first, which spares it looking in each.
static bool is_at_brink(const player *p, vec3s way, uint32_t now, uint32_t *safe_until) {
  actor a;
  ready_actor(p, &a);
  if (leap_is_due(&a, way, LOOK_AHEAD_TICKS)) return leap_is_due(&a, way, 1);
  *safe_until = now + LOOK_AHEAD_TICKS - 2;
  return false;
}

static void run(player *p, vec3s way, uint32_t ticks, bool to_brink) {
  const burst *b = p->play.burst;
  uint32_t first = b->ticks, stall = rig_ticks_in(p->rig, STALL_SECONDS), patience = rig_ticks_in(p->rig, FIND_SECONDS);
  vec3s before = rig_point(p->rig);
  uint32_t safe_until = 0;
  for (uint32_t t = 1;
       t <= ticks || (!p->how.count && p->play.last_find > first && b->ticks < p->play.last_find + patience); t++) {
    if (!tick(p, way, p->how.held) || !rig_is_held_up(p->rig)) return;
    if (to_brink && t > safe_until && is_at_brink(p, way, t, &safe_until)) return;
    if (t % stall) continue;
    if (glms_vec3_distance(before, rig_point(p->rig)) < STALL_METRES) return;
    before = rig_point(p->rig);
  }
}

static vec3s aim(player *p, float foresight) {
  actor a;
  ready_actor(p, &a);
  return leap_aim(&a, rig_way_to(p->rig, p->target), foresight);
}

// Plays the leap until the body is down again. One that stays up, on a wall or a rope say, goes on to further leaps.
static void fly(player *p) {
  const rig *r = p->rig;
  bool aims = p->has_target && chance(p, 0.65);
  float foresight = (float)random_between(p->random, 0.05, 0.6);
  uint32_t turn_at = chance(p, 0.25) ? ticks_between(p, 0, 0.8) : UINT32_MAX,
           again_at = ticks_between(p, 1, p->has_target ? 12 : 4);
  vec3s way = p->heading;
  for (uint32_t t = 0;
       t < leap_length(&p->how) || !rig_is_held_up(r) || (r->c->mover != NAMES_NONE && t < again_at && !rig_floats(r));
       t++) {
    if (t >= again_at) {
      again_at = ticks_between(p, 0.3, 3);
      if (chance(p, 0.6)) p->how = draw_leap(p);
      if (chance(p, 0.3)) draw_looks(p);
      turn_at = chance(p, 0.4) ? 0 : UINT32_MAX;
      t = 0;
    }
    if (t == turn_at) way = chance(p, 0.25) ? glms_vec3_zero() : draw_heading(p);
    aims &= t != turn_at;
    // Far from the target the heading is as good, and makes a plainer route.
    if (aims && t % rig_ticks_in(p->rig, AIM_SECONDS) == 0) {
      vec3s aimed = aim(p, foresight);
      if (glms_vec3_dot(aimed, way) < 0.98f) way = aimed;
    }
    if (!tick(p, way, leap_buttons(&p->how, t))) return;
  }
}

// Where a leap has found its mark it stops, in case that is small. Elsewhere it runs on, and so joins where it has
// landed to what is round it.
static void take_new_ground(player *p) {
  const rig *r = p->rig;
  vec3s miss = rig_way_to(r, p->target);
  if (!p->has_target || vec_flat_length(miss) > ON_TARGET_METRES || fabsf(miss.y) > r->c->radius) {
    run(p, p->heading, rig_ticks_in(p->rig, RUN_OUT_SECONDS), true);
    return;
  }
  burst_claim_prize(&p->play);
  for (uint32_t left = rig_ticks_in(p->rig, STAY_SECONDS);
       left > 0 && rig_stands(r) && vec_flat_length(rig_velocity(r)) > 0; left--)
    tick(p, glms_vec3_zero(), 0);
  burst_offer(&p->play);
  if (rig_stands(r)) burst_claim_prize(&p->play);
}

static void play_run_and_leap(player *p, bool is_first_try) {
  const rig *r = p->rig;
  bool walks = chance(p, !p->has_target ? 0.4 : !p->is_level ? 0.15 : is_first_try ? 0.85 : 0.45);
  p->how = draw_leap(p);
  draw_looks(p);
  if (walks) p->how = (leap){.held = chance(p, 0.5) ? p->how.held : 0};
  if (walks && chance(p, !p->has_target ? 0.3 : p->is_low ? 0.9 : 0))
    p->how.held = leap_draw_held(r->rules, p->means->buttons, p->random);
  double metres = p->has_target ? vec_flat_length(rig_way_to(r, p->target)) : LEAST_SIGHT_METRES;
  double seconds = bounds_lesser(metres / bounds_greater(r->c->gait.speed, 1), 3);
  if (!walks && chance(p, 0.1)) run(p, glms_vec3_negate(p->heading), ticks_between(p, 0.3, 1.5), true);
  bool to_brink = !walks && chance(p, metres > LEAST_SIGHT_METRES ? 0.85 : 0.55);
  run(p, p->heading, walks || to_brink ? rig_ticks_in(p->rig, seconds + 0.2) : ticks_between(p, 0, seconds), to_brink);
  if (walks && rig_is_held_up(r)) return;
  fly(p);
  if (p->play.last_find == p->play.burst->ticks) take_new_ground(p);
}

// For its stats to come back, or for a lift to come.
static void maybe_wait(player *p) {
  const rig *r = p->rig;
  double weariness = rig_weariness(r);
  if (weariness > 0.1 && chance(p, weariness * weariness)) {
    uint32_t most = rig_ticks_in(p->rig, LONGEST_REST_SECONDS);
    for (uint32_t t = 0; t < most && rig_weariness(r) > 0 && tick(p, glms_vec3_zero(), 0);) t++;
    burst_offer(&p->play);
  }
  if (!rig_is_animated(r)) return;
  const collide_collider *ground = collide_find(r->world->stage.scene, r->c->body.ground);
  if (!chance(p, ground && ground->moving ? 0.6 : 0.12)) return;
  double share = random_share(p->random);
  for (uint32_t left = rig_ticks_in(p->rig, share * share * LONGEST_WAIT_SECONDS);
       left > 0 && tick(p, glms_vec3_zero(), 0);)
    left--;
}

// From off the ground it mostly keeps hold of what it was pressing, and may press more.
static void play_aloft(player *p) {
  uint64_t held = p->rig->c->input.held;
  p->how = chance(p, 0.6) ? draw_leap(p) : (leap){0};
  if (chance(p, 0.7)) p->how.held = held;
  uint16_t delay = (uint16_t)ticks_between(p, 0.02, 0.5);
  for (int i = 0; i < p->how.count; i++) p->how.presses[i].at += delay;
  if (chance(p, 0.4)) p->heading = body_forward(p->rig->c->input.stick_yaw);
  draw_looks(p);
  fly(p);
}

void burst_run(burst *b, rig *r, const archive *a, const burst_means *means) {
  player p = {{b, r, a}, r, means, &b->random};
  burst_begin(&p.play);
  const archive_cell *cell = archive_cell_at(a, b->turn.cell);
  archive_view seen = scout(&p, cell);
  b->outcome = (archive_outcome){seen, p.target};
  if (!rig_is_held_up(r)) {
    play_aloft(&p);
  } else if (seen != ARCHIVE_SAW_NOTHING_NEW || cell->tries > 0 || b->turn.is_extra) {
    maybe_wait(&p);
    play_run_and_leap(&p, cell->tries == 0);
    // It goes on a little from wherever it has got to, which costs no scouting.
    while (!p.play.is_over && chance(&p, GO_ON_CHANCE)) {
      p.has_target = false;
      p.heading = draw_heading(&p);
      play_run_and_leap(&p, false);
    }
  }
  b->outcome.ended_held_up = rig_is_held_up(r) && b->ticks >= rig_ticks_in(p.rig, STAY_SECONDS);
}
