// The graph as a kind of map. A search on a graph with walls attaches its two ends as nodes, linked
// to every waypoint that they see.
#include "base/error.h"
#include "nav/components.h"
#include "nav/graph/graph.h"
#include "nav/plane.h"

static const wits_waypoint *waypoint_of(const wits_view *view, uint32_t node) {
  return &wits_view_graph(view)->vertices.items[node].waypoint;
}

static bool is_end(const wits_view *view, uint32_t node) {
  return node >= wits_view_graph(view)->vertices.count;
}

static wits_vec position(const wits_view *view, uint32_t node) {
  if (is_end(view, node)) return view->ends[node - wits_view_graph(view)->vertices.count];
  return waypoint_of(view, node)->position;
}

static bool is_open(const wits_view *view, uint32_t node) {
  if (is_end(view, node)) return true;
  wits_terrain terrain = waypoint_of(view, node)->terrain;
  return !terrain.wall && wits_access_allows(view->access, terrain.flags, terrain.area);
}

static double rate(const wits_view *view, uint32_t node) {
  if (is_end(view, node)) return view->least_rate;
  wits_terrain terrain = waypoint_of(view, node)->terrain;
  return terrain.cost * view->area_rates[terrain.area];
}

static double distance(const wits_view *view, uint32_t from, uint32_t to) {
  return wits_vec_distance(position(view, from), position(view, to));
}

static wits_segment point_of(const void *graph, uint32_t node) {
  wits_vec point = ((const wits_graph *)graph)->vertices.items[node].waypoint.position;
  return (wits_segment){point, point};
}

static void survey_costs(wits_graph *graph) {
  double least = INFINITY, most = 0, least_stretch = 1;
  bool weighted = false;
  graph->areas = 0;
  for (uint32_t node = 0; node < graph->vertices.count; node++) {
    const wits_vertex *vertex = &graph->vertices.items[node];
    if (vertex->waypoint.terrain.wall) continue;
    graph->areas |= 1U << vertex->waypoint.terrain.area;
    least = wits_lesser(least, vertex->waypoint.terrain.cost);
    most = wits_greater(most, vertex->waypoint.terrain.cost);
    for (uint32_t i = 0; i < vertex->edges[0].count; i++) {
      wits_edge edge = vertex->edges[0].items[i];
      double length = wits_vec_distance(vertex->waypoint.position, point_of(graph, edge.node).a);
      weighted |= edge.weight != 0;
      if (edge.weight != 0 && edge.weight < least_stretch * length)
        least_stretch = edge.weight / length;
    }
  }
  graph->least_cost = least * least_stretch;
  graph->one_cost = least == most && !weighted;
}

static wits_result open_view(wits_view *view, wits_error *error) {
  wits_graph *graph = view->map->body;
  if (graph->surveyed != view->map->revision) {
    if (!wits_box_tree_build(&graph->waypoint_tree, graph->vertices.count, point_of, graph,
                             &graph->allocator)) {
      return WITS_FAIL_MEMORY(error);
    }
    survey_costs(graph);
    graph->surveyed = view->map->revision;
  }
  view->layer = NULL;
  view->size = 0;
  view->runs_are_clear = false;
  view->node_count = graph->vertices.count;
  view->margin = graph->clearance;
  view->link_margin = view->reach = 0;
  wits_view_set_rates(view, graph->least_cost, graph->one_cost, graph->areas);
  return WITS_OK;
}

static bool sees(const wits_view *view, wits_vec from, wits_vec to, double margin) {
  wits_segment line = {from, to};
  return wits_walls_in_the_way(wits_view_graph(view), line, margin, WITS_NO_NODE) == WITS_NO_NODE;
}

typedef struct look {
  const wits_view *view;
  wits_vec point;
  uint32_t from;
} look;

static wits_segment looked_at(const void *context, uint32_t node) {
  return point_of(wits_view_graph(((const look *)context)->view), node);
}

static bool is_in_sight(const void *context, uint32_t node) {
  const look *l = context;
  return sees(l->view, l->point, position(l->view, node), 0);
}

static bool is_reachable(const void *context, uint32_t node) {
  const look *l = context;
  return wits_components_lead_to(l->view, l->from, node);
}

static uint32_t nearest_that(const look *l, wits_item_test *test) {
  return wits_box_tree_nearest(&wits_view_graph(l->view)->waypoint_tree, l->point, looked_at, test,
                               l);
}

static uint32_t locate(const wits_view *view, wits_vec point) {
  if (!wits_point_is_in_range(point)) return WITS_NO_NODE;
  uint32_t node = nearest_that(&(look){view, point, WITS_NO_NODE}, is_in_sight);
  return node != WITS_NO_NODE && is_open(view, node) ? node : WITS_NO_NODE;
}

