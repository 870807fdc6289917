// Finds links by trying, from along the mesh's rim, what a player would: walking off it, and the pack's traversals.
#include "nav/links.h"

#include "base/digest.h"
#include "character/character.h"
#include "collide/water.h"
#include "nav/moves.h"
#include "nav/nav.h"

// In radii of the hull.
#define BACK_RADII 0.4
#define WALK_RADII 3.5f
#define WALK_ON_RADII 1.2f
#define ASIDE_RADII 3.0f // that a link may end of its line

#define STRIDE_RADII 0.5f
#define FALL_STEP_SECONDS 0.05f
#define MOST_FALL_STEPS 200
#define LEEWAY_METRES (NAV_LINK_SPEED / 50)

// ---- What decides the links

static uint64_t digest_value(uint64_t digest, const lope_value *value) {
  if (value->type == LOPE_STRING) return digest_string(digest, value->string);
  return digest_number(digest,
                       value->type == LOPE_NUMBER ? value->number : value->type == LOPE_BOOLEAN && value->boolean);
}

static uint64_t digest_chooser(uint64_t digest, const ruleset *rules, int chooser) {
  for (int r = 0; r < rules->choosers[chooser].row_count; r++) {
    const ruleset_row *row = &rules->choosers[chooser].rows[r];
    digest = digest_string(digest, row->name);
    for (int i = 0; i < row->cell_count; i++) {
      const ruleset_cell *cell = &row->cells[i];
      digest = digest_number(digest_number(digest_string(digest, cell->column), cell->low), cell->high);
      digest = digest_number(digest, cell->tags.all || cell->tags.any);
      for (int k = 0; k < cell->value_count; k++) digest = digest_value(digest, &cell->values[k]);
    }
    for (int i = 0; i < row->output_count; i++)
      digest = digest_value(digest_string(digest, row->outputs[i].name), &row->outputs[i].value);
    if (row->nested != NAMES_NONE) digest = digest_chooser(digest, rules, row->nested);
  }
  return digest;
}

static uint64_t digest_action(uint64_t digest, const motor_action *action) {
  return digest_number(digest_number(digest_number(digest_string(digest, action->name), action->ends), action->leap),
                       action->clearance);
}

static const lope_movement_def *plain_gait(const ruleset *rules) {
  return &rules->gaits[rules->gait_order[ruleset_count(rules, RULESET_GAIT) - 1]].movement;
}

static const motor_swim_settings *swimming(const ruleset *rules) {
  int state = nav_state_with(rules, &motor_swim_motion);
  return state == NAMES_NONE ? NULL : rules->states[state].motion.settings;
}

bool nav_climbs_ladders(const ruleset *rules) {
  int state = nav_state_with(rules, &motor_ladder_motion);
  return state != NAMES_NONE && rules->states[state].automatic;
}

static bool is_unconditional(const ruleset *rules, const nav_traversal *traversal) {
  return !rules->states[traversal->state].when.all && !rules->states[traversal->state].when.any;
}

static uint64_t digest_traversal(uint64_t digest, const ruleset *rules, const motor_traversal_settings *traversal) {
  const motor_probe_settings *probe = &traversal->probe;
  const float numbers[] = {probe->rest_reach, probe->full_reach, probe->full_reach_speed, probe->max_height,
                           probe->max_depth,  probe->floor_drop, probe->min_facing,       plain_gait(rules)->speed};
  for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) digest = digest_number(digest, numbers[i]);
  for (int i = 0; i < traversal->action_count; i++) digest = digest_action(digest, &traversal->actions[i]);
  return digest_chooser(digest_action(digest_string(digest, probe->forbidden_tag), &traversal->other), rules,
                        traversal->chooser);
}

uint64_t nav_digest_link_rules(const ruleset *rules) {
  uint64_t digest =
      digest_number(digest_number(digest_number(1, rules->navigation.max_drop), nav_climbs_ladders(rules)),
                    plain_gait(rules)->gravity);
  if (rules->motor.side_view) digest = digest_add(digest, 1);
  const motor_swim_settings *swim = swimming(rules);
  if (swim)
    digest = digest_number(digest_number(digest_number(digest, swim->start_depth), swim->end_depth), swim->float_depth);
  nav_traversals all;
  nav_list_traversals(rules, &all);
  for (const nav_traversal *t = all.list; t < all.list + all.count; t++) {
    bool shares_button = t > all.list && t->button != NAMES_NONE && t->button == t[-1].button;
    digest = digest_number(digest_number(digest, is_unconditional(rules, t)), shares_button);
    digest = digest_traversal(digest, rules, t->settings);
  }
  return rules->moves ? digest_add(digest, rules->moves->digest) : digest;
}

