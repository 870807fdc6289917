// A C host with a Lua state of its own, which steers a guard. lope's rules run in lope's private Lua 5.4, and the two
// never meet: the host's may be any version from 5.1 on, or LuaJIT. The rules come from memory, through a reader.
#include <lauxlib.h>
#include <lope.h>
#include <lualib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char host_script[] = "return function(metres_walked) return metres_walked < 3 and 1 or 0 end";

// Lua 5.4, whatever the host's version is: `<const>` and `//` would not parse in 5.1.
static const char guard_rules[] = "local rules <const> = require 'lope.rules'\n"
                                  "rules.extends 'base'\n"
                                  "rules.gait 'Run' { speed = 3 // 2, acceleration = 100, braking = 100 }\n";

static const void *read_file(void *user, const char *path, size_t *size) {
  (void)user;
  if (strcmp(path, "guard.lua") != 0) return NULL;
  *size = strlen(guard_rules);
  return guard_rules;
}

static void fail(const char *message) {
  fprintf(stderr, "%s\n", message);
  exit(EXIT_FAILURE);
}

static void check(lope_world *world, lope_status status) {
  if (status) fail(lope_world_error(world)->message);
}

static lope_world *make_world(void) {
  lope_world_def def;
  lope_world_def_init(&def, sizeof def);
  def.rules = "guard.lua";
  def.reader.read = read_file;
  lope_world *world;
  lope_error error;
  if (lope_world_create(&def, &world, &error)) fail(error.message);

  lope_box_def ground;
  lope_box_def_init(&ground, sizeof ground);
  ground.center.y = -0.5;
  ground.size = (lope_vec3){20, 1, 20};
  check(world, lope_collider_add_box(world, &ground, NULL));
  return world;
}

// Asks the function on top of the host's stack how far to push the stick.
static float steer(lua_State *lua, double metres_walked) {
  lua_pushvalue(lua, -1);
  lua_pushnumber(lua, metres_walked);
  if (lua_pcall(lua, 1, 1, 0)) fail(lua_tostring(lua, -1));
  float forward = (float)lua_tonumber(lua, -1);
  lua_pop(lua, 1);
  return forward;
}

int main(void) {
  lua_State *lua = luaL_newstate();
  if (!lua) fail("out of memory");
  luaL_openlibs(lua);
  if (luaL_dostring(lua, host_script)) fail(lua_tostring(lua, -1));

  lope_world *world = make_world();
  lope_character_def spawn;
  lope_character_def_init(&spawn, sizeof spawn);
  lope_character guard;
  check(world, lope_character_spawn(world, &spawn, &guard));

  lope_snapshot now = {0};
  for (int tick = 0; tick < 300; tick++) {
    lope_command command = {.forward = steer(lua, -now.position.z)};
    check(world, lope_character_command(world, guard, &command));
    check(world, lope_world_step(world, 1));
    check(world, lope_character_snapshot(world, guard, &now, sizeof now));
  }

  lua_getglobal(lua, "_VERSION");
  printf("steered by %s, the guard walked %.1f m\n", lua_tostring(lua, -1), -now.position.z);
  lope_world_destroy(world);
  lua_close(lua);
  return EXIT_SUCCESS;
}
