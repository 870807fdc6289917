// Seeded random geometry for the tests of the scene and the solver, and an allocator that can be made to fail.
#ifndef LOPE_TESTS_SHAPES_H
#define LOPE_TESTS_SHAPES_H

#include "collide/scene.h"
#include "collide/shapes/mesh.h"

#include <string.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

double shapes_random(uint64_t *seed, double low, double high);
lope_vec3 shapes_point(uint64_t *seed, double reach);
lope_pose shapes_pose(uint64_t *seed, double reach);

// Each returns the collider's id, and fails the test if it is refused.
// These take the defs of lope.h, as far as a scene alone can.
lope_status shapes_try_box(collide_scene *scene, const lope_box_def *def, uint32_t *id, lope_error *error);
lope_status shapes_try_mesh(collide_scene *scene, const lope_mesh_def *def, uint32_t *id, lope_error *error);

// One of a box's or a mesh's triangles, in its own frame.
void shapes_triangle(const collide_collider *collider, size_t index, lope_vec3 corners[3]);
void shapes_move(collide_scene *scene, uint32_t id, lope_pose target);

uint32_t shapes_add_box(collide_scene *scene, lope_pose pose, lope_vec3 size);
uint32_t shapes_add_triangles(collide_scene *scene, lope_pose pose, const lope_vec3 *corners, size_t count);

// Loose triangles up to `size` across, anywhere within `reach` of the pose.
uint32_t shapes_add_litter(collide_scene *scene, uint64_t *seed, lope_pose pose, size_t count, double reach,
                           double size);

// The least distance from an upright segment to any triangle, found by search rather than in closed form.
double shapes_clearance(const collide_scene *scene, lope_vec3 low, double length, double reach);

typedef struct shapes_memory {
  lope_allocator allocator;
  long allowed; // how many more allocations succeed; negative for all
  long live, calls;
} shapes_memory;

void shapes_memory_init(shapes_memory *memory, long allowed);

#define SHAPES_NO_POSE ((lope_pose){{0, 0, 0}, {0, 0, 0, 1}})
#define shapes_expect_near(got, wanted, slack) shapes_check_near(got, wanted, slack, __FILE__, __LINE__)
void shapes_check_near(double got, double wanted, double slack, const char *file, int line);

#endif
