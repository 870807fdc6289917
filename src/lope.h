// lope: a character movement runtime. C moves the body; a pack of Lua rules says what it may do.
//
// A host makes a world, gives it geometry, spawns characters, and each frame hands every character a command:
//
//   lope_world_def def;
//   lope_world_def_init(&def, sizeof def);
//   lope_world *world;
//   lope_error error;
//   if (lope_world_create(&def, &world, &error)) return report(error.message);
//   ...lope_collider_add_box, lope_character_spawn...
//   each frame: lope_character_command, lope_world_update, lope_character_snapshot, lope_world_next_event
//   lope_world_destroy(world);
//
// Units     Metres, seconds and radians; right-handed, Y up. At yaw 0 forward is -Z and right is +X. Positive yaw turns
//           left and positive pitch looks up. A character's position is its feet. Vectors are the world's, but a
//           character's angles are in its own frame, which is turned when its up is not +Y.
// Errors    A call that can fail returns a status, 0 for success, and on failure changes nothing. `lope_world_error`
//           has the message. The library never aborts, exits or prints. A pointer may be NULL only where its call
//           says so; otherwise that is LOPE_BAD_ARGUMENT.
// Defs      A `*_def` struct starts with its own size, so it can grow under a compiled caller. Fill it with its init
//           call, then change what you need. The library copies what a def points to.
// Results   A struct that a call fills can grow too: pass its `sizeof` as `size`. Events and findings may gain members
//           at their end. A struct with no size, such as a command or an item of a list, never changes.
// Enums     A later release may add constants, statuses and event types among them: let a switch have a default.
// Lists     A call with a `capacity` and a `count` copies at most `capacity` items, and sets `count` to how many there
//           are. With a capacity of 0 the array may be NULL, which asks only for the count.
// Handles   A handle is an id with a generation: one that was removed gives LOPE_STALE_HANDLE. An id of 0 is no handle.
//           Every `add` call may be given NULL for the new handle.
// Names     A name that the rules never declared gives LOPE_UNKNOWN_NAME, with the nearest known name. One that a
//           reload took away reads as absent (no tag, a stat of 0, a nil var, a refused state), so that editing the
//           rules does not break the host.
// Strings   UTF-8. A string or array that the library points to lasts until the next call on that world which is not a
//           plain getter. A call that runs rules or searches for a path is not one, even if it changes nothing.
// Threads   There is no global state. Use a world from one thread at a time.
#ifndef LOPE_H
#define LOPE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define LOPE_VERSION "0.2.0"

#if defined(__GNUC__) && !defined(_WIN32)
#define LOPE_API __attribute__((visibility("default")))
#else
#define LOPE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

// ---- Basics ---------------------------------------------------------------------------------------------------------

// The version of the library that is linked, which may be newer than LOPE_VERSION.
LOPE_API const char *lope_version(void);

// The revision of movement, from 1. It rises with each release in which the same commands give a different result.
LOPE_API uint32_t lope_movement_revision(void);

// The known name that a misspelt one most likely meant, or NULL when none is near: for a binding's own messages.
LOPE_API const char *lope_nearest_name(const char *name, const char *const *known, size_t count);

typedef enum lope_status {
  LOPE_OK = 0,
  LOPE_BAD_ARGUMENT,  // NULL, NaN, out of range, or a def that no init call filled
  LOPE_STALE_HANDLE,  // removed, or never made
  LOPE_UNKNOWN_NAME,  // no such tag, state, stat, gait, var, button or chooser
  LOPE_REFUSED,       // the rules said no; the message says why
  LOPE_BAD_FILE,      // missing, unreadable or damaged
  LOPE_BAD_RULES,     // a pack did not load; the message has the file, line and cause
  LOPE_OVER_LIMIT,    // past one of the limits in docs/reference/limits.md
  LOPE_OUT_OF_MEMORY, // the allocator returned NULL
  LOPE_UNSUPPORTED,   // this build leaves the feature out
  LOPE_BUSY,          // not allowed from inside one of the world's callbacks
} lope_status;

typedef struct lope_error {
  lope_status status;
  char message[2048];
} lope_error;

// Coordinates lie within this many metres of the origin, and speeds within this many metres a second.
#define LOPE_MAX_COORDINATE 1e9
#define LOPE_MAX_SPEED 1e4

typedef struct lope_vec3 {
  double x, y, z;
} lope_vec3;

// A rotation. It need not be normalised, but may not be all zero. No rotation is {0, 0, 0, 1}.
typedef struct lope_quat {
  double x, y, z, w;
} lope_quat;

typedef struct lope_pose {
  lope_vec3 position;
  lope_quat rotation;
} lope_pose;

typedef enum lope_handle_kind {
  LOPE_HANDLE_COLLIDER,
  LOPE_HANDLE_VOLUME,
  LOPE_HANDLE_LADDER,
  LOPE_HANDLE_CHARACTER,
  LOPE_HANDLE_OBJECT,
  LOPE_HANDLE_SPLINE,
} lope_handle_kind;

// A handle of any kind.
typedef struct lope_thing {
  lope_handle_kind kind;
  uint32_t id;
} lope_thing;

typedef enum lope_value_type {
  LOPE_NIL,
  LOPE_BOOLEAN,
  LOPE_NUMBER,
  LOPE_STRING,
  LOPE_VECTOR,
  LOPE_THING
} lope_value_type;

// A value that passes between the host and the rules.
typedef struct lope_value {
  lope_value_type type;
  union {
    bool boolean;
    double number;
    const char *string;
    lope_vec3 vector;
    lope_thing thing;
  };
} lope_value;

typedef struct lope_field {
  const char *name;
  lope_value value;
} lope_field;

// `reallocate` acts as realloc, and frees the block when `size` is 0. Left NULL, the C library allocates.
typedef struct lope_allocator {
  void *(*reallocate)(void *user, void *block, size_t size);
  void *user;
} lope_allocator;

// Supplies files, from an archive for example. `read` returns a file's bytes, which must last until it is next called,
// or NULL when there is no such file. It may not change the world. Left NULL, files come from the file system.
typedef struct lope_reader {
  const void *(*read)(void *user, const char *path, size_t *size);
  void *user;
} lope_reader;

// Lends the host's threads. `run` calls `job(context, index)` once for each index below `count`, in any order and on
// any threads, its own included, and returns when all have returned. Left NULL, a world starts threads of its own.
typedef void lope_job(void *context, uint32_t index);
typedef struct lope_job_system {
  void (*run)(void *user, lope_job *job, void *context, uint32_t count);
  void *user;
} lope_job_system;

typedef struct lope_world lope_world;
typedef struct lope_copy lope_copy;

// clang-format off
typedef struct lope_collider { uint32_t id; } lope_collider;
typedef struct lope_volume { uint32_t id; } lope_volume;
typedef struct lope_ladder { uint32_t id; } lope_ladder;
typedef struct lope_character { uint32_t id; } lope_character;
typedef struct lope_object { uint32_t id; } lope_object;
typedef struct lope_spline { uint32_t id; } lope_spline;
typedef struct lope_connection { uint32_t id; } lope_connection;
typedef struct lope_scene { uint32_t id; } lope_scene;
// clang-format on

// ---- Worlds ---------------------------------------------------------------------------------------------------------

typedef struct lope_world_def {
  size_t struct_size;
  const char *rules;  // a built-in pack's name, a .lua file, or a folder with init.lua; "action_rpg"
  uint32_t tick_rate; // ticks a second, 10 to 250; 60
  bool watch;         // reload when a file of a pack changes; false
  bool interpolate;   // blend the render position between ticks; true
  uint64_t seed;      // for the rules' random numbers; 0
  lope_allocator allocator;
  lope_reader reader;
  // How many threads step characters, 1 to 64; 1. It changes no result, nor the order of events. Each has its own copy
  // of the rules, and may call the allocator.
  uint32_t threads;
  lope_job_system jobs;
} lope_world_def;

LOPE_API void lope_world_def_init(lope_world_def *def, size_t size);

// `error` may be NULL.
LOPE_API lope_status lope_world_create(const lope_world_def *def, lope_world **world, lope_error *error);

// Frees the world and everything in it. NULL is allowed. From inside `before_tick`, it ends that step and frees then.
LOPE_API void lope_world_destroy(lope_world *world);

// The last failure of a call on this world.
LOPE_API const lope_error *lope_world_error(const lope_world *world);

// Runs exactly `ticks` ticks. One that lacks memory, or a navmesh that it needs, has still run, but is the last.
LOPE_API lope_status lope_world_step(lope_world *world, uint32_t ticks);

// Runs as many ticks as `seconds` covers, and keeps the remainder for the next call. After a stall it runs at most a
// quarter of a second's ticks and drops the rest. `ticks_run` may be NULL.
LOPE_API lope_status lope_world_update(lope_world *world, double seconds, uint32_t *ticks_run);

// The number of ticks run so far.
LOPE_API uint64_t lope_world_tick(const lope_world *world);
LOPE_API uint32_t lope_world_tick_rate(const lope_world *world);

// Calls `callback` before each tick, with that tick's number (the first is 1): the place to move platforms. It may use
// the world but not step it. Returning false ends the step or update before that tick, with LOPE_OK, and drops the time
// that was left. NULL removes the callback.
typedef bool lope_tick_callback(void *user, lope_world *world, uint64_t tick);
LOPE_API void lope_world_before_tick(lope_world *world, lope_tick_callback *callback, void *user);

// Counts for profiling and tests. They are not part of the world's state.
typedef struct lope_counters {
  uint64_t rule_calls; // calls into Lua since the world was made
  uint64_t rule_bytes; // memory that the rules' Lua holds now
  uint32_t characters, colliders;
} lope_counters;

LOPE_API lope_status lope_world_counters(lope_world *world, lope_counters *counters, size_t size);

// ---- Things ---------------------------------------------------------------------------------------------------------

// The ids of all that the world holds of one kind.
LOPE_API lope_status lope_world_list(lope_world *world, lope_handle_kind kind, uint32_t *ids, size_t capacity,
                                     size_t *count);

