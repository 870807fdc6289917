// Matches a save's things with a world's.
#include <stdlib.h>

#include "persist/roster.h"

#define NOTE_BYTES 400

// In the order in which they are tried. What ties on a key is left to its id, and after that is paired in order.
typedef enum pass { BY_BOTH, BY_NAME, BY_POSE, BY_ID, TIES_BY_NAME, TIES_BY_POSE, PASS_COUNT } pass;

typedef struct candidate {
  uint64_t key;
  roster_entry *entry;
  bool is_own;
} candidate;

typedef struct matcher {
  lope_handle_kind kind;
  roster saved, own; // an own entry's `id` is the saved id that it matches
  candidate *candidates;
} matcher;

static bool names_clash(const roster_entry *a, const roster_entry *b) {
  bool both_whole = a->label.name && b->label.name;
  return a->is_named && b->is_named &&
         (both_whole ? strcmp(a->label.name, b->label.name) != 0 : a->name_key != b->name_key);
}

// The world's entry of the same id, or NULL.
static roster_entry *namesake(const matcher *m, const roster_entry *saved) {
  roster_entry *own = &m->own.entries[slots_index(saved->saved_id)];
  return own->is_used && own->saved_id == saved->saved_id ? own : NULL;
}

static bool may_match_by_id(const matcher *m, const roster_entry *saved) {
  const roster_entry *own = namesake(m, saved);
  return own && own->shape == saved->shape && !names_clash(saved, own);
}

static void pair(roster_entry *saved, roster_entry *own) {
  saved->id = own->saved_id;
  own->id = saved->saved_id;
  saved->by_id = saved->added != own->added && !(saved->is_named && own->is_named);
}

static int compare_candidates(const void *first, const void *second) {
  const candidate *a = first, *b = second;
  if (a->key != b->key) return a->key > b->key ? 1 : -1;
  if (a->is_own != b->is_own) return a->is_own ? 1 : -1;
  return (a->entry->saved_id > b->entry->saved_id) - (a->entry->saved_id < b->entry->saved_id);
}

static size_t add_candidates(const matcher *m, pass by, bool is_own, size_t count) {
  const roster *list = is_own ? &m->own : &m->saved;
  bool by_name = by != BY_POSE && by != TIES_BY_POSE, by_pose = by != BY_NAME && by != TIES_BY_NAME;
  for (roster_entry *e = list->entries; e < list->entries + list->end; e++)
    if (e->is_used && !e->id && (e->is_named || !by_name))
      m->candidates[count++] =
          (candidate){(by_name ? (uint64_t)e->name_key << 32 : 0) | (by_pose ? e->added : 0), e, is_own};
  return count;
}

// A wall that was renamed still matches by its pose. Characters of different names do not, since many may
// share a spawn.
static void match_by_key(const matcher *m, pass by) {
  candidate *all = m->candidates, *end = all + add_candidates(m, by, true, add_candidates(m, by, false, 0));
  qsort(all, (size_t)(end - all), sizeof *all, compare_candidates);
  bool names_count = m->kind == LOPE_HANDLE_CHARACTER || (by != BY_POSE && by != TIES_BY_POSE);
  for (candidate *first = all, *own, *next; first < end; first = next) {
    for (own = first; own < end && own->key == first->key && !own->is_own;) own++;
    for (next = own; next < end && next->key == first->key;) next++;
    if (by < BY_ID && (own - first != 1 || next - own != 1)) continue;
    for (ptrdiff_t i = 0; first + i < own && own + i < next; i++)
      if (!names_count || !names_clash(first[i].entry, own[i].entry)) pair(first[i].entry, own[i].entry);
  }
}

static void match_by_id(const matcher *m) {
  for (roster_entry *e = m->saved.entries; e < m->saved.entries + m->saved.end; e++)
    if (e->is_used && !e->id && may_match_by_id(m, e) && !namesake(m, e)->id) pair(e, namesake(m, e));
}

static bool is_unchanged(const matcher *m, const roster_entry *e) {
  return may_match_by_id(m, e) && namesake(m, e)->added == e->added && namesake(m, e)->is_named == e->is_named;
}

static bool is_matched(const matcher *m, const roster_entry *e) {
  (void)m;
  return e->id != 0;
}

static bool all_saved(const matcher *m, bool (*holds)(const matcher *, const roster_entry *)) {
  for (const roster_entry *e = m->saved.entries; e < m->saved.entries + m->saved.end; e++)
    if (e->is_used && !holds(m, e)) return false;
  return true;
}

static void match_table(const matcher *m, restore_mode mode) {
  bool goes_by_id = mode == RESTORE_MIRROR || all_saved(m, is_unchanged);
  for (int by = 0; by < PASS_COUNT && !goes_by_id; by++) by == BY_ID ? match_by_id(m) : match_by_key(m, (pass)by);
  // A chance match of poses must not spoil what ids alone would restore.
  if (!goes_by_id && (all_saved(m, is_matched) || mode != RESTORE_PLAIN || !all_saved(m, may_match_by_id))) return;
  for (roster_entry *e = m->saved.entries; e < m->saved.entries + m->saved.end; e++)
    if (e->is_used && namesake(m, e)) pair(e, namesake(m, e));
}

