// Notes what a burst comes to, and later adds that to the archive.
#include <string.h>

#include "explore/burst.h"

#define SECONDS_FOR_A_STAT 10.0f // what being out of one adds to a copy's cost
#define SECONDS_FOR_SPEED 0.2f   // and each m/s near an edge, over which it might skid
#define SOUNDING_METRES 0.7f     // of flight, between two looks at the ground
#define OPEN_METRES 1.2f
#define HIGH_METRES 2.0f
#define SINKING_SPEED 3.0f
#define HOLD_SECONDS 0.4f
#define FAR_METRES 30.0 // outside the level's bounds

typedef enum entry_type { ENTRY_LEG, ENTRY_PLACE, ENTRY_CELL, ENTRY_OPEN, ENTRY_PRIZE, ENTRY_HAZARD } entry_type;

// An entry of the log. One for a cell is followed by the character's record.
typedef struct entry {
  entry_type type;
  uint32_t leg_ticks; // so far; for a leg, of the one before
  union {
    lope_command command;
    struct {
      grid_point point;
      vec3s vector;   // a place's up, or a cell's brink
      uint32_t known; // a place's index, if it had one
      uint32_t age;
      float cost;
      bool was_walked_to;
    };
  };
} entry;

static void put(burst_play *play, entry e) {
  e.leg_ticks = play->leg_ticks;
  bytes_put(&play->burst->log, &e, sizeof e);
}

static uint32_t kind_of(const rig *r) {
  return rig_stands(r) ? SURVEY_STOOD : rig_floats(r) ? SURVEY_AFLOAT : (uint32_t)(SURVEY_ALOFT + 1 + r->c->mover);
}

// ---- Playing

void burst_begin(burst_play *play) {
  const archive_cell *cell = archive_cell_at(play->archive, play->burst->turn.cell);
  const lope_survey *survey = play->archive->survey;
  rig_go(play->rig, cell->copy->record, cell->copy->age);
  play->burst->start = cell->copy->moment;
  play->burst->place = cell->place;
  play->place = grid_cube_of(&survey->places, survey_place_at(survey, cell->place)->point);
  play->cell = grid_cube_of(&play->archive->cells, cell->point);
  play->has_walked = cell->point.kind < SURVEY_ALOFT;
  play->brink = cell->copy->brink;
  play->sounded_at = rig_point(play->rig);
}

// Whether there is ground, and no wall, a little way off on every side.
static bool is_in_the_open(const rig *r) {
  vec3s up = rig_up(r), middle = vec_along(rig_point(r), up, r->c->height / 2);
  for (int side = 0; side < 4; side++) {
    if (r->rules->motor.plane == (side % 2 ? RULESET_PLANE_ZY : RULESET_PLANE_XY)) continue;
    vec3s way = glms_vec3_scale(body_forward((float)(side * VEC_PI / 2)), OPEN_METRES), ground;
    if (!rig_is_clear(r, middle, way) ||
        !(rig_floats(r) || rig_look_down(r, glms_vec3_add(middle, rig_to_world(r, way)), r->c->height, &ground)))
      return false;
  }
  return true;
}

static void offer_to(burst_play *play, grid_point point, uint32_t index, bool is_at_new_place) {
  const rig *r = play->rig;
  float cost = (float)rig_age(r) * r->world->stage.dt + SECONDS_FOR_A_STAT * (float)rig_weariness(r);
  if (point.kind == SURVEY_STOOD) cost += SECONDS_FOR_SPEED * vec_flat_length(rig_velocity(r));
  bool may_be_apart = is_at_new_place && !play->has_walked_from_offer;
  if (index != GRID_NONE && !may_be_apart && !archive_is_bettered(archive_cell_at(play->archive, index), cost)) return;
  put(play, (entry){ENTRY_CELL, .point = point, .vector = play->brink, .age = rig_age(r), .cost = cost});
  bytes_put(&play->burst->log, r->c, rig_record_size(r));
  play->has_walked_from_offer = true;
}

// A cell in the open only remembers that it is, and a wider one round it keeps the copy.
static void offer(burst_play *play, bool is_at_new_place) {
  const rig *r = play->rig;
  const grid *cells = &play->archive->cells;
  grid_point point = archive_point(rig_point(r), kind_of(r));
  grid_cube cube = grid_cube_of(cells, point);
  if (!is_at_new_place && grid_same_cube(cube, play->cell)) return;
  uint32_t index = grid_find(cells, cube);
  if (!grid_same_cube(cube, play->cell)) {
    play->is_in_the_open = index != GRID_NONE ? archive_cell_at(play->archive, index)->is_in_the_open
                                              : point.kind < SURVEY_ALOFT && is_in_the_open(r);
    if (play->is_in_the_open && index == GRID_NONE) put(play, (entry){ENTRY_OPEN, .point = point});
    play->has_walked_from_offer &= play->is_in_the_open;
  }
  play->cell = cube;
  if (play->is_in_the_open) {
    point = archive_point(point.at, SURVEY_OPEN);
    index = grid_find(cells, grid_cube_of(cells, point));
  }
  offer_to(play, point, index, is_at_new_place);
}

