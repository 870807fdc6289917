// A crossing: a few steps back if need be, a run to the edge, the leap, and a walk to the end.
#include "nav/moves.h"

#include "base/ticks.h"
#include "character/character.h"
#include "nav/nav.h"
#include "nav/steering.h"

#define PRACTICE_SECONDS 600
#define LONGEST_METRES 30.0f
#define BACK_SECONDS 1
#define BACK_RADII 5.0f
#define END_RADII 0.7f
#define FORESIGHT_SECONDS 0.2f
#define SKID_SECONDS 0.25f
#define LONGEST_SECONDS 20
#define FRUITLESS_SECONDS 0.9
#define CATCH_HEIGHTS 1.2f // of the hull: a ledge this far above the feet may yet be caught

static float hardest_landing(const ruleset *rules, float rise) {
  const lope_movement_def *plain = &rules->gaits[rules->gait_order[ruleset_count(rules, RULESET_GAIT) - 1]].movement;
  return sqrtf(2 * plain->gravity * (rules->navigation.max_drop + rise));
}

static bool comes_down_gently(const ruleset *rules, const leap_feat *feat) {
  return feat->sinking > 0 && feat->sinking < hardest_landing(rules, 0) / 2;
}

nav_moves *moves_create(const lope_allocator *memory, const ruleset *rules, void *script, uint64_t digest) {
  nav_moves *moves = memory_new(memory, 1, sizeof *moves);
  if (!moves) return NULL;
  if (!stand_in_create(&moves->stand_in, memory, rules, script) ||
      !leap_practise(&moves->stand_in, rules->navigation.moves, PRACTICE_SECONDS * rules->tick_rate, &moves->learnt)) {
    moves_destroy(moves);
    return NULL;
  }
  moves->digest = digest;
  moves->depth = rules->navigation.max_drop;
  for (const leap_feat *feat = moves->learnt.feats; feat < moves->learnt.feats + moves->learnt.count; feat++) {
    bool glides = comes_down_gently(rules, feat);
    float reach = glides ? LONGEST_METRES : feat->across_below + rules->motor.height;
    moves->reach = glm_clamp(reach, moves->reach, LONGEST_METRES);
    moves->rise = glm_clamp(feat->rise + CATCH_HEIGHTS * rules->motor.height, moves->rise, LONGEST_METRES);
    if (glides) moves->depth = glm_max(moves->depth, LONGEST_METRES);
  }
  return moves;
}

void moves_destroy(nav_moves *moves) {
  if (!moves) return;
  stand_in_free(&moves->stand_in);
  memory_free(moves->stand_in.memory, moves);
}

// ---- One crossing

static uint32_t run_up_time(const actor *a) { return BACK_SECONDS * a->stage->tick_rate; }
static bool is_on_foot(const character *c) { return c->body.grounded && c->mover == NAMES_NONE; }

static float progress_of(const actor *a, const moves_crossing *crossing) {
  return glms_vec3_dot(point_between(crossing->from, a->c->body.position), crossing->heading);
}

static bool is_across(const actor *a, const moves_crossing *crossing) {
  vec3s gap = point_between(a->c->body.position, crossing->to);
  return crossing->clock > run_up_time(a) && is_on_foot(a->c) &&
         fabsf(gap.y) < a->rules->motor.step_height + a->c->radius &&
         (vec_flat_length(gap) < a->c->radius || steering_can_walk(a, vec_flat(gap)));
}

bool moves_has_landed(const actor *a, const moves_crossing *crossing) {
  vec3s gap = point_between(a->c->body.position, crossing->to);
  vec3s skid = glms_vec3_scale(vec_flat(a->c->body.velocity), SKID_SECONDS);
  return glms_vec3_dot(gap, crossing->heading) <= END_RADII * a->c->radius && is_across(a, crossing) &&
         (vec_flat_length(skid) < a->c->radius || steering_can_walk(a, skid));
}

