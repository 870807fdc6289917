// Keeps the best copy for each cell, shares the bursts among the cells, and closes those that have nothing to show.
#include "explore/archive.h"

#include "base/random.h"

#define BETTER_SECONDS 0.5f

// What a try adds to a cell's measure.
static const uint32_t DUE_A_TRY[] = {[ARCHIVE_SAW_NOTHING_NEW] = 24,
                                     [ARCHIVE_SAW_BORDER] = 12,
                                     [ARCHIVE_SAW_LEVEL_TARGET] = 4,
                                     [ARCHIVE_SAW_TARGET] = 2};
#define DUE_A_HELD_TRY 1 // from a ladder or a rope, say

#define ALOFT_SHARE 0.15 // of the ticks
#define STRAY_SHARE 0.25 // of the bursts
#define FEWEST_ALOFT 1000
#define PRIZE_TRIES 40 // that cost nothing, while there is more to go for
#define TRIES_IN_THE_AIR 4

#define COARSEST 16

void archive_init(archive *a, lope_survey *survey, uint64_t seed) {
  *a = (archive){survey,
                 .cells = {&survey->memory, sizeof(archive_cell), ARCHIVE_CELL_METRES},
                 .sightings = {&survey->memory, sizeof(hazards_sighting), HAZARDS_CUBE_METRES},
                 .regions = {survey},
                 .copy_size = sizeof(archive_copy) + rig_record_size(&survey->player),
                 .coarseness = 1,
                 .random = seed};
}

static void close_cell(archive *a, archive_cell *cell) {
  a->copy_count -= cell->copy != NULL;
  memory_free(&a->survey->memory, cell->copy);
  cell->copy = NULL;
}

void archive_free(archive *a) {
  if (!a->survey) return;
  for (uint32_t i = 0; i < a->cells.count; i++) close_cell(a, archive_cell_at(a, i));
  grid_free(&a->cells);
  grid_free(&a->sightings);
  void *blocks[] = {a->regions.ways, a->held_up.heap, a->aloft.heap, a->strays};
  for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) memory_free(&a->survey->memory, blocks[i]);
}

size_t archive_bytes(const archive *a) {
  return a->copy_count * a->copy_size + grid_bytes(&a->cells) + grid_bytes(&a->sightings) +
         grid_bytes(&a->survey->places) + a->survey->leg_capacity * sizeof(survey_leg) +
         (a->held_up.capacity + a->aloft.capacity + a->regions.capacity) * sizeof(uint64_t);
}

// ---- Queues

static bool enqueue(archive *a, uint32_t cell, uint32_t due) {
  archive_queue *q = archive_cell_at(a, cell)->point.kind >= SURVEY_ALOFT ? &a->aloft : &a->held_up;
  if (!memory_reserve(&a->survey->memory, &q->heap, &q->capacity, q->count + 1, sizeof *q->heap)) return false;
  uint64_t entry = (uint64_t)due << 32 | cell;
  size_t at = q->count++;
  for (; at > 0 && q->heap[(at - 1) / 2] > entry; at = (at - 1) / 2) q->heap[at] = q->heap[(at - 1) / 2];
  q->heap[at] = entry;
  return true;
}

static uint64_t dequeue(archive_queue *q) {
  uint64_t first = q->heap[0], last = q->heap[--q->count];
  size_t at = 0;
  for (size_t child; (child = 2 * at + 1) < q->count; at = child) {
    child += child + 1 < q->count && q->heap[child + 1] < q->heap[child];
    if (q->heap[child] >= last) break;
    q->heap[at] = q->heap[child];
  }
  q->heap[at] = last;
  return first;
}

static bool pick_from(archive *a, archive_queue *q, archive_turn *turn) {
  while (q->count > 0) {
    uint64_t entry = dequeue(q);
    *turn = (archive_turn){(uint32_t)entry, (uint32_t)(entry >> 32)};
    if (archive_cell_at(a, turn->cell)->copy) return true;
  }
  return false;
}

// ---- Cells

bool archive_is_bettered(const archive_cell *cell, float cost) {
  return cell->copy && cost < cell->cost - BETTER_SECONDS;
}

bool archive_offer(archive *a, grid_point point, float cost, uint32_t place, archive_copy **copy) {
  bool is_new;
  uint32_t index = grid_take(&a->cells, point, &is_new);
  *copy = NULL;
  if (index == GRID_NONE) return false;
  archive_cell *cell = archive_cell_at(a, index);
  // A cell may lie on both sides of a wall, and then it is for the side that was reached later.
  uint32_t had = regions_find(a->survey, cell->place), offered = regions_find(a->survey, place);
  bool is_apart = !is_new && point.kind < SURVEY_ALOFT && had != offered;
  if (is_apart ? offered < had : !is_new && !archive_is_bettered(cell, cost)) return true;
  if (!cell->copy) {
    cell->copy = memory_new(&a->survey->memory, 1, a->copy_size);
    if (!cell->copy) return false;
    a->copy_count++;
    cell->tries = 0;
    if (!enqueue(a, index, 0)) return false;
  }
  cell->cost = cost;
  cell->place = place;
  *copy = cell->copy;
  return true;
}

void archive_note_prize(archive *a, grid_point point) {
  uint32_t index = grid_find(&a->cells, grid_cube_of(&a->cells, point));
  if (index != GRID_NONE) archive_cell_at(a, index)->is_prize = true;
}

