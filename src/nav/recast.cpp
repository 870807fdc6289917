// The calls into Recast, which has no C interface. Recast does not check its own limits, and one region at a time is
// what keeps within them: a single storey, region and outline, some 4,000 cells, and heights that are scaled to fit.
#include "nav/recast.h"

#include <Recast.h>
#include <RecastAlloc.h>
#include <algorithm>
#include <memory>

namespace {

constexpr float OUTLINE_ERROR_CELLS = 1.1f;
constexpr float HEIGHT_SAMPLE_CELLS = 12;
constexpr float HEIGHT_ERROR_CELLS = 2.5f;
constexpr float FINEST_LAYER_CELLS = 1.0f / 64;
constexpr float MOST_LAYERS = 60000; // heights have 16 bits, and the highest means "unknown"

// A column has three spans. The first is the region's. The others stand for whatever lies beyond a portal, as seen
// along x and along z: these are two regions to Recast, so that it keeps each corner between them.
constexpr unsigned SPANS_A_COLUMN = 3;

template <typename T> using owned = std::unique_ptr<T, void (*)(T *)>;

template <typename T> bool allocate(T *&items, size_t count) {
  items = static_cast<T *>(rcAlloc(count * sizeof(T), RC_ALLOC_PERM));
  if (items) std::fill_n(items, count, T{});
  return items != nullptr;
}

bool is_inside(const recast_patch &patch, int x, int z) {
  return x >= 0 && z >= 0 && x < patch.width && z < patch.depth && patch.cells[z * patch.width + x].inside;
}

void add_cell(const recast_patch &patch, int x, int z, rcCompactHeightfield &field) {
  const recast_cell &cell = patch.cells[z * patch.width + x];
  int at = (z + 1) * field.width + x + 1;
  rcCompactSpan &span = field.spans[field.cells[at].index];
  field.cells[at].count = 1;
  span.y = static_cast<unsigned short>(cell.y / field.ch);
  span.reg = 1;
  for (int side = 0; side < 4; side++) {
    int dx = recast_side_x(side), dz = recast_side_z(side), layer = dx ? 1 : 2;
    bool is_portal = cell.portals >> side & 1;
    rcSetCon(span, side, is_portal ? layer : is_inside(patch, x + dx, z + dz) ? 0 : RC_NOT_CONNECTED);
    if (!is_portal) continue;
    rcCompactSpan &beyond = field.spans[field.cells[at + dz * field.width + dx].index + layer];
    beyond.reg = static_cast<unsigned short>(RC_BORDER_REG | layer);
    for (int onward = 0; onward < 4; onward++) rcSetCon(beyond, onward, RC_NOT_CONNECTED);
  }
}

// The field has a margin of one cell.
bool fill(const recast_patch &patch, float peak, rcCompactHeightfield &field) {
  field.width = patch.width + 2;
  field.height = patch.depth + 2;
  size_t columns = size_t(field.width) * size_t(field.height), spans = columns * SPANS_A_COLUMN;
  field.spanCount = int(spans);
  field.maxRegions = 1;
  field.cs = 1;
  field.ch = std::max(FINEST_LAYER_CELLS, peak / MOST_LAYERS);
  if (!allocate(field.cells, columns) || !allocate(field.spans, spans) || !allocate(field.areas, spans)) return false;
  for (unsigned i = 0; i < columns; i++) field.cells[i].index = i * SPANS_A_COLUMN;
  for (int z = 0; z < patch.depth; z++)
    for (int x = 0; x < patch.width; x++)
      if (is_inside(patch, x, z)) add_cell(patch, x, z, field);
  return true;
}

// What lies beyond has no heights to give.
void close_portals(rcCompactHeightfield &field) {
  for (int i = 0; i < field.spanCount; i += SPANS_A_COLUMN)
    for (int side = 0; side < 4 && field.spans[i].reg; side++)
      if (rcGetCon(field.spans[i], side) != 0) rcSetCon(field.spans[i], side, RC_NOT_CONNECTED);
}

int corner_count(const unsigned short *sides) {
  return int(std::find(sides, sides + RECAST_MAX_SIDES, RC_MESH_NULL_IDX) - sides);
}

// The two sides of a narrow region may cross once they are straightened. Recast then leaves some of it out, or folds
// it.
bool is_whole(const rcContourSet &outlines, const rcPolyMesh &mesh) {
  int missing = outlines.nconts ? outlines.conts[0].nverts - 2 : 0;
  for (size_t i = 0; i < size_t(mesh.npolys); i++) {
    const unsigned short *sides = &mesh.polys[i * 2 * RECAST_MAX_SIDES], *a = &mesh.verts[size_t(sides[0]) * 3];
    for (int k = 2; k < corner_count(sides); k++, missing--) {
      const unsigned short *b = &mesh.verts[size_t(sides[k - 1]) * 3], *c = &mesh.verts[size_t(sides[k]) * 3];
      if ((b[2] - a[2]) * (c[0] - a[0]) <= (b[0] - a[0]) * (c[2] - a[2])) return false;
    }
  }
  return missing == 0;
}

bool give(const rcPolyMesh &mesh, const rcPolyMeshDetail &detail, size_t index, float peak, const recast_output &out) {
  const unsigned short *sides = &mesh.polys[index * 2 * RECAST_MAX_SIDES];
  const unsigned int *part = &detail.meshes[index * 4];
  float *points = &detail.verts[size_t(part[0]) * 3];
  // Recast lifts the triangles by a layer. The first of their points are the polygon's corners.
  for (float *point = points; point < points + size_t(part[1]) * 3; point += 3) {
    point[0] -= 1;
    point[1] = std::min(point[1] - mesh.ch, peak);
    point[2] -= 1;
  }
  recast_polygon polygon = {};
  polygon.count = corner_count(sides);
  for (size_t i = 0; i < size_t(polygon.count); i++) {
    std::copy_n(points + i * 3, 3, polygon.corners[i]);
    polygon.beyond[i] = sides[RECAST_MAX_SIDES + i];
  }
  if (!out.polygon(out.user, &polygon)) return false;
  for (size_t i = 0; i < part[3]; i++) {
    const unsigned char *t = &detail.tris[(part[2] + i) * 4];
    if (!out.triangle(out.user, points + size_t(t[0]) * 3, points + size_t(t[1]) * 3, points + size_t(t[2]) * 3))
      return false;
  }
  return true;
}

// Recast gives a lone cell no outline, which would cut a narrow way.
bool give_cell(const recast_output &out) {
  const recast_polygon square = {
      {{0, 0, 0}, {0, 0, 1}, {1, 0, 1}, {1, 0, 0}}, {RECAST_NONE, RECAST_NONE, RECAST_NONE, RECAST_NONE}, 4};
  return out.polygon(out.user, &square) &&
         out.triangle(out.user, square.corners[0], square.corners[1], square.corners[2]) &&
         out.triangle(out.user, square.corners[0], square.corners[2], square.corners[3]);
}

} // namespace