uint64_t moves_steer(actor *a, moves_crossing *crossing) {
  static const leap none = {0}; // after a reload
  const nav_moves *moves = a->rules->moves;
  const leap *how = moves && crossing->leap < moves->learnt.count ? &moves->learnt.feats[crossing->leap].how : &none;
  uint32_t run_up = run_up_time(a);
  a->wish = glms_vec3_negate(crossing->heading);
  if (crossing->clock < run_up) {
    int stopping_ticks = (int)(SKID_SECONDS * (float)a->stage->tick_rate);
    bool has_room = progress_of(a, crossing) > -BACK_RADII * a->c->radius && !leap_is_due(a, a->wish, stopping_ticks);
    crossing->clock = has_room ? crossing->clock + 1 : run_up;
    return 0;
  }
  a->wish = crossing->heading;
  if (crossing->clock == run_up && (progress_of(a, crossing) < 0 || !leap_is_due(a, a->wish, 1))) return how->held;
  vec3s gap = vec_flat(point_between(a->c->body.position, crossing->to));
  if (is_across(a, crossing)) {
    steering_wish(a, glms_vec3_normalize(gap), steering_speed_before(a, vec_flat_length(gap), NAV_LINK_SPEED / 2));
    return 0;
  }
  // Below the end it must keep pushing, or it would never get over the lip.
  if (a->c->body.position.y > crossing->to.y || is_on_foot(a->c)) a->wish = leap_aim(a, gap, FORESIGHT_SECONDS);
  return leap_buttons(how, crossing->clock++ - run_up);
}

// ---- Trying them

static bool has_gone_wrong(const actor *a, const moves_crossing *crossing, const leap_feat *feat) {
  const character *c = a->c;
  vec3s way = point_between(crossing->from, crossing->to), at = point_between(crossing->from, c->body.position);
  float room = MOVES_ROOM_RADII * c->radius, progress = glms_vec3_dot(at, crossing->heading);
  uint32_t over = run_up_time(a) + leap_length(&feat->how) + a->stage->tick_rate / 4;
  return progress < -room || progress > vec_flat_length(way) + room ||
         vec_flat_length(vec_along(at, crossing->heading, -progress)) > MOVES_ASIDE_RADII * c->radius ||
         at.y < glm_min(way.y, 0) - CATCH_HEIGHTS * c->height ||
         (crossing->clock > over && is_on_foot(c) && !is_across(a, crossing));
}

static bool gets_over(stand_in *s, moves_crossing crossing, const leap_feat *feat, int64_t *ticks) {
  actor *a = &s->a;
  float hardest = hardest_landing(a->rules, feat->rise) + a->stage->dt * actor_gait(a)->movement.gravity;
  float nearest = HUGE_VALF;
  uint32_t deadline = 3 * run_up_time(a);
  for (uint32_t t = 0; t < deadline && t < LONGEST_SECONDS * a->stage->tick_rate && !has_gone_wrong(a, &crossing, feat);
       t++) {
    if (moves_has_landed(a, &crossing)) return true;
    float falling = -a->c->body.velocity.y;
    uint64_t buttons = moves_steer(a, &crossing);
    ++*ticks;
    if (!stand_in_tick(s, a->wish, a->rules->navigation.moves, buttons)) return false;
    bool is_deep = crossing.from.y - a->c->body.position.y > a->rules->navigation.max_drop;
    if (a->c->body.grounded && is_deep && falling > hardest) return false;
    float left = glms_vec3_norm(point_between(a->c->body.position, crossing.to));
    if (crossing.clock <= run_up_time(a) || left > nearest - a->c->radius) continue;
    nearest = left;
    deadline = t + ticks_from_seconds(FRUITLESS_SECONDS, a->stage->tick_rate);
  }
  return false;
}

static bool might_get_over(const ruleset *rules, const leap_feat *feat, const moves_crossing *crossing) {
  vec3s way = point_between(crossing->from, crossing->to);
  float slack = CATCH_HEIGHTS * rules->motor.height;
  if (way.y > feat->rise + slack) return false;
  return comes_down_gently(rules, feat) || (-way.y <= rules->navigation.max_drop &&
                                            vec_flat_length(way) < glm_max(feat->across, feat->across_below) + slack);
}

bool moves_find(nav_moves *moves, moves_crossing *crossing, moves_readier *ready, void *user, int64_t *ticks) {
  const ruleset *rules = moves->stand_in.a.rules;
  for (crossing->leap = 0; crossing->leap < moves->learnt.count; crossing->leap++) {
    const leap_feat *feat = &moves->learnt.feats[crossing->leap];
    bool is_far = vec_flat_length(point_between(crossing->from, crossing->to)) > feat->across / 2;
    for (int backs_up = 0; backs_up <= is_far && might_get_over(rules, feat, crossing); backs_up++) {
      ready(user, &moves->stand_in);
      crossing->clock = backs_up ? 0 : run_up_time(&moves->stand_in.a);
      if (gets_over(&moves->stand_in, *crossing, feat, ticks)) return true;
    }
  }
  return false;
}
