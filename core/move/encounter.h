// What one agent sees of its neighbours in one step, and the ways of choosing a velocity from it.
#ifndef WITS_MOVE_ENCOUNTER_H
#define WITS_MOVE_ENCOUNTER_H

#include "move/limits.h"
#include "move/roster.h"

#define WITS_PARTING_TIME 0.25F // seconds in which two that overlap aim to part

// The arrays are by neighbour, nearest first.
typedef struct wits_encounter {
  wits_flat velocity, wanted;
  float max_speed, dt, horizon;
  uint32_t count;
  const wits_member *members[WITS_MAX_NEIGHBOURS];
  float x[WITS_MAX_NEIGHBOURS], y[WITS_MAX_NEIGHBOURS];   // from the agent; never both zero
  float vx[WITS_MAX_NEIGHBOURS], vy[WITS_MAX_NEIGHBOURS]; // the velocity expected of it
  float touch[WITS_MAX_NEIGHBOURS];                       // the sum of the two radii
  float share[WITS_MAX_NEIGHBOURS]; // the agent's part of the effort of avoiding it, up to 1
} wits_encounter;

// courtesy.c
// Answers the strongest push that bears on the agent, by changing what it wants. Gives the push
// that it passes on, or none.
wits_push wits_make_way(const wits_crowd_agent *self, wits_encounter *seen);
// For one that makes way: turns what it wants, and its push, to run along the walls.
void wits_make_way_along(const wits_limits *walls, wits_push *push, wits_encounter *seen);
// For a method that has no way of its own to part from those that it overlaps.
wits_flat wits_part_from_others(const wits_encounter *seen, wits_flat aim);
// For an agent that cannot go as it wants: what to aim for instead.
wits_flat wits_bear_aside(const wits_crowd_agent *agent, const wits_encounter *seen);

// Adds a limit for each neighbour.
void wits_orca_limit(const wits_encounter *seen, wits_limits *limits);
// Each gives the velocity to aim for.
wits_flat wits_rvo_choose(const wits_encounter *seen);
wits_flat wits_force_choose(const wits_encounter *seen);

// When a neighbour at `offset` comes within `touch` if the agent closes on it at `closing`: zero if
// it is that near and getting nearer, and INFINITY for never.
static inline float wits_time_to_touch(wits_flat offset, wits_flat closing, float touch) {
  float approach = wits_flat_dot(offset, closing);
  float apart = wits_greaterf(wits_flat_dot(offset, offset) - touch * touch, 0);
  float spread = approach * approach - wits_flat_dot(closing, closing) * apart;
  return approach > 0 && spread > 0 ? apart / (approach + sqrtf(spread)) : INFINITY;
}

// Whether going as it wants would make it touch a neighbour within its horizon.
static inline bool wits_foresees_touch(const wits_encounter *seen) {
  for (uint32_t i = 0; i < seen->count; i++) {
    wits_flat closing = wits_flat_sub(seen->wanted, (wits_flat){seen->vx[i], seen->vy[i]});
    wits_flat offset = {seen->x[i], seen->y[i]};
    if (wits_time_to_touch(offset, closing, seen->touch[i]) < seen->horizon) return true;
  }
  return false;
}

#endif
