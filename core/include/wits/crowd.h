// Avoidance: from the velocities that agents want to ones that keep them off each other and off
// walls. It needs no world and moves nobody. The result depends on the input alone, not on earlier
// calls or on the number of threads.
#ifndef WITS_CROWD_H
#define WITS_CROWD_H

#include <wits/nav.h>
#include <wits/tasks.h>

enum { WITS_MAX_NEIGHBOURS = 32 };

// Saves store these numbers.
typedef enum wits_avoid_method {
  WITS_AVOID_NONE,  // goes as it wants, and others take all the trouble of avoiding it
  WITS_AVOID_FORCE, // pushed away from the collisions that are soonest
  WITS_AVOID_RVO,   // the best of a set of sampled velocities
  WITS_AVOID_ORCA,  // the nearest velocity that is safe for the whole horizon
} wits_avoid_method;

typedef struct wits_avoidance {
  wits_avoid_method method;
  uint32_t neighbours; // it heeds this many of the nearest
  double range;        // between centres; 0 reaches as far as it goes in one horizon
  double horizon;      // seconds that it looks ahead for agents
  double wall_horizon; // and for walls
  double height;       // agents further apart in z than the mean of theirs ignore each other
  int32_t priority;    // the lower of two gives way
  uint16_t layers;     // a bit for each that it is on
  uint16_t avoids;     // it heeds agents on any of these layers
} wits_avoidance;

// A demand for room, which passes from an agent that insists to those in its way, and on to those
// in theirs. All zeros is none.
typedef struct wits_push {
  float x, y; // a velocity
  int32_t priority;
  uint32_t origin; // the id of the agent that insists
  uint32_t party;  // and its party
  uint32_t hops;
} wits_push;

typedef struct wits_crowd_agent {
  const wits_avoidance *avoidance; // NULL leaves it out
  wits_vec position, velocity;
  wits_vec wanted; // zero for an idle agent, which stays put unless it is pushed
  double radius, max_speed;
  double braking;    // its acceleration, or 0 if it can stop at once
  double time_left;  // until it means to stop, or 0: it fears nothing that lies beyond
  uint32_t id;       // not zero. Of two that insist, the lower has its way
  uint32_t meets;    // the id of one that it is heading for, and so does not avoid; or 0
  uint32_t party;    // an idle agent makes no way for its own party; 0 is none
  bool insists;      // it has been held up, and others should make way
  bool unyielding;   // for now it acts as with WITS_AVOID_NONE
  bool way_is_clear; // `wanted` is known to keep off the walls

  bool sees_idle;  // a result: one of the neighbours that it heeded wants to go nowhere
  wits_push push;  // written by each call, for the next to read
  wits_vec chosen; // the result. Its z is the wanted one, and it equals `wanted` if that will do
} wits_crowd_agent;

// As wits_map_walls, for the agent at an index. Worker threads call it.
typedef uint32_t wits_wall_finder(void *context, uint32_t index, double reach, wits_wall *walls);

typedef struct wits_crowd_step {
  wits_crowd_agent *agents;
  uint32_t count;
  double dt;
  wits_wall_finder *find_walls; // optional
  void *context;
  wits_tasks tasks;
} wits_crowd_step;

// Scratch memory. It allocates only for a larger crowd than any before.
typedef struct wits_crowd wits_crowd;

WITS_API wits_avoidance wits_default_avoidance(void);
// Fails with the name of a setting that is out of range. wits_crowd_avoid trusts its settings.
WITS_API wits_result wits_avoidance_check(const wits_avoidance *avoidance, wits_error *error);

WITS_API wits_result wits_crowd_create(wits_allocator allocator, wits_crowd **crowd,
                                       wits_error *error);
// Takes NULL too.
WITS_API void wits_crowd_destroy(wits_crowd *crowd);
// Chooses each agent's velocity for the next `dt`. One whose position is not finite is left out.
WITS_API wits_result wits_crowd_avoid(wits_crowd *crowd, const wits_crowd_step *step,
                                      wits_error *error);

#endif
