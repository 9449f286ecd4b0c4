// Maps of any kind, and what can be asked of them. Paths are in nav_search.h.
//
// Every answer depends on the map's content alone, never on the edits that led to it. A query
// builds what it lacks (see wits_map_update in nav_search.h), which is why it takes a mutable map.
#ifndef WITS_NAV_H
#define WITS_NAV_H

#include <wits/base.h>
#include <wits/random.h>

enum { WITS_FLAG_COUNT = 16, WITS_AREA_COUNT = 16, WITS_NAME_SIZE = 32, WITS_MAX_RADIUS = 32 };
enum { WITS_MAX_WALLS = 24 }; // in one answer

#define WITS_NO_NODE UINT32_MAX
// The range of every cost and cost factor.
#define WITS_MIN_COST 1e-6
#define WITS_MAX_COST 1e9
// Of a point that is part of a map.
#define WITS_MAX_COORDINATE 1e9

typedef struct wits_map wits_map;

// What a cell, a waypoint or a polygon is made of.
typedef struct wits_terrain {
  double cost;    // per unit of distance
  uint16_t flags; // for filters to avoid or require
  uint8_t area;   // below WITS_AREA_COUNT: picks one of a filter's area costs
  bool wall;
} wits_terrain;

// The fields of a terrain that an edit changes.
enum { WITS_SET_COST = 1, WITS_SET_FLAGS = 2, WITS_SET_AREA = 4, WITS_SET_WALL = 8 };
enum { WITS_SET_ALL = 15 };

// What designers call a map's flags and areas. NULL is no name.
typedef struct wits_names {
  const char *flags[WITS_FLAG_COUNT];
  const char *areas[WITS_AREA_COUNT];
} wits_names;

// How one kind of agent sees a map. All zeros, like a NULL filter, is a point that goes anywhere.
typedef struct wits_filter {
  double radius;    // on a grid, up to 0.5 fits every cell and the limit is WITS_MAX_RADIUS
  uint16_t avoid;   // terrain with any of these flags is a wall
  uint16_t require; // so is terrain with none of these, unless this is 0
  double area_costs[WITS_AREA_COUNT]; // factors; 0 stands for 1, and INFINITY makes a wall
} wits_filter;

typedef struct wits_bounds {
  wits_vec min, max;
} wits_bounds;

// With the floor on its left, as seen from `from`. One without length is a round post.
typedef struct wits_wall {
  wits_vec from, to;
  double clearance; // what an agent's centre keeps from it
} wits_wall;

// A new map has one owner. These two are not for worker threads.
WITS_API wits_map *wits_map_retain(wits_map *map);
WITS_API void wits_map_release(wits_map *map);

// "grid", "graph", "mesh" or "octree".
WITS_API const char *wits_map_kind_name(const wits_map *map);
WITS_API wits_bounds wits_map_bounds(const wits_map *map);
// The names live as long as the map.
WITS_API wits_names wits_map_names(const wits_map *map);
// Of the content as it is now, and as it was when the map was created or loaded.
WITS_API uint64_t wits_map_hash(const wits_map *map);
WITS_API uint64_t wits_map_original_hash(const wits_map *map);
// Fails with the first fault in a map that is legal and yet of no use, such as one with no floor.
WITS_API wits_result wits_map_check(wits_map *map, wits_error *error);

// Fails for a filter that is out of range, or that there is no memory to serve. The queries below
// then answer false, or WITS_NO_NODE.
WITS_API wits_result wits_map_accepts(wits_map *map, const wits_filter *filter, wits_error *error);

WITS_API uint32_t wits_map_locate(wits_map *map, const wits_filter *filter, wits_vec point);
WITS_API bool wits_map_position(wits_map *map, const wits_filter *filter, uint32_t node,
                                wits_vec *position);
// The corners of a node's cell, domain or polygon, or of its cube's floor. Writes up to `capacity`
// and gives how many there are.
WITS_API uint32_t wits_map_outline(wits_map *map, uint32_t node, wits_vec *corners,
                                   uint32_t capacity);
WITS_API bool wits_map_walkable(wits_map *map, const wits_filter *filter, wits_vec point);
// `point` itself if it is walkable, or else the position of the nearest open node. On a mesh or an
// octree it is the nearest point of that node, and so on a mesh always lies on the floor.
WITS_API bool wits_map_nearest(wits_map *map, const wits_filter *filter, wits_vec point,
                               wits_vec *nearest);
// Whether a path leads from one point to the other. Takes no search.
WITS_API bool wits_map_connected(wits_map *map, const wits_filter *filter, wits_vec from,
                                 wits_vec to);
// Whether the agent can go straight. An end may be closer to a wall than the agent's radius.
WITS_API bool wits_map_line_clear(wits_map *map, const wits_filter *filter, wits_vec from,
                                  wits_vec to);
// Whether a stretch of path can still be followed. True of every path just found.
WITS_API bool wits_map_passable(wits_map *map, const wits_filter *filter, const wits_vec *points,
                                uint32_t count);
// The position of a node that can be reached from `from` and lies `within` a straight distance of
// it (INFINITY for any), each as likely as the next; `from` itself if there is none. A NULL `from`
// draws from the whole map. False if `from` is blocked. A mesh or an octree gives any of its
// points.
WITS_API bool wits_map_random_point(wits_map *map, const wits_filter *filter, const wits_vec *from,
                                    double within, wits_random *random, wits_vec *point);

// Writes the walls that face a point and that an agent there would touch within `reach`, nearest
// first, and gives their number. An octree has none to give.
WITS_API uint32_t wits_map_walls(wits_map *map, const wits_filter *filter, wits_vec point,
                                 double reach, wits_wall walls[WITS_MAX_WALLS]);
// Where an agent ends that makes straight for `to`, and goes on along the walls that it meets.
WITS_API wits_vec wits_map_slide(wits_map *map, const wits_filter *filter, wits_vec from,
                                 wits_vec to);

// Rises with each edit that changes something, and with wits_map_prepare.
WITS_API uint64_t wits_map_revision(const wits_map *map);
// False if no edit after `revision` came near the path. It errs towards true, by how much depending
// on history, so a run that must repeat lets wits_map_passable have the last word.
WITS_API bool wits_map_touched(const wits_map *map, uint64_t revision, const wits_vec *points,
                               uint32_t count, double radius);

// Builds an index that speeds up the default search until the next edit. It serves filters that
// close nothing, on grids where jump point search applies, and does nothing on other maps.
WITS_API wits_result wits_map_prepare(wits_map *map, wits_error *error);
// The size of that index in bytes, or 0 without one.
WITS_API size_t wits_map_prepared_size(const wits_map *map);

// Appends the map's binary form (docs/maps.md).
WITS_API wits_result wits_map_serialize(const wits_map *map, wits_buffer *output,
                                        wits_error *error);
WITS_API bool wits_map_is_serialized(const void *bytes, size_t size);
WITS_API wits_result wits_map_deserialize(const void *bytes, size_t size, wits_allocator allocator,
                                          wits_map **map, wits_error *error);

#endif
