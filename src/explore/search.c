// The search, by the method known as Go-Explore. In each round it picks cells, plays a burst from each on any thread,
// and adds their logs to the archive in the order of picking. So no result depends on the number of threads.
#include <stdatomic.h>
#include <string.h>

#include "base/random.h"
#include "explore/burst.h"
#include "explore/walled.h"

#define LONGEST_BURST_SECONDS 30
#define LONGEST_DROP_SECONDS 60 // from the start to the ground
#define FEWEST_BURSTS 16
#define MOST_BURSTS 512
// A longer log is not kept for the next round, or in time all would be as long as the longest.
#define KEPT_LOG_BYTES 16384
#define CELLS_A_BURST 64 // a round is small beside the archive, so that it builds on what the last one found

#define PRACTICE_SHARE 12 // one tick in so many
#define MOST_PRACTICE_SECONDS 2000

// Stock is taken whenever the ticks have grown by one part in so many, or by the least step.
#define STOCK_PARTS 16
#define LEAST_STOCK_TICKS 4000

#define FEWEST_IDLE_TICKS 3 // by which what the host had set moving has come to rest

typedef struct search {
  lope_world *world;
  const lope_explore_def *def;
  lope_survey *survey;
  archive archive;
  burst_means means;
  rig *helpers; // for each thread after the first, which has the survey's own
  pool *pool;
  burst bursts[MOST_BURSTS];
  uint32_t burst_count;
  atomic_uint next_burst;
  uint64_t next_stock;
} search;

static rig *rig_of(const search *s, uint32_t thread) { return thread ? &s->helpers[thread - 1] : &s->survey->player; }
static lope_status fail(const search *s, const lope_error *error) { return (s->world->error = *error).status; }
static lope_status need(const search *s, bool had_memory) {
  return had_memory ? LOPE_OK : error_no_memory(&s->world->error);
}

// ---- The start

static lope_status choose_buttons(search *s) {
  const ruleset *rules = s->survey->player.rules;
  for (int i = 0; i < ruleset_count(rules, RULESET_BUTTON); i++) s->means.buttons |= bits_one(i);
  for (size_t i = 0; i < s->def->without_count; i++) {
    int button = ruleset_find(rules, RULESET_BUTTON, s->def->without[i]);
    if (button == NAMES_NONE) {
      text out = error_text(&s->world->error);
      names_explain_unknown(&out, "button", rules->shape.names[RULESET_BUTTON], s->def->without[i]);
      return s->world->error.status = LOPE_UNKNOWN_NAME;
    }
    s->means.buttons &= ~bits_one(button);
  }
  return LOPE_OK;
}

static lope_status spawn(search *s, rig *r, const rig *like) {
  lope_character_def def = {.position = s->def->from, .yaw = s->def->yaw, .has_hull = true, .up = s->def->up};
  if (rig_create(r, s->world, s->def->rules, like)) return fail(s, &r->failure);
  if (!rig_borrow(r, s->world)) return need(s, false);
  return rig_spawn(r, s->world, &def) ? fail(s, &r->failure) : LOPE_OK;
}

static lope_status refuse_start(const search *s, const char *cause) {
  lope_vec3 from = s->def->from;
  return error_set(&s->world->error, LOPE_REFUSED, "the start (%g, %g, %g) is %s", from.x, from.y, from.z, cause);
}

// A spawn a little way into a floor or a wall is eased out of it, and is no mistake.
static lope_status come_to_rest(const search *s, rig *r, lope_command idle) {
  if (!rig_tick(r, &idle)) return fail(s, &r->failure);
  float moved = glms_vec3_norm(rig_point(r)) - glms_vec3_norm(rig_velocity(r)) * r->world->stage.dt;
  if (r->stuck || moved > r->c->radius || (r == &s->survey->player && walled_in(r)))
    return refuse_start(s, "inside a wall or a floor");
  while (rig_age(r) < FEWEST_IDLE_TICKS || !rig_is_held_up(r)) {
    if (!rig_tick(r, &idle)) return fail(s, &r->failure);
    if (rig_has_fallen_out(r) || rig_age(r) > LONGEST_DROP_SECONDS * r->rules->tick_rate)
      return refuse_start(s, "over nothing: a body that is spawned there finds no ground");
  }
  return LOPE_OK;
}

