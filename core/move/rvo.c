// Sampled reciprocal velocity obstacles: van den Berg, Lin and Manocha, "Reciprocal velocity
// obstacles for real-time multi-agent navigation" (2008). Each candidate pays for its distance from
// the wanted velocity and for how soon it would collide, if the neighbour does its share.
#include "base/compiler.h"
#include "move/encounter.h"

enum { DIRECTIONS = 16 };

static const wits_flat NEXT_DIRECTION = {0.92387953F, -0.38268343F};
static const float SPEEDS[] = {1, 0.6F, 0.25F}; // of the wanted speed, or of half the top speed
static const float CAUTION = 1.5F;

static float penalty_of(const wits_encounter *seen, wits_flat candidate, float speed) {
  wits_flat change = wits_flat_sub(candidate, seen->velocity);
  float soonest = seen->horizon;
  for (uint32_t i = 0; i < seen->count; i++) {
    wits_flat closing = wits_flat_sub(seen->velocity, (wits_flat){seen->vx[i], seen->vy[i]});
    closing = wits_flat_add(closing, wits_flat_scale(change, 1 / seen->share[i]));
    wits_flat offset = {seen->x[i], seen->y[i]};
    soonest = wits_lesserf(soonest, wits_time_to_touch(offset, closing, seen->touch[i]));
  }
  float urgency = 1 - soonest / seen->horizon;
  return wits_flat_length(wits_flat_sub(candidate, seen->wanted)) + CAUTION * speed * urgency;
}

wits_flat wits_rvo_choose(const wits_encounter *seen) {
  float speed = wits_flat_length(seen->wanted);
  wits_flat heading = speed > 0 ? seen->wanted : (wits_flat){seen->max_speed / 2, 0};
  speed = wits_flat_length(heading);
  wits_flat best = seen->wanted;
  float least = penalty_of(seen, best, speed);
  for (int turn = 0; turn < DIRECTIONS && least > 0; turn++) {
    for (size_t ring = 0; ring < WITS_COUNT(SPEEDS); ring++) {
      wits_flat candidate = wits_flat_scale(heading, SPEEDS[ring]);
      float penalty = penalty_of(seen, candidate, speed);
      if (penalty >= least) continue;
      least = penalty;
      best = candidate;
    }
    heading = wits_flat_add(wits_flat_scale(heading, NEXT_DIRECTION.x),
                            wits_flat_scale(wits_flat_turned(heading), NEXT_DIRECTION.y));
  }
  return best;
}