void burst_offer(burst_play *play) {
  play->cell.kind = GRID_NONE;
  if (!play->is_over && rig_is_held_up(play->rig)) offer(play, false);
}

void burst_claim_prize(burst_play *play) {
  put(play, (entry){ENTRY_PRIZE, .point = {rig_point(play->rig), SURVEY_STOOD}});
}

// Whether the last tick's move could be undone by turning round. Nothing but the body itself may have moved it.
static bool is_walking(const rig *r) {
  const character *c = r->c;
  const collide_scene *scene = r->world->stage.scene;
  const collide_collider *ground = scene->carrying_count ? collide_find(scene, c->body.ground) : NULL;
  if (r->dropped || (scene->drift_count && c->volume_count)) return false;
  if (!c->body.grounded) return rig_floats(r);
  float along = c->body.velocity.x * c->input.stick_x + c->body.velocity.z * c->input.stick_z;
  bool is_going_its_way = (c->mirrored ? -along : along) >= 0;
  return c->mover == NAMES_NONE && is_going_its_way && !(ground && (ground->moving || collide_is_conveyor(ground)));
}

static void note_place(burst_play *play) {
  const rig *r = play->rig;
  const grid *places = &play->archive->survey->places;
  grid_point point = {rig_point(r), kind_of(r)};
  grid_cube cube = grid_cube_of(places, point);
  play->brink = point.at;
  if (grid_same_cube(cube, play->place)) return;
  uint32_t known = grid_find(places, cube);
  put(play, (entry){ENTRY_PLACE, .point = point, .vector = rig_up(r), .known = known,
                    .was_walked_to = play->has_walked && cube.kind == play->place.kind});
  if (known == GRID_NONE) play->last_find = play->burst->ticks;
  play->place = cube;
  play->has_walked = true;
  offer(play, known == GRID_NONE);
}

static void note_hazard(burst_play *play, lope_hazard_kind kind, vec3s at) {
  float seconds = (float)rig_age(play->rig) * play->rig->world->stage.dt;
  put(play, (entry){ENTRY_HAZARD, .point = {at, kind}, .cost = seconds});
  play->is_over = true;
}

// A moment off the ground is worth going back to if the body has a hold of something, or is high and hardly sinking.
static void note_flight(burst_play *play) {
  const rig *r = play->rig;
  vec3s at = rig_point(r);
  if (glms_vec3_distance2(at, play->sounded_at) < SOUNDING_METRES * SOUNDING_METRES) return;
  play->sounded_at = at;
  bool has_ground = rig_look_down(r, at, bounds_greater(rig_height(r), 0) + FAR_METRES, &play->brink);
  bool has_hold = r->c->mover != NAMES_NONE && (float)r->c->motion.tick * r->world->stage.dt > HOLD_SECONDS;
  bool is_high = !has_ground || glms_vec3_distance(at, play->brink) > HIGH_METRES;
  if (!has_ground && rig_has_fallen_out(r))
    note_hazard(play, LOPE_HAZARD_EXIT, play->brink);
  else if ((has_hold || (r->c->mover == NAMES_NONE && is_high && rig_velocity(r).y > -SINKING_SPEED)) &&
           bounds_gap(r->bounds, bounds_at(up_position(r->c))) < FAR_METRES)
    offer(play, false);
}

bool burst_tick(burst_play *play, lope_command command) {
  burst *b = play->burst;
  rig *r = play->rig;
  play->is_over |= b->ticks == b->most_ticks;
  if (play->is_over) return false;
  if (b->ticks == 0 || !rig_is_same_command(&command, &play->command)) {
    put(play, (entry){ENTRY_LEG, .command = command});
    play->command = command;
    play->leg_ticks = 0;
  }
  b->ticks++;
  play->leg_ticks++;
  play->is_over = !rig_tick(r, &command);
  play->has_walked = play->has_walked && is_walking(r);
  play->has_walked_from_offer &= play->has_walked;
  if (r->stuck || r->crushed)
    note_hazard(play, r->crushed ? LOPE_HAZARD_CRUSHED : LOPE_HAZARD_STUCK, rig_point(r));
  else if (rig_is_held_up(r))
    note_place(play);
  else
    note_flight(play);
  return true;
}

// ---- Adding to the archive

