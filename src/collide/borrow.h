// A second view of a scene, in which colliders can move without moving in the first.
#ifndef LOPE_COLLIDE_BORROW_H
#define LOPE_COLLIDE_BORROW_H

#include "collide/scene.h"

// Overwrites `view`, but for its tables of characters and objects. It shares all that motion does not change, and has
// the rest from the arena, so it lasts only while the scene stays as it is. Nothing may be added to it or removed, and
// it is never destroyed. False when memory runs out.
bool collide_borrow(collide_scene *view, const collide_scene *scene, memory_arena *arena);

#endif
