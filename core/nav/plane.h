// Geometry as seen from above, and the small arithmetic that navigation leans on.
#ifndef WITS_NAV_PLANE_H
#define WITS_NAV_PLANE_H

#include <wits/nav.h>

#include "base/vec.h"

#define WITS_SQRT2 1.4142135623730951
#define WITS_SQRT3 1.7320508075688772

// Unlike fmin and fmax, each is one instruction.
static inline double wits_lesser(double a, double b) {
  return a < b ? a : b;
}

static inline double wits_greater(double a, double b) {
  return a > b ? a : b;
}

static inline double wits_confine(double value, double least, double most) {
  return wits_lesser(wits_greater(value, least), most);
}

static inline int32_t wits_lesser_int(int32_t a, int32_t b) {
  return a < b ? a : b;
}

static inline int32_t wits_greater_int(int32_t a, int32_t b) {
  return a > b ? a : b;
}

static inline double wits_octile(double dx, double dy) {
  return wits_greater(dx, dy) + (WITS_SQRT2 - 1) * wits_lesser(dx, dy);
}

// Twice the signed area of the triangle: positive if it turns from x towards y.
static inline double wits_turn(wits_vec a, wits_vec b, wits_vec c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static inline double wits_flat_distance_squared(wits_vec a, wits_vec b) {
  return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

static inline double wits_flat_distance(wits_vec a, wits_vec b) {
  return sqrt(wits_flat_distance_squared(a, b));
}

static inline wits_vec wits_between(wits_vec a, wits_vec b, double fraction) {
  return wits_vec_add(a, wits_vec_scale(wits_vec_sub(b, a), fraction));
}

static inline wits_bounds wits_empty_bounds(void) {
  return (wits_bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static inline void wits_bounds_include(wits_bounds *bounds, wits_vec p) {
  wits_vec min = bounds->min;
  wits_vec max = bounds->max;
  bounds->min =
      (wits_vec){wits_lesser(min.x, p.x), wits_lesser(min.y, p.y), wits_lesser(min.z, p.z)};
  bounds->max =
      (wits_vec){wits_greater(max.x, p.x), wits_greater(max.y, p.y), wits_greater(max.z, p.z)};
}

static inline wits_bounds wits_bounds_union(wits_bounds a, wits_bounds b) {
  if (b.min.x > b.max.x) return a;
  wits_bounds_include(&a, b.min);
  wits_bounds_include(&a, b.max);
  return a;
}

static inline wits_bounds wits_bounds_of(const wits_vec *points, uint32_t count) {
  wits_bounds bounds = wits_empty_bounds();
  for (uint32_t i = 0; i < count; i++) wits_bounds_include(&bounds, points[i]);
  return bounds;
}

static inline wits_bounds wits_bounds_grow(wits_bounds bounds, double by) {
  wits_vec growth = {by, by, by};
  return (wits_bounds){wits_vec_sub(bounds.min, growth), wits_vec_add(bounds.max, growth)};
}

static inline wits_bounds wits_bounds_around(wits_vec centre, double reach) {
  return wits_bounds_grow((wits_bounds){centre, centre}, reach);
}

// As seen from above.
static inline bool wits_bounds_overlap(wits_bounds a, wits_bounds b) {
  return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

static inline wits_vec wits_bounds_closest(wits_bounds bounds, wits_vec point) {
  return (wits_vec){wits_confine(point.x, bounds.min.x, bounds.max.x),
                    wits_confine(point.y, bounds.min.y, bounds.max.y),
                    wits_confine(point.z, bounds.min.z, bounds.max.z)};
}

// To two digits, for a message that offers a size that would do.
static inline double wits_round_size_up(double size) {
  double unit = 1;
  while (size < 10 * unit) unit /= 10;
  while (size >= 100 * unit) unit *= 10;
  return (floor(size / unit) + 1) * unit;
}

static inline bool wits_point_is_in_range(wits_vec point) {
  return fabs(point.x) <= WITS_MAX_COORDINATE && fabs(point.y) <= WITS_MAX_COORDINATE &&
         fabs(point.z) <= WITS_MAX_COORDINATE;
}

// Their boxes overlap, and the segment does not pass the box by.
static inline bool wits_segment_meets_box(wits_vec a, wits_vec b, wits_bounds box) {
  if ((a.x < box.min.x && b.x < box.min.x) || (a.x > box.max.x && b.x > box.max.x)) return false;
  if ((a.y < box.min.y && b.y < box.min.y) || (a.y > box.max.y && b.y > box.max.y)) return false;
  wits_vec along = wits_vec_sub(b, a);
  wits_vec half = wits_vec_scale(wits_vec_sub(box.max, box.min), 0.5);
  wits_vec centre = wits_vec_sub(wits_vec_add(box.min, half), a);
  double aside = fabs(along.x * centre.y - along.y * centre.x);
  return aside <= fabs(along.x) * half.y + fabs(along.y) * half.x;
}

// The dot product of the steps from `origin` to a and to b.
static inline double wits_along(wits_vec origin, wits_vec a, wits_vec b) {
  return (a.x - origin.x) * (b.x - origin.x) + (a.y - origin.y) * (b.y - origin.y);
}

static inline wits_vec wits_closest_on_segment(wits_vec point, wits_vec a, wits_vec b) {
  double length = wits_flat_distance_squared(a, b);
  return wits_between(a, b, length > 0 ? wits_confine(wits_along(a, point, b) / length, 0, 1) : 0);
}

// The squared distance from a point to the segment from a to b.
static inline double wits_gap_to_segment(wits_vec point, wits_vec a, wits_vec b) {
  return wits_flat_distance_squared(point, wits_closest_on_segment(point, a, b));
}

// The squared distance between the segment from a to b and the one from c to d.
static inline double wits_gap_between_segments(wits_vec a, wits_vec b, wits_vec c, wits_vec d) {
  if (wits_turn(a, b, c) * wits_turn(a, b, d) < 0 && wits_turn(c, d, a) * wits_turn(c, d, b) < 0) {
    return 0;
  }
  return wits_lesser(wits_lesser(wits_gap_to_segment(a, c, d), wits_gap_to_segment(b, c, d)),
                     wits_lesser(wits_gap_to_segment(c, a, b), wits_gap_to_segment(d, a, b)));
}

#endif
