// Waypoint graphs. A point belongs to the nearest waypoint, or on a graph with walls to the nearest
// one in sight. A link costs its weight times the mean cost of its two waypoints.
#ifndef WITS_NAV_GRAPH_H
#define WITS_NAV_GRAPH_H

#include <wits/nav.h>

enum { WITS_MAX_WAYPOINTS = 1 << 20, WITS_MAX_VISIBILITY_POINTS = 1 << 13 };

typedef struct wits_waypoint {
  wits_vec position;
  wits_terrain terrain;
} wits_waypoint;

// A second link between the same waypoints, in the same direction, replaces the first.
typedef struct wits_graph_link {
  uint32_t from, to;
  double weight; // 0 stands for the distance between them
  bool one_way;
} wits_graph_link;

typedef struct wits_graph_def {
  const wits_waypoint *waypoints;
  const wits_graph_link *links;
  uint32_t waypoint_count, link_count;
  wits_names names;
  wits_allocator allocator;
} wits_graph_def;

// Simple, and wound either way.
typedef struct wits_polygon {
  const wits_vec *corners;
  uint32_t count;
} wits_polygon;

// Either a grid or polygons.
typedef struct wits_visibility_def {
  wits_map *grid; // of squares; only its walls count
  const wits_polygon *obstacles;
  uint32_t obstacle_count;
  wits_polygon boundary; // what agents stay inside; may be empty
  double radius;         // of the agents that the graph is for
  wits_names names;
  wits_allocator allocator;
} wits_visibility_def;

WITS_API wits_graph_def wits_default_graph_def(void);
WITS_API wits_result wits_graph_create(const wits_graph_def *def, wits_map **map,
                                       wits_error *error);

// Points of visibility: a waypoint off each convex corner, linked to every other in sight. The
// graph keeps the walls, so paths with exact ends are the shortest between any two points.
WITS_API wits_visibility_def wits_default_visibility_def(void);
WITS_API wits_result wits_graph_from_visibility(const wits_visibility_def *def, wits_map **map,
                                                wits_error *error);

// 0, like false from the two after it, if the map is not a graph.
WITS_API uint32_t wits_graph_count(const wits_map *map);
WITS_API bool wits_graph_get(const wits_map *map, uint32_t node, wits_waypoint *waypoint);
// The links out of a node, by `index` from 0 until it gives false.
WITS_API bool wits_graph_get_link(const wits_map *map, uint32_t node, uint32_t index,
                                  wits_graph_link *link);

// The new waypoint is the last. Numbers never change: to take one away, make it a wall.
WITS_API wits_result wits_graph_add(wits_map *map, wits_waypoint waypoint, wits_error *error);
WITS_API wits_result wits_graph_set(wits_map *map, uint32_t node, wits_waypoint waypoint,
                                    wits_error *error);
WITS_API wits_result wits_graph_join(wits_map *map, wits_graph_link link, wits_error *error);
// Removes the link if it is there, whatever its weight.
WITS_API wits_result wits_graph_part(wits_map *map, wits_graph_link link, wits_error *error);

#endif
