// glTF 2.0: the document, its buffers and its accessors, each checked before it is used.
//
// Written by hand so that positions stay doubles, the host's allocator and reader are used, a fault in the geometry is
// named by its place, and a fault in anything else is no obstacle.
#ifndef LOPE_IMPORT_GLTF_H
#define LOPE_IMPORT_GLTF_H

#include "import/gltf/draco_shim.h"
#include "import/json.h"

#define GLTF_DRACO "KHR_draco_mesh_compression"
#define GLTF_MESHOPT "EXT_meshopt_compression"
#define GLTF_INSTANCING "EXT_mesh_gpu_instancing"

// A primitive's `mode`.
enum { MODE_POINTS, MODE_LINES, MODE_LINE_LOOP, MODE_LINE_STRIP, MODE_TRIANGLES, MODE_STRIP, MODE_FAN };

typedef struct gltf_bytes {
  const unsigned char *start;
  size_t size;
} gltf_bytes;

typedef struct gltf_buffer {
  gltf_bytes bytes; // no start until first used
  char *file;       // a side file's block, to be freed
} gltf_buffer;

typedef struct gltf {
  import_job *job;
  memory_arena arena;
  json root;
  gltf_bytes binary_chunk;
  gltf_buffer *buffers;
  gltf_bytes *views; // each has no start until first used
  bool requires_draco, requires_meshopt;
} gltf;

// ---- The document (gltf.c). Every call that returns false has set the job's error. ----

// Sets an error that names the way to `place` in the document, and returns false.
bool gltf_fail(gltf *file, const json *place, const char *format, ...) ERROR_FORMAT(3);

// The same for a sound file that lope cannot read, one past a limit, and an extension whose library this build lacks.
bool gltf_unsupported(gltf *file, const json *place, const char *format, ...) ERROR_FORMAT(3);
bool gltf_over_limit(gltf *file, const json *place, const char *format, ...) ERROR_FORMAT(3);
bool gltf_lacks_library(gltf *file, const json *extension, const char *library);

// A list's length, and 0 for anything else.
size_t gltf_count(const gltf *file, const char *list);

// An absent array is an empty one.
bool gltf_array(gltf *file, const json *object, const char *key, const json **array);

// A whole number from 0. When it is absent, `required` makes that an error, and otherwise `size` keeps its value.
bool gltf_size(gltf *file, const json *object, const char *key, bool required, size_t *size);

// An array of exactly `count` numbers. When it is absent they keep their values.
bool gltf_numbers(gltf *file, const json *object, const char *key, double *numbers, size_t count);

// The object that `index` names in one of the document's lists, or NULL. `gltf_follow` takes the index from a member.
const json *gltf_item(gltf *file, const json *index, const char *list);
const json *gltf_follow(gltf *file, const json *object, const char *key, const char *list);
size_t gltf_index_of(const gltf *file, const json *item, const char *list);

const json *gltf_extension(const json *object, const char *name);

// Little-endian, from 1 to 4 bytes.
uint32_t gltf_unsigned(const unsigned char *bytes, size_t size);

// ---- Buffers (buffer.c, meshopt.c) ----

// The bytes of the buffer view that `owner` names. `stride` may be NULL, and keeps its value if the view has none.
bool gltf_view(gltf *file, const json *owner, gltf_bytes *bytes, size_t *stride);

// The bytes that the "buffer", "byteOffset" and "byteLength" of `owner` mark.
bool gltf_span(gltf *file, const json *owner, gltf_bytes *bytes);

// An image's bytes, wherever they are. The caller frees `content->file`.
bool gltf_image(gltf *file, const json *image, gltf_buffer *content);

// The bytes of a view that has the meshopt extension. They last as long as the file.
bool gltf_meshopt_view(gltf *file, const json *view, gltf_bytes *bytes);

// ---- Accessors (accessor.c) ----

enum { GLTF_BYTE = 5120, GLTF_UNSIGNED_BYTE, GLTF_SHORT, GLTF_UNSIGNED_SHORT, GLTF_UNSIGNED_INT = 5125, GLTF_FLOAT };

