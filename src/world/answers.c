// What the results of the host's calls point to.
#include "world/world.h"

void *world_answer_room(lope_world *world, size_t bytes) {
  world_answers *answers = &world->answers;
  return memory_reserve(&world->memory, &answers->room, &answers->room_capacity, bytes + 1, 1) ? answers->room : NULL;
}

void world_free_answers(lope_world *world) {
  memory_arena_free(&world->answers.left_out);
  memory_free(&world->memory, (void *)world->answers.tags.names);
  memory_free(&world->memory, (void *)world->answers.event_tags.names);
  bytes_free(&world->answers.event_text);
  bytes_free(&world->answers.save);
  memory_free(&world->memory, world->answers.room);
}
