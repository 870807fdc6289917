// The methods of `c` that draw. They check and charge alike whether or not anyone looks, so that looking changes
// nothing.
#include "character/canvas.h"
#include "sandbox/library/library.h"
#include "script/view.h"

#define SHAPE_WORK 10

static const char *const color_names[] = {"blue", "green", "orange", "purple", "red", "white", "yellow"};
static const uint32_t colors[] = {0x4da6ff, 0x4dd966, 0xff9933, 0xc878ff, 0xff4d4d, 0xffffff, 0xffe14d};
static const names known_colors = {color_names, sizeof color_names / sizeof *color_names};
#define USUAL_COLOR 0xffe14d

static uint32_t check_color(lua_State *L, int index) {
  if (lua_isnoneornil(L, index)) return USUAL_COLOR;
  if (lua_type(L, index) != LUA_TSTRING) return (uint32_t)view_check_number(L, index, "a color", 0, 0xffffff);
  int found = names_find(known_colors, lua_tostring(L, index));
  return found != NAMES_NONE ? colors[found]
                             : (uint32_t)sandbox_unknown(L, "color", known_colors, lua_tostring(L, index));
}

static int draw(lua_State *L, lope_debug_kind kind) {
  const actor *a = view_actor(L, SHAPE_WORK);
  lope_debug_shape shape = {kind, LOPE_DEBUG_RULES, check_color(L, kind == LOPE_DEBUG_POINT ? 3 : 4)};
  shape.from = view_check_world_place(L, a, 2, "the place to draw at");
  shape.to = kind == LOPE_DEBUG_LINE ? view_check_world_place(L, a, 3, "a line's end") : shape.from;
  if (kind == LOPE_DEBUG_LABEL) {
    luaL_checkany(L, 3);
    shape.text = library_push_text(L, 3, NULL);
  }
  if (a->canvas) canvas_add(a->canvas, shape);
  return 0;
}

static int view_draw_line(lua_State *L) { return draw(L, LOPE_DEBUG_LINE); }
static int view_draw_point(lua_State *L) { return draw(L, LOPE_DEBUG_POINT); }
static int view_draw_label(lua_State *L) { return draw(L, LOPE_DEBUG_LABEL); }

const luaL_Reg view_drawing[] = {
    {"draw_label", view_draw_label}, {"draw_line", view_draw_line}, {"draw_point", view_draw_point}, {NULL, NULL}};
