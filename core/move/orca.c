// Optimal reciprocal collision avoidance: van den Berg, Guy, Lin and Manocha, "Reciprocal n-body
// collision avoidance" (2011). The relative velocities that touch a neighbour within the horizon
// form a cone with a rounded tip. The agent takes its share of the least change that leaves it.
#include "move/encounter.h"

static const float TINY = 1e-20F;

// Every case is computed and one is picked, so that the compiler can do several neighbours at once.
void wits_orca_limit(const wits_encounter *restrict seen, wits_limits *restrict limits) {
  float far_rate = 1 / seen->horizon;
  float near_rate = 1 / wits_greaterf(seen->dt, WITS_PARTING_TIME);
  float least = -0.9F * seen->max_speed; // more than that could not be met, and would be dropped
  wits_flat own = seen->velocity;
  float *restrict xs = limits->x + limits->count;
  float *restrict ys = limits->y + limits->count;
  float *restrict mosts = limits->most + limits->count;
  for (uint32_t i = 0, count = seen->count; i < count; i++) {
    wits_flat offset = {seen->x[i], seen->y[i]};
    wits_flat closing = {own.x - seen->vx[i], own.y - seen->vy[i]};
    float touch = seen->touch[i];
    float squared = wits_flat_dot(offset, offset);
    float apart = squared - touch * touch;
    float rate = apart > 0 ? far_rate : near_rate;

    wits_flat to_tip = wits_flat_sub(wits_flat_scale(offset, rate), closing);
    float tip_squared = wits_flat_dot(to_tip, to_tip);
    float tip_distance = sqrtf(tip_squared + TINY);
    float ahead = wits_flat_dot(to_tip, offset);
    bool at_tip = (apart <= 0) | ((ahead > 0) & (ahead * ahead > touch * touch * tip_squared));

    float side = wits_flat_cross(offset, closing) > 0 ? -1.0F : 1.0F;
    float leg = sqrtf(wits_greaterf(apart, 0)) * side;
    wits_flat into_leg = {offset.x * touch - offset.y * leg, offset.y * touch + offset.x * leg};

    float scale = 1 / (at_tip ? tip_distance : squared);
    wits_flat inward = {(at_tip ? to_tip.x : into_leg.x) * scale,
                        (at_tip ? to_tip.y : into_leg.y) * scale};
    float tip_depth = touch * rate - tip_distance;
    float leg_depth = wits_flat_dot(closing, inward);
    float depth = at_tip ? tip_depth : leg_depth;
    xs[i] = inward.x;
    ys[i] = inward.y;
    mosts[i] = wits_greaterf(wits_flat_dot(own, inward) - seen->share[i] * depth, least);
  }
  limits->count += seen->count;
}
