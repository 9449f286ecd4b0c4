#include "world/searches.h"

#include "world/world.h"

wits_motion *wits_requester(const wits_world *world, wits_request request, uint32_t *row) {
  const wits_mind *mind =
      request.place ? wits_agents_find(&world->state.agents, request.agent) : NULL;
  wits_motion *motion = mind ? world->state.agents.motions[mind->row] : NULL;
  if (!motion || motion->request != request.place) return NULL;
  if (row) *row = mind->row;
  return motion;
}

static wits_request request_of(const wits_world *world, uint32_t row, int64_t place) {
  const wits_agents *agents = &world->state.agents;
  return (wits_request){agents->ids[row], place, .priority = agents->motions[row]->priority};
}

static bool join_line(wits_world *world, uint32_t row, int64_t place) {
  wits_search_line *line = &world->state.line;
  return WITS_RESERVE(&world->runtime.allocator, line->waiting, world->state.agents.count) &&
         WITS_PUSH(&world->runtime.allocator, line->waiting, request_of(world, row, place));
}

wits_result wits_searches_request(wits_world *world, uint32_t row) {
  wits_motion *motion = world->state.agents.motions[row];
  motion->work = 0;
  if (motion->request) return WITS_OK;
  if (!join_line(world, row, world->state.line.last_place + 1)) return WITS_ERROR_MEMORY;
  motion->request = ++world->state.line.last_place;
  return WITS_OK;
}

bool wits_path_may_be_cut(const wits_world *world, uint32_t row) {
  const wits_motion *motion = world->state.agents.motions[row];
  if (!motion || !wits_motion_has_path(motion) || !world->map ||
      wits_gait_of(world, row)->def.flying)
    return false;
  const wits_search_line *line = &world->state.line;
  return motion->doubted ||
         wits_map_touched(world->map, line->revision, &motion->path.points[motion->next - 1],
                          motion->path.count - motion->next + 1, motion->query.filter.radius);
}

static void check_paths(wits_world *world) {
  const wits_agents *agents = &world->state.agents;
  for (uint32_t row = 0; row < agents->count; row++) {
    if (wits_path_may_be_cut(world, row)) wits_motion_check_path(world, row);
    if (agents->motions[row]) agents->motions[row]->doubted = false;
  }
}

static bool goes_before(wits_request a, wits_request b) {
  return a.priority != b.priority ? a.priority > b.priority : a.place < b.place;
}

// Shell's sort, since qsort may allocate.
static void sort_requests(wits_request *requests, uint32_t count) {
  uint32_t gap = 1;
  while (gap < count / 3) gap = 3 * gap + 1;
  for (; gap > 0; gap /= 3) {
    for (uint32_t i = gap; i < count; i++) {
      wits_request request = requests[i];
      uint32_t hole = i;
      for (; hole >= gap && goes_before(request, requests[hole - gap]); hole -= gap) {
        requests[hole] = requests[hole - gap];
      }
      requests[hole] = request;
    }
  }
}

// Drops what has been served or withdrawn, and puts the rest in the order of their turns.
static void tidy_line(wits_world *world) {
  wits_search_line *line = &world->state.line;
  for (uint32_t lane = 0; lane < WITS_PLAIN_LANES; lane++) {
    const wits_motion *motion = wits_requester(world, line->paused[lane], NULL);
    if (!motion || !motion->work) line->paused[lane] = (wits_request){0};
  }
  wits_request *waiting = line->waiting.items;
  uint32_t kept = 0;
  bool sorted = true;
  for (uint32_t i = 0; i < line->waiting.count; i++) {
    if (!wits_requester(world, waiting[i], NULL)) continue;
    sorted &= kept == 0 || goes_before(waiting[kept - 1], waiting[i]);
    waiting[kept++] = waiting[i];
  }
  line->waiting.count = kept;
  if (!sorted) sort_requests(waiting, kept);
}

void wits_searches_serve(wits_world *world) {
  if (!world->map && !world->air) return;
  wits_search_line *line = &world->state.line;
  uint64_t revision = world->map ? wits_map_revision(world->map) : line->revision;
  bool edited = line->revision != revision;
  bool stale = edited || line->restored;
  if (edited) wits_fields_outdate(line);
  if (stale) check_paths(world);
  line->revision = revision;
  line->restored = false;
  tidy_line(world);
  wits_lanes_work(world, stale);
}

static void walk_lane(wits_walk *walk, wits_world *world, wits_request *paused) {
  wits_motion *motion = wits_requester(world, *paused, NULL);
  uint64_t work = motion ? motion->work : 0;
  wits_stream_uint(&walk->stream, &work);
  if (work) wits_stream_uint(&walk->stream, &paused->agent);
  if (!work || !wits_walk_reading(walk)) return;
  const wits_mind *mind = wits_agents_find(&world->state.agents, paused->agent);
  motion = mind ? world->state.agents.motions[mind->row] : NULL;
  bool sound = motion && motion->request && !motion->work && work <= INT64_MAX;
  wits_stream_require(&walk->stream, sound, "a paused search");
  if (!sound) return;
  *paused = request_of(world, mind->row, motion->request);
  motion->work = work;
}

void wits_walk_searches(wits_walk *walk, wits_world *world) {
  wits_search_line *line = &world->state.line;
  const wits_agents *agents = &world->state.agents;
  wits_walk_counter(walk, &line->last_place);
  for (uint32_t lane = 0; lane < WITS_PLAIN_LANES; lane++) {
    walk_lane(walk, world, &line->paused[lane]);
  }
  wits_walk_fields(walk, world);
  if (!wits_walk_reading(walk)) return;
  line->restored = true;
  for (uint32_t row = 0; row < agents->count; row++) {
    int64_t place = agents->motions[row] ? agents->motions[row]->request : 0;
    wits_stream_require(&walk->stream, place <= line->last_place, "a path request");
    if (place) wits_stream_allocated(&walk->stream, join_line(world, row, place));
  }
}
