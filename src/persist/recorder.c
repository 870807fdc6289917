// Writes a recording. Each tick goes to the system in one write, so a process that is killed loses no whole tick.
#include "persist/recorder.h"

#include <errno.h>
#include <stdarg.h>

#include "base/os.h"
#include "persist/recorded_moves.h"
#include "persist/save.h"
#include "persist/trace.h"

typedef struct recorder {
  char *path;
  os_file file;
  bool started;       // a failure before then is the caller's to report
  lope_error failure; // that ended it
  bytes_writer frame;
  uint32_t checksum;
  const char **names; // of the calls so far, which are numbered from 1
  size_t name_count, name_capacity;
  moves_writer moves; // its run goes into the frame ahead of the next call
  trace trace;
  uint64_t last_tick; // that is in the file
} recorder;

static void fail(lope_world *world, lope_status status, const char *cause) {
  recorder *r = world->persistence.recorder;
  if (r->failure.status) return;
  if (r->started)
    error_set(&r->failure, status, "%s: %s, so the recording ends at tick %llu", r->path, cause,
              (unsigned long long)r->last_tick);
  else
    error_set(&r->failure, status, "%s: cannot record there: %s", r->path, cause);
  if (r->file != OS_NO_FILE) os_file_close(r->file);
  r->file = OS_NO_FILE;
  bytes_free(&r->frame);
  lope_event event = {LOPE_EVENT_RECORDING_FAILED, world->stage.tick, .name = r->path, .message = r->failure.message};
  if (r->started) events_add(&world->events, &event);
}

// The usual causes have fixed words, which no locale translates.
static void check_system(lope_world *world, int cause) {
  if (!cause) return;
  fail(world, LOPE_BAD_FILE,
       cause == ENOSPC   ? "the disk is full"
       : cause == EFBIG  ? "the file is too large"
       : cause == ENOENT ? "no such folder"
                         : strerror(cause));
}

void recorder_run_out(lope_world *world) {
  if (world->persistence.recorder) fail(world, LOPE_OUT_OF_MEMORY, "out of memory");
}

static bool is_running(const lope_world *world) {
  return world->persistence.recorder && !world->persistence.recorder->failure.status;
}

// Empties the frame into the file, and leaves room for the next one's head.
static void write_out(lope_world *world) {
  recorder *r = world->persistence.recorder;
  if (r->frame.failed) recorder_run_out(world);
  if (is_running(world)) check_system(world, os_file_write(r->file, r->frame.data, r->frame.size));
  r->frame.size = 0;
  if (is_running(world)) bytes_put_fixed(&r->frame, 0, RECORDER_HEAD_BYTES);
}

// A frame's length is one word.
static bool has_room(lope_world *world, size_t more) {
  if ((uint64_t)world->persistence.recorder->frame.size + more > UINT32_MAX)
    fail(world, LOPE_OVER_LIMIT, "one tick's calls take over 4 GB");
  return is_running(world);
}

static void end_frame(lope_world *world) {
  recorder *r = world->persistence.recorder;
  if (r->frame.failed) recorder_run_out(world);
  if (!has_room(world, 0)) return;
  size_t length = r->frame.size - RECORDER_HEAD_BYTES;
  r->checksum = bytes_checksum(r->checksum, r->frame.data + RECORDER_HEAD_BYTES, length);
  bytes_patch(&r->frame, 0, length, RECORDER_WORD_BYTES);
  bytes_patch(&r->frame, RECORDER_WORD_BYTES, bytes_checksum(0, r->frame.data, RECORDER_WORD_BYTES),
              RECORDER_WORD_BYTES);
  bytes_put_fixed(&r->frame, r->checksum, RECORDER_WORD_BYTES);
  write_out(world);
}

// A call's first use spells it out, after a 0.
static void put_name(lope_world *world, const char *name, const char *letters) {
  recorder *r = world->persistence.recorder;
  size_t index = 0;
  while (index < r->name_count && strcmp(r->names[index], name) != 0) index++;
  if (index == r->name_count) {
    r->frame.failed |= !memory_reserve(&world->memory, &r->names, &r->name_capacity, index + 1, sizeof *r->names);
    if (r->frame.failed) return;
    r->names[r->name_count++] = name;
    bytes_put_count(&r->frame, 0);
    bytes_put_string(&r->frame, name);
    bytes_put_string(&r->frame, letters);
  }
  bytes_put_count(&r->frame, index + 1);
}

static void put_field(bytes_writer *out, const lope_field *field) {
  bytes_put_string(out, field->name);
  bytes_put_value(out, &field->value);
}

static void put_sources(bytes_writer *out, const script_sources *sources) {
  bytes_put_count(out, sources->count);
  for (size_t i = 0; i < sources->count; i++) {
    const script_source *source = &sources->list[i];
    bytes_put_string(out, source->path);
    bytes_put_count(out, source->built_in);
    bytes_put_count(out, source->bytes != NULL);
    bytes_put_block(out, source->bytes, source->bytes ? source->size : 0);
  }
}

