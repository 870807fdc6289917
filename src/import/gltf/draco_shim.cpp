// The little of libdraco that lope uses, for C. Only decoding allocates, so only it can throw.
#include "import/gltf/draco_shim.h"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include <new>

static draco::Mesh &decoded(const draco_mesh *mesh) { return *static_cast<draco::Mesh *>(mesh->decoded); }

// The Edgebreaker decoder fills memory for as many triangles as a few bytes of header claim, before it reads any. (The
// sequential one checks the claim against the data's size.) Gives 0 where the decoder will refuse the header itself.
static uint32_t claimed_triangles(draco::DecoderBuffer buffer) {
  draco::DracoHeader header;
  if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok()) return 0;
  if (header.encoder_method != draco::MESH_EDGEBREAKER_ENCODING) return 0;
  int version = DRACO_BITSTREAM_VERSION(header.version_major, header.version_minor);
  draco::GeometryMetadata metadata;
  bool has_metadata = version >= DRACO_BITSTREAM_VERSION(1, 3) && (header.flags & METADATA_FLAG_MASK);
  if (has_metadata && !draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata)) return 0;
  buffer.Advance(1); // the kind of traversal
  uint32_t count = 0;
  // One count of vertices comes first, or two in older data.
  for (int left = version < DRACO_BITSTREAM_VERSION(2, 2) ? 3 : 2; left > 0; left--)
    if (!(header.version_major < 2 ? buffer.Decode(&count) : draco::DecodeVarint(&count, &buffer))) return 0;
  return count;
}

lope_status draco_decode(const unsigned char *bytes, size_t size, size_t max_triangles, draco_mesh *mesh) {
  *mesh = {};
  try {
    mesh->decoded = new draco::Mesh;
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char *>(bytes), size);
    if (claimed_triangles(buffer) > max_triangles) return LOPE_OVER_LIMIT;
    draco::Status status = draco::Decoder().DecodeBufferToGeometry(&buffer, &decoded(mesh));
    if (!status.ok()) return status.code() == draco::Status::UNKNOWN_VERSION ? LOPE_UNSUPPORTED : LOPE_BAD_FILE;
  } catch (const std::bad_alloc &) {
    return LOPE_OUT_OF_MEMORY;
  } catch (...) {
    return LOPE_BAD_FILE;
  }
  mesh->vertex_count = decoded(mesh).num_points();
  mesh->triangle_count = decoded(mesh).num_faces();
  return LOPE_OK;
}

void draco_free(draco_mesh *mesh) {
  delete static_cast<draco::Mesh *>(mesh->decoded);
  *mesh = {};
}

void draco_read_corners(const draco_mesh *mesh, double *corners) {
  for (draco::FaceIndex i(0); i < decoded(mesh).num_faces(); ++i)
    for (draco::PointIndex corner : decoded(mesh).face(i)) *corners++ = corner.value();
}

draco_storage draco_read_attribute(const draco_mesh *mesh, uint32_t id, size_t width, bool raw, double *numbers) {
  int index = decoded(mesh).GetAttributeIdByUniqueId(id);
  if (index < 0) return DRACO_MISSING;
  draco::PointAttribute &attribute = *decoded(mesh).attribute(index);
  if (static_cast<size_t>(attribute.num_components()) != width) return DRACO_MISSING;
  if (!attribute.is_mapping_identity() && attribute.indices_map_size() < mesh->vertex_count) return DRACO_MISSING;
  if (raw) attribute.set_normalized(false);
  for (draco::PointIndex i(0); i < decoded(mesh).num_points(); ++i, numbers += width) {
    draco::AttributeValueIndex value = attribute.mapped_index(i);
    if (value.value() >= attribute.size() || !attribute.ConvertValue(value, numbers)) return DRACO_MISSING;
  }
  return draco::IsDataTypeIntegral(attribute.data_type()) ? DRACO_INTEGERS : DRACO_FLOATS;
}
