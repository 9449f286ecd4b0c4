// Vectors on the ground. Floats are enough, since they hold only velocities and short offsets.
#ifndef WITS_MOVE_FLAT_H
#define WITS_MOVE_FLAT_H

#include <math.h>

#include <wits/base.h>

typedef struct wits_flat {
  float x, y;
} wits_flat;

static inline wits_flat wits_flat_of(wits_vec v) {
  return (wits_flat){(float)v.x, (float)v.y};
}

static inline wits_flat wits_flat_add(wits_flat a, wits_flat b) {
  return (wits_flat){a.x + b.x, a.y + b.y};
}

static inline wits_flat wits_flat_sub(wits_flat a, wits_flat b) {
  return (wits_flat){a.x - b.x, a.y - b.y};
}

static inline wits_flat wits_flat_scale(wits_flat v, float factor) {
  return (wits_flat){v.x * factor, v.y * factor};
}

static inline float wits_flat_dot(wits_flat a, wits_flat b) {
  return a.x * b.x + a.y * b.y;
}

static inline float wits_flat_cross(wits_flat a, wits_flat b) {
  return a.x * b.y - a.y * b.x;
}

// A quarter turn from x towards y.
static inline wits_flat wits_flat_turned(wits_flat v) {
  return (wits_flat){-v.y, v.x};
}

static inline float wits_flat_length(wits_flat v) {
  return sqrtf(wits_flat_dot(v, v));
}

static inline wits_flat wits_flat_limited(wits_flat v, float most) {
  float squared = wits_flat_dot(v, v);
  return squared > most * most ? wits_flat_scale(v, most / sqrtf(squared)) : v;
}

// Unlike fminf and fmaxf, each is one instruction.
static inline float wits_lesserf(float a, float b) {
  return a < b ? a : b;
}

static inline float wits_greaterf(float a, float b) {
  return a > b ? a : b;
}

#endif
