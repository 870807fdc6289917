// One flood makes for the goal. Whenever that gains nothing, another spreads back from the goal, so a place that is cut
// off costs no more than the smaller side, and the rest of a large level need not be baked.
#include "nav/flood.h"

void nav_flood_free(nav_flood *flood, const lope_allocator *memory) {
  memory_free(memory, flood->fronts);
  memory_free(memory, flood->open.items);
  memory_free(memory, (void *)flood->sources);
}

// ---- From the start

// It keeps near the straight line, whose tiles the search is the likeliest to need.
static double estimate(const nav_flood *f, nav_spot spot) {
  return spot_distance(spot, f->aim) + spot_distance(spot, spot_on_segment(spot, f->start, f->aim));
}

static void reach(nav_flood *f, nav_polygon *polygon, nav_spot spot) {
  const lope_allocator *memory = f->mesh->memory;
  polygon->flood_stamp = f->reached;
  f->met |= polygon->back_stamp == f->back;
  if (nav_had_memory(f->mesh,
                     (f->front_count < f->front_capacity ||
                      memory_reserve(memory, &f->fronts, &f->front_capacity, f->front_count + 1, sizeof *f->fronts)) &&
                         heap_push(&f->open, memory, (nav_open){estimate(f, spot), (uint32_t)f->front_count})))
    f->fronts[f->front_count++] = (nav_place){polygon, spot};
}

static void spread_forward(nav_flood *f, nav_polygon *polygon) {
  if (!nav_enter(f->mesh, polygon->tile)) return;
  for (const nav_edge *edge = polygon->edges; edge < polygon->edges + polygon->edge_count; edge++)
    if (edge->beyond && edge->beyond->flood_stamp != f->reached)
      reach(f, edge->beyond, spot_on_segment(f->aim, edge->from, edge->to));
  for (const nav_link *link = polygon->links; link; link = link->next)
    if (link->to.polygon->flood_stamp != f->reached && nav_may_take(f->traveller, link))
      reach(f, link->to.polygon, link->to.spot);
}

void nav_flood_start(nav_flood *f, nav_mesh *mesh, const nav_traveller *traveller, nav_place start) {
  f->mesh = mesh;
  f->traveller = traveller;
  f->start = f->aim = start.spot;
  f->reached = ++mesh->stamp;
  f->barred = ++mesh->stamp;
  f->front_count = f->open.count = 0;
  reach(f, start.polygon, start.spot);
}

// ---- Back from a goal

static void add_source(nav_flood *f, nav_polygon *polygon) {
  if (polygon->back_stamp == f->back || polygon->flood_stamp == f->barred) return;
  polygon->back_stamp = f->back;
  f->met |= polygon->flood_stamp == f->reached;
  if (nav_had_memory(f->mesh, memory_reserve(f->mesh->memory, (void *)&f->sources, &f->source_capacity,
                                             f->source_count + 1, sizeof(nav_polygon *))))
    f->sources[f->source_count++] = polygon;
}

static void follow_links_back(void *user, nav_tile *tile) {
  nav_flood *f = user;
  if (!nav_enter(f->mesh, tile)) return;
  for (const nav_link *link = tile->links; link && link < tile->links + tile->link_count; link++)
    if (link->to.polygon->back_stamp == f->back && nav_may_take(f->traveller, link)) add_source(f, link->from.polygon);
}

// Links cost more to follow back, and wait until no edge is left. False when there is nothing left at all.
static bool spread_back(nav_flood *f) {
  if (f->walked < f->source_count) {
    const nav_polygon *polygon = f->sources[f->walked++];
    if (!nav_count_tile(f->mesh, polygon->tile) || !nav_need_edges(f->mesh, polygon->tile)) return true;
    for (const nav_edge *edge = polygon->edges; edge < polygon->edges + polygon->edge_count; edge++)
      if (edge->beyond) add_source(f, edge->beyond);
    return true;
  }
  while (f->linked < f->source_count && f->mesh->with_links) {
    nav_tile *tile = f->sources[f->linked++]->tile;
    if (tile->scanned == f->back && tile->scanned_count >= f->linked) continue;
    tile->scanned = f->back;
    tile->scanned_count = f->source_count;
    if (nav_enter(f->mesh, tile))
      nav_each_tile(f->mesh, area_grow(tile->area, nav_reach_of(f->mesh, tile)), follow_links_back, f);
    return true;
  }
  return false;
}

bool nav_flood_reaches(nav_flood *f, nav_place goal) {
  if (goal.polygon->flood_stamp == f->reached) return true;
  f->aim = goal.spot;
  for (nav_open *item = f->open.items; item < f->open.items + f->open.count; item++)
    item->estimate = estimate(f, f->fronts[item->index].spot);
  heap_reorder(&f->open);
  f->back = ++f->mesh->stamp;
  f->source_count = f->walked = f->linked = 0;
  f->met = false;
  add_source(f, goal.polygon);
  for (double least = HUGE_VAL; !f->met && f->open.count > 0 && f->source_count > 0 && !f->mesh->status;) {
    nav_open next = heap_pop(&f->open);
    spread_forward(f, f->fronts[next.index].polygon);
    if (next.estimate >= least && !f->met && !spread_back(f)) break;
    least = bounds_lesser(least, next.estimate);
  }
  if (f->met && goal.polygon->flood_stamp != f->reached) reach(f, goal.polygon, goal.spot);
  for (size_t i = 0; !f->met && i < f->source_count; i++) f->sources[i]->flood_stamp = f->barred;
  return f->met && !f->mesh->status;
}
