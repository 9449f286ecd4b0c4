// The binary form of a map (docs/maps.md): mark, version, kind, names, body, checksum.
#include <string.h>

#include "base/error.h"
#include "nav/frame.h"
#include "nav/graph/graph.h"
#include "nav/grid/grid.h"
#include "nav/mesh/mesh.h"
#include "nav/octree/octree.h"

enum { VERSION = 1, NAME_COUNT = WITS_FLAG_COUNT + WITS_AREA_COUNT };

static const char MARK[] = "\x89WITSMAP";
// Files hold a kind's place in this list, so new kinds go at the end.
static const wits_map_kind *const KINDS[] = {&wits_grid_kind, &wits_graph_kind, &wits_mesh_kind,
                                             &wits_octree_kind};

wits_result wits_map_serialize(const wits_map *map, wits_buffer *output, wits_error *error) {
  size_t start = output->size;
  wits_stream stream = wits_frame_open(output, MARK, VERSION);
  uint64_t kind = 0;
  while (kind + 1 < WITS_COUNT(KINDS) && KINDS[kind] != map->kind) kind++;
  wits_stream_uint(&stream, &kind);
  for (int i = 0; i < NAME_COUNT; i++) {
    const char *name = map->names[i];
    size_t length = strlen(name);
    wits_stream_bytes(&stream, &name, &length);
  }
  map->kind->write(map->body, &stream);
  return wits_frame_close(output, start, error);
}

bool wits_map_is_serialized(const void *bytes, size_t size) {
  return wits_frame_has_mark(bytes, size, MARK);
}

static const wits_map_kind *read_kind(wits_stream *stream) {
  uint32_t kind = 0;
  wits_stream_bounded(stream, &kind, UINT32_MAX);
  if (kind < WITS_COUNT(KINDS)) return KINDS[kind];
  wits_stream_fail(stream, WITS_ERROR_FORMAT, "the map was written by a newer Wits (kind %u)",
                   kind);
  return NULL;
}

static wits_names read_names(wits_stream *stream, char storage[NAME_COUNT][WITS_NAME_SIZE]) {
  wits_names names = {0};
  for (int i = 0; i < NAME_COUNT; i++) {
    const char *name = NULL;
    size_t length = 0;
    wits_stream_bytes(stream, &name, &length);
    if (!wits_stream_require(stream, length < WITS_NAME_SIZE, "a name")) break;
    memcpy(storage[i], name, length);
    storage[i][length] = '\0';
    *(i < WITS_FLAG_COUNT ? &names.flags[i] : &names.areas[i - WITS_FLAG_COUNT]) = storage[i];
  }
  return names;
}

wits_result wits_map_deserialize(const void *bytes, size_t size, wits_allocator allocator,
                                 wits_map **map, wits_error *error) {
  wits_stream stream = wits_frame_read(bytes, size, MARK, VERSION, "map");
  const wits_map_kind *kind = read_kind(&stream);
  char storage[NAME_COUNT][WITS_NAME_SIZE];
  wits_names names = read_names(&stream, storage);
  void *body = kind && wits_stream_ok(&stream) ? kind->read(&stream, allocator) : NULL;
  if (body && wits_stream_require(&stream, stream.next == stream.end, "its length")) {
    return wits_map_create(kind, body, &names, allocator, map, error);
  }
  if (body) kind->destroy(body);
  wits_error_set(error, stream.error.code, "%s", stream.error.message);
  return stream.error.code;
}
