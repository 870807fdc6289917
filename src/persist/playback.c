// Reads a recording as a list of calls.
#include "persist/playback.h"

#include "persist/recorder.h"
#include "persist/save.h"

#define HEADER_BYTES 12u
#define FRAME_WRAPPING_BYTES (3 * RECORDER_WORD_BYTES)

void playback_return(playback *tape, playback_place place) {
  tape->place = place;
  tape->frame = bytes_from(NULL, 0);
  tape->has_frame = false;
}

lope_status playback_rewind(playback *tape, lope_error *error) {
  size_t size = tape->file.size < HEADER_BYTES ? (size_t)tape->file.size : HEADER_BYTES;
  const void *bytes;
  playback_return(tape, (playback_place){.offset = size});
  lope_status status = file_look(&tape->file, 0, size, &bytes, error);
  return status ? status : save_get_header(&(bytes_reader){bytes, size, false}, SAVE_RECORDING, error);
}

static lope_status damaged(const playback *tape, lope_error *error, const char *how) {
  if (tape->was_sound) return error_set(error, LOPE_BAD_FILE, "the file has changed since it was opened");
  return error_set(error, LOPE_BAD_FILE, "the recording is damaged: %s", how);
}

// The length has a checksum of its own, so that damage to it cannot pass for a file that was cut off.
static lope_status read_frame(playback *tape, lope_error *error) {
  uint64_t left = tape->file.size - tape->place.offset;
  tape->has_tail = left > 0;
  if (left < RECORDER_HEAD_BYTES) return LOPE_OK;
  const void *bytes;
  lope_status status = file_look(&tape->file, tape->place.offset, RECORDER_HEAD_BYTES, &bytes, error);
  if (status) return status;
  bytes_reader in = bytes_from(bytes, RECORDER_HEAD_BYTES);
  uint64_t length = bytes_get_fixed(&in, RECORDER_WORD_BYTES);
  if (bytes_get_fixed(&in, RECORDER_WORD_BYTES) != bytes_checksum(0, bytes, RECORDER_WORD_BYTES))
    return damaged(tape, error, "a length is wrong");
  if (length + FRAME_WRAPPING_BYTES > left) return LOPE_OK;
  if (length + FRAME_WRAPPING_BYTES > SIZE_MAX) return error_no_memory(error);
  size_t size = (size_t)length + RECORDER_WORD_BYTES;
  status = file_look(&tape->file, tape->place.offset + RECORDER_HEAD_BYTES, size, &bytes, error);
  if (status) return status;
  in = bytes_from(bytes, size);
  bytes_reader frame = bytes_take(&in, length);
  tape->checksum = bytes_checksum(tape->place.checksum, frame.data, frame.left);
  if (bytes_get_fixed(&in, RECORDER_WORD_BYTES) != tape->checksum) return damaged(tape, error, "a checksum is wrong");
  tape->has_frame = true;
  tape->frame_length = frame.left;
  bytes_take(&frame, tape->place.used);
  tape->frame = frame;
  return LOPE_OK;
}

static void leave_frame(playback *tape) {
  uint64_t next = tape->place.offset + tape->frame_length + FRAME_WRAPPING_BYTES;
  playback_return(tape, (playback_place){next, 0, tape->checksum, tape->place.name_count});
}

static lope_field get_field(bytes_reader *in) {
  const char *name = bytes_get_name(in);
  return (lope_field){name, bytes_get_value(in)};
}

// The calls below return false when memory runs out.
static bool get_sources(playback *tape, script_sources *sources) {
  bytes_reader *in = &tape->frame;
  sources->count = (size_t)bytes_get_count(in, in->left);
  sources->list = memory_arena_new(&tape->arena, sources->count, sizeof *sources->list);
  for (size_t i = 0; sources->list && i < sources->count && !in->failed; i++) {
    script_source *source = &sources->list[i];
    source->path = memory_arena_string(&tape->arena, bytes_get_name(in));
    source->built_in = bytes_get_count(in, 1);
    bool found = bytes_get_count(in, 1);
    bytes_reader contents = bytes_get_block(in);
    source->size = found ? contents.left : 0;
    source->bytes = found ? memory_arena_new(&tape->arena, contents.left + 1, 1) : NULL;
    if (!source->path || (found && !source->bytes)) return false;
    if (found && contents.left > 0) memcpy(source->bytes, contents.data, contents.left);
  }
  return sources->list != NULL;
}

