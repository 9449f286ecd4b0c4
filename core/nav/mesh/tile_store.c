// Hashing, writing and reading a tile. What is read goes through wits_tile_make, like any input.
#include "base/hash.h"
#include "nav/kind.h"
#include "nav/mesh/tile.h"

enum { MOST_ITEMS = 1 << 26 };

uint64_t wits_hash_point(uint64_t hash, wits_vec point) {
  hash = wits_hash_word(hash, wits_bits_of(point.x));
  return wits_hash_word(wits_hash_word(hash, wits_bits_of(point.y)), wits_bits_of(point.z));
}

uint64_t wits_hash_terrain(uint64_t hash, wits_terrain terrain) {
  uint64_t traits = (uint64_t)terrain.flags << 16 | (uint64_t)terrain.area << 8 | terrain.wall;
  return wits_hash_word(wits_hash_word(hash, wits_bits_of(terrain.cost)), traits);
}

uint64_t wits_hash_links(uint64_t hash, const wits_mesh_links *links) {
  for (uint32_t i = 0; i < links->count; i++) {
    const wits_mesh_link *link = &links->items[i];
    hash = wits_hash_terrain(wits_hash_point(wits_hash_point(hash, link->from), link->to),
                             link->terrain);
    hash = wits_hash_word(hash, wits_bits_of(link->weight));
    hash =
        wits_hash_word(hash, (uint64_t)link->id << 8 | (uint64_t)link->kind << 1 | link->one_way);
  }
  return wits_hash_word(hash, links->count);
}

static uint64_t hash_list(uint64_t hash, const uint32_t *items, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) hash = wits_hash_word(hash, items[i]);
  return wits_hash_word(hash, count);
}

uint64_t wits_shape_hash(const wits_shape *shape) {
  uint64_t hash = hash_list(1, shape->corners.items, shape->corners.count);
  hash = hash_list(hash, shape->detail.items, shape->detail.count);
  hash = hash_list(hash, shape->first_corners, shape->polygon_count);
  hash = hash_list(hash, shape->first_details, shape->polygon_count);
  for (uint32_t i = 0; i < shape->vertices.count; i++) {
    hash = wits_hash_point(hash, shape->vertices.items[i]);
  }
  return wits_mix(hash);
}

uint64_t wits_tile_hash(const wits_tile *tile) {
  uint64_t hash =
      wits_hash_word(tile->shape->hash, (uint64_t)(uint32_t)tile->x << 32 | (uint32_t)tile->y);
  for (uint32_t i = 0; i < tile->shape->polygon_count; i++) {
    hash = wits_hash_terrain(hash, tile->terrains[i]);
  }
  return wits_hash_links(hash, &tile->links);
}

static void stream_link(wits_stream *stream, wits_mesh_link *link) {
  uint32_t kind = link->kind;
  wits_stream_point(stream, &link->from);
  wits_stream_point(stream, &link->to);
  wits_stream_bounded(stream, &kind, WITS_TELEPORT);
  link->kind = kind;
  wits_stream_finite(stream, &link->weight);
  wits_stream_terrain(stream, &link->terrain);
  wits_stream_bool(stream, &link->one_way);
  wits_stream_bounded(stream, &link->id, UINT32_MAX);
  wits_stream_require(stream, wits_mesh_link_check(link, NULL) == WITS_OK, "a link");
}

void wits_stream_links(wits_stream *stream, wits_mesh_links *links,
                       const wits_allocator *allocator) {
  uint32_t count = links->count;
  wits_stream_count(stream, &count, MOST_ITEMS);
  if (wits_stream_reading(stream)) links->count = 0;
  for (uint32_t i = 0; i < count && wits_stream_ok(stream); i++) {
    bool there = i < links->count || WITS_PUSH(allocator, *links, (wits_mesh_link){0});
    if (wits_stream_allocated(stream, there)) stream_link(stream, &links->items[i]);
  }
}

void wits_stream_tile_place(wits_stream *stream, int32_t *x, int32_t *y) {
  for (int i = 0; i < 2; i++) {
    int32_t *index = i ? y : x;
    int64_t wide = *index;
    wits_stream_int(stream, &wide);
    bool sound = wide >= -WITS_MAX_TILE_INDEX && wide <= WITS_MAX_TILE_INDEX;
    *index = wits_stream_require(stream, sound, "the place of a tile") ? (int32_t)wide : 0;
  }
}

static void write_number(wits_stream *stream, uint64_t number) {
  wits_stream_uint(stream, &number);
}

static void write_part(wits_stream *stream, const uint32_t *items, const uint32_t *firsts,
                       int each) {
  write_number(stream, (firsts[1] - firsts[0]) / (uint32_t)each);
  for (uint32_t i = firsts[0]; i < firsts[1]; i++) write_number(stream, items[i]);
}

static void write_shape(const wits_shape *shape, wits_stream *stream) {
  write_number(stream, shape->vertices.count);
  for (uint32_t i = 0; i < shape->vertices.count; i++) {
    wits_stream_point(stream, &shape->vertices.items[i]);
  }
  write_number(stream, shape->polygon_count);
  for (uint32_t i = 0; i < shape->polygon_count; i++) {
    write_part(stream, shape->corners.items, shape->first_corners + i, 1);
    write_part(stream, shape->detail.items, shape->first_details + i, 3);
  }
}

