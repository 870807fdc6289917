// Well-formed saves whose values no play would give. Whatever a restore lets in, the ticks must cope with.
#include "character/fields.h"
#include "support/fuzz.h"
#include "world/world.h"

#define MOMENTS 8
#define MOST_EDITS 6

static playground ground;
static bytes_writer moments[MOMENTS];

static bytes_writer save(lope_world *world) {
  const void *bytes;
  size_t size;
  FUZZ_OK(world, lope_world_save(world, &bytes, &size));
  bytes_writer copy = fuzz_writer();
  bytes_put(&copy, bytes, size);
  return copy;
}

static void seed(void) {
  lope_world_def def = playground_def(&ground);
  FUZZ_EXPECT(playground_open(&ground, &def) == LOPE_OK);
  lope_destination_def destination = {sizeof destination, ground.object, .acceptance_radius = -1};
  lope_navmesh_build(ground.world, &(lope_navmesh_def){sizeof(lope_navmesh_def), .links = true});
  FUZZ_OK(ground.world, lope_character_move_to(ground.world, ground.characters[4], &destination, NULL));
  for (int i = 0; i < MOMENTS; i++) {
    FUZZ_OK(ground.world, playground_play(ground.world, 7));
    moments[i] = save(ground.world);
  }
  fuzz_add_noise(200, 2 + 4 * MOST_EDITS);
}

// Mostly the ends of the field's range, and zero.
static uint64_t pick_bits(const fields_field *field, bytes_reader *in) {
  uint64_t which = bytes_get_fixed(in, 1) % 6, byte = bytes_get_fixed(in, 1);
  double high = field->low == field->high ? 1e30 : field->high, low = field->low == field->high ? -1e30 : field->low;
  double wide = (double[]){low, high, 0, 1e-30, (double)byte / 255, low + (high - low) * (double)byte / 255}[which];
  float narrow = (float)wide;
  uint64_t bits = 0;
  switch (field->type) {
  case FIELDS_F32: return memcpy(&bits, &narrow, sizeof narrow), bits;
  case FIELDS_F64: return memcpy(&bits, &wide, sizeof wide), bits;
  case FIELDS_BOOL: return byte & 1;
  default: return (uint64_t[]){0, UINT64_MAX, INT32_MAX, byte % 4, byte % 16, byte}[which];
  }
}

static void edit(character *record, bytes_reader *in) {
  const fields_table *table = &fields_tables[FIELDS_OF_CHARACTER];
  const fields_field *field = &table->list[bytes_get_fixed(in, 1) % (size_t)table->count];
  int index = (int)(bytes_get_fixed(in, 1) % field->count);
  uint64_t bits = pick_bits(field, in);
  // The writer trusts these to say how much follows.
  if (field->role != FIELDS_BUTTONS && strcmp(field->name, "timer_count") != 0) fields_set(field, record, index, bits);
}

static void run(uint8_t *bytes, size_t size) {
  lope_world *world = ground.world;
  bytes_reader in = bytes_from(bytes, size);
  const bytes_writer *moment = &moments[bytes_get_fixed(&in, 1) % MOMENTS];
  FUZZ_OK(world, lope_world_restore(world, moment->data, moment->size));
  lope_character c = ground.characters[bytes_get_fixed(&in, 1) % PLAYGROUND_CHARACTERS];
  character *record = ((world_character *)slots_find(&world->characters.table, c.id))->record, sound = *record;
  for (int i = 0; i < MOST_EDITS && in.left > 0; i++) edit(record, &in);
  bytes_writer edited = save(world);
  *record = sound;
  if (lope_world_restore(world, edited.data, edited.size) == LOPE_OK) fuzz_check_ticks(world, 8);
  bytes_free(&edited);
}

const fuzz_target fuzz = {seed, run, .test_runs = 3000};
