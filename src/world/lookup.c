// Shows rules each kind of thing, and finds its nearest place.
#include "world/lookup.h"

#include "collide/ladders.h"
#include "collide/shapes/round.h"
#include "collide/splines.h"
#include "collide/volumes.h"
#include "nav/objects.h"
#include "world/world.h"

// A collider's faces are searched this far beyond its bounds at first, and then twice as far each time.
#define FIRST_REACH_METRES 0.5

static const lope_pose UNMOVED = {.rotation.w = 1};

static lope_tags tags_of(const nav_object *object) { return (lope_tags){object->def.tags, object->def.tag_count}; }

// ---- Looking

static lookup_view carried(const lope_world *world, uint32_t id, lope_pose frame, lope_vec3 position, lope_vec3 center,
                           lope_tags tags) {
  const collide_collider *carrier = collide_find(world->stage.scene, id);
  lope_vec3 velocity = carrier ? collide_velocity_at(carrier, position, world->stage.dt, false) : (lope_vec3){0, 0, 0};
  return (lookup_view){frame, position, center, velocity, id, tags};
}

static bool look_at_character(const lope_world *world, uint32_t id, lookup_view *view) {
  census_character other;
  if (!census_find(world, id, &other)) return false;
  *view = (lookup_view){.frame = census_pose(&other),
                        .position = other.position,
                        .center =
                            point_add(other.position, collide_rotate(other.frame, (lope_vec3){0, other.height / 2, 0})),
                        .velocity = vec_widen(other.velocity),
                        .ground = other.ground,
                        .drift = other.drift,
                        .rules = other.rules,
                        .exact_tags = other.exact_tags,
                        .implied_tags = other.implied_tags};
  return true;
}

static bool look_at_object(const lope_world *world, uint32_t id, lookup_view *view) {
  *view = (lookup_view){0};
  if (!census_locate(world, id, &view->frame, &view->velocity)) return false;
  const nav_object *object = slots_find(&world->objects, id);
  view->position = view->center = view->frame.position;
  view->collider = object->leader == OBJECT_ON_COLLIDER ? object->leader_id : 0;
  view->tags = tags_of(object);
  return true;
}

static lookup_view look_at_ladder(const lope_world *world, const collide_ladder *own) {
  lope_pose frame = own->carrier ? collide_find(world->stage.scene, own->carrier)->pose : UNMOVED;
  lope_vec3 middle = point_add(own->position, (lope_vec3){0, own->height / 2, 0});
  return carried(world, own->carrier, frame, collide_to_world(frame, own->position), collide_to_world(frame, middle),
                 (lope_tags){0});
}

static bool look(const lope_world *world, lope_thing thing, lookup_view *view) {
  const collide_scene *scene = world->stage.scene;
  switch (thing.kind) {
  case LOPE_HANDLE_CHARACTER: return look_at_character(world, thing.id, view);
  case LOPE_HANDLE_OBJECT: return look_at_object(world, thing.id, view);
  case LOPE_HANDLE_COLLIDER: {
    const collide_collider *c = collide_find(scene, thing.id);
    if (c) *view = carried(world, c->id, c->pose, c->pose.position, bounds_center(c->bounds), c->tags);
    return c != NULL;
  }
  case LOPE_HANDLE_VOLUME: {
    const collide_volume *v = slots_find(&scene->volumes, thing.id);
    if (v) *view = carried(world, v->parent, v->pose, v->pose.position, v->pose.position, v->tags);
    return v != NULL;
  }
  case LOPE_HANDLE_SPLINE: {
    const collide_spline *s = slots_find(&scene->splines, thing.id);
    if (s)
      *view = carried(world, s->parent, s->pose, collide_to_world(s->pose, s->points[0]),
                      collide_to_world(s->pose, bounds_center(collide_curve_bounds(&s->curve))), s->tags);
    return s != NULL;
  }
  case LOPE_HANDLE_LADDER: {
    const collide_ladder_slot *slot = slots_find(&scene->ladders, thing.id);
    if (slot) *view = look_at_ladder(world, &slot->own);
    return slot != NULL;
  }
  }
  return false;
}

// ---- The nearest place of each kind

typedef struct hunt {
  const lope_world *world;
  lookup_search *search;
  const char *tag; // NULL takes anything
  double radius;
  const ruleset *rules; // the last in which the tag was looked up
  int index;
} hunt;

static bool wants(const hunt *h, lope_tags tags) { return !h->tag || collide_tags_have(tags, h->tag); }

static void offer(const hunt *h, lope_handle_kind kind, uint32_t id, lope_vec3 place) {
  lookup_find find = {{kind, id}, place, point_length(point_sub(place, h->search->from)), h->world->stage.scene};
  if (find.distance > h->radius) return;
  h->search->effort++;
  h->search->found(h->search, &find);
}

static void try_character(void *user, const spatial_hash_entry *other) {
  hunt *h = user;
  if (other->rules != h->rules) h->index = ruleset_find(h->rules = other->rules, RULESET_TAG, h->tag);
  if (other->id != h->search->asker && h->index != NAMES_NONE && bits_has(other->tags, h->index))
    offer(h, LOPE_HANDLE_CHARACTER, other->id, other->position);
}

