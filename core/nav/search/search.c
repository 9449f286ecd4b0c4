// What every search shares: its checks, its ends, its budget and its result.
#include "nav/search/search.h"

#include "base/error.h"
#include "base/vec.h"
#include "nav/guide.h"

enum { DEFAULT_NODE_LIMIT = 10000, MOST_NODES = 1 << 24 };

wits_query wits_default_query(wits_vec from, wits_vec to) {
  return (wits_query){
      .from = from, .to = to, .weight = 1, .node_limit = DEFAULT_NODE_LIMIT, .smooth = true};
}

wits_result wits_search_create(wits_allocator allocator, wits_search **search, wits_error *error) {
  wits_search *made = wits_allocate(&allocator, 1, sizeof *made);
  if (!made) return WITS_FAIL_MEMORY(error);
  made->allocator = made->frontier.allocator = made->route.allocator = allocator;
  made->progress = WITS_REFUSED;
  made->refusal = WITS_ERROR_ARGUMENT;
  *search = made;
  return WITS_OK;
}

void wits_search_destroy(wits_search *search) {
  if (!search) return;
  wits_allocator allocator = search->allocator;
  wits_cache_free_all(&search->scratch, &allocator);
  wits_frontier_free(&search->frontier);
  wits_route_free(&search->route);
  wits_free(&allocator, search->visited.items);
  wits_free(&allocator, search);
}

static wits_result check_query(const wits_query *query, wits_error *error) {
  if ((unsigned)query->algorithm > WITS_POLYANYA || (unsigned)query->heuristic > WITS_CLUSTER ||
      (unsigned)query->cluster_cost > WITS_CLUSTER_AVERAGE) {
    return WITS_FAIL(error, WITS_ERROR_ARGUMENT, "an unknown algorithm, heuristic or cluster cost");
  }
  if (!(query->weight >= 0 && query->weight <= WITS_MAX_COST)) {
    return WITS_FAIL(error, WITS_ERROR_ARGUMENT, "the weight is %g, and must be from 0 to %g",
                     query->weight, WITS_MAX_COST);
  }
  if (!isfinite(query->cluster_size) || query->cluster_size < 0) {
    return WITS_FAIL(error, WITS_ERROR_ARGUMENT, "the cluster size is %g, and must be above 0",
                     query->cluster_size);
  }
  if (query->algorithm == WITS_SMA && (query->node_limit < 2 || query->node_limit > MOST_NODES)) {
    return WITS_FAIL(error, WITS_ERROR_ARGUMENT, "the node limit is %u, and must be from 2 to %d",
                     query->node_limit, MOST_NODES);
  }
  return WITS_OK;
}

static const wits_method *choose_method(const wits_view *view, const wits_query *query) {
  static const wits_method *const SHARED[WITS_POLYANYA + 1] = {
      [WITS_FASTEST] = &wits_best_first,
      [WITS_GREEDY] = &wits_best_first,
      [WITS_DIJKSTRA] = &wits_best_first,
      [WITS_ASTAR] = &wits_best_first,
      [WITS_BFS] = &wits_breadth_first,
      [WITS_DFS] = &wits_depth_first,
      [WITS_IDA] = &wits_ida,
      [WITS_SMA] = &wits_sma,
      [WITS_DSTAR] = &wits_dstar,
      [WITS_HPA] = &wits_hpa,
      [WITS_THETA] = &wits_theta,
      [WITS_FLOW] = &wits_field_search,
  };
  const wits_method *own = view->kind->method ? view->kind->method(view, query) : NULL;
  return own ? own : SHARED[query->algorithm];
}

