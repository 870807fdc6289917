// Finds links over gaps: looks along a line from the rim for ground to land on, and tries the pack's moves on each.
#include "character/character.h"
#include "collide/water.h"
#include "nav/links.h"
#include "nav/moves.h"

#define MOST_LANDINGS 3
#define FEWEST_SOUNDINGS 3 // a radius apart, for ground to be wide enough; the end of a link is over the last
#define LEEWAY_RADII 0.3f  // a link must also work from this far behind its start

typedef struct start {
  const nav_prober *prober;
  collide_scene *scene;
  lope_vec3 position;
  float yaw;
} start;

static void put_at_start(void *user, stand_in *s) {
  const start *at = user;
  const nav_mesh *mesh = at->prober->mesh;
  stand_in_spawn(s, at->scene, mesh->scratch, mesh->hull, at->position, at->yaw);
  stand_in_tick(s, glms_vec3_zero(), 0, 0);
}

// A trial is kept for as long as the faces round it stay the same, so nothing else may bear on it.
static collide_scene bare_scene(const nav_mesh *mesh) {
  collide_scene bare = mesh->still;
  bare.volumes.count = bare.ladders.count = 0;
  bare.water_count = bare.drift_count = bare.water_grid_count = bare.ladder_grid_count = 0;
  bare.volume_index = bare.ladder_index = bare.spline_index = (collide_index){0};
  return bare;
}

static bool can_cross(const nav_prober *p, const nav_trial *tried, lope_link ends) {
  nav_mesh *mesh = p->mesh;
  collide_scene bare = bare_scene(mesh);
  start at = {p, &bare, ends.from, tried->yaw};
  moves_crossing crossing = {ends.from, ends.to, body_forward(tried->yaw)};
  int64_t ticks = 0;
  bool crosses = moves_find(mesh->rules->moves, &crossing, put_at_start, &at, &ticks);
  at.position = point_offset(ends.from, glms_vec3_scale(crossing.heading, -LEEWAY_RADII * mesh->hull.radius));
  crosses = crosses && moves_find(mesh->rules->moves, &crossing, put_at_start, &at, &ticks);
  mesh->allowance -= ticks;
  return crosses;
}

static bool has_way_to(const nav_prober *p, const nav_trial *tried, lope_vec3 end) {
  const solver_hull *hull = &p->mesh->hull;
  for (int i = 0; i < tried->count; i++) {
    vec3s gap = point_between(tried->ends[i].to, end);
    if (fabsf(gap.y) < hull->step_height + hull->radius && vec_flat_length(gap) < 2 * hull->height) return true;
  }
  return false;
}

// How far it is clear from a point, up to the whole way.
static double clear_share(const nav_prober *p, lope_vec3 from, lope_vec3 way) {
  lope_hit hit;
  if (!solver_raycast(&p->a.solver, from, way, &hit)) return 1;
  return point_length(point_sub(hit.position, from)) / point_length(way);
}

void nav_try_gaps(const nav_prober *p, lope_vec3 from, nav_trial *tried) {
  const nav_moves *moves = p->mesh->rules->moves;
  const solver_hull *hull = &p->mesh->hull;
  lope_vec3 heading = vec_widen(body_forward(tried->yaw)), eye = point_add(from, (lope_vec3){0, hull->radius, 0});
  ruleset_plane plane = p->mesh->rules->motor.plane;
  if (plane && fabs(plane == RULESET_PLANE_XY ? heading.z : heading.x) > 1e-3) return;
  eye.y += moves->rise * clear_share(p, eye, (lope_vec3){0, moves->rise, 0}) - 0.01;
  double reach = moves->reach * clear_share(p, eye, point_scale(heading, moves->reach)), last_y = from.y, surface_y;
  lope_vec3 down = {0, from.y - moves->depth - eye.y, 0};
  int landings = 0, run = FEWEST_SOUNDINGS; // of soundings on unbroken ground, which at first is that of the rim
  for (int i = 1; i * (double)hull->radius < reach && landings < MOST_LANDINGS && tried->count < NAV_MAX_TRAVERSALS;
       i++) {
    lope_hit ground;
    bool is_floor = solver_raycast(&p->a.solver, point_along(eye, heading, i * (double)hull->radius), down, &ground) &&
                    ground.normal.y >= hull->min_ground_y;
    run = !is_floor ? 0 : fabs(ground.position.y - last_y) <= glm_max(hull->step_height, hull->radius) ? run + 1 : 1;
    last_y = ground.position.y;
    p->mesh->allowance--;
    if (run != FEWEST_SOUNDINGS || has_way_to(p, tried, ground.position) ||
        collide_water_surface(&p->mesh->still, NULL, ground.position, hull->height, &surface_y) ||
        !solver_fits(&p->a.solver, hull, point_add(ground.position, (lope_vec3){0, hull->radius / 2, 0})))
      continue;
    landings++;
    lope_link ends = {LOPE_LINK_MOVE, from, ground.position};
    if (!can_cross(p, tried, ends)) continue;
    tried->ends[tried->count] = ends;
    tried->traversals[tried->count++] = 0;
  }
}
