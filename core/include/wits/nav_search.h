// Paths. One query on one map content gives the same path for the same work, whatever the search
// object did before and however the work is sliced.
#ifndef WITS_NAV_SEARCH_H
#define WITS_NAV_SEARCH_H

#include <wits/nav.h>

// docs/pathfinding.md says which are exact and when to choose each.
typedef enum wits_algorithm {
  WITS_FASTEST, // the fastest exact search that the map and the filter allow; on a mesh, A*
  WITS_BFS,
  WITS_DFS,
  WITS_GREEDY,
  WITS_DIJKSTRA,
  WITS_ASTAR,
  WITS_JPS,
  WITS_IDA,
  WITS_SMA,
  WITS_DSTAR,
  WITS_HPA,
  WITS_THETA,
  WITS_FLOW,     // spreads a field from the goal, which later starts can share
  WITS_POLYANYA, // the shortest path on a mesh of one cost
} wits_algorithm;

typedef enum wits_heuristic {
  WITS_NATURAL, // the map's own distance where nothing is in the way
  WITS_EUCLIDEAN,
  WITS_MANHATTAN,
  WITS_OCTILE,
  WITS_HEX,
  WITS_CLUSTER, // a table of the least costs between clusters
} wits_heuristic;

// What HPA* takes a cluster to cost.
typedef enum wits_cluster_cost {
  WITS_CLUSTER_MEASURED, // the true cost between each two of its entrances
  WITS_CLUSTER_MINIMUM,  // the least of those, for every way across
  WITS_CLUSTER_MAXIMUM,  // the greatest
  WITS_CLUSTER_AVERAGE,  // their mean
} wits_cluster_cost;

// Plain data, so it can be copied and saved.
typedef struct wits_query {
  wits_vec from, to;
  wits_filter filter;
  wits_algorithm algorithm;
  wits_heuristic heuristic;
  wits_cluster_cost cluster_cost;
  double weight;       // of the heuristic; above 1 it trades the path's cost for speed
  double cluster_size; // world units; 0 chooses
  uint64_t work_limit; // 0 is none, or WITS_DEFAULT_WORK_LIMIT for DFS, IDA* and SMA*
  uint32_t node_limit; // the nodes that SMA* may hold
  bool smooth;
  bool exact_ends; // begin at `from` and end at `to`, and not at the positions of their nodes
  bool partial;    // if `to` cannot be reached, go to the nearest node that can
  bool trace;      // keep the nodes visited
  bool sparse;     // let a path that is neither smoothed nor has exact ends be sparse
} wits_query;

enum { WITS_DEFAULT_WORK_LIMIT = 2000000 };

// Start from all zeros, or with `allocator` set. Each result reuses the memory of the last.
typedef struct wits_path {
  wits_allocator allocator;
  wits_vec *points; // from start to goal; one if they are the same
  uint32_t count, capacity;
  double length, cost;
  bool partial; // it ends short of the goal
  bool sparse;  // between its points it takes every cell of a straight or diagonal line
} wits_path;

// The scratch memory of one search at a time. It allocates only while it grows.
typedef struct wits_search wits_search;

// The fastest exact search for a point, smoothed, from node to node.
WITS_API wits_query wits_default_query(wits_vec from, wits_vec to);
WITS_API void wits_path_free(wits_path *path);

// Builds or repairs all that `query` needs, whatever its ends; NULL stands for the default one.
// Until the next edit, such searches and the queries of nav.h with the same filter only read the
// map, so they may run on many threads.
WITS_API wits_result wits_map_update(wits_map *map, const wits_query *query, wits_error *error);

WITS_API wits_result wits_search_create(wits_allocator allocator, wits_search **search,
                                        wits_error *error);
WITS_API void wits_search_destroy(wits_search *search);

// Drops the search before it. A blocked end or an unreachable goal fails here, at once, and
// wits_search_result then says the same. The map must live until the result has been taken.
WITS_API wits_result wits_search_begin(wits_search *search, wits_map *map, const wits_query *query,
                                       wits_error *error);
// Begins the last query again from another start, on the map as it is now. WITS_DSTAR repairs what
// it knew, so its work and its choice among equal paths do depend on the past. WITS_FLOW keeps its
// field until an edit, which saves work and changes no path.
WITS_API wits_result wits_search_replan(wits_search *search, wits_vec from, wits_error *error);
// Goes on until the work has grown by `budget` or more; a unit is about one node expanded.
// True once the search has ended, which an edit to the map makes it do with WITS_ERROR_STALE.
WITS_API bool wits_search_advance(wits_search *search, uint64_t budget);
// Since begin. A new search of the same query, advanced by this much, is in the same state.
WITS_API uint64_t wits_search_work(const wits_search *search);
// WITS_ERROR_BUSY until the search has ended. A failure leaves the path empty.
WITS_API wits_result wits_search_result(wits_search *search, wits_path *path, wits_error *error);
// The nodes expanded so far, in order, if the query asked for a trace. Some may come twice.
WITS_API const uint32_t *wits_search_visited(const wits_search *search, uint32_t *count);

// Begin, advance to the end, and result.
WITS_API wits_result wits_search_run(wits_search *search, wits_map *map, const wits_query *query,
                                     wits_path *path, wits_error *error);

#endif
