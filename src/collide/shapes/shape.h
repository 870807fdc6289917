// What every kind of shape offers. A shape knows only its own frame: colliders share it, each with a pose and a scale.
#ifndef LOPE_COLLIDE_SHAPES_SHAPE_H
#define LOPE_COLLIDE_SHAPES_SHAPE_H

#include "base/bytes.h"
#include "collide/face.h"
#include "collide/tags.h"

#define COLLIDE_MAX_SURFACES 65535

// The top of what is one-way has a normal that points up by at least this much.
#define COLLIDE_TOP_Y 0.1

// What some of a shape's faces are made of.
typedef struct collide_surface {
  lope_tags tags;
  bool one_way;
} collide_surface;

typedef struct collide_shape {
  const struct collide_shape_type *type;
  uint32_t references; // 0 for one that is never freed
  uint32_t users;      // the colliders of a scene among those references
  collide_bounds bounds;
  size_t triangle_count, dropped_count; // as they are listed for drawing
  double area;
  uint64_t identity; // a digest of its kind and its fixed measures; 0 for a box or a mesh
  int winding;       // 1 or -1 when faces run anticlockwise or clockwise seen from outside; 0 when it has no outside
  uint32_t surface_count;
  collide_surface *surfaces;   // by number, from 1; 0 is no surface
  struct collide_cells *cells; // NULL unless it can be edited
  uint32_t recorded_with;      // a hint for the recorder: the collider with which it last wrote this shape
} collide_shape;

// Says which of a shape's surfaces a filter passes through, and remembers its last answer.
typedef struct collide_sieve {
  const collide_filter *filter; // NULL when it passes through none
  const collide_surface *surfaces;
  collide_part last;
  bool passes;
} collide_sieve;

static inline bool collide_sieve_passes(collide_sieve *sieve, uint32_t surface) {
  if (!sieve->filter) return false;
  if (surface != sieve->last.surface) {
    sieve->last.surface = surface;
    sieve->passes = collide_filter_passes(sieve->filter, sieve->last, sieve->surfaces[surface].tags);
  }
  return sieve->passes;
}

// The box that is really wanted, when it lies askew in the shape's frame.
typedef struct collide_skew {
  lope_vec3 axes[3];     // a point's products with these are its place in the box's frame
  collide_bounds bounds; // in that frame
  double stretch;        // the most by which a length grows on the way there
} collide_skew;

static inline lope_vec3 collide_skew_place(const collide_skew *skew, lope_vec3 point) {
  return (lope_vec3){point_dot(skew->axes[0], point), point_dot(skew->axes[1], point), point_dot(skew->axes[2], point)};
}

// A search for every face that meets the bounds. It may be given more. Any two faces come in the same order in every
// search.
typedef struct collide_search {
  collide_bounds bounds;
  double tolerance; // how far faces may lie from a round surface; 0 for the faces that are drawn
  collide_sieve sieve;
  void (*take)(struct collide_search *search, const collide_face *face, uint32_t surface);
  const collide_skew *skew; // or NULL; faces that miss it are not needed either
  bool done;                // `take` may set it, and is then given few more
} collide_search;

// False when nothing that lies within `margin` of a triangle is needed.
static inline bool collide_search_meets(const collide_search *search, const lope_vec3 corners[3], double margin) {
  const collide_skew *skew = search->skew;
  if (!skew) return bounds_meet(bounds_grow(bounds_of_triangle(corners), margin), search->bounds);
  const lope_vec3 seen[] = {collide_skew_place(skew, corners[0]), collide_skew_place(skew, corners[1]),
                            collide_skew_place(skew, corners[2])};
  return bounds_meet(bounds_grow(bounds_of_triangle(seen), margin * skew->stretch), skew->bounds);
}

// The first hit of from + t delta so far.
typedef struct collide_ray {
  lope_vec3 from, delta;
  double t;
  lope_vec3 normal;
  uint32_t surface;
  bool hit;
  collide_sieve sieve;
  bool tops_only, one_way; // whether it meets only the top of what is one-way, and whether the whole collider is so
  lope_vec3 up;
} collide_ray;

typedef struct collide_shape_type {
  lope_shape kind;
  void (*faces)(const collide_shape *shape, collide_search *search);
  void (*cast)(const collide_shape *shape, collide_ray *ray);

  // NULL for a shape that is only a surface.
  bool (*contains)(const collide_shape *shape, lope_vec3 point, collide_sieve *sieve);

  // Frees what the shape's own block points to. It may be NULL.
  void (*free_parts)(const lope_allocator *memory, collide_shape *shape);

  // For recordings and copies. `read` trusts none of the bytes, and may keep what it needs meanwhile in the arena.
  void (*write)(const collide_shape *shape, bytes_writer *out);
  lope_status (*read)(const struct collide_shape_type *type, bytes_reader *in, memory_arena *arena,
                      collide_shape **shape, lope_error *error);
} collide_shape_type;

// ---- For colliders

static inline collide_shape *collide_shape_share(collide_shape *shape) {
  if (shape->references) shape->references++;
  return shape;
}

void collide_shape_release(const lope_allocator *memory, collide_shape *shape);
void collide_shape_write(const collide_shape *shape, bytes_writer *out);
lope_status collide_shape_read(const lope_allocator *memory, bytes_reader in, collide_shape **shape, lope_error *error);

// Adds the faces that meet the bounds to the shape's count and area, or with a `sign` of -1 takes them away.
void collide_shape_tally(collide_shape *shape, collide_bounds bounds, int sign);

// ---- For the kinds

// A zeroed block of `size` bytes that starts with a shape, which has one reference. NULL when memory runs out.
void *collide_shape_new(const lope_allocator *memory, const collide_shape_type *type, size_t size);

// Hands over a shape that has been made, or releases one that failed.
lope_status collide_shape_finish(const lope_allocator *memory, collide_shape *made, lope_status status,
                                 collide_shape **shape);

// Gives the shape its surfaces, and `*numbers` the number of each of `count` faces' own. NULL when there are none.
lope_status collide_take_surfaces(const lope_allocator *memory, collide_shape *shape, const lope_tags *surfaces,
                                  size_t surface_count, const uint32_t *surface_of, size_t count, uint16_t **numbers,
                                  lope_error *error);
void collide_write_tags(lope_tags tags, bytes_writer *out);
void collide_write_surfaces(const collide_shape *shape, bytes_writer *out);

// These leave the reader failed when memory runs out, too. A list has one item or more for each byte that it takes.
void *collide_read_list(bytes_reader *in, memory_arena *arena, size_t item_size, size_t *count);
lope_tags collide_read_tags(bytes_reader *in, memory_arena *arena);
const lope_tags *collide_read_surfaces(bytes_reader *in, memory_arena *arena, size_t *count);

// Offers the ray a hit. `outward` is the normal, and points out of a shape that has an outside. False if it is not
// kept.
bool collide_ray_offer(const collide_shape *shape, collide_ray *ray, double t, lope_vec3 outward, uint32_t surface);

static inline lope_vec3 collide_outward(const collide_shape *shape, const collide_face *face) {
  bool flipped = shape->winding && point_dot(collide_face_front(face), face->normal) * shape->winding < 0;
  return flipped ? point_scale(face->normal, -1) : face->normal;
}

// Casts by searching along the ray, a cell's length at a time.
void collide_march(const collide_shape *shape, collide_ray *ray, lope_vec3 cell);

#endif