static void try_object(void *user, uint32_t id) {
  const hunt *h = user;
  const nav_object *object = slots_find(&h->world->objects, id);
  lope_pose pose;
  if (!wants(h, tags_of(object)) || !census_locate(h->world, id, &pose, &(lope_vec3){0})) return;
  collide_bounds box = bounds_around((lope_vec3){0, 0, 0}, point_scale(object->def.size, 0.5));
  offer(h, LOPE_HANDLE_OBJECT, id,
        collide_to_world(pose, bounds_closest(box, collide_to_local(pose, h->search->from))));
}

static void try_volume(void *user, uint32_t id) {
  const hunt *h = user;
  const collide_volume *volume = slots_find(&h->world->stage.scene->volumes, id);
  if (wants(h, volume->tags)) offer(h, LOPE_HANDLE_VOLUME, id, collide_volume_closest(volume, h->search->from));
}

static void try_spline(void *user, uint32_t id) {
  const hunt *h = user;
  const collide_spline *spline = slots_find(&h->world->stage.scene->splines, id);
  if (wants(h, spline->tags))
    offer(h, LOPE_HANDLE_SPLINE, id, collide_spline_at(spline, collide_spline_along(spline, h->search->from)).position);
}

typedef struct face_hunt {
  const hunt *hunt;
  const collide_collider *collider;
  bool whole; // every face counts, and not only those whose surface has the tag
  lope_vec3 place;
  double distance;
} face_hunt;

static void try_face(void *user, const collide_face *face, uint32_t surface) {
  face_hunt *f = user;
  lookup_search *search = f->hunt->search;
  search->effort++;
  if (!f->whole && !wants(f->hunt, collide_surface_tags(f->collider, surface))) return;
  lope_vec3 place = collide_face_nearest(face, search->from);
  double distance = point_length(point_sub(place, search->from));
  if (distance >= f->distance) return;
  f->place = place;
  f->distance = distance;
}

static bool wants_a_surface(const hunt *h, const collide_collider *collider) {
  for (uint32_t surface = 1; surface <= collider->shape->surface_count; surface++)
    if (wants(h, collide_surface_tags(collider, surface))) return true;
  return false;
}

static void try_collider(void *user, uint32_t id) {
  static const collide_filter all_sides = {.all_sides = true};
  const hunt *h = user;
  const collide_collider *collider = collide_find(h->world->stage.scene, id);
  lope_vec3 from = h->search->from;
  face_hunt f = {h, collider, wants(h, collider->tags), from, HUGE_VAL};
  if (!f.whole && !wants_a_surface(h, collider)) return;
  double gap = bounds_gap(collider->bounds, bounds_at(from));
  double most = bounds_lesser(h->radius, gap + 2 * point_length(bounds_half(collider->bounds)) + FIRST_REACH_METRES);
  if (gap > most) return;
  lope_vec3 local = collide_to_local(collider->pose, from);
  if (collide_round_nearest(collider->shape, collider->scale, &local)) { // it has thousands of faces
    offer(h, LOPE_HANDLE_COLLIDER, id, collide_to_world(collider->pose, local));
    return;
  }
  if (gap == 0 && collide_contains(collider, collider->pose, NULL, from) &&
      (f.whole || wants(h, collide_surface_tags(collider, collide_surface_around(collider, from)))))
    f.distance = 0;
  for (double beyond = FIRST_REACH_METRES, reach = -1; reach < most && f.distance > bounds_greater(reach, 0);
       beyond *= 2) {
    reach = bounds_lesser(gap + beyond, most);
    collide_bounds around = bounds_grow(bounds_at(from), reach + 1e-6);
    collide_each_face(collider, &collider->pose, &around, &all_sides, try_face, &f);
  }
  if (f.distance < HUGE_VAL) offer(h, LOPE_HANDLE_COLLIDER, id, f.place);
}

// ---- Searching

static void search_all(const lope_world *world, lookup_search *search) {
  const collide_scene *scene = world->stage.scene;
  hunt h = {world, search, search->tag, search->radius};
  collide_bounds around = bounds_grow(bounds_at(search->from), search->radius + 1e-6);
  census_each_character(world, around, try_character, &h);
  census_each_object(world, around, try_object, &h);
  collide_index_query(&scene->spline_index, around, try_spline, &h);
  collide_index_query(&scene->volume_index, around, try_volume, &h);
  collide_each_near(scene, around, try_collider, &h);
}

static void measure(const lope_world *world, lope_thing thing, lookup_search *search) {
  hunt h = {world, search, NULL, HUGE_VAL};
  lookup_view view;
  if (!look(world, thing, &view)) return;
  switch (thing.kind) {
  case LOPE_HANDLE_COLLIDER: try_collider(&h, thing.id); break;
  case LOPE_HANDLE_VOLUME: try_volume(&h, thing.id); break;
  case LOPE_HANDLE_OBJECT: try_object(&h, thing.id); break;
  case LOPE_HANDLE_SPLINE: try_spline(&h, thing.id); break;
  default: offer(&h, thing.kind, thing.id, view.position); break;
  }
}

static const solver_crowd *solids(const lope_world *world) {
  return world->census.in_force ? world->census.solids : world->characters.crowd;
}

lookup_source world_lookup(const lope_world *world) {
  return (lookup_source){look, search_all, measure, solids, world};
}
