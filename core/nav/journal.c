// Where the latest edits fell. Paths, layers, clusters and planners all catch up from here.
#include "nav/kind.h"
#include "nav/plane.h"

// Covers the rounding of an agent's radius up to whole cells.
static const double SLACK = 0.5;

uint64_t wits_map_revision(const wits_map *map) {
  return map->revision;
}

void wits_journal_add(wits_map *map, wits_bounds bounds) {
  map->journal[map->revision++ % WITS_JOURNAL_SIZE] = bounds;
  if (map->revision - map->oldest > WITS_JOURNAL_SIZE) map->oldest++;
}

void wits_journal_forget(wits_map *map) {
  map->oldest = ++map->revision;
}

void wits_journal_renumber(wits_map *map, wits_bounds bounds) {
  wits_journal_add(map, bounds);
  map->renumbered = map->revision;
}

wits_bounds wits_journal_after(const wits_map *map, uint64_t revision, double reach) {
  return wits_bounds_grow(map->journal[revision % WITS_JOURNAL_SIZE], reach);
}

bool wits_map_touched(const wits_map *map, uint64_t revision, const wits_vec *points,
                      uint32_t count, double radius) {
  if (!wits_journal_covers(map, revision)) return true;
  double reach = radius > 0.5 ? radius + 3 * SLACK : radius + SLACK;
  for (; revision < map->revision; revision++) {
    wits_bounds box = wits_journal_after(map, revision, reach);
    for (uint32_t i = 0; i < count; i++) {
      if (wits_segment_meets_box(points[i ? i - 1 : 0], points[i], box)) return true;
    }
  }
  return false;
}
