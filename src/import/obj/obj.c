// Wavefront OBJ: vertices and faces, and a message for whatever else could change the shape.
//
// Written by hand because a reader that skips what it does not understand, such as a vertex that follows a byte-order
// mark or lacks a number, shifts every later index and so changes the level without a word.
#include "base/encoding.h"
#include "base/error.h"
#include "base/memory.h"
#include "import/obj/obj_nodes.h"
#include "import/obj/polygon.h"
#include "import/token.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define UTF8_NO_BREAK_SPACE "\xC2\xA0"
#define DOS_END_OF_FILE '\x1A'

typedef struct face {
  size_t line, corner_count;
  const char *object, *material; // when nodes are wanted; or NULL
  bool is_line;
  size_t object_line; // 0 for a group, which the file may come back to
} face;

typedef struct obj_reader {
  import_job *job;
  const char *at, *end;
  size_t line;

  // Faces are cut up last, as they may name vertices that come after them.
  face *faces;
  uint32_t *corners;
  size_t face_count, face_capacity, corner_count, corner_capacity;
  bool *weighted; // for each vertex: has a w other than 1
  size_t weighted_capacity;
  size_t vertices_in_use; // the highest vertex that a face, line or point may have named

  size_t point_line, comma_line; // the first coordinate with each decimal separator, or 0
  bool comma_is_decimal;         // some comma cannot be one between thousands

  const char *object, *group, *material; // those in force
  size_t object_line;
  import_parts parts;
} obj_reader;

static bool fail(obj_reader *obj, const char *format, ...) ERROR_FORMAT(2);

static bool fail(obj_reader *obj, const char *format, ...) {
  char cause[256];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(cause, sizeof cause, format, arguments);
  va_end(arguments);
  error_set(obj->job->error, LOPE_BAD_FILE, "%s:%zu: %s%s", obj->job->path, obj->line, cause,
            obj->at == obj->end ? "; the file ends here, so it may be cut off" : "");
  return false;
}

// ---- Lines and words ------------------------------------------------------------------------------------------------

static size_t line_break_length(const char *at) { return *at == '\r' ? 1u + (at[1] == '\n') : *at == '\n'; }

// A byte-order mark counts, since files that were joined have one in the middle.
static size_t blank_length(const char *at) {
  if (*at == ' ' || *at == '\t' || *at == '\f' || *at == '\v') return 1;
  if ((unsigned char)*at < 0x80) return 0;
  return !strncmp(at, UTF8_NO_BREAK_SPACE, 2) ? 2 : !strncmp(at, ENCODING_UTF8_MARK, 3) ? 3 : 0;
}

// A backslash and the line break that it hides.
static size_t continuation_length(const char *at) {
  if (*at != '\\') return 0;
  size_t length = 1 + strspn(at + 1, " \t"), line_break = line_break_length(at + length);
  return line_break ? length + line_break : 0;
}

// Microsoft's C library printed NaN as 1.#QNAN0, which must not pass for 1 and a comment.
static bool ends_statement(const obj_reader *obj, const char *word_start) {
  if (obj->at == obj->end || line_break_length(obj->at)) return true;
  return *obj->at == '#' && (obj->at == word_start || obj->at[-1] != '.');
}

// Gives false at the end of the statement.
static bool next_word(obj_reader *obj, token *word) {
  for (;;) {
    size_t blank = blank_length(obj->at), continuation = continuation_length(obj->at);
    if (!blank && !continuation) break;
    obj->at += blank + continuation;
    obj->line += continuation > 0;
  }
  word->start = obj->at;
  while (!ends_statement(obj, word->start) && !blank_length(obj->at) && !continuation_length(obj->at)) obj->at++;
  word->length = (size_t)(obj->at - word->start);
  return word->length > 0;
}

static void next_line(obj_reader *obj) {
  while (obj->at < obj->end && !line_break_length(obj->at)) obj->at++;
  obj->line += obj->at < obj->end;
  obj->at += line_break_length(obj->at);
}

