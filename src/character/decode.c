// Reads a character's record from bytes, trusting none of them.
#include "character/encode.h"

#define MOST_TIMERS (RULESET_MAX_TAGS + RULESET_MAX_OTHERS + RULESET_MAX_SPARE_TIMERS)
#define SMALLEST_OWN_HULL_METRES 0.04f

// A field as the save has it.
typedef struct decoder_field {
  const fields_field *own; // NULL for one that this release does not know
  fields_type type;
  int count;
} decoder_field;

static void *allocate(decoder *d, size_t count, size_t size) {
  void *block = d->in->failed ? NULL : memory_arena_new(d->arena, count, size);
  d->out_of_memory |= !block && !d->in->failed;
  bytes_expect(d->in, block != NULL);
  return block;
}

static void insist(decoder *d, bool sound, const char *field) {
  if (!sound && !d->in->failed) d->culprit = field;
  bytes_expect(d->in, sound);
}

// The search starts where the field is when nothing has moved.
static const fields_field *find_field(const fields_table *table, size_t likely, const char *name) {
  for (size_t i = 0; i < (size_t)table->count; i++) {
    const fields_field *field = &table->list[(likely + i) % (size_t)table->count];
    if (strcmp(field->name, name) == 0) return field;
  }
  return NULL;
}

static bool is_whole(fields_type type) { return type <= FIELDS_U64; }

void decode_fields(decoder *d) {
  for (int which = 0; which < FIELDS_STRUCT_COUNT; which++) {
    struct decoder_table *table = &d->tables[which];
    size_t count = (size_t)bytes_get_count(d->in, d->in->left);
    table->list = allocate(d, count, sizeof *table->list);
    for (table->count = 0; table->list && table->count < count; table->count++) {
      decoder_field *field = &table->list[table->count];
      field->own = find_field(&fields_tables[which], table->count, bytes_get_name(d->in));
      field->type = (fields_type)bytes_get_count(d->in, FIELDS_TYPE_COUNT - 1);
      field->count = (int)bytes_get_count(d->in, UINT16_MAX);
      bytes_expect(d->in, field->count > 0);
      if (field->own) // a whole number may be widened in a later release
        insist(d, field->type == field->own->type || (is_whole(field->type) && is_whole(field->own->type)),
               field->own->name);
    }
  }
}

static int most_names(int kind) {
  return kind == RULESET_BUTTON       ? RULESET_MAX_BUTTONS
         : kind == RULESET_STATE      ? RULESET_MAX_STATES
         : kind == RULESET_TAG        ? RULESET_MAX_TAGS
         : kind == RULESET_KIND_COUNT ? UINT16_MAX
                                      : RULESET_MAX_OTHERS;
}

static void get_names(decoder *d, ruleset_shape *shape) {
  const char *kind_name = bytes_get_name(d->in);
  int kind = 0;
  while (kind < RULESET_KIND_COUNT && strcmp(ruleset_kind_names[kind], kind_name) != 0) kind++;
  int count = (int)bytes_get_count(d->in, (uint64_t)most_names(kind));
  const char **list = allocate(d, (size_t)count, sizeof *list);
  for (int i = 0; list && i < count; i++) {
    list[i] = bytes_get_name(d->in);
    bytes_expect(d->in, i == 0 || strcmp(list[i - 1], list[i]) < 0);
  }
  if (list && kind < RULESET_KIND_COUNT) shape->names[kind] = (names){list, count};
}

const ruleset_shape *decode_shape(decoder *d) {
  ruleset_shape *shape = allocate(d, 1, sizeof *shape);
  if (!shape) return NULL;
  for (uint64_t kinds = bytes_get_count(d->in, d->in->left); kinds > 0 && !d->in->failed; kinds--) get_names(d, shape);
  int var_count = shape->names[RULESET_VAR].count;
  shape->vars = allocate(d, (size_t)var_count, sizeof *shape->vars);
  for (int i = 0; shape->vars && i < var_count; i++)
    shape->vars[i].type = (ruleset_var_type)bytes_get_count(d->in, RULESET_VAR_THING);
  shape->timer_capacity = (int)bytes_get_count(d->in, MOST_TIMERS);
  if (d->in->failed) return NULL;
  ruleset_shape_measure(shape);
  character_lay_out(shape);
  return shape;
}

// A time that was running still is.
static uint64_t at_own_rate(const decoder *d, uint64_t ticks) {
  if (ticks == 0 || d->from_rate == d->to_rate) return ticks;
  uint64_t scaled = (ticks * d->to_rate + d->from_rate / 2) / d->from_rate;
  return scaled < 1 ? 1 : scaled > INT32_MAX ? INT32_MAX : scaled;
}

bool decode_in_range(const ruleset_shape *shape, const fields_field *field, uint64_t bits) {
  unsigned width = field->type == FIELDS_BOOL ? 1 : 8 * FIELDS_WIDTH(field->type);
  if (width < 64 && bits >> width) return false;
  int buttons = shape->names[RULESET_BUTTON].count;
  if (field->role == FIELDS_BUTTONS) return buttons == 64 || !(bits >> buttons);
  double number = fields_number(field->type, bits);
  // 0 is what an index that is not in use holds, whether or not there are any names.
  if (field->role == FIELDS_INDEX) return number == 0 || (number >= -1 && number < shape->names[field->kind].count);
  return field->low == field->high ? isfinite(number) : number >= field->low && number <= field->high;
}

