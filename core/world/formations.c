// Who stands where. A formation is all the agents that follow one leader, and needs no state of its
// own: it is in order while their slots are 1 to n and each knows n.
#include "move/mover.h"
#include "world/travel.h"

static wits_formation formation_of(const wits_steering *steering, const wits_urge *urge) {
  wits_track slots = wits_urge_track(steering, urge);
  double shape = wits_confine(urge->settings[1], 0, WITS_CUSTOM);
  return (wits_formation){(wits_formation_shape)shape, urge->settings[0], slots.points,
                          slots.count};
}

wits_vec wits_formation_offset(const wits_steering *steering, const wits_urge *urge,
                               double facing) {
  wits_formation formation = formation_of(steering, urge);
  return wits_rotate(wits_formation_slot(&formation, urge->slot - 1, urge->followers),
                     wits_heading(facing));
}

static wits_urge *formation_urge(const wits_agents *agents, uint32_t row) {
  const wits_motion *motion = agents->motions[row];
  if (!motion || motion->unowned || agents->dead[row]) return NULL;
  for (uint32_t i = 0; i < motion->steering.urges.count; i++) {
    wits_urge *urge = &motion->steering.urges.items[i];
    if (urge->kind == WITS_URGE_FORMATION && urge->weight > 0) return urge;
  }
  return NULL;
}

static bool make_room(wits_world *world) {
  const wits_allocator *allocator = &world->runtime.allocator;
  wits_muster *muster = &world->travel.muster;
  size_t count = world->state.agents.capacity;
  return WITS_RESERVE(allocator, muster->firsts, count) &&
         WITS_RESERVE(allocator, muster->nexts, count) &&
         WITS_RESERVE(allocator, muster->assigned, count) &&
         WITS_RESERVE(allocator, muster->points, 2 * count);
}

// Chains each leader's followers in spawn order.
static void chain(const wits_agents *agents, wits_muster *muster) {
  for (uint32_t row = 0; row < agents->count; row++) muster->firsts.items[row] = WITS_NO_ROW;
  for (uint32_t row = agents->count; row-- > 0;) {
    const wits_urge *urge = formation_urge(agents, row);
    const wits_mind *leader = urge ? wits_agents_find(agents, urge->agent) : NULL;
    if (!leader) continue;
    muster->nexts.items[row] = muster->firsts.items[leader->row];
    muster->firsts.items[leader->row] = row;
  }
}

// Gives their number if they are out of order, and else zero.
static uint32_t count_if_disordered(const wits_agents *agents, wits_muster *muster,
                                    uint32_t first) {
  uint32_t *taken = muster->assigned.items, count = 0;
  for (uint32_t row = first; row != WITS_NO_ROW; row = muster->nexts.items[row]) taken[count++] = 0;
  for (uint32_t row = first; row != WITS_NO_ROW; row = muster->nexts.items[row]) {
    const wits_urge *urge = formation_urge(agents, row);
    if (urge->followers != count || !urge->slot || taken[urge->slot - 1]++) return count;
  }
  return 0;
}

// The first follower's shape serves for all.
static void deal(const wits_agents *agents, wits_muster *muster, uint32_t leader, uint32_t count) {
  uint32_t first = muster->firsts.items[leader], i = 0;
  wits_formation formation =
      formation_of(&agents->motions[first]->steering, formation_urge(agents, first));
  wits_vec *places = muster->points.items, *slots = places + count;
  wits_vec forward = wits_heading(agents->facings[leader]);
  for (uint32_t row = first; row != WITS_NO_ROW; row = muster->nexts.items[row], i++) {
    places[i] = agents->positions[row];
    slots[i] = wits_rotate(wits_formation_slot(&formation, i, count), forward);
  }
  wits_formation_assign(places, slots, count, muster->assigned.items);
  i = 0;
  for (uint32_t row = first; row != WITS_NO_ROW; row = muster->nexts.items[row], i++) {
    wits_urge *urge = formation_urge(agents, row);
    urge->slot = muster->assigned.items[i] + 1;
    urge->followers = count;
  }
}

bool wits_formations_muster(wits_world *world) {
  const wits_agents *agents = &world->state.agents;
  wits_muster *muster = &world->travel.muster;
  if (!make_room(world)) return false;
  chain(agents, muster);
  for (uint32_t leader = 0; leader < agents->count; leader++) {
    uint32_t count = count_if_disordered(agents, muster, muster->firsts.items[leader]);
    if (count) deal(agents, muster, leader, count);
  }
  return true;
}
