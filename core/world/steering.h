// What act.steer has asked of an agent: its tree of behaviors, flattened, with every expression
// worked out. The node renews it on each think, and the step reads it on every tick.
#ifndef WITS_WORLD_STEERING_H
#define WITS_WORLD_STEERING_H

#include <wits/formation.h>

#include "world/gait.h"

// With what each takes as its two settings. Saves store these numbers.
typedef enum wits_urge_kind {
  WITS_URGE_BLEND,
  WITS_URGE_PRIORITY,
  WITS_URGE_SEEK,   // within
  WITS_URGE_FLEE,   // distance
  WITS_URGE_ARRIVE, // within, slow_within
  WITS_URGE_DEPART, // distance, slow_within
  WITS_URGE_PURSUE, // within, prediction
  WITS_URGE_EVADE,  // distance, prediction
  WITS_URGE_WANDER, // turn_rate, jitter
  WITS_URGE_MATCH,  // its place is a velocity
  WITS_URGE_ALIGN,  // facing, added to that of its agent
  WITS_URGE_FACE,
  WITS_URGE_LOOK,
  WITS_URGE_PATH,            // lookahead, prediction
  WITS_URGE_LANE,            // width, offset
  WITS_URGE_FLOW,            // within, slow_within
  WITS_URGE_AVOID_OBSTACLES, // lookahead, 1 for overlaps
  WITS_URGE_AVOID_WALLS,     // margin
  WITS_URGE_SEPARATION,      // range
  WITS_URGE_COHESION,        // range
  WITS_URGE_ALIGNMENT,       // range
  WITS_URGE_FORMATION,       // spacing, shape
  WITS_URGE_LAST = WITS_URGE_FORMATION,
} wits_urge_kind;

// No setting or weight is larger.
#define WITS_LARGEST_SETTING 1e9

typedef struct wits_urge {
  wits_urge_kind kind;
  uint32_t size;       // it and its descendants, which follow it
  double weight;       // zero leaves it out
  wits_agent_id agent; // its target; or zero for `place`
  wits_vec place;
  double settings[2];
  uint32_t first_point, point_count; // a track, or the slots of a formation
  bool loop;
  bool routed;              // it follows the motion's path while there is one
  bool squeezed;            // its slot is behind a wall, so it follows the leader in file
  double memory;            // of a wander or a track
  uint32_t slot, followers; // counted from 1; the slot is 0 until it has been given one
  wits_steer last;          // what it wanted, for `explain` alone
} wits_urge;

typedef struct wits_steering {
  WITS_ARRAY(wits_urge) urges; // the first is the root; none for other movements
  WITS_ARRAY(wits_vec) points;
} wits_steering;

typedef struct wits_traveller wits_traveller;

static inline wits_track wits_urge_track(const wits_steering *steering, const wits_urge *urge) {
  const wits_vec *points = urge->point_count ? steering->points.items + urge->first_point : NULL;
  return (wits_track){points, urge->point_count, urge->loop};
}

// False if its agent is gone. `facing` may be NULL.
bool wits_urge_target(const wits_world *world, const wits_urge *urge, wits_mark *mark,
                      double *facing);
// The bits of wits_world.chores that it needs.
unsigned wits_steering_chores(const wits_steering *steering);
// Sets `time_left`, as a wits_crowd_agent has it, if the steering means to stop somewhere.
wits_steer wits_steering_want(wits_traveller *traveller, const wits_mover *self, double *time_left);
void wits_walk_steering(wits_walk *walk, wits_steering *steering);

// formations.c
// From the leader to the follower's slot, in the world's axes.
wits_vec wits_formation_offset(const wits_steering *steering, const wits_urge *urge, double facing);
// Deals the slots out again in each formation that has gained or lost a follower. False for lack of
// memory.
bool wits_formations_muster(wits_world *world);

#endif