bool recast_bake(const recast_patch *patch, const recast_output *output) {
  int count = patch->width * patch->depth;
  if (count == 1) return !(patch->cells->portals & (patch->cells->portals - 1)) || give_cell(*output);
  float peak = 0;
  for (int i = 0; i < count; i++) peak = std::max(peak, patch->cells[i].y);
  rcContext context(false);
  rcCompactHeightfield field;
  if (!fill(*patch, peak, field)) return false;
  for (float error : {OUTLINE_ERROR_CELLS, OUTLINE_ERROR_CELLS / 2, 0.0f}) {
    rcContourSet outlines;
    rcPolyMesh mesh;
    if (!rcBuildContours(&context, field, error, 0, outlines)) return false;
    if (outlines.nconts == 0) return true; // a sliver that leads nowhere
    if (!rcBuildPolyMesh(&context, outlines, RECAST_MAX_SIDES, mesh)) return false;
    if (error > 0 && !is_whole(outlines, mesh)) continue;
    close_portals(field);
    owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    bool baked =
        detail && rcBuildPolyMeshDetail(&context, mesh, field, HEIGHT_SAMPLE_CELLS, HEIGHT_ERROR_CELLS, *detail);
    for (size_t i = 0; baked && i < size_t(mesh.npolys); i++) baked = give(mesh, *detail, i, peak, *output);
    return baked;
  }
  return true;
}
