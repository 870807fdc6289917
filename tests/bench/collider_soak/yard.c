// A seeded yard with every kind of collider in it.
#include "collider_soak/yard.h"

#include <stdio.h>
#include <stdlib.h>

#include "support/shapes.h"

#define HIGHEST_METRES 3 // of a peak, over the swell of the terrain
#define GROUNDS 3        // the first things: the terrain, and two grids that adjoin. The ship comes next.

static const lope_vec3 UP = {0, 1, 0}, ORIGIN = {0, 0, 0};
static const lope_quat UNTURNED = {0, 0, 0, 1};

void yard_check(const yard *y, lope_status status) {
  if (!status) return;
  puts(lope_world_error(y->world)->message);
  exit(EXIT_FAILURE);
}

double yard_random(yard *y, double low, double high) { return shapes_random(&y->random, low, high); }

static int pick(yard *y, int count) { return (int)yard_random(y, 0, count); }

static lope_vec3 random_size(yard *y, double low, double high) {
  double middle = (low + high) / 2;
  return point_add(shapes_point(&y->random, high - middle), (lope_vec3){middle, middle, middle});
}

// ---- Shapes. Each is added at the origin, with its measures divided by `scale`.

static void add_round(yard *y, solid *s, lope_vec3 *scale, lope_collider *made) {
  if (s->shape != LOPE_SHAPE_SPHERE) s->half.z = s->half.x, scale->z = scale->x;
  if (s->shape == LOPE_SHAPE_CAPSULE) s->half.y += s->half.x, scale->y = scale->x;
  if (s->shape == LOPE_SHAPE_SPHERE) s->half = point_scale(*scale, s->half.x / scale->x);
  lope_capsule_def def = {sizeof def, ORIGIN, s->half.x / scale->x, 2 * s->half.y / scale->y, UNTURNED};
  lope_sphere_def ball = {sizeof ball, ORIGIN, def.radius, UNTURNED};
  yard_check(y, s->shape == LOPE_SHAPE_SPHERE    ? lope_collider_add_sphere(y->world, &ball, made)
                : s->shape == LOPE_SHAPE_CAPSULE ? lope_collider_add_capsule(y->world, &def, made)
                                                 : lope_collider_add_cylinder(y->world, &def, made));
}

// A hull is an octahedron with uneven arms, and a mesh is the upper half of one.
static void add_facets(yard *y, solid *s, lope_vec3 scale, lope_collider *made) {
  lope_vec3 high = s->half, low = point_times(high, random_size(y, -1, -0.3)), given[SOLID_TRIANGLES + 1][3];
  uint32_t indices[SOLID_TRIANGLES][3];
  s->triangle_count = s->shape == LOPE_SHAPE_MESH ? 4 : 8;
  for (int i = 0; i < SOLID_TRIANGLES; i++) {
    const lope_vec3 corners[] = {
        {i & 1 ? low.x : high.x, 0, 0}, {0, i & 4 ? low.y : high.y, 0}, {0, 0, i & 2 ? low.z : high.z}};
    for (int k = 0; k < 3; k++) {
      given[i][k] = point_over(s->triangles[i][k] = corners[k], scale);
      given[SOLID_TRIANGLES][k] = point_scale(given[i][k], 0.5);
      indices[i][k] = (uint32_t)(3 * i + k);
    }
  }
  size_t count = sizeof given / sizeof **given;
  lope_mesh_def mesh = {sizeof mesh, (double *)given, count, indices[0], 4, ORIGIN, UNTURNED};
  lope_convex_def hull = {sizeof hull, (double *)given, count, ORIGIN, UNTURNED};
  yard_check(y, s->shape == LOPE_SHAPE_MESH ? lope_collider_add_mesh(y->world, &mesh, made)
                                            : lope_collider_add_convex(y->world, &hull, made));
}

static double random_height(yard *y) {
  return yard_chance(y, 0.004) ? LOPE_HOLE : yard_random(y, 0, yard_chance(y, 0.03) ? HIGHEST_METRES : 0.3);
}

