// Bakes and queries as Recast's own sample does.
#include "detour_side.h"

#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>
#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

struct detour_side {
  dtNavMesh mesh;
  dtNavMeshQuery query;
  dtQueryFilter filter;
};

namespace {

constexpr float RADIUS_METRES = 0.3f, HEIGHT_METRES = 1.8f, STEP_METRES = 0.35f, LAYER_METRES = 0.05f;
constexpr int HEIGHT_LAYERS = 36, STEP_LAYERS = 7, MOST_SIDES = 6, MOST_POLYGONS = 512;

bool rasterize(rcContext *context, const lope_mesh_def &level, float cell, rcHeightfield &field) {
  std::vector<float> vertices(level.vertices, level.vertices + 3 * level.vertex_count);
  std::vector<int> indices(level.indices, level.indices + 3 * level.triangle_count);
  std::vector<unsigned char> areas(level.triangle_count);
  int vertex_count = int(level.vertex_count), count = int(level.triangle_count), width, depth;
  float low[3], high[3];
  rcCalcBounds(vertices.data(), vertex_count, low, high);
  rcCalcGridSize(low, high, cell, &width, &depth);
  rcMarkWalkableTriangles(context, 45, vertices.data(), vertex_count, indices.data(), count, areas.data());
  if (!rcCreateHeightfield(context, field, width, depth, low, high, cell, LAYER_METRES) ||
      !rcRasterizeTriangles(context, vertices.data(), vertex_count, indices.data(), areas.data(), count, field,
                            STEP_LAYERS))
    return false;
  rcFilterLowHangingWalkableObstacles(context, STEP_LAYERS, field);
  rcFilterLedgeSpans(context, HEIGHT_LAYERS, 2 * STEP_LAYERS, field);
  rcFilterWalkableLowHeightSpans(context, HEIGHT_LAYERS, field);
  return true;
}

bool load(const rcPolyMesh &polygons, detour_side &side) {
  std::fill_n(polygons.flags, polygons.npolys, 1);
  dtNavMeshCreateParams params = {};
  params.verts = polygons.verts;
  params.vertCount = polygons.nverts;
  params.polys = polygons.polys;
  params.polyAreas = polygons.areas;
  params.polyFlags = polygons.flags;
  params.polyCount = polygons.npolys;
  params.nvp = polygons.nvp;
  params.walkableHeight = HEIGHT_METRES;
  params.walkableRadius = RADIUS_METRES;
  params.walkableClimb = STEP_METRES;
  rcVcopy(params.bmin, polygons.bmin);
  rcVcopy(params.bmax, polygons.bmax);
  params.cs = polygons.cs;
  params.ch = polygons.ch;
  params.buildBvTree = true;
  unsigned char *data;
  int size;
  return dtCreateNavMeshData(&params, &data, &size) && dtStatusSucceed(side.mesh.init(data, size, DT_TILE_FREE_DATA)) &&
         dtStatusSucceed(side.query.init(&side.mesh, 4096));
}

} // namespace

detour_side *detour_bake(const lope_mesh_def *level, float cell_metres) {
  rcContext context(false);
  rcHeightfield field;
  rcCompactHeightfield open;
  rcContourSet outlines;
  rcPolyMesh polygons;
  auto side = std::make_unique<detour_side>();
  bool baked = rasterize(&context, *level, cell_metres, field) &&
               rcBuildCompactHeightfield(&context, HEIGHT_LAYERS, STEP_LAYERS, field, open) &&
               rcErodeWalkableArea(&context, int(std::lround(RADIUS_METRES / cell_metres)), open) &&
               rcBuildDistanceField(&context, open) && rcBuildRegions(&context, open, 0, 64, 400) &&
               rcBuildContours(&context, open, 1.3f, int(12 / cell_metres), outlines) &&
               rcBuildPolyMesh(&context, outlines, MOST_SIDES, polygons) && load(polygons, *side);
  return baked ? side.release() : nullptr;
}

void detour_free(detour_side *side) { delete side; }

double detour_path_length(detour_side *side, lope_vec3 from, lope_vec3 to) {
  const float start[] = {float(from.x), float(from.y), float(from.z)}, end[] = {float(to.x), float(to.y), float(to.z)};
  const float reach[] = {1, 2, 1};
  dtPolyRef first = 0, last = 0, corridor[MOST_POLYGONS];
  float corners[3 * MOST_POLYGONS];
  int count = 0, corner_count = 0;
  side->query.findNearestPoly(start, reach, &side->filter, &first, nullptr);
  side->query.findNearestPoly(end, reach, &side->filter, &last, nullptr);
  side->query.findPath(first, last, start, end, &side->filter, corridor, &count, MOST_POLYGONS);
  if (count == 0 || corridor[count - 1] != last) return -1;
  side->query.findStraightPath(start, end, corridor, count, corners, nullptr, nullptr, &corner_count, MOST_POLYGONS);
  double length = 0;
  for (size_t i = 1; i < size_t(corner_count); i++) length += rcVdist(&corners[3 * i - 3], &corners[3 * i]);
  return length;
}
