// Reads a recording as a list of calls.
#include "persist/playback.h"

#include "persist/recorder.h"
#include "persist/save.h"

lope_status playback_open(playback *tape, const void *bytes, size_t size, lope_error *error) {
  tape->frames = bytes_from(bytes, size);
  tape->frame = bytes_from(NULL, 0);
  tape->checksum = 0;
  tape->name_count = 0;
  return save_get_header(&tape->frames, SAVE_RECORDING, error);
}

static lope_status damaged(lope_error *error, const char *how) {
  return error_set(error, LOPE_BAD_FILE, "the recording is damaged: %s", how);
}

// The length has a checksum of its own, so that damage to it cannot pass for a file that was cut off.
static lope_status next_frame(playback *tape, lope_error *error) {
  bytes_reader *in = &tape->frames;
  const unsigned char *head = in->data;
  uint64_t length = bytes_get_fixed(in, RECORDER_WORD_BYTES), check = bytes_get_fixed(in, RECORDER_WORD_BYTES);
  if (!in->failed && check != bytes_checksum(0, head, RECORDER_WORD_BYTES)) return damaged(error, "a length is wrong");
  bytes_reader frame = bytes_take(in, length);
  check = bytes_get_fixed(in, RECORDER_WORD_BYTES);
  if (in->failed) return LOPE_OK;
  tape->frame = frame;
  if (tape->checked) return LOPE_OK;
  tape->checksum = bytes_checksum(tape->checksum, frame.data, frame.left);
  return check == tape->checksum ? LOPE_OK : damaged(error, "a checksum is wrong");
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
    int number = (int)bytes_get_count(in, (uint64_t)tape->name_count);
    if (number > 0 || !bytes_expect(in, tape->name_count < PLAYBACK_MAX_NAMES)) return number - 1;
    playback_name *known = &tape->names[tape->name_count++];
    known->name = bytes_get_name(in);
    get_letters(in, known->letters);
  }
}

lope_status playback_next(playback *tape, lope_error *error) {
  memory_arena_free(&tape->arena);
  tape->call = -1;
  while (tape->frame.left == 0) {
    if (tape->frames.left == 0) return LOPE_OK;
    lope_status status = next_frame(tape, error);
    if (status) return status;
  }
  tape->call = get_call(tape);
  memset(tape->at, 0, sizeof tape->at);
  const char *letters = tape->call < 0 ? "" : tape->names[tape->call].letters;
  for (int i = 0; letters[i]; i++)
    if (!get_argument(tape, letters[i], &tape->at[i])) return error_no_memory(error);
  return tape->frame.failed ? damaged(error, "a call cannot be read") : LOPE_OK;
}
