// Describes a thing to the other end.
#include "net/things.h"

#include "base/digest.h"
#include "collide/order.h"

#define DIGEST_BYTES 4

// What a description has, after its kind.
enum { IS_THERE = 1, IS_NAMED = 2, KIND_SHIFT = 2 };

static uint32_t shorten(uint64_t digest) { return (uint32_t)digest_seal(0, digest) | 1; }

net_thing net_describe(const lope_world *world, lope_thing thing) {
  const collide_scene *scene = world->stage.scene;
  const collide_table *table = &scene->tables[thing.kind];
  const void *item = slots_find(table->items, thing.id);
  if (!item) return (net_thing){thing};
  const char *name = collide_label_of(&scene->labels, thing).name;
  collide_mark mark = table->kind->mark(scene, item);
  return (net_thing){thing, name ? shorten(digest_string(0, name)) : 0, shorten(mark.added),
                     shorten(mark.shape + collide_digest_gifts(scene, thing))};
}

void net_thing_write(bytes_writer *out, const net_thing *described) {
  bool is_there = net_thing_is_there(described);
  bytes_put_count(out, (unsigned)described->thing.kind << KIND_SHIFT | (is_there ? IS_THERE : 0u) |
                           (described->name ? IS_NAMED : 0u));
  bytes_put_count(out, described->thing.id);
  if (described->name) bytes_put_fixed(out, described->name, DIGEST_BYTES);
  if (is_there) bytes_put_fixed(out, described->added | (uint64_t)described->shape << 32, 2 * (size_t)DIGEST_BYTES);
}

net_thing net_thing_read(bytes_reader *in) {
  uint64_t head = bytes_get_count(in, (COLLIDE_KINDS << KIND_SHIFT) - 1);
  net_thing described = {{(lope_handle_kind)(head >> KIND_SHIFT), bytes_get_id(in)}};
  bytes_expect(in, slots_index(described.thing.id) < SLOTS_MAX);
  if (head & IS_NAMED) described.name = (uint32_t)bytes_get_fixed(in, DIGEST_BYTES);
  if (head & IS_THERE) described.added = (uint32_t)bytes_get_fixed(in, DIGEST_BYTES);
  if (head & IS_THERE) described.shape = (uint32_t)bytes_get_fixed(in, DIGEST_BYTES);
  return described;
}
