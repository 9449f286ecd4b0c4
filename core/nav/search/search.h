// The inside of a search, and what an algorithm provides.
#ifndef WITS_NAV_SEARCH_SEARCH_H
#define WITS_NAV_SEARCH_SEARCH_H

#include "nav/kind.h"
#include "nav/search/frontier.h"

typedef enum wits_progress {
  WITS_SEARCHING,
  WITS_FOUND,
  WITS_EXHAUSTED,
  WITS_NO_MEMORY,
  WITS_OUT_OF_WORK,
  WITS_OUT_OF_NODES,
  WITS_OUTDATED,
  WITS_REFUSED, // by wits_search_begin
} wits_progress;

// A point of a route, and the cost of getting there.
typedef struct wits_stop {
  wits_vec position;
  double cost;
  uint32_t node;
} wits_stop;

// The nodes of a path, before its ends and smoothing.
struct wits_route {
  wits_allocator allocator;
  WITS_ARRAY(wits_stop) stops;
  bool turns_only; // it leaves out the cells along straight lines, on a grid of one cost
  uint32_t start, goal;
  // What a mesh's own searches give in place of stops (mesh/funnel.c).
  WITS_ARRAY(uint32_t) gates;
  wits_vec ends[2];
  WITS_ARRAY(double) costs; // these four are scratch memory
  WITS_ARRAY(uint32_t) kept;
  WITS_ARRAY(wits_stop) bends;
  wits_path draft; // before smoothing, which needs far more room than the caller's path
};

struct wits_search {
  wits_allocator allocator;
  wits_map *map;
  wits_query query;
  wits_view view;
  uint64_t revision;
  const wits_method *method;
  const void *index; // what the method's `update` gave
  void *state;       // the method's scratch memory
  uint32_t start, goal;
  uint32_t own_nodes; // the map's, without the attached ends
  bool partial;
  bool replanning; // it follows a search of the same query, but for the start
  double weight;   // of the heuristic: 0 for Dijkstra's search
  wits_progress progress;
  wits_result refusal;
  uint64_t work, work_limit;
  wits_frontier frontier;
  wits_route route;
  wits_cache *scratch;
  WITS_ARRAY(uint32_t) visited;
};

struct wits_method {
  // Builds or repairs what the method reads besides the view, and writes nothing if that is up to
  // date. May be NULL.
  wits_result (*update)(const wits_view *view, const wits_query *query, const void **index,
                        wits_error *error);
  wits_progress (*begin)(wits_search *search);
  // Does a little work and counts it. Before WITS_FOUND it fills the route.
  wits_progress (*step)(wits_search *search);
  bool limited;    // it may take exponential time, so it has a work limit by default
  bool nodes_only; // it cannot use ends that the map attaches
};

extern const wits_method wits_best_first, wits_breadth_first, wits_depth_first, wits_ida, wits_sma,
    wits_theta, wits_dstar, wits_hpa, wits_field_search;

// Fails with the fixed words for a blocked end or an unreachable goal.
wits_result wits_explain_refusal(wits_result code, wits_error *error);

// Counts a unit of work. False for lack of memory.
WITS_INLINE bool wits_search_visit(wits_search *search, uint32_t node) {
  search->work++;
  bool is_attached = node >= search->own_nodes;
  return !search->query.trace || is_attached ||
         WITS_PUSH(&search->allocator, search->visited, node);
}

// Memory that one algorithm keeps between searches, as wits_cache_find gives it.
static inline void *wits_search_scratch(wits_search *search, size_t size,
                                        wits_cache_release *release) {
  return wits_cache_find(&search->scratch, release, 0, size, &search->allocator);
}

// heuristics.c
// The `update` of a method that calls wits_search_estimate.
wits_result wits_heuristic_update(const wits_view *view, const wits_query *query,
                                  const void **index, wits_error *error);
// The weighted heuristic from a node to the goal.
double wits_search_estimate(const wits_search *search, uint32_t node);

// best_first.c
// A `begin` that opens the start node.
wits_progress wits_search_open_start(wits_search *search);
// Opens the node unless it has been reached for less. False for lack of memory.
bool wits_search_offer(wits_search *search, uint32_t node, uint32_t parent, double cost);
// A `step` that closes the best open node and gives each of its links to `relax`.
wits_progress wits_search_expand_best(wits_search *search,
                                      bool (*relax)(wits_search *, uint32_t, wits_link));
// Fills the route from the frontier's parents and costs.
wits_progress wits_search_follow_parents(wits_search *search);

// route.c
// This and those below that give a bool are false for lack of memory.
bool wits_path_reserve(wits_path *path, size_t count);
bool wits_path_copy(const wits_path *from, wits_path *to);
// Before each use.
bool wits_route_ready(wits_route *route);
void wits_route_clear(wits_route *route, uint32_t start, uint32_t goal);
bool wits_route_add(wits_route *route, const wits_view *view, uint32_t node, double cost);
void wits_route_reverse(wits_route *route);
void wits_route_free(wits_route *route);
// Gives the route its ends and smooths it, as the query asks.
bool wits_route_finish(wits_route *route, const wits_view *view, const wits_query *query,
                       bool partial, wits_path *path);

// smooth.c and trim.c. `route->costs` holds the cost up to each point, unless `turns_only`.
bool wits_smooth(wits_route *route, const wits_view *view, wits_path *path);
void wits_trim(const wits_route *route, const wits_view *view, wits_path *path);
bool wits_is_on_link(const wits_view *view, wits_vec point, wits_vec a, wits_vec b);

#endif
