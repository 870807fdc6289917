// Names the characters that pass for others.
#include "base/lookalikes.h"

#include <string.h>

#define SPACE LOOKALIKE_SPACE, "type a plain space in its place"
#define INVISIBLE LOOKALIKE_INVISIBLE, "delete it"
#define QUOTE LOOKALIKE_QUOTE, "type a straight quote in its place"

// The first that matches counts.
static const struct {
  uint32_t first, last;
  const char *name;
  lookalike_kind kind;
  const char *remedy;
} known[] = {
    {0x00A0, 0x00A0, "a no-break space", SPACE},
    {0x202F, 0x202F, "a narrow no-break space", SPACE},
    {0x2000, 0x200A, "a typographic space", SPACE},
    {0x205F, 0x205F, "a typographic space", SPACE},
    {0x3000, 0x3000, "an ideographic space", SPACE},
    {0x2028, 0x2029, "a line separator", LOOKALIKE_SPACE, "type a new line in its place"},
    {0x200B, 0x200B, "a zero-width space", INVISIBLE},
    {0xFEFF, 0xFEFF, "a byte-order mark, or zero-width no-break space", INVISIBLE},
    {0x00AD, 0x00AD, "a soft hyphen", INVISIBLE},
    {0x200C, 0x200F, "an invisible character", INVISIBLE},
    {0x202A, 0x202E, "an invisible character", INVISIBLE},
    {0x2060, 0x206F, "an invisible character", INVISIBLE},
    {0x2018, 0x201F, "a curly quote", QUOTE},
    {0x2010, 0x2015, "a typographic dash", LOOKALIKE_SIGN, "type - or -- in its place"},
    {0x2212, 0x2212, "a typographic minus sign", LOOKALIKE_SIGN, "type - in its place"},
    {0x2026, 0x2026, "an ellipsis", LOOKALIKE_SIGN, "type ... in its place"},
    {0x00D7, 0x00D7, "a multiplication sign", LOOKALIKE_SIGN, "type * in its place"},
    {0xFF01, 0xFF5E, "a full-width character", LOOKALIKE_SIGN, "type the plain one in its place"},
};

static lookalike decode(const unsigned char *bytes, size_t size) {
  lookalike alone = {bytes[0], 1};
  size_t length = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : bytes[0] >= 0xC2 ? 2 : 1;
  if (length == 1 || length > size) return alone;
  uint32_t code = bytes[0] & 0x7Fu >> length;
  for (size_t i = 1; i < length; i++) {
    if ((bytes[i] & 0xC0) != 0x80) return alone;
    code = code << 6 | (bytes[i] & 0x3Fu);
  }
  return (lookalike){code, length};
}

lookalike lookalike_at(const char *bytes, size_t size) {
  lookalike found = decode((const unsigned char *)bytes, size);
  for (size_t i = 0; found.code >= 0x80 && i < sizeof known / sizeof *known; i++)
    if (found.code >= known[i].first && found.code <= known[i].last)
      return (lookalike){found.code, found.length, known[i].kind, known[i].name, known[i].remedy};
  found.name = "a character that is not ASCII";
  found.remedy = "only strings and comments may hold one";
  return found;
}

lookalike lookalike_find(const char *bytes, size_t size, lookalike_kind kinds) {
  for (size_t at = 0; at < size;) {
    lookalike found = lookalike_at(bytes + at, size - at);
    if (found.kind & kinds) return found;
    at += found.length;
  }
  return lookalike_at(" ", 1);
}

void lookalike_explain(text *out, lookalike found) {
  text_add(out, found.length > 1 ? "%s (U+%04X): %s" : "%s (the byte 0x%02X): %s", found.name, (unsigned)found.code,
           found.remedy);
}

void lookalike_note(text *out, const char *name) {
  lookalike found = lookalike_find(name, strlen(name), LOOKALIKE_ANY);
  if (!found.kind) return;
  text_add(out, "; \"%.200s\" has ", name);
  lookalike_explain(out, found);
}
