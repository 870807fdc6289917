// Where the solid characters stand: a hashed grid on the ground plane.
#include "solver/crowd.h"

#include "base/slots.h"

#define CELL_METRES 2.0
// A hull wider than a cell would make every query wide, so those are kept in one list of their own.
#define WIDEST_METRES 1.0
#define WIDE_LIST 0u
#define FIRST_BUCKETS 64u

// Links are a member's slot plus one; 0 ends a list.
typedef struct entry {
  solver_member member; // its id is 0 when the slot is free
  uint32_t previous, next;
} entry;

struct solver_crowd {
  const lope_allocator *memory;
  entry *entries;
  size_t entry_count, entry_capacity;
  uint32_t *lists; // WIDE_LIST, then one for each bucket
  uint32_t bucket_count, member_count;
  double lean;                 // the furthest that any member has been able to reach sideways from its feet by leaning
  solver_crowd_judge *judge;   // or NULL
  solver_crowd_finder *finder; // or NULL
  const void *judge_user;
};

solver_crowd *solver_crowd_create(const lope_allocator *memory) {
  solver_crowd *crowd = memory_new(memory, 1, sizeof *crowd);
  if (crowd) crowd->memory = memory;
  return crowd;
}

void solver_crowd_destroy(solver_crowd *crowd) {
  if (!crowd) return;
  memory_free(crowd->memory, crowd->entries);
  memory_free(crowd->memory, crowd->lists);
  memory_free(crowd->memory, crowd);
}

static int64_t cell_of(double coordinate) {
  // The offset makes the value positive, so that truncating it rounds down.
  return (int64_t)(bounds_lesser(1e12, bounds_greater(-1e12, coordinate)) / CELL_METRES + 1e12);
}

// Only the low bits of a cell's number are kept.
static uint32_t column_of(lope_vec3 position) { return (uint32_t)cell_of(position.x); }
static uint32_t row_of(lope_vec3 position) { return (uint32_t)cell_of(position.z); }

static bool is_in_cell(const entry *e, uint32_t column, uint32_t row) {
  return column_of(e->member.position) == column && row_of(e->member.position) == row;
}

static uint32_t list_of(const solver_crowd *crowd, uint32_t column, uint32_t row) {
  // Neighbours in a row get neighbouring buckets, which share a cache line.
  uint32_t row_start = (uint32_t)((uint64_t)row * 0x9E3779B97F4A7C15u >> 32);
  return 1 + ((row_start + column) & (crowd->bucket_count - 1));
}

static uint32_t *head_of(const solver_crowd *crowd, const entry *e) {
  if ((double)e->member.radius > WIDEST_METRES) return &crowd->lists[WIDE_LIST];
  return &crowd->lists[list_of(crowd, column_of(e->member.position), row_of(e->member.position))];
}

static void link_entry(solver_crowd *crowd, entry *e) {
  uint32_t *head = head_of(crowd, e);
  e->previous = 0;
  e->next = *head;
  *head = (uint32_t)(e - crowd->entries) + 1;
  if (e->next) crowd->entries[e->next - 1].previous = *head;
}

static void unlink_entry(solver_crowd *crowd, const entry *e) {
  *(e->previous ? &crowd->entries[e->previous - 1].next : head_of(crowd, e)) = e->next;
  if (e->next) crowd->entries[e->next - 1].previous = e->previous;
}

// For a member in that slot, while there are up to so many others.
static bool make_room(solver_crowd *crowd, uint32_t slot, uint32_t others) {
  if (!memory_reserve_closely(crowd->memory, &crowd->entries, &crowd->entry_capacity, (size_t)slot + 1, sizeof(entry)))
    return false;
  while (crowd->entry_count <= slot) crowd->entries[crowd->entry_count++] = (entry){0};
  if (2 * others < crowd->bucket_count) return true;
  uint32_t bucket_count = FIRST_BUCKETS;
  while (bucket_count <= 2 * others) bucket_count *= 2;
  uint32_t *lists = memory_new(crowd->memory, bucket_count + 1, sizeof *lists);
  if (!lists) return false;
  memory_free(crowd->memory, crowd->lists);
  crowd->lists = lists;
  crowd->bucket_count = bucket_count;
  for (size_t i = 0; i < crowd->entry_count; i++)
    if (crowd->entries[i].member.id) link_entry(crowd, &crowd->entries[i]);
  return true;
}

