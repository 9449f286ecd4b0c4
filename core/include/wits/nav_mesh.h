// Navmeshes: convex polygons, in tiles, that say where an agent's centre may be. A filter's radius
// is not used. The nodes of a mesh are its polygons as obstacles have cut them, and any edit but
// one of terrain numbers them anew; a wits_polygon_ref lasts as long as its tile.
#ifndef WITS_NAV_MESH_H
#define WITS_NAV_MESH_H

#include <wits/nav_faces.h>

enum { WITS_MAX_OBSTACLE_CORNERS = 16, WITS_MAX_TILE_INDEX = 1 << 20 };

// Zero is none. It is below 2^53, and means the same in a restored save.
typedef uint64_t wits_polygon_ref;

// Factors for all terrain of one area.
typedef struct wits_area {
  double cost, speed;
} wits_area;

// Saves store these numbers.
typedef enum wits_link_kind { WITS_JUMP, WITS_LADDER, WITS_TELEPORT } wits_link_kind;

// A way between two points of the mesh that is not walked.
typedef struct wits_mesh_link {
  wits_vec from, to;
  wits_link_kind kind;
  double weight; // 0 stands for the distance between its ends, or next to nothing for a teleport
  wits_terrain terrain; // multiplies the weight, and lets filters close the link
  bool one_way;
  uint32_t id; // given by the mesh; 0 for a link that is part of a tile
} wits_mesh_link;

// A prism that is cut out of the floors that it stands on.
typedef struct wits_obstacle {
  wits_vec corners[WITS_MAX_OBSTACLE_CORNERS]; // convex; one alone makes a cylinder
  uint32_t corner_count;
  double radius;        // how far it reaches beyond its corners; a wall adds the mesh's radius
  double height;        // above its lowest corner
  wits_terrain terrain; // unless it is a wall, the floor stays and has this terrain
  uint32_t id;          // given by the mesh
} wits_obstacle;

// Polygons join wherever their edges overlap, also in part and from one tile to the next.
typedef struct wits_tile_def {
  int32_t x, y;
  wits_faces polygons; // convex from above, and wound either way
  const bool *walls;   // by corner: the edge to the next one joins nothing. May be NULL
  // Triangles that give each polygon's height, or NULL to take it from the corners.
  const uint32_t *detail_corners, *detail_counts;
  const wits_mesh_link *links;
  uint32_t link_count;
} wits_tile_def;

// docs/meshes.md explains each. A mesh that was not baked uses the first three alone.
typedef struct wits_mesh_settings {
  double radius, height, climb;
  double slope, cell_size, cell_height, tile_size;
  double min_region, edge_length, edge_error, detail_spacing, detail_error;
  double jump, drop;
  wits_vec origin; // the least corner of tile (0, 0), which the bake chooses
} wits_mesh_settings;

typedef struct wits_mesh_def {
  const wits_tile_def *tiles;
  uint32_t tile_count;
  wits_mesh_settings settings;
  wits_names names;
  wits_allocator allocator;
} wits_mesh_def;

typedef struct wits_mesh_summary {
  wits_mesh_settings settings;
  uint32_t tile_count, polygon_count, node_count, link_count, obstacle_count;
  uint32_t skipped; // faces without area that were left out when it was made
  double area;      // of its open floor, as seen from above
} wits_mesh_summary;

typedef struct wits_mesh_hit {
  wits_vec point;  // how far the ray got, on the floor
  wits_vec normal; // of the wall, towards the floor; zero if there was none
  double fraction; // of the way
  bool blocked;
} wits_mesh_hit;

WITS_API wits_mesh_def wits_default_mesh_def(void);
WITS_API wits_mesh_link wits_default_mesh_link(wits_vec from, wits_vec to);
WITS_API wits_obstacle wits_default_obstacle(void);
WITS_API wits_result wits_mesh_create(const wits_mesh_def *def, wits_map **map, wits_error *error);

// Each function below fails, or gives false, for a map that is not a mesh.

WITS_API wits_result wits_mesh_summarise(wits_map *map, wits_mesh_summary *summary,
                                         wits_error *error);

