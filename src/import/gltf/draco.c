// Draco-compressed primitives, decoded by assimp.
//
// assimp never sees the user's file. It gets a GLB written here, with one primitive's compressed bytes and nothing
// else, and what it gives back is checked against the counts that the file declares.
#include "import/gltf/gltf.h"

#ifndef LOPE_WITH_ASSIMP

bool gltf_add_draco(gltf *file, const json *primitive) {
  gltf_fail(file, primitive,
            "is compressed with " GLTF_DRACO ", which needs a lope built with assimp; export it without compression");
  file->job->error->status = LOPE_UNSUPPORTED;
  return false;
}

#else

#include <assimp/cimport.h>
#include <assimp/scene.h>

#include <limits.h>
#include <stdio.h>
#include <string.h>

#define MAGIC_GLTF 0x46546C67u
#define MAGIC_JSON 0x4E4F534Au
#define MAGIC_BIN 0x004E4942u
#define JSON_CHUNK_BYTES 1024u
#define JSON_CHUNK_START 20u
#define BINARY_CHUNK_START (JSON_CHUNK_START + JSON_CHUNK_BYTES + 8u)

typedef struct draco_primitive {
  gltf_bytes bytes;
  size_t position_id, vertex_count, corner_count;
} draco_primitive;

static bool describe(gltf *file, const json *primitive, draco_primitive *draco) {
  const json *extension = gltf_extension(primitive, GLTF_DRACO);
  gltf_accessor positions, indices;
  if (!gltf_accessor_open(file, json_member(primitive, "attributes"), "POSITION", 3, &positions) ||
      !gltf_accessor_open(file, primitive, "indices", 1, &indices) || !gltf_view(file, extension, &draco->bytes, NULL))
    return false;
  const json *ids = json_member(extension, "attributes");
  if (!gltf_size(file, ids ? ids : extension, "POSITION", true, &draco->position_id)) return false;
  if (positions.normalized) return gltf_fail(file, primitive, "has normalized positions under " GLTF_DRACO);
  draco->vertex_count = positions.count;
  draco->corner_count = indices.count;
  return true;
}

static void put_number(char *at, size_t number) {
  for (size_t i = 0; i < 4; i++) at[i] = (char)(number >> 8 * i & 0xFF);
}

static void write_glb(const draco_primitive *draco, char *glb, size_t size) {
  const size_t header[] = {MAGIC_GLTF, 2, size, JSON_CHUNK_BYTES, MAGIC_JSON};
  for (size_t i = 0; i < sizeof header / sizeof *header; i++) put_number(glb + 4 * i, header[i]);
  // assimp 5.2.5 loses decoded indices of 32 bits, so they are asked for only where 16 will not do.
  int index_type = draco->vertex_count <= UINT16_MAX + 1 ? GLTF_UNSIGNED_SHORT : GLTF_UNSIGNED_INT;
  int length = snprintf(glb + JSON_CHUNK_START, JSON_CHUNK_BYTES,
                        "{\"asset\":{\"version\":\"2.0\"},\"extensionsUsed\":[\"" GLTF_DRACO "\"],"
                        "\"scene\":0,\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"mesh\":0}],"
                        "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0},\"indices\":1,"
                        "\"extensions\":{\"" GLTF_DRACO "\":{\"bufferView\":0,\"attributes\":{\"POSITION\":%zu}}}}]}],"
                        "\"accessors\":[{\"componentType\":5126,\"type\":\"VEC3\",\"count\":%zu},"
                        "{\"componentType\":%d,\"type\":\"SCALAR\",\"count\":%zu}],"
                        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":%zu}],\"buffers\":[{\"byteLength\":%zu}]}",
                        draco->position_id, draco->vertex_count, index_type, draco->corner_count, draco->bytes.size,
                        size - BINARY_CHUNK_START);
  memset(glb + JSON_CHUNK_START + length, ' ', JSON_CHUNK_BYTES - (size_t)length);
  put_number(glb + BINARY_CHUNK_START - 8, size - BINARY_CHUNK_START);
  put_number(glb + BINARY_CHUNK_START - 4, MAGIC_BIN);
  memcpy(glb + BINARY_CHUNK_START, draco->bytes.start, draco->bytes.size);
}

static bool is_as_declared(const struct aiScene *scene, const draco_primitive *draco) {
  if (!scene || scene->mNumMeshes != 1) return false;
  const struct aiMesh *mesh = scene->mMeshes[0];
  if (3 * (size_t)mesh->mNumFaces != draco->corner_count || mesh->mNumVertices > draco->vertex_count) return false;
  for (size_t i = 0; i < mesh->mNumFaces; i++) {
    if (mesh->mFaces[i].mNumIndices != 3) return false;
    for (size_t k = 0; k < 3; k++)
      if (mesh->mFaces[i].mIndices[k] >= mesh->mNumVertices) return false;
  }
  return true;
}

static bool add_decoded(gltf *file, const struct aiMesh *mesh) {
  lope_level *level = file->job->level;
  if (!import_reserve(file->job, mesh->mNumVertices, mesh->mNumFaces)) return false;
  uint32_t first = (uint32_t)level->vertex_count;
  for (size_t i = 0; i < mesh->mNumVertices; i++)
    import_add_vertex(level, (lope_vec3){mesh->mVertices[i].x, mesh->mVertices[i].y, mesh->mVertices[i].z});
  for (size_t i = 0; i < mesh->mNumFaces; i++) {
    const unsigned *corners = mesh->mFaces[i].mIndices;
    import_add_triangle(level, first + corners[0], first + corners[1], first + corners[2]);
  }
  return true;
}

bool gltf_add_draco(gltf *file, const json *primitive) {
  draco_primitive draco = {0};
  if (!describe(file, primitive, &draco)) return false;
  if (draco.bytes.size > INT_MAX) return gltf_fail(file, primitive, "has too much " GLTF_DRACO " data");
  size_t size = BINARY_CHUNK_START + (draco.bytes.size + 3) / 4 * 4;
  char *glb = memory_new(file->job->memory, size, 1);
  if (!glb) return import_no_memory(file->job);
  write_glb(&draco, glb, size);
  const struct aiScene *scene = aiImportFileFromMemory(glb, (unsigned)size, 0, "glb");
  memory_free(file->job->memory, glb);

  bool added = is_as_declared(scene, &draco)
                   ? add_decoded(file, scene->mMeshes[0])
                   : gltf_fail(file, primitive,
                               "its " GLTF_DRACO
                               " data is damaged, or more than this assimp can decode; export it without compression");
  aiReleaseImport(scene);
  return added;
}

#endif
