// What the files of the Lua module share: handles, statuses, arguments and option tables.
//
// A method's stack holds its `self` at index 1: a world, or a handle into one. Whatever here needs the world finds it
// there. Anything that takes `L` may raise, so keep temporary memory in `bind_scratch`, which Lua frees.
#ifndef LOPE_BIND_BIND_H
#define LOPE_BIND_BIND_H

#include "bind/generated.h"

// ---- The module -----------------------------------------------------------------------------------------------------

// These add what src/calls does not describe: metamethods, and the list of event types. The module is at index 1.
void bind_open_world(lua_State *L);
void bind_open_replays(lua_State *L);
void bind_open_events(lua_State *L);
void bind_open_surveys(lua_State *L);

LOPE_API int luaopen_lope(lua_State *L);

// A kind of handle is the name of its metatable, and starts with this prefix.
#define BIND_PREFIX "lope."
#define BIND_WORLD BIND_PREFIX "world"
#define BIND_COLLIDER BIND_PREFIX "collider"
#define BIND_CHARACTER BIND_PREFIX "character"
#define BIND_VOLUME BIND_PREFIX "volume"
#define BIND_OBJECT BIND_PREFIX "object"
#define BIND_LADDER BIND_PREFIX "ladder"
#define BIND_SPLINE BIND_PREFIX "spline"
#define BIND_CONNECTION BIND_PREFIX "connection"
#define BIND_SCENE BIND_PREFIX "scene"

// Adds functions to the module.
void bind_functions(lua_State *L, const luaL_Reg *functions);

// Adds methods, or metamethods, to a kind. A new kind of handle gets `id` and `__tostring`.
void bind_methods(lua_State *L, const char *kind, const luaL_Reg *methods);

// ---- Worlds and handles ---------------------------------------------------------------------------------------------

typedef struct bind_world bind_world;

typedef struct bind_handle {
  bind_world *world;
  uint32_t id;
} bind_handle;

struct bind_world {
  bind_handle handle; // to itself, so that a world can be `self` too
  lope_world *core;
  lope_replay *replay; // that plays in it, or NULL
  lua_State *caller;   // the thread on which callbacks run
  size_t until_sweep;  // handles to add before those of things that have gone are let go
  int callbacks;       // how many are running
  bool pinned;         // the core's strings are being copied, while a finalizer could destroy the world
  bool destroyed;      // the core goes as soon as nothing is using it
  bool failed;         // a callback's error waits in BIND_SLOT_ERROR
};

// A world and its handles share one table of Lua values. The collector sees through it, so cycles are freed.
typedef enum bind_slot {
  BIND_SLOT_WORLD = 1,
  BIND_SLOT_LIVE_HANDLES,
  BIND_SLOT_BUTTONS,
  BIND_SLOT_GUARD,
  BIND_SLOT_ERROR,
  BIND_SLOT_BEFORE_TICK,
  BIND_SLOT_READ,
  BIND_SLOT_READ_BYTES,
  BIND_SLOT_BATCH,
  BIND_SLOT_PROGRESS,
  BIND_SLOT_PATHS,
  BIND_SLOT_PATH_POINTS,
  BIND_SLOT_TASKS,
  BIND_SLOT_RESULT, // what a call's callbacks are building for it to return
  BIND_SLOT_END,
} bind_slot;

// An empty slot holds `false`. Setting one pops the value, and never allocates.
void bind_push_slot(lua_State *L, bind_slot slot);
void bind_set_slot(lua_State *L, bind_slot slot);

// Inserts a world with no core yet at index 1, for a module function that makes one.
bind_world *bind_insert_world(lua_State *L);

// These check that `self` is of the method's kind, and `bind_core` also that its world was not destroyed.
bind_handle *bind_self(lua_State *L);
lope_world *bind_core(lua_State *L);

static inline lope_character bind_character(lua_State *L) { return (lope_character){bind_self(L)->id}; }
static inline lope_collider bind_collider(lua_State *L) { return (lope_collider){bind_self(L)->id}; }

// The handle at `index` if it is of that kind, or NULL.
bind_handle *bind_test_handle(lua_State *L, int index, const char *kind);

// The id of a handle of that kind and of `self`'s world.
uint32_t bind_check_handle(lua_State *L, int index, const char *what, const char *kind);

// Pushes the one userdata that stands for an id, or nil for 0.
void bind_push_handle(lua_State *L, const char *kind, uint32_t id);
void bind_push_thing(lua_State *L, lope_thing thing);