static lope_status practise(search *s) {
  const rig *r = &s->survey->player;
  uint64_t most = (uint64_t)MOST_PRACTICE_SECONDS * r->rules->tick_rate, share = s->def->ticks / PRACTICE_SHARE;
  if (s->survey->ticks + share > s->def->ticks) return LOPE_OK;
  stand_in pupil;
  bool whole = stand_in_create(&pupil, &s->survey->memory, r->rules, r->world->packs.list->script) &&
               leap_practise(&pupil, s->means.buttons, (uint32_t)(share < most ? share : most), &s->means.learnt);
  stand_in_free(&pupil);
  s->survey->ticks += s->means.learnt.ticks;
  return need(s, whole);
}

static lope_status begin(search *s) {
  lope_survey *survey = s->survey;
  rig *first = &survey->player;
  lope_status status = spawn(s, first, NULL);
  if (!status) status = choose_buttons(s);
  if (!status) status = need(s, (survey->fresh = memory_copy(&survey->memory, first->c, rig_record_size(first))));
  if (status) return status;
  lope_command idle = {.yaw = first->c->input.yaw};
  status = come_to_rest(s, first, idle);
  survey->ticks = rig_age(first) < s->def->ticks ? rig_age(first) : s->def->ticks;
  archive_init(&s->archive, survey, s->def->seed);
  if (!status) status = need(s, burst_found_archive(&s->archive, first, idle));
  if (!status) status = practise(s);
  for (uint32_t i = 1; i < s->def->threads && !status; i++) {
    status = spawn(s, rig_of(s, i), first);
    if (!status) status = come_to_rest(s, rig_of(s, i), idle);
  }
  return status;
}

// ---- A round

// Each thread takes bursts in rising order, so the first burst of the round to fail is always played.
static void play_bursts(void *context, uint32_t thread) {
  search *s = context;
  rig *r = rig_of(s, thread);
  for (uint32_t i; !r->failure.status && (i = s->next_burst++) < s->burst_count;) {
    // On the stack, since its neighbours are being written by other threads.
    burst b = s->bursts[i];
    burst_run(&b, r, &s->archive, &s->means);
    b.failure = r->failure.status ? &r->failure : NULL;
    s->bursts[i] = b;
  }
}

static void pick_bursts(search *s) {
  uint64_t left = s->def->ticks - s->survey->ticks,
           longest = (uint64_t)LONGEST_BURST_SECONDS * s->world->stage.tick_rate;
  size_t wanted = FEWEST_BURSTS + s->archive.copy_count / CELLS_A_BURST;
  s->next_burst = s->burst_count = 0;
  for (archive_turn turn;
       left > 0 && s->burst_count < wanted && s->burst_count < MOST_BURSTS && archive_pick(&s->archive, &turn);) {
    burst *b = &s->bursts[s->burst_count++];
    *b = (burst){turn, .random = random_next(&s->archive.random),
                 .most_ticks = (uint32_t)(left < longest ? left : longest),
                 .log = {&s->survey->memory, b->log.data, 0, b->log.capacity}};
    left -= b->most_ticks;
  }
}

