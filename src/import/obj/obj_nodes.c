// An OBJ file's objects as plain nodes. They have no frames of their own.
#include "import/obj/obj_nodes.h"

// How many parts, from `first` on, are of its object.
static size_t run_length(const import_parts *parts, size_t first) {
  size_t end = first + 1;
  while (end < parts->count && import_same_object(&parts->list[first], &parts->list[end])) end++;
  return end - first;
}

bool obj_put_nodes(import_job *job, import_parts *parts) {
  data_writer *out = job->nodes;
  import_sort_parts(parts);
  data_put_string(out, "format", "obj");
  data_open(out, "meshes", LOPE_DATA_LIST);
  for (size_t i = 0, count = 1; i < parts->count; i += run_length(parts, i), count++) {
    if (count > IMPORT_MAX_NODES) return import_too_many_nodes(job);
    data_open(out, NULL, LOPE_DATA_TABLE);
    if (!import_put_mesh(job, &parts->list[i], run_length(parts, i))) return false;
    data_close(out);
  }
  data_close(out);
  data_open(out, "nodes", LOPE_DATA_LIST);
  for (size_t i = 0, mesh = 1; i < parts->count; i += run_length(parts, i), mesh++) {
    data_open(out, NULL, LOPE_DATA_TABLE);
    data_put_string(out, "name", parts->list[i].object);
    data_put_numbers(out, "world", (double[12]){1, 0, 0, 0, 1, 0, 0, 0, 1}, 12);
    data_put_number(out, "mesh", (double)mesh);
    data_close(out);
  }
  data_close(out);
  return true;
}
