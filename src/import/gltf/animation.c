// A glTF file's animations, as plain lists of keys.
#include <string.h>

#include "import/gltf/gltf.h"

// Channels may share their keys, so a small file can ask for any number.
#define MOST_KEYS 10000000u

const gltf_path_facts gltf_paths[] = {
    {"translation", "position", 3}, {"rotation", "rotation", 4}, {"scale", "scale", 3}, {"weights", "weights", 1}};

typedef struct clip {
  gltf *file;
  const json *samplers;
  double seconds;
  size_t key_count; // of every animation so far
} clip;

static bool is_word(const json *value, const char *word) {
  return value && value->type == JSON_STRING && strcmp(value->string, word) == 0;
}

static bool put_times(clip *c, const json *sampler, size_t *count) {
  gltf_accessor input;
  if (!gltf_accessor_open(c->file, sampler, "input", 1, &input)) return false;
  if (input.count == 0) return gltf_fail(c->file, sampler, "has no keys");
  if (input.count > MOST_KEYS - c->key_count)
    return gltf_over_limit(c->file, sampler, "a file's animations may have at most %u keys", MOST_KEYS);
  c->key_count += *count = input.count;
  double *times = data_put_numbers(c->file->job->nodes, "times", NULL, input.count);
  for (size_t i = 0; times && i < input.count; i++) {
    if (!gltf_accessor_read(c->file, &input, i, &times[i])) return false;
    if (i > 0 && times[i] < times[i - 1]) return gltf_fail(c->file, sampler, "the times of its keys go backward");
    if (times[i] > c->seconds) c->seconds = times[i];
  }
  return true;
}

static bool put_values(gltf *file, const json *sampler, gltf_path path, size_t count) {
  size_t width = gltf_paths[path].width;
  gltf_accessor output;
  if (!gltf_accessor_open(file, sampler, "output", width, &output)) return false;
  if (output.count != count) return gltf_fail(file, sampler, "has %zu values, and needs %zu", output.count, count);
  double *values = data_put_numbers(file->job->nodes, "values", NULL, width * count);
  for (size_t i = 0; values && i < count; i++) {
    if (!gltf_accessor_read(file, &output, i, values + width * i)) return false;
    gltf_convert(file->job, path, values + width * i);
  }
  return true;
}

// One that drives no node, such as a material's colour, is passed over.
static bool put_channel(clip *c, const json *channel) {
  gltf *file = c->file;
  data_writer *out = file->job->nodes;
  const json *target = json_member(channel, "target");
  gltf_path path = 0;
  while (path <= GLTF_WEIGHTS && !is_word(json_member(target, "path"), gltf_paths[path].written)) path++;
  if (path > GLTF_WEIGHTS || !json_member(target, "node")) return true;
  const json *node = gltf_follow(file, target, "node", "nodes");
  size_t index = 0, count = 0;
  if (!node || !gltf_size(file, channel, "sampler", true, &index)) return false;
  if (index >= c->samplers->count) return gltf_fail(file, channel, "sampler %zu is out of range", index);
  const json *sampler = &c->samplers->items[index], *way = json_member(sampler, "interpolation");
  bool step = is_word(way, "STEP"), cubic = is_word(way, "CUBICSPLINE");
  if (way && !step && !cubic && !is_word(way, "LINEAR"))
    return gltf_fail(file, way, "must be STEP, LINEAR or CUBICSPLINE");

  data_open(out, NULL, LOPE_DATA_TABLE);
  data_put_number(out, "node", (double)gltf_index_of(file, node, "nodes") + 1);
  data_put_string(out, "path", gltf_paths[path].name);
  data_put_string(out, "interpolation", step ? "step" : cubic ? "cubic" : "linear");
  bool put = put_times(c, sampler, &count) &&
             (path == GLTF_WEIGHTS || put_values(file, sampler, path, cubic ? 3 * count : count));
  data_close(out);
  return put;
}

static bool put_animation(clip *c, const json *source) {
  data_writer *out = c->file->job->nodes;
  const json *channels;
  if (!gltf_array(c->file, source, "channels", &channels) || !gltf_array(c->file, source, "samplers", &c->samplers))
    return false;
  c->seconds = 0;
  data_open(out, NULL, LOPE_DATA_TABLE);
  data_put_string(out, "name", gltf_name(source));
  data_open(out, "channels", LOPE_DATA_LIST);
  for (size_t i = 0; i < channels->count; i++)
    if (!put_channel(c, &channels->items[i])) return false;
  data_close(out);
  data_put_number(out, "seconds", c->seconds);
  data_close(out);
  return true;
}

bool gltf_put_animations(gltf *file) {
  const json *animations;
  clip c = {file};
  if (!gltf_array(file, &file->root, "animations", &animations)) return false;
  data_open(file->job->nodes, "animations", LOPE_DATA_LIST);
  for (size_t i = 0; i < animations->count; i++)
    if (!put_animation(&c, &animations->items[i])) return false;
  data_close(file->job->nodes);
  return true;
}
