// Checks and keeps the objects of a world.
#include "nav/objects.h"

#include <stdlib.h>
#include <string.h>

#include "base/digest.h"

// A component comes before its sockets.
static int compare_components(const void *first, const void *second) {
  const lope_component *a = first, *b = second;
  int order = strcmp(a->name, b->name);
  return order ? order : strcmp(a->socket ? a->socket : "", b->socket ? b->socket : "");
}

static lope_status check_lists(const lope_object_def *def, lope_error *error) {
  if (def->point_count > OBJECT_MAX_POINTS || def->component_count > OBJECT_MAX_COMPONENTS)
    return error_set(error, LOPE_OVER_LIMIT, "an object has at most %d points, and %d components and sockets",
                     OBJECT_MAX_POINTS, OBJECT_MAX_COMPONENTS);
  if ((def->point_count && !def->points) || (def->component_count && !def->components))
    return error_set(error, LOPE_BAD_ARGUMENT, "the list of points or components is NULL");
  lope_status status = LOPE_OK;
  for (size_t i = 0; i < def->point_count && !status; i++)
    status = collide_check_point(def->points[i].position, "a point's position", error);
  for (size_t i = 0; i < def->component_count && !status; i++) {
    const lope_component *part = &def->components[i];
    if (!part->name || !*part->name || (part->socket && !*part->socket))
      return error_set(error, LOPE_BAD_ARGUMENT, "a component or socket has no name");
    status = collide_check_point(part->position, "a component's position", error);
  }
  return status;
}

static lope_status check_def(const lope_object_def *def, lope_error *error) {
  lope_status status = collide_check_point(def->position, "position", error);
  if (!status) status = collide_check_point(def->size, "size", error);
  if (status) return status;
  if (def->size.x < 0 || def->size.y < 0 || def->size.z < 0)
    return error_set(error, LOPE_BAD_ARGUMENT, "size may not be negative");
  if (!(fabs(def->yaw) <= 1e9)) return error_set(error, LOPE_BAD_ARGUMENT, "yaw must be from -1e9 to 1e9");
  if (!(def->acceptance_radius >= 0 && def->acceptance_radius <= 1e5))
    return error_set(error, LOPE_BAD_ARGUMENT, "acceptance_radius must be from 0 to 100000");
  return check_lists(def, error);
}

static lope_status check_sorted(const lope_component *parts, size_t count, lope_error *error) {
  for (size_t i = 0; i < count; i++) {
    if (i > 0 && compare_components(&parts[i - 1], &parts[i]) == 0)
      return error_set(error, LOPE_BAD_ARGUMENT, "component \"%s\", or a socket of it, is listed twice", parts[i].name);
    if (parts[i].socket && (i == 0 || strcmp(parts[i - 1].name, parts[i].name) != 0))
      return error_set(error, LOPE_BAD_ARGUMENT, "socket \"%s\" is on component \"%s\", which is not listed",
                       parts[i].socket, parts[i].name);
  }
  return LOPE_OK;
}

static lope_status copy_lists(nav_object *object, const lope_object_def *def, lope_error *error) {
  lope_point *points = memory_arena_new(&object->arena, def->point_count + 1, sizeof *points);
  lope_component *parts = memory_arena_new(&object->arena, def->component_count + 1, sizeof *parts);
  object->places = memory_arena_new(&object->arena, def->component_count + 1, sizeof *object->places);
  if (!points || !parts || !object->places) return error_no_memory(error);
  for (size_t i = 0; i < def->point_count; i++) points[i] = def->points[i];
  for (size_t i = 0; i < def->component_count; i++) {
    const lope_component *given = &def->components[i];
    parts[i] =
        (lope_component){memory_arena_string(&object->arena, given->name),
                         given->socket ? memory_arena_string(&object->arena, given->socket) : NULL, given->position};
    if (!parts[i].name || (given->socket && !parts[i].socket)) return error_no_memory(error);
  }
  qsort(parts, def->component_count, sizeof *parts, compare_components); // ties are refused
  for (size_t i = 0; i < def->component_count; i++) object->places[i] = parts[i].position;
  object->def.points = object->points = points;
  object->def.components = parts;
  return check_sorted(parts, def->component_count, error);
}

