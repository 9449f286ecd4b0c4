// The inside of an octree.
#ifndef WITS_NAV_OCTREE_OCTREE_H
#define WITS_NAV_OCTREE_OCTREE_H

#include <wits/nav_octree.h>

#include "nav/plane.h"
#include "nav/search/search.h"

// A branch is solid, or has WITS_OPEN set on the number of its cube, or else is the place of the
// first of its eight parts.
#define WITS_SOLID UINT32_MAX
#define WITS_OPEN (UINT32_C(1) << 31)

// In cells from the origin.
typedef struct wits_cube {
  uint16_t at[3], size;
} wits_cube;

typedef struct wits_octree {
  wits_allocator allocator;
  wits_vec origin;
  double cell_size, radius;
  uint32_t cells[3];             // along each axis; all beyond is solid
  WITS_ARRAY(uint32_t) branches; // the root is the first
  WITS_ARRAY(wits_cube) cubes;
  WITS_ARRAY(uint32_t) first_neighbours, neighbours; // the open cubes that share a face with each
  uint64_t hash;
} wits_octree;

extern const wits_map_kind wits_octree_kind;

static inline bool wits_branch_is_split(uint32_t branch) {
  return !(branch & WITS_OPEN);
}

static inline wits_cube wits_cube_part(wits_cube cube, unsigned part) {
  cube.size /= 2;
  for (int axis = 0; axis < 3; axis++) cube.at[axis] += (uint16_t)((part >> axis & 1) * cube.size);
  return cube;
}

static inline wits_bounds wits_cube_bounds(const wits_octree *tree, wits_cube cube) {
  wits_vec least = {cube.at[0], cube.at[1], cube.at[2]};
  wits_vec most = wits_vec_add(least, (wits_vec){cube.size, cube.size, cube.size});
  return (wits_bounds){wits_vec_add(tree->origin, wits_vec_scale(least, tree->cell_size)),
                       wits_vec_add(tree->origin, wits_vec_scale(most, tree->cell_size))};
}

// octree.c. Those that give a bool are false for lack of memory.
// With a root that is solid.
wits_octree *wits_octree_allocate(wits_allocator allocator);
void wits_octree_destroy(void *body);
wits_cube wits_octree_root(const wits_octree *tree);
// Each gives a meaning to the branch at `place`. The parts of a split one start as solid.
bool wits_octree_open(wits_octree *tree, uint32_t place, wits_cube cube);
bool wits_octree_split(wits_octree *tree, uint32_t place);
// Finds the neighbours and the hash of a tree that is complete.
bool wits_octree_seal(wits_octree *tree);
// The open cube that holds a cell, or WITS_NO_NODE.
uint32_t wits_octree_find(const wits_octree *tree, const int32_t cell[3]);

// octree_store.c
void wits_octree_write(const void *body, wits_stream *stream);
void *wits_octree_read(wits_stream *stream, wits_allocator allocator);

// flight.c
bool wits_octree_line_clear(const wits_view *view, wits_vec from, wits_vec to);
wits_vec wits_octree_closest(const wits_view *view, uint32_t node, wits_vec point);
bool wits_octree_finish(wits_route *route, const wits_view *view, const wits_query *query,
                        wits_path *path);

#endif