// A name may end in a backslash, so a vertex or face on the next line is never taken for more of it.
static void skip_statement(obj_reader *obj) {
  token word;
  for (size_t line = obj->line; next_word(obj, &word); line = obj->line) {
    if (obj->line == line || !(token_is(word, "v") || token_is(word, "f"))) continue;
    obj->at = word.start;
    return;
  }
  next_line(obj);
}

// ---- Vertices -------------------------------------------------------------------------------------------------------

static bool may_group_thousands(token word, const char *comma) {
  const char *digits = word.start + (*word.start == '-' || *word.start == '+');
  return word.start + word.length - comma == 4 && comma > digits && comma - digits <= 3 && *digits != '0';
}

// Exporters that print in the user's locale write decimal commas.
static bool read_number(obj_reader *obj, token word, double *number) {
  const char *comma = memchr(word.start, ',', word.length);
  bool between_digits = comma && comma > word.start && comma + 1 < word.start + word.length;
  if (!token_number(word, between_digits ? ',' : '.', number))
    return fail(obj, "\"%s\" is not a finite number", token_show(word).text);
  if (comma && !obj->comma_line) obj->comma_line = obj->line;
  if (comma && !may_group_thousands(word, comma)) obj->comma_is_decimal = true;
  if (!obj->point_line && memchr(word.start, '.', word.length)) obj->point_line = obj->line;
  if (obj->comma_line && obj->point_line)
    return fail(obj, "numbers have both a decimal point (line %zu) and a comma (line %zu); write points only",
                obj->point_line, obj->comma_line);
  return true;
}

// x y z, then w or a colour (r g b, or r g b a).
static bool read_vertex(obj_reader *obj) {
  double numbers[4] = {0}, unused;
  size_t count = 0;
  for (token word; next_word(obj, &word); count++)
    if (!read_number(obj, word, count < 4 ? &numbers[count] : &unused)) return false;
  if (count < 3) return fail(obj, "a vertex needs 3 numbers, and this one has %zu", count);
  if (count == 5 || count > 7) return fail(obj, "a vertex has 3 numbers and then a weight or a colour, not %zu", count);

  lope_level *level = obj->job->level;
  if (!import_reserve(obj->job, 1, 0)) return false;
  if (!memory_reserve(obj->job->memory, &obj->weighted, &obj->weighted_capacity, level->vertex_count + 1, sizeof(bool)))
    return import_no_memory(obj->job);
  obj->weighted[level->vertex_count] = count == 4 && numbers[3] != 1;
  import_add_vertex(level, (lope_vec3){numbers[0], numbers[1], numbers[2]});
  return true;
}

// ---- Faces ----------------------------------------------------------------------------------------------------------

// Reads v, v/t, v//n or v/t/n, where only v matters. `form` gets a bit for each part that is there.
static bool parse_corner(token word, long long *vertex, unsigned *form) {
  const char *at = word.start, *end = at + word.length;
  *form = 0;
  for (unsigned part = 0; part < 3; part++) {
    bool negative = at < end && *at == '-';
    bool is_signed = negative || (at < end && *at == '+');
    const char *digits = at += is_signed;
    long long index = 0;
    for (; at < end && *at >= '0' && *at <= '9'; at++)
      if (index <= IMPORT_MAX_VERTICES) index = index * 10 + (*at - '0');
    if (at == digits && (is_signed || part == 0)) return false;
    if (part == 0) *vertex = negative ? -index : index;
    *form |= (unsigned)(at > digits) << part;
    if (at == end) return true;
    if (*at++ != '/') return false;
  }
  return false;
}

static bool add_corner(obj_reader *obj, token word, unsigned *form) {
  long long vertex = 0, so_far = (long long)obj->job->level->vertex_count;
  if (!parse_corner(word, &vertex, form))
    return fail(obj, "\"%s\" is not a face's corner, such as 7, 7/2, 7//3 or 7/2/3", token_show(word).text);
  if (vertex == 0) return fail(obj, "vertex index 0 is out of range: OBJ counts from 1");
  if (vertex < -so_far || vertex > IMPORT_MAX_VERTICES)
    return fail(obj, "vertex index %s is out of range: %lld vertices come before it", token_show(word).text, so_far);
  if (!memory_reserve(obj->job->memory, &obj->corners, &obj->corner_capacity, obj->corner_count + 1, sizeof(uint32_t)))
    return import_no_memory(obj->job);
  size_t index = (size_t)(vertex < 0 ? so_far + vertex : vertex - 1);
  obj->corners[obj->corner_count++] = (uint32_t)index;
  if (index >= obj->vertices_in_use) obj->vertices_in_use = index + 1;
  return true;
}

