// An any-angle A*, after Cui, Harabor and Grastien's Polyanya. It spreads wedges of view from each turn through the
// polygons, so a way is the true shortest on the plane and owes nothing to how the ground was cut into tiles.
#include "nav/search.h"

#define SLACK_CELLS 1e-6
#define TOUCHING_CELLS 0.01
#define AVOIDED_LINK_METRES 1e5

// What a turn sees through an edge: the wedge between two directions, which meets the edge in `near_right` and
// `near_left`.
typedef struct nav_view {
  nav_spot right, left;
  nav_spot near_right, near_left;
  const nav_edge *edge;
  uint32_t turn;
} nav_view;

typedef struct run {
  nav_search *search;
  nav_mesh *mesh;
  const nav_traveller *traveller;
  nav_goal *goals;
  size_t goal_count;
  nav_spot aim; // the goal that the estimates are for
  uint64_t stamp;
} run;

void nav_search_free(nav_search *search, const lope_allocator *memory) {
  memory_free(memory, search->turns);
  memory_free(memory, search->views);
  memory_free(memory, search->open.items);
}

// ---- The open list

static bool make_room(run *r, void *array, size_t *capacity, size_t count, size_t size) {
  return count < *capacity ||
         nav_had_memory(r->mesh, memory_reserve(r->mesh->memory, array, capacity, count + 1, size));
}

// The shortest way to the aim through the view's part of its edge. An aim on the near side is mirrored in the edge.
static double estimate_view(const run *r, const nav_view *view) {
  const nav_turn *turn = &r->search->turns[view->turn];
  nav_spot from = turn->place.spot, aim = r->aim, along = spot_sub(view->edge->to, view->edge->from);
  double inside = spot_cross(along, spot_sub(aim, view->edge->from));
  if (inside > 0) aim = spot_along(aim, (nav_spot){-along.z, along.x}, 2 * inside / spot_dot(along, along));
  nav_spot way = spot_sub(aim, from);
  bool past_right = spot_cross(view->right, way) < 0, past_left = spot_cross(way, view->left) < 0;
  if (!past_right && !past_left) return turn->cost + spot_distance(from, aim);
  nav_spot end = past_right ? view->near_right : view->near_left;
  return turn->cost + spot_distance(from, end) + spot_distance(end, aim);
}

static double estimate(const run *r, nav_open item) {
  if (!item.is_turn) return estimate_view(r, &r->search->views[item.index]);
  const nav_turn *turn = &r->search->turns[item.index];
  return turn->cost + spot_distance(turn->place.spot, r->aim);
}

static void open_item(run *r, nav_open item) {
  item.estimate = estimate(r, item);
  nav_had_memory(r->mesh, heap_push(&r->search->open, r->mesh->memory, item));
}

static void aim_at(run *r, nav_spot aim) {
  nav_heap *open = &r->search->open;
  r->aim = aim;
  for (size_t i = 0; i < open->count; i++) open->items[i].estimate = estimate(r, open->items[i]);
  heap_reorder(open);
}

// ---- What a turn sees

// The cost of a way to the spot that is already known: a polygon is convex, so its entry sees all of it.
static double known_cost(const run *r, const nav_polygon *polygon, nav_spot spot) {
  return polygon->stamp == r->stamp ? polygon->entry_cost + spot_distance(polygon->entry, spot) : HUGE_VAL;
}

static void enter(const run *r, nav_polygon *polygon, nav_spot spot, double cost) {
  if (polygon->stamp == r->stamp && polygon->entry_cost <= cost) return;
  polygon->stamp = r->stamp;
  polygon->entry = spot;
  polygon->entry_cost = cost;
}

static void add_turn(run *r, nav_turn turn) {
  nav_search *s = r->search;
  if (!make_room(r, &s->turns, &s->turn_capacity, s->turn_count, sizeof turn)) return;
  s->turns[s->turn_count] = turn;
  open_item(r, (nav_open){.index = (uint32_t)s->turn_count++, .is_turn = true});
}

static nav_spot meet_edge(nav_spot from, nav_spot way, const nav_edge *edge) {
  nav_spot along = spot_sub(edge->to, edge->from);
  return spot_along(edge->from, along, spot_cross(way, spot_sub(from, edge->from)) / spot_cross(way, along));
}

// The wedge is not empty, and what lies beyond is not a dead end. The links of another tile may not be known yet.
static inline bool is_worth_viewing(const run *r, const nav_tile *tile, const nav_edge *edge, nav_spot right,
                                    nav_spot left) {
  const nav_polygon *beyond = edge->beyond;
  return spot_cross(right, left) > 0 &&
         (beyond->neighbour_count != 1 || beyond->tile != tile || beyond->links || beyond->goal_stamp == r->stamp);
}

