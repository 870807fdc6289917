// The names and properties of things, in two hash tables whose links run through the labels themselves. Any number of
// things may share a name, so each bucket of names is a treap, in order of name, kind and id.
#include "collide/labels.h"

#include <math.h>
#include <stdlib.h>

#include "base/digest.h"
#include "base/error.h"

#define FIRST_BUCKETS 16

static uint64_t key_of(lope_thing thing) { return (uint64_t)thing.kind << 32 | thing.id; }
static uint64_t digest_of(lope_thing thing) { return digest_seal(1, key_of(thing)); }

// The link to a thing's label, or else the end of its chain.
static collide_label **link_to(const collide_labels *labels, lope_thing thing) {
  collide_label **link = &labels->buckets[digest_of(thing) & (labels->capacity - 1)];
  while (*link && key_of((*link)->thing) != key_of(thing)) link = &(*link)->next;
  return link;
}

static collide_label **tree_of(const collide_labels *labels, const char *name) {
  return &labels->buckets[labels->capacity + (digest_seal(1, digest_string(0, name)) & (labels->capacity - 1))];
}

static bool is_after(const collide_label *a, const collide_label *b) {
  int order = strcmp(a->info.name, b->info.name);
  return order ? order > 0 : key_of(a->thing) > key_of(b->thing);
}

static bool is_above(const collide_label *a, const collide_label *b) {
  return digest_of(a->thing) > digest_of(b->thing);
}

// The link at which a label is in its tree, or belongs.
static collide_label **place_in_tree(const collide_labels *labels, const collide_label *label) {
  collide_label **link = tree_of(labels, label->info.name);
  while (*link && *link != label && !is_above(label, *link)) link = &(*link)->sides[is_after(label, *link)];
  return link;
}

// What was at its place is split between its sides.
static void join_tree(collide_labels *labels, collide_label *label) {
  collide_label **link = place_in_tree(labels, label), **ends[] = {&label->sides[0], &label->sides[1]};
  for (collide_label *rest = *link; rest;) {
    bool side = is_after(rest, label);
    *ends[side] = rest;
    ends[side] = &rest->sides[!side];
    rest = *ends[side];
  }
  *ends[0] = *ends[1] = NULL;
  *link = label;
}

// Its sides are merged in its place.
static void quit_tree(collide_labels *labels, const collide_label *label) {
  collide_label **link = place_in_tree(labels, label), *rest[] = {label->sides[0], label->sides[1]};
  while (rest[0] && rest[1]) {
    bool side = is_above(rest[1], rest[0]);
    *link = rest[side];
    link = &rest[side]->sides[!side];
    rest[side] = *link;
  }
  *link = rest[0] ? rest[0] : rest[1];
}

static void chain(collide_labels *labels, collide_label *label) {
  collide_label **first = &labels->buckets[digest_of(label->thing) & (labels->capacity - 1)];
  label->next = *first;
  *first = label;
  if (label->info.name) join_tree(labels, label);
}

static bool make_room(collide_labels *labels) {
  if (labels->count < labels->capacity) return true;
  collide_labels grown = *labels;
  grown.capacity = labels->capacity ? 2 * labels->capacity : FIRST_BUCKETS;
  grown.buckets = memory_new(labels->memory, grown.capacity, 2 * sizeof(collide_label *));
  if (!grown.buckets) return false;
  for (size_t i = 0; i < labels->capacity; i++)
    for (collide_label *label = labels->buckets[i], *next; label; label = next) {
      next = label->next;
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
  return labels->count ? *link_to(labels, thing) : NULL;
}

collide_label *collide_label_detach(collide_labels *labels, lope_thing thing) {
  collide_label *label = collide_label_on(labels, thing);
  if (!label) return NULL;
  *link_to(labels, thing) = label->next;
  if (label->info.name) quit_tree(labels, label);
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
  for (const collide_label *label = labels->count ? *tree_of(labels, name) : NULL; label;) {
    int order = strcmp(name, label->info.name);
    if (order == 0) best = label->thing;
    label = label->sides[order > 0];
  }
  return best;
}
