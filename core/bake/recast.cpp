// The shim over Recast: voxels, a distance field, watershed regions, contours, polygons and detail.
#include <memory>

#include <recastnavigation/Recast.h>

#include "bake/job.h"

namespace {

template <typename T> using owned = std::unique_ptr<T, void (*)(T *)>;

bool find_open_space(rcContext *context, const wits_bake_job &job, rcCompactHeightfield &open) {
  const float least[] = {0, 0, 0};
  const float width = static_cast<float>(job.side) * job.cell_size;
  const float most[] = {width, job.top, width};
  const owned<rcHeightfield> solid(rcAllocHeightfield(), rcFreeHeightField);
  if (!solid ||
      !rcCreateHeightfield(context, *solid, job.side, job.side, least, most, job.cell_size,
                           job.cell_height) ||
      !rcRasterizeTriangles(context, job.triangles, job.surfaces, job.triangle_count, *solid,
                            job.climb)) {
    return false;
  }
  rcFilterLowHangingWalkableObstacles(context, job.climb, *solid);
  rcFilterLedgeSpans(context, job.height, job.climb, *solid);
  rcFilterWalkableLowHeightSpans(context, job.height, *solid);
  return rcBuildCompactHeightfield(context, job.height, job.climb, *solid, open);
}

bool trace_regions(rcContext *context, const wits_bake_job &job, rcCompactHeightfield &open,
                   rcContourSet &contours) {
  return rcErodeWalkableArea(context, job.radius, open) && rcBuildDistanceField(context, open) &&
         rcBuildRegions(context, open, job.border, job.min_region, job.merged_region) &&
         rcBuildContours(context, open, job.edge_error, job.edge_length, contours);
}

bool make_polygons(rcContext *context, wits_bake_job &job, const rcCompactHeightfield &open,
                   rcContourSet &contours) {
  const owned<rcPolyMesh> mesh(rcAllocPolyMesh(), rcFreePolyMesh);
  const owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
  if (!mesh || !detail || !rcBuildPolyMesh(context, contours, WITS_BAKED_CORNERS, *mesh) ||
      !rcBuildPolyMeshDetail(context, *mesh, open, job.detail_spacing, job.detail_error, *detail)) {
    return false;
  }
  const wits_baked baked = {mesh->verts,  mesh->polys,    mesh->areas,   mesh->nverts,
                            mesh->npolys, detail->meshes, detail->verts, detail->tris};
  return mesh->npolys == 0 || job.take(&job, &baked);
}

} // namespace

bool wits_recast(wits_bake_job *job) {
  rcContext context(false);
  const owned<rcCompactHeightfield> open(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
  const owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
  if (!open || !contours || !find_open_space(&context, *job, *open)) return false;
  if (open->spanCount == 0) return true;
  return trace_regions(&context, *job, *open, *contours) &&
         (contours->nconts == 0 || make_polygons(&context, *job, *open, *contours));
}
