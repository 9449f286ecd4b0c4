// A mesh as bytes. A save writes how its content differs from the original, and a file how it
// differs from an empty one.

#include "base/error.h"
#include "base/hash.h"
#include "nav/frame.h"
#include "nav/mesh/mesh.h"

enum { MOST_ITEMS = 1 << 24, TILE_VERSION = 1 };
static const char TILE_MARK[] = "\x89WITSTIL";

static uint64_t hash_obstacle(uint64_t hash, const wits_obstacle *obstacle) {
  for (uint32_t i = 0; i < obstacle->corner_count; i++)
    hash = wits_hash_point(hash, obstacle->corners[i]);
  hash = wits_hash_point(hash, (wits_vec){obstacle->radius, obstacle->height, obstacle->id});
  return wits_hash_terrain(hash, obstacle->terrain);
}

static uint64_t hash_content(const wits_mesh_content *content) {
  uint64_t hash = wits_hash_links(content->last_id, &content->links);
  for (uint32_t i = 0; i < content->tiles.count; i++) {
    hash = wits_hash_word(hash, wits_tile_hash(&content->tiles.items[i]));
  }
  for (uint32_t i = 0; i < content->obstacles.count; i++) {
    hash = hash_obstacle(hash, &content->obstacles.items[i]);
  }
  for (int i = 0; i < WITS_AREA_COUNT; i++) {
    hash = wits_hash_point(hash, (wits_vec){content->areas[i].cost, content->areas[i].speed, 0});
  }
  return hash;
}

uint64_t wits_mesh_hash(const void *body) {
  const wits_mesh *mesh = body;
  wits_mesh_settings settings = mesh->settings;
  uint64_t hash = wits_hash_point(hash_content(&mesh->content), settings.origin);
  for (int i = 0; i < WITS_SETTING_COUNT; i++) {
    hash = wits_hash_word(hash, wits_bits_of(*wits_setting_in(&settings, i)));
  }
  return wits_mix(hash);
}

static void stream_settings(wits_stream *stream, wits_mesh_settings *settings) {
  for (int i = 0; i < WITS_SETTING_COUNT; i++)
    wits_stream_finite(stream, wits_setting_in(settings, i));
  wits_stream_point(stream, &settings->origin);
  wits_stream_require(stream, wits_settings_check(*settings, NULL) == WITS_OK, "its settings");
}

static void stream_obstacle(wits_stream *stream, wits_obstacle *obstacle) {
  wits_stream_bounded(stream, &obstacle->corner_count, WITS_MAX_OBSTACLE_CORNERS);
  for (uint32_t i = 0; i < obstacle->corner_count; i++)
    wits_stream_point(stream, &obstacle->corners[i]);
  wits_stream_finite(stream, &obstacle->radius);
  wits_stream_finite(stream, &obstacle->height);
  wits_stream_terrain(stream, &obstacle->terrain);
  wits_stream_bounded(stream, &obstacle->id, UINT32_MAX);
  wits_stream_require(stream, wits_obstacle_check(obstacle, NULL) == WITS_OK, "an obstacle");
}

// All but the tiles.
static void stream_fittings(wits_stream *stream, wits_mesh_content *content,
                            const wits_allocator *allocator) {
  wits_stream_bounded(stream, &content->last_id, UINT32_MAX);
  for (int i = 0; i < WITS_AREA_COUNT; i++) {
    wits_stream_finite(stream, &content->areas[i].cost);
    wits_stream_finite(stream, &content->areas[i].speed);
    wits_stream_require(stream, wits_area_check(content->areas[i], NULL) == WITS_OK, "an area");
  }
  wits_stream_links(stream, &content->links, allocator);
  uint32_t count = content->obstacles.count;
  wits_stream_count(stream, &count, MOST_ITEMS);
  if (wits_stream_reading(stream)) content->obstacles.count = 0;
  for (uint32_t i = 0; i < count && wits_stream_ok(stream); i++) {
    bool there = i < content->obstacles.count ||
                 WITS_PUSH(allocator, content->obstacles, (wits_obstacle){0});
    if (wits_stream_allocated(stream, there)) stream_obstacle(stream, &content->obstacles.items[i]);
  }
}

// What a change to the tiles starts with.
enum { NO_MORE, PUT, REMOVED };

static void write_change(wits_stream *stream, uint32_t change, const wits_tile *tile) {
  wits_stream_bounded(stream, &change, REMOVED);
  if (tile) wits_stream_tile_place(stream, &(int32_t){tile->x}, &(int32_t){tile->y});
}

static void write_changes(const wits_mesh_content *content, const wits_mesh_content *base,
                          wits_stream *stream) {
  for (uint32_t i = 0; i < base->tiles.count; i++) {
    const wits_tile *old = &base->tiles.items[i];
    if (!wits_content_tile(content, old->x, old->y)) write_change(stream, REMOVED, old);
  }
  for (uint32_t i = 0; i < content->tiles.count; i++) {
    const wits_tile *tile = &content->tiles.items[i];
    const wits_tile *old = wits_content_tile(base, tile->x, tile->y);
    if (old && wits_tile_hash(old) == wits_tile_hash(tile)) continue;
    write_change(stream, PUT, tile);
    wits_tile_write(tile, old, stream);
  }
  write_change(stream, NO_MORE, NULL);
  wits_mesh_content fittings = *content;
  stream_fittings(stream, &fittings, NULL);
}