static void add_view(run *r, uint32_t turn, const nav_edge *edge, nav_spot right, nav_spot left) {
  nav_search *s = r->search;
  nav_spot from = s->turns[turn].place.spot;
  nav_view view = {right, left, meet_edge(from, right, edge), meet_edge(from, left, edge), edge, turn};
  nav_spot nearest = spot_on_segment(from, view.near_right, view.near_left);
  double cost = s->turns[turn].cost + spot_distance(from, nearest);
  if (edge->beyond->stamp == r->stamp && cost > edge->beyond->entry_cost &&
      cost > known_cost(r, edge->beyond, view.near_right) + SLACK_CELLS &&
      cost > known_cost(r, edge->beyond, view.near_left) + SLACK_CELLS)
    return;
  enter(r, edge->beyond, nearest, cost);
  if (!make_room(r, &s->views, &s->view_capacity, s->view_count, sizeof view)) return;
  s->views[s->view_count++] = view;
}

// A shortest way bends only round a corner that it grazes, and only into that corner's shadow.
static void see_corner(run *r, uint32_t index, nav_polygon *polygon, const nav_edge *edge) {
  const nav_turn *turn = &r->search->turns[index];
  nav_edge *corner = edge->corner;
  nav_spot way = spot_sub(edge->from, turn->place.spot);
  double cost = turn->cost + sqrt(spot_dot(way, way));
  if (cost == turn->cost || (corner->stamp == r->stamp && corner->cost <= cost + SLACK_CELLS)) return;
  corner->stamp = r->stamp;
  corner->cost = cost;
  double after = spot_cross(way, spot_sub(corner->to, edge->from));
  double before = spot_cross(way, spot_sub(corner->wall_before, edge->from));
  if (after * before < 0 || cost > known_cost(r, polygon, edge->from) + SLACK_CELLS) return;
  add_turn(r, (nav_turn){{polygon, edge->from, edge->y}, cost, index, NULL, corner, after + before > 0 ? 1 : -1});
}

static void see_link(run *r, uint32_t index, nav_link *link) {
  const nav_turn *turn = &r->search->turns[index];
  double metres = r->traveller->rules->navigation.link_cost + fabs(link->to.y - link->from.y);
  if (nav_avoids(r->traveller->avoided, &link->ends)) metres += AVOIDED_LINK_METRES;
  double cost = turn->cost + spot_distance(turn->place.spot, link->from.spot) +
                spot_distance(link->from.spot, link->to.spot) + metres / r->mesh->cell;
  if ((link->stamp == r->stamp && link->cost <= cost) || cost > known_cost(r, link->to.polygon, link->to.spot)) return;
  link->stamp = r->stamp;
  link->cost = cost;
  enter(r, link->to.polygon, link->to.spot, cost);
  add_turn(r, (nav_turn){link->to, cost, index, link, NULL, 0});
}

// A NULL view sees all round.
static bool is_in(const nav_view *view, nav_spot way) {
  return !view || (spot_cross(view->right, way) >= 0 && spot_cross(way, view->left) >= 0);
}

static void see_polygon(run *r, uint32_t index, nav_polygon *polygon, const nav_view *view) {
  nav_spot from = r->search->turns[index].place.spot;
  for (size_t i = 0; polygon->goal_stamp == r->stamp && i < r->goal_count; i++) {
    nav_goal *goal = &r->goals[i];
    if (goal->place.polygon != polygon || !is_in(view, spot_sub(goal->place.spot, from))) continue;
    double cost = r->search->turns[index].cost + spot_distance(from, goal->place.spot);
    if (cost < goal->cost) *goal = (nav_goal){goal->place, cost, index};
  }
  for (nav_link *link = polygon->links; link; link = link->next)
    if (nav_may_take(r->traveller, link) && is_in(view, spot_sub(link->from.spot, from))) see_link(r, index, link);
  for (const nav_edge *edge = polygon->edges, *end = edge + polygon->edge_count; edge < end; edge++)
    if (edge->corner && is_in(view, spot_sub(edge->from, from))) see_corner(r, index, polygon, edge);
}

