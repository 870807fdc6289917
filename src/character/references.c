// The ids of other things that a record holds.
#include "character/references.h"

#include "character/fields.h"
#include "character/vars.h"
#include "collide/ladders.h"

typedef struct visitor {
  character_reference_visitor *visit;
  void *user;
} visitor;

static uint32_t replace(visitor v, lope_handle_kind kind, uint32_t id) {
  bool names_no_thing = !id || (kind == LOPE_HANDLE_LADDER && id == COLLIDE_CELL_LADDER);
  return names_no_thing ? id : v.visit(v.user, (lope_thing){kind, id});
}

static void visit_fields(character *c, visitor v) {
  const fields_table *table = &fields_tables[FIELDS_OF_CHARACTER];
  for (const fields_field *field = table->list; field < table->list + table->count; field++) {
    if (!fields_is_id(field->role)) continue;
    lope_handle_kind kind = fields_kind_of_id(field->role);
    for (int i = 0; i < field->count; i++) fields_set(field, c, i, replace(v, kind, (uint32_t)fields_get(field, c, i)));
  }
  c->task.object = replace(v, LOPE_HANDLE_OBJECT, c->task.object);
  c->task.escortee = replace(v, LOPE_HANDLE_CHARACTER, c->task.escortee);
}

static void visit_vars(character *c, const ruleset_shape *shape, visitor v) {
  for (int var = 0; var < shape->names[RULESET_VAR].count; var++) {
    lope_thing held = vars_held_thing(c, shape, var);
    if (held.id) vars_renumber(c, shape, var, replace(v, held.kind, held.id));
  }
}

static void sort_volumes(character *c) {
  int count = 0;
  for (int i = 0; i < c->volume_count; i++) {
    uint32_t id = c->volumes[i];
    c->volumes[i] = 0;
    if (!id) continue;
    int at = count++;
    for (; at > 0 && c->volumes[at - 1] > id; at--) c->volumes[at] = c->volumes[at - 1];
    c->volumes[at] = id;
  }
  c->volume_count = (uint8_t)count;
}

void character_each_reference(character *c, const ruleset_shape *shape, character_reference_visitor *visit,
                              void *user) {
  visit_fields(c, (visitor){visit, user});
  visit_vars(c, shape, (visitor){visit, user});
  sort_volumes(c);
}
