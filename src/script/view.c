// The fields of `c`, and the way from `c` to its methods.
#include "script/view.h"

#include "base/maths.h"
#include "base/vec.h"
#include "motor/contacts.h"
#include "motor/motor.h"
#include "sandbox/library/library.h"

#define FIELD_WORK 6
#define CONTACTS_WORK 800
#define PRINT_WORK 100

static const luaL_Reg *const method_lists[] = {view_actions, view_drawing, view_ledge,
                                               view_paths,   view_queries, view_things};

// clang-format off
#define FIELDS(X) \
  X(position) X(velocity) X(facing) X(forward) X(right) X(up) X(aim) X(eye) X(wish) X(ground) X(wall) X(height) \
  X(radius) X(immersion) X(yaw) X(pitch) X(speed) X(gait) X(gait_speed) X(stick) X(gravity) X(phase) X(vars) \
  X(contacts) X(own_up)
// clang-format on
#define AS_CONSTANT(name) FIELD_##name,
#define AS_NAME(name) #name,
typedef enum field { FIELDS(AS_CONSTANT) FIELD_COUNT } field;
static const char *const field_names[] = {FIELDS(AS_NAME)};

// The actor behind the `c` or `c.vars` at index 1.
static actor *current_actor(lua_State *L, int64_t work, bool *is_vars) {
  sandbox *box = sandbox_of(L);
  void *token = lua_touserdata(L, 1);
  *is_vars = (uintptr_t)token & 1;
  if (!box->frame || token != sandbox_token(box->frame, *is_vars)) {
    if (!lua_islightuserdata(L, 1)) sandbox_error(L, "call the methods of `c` with a colon, as in c:has_tag(name)");
    sandbox_error(L, "this `c` was kept from another call: `c` is valid only in the call that it was passed to (keep "
                     "values in c.vars)");
    return NULL;
  }
  sandbox_spend(box, work);
  return box->frame->def->subject;
}

actor *view_actor(lua_State *L, int64_t work) {
  bool is_vars;
  return current_actor(L, work, &is_vars);
}

// ---- Fields

static void push_direction(lua_State *L, vec3s direction) { vector_push(L, vec_widen(direction)); }

static void push_ground(lua_State *L, const actor *a) {
  const solver_body *body = &a->c->body;
  if (body->grounded)
    view_push_contact(L, a, body->position, vec_widen(body->ground_normal),
                      (lope_thing){LOPE_HANDLE_COLLIDER, body->ground}, actor_ground_surface(a));
  else
    lua_pushnil(L);
}

static void push_wall(lua_State *L, const character *c) {
  if (character_senses(c, RULESET_BLOCKED))
    push_direction(L, c->wall_normal);
  else
    lua_pushnil(L);
}

