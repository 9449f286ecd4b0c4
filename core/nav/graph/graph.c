// Creating and editing graphs. Messages count waypoints from 1, as designers do.
#include "nav/graph/graph.h"

#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "nav/plane.h"

wits_graph_def wits_default_graph_def(void) {
  return (wits_graph_def){0};
}

wits_graph *wits_graph_allocate(wits_allocator allocator) {
  wits_graph *graph = wits_allocate(&allocator, 1, sizeof *graph);
  if (graph) graph->allocator = graph->original.allocator = allocator;
  return graph;
}

void wits_graph_destroy(void *body) {
  wits_graph *graph = body;
  wits_allocator allocator = graph->allocator;
  for (uint32_t node = 0; node < graph->vertices.count; node++) {
    wits_free(&allocator, graph->vertices.items[node].edges[0].items);
    wits_free(&allocator, graph->vertices.items[node].edges[1].items);
  }
  wits_free(&allocator, graph->vertices.items);
  wits_free(&allocator, graph->walls.items);
  wits_box_tree_free(&graph->wall_tree, &allocator);
  wits_box_tree_free(&graph->waypoint_tree, &allocator);
  wits_buffer_free(&graph->original);
  wits_free(&allocator, graph);
}

static wits_result check_waypoint(wits_waypoint waypoint, uint32_t node, wits_error *error) {
  if (node >= WITS_MAX_WAYPOINTS) {
    return WITS_FAIL(error, WITS_ERROR_LIMIT, "a graph has at most %d waypoints",
                     WITS_MAX_WAYPOINTS);
  }
  if (!wits_point_is_in_range(waypoint.position)) {
    return WITS_FAIL(error, WITS_ERROR_ARGUMENT, "waypoint %u must lie within %g of the origin",
                     node + 1, WITS_MAX_COORDINATE);
  }
  if (wits_terrain_is_valid(waypoint.terrain)) return WITS_OK;
  char place[24];
  (void)snprintf(place, sizeof place, "waypoint %u", node + 1);
  return wits_terrain_check(waypoint.terrain, place, error);
}

static wits_result check_node(const wits_graph *graph, uint32_t node, wits_error *error) {
  if (!graph) return WITS_FAIL(error, WITS_ERROR_ARGUMENT, "the map is not a graph");
  if (node < graph->vertices.count) return WITS_OK;
  return WITS_FAIL(error, WITS_ERROR_ARGUMENT, "there is no waypoint %u: the graph has %u",
                   node + 1, graph->vertices.count);
}

static wits_result check_link(const wits_graph *graph, wits_graph_link link, wits_error *error) {
  WITS_TRY(check_node(graph, link.from, error));
  WITS_TRY(check_node(graph, link.to, error));
  if (link.from == link.to) {
    return WITS_FAIL(error, WITS_ERROR_ARGUMENT, "waypoint %u cannot be linked to itself",
                     link.from + 1);
  }
  if (link.weight == 0) return WITS_OK;
  char place[48];
  (void)snprintf(place, sizeof place, "the link from %u to %u", link.from + 1, link.to + 1);
  return wits_terrain_check((wits_terrain){.cost = link.weight}, place, error);
}

bool wits_graph_append(wits_graph *graph, wits_waypoint waypoint) {
  return WITS_PUSH(&graph->allocator, graph->vertices, (wits_vertex){.waypoint = waypoint});
}

// Where the edge to the node is, or belongs.
static uint32_t place_of(const wits_edges *edges, uint32_t node) {
  uint32_t place = edges->count;
  while (place > 0 && edges->items[place - 1].node >= node) place--;
  return place;
}

static bool has_edge(const wits_edges *edges, uint32_t place, uint32_t node) {
  return place < edges->count && edges->items[place].node == node;
}

// These two give whether anything changed.
static bool put_edge(wits_edges *edges, wits_edge edge) {
  uint32_t place = place_of(edges, edge.node);
  wits_edge *at = edges->items + place;
  if (!has_edge(edges, place, edge.node)) {
    memmove(at + 1, at, (edges->count++ - place) * sizeof *at);
  } else if (at->weight == edge.weight) {
    return false;
  }
  *at = edge;
  return true;
}

static bool remove_edge(wits_edges *edges, wits_edge edge) {
  uint32_t place = place_of(edges, edge.node);
  if (!has_edge(edges, place, edge.node)) return false;
  wits_edge *at = edges->items + place;
  memmove(at, at + 1, (--edges->count - place) * sizeof *at);
  return true;
}

static bool make_room(wits_graph *graph, wits_graph_link link) {
  for (int i = 0; i < 4; i++) {
    wits_edges *edges = &graph->vertices.items[i < 2 ? link.from : link.to].edges[i % 2];
    if (!WITS_RESERVE(&graph->allocator, *edges, (size_t)edges->count + 1)) return false;
  }
  return true;
}

static bool edit_edges(wits_graph *graph, wits_graph_link link,
                       bool (*edit)(wits_edges *, wits_edge)) {
  bool changed = false;
  for (int back = 0; back <= !link.one_way; back++) {
    changed |=
        edit(&graph->vertices.items[link.from].edges[back], (wits_edge){link.to, link.weight});
    edit(&graph->vertices.items[link.to].edges[!back], (wits_edge){link.from, link.weight});
  }
  return changed;
}

bool wits_graph_connect(wits_graph *graph, wits_graph_link link) {
  if (!make_room(graph, link)) return false;
  edit_edges(graph, link, put_edge);
  return true;
}

