// Pack declarations. The first line names a file of a built-in pack, and the rest takes that file's place.
#include <stdio.h>

#include "base/embedded.h"
#include "support/fuzz.h"

#define FOLDER "rules/"
#define COMPILER_FOLDER "lua/lope/"
#define MOST_STATES 64

typedef struct stand_in {
  const char *path;
  bytes_reader contents;
} stand_in;

static const void *read_file(void *user, const char *path, size_t *size) {
  const stand_in *edited = user;
  const embedded_file *file = embedded_find(embedded_core, embedded_core_count, path);
  bytes_reader found = file ? bytes_from(file->bytes, file->size) : bytes_from(NULL, 0);
  if (strcmp(path, edited->path) == 0) found = edited->contents;
  *size = found.left;
  return found.data;
}

// Comments are left out, so that mutations fall on what runs.
static void add_seed(const embedded_file *file) {
  bytes_writer out = fuzz_writer();
  bytes_put(&out, file->path, strlen(file->path));
  bytes_put(&out, "\n", 1);
  const char *text = (const char *)file->bytes;
  bool in_comment = false;
  for (size_t i = 0; i < file->size; i++) {
    in_comment = text[i] != '\n' && (in_comment || (i + 1 < file->size && text[i] == '-' && text[i + 1] == '-'));
    if (!in_comment) bytes_put(&out, &text[i], 1);
  }
  fuzz_add_seed(out.data, out.size);
  bytes_free(&out);
}

static void seed(void) {
  for (size_t i = 0; i < embedded_core_count; i++)
    if (strstr(embedded_core[i].path, FOLDER) == embedded_core[i].path) add_seed(&embedded_core[i]);
}

static void play(playground *ground) {
  lope_world *world = ground->world;
  FUZZ_OK(world, playground_add_scenery(ground) || playground_add_characters(ground));
  fuzz_check_play(world, 30);
  const char *states[MOST_STATES];
  size_t count;
  FUZZ_OK(world,
          lope_character_list(world, ground->characters[0], LOPE_LIST_DECLARED_STATES, states, MOST_STATES, &count));
  for (size_t i = 0; i < count && i < MOST_STATES; i++) {
    for (int k = 0; k < PLAYGROUND_CHARACTERS; k++) lope_character_request(world, ground->characters[k], states[i]);
    FUZZ_OK(world, playground_play(world, 2));
  }
  fuzz_check_play(world, 10);
}

// The file's folder if that has an init.lua, and otherwise the file, which is then a pack by itself.
static void name_pack(const char *path, char *pack, size_t size) {
  int folder_length = (int)(strrchr(path, '/') - path);
  snprintf(pack, size, "%.*s/init.lua", folder_length, path);
  bool is_folder = embedded_find(embedded_core, embedded_core_count, pack) != NULL;
  snprintf(pack, size, "%.*s", is_folder ? folder_length : (int)strlen(path), path);
}

static void run(uint8_t *bytes, size_t size) {
  char *path = (char *)bytes, *end = strchr(path, '\n'), pack[64];
  if (!end) return;
  *end++ = 0;
  if (!embedded_find(embedded_core, embedded_core_count, path) || strstr(path, FOLDER) != path) return;
  name_pack(path, pack, sizeof pack);
  stand_in edited = {path, bytes_from(end, size - (size_t)(end - path))};
  lope_world_def def = {sizeof def, pack, 60, .reader = {read_file, &edited}, .threads = 1};
  playground ground = {0};
  lope_error error;
  if (lope_world_create(&def, &ground.world, &error)) {
    // The message is about the pack. It names the Lua that compiles packs only where it quotes a pack that does.
    bool blames_compiler = strstr(error.message, COMPILER_FOLDER) && !strstr(end, COMPILER_FOLDER);
    bool undecodable = strstr(error.message, "the text is UTF-32") || strstr(error.message, "UTF-16 text is damaged");
    bool status_fits = error.status == LOPE_BAD_RULES || (error.status == LOPE_BAD_FILE && undecodable);
    bool sound = status_fits && strstr(error.message, pack) && !blames_compiler;
    FUZZ_NO_FAULT(sound ? NULL : error.message);
    return;
  }
  play(&ground);
  lope_world_destroy(ground.world);
}

static const char *const words[] = {"0",
                                    "1",
                                    "2",
                                    "-1",
                                    "0.001",
                                    "0.5",
                                    "45",
                                    "90",
                                    "100",
                                    "1e4",
                                    "1e7",
                                    "1e-40",
                                    "1e30",
                                    "1e308",
                                    "(0/0)",
                                    "(1/0)",
                                    "nil",
                                    "true",
                                    "false",
                                    "{}",
                                    "{{}}",
                                    "{0,0}",
                                    "\"\"",
                                    "\"A.B\"",
                                    "rules",
                                    "error",
                                    "math.sin",
                                    "math.maxinteger",
                                    "rules.vec3(1e9,0,0)",
                                    "function(c) return c end",
                                    NULL};

const fuzz_target fuzz = {seed, run, .test_runs = 250, .words = words};
