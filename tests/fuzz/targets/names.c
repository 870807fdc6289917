// Tag names: declared in a pack, and asked of one. Each is judged by a grammar that is written out again here.
#include <stdio.h>

#include "support/fuzz.h"

#define LONGEST_NAME_BYTES 120
#define LONGEST_TRIED_BYTES 300

static playground ground;

static void seed(void) {
  static const char *const names[] = {"Status.Stunned", "Status", "energy", "A.b_2.C.D.E.F.G", "_",
                                      "Caf\xc3\xa9",    "a..b"};
  for (size_t i = 0; i < FUZZ_COUNT(names); i++) fuzz_add_seed(names[i], strlen(names[i]));
  lope_world_def def = playground_def(&ground);
  FUZZ_EXPECT(playground_open(&ground, &def) == LOPE_OK);
}

static bool is_tag_name(const char *name, size_t size) {
  if (size == 0 || size > LONGEST_NAME_BYTES || name[0] == '.' || name[size - 1] == '.') return false;
  for (size_t i = 0; i < size; i++)
    if ((unsigned char)name[i] <= ' ' || name[i] == '"' || name[i] == 0x7f) return false;
  return !strstr(name, "..");
}

static void ask(lope_world *world, lope_character c, const char *name) {
  uint64_t hash = playground_hash(world), bit;
  bool has;
  lope_value value;
  lope_choice choice;
  if (lope_character_has_tag(world, c, name, &has)) FUZZ_EXPECT(lope_world_error(world)->status == LOPE_UNKNOWN_NAME);
  lope_character_why(world, c, name);
  lope_character_stat(world, c, name, NULL, NULL);
  lope_character_var(world, c, name, &value);
  lope_character_choose(world, c, "animation", &(lope_field){name, {LOPE_STRING, .string = name}}, 1, &choice,
                        sizeof choice);
  lope_world_button(world, name, &bit);
  FUZZ_EXPECT(playground_hash(world) == hash);
  lope_box_def box = {sizeof box, {50, 0, 0}, {1, 1, 1}, {0, 0, 0, 1}, &name, 1};
  lope_collider collider;
  if (!lope_collider_add_box(world, &box, &collider)) FUZZ_OK(world, lope_collider_remove(world, collider));
}

static const void *read_source(void *user, const char *path, size_t *size) {
  *size = strlen(user);
  return strcmp(path, "names.lua") == 0 ? user : NULL;
}

// A tag that is added answers for itself and for each of its parents.
static void check_declared(lope_world *world, char *name) {
  lope_character c;
  FUZZ_OK(world, lope_character_spawn(world, &(lope_character_def){sizeof(lope_character_def), .has_hull = true}, &c));
  FUZZ_OK(world, lope_character_add_tag(world, c, name, 0));
  FUZZ_NO_FAULT(playground_check_save(world));
  for (char *end = name + strlen(name); end; end = strrchr(name, '.')) {
    bool has;
    *end = 0;
    FUZZ_OK(world, lope_character_has_tag(world, c, name, &has));
    FUZZ_EXPECT(has);
  }
}

static void declare(char *name, size_t size) {
  char source[128 + 4 * LONGEST_TRIED_BYTES];
  int at = sprintf(source, "local rules = require 'lope.rules'; rules.gait 'G' { speed = 1 }; rules.tags { '");
  for (size_t i = 0; i < size; i++) at += sprintf(source + at, "\\%03d", (unsigned char)name[i]);
  sprintf(source + at, "' }");
  lope_world_def def = {sizeof def, "names.lua", 60, .reader = {read_source, source}, .threads = 1};
  lope_world *world;
  lope_error error;
  if (lope_world_create(&def, &world, &error)) {
    bool of_the_core = strstr(name, "Body") == name || strstr(name, "Input") == name || strstr(name, "Button") == name;
    FUZZ_EXPECT(error.status == LOPE_BAD_RULES && strstr(error.message, "names.lua:1:"));
    FUZZ_NO_FAULT(is_tag_name(name, size) && !of_the_core ? error.message : NULL);
    return;
  }
  FUZZ_EXPECT(is_tag_name(name, size));
  check_declared(world, name);
  lope_world_destroy(world);
}

static void run(uint8_t *bytes, size_t size) {
  ask(ground.world, ground.characters[0], (char *)bytes);
  if (size <= LONGEST_TRIED_BYTES) declare((char *)bytes, size);
}

const fuzz_target fuzz = {seed, run, .test_runs = 400};
