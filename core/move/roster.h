// The agents of a crowd, sorted by place, and the search for each one's nearest neighbours.
#ifndef WITS_MOVE_ROSTER_H
#define WITS_MOVE_ROSTER_H

#include <wits/crowd.h>

#include "base/compiler.h"
#include "base/memory.h"
#include "move/flat.h"

#define WITS_LEFT_OUT UINT32_MAX

// All that a search reads of most agents.
typedef struct wits_spot {
  double x, y;
  float radius_squared;
  uint32_t index; // in the input
} wits_spot;

// What a neighbour needs to know of an agent.
typedef struct wits_member {
  wits_flat velocity, wanted;
  float radius, z, height;
  int32_t priority;
  uint32_t id, meets;
  uint16_t layers, avoids;
  wits_push push; // that it exerts
} wits_member;

static inline bool wits_member_is_idle(const wits_member *member) {
  return member->wanted.x == 0 && member->wanted.y == 0 && !member->push.origin;
}

// What is known of the whole crowd. A worker keeps its own in a cache line of its own.
typedef union wits_census {
  struct {
    float largest_radius, lowest, highest;
    unsigned common_layers;
    bool pushing;
  };
  char line[128];
} wits_census;

// Start from all zeros, or with `allocator` set.
typedef struct wits_roster {
  wits_allocator allocator;
  WITS_ARRAY(wits_spot) spots; // by slot
  WITS_ARRAY(uint32_t) starts; // by cell, the first of its slots
  // These by index.
  WITS_ARRAY(wits_spot) unsorted; // with its cell, and at last its slot, in place of its index
  WITS_ARRAY(wits_member) members;
  WITS_ARRAY(float) reaches; // how far to look first. It changes only the speed
  uint32_t cell_mask, row_stride;
  double cells_per_unit;
  wits_census census;
  bool mixed; // some agents may ignore others
} wits_roster;

// The row or column of cells, counted from far away so that the cast rounds down.
static inline uint64_t wits_roster_line(const wits_roster *roster, double coordinate) {
  const double farthest = 1e15;
  double line = coordinate * roster->cells_per_unit;
  line = line > -farthest ? line : -farthest;
  return (uint64_t)(int64_t)((line < farthest ? line : farthest) + farthest);
}

// The rows lie on one ring of cells, each a golden section further round than the last. So a crowd
// of any shape spreads evenly, and no two cells of a square coincide while it covers at most a
// fifth.
static inline uint32_t wits_roster_cell(const wits_roster *roster, uint64_t column, uint64_t row) {
  return ((uint32_t)column + (uint32_t)row * roster->row_stride) & roster->cell_mask;
}

WITS_INLINE void wits_crowd_fetch_ahead(const wits_crowd_agent *agents, uint32_t index,
                                        uint32_t end) {
  if (index + 12 >= end) return;
  wits_prefetch_all(&agents[index + 12], sizeof *agents);
  WITS_PREFETCH(agents[index + 6].avoidance);
}

bool wits_roster_fill(wits_roster *roster, const wits_crowd_step *step);
void wits_roster_free(wits_roster *roster);

// Writes the slots of up to `wanted` neighbours, nearest first, and gives their number. Threads may
// search at once for different agents.
uint32_t wits_roster_nearest(wits_roster *roster, uint32_t slot, uint32_t wanted, float range,
                             uint32_t *slots);

#endif
