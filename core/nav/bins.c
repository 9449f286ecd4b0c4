#include "nav/bins.h"

#include <string.h>

// Long thin boxes would fill small bins with copies of themselves, so bins grow until they do not.
enum { MOST_A_SIDE = 1 << 12, MOST_COPIES = 16 };

static void cut(wits_bins *bins, double size) {
  wits_vec extent = wits_vec_sub(bins->bounds.max, bins->bounds.min);
  bins->per_unit = 1 / size;
  bins->columns = (uint32_t)wits_confine(ceil(extent.x / size), 1, MOST_A_SIDE);
  bins->rows = (uint32_t)wits_confine(ceil(extent.y / size), 1, MOST_A_SIDE);
}

static double first_size(wits_bounds bounds, uint32_t count) {
  wits_vec extent = wits_vec_sub(bounds.max, bounds.min);
  double least = wits_greater(extent.x, extent.y) / wits_lesser(count + 1.0, MOST_A_SIDE);
  return wits_greater(wits_greater(sqrt(extent.x * extent.y / (count + 1.0)), least), 1e-30);
}

// Gives how many entries the bins will have.
static uint64_t find_ranges(wits_bins *bins, wits_bounds_source *source, const void *context) {
  uint64_t entries = 0;
  for (uint32_t item = 0; item < bins->ranges.count; item++) {
    wits_bin_range range = bins->ranges.items[item] = wits_bins_range(bins, source(context, item));
    entries += (uint64_t)(range.x1 - range.x0 + 1) * (uint64_t)(range.y1 - range.y0 + 1);
  }
  return entries;
}

// Counts each bin's items into its start, or with the ends in place, fills the bins from the back.
static void deal(wits_bins *bins, bool counting) {
  for (uint32_t item = bins->ranges.count; item-- > 0;) {
    wits_bin_range range = bins->ranges.items[item];
    for (uint32_t y = range.y0; y <= range.y1; y++) {
      uint32_t *row = bins->starts.items + (size_t)y * bins->columns;
      for (uint32_t x = range.x0; x <= range.x1; x++) {
        if (counting) {
          row[x]++;
        } else {
          bins->items.items[--row[x]] = item;
        }
      }
    }
  }
}

bool wits_bins_build(wits_bins *bins, uint32_t count, wits_bounds_source *source,
                     const void *context, const wits_allocator *allocator) {
  if (!WITS_RESERVE(allocator, bins->ranges, count)) return false;
  bins->ranges.count = count;
  bins->bounds = count ? wits_empty_bounds() : (wits_bounds){0};
  for (uint32_t item = 0; item < count; item++) {
    bins->bounds = wits_bounds_union(bins->bounds, source(context, item));
  }
  cut(bins, first_size(bins->bounds, count));
  uint64_t entries = 0;
  while ((entries = find_ranges(bins, source, context)) > (uint64_t)MOST_COPIES * count) {
    cut(bins, 2 / bins->per_unit);
  }
  size_t bin_count = (size_t)bins->columns * bins->rows;
  if (!WITS_RESERVE(allocator, bins->starts, bin_count + 1) ||
      !WITS_RESERVE(allocator, bins->items, entries)) {
    return false;
  }
  memset(bins->starts.items, 0, (bin_count + 1) * sizeof *bins->starts.items);
  deal(bins, true);
  for (size_t bin = 0; bin < bin_count; bin++)
    bins->starts.items[bin + 1] += bins->starts.items[bin];
  deal(bins, false);
  return true;
}

void wits_bins_free(wits_bins *bins, const wits_allocator *allocator) {
  wits_free(allocator, bins->starts.items);
  wits_free(allocator, bins->items.items);
  wits_free(allocator, bins->ranges.items);
}
