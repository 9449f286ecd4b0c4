// Bodies: how much of what an agent wants it gets in one step.
#include "move/mover.h"

#include "move/setting.h"

// Some acceleration is kept back, for the turns that it makes while it brakes.
static const double BRAKING_SHARE = 0.9;
static const double SLOWEST_TURN = 0.4; // of its wanted speed, for a car that is turning round

wits_dynamics wits_default_dynamics(wits_body_model model) {
  return (wits_dynamics){model, .max_acceleration = 10, .max_turn_rate = 2 * WITS_PI,
                         .max_angular_acceleration = 8 * WITS_PI, .turning_radius = 2};
}

wits_result wits_dynamics_check(const wits_dynamics *dynamics, wits_error *error) {
  const double least = 1e-6;
  if ((unsigned)dynamics->model > WITS_CAR) {
    return WITS_FAIL(error, WITS_ERROR_ARGUMENT, "model is not a wits_body_model");
  }
  WITS_TRY(wits_setting_check("max_acceleration", dynamics->max_acceleration, least, error));
  WITS_TRY(wits_setting_check("max_turn_rate", dynamics->max_turn_rate, least, error));
  WITS_TRY(wits_setting_check("max_angular_acceleration", dynamics->max_angular_acceleration, least,
                              error));
  return wits_setting_check("turning_radius", dynamics->turning_radius, least, error);
}

double wits_wrap_angle(double angle) {
  return fabs(angle) <= WITS_PI ? angle : remainder(angle, 2 * WITS_PI); // which is exact
}

// A step at speed v and n slower ones cover (n + 1) v dt - braking dt^2 n (n + 1) / 2.
double wits_speed_to_stop(double distance, double braking, double dt) {
  if (distance <= braking * dt * dt) return distance / dt;
  double n = floor((sqrt(1 + 8 * distance / (braking * dt * dt)) - 1) / 2);
  return isfinite(n) ? distance / ((n + 1) * dt) + braking * dt * n / 2 : 0;
}

double wits_mover_braking(const wits_mover *self) {
  const wits_dynamics *dynamics = &self->dynamics;
  return dynamics->model == WITS_KINEMATIC ? INFINITY : dynamics->max_acceleration * BRAKING_SHARE;
}

// A car that turned towards a point inside its turning circle would go round it for ever. It wants
// room to spare before it starts a long turn, so that it never has to break one off.
static bool is_too_near_to_turn(const wits_mover *self, wits_vec offset) {
  wits_vec forward = wits_heading(self->facing);
  double radius = self->dynamics.turning_radius;
  double aside = forward.x * offset.y - forward.y * offset.x, ahead = wits_vec_dot(forward, offset);
  bool is_starting = ahead < 0 && self->spin * aside <= 0;
  double circle =
      is_starting ? radius * 1.1 + self->max_speed * self->dt : radius - self->radius / 4;
  return wits_flat_distance((wits_vec){ahead, fabs(aside), 0}, (wits_vec){0, radius, 0}) < circle &&
         fabs(aside) > self->radius / 4;
}

wits_vec wits_mover_towards(const wits_mover *self, wits_vec point, double speed) {
  wits_vec offset = wits_mover_offset(self, point);
  bool drives_on = self->dynamics.model == WITS_CAR && is_too_near_to_turn(self, offset);
  return wits_vec_resize(drives_on ? wits_heading(self->facing) : offset, speed);
}

static double approach(double value, double wanted, double most_change) {
  return wits_confine(wanted, value - most_change, value + most_change);
}

static void turn_to(wits_mover *self, double facing) {
  const wits_dynamics *dynamics = &self->dynamics;
  double left = wits_wrap_angle(facing - self->facing);
  double rate = wits_speed_to_stop(fabs(left), dynamics->max_angular_acceleration, self->dt);
  rate = copysign(wits_lesser(rate, dynamics->max_turn_rate), left);
  self->spin = approach(self->spin, fabs(left) > 1e-12 ? rate : 0,
                        dynamics->max_angular_acceleration * self->dt);
  self->facing = wits_wrap_angle(self->facing + self->spin * self->dt);
}

static void drive_freely(wits_mover *self, wits_steer wanted) {
  wits_vec change = wits_vec_sub(wanted.velocity, wits_mover_level(self, self->velocity));
  double most = self->dynamics.max_acceleration * self->dt;
  bool is_kinematic = self->dynamics.model == WITS_KINEMATIC;
  self->velocity =
      is_kinematic || wits_vec_length(change) <= most
          ? wanted.velocity
          : wits_vec_add(wits_mover_level(self, self->velocity), wits_vec_resize(change, most));
  wanted = wits_steer_prefer(wanted, wits_steer_look_where_going(self));
  double facing = wanted.turns ? wits_wrap_angle(wanted.facing) : self->facing;
  if (is_kinematic) {
    self->facing = facing;
  } else {
    turn_to(self, facing);
  }
}

static void drive_car(wits_mover *self, wits_vec wanted) {
  const wits_dynamics *dynamics = &self->dynamics;
  double most = dynamics->max_acceleration * self->dt;
  double speed = wits_flat_distance(wanted, (wits_vec){0});
  double left = speed > 0 ? wits_wrap_angle(wits_atan2(wanted.y, wanted.x) - self->facing) : 0;
  speed = approach(wits_flat_distance(self->velocity, (wits_vec){0}),
                   speed * wits_greater(wits_cos(left), SLOWEST_TURN), most);
  double rate = wits_lesser(speed / dynamics->turning_radius, dynamics->max_turn_rate);
  self->spin = wits_confine(left / self->dt, -rate, rate);
  self->facing = wits_wrap_angle(self->facing + self->spin * self->dt);
  double climb = self->flying ? approach(self->velocity.z, wanted.z, most) : 0;
  self->velocity = wits_vec_scale(wits_heading(self->facing), speed);
  self->velocity.z = climb;
}

void wits_mover_advance(wits_mover *self, wits_steer wanted) {
  wanted.velocity = wits_vec_limit(wits_mover_level(self, wanted.velocity), self->max_speed);
  if (self->dynamics.model == WITS_CAR) {
    drive_car(self, wanted.velocity);
  } else {
    drive_freely(self, wanted);
  }
  self->position = wits_vec_add(self->position, wits_vec_scale(self->velocity, self->dt));
}