static bool get_list(playback *tape, char letter, playback_argument *argument) {
  bytes_reader *in = &tape->frame;
  size_t count = argument->count = (size_t)bytes_get_count(in, in->left);
  if (letter == 'x') {
    argument->items = bytes_take(in, count).data;
    return true;
  }
  size_t size = letter == 'S'   ? sizeof(const char *)
                : letter == 'D' ? sizeof(double)
                : letter == 'F' ? sizeof(lope_field)
                : letter == 'L' ? sizeof(lope_vec3)
                                : sizeof(script_sources);
  void *items = memory_arena_new(&tape->arena, count, size);
  argument->items = items;
  for (size_t i = 0; items && i < count && !in->failed; i++) {
    if (letter == 'S') ((const char **)items)[i] = bytes_get_name(in);
    if (letter == 'D') ((double *)items)[i] = bytes_get_double(in);
    if (letter == 'F') ((lope_field *)items)[i] = get_field(in);
    if (letter == 'L') ((lope_vec3 *)items)[i] = bytes_get_point(in);
    if (letter == 'P' && !get_sources(tape, (script_sources *)items + i)) return false;
  }
  return items != NULL;
}

static bool get_argument(playback *tape, char letter, playback_argument *argument) {
  bytes_reader *in = &tape->frame;
  argument->given = true;
  switch (letter) {
  case 'i': argument->whole = argument->id = bytes_get_id(in); return true;
  case 'w': argument->whole = bytes_get_count(in, UINT64_MAX); return true;
  case 'b': argument->whole = bytes_get_count(in, 1); return true;
  case 'h': argument->whole = bytes_get_fixed(in, sizeof argument->whole); return true;
  case 'n': argument->number = bytes_get_double(in); return true;
  case 'f': argument->number = bytes_get_float(in); return true;
  case 'v': argument->point = bytes_get_point(in); return true;
  case 'q': argument->rotation = bytes_get_rotation(in); return true;
  case 's': argument->name = bytes_get_string(in); return true;
  case 'V': argument->value = bytes_get_value(in); return true;
  default: return !bytes_expect(in, strchr("xSDFLP", letter) != NULL) || get_list(tape, letter, argument);
  }
}

// The letter p, for a pose, is short for v and q.
static void get_letters(bytes_reader *in, char letters[PLAYBACK_MAX_ARGUMENTS + 1]) {
  int count = 0;
  for (const char *at = bytes_get_name(in); *at && bytes_expect(in, count + 2 <= PLAYBACK_MAX_ARGUMENTS); at++) {
    if (*at == 'p') letters[count++] = 'v';
    letters[count++] = *at == 'p' ? 'q' : *at;
  }
  letters[count] = '\0';
}

// Takes in the calls that are spelt out on the way.
static int get_call(playback *tape) {
  bytes_reader *in = &tape->frame;
  for (;;) {
    int number = (int)bytes_get_count(in, (uint64_t)tape->place.name_count);
    if (number > 0 || !bytes_expect(in, tape->place.name_count < PLAYBACK_MAX_NAMES)) return number - 1;
    playback_name *known = &tape->names[tape->place.name_count++];
    (void)snprintf(known->name, sizeof known->name, "%s", bytes_get_name(in));
    get_letters(in, known->letters);
  }
}

lope_status playback_next(playback *tape, lope_error *error) {
  memory_arena_free(&tape->arena);
  tape->call = -1;
  while (tape->frame.left == 0) {
    if (tape->has_frame) leave_frame(tape);
    lope_status status = read_frame(tape, error);
    if (status || !tape->has_frame) return status;
  }
  tape->call = get_call(tape);
  memset(tape->at, 0, sizeof tape->at);
  const char *letters = tape->call < 0 ? "" : tape->names[tape->call].letters;
  for (int i = 0; letters[i]; i++)
    if (!get_argument(tape, letters[i], &tape->at[i])) return error_no_memory(error);
  if (tape->frame.failed) return damaged(tape, error, "a call cannot be read");
  tape->place.used = tape->frame_length - tape->frame.left;
  if (tape->frame.left == 0) leave_frame(tape);
  return LOPE_OK;
}