// A group stands for an object until the file names one.
static bool read_face(obj_reader *obj, bool is_line) {
  face added = {obj->line,     0,       obj->object ? obj->object : obj->group,
                obj->material, is_line, obj->object ? obj->object_line : 0};
  unsigned form = 0, previous_form = 0;
  for (token word; next_word(obj, &word); added.corner_count++) {
    previous_form = form;
    if (!add_corner(obj, word, &form)) return false;
  }
  if (added.corner_count < 3 && !is_line)
    return fail(obj, "a face needs 3 corners, and this one has %zu", added.corner_count);
  // A file that ends after a line break without ending the face stopped at a backslash.
  if (obj->at == obj->end && (form < previous_form || line_break_length(obj->at - 1)))
    return fail(obj, "the face is incomplete");
  if (!memory_reserve(obj->job->memory, &obj->faces, &obj->face_capacity, obj->face_count + 1, sizeof added))
    return import_no_memory(obj->job);
  obj->faces[obj->face_count++] = added;
  return true;
}

static bool check_corner(obj_reader *obj, uint32_t index) {
  size_t vertex_count = obj->job->level->vertex_count;
  if (index >= vertex_count)
    return fail(obj, "vertex index %u is out of range: the file has %zu vertices", index + 1, vertex_count);
  // The format gives w a meaning for curves alone. On a face, some programs divide by it and others ignore it.
  if (obj->weighted[index])
    return fail(obj, "vertex %u has a fourth number (w) other than 1, which is ambiguous on a face; remove it",
                index + 1);
  return true;
}

static bool add_edges(import_job *job, const uint32_t *corners, size_t count) {
  if (!import_reserve(job, 0, count)) return false;
  for (size_t i = 1; i < count; i++) import_add_triangle(job->level, corners[i - 1], corners[i], corners[i]);
  return true;
}

static bool add_faces(obj_reader *obj) {
  const uint32_t *corners = obj->corners;
  for (size_t i = 0; i < obj->face_count; corners += obj->faces[i++].corner_count) {
    obj->line = obj->faces[i].line;
    for (size_t k = 0; k < obj->faces[i].corner_count; k++)
      if (!check_corner(obj, corners[k])) return false;
    const face *each = &obj->faces[i];
    import_part part = {each->object,  each->material,   obj->job->level->triangle_count, 0,
                        each->is_line, each->object_line};
    if (!(each->is_line ? add_edges(obj->job, corners, each->corner_count)
                        : polygon_add(obj->job, corners, each->corner_count, obj->line)) ||
        (obj->job->nodes && !import_add_part(obj->job, &obj->parts, part)))
      return false;
  }
  return !obj->job->nodes || obj_put_nodes(obj->job, &obj->parts);
}

// ---- Statements -----------------------------------------------------------------------------------------------------

static bool is_among(token word, const char *const *list) {
  while (*list && !token_is(word, *list)) list++;
  return *list;
}

// The rest of the line, which may have blanks and a # in it. "(null)" is Blender's word for no material.
static const char *read_name(const obj_reader *obj) {
  const char *start = obj->at + strspn(obj->at, " \t"), *end = start + strcspn(start, "\r\n");
  for (const char *at = start; at < end; at++)
    if (*at == '#' && (at[-1] == ' ' || at[-1] == '\t') && (at + 1 == end || at[1] == ' ')) end = at;
  while (end > start && (end[-1] == ' ' || end[-1] == '\t')) end--;
  token name = {start, (size_t)(end - start)};
  return name.length && !token_is(name, "(null)") ? data_keep(obj->job->nodes, start, name.length) : NULL;
}

