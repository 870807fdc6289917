// Sorts hulls into classes of size, and keeps a mesh for each class that is in use.
#include "nav/sizes.h"

#include "character/character.h"

// From one class to the next. Heights are closer, as doors leave less to spare overhead.
#define RADIUS_RATIO 1.2
#define HEIGHT_RATIO 1.1

#define ROUNDING_SHARE 1e-5

void nav_sizes_free(nav_sizes *sizes) {
  nav_mesh_destroy(sizes->own);
  for (int i = 0; i < NAV_KEPT_SIZES; i++) nav_mesh_destroy(sizes->others[i]);
  *sizes = (nav_sizes){0};
}

solver_hull nav_hull_of_pack(const ruleset *rules) {
  const ruleset_motor *motor = &rules->motor;
  return (solver_hull){motor->radius, motor->height, motor->step_height, motor->snap_distance, motor->min_ground_y};
}

// The least of the pack's figure times a power of the ratio that is no less than the character's.
static float round_up(double own, double figure, double ratio) {
  own *= 1 - ROUNDING_SHARE;
  while (figure < own) figure *= ratio;
  while (figure / ratio >= own) figure /= ratio;
  return (float)figure;
}

solver_hull nav_hull_of_class(const actor *a) {
  solver_hull hull = nav_hull_of_pack(a->rules);
  float height = body_standing_height(a);
  float radius = glm_min(a->c->own_radius > 0 ? a->c->own_radius : hull.radius, height / 2);
  hull.radius = round_up(radius, hull.radius, RADIUS_RATIO);
  hull.height = glm_max(round_up(height, hull.height, HEIGHT_RATIO), 2 * hull.radius);
  return hull;
}

static bool serves(const nav_mesh *mesh, const ruleset *rules, solver_hull hull, uint64_t link_rules) {
  return nav_bakes_alike(mesh->hull, hull) && mesh->passes == nav_digest_passes(rules) &&
         (!mesh->with_links || (mesh->link_rules == link_rules && mesh->hull.snap_distance == hull.snap_distance));
}

nav_mesh *nav_sizes_find(nav_sizes *sizes, const ruleset *rules, solver_hull hull) {
  nav_mesh *own = sizes->own, **others = sizes->others;
  uint64_t link_rules = rules == own->rules ? own->link_rules : nav_digest_link_rules(rules);
  if (serves(own, rules, hull, link_rules)) return own;
  int at = 0;
  while (at < NAV_KEPT_SIZES - 1 && others[at] && !serves(others[at], rules, hull, link_rules)) at++;
  nav_mesh *mesh = others[at];
  if (!mesh || !serves(mesh, rules, hull, link_rules)) {
    mesh = nav_mesh_create(own->memory, rules, hull, own->with_links);
    if (!mesh) return NULL;
    nav_mesh_destroy(others[at]);
  }
  for (; at > 0; at--) others[at] = others[at - 1];
  mesh->rules = rules; // those that it last served may have been reloaded since
  return others[0] = mesh;
}
