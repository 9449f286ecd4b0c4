#ifndef WITS_BASE_VEC_H
#define WITS_BASE_VEC_H

#include <math.h>

#include <wits/base.h>

static inline wits_vec wits_vec_add(wits_vec a, wits_vec b) {
  return (wits_vec){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline wits_vec wits_vec_sub(wits_vec a, wits_vec b) {
  return (wits_vec){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline wits_vec wits_vec_scale(wits_vec v, double factor) {
  return (wits_vec){v.x * factor, v.y * factor, v.z * factor};
}

static inline wits_vec wits_vec_divide(wits_vec v, double divisor) {
  return (wits_vec){v.x / divisor, v.y / divisor, v.z / divisor};
}

static inline double wits_vec_dot(wits_vec a, wits_vec b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline wits_vec wits_vec_cross(wits_vec a, wits_vec b) {
  return (wits_vec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double wits_vec_length(wits_vec v) {
  return sqrt(wits_vec_dot(v, v));
}

static inline double wits_vec_distance(wits_vec a, wits_vec b) {
  return wits_vec_length(wits_vec_sub(a, b));
}

static inline bool wits_vec_equal(wits_vec a, wits_vec b) {
  return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline bool wits_vec_is_finite(wits_vec v) {
  return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

#endif
