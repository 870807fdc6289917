// A plain C host: a character jumps, then runs up a step and stops at a wall. Usage: c_host [PACK]
#include <lope.h>
#include <stdio.h>
#include <stdlib.h>

#define FRAMES_A_SECOND 50 // any rate will do: the world ticks at its own

static void check(lope_world *world, lope_status status) {
  if (status == LOPE_OK) return;
  fprintf(stderr, "%s\n", lope_world_error(world)->message);
  lope_world_destroy(world);
  exit(EXIT_FAILURE);
}

static void add_box(lope_world *world, lope_vec3 center, lope_vec3 size) {
  lope_box_def box;
  lope_box_def_init(&box, sizeof box);
  box.center = center;
  box.size = size;
  check(world, lope_collider_add_box(world, &box, NULL));
}

// What a game does in each frame: hand over the input, advance, and react to events.
static void play(lope_world *world, lope_character hero, lope_command command, int frames) {
  for (int frame = 0; frame < frames; frame++) {
    check(world, lope_character_command(world, hero, &command));
    check(world, lope_world_update(world, 1.0 / FRAMES_A_SECOND, NULL));
    for (const lope_event *event; (event = lope_world_next_event(world));) {
      if (event->type == LOPE_EVENT_JUMPED || event->type == LOPE_EVENT_LANDED)
        printf("tick %u: %s\n", (unsigned)event->tick, lope_event_type_name(event->type));
      if (event->type == LOPE_EVENT_SCRIPT_ERROR) fprintf(stderr, "%s\n", event->message);
    }
  }
}

int main(int argc, char **argv) {
  lope_world_def def;
  lope_world_def_init(&def, sizeof def);
  def.rules = argc > 1 ? argv[1] : "base";
  lope_world *world;
  lope_error error;
  if (lope_world_create(&def, &world, &error)) {
    fprintf(stderr, "%s\n", error.message);
    return EXIT_FAILURE;
  }

  add_box(world, (lope_vec3){0, -0.5, 0}, (lope_vec3){20, 1, 20});  // the floor
  add_box(world, (lope_vec3){0, 0.15, -4}, (lope_vec3){4, 0.3, 4}); // a step
  add_box(world, (lope_vec3){0, 2, -5.5}, (lope_vec3){4, 4, 1});    // a wall, from z = -5

  lope_character_def spawn;
  lope_character_def_init(&spawn, sizeof spawn);
  lope_character hero;
  check(world, lope_character_spawn(world, &spawn, &hero));
  uint64_t jump;
  check(world, lope_world_button(world, "jump", &jump));

  play(world, hero, (lope_command){0}, 10);
  play(world, hero, (lope_command){.buttons = jump}, FRAMES_A_SECOND);
  play(world, hero, (lope_command){.forward = 1}, 3 * FRAMES_A_SECOND);

  lope_snapshot now;
  check(world, lope_character_snapshot(world, hero, &now, sizeof now));
  printf("the hero is %.1f m ahead and %.1f m up\n", -now.render_position.z, now.render_position.y);
  lope_world_destroy(world);
  return EXIT_SUCCESS;
}