// Fills the search's view, method and index.
static wits_result set_up(wits_search *search, wits_map *map, const wits_query *query,
                          wits_error *error) {
  WITS_TRY(check_query(query, error));
  WITS_TRY(wits_view_open(&search->view, map, &query->filter, error));
  if (!map->kind->label(&search->view)) return WITS_FAIL_MEMORY(error);
  search->method = choose_method(&search->view, query);
  if (!search->method && query->algorithm == WITS_POLYANYA) {
    return WITS_FAIL(
        error, WITS_ERROR_ARGUMENT,
        "polyanya needs a mesh; leave out the algorithm to get the fastest that applies");
  }
  if (!search->method) {
    return WITS_FAIL(error, WITS_ERROR_ARGUMENT,
                     "jump point search needs a square grid of one cost, with 8 neighbours and no "
                     "corners cut; leave out the algorithm to get the fastest that applies");
  }
  if (!search->method->update) return WITS_OK;
  return search->method->update(&search->view, query, &search->index, error);
}

wits_result wits_map_update(wits_map *map, const wits_query *query, wits_error *error) {
  wits_query usual = wits_default_query((wits_vec){0}, (wits_vec){0});
  wits_search search;
  return set_up(&search, map, query ? query : &usual, error);
}

static wits_result find_ends(wits_search *search) {
  const wits_view *view = &search->view;
  const wits_query *query = &search->query;
  search->start = view->kind->locate(view, query->from);
  search->goal = view->kind->locate(view, query->to);
  if (search->start == WITS_NO_NODE) return WITS_ERROR_START_BLOCKED;
  bool blocked = search->goal == WITS_NO_NODE;
  search->partial = blocked || !view->kind->reaches(view, search->start, search->goal);
  if (!search->partial) return WITS_OK;
  if (!query->partial) return blocked ? WITS_ERROR_GOAL_BLOCKED : WITS_ERROR_UNREACHABLE;
  search->goal = view->kind->nearest(view, query->to, search->start);
  return WITS_OK;
}

static void attach_ends(wits_search *search) {
  wits_view *view = &search->view;
  bool needs_nodes = search->method->nodes_only || search->query.heuristic == WITS_CLUSTER;
  if (!view->kind->attach || !search->query.exact_ends || needs_nodes) return;
  view->ends[0] = search->query.from;
  view->ends[1] = search->partial ? view->kind->position(view, search->goal) : search->query.to;
  view->end_nodes[0] = search->start;
  view->end_nodes[1] = search->goal;
  if (!view->kind->attach(view)) return;
  search->start = view->node_count - 2;
  search->goal = view->node_count - 1;
}

wits_result wits_explain_refusal(wits_result code, wits_error *error) {
  switch (code) {
  case WITS_OK: return WITS_OK;
  case WITS_ERROR_START_BLOCKED: return WITS_FAIL(error, code, "start blocked");
  case WITS_ERROR_GOAL_BLOCKED: return WITS_FAIL(error, code, "goal blocked");
  case WITS_ERROR_UNREACHABLE: return WITS_FAIL(error, code, "unreachable");
  case WITS_ERROR_MEMORY: return WITS_FAIL_MEMORY(error);
  default: return WITS_FAIL(error, code, "no search has begun");
  }
}

static wits_result start(wits_search *search, wits_map *map, wits_error *error) {
  const wits_query *query = &search->query;
  if (!wits_vec_is_finite(query->from) || !wits_vec_is_finite(query->to)) {
    return WITS_FAIL(error, WITS_ERROR_ARGUMENT, "the ends of a path must be finite");
  }
  WITS_TRY(set_up(search, map, query, error));
  WITS_TRY(wits_explain_refusal(find_ends(search), error));
  if (!wits_route_ready(&search->route)) return WITS_FAIL_MEMORY(error);
  search->own_nodes = search->view.node_count;
  attach_ends(search);
  uint64_t usual_limit = search->method->limited ? WITS_DEFAULT_WORK_LIMIT : UINT64_MAX;
  search->work_limit = query->work_limit ? query->work_limit : usual_limit;
  search->weight = query->algorithm == WITS_DIJKSTRA ? 0 : query->weight;
  search->revision = map->revision;
  wits_route_clear(&search->route, search->start, search->goal);
  search->progress = search->method->begin(search);
  search->replanning = search->progress != WITS_NO_MEMORY;
  return search->progress == WITS_NO_MEMORY ? WITS_FAIL_MEMORY(error) : WITS_OK;
}

