// One bake, of a whole level or of some tiles.
#ifndef WITS_BAKE_OVEN_H
#define WITS_BAKE_OVEN_H

#include "bake/job.h"
#include "nav/mesh/mesh.h"
#include "nav/soup.h"

// The first and last column and row of some tiles.
typedef struct wits_tile_range {
  int32_t x0, y0, x1, y1;
} wits_tile_range;

typedef struct wits_oven {
  const wits_bake_def *def;
  wits_mesh_settings settings;
  wits_soup soup;
  wits_bake_job usual; // what the jobs of all tiles have in common
  int32_t tile_cells;
  double least_rise;                             // of a unit normal, for a floor
  wits_terrain terrains[WITS_MAX_BAKE_TERRAINS]; // by surface, less one
  uint8_t *surfaces;                             // of each face
} wits_oven;

// recipe.c
// Checks the settings against the level, and works out all that follows from them.
wits_result wits_oven_heat(wits_oven *oven, wits_error *error);
// The tiles that geometry within the bounds bears on. Fails if they are too many cells.
wits_result wits_oven_range(const wits_oven *oven, wits_bounds bounds, wits_tile_range *range,
                            wits_error *error);
// Chooses the origin and the size of the tiles, for a first bake.
void wits_oven_lay_out(wits_oven *oven);
// Says why a level gave no floor.
wits_result wits_oven_explain_empty(const wits_oven *oven, wits_error *error);

// bake_tile.c. Any thread may call it. The tile has its place set, and gets no shape without a
// floor.
wits_result wits_bake_tile(const wits_oven *oven, wits_tile *tile);

// jumps.c. Finds the links that start in a range of a mesh's tiles, which have none; `plain` has
// every polygon open and of one cost. The links go into its tiles, and its fabric stays without
// them.
double wits_jump_reach(const wits_mesh_settings *settings);
wits_result wits_find_jumps(const wits_oven *oven, wits_map *plain, wits_tile_range range,
                            wits_error *error);

static inline bool wits_tile_is_in(const wits_tile *tile, wits_tile_range range) {
  return tile->x >= range.x0 && tile->x <= range.x1 && tile->y >= range.y0 && tile->y <= range.y1;
}

#endif
