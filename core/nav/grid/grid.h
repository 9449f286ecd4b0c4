// The inside of a grid. Its three shapes share one layout, since the neighbours of a hexagon or a
// triangle are some of the eight cells around it in the array.
#ifndef WITS_NAV_GRID_GRID_H
#define WITS_NAV_GRID_GRID_H

#include <wits/nav_grid.h>

#include "nav/grid/board.h"
#include "nav/kind.h"

// Straight directions turn from x towards y. Diagonal 4 + d lies between d and the one after it.
enum { WITS_EAST, WITS_SOUTH, WITS_WEST, WITS_NORTH, WITS_DIAGONAL, WITS_DIRECTIONS = 8 };
enum { WITS_MOST_CORNERS = 6 };

static const int32_t WITS_DX[WITS_DIRECTIONS] = {1, 0, -1, 0, 1, -1, -1, 1};
static const int32_t WITS_DY[WITS_DIRECTIONS] = {0, 1, 0, -1, 1, 1, -1, -1};

typedef struct wits_cell {
  int32_t x, y;
} wits_cell;

// Open cells side by side in one row.
typedef struct wits_run {
  uint16_t first, last;
  uint32_t region; // runs that are connected have the same
} wits_run;

// Where agents of one access and size can stand and step. A large agent is a point among walls
// that have grown, so every search serves it unchanged.
typedef struct wits_layer {
  struct wits_layer *next;
  wits_access access;
  int32_t size; // 1 fits any cell; else a square's side in cells, or quarter units of radius
  double shift; // from a cell's centre to its node's position, along both axes
  uint64_t revision, labelled; // what the boards and moves, and the runs, are up to date with
  wits_board rows, columns;
  uint8_t *moves; // a bit for each direction that a cell can be left in
  WITS_ARRAY(wits_run) runs;
  uint32_t *first_run; // of each row, and one more for the end

} wits_layer;

typedef struct wits_grid {
  wits_allocator allocator;
  int32_t width, height;
  uint32_t count;
  wits_grid_shape shape;
  wits_diagonals diagonals;

  uint64_t reciprocal;              // of the width, for wits_grid_cell
  wits_vec pitch;                   // between columns and between rows
  uint8_t sides[2][2];              // the directions of a cell's neighbours, by y % 2 and x % 2
  int32_t offsets[WITS_DIRECTIONS]; // from a node to its neighbours
  double lengths[WITS_DIRECTIONS];  // of the steps to them

  wits_terrain *cells;
  wits_terrain *original; // these two are NULL until the first edit
  uint64_t *edited;       // a bit for each cell that differs from its original

  uint64_t sum; // of the cells' hashes
  double least_cost;
  uint32_t open_count, cheapest_count, area_counts[WITS_AREA_COUNT];

  wits_layer *layers;
  struct wits_landmarks *landmarks; // from wits_map_prepare until the next edit
} wits_grid;

extern const wits_map_kind wits_grid_kind;

static inline wits_cell wits_grid_cell(const wits_grid *grid, uint32_t node) {
  int32_t y = (int32_t)(node * grid->reciprocal >> 39);
  return (wits_cell){(int32_t)node - y * grid->width, y};
}

static inline uint32_t wits_grid_node(const wits_grid *grid, wits_cell cell) {
  return (uint32_t)(cell.y * grid->width + cell.x);
}

static inline bool wits_grid_holds(const wits_grid *grid, wits_cell cell) {
  return cell.x >= 0 && cell.y >= 0 && cell.x < grid->width && cell.y < grid->height;
}

static inline const wits_grid *wits_view_grid(const wits_view *view) {
  return view->map->body;
}

static inline double wits_grid_rate(const wits_view *view, uint32_t node) {
  const wits_terrain *terrain = &wits_view_grid(view)->cells[node];
  return terrain->cost * view->area_rates[terrain->area];
}

// Whether the searches in jump/ apply.
static inline bool wits_grid_can_jump(const wits_view *view) {
  return view->uniform && wits_view_grid(view)->diagonals == WITS_DIAGONALS_CLEAR;
}

// grid.c
wits_result wits_grid_check_def(const wits_grid_def *def, wits_error *error);
// Its cells are still to be filled, and then counted by wits_grid_tally.
wits_grid *wits_grid_allocate(const wits_grid_def *def);
void wits_grid_tally(wits_grid *grid);
void wits_grid_destroy(void *body);
uint64_t wits_grid_hash(const void *body);
bool wits_grid_keep_original(wits_grid *grid);
// After wits_grid_keep_original. False if the cell was like that already.
bool wits_grid_put(wits_grid *grid, uint32_t node, wits_terrain terrain);

// grid_shape.c. Cells off the map have centres and corners too.
void wits_shape_set_up(wits_grid *grid);
wits_vec wits_shape_centre(const wits_grid *grid, wits_cell cell);
wits_cell wits_shape_cell_at(const wits_grid *grid, wits_vec point);
uint32_t wits_shape_corners(const wits_grid *grid, wits_cell cell, wits_vec *corners);
// The squared distance from a segment to a cell's rim.
double wits_shape_gap(const wits_grid *grid, wits_cell cell, wits_vec from, wits_vec to);
wits_bounds wits_shape_bounds(const wits_grid *grid, wits_cells cells);
// At least the cells that meet the bounds, on the map or off it.
wits_cells wits_shape_cover(const wits_grid *grid, wits_bounds bounds);
wits_cells wits_shape_clip(const wits_grid *grid, wits_cells cells);
// The length of the shortest path where there are no walls.
double wits_shape_distance(const wits_grid *grid, wits_cell from, wits_cell to);

// grid_layer.c
wits_result wits_layer_open(wits_view *view, wits_error *error);
void wits_layer_destroy(wits_layer *layer, const wits_allocator *allocator);
uint32_t wits_layer_locate(const wits_view *view, wits_vec point);
wits_vec wits_layer_position(const wits_view *view, uint32_t node);

static inline bool wits_layer_is_open(const wits_view *view, wits_cell cell) {
  const wits_layer *layer = view->layer;
  return wits_grid_holds(wits_view_grid(view), cell) &&
         wits_board_get(&layer->rows, cell.x, cell.y);
}

// grid_regions.c
bool wits_regions_label(const wits_view *view);
bool wits_regions_reach(const wits_view *view, uint32_t from, uint32_t to);
uint32_t wits_regions_nearest(const wits_view *view, wits_vec point, uint32_t from);
uint32_t wits_regions_draw(const wits_view *view, const wits_draw *draw, wits_random *random);

// grid_line.c
bool wits_grid_line_clear(const wits_view *view, wits_vec from, wits_vec to);
double wits_grid_line_cost(const wits_view *view, wits_vec from, wits_vec to);

// grid_walls.c
void wits_grid_walls(const wits_view *view, uint32_t node, wits_wall_list *list);

// grid_store.c
void wits_grid_write(const void *body, wits_stream *stream);
void *wits_grid_read(wits_stream *stream, wits_allocator allocator);
void wits_grid_write_edits(const void *body, wits_stream *stream);
void *wits_grid_read_edits(const void *body, wits_stream *stream);

// jump/landmarks.c
bool wits_landmarks_prepare(const wits_view *view);
size_t wits_landmarks_size(const void *body);
void wits_landmarks_drop(wits_grid *grid);

extern const wits_method wits_grid_astar, wits_jump_search;

#endif
