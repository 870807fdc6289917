// OBJ files as exporters write them and people save them, and the refusal of those that cannot be trusted.
#include "support/level_files.h"

#include "base/error.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// A floor of 2 by 3.
#define CORNERS "v 0 0 0\nv 2 0 0\nv 2 0 3\nv 0 0 3\n"
#define FLOOR CORNERS "f 1 2 3 4\n"
#define L_SHAPE "v 2 0 0\nv 2 0 1\nv 1 0 1\nv 1 0 2\nv 0 0 2\nv 0 0 0\nf 1 2 3 4 5 6\n"

static level_outcome obj(const char *source) { return level_try_text("level.obj", source); }

static void reads_every_spelling_of_a_floor(void **state) {
  (void)state;
  static const char *const spellings[] = {
      FLOOR,
      "\xEF\xBB\xBF" FLOOR,
      "# one\n\xEF\xBB\xBF" FLOOR "\x1A",
      CORNERS "f 1 2 3 4",
      "v 0 0 0\r\nv 2 0 0\r\nv 2 0 3\r\nv 0 0 3\r\nf 1 2 \\\r\n3 4\r\n",
      "# old Mac\rv 0 0 0\rv 2 0 0\rv 2 0 3\rv 0 0 3\rf 1 2 3 4\r",
      "  v\t0\t0\t0 \n\tv 2\xC2\xA0"
      "0 0 # note\nv 2 0 \\ \n 3\nv 0 0 3#\n\n  f 1 2\\\n3 4 \n",
      "v -0 +0 .0\nv 2. 0 0\nv 0.2E+1 0 300e-2\nv 0 0 3.00000000000000000000000000000000000000000000000001\nf 1 2 3 "
      "4\n",
      "v 0 0 0\nv 2,0 0 0\nv 2,000 0 3,0\nv 0 0 3\nf 1 2 3 4\n",
      "v 0 0 0 1\nv 2 0 0 1.0\nv 2 0 3 .5 .5 .5\nv 0 0 3 255 0 0 128\nf 1 2 3 4\n",
      CORNERS "f -4 -3 -2 -1\nv 9 9 9\n",
      CORNERS "vt 0 0\nvn nan nan nan\nf 1/1 2//1 3/1/1\nf 1 3/ 4//\n",
      "f 1 2 3 4\nv 0 0 0\nv 2 0 0\nv 2 0 3\nv 0 0 3",
      "mtllib gone.mtl\no Caf\xE9\ng a b\ns off\nusemtl none\n" FLOOR,
      "# C:\\maps\\\nv 0 0 0\nusemtl tex\\\nv 2 0 0\ng one \\\n two\nv 2 0 3\nv 0 0 3\nf 1 2 3 4\n",
      FLOOR "v 50 50 50 0.7\nl 1 \\\n5\np 5\ncstype rat bspline\ndeg 1\ncurv 0 1 1 5\nparm u 0 0 1 1\nend\n",
  };
  for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++) {
    level_outcome floor = obj(spellings[i]);
    level_expect(floor, 2, 6);
    level_expect_point(floor.min, 0, 0, 0);
    level_expect_point(floor.max, 2, 0, 3);
  }
}

static void reads_utf16(void **state) {
  (void)state;
  static const uint16_t units[] = u"\uFEFF# \u00E9\U0001F3F0\r\n" FLOOR;
  unsigned char bytes[sizeof units - 2];
  for (size_t big_endian = 0; big_endian < 2; big_endian++) {
    for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = (unsigned char)(units[i / 2] >> 8 * (i % 2 ^ big_endian));
    level_file files[] = {{"level.obj", bytes, sizeof bytes}, {0}};
    level_expect(level_try_files(files), 2, 6);
    level_check_allocation_failures(files);
    level_check_damage(files, 1);
    level_expect(level_try_files((level_file[]){{"unmarked.obj", bytes + 2, sizeof bytes - 2}, {0}}), 2, 6);
    files[0].size--;
    level_expect_refusal(level_try_files(files), LOPE_BAD_FILE, "level.obj:6: the UTF-16 text is damaged or cut off");
  }
  level_expect_refusal(level_try_files((level_file[]){{"a.obj", "\xFF\xFE\0\0v\0\0\0", 8}, {0}}), LOPE_BAD_FILE,
                       "UTF-32");
}

