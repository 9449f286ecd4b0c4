// Edits to a mesh. Each changes the content, and notes what that has made out of date.
#include <string.h>

#include "base/error.h"
#include "base/hash.h"
#include "nav/mesh/mesh.h"

enum { POLYGON_BITS = 22, STAMP_BITS = 30 };

static void note_terrain(wits_map *map, wits_bounds bounds) {
  wits_mesh *mesh = map->body;
  if (mesh->weave > WITS_SHAPED) mesh->weave = WITS_SHAPED;
  wits_journal_add(map, bounds);
}

static void note(wits_map *map, wits_weave left, wits_bounds bounds) {
  wits_mesh *mesh = map->body;
  if (mesh->weave > left) mesh->weave = left;
  // The ends of links that lie near may move or go out of use.
  wits_journal_renumber(map, wits_bounds_grow(bounds, 2 * mesh->settings.cell_size));
}

static wits_bounds bounds_of_link(const wits_mesh_link *link) {
  return wits_bounds_of((wits_vec[]){link->from, link->to}, 2);
}

// It depends on the tile's place and shape alone, so it survives a save and any other edit.
static wits_polygon_ref stamp_of(const wits_tile *tile) {
  uint64_t place = (uint64_t)(uint32_t)tile->x << 32 | (uint32_t)tile->y;
  return ((wits_mix(tile->shape->hash ^ place) >> (64 - STAMP_BITS)) + 1) << POLYGON_BITS;
}

wits_polygon_ref wits_mesh_polygon_at(wits_map *map, wits_vec point) {
  wits_mesh *mesh = NULL;
  if (wits_mesh_of(map, &mesh, NULL) != WITS_OK || !wits_mesh_weave(mesh)) return 0;
  uint32_t face = wits_mesh_face_at(mesh, NULL, point);
  if (face == WITS_NO_NODE) return 0;
  const wits_source *source = &mesh->fabric.sources.items[face];
  return stamp_of(&mesh->content.tiles.items[source->tile]) | source->polygon;
}

static wits_result find_polygon(const wits_map *map, wits_polygon_ref ref, wits_tile **tile,
                                uint32_t *polygon, wits_error *error) {
  wits_mesh *mesh = NULL;
  WITS_TRY(wits_mesh_of(map, &mesh, error));
  *polygon = (uint32_t)(ref & ((1U << POLYGON_BITS) - 1));
  for (uint32_t i = 0; i < mesh->content.tiles.count; i++) {
    *tile = &mesh->content.tiles.items[i];
    if ((stamp_of(*tile) | *polygon) == ref && *polygon < (*tile)->shape->polygon_count)
      return WITS_OK;
  }
  return WITS_FAIL(error, WITS_ERROR_STALE,
                   "the polygon is stale: its tile has been swapped or removed");
}

wits_result wits_mesh_get(const wits_map *map, wits_polygon_ref polygon, wits_terrain *terrain,
                          wits_error *error) {
  wits_tile *tile = NULL;
  uint32_t index = 0;
  WITS_TRY(find_polygon(map, polygon, &tile, &index, error));
  *terrain = tile->terrains[index];
  return WITS_OK;
}

typedef struct paint {
  wits_terrain terrain;
  unsigned fields;
  uint16_t flags, areas; // that choose what it is for
} paint;

static wits_result check_paint(const paint *p, wits_error *error) {
  wits_terrain painted = wits_terrain_merge((wits_terrain){.cost = 1}, p->terrain, p->fields);
  return wits_terrain_check(painted, "a polygon", error);
}

// True if that changed it.
static bool apply(const paint *p, wits_terrain *terrain) {
  wits_terrain before = *terrain;
  *terrain = wits_terrain_merge(before, p->terrain, p->fields);
  return !wits_terrain_equal(before, *terrain);
}

static bool apply_if_chosen(const paint *p, wits_terrain *terrain) {
  return ((terrain->flags & p->flags) || (p->areas >> terrain->area & 1)) && apply(p, terrain);
}

wits_result wits_mesh_set(wits_map *map, wits_polygon_ref polygon, wits_terrain terrain,
                          unsigned fields, wits_error *error) {
  paint p = {.terrain = terrain, .fields = fields};
  wits_tile *tile = NULL;
  uint32_t index = 0;
  WITS_TRY(find_polygon(map, polygon, &tile, &index, error));
  WITS_TRY(check_paint(&p, error));
  if (apply(&p, &tile->terrains[index]))
    note_terrain(map, wits_shape_polygon_bounds(tile->shape, index));
  return WITS_OK;
}

