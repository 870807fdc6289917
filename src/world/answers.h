// What the results of the host's calls point to, until a later call uses the same room.
#ifndef LOPE_WORLD_ANSWERS_H
#define LOPE_WORLD_ANSWERS_H

#include "base/bytes.h"
#include "character/character.h"

typedef struct world_tag_list {
  const char **names;
  size_t capacity;
} world_tag_list;

typedef struct world_answers {
  char explanation[4096];
  choice choice;
  bytes_writer save;
  lope_error task_error; // why a destination was not found, which a task's code does not say
  void *room;            // for lists
  size_t room_capacity;
  world_tag_list tags, event_tags;
  bytes_writer event_text; // the names of those tags, which must outlast their collider
  lope_event event;
  memory_arena left_out; // by a partial restore
} world_answers;

// Room for a list, in place of the last. NULL when memory runs out.
void *world_answer_room(lope_world *world, size_t bytes);
void world_free_answers(lope_world *world);

#endif