// ---- Trying a way off the rim

static bool is_afloat(const motor_stance *stance, const solver_body *body) {
  double surface_y;
  return collide_water_surface(stance->context->scene, NULL, body->position, stance->hull.height, &surface_y);
}

// Falls as a walker does, and in water sinks to the bottom, where the mesh is. False when the drop is not safe.
static bool fall(const nav_prober *p, const motor_stance *stance, double from_y, solver_body *body) {
  double lowest_y = from_y - p->mesh->rules->navigation.max_drop;
  float gravity = plain_gait(p->mesh->rules)->gravity, speed = 0;
  for (int i = 0; i < MOST_FALL_STEPS && !body->grounded; i++) {
    bool afloat = swimming(p->mesh->rules) && is_afloat(stance, body);
    if (afloat) lowest_y = -HUGE_VAL;
    // It drifts out for as long as it takes to clear the edge.
    body->velocity = glms_vec3_scale(stance->heading, speed < 4 && !afloat ? NAV_LINK_SPEED : 0);
    speed += gravity * FALL_STEP_SECONDS;
    body->velocity.y = -speed;
    solver_report report = {0};
    solver_move(stance->context, &stance->hull, body, SOLVER_FALL, glms_vec3_scale(body->velocity, FALL_STEP_SECONDS),
                &report);
    if (body->position.y < lowest_y - 1e-3) return false;
  }
  return body->grounded;
}

typedef enum walk_end { WALK_WENT_ON, WALK_MET_WALL, WALK_LEFT_GROUND } walk_end;

static walk_end walk(const motor_stance *stance, solver_body *body, float radii) {
  vec3s stride = glms_vec3_scale(stance->heading, STRIDE_RADII * stance->hull.radius);
  for (int i = 0; i < (int)ceilf(radii / STRIDE_RADII) && body->grounded; i++) {
    solver_report report = {0};
    solver_move(stance->context, &stance->hull, body, SOLVER_WALK, stride, &report);
    if (report.hit_wall && glms_vec3_dot(report.wall_normal, stance->heading) < -0.5f) return WALK_MET_WALL;
    if (report.step < -stance->hull.step_height) return WALK_LEFT_GROUND;
  }
  return body->grounded ? WALK_WENT_ON : WALK_LEFT_GROUND;
}

// At rest, or else at a run. It goes on a little, since the mesh stays back from the edge that it has crossed.
static bool traverse(const nav_prober *p, const motor_traversal_settings *settings, motor_stance stance,
                     solver_body *body) {
  motor_traversal plan;
  if (!motor_probe_ledge(&stance, &settings->probe, &plan.ledge, NULL)) return false;
  if (!motor_plan_traversal(&p->a, settings, &stance, &plan, NULL)) {
    stance.speed = plain_gait(p->mesh->rules)->speed;
    if (!motor_plan_traversal(&p->a, settings, &stance, &plan, NULL)) return false;
  }
  *body = motor_stance_at(&p->a, plan.route.end, stance.heading, 0).body;
  bool thin = plan.action.ends == MOTOR_ENDS_ON_TOP && plan.ledge.has_back &&
              plan.ledge.depth < 2 * (NAV_RADIUS_CELLS + 1) * p->mesh->cell + p->mesh->cell;
  if (thin) walk(&stance, body, WALK_RADII + WALK_ON_RADII);
  return fall(p, &stance, plan.route.end.y, body);
}

static bool find_stance(const nav_prober *p, lope_vec3 rim, vec3s heading, motor_stance *stance) {
  const solver_hull *hull = &p->mesh->hull;
  lope_vec3 above = point_offset(rim, glms_vec3_scale(heading, -(float)BACK_RADII * hull->radius));
  solver_hit ground;
  // Under a low ceiling there is no room to start from higher up.
  for (int tries = 2; tries >= 0; tries--) {
    above.y = rim.y + 0.03 + 0.6 * hull->radius * tries;
    if (!motor_lower_hull(&p->a.solver, hull, above, 3 * hull->radius + hull->step_height, &ground)) continue;
    *stance = motor_stance_at(&p->a, ground.position, heading, 0);
    if (!stance->swimming) return stance->body.grounded;
    double afloat_y = stance->surface_y - swimming(p->mesh->rules)->float_depth * hull->height;
    ground.position.y = bounds_greater(ground.position.y, afloat_y);
    *stance = motor_stance_at(&p->a, ground.position, heading, 0);
    return true;
  }
  return false;
}

