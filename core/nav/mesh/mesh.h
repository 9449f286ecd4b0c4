// The inside of a navmesh.
#ifndef WITS_NAV_MESH_MESH_H
#define WITS_NAV_MESH_MESH_H

#include "nav/mesh/fabric.h"
#include "nav/search/search.h"

// All that an edit can change.
typedef struct wits_mesh_content {
  WITS_ARRAY(wits_tile) tiles; // in order of y and then x
  wits_mesh_links links;
  WITS_ARRAY(wits_obstacle) obstacles;
  wits_area areas[WITS_AREA_COUNT];
  uint32_t last_id;
} wits_mesh_content;

// How much of the fabric is up to date. Each stage needs those before it.
typedef enum wits_weave { WITS_UNWOVEN, WITS_SHAPED, WITS_DYED } wits_weave;

typedef struct wits_mesh {
  wits_allocator allocator;
  wits_mesh_settings settings;
  wits_mesh_content content, original;
  uint32_t skipped;
  wits_weave weave;
  wits_fabric fabric;
} wits_mesh;

// One number of wits_mesh_settings.
typedef struct wits_setting {
  const char *name;
  size_t offset;
} wits_setting;

enum { WITS_SETTING_COUNT = 14 };

extern const wits_setting wits_settings[WITS_SETTING_COUNT];
extern const wits_map_kind wits_mesh_kind;
extern const wits_method wits_corridor_search, wits_polyanya;

static inline double *wits_setting_in(wits_mesh_settings *settings, int index) {
  return (double *)(void *)((char *)settings + wits_settings[index].offset);
}

WITS_INLINE const wits_mesh *wits_view_mesh(const wits_view *view) {
  return view->map->body;
}

WITS_INLINE const wits_fabric *wits_view_fabric(const wits_view *view) {
  return &wits_view_mesh(view)->fabric;
}

WITS_INLINE bool wits_view_allows(const wits_view *view, const wits_terrain *terrain) {
  return !terrain->wall && wits_access_allows(view->access, terrain->flags, terrain->area);
}

WITS_INLINE double wits_view_rate(const wits_view *view, const wits_terrain *terrain) {
  return terrain->cost * view->area_rates[terrain->area];
}

// False for WITS_NO_NODE too.
WITS_INLINE bool wits_face_is_open(const wits_view *view, uint32_t face) {
  return face != WITS_NO_NODE &&
         wits_view_allows(view, &wits_view_fabric(view)->faces.items[face].terrain);
}

WITS_INLINE double wits_face_rate(const wits_view *view, uint32_t face) {
  return wits_view_rate(view, &wits_view_fabric(view)->faces.items[face].terrain);
}

// The wall that starts at a vertex, which so names it; WITS_NO_NODE for a vertex in the open.
static inline uint32_t wits_corner_wall(const wits_view *view, wits_corner first) {
  const wits_fabric *fabric = wits_view_fabric(view);
  wits_corner at = first;
  while (wits_face_is_open(view, fabric->sides.items[at.side].across)) {
    at = wits_corner_turn(fabric, at, true);
    if (at.side == first.side) return WITS_NO_NODE;
  }
  return at.side;
}

// The goal, or its mirror image if it lies on this side of a gate with these ends.
WITS_INLINE wits_vec wits_aim_through(wits_vec goal, wits_vec left, wits_vec right) {
  double behind = wits_turn(right, left, goal);
  if (behind <= 0) return goal;
  double factor = 2 * behind / wits_flat_distance_squared(left, right);
  return (wits_vec){goal.x + factor * (left.y - right.y), goal.y - factor * (left.x - right.x),
                    goal.z};
}

// mesh.c
wits_mesh *wits_mesh_allocate(wits_allocator allocator);
void wits_mesh_destroy(void *body);
// Fails for a map of another kind.
wits_result wits_mesh_of(const wits_map *map, wits_mesh **mesh, wits_error *error);
wits_result wits_settings_check(wits_mesh_settings settings, wits_error *error);
// Into one that is empty. False for lack of memory.
bool wits_content_copy(wits_mesh_content *copy, const wits_mesh_content *content,
                       const wits_allocator *allocator);
// Where that tile is, or would go.
uint32_t wits_content_place(const wits_mesh_content *content, int32_t x, int32_t y);
wits_tile *wits_content_tile(const wits_mesh_content *content, int32_t x, int32_t y);
// Takes the tile over, also when it fails for lack of memory.
bool wits_content_put(wits_mesh_content *content, wits_tile tile, const wits_allocator *allocator);
void wits_content_drop(wits_mesh_content *content, wits_tile *tile,
                       const wits_allocator *allocator);
wits_bounds wits_mesh_bounds(const void *body);
// Makes a map of a new mesh, whose content is its original from here on. It owns the mesh.
wits_result wits_mesh_publish(wits_mesh *mesh, const wits_names *names, wits_map **map,
                              wits_error *error);

// mesh_edit.c. Takes the tile over, also when it fails.
wits_result wits_mesh_put_tile(wits_map *map, wits_tile tile, wits_error *error);
wits_result wits_area_check(wits_area factors, wits_error *error);

