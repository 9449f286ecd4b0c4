// Flow fields: the cheapest way from everywhere to the nearest of some goals, for agents to share.
// As with a search, neither the past of the object nor the slicing of its work changes an answer.
#ifndef WITS_NAV_FLOW_H
#define WITS_NAV_FLOW_H

#include <wits/nav_search.h>

typedef struct wits_flow wits_flow;

// What a field says at one point.
typedef struct wits_flow_step {
  wits_vec next; // the next node's position, or on a mesh the next corner; at last the goal itself
  double cost;   // from the point's node to that of the goal
  bool last;     // `next` is the goal
} wits_flow_step;

WITS_API wits_result wits_flow_create(wits_allocator allocator, wits_flow **flow,
                                      wits_error *error);
WITS_API void wits_flow_destroy(wits_flow *flow);

// Drops the field before it. Blocked goals are left out, and it fails if all are. The map must
// live as long as the field is read.
WITS_API wits_result wits_flow_begin(wits_flow *flow, wits_map *map, const wits_filter *filter,
                                     const wits_vec *goals, uint32_t count, wits_error *error);
// Settles up to `budget` more nodes, nearest first. True once there is no more to do.
WITS_API bool wits_flow_advance(wits_flow *flow, uint64_t budget);
WITS_API uint64_t wits_flow_work(const wits_flow *flow);
// False once the map has been edited, or if building failed. Begin again then.
WITS_API bool wits_flow_is_current(const wits_flow *flow);

// Fails as a search would; with WITS_ERROR_BUSY if the field has yet to spread so far; and with
// WITS_ERROR_STALE if it is not current. Many threads may read at once.
WITS_API wits_result wits_flow_read(const wits_flow *flow, wits_vec point, wits_flow_step *step,
                                    wits_error *error);
// The whole path from `query->from`, by its `smooth` and `exact_ends`. One thread at a time.
WITS_API wits_result wits_flow_path(wits_flow *flow, const wits_query *query, wits_path *path,
                                    wits_error *error);

#endif
