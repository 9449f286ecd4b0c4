// The part of a step in which agents move. Each says what velocity it wants, the crowd makes those
// safe, and each goes as far as its body and the map allow. The three phases run on the workers,
// and each writes only what belongs to the agent in hand.
#ifndef WITS_WORLD_TRAVEL_H
#define WITS_WORLD_TRAVEL_H

#include "nav/stance.h"
#include "world/world.h"

// One agent in one phase.
struct wits_traveller {
  wits_world *world;
  uint32_t row, worker;
  const wits_gait *gait;
  wits_motion *motion; // NULL if it has never had an order
  wits_stride *stride;
  bool has_stance;
  wits_stance stance;
};

// travel.c
// False for lack of memory, and then nobody has moved.
bool wits_travel_step(wits_world *world);
void wits_travel_free(wits_world *world);
// Where it stood when the step began. NULL if it has no map.
const wits_stance *wits_traveller_stance(wits_traveller *traveller);

// course.c
// For an exact body: fills the stride with a walk of this length along its path.
void wits_course_walk(wits_traveller *traveller, double length);
// For any body, wherever it is.
wits_steer wits_course_want(const wits_motion *motion, const wits_mover *self);
// Until it ends its last leg, or 0 if it is on another.
double wits_course_time_left(const wits_motion *motion, wits_vec position, double speed);
// Whether it may brush the walls, to get to a goal that lies close to one.
bool wits_course_is_closing_in(const wits_traveller *traveller);
// After a move that was not along the path. True if it needs a new one.
bool wits_course_review(wits_traveller *traveller);

// crossing.c
// Begins to cross, if the leg that it is about to start is a link.
void wits_crossing_consider(wits_traveller *traveller, double speed);
// Fills the stride's `end`.
void wits_crossing_plan(wits_traveller *traveller);
// After the move.
void wits_crossing_review(wits_traveller *traveller);

#endif