static void names_the_line_and_the_cause(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"", "level.obj: the file is empty"},
      {"\xEF\xBB\xBF \r\n", "level.obj: the file is empty"},
      {"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n", "git lfs pull"},
      {CORNERS, "level.obj: has no faces"},
      {CORNERS "l 1 2\n", "level.obj: has no faces"},
      {"v nan 0 0\n" FLOOR, "level.obj:1: \"nan\" is not a finite number"},
      {"\r\n\rv 0 1e999 0\n" FLOOR, "level.obj:3: \"1e999\" is not a finite number"},
      {"v 0 -1.#IND00 0\n" FLOOR, "level.obj:1: \"-1.#IND00\" is not a finite number"},
      {"v 0 0 1.#QNAN0\n" FLOOR, "level.obj:1: \"1.#QNAN0\" is not a finite number"},
      {"v 0x10 0 0\n" FLOOR, "\"0x10\" is not"},
      {"v 1, 2, 3\n" FLOOR, "\"1,\" is not"},
      {"v 1,234.5 0 0\n" FLOOR, "\"1,234.5\" is not"},
      {"v 1,234 0 0\n" FLOOR, "level.obj:1: the comma in a number may mark decimals or thousands"},
      {"v 1.5 0 0\nv 1,5 0 0\n" FLOOR, "decimal point (line 1) and a comma (line 2)"},
      {"v 1 2\n" FLOOR, "level.obj:1: a vertex needs 3 numbers"},
      {"v 1 2 3 4 5\n" FLOOR, "level.obj:1: a vertex has 3 numbers and then"},
      {"v 1 2 3 2\n" FLOOR, "level.obj:6: vertex 1 has a fourth number (w)"},
      {"V 1 2 3\n" FLOOR, "level.obj:1: unknown statement \"V\""},
      {FLOOR "call other.obj\n", "level.obj:6: \"call\""},
      {FLOOR "f 1 2 5\n", "level.obj:6: vertex index 5 is out of range: the file has 4 vertices"},
      {FLOOR "f 0 1 2\n", "level.obj:6: vertex index 0 is out of range"},
      {FLOOR "f -5 1 2\n", "level.obj:6: vertex index -5 is out of range"},
      {FLOOR "f 1 2 18446744073709551619\n", "vertex index 18446744073709551619 is out of range"},
      {FLOOR "f 1 2 3.5\n", "level.obj:6: \"3.5\" is not a face's corner"},
      {FLOOR "f 1 2\n\n", "level.obj:6: a face needs 3 corners"},
      {FLOOR "f 1 2", "cut off"},
      {FLOOR "f 1 2 3 \\", "cut off"},
      {FLOOR "f 1 2 3 \\\n", "cut off"},
      {FLOOR "f 1/1/1 2/2/2 3/3", "cut off"},
      {FLOOR "v 1 2 3", "cut off"},
      {FLOOR "v 1 2 3\nvn 0 1", "cut off"},
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
    level_expect_refusal(obj(cases[i][0]), LOPE_BAD_FILE, cases[i][1]);
  level_expect_refusal(obj(FLOOR "surf 0 1 0 1 1 2 3 4\n"), LOPE_UNSUPPORTED, "level.obj:6: free-form surfaces");
  level_expect_refusal(level_try_files((level_file[]){{"level.obj", FLOOR, sizeof FLOOR}, {0}}), LOPE_BAD_FILE,
                       "level.obj:6: a zero byte");
}

static void may_end_in_a_whole_statement_with_no_line_break(void **state) {
  (void)state;
  static const char *const texts[] = {
      FLOOR "vn 0 1 0",        FLOOR "v 1 2 3\nvn 0 1 0",     FLOOR "v 1 2 3\r\n vt 0 1",
      FLOOR "v 1 2 3\nvp 0.5", FLOOR "v 1 2 3\nvn 0 \\\n1 0", FLOOR "v 1 2 3\ns off"};
  for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) level_expect(obj(texts[i]), 2, 6);
}

static void keeps_every_digit_far_from_the_origin(void **state) {
  (void)state;
  level_outcome far = obj("v 5000.0001 0.1 -5000000.123456789012345\nv 5001 1 0\nv 5001 2 0\nf 1 2 3\n");
  assert_true(far.min.x == 5000.0001 && far.min.y == 0.1 && far.min.z == -5000000.123456789012345);
}

