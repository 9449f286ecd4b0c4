// A flow field is one Dijkstra's search, backwards from the goals. It is exact, and takes
// O(links log links) time and 16 bytes a node.
#include <wits/nav_flow.h>

#include "base/error.h"
#include "base/vec.h"
#include "nav/search/flood.h"

typedef struct goal {
  wits_vec point;
  uint32_t node;
} goal;

struct wits_flow {
  wits_allocator allocator;
  wits_view view;
  uint64_t revision; // 0 unless it has begun and not failed
  uint64_t work;
  wits_frontier frontier;
  wits_route route;
  WITS_ARRAY(goal) goals;
};

wits_result wits_flow_create(wits_allocator allocator, wits_flow **flow, wits_error *error) {
  wits_flow *made = wits_allocate(&allocator, 1, sizeof *made);
  if (!made) return WITS_FAIL_MEMORY(error);
  made->allocator = made->frontier.allocator = made->route.allocator = allocator;
  *flow = made;
  return WITS_OK;
}

void wits_flow_destroy(wits_flow *flow) {
  if (!flow) return;
  wits_allocator allocator = flow->allocator;
  wits_frontier_free(&flow->frontier);
  wits_route_free(&flow->route);
  wits_free(&allocator, flow->goals.items);
  wits_free(&allocator, flow);
}

static wits_result add_goal(wits_flow *flow, wits_vec point, wits_error *error) {
  if (!wits_vec_is_finite(point)) {
    return WITS_FAIL(error, WITS_ERROR_ARGUMENT, "the goals of a flow field must be finite");
  }
  uint32_t node = flow->view.kind->locate(&flow->view, point);
  if (node == WITS_NO_NODE || wits_frontier_has_seen(&flow->frontier, node)) return WITS_OK;
  if (!WITS_PUSH(&flow->allocator, flow->goals, (goal){point, node}) ||
      !wits_flood_add_source(&flow->frontier, node)) {
    return WITS_FAIL_MEMORY(error);
  }
  return WITS_OK;
}

wits_result wits_flow_begin(wits_flow *flow, wits_map *map, const wits_filter *filter,
                            const wits_vec *goals, uint32_t count, wits_error *error) {
  flow->revision = flow->work = flow->goals.count = 0;
  WITS_TRY(wits_view_open(&flow->view, map, filter, error));
  if (!wits_frontier_reset(&flow->frontier, flow->view.node_count)) return WITS_FAIL_MEMORY(error);
  for (uint32_t i = 0; i < count; i++) WITS_TRY(add_goal(flow, goals[i], error));
  if (flow->goals.count == 0) return wits_explain_refusal(WITS_ERROR_GOAL_BLOCKED, error);
  flow->revision = map->revision;
  return WITS_OK;
}

bool wits_flow_is_current(const wits_flow *flow) {
  return flow->revision && flow->revision == flow->view.map->revision;
}

// Entries of closed nodes go at once, so that an empty heap means a finished field.
static void drop_stale_entries(wits_frontier *frontier) {
  while (frontier->heap.count > 0 &&
         wits_frontier_is_closed(frontier, (uint32_t)frontier->heap.items[0].tie)) {
    wits_heap_pop(&frontier->heap);
  }
}

bool wits_flow_advance(wits_flow *flow, uint64_t budget) {
  wits_frontier *frontier = &flow->frontier;
  for (; wits_flow_is_current(flow) && frontier->heap.count > 0; budget--) {
    if (budget == 0) return false;
    flow->work++;
    if (!wits_flood_spread(frontier, &flow->view, wits_frontier_close_best(frontier))) {
      flow->revision = 0;
    }
    drop_stale_entries(frontier);
  }
  return true;
}

uint64_t wits_flow_work(const wits_flow *flow) {
  return flow->work;
}

static wits_result find_node(const wits_flow *flow, wits_vec point, uint32_t *node,
                             wits_error *error) {
  if (!wits_flow_is_current(flow)) {
    return WITS_FAIL(error, WITS_ERROR_STALE, "the flow field is out of date");
  }
  *node = wits_vec_is_finite(point) ? flow->view.kind->locate(&flow->view, point) : WITS_NO_NODE;
  if (*node == WITS_NO_NODE) return wits_explain_refusal(WITS_ERROR_START_BLOCKED, error);
  if (wits_frontier_is_closed(&flow->frontier, *node)) return WITS_OK;
  if (flow->frontier.heap.count == 0) return wits_explain_refusal(WITS_ERROR_UNREACHABLE, error);
  return WITS_FAIL(error, WITS_ERROR_BUSY, "the flow field has not spread that far yet");
}

static wits_vec goal_in(const wits_flow *flow, uint32_t node) {
  const goal *found = flow->goals.items;
  while (found->node != node) found++;
  return found->point;
}

static wits_vec head_on(const wits_flow *flow, wits_vec point, uint32_t node) {
  const wits_view *view = &flow->view;
  const wits_record *records = flow->frontier.records;
  if (!view->kind->look_ahead) return view->kind->position(view, records[node].parent);
  uint32_t end = node;
  while (records[end].parent != WITS_NO_NODE) end = records[end].parent;
  return view->kind->look_ahead(view, point, node, records, goal_in(flow, end));
}

wits_result wits_flow_read(const wits_flow *flow, wits_vec point, wits_flow_step *step,
                           wits_error *error) {
  uint32_t node = 0;
  WITS_TRY(find_node(flow, point, &node, error));
  wits_record record = flow->frontier.records[node];
  bool last = record.parent == WITS_NO_NODE;
  *step =
      (wits_flow_step){last ? goal_in(flow, node) : head_on(flow, point, node), record.cost, last};
  return WITS_OK;
}

wits_result wits_flow_path(wits_flow *flow, const wits_query *query, wits_path *path,
                           wits_error *error) {
  wits_route *route = &flow->route;
  uint32_t start = 0;
  path->count = 0;
  WITS_TRY(find_node(flow, query->from, &start, error));
  if (!wits_route_ready(route) || !wits_flood_trace(&flow->frontier, &flow->view, start, route))
    return WITS_FAIL_MEMORY(error);
  wits_query to_goal = *query;
  to_goal.to = goal_in(flow, route->goal);
  return wits_route_finish(route, &flow->view, &to_goal, false, path) ? WITS_OK
                                                                      : WITS_FAIL_MEMORY(error);
}