typedef struct gltf_accessor {
  const json *source;
  size_t count, width; // of elements, and of numbers in each
  size_t component_type, component_size;
  bool normalized, is_index;  // whole numbers without a sign can be indices
  const unsigned char *dense; // NULL means zeros
  const double *decoded;      // or NULL; takes the place of the dense and the sparse data
  size_t stride;
  const unsigned char *sparse_indices, *sparse_values;
  size_t sparse_count, sparse_index_size;
} gltf_accessor;

// Opens the accessor that a member of `owner` names, whose elements must have `width` numbers: 1 to 4, or 16.
bool gltf_accessor_open(gltf *file, const json *owner, const char *key, size_t width, gltf_accessor *accessor);

// The same, but it reads only what the elements are, and leaves their data to the caller.
bool gltf_accessor_describe(gltf *file, const json *owner, const char *key, size_t width, gltf_accessor *accessor);

// An accessor without data stands for zeros.
bool gltf_accessor_is_zeros(const gltf_accessor *accessor);

// Fails for an element that is past the end or not finite.
bool gltf_accessor_read(gltf *file, const gltf_accessor *accessor, size_t element, double *numbers);

// ---- Compressed primitives (draco.c) ----

typedef struct gltf_draco {
  const json *source; // the extension; NULL for a primitive that is read without it
  gltf_accessor indices;
  draco_mesh mesh;
  memory_arena arena;
} gltf_draco;

// Decodes the primitive if it is compressed. To be closed, even after a failure.
bool gltf_draco_open(gltf *file, const json *primitive, gltf_draco *draco);
void gltf_draco_close(gltf_draco *draco);

// Opens one of that primitive's attributes, compressed or not. The accessor lasts until `draco` is closed.
bool gltf_attribute_open(gltf *file, gltf_draco *draco, const json *attributes, const char *key, size_t width,
                         gltf_accessor *accessor);

// ---- Geometry (scene.c, mesh.c) ----

// An affine transform: where the three axes go, then the origin.
typedef struct gltf_matrix {
  lope_vec3 x, y, z, origin;
} gltf_matrix;

extern const gltf_matrix gltf_identity;
lope_vec3 gltf_transform(const gltf_matrix *matrix, lope_vec3 point);
gltf_matrix gltf_multiply(const gltf_matrix *outer, gltf_matrix inner);

// One showing of a mesh.
typedef struct gltf_placement {
  const json *node, *mesh;
  const gltf_matrix *world;     // the node's
  const gltf_matrix *instances; // each in the node's frame; NULL for a node that shows its mesh once
  size_t instance_count;
  const gltf_matrix *joints; // a skin's, which take the place of `world` for a primitive that has joints; or NULL
  size_t joint_count;
  bool edges; // only lines are wanted, each as a triangle whose last corner comes twice
} gltf_placement;

typedef struct gltf_node {
  const json *source;
  struct gltf_node *parent;
  bool in_scene, placed;
  gltf_matrix world;
} gltf_node;

// All of the file's nodes, in its order, or NULL.
gltf_node *gltf_place_nodes(gltf *file);
bool gltf_local_matrix(gltf *file, const json *source, gltf_matrix *matrix);

// These fill in a placement that has its node.
bool gltf_read_skin(gltf *file, gltf_node *nodes, gltf_placement *placement);
bool gltf_read_instances(gltf *file, gltf_placement *placement, size_t most);

bool gltf_add_scene(gltf *file);
bool gltf_add_mesh(gltf *file, const gltf_placement *placement);
bool gltf_add_primitive(gltf *file, const json *source, const gltf_placement *placement);

// ---- Plain nodes (nodes.c, animation.c, rig.c) ----

typedef enum gltf_path { GLTF_TRANSLATION, GLTF_ROTATION, GLTF_SCALE, GLTF_WEIGHTS } gltf_path;

typedef struct gltf_path_facts {
  const char *written, *name; // in glTF, and in the nodes
  size_t width;
} gltf_path_facts;

extern const gltf_path_facts gltf_paths[];

// Puts a translation, a rotation or a scale into metres with Y up, in place.
void gltf_convert(const import_job *job, gltf_path path, double *numbers);

// NULL when it has none.
const char *gltf_name(const json *object);

bool gltf_put_nodes(gltf *file);
bool gltf_put_animations(gltf *file);
bool gltf_put_rig(gltf *file, const gltf_node *nodes);

#endif
