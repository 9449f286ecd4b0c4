// Where an agent is going. A node gives the order; the step finds the path and walks it, also on
// ticks when the agent does not think.
#ifndef WITS_WORLD_MOTION_H
#define WITS_WORLD_MOTION_H

#include <wits/nav_search.h>
#include <wits/world.h>

#include "world/steering.h"

// Why a movement failed. Saves store these numbers.
typedef enum wits_move_error {
  WITS_MOVE_FINE,
  WITS_MOVE_NO_TARGET,
  WITS_MOVE_UNREACHABLE,
  WITS_MOVE_START_BLOCKED,
  WITS_MOVE_GOAL_BLOCKED,
  WITS_MOVE_SEARCH_LIMIT,
  WITS_MOVE_TAKEN_OVER,
  WITS_MOVE_CORNERED,
  WITS_MOVE_NO_SPEED,
  WITS_MOVE_NO_RANGE,
  WITS_MOVE_TOO_LARGE,
  WITS_MOVE_WRONG_SEARCH,
  WITS_MOVE_NO_MEMORY,
  WITS_MOVE_STUCK,
  WITS_MOVE_NOT_CROSSED,
  WITS_MOVE_NO_LINK,
  WITS_MOVE_NO_SETTING,
  WITS_MOVE_NO_POINTS,
  WITS_MOVE_LAST_ERROR = WITS_MOVE_NO_POINTS,
} wits_move_error;

// Saves store these numbers.
typedef enum wits_crossing_stage { WITS_ON_FOOT, WITS_WAITING, WITS_UNDER_WAY } wits_crossing_stage;

// An off-mesh link that an agent is on. All zeros is none.
typedef struct wits_crossing {
  wits_crossing_stage stage;
  wits_link_kind kind;
  bool held;       // a node has taken it over, and says when it ends
  bool left_floor; // the agent has been moved since it began
  wits_vec from, to;
  double speed;
} wits_crossing;

struct wits_motion {
  int64_t order;   // the serial of the node's start that it obeys, or zero
  uint32_t next;   // the point of the path that it is heading for; it stands still past the last
  bool turning;    // it has yet to face along this leg
  bool unowned;    // a restore found no node that gave the order
  bool doubted;    // an edit came near its path just before the save, which holds no journal
  bool outdated;   // the agent's filter or map has changed since the node last planned
  double speed;    // it goes no faster than its max_speed either
  double stop_gap; // it stops this far short of the path's end
  wits_agent_id meets; // its target, which it does not avoid
  wits_path path;
  wits_steering steering;

  bool strayed;      // it is not known to have a clear line to the next point
  double least_left; // of its path, when it last made progress
  double stalled;    // seconds since then
  double patience;   // it is stuck after that many
  bool hemmed_in;    // it is held up with an idle agent near, which may have taken its place
  double insisting;  // for so many more seconds, others should make way

  wits_crossing crossing; // these two outlast the order
  bool settled;           // its last move ended well, at `query.to` or as near as the crowd allows
  uint32_t taken_links;   // a bit for each kind of link whose crossing the order's node takes over

  int64_t request; // its place in the line for a search, or zero
  int32_t priority;
  uint64_t work; // spent on that search; the agent stands still while it is paused
  wits_move_error error;
  wits_query query; // `to` is the goal
};

// NULL for WITS_MOVE_FINE.
const char *wits_move_error_text(wits_move_error error);

// Makes it on first use. NULL means no memory.
wits_motion *wits_motion_of(wits_world *world, uint32_t row);
void wits_motion_free(wits_world *world, wits_motion *motion);

// Drops the path and any request.
void wits_motion_stand(wits_motion *motion);
// And has its node plan again, with a new filter.
void wits_motion_forget_plan(wits_motion *motion);
// A worker may call it.
void wits_motion_fail(wits_motion *motion, wits_move_error error);
// Drops the order too.
void wits_motion_halt(wits_world *world, uint32_t row);
// Where its next path would start: the far end of its link, or the floor if it is just off a mesh.
wits_vec wits_motion_origin(wits_world *world, uint32_t row, const wits_filter *filter);
// Why no path can start where the agent stands, or WITS_MOVE_FINE.
wits_move_error wits_motion_footing(wits_world *world, uint32_t row, const wits_filter *filter);
// Whether it must walk on before it can plan, as wits_map_is_astray has it.
bool wits_motion_is_astray(wits_world *world, uint32_t row);
// Heads for `query.to`: at once if the way is straight, or else once the step has found a path,
// following the old one until then. Sets `error` if there is none to find.
void wits_motion_head_for_goal(wits_world *world, uint32_t row);
// For the goal that it has.
void wits_motion_ask_for_path(wits_world *world, uint32_t row);
// For an agent that has been moved or has changed its size.
void wits_motion_start_over(wits_world *world, uint32_t row, bool moved);
// After an edit, for an agent with a path to follow: plans again if what is left of it is cut.
void wits_motion_check_path(wits_world *world, uint32_t row);
// Takes the outcome of a search. A worker may call it.
void wits_motion_take_path(wits_motion *motion, wits_result result);

static inline bool wits_motion_has_path(const wits_motion *motion) {
  return motion->next < motion->path.count;
}

static inline bool wits_motion_is_under_way(const wits_motion *motion) {
  return motion->request || wits_motion_has_path(motion) || motion->crossing.stage;
}

// What is left of its path.
double wits_motion_distance_left(const wits_motion *motion, wits_vec position);

void wits_walk_motion(wits_walk *walk, wits_world *world, uint32_t row);

// crossing.c
// Whether the agent is at the far end of its link.
bool wits_crossing_is_over(const wits_world *world, uint32_t row);
// Each ends a node's hold on a crossing. The first puts the agent at the far end. The second lets
// it go on there by itself, unless it has yet to leave the floor.
void wits_crossing_land(wits_world *world, uint32_t row);
void wits_crossing_release(wits_world *world, uint32_t row);

#endif
