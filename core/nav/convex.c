#include "nav/convex.h"

#include "nav/plane.h"

double wits_winding(const wits_vec *corners, uint32_t count) {
  double sum = 0;
  for (uint32_t i = 2; i < count; i++) sum += wits_turn(corners[0], corners[i - 1], corners[i]);
  return sum;
}

bool wits_is_sliver(const wits_vec *corners, uint32_t count) {
  double area = 0;
  for (uint32_t i = 2; i < count; i++) {
    area += fabs(wits_turn(corners[0], corners[i - 1], corners[i]));
  }
  wits_bounds bounds = wits_bounds_of(corners, count);
  return count < 3 || area <= 1e-8 * wits_flat_distance_squared(bounds.min, bounds.max);
}

uint32_t wits_find_dent(const wits_vec *corners, uint32_t count, double slack) {
  double sense = wits_winding(corners, count) < 0 ? -1 : 1;
  double heading = 0;
  int reversals = 0;
  for (uint32_t i = 0; i < count; i++) {
    wits_vec before = corners[(i + count - 1) % count], at = corners[i];
    wits_vec after = corners[(i + 1) % count];
    if (sense * wits_turn(before, at, after) < -slack * wits_flat_distance(before, after)) return i;
    if (fabs(after.x - at.x) <= slack) continue;
    reversals += heading * (after.x - at.x) < 0;
    heading = after.x - at.x;
    if (reversals > 2) return i;
  }
  return count;
}