bool solver_crowd_reserve(solver_crowd *crowd, uint32_t slot_count) {
  return !slot_count || make_room(crowd, slot_count - 1, slot_count - 1);
}

bool solver_crowd_put(solver_crowd *crowd, const solver_member *member) {
  uint32_t slot = slots_index(member->id);
  bool present = slot < crowd->entry_count && crowd->entries[slot].member.id;
  if (!present && !make_room(crowd, slot, crowd->member_count)) return false;
  entry *e = &crowd->entries[slot];
  bool stays = present && e->member.radius == member->radius &&
               is_in_cell(e, column_of(member->position), row_of(member->position));
  if (present && !stays) unlink_entry(crowd, e);
  e->member = *member;
  if (solver_member_leans(member)) crowd->lean = bounds_greater(crowd->lean, (double)member->height + 0.05);
  if (stays) return true;
  crowd->member_count += !present;
  link_entry(crowd, e);
  return true;
}

uint32_t solver_crowd_count(const solver_crowd *crowd) { return crowd->member_count; }

const solver_member *solver_crowd_member(const solver_crowd *crowd, uint32_t id) {
  uint32_t slot = slots_index(id);
  return slot < crowd->entry_count && crowd->entries[slot].member.id == id ? &crowd->entries[slot].member : NULL;
}

void solver_crowd_remove(solver_crowd *crowd, uint32_t id) {
  uint32_t slot = slots_index(id);
  if (!solver_crowd_member(crowd, id)) return;
  unlink_entry(crowd, &crowd->entries[slot]);
  crowd->entries[slot].member.id = 0;
  crowd->member_count--;
}

static bool member_meets(const solver_member *member, const collide_bounds *bounds) {
  return bounds_meet(solver_member_bounds(member), *bounds);
}

void solver_crowd_query(const solver_crowd *crowd, collide_bounds bounds, solver_member_visitor *visit, void *user) {
  if (crowd->finder) crowd->finder(crowd->judge_user, bounds, visit, user);
  if (!crowd->member_count) return;
  double reach = WIDEST_METRES + crowd->lean;
  int64_t first_column = cell_of(bounds.min.x - reach), last_column = cell_of(bounds.max.x + reach);
  int64_t first_row = cell_of(bounds.min.z - reach), last_row = cell_of(bounds.max.z + reach);
  if (last_column < first_column || last_row < first_row) return;
  if ((double)(last_column - first_column + 1) * (double)(last_row - first_row + 1) > (double)crowd->entry_count) {
    for (const entry *e = crowd->entries; e < crowd->entries + crowd->entry_count; e++)
      if (e->member.id && member_meets(&e->member, &bounds)) visit(user, &e->member);
    return;
  }
  for (uint32_t link = crowd->lists[WIDE_LIST]; link; link = crowd->entries[link - 1].next)
    if (member_meets(&crowd->entries[link - 1].member, &bounds)) visit(user, &crowd->entries[link - 1].member);
  for (uint32_t row = (uint32_t)first_row; row != (uint32_t)(last_row + 1); row++)
    for (uint32_t column = (uint32_t)first_column; column != (uint32_t)(last_column + 1); column++)
      for (uint32_t link = crowd->lists[list_of(crowd, column, row)]; link; link = crowd->entries[link - 1].next) {
        const entry *e = &crowd->entries[link - 1];
        if (member_meets(&e->member, &bounds) && is_in_cell(e, column, row)) visit(user, &e->member);
      }
}

void solver_crowd_set_judge(solver_crowd *crowd, solver_crowd_judge *judge, solver_crowd_finder *finder,
                            const void *user) {
  crowd->finder = finder;
  crowd->judge = judge;
  crowd->judge_user = user;
}

bool solver_crowd_passes(const solver_crowd *crowd, uint32_t who, uint32_t whom, bool is_inside) {
  return crowd->judge && crowd->judge(crowd->judge_user, who, whom, is_inside);
}