// The heights of the open floors above and below a point, from the lowest. Writes up to `capacity`
// and gives how many it wrote.
WITS_API uint32_t wits_mesh_floors(wits_map *map, const wits_filter *filter, wits_vec point,
                                   double *heights, uint32_t capacity);

// These three are false unless the first point is walkable.
WITS_API bool wits_mesh_height(wits_map *map, const wits_filter *filter, wits_vec point,
                               double *height);
// Follows the floor towards `to`, whose height does not count, as far as the first wall.
WITS_API bool wits_mesh_raycast(wits_map *map, const wits_filter *filter, wits_vec from,
                                wits_vec to, wits_mesh_hit *hit);
// As a raycast, but it goes on along the walls that it meets.
WITS_API bool wits_mesh_slide(wits_map *map, const wits_filter *filter, wits_vec from, wits_vec to,
                              wits_vec *end);

// The polygon under a point, open or not.
WITS_API wits_polygon_ref wits_mesh_polygon_at(wits_map *map, wits_vec point);
// Both fail with WITS_ERROR_STALE once the polygon's tile has been swapped or removed.
WITS_API wits_result wits_mesh_get(const wits_map *map, wits_polygon_ref polygon,
                                   wits_terrain *terrain, wits_error *error);
// `fields` holds WITS_SET_ bits.
WITS_API wits_result wits_mesh_set(wits_map *map, wits_polygon_ref polygon, wits_terrain terrain,
                                   unsigned fields, wits_error *error);
// Edits every polygon and link that has one of `flags`, or whose area has a bit in `areas`.
WITS_API wits_result wits_mesh_set_all(wits_map *map, uint16_t flags, uint16_t areas,
                                       wits_terrain terrain, unsigned fields, wits_error *error);
WITS_API bool wits_mesh_node_terrain(wits_map *map, uint32_t node, wits_terrain *terrain);
WITS_API bool wits_mesh_get_area(const wits_map *map, uint32_t area, wits_area *factors);
WITS_API wits_result wits_mesh_set_area(wits_map *map, uint32_t area, wits_area factors,
                                        wits_error *error);

// Moves each end to the nearest floor, and fails if that is far. A link is out of use while the
// floor at an end is gone.
WITS_API wits_result wits_mesh_add_link(wits_map *map, wits_mesh_link link, uint32_t *id,
                                        wits_error *error);
WITS_API wits_result wits_mesh_add_obstacle(wits_map *map, const wits_obstacle *obstacle,
                                            uint32_t *id, wits_error *error);
// Takes a link or an obstacle away. No id is used twice, so an old one is WITS_ERROR_STALE.
WITS_API wits_result wits_mesh_remove(wits_map *map, uint32_t id, wits_error *error);
// The links of the tiles and then those added, by `index` from 0 until it gives false.
WITS_API bool wits_mesh_get_link(const wits_map *map, uint32_t index, wits_mesh_link *link);
// The link that one leg of a path takes, turned to lead from `from`. False for a leg that is
// walked.
WITS_API bool wits_mesh_link_between(wits_map *map, const wits_filter *filter, wits_vec from,
                                     wits_vec to, wits_mesh_link *link);

// The tiles in order of y and then x, by `index` from 0 until it gives false.
WITS_API bool wits_mesh_get_tile(const wits_map *map, uint32_t index, int32_t *x, int32_t *y);
// Adds a tile, or swaps the one at its place.
WITS_API wits_result wits_mesh_set_tile(wits_map *map, const wits_tile_def *tile,
                                        wits_error *error);
WITS_API wits_result wits_mesh_remove_tile(wits_map *map, int32_t x, int32_t y, wits_error *error);
// Appends a tile's binary form, which wits_mesh_load_tile puts back in its place, in this mesh or
// in another with the same names.
WITS_API wits_result wits_mesh_save_tile(const wits_map *map, int32_t x, int32_t y,
                                         wits_buffer *output, wits_error *error);
WITS_API wits_result wits_mesh_load_tile(wits_map *map, const void *bytes, size_t size,
                                         wits_error *error);

#endif