// The def of every thing has these members. The name is NULL, or any text by which to find the thing. Properties are
// numbers, strings and booleans that mean nothing to lope. This macro and LOPE_COLLIDER_MEMBERS never gain a member,
// since some structs go on after them.
#define LOPE_THING_MEMBERS                                                                                             \
  const char *name;                                                                                                    \
  const lope_field *properties;                                                                                        \
  size_t property_count

// The id is 0 when nothing has that name. Of several, it gives the one of the first kind and the lowest id.
LOPE_API lope_status lope_world_find(lope_world *world, const char *name, lope_thing *thing);

// What it points to lasts as long as the thing. The properties are in order of name.
typedef struct lope_thing_info {
  LOPE_THING_MEMBERS;
} lope_thing_info;

LOPE_API lope_status lope_thing_get(lope_world *world, lope_thing thing, lope_thing_info *info, size_t size);

// ---- Rules ----------------------------------------------------------------------------------------------------------

// Loads every pack of the world again, all or nothing: on failure the old rules keep running. Characters keep their
// pose, tags, timers, stats and vars by name. Either way an event reports it. Then it reloads each scene.
LOPE_API lope_status lope_world_reload(lope_world *world);

// Loads a further pack ahead of the first character that uses it, so that volumes and commands may use its names.
LOPE_API lope_status lope_world_load_rules(lope_world *world, const char *rules);

// The bit that stands for a button in `lope_command.buttons`. It stays the same across reloads and between packs.
LOPE_API lope_status lope_world_button(lope_world *world, const char *name, uint64_t *bit);

// ---- Colliders ------------------------------------------------------------------------------------------------------

// Dotted names that rules can ask for, such as "Surface.Ice".
typedef struct lope_tags {
  const char *const *names;
  size_t count;
} lope_tags;

// The def of every collider has these members, besides a pose and tags.
//   parent            The collider in whose frame the pose is given, and with which it moves and is removed; or id 0.
//   one_way           It stops only a body that comes down on its top, and has the tag "OneWay".
//   surface_velocity  In its own frame. It carries what stands on it, as a conveyor does.
//   mass              In kilograms, for one that mirrors a rigid body of the host's: characters then trade momentum
//                     with it, and LOPE_EVENT_PUSHED says how much. With 0, as by default, nothing moves it.
#define LOPE_COLLIDER_MEMBERS                                                                                          \
  LOPE_THING_MEMBERS;                                                                                                  \
  lope_collider parent;                                                                                                \
  bool one_way;                                                                                                        \
  lope_vec3 surface_velocity;                                                                                          \
  double mass

// A box is solid: a body inside one is moved out. So are spheres, capsules, cylinders, convex hulls and a grid's cells.
typedef struct lope_box_def {
  size_t struct_size;
  lope_vec3 center;
  lope_vec3 size; // full lengths, each above 0; {1, 1, 1}
  lope_quat rotation;
  const char *const *tags;
  size_t tag_count;
  LOPE_COLLIDER_MEMBERS;
} lope_box_def;

// A mesh is a surface with two sides, so winding does not matter. Triangles with no area are dropped.
typedef struct lope_mesh_def {
  size_t struct_size;
  const double *vertices; // x, y and z of each
  size_t vertex_count;
  const uint32_t *indices; // three for each triangle, from 0
  size_t triangle_count;
  lope_vec3 position;
  lope_quat rotation;
  const char *const *tags;
  size_t tag_count;
  const lope_tags *surfaces; // what some triangles have besides those tags
  size_t surface_count;
  const uint32_t *surface_of; // for each triangle, its surface's number, from 1; or 0 for none
  LOPE_COLLIDER_MEMBERS;
} lope_mesh_def;

typedef struct lope_sphere_def {
  size_t struct_size;
  lope_vec3 center;
  double radius; // 0.5
  lope_quat rotation;
  const char *const *tags;
  size_t tag_count;
  LOPE_COLLIDER_MEMBERS;
} lope_sphere_def;

typedef struct lope_capsule_def {
  size_t struct_size;
  lope_vec3 center;
  double radius; // 0.5
  double height; // the whole length, along its own Y; 2
  lope_quat rotation;
  const char *const *tags;
  size_t tag_count;
  LOPE_COLLIDER_MEMBERS;
} lope_capsule_def;

typedef lope_capsule_def lope_cylinder_def;

// The smallest convex solid that holds the points.
typedef struct lope_convex_def {
  size_t struct_size;
  const double *points; // x, y and z of each
  size_t point_count;
  lope_vec3 position;
  lope_quat rotation;
  const char *const *tags;
  size_t tag_count;
  LOPE_COLLIDER_MEMBERS;
} lope_convex_def;

// Shares another collider's geometry as it is now, with its size and surfaces, and outlives that collider. The pose,
// tags and other members are its own.
typedef struct lope_instance_def {
  size_t struct_size;
  lope_collider of;
  lope_vec3 position;
  lope_vec3 scale; // along its own axes, each above 0; {1, 1, 1}
  lope_quat rotation;
  const char *const *tags;
  size_t tag_count;
  LOPE_COLLIDER_MEMBERS;
} lope_instance_def;

// In place of a height: the triangles that touch this sample are left out.
#define LOPE_HOLE (-1e300)

// A surface of samples. Each cell is split along the diagonal from its lowest X and Z to its highest.
typedef struct lope_heightfield_def {
  size_t struct_size;
  lope_vec3 position;    // of the first sample, at a height of 0
  double spacing;        // between samples; 1
  uint32_t columns;      // the samples in a row, which runs along +X
  const double *heights; // whole rows, which follow each other along +Z
  size_t height_count;
  lope_quat rotation;
  const char *const *tags;
  size_t tag_count;
  const lope_tags *surfaces;
  size_t surface_count;
  const uint32_t *surface_of; // as a mesh has, for each cell; there is one row and one column fewer than of samples
  LOPE_COLLIDER_MEMBERS;
} lope_heightfield_def;

// Part of a cell, as shares of it from 0 to 1.
typedef struct lope_cell_box {
  lope_vec3 min, max;
} lope_cell_box;

// A kind with no boxes fills its cell, unless it is water or a ladder and not one-way.
typedef struct lope_cell_kind {
  const char *const *tags;
  size_t tag_count;
  const lope_cell_box *boxes;
  size_t box_count;
  bool one_way, water, ladder;
} lope_cell_kind;

// Its cells start empty. A cell holds 0 for that, or a kind's number, from 1.
typedef struct lope_grid_def {
  size_t struct_size;
  lope_vec3 position;          // its lowest corner
  lope_vec3 cell;              // the size of one; {1, 1, 1}
  uint32_t count[3];           // of cells along X, Y and Z
  const lope_cell_kind *kinds; // with none, there is one that is solid
  size_t kind_count;
  lope_quat rotation;
  const char *const *tags;
  size_t tag_count;
  LOPE_COLLIDER_MEMBERS;
} lope_grid_def;

LOPE_API void lope_box_def_init(lope_box_def *def, size_t size);
LOPE_API void lope_mesh_def_init(lope_mesh_def *def, size_t size);
LOPE_API void lope_sphere_def_init(lope_sphere_def *def, size_t size);
LOPE_API void lope_capsule_def_init(lope_capsule_def *def, size_t size);
LOPE_API void lope_cylinder_def_init(lope_cylinder_def *def, size_t size);
LOPE_API void lope_convex_def_init(lope_convex_def *def, size_t size);
LOPE_API void lope_instance_def_init(lope_instance_def *def, size_t size);
LOPE_API void lope_heightfield_def_init(lope_heightfield_def *def, size_t size);
LOPE_API void lope_grid_def_init(lope_grid_def *def, size_t size);

LOPE_API lope_status lope_collider_add_box(lope_world *world, const lope_box_def *def, lope_collider *collider);
LOPE_API lope_status lope_collider_add_mesh(lope_world *world, const lope_mesh_def *def, lope_collider *collider);
LOPE_API lope_status lope_collider_add_sphere(lope_world *world, const lope_sphere_def *def, lope_collider *collider);
LOPE_API lope_status lope_collider_add_capsule(lope_world *world, const lope_capsule_def *def, lope_collider *collider);
LOPE_API lope_status lope_collider_add_cylinder(lope_world *world, const lope_cylinder_def *def,
                                                lope_collider *collider);
LOPE_API lope_status lope_collider_add_convex(lope_world *world, const lope_convex_def *def, lope_collider *collider);
LOPE_API lope_status lope_collider_add_instance(lope_world *world, const lope_instance_def *def,
                                                lope_collider *collider);
LOPE_API lope_status lope_collider_add_heightfield(lope_world *world, const lope_heightfield_def *def,
                                                   lope_collider *collider);
LOPE_API lope_status lope_collider_add_grid(lope_world *world, const lope_grid_def *def, lope_collider *collider);

// Its children go with it.
LOPE_API lope_status lope_collider_remove(lope_world *world, lope_collider collider);

// A grid's cells count from 0. `set_cells` takes one byte for each cell of the grid, along X, then Y, then Z. Cells and
// heights that change after their collider's first tick are saved with the world.
LOPE_API lope_status lope_collider_cell(lope_world *world, lope_collider grid, uint32_t x, uint32_t y, uint32_t z,
                                        uint32_t *kind);
LOPE_API lope_status lope_collider_set_cell(lope_world *world, lope_collider grid, uint32_t x, uint32_t y, uint32_t z,
                                            uint32_t kind);
LOPE_API lope_status lope_collider_set_cells(lope_world *world, lope_collider grid, const void *kinds, size_t size);

// A heightfield's columns and rows count from 0, and a hole's height is LOPE_HOLE. `set_heights` changes a rectangle
// that starts at one sample and has rows of `columns` heights.
LOPE_API lope_status lope_collider_height(lope_world *world, lope_collider heightfield, uint32_t column, uint32_t row,
                                          double *height);
LOPE_API lope_status lope_collider_set_heights(lope_world *world, lope_collider heightfield, uint32_t column,
                                               uint32_t row, uint32_t columns, const double *heights,
                                               size_t height_count);

// Sets the pose that the collider reaches during the next tick, carrying riders and pushing what it hits.
// A child's is in its parent's frame. A NULL `rotation` keeps the one it has.
LOPE_API lope_status lope_collider_move(lope_world *world, lope_collider collider, lope_vec3 position,
                                        const lope_quat *rotation);

