// The arithmetic that bodies and steering behaviors share.
#ifndef WITS_MOVE_MOVER_H
#define WITS_MOVE_MOVER_H

#include <wits/steer.h>

#include "base/numerics.h"
#include "nav/plane.h"

// Into -pi to pi.
double wits_wrap_angle(double angle);
// The highest speed from which steps of `dt`, each slower by up to `braking * dt`, can end exactly
// `distance` away. `braking` may be INFINITY.
double wits_speed_to_stop(double distance, double braking, double dt);
// How hard it may plan to brake.
double wits_mover_braking(const wits_mover *self);
// The velocity of that speed towards a point, or for a car the best way to get there.
wits_vec wits_mover_towards(const wits_mover *self, wits_vec point, double speed);

static inline wits_vec wits_heading(double facing) {
  return (wits_vec){wits_cos(facing), wits_sin(facing), 0};
}

// From a frame in which x is `forward`, which is a unit vector, to the world's.
static inline wits_vec wits_rotate(wits_vec v, wits_vec forward) {
  return (wits_vec){v.x * forward.x - v.y * forward.y, v.x * forward.y + v.y * forward.x, v.z};
}

static inline wits_vec wits_vec_limit(wits_vec v, double most) {
  double squared = wits_vec_dot(v, v);
  return squared > most * most ? wits_vec_scale(v, most / sqrt(squared)) : v;
}

// Zero stays zero.
static inline wits_vec wits_vec_resize(wits_vec v, double length) {
  double own = wits_vec_length(v);
  return own > 0 ? wits_vec_scale(wits_vec_divide(v, own), length) : v;
}

// Without its height, for a mover on the ground.
static inline wits_vec wits_mover_level(const wits_mover *self, wits_vec v) {
  return self->flying ? v : (wits_vec){v.x, v.y, 0};
}

static inline wits_vec wits_mover_offset(const wits_mover *self, wits_vec point) {
  return wits_mover_level(self, wits_vec_sub(point, self->position));
}

// A unit vector: the way that it goes, or else faces.
static inline wits_vec wits_mover_course(const wits_mover *self) {
  wits_vec flat = {self->velocity.x, self->velocity.y, 0};
  return wits_vec_dot(flat, flat) > 1e-12 ? wits_vec_resize(flat, 1) : wits_heading(self->facing);
}

static inline wits_steer wits_go(wits_vec velocity) {
  return (wits_steer){.velocity = velocity, .moves = true};
}

#endif
