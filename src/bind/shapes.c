// The lists that shapes are made of: vertices, surfaces, heights and cells.
#include <math.h>
#include <string.h>

#include "bind/bind.h"

// With `holes`, `false` reads as LOPE_HOLE.
static double *read_numbers(lua_State *L, int index, const char *what, bool holes, size_t *count) {
  *count = bind_list(L, index, what);
  double *numbers = bind_scratch(L, *count, sizeof *numbers);
  for (size_t i = 0; i < *count; i++) {
    lua_rawgeti(L, index, (int)i + 1);
    numbers[i] = lua_tonumber(L, -1);
    if (holes && lua_isboolean(L, -1) && !lua_toboolean(L, -1)) {
      numbers[i] = LOPE_HOLE;
    } else if (lua_type(L, -1) != LUA_TNUMBER || !isfinite(numbers[i])) {
      int item = lua_gettop(L);
      bind_number(L, item, lua_pushfstring(L, "%s[%d]", what, (int)i + 1));
    }
    lua_pop(L, 1);
  }
  return numbers;
}

static const double *read_triples(lua_State *L, int index, const char *what, size_t *triples) {
  size_t count;
  const double *numbers = read_numbers(L, index, what, false, &count);
  if (count % 3) bind_raise(L, "\"%s\" must hold its numbers in threes (got %zu)", what, count);
  *triples = count / 3;
  return numbers;
}

// ---- Meshes and hulls

void bind_to_mesh_def_vertices(lua_State *L, int index, const char *what, void *mesh) {
  lope_mesh_def *def = mesh;
  def->vertices = read_triples(L, index, what, &def->vertex_count);
}

void bind_to_mesh_def_indices(lua_State *L, int index, const char *what, void *mesh) {
  lope_mesh_def *def = mesh;
  const double *numbers = read_triples(L, index, what, &def->triangle_count);
  uint32_t *indices = bind_scratch(L, def->triangle_count, 3 * sizeof *indices);
  for (size_t i = 0; i < def->triangle_count * 3; i++) {
    if (numbers[i] < 1 || numbers[i] > (double)def->vertex_count || numbers[i] != floor(numbers[i]))
      bind_raise(L, "\"indices[%zu]\" must be a vertex's number, from 1 to %zu (got %.14g)", i + 1, def->vertex_count,
                 numbers[i]);
    indices[i] = (uint32_t)numbers[i] - 1;
  }
  def->indices = indices;
}

void bind_to_convex_def_points(lua_State *L, int index, const char *what, void *convex) {
  lope_convex_def *def = convex;
  def->points = read_triples(L, index, what, &def->point_count);
}

// ---- Surfaces

// Moves what is on the stack above a table into that table, where it lives on.
static void keep_in(lua_State *L, int table) {
  while (lua_gettop(L) > table) {
    lua_pushboolean(L, true);
    if (lua_isnil(L, -2))
      lua_pop(L, 2);
    else
      lua_rawset(L, table);
  }
}

void bind_to_surfaces(lua_State *L, int index, const char *what, void *field) {
  size_t count = bind_list(L, index, what);
  lope_tags *surfaces = bind_scratch(L, count, sizeof *surfaces);
  lua_newtable(L);
  for (int kept = lua_gettop(L), i = 0; i < (int)count; keep_in(L, kept), i++) {
    const char *name = lua_pushfstring(L, "%s[%d]", what, i + 1);
    lua_rawgeti(L, index, i + 1);
    surfaces[i].names = bind_strings(L, -1, name, &surfaces[i].count);
  }
  *(const lope_tags **)field = surfaces;
  memcpy((char *)field + sizeof(void *), &count, sizeof count);
}

static const uint32_t *read_surface_of(lua_State *L, int index, const char *what, size_t wanted, const char *of,
                                       size_t surfaces) {
  size_t count;
  const double *numbers = read_numbers(L, index, what, true, &count);
  if (count != wanted)
    bind_raise(L, "\"%s\" must have a number for each of the %zu %s (got %zu)", what, wanted, of, count);
  uint32_t *surface_of = bind_scratch(L, count, sizeof *surface_of);
  for (size_t i = 0; i < count; i++) {
    double number = numbers[i] == LOPE_HOLE ? 0 : numbers[i];
    if (number < 0 || number > (double)surfaces || number != floor(number))
      bind_raise(L, "\"%s[%zu]\" must be a surface's number, from 1 to %zu, or 0 for none (got %.14g)", what, i + 1,
                 surfaces, number);
    surface_of[i] = (uint32_t)number;
  }
  return surface_of;
}

void bind_to_mesh_def_surface_of(lua_State *L, int index, const char *what, void *mesh) {
  lope_mesh_def *def = mesh;
  def->surface_of = read_surface_of(L, index, what, def->triangle_count, "triangles", def->surface_count);
}

// ---- Heightfields

void bind_to_heightfield_def_heights(lua_State *L, int index, const char *what, void *field) {
  lope_heightfield_def *def = field;
  def->heights = read_numbers(L, index, what, true, &def->height_count);
}

