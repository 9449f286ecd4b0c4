// What keeps a crowd from locking up. Agents that are held up all bear to one side, which turns a
// jam into lanes or a roundabout. Where there is no room for that, one has its way and the others
// back off, by priority inheritance (Okumura et al., "Priority inheritance with backtracking for
// iterative multi-agent path finding", 2019).
#include "move/encounter.h"

enum { MOST_HOPS = 64 };

static const float KEEP_RIGHT = 1.5F;   // the tangent of half the turn of a fully held-up agent
static const float SIDEWAYS = 0.65F;    // how much going aside counts as going, or it would orbit
static const float WHEN_PUSHED = 0.3F;  // the part of the turn that one who makes way still takes
static const float ONWARD = 0.3F;       // how much one that steps aside also goes with the push
static const float RETREAT = 0.15F;     // and away from its own goal, which gets it out of a wedge
static const float PUSH_SECONDS = 0.2F; // a push reaches as far ahead as it goes in this time
static const float BERTH = 1.1F;        // the width that it clears, in bodies

static bool beats(wits_push a, wits_push b) {
  return !b.origin || (a.priority != b.priority ? a.priority > b.priority : a.origin < b.origin);
}

static bool bears_on(const wits_crowd_agent *self, const wits_encounter *seen, uint32_t i) {
  const wits_member *other = seen->members[i];
  wits_push push = other->push;
  if (!push.origin || push.origin == self->id || push.hops >= MOST_HOPS) return false;
  if (push.priority < self->avoidance->priority || other->meets == self->id) return false;
  if (push.party && push.party == self->party && seen->wanted.x == 0 && seen->wanted.y == 0)
    return false;
  wits_flat to_self = {-seen->x[i], -seen->y[i]};
  wits_flat along = {push.x, push.y};
  float speed = wits_flat_length(along);
  float ahead = wits_flat_dot(along, to_self);
  return ahead > 0 && ahead < speed * (seen->touch[i] * BERTH + speed * PUSH_SECONDS) &&
         fabsf(wits_flat_cross(along, to_self)) < speed * seen->touch[i] * BERTH;
}

static wits_flat step_aside(wits_push push, wits_flat from_pusher, wits_flat wanted,
                            float max_speed) {
  wits_flat along = {push.x, push.y};
  float side = wits_flat_cross(along, from_pusher) >= 0 ? 1 : -1;
  wits_flat away =
      wits_flat_add(wits_flat_scale(wits_flat_turned(along), side), wits_flat_scale(along, ONWARD));
  away = wits_flat_sub(away, wits_flat_scale(wanted, RETREAT));
  return wits_flat_limited(away, wits_lesserf(max_speed, wits_flat_length(along)));
}

wits_push wits_make_way(const wits_crowd_agent *self, wits_encounter *seen) {
  wits_push best = {.priority = self->avoidance->priority, .origin = self->insists ? self->id : 0};
  uint32_t pusher = seen->count;
  for (uint32_t i = 0; i < seen->count; i++) {
    if (!bears_on(self, seen, i) || !beats(seen->members[i]->push, best)) continue;
    best = seen->members[i]->push;
    pusher = i;
  }
  if (pusher == seen->count) return (wits_push){0};
  best.hops++;
  wits_flat wanted = seen->wanted, along = {best.x, best.y};
  bool leads_the_way =
      2 * wits_flat_dot(wanted, along) > wits_flat_length(wanted) * wits_flat_length(along);
  if (!leads_the_way) {
    seen->wanted =
        step_aside(best, (wits_flat){-seen->x[pusher], -seen->y[pusher]}, wanted, seen->max_speed);
  }
  best.x = seen->wanted.x;
  best.y = seen->wanted.y;
  return best;
}

void wits_make_way_along(const wits_limits *walls, wits_push *push, wits_encounter *seen) {
  wits_limits copy = *walls;
  float speed = wits_flat_length(seen->wanted);
  wits_flat along = wits_limits_solve(&copy, seen->wanted, seen->max_speed);
  float left = wits_flat_length(along);
  if (left < speed / 16) return; // it is cornered
  seen->wanted = wits_flat_scale(along, speed / left);
  push->x = seen->wanted.x;
  push->y = seen->wanted.y;
}

wits_flat wits_part_from_others(const wits_encounter *seen, wits_flat aim) {
  for (uint32_t i = 0; i < seen->count; i++) {
    wits_flat offset = {seen->x[i], seen->y[i]};
    float distance = wits_flat_length(offset);
    float speed =
        wits_greaterf(seen->touch[i] - distance, 0) / wits_greaterf(WITS_PARTING_TIME, seen->dt);
    aim = wits_flat_sub(aim, wits_flat_scale(offset, 2 * speed / distance));
  }
  return aim;
}

// The right, unless the nearest in its way is standing and it is already passing on the left.
static float side_to_pass(const wits_encounter *seen) {
  for (uint32_t i = 0; i < seen->count; i++) {
    wits_flat offset = {seen->x[i], seen->y[i]};
    wits_flat closing = wits_flat_sub(seen->wanted, seen->members[i]->wanted);
    if (wits_time_to_touch(offset, closing, seen->touch[i]) >= seen->horizon) continue;
    bool is_standing = wits_member_is_idle(seen->members[i]);
    return is_standing && wits_flat_cross(seen->wanted, offset) < 0 ? 1 : -1;
  }
  return 0;
}

// The turn goes past a right angle, so that a ring of agents that lean on each other opens.
wits_flat wits_bear_aside(const wits_crowd_agent *agent, const wits_encounter *seen) {
  wits_flat wanted = seen->wanted;
  float squared = wits_flat_dot(wanted, wanted);
  if (!(squared > 0)) return wanted;
  float onward = wits_flat_dot(seen->velocity, wanted) / squared;
  float pace = sqrtf(wits_flat_dot(seen->velocity, seen->velocity) / squared);
  float held_up = 1 - onward - SIDEWAYS * (pace - onward);
  held_up *= agent->push.origin ? WHEN_PUSHED : agent->insists ? 0 : 1;
  if (held_up <= 0) return wanted;
  float half = KEEP_RIGHT * wits_lesserf(held_up, 1) * side_to_pass(seen);
  wits_flat leaning = wits_flat_add(wits_flat_scale(wanted, 1 - half * half),
                                    wits_flat_scale(wits_flat_turned(wanted), 2 * half));
  return wits_flat_scale(leaning, 1 / (1 + half * half));
}
