// Grids of squares, hexagons or triangles. Cell (0, 0) has its centre at (0.5, 0.5), cells that
// share a side are 1 apart, and a step costs its length times the mean cost of its two cells.
#ifndef WITS_NAV_GRID_H
#define WITS_NAV_GRID_H

#include <wits/nav.h>

enum { WITS_MAX_GRID_SIDE = 1 << 14, WITS_MAX_GRID_CELLS = 1 << 24 };

typedef enum wits_grid_shape {
  WITS_SQUARE,
  WITS_HEX_ODD_ROWS,     // pointed tops; odd rows lie half a cell further along x than even ones
  WITS_HEX_EVEN_ROWS,    // the even rows do
  WITS_HEX_ODD_COLUMNS,  // flat tops; odd columns lie half a cell further along y
  WITS_HEX_EVEN_COLUMNS, // the even columns do
  WITS_TRIANGLE,         // a cell with x + y even points at the row before it
} wits_grid_shape;

// When a square grid allows a diagonal step, by the two cells that the step passes.
typedef enum wits_diagonals {
  WITS_DIAGONALS_CLEAR,   // both are open
  WITS_DIAGONALS_CUT,     // one is
  WITS_DIAGONALS_SQUEEZE, // always
  WITS_DIAGONALS_NONE,    // never: four neighbours
} wits_diagonals;

typedef struct wits_grid_def {
  uint32_t width, height;
  wits_grid_shape shape;
  wits_diagonals diagonals;
  const wits_terrain *cells; // row by row, or NULL for floor of cost 1
  wits_names names;
  wits_allocator allocator;
} wits_grid_def;

// From (x0, y0) to (x1, y1), both included.
typedef struct wits_cells {
  int32_t x0, y0, x1, y1;
} wits_cells;

WITS_API wits_grid_def wits_default_grid_def(void);
WITS_API wits_result wits_grid_create(const wits_grid_def *def, wits_map **map, wits_error *error);
// Fills all but `cells` and `allocator`. False, like the three after it, if the map is not a grid.
WITS_API bool wits_grid_describe(const wits_map *map, wits_grid_def *def);

// The cell under a point, wall or not. Its node is y * width + x. False off the map.
WITS_API bool wits_grid_cell_at(const wits_map *map, wits_vec point, int32_t *x, int32_t *y);
WITS_API bool wits_grid_centre(const wits_map *map, int32_t x, int32_t y, wits_vec *centre);
WITS_API bool wits_grid_get(const wits_map *map, int32_t x, int32_t y, wits_terrain *terrain);
WITS_API wits_result wits_grid_set(wits_map *map, wits_cells cells, wits_terrain terrain,
                                   unsigned fields, wits_error *error);

#endif
