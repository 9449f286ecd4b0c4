// Avoidance by forces, after Guy and Karamouzas, "Guide to anticipatory collision avoidance" (Game
// AI Pro 2, 2015). Each coming collision pushes along the line between the two centres at the
// moment of touching, and the harder the sooner it is.
#include "move/encounter.h"

wits_flat wits_force_choose(const wits_encounter *seen) {
  wits_flat velocity = seen->wanted;
  for (uint32_t i = 0; i < seen->count; i++) {
    wits_flat offset = {seen->x[i], seen->y[i]};
    wits_flat closing = wits_flat_sub(seen->wanted, (wits_flat){seen->vx[i], seen->vy[i]});
    float time = wits_time_to_touch(offset, closing, seen->touch[i]);
    if (time >= seen->horizon) continue;
    wits_flat contact = wits_flat_sub(offset, wits_flat_scale(closing, time));
    float urgency = 1 - time / seen->horizon;
    float push = seen->share[i] * urgency * urgency * wits_flat_length(closing);
    float length = wits_greaterf(wits_flat_length(contact), 1e-6F);
    velocity = wits_flat_sub(velocity, wits_flat_scale(contact, push / length));
  }
  return wits_flat_limited(velocity, seen->max_speed);
}
