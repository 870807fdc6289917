// Keeps a scene's splines.
#include "collide/splines.h"

#include "base/digest.h"
#include "base/error.h"
#include "collide/family.h"

static collide_bounds measure(const collide_scene *scene, collide_spline *spline) {
  spline->pose = spline->parent ? collide_find(scene, spline->parent)->pose : (lope_pose){.rotation.w = 1};
  return bounds_grow(collide_bounds_to_world(spline->pose, collide_curve_bounds(&spline->curve)), 1e-4);
}

void collide_place_spline(collide_scene *scene, uint32_t id) {
  collide_spline *spline = slots_find(&scene->splines, id);
  collide_index_update(&scene->spline_index, spline->leaf, measure(scene, spline));
}

static uint64_t identify(const lope_spline_def *def) {
  uint64_t digest = 1;
  for (size_t i = 0; i < def->point_count; i++) digest = digest_point(digest, def->points[i]);
  return digest_seal(def->smooth | def->closed << 1 | (def->parent.id != 0) << 2, digest);
}

lope_status collide_add_spline(collide_scene *scene, const lope_spline_def *def, uint32_t *id, lope_error *error) {
  collide_spline made = {.parent = def->parent.id, .smooth = def->smooth, .point_count = def->point_count};
  lope_status status = collide_curve_create(&made.curve, scene->memory, def, error);
  if (!status) status = collide_prepare_parent(scene, made.parent, error);
  if (!status)
    status = collide_copy_tags(scene->memory, (lope_tags){def->tags, def->tag_count}, false, &made.tags, error);
  if (!status) made.points = memory_copy(scene->memory, def->points, def->point_count * sizeof *def->points);
  if (!status && (!made.points || !collide_index_reserve(&scene->spline_index, scene->splines.count + 1)))
    status = error_no_memory(error);
  if (!status) made.identity = identify(def);
  return collide_put(scene, LOPE_HANDLE_SPLINE, &made, status, id, error);
}

static collide_mark mark(const collide_scene *scene, const void *item) {
  const collide_spline *spline = item;
  return (collide_mark){spline->identity, spline->identity + collide_added_of(scene, spline->parent)};
}

static void enter(collide_scene *scene, void *item, uint32_t id) {
  collide_spline *spline = item;
  spline->id = id;
  collide_count_still(scene, (lope_thing){LOPE_HANDLE_SPLINE, id}, mark(scene, spline), 1);
  spline->leaf = collide_index_add(&scene->spline_index, id, measure(scene, spline));
  collide_adopt(scene, spline->parent, (lope_thing){LOPE_HANDLE_SPLINE, id});
}

static void leave(collide_scene *scene, void *item) {
  const collide_spline *spline = item;
  collide_count_still(scene, (lope_thing){LOPE_HANDLE_SPLINE, spline->id}, mark(scene, spline), -1);
  collide_index_remove(&scene->spline_index, spline->leaf);
  collide_disown(scene, spline->parent, (lope_thing){LOPE_HANDLE_SPLINE, spline->id});
}

static void release(collide_scene *scene, void *item) {
  collide_spline *spline = item;
  collide_curve_free(&spline->curve, scene->memory);
  collide_free_const(scene->memory, spline->tags.names);
  memory_free(scene->memory, spline->points);
}

const collide_kind_of_thing collide_spline_kind = {"spline", mark, enter, leave, release};

lope_spline_def collide_spline_def(const collide_scene *scene, uint32_t id) {
  const collide_spline *spline = slots_find(&scene->splines, id);
  lope_thing_info label = collide_label_of(&scene->labels, (lope_thing){LOPE_HANDLE_SPLINE, id});
  return (lope_spline_def){.struct_size = sizeof(lope_spline_def),
                           .points = spline->points,
                           .point_count = spline->point_count,
                           .smooth = spline->smooth,
                           .closed = spline->curve.closed,
                           .tags = spline->tags.names,
                           .tag_count = spline->tags.count,
                           .parent = {spline->parent},
                           .name = label.name,
                           .properties = label.properties,
                           .property_count = label.property_count};
}
