// The line of agents that wait for a path. Each step deals the requests out to lanes, by priority
// and then by age, and gives each lane at work an equal share of the budget. A search that uses up
// the share pauses in its lane. Lanes run on the workers, and since their number is fixed the
// outcome is the same on any number of threads.
//
// A search is a function of its query, the map and its work. So a save holds only the work, and
// after a restore or an edit the search is begun again and given that much for free: edits, however
// frequent, cannot starve it.
#ifndef WITS_WORLD_SEARCHES_H
#define WITS_WORLD_SEARCHES_H

#include "world/motion.h"

// Each lane has a wits_search. A plain lane serves any request, and a field's lane those that share
// its flow field. The last lane is for nodes to use while they decide.
enum {
  WITS_PLAIN_LANES = 4,
  WITS_FIELDS = 8,
  WITS_DECIDING_LANE = WITS_PLAIN_LANES + WITS_FIELDS,
  WITS_LANES,
};

typedef struct wits_request {
  wits_agent_id agent;
  int64_t place; // the request is withdrawn once the agent's motion has another
  int32_t priority;
  uint32_t lane; // that it was dealt to in this step
} wits_request;

// All zeros is none.
typedef struct wits_shared_field {
  wits_filter filter;
  wits_vec goal;
  wits_vec rim;    // the start that it last spread towards
  uint64_t work;   // in all
  int64_t used_at; // a tick
  bool awaited;    // the last step ended before it had reached everyone
  bool loaded;     // its lane's search holds it
} wits_shared_field;

// The part that a restore replaces.
typedef struct wits_search_line {
  WITS_ARRAY(wits_request) waiting;
  wits_request paused[WITS_PLAIN_LANES]; // all zeros where there is none
  wits_shared_field fields[WITS_FIELDS];
  int64_t last_place;
  uint64_t revision; // of the map, when paths were last checked against it
  bool restored;
} wits_search_line;

// Takes a search that has just begun to where it was after that much work. Beginning may have
// counted for some.
static inline void wits_search_catch_up(wits_search *search, uint64_t work) {
  uint64_t done = wits_search_work(search);
  wits_search_advance(search, work > done ? work - done : 0);
}

// NULL once the request has been served or withdrawn. `row` is optional.
wits_motion *wits_requester(const wits_world *world, wits_request request, uint32_t *row);
// The agent keeps its place if it is in line already, but its search starts again.
wits_result wits_searches_request(wits_world *world, uint32_t row);
// Whether an edit since the last step came near the agent's path.
bool wits_path_may_be_cut(const wits_world *world, uint32_t row);
// Plans again the paths that edits have cut, then serves the line.
void wits_searches_serve(wits_world *world);
// After the agents.
void wits_walk_searches(wits_walk *walk, wits_world *world);

// searches_fields.c
// The goal of a field that serves this filter and leads to within `slack` of `goal`; else `goal`.
wits_vec wits_fields_goal_near(const wits_world *world, const wits_filter *filter, wits_vec goal,
                               double slack);
// The field for the query, in place of the longest unused if need be; WITS_FIELDS if it wants
// none, or all are in use.
uint32_t wits_fields_choose(wits_world *world, const wits_query *query);
// Begins the query in the field's lane and spreads the field as far as it needs or `budget` allows.
// True if the search has ended.
bool wits_fields_advance(wits_world *world, uint32_t index, const wits_query *query,
                         uint64_t budget);
// After an edit. Only the fields that agents are waiting for are worth building again.
void wits_fields_outdate(wits_search_line *line);
void wits_walk_fields(wits_walk *walk, wits_world *world);

// searches_lanes.c
// Works through the head of the line, which is in order and holds no withdrawn request. `stale`
// says that the lanes' searches are no longer those that were paused.
void wits_lanes_work(wits_world *world, bool stale);

#endif
