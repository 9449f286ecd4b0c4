// The walls near a point, and the limits that they set on a move from there.
#ifndef WITS_NAV_WALLS_H
#define WITS_NAV_WALLS_H

#include "nav/plane.h"

// Keeps the nearest of the walls that it is offered, in order.
typedef struct wits_wall_list {
  wits_vec point;
  double reach; // from the point to a wall
  double clearance;
  uint32_t count;
  wits_wall *walls;
  double gaps[WITS_MAX_WALLS]; // squared
} wits_wall_list;

// Takes the wall if it faces the point and is in reach.
void wits_wall_list_offer(wits_wall_list *list, wits_vec from, wits_vec to);

// A move's part along the unit vector (x, y) may be at most `room`, which is never negative.
typedef struct wits_fence {
  double x, y, room;
  double distance; // to the wall
} wits_fence;

// For walls that come nearest first. One that lies behind a nearer one gives no fence, or else the
// seams of a straight wall would hold up an agent that slides along it.
uint32_t wits_fences_of(const wits_wall *walls, uint32_t count, wits_vec point, wits_fence *fences);

#endif
