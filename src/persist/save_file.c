// The wrapping of a save: its magic, version, length, sections and checksum.
#include "persist/save.h"

#define MAGIC_BYTES 8u
#define VERSION_BYTES 4u
#define LENGTH_BYTES 8u
#define CHECKSUM_BYTES 4u

static const struct {
  char magic[MAGIC_BYTES + 1];
  uint32_t version; // rises only when a reader of the last could not skip what is new
  const char *name;
} kinds[SAVE_KIND_COUNT] = {{"lopesave", 2, "a world's save"},
                            {"lopechar", 1, "a character's save"},
                            {"lopeplay", 1, "a recording"},
                            {"lopemesh", 1, "a navmesh"}};

void save_put_header(bytes_writer *out, save_kind kind) {
  bytes_put(out, kinds[kind].magic, MAGIC_BYTES);
  bytes_put_fixed(out, kinds[kind].version, VERSION_BYTES);
}

lope_status save_get_header(bytes_reader *in, save_kind kind, lope_error *error) {
  bytes_reader magic = bytes_take(in, MAGIC_BYTES);
  uint32_t version = (uint32_t)bytes_get_fixed(in, VERSION_BYTES);
  if (in->failed) return error_set(error, LOPE_BAD_FILE, "too short to be %s", kinds[kind].name);
  int found = 0;
  while (found < SAVE_KIND_COUNT && memcmp(magic.data, kinds[found].magic, MAGIC_BYTES) != 0) found++;
  if (found == SAVE_KIND_COUNT) return error_set(error, LOPE_BAD_FILE, "not %s", kinds[kind].name);
  if (found != (int)kind) return error_set(error, LOPE_BAD_FILE, "%s, not %s", kinds[found].name, kinds[kind].name);
  if (version >= 1 && version <= kinds[kind].version) return LOPE_OK;
  return error_set(error, LOPE_BAD_FILE,
                   "%s of format version %u, where lope %s reads up to %u: it is newer, or damaged", kinds[kind].name,
                   version, LOPE_VERSION, kinds[kind].version);
}

void save_begin(bytes_writer *out, save_kind kind) {
  bytes_clear(out);
  save_put_header(out, kind);
  bytes_put_fixed(out, 0, LENGTH_BYTES);
}

size_t save_open_section(bytes_writer *out, const char *name) {
  bytes_put_string(out, name);
  return bytes_open_sized(out, LENGTH_BYTES);
}

void save_close_section(bytes_writer *out, size_t opened) { bytes_close_sized(out, opened, LENGTH_BYTES); }

lope_status save_end(bytes_writer *out, lope_error *error) {
  save_close_section(out, MAGIC_BYTES + VERSION_BYTES + LENGTH_BYTES);
  bytes_put_fixed(out, bytes_checksum(0, out->data, out->size), CHECKSUM_BYTES);
  return out->failed ? error_no_memory(error) : LOPE_OK;
}

lope_status save_unwrap(const void *bytes, size_t size, save_kind kind, bytes_reader *sections, lope_error *error) {
  bytes_reader in = bytes_from(bytes, size);
  lope_status status = save_get_header(&in, kind, error);
  if (status) return status;
  *sections = bytes_get_sized(&in, LENGTH_BYTES);
  uint64_t checksum = bytes_get_fixed(&in, CHECKSUM_BYTES);
  if (in.failed) return error_set(error, LOPE_BAD_FILE, "the save is damaged: it is cut short, at %zu bytes", size);
  if (in.left > 0) return error_set(error, LOPE_BAD_FILE, "the save is damaged: %zu bytes follow its end", in.left);
  if (checksum != bytes_checksum(0, bytes, size - CHECKSUM_BYTES))
    return error_set(error, LOPE_BAD_FILE, "the save is damaged: its checksum is wrong");
  for (in = *sections; in.left > 0; bytes_get_sized(&in, LENGTH_BYTES)) bytes_get_name(&in);
  return in.failed ? error_set(error, LOPE_BAD_FILE, "the save is damaged: its sections do not add up") : LOPE_OK;
}

bytes_reader save_find_section(bytes_reader sections, const char *name) {
  while (sections.left > 0) {
    bool wanted = strcmp(bytes_get_name(&sections), name) == 0;
    bytes_reader section = bytes_get_sized(&sections, LENGTH_BYTES);
    if (wanted) return section;
  }
  return (bytes_reader){.failed = true};
}

lope_status save_refuse(lope_error *error, const char *section, const decoder *d) {
  if (d && d->out_of_memory) return error_no_memory(error);
  if (d && d->culprit)
    return error_set(error, LOPE_BAD_FILE, "the save is damaged: a character's %s is out of range", d->culprit);
  return error_set(error, LOPE_BAD_FILE, "the save is damaged: its section \"%s\" cannot be read", section);
}