static wits_bounds paint_links(const paint *p, wits_mesh_links *links, wits_bounds changed) {
  for (uint32_t i = 0; i < links->count; i++) {
    wits_mesh_link *link = &links->items[i];
    if (apply_if_chosen(p, &link->terrain))
      changed = wits_bounds_union(changed, bounds_of_link(link));
  }
  return changed;
}

static wits_bounds paint_tile(const paint *p, wits_tile *tile, wits_bounds changed) {
  for (uint32_t i = 0; i < tile->shape->polygon_count; i++) {
    if (!apply_if_chosen(p, &tile->terrains[i])) continue;
    changed = wits_bounds_union(changed, wits_shape_polygon_bounds(tile->shape, i));
  }
  return paint_links(p, &tile->links, changed);
}

wits_result wits_mesh_set_all(wits_map *map, uint16_t flags, uint16_t areas, wits_terrain terrain,
                              unsigned fields, wits_error *error) {
  paint p = {terrain, fields, flags, areas};
  wits_mesh *mesh = NULL;
  WITS_TRY(wits_mesh_of(map, &mesh, error));
  WITS_TRY(check_paint(&p, error));
  wits_mesh_content *content = &mesh->content;
  wits_bounds changed = paint_links(&p, &content->links, wits_empty_bounds());
  for (uint32_t i = 0; i < content->tiles.count; i++)
    changed = paint_tile(&p, &content->tiles.items[i], changed);
  if (changed.min.x <= changed.max.x) note_terrain(map, changed);
  return WITS_OK;
}

wits_result wits_area_check(wits_area factors, wits_error *error) {
  if (wits_cost_is_valid(factors.cost) && wits_cost_is_valid(factors.speed)) return WITS_OK;
  bool of_speed = !wits_cost_is_valid(factors.speed);
  return WITS_FAIL(error, WITS_ERROR_ARGUMENT, "the %s of an area is %g, and must be from %g to %g",
                   of_speed ? "speed" : "cost", of_speed ? factors.speed : factors.cost,
                   WITS_MIN_COST, WITS_MAX_COST);
}

wits_result wits_mesh_set_area(wits_map *map, uint32_t area, wits_area factors, wits_error *error) {
  wits_mesh *mesh = NULL;
  WITS_TRY(wits_mesh_of(map, &mesh, error));
  WITS_TRY(wits_area_check(factors, error));
  if (area >= WITS_AREA_COUNT) {
    return WITS_FAIL(error, WITS_ERROR_ARGUMENT, "area %u must be below %d", area, WITS_AREA_COUNT);
  }
  wits_area *own = &mesh->content.areas[area];
  if (own->cost != factors.cost || own->speed != factors.speed)
    note(map, WITS_SHAPED, wits_empty_bounds());
  *own = factors;
  return WITS_OK;
}

static wits_result land(const wits_mesh *mesh, wits_vec *end, const char *which,
                        wits_error *error) {
  double reach = wits_greater(2 * mesh->settings.radius + 2 * mesh->settings.cell_size,
                              mesh->settings.height / 2);
  uint32_t face = wits_mesh_face_at(mesh, NULL, *end);
  if (face == WITS_NO_NODE) face = wits_mesh_face_near(mesh, NULL, WITS_NO_NODE, *end, reach);
  if (face == WITS_NO_NODE) {
    return WITS_FAIL(error, WITS_ERROR_ARGUMENT,
                     "the %s of a link, (%g, %g, %g), has no floor within %g", which, end->x,
                     end->y, end->z, reach);
  }
  *end = wits_face_closest(mesh, face, *end);
  return WITS_OK;
}

static wits_result check_ids(const wits_mesh *mesh, wits_error *error) {
  if (mesh->content.last_id < UINT32_MAX) return WITS_OK;
  return WITS_FAIL(error, WITS_ERROR_LIMIT, "the mesh has run out of ids");
}