bool archive_note_open(archive *a, grid_point point) {
  bool is_new;
  uint32_t index = grid_take(&a->cells, point, &is_new);
  if (is_new) archive_cell_at(a, index)->is_in_the_open = true;
  return index != GRID_NONE;
}

static int effort_at(archive *a, uint32_t cell) {
  uint32_t region = regions_find(a->survey, archive_cell_at(a, cell)->place);
  bool is_settled = region == 0 || regions_verdict_on(a->survey, region) == REGIONS_BRINK;
  return is_settled ? REGIONS_AMPLE_EFFORT : survey_place_at(a->survey, region)->effort;
}

// Draws a few strays at random, and picks the one whose region has been tried least.
static bool pick_stray(archive *a, archive_turn *turn) {
  int least = REGIONS_AMPLE_EFFORT;
  for (int i = 0; i < 3 && a->stray_count > 0; i++) {
    uint32_t *stray = &a->strays[random_below(&a->random, (uint32_t)a->stray_count)];
    int effort = archive_cell_at(a, *stray)->copy ? effort_at(a, *stray) : REGIONS_AMPLE_EFFORT;
    if (effort < least) *turn = (archive_turn){*stray, 0, true};
    if (effort < least) least = effort;
    if (effort >= REGIONS_AMPLE_EFFORT) *stray = a->strays[--a->stray_count];
  }
  return least < REGIONS_AMPLE_EFFORT;
}

// Bursts pass through the air faster than it can be tried, so the cells there that have waited longest are given up.
static bool trim_aloft(archive *a) {
  archive_turn turn;
  for (size_t left = a->aloft.count; left > FEWEST_ALOFT + a->held_up.count / 8 && pick_from(a, &a->aloft, &turn);
       left--)
    if (archive_cell_at(a, turn.cell)->point.kind == SURVEY_ALOFT)
      close_cell(a, archive_cell_at(a, turn.cell));
    else if (!enqueue(a, turn.cell, turn.due + DUE_A_HELD_TRY))
      return false;
  return true;
}

bool archive_pick(archive *a, archive_turn *turn) {
  if (random_chance(&a->random, STRAY_SHARE) && pick_stray(a, turn)) return true;
  bool is_aloft_due =
      (double)a->aloft_ticks < ALOFT_SHARE * (double)a->survey->ticks && random_chance(&a->random, 0.25);
  return (is_aloft_due && pick_from(a, &a->aloft, turn)) || pick_from(a, &a->held_up, turn);
}

static bool is_on_lattice(const archive *a, uint32_t index, int spacing) {
  const archive_cell *cell = archive_cell_at(a, index);
  grid_cube cube = grid_cube_of(&a->cells, cell->point);
  cube.at[survey_place_at(a->survey, cell->place)->axis] = 0;
  return index == 0 || ((cube.at[0] | cube.at[1] | cube.at[2]) & (spacing - 1)) == 0;
}

static bool is_spent(archive *a, uint32_t index) {
  const archive_cell *cell = archive_cell_at(a, index);
  if (cell->point.kind == SURVEY_ALOFT && (cell->tries >= TRIES_IN_THE_AIR || a->coarseness > 1)) return true;
  if (a->coarseness == 1 || effort_at(a, index) < REGIONS_AMPLE_EFFORT) return false;
  return !is_on_lattice(a, index, cell->point.kind == SURVEY_OPEN ? (a->coarseness + 3) / 4 : a->coarseness);
}

bool archive_hand_back(archive *a, archive_turn turn, uint32_t ticks, archive_outcome outcome) {
  archive_cell *cell = archive_cell_at(a, turn.cell);
  uint32_t kind = cell->point.kind;
  if (kind >= SURVEY_ALOFT) a->aloft_ticks += ticks;
  if (kind < SURVEY_ALOFT && ticks > 0)
    regions_add_effort(a->survey, cell->place, REGIONS_EFFORT_A_BURST, outcome.ended_held_up);
  if (turn.is_extra) return true;
  if (!cell->copy) return true;
  cell->copy->has_target = outcome.view == ARCHIVE_SAW_TARGET;
  cell->copy->target = outcome.target;
  cell->tries += cell->tries < UINT16_MAX;
  if (is_spent(a, turn.cell)) close_cell(a, cell);
  uint32_t added = kind > SURVEY_ALOFT ? DUE_A_HELD_TRY : DUE_A_TRY[outcome.view];
  if (cell->is_prize && cell->tries < PRIZE_TRIES && outcome.view >= ARCHIVE_SAW_LEVEL_TARGET) added = 0;
  if (kind == SURVEY_OPEN) added = (added + 1) / 2;
  return !cell->copy || enqueue(a, turn.cell, turn.due + added);
}

bool archive_take_stock(archive *a) {
  if (!regions_settle(&a->regions) || !trim_aloft(a)) return false;
  a->stray_count = 0;
  for (size_t i = 0; i < a->held_up.count; i++) {
    uint32_t cell = (uint32_t)a->held_up.heap[i];
    if (effort_at(a, cell) >= REGIONS_AMPLE_EFFORT) continue;
    if (!memory_reserve(&a->survey->memory, &a->strays, &a->stray_capacity, a->stray_count + 1, sizeof cell))
      return false;
    a->strays[a->stray_count++] = cell;
  }
  return true;
}

bool archive_coarsen(archive *a) {
  if (a->coarseness == COARSEST) return false;
  a->coarseness *= 2;
  for (uint32_t i = 0; i < a->cells.count; i++)
    if (archive_cell_at(a, i)->copy && is_spent(a, i)) close_cell(a, archive_cell_at(a, i));
  return true;
}
