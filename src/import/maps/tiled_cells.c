// The cells of a Tiled layer, in each of its encodings.
#include <string.h>

#include "base/encoding.h"
#include "import/maps/maps.h"
#include "import/token.h"

#ifdef LOPE_WITH_ZLIB
#define ZLIB_CONST
#include <zlib.h>
#endif
#ifdef LOPE_WITH_ZSTD
#include <zstd.h>
#include <zstd_errors.h>
#endif

// What a decoder gives in place of a size.
#define DAMAGED SIZE_MAX
#define TOO_LONG (SIZE_MAX - 1)

typedef struct target {
  map_reader *map;
  const char *where;
  uint8_t *cells;
  size_t count, filled; // which runs on past the room
} target;

static void add_cell(target *to, double cell) {
  if (!(cell >= 0 && cell <= UINT32_MAX && cell == (uint32_t)cell))
    map_fail(to->map, to->where, "its data is damaged: tile %zu is not a tile's number", to->filled + 1);
  else if (to->filled < to->count)
    map_set_cell(to->cells, to->filled, (uint32_t)cell);
  to->filled++;
}

static void read_csv(target *to, const char *at) {
  for (at += strspn(at, " \t\r\n"); *at && !to->map->failed; at += strspn(at, ", \t\r\n")) {
    token word = {at, strcspn(at, ", \t\r\n")};
    double cell;
    add_cell(to, token_number(word, '.', &cell) ? cell : -1);
    at += word.length;
  }
}

// A list of numbers, or the <tile> elements among an element's members.
static void read_items(target *to, const json *data) {
  for (size_t i = 0; i < data->count; i++) {
    const json *item = &data->items[i];
    if (!item->key)
      add_cell(to, item->type == JSON_NUMBER ? item->number : -1);
    else if (strcmp(item->key, "tile") == 0)
      add_cell(to, map_number(to->map, item, "gid", 0));
  }
}

// ---- Compression. Nothing is written beyond the size that the layer declares.

#ifdef LOPE_WITH_ZLIB
static void *allocate(void *map, uInt count, uInt size) {
  return memory_new(((map_reader *)map)->job->memory, count, size);
}
static void release(void *map, void *block) { memory_free(((map_reader *)map)->job->memory, block); }

static size_t inflate_cells(const target *to, const uint8_t *packed, size_t size) {
  z_stream stream = {
      packed,           (uInt)size,       .next_out = to->cells, .avail_out = (uInt)(4 * to->count), .zalloc = allocate,
      .zfree = release, .opaque = to->map};
  int status = inflateInit2(&stream, MAX_WBITS + 32); // the 32 takes a header of zlib's or of gzip's
  if (status == Z_OK) status = inflate(&stream, Z_FINISH);
  inflateEnd(&stream);
  map_had_memory(to->map, status != Z_MEM_ERROR);
  if (status == Z_STREAM_END) return stream.total_out;
  return status == Z_BUF_ERROR && stream.avail_in > 0 ? TOO_LONG : DAMAGED;
}
#endif

static size_t unpack(const target *to, const char *compression, const uint8_t *packed, size_t size) {
  token name = {compression, strlen(compression)};
  if (!*compression) {
    if (size <= 4 * to->count) memcpy(to->cells, packed, size);
    return size;
  }
#ifdef LOPE_WITH_ZLIB
  if (token_is(name, "zlib") || token_is(name, "gzip")) return inflate_cells(to, packed, size);
#endif
#ifdef LOPE_WITH_ZSTD
  if (token_is(name, "zstd")) {
    size_t made = ZSTD_decompress(to->cells, 4 * to->count, packed, size);
    ZSTD_ErrorCode code = ZSTD_getErrorCode(made);
    return !code ? made : code == ZSTD_error_dstSize_tooSmall ? TOO_LONG : DAMAGED;
  }
#endif
  bool is_known = token_is(name, "zlib") || token_is(name, "gzip") || token_is(name, "zstd");
  map_fail(to->map, to->where, "%s \"%s\"; save the map with the layer format CSV",
           is_known ? "this lope was built without the compression" : "unknown compression", token_show(name).text);
  return DAMAGED;
}

static void read_base64(target *to, const char *compression, const char *digits) {
  size_t size = strlen(digits);
  uint8_t *packed = memory_copy(to->map->job->memory, digits, size + 1);
  if (!map_had_memory(to->map, packed)) return;
  size = token_decode_base64(packed, &size) ? unpack(to, compression, packed, size) : DAMAGED;
  memory_free(to->map->job->memory, packed);
  if (size == TOO_LONG) map_fail(to->map, to->where, "its data holds more than the %zu tiles of its size", to->count);
  if (size % 4)
    map_fail(to->map, to->where, "its %s data is damaged or cut off", *compression ? compression : "base64");
  to->filled = size / 4;
}

static const char *lower_case(char room[16], const char *word) {
  size_t length = 0;
  for (; word[length] && length < 15; length++) room[length] = encoding_lower(word[length]);
  room[length] = '\0';
  return room;
}

// NOLINTNEXTLINE(readability-non-const-parameter): they are filled through the target
void map_decode_cells(map_reader *map, const char *where, const json *coding, const json *data, uint8_t *cells,
                      size_t count) {
  target to = {map, where, cells, count};
  char encoding[16], compression[16];
  lower_case(encoding, map_string(coding, "encoding"));
  const char *written = data && data->type == JSON_STRING ? data->string : map_string(data, "#");
  if (data && (data->type == JSON_ARRAY || (data->type == JSON_OBJECT && !*encoding)))
    read_items(&to, data);
  else if (strcmp(encoding, "base64") == 0)
    read_base64(&to, lower_case(compression, map_string(coding, "compression")), written);
  else if (strcmp(encoding, "csv") == 0 || !*encoding)
    read_csv(&to, written);
  else
    map_fail(map, where, "unknown encoding \"%s\"", encoding);
  if (to.filled != count)
    map_fail(map, where, "its data %s: it has %zu tiles, and its size takes %zu",
             to.filled < count ? "is cut off" : "is too long", to.filled, count);
}