// Its heights are not scaled, so that edits need not be.
static void add_terrain(yard *y, solid *s, lope_vec3 *scale, lope_collider *made) {
  double heights[SOLID_SIDE * SOLID_SIDE], *next = heights, spacing = 2 * s->half.x / scale->x;
  scale->y = 1;
  scale->z = 2 * s->half.z / spacing;
  for (int row = 0; row < s->count[2]; row++)
    for (int column = 0; column < s->count[0]; column++)
      *next++ = s->heights[row][column] = random_height(y) + sin(0.3 * column) * sin(0.4 * row);
  lope_heightfield_def def = {sizeof def, ORIGIN, spacing, (uint32_t)s->count[0], heights, (size_t)(next - heights),
                              UNTURNED};
  yard_check(y, lope_collider_add_heightfield(y->world, &def, made));
}

static uint8_t random_cell(yard *y, int under) {
  if (under >= CELL_WATER && yard_chance(y, 0.6)) return (uint8_t)under;
  return (uint8_t)(yard_chance(y, under == CELL_FULL ? 0.35 : 0.93) ? CELL_EMPTY
                   : yard_chance(y, 0.4)                            ? CELL_FULL
                                                                    : pick(y, CELL_KINDS));
}

static void add_cells(yard *y, solid *s, lope_vec3 scale, lope_collider *made) {
  static const char *const veil = "Veil";
  static const lope_cell_kind kinds[] = {{0},
                                         {.boxes = &solid_slab, .box_count = 1},
                                         {.boxes = solid_stair, .box_count = 2},
                                         {.one_way = true},
                                         {.water = true},
                                         {.ladder = true},
                                         {&veil, 1}};
  lope_grid_def def = {sizeof def,     ORIGIN,         point_over(point_scale(s->half, 2), scale),
                       .kinds = kinds, CELL_KINDS - 1, UNTURNED};
  for (int axis = 0; axis < 3; axis++) def.count[axis] = (uint32_t)s->count[axis];
  yard_check(y, lope_collider_add_grid(y->world, &def, made));
  for (uint32_t z = 0; z < def.count[2]; z++)
    for (uint32_t x = 0; x < def.count[0]; x++)
      for (uint32_t up = 0; up < def.count[1]; up++) {
        s->cells[z][up][x] = up ? random_cell(y, s->cells[z][up - 1][x]) : CELL_FULL;
        yard_check(y, lope_collider_set_cell(y->world, *made, x, up, z, s->cells[z][up][x]));
      }
}

// ---- Things

static lope_pose in_world(const yard *y, const yard_thing *t, lope_pose own) {
  return solid_compose(t->parent ? t->parent->solid.pose : y->frame, own);
}

// Each is an instance of a collider that is then removed, and half of them are scaled.
static yard_thing *add(yard *y, yard_thing wanted, lope_vec3 surface_velocity) {
  static const char *const tags[] = {"Surface.Ice", "Surface.Mud", "Surface.Bounce", "Hazard", "Team.Enemy"};
  yard_thing *t = &y->things[y->count++];
  *t = wanted;
  solid *s = &t->solid;
  lope_instance_def def = {sizeof def, .scale = {1, 1, 1}, .one_way = s->one_way, .surface_velocity = surface_velocity};
  def.mass = t->mass;
  if (yard_chance(y, 0.5)) def.scale = random_size(y, 0.6, 1.8);
  lope_box_def box = {sizeof box, ORIGIN, point_over(point_scale(s->half, 2), def.scale), UNTURNED};
  switch (s->shape) {
  case LOPE_SHAPE_BOX: yard_check(y, lope_collider_add_box(y->world, &box, &def.of)); break;
  case LOPE_SHAPE_MESH:
  case LOPE_SHAPE_CONVEX: add_facets(y, s, def.scale, &def.of); break;
  case LOPE_SHAPE_HEIGHTFIELD: add_terrain(y, s, &def.scale, &def.of); break;
  case LOPE_SHAPE_GRID: add_cells(y, s, def.scale, &def.of); break;
  default: add_round(y, s, &def.scale, &def.of);
  }
  solid_measure(s, HIGHEST_METRES + 1);
  s->pose = in_world(y, t, t->home);
  if (t->parent) def.parent = t->parent->collider;
  def.position = (t->parent ? t->home : s->pose).position;
  def.rotation = (t->parent ? t->home : s->pose).rotation;
  def.tags = &tags[pick(y, sizeof tags / sizeof *tags)];
  def.tag_count = y->count > GROUNDS && yard_chance(y, 0.3);
  t->carries = t->rate > 0 || point_length(surface_velocity) > 0 || (t->parent && t->parent->carries);
  yard_check(y, lope_collider_add_instance(y->world, &def, &t->collider));
  yard_check(y, lope_collider_remove(y->world, def.of));
  return t;
}