// Moves to the next statement.
static bool read_statement(obj_reader *obj) {
  static const char *const without_area[] = {"l", "p", "curv", NULL};
  static const char *const surfaces[] = {"surf", "bsp", "bzp", "cdp", NULL};
  static const char *const without_shape[] = {
      "vt",   "vn",   "vp",    "vc",     "vw",     "g",   "o",        "s",        "mg",         "usemtl",    "mtllib",
      "t",    "lod",  "bevel", "usemap", "maplib", "end", "c_interp", "d_interp", "shadow_obj", "trace_obj", "cstype",
      "bmat", "step", "curv2", "ctech",  "stech",  "deg", "parm",     "sp",       NULL};

  token keyword;
  if (!next_word(obj, &keyword)) {
    next_line(obj);
    return true;
  }
  if (token_is(keyword, "v")) return read_vertex(obj);
  if (token_is(keyword, "f") || token_is(keyword, "fo")) return read_face(obj, false);
  if (obj->job->nodes) {
    if (token_is(keyword, "l")) return read_face(obj, true);
    if (token_is(keyword, "o")) obj->object = read_name(obj);
    if (token_is(keyword, "o")) obj->object_line = obj->line;
    if (token_is(keyword, "g")) obj->group = read_name(obj);
    if (token_is(keyword, "usemtl")) obj->material = read_name(obj);
  }
  if (is_among(keyword, surfaces)) {
    fail(obj, "free-form surfaces (\"%s\") are not supported; export the level as polygons", token_show(keyword).text);
    obj->job->error->status = LOPE_UNSUPPORTED;
    return false;
  }
  if (token_is(keyword, "call")) return fail(obj, "\"call\" is not followed; export the level as one file");
  if (is_among(keyword, without_area))
    obj->vertices_in_use = SIZE_MAX;
  else if (!is_among(keyword, without_shape))
    return fail(obj, "unknown statement \"%s\" (a comment starts with #)", token_show(keyword).text);
  skip_statement(obj);
  return true;
}

// OBJ has no end mark. Stopping in the middle of a line, among vertices that await their faces, is the sign of a cut.
// A whole normal or texture coordinate is no such sign: some exporters write those last.
static bool stops_among_vertices(const obj_reader *obj, const char *bytes) {
  if (obj->vertices_in_use >= obj->job->level->vertex_count) return false;
  obj_reader last_line = *obj;
  while (last_line.at > bytes && !line_break_length(last_line.at - 1)) last_line.at--;
  token keyword, word;
  if (!next_word(&last_line, &keyword) || *keyword.start != 'v') return false;
  size_t numbers = 0;
  while (next_word(&last_line, &word)) numbers++;
  return token_is(keyword, "v") || numbers < (token_is(keyword, "vn") ? 3 : 1);
}

static bool read_text(obj_reader *obj, const char *bytes) {
  const char *zero = memchr(bytes, '\0', (size_t)(obj->end - bytes));
  if (zero) {
    for (const char *at = bytes; at < zero; at++) obj->line += line_break_length(at) == 1;
    return fail(obj, "a zero byte: the file is damaged, or is not text");
  }
  while (obj->at < obj->end)
    if (!read_statement(obj)) return false;
  if (stops_among_vertices(obj, bytes)) return fail(obj, "no face uses the last vertices");

  obj->at = bytes; // what fails from here on is not about the file's end
  if (obj->face_count == 0) {
    error_set(obj->job->error, LOPE_BAD_FILE, "%s: has no faces%s", obj->job->path,
              obj->job->level->vertex_count ? ", only vertices; is it cut off?" : "");
    return false;
  }
  if (obj->comma_line && !obj->comma_is_decimal) {
    obj->line = obj->comma_line;
    return fail(obj, "the comma in a number may mark decimals or thousands; write a decimal point, or no comma");
  }
  return add_faces(obj);
}

bool import_obj(import_job *job, const char *bytes, size_t size) {
  obj_reader obj = {.job = job, .at = bytes, .end = bytes + size, .line = 1};
  if (size > 1 && bytes[size - 1] == DOS_END_OF_FILE && line_break_length(bytes + size - 2)) obj.end--;
  bool read = read_text(&obj, bytes);
  memory_free(job->memory, obj.parts.list);
  memory_free(job->memory, obj.faces);
  memory_free(job->memory, obj.corners);
  memory_free(job->memory, obj.weighted);
  return read;
}