// Each polygon that differs, after the count of those since the last one plus 1; and then a 0.
static void write_terrains(const wits_tile *tile, const wits_terrain *usual, wits_stream *stream) {
  for (uint32_t i = 0, next = 0; i < tile->shape->polygon_count; i++) {
    wits_terrain terrain = tile->terrains[i];
    if (wits_terrain_equal(terrain, usual ? usual[i] : (wits_terrain){.cost = 1})) continue;
    write_number(stream, i - next + 1);
    wits_stream_terrain(stream, &terrain);
    next = i + 1;
  }
  write_number(stream, 0);
}

void wits_tile_write(const wits_tile *tile, const wits_tile *like, wits_stream *stream) {
  bool same_shape = like && like->shape->hash == tile->shape->hash;
  bool same_links =
      same_shape && wits_hash_links(0, &like->links) == wits_hash_links(0, &tile->links);
  write_number(stream, (uint64_t)same_shape + same_links);
  if (!same_shape) write_shape(tile->shape, stream);
  write_terrains(tile, same_shape ? like->terrains : NULL, stream);
  wits_mesh_links links = tile->links;
  if (!same_links) wits_stream_links(stream, &links, NULL);
}

typedef WITS_ARRAY(uint32_t) numbers;

typedef struct reading {
  wits_stream *stream;
  const wits_allocator *allocator;
  WITS_ARRAY(wits_vec) vertices;
  WITS_ARRAY(bool) walls;
  numbers corners, sizes, detail, detail_counts;
} reading;

static void read_part(reading *r, numbers *items, numbers *counts, uint32_t each) {
  uint32_t count = 0;
  wits_stream_count(r->stream, &count, MOST_ITEMS);
  wits_stream_allocated(r->stream, WITS_PUSH(r->allocator, *counts, count));
  for (uint32_t i = 0; i < count * each && wits_stream_ok(r->stream); i++) {
    uint32_t item = 0;
    wits_stream_bounded(r->stream, &item, UINT32_MAX);
    wits_stream_allocated(r->stream, WITS_PUSH(r->allocator, *items, item));
  }
}

static void read_lists(reading *r) {
  uint32_t count = 0;
  wits_stream_count(r->stream, &count, MOST_ITEMS);
  for (uint32_t i = 0; i < count && wits_stream_ok(r->stream); i++) {
    wits_vec vertex = {0};
    wits_stream_point(r->stream, &vertex);
    wits_stream_allocated(r->stream, WITS_PUSH(r->allocator, r->vertices, vertex));
  }
  wits_stream_count(r->stream, &count, WITS_MAX_FACES);
  for (uint32_t i = 0; i < count && wits_stream_ok(r->stream); i++) {
    read_part(r, &r->corners, &r->sizes, 1);
    read_part(r, &r->detail, &r->detail_counts, 3);
  }
  for (uint32_t i = 0; i < r->corners.count && wits_stream_ok(r->stream); i++) {
    wits_stream_allocated(r->stream, WITS_PUSH(r->allocator, r->walls, r->corners.items[i] & 1));
    r->corners.items[i] /= 2;
  }
}

static void read_shape(wits_tile *tile, wits_stream *stream, const wits_allocator *allocator) {
  reading r = {.stream = stream, .allocator = allocator};
  read_lists(&r);
  wits_faces polygons = {r.vertices.items, r.corners.items, r.sizes.items, NULL,
                         r.vertices.count, r.sizes.count};
  wits_tile_def def = {tile->x,       tile->y,        polygons,
                       r.walls.items, r.detail.items, .detail_counts = r.detail_counts.items};
  uint32_t skipped = 0;
  wits_result result =
      wits_stream_ok(stream) ? wits_tile_make(tile, &def, allocator, &skipped, NULL) : WITS_OK;
  wits_stream_allocated(stream, result != WITS_ERROR_MEMORY);
  wits_stream_require(stream, result == WITS_OK && skipped == 0, "a polygon");
  void *lists[] = {r.vertices.items, r.walls.items,  r.corners.items,
                   r.sizes.items,    r.detail.items, r.detail_counts.items};
  for (size_t i = 0; i < WITS_COUNT(lists); i++) wits_free(allocator, lists[i]);
}

static void read_terrains(wits_tile *tile, wits_stream *stream) {
  for (uint32_t next = 0, step = 0;;) {
    wits_stream_bounded(stream, &step, tile->shape->polygon_count - next);
    if (step == 0 || !wits_stream_ok(stream)) return;
    next += step;
    wits_stream_terrain(stream, &tile->terrains[next - 1]);
  }
}

void wits_tile_read(wits_tile *tile, const wits_tile *like, wits_stream *stream,
                    const wits_allocator *allocator) {
  uint32_t likeness = 0;
  wits_stream_bounded(stream, &likeness, like ? 2 : 0);
  if (like && likeness > 0) {
    wits_stream_allocated(stream, wits_tile_copy(tile, like, allocator));
  } else {
    read_shape(tile, stream, allocator);
  }
  if (!wits_stream_ok(stream)) return;
  read_terrains(tile, stream);
  if (likeness == 2) return;
  wits_stream_links(stream, &tile->links, allocator);
  for (uint32_t i = 0; i < tile->links.count; i++) {
    wits_stream_require(stream, tile->links.items[i].id == 0, "a link");
  }
}