static lope_status match_kind(lope_world *world, restoration *r, lope_handle_kind kind) {
  const slots *table = world->stage.scene->tables[kind].items;
  matcher m = {kind, r->rosters[kind], {memory_new(&world->memory, table->end, sizeof(roster_entry)), table->end}};
  m.candidates = memory_new(&world->memory, (size_t)m.saved.end + table->end, sizeof *m.candidates);
  lope_status status = m.own.entries && m.candidates ? LOPE_OK : error_no_memory(&world->error);
  for (uint32_t i = 0; !status && i < table->end; i++)
    m.own.entries[i] = roster_describe(world, (lope_thing){kind, table->entries[i].id}, m.saved.is_full);
  if (!status) match_table(&m, r->mode);
  for (const roster_entry *e = m.saved.entries; !status && e < m.saved.entries + m.saved.end; e++) {
    r->renumbers |= e->is_used && e->id != e->saved_id;
    if (!e->is_used || e->id || kind == LOPE_HANDLE_CHARACTER) continue;
    const roster_entry *own = namesake(&m, e);
    bool came_close = own && !own->id && !names_clash(e, own);
    status = restore_lacks(world, r, (lope_thing){kind, e->saved_id}, came_close ? "has another shape" : NULL);
  }
  memory_free(&world->memory, m.own.entries);
  memory_free(&world->memory, m.candidates);
  return status;
}

lope_status restore_match(lope_world *world, restoration *r) {
  lope_status status = LOPE_OK;
  for (int kind = 0; kind < COLLIDE_KINDS && !status; kind++)
    if (r->rosters[kind].end) status = match_kind(world, r, (lope_handle_kind)kind);
  return status;
}

lope_status restore_leave_out(lope_world *world, restoration *r, const char *note) {
  if (r->left_out_count == r->left_out_capacity) {
    const char **longer =
        memory_arena_new(&r->notes, r->left_out_capacity = 2 * r->left_out_capacity + 8, sizeof *longer);
    if (!longer) return error_no_memory(&world->error);
    if (r->left_out_count) memcpy((void *)longer, (const void *)r->left_out, r->left_out_count * sizeof *longer);
    r->left_out = longer;
  }
  r->left_out[r->left_out_count] = memory_arena_string(&r->notes, note);
  return r->left_out[r->left_out_count++] ? LOPE_OK : error_no_memory(&world->error);
}

lope_status restore_lacks(lope_world *world, restoration *r, lope_thing saved, const char *flaw) {
  const roster_entry *entry = roster_find(r, saved);
  char note[NOTE_BYTES];
  text out = text_in(note, sizeof note);
  text_add(&out, "%s %u", world->stage.scene->tables[saved.kind].kind->name, saved.id);
  if (entry && entry->label.name) text_add(&out, " (\"%.200s\")", entry->label.name);
  if (flaw)
    text_add(&out, " %s in this world than in the save", flaw);
  else
    text_add(&out, ", which this world lacks");
  if (r->mode != RESTORE_PLAIN) return restore_leave_out(world, r, note);
  // Without a roster, only the very id will do.
  const char *mend = !r->has_roster ? "add all that the saved world held to a new world, in the same order"
                                    : "add it again, with the name or else the shape and pose that it was added with";
  return error_set(&world->error, LOPE_BAD_FILE, "%s%s; %s, or restore with partial = true to %s",
                   flaw ? "" : "the save has ", note, mend,
                   saved.kind == LOPE_HANDLE_CHARACTER ? "spawn it" : "go without it");
}

lope_status restore_find(lope_world *world, lope_thing saved, uint32_t shape, bool apply, uint32_t *id) {
  restoration *r = world->persistence.restoration;
  *id = saved.id;
  if (r->has_roster) {
    const roster_entry *entry = roster_find(r, saved);
    *id = entry ? entry->id : 0;
    return LOPE_OK;
  }
  roster_entry own = roster_describe(world, saved, true);
  if (own.is_used && own.shape == shape) return LOPE_OK;
  *id = 0;
  return apply ? LOPE_OK : restore_lacks(world, r, saved, own.is_used ? "has another shape" : NULL);
}

uint32_t restore_renumber(void *user, lope_thing saved) {
  const restoration *r = user;
  if (!r || !r->renumbers) return saved.id;
  const roster_entry *entry = roster_find(r, saved);
  if (entry) return entry->id;
  // What had been removed before the save keeps its id, unless that stands for something here.
  return slots_find(r->scene->tables[saved.kind].items, saved.id) ? 0 : saved.id;
}
