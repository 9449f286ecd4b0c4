// One step's work on the line. Everything that writes to the map or chooses a lane happens first,
// on the calling thread; then each lane touches only its own search and its own requests.
#include "world/world.h"

// Setting up a search and smoothing its path cost something too.
enum { WORK_PER_REQUEST = 16, WORK_PER_POINT = 8, NO_LANE = WITS_DECIDING_LANE };

typedef struct shift {
  wits_world *world;
  bool stale;
  uint32_t dealt;                  // requests, from the head of the line
  uint32_t rota[WITS_PLAIN_LANES]; // the order in which plain lanes are dealt to
  uint32_t turns;                  // that the rota has had
  bool busy[NO_LANE];
  uint32_t lanes[NO_LANE], lane_count; // those that are busy
} shift;

static wits_map *map_of(const wits_world *world, wits_request request) {
  return wits_map_for(world, wits_agents_find(&world->state.agents, request.agent)->row);
}

// Gives the work that the path has cost, apart from the search.
static uint64_t deliver(wits_search *search, wits_motion *motion) {
  wits_motion_take_path(motion, wits_search_result(search, &motion->path, NULL));
  return WORK_PER_REQUEST + (uint64_t)WORK_PER_POINT * motion->path.count;
}

// These two give the work that they did.
static uint64_t search_alone(const shift *work, wits_request request, wits_motion *motion,
                             uint64_t budget) {
  wits_world *world = work->world;
  wits_search *search = world->searches[request.lane];
  uint64_t before = motion->work;
  if (!before || work->stale) {
    wits_search_begin(search, map_of(world, request), &motion->query, NULL);
    wits_search_catch_up(search, before);
    before = before ? wits_search_work(search) : 0;
  }
  bool ended = wits_search_advance(search, budget);
  motion->work = wits_search_work(search);
  uint64_t spent = motion->work - before;
  world->state.line.paused[request.lane] = ended ? (wits_request){0} : request;
  return ended ? spent + deliver(search, motion) : budget;
}

static uint64_t search_by_field(const shift *work, wits_request request, wits_motion *motion,
                                uint64_t budget) {
  wits_search *search = work->world->searches[request.lane];
  uint32_t field = request.lane - WITS_PLAIN_LANES;
  if (!wits_fields_advance(work->world, field, &motion->query, budget)) return budget;
  return wits_search_work(search) + deliver(search, motion);
}

// Gives what is left of the budget.
static uint64_t pursue(const shift *work, wits_request request, uint64_t budget) {
  wits_motion *motion = wits_requester(work->world, request, NULL);
  if (!motion) return budget;
  uint64_t spent = request.lane < WITS_PLAIN_LANES ? search_alone(work, request, motion, budget)
                                                   : search_by_field(work, request, motion, budget);
  return spent < budget ? budget - spent : 0;
}

// An agent stands still while its search is paused, so none is begun with the last of the share.
static void work_lane(const shift *work, uint32_t lane) {
  const wits_search_line *line = &work->world->state.line;
  uint64_t share = (work->world->path_budget + work->lane_count - 1) / work->lane_count;
  uint64_t budget = share;
  if (lane < WITS_PLAIN_LANES) budget = pursue(work, line->paused[lane], budget);
  for (uint32_t i = 0; i < work->dealt && budget > share / 8; i++) {
    wits_request request = line->waiting.items[i];
    if (request.lane == lane) budget = pursue(work, request, budget);
  }
}

static void work_lanes(void *data, uint32_t first, uint32_t end, uint32_t worker) {
  (void)worker;
  const shift *work = data;
  for (uint32_t turn = first; turn < end; turn++) work_lane(work, work->lanes[turn]);
}

// Builds what the search needs of the map now, since on the workers it may only read it.
static bool prepare_map(wits_map *map, wits_motion *motion) {
  wits_result result = wits_map_update(map, &motion->query, NULL);
  if (result != WITS_OK) wits_motion_take_path(motion, result);
  return result == WITS_OK;
}

static int64_t claim_on(const wits_search_line *line, uint32_t lane) {
  return line->paused[lane].place ? line->paused[lane].priority : INT64_MIN;
}

// Free lanes come first, and then those whose searches matter least. Equals take turns from step to
// step, so that all have grown their memory early in the game.
static void draw_up_rota(shift *work) {
  const wits_search_line *line = &work->world->state.line;
  for (uint32_t count = 0; count < WITS_PLAIN_LANES; count++) {
    uint32_t lane = (uint32_t)((work->world->runtime.tick + count) % WITS_PLAIN_LANES);
    uint32_t at = count;
    for (; at > 0 && claim_on(line, lane) < claim_on(line, work->rota[at - 1]); at--) {
      work->rota[at] = work->rota[at - 1];
    }
    work->rota[at] = lane;
  }
}

// A search of lower priority that is paused there goes back to waiting.
static uint32_t take_plain_lane(shift *work, wits_request request) {
  uint32_t lane = work->rota[work->turns++ % WITS_PLAIN_LANES];
  wits_request *paused = &work->world->state.line.paused[lane];
  wits_motion *rival = wits_requester(work->world, *paused, NULL);
  if (rival && paused->priority < request.priority) {
    rival->work = 0;
    *paused = (wits_request){0};
  }
  return lane;
}

static uint32_t choose_lane(shift *work, wits_request request) {
  wits_world *world = work->world;
  uint32_t row = 0;
  wits_motion *motion = wits_requester(world, request, &row);
  if (!motion || motion->work || wits_motion_is_astray(world, row)) return NO_LANE;
  wits_map *map = wits_map_for(world, row);
  motion->query.from = wits_motion_origin(world, row, &motion->query.filter);
  uint32_t field = map == world->map ? wits_fields_choose(world, &motion->query) : WITS_FIELDS;
  if (field == WITS_FIELDS && motion->query.algorithm == WITS_FLOW) {
    motion->query.algorithm = WITS_FASTEST;
  }
  if (!prepare_map(map, motion)) return NO_LANE;
  return field < WITS_FIELDS ? WITS_PLAIN_LANES + field : take_plain_lane(work, request);
}

static void put_to_work(shift *work, uint32_t lane) {
  if (lane == NO_LANE || work->busy[lane]) return;
  work->busy[lane] = true;
  work->lanes[work->lane_count++] = lane;
}

static void resume_paused(shift *work) {
  wits_request *paused = work->world->state.line.paused;
  for (uint32_t lane = 0; lane < WITS_PLAIN_LANES; lane++) {
    wits_motion *motion = wits_requester(work->world, paused[lane], NULL);
    paused[lane].lane = lane;
    if (motion && prepare_map(map_of(work->world, paused[lane]), motion)) put_to_work(work, lane);
  }
}

// No more are dealt than the budget could serve.
static void deal(shift *work) {
  wits_search_line *line = &work->world->state.line;
  uint32_t room = work->world->path_budget / (2 * WORK_PER_REQUEST) + WITS_LANES;
  for (; work->dealt < line->waiting.count && room > 0; work->dealt++) {
    wits_request *request = &line->waiting.items[work->dealt];
    request->lane = choose_lane(work, *request);
    put_to_work(work, request->lane);
    room -= request->lane != NO_LANE;
  }
}

void wits_lanes_work(wits_world *world, bool stale) {
  shift work = {.world = world, .stale = stale};
  draw_up_rota(&work);
  deal(&work);
  resume_paused(&work);
  for (uint32_t i = 0; i < WITS_FIELDS; i++) world->state.line.fields[i].awaited = false;
  if (work.lane_count) wits_tasks_run(&world->tasks, work_lanes, &work, work.lane_count, 1);
}
