// The k nearest, exactly, at any density. A search starts at about the distance that was enough
// last time, and widens if it is not. "Nearest" is by d^2 - r^2, so that a large agent counts from
// about its edge.
#include "base/compiler.h"
#include "move/roster.h"

enum { ROOM = 4 * WITS_MAX_NEIGHBOURS, LANES = 4 };

static const float SPARE_REACH = 1.08F; // beyond the last neighbour, for the moves of one step

typedef struct search {
  const wits_roster *roster;
  uint32_t slot, wanted;
  float range_squared, bound; // nobody whose nearness is past the bound is kept
  uint32_t count;
  float nearness[ROOM + LANES];
  uint32_t slots[ROOM + LANES];
} search;

// Leaves the nearest that are wanted, in order, the lower index first on a tie. Each one's place is
// the number that beat it, which takes no branch and so suits SIMD.
static void keep_nearest(search *found) {
  int32_t indices[ROOM + LANES];
  float nearness[ROOM + LANES];
  uint32_t slots[ROOM];
  uint32_t count = found->count;
  for (uint32_t i = 0; i < count; i++) {
    nearness[i] = found->nearness[i]; // NOLINT(clang-analyzer-core.*): `count` are set
    slots[i] = found->slots[i];
    indices[i] = (int32_t)found->roster->spots.items[slots[i]].index;
  }
  for (uint32_t lane = 0; lane < LANES; lane++) {
    nearness[count + lane] = INFINITY;
    indices[count + lane] = INT32_MAX;
  }
  for (uint32_t first = 0; first < count; first += LANES) {
    int32_t places[LANES] = {0};
    const float *own = nearness + first;
    const int32_t *own_indices = indices + first;
    for (uint32_t other = 0; other < count; other++) {
#pragma GCC unroll 1
      for (uint32_t lane = 0; lane < LANES; lane++) {
        places[lane] += (nearness[other] < own[lane]) |
                        ((nearness[other] == own[lane]) & (indices[other] < own_indices[lane]));
      }
    }
    for (uint32_t lane = 0; lane < LANES && first + lane < count; lane++) {
      found->nearness[places[lane]] = own[lane];
      found->slots[places[lane]] = slots[first + lane];
    }
  }
  if (count < found->wanted) return;
  found->count = found->wanted;
  found->bound = found->nearness[found->wanted - 1];
}

static bool heeds(const wits_member *self, const wits_member *other) {
  return (self->avoids & other->layers) &&
         fabsf(self->z - other->z) * 2 <= self->height + other->height;
}

WITS_INLINE void scan(search *found, uint32_t first_cell, uint32_t end_cell, bool mixed) {
  const wits_roster *roster = found->roster;
  const wits_spot *spots = roster->spots.items;
  const wits_member *members = roster->members.items;
  uint32_t self = found->slot;
  wits_spot centre = spots[self];
  uint32_t count = found->count;
  float bound = found->bound;
  float range_squared = found->range_squared;
  uint32_t end = roster->starts.items[end_cell];
  for (uint32_t slot = roster->starts.items[first_cell]; slot < end; slot++) {
    double dx = spots[slot].x - centre.x;
    double dy = spots[slot].y - centre.y;
    float squared = (float)(dx * dx + dy * dy);
    float nearness = squared - spots[slot].radius_squared;
    found->nearness[count] = nearness;
    found->slots[count] = slot;
    count += (uint32_t)((nearness <= bound) & (squared <= range_squared) & (slot != self) &
                        (!mixed || heeds(&members[centre.index], &members[spots[slot].index])));
    if (WITS_UNLIKELY(count == ROOM)) {
      found->count = count;
      keep_nearest(found);
      count = found->count;
      bound = found->bound;
    }
  }
  found->count = count;
}

WITS_INLINE void scan_square(search *found, double reach, bool mixed) {
  const wits_roster *roster = found->roster;
  wits_spot centre = roster->spots.items[found->slot];
  uint32_t cells = roster->cell_mask + 1;
  uint64_t left = wits_roster_line(roster, centre.x - reach);
  uint64_t top = wits_roster_line(roster, centre.y - reach);
  uint64_t width = wits_roster_line(roster, centre.x + reach) - left + 1;
  uint64_t height = wits_roster_line(roster, centre.y + reach) - top + 1;
  double side = (double)(width > height ? width : height);
  if (WITS_UNLIKELY(5 * side * side > cells)) width = cells, height = 1;
  for (uint64_t line = top; line < top + height; line++) {
    uint32_t first = wits_roster_cell(roster, left, line), end = first + (uint32_t)width;
    scan(found, first, end < cells ? end : cells, mixed);
    if (WITS_UNLIKELY(end > cells)) scan(found, 0, end - cells, mixed);
  }
}

// Finds all whose nearness is within reach^2.
static void gather(search *found, float reach, float range) {
  float largest = found->roster->census.largest_radius;
  found->count = 0;
  found->bound = reach * reach;
  double farthest = 1.001 * wits_lesserf(sqrtf(found->bound + largest * largest), range);
  if (found->roster->mixed) {
    scan_square(found, farthest, true);
  } else {
    scan_square(found, farthest, false);
  }
}

uint32_t wits_roster_nearest(wits_roster *roster, uint32_t slot, uint32_t wanted, float range,
                             uint32_t *slots) {
  if (wanted == 0 || !(range > 0)) return 0;
  float *known = &roster->reaches.items[roster->spots.items[slot].index];
  search found; // its arrays are too large to clear
  found.roster = roster;
  found.slot = slot;
  found.wanted = wanted;
  found.range_squared = range * range;
  float reach = *known > 0 ? wits_lesserf(*known, range) : range;
  while (true) {
    gather(&found, reach, range);
    if (found.count >= found.wanted || reach >= range) break;
    reach = wits_lesserf(reach * 1.5F, range);
  }
  keep_nearest(&found);
  float needed = sqrtf(wits_greaterf(found.bound, found.range_squared / 1024));
  *known = wits_lesserf(needed * SPARE_REACH, range);
  for (uint32_t i = 0; i < found.count; i++) slots[i] = found.slots[i];
  return found.count;
}
