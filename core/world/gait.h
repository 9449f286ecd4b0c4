// An agent's locomotion, with the state that only unusual bodies have. Most agents have none of
// their own, and share the world's.
#ifndef WITS_WORLD_GAIT_H
#define WITS_WORLD_GAIT_H

#include <math.h>

#include <wits/locomotion.h>

#include "decide/walk.h"
#include "world/agents.h"

struct wits_gait {
  wits_locomotion def;
  double spin;
  wits_vec wanted; // these two for the game, if it drives the body
  double wanted_facing;
};

// Whether it goes exactly where it is told to, so that it can keep to a path.
static inline bool wits_gait_is_exact(const wits_gait *gait) {
  return gait->def.dynamics.model == WITS_KINEMATIC && !gait->def.driven;
}

// How far short of a place such a body counts as there.
static inline double wits_gait_slack(const wits_gait *gait, double radius) {
  if (gait->def.driven || gait->def.dynamics.model == WITS_CAR) return fmax(radius / 2, 0.01);
  return gait->def.dynamics.model == WITS_DYNAMIC ? 1e-6 : 0;
}

wits_result wits_locomotion_check(const wits_locomotion *locomotion, wits_error *error);
// What both the agent and a movement ask of the map. The movement's costs and needs come first.
wits_filter wits_agent_filter(const wits_world *world, uint32_t row, const wits_filter *movement);
wits_mover wits_mover_at(const wits_world *world, uint32_t row);
// Only the agents that have any of this state are written.
void wits_walk_gaits(wits_walk *walk, wits_world *world);

#endif
