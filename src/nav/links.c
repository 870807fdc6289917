// Finds links by trying, from along the mesh's rim, what a player would: walking off it, and the pack's traversals.
#include "base/digest.h"
#include "character/character.h"
#include "collide/water.h"
#include "nav/mesh.h"
#include "nav/nav.h"
#include "nav/traversals.h"

// In radii of the hull.
#define SPACING_RADII 4.0
#define SHORTEST_SIDE_RADII 0.6
#define BACK_RADII 0.4
#define WALK_RADII 3.5f
#define WALK_ON_RADII 1.2f
#define ATTACH_RADII 1.7
#define LONGEST_RADII 12.0
#define ASIDE_RADII 3.0f // that a link may end of its line
#define MARGIN_RADII 5.0 // round that line, in which a change can bear on it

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
  return digest;
}

// No link is longer, in metres on the level.
static double longest_link(const nav_mesh *mesh) { return LONGEST_RADII * (double)mesh->hull.radius; }

double nav_link_reach(const nav_mesh *mesh) {
  return (longest_link(mesh) + MARGIN_RADII * mesh->hull.radius) / mesh->cell;
}

// ---- Trying a way off the rim

typedef struct prober {
  nav_mesh *mesh;
  nav_tile *tile;
  actor a; // under the mesh's rules and with its hull, but with no tags
  nav_traversals traversals;
} prober;

static bool is_afloat(const motor_stance *stance, const solver_body *body) {
  double surface_y;
  return collide_water_surface(stance->context->scene, body->position, stance->hull.height, &surface_y);
}

