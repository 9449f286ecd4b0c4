// Bakes tiles on the workers, gives them their links, and only then puts them in the mesh.
#include <stdatomic.h>

#include "bake/oven.h"
#include "base/error.h"

enum { PROGRESS_REPORTS = 25, LEAST_BATCH = 4 }; // tiles for each worker

typedef struct baked_tile {
  wits_tile tile;
  wits_result result;
} baked_tile;

typedef struct batch {
  const wits_oven *oven;
  wits_tile_range range;
  baked_tile *tiles; // row by row
  uint32_t count, end;
  atomic_uint next;
} batch;

// Tiles differ a lot in their work, so each worker takes the next as it gets free.
static void bake_some(void *data, uint32_t first, uint32_t end, uint32_t worker) {
  (void)first, (void)end, (void)worker;
  batch *b = data;
  uint32_t columns = (uint32_t)(b->range.x1 - b->range.x0 + 1);
  for (uint32_t i; (i = atomic_fetch_add(&b->next, 1)) < b->end;) {
    b->tiles[i].tile = (wits_tile){b->range.x0 + (int32_t)(i % columns),
                                   .y = b->range.y0 + (int32_t)(i / columns)};
    b->tiles[i].result = wits_bake_tile(b->oven, &b->tiles[i].tile);
  }
}

static wits_result check_tiles(const batch *b, uint32_t first, wits_error *error) {
  for (uint32_t i = first; i < b->end; i++) {
    if (b->tiles[i].result == WITS_ERROR_MEMORY) return WITS_FAIL_MEMORY(error);
    if (b->tiles[i].result == WITS_OK) continue;
    return WITS_FAIL(error, WITS_ERROR_LIMIT,
                     "Recast could not bake a tile, for lack of memory or for its detail: try a "
                     "smaller tile_size");
  }
  return WITS_OK;
}

static wits_result bake_tiles(batch *b, wits_error *error) {
  const wits_bake_def *def = b->oven->def;
  uint32_t workers = def->tasks.run ? def->tasks.workers : 1;
  uint32_t size = def->progress ? b->count / PROGRESS_REPORTS + LEAST_BATCH * workers : b->count;
  while (b->end < b->count) {
    uint32_t first = b->end;
    atomic_store(&b->next, first);
    b->end = b->count - first < size ? b->count : first + size;
    wits_tasks_run(&def->tasks, bake_some, b, workers, 1);
    WITS_TRY(check_tiles(b, first, error));
    if (def->progress && !def->progress(def->context, b->end, b->count)) {
      return WITS_FAIL(error, WITS_ERROR_BUSY, "the bake was given up");
    }
  }
  return WITS_OK;
}

// The tiles that the mesh will have, with the terrain and the links of those that stay.
static bool assemble(batch *b, const wits_mesh *mesh, wits_mesh *next) {
  for (uint32_t i = 0; i < mesh->content.tiles.count; i++) {
    wits_tile copy;
    if (wits_tile_is_in(&mesh->content.tiles.items[i], b->range)) continue;
    if (!wits_tile_copy(&copy, &mesh->content.tiles.items[i], &mesh->allocator) ||
        !wits_content_put(&next->content, copy, &mesh->allocator)) {
      return false;
    }
  }
  for (uint32_t i = 0; i < b->count; i++) {
    wits_tile tile = b->tiles[i].tile;
    b->tiles[i].tile = (wits_tile){0};
    if (tile.shape && !wits_content_put(&next->content, tile, &mesh->allocator)) return false;
  }
  return true;
}

static wits_result make_plain_copy(const wits_mesh *mesh, wits_map **plain, wits_error *error) {
  wits_mesh *copy = wits_mesh_allocate(mesh->allocator);
  if (!copy) return WITS_FAIL_MEMORY(error);
  copy->settings = mesh->settings;
  WITS_TRY(wits_mesh_publish(copy, &(wits_names){0}, plain, error));
  if (!wits_content_copy(&copy->content, &mesh->content, &mesh->allocator))
    return WITS_FAIL_MEMORY(error);
  for (uint32_t i = 0; i < copy->content.tiles.count; i++) {
    wits_tile *tile = &copy->content.tiles.items[i];
    tile->links.count = 0;
    for (uint32_t k = 0; k < tile->shape->polygon_count; k++)
      tile->terrains[k] = (wits_terrain){.cost = 1};
  }
  return WITS_OK;
}

static wits_result link_tiles(const wits_oven *oven, wits_mesh *next, wits_tile_range range,
                              wits_error *error) {
  wits_map *plain = NULL;
  wits_result result = make_plain_copy(next, &plain, error);
  if (result == WITS_OK) result = wits_find_jumps(oven, plain, range, error);
  for (uint32_t i = 0; result == WITS_OK && i < next->content.tiles.count; i++) {
    wits_tile *tile = &next->content.tiles.items[i];
    wits_tile *linked = &((wits_mesh *)plain->body)->content.tiles.items[i];
    if (!wits_tile_is_in(tile, range)) continue;
    wits_mesh_links old = tile->links;
    tile->links = linked->links;
    linked->links = old;
  }
  wits_map_release(plain);
  return result;
}

