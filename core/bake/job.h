// What passes between Wits and Recast for one tile. All is in Recast's terms: y is up, lengths in
// cells where they are whole, and the origin is the least corner of the tile's border.
#ifndef WITS_BAKE_JOB_H
#define WITS_BAKE_JOB_H

#include <wits/bake.h>

enum { WITS_BAKED_CORNERS = 6, WITS_BAKED_NONE = 0xffff };

// The arrays of an rcPolyMesh and an rcPolyMeshDetail.
typedef struct wits_baked {
  const uint16_t *vertices;
  const uint16_t *polygons; // for each, WITS_BAKED_CORNERS vertices and as many neighbours
  const uint8_t *surfaces;
  int vertex_count, polygon_count;
  const unsigned
      *details; // for each polygon its first vertex, their count, and the same of triangles
  const float *detail_vertices;
  const uint8_t *detail_triangles; // four bytes each
} wits_baked;

struct wits_bake_job {
  const float *triangles;  // nine numbers each
  const uint8_t *surfaces; // of each: 0 if it cannot be walked on
  int triangle_count;
  int side, border; // `side` has the border in it twice
  float cell_size, cell_height, top;
  int radius, height, climb;
  int min_region, merged_region, edge_length;
  float edge_error, detail_spacing, detail_error;
  // Called once, unless the tile has no floor. Its result is the baker's.
  bool (*take)(wits_bake_job *job, const wits_baked *baked);
};

#endif
