// Links the floors that each ladder serves: its foot, and all that a climber can step off onto.
#include "character/character.h"
#include "motor/ladder_run.h"
#include "nav/mesh.h"

// A link's ends lie this far back, out of the ladder's reach, so that a walker can turn there without taking hold.
#define BACK_METRES 0.35f
#define BACK_TRIES 3

// A landing is linked to the foot and to this many of the landings before it. A longer climb is made in stages.
#define NEAR_LANDINGS 16

typedef struct landing {
  lope_vec3 point;
  vec3s away; // from the ladder
  nav_place place;
} landing;

typedef struct linker {
  nav_mesh *mesh;
  landing foot, last[NEAR_LANDINGS];
  int count;
  bool failed;
} linker;

// A shallow floor has no room to stand so far back.
static landing find_landing(nav_mesh *mesh, lope_vec3 floor, vec3s away) {
  landing best = {.away = away};
  double least = HUGE_VAL;
  for (int i = BACK_TRIES - 1; i >= 0; i--) {
    lope_vec3 point = point_offset(floor, glms_vec3_scale(away, BACK_METRES * (float)i / (BACK_TRIES - 1)));
    // A ladder may end a little above the floor.
    nav_place place = nav_place_link_end(mesh, point, mesh->hull.height / 4);
    double cells = spot_distance(place.spot, nav_spot_of(mesh, point));
    if (!place.polygon || cells > least - 1) continue;
    least = cells;
    best = (landing){{point.x, place.y, point.z}, away, place};
  }
  return best;
}

static void add_link(nav_mesh *mesh, const landing *from, const landing *to) {
  mesh->ladder_links[mesh->ladder_link_count++] = (nav_link){.ends = {LOPE_LINK_LADDER, from->point, to->point},
                                                             .yaw = body_yaw_of(glms_vec3_negate(from->away)),
                                                             .works = true,
                                                             .from = from->place,
                                                             .to = to->place};
}

static void link_both_ways(linker *l, const landing *lower, const landing *upper) {
  nav_mesh *mesh = l->mesh;
  if (l->failed || !lower->place.polygon || upper->point.y - lower->point.y <= mesh->hull.step_height) return;
  l->failed = !memory_reserve(mesh->memory, &mesh->ladder_links, &mesh->ladder_link_capacity,
                              mesh->ladder_link_count + 2, sizeof *mesh->ladder_links);
  if (l->failed) return;
  add_link(mesh, lower, upper);
  add_link(mesh, upper, lower);
}

static void link_exit(void *user, motor_ladder_exit exit) {
  linker *l = user;
  landing here = find_landing(l->mesh, exit.floor, exit.heading);
  if (!here.place.polygon) return;
  link_both_ways(l, &l->foot, &here);
  // A walker has left a ladder once it stands within half its height of the link's end.
  for (int i = 0; i < l->count && i < NEAR_LANDINGS; i++)
    if (here.point.y - l->last[i].point.y > l->mesh->hull.height / 2) link_both_ways(l, &l->last[i], &here);
  l->last[l->count++ % NEAR_LANDINGS] = here;
}

// Each run is linked once, from its lowest section.
static void link_run(void *user, const collide_ladder *section) {
  linker *l = user;
  nav_mesh *mesh = l->mesh;
  collide_ladder run = motor_ladder_run(&mesh->still, section, -HUGE_VAL);
  if (l->failed || run.position.y != section->position.y) return;
  l->foot = find_landing(mesh, motor_ladder_hang(&run, mesh->hull.radius, 0), motor_ladder_heading(&run, MOTOR_BEHIND));
  l->count = 0;
  solver_context context = {.scene = &mesh->still, .scratch = mesh->scratch};
  motor_ladder_each_exit(&context, &mesh->hull, section, link_exit, l);
}

bool nav_link_ladders(nav_mesh *mesh) {
  mesh->ladder_link_count = 0;
  if (!mesh->with_links || !nav_climbs_ladders(mesh->rules)) return true;
  linker l = {mesh};
  collide_each_ladder(&mesh->still, link_run, &l);
  return !solver_scratch_take_failure(mesh->scratch) && !l.failed;
}
