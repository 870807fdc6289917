// A glTF mesh's primitives as triangles, in the pose that a viewer shows before any animation plays.
#include "base/vec.h"
#include "import/gltf/gltf.h"

#include <stdio.h>

// A primitive's vertices are added to the level in the mesh's frame, and then bent and moved where they are.
typedef struct primitive {
  const json *source, *attributes;
  size_t first_vertex, first_triangle;
  // When the primitive uses a small part of its positions, each corner gets a vertex of its own and this is its list
  // of indices. Copying every position would take quadratic time in a file whose primitives share one accessor.
  gltf_accessor corners;
  gltf_draco draco;
  bool skinned;
} primitive;

static void set_vertex(lope_level *level, size_t index, lope_vec3 position) {
  level->vertices[3 * index] = position.x;
  level->vertices[3 * index + 1] = position.y;
  level->vertices[3 * index + 2] = position.z;
}

// Reads an attribute of the primitive's vertex `i`.
static bool read_attribute(gltf *file, const primitive *part, const gltf_accessor *attribute, size_t i,
                           double *numbers) {
  double element = (double)i;
  if (part->corners.source && !gltf_accessor_read(file, &part->corners, i, &element)) return false;
  return gltf_accessor_read(file, attribute, (size_t)element, numbers);
}

static bool open_attribute(gltf *file, primitive *part, const char *key, size_t width, gltf_accessor *accessor) {
  return gltf_attribute_open(file, &part->draco, part->attributes, key, width, accessor);
}

// ---- Triangles ------------------------------------------------------------------------------------------------------

static bool add_triangles(gltf *file, const primitive *part, const gltf_accessor *indices, size_t vertex_count,
                          size_t mode) {
  uint32_t first = 0, before_last = 0, last = 0;
  for (size_t i = 0; i < (indices->source ? indices->count : vertex_count); i++) {
    double index = (double)i;
    if (indices->source && !gltf_accessor_read(file, indices, i, &index)) return false;
    if (index >= (double)vertex_count)
      return gltf_fail(file, part->source,
                       "index %.0f (number %zu of its indices) is out of range: it has %zu vertices", index, i,
                       vertex_count);
    uint32_t vertex = (uint32_t)(part->first_vertex + (part->corners.source ? i : (size_t)index));
    if (i == 0) first = vertex;
    if (mode < MODE_TRIANGLES) {
      if (mode == MODE_LINES ? i % 2 == 1 : i >= 1) import_add_triangle(file->job->level, last, vertex, vertex);
    } else if (mode == MODE_FAN && i >= 2)
      import_add_triangle(file->job->level, first, last, vertex);
    else if (mode == MODE_STRIP && i >= 2 && i % 2 == 1)
      import_add_triangle(file->job->level, last, before_last, vertex);
    else if (mode == MODE_STRIP ? i >= 2 : i % 3 == 2)
      import_add_triangle(file->job->level, before_last, last, vertex);
    before_last = last;
    last = vertex;
  }
  if (mode == MODE_LINE_LOOP) import_add_triangle(file->job->level, last, first, first);
  return true;
}

// Leaves `indices` without a source for a primitive that has none.
static bool open_indices(gltf *file, const primitive *part, gltf_accessor *indices) {
  *indices = part->draco.indices;
  if (part->draco.source || !json_member(part->source, "indices")) return true;
  if (!gltf_accessor_open(file, part->source, "indices", 1, indices)) return false;
  return indices->is_index || gltf_fail(file, indices->source, "indices must be unsigned integers");
}

// Adds nothing for a primitive that has no triangles, or whose corners all stand for one point.
static bool add_shape(gltf *file, primitive *part, size_t mode) {
  gltf_accessor positions, indices;
  if (!open_attribute(file, part, "POSITION", 3, &positions) || !open_indices(file, part, &indices)) return false;
  if (gltf_accessor_is_zeros(&positions) && !json_member(part->source, "targets")) return true;
  if (indices.source && gltf_accessor_is_zeros(&indices)) return true;
  size_t corner_count = indices.source ? indices.count : positions.count;
  if (mode == MODE_TRIANGLES && corner_count % 3)
    return gltf_fail(file, part->source, "has %zu corners, which is not three for each triangle", corner_count);
  if (corner_count < (mode < MODE_TRIANGLES ? 2 : 3)) return true;
  if (corner_count < positions.count) part->corners = indices;

  size_t vertex_count = part->corners.source ? corner_count : positions.count;
  size_t triangles = mode == MODE_TRIANGLES  ? corner_count / 3
                     : mode < MODE_TRIANGLES ? corner_count
                                             : corner_count - 2;
  if (!import_reserve(file->job, vertex_count, triangles) ||
      !add_triangles(file, part, &indices, positions.count, mode))
    return false;
  for (size_t i = 0; i < vertex_count; i++) {
    double p[3];
    if (!read_attribute(file, part, &positions, i, p)) return false;
    import_add_vertex(file->job->level, (lope_vec3){p[0], p[1], p[2]});
  }
  return true;
}