// The same for something just added. The world holds the handle until `bind_removed`. Returns 1.
int bind_added(lua_State *L, const char *kind, uint32_t id);

// Ends a `remove` method. Returns 0.
int bind_removed(lua_State *L, lope_status status);

// ---- Statuses and callbacks -----------------------------------------------------------------------------------------
// Every call into the core that can run a callback must be followed by one of the first four.

// Frees a world that a callback destroyed, and raises what a callback raised.
void bind_settle(lua_State *L, bind_world *world);

// Settles, and raises on any failure. Returns 0, for a method with no results.
int bind_check(lua_State *L, lope_status status);

// Settles, and raises on the caller's mistakes. For a failure of ordinary use, pushes nil and the message.
bool bind_failed(lua_State *L, lope_status status);

// Ends a method with `true`, or as `bind_failed` does.
int bind_outcome(lua_State *L, lope_status status);

// Ends a method with `true`, or with `false` and the reason when the rules said no.
int bind_verdict(lua_State *L, lope_status status);

// Pushes nil and the message. Returns 2.
int bind_failure(lua_State *L, const char *message);

#if defined(__GNUC__) && !defined(_WIN32)
#define BIND_FORMAT __attribute__((format(printf, 2, 3)))
#else
#define BIND_FORMAT
#endif

// Raises a message that starts with the caller's line and the call's name.
BIND_FORMAT _Noreturn void bind_raise(lua_State *L, const char *format, ...);

// Runs `body` from inside a callback of the core, with `self` at index 1 and `data` as a light userdata at index 2.
// An error is kept for `bind_settle`. Returns false when the core should stop.
bool bind_guarded(bind_world *world, lua_CFunction body, void *data);

// Keeps the function at `index` in a slot, or false for nil or an index of 0. Returns whether there was one.
bool bind_keep_callback(lua_State *L, int index, const char *what, bind_slot slot);

// These call the function in BIND_SLOT_PROGRESS, if there is one. The first stops the work when that returns false.
bool bind_on_progress(void *world, double done);
bool bind_on_unstoppable_progress(void *world, double done);
// Pushes what `bind_guarded` calls.
void bind_push_guard(lua_State *L);

// Reads through the world's `read` function, or from the file system if it has none.
lope_reader bind_reader_of(lua_State *L, bind_world *world);

// Lets go of the file that was read last, since a level can be large.
void bind_drop_read_bytes(lua_State *L);

// ---- Arguments ------------------------------------------------------------------------------------------------------
// `what` names the argument or field in a message. No value is converted from another type, and numbers are finite.

_Noreturn void bind_wrong_type(lua_State *L, int index, const char *what, const char *wanted);
double bind_number(lua_State *L, int index, const char *what);
double bind_optional_number(lua_State *L, int index, const char *what, double absent);
uint32_t bind_count(lua_State *L, int index, const char *what);
uint64_t bind_whole(lua_State *L, int index, const char *what);
bool bind_boolean(lua_State *L, int index, const char *what);
const char *bind_string(lua_State *L, int index, const char *what);
const char *bind_optional_string(lua_State *L, int index, const char *what);
const void *bind_bytes(lua_State *L, int index, const char *what, size_t *size);

// A list, or anything with the fields x, y, z (and w).
lope_vec3 bind_vec3(lua_State *L, int index, const char *what);
lope_quat bind_quat(lua_State *L, int index, const char *what);

// The same, or the numbers as separate arguments. Moves `index` past what was read.
lope_vec3 bind_vec3_arguments(lua_State *L, int *index, const char *what);
lope_quat bind_quat_arguments(lua_State *L, int *index, const char *what);

// NULL for nil, and otherwise `room`, which then holds the value.
const double *bind_number_or_nil(lua_State *L, int *index, const char *what, double *room);
const lope_quat *bind_quat_or_nil(lua_State *L, int *index, const char *what, lope_quat *room);

// The length of a table that holds a list and nothing else.
size_t bind_list(lua_State *L, int index, const char *what);

// A list of strings. Its memory stays on the stack.
const char *const *bind_strings(lua_State *L, int index, const char *what, size_t *count);

// False unless the value is the handle of a thing.
bool bind_test_thing(lua_State *L, int index, const char *what, lope_thing *thing);
lope_value bind_value(lua_State *L, int index, const char *what);

// Memory that lasts while it stays on the stack.
void *bind_scratch(lua_State *L, size_t count, size_t item_size);

// ---- Option tables --------------------------------------------------------------------------------------------------