// Sets the pose at once, carrying nobody.
LOPE_API lope_status lope_collider_teleport(lope_world *world, lope_collider collider, lope_vec3 position,
                                            const lope_quat *rotation);

// Starts, changes or stops a conveyor. Like the pose, the velocity is state: a restore or a rewind puts it back.
LOPE_API lope_status lope_collider_set_surface_velocity(lope_world *world, lope_collider collider, lope_vec3 velocity);

typedef enum lope_shape {
  LOPE_SHAPE_BOX,
  LOPE_SHAPE_MESH,
  LOPE_SHAPE_SPHERE,
  LOPE_SHAPE_CAPSULE,
  LOPE_SHAPE_CYLINDER,
  LOPE_SHAPE_CONVEX,
  LOPE_SHAPE_HEIGHTFIELD,
  LOPE_SHAPE_GRID,
} lope_shape;

typedef struct lope_collider_info {
  lope_pose pose;        // in the world
  lope_pose render_pose; // blended between ticks, as a character's render position is
  lope_vec3 min, max;    // bounds in the world
  size_t triangle_count; // those kept
  size_t dropped_count;  // those with no area
  double area;
  const char *const *tags;
  size_t tag_count;
  lope_shape shape;  // an instance has that of what it shares
  uint64_t geometry; // changes whenever its cells or heights do
  uint32_t count[3]; // a grid's cells; a heightfield's columns, 1 and rows; otherwise 0
  lope_collider parent;
  bool one_way;
  lope_vec3 surface_velocity;
  double mass; // or 0
} lope_collider_info;

LOPE_API lope_status lope_collider_get(lope_world *world, lope_collider collider, lope_collider_info *info,
                                       size_t size);

// Copies the collider's triangles, in its own frame, for drawing. A triangle is nine numbers.
LOPE_API lope_status lope_collider_triangles(lope_world *world, lope_collider collider, double *corners,
                                             size_t capacity, size_t *count);

typedef enum lope_face_role {
  LOPE_FACE_SOLID,
  LOPE_FACE_ONE_WAY,
  LOPE_FACE_WATER,  // a side on which a grid's water ends
  LOPE_FACE_LADDER, // two for each column of a grid; the first runs from a climber's lower left, right, and then up
} lope_face_role;

typedef struct lope_face {
  lope_vec3 corners[3];
  uint32_t surface; // the number of its surface or its cell's kind, or 0
  lope_face_role role;
  lope_tags tags; // of that surface or kind
} lope_face;

// The same triangles with what each is, and then those of a grid's water and ladders.
LOPE_API lope_status lope_collider_faces(lope_world *world, lope_collider collider, lope_face *faces, size_t capacity,
                                         size_t *count);

// ---- Rays, sweeps and overlaps --------------------------------------------------------------------------------------
// These queries hit a one-way collider from every side.

typedef struct lope_hit {
  lope_collider collider; // id 0 when no collider was hit
  double distance;
  lope_vec3 position;       // on the surface
  lope_vec3 normal;         // faces the start
  uint32_t surface;         // the number of the triangle's surface or the cell's kind, or 0
  lope_tags tags;           // the collider's, and then the surface's
  lope_character character; // id 0 unless a sweep hit one
} lope_hit;

// The first surface between `from` and `from + delta`.
LOPE_API lope_status lope_world_raycast(lope_world *world, lope_vec3 from, lope_vec3 delta, lope_hit *hit, size_t size);

// A sphere or an upright capsule, or with a radius of 0 a point.
typedef struct lope_query_def {
  size_t struct_size;
  lope_vec3 center;
  double radius;
  double height;    // the whole length; with less than twice the radius it is a sphere
  lope_tags ignore; // colliders, triangles and cells that have any of these are passed through
  bool characters;  // meet solid characters too; false
} lope_query_def;

LOPE_API void lope_query_def_init(lope_query_def *def, size_t size);

// Moves the shape along `delta` and gives its first hit; its centre has then gone `hit->distance`. A surface that it
// touches at the start counts only if it moves into that surface. Sweeping a point casts a ray.
LOPE_API lope_status lope_world_sweep(lope_world *world, const lope_query_def *def, lope_vec3 delta, lope_hit *hit,
                                      size_t size);

// The colliders that the shape overlaps or is inside, and then the characters, each in order of id.
LOPE_API lope_status lope_world_overlap(lope_world *world, const lope_query_def *def, lope_thing *things,
                                        size_t capacity, size_t *count);

// ---- Level files ----------------------------------------------------------------------------------------------------
// These are in the library `lope_import`, which an engine with its own loader can leave out.

typedef enum lope_up_axis { LOPE_UP_Y, LOPE_UP_Z } lope_up_axis;

typedef enum lope_data_type {
  LOPE_DATA_BOOLEAN,
  LOPE_DATA_NUMBER,
  LOPE_DATA_STRING,
  LOPE_DATA_NUMBERS, // a list of `count` numbers
  LOPE_DATA_BYTES,   // `count` bytes at `string`; a string in Lua
  LOPE_DATA_LIST,    // `count` items
  LOPE_DATA_TABLE,   // the same, each with a key
} lope_data_type;

// A tree of plain values, which Lua sees as tables. As in Lua, a number that names an item of a list counts from 1.
typedef struct lope_data {
  lope_data_type type;
  const char *key; // when it is an item of a table
  size_t count;
  union {
    bool boolean;
    double number;
    const char *string;
    const double *numbers;
    const struct lope_data *items;
  };
} lope_data;

// The item with that key. NULL when there is none, or `table` is NULL or no table.
LOPE_API const lope_data *lope_data_find(const lope_data *table, const char *key);

typedef struct lope_level_def {
  size_t struct_size;
  const char *path; // .obj, .gltf or .glb
  double scale;     // metres for each unit of the file; 1
  lope_up_axis up;  // LOPE_UP_Z turns (x, y, z) into (x, z, -y)
  lope_allocator allocator;
  lope_reader reader;
  const lope_data *options;                      // of the scene that is being loaded, by their names in Lua; or NULL
  void (*opening)(void *user, const char *path); // is told of each file just before it is read; or NULL
  void *user;
  bool model; // read a glTF file's nodes as a character: with skins, parts and images in place of meshes
} lope_level_def;

typedef struct lope_level lope_level;

LOPE_API void lope_level_def_init(lope_level_def *def, size_t size);
LOPE_API lope_status lope_level_read(const lope_level_def *def, lope_level **level, lope_error *error);

// Points the vertices and indices of an initialised def at the level's, ready for `lope_collider_add_mesh`.
LOPE_API void lope_level_mesh(const lope_level *level, lope_mesh_def *def);
LOPE_API void lope_level_free(lope_level *level);

// Calls `take` with the file's nodes (see docs/reference/nodes.md), and returns its status. The nodes last until `take`
// returns.
typedef lope_status lope_nodes_callback(void *user, const lope_data *file, lope_error *error);
LOPE_API lope_status lope_level_read_nodes(const lope_level_def *def, lope_nodes_callback *take, void *user,
                                           lope_error *error);

// ---- Scenes ---------------------------------------------------------------------------------------------------------
// A scene is a level file whose nodes have become things, by the marks that its designer gave them.

// `lope_level_read_nodes`, or an engine's own loader.
typedef lope_status lope_nodes_reader(const lope_level_def *def, lope_nodes_callback *take, void *user,
                                      lope_error *error);

typedef struct lope_scene_def {
  size_t struct_size;
  const char *path;
  double scale; // metres for each unit of the file; 0, the default, is 1 for glTF and OBJ
  lope_up_axis up;
  lope_vec3 position;
  lope_quat rotation;
  const char *const *tags; // for each of its colliders
  size_t tag_count;
  lope_collider parent;
  LOPE_THING_MEMBERS;  // for each node that lacks them
  bool only_marked;    // leave out a mesh that has no kind or hint
  const char *mapping; // a Lua file that adds kinds, or says which kind a node is; or NULL
  // For a map of tiles: one level of a project, and the names of what counts as each of these.
  const char *level;
  lope_tags solid, one_way, ladder, water;
} lope_scene_def;

LOPE_API void lope_scene_def_init(lope_scene_def *def, size_t size);

// Adds all of the scene's things, or none. In a world that watches, a scene is reloaded when one of its files changes.
LOPE_API lope_status lope_scene_load(lope_world *world, const lope_scene_def *def, lope_nodes_reader *read,
                                     lope_scene *scene);

// Reads the files again and replaces the things that have changed, all or nothing. Either way an event reports it.
// A replacement with the same name keeps the handle, unless it is a volume or a collider that cannot move.
// Only when memory runs out can part of it stay done; the next reload then completes it.
LOPE_API lope_status lope_scene_reload(lope_world *world, lope_scene scene);
LOPE_API lope_status lope_scene_remove(lope_world *world, lope_scene scene);

// Lines of text for people to read.
typedef struct lope_notes {
  const char *const *lines;
  size_t count;
} lope_notes;

// A line for each mark that was ignored, or looks like a mistake. They last as a string does.
LOPE_API lope_status lope_scene_notes(lope_world *world, lope_scene scene, lope_notes *notes);

// A place to start, as it is now. What it points to lasts until the scene is reloaded or removed.
typedef struct lope_spawn {
  lope_vec3 position;
  double yaw;
  lope_vec3 up; // that a volume gives there, or else +Y
  LOPE_THING_MEMBERS;
} lope_spawn;

LOPE_API lope_status lope_scene_spawns(lope_world *world, lope_scene scene, lope_spawn *spawns, size_t capacity,
                                       size_t *count);

// ---- Volumes and ladders --------------------------------------------------------------------------------------------

typedef enum lope_volume_up_kind {
  LOPE_VOLUME_UP_NONE,
  LOPE_VOLUME_UP_DIRECTION,
  LOPE_VOLUME_UP_OUT, // away from the volume's centre, as on a planet
  LOPE_VOLUME_UP_IN,  // toward it, as inside a shell
} lope_volume_up_kind;

// Which way is up in a volume.
typedef struct lope_volume_up {
  lope_volume_up_kind kind;
  lope_vec3 direction; // for LOPE_VOLUME_UP_DIRECTION, in the volume's own frame
} lope_volume_up;

