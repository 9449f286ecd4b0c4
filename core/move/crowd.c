// One step of avoidance. Whatever an agent's method, its velocity first keeps to limits that
// standing still always meets: it closes at most half of the gap to each neighbour, and none of the
// last of the gap to a wall. So no jam, however dense, presses agents into each other or through a
// wall (Zhou et al., "Fast, on-line collision avoidance using buffered Voronoi cells", 2017).
#include <wits/crowd.h>

#include "base/numerics.h"
#include "move/encounter.h"
#include "move/setting.h"
#include "nav/walls.h"

enum { AGENTS_PER_TASK = 64 };

static const float GIVE = 0.05F;       // the part of two radii by which agents may squeeze
static const float ONE_SPOT = 1e-4F;   // nearer than this, two agents have no line between them
static const float LEAST_SHARE = 0.1F; // of one that has the right of way
static const double FASTEST = 1e6;     // so that the squares of squares of floats stay finite

struct wits_crowd {
  wits_roster roster;
};

typedef struct job {
  wits_roster *roster;
  const wits_crowd_step *step;
} job;

wits_avoidance wits_default_avoidance(void) {
  return (wits_avoidance){.method = WITS_AVOID_ORCA,
                          .neighbours = 6,
                          .horizon = 1,
                          .wall_horizon = 0.1,
                          .height = 2,
                          .layers = 1,
                          .avoids = UINT16_MAX};
}

wits_result wits_avoidance_check(const wits_avoidance *avoidance, wits_error *error) {
  if ((unsigned)avoidance->method > WITS_AVOID_ORCA) {
    return WITS_FAIL(error, WITS_ERROR_ARGUMENT, "method is not a wits_avoid_method");
  }
  if (avoidance->neighbours > WITS_MAX_NEIGHBOURS) {
    return WITS_FAIL(error, WITS_ERROR_ARGUMENT, "neighbours must be at most %d",
                     WITS_MAX_NEIGHBOURS);
  }
  WITS_TRY(wits_setting_check("range", avoidance->range, 0, error));
  WITS_TRY(wits_setting_check("horizon", avoidance->horizon, 0, error));
  WITS_TRY(wits_setting_check("wall_horizon", avoidance->wall_horizon, 0, error));
  return wits_setting_check("height", avoidance->height, 0, error);
}

wits_result wits_crowd_create(wits_allocator allocator, wits_crowd **crowd, wits_error *error) {
  *crowd = wits_allocate(&allocator, 1, sizeof **crowd);
  if (!*crowd) return WITS_FAIL_MEMORY(error);
  (*crowd)->roster.allocator = allocator;
  return WITS_OK;
}

void wits_crowd_destroy(wits_crowd *crowd) {
  if (!crowd) return;
  wits_allocator allocator = crowd->roster.allocator;
  wits_roster_free(&crowd->roster);
  wits_free(&allocator, crowd);
}

// Agents on one spot act as if they stood on a tiny ring, so each has a way out that is its own.
static wits_flat place_on_ring(const wits_member *member) {
  static const double GOLDEN_ANGLE = 2.399963229728653;
  double angle = (member->id % 65536) * GOLDEN_ANGLE;
  return (wits_flat){(float)wits_cos(angle) * ONE_SPOT, (float)wits_sin(angle) * ONE_SPOT};
}

static wits_flat offset_between(const wits_roster *roster, const wits_spot *from,
                                const wits_spot *to) {
  wits_flat offset = {(float)(to->x - from->x), (float)(to->y - from->y)};
  if (wits_flat_dot(offset, offset) > ONE_SPOT * ONE_SPOT) return offset;
  const wits_member *members = roster->members.items;
  offset = wits_flat_sub(place_on_ring(&members[to->index]), place_on_ring(&members[from->index]));
  offset.x += from->index < to->index ? 1e-9F : -1e-9F;
  return offset;
}

