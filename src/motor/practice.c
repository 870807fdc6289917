// Learns what a pack's buttons can do, by leaping off a bare ledge and varying the leaps that did best.
#include "base/random.h"
#include "character/character.h"
#include "motor/leap.h"

#define RUN_UP_METRES 3.0
#define STOREY_METRES 3.0
#define LEDGE_METRES 100.0
#define LONGEST_SECONDS 6

// A leap is kept only if it does this much better than every plainer one.
#define WORTH_METRES 0.1f

enum { ACROSS, RISE, ACROSS_BELOW, MEASURES };

// The best by each measure, among leaps of one use of a button, of two, of three and of more.
#define CLASSES 4
typedef struct practice {
  stand_in *pupil;
  collide_scene *scene;
  solver_scratch *scratch;
  uint32_t ticks, most_ticks;
  leap_feat best[CLASSES][MEASURES];
} practice;

static float measure_of(const leap_feat *feat, int measure) {
  return measure == ACROSS ? feat->across : measure == RISE ? feat->rise : feat->across_below;
}

static int class_of(const leap *l) {
  int uses = l->count;
  BITS_EACH(button, &l->held, 1) { uses++; }
  return (uses < CLASSES ? uses : CLASSES) - 1;
}

static bool tick(practice *p, vec3s heading, uint64_t buttons) {
  if (p->ticks == p->most_ticks) return false;
  p->ticks++;
  if (stand_in_tick(p->pupil, heading, UINT64_MAX, buttons)) return true;
  p->most_ticks = p->ticks;
  return false;
}

// The ledge ends at 0 along both X and Z, so that it also serves a body that is held to a plane.
static leap_feat try_leap(practice *p, leap how, bool goes_below) {
  const actor *a = &p->pupil->a;
  vec3s heading = a->rules->motor.plane == RULESET_PLANE_ZY ? vec_new(0, 0, 1) : vec_new(1, 0, 0);
  stand_in_spawn(p->pupil, p->scene, p->scratch, (solver_hull){0}, (lope_vec3){-RUN_UP_METRES, 0, -RUN_UP_METRES},
                 body_yaw_of(heading));
  uint32_t most = LONGEST_SECONDS * a->rules->tick_rate;
  for (uint32_t t = 0; t < most && tick(p, heading, how.held) && !leap_is_due(a, heading, 1);) t++;
  leap_feat feat = {how};
  const lope_vec3 *feet = &a->c->body.position;
  double lowest = goes_below ? -bounds_greater(a->rules->navigation.max_drop, STOREY_METRES) : -a->c->height / 2;
  for (uint32_t t = 0; t < most && feet->y > lowest && tick(p, heading, leap_buttons(&how, t)); t++) {
    feat.across_below = (float)point_dot(*feet, vec_widen(heading));
    if (feet->y > -0.1) feat.across = feat.across_below;
    feat.rise = glm_max(feat.rise, (float)feet->y);
  }
  if (goes_below && feet->y < -a->c->height / 2) feat.sinking = -a->c->body.velocity.y;
  return feat;
}

static void note(practice *p, const leap_feat *feat) {
  leap_feat *best = p->best[class_of(&feat->how)];
  for (int m = 0; m < MEASURES; m++)
    if (measure_of(feat, m) > measure_of(&best[m], m)) best[m] = *feat;
}

static void practise(practice *p, uint64_t buttons) {
  const ruleset *rules = p->pupil->a.rules;
  uint64_t random = 0;
  BITS_EACH(button, &buttons, 1) {
    leap_feat feat = try_leap(p, (leap){.presses = {{(uint16_t)button, 0, UINT16_MAX}}, .count = 1}, true);
    note(p, &feat);
  }
  while (buttons && p->ticks < p->most_ticks) {
    // Distance gets over half of the tries, since it is the hardest to improve and the cheapest to measure.
    int measure = random_chance(&random, 0.5) ? ACROSS : (int)random_below(&random, MEASURES);
    leap from = random_chance(&random, 0.8) ? p->best[random_below(&random, CLASSES)][measure].how : (leap){0};
    leap_feat feat = try_leap(p, leap_vary(from, rules, buttons, &random), measure == ACROSS_BELOW);
    note(p, &feat);
  }
}

static void keep_best(const practice *p, leap_repertoire *learnt) {
  float bars[MEASURES] = {0};
  for (int i = 0; i < CLASSES * MEASURES; i++) {
    const leap_feat *feat = &p->best[i / MEASURES][i % MEASURES];
    if (measure_of(feat, i % MEASURES) < bars[i % MEASURES] + WORTH_METRES) continue;
    for (int m = 0; m < MEASURES; m++) bars[m] = glm_max(bars[m], measure_of(feat, m));
    learnt->feats[learnt->count++] = *feat;
  }
}

bool leap_practise(stand_in *pupil, uint64_t buttons, uint32_t most_ticks, leap_repertoire *learnt) {
  practice p = {pupil, collide_scene_create(pupil->memory), solver_scratch_create(pupil->memory), 0, most_ticks};
  collide_placement ledge = {{{-LEDGE_METRES / 2, -0.5, -LEDGE_METRES / 2}, {0, 0, 0, 1}},
                             {LEDGE_METRES, 1, LEDGE_METRES}};
  bool whole = p.scene && p.scratch && !collide_add(p.scene, collide_unit_box(), &ledge, &(uint32_t){0}, NULL);
  if (whole) practise(&p, buttons);
  *learnt = (leap_repertoire){.ticks = p.ticks};
  keep_best(&p, learnt);
  whole = whole && !solver_scratch_take_failure(p.scratch);
  if (p.scratch) solver_scratch_destroy(p.scratch);
  collide_scene_destroy(p.scene);
  return whole;
}