wits_result wits_mesh_add_link(wits_map *map, wits_mesh_link link, uint32_t *id,
                               wits_error *error) {
  wits_mesh *mesh = NULL;
  WITS_TRY(wits_mesh_of(map, &mesh, error));
  WITS_TRY(wits_mesh_link_check(&link, error));
  WITS_TRY(check_ids(mesh, error));
  if (mesh->weave < WITS_SHAPED && !wits_mesh_weave(mesh)) return WITS_FAIL_MEMORY(error);
  WITS_TRY(land(mesh, &link.from, "start", error));
  WITS_TRY(land(mesh, &link.to, "end", error));
  link.id = mesh->content.last_id + 1;
  if (!WITS_PUSH(&mesh->allocator, mesh->content.links, link)) return WITS_FAIL_MEMORY(error);
  *id = ++mesh->content.last_id;
  note(map, WITS_SHAPED, wits_empty_bounds());
  return WITS_OK;
}

wits_result wits_mesh_add_obstacle(wits_map *map, const wits_obstacle *obstacle, uint32_t *id,
                                   wits_error *error) {
  wits_mesh *mesh = NULL;
  WITS_TRY(wits_mesh_of(map, &mesh, error));
  WITS_TRY(wits_obstacle_check(obstacle, error));
  WITS_TRY(check_ids(mesh, error));
  wits_obstacle added = *obstacle;
  added.id = mesh->content.last_id + 1;
  if (!WITS_PUSH(&mesh->allocator, mesh->content.obstacles, added)) return WITS_FAIL_MEMORY(error);
  *id = ++mesh->content.last_id;
  note(map, WITS_UNWOVEN, wits_obstacle_bounds(mesh, obstacle));
  return WITS_OK;
}

wits_result wits_mesh_remove(wits_map *map, uint32_t id, wits_error *error) {
  wits_mesh *mesh = NULL;
  WITS_TRY(wits_mesh_of(map, &mesh, error));
  wits_mesh_content *content = &mesh->content;
  for (uint32_t i = 0; i < content->links.count; i++) {
    wits_mesh_link *link = &content->links.items[i];
    if (link->id != id) continue;
    note(map, WITS_SHAPED, bounds_of_link(link));
    memmove(link, link + 1, (--content->links.count - i) * sizeof *link);
    return WITS_OK;
  }
  for (uint32_t i = 0; i < content->obstacles.count; i++) {
    wits_obstacle *obstacle = &content->obstacles.items[i];
    if (obstacle->id != id) continue;
    note(map, WITS_UNWOVEN, wits_obstacle_bounds(mesh, obstacle));
    memmove(obstacle, obstacle + 1, (--content->obstacles.count - i) * sizeof *obstacle);
    return WITS_OK;
  }
  return WITS_FAIL(error, WITS_ERROR_STALE, "the id %u is stale: no link or obstacle has it", id);
}

wits_result wits_mesh_put_tile(wits_map *map, wits_tile tile, wits_error *error) {
  wits_mesh *mesh = map->body;
  const wits_tile *old = wits_content_tile(&mesh->content, tile.x, tile.y);
  bool is_new = !old || wits_tile_hash(old) != wits_tile_hash(&tile);
  wits_bounds bounds = wits_tile_bounds(&tile);
  if (old) bounds = wits_bounds_union(bounds, wits_tile_bounds(old));
  if (!wits_content_put(&mesh->content, tile, &mesh->allocator)) return WITS_FAIL_MEMORY(error);
  if (is_new) note(map, WITS_UNWOVEN, bounds);
  return WITS_OK;
}

wits_result wits_mesh_set_tile(wits_map *map, const wits_tile_def *tile, wits_error *error) {
  wits_mesh *mesh = NULL;
  wits_tile made;
  WITS_TRY(wits_mesh_of(map, &mesh, error));
  WITS_TRY(wits_tile_make(&made, tile, &mesh->allocator, &(uint32_t){0}, error));
  return wits_mesh_put_tile(map, made, error);
}

wits_result wits_mesh_remove_tile(wits_map *map, int32_t x, int32_t y, wits_error *error) {
  wits_mesh *mesh = NULL;
  WITS_TRY(wits_mesh_of(map, &mesh, error));
  wits_tile *tile = wits_content_tile(&mesh->content, x, y);
  if (!tile) return WITS_FAIL(error, WITS_ERROR_STALE, "there is no tile (%d, %d)", x, y);
  note(map, WITS_UNWOVEN, wits_tile_bounds(tile));
  wits_content_drop(&mesh->content, tile, &mesh->allocator);
  return WITS_OK;
}
