// The names and properties of things, in two hash tables whose chains run through the labels themselves.
#include "collide/labels.h"

#include <math.h>
#include <stdlib.h>

#include "base/digest.h"
#include "base/error.h"

#define FIRST_BUCKETS 16

static collide_label **bucket_of(const collide_labels *labels, int key, lope_thing thing, const char *name) {
  uint64_t digest = key == COLLIDE_BY_NAME && name ? digest_string(0, name) : (uint64_t)thing.kind << 32 | thing.id;
  return &labels->buckets[(size_t)key * labels->capacity + (digest_seal(1, digest) & (labels->capacity - 1))];
}

static void chain(collide_labels *labels, collide_label *label) {
  for (int key = 0; key < COLLIDE_LABEL_KEYS; key++) {
    collide_label **first = bucket_of(labels, key, label->thing, label->info.name);
    label->before[key] = NULL;
    label->next[key] = *first;
    if (*first) (*first)->before[key] = label;
    *first = label;
  }
}

static bool make_room(collide_labels *labels) {
  if (labels->count < labels->capacity) return true;
  collide_labels grown = *labels;
  grown.capacity = labels->capacity ? 2 * labels->capacity : FIRST_BUCKETS;
  grown.buckets = memory_new(labels->memory, grown.capacity, COLLIDE_LABEL_KEYS * sizeof(collide_label *));
  if (!grown.buckets) return false;
  for (size_t i = 0; i < labels->capacity; i++)
    for (collide_label *label = labels->buckets[i], *next; label; label = next) {
      next = label->next[COLLIDE_BY_THING];
      chain(&grown, label);
    }
  memory_free(labels->memory, labels->buckets);
  *labels = grown;
  return true;
}

void collide_labels_free(collide_labels *labels) {
  for (size_t i = 0; i < labels->capacity; i++)
    while (labels->buckets[i]) collide_label_remove(labels, labels->buckets[i]->thing);
  memory_free(labels->memory, labels->buckets);
}

static size_t size_of(const char *string) { return string ? strlen(string) + 1 : 0; }

// Adds the bytes that the properties' strings take.
static lope_status check_properties(lope_thing_info given, size_t *bytes, lope_error *error) {
  if (given.property_count > COLLIDE_MAX_PROPERTIES)
    return error_set(error, LOPE_OVER_LIMIT, "a thing has at most %d properties", COLLIDE_MAX_PROPERTIES);
  if (given.property_count && !given.properties) return error_set(error, LOPE_BAD_ARGUMENT, "properties is NULL");
  for (size_t i = 0; i < given.property_count; i++) {
    const lope_field *property = &given.properties[i];
    const lope_value *value = &property->value;
    if (!property->name) return error_set(error, LOPE_BAD_ARGUMENT, "property %zu has no name", i + 1);
    bool is_string = value->type == LOPE_STRING && value->string;
    if (!is_string && value->type != LOPE_BOOLEAN && !(value->type == LOPE_NUMBER && isfinite(value->number)))
      return error_set(error, LOPE_BAD_ARGUMENT, "property \"%.200s\" must be a finite number, a string or a boolean",
                       property->name);
    *bytes += size_of(property->name) + (is_string ? size_of(value->string) : 0);
  }
  return LOPE_OK;
}

static const char *keep(char **next, const char *string) {
  if (!string) return NULL;
  const char *kept = memcpy(*next, string, size_of(string));
  *next += size_of(string);
  return kept;
}

static int compare_names(const void *a, const void *b) {
  return strcmp(((const lope_field *)a)->name, ((const lope_field *)b)->name);
}

typedef struct label_block {
  collide_label label;
  lope_field properties[];
} label_block;

lope_status collide_label_create(collide_labels *labels, lope_thing_info given, collide_label **label,
                                 lope_error *error) {
  *label = NULL;
  return given.name || given.property_count ? collide_label_make(labels, given, label, error) : LOPE_OK;
}

lope_status collide_label_make(collide_labels *labels, lope_thing_info given, collide_label **label,
                               lope_error *error) {
  size_t count = given.property_count, bytes = size_of(given.name);
  lope_status status = check_properties(given, &bytes, error);
  if (status) return status;
  bytes += sizeof(label_block) + count * sizeof(lope_field);
  label_block *block = make_room(labels) ? memory_new(labels->memory, 1, bytes) : NULL;
  if (!block) return error_no_memory(error);
  lope_field *properties = block->properties;
  char *next = (char *)(properties + count);
  block->label.references = 1;
  block->label.info = (lope_thing_info){keep(&next, given.name), properties, count};
  for (size_t i = 0; i < count; i++) {
    properties[i] = (lope_field){keep(&next, given.properties[i].name), given.properties[i].value};
    if (properties[i].value.type == LOPE_STRING) properties[i].value.string = keep(&next, properties[i].value.string);
  }
  qsort(properties, count, sizeof *properties, compare_names);
  for (size_t i = 1; i < count && !status; i++)
    if (compare_names(&properties[i - 1], &properties[i]) == 0)
      status = error_set(error, LOPE_BAD_ARGUMENT, "property \"%.200s\" is given twice", properties[i].name);
  if (status)
    memory_free(labels->memory, block);
  else
    *label = &block->label;
  return status;
}

void collide_label_attach(collide_labels *labels, collide_label *label, lope_thing thing) {
  if (!label) return;
  label->thing = thing;
  labels->count++;
  chain(labels, label);
}

collide_label *collide_label_on(const collide_labels *labels, lope_thing thing) {
  collide_label *label = labels->count ? *bucket_of(labels, COLLIDE_BY_THING, thing, NULL) : NULL;
  while (label && (label->thing.id != thing.id || label->thing.kind != thing.kind))
    label = label->next[COLLIDE_BY_THING];
  return label;
}

collide_label *collide_label_detach(collide_labels *labels, lope_thing thing) {
  collide_label *label = collide_label_on(labels, thing);
  if (!label) return NULL;
  for (int key = 0; key < COLLIDE_LABEL_KEYS; key++) {
    collide_label *before = label->before[key], *next = label->next[key];
    *(before ? &before->next[key] : bucket_of(labels, key, thing, label->info.name)) = next;
    if (next) next->before[key] = before;
  }
  labels->count--;
  return label;
}

void collide_label_release(const collide_labels *labels, collide_label *label) {
  if (label && !--label->references) memory_free(labels->memory, label);
}

collide_label *collide_label_share(const collide_labels *labels, lope_thing thing) {
  collide_label *label = collide_label_on(labels, thing);
  if (label) label->references++;
  return label;
}

lope_thing_info collide_label_of(const collide_labels *labels, lope_thing thing) {
  const collide_label *label = collide_label_on(labels, thing);
  return label ? label->info : (lope_thing_info){0};
}

lope_thing collide_label_find(const collide_labels *labels, const char *name) {
  lope_thing best = {0};
  const collide_label *label = labels->count ? *bucket_of(labels, COLLIDE_BY_NAME, best, name) : NULL;
  for (; label; label = label->next[COLLIDE_BY_NAME]) {
    lope_thing thing = label->thing;
    bool earlier = !best.id || (thing.kind == best.kind ? thing.id < best.id : thing.kind < best.kind);
    if (earlier && label->info.name && strcmp(label->info.name, name) == 0) best = thing;
  }
  return best;
}
