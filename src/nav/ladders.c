// Links the floors that each ladder serves: its foot, and all that a climber can step off onto.
#include <stdlib.h>

#include "character/character.h"
#include "motor/ladder_run.h"
#include "nav/outline.h"

// A link's ends lie this far back, out of the ladder's reach, so that a walker can turn there without taking hold.
#define BACK_METRES 0.35f
#define BACK_TRIES 3

// A landing is linked to the foot and to this many of the landings before it. A longer climb is made in stages.
#define NEAR_LANDINGS 16

// No landing lies further than this from the foot, on the level: these radii of the hull, and these metres.
#define SPREAD_RADII 5
#define SPREAD_METRES (MOTOR_LADDER_STEP_METRES + BACK_METRES + 1)

#define LADDER_WORK 200

typedef struct landing {
  lope_vec3 point;
  vec3s away; // from the ladder
  nav_place place;
  bool is_dead_end; // the ladder cannot be taken from it
  double lowest_y;  // that can be climbed down to from it
} landing;

typedef struct linker {
  nav_mesh *mesh;
  nav_tile *tile;
  nav_area spread; // of the ladder in hand
  landing foot, last[NEAR_LANDINGS];
  int count;
} linker;

static double spread_cells(const nav_mesh *mesh) {
  return (SPREAD_RADII * (double)mesh->hull.radius + SPREAD_METRES) / mesh->cell;
}

double nav_ladder_reach(const nav_mesh *mesh) { return 2 * spread_cells(mesh) + NAV_BORDER_CELLS; }

// A shallow floor has no room to stand so far back.
static landing find_landing(const linker *l, lope_vec3 floor, vec3s away) {
  nav_mesh *mesh = l->mesh;
  landing best = {.away = away};
  double least = HUGE_VAL;
  for (int i = BACK_TRIES - 1; i >= 0; i--) {
    lope_vec3 point = point_offset(floor, glms_vec3_scale(away, BACK_METRES * (float)i / (BACK_TRIES - 1)));
    // A ladder may end a little above the floor.
    nav_place place = nav_place_link_end(mesh, point, mesh->hull.height / 4, NULL);
    double cells = spot_distance(place.spot, nav_spot_of(mesh, point));
    if (!place.polygon || cells > least - 1 || !area_meets(area_at(place.spot), l->spread)) continue;
    least = cells;
    best = (landing){{point.x, place.y, point.z}, away, place, false, -HUGE_VAL};
  }
  return best;
}

static void add_link(const linker *l, const landing *from, const landing *to) {
  if (from->place.polygon->tile != l->tile) return;
  // In a side view the stick takes hold from anywhere, and goes down through what is one-way.
  bool is_barred = from->is_dead_end || to->point.y < from->lowest_y - l->mesh->hull.radius;
  if (is_barred && !l->mesh->rules->motor.side_view) return;
  lope_link ends = {LOPE_LINK_LADDER, from->point, to->point};
  nav_add_link(l->mesh, l->tile,
               (nav_link){ends, body_yaw_of(glms_vec3_negate(from->away)), 0, from->place, to->place});
}

static void link_both_ways(const linker *l, const landing *lower, const landing *upper) {
  if (!lower->place.polygon || upper->point.y - lower->point.y <= l->mesh->hull.step_height) return;
  add_link(l, lower, upper);
  add_link(l, upper, lower);
}

static void link_exit(void *user, motor_ladder_exit exit) {
  linker *l = user;
  landing here = find_landing(l, exit.floor, exit.heading);
  if (!here.place.polygon) return;
  here.is_dead_end = !exit.leads_back;
  here.lowest_y = exit.lowest_y;
  link_both_ways(l, &l->foot, &here);
  // A walker has left a ladder once it stands within half its height of the link's end.
  for (int i = 0; i < l->count && i < NEAR_LANDINGS; i++)
    if (here.point.y - l->last[i].point.y > l->mesh->hull.height / 2) link_both_ways(l, &l->last[i], &here);
  l->last[l->count++ % NEAR_LANDINGS] = here;
}

static bool comes_near(linker *l, const collide_ladder *section) {
  l->spread = area_grow(area_at(nav_spot_of(l->mesh, section->position)), spread_cells(l->mesh));
  return area_meets(l->spread, l->tile->area);
}

// Each run is linked once, from its lowest section.
static void link_run(void *user, const collide_ladder *section) {
  linker *l = user;
  nav_mesh *mesh = l->mesh;
  collide_ladder run = motor_ladder_run(&(solver_context){.scene = &mesh->still}, section, -HUGE_VAL);
  if (!comes_near(l, section) || run.position.y != section->position.y) return;
  mesh->allowance -= LADDER_WORK;
  l->foot = find_landing(l, motor_ladder_hang(&run, mesh->hull.radius, 0), motor_ladder_heading(&run, MOTOR_BEHIND));
  l->count = 0;
  solver_context context = {.scene = &mesh->still, .scratch = mesh->scratch};
  motor_ladder_each_exit(&context, &mesh->hull, section, link_exit, l);
}

static void each_ladder(linker *l, collide_ladder_visitor *visit) {
  nav_area near = area_grow(l->tile->area, spread_cells(l->mesh) + 1);
  collide_each_ladder(&l->mesh->still, NULL, outline_column(l->mesh, near), visit, l);
}

static void count_ladder(void *user, const collide_ladder *section) {
  linker *l = user;
  l->count += comes_near(l, section);
}

bool nav_is_near_ladder(nav_mesh *mesh, nav_tile *tile) {
  if (!mesh->with_links || !collide_has_ladders(&mesh->still) || !nav_climbs_ladders(mesh->rules)) return false;
  linker l = {mesh, tile};
  each_ladder(&l, count_ladder);
  return l.count > 0;
}

static int compare_links(const void *first, const void *second) {
  const nav_link *a = first, *b = second;
  const lope_vec3 from = point_sub(a->ends.from, b->ends.from), to = point_sub(a->ends.to, b->ends.to);
  const double gaps[] = {from.y, from.x, from.z, to.y, to.x, to.z, (double)a->yaw - b->yaw};
  for (size_t i = 0; i < sizeof gaps / sizeof *gaps; i++)
    if (gaps[i] != 0) return gaps[i] < 0 ? -1 : 1;
  return 0;
}

void nav_link_ladders(nav_mesh *mesh, nav_tile *tile) {
  size_t first = tile->link_count;
  each_ladder(&(linker){mesh, tile}, link_run);
  nav_had_memory(mesh, !solver_scratch_take_failure(mesh->scratch));
  // The ladders come in no fixed order.
  if (tile->link_count > first)
    qsort(tile->links + first, tile->link_count - first, sizeof *tile->links, compare_links);
}