static void ignores_the_locale(void **state) {
  (void)state;
  if (!setlocale(LC_NUMERIC, "de_DE.UTF-8") && !setlocale(LC_NUMERIC, "fr_FR.UTF-8")) {
    print_message("no locale with a decimal comma is installed\n");
    skip();
  }
  level_outcome half = obj("v 0 0 0\nv 0.5 0 0\nv 0 0 1.5000000000000000001\nf 1 2 3\n");
  setlocale(LC_NUMERIC, "C");
  level_expect(half, 1, 0.375);
}

static void counts_faces_without_area(void **state) {
  (void)state;
  level_expect(obj(FLOOR "f 1 1 1\nf 1 2 2 1 1\n"), 2 + 1 + 3, 6);
}

static void covers_concave_faces_exactly(void **state) {
  (void)state;
  level_expect(obj(L_SHAPE), 4, 3);
  level_expect(obj("v 0 0 0\nv 2 1 0\nv 4 0 0\nv 2 3 0\nf 1 2 3 4\n"), 2, 4);
  // A wall of 4 by 4 with a window of 2 by 2, reached along a slit.
  level_expect(obj("v 0 0 0\nv 0 4 0\nv 0 4 4\nv 0 0 4\nv 0 1 1\nv 0 1 3\nv 0 3 3\nv 0 3 1\nf 1 2 3 4 1 5 6 7 8 5\n"),
               8, 12);
}

static void folds_a_bent_quad_from_its_first_corner(void **state) {
  (void)state;
  level_expect(obj("v 0 0 0\nv 1 0 0\nv 1 1 1\nv 0 0 1\nf 1 2 3 4\n"), 2, sqrt(2));
}

static uint32_t random_below(uint32_t *seed, uint32_t limit) {
  *seed = *seed * 1664525u + 1013904223u;
  return (*seed >> 8) % limit;
}

// Columns one unit wide, as a single face on a slope, far out. It has corners in a line and repeated ones. Columns of
// no height leave parts that only a slit joins. Gives its area.
static double write_skyline(text *out, uint32_t *seed, size_t columns) {
  static const char vertex[] = "v %.1f %.1f %.1f\n";
  double area = 0;
  for (size_t i = 0; i < columns; i++) {
    uint32_t height = random_below(seed, 4) + (i == 0);
    for (size_t x = i; x <= i + 1; x++)
      text_add(out, vertex, 5000.1 + (double)x, 0.3 + 0.6 * height, 0.7 + 0.8 * height);
    area += height;
  }
  text_add(out, vertex, 5000.1 + (double)columns, 0.3, 0.7);
  text_add(out, vertex, 5000.1, 0.3, 0.7);
  size_t count = 2 * columns + 2, first = random_below(seed, (uint32_t)count);
  size_t step = random_below(seed, 2) ? 1 : count - 1;
  text_add(out, "f");
  for (size_t i = 0; i < count; i++) text_add(out, " %zu", (first + i * step) % count + 1);
  return area;
}

static void covers_random_skylines(void **state) {
  (void)state;
  char source[4096];
  for (uint32_t round = 0, seed = 1; round < 3000; round++) {
    text out = text_in(source, sizeof source);
    size_t columns = 2 + round % 20;
    double area = write_skyline(&out, &seed, columns);
    level_expect(obj(source), 2 * columns, area);
  }
}

static void covers_random_stars(void **state) {
  (void)state;
  char source[4096];
  for (uint32_t round = 0, seed = 2; round < 2000; round++) {
    text out = text_in(source, sizeof source);
    size_t count = 4 + round % 40;
    double radii[44], angle = 2 * acos(-1) / (double)count, area = 0;
    for (size_t i = 0; i < count; i++) radii[i] = 1 + random_below(&seed, 9);
    for (size_t i = 0; i < count; i++) {
      text_add(&out, "v %.17g 0 %.17g\n", radii[i] * cos(angle * (double)i), radii[i] * sin(angle * (double)i));
      area += radii[i] * radii[(i + 1) % count] * sin(angle) / 2;
    }
    text_add(&out, "f");
    for (size_t i = 0; i < count; i++) text_add(&out, " %zu", i + 1);
    level_expect(obj(source), count - 2, area);
  }
}