static void get_struct(decoder *d, const ruleset_shape *shape, fields_struct which, void *base) {
  const fields_table *own = &fields_tables[which];
  for (const fields_field *field = own->list; field < own->list + own->count; field++)
    for (int i = 0; field->role == FIELDS_INDEX && i < field->count; i++) fields_set(field, base, i, UINT16_MAX);
  for (size_t k = 0; k < d->tables[which].count && !d->in->failed; k++) {
    decoder_field saved = d->tables[which].list[k];
    for (int i = 0; i < saved.count; i++) {
      uint64_t bits =
          is_whole(saved.type) ? bytes_get_count(d->in, UINT64_MAX) : bytes_get_fixed(d->in, FIELDS_WIDTH(saved.type));
      if (!saved.own || i >= saved.own->count) continue;
      insist(d, decode_in_range(shape, saved.own, bits), saved.own->name);
      fields_set(saved.own, base, i, saved.own->role == FIELDS_TICKS ? at_own_rate(d, bits) : bits);
    }
  }
}

static void get_set(decoder *d, uint64_t *set, names known) {
  for (int member; (member = (int)bytes_get_count(d->in, (uint64_t)known.count));) bits_put(set, member - 1, true);
}

static void get_states(decoder *d, const ruleset_shape *shape, character *c, uint64_t *set) {
  get_set(d, set, shape->names[RULESET_STATE]);
  BITS_EACH(state, set, shape->state_words) {
    get_struct(d, shape, FIELDS_OF_STATE, &character_states(c, shape)[state]);
  }
}

static void get_timers(decoder *d, const ruleset_shape *shape, character *c) {
  insist(d, c->timer_count <= shape->timer_capacity, "timer_count");
  for (int i = 0; i < c->timer_count && !d->in->failed; i++) {
    character_timer *timer = &character_timers(c, shape)[i];
    character_wide_timer saved = {0};
    get_struct(d, shape, FIELDS_OF_TIMER, &saved);
    timer->key = saved.key, timer->ticks = saved.ticks, timer->period = saved.period;
    timer->kind = saved.kind, timer->source = saved.source;
    if (saved.kind >= CHARACTER_SCALE) timer->factor = saved.factor;
    insist(d, character_timer_is_sound(timer, shape), "timers");
  }
}

static void get_tags(decoder *d, const ruleset_shape *shape, character *c) {
  get_set(d, character_volume_tags(c, shape), shape->names[RULESET_TAG]);
  get_set(d, character_added_tags(c, shape), shape->names[RULESET_TAG]);
  BITS_EACH(tag, character_added_tags(c, shape), shape->tag_words) {
    character_tag_counts(c, shape)[tag] = (character_tag_count)bytes_get_count(d->in, UINT16_MAX);
    insist(d, character_tag_counts(c, shape)[tag] != CHARACTER_BY_RULE, "tags");
  }
}

// What no one field's range can say.
void decode_check_body(decoder *d, const character *c) {
  insist(d, c->radius > 0 && c->height >= 2 * c->radius, "height");
  insist(d, c->own_radius == 0 || c->own_radius > SMALLEST_OWN_HULL_METRES, "own_radius");
  insist(d, c->own_height == 0 || c->own_height > SMALLEST_OWN_HULL_METRES, "own_height");
  insist(d, !c->body.grounded || glms_vec3_norm2(c->body.ground_normal) > 0.5f, "body.ground_normal");
  lope_quat q = c->up.frame;
  double size = q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w;
  // A square may be 0 where the number is not.
  insist(d, (q.w == 0 && !collide_is_turned(q)) || fabs(size - 1) < 1e-12, "up.frame");
  insist(d, glms_vec3_eqv(c->up.own, glms_vec3_zero()) || glms_vec3_norm2(c->up.own) > 0.5f, "up.own");
  const character_route *route = &c->motion.route;
  insist(d, route->approach_ticks <= INT32_MAX && route->crossing_ticks <= INT32_MAX, "motion.route");
  insist(d, route->crossing_ticks > 0 || route->approach_ticks == 0, "motion.route");
  for (int i = c->volume_count; i < CHARACTER_MAX_VOLUMES; i++) insist(d, c->volumes[i] == 0, "volumes");
}

character *decode_record(decoder *d, const ruleset_shape *shape) {
  character *c = shape ? allocate(d, 1, shape->record_size) : NULL;
  if (!c) return NULL;
  get_struct(d, shape, FIELDS_OF_CHARACTER, c);
  if (d->in->failed) return NULL;
  decode_check_body(d, c);
  get_states(d, shape, c, character_active(c, shape));
  get_states(d, shape, c, character_cooling(c, shape));
  for (int i = 0; i < shape->names[RULESET_STAT].count; i++)
    get_struct(d, shape, FIELDS_OF_STAT, &character_stats(c, shape)[i]);
  for (int i = 0; i < shape->names[RULESET_SENSOR].count; i++)
    get_struct(d, shape, FIELDS_OF_SENSOR, &character_sensors(c, shape)[i]);
  get_timers(d, shape, c);
  for (int i = 0; i < shape->var_words; i++) {
    character_vars(c, shape)[i] = bytes_get_double(d->in);
    insist(d, isfinite(character_vars(c, shape)[i]), "vars");
  }
  BITS_EACH(button, &c->input.buffered, 1) {
    character_buffers(c, shape)[button] = (uint32_t)at_own_rate(d, bytes_get_id(d->in));
  }
  get_tags(d, shape, c);
  return d->in->failed ? NULL : c;
}
