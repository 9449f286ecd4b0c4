// The sides that open cells share with closed ones. For a large agent these are its layer's walls.
#include "nav/grid/grid.h"
#include "nav/walls.h"

static void offer_square(const wits_view *view, wits_cell cell, double shift,
                         wits_wall_list *list) {
  for (int d = 0; d < WITS_DIAGONAL; d++) {
    int32_t dx = WITS_DX[d], dy = WITS_DY[d];
    if (!wits_layer_is_open(view, (wits_cell){cell.x + dx, cell.y + dy})) continue;
    double x = cell.x + shift + 0.5 * (1 + dx), y = cell.y + shift + 0.5 * (1 + dy);
    wits_wall_list_offer(list, (wits_vec){x - 0.5 * dy, y + 0.5 * dx, 0},
                         (wits_vec){x + 0.5 * dy, y - 0.5 * dx, 0});
  }
}

static void offer_polygon(const wits_view *view, wits_cell cell, wits_wall_list *list) {
  const wits_grid *grid = wits_view_grid(view);
  wits_vec corners[WITS_MOST_CORNERS];
  wits_vec centre = wits_shape_centre(grid, cell);
  uint32_t count = wits_shape_corners(grid, cell, corners);
  for (uint32_t to = 0, from = count - 1; to < count; from = to++) {
    wits_vec beyond = wits_vec_sub(wits_vec_add(corners[from], corners[to]), centre);
    if (wits_layer_is_open(view, wits_shape_cell_at(grid, beyond))) {
      wits_wall_list_offer(list, corners[to], corners[from]);
    }
  }
}

void wits_grid_walls(const wits_view *view, uint32_t node, wits_wall_list *list) {
  (void)node;
  const wits_grid *grid = wits_view_grid(view);
  double shift = ((const wits_layer *)view->layer)->shift;
  wits_vec point = {list->point.x - shift, list->point.y - shift, 0};
  wits_cells cells = wits_shape_cover(grid, wits_bounds_around(point, list->reach));
  for (int32_t y = cells.y0; y <= cells.y1; y++) {
    for (int32_t x = cells.x0; x <= cells.x1; x++) {
      wits_cell cell = {x, y};
      if (wits_layer_is_open(view, cell)) continue;
      if (grid->shape == WITS_SQUARE) {
        offer_square(view, cell, shift, list);
      } else {
        offer_polygon(view, cell, list);
      }
    }
  }
}
