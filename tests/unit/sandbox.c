// The sandbox on its own: its members against their schema, the host's allocator, and the host's locale.
#include <limits.h>
#include <locale.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "base/embedded.h"
#include "script/view.h"

static int run_text(lua_State *L) {
  const char *source = lua_touserdata(L, 1);
  sandbox_load(L, "test.lua", source, strlen(source), false);
  lua_call(L, 0, 0);
  return 0;
}

static void expect_success(lua_CFunction body, const char *source) {
  lope_allocator memory = memory_allocator((lope_allocator){0});
  sandbox *box = sandbox_create(&memory);
  lope_error error;
  lope_status status = sandbox_run(box, body, (void *)source, &error);
  sandbox_destroy(box);
  if (status) fail_msg("%s", error.message);
}

// The value on top has an `__index` function whose upvalue holds its members.
static void expose_members(lua_State *L, const char *global) {
  luaL_getmetafield(L, -1, "__index");
  lua_getupvalue(L, -1, 1);
  lua_setglobal(L, global);
}

static int run_with_members(lua_State *L) {
  const embedded_file *file = embedded_find(embedded_core, embedded_core_count, "lua/lope/view_schema.lua");
  sandbox_load(L, file->path, file->bytes, file->size, false);
  lua_call(L, 0, 1);
  lua_setglobal(L, "schema");
  view_open(L);
  lua_pushlightuserdata(L, NULL);
  expose_members(L, "lope.View");
  vector_push(L, (lope_vec3){0, 0, 0});
  expose_members(L, "lope.Vec3");
  return run_text(L);
}

static void the_schema_lists_every_member_and_no_other(void **state) {
  (void)state;
  expect_success(run_with_members,
                 "for _, class in ipairs { schema.classes[1], schema.classes[2] } do\n"
                 "  local members = _G[class.name]\n"
                 "  for _, member in ipairs(class.members) do\n"
                 "    assert(members[member.name] ~= nil, member.name .. ' is only in the schema')\n"
                 "    local is_method = type(members[member.name]) == 'function'\n"
                 "    assert(is_method == (member.params ~= nil), member.name .. ' is of the other kind')\n"
                 "    members[member.name] = nil\n"
                 "  end\n"
                 "  assert(not next(members), tostring(next(members)) .. ' is not in the schema')\n"
                 "end");
}

typedef struct rationed {
  int allocations_left, live;
} rationed;

static void *rationed_reallocate(void *user, void *block, size_t size) {
  rationed *ration = user;
  if (size == 0) {
    ration->live -= block != NULL;
    free(block);
    return NULL;
  }
  if (ration->allocations_left-- <= 0) return NULL;
  ration->live += block == NULL;
  return realloc(block, size);
}

static int load_register_and_freeze(lua_State *L) {
  run_text(L);
  lua_getglobal(L, "print");
  sandbox_register(L, -1, "a function");
  sandbox_freeze(L, "");
  return 0;
}

static void running_out_of_memory_anywhere_is_reported_and_leaks_nothing(void **state) {
  (void)state;
  static const char source[] = "local t = {} for i = 1, 2000 do t['k' .. i] = ('x'):rep(i % 30 * 30) end\n"
                               "assert(pcall(pairs, t)) assert(pcall(string.gsub, ('ab'):rep(5000), 'a', 'cc'))";
  lope_status status = LOPE_OUT_OF_MEMORY;
  for (int allowed = 0; status != LOPE_OK; allowed += 1 + allowed / 50) {
    rationed ration = {allowed, 0};
    lope_allocator memory = {rationed_reallocate, &ration};
    sandbox *box = sandbox_create(&memory);
    status = box ? sandbox_run(box, load_register_and_freeze, (void *)source, NULL) : LOPE_OUT_OF_MEMORY;
    sandbox_destroy(box);
    assert_true(status == LOPE_OK || status == LOPE_OUT_OF_MEMORY);
    assert_int_equal(ration.live, 0);
  }
}

static const void *read_drifting_pack(void *user, const char *path, size_t *size) {
  (void)user;
  (void)path;
  static const char source[] = "local rules = require 'lope.rules'; rules.extends 'base'\n"
                               "rules.state 'Drift' { auto = true, motion = function(c)\n"
                               "  for _, way in pairs { ahead = c.forward } do c.velocity = way * 6 - c.up end\n"
                               "  c:has_tag('Body.' .. (c.ground and 'Grounded' or 'Airborne'))\n"
                               "end }";
  *size = sizeof source - 1;
  return source;
}

static void a_rules_garbage_does_not_reach_the_hosts_allocator(void **state) {
  (void)state;
  rationed ration = {INT_MAX, 0};
  lope_world_def def;
  lope_world_def_init(&def, sizeof def);
  def.rules = "drift.lua";
  def.reader.read = read_drifting_pack;
  def.allocator = (lope_allocator){rationed_reallocate, &ration};
  lope_world *world;
  assert_int_equal(lope_world_create(&def, &world, NULL), LOPE_OK);
  lope_character_def body;
  lope_character_def_init(&body, sizeof body);
  lope_character drifter;
  assert_int_equal(lope_character_spawn(world, &body, &drifter), LOPE_OK);
  lope_world_step(world, 2000);
  int left = ration.allocations_left;
  lope_world_step(world, 20000);
  assert_int_equal(ration.allocations_left, left);
  lope_snapshot snapshot;
  lope_character_snapshot(world, drifter, &snapshot, sizeof snapshot);
  assert_true(snapshot.velocity.z == -6 && snapshot.velocity.y == -1);
  lope_world_destroy(world);
}

static void X1_the_locale_of_the_host_does_not_reach_rules(void **state) {
  (void)state;
  if (!setlocale(LC_ALL, "de_DE.UTF-8")) skip();
  expect_success(run_text, "assert(1.5 .. '' == '1.5' and ('%.1f'):format(1.5) == '1.5' and 'B' < 'a')\n"
                           "assert(tonumber '1.5' == 1.5 and not tonumber '1,5')");
  assert_string_equal(localeconv()->decimal_point, ",");
  setlocale(LC_ALL, "C");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_schema_lists_every_member_and_no_other),
      cmocka_unit_test(running_out_of_memory_anywhere_is_reported_and_leaks_nothing),
      cmocka_unit_test(a_rules_garbage_does_not_reach_the_hosts_allocator),
      cmocka_unit_test(X1_the_locale_of_the_host_does_not_reach_rules),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
