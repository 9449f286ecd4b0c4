// Linear limits on a velocity, and the velocity nearest to a wanted one that keeps to them.
#ifndef WITS_MOVE_LIMITS_H
#define WITS_MOVE_LIMITS_H

#include <wits/crowd.h>

#include "move/flat.h"

enum { WITS_MAX_LIMITS = WITS_MAX_WALLS + 2 * WITS_MAX_NEIGHBOURS };

// Each says that a velocity's part along the unit vector (x, y) is at most `most`.
typedef struct wits_limits {
  uint32_t count;
  float x[WITS_MAX_LIMITS], y[WITS_MAX_LIMITS], most[WITS_MAX_LIMITS];
} wits_limits;

// A limit that no velocity within `max_speed` could break is not kept.
static inline void wits_limits_add(wits_limits *limits, wits_flat direction, float most,
                                   float max_speed) {
  limits->x[limits->count] = direction.x;
  limits->y[limits->count] = direction.y;
  limits->most[limits->count] = most;
  limits->count += most < max_speed;
}

// The first limit that a velocity breaks, or their count.
static inline uint32_t wits_limits_first_broken(const wits_limits *limits, wits_flat velocity) {
  uint32_t i = 0;
  // NOLINTBEGIN(clang-analyzer-core.*): the first `count` are set
  while (i < limits->count &&
         velocity.x * limits->x[i] + velocity.y * limits->y[i] <= limits->most[i]) {
    i++;
  }
  // NOLINTEND(clang-analyzer-core.*)
  return i;
}

// Appends to `first`.
void wits_limits_join(wits_limits *first, const wits_limits *second);
// Earlier limits count for more. One that cannot be met along with them is eased until it can.
wits_flat wits_limits_solve(wits_limits *limits, wits_flat wanted, float max_speed);

#endif
