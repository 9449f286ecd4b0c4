// From the nodes that a search found to the path that its caller gets.
#include <string.h>

#include "nav/plane.h"
#include "nav/search/search.h"

enum { FIRST_ROOM = 256 }; // points, so that most routes never make their lists grow

bool wits_path_reserve(wits_path *path, size_t count) {
  return count <= path->capacity ||
         wits_grow(&path->allocator, &path->points, &path->capacity, count, sizeof *path->points);
}

void wits_path_free(wits_path *path) {
  wits_free(&path->allocator, path->points);
  *path = (wits_path){.allocator = path->allocator};
}

bool wits_route_ready(wits_route *route) {
  const wits_allocator *allocator = &route->allocator;
  route->draft.allocator = *allocator;
  return WITS_RESERVE(allocator, route->stops, FIRST_ROOM) &&
         WITS_RESERVE(allocator, route->costs, FIRST_ROOM) &&
         WITS_RESERVE(allocator, route->kept, FIRST_ROOM) &&
         wits_path_reserve(&route->draft, FIRST_ROOM);
}

void wits_route_clear(wits_route *route, uint32_t start, uint32_t goal) {
  route->stops.count = route->gates.count = 0;
  route->turns_only = false;
  route->start = start;
  route->goal = goal;
}

bool wits_route_add(wits_route *route, const wits_view *view, uint32_t node, double cost) {
  wits_stop stop = {view->kind->position(view, node), cost, node};
  return WITS_PUSH(&route->allocator, route->stops, stop);
}

void wits_route_reverse(wits_route *route) {
  wits_stop *stops = route->stops.items;
  for (uint32_t i = 0; i < route->stops.count / 2; i++) {
    wits_stop stop = stops[i];
    stops[i] = stops[route->stops.count - 1 - i];
    stops[route->stops.count - 1 - i] = stop;
  }
}

void wits_route_free(wits_route *route) {
  wits_free(&route->allocator, route->stops.items);
  wits_free(&route->allocator, route->costs.items);
  wits_free(&route->allocator, route->kept.items);
  wits_free(&route->allocator, route->gates.items);
  wits_free(&route->allocator, route->bends.items);
  wits_path_free(&route->draft);
}

static uint32_t steps_between(wits_vec a, wits_vec b) {
  return (uint32_t)wits_greater(fabs(b.x - a.x), fabs(b.y - a.y));
}

static size_t count_points(const wits_route *route, bool sparse) {
  if (!route->turns_only || sparse) return route->stops.count;
  const wits_stop *stops = route->stops.items;
  size_t count = 1;
  for (uint32_t i = 1; i < route->stops.count; i++) {
    count += steps_between(stops[i - 1].position, stops[i].position);
  }
  return count;
}

// The path has room for the point, and so has the route for its cost.
static void extend(wits_route *route, wits_path *path, wits_vec point, double cost) {
  if (path->count > 0) path->length += wits_vec_distance(path->points[path->count - 1], point);
  path->cost = route->costs.items[path->count] = cost;
  path->points[path->count++] = point;
}

static void extend_cell_by_cell(wits_path *path, wits_vec to, double cost) {
  wits_vec point = path->points[path->count - 1];
  uint32_t steps = steps_between(point, to);
  double dx = (to.x > point.x) - (to.x < point.x);
  double dy = (to.y > point.y) - (to.y < point.y);
  path->length += steps * (1 + fabs(dx * dy) * (WITS_SQRT2 - 1));
  path->cost = cost;
  wits_vec *next = path->points + path->count;
  if (path->sparse) {
    *next = to;
    path->count += steps > 0;
    return;
  }
  for (uint32_t i = 0; i < steps; i++) {
    point.x += dx;
    point.y += dy;
    next[i] = point;
  }
  path->count += steps;
}

static void add_stops(wits_route *route, const wits_view *view, wits_path *path) {
  const wits_stop *stops = route->stops.items;
  double lead = 0;
  if (path->count > 0) {
    double rate = view->kind->rate(view, route->start);
    lead = wits_vec_distance(path->points[0], stops[0].position) * rate;
  }
  extend(route, path, stops[0].position, lead);
  for (uint32_t i = 1; i < route->stops.count; i++) {
    if (route->turns_only) {
      extend_cell_by_cell(path, stops[i].position, lead + stops[i].cost);
    } else if (wits_vec_equal(stops[i].position, stops[i - 1].position)) {
      path->cost = route->costs.items[path->count - 1] = lead + stops[i].cost;
    } else {
      extend(route, path, stops[i].position, lead + stops[i].cost);
    }
  }
}

static void add_points(wits_route *route, const wits_view *view, const wits_query *query,
                       wits_path *path) {
  if (query->exact_ends && !wits_vec_equal(query->from, route->stops.items[0].position)) {
    extend(route, path, query->from, 0);
  }
  add_stops(route, view, path);
  wits_vec last = path->points[path->count - 1];
  if (query->exact_ends && !path->partial && !wits_vec_equal(query->to, last)) {
    double rate = view->kind->rate(view, route->goal);
    extend(route, path, query->to, path->cost + wits_vec_distance(last, query->to) * rate);
  }
}

static bool lay_out(wits_route *route, const wits_view *view, const wits_query *query, bool partial,
                    wits_path *path) {
  bool sparse = route->turns_only && query->sparse && !query->smooth && !query->exact_ends;
  size_t most = count_points(route, sparse) + 2;
  if (!WITS_RESERVE(&route->allocator, route->costs, most) || !wits_path_reserve(path, most))
    return false;
  *path = (wits_path){path->allocator, path->points, .capacity = path->capacity, .partial = partial,
                      .sparse = sparse};
  add_points(route, view, query, path);
  return true;
}

bool wits_path_copy(const wits_path *from, wits_path *to) {
  if (!wits_path_reserve(to, from->count)) return false;
  memcpy(to->points, from->points, from->count * sizeof *from->points);
  *to = (wits_path){to->allocator, to->points, from->count,   to->capacity,
                    from->length,  from->cost, from->partial, from->sparse};
  return true;
}

bool wits_route_finish(wits_route *route, const wits_view *view, const wits_query *query,
                       bool partial, wits_path *path) {
  if (view->kind->finish) {
    *path =
        (wits_path){path->allocator, path->points, .capacity = path->capacity, .partial = partial};
    return view->kind->finish(route, view, query, path);
  }
  if (!query->smooth) return lay_out(route, view, query, partial, path);
  wits_path *draft = &route->draft;
  if (!lay_out(route, view, query, partial, draft)) return false;
  if (wits_view_keeps_to_links(view)) {
    wits_trim(route, view, draft);
  } else if (!wits_smooth(route, view, draft)) {
    return false;
  }
  return wits_path_copy(draft, path);
}
