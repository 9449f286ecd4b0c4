// An agent's steering in a save.
#include "world/body.h"

enum { DEEPEST = 256 }; // more than a behavior can nest

static void walk_setting(wits_stream *stream, double *value) {
  wits_stream_finite(stream, value);
  wits_stream_require(stream, fabs(*value) <= WITS_LARGEST_SETTING, "a steering behavior");
}

static void walk_place(wits_stream *stream, wits_vec *place) {
  wits_stream_point(stream, place);
  wits_stream_require(stream, wits_is_in_reach(*place), "a steering behavior");
}

static void walk_urge(wits_stream *stream, wits_urge *urge, uint32_t points) {
  urge->kind = wits_stream_small(stream, urge->kind, WITS_URGE_LAST);
  wits_stream_bounded(stream, &urge->size, UINT16_MAX);
  walk_setting(stream, &urge->weight);
  wits_stream_uint(stream, &urge->agent);
  walk_place(stream, &urge->place);
  walk_setting(stream, &urge->settings[0]);
  walk_setting(stream, &urge->settings[1]);
  wits_stream_bounded(stream, &urge->first_point, points);
  wits_stream_bounded(stream, &urge->point_count, points - urge->first_point);
  wits_stream_bool(stream, &urge->loop);
  wits_stream_bool(stream, &urge->routed);
  wits_stream_bool(stream, &urge->squeezed);
  wits_stream_finite(stream, &urge->memory);
  wits_stream_bounded(stream, &urge->followers, WITS_MAX_AGENTS);
  wits_stream_bounded(stream, &urge->slot, urge->followers);
}

// Whether the urges from `first` to `end` are whole trees.
static bool are_trees(const wits_urge *urges, uint32_t first, uint32_t end, int depth) {
  for (; first < end; first += urges[first].size) {
    uint32_t size = urges[first].size;
    if (size == 0 || size > end - first || depth == DEEPEST) return false;
    if (!are_trees(urges, first + 1, first + size, depth + 1)) return false;
  }
  return true;
}

void wits_walk_steering(wits_walk *walk, wits_steering *steering) {
  wits_stream *stream = &walk->stream;
  const wits_allocator *allocator = &walk->runtime->allocator;
  uint32_t urges = steering->urges.count, points = steering->points.count;
  wits_stream_count(stream, &urges, UINT16_MAX);
  if (urges == 0) return;
  wits_stream_count(stream, &points, UINT32_MAX / 4);
  bool has_room = WITS_RESERVE(allocator, steering->urges, urges) &&
                  WITS_RESERVE(allocator, steering->points, points);
  if (!wits_stream_allocated(stream, has_room)) return;
  if (wits_walk_reading(walk)) memset(steering->urges.items, 0, urges * sizeof(wits_urge));
  steering->urges.count = urges;
  steering->points.count = points;
  for (uint32_t i = 0; i < points; i++) walk_place(stream, &steering->points.items[i]);
  for (uint32_t i = 0; i < urges; i++) walk_urge(stream, &steering->urges.items[i], points);
  wits_stream_require(stream, are_trees(steering->urges.items, 0, urges, 0), "a steering behavior");
}