// One that gives way expects the other to go where it wants to, and not only where it can.
static void note_neighbour(const wits_member *self, const wits_member *other, wits_flat offset,
                           wits_encounter *seen) {
  bool mutual =
      (other->avoids & self->layers) && other->meets != self->id && !wits_member_is_idle(other);
  bool gives_way = !mutual || self->priority < other->priority;
  wits_flat expected = mutual && gives_way ? other->wanted : other->velocity;
  uint32_t i = seen->count;
  seen->members[i] = other;
  seen->x[i] = offset.x;
  seen->y[i] = offset.y;
  seen->vx[i] = expected.x;
  seen->vy[i] = expected.y;
  seen->touch[i] = self->radius + other->radius;
  seen->share[i] = gives_way ? 1 : self->priority > other->priority ? LEAST_SHARE : 0.5F;
  seen->count += other->id != self->meets;
}

static void look_round(const job *work, uint32_t slot, const wits_crowd_agent *agent,
                       wits_encounter *seen) {
  wits_roster *roster = work->roster;
  const wits_avoidance *avoidance = agent->avoidance;
  const wits_spot *spots = roster->spots.items;
  const wits_member *self = &roster->members.items[spots[slot].index];
  double dt = work->step->dt;
  double horizon = wits_greater(avoidance->horizon, 2 * dt);
  seen->velocity = self->velocity;
  seen->wanted = self->wanted;
  seen->max_speed = (float)wits_lesser(agent->max_speed, FASTEST);
  seen->dt = (float)dt;
  seen->horizon =
      (float)(agent->time_left > 0 ? wits_confine(agent->time_left, dt, horizon) : horizon);
  seen->count = 0;
  float range = avoidance->range > 0 ? (float)avoidance->range
                                     : self->radius + roster->census.largest_radius +
                                           seen->max_speed * (float)horizon;
  uint32_t near[WITS_MAX_NEIGHBOURS];
  uint32_t count = wits_roster_nearest(roster, slot, avoidance->neighbours, range, near);
  for (uint32_t i = 0; i < count; i++) {
    const wits_spot *other = &spots[near[i]];
    note_neighbour(self, &roster->members.items[other->index],
                   offset_between(roster, &spots[slot], other), seen);
  }
}

// A body that needs room to brake plans on half of its braking, since it may be turning too.
static void limit_by_contact(const wits_encounter *seen, float braking, wits_limits *limits) {
  float reach =
      2 * seen->max_speed * (braking > 0 ? seen->dt + seen->max_speed / braking : seen->dt);
  for (uint32_t i = 0; i < seen->count; i++) {
    wits_flat offset = {seen->x[i], seen->y[i]};
    float closest = seen->touch[i] * (1 - GIVE);
    float squared = wits_flat_dot(offset, offset);
    if (squared >= (closest + reach) * (closest + reach)) continue;
    float distance = sqrtf(squared);
    wits_flat towards = wits_flat_scale(offset, 1 / distance);
    float half_gap = wits_greaterf(distance - closest, 0) / 2;
    float most = half_gap / seen->dt;
    if (braking > 0) {
      float receding = wits_greaterf(wits_flat_dot(towards, seen->members[i]->velocity), 0);
      most = wits_lesserf(most, sqrtf(braking * half_gap + receding * receding / 2));
    }
    wits_limits_add(limits, towards, most, seen->max_speed);
  }
}

static void limit_by_walls(const wits_crowd_step *step, uint32_t index, float max_speed,
                           wits_limits *limits) {
  if (!step->find_walls) return;
  const wits_crowd_agent *agent = &step->agents[index];
  double horizon = wits_greater(agent->avoidance->wall_horizon, step->dt);
  wits_wall walls[WITS_MAX_WALLS];
  wits_fence fences[WITS_MAX_WALLS];
  uint32_t count = step->find_walls(step->context, index, max_speed * horizon, walls);
  count = wits_fences_of(walls, count, agent->position, fences);
  for (uint32_t i = 0; i < count; i++) {
    wits_limits_add(limits, (wits_flat){(float)fences[i].x, (float)fences[i].y},
                    (float)(fences[i].room / horizon), max_speed);
  }
}

