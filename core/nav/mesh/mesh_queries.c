// What only a mesh can be asked.
#include "base/error.h"
#include "nav/mesh/mesh.h"

static bool open_mesh(wits_view *view, wits_map *map, const wits_filter *filter) {
  return map->kind == &wits_mesh_kind && wits_view_open(view, map, filter, NULL) == WITS_OK;
}

// WITS_NO_NODE unless the map is a mesh and the point is walkable.
static uint32_t stand(wits_view *view, wits_map *map, const wits_filter *filter, wits_vec point) {
  return open_mesh(view, map, filter) ? wits_mesh_kind.locate(view, point) : WITS_NO_NODE;
}

wits_result wits_mesh_summarise(wits_map *map, wits_mesh_summary *summary, wits_error *error) {
  wits_mesh *mesh = NULL;
  WITS_TRY(wits_mesh_of(map, &mesh, error));
  if (!wits_mesh_weave(mesh)) return WITS_FAIL_MEMORY(error);
  const wits_mesh_content *content = &mesh->content;
  *summary = (wits_mesh_summary){
      mesh->settings,       content->tiles.count,     .node_count = mesh->fabric.faces.count,
      content->links.count, content->obstacles.count, mesh->skipped};
  for (uint32_t i = 0; i < content->tiles.count; i++) {
    summary->polygon_count += content->tiles.items[i].shape->polygon_count;
    summary->link_count += content->tiles.items[i].links.count;
  }
  for (uint32_t face = 0; face < summary->node_count; face++) {
    if (!mesh->fabric.faces.items[face].terrain.wall)
      summary->area += wits_face_winding(&mesh->fabric, face) / 2;
  }
  return WITS_OK;
}

// Faces that meet at the point are one floor.
static double floor_above(const wits_view *view, wits_vec point, double last) {
  const wits_mesh *mesh = wits_view_mesh(view);
  double lowest = INFINITY;
  wits_floors floors = wits_floors_at(&mesh->fabric, point);
  for (uint32_t face = 0; wits_floors_next(&floors, &face);) {
    double height = wits_face_height(mesh, face, point);
    if (wits_face_is_open(view, face) && height > last + mesh->fabric.step)
      lowest = wits_lesser(lowest, height);
  }
  return lowest;
}

uint32_t wits_mesh_floors(wits_map *map, const wits_filter *filter, wits_vec point, double *heights,
                          uint32_t capacity) {
  wits_view view;
  if (!open_mesh(&view, map, filter) || !wits_vec_is_finite(point)) return 0;
  uint32_t count = 0;
  while (count < capacity) {
    double height = floor_above(&view, point, count ? heights[count - 1] : -INFINITY);
    if (height == INFINITY) break;
    heights[count++] = height;
  }
  return count;
}

bool wits_mesh_height(wits_map *map, const wits_filter *filter, wits_vec point, double *height) {
  wits_view view;
  uint32_t face = stand(&view, map, filter, point);
  if (face != WITS_NO_NODE) *height = wits_face_height(map->body, face, point);
  return face != WITS_NO_NODE;
}

// No wall is that far away, and sums of squares stay finite.
static wits_vec within_reach(wits_vec from, wits_vec to) {
  double reach = wits_greater(fabs(to.x - from.x), fabs(to.y - from.y)) / (4 * WITS_MAX_COORDINATE);
  return reach > 1 ? wits_between(from, to, 1 / reach) : to;
}

bool wits_mesh_raycast(wits_map *map, const wits_filter *filter, wits_vec from, wits_vec to,
                       wits_mesh_hit *hit) {
  wits_view view;
  uint32_t face = stand(&view, map, filter, from);
  if (face == WITS_NO_NODE || !wits_vec_is_finite(to)) return false;
  wits_vec end = within_reach(from, to);
  wits_ray ray = wits_mesh_cast(&view, face, from, end);
  *hit = (wits_mesh_hit){ray.blocked ? wits_between(from, end, ray.fraction) : end, .fraction = 1,
                         ray.blocked};
  hit->point.z = wits_face_height(map->body, ray.face, hit->point);
  if (!ray.blocked) return true;
  const wits_fabric *fabric = wits_view_fabric(&view);
  wits_vec a = fabric->sides.items[ray.wall.side].corner;
  wits_vec b = wits_side_end(fabric, &fabric->faces.items[ray.wall.face], ray.wall.side);
  hit->normal = wits_vec_divide((wits_vec){a.y - b.y, b.x - a.x, 0}, wits_flat_distance(a, b));
  hit->fraction = wits_flat_distance(from, hit->point) / wits_flat_distance(from, to);
  return true;
}

bool wits_mesh_slide(wits_map *map, const wits_filter *filter, wits_vec from, wits_vec to,
                     wits_vec *end) {
  wits_view view;
  uint32_t face = stand(&view, map, filter, from);
  if (face == WITS_NO_NODE || !wits_vec_is_finite(to)) return false;
  *end = from;
  wits_mesh_glide(&view, face, end, within_reach(from, to));
  return true;
}

bool wits_mesh_node_terrain(wits_map *map, uint32_t node, wits_terrain *terrain) {
  wits_view view;
  if (!open_mesh(&view, map, NULL) || node >= view.node_count) return false;
  *terrain = wits_mesh_face_terrain(map->body, node);
  return true;
}

bool wits_mesh_get_area(const wits_map *map, uint32_t area, wits_area *factors) {
  wits_mesh *mesh = NULL;
  if (wits_mesh_of(map, &mesh, NULL) != WITS_OK || area >= WITS_AREA_COUNT) return false;
  *factors = mesh->content.areas[area];
  return true;
}

bool wits_mesh_get_link(const wits_map *map, uint32_t index, wits_mesh_link *link) {
  wits_mesh *mesh = NULL;
  if (wits_mesh_of(map, &mesh, NULL) != WITS_OK) return false;
  const wits_mesh_content *content = &mesh->content;
  for (uint32_t tile = 0; tile <= content->tiles.count; tile++) {
    const wits_mesh_links *links =
        tile < content->tiles.count ? &content->tiles.items[tile].links : &content->links;
    if (index < links->count) {
      *link = links->items[index];
      return true;
    }
    index -= links->count;
  }
  return false;
}

bool wits_mesh_link_between(wits_map *map, const wits_filter *filter, wits_vec from, wits_vec to,
                            wits_mesh_link *link) {
  wits_view view;
  const wits_leap *leap = open_mesh(&view, map, filter) && wits_vec_is_finite(from)
                              ? wits_leap_between(&view, from, to)
                              : NULL;
  if (!leap) return false;
  *link = leap->link;
  link->terrain.cost /= wits_view_mesh(&view)->content.areas[link->terrain.area].cost;
  return true;
}

bool wits_mesh_get_tile(const wits_map *map, uint32_t index, int32_t *x, int32_t *y) {
  wits_mesh *mesh = NULL;
  if (wits_mesh_of(map, &mesh, NULL) != WITS_OK || index >= mesh->content.tiles.count) return false;
  *x = mesh->content.tiles.items[index].x;
  *y = mesh->content.tiles.items[index].y;
  return true;
}
