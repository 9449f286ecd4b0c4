// The life of a navmesh and of its content.
#include "nav/mesh/mesh.h"

#include <string.h>

#include "base/error.h"

#define SETTING(name)                                                                              \
  { #name, offsetof(wits_mesh_settings, name) }

// Files hold them in this order.
const wits_setting wits_settings[WITS_SETTING_COUNT] = {
    SETTING(radius),      SETTING(height),      SETTING(climb),          SETTING(slope),
    SETTING(cell_size),   SETTING(cell_height), SETTING(tile_size),      SETTING(min_region),
    SETTING(edge_length), SETTING(edge_error),  SETTING(detail_spacing), SETTING(detail_error),
    SETTING(jump),        SETTING(drop),
};

wits_mesh_def wits_default_mesh_def(void) {
  return (wits_mesh_def){.settings = {.height = 2, .climb = 0.05}};
}

wits_mesh_link wits_default_mesh_link(wits_vec from, wits_vec to) {
  return (wits_mesh_link){from, to, .terrain = {.cost = 1}};
}

wits_obstacle wits_default_obstacle(void) {
  return (wits_obstacle){.corner_count = 1, .height = 1, .terrain = {.cost = 1, .wall = true}};
}

wits_mesh *wits_mesh_allocate(wits_allocator allocator) {
  wits_mesh *mesh = wits_allocate(&allocator, 1, sizeof *mesh);
  if (!mesh) return NULL;
  mesh->allocator = allocator;
  for (int area = 0; area < WITS_AREA_COUNT; area++) mesh->content.areas[area] = (wits_area){1, 1};
  return mesh;
}

static void free_content(wits_mesh_content *content, const wits_allocator *allocator) {
  for (uint32_t i = 0; i < content->tiles.count; i++)
    wits_tile_free(&content->tiles.items[i], allocator);
  wits_free(allocator, content->tiles.items);
  wits_free(allocator, content->links.items);
  wits_free(allocator, content->obstacles.items);
}

void wits_mesh_destroy(void *body) {
  wits_mesh *mesh = body;
  wits_allocator allocator = mesh->allocator;
  free_content(&mesh->content, &allocator);
  free_content(&mesh->original, &allocator);
  wits_fabric_free(&mesh->fabric, &allocator);
  wits_free(&allocator, mesh);
}

wits_result wits_mesh_of(const wits_map *map, wits_mesh **mesh, wits_error *error) {
  if (map->kind != &wits_mesh_kind) {
    return WITS_FAIL(error, WITS_ERROR_ARGUMENT, "the map is a %s, not a mesh", map->kind->name);
  }
  *mesh = map->body;
  return WITS_OK;
}

wits_result wits_settings_check(wits_mesh_settings settings, wits_error *error) {
  for (int i = 0; i < WITS_SETTING_COUNT; i++) {
    double value = *wits_setting_in(&settings, i);
    if (value >= 0 && value <= WITS_MAX_COORDINATE) continue;
    if (isnan(value))
      return WITS_FAIL(error, WITS_ERROR_ARGUMENT, "%s is NaN", wits_settings[i].name);
    return WITS_FAIL(error, WITS_ERROR_ARGUMENT, "%s is %g, and must be from 0 to %g",
                     wits_settings[i].name, value, WITS_MAX_COORDINATE);
  }
  if (settings.height == 0) return WITS_FAIL(error, WITS_ERROR_ARGUMENT, "height must be above 0");
  if (wits_vec_is_finite(settings.origin)) return WITS_OK;
  return WITS_FAIL(error, WITS_ERROR_ARGUMENT, "the origin must be finite");
}

bool wits_content_copy(wits_mesh_content *copy, const wits_mesh_content *content,
                       const wits_allocator *allocator) {
  memcpy(copy->areas, content->areas, sizeof copy->areas);
  copy->last_id = content->last_id;
  if (!WITS_RESERVE(allocator, copy->tiles, content->tiles.count)) return false;
  for (uint32_t i = 0; i < content->tiles.count; i++, copy->tiles.count++) {
    if (!wits_tile_copy(&copy->tiles.items[i], &content->tiles.items[i], allocator)) return false;
  }
  for (uint32_t i = 0; i < content->obstacles.count; i++) {
    if (!WITS_PUSH(allocator, copy->obstacles, content->obstacles.items[i])) return false;
  }
  return wits_mesh_links_set(&copy->links, content->links.items, content->links.count, allocator);
}

uint32_t wits_content_place(const wits_mesh_content *content, int32_t x, int32_t y) {
  uint32_t low = 0;
  for (uint32_t high = content->tiles.count; low < high;) {
    uint32_t middle = low + (high - low) / 2;
    const wits_tile *tile = &content->tiles.items[middle];
    if (tile->y < y || (tile->y == y && tile->x < x)) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

wits_tile *wits_content_tile(const wits_mesh_content *content, int32_t x, int32_t y) {
  uint32_t place = wits_content_place(content, x, y);
  wits_tile *tile = place < content->tiles.count ? &content->tiles.items[place] : NULL;
  return tile && tile->x == x && tile->y == y ? tile : NULL;
}

bool wits_content_put(wits_mesh_content *content, wits_tile tile, const wits_allocator *allocator) {
  wits_tile *slot = wits_content_tile(content, tile.x, tile.y);
  if (slot) {
    wits_tile_free(slot, allocator);
  } else if (WITS_RESERVE(allocator, content->tiles, (size_t)content->tiles.count + 1)) {
    uint32_t place = wits_content_place(content, tile.x, tile.y);
    slot = content->tiles.items + place;
    memmove(slot + 1, slot, (content->tiles.count++ - place) * sizeof *slot);
  } else {
    wits_tile_free(&tile, allocator);
    return false;
  }
  *slot = tile;
  return true;
}

void wits_content_drop(wits_mesh_content *content, wits_tile *tile,
                       const wits_allocator *allocator) {
  wits_tile_free(tile, allocator);
  const wits_tile *end = content->tiles.items + content->tiles.count--;
  memmove(tile, tile + 1, (size_t)(end - tile - 1) * sizeof *tile);
}

wits_bounds wits_mesh_bounds(const void *body) {
  const wits_mesh_content *content = &((const wits_mesh *)body)->content;
  wits_bounds bounds = wits_empty_bounds();
  for (uint32_t i = 0; i < content->tiles.count; i++) {
    bounds = wits_bounds_union(bounds, content->tiles.items[i].shape->bounds);
  }
  return bounds.min.x <= bounds.max.x ? bounds : (wits_bounds){0};
}

wits_result wits_mesh_publish(wits_mesh *mesh, const wits_names *names, wits_map **map,
                              wits_error *error) {
  if (wits_content_copy(&mesh->original, &mesh->content, &mesh->allocator)) {
    return wits_map_create(&wits_mesh_kind, mesh, names, mesh->allocator, map, error);
  }
  wits_mesh_destroy(mesh);
  return WITS_FAIL_MEMORY(error);
}

static wits_result add_tile(wits_mesh *mesh, const wits_tile_def *def, wits_error *error) {
  if (wits_content_tile(&mesh->content, def->x, def->y)) {
    return WITS_FAIL(error, WITS_ERROR_ARGUMENT, "tile (%d, %d) is given twice", def->x, def->y);
  }
  wits_tile tile;
  WITS_TRY(wits_tile_make(&tile, def, &mesh->allocator, &mesh->skipped, error));
  return wits_content_put(&mesh->content, tile, &mesh->allocator) ? WITS_OK
                                                                  : WITS_FAIL_MEMORY(error);
}

wits_result wits_mesh_create(const wits_mesh_def *def, wits_map **map, wits_error *error) {
  WITS_TRY(wits_settings_check(def->settings, error));
  wits_mesh *mesh = wits_mesh_allocate(def->allocator);
  if (!mesh) return WITS_FAIL_MEMORY(error);
  mesh->settings = def->settings;
  for (uint32_t i = 0; i < def->tile_count; i++) {
    wits_result result = add_tile(mesh, &def->tiles[i], error);
    if (result == WITS_OK) continue;
    wits_mesh_destroy(mesh);
    return result;
  }
  return wits_mesh_publish(mesh, &def->names, map, error);
}
