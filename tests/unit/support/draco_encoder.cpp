// Draco data for tests, from the library's own encoder.
#include "support/draco_encoder.h"

#include <draco/compression/encode.h>

#include <cstring>

static void add_attribute(draco::Mesh &mesh, const draco_test_attribute &source, uint32_t id) {
  static const draco::DataType types[] = {draco::DT_FLOAT32, draco::DT_INT16, draco::DT_UINT8};
  auto attribute = std::make_unique<draco::PointAttribute>();
  attribute->Init(mesh.num_attributes() == 0 ? draco::GeometryAttribute::POSITION : draco::GeometryAttribute::GENERIC,
                  static_cast<int8_t>(source.width), types[source.type], source.normalized, mesh.num_points());
  attribute->buffer()->Write(0, source.values, attribute->buffer()->data_size());
  mesh.attribute(mesh.AddAttribute(std::move(attribute)))->set_unique_id(id);
}

size_t draco_test_encode(const draco_test_mesh *source, unsigned char *bytes, size_t capacity) {
  draco::Mesh mesh;
  mesh.set_num_points(static_cast<uint32_t>(source->vertex_count));
  for (const uint32_t *c = source->corners; c < source->corners + 3 * source->triangle_count; c += 3)
    mesh.AddFace({draco::PointIndex(c[0]), draco::PointIndex(c[1]), draco::PointIndex(c[2])});
  uint32_t id = source->first_id;
  for (const draco_test_attribute &attribute : source->attributes)
    if (attribute.values) add_attribute(mesh, attribute, id++);

  draco::Encoder encoder;
  encoder.SetEncodingMethod(source->sequential ? draco::MESH_SEQUENTIAL_ENCODING : draco::MESH_EDGEBREAKER_ENCODING);
  if (source->position_bits)
    encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, source->position_bits);
  draco::EncoderBuffer buffer;
  if (!encoder.EncodeMeshToBuffer(mesh, &buffer).ok() || buffer.size() > capacity) return 0;
  std::memcpy(bytes, buffer.data(), buffer.size());
  return buffer.size();
}
