// The names and properties of things of every kind. A thing that has neither costs nothing here.
#ifndef LOPE_COLLIDE_LABELS_H
#define LOPE_COLLIDE_LABELS_H

#include "base/memory.h"

#define COLLIDE_MAX_PROPERTIES 4096

// One block, with all that it points to.
typedef struct collide_label {
  lope_thing thing;
  size_t references;
  lope_thing_info info;           // the properties are in order of name
  uint32_t source;                // the lope_scene that added the thing, or 0
  double mark;                    // by which that knows it again
  struct collide_label *next;     // in its chain by thing
  struct collide_label *sides[2]; // in its tree by name: those before it, and those after
} collide_label;

// Starts as `{.memory = allocator}`.
typedef struct collide_labels {
  const lope_allocator *memory;
  collide_label **buckets; // `capacity` chains by thing, and then as many trees by name
  size_t capacity, count;
} collide_labels;

void collide_labels_free(collide_labels *labels);

// Checks and copies what a thing is about to be given, so that attaching cannot fail. `*label` is NULL when that is
// nothing. Attaching it hands over its one reference.
lope_status collide_label_create(collide_labels *labels, lope_thing_info given, collide_label **label,
                                 lope_error *error);

// The same, but it makes one even for nothing.
lope_status collide_label_make(collide_labels *labels, lope_thing_info given, collide_label **label, lope_error *error);
void collide_label_attach(collide_labels *labels, collide_label *label, lope_thing thing);

// Takes the thing's label out of the table and returns it, or NULL.
collide_label *collide_label_detach(collide_labels *labels, lope_thing thing);

// NULL is allowed.
void collide_label_release(const collide_labels *labels, collide_label *label);

static inline void collide_label_remove(collide_labels *labels, lope_thing thing) {
  collide_label_release(labels, collide_label_detach(labels, thing));
}

// A further reference to the thing's label, or NULL.
collide_label *collide_label_share(const collide_labels *labels, lope_thing thing);

// NULL for a thing that has none.
collide_label *collide_label_on(const collide_labels *labels, lope_thing thing);

// All zero for a thing with no label.
lope_thing_info collide_label_of(const collide_labels *labels, lope_thing thing);

// Of the things with that name, the one of the first kind and the lowest id. Its id is 0 when there is none.
lope_thing collide_label_find(const collide_labels *labels, const char *name);

#endif
