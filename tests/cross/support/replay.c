// Plays a recording with whatever build of the library it is linked to, and prints the last hash.
#include <inttypes.h>
#include <stdio.h>

#include "lope.h"

static int play(lope_replay *replay) {
  lope_world *world = lope_replay_world(replay);
  lope_replay_info info = {0};
  uint64_t hash = 0;
  lope_status status = LOPE_OK;
  for (bool stepped = true; stepped && !status && !info.differs;) {
    status = lope_replay_step(replay, &stepped);
    if (!status) status = lope_replay_get(replay, &info, sizeof info);
  }
  if (!status) status = lope_world_hash(world, &hash);
  if (status)
    puts(lope_world_error(world)->message);
  else if (info.differs)
    printf("tick %" PRIu64 " differs: character %" PRIu32 ", in %s\n", info.differing_tick, info.differing_character.id,
           info.differing_fields);
  else
    printf("%016" PRIx64 "\n", hash);
  return status || info.differs;
}

int main(int argc, char **argv) {
  lope_replay_def def;
  lope_replay_def_init(&def, sizeof def);
  def.path = argc > 1 ? argv[1] : NULL;
  lope_replay *replay;
  lope_error error;
  if (lope_replay_open(&def, &replay, &error)) {
    puts(error.message);
    return 1;
  }
  int status = play(replay);
  lope_replay_close(replay);
  return status;
}
