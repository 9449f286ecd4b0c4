// One tile of a navmesh.
#ifndef WITS_NAV_MESH_TILE_H
#define WITS_NAV_MESH_TILE_H

#include <wits/nav_mesh.h>

#include "base/memory.h"
#include "base/stream.h"

// A tile's polygons, wound from x towards y. It never changes, so copies of a tile share it.
typedef struct wits_shape {
  uint32_t owners;
  uint64_t hash;
  wits_bounds bounds;
  uint32_t polygon_count;
  WITS_ARRAY(wits_vec) vertices;
  WITS_ARRAY(uint32_t) corners; // a vertex times two, plus one if the edge from it is a wall
  WITS_ARRAY(uint32_t) detail;  // three vertices for each triangle
  // Where each polygon starts in those two, and where the last one ends.
  uint32_t *first_corners, *first_details;
} wits_shape;

typedef WITS_ARRAY(wits_mesh_link) wits_mesh_links;

typedef struct wits_tile {
  int32_t x, y;
  wits_shape *shape;
  wits_terrain *terrains; // of each polygon
  wits_mesh_links links;
} wits_tile;

// How far apart two edges in these bounds may lie and yet be one: more than a file's rounding.
double wits_seam_width(wits_bounds bounds);

// Checks the definition, and adds the number of polygons without area to `skipped`. These two leave
// nothing to free when they fail.
wits_result wits_tile_make(wits_tile *tile, const wits_tile_def *def,
                           const wits_allocator *allocator, uint32_t *skipped, wits_error *error);
bool wits_tile_copy(wits_tile *copy, const wits_tile *tile, const wits_allocator *allocator);
// Takes one that is all zeros.
void wits_tile_free(wits_tile *tile, const wits_allocator *allocator);

static inline wits_vec wits_shape_corner(const wits_shape *shape, uint32_t corner) {
  return shape->vertices.items[shape->corners.items[corner] / 2];
}

wits_bounds wits_shape_polygon_bounds(const wits_shape *shape, uint32_t polygon);
// Of the nearest of a polygon's triangles, if none is under the point.
double wits_shape_height(const wits_shape *shape, uint32_t polygon, wits_vec point);
// With the ends of its links.
wits_bounds wits_tile_bounds(const wits_tile *tile);

wits_result wits_mesh_link_check(const wits_mesh_link *link, wits_error *error);
bool wits_mesh_links_set(wits_mesh_links *links, const wits_mesh_link *from, uint32_t count,
                         const wits_allocator *allocator);

// tile_store.c
uint64_t wits_hash_point(uint64_t hash, wits_vec point);
uint64_t wits_hash_terrain(uint64_t hash, wits_terrain terrain);
uint64_t wits_hash_links(uint64_t hash, const wits_mesh_links *links);
uint64_t wits_shape_hash(const wits_shape *shape);
uint64_t wits_tile_hash(const wits_tile *tile);
// Writes or reads.
void wits_stream_links(wits_stream *stream, wits_mesh_links *links,
                       const wits_allocator *allocator);
// Where `like` has the same shape, it writes only how the tile differs from it. May be NULL.
void wits_tile_write(const wits_tile *tile, const wits_tile *like, wits_stream *stream);
// The tile's place is set already. It is for the caller to free, also if the stream fails.
void wits_tile_read(wits_tile *tile, const wits_tile *like, wits_stream *stream,
                    const wits_allocator *allocator);
void wits_stream_tile_place(wits_stream *stream, int32_t *x, int32_t *y);

#endif
