// The air of a level, for agents that fly: a sparse voxel octree. Its nodes are the open cubes,
// which are large where there is room. It is made for one size of agent, has no terrain, and never
// changes.
#ifndef WITS_NAV_OCTREE_H
#define WITS_NAV_OCTREE_H

#include <wits/nav_faces.h>

enum { WITS_MAX_OCTREE_SIDE = 1 << 15, WITS_MAX_OCTREE_CUBES = 1 << 23 };

typedef struct wits_octree_def {
  wits_faces level; // their winding and terrain do not count
  double radius;    // what agents keep from them
  double cell_size; // of the smallest cubes
  // Where agents may fly. All zeros stands for the level's own bounds, raised by `headroom`.
  wits_bounds bounds;
  double headroom;
  wits_allocator allocator;
} wits_octree_def;

WITS_API wits_octree_def wits_default_octree_def(void);
WITS_API wits_result wits_octree_create(const wits_octree_def *def, wits_map **map,
                                        wits_error *error);
// Of open cubes; 0 if the map is not an octree.
WITS_API uint32_t wits_octree_count(const wits_map *map);

#endif
