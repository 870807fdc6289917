// Vectors as Lua's own objects. A rule makes and drops a handful in each call, so this file reaches into Lua to make
// them, to add and scale them without a call, and to take them back without the collector.
#include <lgc.h>
#include <lstate.h>

#include "base/vec.h"
#include "sandbox/state.h"
#include "sandbox/vector.h"

#define MOST_SPARE 1024
#define EARLY_KILOBYTES 4

#if LUA_VERSION_RELEASE_NUM >= 50405
#define SLOT(place) ((place).p)
#else
#define SLOT(place) (place)
#endif

static lope_vec3 *value_of(Udata *object) { return (lope_vec3 *)(void *)((char *)object + udatamemoffset(0)); }

static const lope_vec3 *as_vector(const sandbox *box, const TValue *value) {
  return ttisfulluserdata(value) && uvalue(value)->metatable == box->vectors.metatable ? value_of(uvalue(value)) : NULL;
}

const lope_vec3 *vector_test(lua_State *L, int index) {
  StkId slot = (index > 0 ? SLOT(L->ci->func) : SLOT(L->top)) + index;
  return slot < SLOT(L->top) ? as_vector(sandbox_of(L), s2v(slot)) : NULL;
}

// Makes a spare one new again, as `luaC_newobj` would, and for the same work.
static void reuse(lua_State *L, StkId slot, lope_vec3 value) {
  sandbox *box = sandbox_of(L);
  GCObject *object = box->vectors.spare;
  box->vectors.spare = object->next;
  box->vectors.spare_count--;
  box->vectors.made++;
  box->work_left -= SANDBOX_OBJECT_WORK;
  object->marked = luaC_white(G(L));
  object->next = G(L)->allgc;
  G(L)->allgc = object;
  *value_of(gco2u(object)) = value;
  setuvalue(L, s2v(slot), gco2u(object));
}

void vector_push(lua_State *L, lope_vec3 value) {
  sandbox_vectors *all = &sandbox_of(L)->vectors;
  if (all->spare) {
    reuse(L, SLOT(L->top)++, value);
    return;
  }
  *(lope_vec3 *)lua_newuserdatauv(L, sizeof value, 0) = value;
  lua_rawgeti(L, LUA_REGISTRYINDEX, all->reference);
  lua_setmetatable(L, -2);
  all->made++;
}

// ---- Taking them back

// The generational collector already notes each store of a young object in an old one. So while all that outlived its
// last run is old, and it has no such note, nothing but the stack can hold what is young.
static bool nothing_young_is_kept(const global_State *g) {
  return g->gckind == KGC_GEN && g->survival == g->reallyold && !g->gray && g->grayagain == obj2gco(g->mainthread) &&
         !g->mainthread->gclist;
}

void vector_end_call(sandbox *box) {
  global_State *g = G(box->L);
  sandbox_vectors *all = &box->vectors;
  // A table that the call made is left to the collector, and so must be the vectors that it may hold.
  bool unheld = all->made && !box->made_object && nothing_young_is_kept(g);
  for (; unheld && all->made && all->spare_count < MOST_SPARE; all->made--, all->spare_count++) {
    GCObject *newest = g->allgc;
    if (!iswhite(newest) || newest->tt != LUA_VUSERDATA || gco2u(newest)->metatable != all->metatable) break;
    g->allgc = newest->next;
    newest->next = all->spare;
    all->spare = newest;
  }
  // A collection that is nearly due is better done now, when no call's values would outlive it.
  if (g->GCdebt > -EARLY_KILOBYTES * 1024) lua_gc(box->L, LUA_GCSTEP, EARLY_KILOBYTES);
}

// ---- What Lua calls for arithmetic on anything but two numbers. lua_config.h puts these in place of its own.

void sandbox_arithmetic(lua_State *L, const TValue *first, const TValue *second, StkId result, TMS event);
void sandbox_arithmetic_constant(lua_State *L, const TValue *value, const TValue *constant, int flip, StkId result,
                                 TMS event);

// The common cases give what the metamethods in vector.c would.
void sandbox_arithmetic(lua_State *L, const TValue *first, const TValue *second, StkId result, TMS event) {
  const sandbox *box = sandbox_of(L);
  const lope_vec3 *a = as_vector(box, first), *b = as_vector(box, second);
  bool ready = box->vectors.spare != NULL;
  if (ready && a && b && event == TM_ADD)
    reuse(L, result, point_add(*a, *b));
  else if (ready && a && b && event == TM_SUB)
    reuse(L, result, point_sub(*a, *b));
  else if (ready && a && event == TM_MUL && ttisnumber(second))
    reuse(L, result, point_scale(*a, nvalue(second)));
  else if (ready && b && event == TM_MUL && ttisnumber(first))
    reuse(L, result, point_scale(*b, nvalue(first)));
  else
    luaT_trybinTM(L, first, second, result, event);
}

void sandbox_arithmetic_constant(lua_State *L, const TValue *value, const TValue *constant, int flip, StkId result,
                                 TMS event) {
  sandbox_arithmetic(L, flip ? constant : value, flip ? value : constant, result, event);
}