// A box or a sphere that acts on a character whose hull touches it, even for part of one tick.
typedef struct lope_volume_def {
  size_t struct_size;
  lope_vec3 center;
  lope_vec3 size;          // full lengths; {1, 1, 1}
  bool water;              // its top is the surface
  const char *const *tags; // granted while inside; one of the world's packs must declare each
  size_t tag_count;
  const char *gait; // forced while inside, unless the host or a rule forces another; or NULL
  double radius;    // above 0 for a sphere, in place of a size
  lope_quat rotation;
  lope_collider parent; // in whose frame it is placed, and with which it moves and is removed; or id 0
  LOPE_THING_MEMBERS;
  lope_vec3 drift;   // a velocity in its own frame, which is added to whatever moves a character inside
  lope_volume_up up; // of the volumes that hold a character and have one, the smallest decides
} lope_volume_def;

typedef struct lope_ladder_def {
  size_t struct_size;
  lope_vec3 position;   // the middle of its foot
  double height;        // up to the deck; 3
  double yaw;           // the way a climber faces
  double width;         // 0.8
  lope_collider parent; // as a volume has
  LOPE_THING_MEMBERS;
} lope_ladder_def;

LOPE_API void lope_volume_def_init(lope_volume_def *def, size_t size);
LOPE_API lope_status lope_volume_add(lope_world *world, const lope_volume_def *def, lope_volume *volume);
LOPE_API lope_status lope_volume_remove(lope_world *world, lope_volume volume);

LOPE_API void lope_ladder_def_init(lope_ladder_def *def, size_t size);
LOPE_API lope_status lope_ladder_add(lope_world *world, const lope_ladder_def *def, lope_ladder *ladder);
LOPE_API lope_status lope_ladder_remove(lope_world *world, lope_ladder ladder);

// The def that would make the same again. What it points to lasts as long as the volume.
LOPE_API lope_status lope_volume_get(lope_world *world, lope_volume volume, lope_volume_def *def, size_t size);
LOPE_API lope_status lope_ladder_get(lope_world *world, lope_ladder ladder, lope_ladder_def *def, size_t size);

// ---- Splines --------------------------------------------------------------------------------------------------------

// A line through points, for rules to find and follow: a rail, a rope, a zipline. Nothing collides with it.
typedef struct lope_spline_def {
  size_t struct_size;
  const lope_vec3 *points; // at least 2
  size_t point_count;
  bool smooth; // it curves through the points, and does not turn at them
  bool closed; // it goes on from the last point to the first
  const char *const *tags;
  size_t tag_count;
  lope_collider parent; // as a volume has
  LOPE_THING_MEMBERS;
} lope_spline_def;

LOPE_API void lope_spline_def_init(lope_spline_def *def, size_t size);
LOPE_API lope_status lope_spline_add(lope_world *world, const lope_spline_def *def, lope_spline *spline);
LOPE_API lope_status lope_spline_remove(lope_world *world, lope_spline spline);

// The def that would make the same again. What it points to lasts as long as the spline.
LOPE_API lope_status lope_spline_get(lope_world *world, lope_spline spline, lope_spline_def *def, size_t size);
LOPE_API lope_status lope_spline_length(lope_world *world, lope_spline spline, double *length);

typedef struct lope_spline_place {
  lope_vec3 position, direction; // in the world
  double distance;               // from the first point
} lope_spline_place;

// A distance beyond an end is that end, or wraps round a closed spline.
LOPE_API lope_status lope_spline_at(lope_world *world, lope_spline spline, double distance, lope_spline_place *place,
                                    size_t size);

// The distance at which it comes nearest to a place.
LOPE_API lope_status lope_spline_along(lope_world *world, lope_spline spline, lope_vec3 place, double *distance);

// ---- Characters -----------------------------------------------------------------------------------------------------

typedef struct lope_character_def {
  size_t struct_size;
  lope_vec3 position;
  double yaw;
  const char *rules; // another pack than the world's, or NULL
  bool solid;        // blocks other solid characters; false
  bool has_hull;     // true; when false, ticks skip the character until `lope_character_set_hull`
  LOPE_THING_MEMBERS;
  lope_vec3 up; // its frame, in which its yaws are measured, is +Y turned to this by the shortest arc; all 0 is +Y
} lope_character_def;

LOPE_API void lope_character_def_init(lope_character_def *def, size_t size);
LOPE_API lope_status lope_character_spawn(lope_world *world, const lope_character_def *def, lope_character *character);
LOPE_API lope_status lope_character_remove(lope_world *world, lope_character character);

// Gives the character a standing capsule of its own; 0 takes the pack's figure. One that grew waits for room.
LOPE_API lope_status lope_character_set_hull(lope_world *world, lope_character character, double radius, double height);

// Puts the character under another pack (NULL: the world's). What both packs name carries over, as in a reload.
LOPE_API lope_status lope_character_set_rules(lope_world *world, lope_character character, const char *rules);

// What a player asks for. It holds until replaced, and a button that goes down between two ticks counts as one press.
typedef struct lope_command {
  float right, forward; // the stick; longer than 1 counts as 1
  float yaw, pitch;     // the view; keep the yaw within a few turns, where a float is precise
  uint64_t buttons;     // the bits of those held, from `lope_world_button`
} lope_command;

LOPE_API lope_status lope_character_command(lope_world *world, lope_character character, const lope_command *command);

// Moves the character at once. It keeps its own velocity, and the render position does not blend across the jump.
LOPE_API lope_status lope_character_teleport(lope_world *world, lope_character character, lope_vec3 position);

// An upward velocity lifts the character off the ground.
LOPE_API lope_status lope_character_set_velocity(lope_world *world, lope_character character, lope_vec3 velocity);
LOPE_API lope_status lope_character_set_facing(lope_world *world, lope_character character, double yaw);

// From the next tick the character turns to this up, as fast as its rules and the room allow. A volume's up wins.
LOPE_API lope_status lope_character_set_up(lope_world *world, lope_character character, lope_vec3 up);

// For a respawn: turns the character at once, as if it had been spawned with this up. Its feet stay where they are.
LOPE_API lope_status lope_character_reset_up(lope_world *world, lope_character character, lope_vec3 up);

// A disabled character (in a vehicle, say) is neither moved nor solid, and its timers stand still.
LOPE_API lope_status lope_character_set_enabled(lope_world *world, lope_character character, bool enabled);

// Adds to what the host's animation moves the body by in the next tick, in the character's frame (forward is -Z).
// A root motion that is declared with `source = "host"` sweeps the body along it.
LOPE_API lope_status lope_character_add_root_motion(lope_world *world, lope_character character, lope_vec3 delta);

// Adds to the yaw by which the host's animation turns the body in the next tick. The turn follows that tick's move.
LOPE_API lope_status lope_character_add_root_turn(lope_world *world, lope_character character, double yaw);

// A character as the last tick published it.
typedef struct lope_snapshot {
  lope_vec3 position;
  lope_vec3 render_position;
  lope_vec3 velocity; // its own: that of a platform under it is not included
  lope_vec3 ground_normal;
  lope_collider ground; // id 0 in the air; `lope_character_ground_tags` has its tags
  bool grounded, crouched, enabled;
  double facing; // a yaw
  double planar_speed;
  double radius, height, eye_height;
  double immersion;        // the share of the hull's height that is under water
  const char *motion;      // "walk", "fall", "script", or a built-in motion's name
  const char *state;       // the state that moves the body, or NULL
  const char *gait;        // the gait in force
  const char *queued_gait; // or NULL
  lope_command command;    // the one in force
  lope_quat rotation;      // turns a model that is upright along +Y and faces -Z to stand and face as the body does
  lope_quat render_rotation;
  double render_eye_height;
  lope_vec3 up;    // now, which may be part of the way through a turn
  lope_quat frame; // turns what is in its frame, as its facing and its command's angles are, into the world's
  lope_quat render_frame;
} lope_snapshot;

LOPE_API lope_status lope_character_snapshot(lope_world *world, lope_character character, lope_snapshot *snapshot,
                                             size_t size);

// The tags of what it stands on: the collider's, and then those of the triangle or cell. None in the air.
LOPE_API lope_status lope_character_ground_tags(lope_world *world, lope_character character, lope_tags *tags);

// A place where a body touches a collider or another character. The other handle has id 0.
typedef struct lope_contact {
  lope_collider collider;
  lope_character character;
  lope_vec3 position;
  lope_vec3 normal; // toward the body
  double speed;     // at which the two came together in the last move; 0 when they only rest
  uint32_t surface; // as a hit has it
} lope_contact;

// What its last move left it touching, the ground included. There are at most LOPE_MAX_CONTACTS.
#define LOPE_MAX_CONTACTS 16
LOPE_API lope_status lope_character_contacts(lope_world *world, lope_character character, lope_contact *contacts,
                                             size_t capacity, size_t *count);

// One call for many characters. On failure nothing has changed, and the message has the index of the cause.
// `size` is that of one snapshot.
LOPE_API lope_status lope_character_command_all(lope_world *world, const lope_character *characters,
                                                const lope_command *commands, size_t count);
LOPE_API lope_status lope_character_snapshot_all(lope_world *world, const lope_character *characters,
                                                 lope_snapshot *snapshots, size_t size, size_t count);

// ---- Animation ------------------------------------------------------------------------------------------------------

// What the pack's chooser `animation` picks for the snapshot. Without a match, the names are NULL.
typedef struct lope_animation {
  const char *clip;
  double phase;        // from 0 to 1, through the move, the stride or a jump's rise; otherwise once a second
  const char *overlay; // a pose to lay over the clip
} lope_animation;

LOPE_API lope_status lope_character_animation(lope_world *world, lope_character character, lope_animation *animation,
                                              size_t size);

// Parameters for blending clips. The vectors are in the body's frame, where +X is right, +Y is up and -Z is forward.
typedef struct lope_blend_values {
  lope_vec3 velocity;       // without what a platform gives
  lope_vec3 acceleration;   // in the last tick, to 1/32 m/s each second
  double turn_rate;         // radians a second, positive to the left
  double slope, side_slope; // radians by which the ground rises ahead, and to the right; 0 in the air
} lope_blend_values;

