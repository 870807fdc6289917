// An OBJ file's objects as plain nodes.
#ifndef LOPE_IMPORT_OBJ_NODES_H
#define LOPE_IMPORT_OBJ_NODES_H

#include "import/nodes.h"

// The parts of one object make one node, wherever they are in the file. It sorts them.
bool obj_put_nodes(import_job *job, import_parts *parts);

#endif