uint64_t objects_shape(const lope_object_def *def) {
  uint64_t digest = digest_point(digest_add(1, def->fallback_to_object), def->size);
  for (size_t i = 0; i < def->point_count; i++) digest = digest_point(digest, def->points[i].position);
  for (const lope_component *part = def->components; part < def->components + def->component_count; part++)
    digest = digest_point(digest_string(digest_string(digest, part->name), part->socket), part->position);
  if (def->acceptance_radius > 0) digest = digest_number(digest_add(digest, 1), def->acceptance_radius);
  return digest_seal(def->point_count, digest);
}

uint32_t objects_added_at(const lope_object_def *def, lope_vec3 position, double yaw) {
  return (uint32_t)digest_seal(0, digest_number(digest_point(objects_shape(def), position), yaw));
}

lope_status objects_add(collide_scene *scene, const lope_object_def *def, uint32_t *id, lope_error *error) {
  nav_object object = {
      .def = *def, .first_position = def->position, .first_yaw = def->yaw, .arena = {.memory = scene->memory}};
  lope_status status = check_def(def, error);
  if (!status) status = copy_lists(&object, def, error);
  lope_tags tags = {0};
  if (!status) status = collide_copy_tags(scene->memory, (lope_tags){def->tags, def->tag_count}, false, &tags, error);
  object.def.tags = tags.names;
  object.def.tag_count = tags.count;
  if (!status) object.added = objects_added_at(&object.def, def->position, def->yaw);
  return collide_put(scene, LOPE_HANDLE_OBJECT, &object, status, id, error);
}

// Of the sockets of a component, or with NULL, of the components.
static lope_status refuse_name(const nav_object *object, const char *component, const char *name, lope_error *error) {
  const char *known[64];
  int count = 0;
  for (size_t i = 0; i < object->def.component_count && count < (int)(sizeof known / sizeof *known); i++) {
    const lope_component *part = &object->def.components[i];
    if (component ? part->socket && strcmp(part->name, component) == 0 : !part->socket)
      known[count++] = component ? part->socket : part->name;
  }
  text out = error_text(error);
  names_explain_unknown(&out, component ? "socket" : "component", (names){known, count}, name);
  return error->status = LOPE_UNKNOWN_NAME;
}

static const lope_component *find(const nav_object *object, const char *component, const char *socket) {
  lope_component wanted = {.name = component, .socket = socket};
  return bsearch(&wanted, object->def.components, object->def.component_count, sizeof wanted, compare_components);
}

lope_status objects_find_part(const nav_object *object, const char *component, const char *socket, uint16_t *part,
                              lope_error *error) {
  if (!component || !*component) {
    *part = component ? TASK_OWN_POSITION : TASK_WHOLE_OBJECT;
    return socket && *socket ? error_set(error, LOPE_UNKNOWN_NAME, "socket \"%s\" needs its component", socket)
                             : LOPE_OK;
  }
  if (!find(object, component, NULL)) return refuse_name(object, NULL, component, error);
  const lope_component *found = find(object, component, socket);
  if (!found) return refuse_name(object, component, socket, error);
  *part = (uint16_t)(TASK_FIRST_COMPONENT + (found - object->def.components));
  return LOPE_OK;
}

lope_status objects_move_part(nav_object *object, const char *component, const char *socket, lope_vec3 position,
                              lope_error *error) {
  if (!component || !*component || (socket && !*socket))
    return error_set(error, LOPE_BAD_ARGUMENT, "the component or socket to move has no name");
  uint16_t part = 0;
  lope_status status = objects_find_part(object, component, socket, &part, error);
  if (!status) status = collide_check_point(position, "position", error);
  if (status) return status;
  size_t first = part - (size_t)TASK_FIRST_COMPONENT, end = first + 1;
  lope_vec3 *places = object->places, shift = point_sub(position, places[first]);
  for (; !socket && !status && end < object->def.component_count && object->def.components[end].socket; end++)
    status = collide_check_point(point_add(places[end], shift), "a socket's position", error);
  if (status) return status;
  places[first] = position;
  for (size_t i = first + 1; i < end; i++) places[i] = point_add(places[i], shift);
  return LOPE_OK;
}