LOPE_API lope_status lope_character_blend_values(lope_world *world, lope_character character, lope_blend_values *values,
                                                 size_t size);

typedef struct lope_prediction {
  double seconds; // from now
  lope_vec3 position, velocity;
  double facing;
  lope_quat rotation;
  bool grounded;
} lope_prediction;

// Runs the character's rules ahead under the command or task that it has, and changes nothing. It gives `count` evenly
// spaced entries of `size` bytes, the last at `seconds`. A collider that carries the body is taken to keep its
// velocity, and everything else to stand still.
LOPE_API lope_status lope_character_predict(lope_world *world, lope_character character, double seconds,
                                            lope_prediction *predictions, size_t size, size_t count);

// The measures of the model that is to be posed. Each that is left 0 follows from the hull and the pack.
typedef struct lope_limbs_def {
  size_t struct_size;
  lope_vec3 left_foot, right_foot; // where the clip has them, in the body's frame
  double hand_spacing;             // from one hand to the other, on a ledge or a rung
  double hand_height;              // of a climber's hands above the body's position, on average
  double rung_spacing;             // as ladders are drawn, from their foot
} lope_limbs_def;

LOPE_API void lope_limbs_def_init(lope_limbs_def *def, size_t size);

typedef struct lope_limb_target {
  const char *on;             // "ground", "ledge", "rung", "rail" or a state's "hold"; NULL for a limb that is free
  lope_vec3 position, normal; // on that surface
  double weight;              // from 0 to 1: it rises as the limb reaches out, and falls as it lets go
} lope_limb_target;

typedef struct lope_limb_targets {
  lope_limb_target left_hand, right_hand, left_foot, right_foot;
} lope_limb_targets;

// Where the hands and feet belong, in the world as it is drawn between ticks.
LOPE_API lope_status lope_character_limb_targets(lope_world *world, lope_character character, const lope_limbs_def *def,
                                                 lope_limb_targets *targets, size_t size);

// ---- Tags -----------------------------------------------------------------------------------------------------------

// A child satisfies a query for its parent ("Status.Stunned" for "Status"), except under LOPE_MATCH_EXACT.
typedef enum lope_match { LOPE_MATCH_ALL, LOPE_MATCH_ANY, LOPE_MATCH_NONE, LOPE_MATCH_EXACT } lope_match;

LOPE_API lope_status lope_character_has_tag(lope_world *world, lope_character character, const char *tag, bool *has);
LOPE_API lope_status lope_character_match_tags(lope_world *world, lope_character character, lope_match match,
                                               const char *const *tags, size_t count, bool *matches);

// Adds a tag for `seconds`, or with 0 until it is removed. Additions are counted, so each needs its own removal.
LOPE_API lope_status lope_character_add_tag(lope_world *world, lope_character character, const char *tag,
                                            double seconds);

// Takes back one addition, or else the timed ones. What a state, gait or volume grants is not touched.
LOPE_API lope_status lope_character_remove_tag(lope_world *world, lope_character character, const char *tag);

// ---- States, stats, gaits and vars ----------------------------------------------------------------------------------

// Starts a state now, through the same gate as a button. LOPE_REFUSED lists every failed clause in the message.
LOPE_API lope_status lope_character_request(lope_world *world, lope_character character, const char *state);

// The same with values for up to 16 vars. The state's checks see them, and they are kept only if it starts.
LOPE_API lope_status lope_character_request_with(lope_world *world, lope_character character, const char *state,
                                                 const lope_field *vars, size_t var_count);

// What `lope_character_request` and `lope_character_request_with` would return, without acting.
LOPE_API lope_status lope_character_why(lope_world *world, lope_character character, const char *state);
LOPE_API lope_status lope_character_why_with(lope_world *world, lope_character character, const char *state,
                                             const lope_field *vars, size_t var_count);

// Ends a state now. LOPE_REFUSED when it is not active.
LOPE_API lope_status lope_character_cancel(lope_world *world, lope_character character, const char *state);

// The same, but the state counts as completed, so its `next_when_done` is requested. A client may not do this.
LOPE_API lope_status lope_character_finish(lope_world *world, lope_character character, const char *state);

// The seconds that a state has run, or -1 when it is not active.
LOPE_API lope_status lope_character_time_in(lope_world *world, lope_character character, const char *state,
                                            double *seconds);

// With `on`, each press that starts nothing, and each `next` state that is refused, gives a LOPE_EVENT_REFUSED with the
// reasons. It changes no result.
LOPE_API lope_status lope_character_report_refusals(lope_world *world, lope_character character, bool on);

// `value` and `max` may be NULL. A value that is set is kept between 0 and the maximum.
LOPE_API lope_status lope_character_stat(lope_world *world, lope_character character, const char *stat, double *value,
                                         double *max);
LOPE_API lope_status lope_character_set_stat(lope_world *world, lope_character character, const char *stat,
                                             double value);

// Whether the stat ran out and is not yet back at its `recover_at`.
LOPE_API lope_status lope_character_exhausted(lope_world *world, lope_character character, const char *stat,
                                              bool *exhausted);

// Multiplies gait speed by `factor` for `seconds`, or with 0 until it is set again. Different names stack, the same
// name replaces, and a factor of 1 removes.
LOPE_API lope_status lope_character_set_speed_modifier(lope_world *world, lope_character character, const char *name,
                                                       double factor, double seconds);

// Factors for the gait's figures, each from 0 to 1,000. The init call sets them all to 1.
typedef struct lope_scales_def {
  size_t struct_size;
  double speed, acceleration, braking, friction, air_acceleration, jump_speed, gravity;
} lope_scales_def;

LOPE_API void lope_scales_def_init(lope_scales_def *def, size_t size);

// Multiplies the gait's figures, and stacks and expires as a speed modifier does. Factors that are all 1 remove the
// name. Speed modifiers share these names: each is a scale that has only `speed`.
LOPE_API lope_status lope_character_set_scales(lope_world *world, lope_character character, const char *name,
                                               const lope_scales_def *def, double seconds);

// Adds a velocity to whatever moves the body, for `seconds` or with 0 until it is set again. Different names add up,
// the same name replaces, and a zero velocity removes. It is no part of the snapshot's velocity.
LOPE_API lope_status lope_character_set_drift(lope_world *world, lope_character character, const char *name,
                                              lope_vec3 velocity, double seconds);

// Forces a gait at once, until it is cleared with NULL.
LOPE_API lope_status lope_character_set_gait_override(lope_world *world, lope_character character, const char *gait);

// Says why the gait in force is in force, and why each other one is not.
LOPE_API lope_status lope_character_why_gait(lope_world *world, lope_character character, const char **explanation);

// A var that the pack declares. An anchor reads as its place in the world, or as nil; setting one fixes it there.
// A thing reads as nil once it is gone.
LOPE_API lope_status lope_character_var(lope_world *world, lope_character character, const char *var,
                                        lope_value *value);
LOPE_API lope_status lope_character_set_var(lope_world *world, lope_character character, const char *var,
                                            const lope_value *value);

typedef struct lope_choice {
  const char *row; // the first that matches, or NULL
  const lope_field *outputs;
  size_t output_count;
  const char *explanation; // each earlier row's first failing column
} lope_choice;

// Runs one of the pack's choosers on the given inputs and the character's tags.
LOPE_API lope_status lope_character_choose(lope_world *world, lope_character character, const char *chooser,
                                           const lope_field *inputs, size_t input_count, lope_choice *choice,
                                           size_t size);

typedef enum lope_list {
  LOPE_LIST_DECLARED_TAGS, // this and the next six are what the character's pack declares
  LOPE_LIST_DECLARED_STATES,
  LOPE_LIST_GAITS,
  LOPE_LIST_STATS,
  LOPE_LIST_VARS,
  LOPE_LIST_BUTTONS,
  LOPE_LIST_CHOOSERS,
  LOPE_LIST_ACTIVE_TAGS, // without the parents that they imply
  LOPE_LIST_ACTIVE_STATES,
} lope_list;

// The names come sorted.
LOPE_API lope_status lope_character_list(lope_world *world, lope_character character, lope_list list,
                                         const char **names, size_t capacity, size_t *count);

typedef enum lope_button_use { LOPE_BUTTON_PRESS, LOPE_BUTTON_HOLD } lope_button_use;

// The states that a button asks for when it is pressed, or while it is held, in the pack's order.
LOPE_API lope_status lope_character_button_states(lope_world *world, lope_character character, const char *button,
                                                  lope_button_use use, const char **states, size_t capacity,
                                                  size_t *count);

// ---- Navmesh and paths ----------------------------------------------------------------------------------------------

// `done` rises from 0 to 1. It may not change the world. Returning false gives up the bake, with LOPE_REFUSED.
typedef bool lope_progress_callback(void *user, double done);

typedef struct lope_navmesh_def {
  size_t struct_size;
  bool links;                       // join the mesh by ledges, ladders and drops; true
  lope_progress_callback *progress; // or NULL
  void *user;
  bool lazy; // bake nothing until a path needs it
} lope_navmesh_def;

LOPE_API void lope_navmesh_def_init(lope_navmesh_def *def, size_t size);

// Bakes a navmesh from the colliders that are at rest, for the hull of the world's pack. From then on it follows
// changes to colliders, ladders and rules by itself, and bakes for other hulls as they first need a path.
// LOPE_UNSUPPORTED in a build without Recast.
LOPE_API lope_status lope_navmesh_build(lope_world *world, const lope_navmesh_def *def);

// The navmesh as bytes, which last until the next save of any kind. LOPE_REFUSED when there is none.
LOPE_API lope_status lope_navmesh_save(lope_world *world, const void **bytes, size_t *size);

// As `lope_navmesh_build`, but it bakes only where the level is not as it was when the bytes were saved, and says in
// `*mended`, unless that is NULL, how many tiles that was. The bytes decide `links`. LOPE_REFUSED if they are for
// another hull, and LOPE_BAD_FILE if they are damaged.
LOPE_API lope_status lope_navmesh_load(lope_world *world, const void *bytes, size_t size, const lope_navmesh_def *def,
                                       size_t *mended);