static lope_quat random_turn(yard *y, bool level) {
  lope_vec3 axis = level ? UP : shapes_point(&y->random, 1);
  return yard_chance(y, 0.2) ? UNTURNED : solid_rotation(axis, yard_random(y, -VEC_PI, VEC_PI));
}

static yard_thing *add_prop(yard *y, lope_shape shape, const yard_thing *parent, double spread, double mass) {
  yard_thing t = {{shape, yard_chance(y, 0.15), .half = random_size(y, 0.15, 1.8)}, .parent = parent, .mass = mass};
  bool level = yard_chance(y, 0.5), has_cells = shape == LOPE_SHAPE_GRID || shape == LOPE_SHAPE_HEIGHTFIELD;
  if (has_cells) t.solid.half = random_size(y, 0.2, 0.6);
  for (int axis = 0; has_cells && axis < 3; axis++) t.solid.count[axis] = 2 + pick(y, 3);
  t.home.position = shapes_point(&y->random, spread);
  t.home.position.y = yard_random(y, 0, 2.5);
  t.home.rotation = random_turn(y, level);
  if (yard_chance(y, 0.3)) {
    t.swing = point_times(shapes_point(&y->random, 3), (lope_vec3){1, 0.5, 1});
    t.axis = level ? UP : shapes_point(&y->random, 1);
    t.rate = yard_random(y, 0.2, yard_chance(y, 0.1) ? 8 : 1.5);
    t.spin = yard_random(y, -1.5, 1.5);
  }
  return add(y, t, yard_chance(y, 0.15) ? shapes_point(&y->random, 4) : ORIGIN);
}

// It sails to and fro over the yard, with a pool, a ladder, and props that have children of their own.
static void add_ship(yard *y) {
  yard_thing hull = {{LOPE_SHAPE_BOX, .half = {4, 0.3, 4}},
                     .home = {{0, 6, 0}, UNTURNED},
                     .swing = {9, 0.5, 6},
                     .axis = {0.2, 1, 0.2},
                     .rate = 0.5,
                     .spin = 0.7,
                     .rocks = true};
  const yard_thing *ship = add(y, hull, ORIGIN);
  lope_volume_def pool = {sizeof pool, {2, 1.5, 2}, {3, 2.4, 3}, true, .rotation = UNTURNED, .parent = ship->collider};
  lope_ladder_def mast = {sizeof mast, {-2, 0.3, -2}, 4, 0, 1.5, ship->collider};
  yard_check(y, lope_volume_add(y->world, &pool, NULL));
  yard_check(y, lope_ladder_add(y->world, &mast, NULL));
  for (int i = 0; i < 3; i++) {
    const yard_thing *child = add_prop(y, (lope_shape)pick(y, LOPE_SHAPE_GRID + 1), ship, 4, 0);
    add_prop(y, (lope_shape)pick(y, LOPE_SHAPE_GRID + 1), child, 2, 0);
  }
}

void yard_build(yard *y) {
  yard_thing land = {{LOPE_SHAPE_HEIGHTFIELD, .half = {0.75, 0, 0.75}, .count = {SOLID_SIDE, 1, SOLID_SIDE}}};
  land.home.rotation = random_turn(y, true);
  land.home.position = solid_turn(land.home.rotation, (lope_vec3){-24, -1, -24});
  add(y, land, ORIGIN);
  yard_thing chunk = {{LOPE_SHAPE_GRID, .half = random_size(y, 0.3, 0.6), .count = {6, SOLID_LAYERS, 10}}};
  chunk.home = (lope_pose){{2, -0.5, 2}, random_turn(y, true)};
  for (int i = 0; i < 2; i++) {
    add(y, chunk, ORIGIN);
    chunk.home = solid_compose(chunk.home, (lope_pose){{12 * chunk.solid.half.x, 0, 0}, UNTURNED});
  }
  add_ship(y);
  for (int i = 0; i < 32; i++) add_prop(y, (lope_shape)(i % (LOPE_SHAPE_GRID + 1)), NULL, YARD_METRES, 0);
}