// Legs are added as they are read, and those after the last that anything refers to are dropped at the end.
typedef struct reading {
  archive *archive;
  lope_survey *survey;
  survey_moment start;
  size_t first_leg, kept_legs;
  uint32_t place;
} reading;

static survey_moment moment_of(const reading *r, const entry *e) {
  size_t count = r->survey->leg_count;
  return count == r->first_leg ? r->start : (survey_moment){(uint32_t)count - 1, e->leg_ticks};
}

static survey_moment keep_moment(reading *r, const entry *e) {
  r->kept_legs = r->survey->leg_count;
  return moment_of(r, e);
}

static bool add_leg(reading *r, const entry *e) {
  lope_survey *s = r->survey;
  survey_leg leg = {moment_of(r, e), e->command};
  if (!memory_reserve_closely(&s->memory, &s->legs, &s->leg_capacity, s->leg_count + 1, sizeof leg)) return false;
  s->legs[s->leg_count++] = leg;
  return true;
}

static bool add_place(reading *r, const entry *e) {
  bool is_new = false;
  uint32_t from = r->place, to = e->known != GRID_NONE ? e->known : grid_take(&r->survey->places, e->point, &is_new);
  if (to == GRID_NONE) return false;
  if (is_new) {
    bool counts = e->point.kind == SURVEY_STOOD || to % 8 == 0; // water has depth, and so many more places
    vec3s up = glms_vec3_abs(e->vector);
    uint8_t axis = up.y >= up.x && up.y >= up.z ? 1 : up.x >= up.z ? 0 : 2;
    *survey_place_at(r->survey, to) = (survey_place){e->point,
                                                     keep_moment(r, e),
                                                     to,
                                                     .effort = counts ? REGIONS_EFFORT_A_PLACE : 0,
                                                     .axis = axis & 3,
                                                     .nearness = (uint8_t)roundf(up.raw[axis] * 31) & 31};
  }
  r->place = to;
  if (e->was_walked_to) regions_join(r->survey, from, to);
  return e->was_walked_to || regions_add_way(&r->archive->regions, from, to);
}

static bool add_cell(reading *r, const entry *e, const void *record) {
  archive_copy *copy;
  if (!archive_offer(r->archive, e->point, e->cost, r->place, &copy)) return false;
  if (!copy) return true;
  *copy = (archive_copy){keep_moment(r, e), e->age, e->vector, copy->target, copy->has_target};
  memcpy(copy->record, record, r->archive->copy_size - sizeof *copy);
  return true;
}

// The plainest way out is one that is near the start, and that the body simply walked off.
static bool add_hazard(reading *r, const entry *e) {
  vec3s shown_at = e->point.kind == LOPE_HAZARD_EXIT ? survey_place_at(r->survey, r->place)->point.at : e->point.at;
  float cost = e->cost + 10 * glms_vec3_distance(shown_at, e->point.at);
  bool is_new;
  uint32_t index = grid_take(&r->archive->sightings, e->point, &is_new);
  if (index == GRID_NONE) return false;
  hazards_sighting *sighting = grid_at(&r->archive->sightings, index);
  if (is_new || cost < sighting->cost) *sighting = (hazards_sighting){e->point, shown_at, cost, keep_moment(r, e)};
  return true;
}

bool burst_add_to_archive(const burst *b, archive *a) {
  reading r = {a, a->survey, b->start, a->survey->leg_count, a->survey->leg_count, b->place};
  bool whole = !b->log.failed;
  for (size_t at = 0; at < b->log.size && whole;) {
    entry e;
    memcpy(&e, b->log.data + at, sizeof e);
    at += sizeof e;
    switch (e.type) {
    case ENTRY_LEG: whole = add_leg(&r, &e); break;
    case ENTRY_PLACE: whole = add_place(&r, &e); break;
    case ENTRY_HAZARD: whole = add_hazard(&r, &e); break;
    case ENTRY_OPEN: whole = archive_note_open(a, e.point); break;
    case ENTRY_PRIZE: archive_note_prize(a, e.point); break;
    case ENTRY_CELL: whole = add_cell(&r, &e, b->log.data + at); at += a->copy_size - sizeof(archive_copy);
    }
  }
  a->survey->leg_count = r.kept_legs;
  return whole;
}

bool burst_found_archive(archive *a, const rig *r, lope_command idle) {
  reading first = {a, a->survey};
  entry e = {.leg_ticks = rig_age(r), .point = {rig_point(r), kind_of(r)}, .vector = rig_up(r), .known = GRID_NONE};
  if (!add_leg(&first, &(entry){.command = idle}) || !add_place(&first, &e)) return false;
  e.vector = e.point.at;
  e.age = rig_age(r);
  return add_cell(&first, &e, r->c);
}