typedef enum lope_link_kind { LOPE_LINK_DROP, LOPE_LINK_LADDER, LOPE_LINK_TRAVERSAL, LOPE_LINK_MOVE } lope_link_kind;

// A way from one place on the navmesh to another that is not a walk. It goes one way.
typedef struct lope_link {
  lope_link_kind kind;
  lope_vec3 from, to;
} lope_link;

// For drawing. With no navmesh there are none. A triangle is nine numbers.
LOPE_API lope_status lope_navmesh_triangles(lope_world *world, double *corners, size_t capacity, size_t *count);
LOPE_API lope_status lope_navmesh_links(lope_world *world, lope_link *links, size_t capacity, size_t *count);

// The corners of a way, with both of its ends. They last as a string does.
typedef struct lope_path {
  const lope_vec3 *points;
  size_t count; // 0 when there is no way
  double length;
} lope_path;

// The shortest way for a character under the world's pack. One that stops short is no way.
LOPE_API lope_status lope_world_find_path(lope_world *world, lope_vec3 from, lope_vec3 to, lope_path *path,
                                          size_t size);

// Takes paths from the host in place of the navmesh. The callback returns the corners that follow `from`, ending at
// `to`, or NULL when there is no way. They must last until it is next called. It may not change the world.
// A NULL callback goes back to the navmesh.
typedef const lope_vec3 *lope_path_callback(void *user, lope_vec3 from, lope_vec3 to, size_t *count);
LOPE_API lope_status lope_world_supply_paths(lope_world *world, lope_path_callback *callback, void *user);

// ---- Destinations and tasks -----------------------------------------------------------------------------------------

// A place to stand at an object.
typedef struct lope_point {
  lope_vec3 position;
  bool enabled;
} lope_point;

// A named part of an object, or a socket on such a part.
typedef struct lope_component {
  const char *name;
  const char *socket; // NULL for the component itself, which must be listed too
  lope_vec3 position;
} lope_component;

// A destination. Points, components and sockets are all relative to its position, and turn with it.
typedef struct lope_object_def {
  size_t struct_size;
  lope_vec3 position;
  double yaw;
  lope_vec3 size; // of its bounds, centred on `position`; {0, 0, 0}
  const lope_point *points;
  size_t point_count;
  const lope_component *components;
  size_t component_count;
  bool fallback_to_object;  // when no point can be reached, go to the object itself; false
  double acceptance_radius; // for a task that is given none; 0, the default, is the pack's
  LOPE_THING_MEMBERS;
  const char *const *tags; // by which rules find it
  size_t tag_count;
} lope_object_def;

LOPE_API void lope_object_def_init(lope_object_def *def, size_t size);
LOPE_API lope_status lope_object_add(lope_world *world, const lope_object_def *def, lope_object *object);
LOPE_API lope_status lope_object_remove(lope_world *world, lope_object object);

// Places the object, which stops following. A NULL `yaw` keeps the one it has.
LOPE_API lope_status lope_object_move(lope_world *world, lope_object object, lope_vec3 position, const double *yaw);

// From now on the object is where the other is, and turns with it. If the other is removed, the object is an unknown
// destination until it is placed again.
LOPE_API lope_status lope_object_follow_character(lope_world *world, lope_object object, lope_character character);
LOPE_API lope_status lope_object_follow_collider(lope_world *world, lope_object object, lope_collider collider);

// `point` counts from 0.
LOPE_API lope_status lope_object_enable_point(lope_world *world, lope_object object, size_t point, bool enabled);

// Each position is relative to the object. A component takes its sockets along. Tasks that are going there follow.
LOPE_API lope_status lope_object_move_component(lope_world *world, lope_object object, const char *component,
                                                lope_vec3 position);
LOPE_API lope_status lope_object_move_socket(lope_world *world, lope_object object, const char *component,
                                             const char *socket, lope_vec3 position);

// The object as it is now, with its points in the world's frame. They last as a string does.
typedef struct lope_object_info {
  lope_vec3 position;
  double yaw;
  lope_vec3 size;
  const lope_point *points;
  size_t point_count;
  const char *const *tags;
  size_t tag_count;
} lope_object_info;

LOPE_API lope_status lope_object_get(lope_world *world, lope_object object, lope_object_info *info, size_t size);

typedef struct lope_destination_def {
  size_t struct_size;
  lope_object object;
  const char *component;    // NULL for the whole object, and "" for its own position
  const char *socket;       // on that component, or NULL
  double acceptance_radius; // below 0, as it is by default, for the object's, or else the pack's
} lope_destination_def;

LOPE_API void lope_destination_def_init(lope_destination_def *def, size_t size);

typedef struct lope_point_cost {
  double cost;
  const char *rejected; // why the point cannot be chosen, or NULL
} lope_point_cost;

typedef struct lope_resolution {
  lope_vec3 position; // the goal
  double acceptance_radius;
  double path_length; // when it is reachable
  int32_t point;      // the one chosen, from 0, or -1
  bool already_there, reachable;
  const lope_point_cost *points; // one for each of the object's; they last as a string does
  size_t point_count;
} lope_resolution;

// Asks the pack's resolver where the character would go, and changes nothing. An unknown component or socket is
// LOPE_UNKNOWN_NAME, and an error in the resolver is LOPE_BAD_RULES.
LOPE_API lope_status lope_character_resolve(lope_world *world, lope_character character,
                                            const lope_destination_def *destination, lope_resolution *resolution,
                                            size_t size);

typedef struct lope_task {
  lope_character character;
  uint32_t serial;
} lope_task;

typedef enum lope_task_code {
  LOPE_TASK_RUNNING,
  LOPE_TASK_REACHED,
  LOPE_TASK_ALREADY_THERE,
  LOPE_TASK_UNREACHABLE,
  LOPE_TASK_UNKNOWN_DESTINATION, // a removed object, or an unknown component or socket
  LOPE_TASK_NO_NAVMESH,
  LOPE_TASK_ESCORTEE_UNAVAILABLE, // removed or disabled, or left waiting for too long
  LOPE_TASK_MOVE_FAILED,
  LOPE_TASK_CANCELLED,
} lope_task_code;

// Each cancels the character's task and starts one that steers it, in place of its command's stick. A task that cannot
// start has finished already, with the code that says why. LOPE_EVENT_TASK_FINISHED reports every end.
// `task` may be NULL.
LOPE_API lope_status lope_character_move_to(lope_world *world, lope_character character,
                                            const lope_destination_def *destination, lope_task *task);
LOPE_API lope_status lope_character_escort(lope_world *world, lope_character character, lope_character escortee,
                                           const lope_destination_def *destination, lope_task *task);

// A character remembers the codes of its last eight tasks; an older one is LOPE_STALE_HANDLE.
LOPE_API lope_status lope_task_result(lope_world *world, lope_task task, lope_task_code *code);

// Does nothing to a task that has finished.
LOPE_API lope_status lope_task_cancel(lope_world *world, lope_task task);

// "reached", "already_there" and so on.
LOPE_API const char *lope_task_code_name(lope_task_code code);

// The way from the character to the goal of its task, for drawing. It has no points without a task.
LOPE_API lope_status lope_character_path(lope_world *world, lope_character character, lope_path *path, size_t size);

// ---- Events ---------------------------------------------------------------------------------------------------------

typedef enum lope_event_type {
  LOPE_EVENT_JUMPED,         // speed
  LOPE_EVENT_LANDED,         // speed, downward; position, normal
  LOPE_EVENT_STEPPED,        // height, negative for a step down
  LOPE_EVENT_FOOTSTEP,       // the name is "left" or "right"; speed, position, normal
  LOPE_EVENT_STATE_ENTERED,  // the name is the state's
  LOPE_EVENT_STATE_EXITED,   // the same; the message says what ended it
  LOPE_EVENT_GAIT_CHANGED,   // the name is the new gait's; from
  LOPE_EVENT_TRAVERSAL,      // the name is the chooser row's action; position and normal, of the ledge's front
  LOPE_EVENT_NOTIFY,         // from `c:emit`, a state's `notifies` or a built-in motion, with its name and values
  LOPE_EVENT_VOLUME_ENTERED, // see `volume`
  LOPE_EVENT_VOLUME_EXITED,
  LOPE_EVENT_CRUSHED, // see `collider`
  LOPE_EVENT_STUCK,
  LOPE_EVENT_TASK_FINISHED, // the name is the result's code
  LOPE_EVENT_RELOADED,      // the name is the pack's, or a scene's path; the message says what changed
  LOPE_EVENT_RELOAD_FAILED, // the message has the file, line and cause
  LOPE_EVENT_SCRIPT_ERROR,  // the message has the traceback; once for each function and load
  LOPE_EVENT_REFUSED,       // the name is the button's or the state's; see `lope_character_report_refusals`
  LOPE_EVENT_OVERFLOW,      // dropped: how many events found the queue full
  LOPE_EVENT_APPEARED,      // on a client: a character of the server's is now in this world
  LOPE_EVENT_DISAPPEARED,   // the same, when it has gone: its handle is stale
  LOPE_EVENT_CORRECTED,     // on a client: distance; from, to. The name is the first part of the record that differed.
  LOPE_EVENT_DISCONNECTED,  // the character is the player's; the message says why
  LOPE_EVENT_RECORDING_FAILED, // the name is the file's; the message says why it ends here
  LOPE_EVENT_LEVEL_DIFFERS,    // on a client that is being corrected; the message says how
  LOPE_EVENT_BUMPED, // a new contact, but not with ground: position, normal, speed; `collider`, or other: a character
  LOPE_EVENT_PUSHED, // `collider` has a mass: position, and impulse, which is what it is to be given, in N s
} lope_event_type;

typedef struct lope_event {
  lope_event_type type;
  uint64_t tick;
  lope_character character; // each handle has id 0 where it does not apply
  lope_collider collider;   // the ground of a landing, step or footstep; what crushed, was bumped or was pushed
  lope_volume volume;
  const char *name;    // or NULL
  const char *message; // or NULL
  const lope_field *values;
  size_t value_count;
  uint32_t surface; // of the ground, as a hit has it
  lope_tags tags;   // the collider's and the surface's, unless it was removed before the event was taken
} lope_event;