// ---- Morph targets and skins ----------------------------------------------------------------------------------------

static bool add_morph_target(gltf *file, const primitive *part, const json *target, double weight) {
  lope_level *level = file->job->level;
  gltf_accessor offsets;
  if (!gltf_accessor_open(file, target, "POSITION", 3, &offsets)) return false;
  for (size_t i = part->first_vertex; i < level->vertex_count; i++) {
    double d[3];
    if (!read_attribute(file, part, &offsets, i - part->first_vertex, d)) return false;
    lope_vec3 offset = point_scale((lope_vec3){d[0], d[1], d[2]}, weight);
    set_vertex(level, i, point_add(import_vertex(level, (uint32_t)i), offset));
  }
  return true;
}

static bool morph(gltf *file, const primitive *part, const gltf_placement *placement) {
  const json *targets, *weights, *owner = json_member(placement->node, "weights") ? placement->node : placement->mesh;
  if (!gltf_array(file, part->source, "targets", &targets) || !gltf_array(file, owner, "weights", &weights))
    return false;
  for (size_t i = 0; i < targets->count && i < weights->count; i++) {
    if (weights->items[i].type != JSON_NUMBER) return gltf_fail(file, &weights->items[i], "is not a number");
    if (weights->items[i].number == 0 || !json_member(&targets->items[i], "POSITION")) continue;
    if (!add_morph_target(file, part, &targets->items[i], weights->items[i].number)) return false;
  }
  return true;
}

// Adds to `sums` the pull of one set of four joints on each vertex.
static bool add_joint_set(gltf *file, primitive *part, const gltf_placement *placement, const char *joints_key,
                          const char *weights_key, lope_vec3 *sums) {
  const lope_level *level = file->job->level;
  gltf_accessor joints, weights;
  if (!open_attribute(file, part, joints_key, 4, &joints) || !open_attribute(file, part, weights_key, 4, &weights))
    return false;
  for (size_t i = 0; part->first_vertex + i < level->vertex_count; i++) {
    double joint[4], weight[4];
    if (!read_attribute(file, part, &joints, i, joint) || !read_attribute(file, part, &weights, i, weight))
      return false;
    lope_vec3 position = import_vertex(level, (uint32_t)(part->first_vertex + i));
    for (size_t k = 0; k < 4; k++) {
      if (weight[k] == 0) continue;
      if (joint[k] < 0 || joint[k] >= (double)placement->joint_count)
        return gltf_fail(file, joints.source, "joint %.0f is out of range: the skin has %zu", joint[k],
                         placement->joint_count);
      lope_vec3 pulled = gltf_transform(&placement->joints[(size_t)joint[k]], position);
      sums[i] = point_add(sums[i], point_scale(pulled, weight[k]));
    }
  }
  return true;
}

static bool skin(gltf *file, primitive *part, const gltf_placement *placement) {
  lope_level *level = file->job->level;
  size_t count = level->vertex_count - part->first_vertex;
  lope_vec3 *sums = memory_arena_new(&file->arena, count, sizeof *sums);
  if (!sums) return import_no_memory(file->job);
  for (unsigned set = 0;; set++) {
    char joints[32], weights[32];
    snprintf(joints, sizeof joints, "JOINTS_%u", set);
    snprintf(weights, sizeof weights, "WEIGHTS_%u", set);
    if (set > 0 && !json_member(part->attributes, joints)) break;
    if (!add_joint_set(file, part, placement, joints, weights, sums)) return false;
  }
  for (size_t i = 0; i < count; i++) set_vertex(level, part->first_vertex + i, sums[i]);
  return true;
}