static void push_contacts(lua_State *L, const actor *a) {
  lope_contact contacts[LOPE_MAX_CONTACTS];
  sandbox_charge(L, CONTACTS_WORK);
  size_t count = contacts_list(a, contacts);
  lua_createtable(L, (int)count, 0);
  for (size_t i = 0; i < count; i++) {
    const lope_contact *contact = &contacts[i];
    uint32_t other = contact->character.id;
    view_push_contact(L, a, contact->position, contact->normal,
                      other ? (lope_thing){LOPE_HANDLE_CHARACTER, other}
                            : (lope_thing){LOPE_HANDLE_COLLIDER, contact->collider.id},
                      contact->surface);
    view_set_number(L, "speed", contact->speed);
    if (other) {
      lua_pushinteger(L, other);
      lua_setfield(L, -2, "character");
    }
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
}

static void push_stick(lua_State *L, const character *c) {
  lope_vec3 stick = {c->mirrored ? 0 - c->input.right : c->input.right, c->input.forward, 0};
  double length = point_length(stick);
  vector_push(L, length > 1 ? point_scale(stick, 1 / length) : stick);
}

static void push_field(lua_State *L, const actor *a, field which) {
  const character *c = a->c;
  switch (which) {
  case FIELD_position: vector_push(L, c->body.position); break;
  case FIELD_velocity: push_direction(L, c->body.velocity); break;
  case FIELD_facing: lua_pushnumber(L, c->facing); break;
  case FIELD_forward: push_direction(L, body_forward(c->facing)); break;
  case FIELD_right: push_direction(L, body_right_of(body_forward(c->facing))); break;
  case FIELD_up: vector_push(L, (lope_vec3){0, 1, 0}); break;
  case FIELD_own_up: view_push_from_world(L, a, up_own(c)); break;
  case FIELD_aim: push_direction(L, body_aim(c)); break;
  case FIELD_eye: vector_push(L, point_offset(c->body.position, vec_new(0, body_eye_height(c), 0))); break;
  case FIELD_wish: push_direction(L, a->wish); break;
  case FIELD_ground: push_ground(L, a); break;
  case FIELD_wall: push_wall(L, c); break;
  case FIELD_contacts: push_contacts(L, a); break;
  case FIELD_height: lua_pushnumber(L, c->height); break;
  case FIELD_radius: lua_pushnumber(L, c->radius); break;
  case FIELD_immersion: lua_pushnumber(L, c->immersion); break;
  case FIELD_yaw: lua_pushnumber(L, c->input.yaw); break;
  case FIELD_pitch: lua_pushnumber(L, c->input.pitch); break;
  case FIELD_speed: lua_pushnumber(L, vec_flat_length(c->body.velocity)); break;
  case FIELD_gait: lua_pushstring(L, ruleset_name(a->rules, RULESET_GAIT, c->gait.current)); break;
  case FIELD_gait_speed: lua_pushnumber(L, c->gait.speed); break;
  case FIELD_stick: push_stick(L, c); break;
  case FIELD_gravity: lua_pushnumber(L, scales_movement(a, &(lope_movement_def){0})->gravity); break;
  case FIELD_phase: lua_pushnumber(L, motor_phase(c, a->rules)); break;
  case FIELD_vars:
  case FIELD_COUNT: lua_pushlightuserdata(L, sandbox_token(sandbox_of(L)->frame, true)); break;
  }
}

// Pushes the method that the key at index 2 names and returns FIELD_COUNT, or returns its field.
static field find_member(lua_State *L) {
  lua_pushvalue(L, 2);
  int type = lua_rawget(L, lua_upvalueindex(1));
  if (type == LUA_TNIL) library_unknown_key(L, "member of c", lua_upvalueindex(1));
  return type == LUA_TNUMBER ? (field)lua_tointeger(L, -1) : FIELD_COUNT;
}

static int view_index(lua_State *L) {
  bool is_vars;
  const actor *a = current_actor(L, FIELD_WORK, &is_vars);
  if (is_vars) return view_read_var(L, a);
  field which = find_member(L);
  if (which != FIELD_COUNT) push_field(L, a, which);
  return 1;
}

// A yaw, or a direction to face. One that is straight up or down leaves the facing alone.
static void write_facing(lua_State *L, actor *a) {
  if (!vector_test(L, 3)) {
    body_set_facing(a, maths_wrap_angle(view_check_number(L, 3, "c.facing", -HUGE_VAL, HUGE_VAL)));
    return;
  }
  lope_vec3 toward = view_check_vector(L, 3, "c.facing", HUGE_VAL);
  if (toward.x != 0 || toward.z != 0) body_set_facing(a, maths_atan2(0 - toward.x, 0 - toward.z));
}

static void write_wish(lua_State *L, actor *a) {
  lope_vec3 wish = view_check_vector(L, 3, "c.wish", LOPE_MAX_COORDINATE);
  wish.y = 0;
  double length = point_length(wish);
  a->wish = vec_narrow(length > 1 ? point_scale(wish, 1 / length) : wish);
}

static void write_up(lua_State *L, actor *a) {
  lope_vec3 up = view_check_vector(L, 3, "c.up", HUGE_VAL);
  if (collide_check_up(&up, NULL)) sandbox_error(L, "c.up must be a direction, not a vector of no length");
  up = up_to_world(a->c, up);
  collide_check_up(&up, NULL); // which rids it of the turn's rounding
  up_give(a->c, up);
}

static int view_assign(lua_State *L) {
  bool is_vars;
  actor *a = current_actor(L, 2 * FIELD_WORK, &is_vars);
  if (is_vars) return view_write_var(L, a);
  switch (find_member(L)) {
  case FIELD_velocity: body_set_velocity(a, vec_narrow(view_check_vector(L, 3, "c.velocity", LOPE_MAX_SPEED))); break;
  case FIELD_facing: write_facing(L, a); break;
  case FIELD_wish: write_wish(L, a); break;
  case FIELD_up: write_up(L, a); break;
  case FIELD_phase: motor_set_phase(a, view_check_number(L, 3, "c.phase", -HUGE_VAL, HUGE_VAL)); break;
  case FIELD_position: return sandbox_error(L, "c.position is read-only: set c.velocity, or call c:move(delta)");
  default:
    return sandbox_error(L, "c.%s is read-only: a rule can write velocity, facing, wish, up, phase and vars.NAME",
                         lua_tostring(L, 2));
  }
  return 0;
}

// ---- Opening

static int view_print(lua_State *L) {
  const sandbox_frame *frame = sandbox_of(L)->frame;
  if (!frame) return 0;
  char line[1024];
  text out = text_in(line, sizeof line);
  for (int i = 1, count = lua_gettop(L); i <= count; i++) {
    sandbox_charge(L, PRINT_WORK);
    text_add(&out, "%s%.1024s", i > 1 ? "\t" : "", library_push_text(L, i, NULL));
    lua_pop(L, 1);
  }
  actor_emit(frame->def->subject, (lope_event){.type = LOPE_EVENT_NOTIFY, .name = "print", .message = line});
  return 0;
}

void view_open(lua_State *L) {
  static const luaL_Reg accessors[] = {{"__index", view_index}, {"__newindex", view_assign}, {NULL, NULL}};
  lua_register(L, "print", view_print);
  view_open_values(L);
  view_open_things(L);
  lua_pushlightuserdata(L, NULL);
  library_new_metatable(L, "character");
  lua_newtable(L);
  for (int i = 0; i < FIELD_COUNT; i++) {
    lua_pushinteger(L, i);
    lua_setfield(L, -2, field_names[i]);
  }
  for (size_t i = 0; i < sizeof method_lists / sizeof *method_lists; i++) luaL_setfuncs(L, method_lists[i], 0);
  luaL_setfuncs(L, accessors, 1);
  lua_setmetatable(L, -2);
  lua_pop(L, 1);
}