// Takes the oldest unread event, or gives NULL. It lasts until the next call of this function, spawn or tick.
// The queue is bounded: read it every frame.
LOPE_API const lope_event *lope_world_next_event(lope_world *world);

// "jumped", "state_entered" and so on.
LOPE_API const char *lope_event_type_name(lope_event_type type);

// ---- Saves ----------------------------------------------------------------------------------------------------------

// All that changes in a world, as bytes that any machine can restore. They last until this world's next save.
LOPE_API lope_status lope_world_save(lope_world *world, const void **bytes, size_t *size);

// Puts a save back, all or nothing, running no rule and giving no event. It goes by names, so the rules may have been
// edited. The world must have the save's tick rate, and a match for each thing that it held: by name, or else by the
// shape and pose that it was added with, or else by id. What was added since stays as it is. LOPE_BAD_FILE says what
// differs, or that the save is damaged.
LOPE_API lope_status lope_world_restore(lope_world *world, const void *bytes, size_t size);

// The same, but it takes all that it can match, spawns the saved characters that the world lacks, and removes those
// that the save lacks. `left_out`, unless NULL, gets a line for each other thing that has no match.
LOPE_API lope_status lope_world_restore_partial(lope_world *world, const void *bytes, size_t size,
                                                lope_notes *left_out);

// Copies the world in memory, for rollback, at a cost that follows what changes. `*copy` is NULL for a new one, or an
// earlier copy of this world to fill again. A copy keeps what is removed after it alive, until it is filled or freed.
LOPE_API lope_status lope_world_copy(lope_world *world, lope_copy **copy);

// Puts a copy back, earlier or later, firing nothing. What was added since goes, what was removed is back under its old
// handle, and the same calls then give the same ids. LOPE_REFUSED for a copy of another world, or from other rules.
// An edit that runs out of memory to keep what it replaced loses the copies, which this then reports.
LOPE_API lope_status lope_world_rewind(lope_world *world, const lope_copy *copy);

// NULL is allowed. It counts as a use of the copy's world, unless that has been destroyed.
LOPE_API void lope_copy_free(lope_copy *copy);

// The same for one character, which any world can take. Where its ground, ledge, ladder, volumes or tick rate are not
// the same there, it lets go of them all and keeps the rest. Its task ends.
LOPE_API lope_status lope_character_save(lope_world *world, lope_character character, const void **bytes, size_t *size);
LOPE_API lope_status lope_character_restore(lope_world *world, lope_character character, const void *bytes,
                                            size_t size);

// Spawns a character from its save. `rules` is another pack than the world's, or NULL.
LOPE_API lope_status lope_character_spawn_saved(lope_world *world, const void *bytes, size_t size, const char *rules,
                                                lope_character *character);

// A digest of all that changes, the same on every machine. A character's does not depend on its id.
LOPE_API lope_status lope_world_hash(lope_world *world, uint64_t *hash);
LOPE_API lope_status lope_character_hash(lope_world *world, lope_character character, uint64_t *hash);

// Copies a character into the caller's memory, for prediction. `size`, unless NULL, is set to the bytes that it takes;
// a NULL `copy` asks only for that. Nothing checks a copy's bytes: keep them within the process.
LOPE_API lope_status lope_character_copy(lope_world *world, lope_character character, void *copy, size_t capacity,
                                         size_t *size);

// Puts a copy back, firing nothing. LOPE_REFUSED when it was made under other rules or another tick rate.
LOPE_API lope_status lope_character_rewind(lope_world *world, lope_character character, const void *copy, size_t size);

// ---- Recordings -----------------------------------------------------------------------------------------------------

// Writes the world as it is now to a file, and then every call that changes it and a hash for each tick. When a write
// fails, a LOPE_EVENT_RECORDING_FAILED says so and play goes on.
LOPE_API lope_status lope_world_record(lope_world *world, const char *path);

// Finishes the file, as destroying the world does too. It reports a failure that ended the recording early.
LOPE_API lope_status lope_world_stop_recording(lope_world *world);

typedef struct lope_replay lope_replay;

typedef struct lope_replay_def {
  size_t struct_size;
  const char *path;
  const char *rules; // a pack to play under, in place of the world's own and its recorded reloads; or NULL
  lope_allocator allocator;
  lope_reader reader;
} lope_replay_def;

LOPE_API void lope_replay_def_init(lope_replay_def *def, size_t size);

// Checks the whole file, and builds its world as it was when the recording began. `error` may be NULL.
LOPE_API lope_status lope_replay_open(const lope_replay_def *def, lope_replay **replay, lope_error *error);

// An ordinary world, with the recorded ids. It has the message when a call below fails. A replay and its world end
// together, whichever is closed or destroyed.
LOPE_API lope_world *lope_replay_world(lope_replay *replay);
LOPE_API void lope_replay_close(lope_replay *replay);

// Makes the recorded calls up to the next tick, runs it and checks its hash. `stepped` is false when no tick is left.
LOPE_API lope_status lope_replay_step(lope_replay *replay, bool *stepped);

// Puts its world at a tick, earlier or later, just as stepping would have left it, but with no events. Where the
// recorded world came to the tick more than once, by a restore or a rewind, it is the last time. LOPE_REFUSED for a
// tick that the recording lacks.
LOPE_API lope_status lope_replay_seek(lope_replay *replay, uint64_t tick);

typedef struct lope_replay_info {
  const char *version; // of the library that recorded it
  uint64_t first_tick; // the world's, when the recording began
  uint64_t tick_count, ticks_played;
  bool cut_off; // it was never stopped
  bool differs; // a hash has not been the recorded one; the rest is about the first such
  uint64_t differing_tick;
  lope_character differing_character; // id 0 when it is the rest of the world that differs
  const char *differing_fields;       // such as "body.position, stats.energy"; empty when they cannot be told
  uint32_t revision;                  // of the movement that it recorded; under another, hashes are expected to differ
} lope_replay_info;

LOPE_API lope_status lope_replay_get(lope_replay *replay, lope_replay_info *info, size_t size);

// ---- Surveys --------------------------------------------------------------------------------------------------------

// What was found by playing a level. It outlasts its world.
typedef struct lope_survey lope_survey;

typedef struct lope_explore_def {
  size_t struct_size;
  lope_vec3 from; // these four are as a spawn's
  double yaw;
  lope_vec3 up;
  const char *rules;
  uint64_t ticks; // the most that it plays; 2,000,000
  uint64_t seed;
  const char *const *without; // buttons that it never presses
  size_t without_count;
  // The number of threads changes no result. 0 means one for each processor or, in a world with an allocator or a job
  // system of the host's, as many as the world has.
  uint32_t threads;
  uint32_t megabytes;               // about the most that it keeps; 1,536
  lope_progress_callback *progress; // or NULL. Returning false ends the search, with what it has found so far
  void *user;
} lope_explore_def;

LOPE_API void lope_explore_def_init(lope_explore_def *def, size_t size);

// Searches the level by playing it, alone, and leaves the world as it was. LOPE_REFUSED for a start inside a wall or
// over nothing, and LOPE_BAD_RULES when a rule fails.
LOPE_API lope_status lope_world_explore(lope_world *world, const lope_explore_def *def, lope_survey **survey);

// NULL is allowed.
LOPE_API void lope_survey_free(lope_survey *survey);

typedef enum lope_hazard_kind {
  LOPE_HAZARD_EXIT, // a body fell out of the level
  LOPE_HAZARD_TRAP, // no way back was found
  LOPE_HAZARD_STUCK,
  LOPE_HAZARD_CRUSHED,
} lope_hazard_kind;

typedef struct lope_hazard {
  lope_hazard_kind kind;
  lope_vec3 position; // of an exit, where the body last stood
} lope_hazard;

typedef enum lope_survey_end { LOPE_SURVEY_FINISHED, LOPE_SURVEY_STOPPED, LOPE_SURVEY_FULL } lope_survey_end;

// Its arrays last as long as the survey.
typedef struct lope_survey_info {
  double area;           // square metres stood on
  uint64_t ticks;        // played
  lope_survey_end ended; // it had played its ticks, was stopped by `progress`, or had filled its memory
  const lope_hazard *hazards;
  size_t hazard_count;
  lope_notes notes; // what limited the search
} lope_survey_info;

LOPE_API lope_status lope_survey_get(const lope_survey *survey, lope_survey_info *info, size_t size);

// Whether a body stood within 1 m of the place. False means only that no way was found.
LOPE_API bool lope_survey_reaches(const lope_survey *survey, lope_vec3 place);

// Where bodies stood: one place for each cube of `spacing` metres that has any, and of at least half a metre.
LOPE_API lope_status lope_survey_places(const lope_survey *survey, double spacing, lope_vec3 *places, size_t capacity,
                                        size_t *count);

// A command for each tick, for a character that is spawned as the survey's was, at the tick of the survey. They last
// until the survey's next route.
typedef struct lope_route {
  const lope_command *commands;
  size_t count;               // 0 when no way was found
  const char *const *buttons; // the names of all that they might hold
  size_t button_count;
} lope_route;

// The way to a place, and the way into the hazard of that index. `world` is the one that was explored, which loads the
// survey's pack if it lacks it. Routes are shortened by playing them, unless the level has changed along them.
LOPE_API lope_status lope_survey_route(lope_survey *survey, lope_world *world, lope_vec3 place, lope_route *route,
                                       size_t size);
LOPE_API lope_status lope_survey_hazard_route(lope_survey *survey, lope_world *world, size_t hazard, lope_route *route,
                                              size_t size);

// ---- Multiplayer ----------------------------------------------------------------------------------------------------
// A server's world has one connection for each player, and a client's world has one. The host carries their packets by
// any transport, which may lose, repeat and reorder them, and updates both worlds as usual. Both must add the same
// colliders, volumes, ladders and splines, in any order, and move platforms by the tick's number in `before_tick`.

#define LOPE_MAX_PACKET 1200