// ---- Placing --------------------------------------------------------------------------------------------------------

// Writes a moved copy of the primitive, `copy` places after the original; or with 0, moves the original.
static bool place_copy(gltf *file, const primitive *part, const gltf_placement *placement, size_t copy, size_t vertices,
                       size_t triangles) {
  lope_level *level = file->job->level;
  const gltf_matrix *frame = part->skinned ? &gltf_identity : placement->world;
  gltf_matrix matrix = placement->instances ? gltf_multiply(frame, placement->instances[copy]) : *frame;
  for (size_t i = part->first_vertex; i < part->first_vertex + vertices; i++) {
    lope_vec3 position = gltf_transform(&matrix, import_vertex(level, (uint32_t)i));
    if (!point_finite(position)) return gltf_fail(file, placement->node, "puts a vertex at a place that is not finite");
    set_vertex(level, i + copy * vertices, position);
  }
  // Collision ignores winding, but a host may draw these triangles.
  bool mirrored = !placement->edges && point_dot(point_cross(matrix.x, matrix.y), matrix.z) < 0;
  uint32_t shift = (uint32_t)(copy * vertices);
  for (size_t i = part->first_triangle; i < part->first_triangle + triangles; i++) {
    const uint32_t *from = level->indices + 3 * i, a = from[0], b = from[1 + mirrored], c = from[2 - mirrored];
    uint32_t *to = level->indices + 3 * (i + copy * triangles);
    to[0] = a + shift;
    to[1] = b + shift;
    to[2] = c + shift;
  }
  return true;
}

static size_t capped_product(size_t a, size_t b) { return b > 0 && a > SIZE_MAX / b ? SIZE_MAX : a * b; }

static bool place(gltf *file, const primitive *part, const gltf_placement *placement) {
  lope_level *level = file->job->level;
  size_t vertices = level->vertex_count - part->first_vertex, triangles = level->triangle_count - part->first_triangle;
  size_t copies = placement->instance_count - 1;
  if (!import_reserve(file->job, capped_product(copies, vertices), capped_product(copies, triangles))) return false;
  level->vertex_count += copies * vertices;
  level->triangle_count += copies * triangles;
  for (size_t copy = placement->instance_count; copy-- > 0;) // the original last
    if (!place_copy(file, part, placement, copy, vertices, triangles)) return false;
  return true;
}

static bool add_posed(gltf *file, primitive *part, const gltf_placement *placement, size_t mode) {
  // Draco holds a list of triangles, even for a strip.
  if (!add_shape(file, part, part->draco.source ? MODE_TRIANGLES : mode)) return false;
  if (file->job->level->triangle_count == part->first_triangle) return true;
  return morph(file, part, placement) && (!part->skinned || skin(file, part, placement)) &&
         place(file, part, placement);
}

bool gltf_add_primitive(gltf *file, const json *source, const gltf_placement *placement) {
  const lope_level *level = file->job->level;
  const json *attributes = json_member(source, "attributes");
  if (source->type != JSON_OBJECT) return gltf_fail(file, source, "must be an object");
  if (attributes && attributes->type != JSON_OBJECT) return gltf_fail(file, attributes, "must be an object");
  size_t mode = MODE_TRIANGLES;
  if (!gltf_size(file, source, "mode", false, &mode)) return false;
  if (mode > MODE_FAN) return gltf_fail(file, source, "unknown mode %zu", mode);
  if (mode == MODE_POINTS || (mode < MODE_TRIANGLES) != placement->edges || !json_member(attributes, "POSITION"))
    return true;

  primitive part = {source, attributes, level->vertex_count, level->triangle_count,
                    .skinned = placement->joints && json_member(attributes, "JOINTS_0")};
  bool added = gltf_draco_open(file, source, &part.draco) && add_posed(file, &part, placement, mode);
  gltf_draco_close(&part.draco);
  return added;
}

bool gltf_add_mesh(gltf *file, const gltf_placement *placement) {
  const json *primitives;
  if (!gltf_array(file, placement->mesh, "primitives", &primitives)) return false;
  for (size_t i = 0; i < primitives->count; i++)
    if (!gltf_add_primitive(file, &primitives->items[i], placement)) return false;
  return true;
}