static void spread_view(run *r, nav_view view) {
  nav_polygon *polygon = view.edge->beyond;
  if (!nav_enter(r->mesh, polygon->tile)) return;
  nav_spot from = r->search->turns[view.turn].place.spot;
  if (polygon->has_corners || polygon->links || polygon->goal_stamp == r->stamp)
    see_polygon(r, view.turn, polygon, &view);
  for (const nav_edge *edge = polygon->edges, *end = edge + polygon->edge_count; edge < end; edge++) {
    if (!edge->beyond) continue;
    nav_spot right = spot_sub(edge->from, from), left = spot_sub(edge->to, from);
    if (spot_cross(right, left) <= 0) continue;
    if (spot_cross(view.right, right) <= 0) right = view.right;
    if (spot_cross(left, view.left) <= 0) left = view.left;
    if (is_worth_viewing(r, polygon->tile, edge, right, left)) add_view(r, view.turn, edge, right, left);
  }
}

// What a turn sees of an edge beside it. A corner's shadow lies between the way that led to it and its wall.
static void add_first_view(run *r, uint32_t index, const nav_turn *turn, const nav_tile *tile, const nav_edge *edge) {
  nav_spot from = turn->place.spot, right = spot_sub(edge->from, from), left = spot_sub(edge->to, from);
  nav_spot onward = spot_sub(from, r->search->turns[turn->before].place.spot);
  if (turn->corner && turn->side > 0) {
    bool starts_lit = spot_cross(onward, right) < 0;
    if (starts_lit ? spot_cross(onward, left) <= 0 : spot_cross(spot_sub(turn->corner->wall_before, from), right) > 0)
      return;
    if (starts_lit) right = onward;
  } else if (turn->corner) {
    bool ends_lit = spot_cross(left, onward) < 0;
    if (ends_lit ? spot_cross(right, onward) <= 0 : spot_cross(left, spot_sub(turn->corner->to, from)) > 0) return;
    if (ends_lit) left = onward;
  }
  if (is_worth_viewing(r, tile, edge, right, left)) add_view(r, index, edge, right, left);
}

// Through a polygon that the turn lies in, and on through each that it touches.
static void spread_around(run *r, uint32_t index, nav_polygon *polygon, uint64_t stamp) {
  nav_turn turn = r->search->turns[index];
  nav_spot from = turn.place.spot;
  polygon->spread_stamp = stamp;
  if (!nav_enter(r->mesh, polygon->tile)) return;
  enter(r, polygon, from, turn.cost);
  see_polygon(r, index, polygon, NULL);
  for (const nav_edge *edge = polygon->edges; edge < polygon->edges + polygon->edge_count; edge++) {
    if (!edge->beyond) continue;
    if (spot_cross(spot_sub(edge->from, from), spot_sub(edge->to, from)) > 0)
      add_first_view(r, index, &turn, polygon->tile, edge);
    else if (edge->beyond->spread_stamp != stamp &&
             spot_distance(from, spot_on_segment(from, edge->from, edge->to)) < TOUCHING_CELLS)
      spread_around(r, index, edge->beyond, stamp);
  }
}

static bool is_bettered(const nav_turn *turn) {
  return turn->corner ? turn->corner->cost < turn->cost : turn->link && turn->link->cost < turn->cost;
}

static void spread_next(run *r) {
  nav_search *s = r->search;
  nav_open item = heap_pop(&s->open);
  size_t first = s->view_count;
  if (!item.is_turn)
    spread_view(r, s->views[item.index]);
  else if (!is_bettered(&s->turns[item.index]))
    spread_around(r, item.index, s->turns[item.index].place.polygon, ++r->mesh->stamp);
  // A view that leads to just one other is followed at once, which spares the heap.
  while (s->view_count == first + 1) spread_view(r, s->views[--s->view_count]);
  for (size_t i = first; i < s->view_count; i++) open_item(r, (nav_open){.index = (uint32_t)i});
}

void nav_search_run(nav_search *search, nav_mesh *mesh, const nav_traveller *traveller, nav_place start,
                    nav_goal *goals, size_t goal_count) {
  run r = {search, mesh, traveller, goals, goal_count, start.spot, ++mesh->stamp};
  for (size_t i = 0; i < goal_count; i++) {
    goals[i].cost = HUGE_VAL;
    if (goals[i].place.polygon) goals[i].place.polygon->goal_stamp = r.stamp;
  }
  search->turn_count = search->view_count = search->open.count = 0;
  add_turn(&r, (nav_turn){.place = start});
  for (size_t i = 0; i < goal_count && !mesh->status; i++) {
    if (!goals[i].place.polygon) continue;
    aim_at(&r, goals[i].place.spot);
    while (search->open.count > 0 && search->open.items[0].estimate < goals[i].cost - SLACK_CELLS && !mesh->status)
      spread_next(&r);
  }
}