void bind_to_heightfield_def_surface_of(lua_State *L, int index, const char *what, void *field) {
  lope_heightfield_def *def = field;
  if (!def->columns || def->height_count < def->columns || def->height_count % def->columns)
    return; // the core says why
  size_t cells = (def->columns - 1) * (def->height_count / def->columns - 1);
  def->surface_of = read_surface_of(L, index, what, cells, "cells", def->surface_count);
}

int bind_collider_height(lua_State *L) {
  lope_collider self = bind_collider(L);
  uint32_t column = bind_count(L, 2, "column"), row = bind_count(L, 3, "row");
  double height;
  bind_check(L, lope_collider_height(bind_core(L), self, column, row, &height));
  if (height == LOPE_HOLE)
    lua_pushboolean(L, false);
  else
    lua_pushnumber(L, height);
  return 1;
}

int bind_collider_set_heights(lua_State *L) {
  lope_collider self = bind_collider(L);
  uint32_t column = bind_count(L, 2, "column"), row = bind_count(L, 3, "row"), columns = bind_count(L, 4, "columns");
  size_t count;
  const double *heights = read_numbers(L, 5, "heights", true, &count);
  return bind_check(L, lope_collider_set_heights(bind_core(L), self, column, row, columns, heights, count));
}

// ---- Grids

void bind_to_grid_def_count(lua_State *L, int index, const char *what, void *grid) {
  lope_vec3 count = bind_vec3(L, index, what);
  const double along[] = {count.x, count.y, count.z};
  for (int axis = 0; axis < 3; axis++) {
    lua_pushnumber(L, along[axis]);
    ((lope_grid_def *)grid)->count[axis] = bind_count(L, lua_gettop(L), what);
  }
}

static void to_boxes(lua_State *L, int index, const char *what, void *field) {
  static const bind_option fields[] = {
      BIND_OPTION(lope_cell_box, min, vec3), BIND_OPTION(lope_cell_box, max, vec3), {0}};
  lope_cell_kind *kind = field;
  kind->box_count = bind_list(L, index, what);
  lope_cell_box *boxes = bind_scratch(L, kind->box_count, sizeof *boxes);
  for (int top = lua_gettop(L), i = 0; i < (int)kind->box_count; lua_settop(L, top), i++) {
    lua_rawgeti(L, index, i + 1);
    if (!lua_istable(L, -1)) bind_wrong_type(L, top + 1, "a box", "a table");
    boxes[i] = (lope_cell_box){.max = {1, 1, 1}};
    bind_options(L, top + 1, fields, &boxes[i]);
  }
  kind->boxes = boxes;
}

void bind_to_grid_def_kinds(lua_State *L, int index, const char *what, void *grid) {
  static const bind_option fields[] = {
      BIND_OPTION(lope_cell_kind, tags, strings),    {"boxes", to_boxes, 0},
      BIND_OPTION(lope_cell_kind, one_way, boolean), BIND_OPTION(lope_cell_kind, water, boolean),
      BIND_OPTION(lope_cell_kind, ladder, boolean),  {0}};
  lope_grid_def *def = grid;
  def->kind_count = bind_list(L, index, what);
  lope_cell_kind *kinds = bind_scratch(L, def->kind_count, sizeof *kinds);
  lua_newtable(L);
  for (int kept = lua_gettop(L), i = 0; i < (int)def->kind_count; keep_in(L, kept), i++) {
    lua_rawgeti(L, index, i + 1);
    if (!lua_istable(L, -1)) bind_wrong_type(L, kept + 1, lua_pushfstring(L, "%s[%d]", what, i + 1), "a table");
    kinds[i] = (lope_cell_kind){0};
    bind_options(L, kept + 1, fields, &kinds[i]);
  }
  def->kinds = kinds;
}

static const void *read_cells(lua_State *L, int index, size_t *count) {
  if (lua_type(L, index) == LUA_TSTRING) return lua_tolstring(L, index, count);
  *count = bind_list(L, index, "kinds");
  uint8_t *kinds = bind_scratch(L, *count, 1);
  for (size_t i = 0; i < *count; i++) {
    lua_rawgeti(L, index, (int)i + 1);
    double kind = lua_type(L, -1) == LUA_TNUMBER ? lua_tonumber(L, -1) : -1;
    if (!(kind >= 0 && kind <= UINT8_MAX) || kind != (uint8_t)kind)
      bind_raise(L, "\"kinds[%zu]\" must be a kind's number, or 0 for an empty cell (got %s)", i + 1,
                 lua_type(L, -1) == LUA_TNUMBER ? lua_tostring(L, -1) : luaL_typename(L, -1));
    kinds[i] = (uint8_t)kind;
    lua_pop(L, 1);
  }
  return kinds;
}

int bind_collider_set_cells(lua_State *L) {
  lope_collider self = bind_collider(L);
  size_t count;
  const void *kinds = read_cells(L, 2, &count);
  return bind_check(L, lope_collider_set_cells(bind_core(L), self, kinds, count));
}