// They keep to their courses, as they would under an engine that heeded no push.
void yard_add_masses(yard *y) {
  for (int i = 0; i < 12; i++)
    add_prop(y, (lope_shape)(i % (LOPE_SHAPE_CONVEX + 1)), NULL, YARD_METRES, pow(10, yard_random(y, 0, 3)));
}

// They run through whatever is in their way, and some sail with the ship.
void yard_add_splines(yard *y) {
  static const char *const tags[] = {"Beam", "Rail", "Zipline", "Rope"};
  for (int i = 0; i < 24; i++) {
    int kind = i % 4;
    bool sails = i < 4;
    lope_vec3 points[3],
        way = kind == 3 ? (lope_vec3){0, -2, 0} : point_times(shapes_point(&y->random, 6), (lope_vec3){1, 0.15, 1});
    lope_vec3 start = shapes_point(&y->random, sails ? 3 : YARD_METRES);
    start.y = (kind < 2 ? 0 : kind == 2 ? 2.5 : 5) + yard_random(y, 0, 1);
    for (int k = 0; k < 3; k++) {
      points[k] = point_add(point_along(start, way, k), shapes_point(&y->random, kind == 1 ? 0.7 : 0));
      if (!sails) points[k] = solid_compose(y->frame, (lope_pose){points[k], UNTURNED}).position;
    }
    lope_spline_def def = {sizeof def, points, 3, kind == 1, .tags = &tags[kind], 1};
    if (sails) def.parent = y->things[GROUNDS].collider;
    yard_check(y, lope_spline_add(y->world, &def, NULL));
  }
}

// Round some of the things, and moving with them.
void yard_add_up_volumes(yard *y) {
  for (int i = GROUNDS; i < y->count; i += 4) {
    lope_volume_def def = {sizeof def, .size = {1, 1, 1}, .radius = fmin(y->things[i].solid.reach, 3) + 1.5,
                           .rotation = UNTURNED, .parent = y->things[i].collider};
    def.up = (lope_volume_up){(lope_volume_up_kind)(LOPE_VOLUME_UP_DIRECTION + pick(y, 3))};
    if (def.up.kind == LOPE_VOLUME_UP_DIRECTION) def.up.direction = UP;
    yard_check(y, lope_volume_add(y->world, &def, NULL));
  }
}

void yard_move(yard *y, double seconds) {
  for (yard_thing *t = y->things; t < y->things + y->count; t++) {
    lope_pose own = t->home;
    if (t->rate > 0) {
      double wave = sin(t->rate * seconds);
      own = solid_compose((lope_pose){ORIGIN, solid_rotation(t->axis, t->spin * (t->rocks ? wave : seconds))}, own);
      own.position = point_along(t->home.position, t->swing, wave);
      lope_pose given = t->parent ? own : in_world(y, t, own);
      yard_check(y, lope_collider_move(y->world, t->collider, given.position, &given.rotation));
    }
    t->solid.previous = t->solid.pose;
    t->solid.pose = in_world(y, t, own);
  }
}

void yard_edit(yard *y) {
  yard_thing *t = &y->things[pick(y, yard_chance(y, 0.7) ? GROUNDS : y->count)];
  solid *s = &t->solid;
  if (t > y->things + GROUNDS && !t->parent && !t->carries) {
    t->home.position = point_add(t->home.position, point_times(shapes_point(&y->random, 1), (lope_vec3){1, 0, 1}));
    s->pose = in_world(y, t, t->home);
    yard_check(y, lope_collider_teleport(y->world, t->collider, s->pose.position, &s->pose.rotation));
  }
  for (int i = 0; i < 8 && s->count[0]; i++) {
    uint32_t x = (uint32_t)pick(y, s->count[0]), up = (uint32_t)pick(y, s->count[1]),
             z = (uint32_t)pick(y, s->count[2]);
    if (s->shape == LOPE_SHAPE_GRID) {
      s->cells[z][up][x] = random_cell(y, up ? s->cells[z][up - 1][x] : CELL_FULL);
      yard_check(y, lope_collider_set_cell(y->world, t->collider, x, up, z, s->cells[z][up][x]));
    } else {
      s->heights[z][x] = random_height(y) + sin(0.3 * x) * sin(0.4 * z);
      yard_check(y, lope_collider_set_heights(y->world, t->collider, x, z, 1, &s->heights[z][x], 1));
    }
  }
}
