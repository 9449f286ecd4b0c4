#include "nav/jump/corners.h"

// Which of WITS_CHUNK cells of a line are corners of a wall behind them, and of one ahead.
typedef struct corner_bits {
  uint32_t behind, ahead;
} corner_bits;

WITS_INLINE corner_bits corners_in(const wits_board *open, int32_t at, int32_t line) {
  uint64_t level = wits_board_read(open, at - 1, line);
  corner_bits found = {0};
  for (int32_t side = -1; side <= 1; side += 2) {
    uint64_t beside = wits_board_read(open, at - 1, line + side);
    uint64_t both_open = (level & beside) >> 1;
    found.behind |= (uint32_t)(both_open & level & ~beside);
    found.ahead |= (uint32_t)(both_open & (level & ~beside) >> 2);
  }
  return found;
}

static void mark_passed(wits_corners *corners, int axis, wits_stops stops) {
  const wits_board *open = axis ? &corners->layer->columns : &corners->layer->rows;
  int32_t sizes[] = {corners->grid->width, corners->grid->height};
  for (int32_t line = 0; line < sizes[!axis]; line++) {
    for (int32_t at = 0; at < sizes[axis]; at += WITS_CHUNK) {
      uint32_t cells = (uint32_t)wits_board_read(open, at, line);
      corner_bits found = corners_in(open, at, line);
      if (stops == WITS_STOP_AT_ALL) found.behind = found.ahead |= found.behind;
      wits_store_word(wits_board_byte(&corners->passed[axis], at, line), cells & ~found.behind);
      wits_store_word(wits_board_byte(&corners->passed[axis + 2], at, line), cells & ~found.ahead);
    }
  }
}

static void number_corners(wits_corners *corners) {
  wits_chunk *chunk = corners->chunks;
  corners->count = 0;
  for (int32_t y = 0; y < corners->grid->height; y++) {
    for (int32_t x = 0; x < corners->grid->width; x += WITS_CHUNK, chunk++) {
      corner_bits found = corners_in(&corners->layer->rows, x, y);
      *chunk = (wits_chunk){found.behind | found.ahead, corners->count};
      corners->count += wits_count_bits(chunk->corners);
    }
  }
}

static bool allocate(wits_corners *corners, const wits_grid *grid) {
  const wits_allocator *allocator = &grid->allocator;
  corners->chunks_per_row = (grid->width + WITS_CHUNK - 1) / WITS_CHUNK;
  corners->chunks = wits_allocate(allocator, (size_t)corners->chunks_per_row * (size_t)grid->height,
                                  sizeof *corners->chunks);
  int32_t sizes[] = {grid->width, grid->height};
  bool allocated = corners->chunks;
  for (int d = 0; d < 4 && allocated; d++) {
    allocated = wits_board_create(&corners->passed[d], allocator, sizes[d % 2], sizes[!(d % 2)]);
  }
  if (!allocated) wits_corners_free(corners, allocator);
  return allocated;
}

bool wits_corners_find(wits_corners *corners, const wits_view *view, wits_stops stops) {
  const wits_grid *grid = wits_view_grid(view);
  if (!corners->chunks && !allocate(corners, grid)) return false;
  corners->grid = grid;
  corners->layer = view->layer;
  mark_passed(corners, 0, stops);
  mark_passed(corners, 1, stops);
  number_corners(corners);
  return true;
}

void wits_corners_free(wits_corners *corners, const wits_allocator *allocator) {
  for (int d = 0; d < 4; d++) wits_free(allocator, corners->passed[d].bytes);
  wits_free(allocator, corners->chunks);
  *corners = (wits_corners){0};
}

size_t wits_corners_size(const wits_corners *corners) {
  size_t width = (size_t)corners->grid->width;
  size_t height = (size_t)corners->grid->height;
  return 2 * (corners->passed[0].stride * (height + 2) + corners->passed[1].stride * (width + 2)) +
         (size_t)corners->chunks_per_row * height * sizeof *corners->chunks;
}

wits_cell wits_corners_next(const wits_corners *corners, wits_cell cell) {
  for (cell.x++;; cell.x += WITS_CHUNK - cell.x % WITS_CHUNK) {
    if (cell.x >= corners->grid->width) cell = (wits_cell){0, cell.y + 1};
    wits_chunk chunk = corners->chunks[cell.y * corners->chunks_per_row + cell.x / WITS_CHUNK];
    uint32_t ahead = chunk.corners >> cell.x % WITS_CHUNK;
    if (ahead) return (wits_cell){cell.x + wits_lowest_bit(ahead), cell.y};
  }
}

static wits_cell bend_of(wits_cell from, wits_cell to) {
  int32_t steps = wits_lesser_int(abs(to.x - from.x), abs(to.y - from.y));
  return (wits_cell){from.x + (to.x < from.x ? -steps : steps),
                     from.y + (to.y < from.y ? -steps : steps)};
}

static bool span_is_open(const wits_board *board, int32_t a, int32_t b, int32_t line) {
  return wits_board_full(board, wits_lesser_int(a, b), wits_greater_int(a, b), line);
}

bool wits_leg_is_open(const wits_corners *corners, wits_cell from, wits_cell to) {
  const wits_layer *layer = corners->layer;
  wits_cell bend = bend_of(from, to);
  bool straight_part = bend.y == to.y ? span_is_open(&layer->rows, bend.x, to.x, to.y)
                                      : span_is_open(&layer->columns, bend.y, to.y, to.x);
  if (!straight_part) return false;
  int side = to.y > from.y ? (to.x > from.x ? WITS_EAST : WITS_SOUTH)
                           : (to.x > from.x ? WITS_NORTH : WITS_WEST);
  for (; from.x != bend.x; from = wits_cell_toward(from, WITS_DIAGONAL + side, 1)) {
    if (!wits_can_step_diagonally(corners, from, side)) return false;
  }
  return true;
}

WITS_INLINE wits_stop stop_at(wits_cell cell, double offset, double cost) {
  return (wits_stop){{cell.x + offset, cell.y + offset, 0}, cost, WITS_NO_NODE};
}

wits_progress wits_route_by_legs(wits_search *search) {
  const wits_grid *grid = wits_view_grid(&search->view);
  const wits_layer *layer = search->view.layer;
  wits_route *route = &search->route;
  if (!WITS_RESERVE(&route->allocator, route->stops, 2 * (size_t)route->kept.count + 3)) {
    return WITS_NO_MEMORY;
  }
  double offset = 0.5 + layer->shift;
  double rate = search->view.least_rate;
  wits_cell from = wits_grid_cell(grid, search->start);
  wits_stop *stop = route->stops.items;
  *stop = stop_at(from, offset, 0);
  for (uint32_t left = route->kept.count + 1; left-- > 0; stop += 2) {
    wits_cell to =
        left ? wits_unpack_cell(route->kept.items[left - 1]) : wits_grid_cell(grid, search->goal);
    wits_cell bend = bend_of(from, to);
    stop[1] = stop_at(bend, offset, stop[0].cost + abs(bend.x - from.x) * WITS_SQRT2 * rate);
    stop[2] = stop_at(to, offset, stop[1].cost + abs(to.x - bend.x + to.y - bend.y) * rate);
    from = to;
  }
  route->stops.count = 2 * route->kept.count + 3;
  route->turns_only = true;
  return WITS_FOUND;
}