// Falls as a walker does, and in water sinks to the bottom, where the mesh is. False when the drop is not safe.
static bool fall(const prober *p, const motor_stance *stance, double from_y, solver_body *body) {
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
static bool traverse(const prober *p, const motor_traversal_settings *settings, motor_stance stance,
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

static bool find_stance(const prober *p, lope_vec3 rim, vec3s heading, motor_stance *stance) {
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

// What came of trying one place on the rim: a link for each way on, or one that does not work.
typedef struct outcome {
  int count;
  nav_link links[NAV_MAX_TRAVERSALS];
} outcome;

// Traversals that end together share a link.
static void add_way(const prober *p, outcome *tried, lope_link ends, uint32_t traversal) {
  nav_link link = tried->links[0];
  vec3s heading = body_forward(link.yaw), way = vec_flat(point_between(link.found, ends.to));
  float ahead = glms_vec3_dot(way, heading), radius = p->mesh->hull.radius;
  if (ahead <= 0 || ahead > longest_link(p->mesh) ||
      vec_flat_length(vec_along(way, heading, -ahead)) > ASIDE_RADII * radius)
    return;
  nav_link *same = tried->links, *end = same + tried->count;
  while (same < end && same->works && point_length(point_sub(same->ends.to, ends.to)) > radius) same++;
  if (same == end) tried->count++;
  if (same == end || !same->works) *same = (nav_link){ends, link.yaw, link.found, .works = true};
  same->traversals |= traversal;
}

// A walker may be a tick past where the rim was tried by the time that it faces the ledge.
static bool has_leeway(const prober *p, const motor_traversal_settings *settings, const motor_stance *stance) {
  if (stance->swimming) return true;
  solver_body body = stance->body;
  solver_report report = {0};
  solver_move(stance->context, &stance->hull, &body, SOLVER_WALK, glms_vec3_scale(stance->heading, LEEWAY_METRES),
              &report);
  return traverse(p, settings, motor_stance_at(&p->a, body.position, stance->heading, 0), &body);
}

// A press starts the first of its states that can, so a later one counts only where the earlier ones may not.
static void try_traversals(const prober *p, const motor_stance *stance, outcome *tried) {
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

static void try_rim(const prober *p, outcome *tried) {
  motor_stance stance;
  if (!find_stance(p, tried->links[0].found, body_forward(tried->links[0].yaw), &stance)) return;
  solver_body body = stance.body;
  walk_end end = stance.swimming ? WALK_MET_WALL : walk(&stance, &body, WALK_RADII);
  if (end == WALK_MET_WALL) try_traversals(p, &stance, tried);
  if (end == WALK_LEFT_GROUND && p->mesh->rules->navigation.max_drop > 0 &&
      fall(p, &stance, stance.body.position.y, &body) &&
      body.position.y < stance.body.position.y - stance.hull.step_height)
    add_way(p, tried, (lope_link){LOPE_LINK_DROP, stance.body.position, body.position}, 0);
}

// ---- A tile's links

typedef struct link_list {
  nav_link *items;
  size_t count, capacity;
} link_list;

// What came of trying the same before, when nothing near it has changed.
static bool recall(const prober *p, outcome *tried) {
  const nav_mesh *mesh = p->mesh;
  lope_vec3 rim = tried->links[0].found;
  float yaw = tried->links[0].yaw;
  lope_vec3 far = point_offset(rim, glms_vec3_scale(body_forward(yaw), (float)longest_link(mesh)));
  nav_area way = area_join(area_at(nav_spot_of(mesh, rim)), area_at(nav_spot_of(mesh, far)));
  nav_area changed = area_grow(p->tile->to_probe, -nav_link_reach(mesh));
  if (area_meets(area_grow(way, MARGIN_RADII * mesh->hull.radius / mesh->cell), changed)) return false;
  int count = 0;
  for (size_t i = 0; i < p->tile->link_count && count < NAV_MAX_TRAVERSALS; i++) {
    const nav_link *old = &p->tile->links[i];
    if (point_equal(old->found, rim) && old->yaw == yaw)
      tried->links[count++] = *old;
    else if (count > 0)
      break;
  }
  if (count > 0) tried->count = count;
  return count > 0;
}

static bool probe_side(const prober *p, const nav_polygon *polygon, int side, link_list *found) {
  const nav_mesh *mesh = p->mesh;
  nav_spot from = nav_corner(polygon, side), way = spot_sub(nav_corner(polygon, side + 1), from);
  double cells = sqrt(spot_dot(way, way)), radii = cells / NAV_RADIUS_CELLS;
  if (radii < SHORTEST_SIDE_RADII) return true;
  vec3s outward = vec_new((float)(-way.z / cells), 0, (float)(way.x / cells));
  int count = (int)ceil(radii / SPACING_RADII);
  for (int i = 0; i < count; i++) {
    nav_spot spot = spot_along(from, way, (i + 0.5) / count);
    lope_vec3 rim = nav_point_of(mesh, spot, nav_height_at(polygon, spot));
    outcome tried;
    tried.count = 1;
    tried.links[0] = (nav_link){.yaw = body_yaw_of(outward), .found = rim};
    if (!recall(p, &tried)) try_rim(p, &tried);
    if (!memory_reserve(mesh->memory, &found->items, &found->capacity, found->count + (size_t)tried.count,
                        sizeof *found->items))
      return false;
    for (int k = 0; k < tried.count; k++) found->items[found->count++] = tried.links[k];
  }
  return true;
}

// The rim of a vast, lone floor has nothing to land on or to climb, and would take long to try.
static bool probe_polygon(const prober *p, const nav_polygon *polygon, link_list *found) {
  bool vast = p->tile->area.max.x - p->tile->area.min.x > 64 * NAV_TILE_CELLS;
  for (int side = 0; side < polygon->corner_count && !vast; side++)
    if (polygon->sides[side] == NAV_WALL && !probe_side(p, polygon, side, found)) return false;
  return true;
}

bool nav_probe_links(nav_mesh *mesh, nav_tile *tile) {
  const ruleset *rules = mesh->rules;
  character *record = memory_new(mesh->memory, 1, rules->shape.record_size);
  if (!record) return false;
  character_init(record, rules);
  record->own_radius = record->radius = mesh->hull.radius;
  record->own_height = record->height = mesh->hull.height;
  actor_stage stage = {.scene = &mesh->still, .tick_rate = rules->tick_rate, .dt = 1.0f / (float)rules->tick_rate};
  solver_cache cache = {0};
  prober p = {mesh, tile,
              .a = {.c = record,
                    .rules = rules,
                    .shape = &rules->shape,
                    .stage = &stage,
                    .solver = {&mesh->still, mesh->scratch, &cache}}};
  nav_list_traversals(rules, &p.traversals);
  link_list found = {0};
  bool whole = true;
  for (size_t i = 0; i < tile->polygon_count && whole; i++) whole = probe_polygon(&p, &tile->polygons[i], &found);
  whole = !solver_scratch_take_failure(mesh->scratch) && whole;
  memory_free(mesh->memory, record);
  memory_free(mesh->memory, whole ? tile->links : found.items);
  if (!whole) return false;
  tile->links = found.items;
  tile->link_count = found.count;
  return true;
}

// ---- The ends of links

nav_place nav_place_link_end(nav_mesh *mesh, lope_vec3 end, double above_floor) {
  double surface_y, slack = mesh->hull.step_height + mesh->hull.radius;
  lope_hit bottom;
  if (collide_water_surface(&mesh->still, end, mesh->hull.height, &surface_y) &&
      collide_raycast(&mesh->still, point_add(end, (lope_vec3){0, slack, 0}), (lope_vec3){0, -NAV_DEEPEST_METRES, 0},
                      &bottom))
    end = bottom.position;
  return nav_locate(mesh, end, (nav_reach){ATTACH_RADII * mesh->hull.radius, slack + above_floor, slack, NAV_SEEN});
}

void nav_attach_link(nav_mesh *mesh, nav_link *link) {
  if (!link->works) return;
  link->from = nav_place_link_end(mesh, link->ends.from, 0);
  link->to = nav_place_link_end(mesh, link->ends.to, 0);
}