static wits_result fill(wits_graph *graph, const wits_graph_def *def, wits_error *error) {
  for (uint32_t node = 0; node < def->waypoint_count; node++) {
    WITS_TRY(check_waypoint(def->waypoints[node], node, error));
    if (!wits_graph_append(graph, def->waypoints[node])) return WITS_FAIL_MEMORY(error);
  }
  for (uint32_t i = 0; i < def->link_count; i++) {
    WITS_TRY(check_link(graph, def->links[i], error));
    if (!wits_graph_connect(graph, def->links[i])) return WITS_FAIL_MEMORY(error);
  }
  return wits_walls_index(graph) ? WITS_OK : WITS_FAIL_MEMORY(error);
}

wits_result wits_graph_publish(wits_graph *graph, const wits_names *names, wits_map **map,
                               wits_error *error) {
  if (!wits_graph_keep_original(graph)) {
    wits_graph_destroy(graph);
    return WITS_FAIL_MEMORY(error);
  }
  return wits_map_create(&wits_graph_kind, graph, names, graph->allocator, map, error);
}

wits_result wits_graph_create(const wits_graph_def *def, wits_map **map, wits_error *error) {
  wits_graph *graph = wits_graph_allocate(def->allocator);
  if (!graph) return WITS_FAIL_MEMORY(error);
  wits_result result = fill(graph, def, error);
  if (result == WITS_OK) return wits_graph_publish(graph, &def->names, map, error);
  wits_graph_destroy(graph);
  return result;
}

static wits_graph *graph_of(const wits_map *map) {
  return map->kind == &wits_graph_kind ? map->body : NULL;
}

uint32_t wits_graph_count(const wits_map *map) {
  const wits_graph *graph = graph_of(map);
  return graph ? graph->vertices.count : 0;
}

bool wits_graph_get(const wits_map *map, uint32_t node, wits_waypoint *waypoint) {
  if (node >= wits_graph_count(map)) return false;
  *waypoint = graph_of(map)->vertices.items[node].waypoint;
  return true;
}

bool wits_graph_get_link(const wits_map *map, uint32_t node, uint32_t index,
                         wits_graph_link *link) {
  if (node >= wits_graph_count(map)) return false;
  const wits_edges *edges = graph_of(map)->vertices.items[node].edges;
  if (index >= edges[0].count) return false;
  wits_edge edge = edges[0].items[index];
  uint32_t back = place_of(&edges[1], edge.node);
  bool mirrored =
      has_edge(&edges[1], back, edge.node) && edges[1].items[back].weight == edge.weight;
  *link = (wits_graph_link){node, edge.node, edge.weight, !mirrored};
  return true;
}

static void include_neighbours(const wits_graph *graph, uint32_t node, wits_bounds *bounds) {
  const wits_vertex *vertices = graph->vertices.items;
  wits_bounds_include(bounds, vertices[node].waypoint.position);
  for (int inward = 0; inward < 2; inward++) {
    const wits_edges *edges = &vertices[node].edges[inward];
    for (uint32_t i = 0; i < edges->count; i++) {
      wits_bounds_include(bounds, vertices[edges->items[i].node].waypoint.position);
    }
  }
}

static void note_edit(wits_map *map, uint32_t a, uint32_t b) {
  wits_bounds bounds = wits_empty_bounds();
  include_neighbours(map->body, a, &bounds);
  include_neighbours(map->body, b, &bounds);
  wits_journal_add(map, bounds);
}

wits_result wits_graph_add(wits_map *map, wits_waypoint waypoint, wits_error *error) {
  wits_graph *graph = graph_of(map);
  if (!graph) return check_node(graph, 0, error);
  WITS_TRY(check_waypoint(waypoint, graph->vertices.count, error));
  if (!wits_graph_append(graph, waypoint)) return WITS_FAIL_MEMORY(error);
  wits_journal_forget(map); // its domain takes ground from others, however far away
  return WITS_OK;
}

wits_result wits_graph_set(wits_map *map, uint32_t node, wits_waypoint waypoint,
                           wits_error *error) {
  wits_graph *graph = graph_of(map);
  WITS_TRY(check_node(graph, node, error));
  WITS_TRY(check_waypoint(waypoint, node, error));
  wits_waypoint was = graph->vertices.items[node].waypoint;
  graph->vertices.items[node].waypoint = waypoint;
  if (!wits_vec_equal(was.position, waypoint.position)) {
    wits_journal_forget(map);
  } else if (!wits_terrain_equal(was.terrain, waypoint.terrain)) {
    note_edit(map, node, node);
  }
  return WITS_OK;
}

wits_result wits_graph_join(wits_map *map, wits_graph_link link, wits_error *error) {
  wits_graph *graph = graph_of(map);
  WITS_TRY(check_link(graph, link, error));
  if (!make_room(graph, link)) return WITS_FAIL_MEMORY(error);
  if (edit_edges(graph, link, put_edge)) note_edit(map, link.from, link.to);
  return WITS_OK;
}

wits_result wits_graph_part(wits_map *map, wits_graph_link link, wits_error *error) {
  wits_graph *graph = graph_of(map);
  link.weight = 0;
  WITS_TRY(check_link(graph, link, error));
  if (edit_edges(graph, link, remove_edge)) note_edit(map, link.from, link.to);
  return WITS_OK;
}
