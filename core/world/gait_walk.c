// In a save: the locomotion of the agents that have their own, and the pushes between agents.
#include "nav/save.h"
#include "world/body.h"

static void walk_dynamics(wits_stream *stream, wits_dynamics *dynamics) {
  dynamics->model = wits_stream_small(stream, dynamics->model, WITS_CAR);
  wits_stream_finite(stream, &dynamics->max_acceleration);
  wits_stream_finite(stream, &dynamics->max_turn_rate);
  wits_stream_finite(stream, &dynamics->max_angular_acceleration);
  wits_stream_finite(stream, &dynamics->turning_radius);
}

static void walk_avoidance(wits_stream *stream, wits_avoidance *avoidance) {
  avoidance->method = wits_stream_small(stream, avoidance->method, WITS_AVOID_ORCA);
  wits_stream_bounded(stream, &avoidance->neighbours, WITS_MAX_NEIGHBOURS);
  wits_stream_finite(stream, &avoidance->range);
  wits_stream_finite(stream, &avoidance->horizon);
  wits_stream_finite(stream, &avoidance->wall_horizon);
  wits_stream_finite(stream, &avoidance->height);
  wits_stream_int32(stream, &avoidance->priority);
  avoidance->layers = (uint16_t)wits_stream_small(stream, avoidance->layers, UINT16_MAX);
  avoidance->avoids = (uint16_t)wits_stream_small(stream, avoidance->avoids, UINT16_MAX);
}

static void walk_gait(wits_stream *stream, wits_gait *gait) {
  walk_dynamics(stream, &gait->def.dynamics);
  walk_avoidance(stream, &gait->def.avoidance);
  wits_stream_filter(stream, &gait->def.filter);
  wits_stream_bool(stream, &gait->def.flying);
  wits_stream_bool(stream, &gait->def.driven);
  wits_stream_finite(stream, &gait->spin);
  if (gait->def.driven) wits_stream_point(stream, &gait->wanted);
  if (gait->def.driven) wits_stream_finite(stream, &gait->wanted_facing);
  bool sound =
      wits_locomotion_check(&gait->def, NULL) == WITS_OK && fabs(gait->spin) <= WITS_FARTHEST;
  wits_stream_require(stream, sound, "an agent's locomotion");
}

static void walk_push(wits_stream *stream, wits_push *push) {
  wits_stream_bounded(stream, &push->origin, UINT32_MAX);
  if (!push->origin) return;
  wits_vec velocity = {push->x, push->y, 0};
  wits_stream_point(stream, &velocity);
  wits_stream_int32(stream, &push->priority);
  wits_stream_bounded(stream, &push->party, UINT32_MAX);
  wits_stream_bounded(stream, &push->hops, UINT16_MAX);
  if (!wits_stream_require(stream, wits_is_in_reach(velocity), "a push")) return;
  push->x = (float)velocity.x;
  push->y = (float)velocity.y;
}

static void walk_row(wits_stream *stream, wits_world *world, uint32_t row) {
  wits_gait **gait = &world->state.agents.gaits[row];
  bool has_gait = *gait != NULL;
  wits_stream_bool(stream, &has_gait);
  if (has_gait && !*gait)
    wits_stream_allocated(stream, (*gait = wits_slab_take(&world->gaits)) != NULL);
  if (*gait) walk_gait(stream, *gait);
  walk_push(stream, &world->state.agents.pushes[row]);
}

static bool has_state(const wits_agents *agents, uint32_t row) {
  return agents->minds[row] && (agents->gaits[row] || agents->pushes[row].origin);
}

// Each comes after the number of agents that were passed over.
void wits_walk_gaits(wits_walk *walk, wits_world *world) {
  wits_stream *stream = &walk->stream;
  const wits_agents *agents = &world->state.agents;
  uint32_t passed = 0;
  if (!wits_walk_reading(walk)) {
    for (uint32_t row = 0; row < agents->count; row++) {
      passed += agents->minds[row] && !has_state(agents, row);
      if (!has_state(agents, row)) continue;
      wits_stream_bounded(stream, &passed, UINT32_MAX);
      walk_row(stream, world, row);
      passed = 0;
    }
    return;
  }
  for (uint32_t row = 0; stream->next != stream->end && wits_stream_ok(stream); row++) {
    wits_stream_bounded(stream, &passed, WITS_MAX_AGENTS);
    row += passed;
    if (wits_stream_require(stream, row < agents->count, "an agent")) walk_row(stream, world, row);
  }
}