enum { GRID = 100, MOST_CELLS = 40 };

typedef struct spot {
  int x, y;
} spot;

// Grows a shape a square at a time by pushing out an edge. Where it meets itself it leaves slits, and so has holes.
static size_t grow_outline(spot *ring, size_t cells, uint32_t *seed) {
  bool taken[GRID][GRID] = {0};
  memcpy(ring, (spot[]){{50, 50}, {51, 50}, {51, 51}, {50, 51}}, 4 * sizeof *ring);
  taken[50][50] = true;
  size_t count = 4;
  while (count < 2 * cells + 2) {
    size_t i = random_below(seed, (uint32_t)count);
    spot a = ring[i], b = ring[(i + 1) % count], out = {b.y - a.y, a.x - b.x};
    bool *cell = &taken[(a.x + b.x + out.x) / 2][(a.y + b.y + out.y) / 2];
    if (*cell) continue;
    *cell = true;
    memmove(ring + i + 3, ring + i + 1, (count - i - 1) * sizeof *ring);
    ring[i + 1] = (spot){a.x + out.x, a.y + out.y};
    ring[i + 2] = (spot){b.x + out.x, b.y + out.y};
    count += 2;
  }
  return count;
}

static void covers_random_faces_that_touch_themselves(void **state) {
  (void)state;
  char source[8192];
  for (uint32_t round = 0, seed = 4; round < 4000; round++) {
    spot ring[2 * MOST_CELLS + 2];
    size_t cells = 3 + round % (MOST_CELLS - 2), count = grow_outline(ring, cells, &seed), written = 0;
    double yaw = random_below(&seed, 100), tilt = random_below(&seed, 100);
    bool skip_straight = random_below(&seed, 2); // then corners touch the middle of edges
    text out = text_in(source, sizeof source);
    for (size_t i = 0; i < count; i++) {
      spot a = ring[(i + count - 1) % count], b = ring[i], c = ring[(i + 1) % count];
      if (skip_straight && a.x + c.x == 2 * b.x && a.y + c.y == 2 * b.y) continue;
      double along = b.x * sin(yaw) + b.y * cos(yaw);
      text_add(&out, "v %.6f %.6f %.6f\n", b.x * cos(yaw) - b.y * sin(yaw), along * cos(tilt), along * sin(tilt));
      written++;
    }
    text_add(&out, "f");
    for (size_t i = 0; i < written; i++) text_add(&out, " %zu", i + 1);
    level_outcome face = obj(source);
    assert_int_equal(face.triangles, written - 2);
    assert_float_equal(face.area, cells, 1e-3);
  }
}

static void refuses_a_concave_face_past_the_limit(void **state) {
  (void)state;
  static char source[1 << 20];
  text out = text_in(source, sizeof source);
  write_skyline(&out, &(uint32_t){3}, 8192);
  level_expect_refusal(obj(source), LOPE_OVER_LIMIT, "level.obj:16387: a concave face may have at most 16384 corners");
}

static void survives_damage_and_failed_allocations(void **state) {
  (void)state;
  const level_file files[] = {{"level.obj", L_SHAPE "vn 0 1 0\nf -1//1 -2//1 \\\r\n -3//1 # end\n"}, {0}};
  level_check_damage(files, 1);
  level_check_allocation_failures(files);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(reads_every_spelling_of_a_floor),
      cmocka_unit_test(reads_utf16),
      cmocka_unit_test(names_the_line_and_the_cause),
      cmocka_unit_test(may_end_in_a_whole_statement_with_no_line_break),
      cmocka_unit_test(keeps_every_digit_far_from_the_origin),
      cmocka_unit_test(ignores_the_locale),
      cmocka_unit_test(counts_faces_without_area),
      cmocka_unit_test(covers_concave_faces_exactly),
      cmocka_unit_test(folds_a_bent_quad_from_its_first_corner),
      cmocka_unit_test(covers_random_skylines),
      cmocka_unit_test(covers_random_stars),
      cmocka_unit_test(covers_random_faces_that_touch_themselves),
      cmocka_unit_test(refuses_a_concave_face_past_the_limit),
      cmocka_unit_test(survives_damage_and_failed_allocations),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