typedef struct lope_serve_def {
  size_t struct_size;
  lope_character character;    // that the client's commands will drive
  const char *const *requests; // the states that it may request and cancel by name; none. Buttons need no entry.
  size_t request_count;
  double snapshot_rate;    // a second; 20
  double view_distance;    // it is told of the characters within this many metres; 200
  double timeout;          // seconds of silence that close the connection; 10
  const char *const *vars; // those for which its requests may carry values
  size_t var_count;
} lope_serve_def;

LOPE_API void lope_serve_def_init(lope_serve_def *def, size_t size);

// Opens the server's end. While any is open, a reload takes effect a second later, at one tick here and on the clients.
LOPE_API lope_status lope_world_serve(lope_world *world, const lope_serve_def *def, lope_connection *connection);

typedef struct lope_join_def {
  size_t struct_size;
  bool accept_rules; // true: take the server's rules where they differ. False: close the connection.
  double smoothing;  // seconds over which the render position takes up a correction; 0.15
  double timeout;    // 10
} lope_join_def;

LOPE_API void lope_join_def_init(lope_join_def *def, size_t size);

// Opens the client's end, in a world with no characters. The server's then appear in it, under the same ids. Commands,
// requests and cancels for the player's own go to the server and are predicted; the others are only for reading.
// The world's tick follows the server's, so a step or an update may run more or fewer ticks than it otherwise would.
LOPE_API lope_status lope_world_join(lope_world *world, const lope_join_def *def, lope_connection *connection);

// Takes a packet from the other end. One that is damaged or not for this connection is LOPE_REFUSED, and does no harm.
LOPE_API lope_status lope_connection_receive(lope_world *world, lope_connection connection, const void *packet,
                                             size_t size);

// Writes the next packet for the other end into room for LOPE_MAX_PACKET bytes. After each update, call it until `size`
// is 0.
LOPE_API lope_status lope_connection_send(lope_world *world, lope_connection connection, void *packet, size_t capacity,
                                          size_t *size);

typedef enum lope_connection_status {
  LOPE_CONNECTION_CONNECTING,
  LOPE_CONNECTION_PLAYING,
  LOPE_CONNECTION_CLOSED
} lope_connection_status;

typedef struct lope_connection_info {
  lope_connection_status status;
  const char *reason;       // why it closed, or NULL
  lope_character character; // the player's; on a client, id 0 until it has appeared
  uint64_t bytes_sent, bytes_received, packets_refused;
  uint64_t missed_commands; // on a server: ticks that ran before their command came
  uint64_t corrections;     // on a client: snapshots that disagreed with the prediction
  double lead, delay;       // on a client: seconds by which it runs ahead of the last snapshot, and others behind it
  uint64_t events_dropped;  // on a server: events of far characters for which this client had no room
} lope_connection_info;

LOPE_API lope_status lope_connection_get(lope_world *world, lope_connection connection, lope_connection_info *info,
                                         size_t size);

// The other characters that the client knows of.
LOPE_API lope_status lope_connection_others(lope_world *world, lope_connection connection, lope_character *others,
                                            size_t capacity, size_t *count);

// Ends the connection. The packets that are left to send tell the other end why. `reason` may be NULL.
LOPE_API lope_status lope_connection_close(lope_world *world, lope_connection connection, const char *reason);

// Frees it. A server keeps the player's character. A client loses all of its characters, and is a plain world again.
LOPE_API lope_status lope_connection_remove(lope_world *world, lope_connection connection);

// ---- Debug drawing --------------------------------------------------------------------------------------------------

typedef enum lope_debug_layer {
  LOPE_DEBUG_HULL = 1,      // the capsule and its velocity
  LOPE_DEBUG_CONTACTS = 2,  // where it touches, with the normals; green where it could stand
  LOPE_DEBUG_PROBE = 4,     // the ledge probe's reach, and the ledge that it finds
  LOPE_DEBUG_TRAVERSAL = 8, // the feet's way over the edge: the one in progress, or else the one on offer
  LOPE_DEBUG_VERDICT = 16,  // a label with the chooser's row, or why there is none
  LOPE_DEBUG_ALL = 31,
  LOPE_DEBUG_RULES = 32, // what the rules drew in the last tick, which they do for a second after each call for it
} lope_debug_layer;

typedef enum lope_debug_kind { LOPE_DEBUG_LINE, LOPE_DEBUG_POINT, LOPE_DEBUG_LABEL } lope_debug_kind;

typedef struct lope_debug_shape {
  lope_debug_kind kind;
  lope_debug_layer layer;
  uint32_t color;     // 0xRRGGBB
  lope_vec3 from, to; // the same, but for a line
  const char *text;   // a label's, which may have several lines; otherwise NULL
} lope_debug_shape;

// Room for this many is enough for LOPE_DEBUG_ALL, and for LOPE_DEBUG_RULES.
#define LOPE_MAX_DEBUG_SHAPES 160
#define LOPE_MAX_RULE_SHAPES 256

// The shapes of the `layers`, a sum of `lope_debug_layer`, for the character as the last tick left it. They are worked
// out by this call, so they cost nothing until it is made, and it changes no result.
LOPE_API lope_status lope_character_debug_draw(lope_world *world, lope_character character, unsigned layers,
                                               lope_debug_shape *shapes, size_t capacity, size_t *count);

// ---- Checking a pack ------------------------------------------------------------------------------------------------

typedef enum lope_finding_type {
  LOPE_FINDING_FAULT,    // the pack does not load, or part of it cannot work
  LOPE_FINDING_NOTE,     // worth a look, but it may be meant
  LOPE_FINDING_MAP_CELL, // one rectangle of a traversal chooser's map
  LOPE_FINDING_SETTING,  // a declaration, or one of its values
} lope_finding_type;

// docs/reference/checks.md lists the kinds and the values. It lasts until the callback returns.
typedef struct lope_finding {
  lope_finding_type type;
  const char *kind;
  const char *file;
  uint32_t line;
  const char *message;
  const lope_field *values;
  size_t value_count;
} lope_finding;

// Returning false asks for no more.
typedef bool lope_finding_callback(void *user, const lope_finding *finding);

typedef struct lope_check_def {
  size_t struct_size;
  const char *rules; // as for a world; "action_rpg"
  bool maps;         // also give LOPE_FINDING_MAP_CELL; false
  lope_allocator allocator;
  lope_reader reader; // an editor can supply its unsaved text here
} lope_check_def;

LOPE_API void lope_check_def_init(lope_check_def *def, size_t size);

// Does what `lope check` does, with no world. Faults come first, then notes, each by file and line. LOPE_BAD_RULES
// when there is a fault, with the first in `error`. `callback` and `error` may be NULL.
LOPE_API lope_status lope_rules_check(const lope_check_def *def, lope_finding_callback *callback, void *user,
                                      lope_error *error);

// Gives a LOPE_FINDING_SETTING for all that the character's pack declares, as it was loaded. It takes as long as
// several loads. The callback may not change the world.
LOPE_API lope_status lope_character_list_rules(lope_world *world, lope_character character,
                                               lope_finding_callback *callback, void *user);

// ---- From intent to velocity, without a world -----------------------------------------------------------------------

// The figures of a gait that decide velocity. The init call sets them all to 0, and `max_fall_speed` to the limit.
typedef struct lope_movement_def {
  size_t struct_size;
  float speed, strafe_speed, back_speed; // by direction against facing
  float acceleration, braking, air_acceleration;
  // Above 0, friction selects the shooters' model. A second on the ground removes friction x max(speed, stop_speed).
  // The accelerations are then multiples of gait speed, added along the wish up to that speed, or `air_speed_cap`.
  float friction, stop_speed, air_speed_cap;
  float gravity, max_fall_speed;
} lope_movement_def;

typedef struct lope_intent {
  lope_vec3 wish; // level, at most 1 long
  double facing;
  bool grounded;
} lope_intent;

LOPE_API void lope_movement_def_init(lope_movement_def *def, size_t size);

// One step of walking or falling, exactly as a tick takes it. Changes `velocity`; `displacement` may be NULL.
LOPE_API lope_status lope_movement_step(const lope_movement_def *def, const lope_intent *intent, double seconds,
                                        lope_vec3 *velocity, lope_vec3 *displacement);

// The figures of the whole walking rule. The init call sets them to 0, but for a jump that is never cut.
typedef struct lope_locomotion_def {
  size_t struct_size;
  const lope_movement_def *movement;
  double jump_speed;
  double jump_cut_speed;           // below 0: releasing the button never cuts a jump
  double coyote_time, jump_buffer; // seconds
  double crouch_speed, fly_speed;  // in every direction; 0 keeps the speeds of `movement`
} lope_locomotion_def;

// What the player asks for, and what the host's own collisions have found. The init call sets it all to 0.
typedef struct lope_locomotion_intent {
  size_t struct_size;
  lope_vec3 wish;       // level, at most 1 long
  double facing, pitch; // flight follows the pitch
  bool jump, crouch;    // whether the buttons are down
  bool fly;             // for as long as flight lasts
  bool grounded;
  bool no_headroom;        // a crouched body could not stand up
  lope_vec3 ground_normal; // lets a jump outrun a slope; 0 is level
} lope_locomotion_intent;

// All that is carried from one step to the next: plain data, to copy for a rollback. The init call puts it at rest.
typedef struct lope_locomotion {
  size_t struct_size;
  lope_vec3 velocity; // between steps, the host takes from it what its collisions stopped
  bool jumped;        // in the last step
  bool crouched, flying;
  // The step's own.
  bool jump_held, may_cut;
  double coyote, buffer; // seconds left
  double lift;           // of the slope that the jump left
} lope_locomotion;

LOPE_API void lope_locomotion_def_init(lope_locomotion_def *def, size_t size);
LOPE_API void lope_locomotion_intent_init(lope_locomotion_intent *intent, size_t size);
LOPE_API void lope_locomotion_init(lope_locomotion *state, size_t size);

// `lope_movement_step` with jumps, coyote time, the jump buffer, crouching and flight, as a tick of the pack `base`
// takes them. Changes `state`, unless it fails; `displacement` may be NULL.
LOPE_API lope_status lope_locomotion_step(const lope_locomotion_def *def, const lope_locomotion_intent *intent,
                                          double seconds, lope_locomotion *state, lope_vec3 *displacement);

#ifdef __cplusplus
}
#endif

#endif
