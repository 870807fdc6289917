// A collider's faces as they are drawn.
#ifndef LOPE_COLLIDE_DRAWING_H
#define LOPE_COLLIDE_DRAWING_H

#include "collide/scene.h"

// The face is in the collider's own frame.
typedef void collide_drawn_visitor(void *user, const lope_face *face);

// Visits the faces that stop a body, as many as the shape's `triangle_count`.
void collide_each_drawn_face(const collide_collider *collider, collide_drawn_visitor *visit, void *user);

// Visits those of a grid's water and ladders.
void collide_each_open_face(const collide_scene *scene, const collide_collider *collider, collide_drawn_visitor *visit,
                            void *user);

#endif