// Traversals that end together share a link.
static void add_way(const nav_prober *p, nav_trial *tried, lope_link ends, uint32_t traversal) {
  vec3s heading = body_forward(tried->yaw), way = vec_flat(point_between(tried->rim, ends.to));
  float ahead = glms_vec3_dot(way, heading), radius = p->mesh->hull.radius;
  if (ahead <= 0 || ahead > NAV_LONGEST_LINK_RADII * radius ||
      vec_flat_length(vec_along(way, heading, -ahead)) > ASIDE_RADII * radius)
    return;
  int same = 0;
  while (same < tried->count && point_length(point_sub(tried->ends[same].to, ends.to)) > radius) same++;
  if (same == tried->count) {
    tried->ends[tried->count] = ends;
    tried->traversals[tried->count++] = 0;
  }
  tried->traversals[same] |= traversal;
}

// A walker may be a tick past where the rim was tried by the time that it faces the ledge.
static bool has_leeway(const nav_prober *p, const motor_traversal_settings *settings, const motor_stance *stance) {
  if (stance->swimming) return true;
  solver_body body = stance->body;
  solver_report report = {0};
  solver_move(stance->context, &stance->hull, &body, SOLVER_WALK, glms_vec3_scale(stance->heading, LEEWAY_METRES),
              &report);
  return traverse(p, settings, motor_stance_at(&p->a, body.position, stance->heading, 0), &body);
}

// A press starts the first of its states that can, so a later one counts only where the earlier ones may not.
static void try_traversals(const nav_prober *p, const motor_stance *stance, nav_trial *tried) {
  int taken = NAMES_NONE;
  for (int i = 0; i < p->traversals.count; i++) {
    const nav_traversal *traversal = &p->traversals.list[i];
    solver_body body;
    if ((taken != NAMES_NONE && traversal->button == taken) || !traverse(p, traversal->settings, *stance, &body) ||
        !has_leeway(p, traversal->settings, stance))
      continue;
    add_way(p, tried, (lope_link){LOPE_LINK_TRAVERSAL, stance->body.position, body.position}, 1u << i);
    if (is_unconditional(p->mesh->rules, traversal)) taken = traversal->button;
  }
}

static void try_walking_off(const nav_prober *p, const motor_stance *stance, nav_trial *tried) {
  solver_body body = stance->body;
  walk_end end = stance->swimming ? WALK_MET_WALL : walk(stance, &body, WALK_RADII);
  if (end == WALK_MET_WALL) try_traversals(p, stance, tried);
  if (end == WALK_LEFT_GROUND && p->mesh->rules->navigation.max_drop > 0 &&
      fall(p, stance, stance->body.position.y, &body) &&
      body.position.y < stance->body.position.y - stance->hull.step_height)
    add_way(p, tried, (lope_link){LOPE_LINK_DROP, stance->body.position, body.position}, 0);
}

void nav_try(const nav_prober *p, nav_trial *tried) {
  motor_stance stance;
  if (!find_stance(p, tried->rim, body_forward(tried->yaw), &stance)) return;
  if (!tried->is_aslant) try_walking_off(p, &stance, tried);
  if (p->mesh->rules->moves && !stance.swimming) nav_try_gaps(p, stance.body.position, tried);
}

bool nav_prober_create(nav_prober *p, nav_mesh *mesh) {
  const ruleset *rules = mesh->rules;
  character *record = memory_new(mesh->memory, 1, rules->shape.record_size);
  if (!record) return false;
  character_init(record, rules);
  record->own_radius = record->radius = mesh->hull.radius;
  record->own_height = record->height = mesh->hull.height;
  *p = (nav_prober){
      mesh, .stage = {.scene = &mesh->still, .tick_rate = rules->tick_rate, .dt = 1.0f / (float)rules->tick_rate},
      .a = {.c = record,
            .rules = rules,
            .shape = &rules->shape,
            .stage = &p->stage,
            .solver = {&mesh->still, mesh->scratch, &p->cache}}};
  nav_list_traversals(rules, &p->traversals);
  return true;
}