static void put_list(lope_world *world, char letter, va_list *arguments) {
  bytes_writer *out = &world->persistence.recorder->frame;
  const void *items = va_arg(*arguments, const void *);
  size_t count = va_arg(*arguments, size_t);
  if (!has_room(world, count)) return;
  bytes_put_count(out, count);
  if (letter == 'x') bytes_put(out, items, count);
  for (size_t i = 0; letter != 'x' && i < count; i++) {
    if (letter == 'S') bytes_put_string(out, ((const char *const *)items)[i]);
    if (letter == 'D') bytes_put_double(out, ((const double *)items)[i]);
    if (letter == 'F') put_field(out, (const lope_field *)items + i);
    if (letter == 'L') bytes_put_point(out, ((const lope_vec3 *)items)[i]);
    if (letter == 'P') put_sources(out, &((const world_pack *)items)[i].sources);
  }
}

static void put_argument(lope_world *world, char letter, va_list *arguments) {
  bytes_writer *out = &world->persistence.recorder->frame;
  switch (letter) {
  case 'i': bytes_put_count(out, va_arg(*arguments, uint32_t)); break;
  case 'w': bytes_put_count(out, va_arg(*arguments, uint64_t)); break;
  case 'b': bytes_put_count(out, va_arg(*arguments, int) != 0); break;
  case 'h': bytes_put_fixed(out, va_arg(*arguments, uint64_t), sizeof(uint64_t)); break;
  case 'n': bytes_put_double(out, va_arg(*arguments, double)); break;
  case 'f': bytes_put_float(out, (float)va_arg(*arguments, double)); break;
  case 'v': bytes_put_point(out, va_arg(*arguments, lope_vec3)); break;
  case 'q': bytes_put_rotation(out, va_arg(*arguments, lope_quat)); break;
  case 's': bytes_put_string(out, va_arg(*arguments, const char *)); break;
  case 'V': bytes_put_value(out, va_arg(*arguments, const lope_value *)); break;
  default: put_list(world, letter, arguments); break;
  }
}

void recorder_note_move(lope_world *world, uint32_t id, lope_pose pose) {
  if (is_running(world)) moves_put(&world->persistence.recorder->moves, id, pose);
}

static void put_moves(lope_world *world) {
  recorder *r = world->persistence.recorder;
  r->frame.failed |= r->moves.run.failed;
  if (r->moves.run.size == 0) return;
  put_name(world, "collider_moves", "x");
  bytes_put_block(&r->frame, r->moves.run.data, r->moves.run.size);
  r->moves.run.size = 0;
}

void recorder_note(lope_world *world, const char *name, const char *letters, ...) {
  if (!is_running(world)) return;
  put_moves(world);
  put_name(world, name, letters);
  va_list arguments;
  va_start(arguments, letters);
  for (const char *letter = letters; *letter; letter++) put_argument(world, *letter, &arguments);
  va_end(arguments);
}

// "start", "tick" and "end" each check the world, and close a frame.
static void check_in(lope_world *world, const char *name) {
  if (!is_running(world)) return;
  recorder *r = world->persistence.recorder;
  uint64_t hash = trace_take(&r->trace, world);
  if (r->trace.changes.failed) recorder_run_out(world);
  recorder_note(world, name, "hx", hash, r->trace.changes.data, r->trace.changes.size);
  end_frame(world);
  r->last_tick = world->stage.tick;
}

static void note_tick(lope_world *world) { check_in(world, "tick"); }
static void note_end(lope_world *world) { recorder_stop(world); }

static const world_observer observer = {note_tick, recorder_note_pack, recorder_note_reload, note_end};

static lope_status discard(lope_world *world) {
  recorder *r = world->persistence.recorder;
  lope_status status = r->failure.status;
  if (status) world->error = r->failure;
  trace_free(&r->trace);
  moves_writer_free(&r->moves);
  bytes_free(&r->frame);
  memory_free(&world->memory, r->names);
  memory_free(&world->memory, r->path);
  memory_free(&world->memory, r);
  world->persistence.recorder = NULL;
  world->persistence.observer = NULL;
  return status;
}

// A pipe could block a tick, or raise a signal when its reader left.
static void open_file(lope_world *world) {
  recorder *r = world->persistence.recorder;
  if (os_path_kind(r->path) == OS_PIPE)
    fail(world, LOPE_BAD_FILE, "it is a pipe, not a file");
  else
    check_system(world, os_file_create(r->path, &r->file));
}

lope_status recorder_start(lope_world *world, const char *path) {
  if (is_running(world))
    return error_set(&world->error, LOPE_REFUSED, "already recording, to %s", world->persistence.recorder->path);
  recorder *r = memory_new(&world->memory, 1, sizeof *r);
  char *copy = r ? memory_copy_string(&world->memory, path) : NULL;
  if (!copy) {
    memory_free(&world->memory, r);
    return error_no_memory(&world->error);
  }
  if (world->persistence.recorder) discard(world);
  *r = (recorder){.path = copy, .file = OS_NO_FILE, .frame.memory = &world->memory};
  r->trace.changes.memory = r->moves.past.memory = r->moves.run.memory = &world->memory;
  world->persistence.recorder = r;
  world->persistence.observer = &observer;
  open_file(world);
  save_put_header(&r->frame, SAVE_RECORDING);
  write_out(world);
  recorder_note_world(world);
  check_in(world, "start");
  r->started = true;
  return is_running(world) ? LOPE_OK : discard(world);
}

lope_status recorder_stop(lope_world *world) {
  recorder *r = world->persistence.recorder;
  if (!r) return error_set(&world->error, LOPE_REFUSED, "the world is not being recorded");
  check_in(world, "end");
  os_file file = r->file;
  r->file = OS_NO_FILE;
  if (file != OS_NO_FILE) check_system(world, os_file_close(file));
  return discard(world);
}