static lope_status play_round(search *s) {
  const lope_job_system *hosts = &s->world->workers.jobs;
  pick_bursts(s);
  if (s->pool)
    pool_run(s->pool, play_bursts, s, s->def->threads);
  else
    hosts->run(hosts->user, play_bursts, s, s->def->threads);
  for (burst *b = s->bursts; b < s->bursts + s->burst_count; b++) {
    if (b->failure) return fail(s, b->failure);
    s->survey->ticks += b->ticks;
    if (!burst_add_to_archive(b, &s->archive) || !archive_hand_back(&s->archive, b->turn, b->ticks, b->outcome))
      return need(s, false);
    if (b->log.capacity > KEPT_LOG_BYTES) bytes_free(&b->log);
  }
  if (s->survey->ticks < s->next_stock) return LOPE_OK;
  s->next_stock = s->survey->ticks + s->survey->ticks / STOCK_PARTS + LEAST_STOCK_TICKS;
  return need(s, archive_take_stock(&s->archive));
}

static bool may_go_on(search *s) {
  const lope_explore_def *def = s->def;
  lope_survey *survey = s->survey;
  while (archive_bytes(&s->archive) >> 20 >= def->megabytes && !survey->end)
    if (!archive_coarsen(&s->archive)) survey->end = LOPE_SURVEY_FULL;
  bool is_wanted = !def->progress || def->progress(def->user, (double)survey->ticks / (double)def->ticks);
  if (survey->end || survey->ticks == def->ticks) return false;
  if (!is_wanted || s->world->host.doomed) survey->end = LOPE_SURVEY_STOPPED;
  return !survey->end;
}

// ---- The end

static size_t count_moved_by_host(const collide_scene *scene) {
  size_t count = 0;
  for (uint32_t i = 0; i < scene->colliders.end; i++) {
    const collide_collider *collider = slots_at(&scene->colliders, i);
    count += collider && collide_has_moved(collider) && !collider->motion->track;
  }
  return count;
}

static void add_notes(const search *s) {
  lope_survey *survey = s->survey;
  text note;
  if (s->world->host.before_tick || count_moved_by_host(s->world->stage.scene)) {
    note = survey_note(survey);
    text_put(&note, "colliders that the host moves stood still, where they are now");
  }
  if (s->archive.coarseness > 1) {
    note = survey_note(survey);
    text_add(&note, "to keep within %u MB of memory the search was coarsened, to starting points %g m apart",
             (unsigned)s->def->megabytes, (double)ARCHIVE_CELL_METRES * s->archive.coarseness);
  }
  if (!survey->end) return;
  note = survey_note(survey);
  text_add(&note, "the search %s after %.0f of its %.0f ticks",
           survey->end == LOPE_SURVEY_FULL ? "stopped, with its memory full," : "was stopped", (double)survey->ticks,
           (double)s->def->ticks);
}

static lope_status run(search *s) {
  const workers *hosts = &s->world->workers;
  s->helpers = memory_new(&s->survey->memory, s->def->threads - 1, sizeof *s->helpers);
  bool has_jobs = hosts->jobs.run && !hosts->pool;
  if (!has_jobs) s->pool = pool_create(&s->survey->memory, s->def->threads - 1);
  lope_status status = need(s, s->helpers && (has_jobs || s->pool));
  if (!status) status = begin(s);
  while (!status && may_go_on(s)) status = play_round(s);
  if (status) return status;
  add_notes(s);
  s->survey->area = survey_measure_area(s->survey);
  return need(s, hazards_report(&s->archive.sightings, &s->archive.regions));
}

lope_status survey_explore(lope_world *world, const lope_explore_def *def, lope_survey *survey) {
  search *s = memory_new(&survey->memory, 1, sizeof *s);
  if (!s) return error_no_memory(&world->error);
  s->world = world;
  s->def = def;
  s->survey = survey;
  lope_status status = run(s);
  pool_destroy(s->pool, &survey->memory);
  for (uint32_t i = 1; s->helpers && i < def->threads; i++) rig_free(rig_of(s, i));
  rig_give_back(&survey->player);
  for (int i = 0; i < MOST_BURSTS; i++) memory_free(&survey->memory, s->bursts[i].log.data);
  archive_free(&s->archive);
  memory_free(&survey->memory, s->helpers);
  memory_free(&survey->memory, s);
  return status;
}
