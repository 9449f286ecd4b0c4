// The inside of a waypoint graph.
#ifndef WITS_NAV_GRAPH_GRAPH_H
#define WITS_NAV_GRAPH_GRAPH_H

#include <wits/nav_graph.h>

#include "nav/box_tree.h"
#include "nav/kind.h"

typedef struct wits_edge {
  uint32_t node; // at its other end
  double weight; // 0 stands for its length
} wits_edge;

// In the order of their nodes.
typedef WITS_ARRAY(wits_edge) wits_edges;

typedef struct wits_vertex {
  wits_waypoint waypoint;
  wits_edges edges[2]; // outward and inward
} wits_vertex;

typedef struct wits_graph {
  wits_allocator allocator;
  WITS_ARRAY(wits_vertex) vertices;
  WITS_ARRAY(wits_segment) walls;
  double clearance; // what straight lines keep from the walls
  wits_box_tree wall_tree;
  wits_buffer original; // the graph as it was made, written out
  uint64_t original_hash;

  uint64_t surveyed; // the revision that the rest is up to date with
  wits_box_tree waypoint_tree;
  double least_cost; // of a unit of distance
  bool one_cost;
  unsigned areas;
} wits_graph;

extern const wits_map_kind wits_graph_kind;

static inline const wits_graph *wits_view_graph(const wits_view *view) {
  return view->map->body;
}

// graph.c
wits_graph *wits_graph_allocate(wits_allocator allocator);
void wits_graph_destroy(void *body);
// Each is false for lack of memory, with nothing changed.
bool wits_graph_append(wits_graph *graph, wits_waypoint waypoint);
bool wits_graph_connect(wits_graph *graph, wits_graph_link link);
// Makes a map of a new graph, whose walls are indexed. Owns the graph from here on.
wits_result wits_graph_publish(wits_graph *graph, const wits_names *names, wits_map **map,
                               wits_error *error);

// graph_walls.c
bool wits_walls_index(wits_graph *graph);
// A wall that comes within `margin` of the line and nearer than to its ends, or WITS_NO_NODE.
// `likely` is tried first, and may be WITS_NO_NODE too.
uint32_t wits_walls_in_the_way(const wits_graph *graph, wits_segment line, double margin,
                               uint32_t likely);
bool wits_walls_are_near(const wits_graph *graph, wits_vec point, double distance);
void wits_graph_walls(const wits_view *view, uint32_t node, wits_wall_list *list);

// graph_shape.c
wits_bounds wits_graph_bounds(const void *body);
uint32_t wits_graph_outline(const void *body, uint32_t node, wits_vec *corners, uint32_t capacity);

// graph_store.c
uint64_t wits_graph_hash(const void *body);
// False for lack of memory.
bool wits_graph_keep_original(wits_graph *graph);
void wits_graph_write(const void *body, wits_stream *stream);
void *wits_graph_read(wits_stream *stream, wits_allocator allocator);
void wits_graph_write_edits(const void *body, wits_stream *stream);
void *wits_graph_read_edits(const void *body, wits_stream *stream);

#endif