// Converts the value at `index` into a struct's field. It may leave values on the stack to keep them alive.
typedef void bind_converter(lua_State *L, int index, const char *what, void *field);

bind_converter bind_to_double, bind_to_positive, bind_to_float, bind_to_count, bind_to_whole, bind_to_boolean,
    bind_to_string, bind_to_vec3, bind_to_quat, bind_to_collider, bind_to_up_axis;
// Each of these fills a pointer, and the size_t that follows it.
bind_converter bind_to_strings, bind_to_points, bind_to_properties, bind_to_surfaces;
bind_converter bind_to_direction; // a vector that is not all zero
bind_converter bind_to_up;        // a vector, "out" or "in"
bind_converter bind_to_scale;     // a vector, or one number for all of it
bind_converter bind_to_reader;    // a function, which becomes the `read` of the world that `bind_insert_world` made
bind_converter bind_to_index;     // an int: where on the stack the value now is, for the caller to read

// A list of these ends with {0}.
typedef struct bind_option {
  const char *name;
  bind_converter *convert;
  size_t offset;
  bool required; // `bind_options_in_order` checks this
} bind_option;

#define BIND_OPTION(type, field, converter)                                                                            \
  { #field, bind_to_##converter, offsetof(type, field) }

// Fills `target` from the table at `index`, which may be nil. An unknown key raises, with the nearest known name.
void bind_options(lua_State *L, int index, const bind_option *options, void *target);

// The same, converting the fields in the order of the list.
void bind_options_in_order(lua_State *L, int index, const bind_option *options, void *target);

// ---- Results --------------------------------------------------------------------------------------------------------

// Pushes three numbers. Returns 3.
int bind_push_xyz(lua_State *L, lope_vec3 vector);
int bind_push_xyzw(lua_State *L, lope_quat rotation);
void bind_push_hash(lua_State *L, uint64_t hash);

// The core keeps lengths in floats. To the micrometre, a pack's 1.8 comes back as the same Lua number.
static inline double bind_as_written(double metres) { return (double)(int64_t)(metres * 1e6 + 0.5) / 1e6; }

// A whole number becomes an integer, so that it prints as it was written.
void bind_push_plain_number(lua_State *L, double number);

// Pushes the list {x, y, z}.
void bind_push_vector(lua_State *L, lope_vec3 vector);
void bind_push_strings(lua_State *L, const char *const *strings, size_t count);
void bind_push_tags(lua_State *L, lope_tags tags);
void bind_push_notes(lua_State *L, lope_notes notes);
void bind_push_numbers(lua_State *L, const double *numbers, size_t count);
void bind_push_points(lua_State *L, const lope_vec3 *points, size_t count);

// These set fields of the table on top. A NULL string and an id of 0 set nothing.
void bind_set_number(lua_State *L, const char *key, double number);
void bind_set_integer(lua_State *L, const char *key, uint64_t integer);
void bind_set_boolean(lua_State *L, const char *key, bool boolean);
void bind_set_string(lua_State *L, const char *key, const char *string);
void bind_set_up(lua_State *L, const char *key, lope_volume_up up);
void bind_set_vector(lua_State *L, const char *key, lope_vec3 vector);
void bind_set_rotation(lua_State *L, const char *key, lope_quat rotation);
void bind_set_metres(lua_State *L, const char *key, double metres);
void bind_set_strings(lua_State *L, const char *key, const char *const *strings, size_t count);
void bind_set_tags(lua_State *L, const char *key, lope_tags tags);
void bind_set_points(lua_State *L, const char *key, const lope_vec3 *points, size_t count);
void bind_set_handle(lua_State *L, const char *key, const char *kind, uint32_t id);
void bind_set_properties(lua_State *L, const char *key, const lope_field *properties, size_t count);
void bind_set_fields(lua_State *L, const lope_field *fields, size_t count);

// Keeps the core alive while several of its strings are copied. `bind_unpin` returns `results`.
lope_world *bind_pin(lua_State *L);
int bind_unpin(lua_State *L, int results);

// One of the character's lists of names. Its memory stays on the stack.
const char *const *bind_character_list(lua_State *L, lope_list list, size_t *count);

// An angle as a command holds it.
float bind_command_angle(double radians);

// Pushes a command as the table that `c:command` takes: with the buttons of `self`, a character, or with these.
void bind_push_command(lua_State *L, const lope_command *command);
void bind_push_command_of(lua_State *L, const lope_command *command, const char *const *buttons, size_t count);

#endif
