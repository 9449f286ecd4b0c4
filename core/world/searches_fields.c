// The flow fields that agents with one goal share. A field spreads only as far as it has been asked
// to, and each agent takes a path from it, to follow like any other.
#include "base/vec.h"
#include "nav/guide.h"
#include "nav/kind.h"
#include "nav/save.h"
#include "world/world.h"

// Radii up to this fit the same nodes on every kind of map.
static const double SMALL = 0.5;

static bool serves(const wits_shared_field *field, const wits_filter *filter) {
  const wits_filter *own = &field->filter;
  return field->used_at && fmax(own->radius, SMALL) == fmax(filter->radius, SMALL) &&
         wits_filter_same_terrain(own, filter);
}

// One that an edit has outdated is as good as gone, although the next step has yet to drop it.
static bool lasts(const wits_world *world, const wits_shared_field *field) {
  return field->used_at &&
         (field->awaited || world->state.line.revision == wits_map_revision(world->map));
}

wits_vec wits_fields_goal_near(const wits_world *world, const wits_filter *filter, wits_vec goal,
                               double slack) {
  wits_vec nearest = goal;
  for (uint32_t i = 0; i < WITS_FIELDS; i++) {
    const wits_shared_field *field = &world->state.line.fields[i];
    double distance = wits_vec_distance(field->goal, goal);
    if (distance >= slack || !lasts(world, field) || !serves(field, filter)) continue;
    slack = distance;
    nearest = field->goal;
  }
  return nearest;
}

static bool leads_to(wits_map *map, const wits_shared_field *field, const wits_query *query) {
  return serves(field, &query->filter) && (wits_vec_equal(field->goal, query->to) ||
                                           wits_map_locate(map, &query->filter, field->goal) ==
                                               wits_map_locate(map, &query->filter, query->to));
}

// Where a partial path ends depends on its start, so it can share no field.
static bool wants_field(wits_map *map, const wits_query *query) {
  return query->algorithm == WITS_FLOW &&
         wits_map_connected(map, &query->filter, query->from, query->to);
}

uint32_t wits_fields_choose(wits_world *world, const wits_query *query) {
  if (!wants_field(world->map, query)) return WITS_FIELDS;
  wits_shared_field *fields = world->state.line.fields;
  int64_t tick = world->runtime.tick;
  uint32_t oldest = 0;
  for (uint32_t i = 0; i < WITS_FIELDS; i++) {
    if (leads_to(world->map, &fields[i], query)) {
      fields[i].used_at = tick;
      return i;
    }
    if (fields[i].used_at < fields[oldest].used_at) oldest = i;
  }
  if (fields[oldest].used_at == tick || fields[oldest].awaited) return WITS_FIELDS;
  fields[oldest] = (wits_shared_field){query->filter, query->to, query->from, .used_at = tick};
  return oldest;
}

static void load(wits_shared_field *field, wits_search *search, wits_map *map) {
  wits_query query = wits_default_query(field->rim, field->goal);
  query.algorithm = WITS_FLOW;
  query.filter = field->filter;
  wits_search_begin(search, map, &query, NULL);
  wits_search_catch_up(search, field->work);
  field->work = wits_search_work(search);
  field->loaded = true;
}

bool wits_fields_advance(wits_world *world, uint32_t index, const wits_query *query,
                         uint64_t budget) {
  wits_shared_field *field = &world->state.line.fields[index];
  wits_search *search = world->searches[WITS_PLAIN_LANES + index];
  if (!field->loaded) load(field, search, world->map);
  wits_search_follow_on(search, query);
  bool ended = wits_search_advance(search, budget);
  if (wits_search_work(search)) field->rim = query->from;
  field->work += wits_search_work(search);
  field->awaited = !ended;
  return ended;
}

void wits_fields_outdate(wits_search_line *line) {
  for (uint32_t i = 0; i < WITS_FIELDS; i++) {
    if (!line->fields[i].awaited) line->fields[i] = (wits_shared_field){0};
    line->fields[i].loaded = false;
  }
}

static void walk_field(wits_walk *walk, const wits_world *world, wits_shared_field *field) {
  wits_stream *stream = &walk->stream;
  int64_t used_at = lasts(world, field) ? field->used_at : 0;
  wits_walk_counter(walk, &used_at);
  if (!used_at) return;
  field->used_at = used_at;
  wits_stream_filter(stream, &field->filter);
  wits_stream_point(stream, &field->goal);
  wits_stream_point(stream, &field->rim);
  wits_stream_uint(stream, &field->work);
  wits_stream_bool(stream, &field->awaited);
  wits_stream_require(stream, world->map && used_at <= world->runtime.tick, "a flow field");
}

void wits_walk_fields(wits_walk *walk, wits_world *world) {
  for (uint32_t i = 0; i < WITS_FIELDS; i++) walk_field(walk, world, &world->state.line.fields[i]);
}