// What its method makes of the neighbours: limits, and a velocity to aim for. False if they leave
// it free to go as it wants.
static bool heed_neighbours(const wits_crowd_agent *agent, wits_encounter *seen,
                            wits_limits *limits, wits_flat *aim) {
  wits_avoid_method method = agent->avoidance->method;
  limit_by_contact(seen, (float)agent->braking, limits);
  if (method == WITS_AVOID_ORCA) wits_orca_limit(seen, limits);
  *aim = seen->wanted;
  bool hindered = wits_limits_first_broken(limits, *aim) < limits->count;
  if (!hindered && (method == WITS_AVOID_ORCA || !wits_foresees_touch(seen))) return false;
  *aim = seen->wanted = wits_bear_aside(agent, seen);
  if (method == WITS_AVOID_RVO) *aim = wits_rvo_choose(seen);
  if (method == WITS_AVOID_FORCE) *aim = wits_force_choose(seen);
  if (method != WITS_AVOID_ORCA) *aim = wits_part_from_others(seen, *aim);
  return true;
}

// Walls are looked up only for an agent that leaves the way that it knows to be clear.
static void choose(const job *work, uint32_t slot, uint32_t index) {
  wits_crowd_agent *agent = &work->step->agents[index];
  const wits_member *self = &work->roster->members.items[index];
  wits_encounter seen; // these are too large to clear
  wits_limits limits, walls;
  wits_flat aim;
  limits.count = walls.count = 0;
  look_round(work, slot, agent, &seen);
  for (uint32_t i = 0; i < seen.count; i++)
    agent->sees_idle |= seen.members[i]->wanted.x == 0 && seen.members[i]->wanted.y == 0;
  if (work->roster->census.pushing) agent->push = wits_make_way(agent, &seen);
  if (seen.wanted.x == 0 && seen.wanted.y == 0) return;
  bool knows_walls = agent->push.origin || !agent->way_is_clear;
  if (knows_walls) limit_by_walls(work->step, index, seen.max_speed, &walls);
  if (agent->push.origin && walls.count) wits_make_way_along(&walls, &agent->push, &seen);
  bool hindered = heed_neighbours(agent, &seen, &limits, &aim);
  if (hindered && !knows_walls) limit_by_walls(work->step, index, seen.max_speed, &walls);
  hindered |= wits_limits_first_broken(&walls, aim) < walls.count;
  if (walls.count) wits_limits_join(&walls, &limits);
  if (hindered) aim = wits_limits_solve(walls.count ? &walls : &limits, aim, seen.max_speed);
  if (aim.x == self->wanted.x && aim.y == self->wanted.y) return; // it keeps its doubles
  bool is_sound = isfinite(aim.x) && isfinite(aim.y);
  if (is_sound) agent->chosen = (wits_vec){aim.x, aim.y, agent->wanted.z};
}

// In the order of the input, since an agent's own data is larger than that of its neighbours.
static void choose_for_some(void *data, uint32_t first, uint32_t end, uint32_t worker) {
  (void)worker;
  const job *work = data;
  const wits_roster *roster = work->roster;
  for (uint32_t index = first; index < end; index++) {
    uint32_t slot = roster->unsorted.items[index].index;
    if (slot == WITS_LEFT_OUT) continue;
    wits_crowd_fetch_ahead(work->step->agents, index, end);
    const wits_member *member = &roster->members.items[index];
    wits_crowd_agent *agent = &work->step->agents[index];
    agent->chosen = agent->wanted;
    agent->push = (wits_push){0};
    agent->sees_idle = false;
    if (member->avoids && (roster->census.pushing || !wits_member_is_idle(member))) {
      choose(work, slot, index);
    }
  }
}

wits_result wits_crowd_avoid(wits_crowd *crowd, const wits_crowd_step *step, wits_error *error) {
  if (!(step->dt > 0)) return WITS_FAIL(error, WITS_ERROR_ARGUMENT, "dt must be more than 0");
  if (!wits_roster_fill(&crowd->roster, step)) return WITS_FAIL_MEMORY(error);
  job work = {&crowd->roster, step};
  wits_tasks_run(&step->tasks, choose_for_some, &work, step->count, AGENTS_PER_TASK);
  return WITS_OK;
}
