// The calls into Recast, which has no C interface.
#include "nav/recast.h"

#include <Recast.h>
#include <RecastAlloc.h>
#include <memory>

#include "nav/narrows.h"

namespace {

constexpr int LEAST_REGION_CELLS = 2;
constexpr int MERGED_REGION_CELLS = 2; // a region of one cell gets no outline, and would cut a narrow way
constexpr float OUTLINE_ERROR_CELLS = 1.1f;
constexpr float HEIGHT_SAMPLE_CELLS = 12;
constexpr float HEIGHT_ERROR_CELLS = 2.5f;

template <typename T> using owned = std::unique_ptr<T, void (*)(T *)>;

template <typename T> std::unique_ptr<T[], void (*)(void *)> allocate(size_t count) {
  return {static_cast<T *>(rcAlloc((count + 1) * sizeof(T), RC_ALLOC_TEMP)), rcFree};
}

bool draw(rcContext *context, const recast_input &in, const float *corners, size_t count, unsigned char area,
          rcHeightfield &field) {
  for (const float *at = corners; count > 0; count--, at += 9)
    if (!rcRasterizeTriangle(context, at, at + 3, at + 6, area, field, in.climb)) return false;
  return true;
}

// Level faces go first: Recast gives a span the area of any that is merged into it later, however far below its top.
bool fill(rcContext *context, const recast_input &in, rcHeightfield &field) {
  int side = in.size + 2 * in.border;
  const float low[] = {float(-in.border), 0, float(-in.border)};
  const float high[] = {float(in.size + in.border), in.layer * float(in.layers), float(in.size + in.border)};
  if (!rcCreateHeightfield(context, field, side, side, low, high, 1, in.layer) ||
      !draw(context, in, in.level, in.level_count, RC_WALKABLE_AREA, field) ||
      !draw(context, in, in.steep, in.steep_count, RC_NULL_AREA, field))
    return false;
  for (const recast_column *column = in.columns; column != in.columns + in.column_count; column++)
    if (!rcAddSpan(context, field, column->x + in.border, column->z + in.border, column->bottom, column->top,
                   RC_NULL_AREA, in.climb))
      return false;
  rcFilterLowHangingWalkableObstacles(context, in.climb, field);
  // This also drops a cell whose neighbours differ by more than the climb, as on any stair with a bevelled nose.
  // Both filters want more room than the height that they are given.
  rcFilterLedgeSpans(context, in.height - 1, in.climb * 3 / 2, field);
  rcFilterWalkableLowHeightSpans(context, in.height - 1, field);
  return true;
}

bool is_surrounded(const rcCompactSpan &span) {
  for (int side = 0; side < 4; side++)
    if (rcGetCon(span, side) == RC_NOT_CONNECTED) return false;
  return true;
}

// Erosion counts whole cells, and so shuts a door that the hull fits. What it takes last is measured again, exactly.
bool erode(rcContext *context, const recast_input &in, rcCompactHeightfield &open) {
  size_t spans = size_t(open.spanCount), columns = size_t(open.width) * size_t(open.height);
  auto firsts = allocate<uint32_t>(columns + 1);
  auto cells = allocate<narrows_cell>(spans);
  if (!firsts || !cells || !rcErodeWalkableArea(context, in.radius, open)) return false;
  uint32_t count = 0;
  for (size_t column = 0; column < columns; column++) {
    firsts[column] = count;
    for (uint32_t i = open.cells[column].index, end = i + open.cells[column].count; i < end; i++)
      if (!open.areas[i] && is_surrounded(open.spans[i]))
        cells[count++] = {i, float(open.spans[i].y) * in.layer, 0, false};
  }
  firsts[columns] = count;
  narrows_measure(&in, firsts.get(), cells.get());
  for (uint32_t i = 0; i < count; i++)
    if (narrows_is_passage(&cells[i])) open.areas[cells[i].span] = RC_WALKABLE_AREA;
  return true;
}

bool give(const rcPolyMesh &mesh, const rcPolyMeshDetail &detail, size_t index, const recast_output &out) {
  const unsigned short *sides = &mesh.polys[index * 2 * RECAST_MAX_SIDES];
  recast_polygon polygon = {};
  for (int &i = polygon.count; i < RECAST_MAX_SIDES && sides[i] != RC_MESH_NULL_IDX; i++) {
    const unsigned short *corner = &mesh.verts[size_t(sides[i]) * 3];
    unsigned short beyond = sides[RECAST_MAX_SIDES + i];
    polygon.corners[i][0] = corner[0];
    polygon.corners[i][1] = float(corner[1]) * mesh.ch;
    polygon.corners[i][2] = corner[2];
    polygon.beyond[i] = beyond != RECAST_WALL && (beyond & RECAST_BORDER) ? RECAST_BORDER : beyond;
  }
  if (!out.polygon(out.user, &polygon)) return false;
  const unsigned int *part = &detail.meshes[index * 4];
  const float *points = &detail.verts[size_t(part[0]) * 3];
  for (size_t i = 0; i < part[3]; i++) {
    const unsigned char *t = &detail.tris[(part[2] + i) * 4];
    if (!out.triangle(out.user, points + size_t(t[0]) * 3, points + size_t(t[1]) * 3, points + size_t(t[2]) * 3))
      return false;
  }
  return true;
}

} // namespace

// Regions are monotone, as no such region lies over itself. A watershed that runs up a stair does, and is then lost.
bool recast_bake(const recast_input *input, const recast_output *output) {
  const recast_input &in = *input;
  rcContext context(false);
  rcHeightfield field;
  rcCompactHeightfield open;
  rcContourSet outlines;
  rcPolyMesh mesh;
  owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
  bool baked = detail && fill(&context, in, field) &&
               rcBuildCompactHeightfield(&context, in.height, in.climb, field, open) && erode(&context, in, open) &&
               rcBuildRegionsMonotone(&context, open, in.border, LEAST_REGION_CELLS, MERGED_REGION_CELLS) &&
               rcBuildContours(&context, open, OUTLINE_ERROR_CELLS, 0, outlines) &&
               rcBuildPolyMesh(&context, outlines, RECAST_MAX_SIDES, mesh) &&
               rcBuildPolyMeshDetail(&context, mesh, open, HEIGHT_SAMPLE_CELLS, HEIGHT_ERROR_CELLS, *detail);
  for (int i = 0; baked && i < mesh.npolys; i++) baked = give(mesh, *detail, size_t(i), *output);
  return baked;
}
