// Steering towards and away from things, turning, and combining.
#include "move/mover.h"

static const double ESCORT_SECONDS = 0.25; // in which an escort aims to close a small gap

static double speed_for(const wits_mover *self, double distance, double slow_within) {
  double braking = wits_mover_braking(self);
  if (slow_within > 0) {
    braking = wits_lesser(braking, self->max_speed * self->max_speed / (2 * slow_within));
  }
  return wits_lesser(wits_speed_to_stop(wits_greater(distance, 0), braking, self->dt),
                     self->max_speed);
}

// Straight on, if it is right on top of the threat.
static wits_vec away_from(const wits_mover *self, wits_vec threat, double speed) {
  wits_vec offset = wits_mover_offset(self, threat);
  if (wits_vec_dot(offset, offset) == 0) return wits_vec_scale(wits_mover_course(self), speed);
  return wits_vec_resize(offset, -speed);
}

static double distance_to(const wits_mover *self, wits_vec point) {
  return wits_vec_length(wits_mover_offset(self, point));
}

wits_steer wits_steer_seek(const wits_mover *self, wits_vec target) {
  double speed = self->max_speed;
  if (self->dynamics.model == WITS_KINEMATIC) {
    speed = wits_lesser(speed, distance_to(self, target) / self->dt);
  }
  return wits_go(wits_mover_towards(self, target, speed));
}

wits_steer wits_steer_flee(const wits_mover *self, wits_vec threat, double distance) {
  if (distance_to(self, threat) >= distance) return (wits_steer){0};
  return wits_go(away_from(self, threat, self->max_speed));
}

wits_steer wits_steer_arrive(const wits_mover *self, wits_vec target, double within,
                             double slow_within) {
  double left = distance_to(self, target) - within;
  return wits_go(
      wits_mover_towards(self, target, speed_for(self, left > 1e-12 ? left : 0, slow_within)));
}

wits_steer wits_steer_depart(const wits_mover *self, wits_vec threat, double distance,
                             double slow_within) {
  double left = distance - distance_to(self, threat);
  if (left <= 1e-12) return (wits_steer){0};
  return wits_go(away_from(self, threat, speed_for(self, left, slow_within)));
}

// The first t at which |offset + velocity t| = speed t, or INFINITY.
static double time_to_meet(wits_vec offset, wits_vec velocity, double speed) {
  double squared = wits_vec_dot(offset, offset);
  double receding = wits_vec_dot(offset, velocity);
  double spread =
      receding * receding + (speed * speed - wits_vec_dot(velocity, velocity)) * squared;
  double divisor = spread >= 0 ? sqrt(spread) - receding : 0;
  return divisor > 0 ? squared / divisor : INFINITY;
}

wits_steer wits_steer_pursue(const wits_mover *self, wits_mark target, double within,
                             double prediction) {
  wits_vec offset = wits_mover_offset(self, target.position);
  wits_vec velocity = wits_mover_level(self, target.velocity);
  if (wits_vec_length(offset) <= within) return wits_steer_match_velocity(self, velocity);
  double seconds = wits_lesser(time_to_meet(offset, velocity, self->max_speed), prediction);
  wits_vec meeting = wits_vec_add(target.position, wits_vec_scale(velocity, seconds));
  double gap = wits_vec_length(wits_vec_add(offset, wits_vec_scale(velocity, self->dt))) - within;
  double speed = speed_for(self, gap, 0) + wits_vec_length(velocity);
  return wits_go(wits_mover_towards(self, meeting, wits_lesser(speed, self->max_speed)));
}

// It never looks so far ahead that the threat has passed it, or it would run towards it.
wits_steer wits_steer_evade(const wits_mover *self, wits_mark threat, double distance,
                            double prediction) {
  double gap = distance_to(self, threat.position);
  if (gap >= distance) return (wits_steer){0};
  double closing = self->max_speed + 2 * wits_vec_length(threat.velocity);
  double seconds = closing > 0 ? wits_lesser(gap / closing, prediction) : 0;
  wits_vec foreseen = wits_vec_add(threat.position, wits_vec_scale(threat.velocity, seconds));
  return wits_go(away_from(self, foreseen, self->max_speed));
}

wits_steer wits_steer_escort(const wits_mover *self, wits_mark leader, wits_vec offset) {
  wits_vec place = wits_vec_add(leader.position, offset);
  wits_vec closing =
      wits_steer_arrive(self, place, 0, self->max_speed * ESCORT_SECONDS / 2).velocity;
  return wits_steer_match_velocity(self, wits_vec_add(leader.velocity, closing));
}

// The turn is a random walk, whose steps go by the root of the time so that it is alike at any dt.
wits_steer wits_steer_wander(const wits_mover *self, double *turn, wits_random *random,
                             double turn_rate, double jitter) {
  double kick = (2 * wits_random_unit(random) - 1) * sqrt(3 * jitter * self->dt);
  *turn = wits_confine(*turn + kick, -1, 1);
  double angle = wits_confine(*turn * turn_rate * self->dt, -WITS_PI, WITS_PI);
  return wits_go(
      wits_vec_scale(wits_rotate(wits_heading(angle), wits_mover_course(self)), self->max_speed));
}

wits_steer wits_steer_match_velocity(const wits_mover *self, wits_vec velocity) {
  return wits_go(wits_vec_limit(wits_mover_level(self, velocity), self->max_speed));
}

wits_steer wits_steer_align(double facing) {
  return (wits_steer){.facing = wits_wrap_angle(facing), .turns = true};
}

static wits_steer look_along(wits_vec direction) {
  if (direction.x * direction.x + direction.y * direction.y < 1e-18) return (wits_steer){0};
  return wits_steer_align(wits_atan2(direction.y, direction.x));
}

wits_steer wits_steer_face(const wits_mover *self, wits_vec target) {
  return look_along(wits_vec_sub(target, self->position));
}

wits_steer wits_steer_look_where_going(const wits_mover *self) {
  return look_along(self->velocity);
}

wits_steer wits_steer_blend(wits_steer sum, wits_steer next, double weight) {
  if (!(weight > 0)) return sum;
  wits_vec velocity = wits_vec_add(sum.velocity, wits_vec_scale(next.velocity, weight));
  sum = wits_steer_prefer(sum, next);
  sum.velocity = velocity;
  return sum;
}

wits_steer wits_steer_prefer(wits_steer first, wits_steer second) {
  return (wits_steer){first.moves ? first.velocity : second.velocity,
                      first.turns ? first.facing : second.facing, first.moves || second.moves,
                      first.turns || second.turns};
}
