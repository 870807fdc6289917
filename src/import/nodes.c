// What every reader writes its nodes with.
#include "import/nodes.h"

#include <stdlib.h>
#include <string.h>

#include "base/vec.h"

bool import_too_many_nodes(import_job *job) {
  error_set(job->error, LOPE_OVER_LIMIT,
            "%s: a scene may have at most %u nodes and instances; join some, or load it as a level", job->path,
            IMPORT_MAX_NODES);
  return false;
}

// 0 - y, because -y would turn a zero into -0.
lope_vec3 import_turned(const import_job *job, lope_vec3 direction) {
  return job->def->up == LOPE_UP_Z ? (lope_vec3){direction.x, direction.z, 0 - direction.y} : direction;
}

lope_vec3 import_placed(const import_job *job, lope_vec3 point) {
  return import_turned(job, point_scale(point, job->def->scale));
}

// A node's own axes turn too, so that what was its up in the file is its Y.
void import_matrix(const import_job *job, const lope_vec3 columns[4], double numbers[12]) {
  bool turns = job->def->up == LOPE_UP_Z;
  const lope_vec3 placed[4] = {import_turned(job, columns[0]), import_turned(job, columns[turns ? 2 : 1]),
                               import_turned(job, turns ? point_scale(columns[1], -1) : columns[2]),
                               import_placed(job, columns[3])};
  memcpy(numbers, placed, sizeof placed);
}

static bool is_numbers(const json *value) {
  for (size_t i = 0; i < value->count; i++)
    if (value->items[i].type != JSON_NUMBER) return false;
  return value->type == JSON_ARRAY;
}

void import_put_json(import_job *job, const char *key, const json *value) {
  data_writer *out = job->nodes;
  if (!value || (value->type == JSON_NULL && key)) return;
  if (value->type == JSON_NUMBER) {
    data_put_number(out, key, value->number);
  } else if (value->type == JSON_STRING) {
    data_put_string(out, key, value->string);
  } else if (value->type != JSON_ARRAY && value->type != JSON_OBJECT) {
    data_put_boolean(out, key, value->type == JSON_BOOLEAN && value->boolean);
  } else if (is_numbers(value)) {
    double *numbers = data_put_numbers(out, key, NULL, value->count);
    for (size_t i = 0; numbers && i < value->count; i++) numbers[i] = value->items[i].number;
  } else {
    data_open(out, key, value->type == JSON_ARRAY ? LOPE_DATA_LIST : LOPE_DATA_TABLE);
    for (size_t i = 0; i < value->count; i++) {
      const json *item = &value->items[i];
      import_put_json(job, item->key ? data_keep(out, item->key, strlen(item->key)) : NULL, item);
    }
    data_close(out);
  }
}

// ---- Meshes

static int compare_names(const char *a, const char *b) { return a && b ? strcmp(a, b) : (a != NULL) - (b != NULL); }

bool import_add_part(import_job *job, import_parts *parts, import_part part) {
  part.count = job->level->triangle_count - part.first;
  import_part *last = parts->count ? &parts->list[parts->count - 1] : NULL;
  if (last && last->object == part.object && last->material == part.material && last->edges == part.edges) {
    last->count += part.count;
  } else if (part.count) {
    if (!memory_reserve(job->memory, &parts->list, &parts->capacity, parts->count + 1, sizeof part))
      return import_no_memory(job);
    parts->list[parts->count++] = part;
  }
  return true;
}

static int compare_objects(const import_part *a, const import_part *b) {
  int order = compare_names(a->object, b->object);
  return order ? order : (a->serial > b->serial) - (a->serial < b->serial);
}

bool import_same_object(const import_part *a, const import_part *b) { return compare_objects(a, b) == 0; }

static int compare_parts(const void *first, const void *second) {
  const import_part *a = first, *b = second;
  int order = compare_objects(a, b);
  if (!order) order = compare_names(a->material, b->material);
  return order ? order : (a->first > b->first) - (a->first < b->first);
}

void import_sort_parts(import_parts *parts) {
  if (parts->count > 1) qsort(parts->list, parts->count, sizeof *parts->list, compare_parts);
}

// `job->renumbered` is all zeros between meshes, so that a mesh costs only its own corners.
static bool prepare_numbers(import_job *job) {
  size_t had = job->renumbered_capacity;
  if (!memory_reserve(job->memory, &job->renumbered, &job->renumbered_capacity, job->level->vertex_count + 1,
                      sizeof *job->renumbered))
    return import_no_memory(job);
  memset(job->renumbered + had, 0, (job->renumbered_capacity - had) * sizeof *job->renumbered);
  return true;
}

// Numbers the vertices as they are first used.
static void put_corners(import_job *job, const import_part *parts, size_t count, bool edges, uint32_t *vertex_count) {
  size_t width = edges ? 2 : 3, total = 0;
  for (size_t i = 0; i < count; i++) total += parts[i].edges == edges ? parts[i].count : 0;
  double *next = data_put_numbers(job->nodes, edges ? "edges" : "indices", NULL, width * total);
  for (const import_part *part = parts; next && count && part < parts + count; part++)
    for (size_t i = 0; part->edges == edges && i < width * part->count; i++) {
      uint32_t *number = &job->renumbered[job->level->indices[3 * (part->first + i / width) + i % width]];
      if (!*number) *number = ++*vertex_count;
      *next++ = *number;
    }
}

static void put_vertices(import_job *job, const import_part *parts, size_t count, size_t vertex_count) {
  double *vertices = data_put_numbers(job->nodes, "vertices", NULL, 3 * vertex_count);
  for (const import_part *part = parts; count && part < parts + count; part++)
    for (size_t i = 3 * part->first; i < 3 * (part->first + part->count); i++) {
      uint32_t vertex = job->level->indices[i], *number = &job->renumbered[vertex];
      lope_vec3 place = import_placed(job, import_vertex(job->level, vertex));
      if (*number && vertices) memcpy(vertices + 3 * (size_t)(*number - 1), &place, sizeof place);
      *number = 0;
    }
}

static void put_materials(data_writer *out, const import_part *parts, size_t count) {
  size_t total = 0, number = 0;
  for (size_t i = 0; i < count; i++) total += parts[i].edges ? 0 : parts[i].count;
  if (!count || !parts[count - 1].material) return;
  double *next = data_put_numbers(out, "material_of", NULL, total);
  const char *material = NULL;
  data_open(out, "materials", LOPE_DATA_LIST);
  for (const import_part *part = parts; next && count && part < parts + count; part++) {
    if (part->edges) continue;
    if (compare_names(part->material, material) != 0) {
      data_put_string(out, NULL, material = part->material);
      number++;
    }
    for (size_t i = 0; i < part->count; i++) *next++ = (double)number;
  }
  data_close(out);
}

bool import_put_mesh(import_job *job, const import_part *parts, size_t count) {
  uint32_t vertex_count = 0;
  if (!prepare_numbers(job)) return false;
  put_corners(job, parts, count, false, &vertex_count);
  put_corners(job, parts, count, true, &vertex_count);
  put_vertices(job, parts, count, vertex_count);
  put_materials(job->nodes, parts, count);
  return true;
}
