// Reynolds's three rules of flocking, from sums over any number of neighbours.
#include "move/mover.h"

void wits_flock_add(wits_flock *flock, const wits_mover *self, wits_mark other, bool mate) {
  wits_vec offset = wits_mover_offset(self, other.position);
  double distance = wits_vec_length(offset);
  if (distance >= flock->range) return;
  double touch = wits_lesser(self->radius + other.radius, flock->range / 2);
  double nearness = wits_lesser((flock->range - distance) / (flock->range - touch), 1);
  wits_vec away = distance > 0 ? wits_vec_divide(offset, -distance) : wits_mover_course(self);
  flock->repulsion = wits_vec_add(flock->repulsion, wits_vec_scale(away, nearness * nearness));
  if (!mate) return;
  flock->offsets = wits_vec_add(flock->offsets, offset);
  flock->velocities = wits_vec_add(flock->velocities, other.velocity);
  flock->mates++;
}

wits_steer wits_steer_separation(const wits_mover *self, const wits_flock *flock) {
  if (wits_vec_equal(flock->repulsion, (wits_vec){0})) return (wits_steer){0};
  return wits_go(wits_vec_scale(wits_vec_limit(flock->repulsion, 1), self->max_speed));
}

wits_steer wits_steer_cohesion(const wits_mover *self, const wits_flock *flock) {
  if (flock->mates == 0) return (wits_steer){0};
  return wits_go(wits_vec_scale(flock->offsets, self->max_speed / (flock->range * flock->mates)));
}

wits_steer wits_steer_alignment(const wits_mover *self, const wits_flock *flock) {
  if (flock->mates == 0) return (wits_steer){0};
  return wits_steer_match_velocity(self, wits_vec_divide(flock->velocities, flock->mates));
}
