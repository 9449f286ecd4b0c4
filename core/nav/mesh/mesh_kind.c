// The mesh as a kind of map. To the shared searches each face is a node at its centre, linked to
// its neighbours through the middles of the sides.
#include "base/error.h"
#include "nav/components.h"
#include "nav/mesh/mesh.h"

enum { MOST_FLOORS = 4 }; // above one point, among which random points are even

static wits_result open_view(wits_view *view, wits_error *error) {
  wits_mesh *mesh = view->map->body;
  if (!wits_mesh_weave(mesh)) return WITS_FAIL_MEMORY(error);
  view->layer = NULL;
  view->size = 0;
  view->runs_are_clear = false;
  view->node_count = mesh->fabric.faces.count;
  view->margin = view->link_margin = view->reach = 0;
  wits_view_set_rates(view, mesh->fabric.least_cost, mesh->fabric.one_cost, mesh->fabric.areas);
  return WITS_OK;
}

static bool is_open(const wits_view *view, uint32_t node) {
  return wits_face_is_open(view, node);
}

static double rate(const wits_view *view, uint32_t node) {
  return wits_face_rate(view, node);
}

static wits_vec position(const wits_view *view, uint32_t node) {
  return wits_view_fabric(view)->sources.items[node].centre;
}

static uint32_t locate(const wits_view *view, wits_vec point) {
  uint32_t face = wits_mesh_face_at(wits_view_mesh(view), view, point);
  return wits_face_is_open(view, face) ? face : WITS_NO_NODE;
}

static double cost_from_centre(const wits_view *view, uint32_t face, wits_vec point) {
  return wits_vec_distance(position(view, face), point) * wits_face_rate(view, face);
}

static bool next_leap(const wits_view *view, uint32_t node, bool inward, uint32_t skipped,
                      wits_link *link, uint32_t *gate) {
  const wits_fabric *fabric = wits_view_fabric(view);
  wits_leaps leaps = wits_leaps_of(fabric, node, inward);
  if (!leaps.next || skipped >= leaps.end - leaps.next) return false;
  const wits_leap *leap = &fabric->leaps.items[leaps.next[skipped]];
  double walks = cost_from_centre(view, leap->faces[0], leap->link.from) +
                 cost_from_centre(view, leap->faces[1], leap->link.to);
  *link = (wits_link){leap->faces[!inward], walks + wits_leap_cost(view, leap)};
  *gate = leaps.next[skipped] | WITS_LEAP_GATE;
  return true;
}

bool wits_mesh_next_link(const wits_view *view, uint32_t node, bool inward, uint32_t *cursor,
                         wits_link *link, uint32_t *gate) {
  const wits_fabric *fabric = wits_view_fabric(view);
  const wits_face *face = &fabric->faces.items[node];
  uint32_t size = face->end - face->first;
  if (!wits_face_is_open(view, node)) return false;
  while (*cursor < size) {
    const wits_side *side = &fabric->sides.items[face->first + (*cursor)++];
    if (!wits_face_is_open(view, side->across)) continue;
    wits_vec middle =
        wits_vec_scale(wits_vec_add(side->corner, fabric->sides.items[side->twin].corner), 0.5);
    *link = (wits_link){side->across, cost_from_centre(view, node, middle) +
                                          cost_from_centre(view, side->across, middle)};
    *gate = side->twin;
    return true;
  }
  while (next_leap(view, node, inward, (*cursor)++ - size, link, gate)) {
    if (link->cost < INFINITY && link->node != node) return true;
  }
  return false;
}

static bool next_link(const wits_view *view, uint32_t node, bool inward, uint32_t *cursor,
                      wits_link *link) {
  return wits_mesh_next_link(view, node, inward, cursor, link, &(uint32_t){0});
}

static double distance(const wits_view *view, uint32_t from, uint32_t to) {
  const wits_fabric *fabric = wits_view_fabric(view);
  wits_vec a = position(view, from), b = position(view, to);
  return wits_lesser(wits_vec_distance(a, b),
                     wits_gap_to_shortcut(fabric, a) + wits_gap_to_shortcut(fabric, b));
}

// Faces are of any size, so a step further than the bounds is a step along their links.
static void each_node(const wits_view *view, wits_bounds bounds, wits_node_visitor *visit,
                      void *context) {
  const wits_fabric *fabric = wits_view_fabric(view);
  wits_bins_scan scan = wits_bins_begin(&fabric->bins, bounds);
  wits_link link;
  for (uint32_t face = 0; wits_bins_next(&scan, &face);) {
    if (!wits_bounds_overlap(bounds, wits_face_bounds(fabric, face))) continue;
    visit(context, face);
    for (uint32_t cursor = 0; next_link(view, face, false, &cursor, &link);)
      visit(context, link.node);
    for (int inward = 0; inward < 2; inward++) {
      for (wits_leaps leaps = wits_leaps_of(fabric, face, inward); leaps.next != leaps.end;
           leaps.next++) {
        visit(context, fabric->leaps.items[*leaps.next].faces[!inward]);
      }
    }
  }
}

