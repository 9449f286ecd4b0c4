// Edits are read into a whole new body, so that applying them is a swap that cannot fail.
#include "nav/save.h"

#include <math.h>

#include "base/memory.h"
#include "nav/kind.h"

struct wits_map_edits {
  wits_allocator allocator;
  wits_map *edited; // NULL if the map is like that already
};

void wits_map_write_edits(const wits_map *map, wits_stream *stream) {
  uint64_t original = map->original_hash;
  bool prepared = wits_map_prepared_size(map) > 0;
  wits_stream_word(stream, &original);
  wits_stream_bool(stream, &prepared);
  if (map->kind->write_edits) map->kind->write_edits(map->body, stream);
}

static wits_map *read_edited(const wits_map *map, wits_stream *stream, bool prepared) {
  void *body = map->kind->read_edits ? map->kind->read_edits(map->body, stream) : NULL;
  if (!body) return NULL;
  bool same_content = map->kind->hash(body) == map->kind->hash(map->body);
  if (same_content && prepared == (wits_map_prepared_size(map) > 0)) {
    map->kind->destroy(body);
    return NULL;
  }
  wits_names names = {0};
  wits_map *edited = NULL;
  wits_result result = wits_map_create(map->kind, body, &names, map->allocator, &edited, NULL);
  if (result == WITS_OK && prepared) result = wits_map_prepare(edited, NULL);
  wits_stream_allocated(stream, result == WITS_OK);
  return edited;
}

wits_map_edits *wits_map_read_edits(const wits_map *map, wits_stream *stream) {
  uint64_t original = 0;
  bool prepared = false;
  wits_stream_word(stream, &original);
  wits_stream_bool(stream, &prepared);
  if (original != map->original_hash) {
    wits_stream_fail(stream, WITS_ERROR_MISMATCH, "it was saved on another map");
  }
  if (!wits_stream_ok(stream)) return NULL;
  wits_map_edits *edits = wits_allocate(&map->allocator, 1, sizeof *edits);
  if (!edits) {
    wits_stream_allocated(stream, false);
    return NULL;
  }
  *edits = (wits_map_edits){map->allocator, read_edited(map, stream, prepared)};
  if (wits_stream_ok(stream)) return edits;
  wits_map_discard_edits(edits);
  return NULL;
}

void wits_map_apply_edits(wits_map *map, wits_map_edits *edits) {
  if (edits->edited) {
    void *body = edits->edited->body;
    edits->edited->body = map->body;
    map->body = body;
    wits_cache_free_all(&map->caches, &map->allocator);
    // The new body's layers bear revisions of the map that it came from, which must all look old.
    if (map->revision < edits->edited->revision) map->revision = edits->edited->revision;
    wits_journal_forget(map);
  }
  wits_map_discard_edits(edits);
}

void wits_map_discard_edits(wits_map_edits *edits) {
  if (!edits) return;
  wits_allocator allocator = edits->allocator;
  wits_map_release(edits->edited);
  wits_free(&allocator, edits);
}

void wits_stream_filter(wits_stream *stream, wits_filter *filter) {
  if (wits_stream_reading(stream)) *filter = (wits_filter){0};
  wits_stream_finite(stream, &filter->radius);
  filter->avoid = (uint16_t)wits_stream_small(stream, filter->avoid, UINT16_MAX);
  filter->require = (uint16_t)wits_stream_small(stream, filter->require, UINT16_MAX);
  uint32_t count = WITS_AREA_COUNT;
  while (count > 0 && filter->area_costs[count - 1] == 0) count--;
  count = wits_stream_small(stream, count, WITS_AREA_COUNT);
  for (uint32_t area = 0; area < count; area++) wits_stream_real(stream, &filter->area_costs[area]);
}

void wits_stream_query(wits_stream *stream, wits_query *query) {
  if (wits_stream_reading(stream)) *query = (wits_query){0};
  wits_stream_point(stream, &query->from);
  wits_stream_point(stream, &query->to);
  wits_stream_filter(stream, &query->filter);
  query->algorithm = wits_stream_small(stream, query->algorithm, WITS_POLYANYA);
  query->heuristic = wits_stream_small(stream, query->heuristic, WITS_CLUSTER);
  query->cluster_cost = wits_stream_small(stream, query->cluster_cost, WITS_CLUSTER_AVERAGE);
  wits_stream_finite(stream, &query->weight);
  wits_stream_finite(stream, &query->cluster_size);
  wits_stream_uint(stream, &query->work_limit);
  wits_stream_bounded(stream, &query->node_limit, UINT32_MAX);
  wits_stream_bool(stream, &query->smooth);
  wits_stream_bool(stream, &query->exact_ends);
  wits_stream_bool(stream, &query->partial);
  wits_stream_bool(stream, &query->trace);
  wits_stream_bool(stream, &query->sparse);
}
