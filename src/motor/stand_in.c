// Ticks a record that is no character's.
#include "motor/stand_in.h"

#include <string.h>

#include "character/character.h"
#include "character/up.h"
#include "motor/motor.h"

static bool look(const lope_world *world, lope_thing thing, lookup_view *view) {
  (void)world, (void)thing, (void)view;
  return false;
}

static void search(const lope_world *world, lookup_search *wanted) { (void)world, (void)wanted; }
static void measure(const lope_world *world, lope_thing thing, lookup_search *wanted) {
  (void)world, (void)thing, (void)wanted;
}

static const solver_crowd *solids(const lope_world *world) {
  (void)world;
  return NULL;
}

bool stand_in_create(stand_in *s, const lope_allocator *memory, const ruleset *rules, void *script) {
  size_t size = rules->shape.record_size;
  *s = (stand_in){memory, .errors.aside = true};
  s->workspace = (actor_workspace){.events = &s->errors, .undo = memory_new(memory, ACTOR_MAX_DEPTH, size)};
  s->a = (actor){.c = memory_new(memory, 1, size),
                 .rules = rules,
                 .script = script,
                 .noticed = memory_new(memory, (size_t)rules->function_count + 1, sizeof(bool))};
  // A queue of no size has room for errors alone.
  return s->workspace.undo && s->a.c && s->a.noticed && events_reserve(&s->errors, memory, 0);
}

void stand_in_free(stand_in *s) {
  if (!s->memory) return;
  memory_free(s->memory, s->workspace.undo);
  memory_free(s->memory, s->a.c);
  memory_free(s->memory, s->a.noticed);
  events_free(&s->errors, s->memory);
}

static void ready(stand_in *s) {
  actor was = s->a;
  s->a = (actor){.c = was.c,
                 .rules = was.rules,
                 .shape = &was.rules->shape,
                 .stage = &s->stage,
                 .workspace = &s->workspace,
                 .script = was.script,
                 .noticed = was.noticed,
                 .solver = {s->stage.scene, s->workspace.scratch, &s->cache},
                 .id = was.id,
                 .button = NAMES_NONE,
                 .entering = NAMES_NONE};
  s->a.solver.frame = up_frame(was.c);
  character_stir(was.c);
  if (was.rules->passable.count) passing_refresh(&s->a);
}

static void begin(stand_in *s, const actor_stage *stage, solver_scratch *scratch, uint32_t id) {
  s->stage = *stage;
  s->workspace.scratch = scratch;
  s->cache = (solver_cache){0};
  s->errors.mark = (events_mark){0};
  s->a.id = id;
  memset(s->a.noticed, 0, (size_t)s->a.rules->function_count + 1);
  ready(s);
}

void stand_in_spawn(stand_in *s, collide_scene *scene, solver_scratch *scratch, solver_hull hull, lope_vec3 position,
                    float yaw) {
  const ruleset *rules = s->a.rules;
  character *c = memset(s->a.c, 0, rules->shape.record_size);
  character_init(c, rules);
  solver_place(&c->body, position);
  c->previous_position = position;
  c->own_radius = hull.radius;
  c->own_height = hull.height;
  actor_stage stage = {.scene = scene,
                       .lookup = {look, search, measure, solids},
                       .tick_rate = rules->tick_rate,
                       .dt = 1.0f / (float)rules->tick_rate};
  begin(s, &stage, scratch, 0);
  body_reset_hull(&s->a);
  motor_wake(&s->a, yaw);
}

void stand_in_copy(stand_in *s, const actor *model) {
  memcpy(s->a.c, model->c, model->shape->record_size);
  begin(s, model->stage, model->solver.scratch, model->id);
  s->stage.tick--; // a task steers once its tick has begun
}

bool stand_in_tick(stand_in *s, vec3s wish, uint64_t mask, uint64_t held) {
  if (s->errors.mark.written) return false;
  s->stage.tick++;
  ready(s);
  s->a.wish = wish;
  input_hold(s->a.c, mask, held);
  motor_tick(&s->a);
  return !s->errors.mark.written;
}