static uint32_t nearest(const wits_view *view, wits_vec point, uint32_t from) {
  return nearest_that(&(look){view, point, from}, is_reachable);
}

// An end is always linked to the waypoint whose domain it is in, clearance or not.
static bool links_to_end(const wits_view *view, uint32_t node, int end) {
  return node == view->end_nodes[end] ||
         (is_open(view, node) && sees(view, position(view, node), view->ends[end], view->margin));
}

// Searches that attach ends only follow links outward.
static bool next_attached_link(const wits_view *view, uint32_t node, uint32_t own_links,
                               uint32_t *cursor, wits_link *link) {
  uint32_t start = wits_view_graph(view)->vertices.count;
  uint32_t choices = node == start ? start + 1 : 1;
  while (node <= start && *cursor < own_links + choices) {
    uint32_t choice = (*cursor)++ - own_links;
    link->node = choice == 0 ? start + 1 : choice - 1;
    if (!(choice == 0 ? links_to_end(view, node, 1) : links_to_end(view, link->node, 0))) continue;
    link->cost = distance(view, node, link->node) * view->least_rate;
    return true;
  }
  return false;
}

static bool next_link(const wits_view *view, uint32_t node, bool inward, uint32_t *cursor,
                      wits_link *link) {
  if (is_end(view, node)) return next_attached_link(view, node, 0, cursor, link);
  if (!is_open(view, node)) return false;
  const wits_edges *edges = &wits_view_graph(view)->vertices.items[node].edges[inward];
  while (*cursor < edges->count) {
    wits_edge edge = edges->items[(*cursor)++];
    if (!is_open(view, edge.node)) continue;
    double weight = edge.weight > 0 ? edge.weight
                                    : wits_greater(distance(view, node, edge.node), WITS_MIN_COST);
    *link = (wits_link){edge.node, weight * 0.5 * (rate(view, node) + rate(view, edge.node))};
    return true;
  }
  return is_end(view, view->node_count - 1) &&
         next_attached_link(view, node, edges->count, cursor, link);
}

// Off its links, a graph knows the way and the cost only if it has walls and one cost.
static bool is_free(const wits_view *view) {
  return wits_view_graph(view)->walls.count > 0 && view->uniform;
}

static bool attach(wits_view *view) {
  if (!is_free(view)) return false;
  view->node_count += 2;
  return true;
}

static bool line_clear(const wits_view *view, wits_vec from, wits_vec to) {
  uint32_t a = locate(view, from);
  uint32_t b = locate(view, to);
  if (a == WITS_NO_NODE || b == WITS_NO_NODE) return false;
  bool on_waypoints =
      wits_vec_equal(from, position(view, a)) && wits_vec_equal(to, position(view, b));
  if (wits_view_graph(view)->walls.count > 0 && !on_waypoints)
    return sees(view, from, to, view->margin);
  return a == b || wits_view_link_cost(view, a, b) < INFINITY;
}

static double line_cost(const wits_view *view, wits_vec from, wits_vec to) {
  return wits_vec_distance(from, to) * view->least_rate;
}

static bool keeps_to_links(const wits_view *view) {
  return !is_free(view);
}

static void each_node(const wits_view *view, wits_bounds bounds, wits_node_visitor *visit,
                      void *context) {
  for (uint32_t node = 0; node < view->node_count; node++) {
    if (wits_segment_meets_box(position(view, node), position(view, node), bounds))
      visit(context, node);
  }
}

static wits_result check(const wits_view *view, wits_error *error) {
  uint32_t from = WITS_NO_NODE;
  uint32_t node = wits_components_find_cut_off(view, &from);
  if (node != WITS_NO_NODE) {
    return WITS_FAIL(error, WITS_ERROR_UNREACHABLE,
                     "waypoint %u cannot be reached from waypoint %u", node + 1, from + 1);
  }
  return from == WITS_NO_NODE ? WITS_FAIL(error, WITS_ERROR_ARGUMENT, "no waypoint is open")
                              : WITS_OK;
}

const wits_map_kind wits_graph_kind = {
    .name = "graph",
    .destroy = wits_graph_destroy,
    .bounds = wits_graph_bounds,
    .hash = wits_graph_hash,
    .outline = wits_graph_outline,
    .write = wits_graph_write,
    .write_edits = wits_graph_write_edits,
    .read = wits_graph_read,
    .read_edits = wits_graph_read_edits,
    .open = open_view,
    .label = wits_components_label,
    .check = check,
    .locate = locate,
    .position = position,
    .is_open = is_open,
    .rate = rate,
    .link = next_link,
    .distance = distance,
    .each_node = each_node,
    .reaches = wits_components_reach,
    .nearest = nearest,
    .draw = wits_components_draw,
    .line_clear = line_clear,
    .line_cost = line_cost,
    .keeps_to_links = keeps_to_links,
    .attach = attach,
    .walls = wits_graph_walls,
};