static uint32_t nearest(const wits_view *view, wits_vec point, uint32_t from) {
  point = wits_bounds_closest(wits_bounds_around((wits_vec){0}, 1e3 * WITS_MAX_COORDINATE), point);
  return wits_mesh_face_near(wits_view_mesh(view), view, from, point, INFINITY);
}

static wits_vec closest(const wits_view *view, uint32_t node, wits_vec point) {
  return wits_face_closest(wits_view_mesh(view), node, point);
}

static uint32_t catch_point(const wits_view *view, wits_vec *point, wits_random *random) {
  uint64_t skip = wits_random_below(random, MOST_FLOORS);
  wits_floors floors = wits_floors_at(wits_view_fabric(view), *point);
  for (uint32_t face = 0; wits_floors_next(&floors, &face);) {
    if (skip-- > 0) continue;
    point->z = wits_face_height(wits_view_mesh(view), face, *point);
    return face;
  }
  return WITS_NO_NODE;
}

// Where two obstacles touch, the start may lie in faces that do not join there.
static bool line_clear(const wits_view *view, wits_vec from, wits_vec to) {
  uint32_t start = locate(view, from), goal = locate(view, to);
  if (start == WITS_NO_NODE || goal == WITS_NO_NODE) return false;
  wits_ray ray = wits_mesh_cast(view, start, from, to);
  if (!ray.blocked) return wits_ray_arrives(view, &ray, goal, to);
  const wits_fabric *fabric = wits_view_fabric(view);
  if (ray.fraction * wits_flat_distance(from, to) > fabric->seam) return false;
  wits_floors floors = wits_floors_at(fabric, from);
  for (uint32_t face = 0; wits_floors_next(&floors, &face);) {
    if (floors.gap > 0 || !wits_face_is_open(view, face)) continue;
    if (!wits_ray_arrives(view, &(wits_ray){.face = face}, start, from)) continue;
    ray = wits_mesh_cast(view, face, from, to);
    if (wits_ray_arrives(view, &ray, goal, to)) return true;
  }
  return false;
}

static double line_cost(const wits_view *view, wits_vec from, wits_vec to) {
  return wits_vec_distance(from, to) * wits_mesh_cast(view, locate(view, from), from, to).mean_rate;
}

static const wits_mesh_link *leaps(const wits_view *view, wits_vec from, wits_vec to) {
  const wits_leap *leap = wits_leap_between(view, from, to);
  return leap ? &leap->link : NULL;
}

static wits_vec glide(const wits_view *view, uint32_t node, wits_vec from, wits_vec to) {
  wits_mesh_glide(view, node, &from, to);
  return from;
}

static double pace(const wits_view *view, uint32_t node) {
  const wits_mesh *mesh = wits_view_mesh(view);
  return mesh->content.areas[mesh->fabric.faces.items[node].terrain.area].speed;
}

static bool has_shortcuts(const wits_view *view) {
  return wits_view_fabric(view)->shortcuts.count > 0;
}

static const wits_method *method(const wits_view *view, const wits_query *query) {
  (void)view;
  switch (query->algorithm) {
  case WITS_POLYANYA: return &wits_polyanya;
  case WITS_THETA: return &wits_corridor_search;
  case WITS_FASTEST:
  case WITS_ASTAR:
  case WITS_DIJKSTRA: return query->heuristic == WITS_NATURAL ? &wits_corridor_search : NULL;
  default: return NULL;
  }
}

static uint32_t outline(const void *body, uint32_t node, wits_vec *corners, uint32_t capacity) {
  const wits_fabric *fabric = &((const wits_mesh *)body)->fabric;
  if (node >= fabric->faces.count) return 0;
  const wits_face *face = &fabric->faces.items[node];
  for (uint32_t i = 0; i < capacity && face->first + i < face->end; i++) {
    corners[i] = fabric->sides.items[face->first + i].corner;
  }
  return face->end - face->first;
}

const wits_map_kind wits_mesh_kind = {
    .name = "mesh",
    .destroy = wits_mesh_destroy,
    .bounds = wits_mesh_bounds,
    .hash = wits_mesh_hash,
    .outline = outline,
    .write = wits_mesh_write,
    .write_edits = wits_mesh_write_edits,
    .read = wits_mesh_read,
    .read_edits = wits_mesh_read_edits,
    .open = open_view,
    .label = wits_components_label,
    .check = wits_components_check,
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
    .method = method,
    .closest = closest,
    .catch_point = catch_point,
    .finish = wits_mesh_finish,
    .look_ahead = wits_mesh_look_ahead,
    .leaps = leaps,
    .has_shortcuts = has_shortcuts,
    .walls = wits_mesh_walls,
    .glide = glide,
    .pace = pace,
};