// mesh_store.c
uint64_t wits_mesh_hash(const void *body);
void wits_mesh_write(const void *body, wits_stream *stream);
void *wits_mesh_read(wits_stream *stream, wits_allocator allocator);
void wits_mesh_write_edits(const void *body, wits_stream *stream);
void *wits_mesh_read_edits(const void *body, wits_stream *stream);

// carve.c
wits_result wits_obstacle_check(const wits_obstacle *obstacle, wits_error *error);
wits_bounds wits_obstacle_bounds(const wits_mesh *mesh, const wits_obstacle *obstacle);
// Fills the fabric's faces, sides and sources, with no side joined. False for lack of memory.
bool wits_mesh_carve(wits_mesh *mesh);

// stitch.c, fabric.c, leaps.c and bridges.c. All four are false for lack of memory.
// Joins the faces by their sides that are not WITS_SEALED.
bool wits_mesh_stitch(wits_mesh *mesh);
bool wits_mesh_weave(wits_mesh *mesh);
bool wits_mesh_attach_links(wits_mesh *mesh);
bool wits_mesh_find_bridges(wits_mesh *mesh);
wits_terrain wits_mesh_face_terrain(const wits_mesh *mesh, uint32_t face);
// A terrain with the cost of its area in it.
wits_terrain wits_mesh_dye(const wits_mesh *mesh, wits_terrain terrain);

// leaps.c
// The leaps out of a face or into it.
typedef struct wits_leaps {
  const uint32_t *next, *end;
} wits_leaps;

wits_leaps wits_leaps_of(const wits_fabric *fabric, uint32_t face, bool inward);
// INFINITY if it, or a face at its ends, is closed.
double wits_leap_cost(const wits_view *view, const wits_leap *leap);
// The cheapest open leap with just these ends, or NULL.
const wits_leap *wits_leap_between(const wits_view *view, wits_vec from, wits_vec to);
// To the nearest end of a shortcut, or INFINITY. No way between two points is cheaper than the
// sum of theirs, unless it is as long as the line between them.
double wits_gap_to_shortcut(const wits_fabric *fabric, wits_vec point);

// locate.c
double wits_face_height(const wits_mesh *mesh, uint32_t face, wits_vec point);
// On its floor. A point that is in the face keeps its x and y.
wits_vec wits_face_closest(const wits_mesh *mesh, uint32_t face, wits_vec point);
// The same, with room to spare, so that small moves cannot add up to a way off the floor.
wits_vec wits_face_confine(const wits_mesh *mesh, uint32_t face, wits_vec point);
// Gives the faces that hold a point as seen from above.
typedef struct wits_floors {
  const wits_fabric *fabric;
  wits_vec point;
  wits_bins_scan scan;
  double gap; // squared, from the point to the last face given
} wits_floors;

wits_floors wits_floors_at(const wits_fabric *fabric, wits_vec point);
bool wits_floors_next(wits_floors *floors, uint32_t *face);
// The face that a point stands on, open or not. Where faces meet it prefers one that is open in
// `view`, which may be NULL.
uint32_t wits_mesh_face_at(const wits_mesh *mesh, const wits_view *view, wits_vec point);
// The nearest face within a distance. With a `view`, one that is open and that `from` reaches.
uint32_t wits_mesh_face_near(const wits_mesh *mesh, const wits_view *view, uint32_t from,
                             wits_vec point, double within);

// ray.c
typedef struct wits_ray {
  uint32_t face;    // where it ended
  wits_corner wall; // the side that stopped it
  bool blocked;
  double fraction;  // of the way that it went
  double mean_rate; // of that way
} wits_ray;

// `from` lies in `face`, which is open.
wits_ray wits_mesh_cast(const wits_view *view, uint32_t face, wits_vec from, wits_vec to);
// Whether a ray gets to `to` on the floor that `to` is on.
bool wits_ray_arrives(const wits_view *view, const wits_ray *ray, uint32_t face, wits_vec to);
// Gives the face where it ends, and moves `point` there.
uint32_t wits_mesh_glide(const wits_view *view, uint32_t face, wits_vec *point, wits_vec to);

// mesh_walls.c
void wits_mesh_walls(const wits_view *view, uint32_t face, wits_wall_list *list);

// funnel.c. A gate leads into a face: it is one of its sides, or with WITS_LEAP_GATE set a leap.
#define WITS_LEAP_GATE (UINT32_C(1) << 31)

// Puts the ends of a search on the floor, as its route's `ends`.
void wits_mesh_place_ends(wits_search *search);
bool wits_mesh_finish(wits_route *route, const wits_view *view, const wits_query *query,
                      wits_path *path);
wits_vec wits_mesh_look_ahead(const wits_view *view, wits_vec point, uint32_t node,
                              const wits_record *records, wits_vec goal);
void wits_gates_reverse(wits_route *route);

// mesh_kind.c. As the kind's `link`, and it also gives the gate at the link's end.
bool wits_mesh_next_link(const wits_view *view, uint32_t node, bool inward, uint32_t *cursor,
                         wits_link *link, uint32_t *gate);

#endif
