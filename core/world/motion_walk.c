// An agent's movement in a save.
#include "nav/save.h"
#include "world/body.h"

// From the start of the current leg on, which is all that the future depends on.
static void walk_path(wits_stream *stream, wits_motion *motion) {
  wits_path *path = &motion->path;
  uint32_t first = motion->next ? motion->next - 1 : 0;
  uint32_t count = path->count - first;
  wits_stream_count(stream, &count, UINT32_MAX / 4);
  if (wits_stream_reading(stream) && count) {
    bool grown = count <= path->capacity || wits_grow(&path->allocator, &path->points,
                                                      &path->capacity, count, sizeof(wits_vec));
    if (!wits_stream_allocated(stream, grown)) return;
    path->count = count;
    motion->next = 1;
  }
  for (uint32_t i = 0; i < count; i++) wits_stream_point(stream, &path->points[first + i]);
  wits_stream_bool(stream, &path->partial);
  wits_stream_bool(stream, &motion->turning);
}

static void walk_course(wits_walk *walk, wits_motion *motion) {
  wits_stream *stream = &walk->stream;
  wits_stream_uint(stream, &motion->meets);
  wits_stream_bool(stream, &motion->outdated);
  wits_stream_bool(stream, &motion->strayed);
  wits_stream_real(stream, &motion->least_left);
  wits_stream_finite(stream, &motion->stalled);
  wits_stream_real(stream, &motion->patience);
  wits_stream_finite(stream, &motion->insisting);
  wits_stream_bool(stream, &motion->hemmed_in);
  wits_stream_bounded(stream, &motion->taken_links, UINT8_MAX);
  wits_walk_steering(walk, &motion->steering);
}

static void walk_order(wits_walk *walk, const wits_map *map, wits_motion *motion) {
  wits_stream *stream = &walk->stream;
  wits_stream_real(stream, &motion->speed);
  wits_stream_finite(stream, &motion->stop_gap);
  wits_stream_query(stream, &motion->query);
  wits_stream_int32(stream, &motion->priority);
  walk_path(stream, motion);
  wits_walk_counter(walk, &motion->request);
  walk_course(walk, motion);
  if (!wits_walk_reading(walk)) return;
  motion->unowned = true;
  wits_stream_require(stream, motion->speed >= 0 && motion->stop_gap >= 0, "a movement");
  wits_stream_require(stream, !motion->request || map, "a path request");
}

static void walk_crossing(wits_stream *stream, wits_crossing *crossing) {
  crossing->kind = wits_stream_small(stream, crossing->kind, WITS_TELEPORT);
  wits_stream_bool(stream, &crossing->held);
  wits_stream_bool(stream, &crossing->left_floor);
  wits_stream_point(stream, &crossing->from);
  wits_stream_point(stream, &crossing->to);
  wits_stream_finite(stream, &crossing->speed);
  wits_stream_require(stream, crossing->speed >= 0 && wits_is_in_reach(crossing->to), "a link");
}

void wits_walk_motion(wits_walk *walk, wits_world *world, uint32_t row) {
  wits_motion *motion = world->state.agents.motions[row];
  int64_t order = motion ? motion->order : 0;
  uint32_t error = motion ? motion->error : WITS_MOVE_FINE;
  wits_walk_counter(walk, &order);
  wits_stream_bounded(&walk->stream, &error, WITS_MOVE_LAST_ERROR);
  bool settled = motion && motion->settled;
  uint32_t stage = motion ? motion->crossing.stage : WITS_ON_FOOT;
  wits_stream_bool(&walk->stream, &settled);
  wits_stream_bounded(&walk->stream, &stage, WITS_UNDER_WAY);
  if (!order && !error && !settled && !stage) return;
  motion = wits_motion_of(world, row);
  if (!motion) {
    wits_stream_allocated(&walk->stream, false);
    return;
  }
  motion->order = order;
  motion->error = error;
  motion->settled = settled;
  motion->crossing.stage = stage;
  if (settled) wits_stream_point(&walk->stream, &motion->query.to);
  if (stage) walk_crossing(&walk->stream, &motion->crossing);
  if (!order) return;
  bool doubted = !wits_walk_reading(walk) && wits_path_may_be_cut(world, row);
  wits_stream_bool(&walk->stream, &doubted);
  if (wits_walk_reading(walk)) motion->doubted = doubted;
  walk_order(walk, wits_map_for(world, row), motion);
}
