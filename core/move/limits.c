// The incremental linear program of de Berg et al., "Computational Geometry", chapter 4: when a
// limit rules out the best velocity so far, the new best lies on its edge. O(n^2) at worst.
#include "move/limits.h"

static const float PARALLEL = 1e-5F;

// Moves `best` to the point on the edge of limit `last` that is nearest to `wanted` and keeps to
// the earlier ones. False if there is none.
static bool solve_on_edge(const wits_limits *limits, uint32_t last, wits_flat wanted,
                          float max_speed, wits_flat *best) {
  wits_flat normal = {limits->x[last], limits->y[last]};
  float most = limits->most[last];
  float room = max_speed * max_speed - most * most;
  if (room < 0) return false;
  float high = sqrtf(room);
  float low = -high;
  for (uint32_t i = 0; i < last; i++) {
    wits_flat other = {limits->x[i], limits->y[i]};
    float slope = wits_flat_cross(normal, other);
    float slack = limits->most[i] - most * wits_flat_dot(normal, other);
    float side = copysignf(1, slope);
    float crossing = (slack + PARALLEL * max_speed) / wits_greaterf(slope * side, PARALLEL / 4);
    high = wits_lesserf(high, crossing + wits_greaterf(-side * 1e30F, 0));
    low = wits_greaterf(low, -crossing - wits_greaterf(side * 1e30F, 0));
  }
  if (low > high) return false;
  wits_flat along = wits_flat_turned(normal);
  float at = wits_lesserf(wits_greaterf(wits_flat_dot(wanted, along), low), high);
  *best = wits_flat_add(wits_flat_scale(normal, most), wits_flat_scale(along, at));
  return true;
}

void wits_limits_join(wits_limits *first, const wits_limits *second) {
  for (uint32_t i = 0; i < second->count; i++) {
    wits_limits_add(first, (wits_flat){second->x[i], second->y[i]}, second->most[i], INFINITY);
  }
}

wits_flat wits_limits_solve(wits_limits *limits, wits_flat wanted, float max_speed) {
  wits_flat best = wits_flat_limited(wanted, max_speed);
  for (uint32_t i = 0; i < limits->count; i++) {
    float part = best.x * limits->x[i] + best.y * limits->y[i];
    if (part > limits->most[i] && !solve_on_edge(limits, i, wanted, max_speed, &best)) {
      limits->most[i] = part;
    }
  }
  return best;
}