// Fills `next` with the tiles of `mesh`, of which those in the range are new.
static wits_result bake_range(const wits_oven *oven, const wits_mesh *mesh, wits_tile_range range,
                              wits_mesh *next, wits_error *error) {
  batch b = {oven, range,
             .count = (uint32_t)(range.x1 - range.x0 + 1) * (uint32_t)(range.y1 - range.y0 + 1)};
  b.tiles = wits_allocate(&mesh->allocator, b.count, sizeof *b.tiles);
  if (!b.tiles) return WITS_FAIL_MEMORY(error);
  next->settings = oven->settings;
  wits_result result = bake_tiles(&b, error);
  if (result == WITS_OK && !assemble(&b, mesh, next)) result = WITS_FAIL_MEMORY(error);
  for (uint32_t i = 0; i < b.count; i++) wits_tile_free(&b.tiles[i].tile, &mesh->allocator);
  wits_free(&mesh->allocator, b.tiles);
  int32_t ring = (int32_t)ceil(wits_jump_reach(&oven->settings) /
                               (oven->tile_cells * oven->settings.cell_size));
  if (result != WITS_OK || ring == 0) return result;
  return link_tiles(
      oven, next,
      (wits_tile_range){range.x0 - ring, range.y0 - ring, range.x1 + ring, range.y1 + ring}, error);
}

static void cool(wits_oven *oven) {
  wits_free(&oven->soup.allocator, oven->surfaces);
  wits_soup_free(&oven->soup);
}

static wits_result bake_all(wits_oven *oven, wits_mesh *mesh, wits_error *error) {
  wits_tile_range range;
  WITS_TRY(wits_oven_heat(oven, error));
  wits_oven_lay_out(oven);
  WITS_TRY(wits_oven_range(oven, oven->soup.bins.bounds, &range, error));
  WITS_TRY(bake_range(oven, &(wits_mesh){.allocator = mesh->allocator}, range, mesh, error));
  mesh->skipped = oven->soup.skipped;
  return mesh->content.tiles.count > 0 ? WITS_OK : wits_oven_explain_empty(oven, error);
}

wits_result wits_bake(const wits_bake_def *def, wits_map **map, wits_error *error) {
  wits_mesh *mesh = wits_mesh_allocate(def->allocator);
  if (!mesh) return WITS_FAIL_MEMORY(error);
  wits_oven oven = {def, def->settings, .soup.allocator = def->allocator};
  wits_result result = bake_all(&oven, mesh, error);
  cool(&oven);
  if (result == WITS_OK) return wits_mesh_publish(mesh, &def->names, map, error);
  wits_mesh_destroy(mesh);
  return result;
}

// With room for them all, nothing here can fail.
static wits_result swap_tiles(wits_map *map, wits_mesh *next, wits_tile_range range,
                              wits_error *error) {
  wits_mesh_content *content = &((wits_mesh *)map->body)->content;
  if (!WITS_RESERVE(&map->allocator, content->tiles, next->content.tiles.count))
    return WITS_FAIL_MEMORY(error);
  for (uint32_t i = content->tiles.count; i-- > 0;) {
    wits_tile old = content->tiles.items[i];
    if (wits_tile_is_in(&old, range) && !wits_content_tile(&next->content, old.x, old.y)) {
      WITS_TRY(wits_mesh_remove_tile(map, old.x, old.y, error));
    }
  }
  for (uint32_t i = 0; i < next->content.tiles.count; i++) {
    wits_tile tile = next->content.tiles.items[i];
    next->content.tiles.items[i] = (wits_tile){0};
    WITS_TRY(wits_mesh_put_tile(map, tile, error));
  }
  return WITS_OK;
}

static wits_result bake_again(wits_oven *oven, wits_map *map, wits_bounds bounds, wits_mesh *next,
                              wits_error *error) {
  if (oven->settings.cell_size == 0) {
    return WITS_FAIL(error, WITS_ERROR_ARGUMENT,
                     "the mesh was not baked, so it has no settings to bake with");
  }
  WITS_TRY(wits_oven_heat(oven, error));
  wits_bounds all = wits_bounds_union(oven->soup.bins.bounds, wits_map_bounds(map));
  bounds = wits_bounds_grow(bounds, oven->usual.border * oven->settings.cell_size);
  if (!wits_bounds_overlap(bounds, all) || bounds.min.x > bounds.max.x ||
      bounds.min.y > bounds.max.y)
    return WITS_OK;
  wits_tile_range range;
  WITS_TRY(wits_oven_range(
      oven,
      (wits_bounds){wits_bounds_closest(all, bounds.min), wits_bounds_closest(all, bounds.max)},
      &range, error));
  WITS_TRY(bake_range(oven, map->body, range, next, error));
  return swap_tiles(map, next, range, error);
}

wits_result wits_rebake(const wits_bake_def *def, wits_map *map, wits_bounds bounds,
                        wits_error *error) {
  wits_mesh *mesh = NULL;
  WITS_TRY(wits_mesh_of(map, &mesh, error));
  wits_mesh *next = wits_mesh_allocate(mesh->allocator);
  if (!next) return WITS_FAIL_MEMORY(error);
  wits_oven oven = {def, mesh->settings, .soup.allocator = mesh->allocator};
  wits_result result = bake_again(&oven, map, bounds, next, error);
  cool(&oven);
  wits_mesh_destroy(next);
  return result;
}