static wits_result restart(wits_search *search, wits_error *error) {
  search->work = search->visited.count = 0;
  search->refusal = start(search, search->map, error);
  if (search->refusal != WITS_OK) search->progress = WITS_REFUSED;
  return search->refusal;
}

wits_result wits_search_begin(wits_search *search, wits_map *map, const wits_query *query,
                              wits_error *error) {
  search->map = map;
  search->query = *query;
  search->replanning = false;
  return restart(search, error);
}

wits_result wits_search_replan(wits_search *search, wits_vec from, wits_error *error) {
  if (!search->map) return wits_explain_refusal(WITS_ERROR_ARGUMENT, error);
  search->query.from = from;
  return restart(search, error);
}

wits_result wits_search_follow_on(wits_search *search, const wits_query *query) {
  search->query = *query;
  return restart(search, NULL);
}

static void notice_edits(wits_search *search) {
  if (search->progress != WITS_REFUSED && search->view.map->revision != search->revision) {
    search->progress = WITS_OUTDATED;
  }
}

bool wits_search_advance(wits_search *search, uint64_t budget) {
  notice_edits(search);
  if (search->progress != WITS_SEARCHING) return true;
  uint64_t left = search->work < search->work_limit ? search->work_limit - search->work : 0;
  uint64_t until = search->work + (budget < left ? budget : left);
  wits_progress (*step)(wits_search *) = search->method->step;
  wits_progress progress = WITS_SEARCHING;
  while (progress == WITS_SEARCHING && search->work < until) progress = step(search);
  if (progress == WITS_SEARCHING && search->work >= search->work_limit) progress = WITS_OUT_OF_WORK;
  search->progress = progress;
  return progress != WITS_SEARCHING;
}

uint64_t wits_search_work(const wits_search *search) {
  return search->work;
}

const uint32_t *wits_search_visited(const wits_search *search, uint32_t *count) {
  *count = search->visited.count;
  return search->visited.items;
}

static wits_result explain_progress(const wits_search *search, wits_error *error) {
  switch (search->progress) {
  case WITS_FOUND: return WITS_OK;
  case WITS_SEARCHING: return WITS_FAIL(error, WITS_ERROR_BUSY, "the search has not ended");
  case WITS_EXHAUSTED: return wits_explain_refusal(WITS_ERROR_UNREACHABLE, error);
  case WITS_NO_MEMORY: return WITS_FAIL_MEMORY(error);
  case WITS_OUT_OF_WORK: return WITS_FAIL(error, WITS_ERROR_LIMIT, "work limit reached");
  case WITS_OUT_OF_NODES: return WITS_FAIL(error, WITS_ERROR_LIMIT, "node limit reached");
  case WITS_OUTDATED: return WITS_FAIL(error, WITS_ERROR_STALE, "the map changed in the meantime");
  default: return wits_explain_refusal(search->refusal, error);
  }
}

wits_result wits_search_result(wits_search *search, wits_path *path, wits_error *error) {
  *path = (wits_path){path->allocator, path->points, .capacity = path->capacity};
  notice_edits(search);
  WITS_TRY(explain_progress(search, error));
  bool made =
      wits_route_finish(&search->route, &search->view, &search->query, search->partial, path);
  return made ? WITS_OK : WITS_FAIL_MEMORY(error);
}

wits_result wits_search_run(wits_search *search, wits_map *map, const wits_query *query,
                            wits_path *path, wits_error *error) {
  path->count = 0;
  WITS_TRY(wits_search_begin(search, map, query, error));
  wits_search_advance(search, UINT64_MAX);
  return wits_search_result(search, path, error);
}