static void read_change(wits_mesh *mesh, uint32_t change, wits_stream *stream) {
  wits_tile tile = {0};
  wits_stream_tile_place(stream, &tile.x, &tile.y);
  wits_tile *old = wits_content_tile(&mesh->content, tile.x, tile.y);
  if (change == REMOVED) {
    if (wits_stream_require(stream, old, "a tile"))
      wits_content_drop(&mesh->content, old, &mesh->allocator);
    return;
  }
  wits_tile_read(&tile, old, stream, &mesh->allocator);
  if (wits_stream_ok(stream)) {
    wits_stream_allocated(stream, wits_content_put(&mesh->content, tile, &mesh->allocator));
  } else {
    wits_tile_free(&tile, &mesh->allocator);
  }
}

static void read_changes(wits_mesh *mesh, wits_stream *stream) {
  for (uint32_t change = 0; wits_stream_ok(stream); read_change(mesh, change, stream)) {
    wits_stream_bounded(stream, &change, REMOVED);
    if (change == NO_MORE) break;
  }
  stream_fittings(stream, &mesh->content, &mesh->allocator);
}

static wits_mesh *unless_failed(wits_mesh *mesh, const wits_stream *stream) {
  if (wits_stream_ok(stream)) return mesh;
  wits_mesh_destroy(mesh);
  return NULL;
}

void wits_mesh_write(const void *body, wits_stream *stream) {
  const wits_mesh *mesh = body;
  wits_mesh_settings settings = mesh->settings;
  stream_settings(stream, &settings);
  write_changes(&mesh->content, &(wits_mesh_content){0}, stream);
}

void *wits_mesh_read(wits_stream *stream, wits_allocator allocator) {
  wits_mesh *mesh = wits_mesh_allocate(allocator);
  if (!wits_stream_allocated(stream, mesh) || !mesh) return NULL;
  stream_settings(stream, &mesh->settings);
  read_changes(mesh, stream);
  wits_stream_allocated(stream, wits_content_copy(&mesh->original, &mesh->content, &allocator));
  return unless_failed(mesh, stream);
}

void wits_mesh_write_edits(const void *body, wits_stream *stream) {
  const wits_mesh *mesh = body;
  bool edited = hash_content(&mesh->content) != hash_content(&mesh->original);
  wits_stream_bool(stream, &edited);
  if (edited) write_changes(&mesh->content, &mesh->original, stream);
}

void *wits_mesh_read_edits(const void *body, wits_stream *stream) {
  const wits_mesh *old = body;
  wits_mesh *mesh = wits_mesh_allocate(old->allocator);
  if (!wits_stream_allocated(stream, mesh) || !mesh) return NULL;
  mesh->settings = old->settings;
  mesh->skipped = old->skipped;
  bool edited = false;
  wits_stream_bool(stream, &edited);
  wits_stream_allocated(stream,
                        wits_content_copy(&mesh->original, &old->original, &mesh->allocator) &&
                            wits_content_copy(&mesh->content, &old->original, &mesh->allocator));
  if (edited) read_changes(mesh, stream);
  return unless_failed(mesh, stream);
}

wits_result wits_mesh_save_tile(const wits_map *map, int32_t x, int32_t y, wits_buffer *output,
                                wits_error *error) {
  wits_mesh *mesh = NULL;
  WITS_TRY(wits_mesh_of(map, &mesh, error));
  const wits_tile *tile = wits_content_tile(&mesh->content, x, y);
  if (!tile) return WITS_FAIL(error, WITS_ERROR_STALE, "there is no tile (%d, %d)", x, y);
  size_t start = output->size;
  wits_stream stream = wits_frame_open(output, TILE_MARK, TILE_VERSION);
  wits_stream_tile_place(&stream, &x, &y);
  wits_tile_write(tile, NULL, &stream);
  return wits_frame_close(output, start, error);
}

wits_result wits_mesh_load_tile(wits_map *map, const void *bytes, size_t size, wits_error *error) {
  wits_mesh *mesh = NULL;
  WITS_TRY(wits_mesh_of(map, &mesh, error));
  wits_stream stream = wits_frame_read(bytes, size, TILE_MARK, TILE_VERSION, "tile");
  wits_tile tile = {0};
  wits_stream_tile_place(&stream, &tile.x, &tile.y);
  wits_tile_read(&tile, NULL, &stream, &mesh->allocator);
  if (wits_stream_require(&stream, stream.next == stream.end, "its length")) {
    return wits_mesh_put_tile(map, tile, error);
  }
  wits_tile_free(&tile, &mesh->allocator);
  return WITS_FAIL(error, stream.error.code, "%s", stream.error.message);
}
