// Boxes sorted into square bins, as seen from above. Building takes linear time, and finding what
// lies at a point takes constant time where the boxes are evenly spread.
#ifndef WITS_NAV_BINS_H
#define WITS_NAV_BINS_H

#include "base/compiler.h"
#include "base/memory.h"
#include "nav/plane.h"

// The first and last column and row of some bins.
typedef struct wits_bin_range {
  uint16_t x0, y0, x1, y1;
} wits_bin_range;

// Start from all zeros.
typedef struct wits_bins {
  wits_bounds bounds;
  double per_unit;
  uint32_t columns, rows;
  WITS_ARRAY(uint32_t) starts; // bin i is [starts[i], starts[i + 1]) of `items`, in their order
  WITS_ARRAY(uint32_t) items;
  WITS_ARRAY(wits_bin_range) ranges; // of each item
} wits_bins;

typedef wits_bounds wits_bounds_source(const void *context, uint32_t item);

// False for lack of memory.
bool wits_bins_build(wits_bins *bins, uint32_t count, wits_bounds_source *source,
                     const void *context, const wits_allocator *allocator);
void wits_bins_free(wits_bins *bins, const wits_allocator *allocator);

// Gives once each item whose box overlaps some bounds, and a few that lie near.
typedef struct wits_bins_scan {
  const wits_bins *bins;
  wits_bin_range range;
  uint32_t x, y, next, end;
} wits_bins_scan;

WITS_INLINE uint16_t wits_bin_of(double offset, double per_unit, uint32_t count) {
  return (uint16_t)wits_confine(offset * per_unit, 0, count - 1);
}

WITS_INLINE wits_bin_range wits_bins_range(const wits_bins *bins, wits_bounds box) {
  wits_vec origin = bins->bounds.min;
  return (wits_bin_range){wits_bin_of(box.min.x - origin.x, bins->per_unit, bins->columns),
                          wits_bin_of(box.min.y - origin.y, bins->per_unit, bins->rows),
                          wits_bin_of(box.max.x - origin.x, bins->per_unit, bins->columns),
                          wits_bin_of(box.max.y - origin.y, bins->per_unit, bins->rows)};
}

WITS_INLINE void wits_bins_enter(wits_bins_scan *scan) {
  const uint32_t *start = scan->bins->starts.items + scan->y * scan->bins->columns + scan->x;
  scan->next = start[0];
  scan->end = start[1];
}

WITS_INLINE wits_bins_scan wits_bins_begin(const wits_bins *bins, wits_bounds box) {
  wits_bin_range range = wits_bins_range(bins, box);
  wits_bins_scan scan = {bins, range, range.x0, range.y0, 0, 0};
  wits_bins_enter(&scan);
  return scan;
}

// An item is given in the first bin that it shares with the scan.
WITS_INLINE bool wits_bins_next(wits_bins_scan *scan, uint32_t *item) {
  for (;;) {
    while (scan->next < scan->end) {
      *item = scan->bins->items.items[scan->next++];
      const wits_bin_range *own = &scan->bins->ranges.items[*item];
      if ((scan->x == scan->range.x0 || scan->x == own->x0) &&
          (scan->y == scan->range.y0 || scan->y == own->y0)) {
        return true;
      }
    }
    bool row_ends = scan->x >= scan->range.x1;
    if (row_ends && scan->y >= scan->range.y1) return false;
    scan->x = row_ends ? scan->range.x0 : scan->x + 1;
    scan->y += row_ends;
    wits_bins_enter(scan);
  }
}

#endif
