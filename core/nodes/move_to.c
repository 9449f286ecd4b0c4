// act.move_to: follows a path to a place, or to an agent wherever it goes.
#include "nav/guide.h"
#include "nav/plane.h"
#include "nodes/movement.h"

// Two bodies meet when they touch.
static double arrival_range(const wits_movement *movement) {
  if (!isnan(movement->range)) return wits_confine(movement->range, 0, 1e300);
  if (movement->target.type != WITS_AGENT) return 0;
  const double *radii = wits_agents_of(movement->run)->radii;
  const wits_mind *other = wits_runtime_living(movement->run->runtime, movement->target.as.agent);
  return radii[movement->run->mind->row] + radii[other->row];
}

static bool is_on_the_floor(const wits_movement *movement) {
  wits_filter filter = wits_movement_filter(movement);
  return !movement->map || wits_map_walkable(movement->map, &filter, movement->target_position);
}

static bool is_in_sight(const wits_movement *movement) {
  wits_map *map = movement->map;
  return !map || wits_map_line_clear(map, NULL, movement->position, movement->target_position);
}

// On a mesh, a place above the floor stands for the floor under it. A body that steers on the
// ground cannot climb to a place, so for it only floors differ in height.
static double distance_to(const wits_movement *movement, wits_vec place) {
  const wits_gait *gait = wits_gait_of(movement->world, movement->run->mind->row);
  wits_vec position = movement->position;
  if (movement->map) {
    position = wits_map_foothold(movement->map, NULL, position, 0);
    place = wits_map_foothold(movement->map, NULL, place, 0);
  }
  bool is_level = !gait->def.flying && !wits_gait_is_exact(gait) &&
                  fabs(place.z - position.z) <= gait->def.avoidance.height;
  return is_level ? wits_flat_distance(position, place) : wits_vec_distance(position, place);
}

static bool is_within(const wits_movement *movement, wits_vec place, double range) {
  uint32_t row = movement->run->mind->row;
  range += 2 * WITS_ARRIVED + wits_gait_slack(wits_gait_of(movement->world, row),
                                              wits_agents_of(movement->run)->radii[row]);
  return wits_flat_distance_squared(movement->position, place) <= range * range &&
         distance_to(movement, place) <= range;
}

// Near enough, and not through a wall. A target where the agent cannot stand can only be got near.
static bool has_arrived(const wits_movement *movement, double range) {
  if (!is_within(movement, movement->target_position, range)) return false;
  return is_within(movement, movement->target_position, 0) || is_in_sight(movement) ||
         !is_on_the_floor(movement);
}

// Others that come for the same place will stop beside it.
static wits_status settle(const wits_movement *movement) {
  bool is_place = movement->target.type != WITS_AGENT;
  wits_motion *motion = is_place ? wits_motion_of(movement->world, movement->run->mind->row) : NULL;
  if (motion && motion->order == movement->own->order) {
    motion->settled = true;
    motion->query.to = movement->target_position;
  }
  return wits_movement_end(movement, WITS_MOVE_FINE);
}

static wits_status head_for(wits_movement *movement, wits_vec goal, double stop_gap) {
  wits_movement_head_for(movement, goal, stop_gap);
  wits_move_error error = movement->motion->error;
  return error ? wits_movement_end(movement, error) : WITS_RUNNING;
}

// Stopping just in range of where the target was would leave the agent for ever a step behind. And
// a range shorter than the target's step is never met: reaching its last place has to do.
static wits_status chase(wits_movement *movement, double range, double drift) {
  double stride = wits_movement_stride(movement);
  bool has_caught_up = drift <= stride && is_within(movement, movement->motion->query.to, 0);
  if (has_caught_up && is_in_sight(movement)) return wits_movement_end(movement, WITS_MOVE_FINE);
  double lead = is_on_the_floor(movement) ? fmin(fmin(2 * drift, stride), range) : 0;
  return head_for(movement, wits_movement_shared_goal(movement, movement->target_position),
                  range - lead);
}

// It has walked its path to the end, the target has not moved, and still it has not arrived.
static wits_status finish(wits_movement *movement, double range) {
  const wits_motion *motion = movement->motion;
  if (motion->path.partial && movement->options->query.partial) {
    return settle(movement); // as near as it can get
  }
  bool stopped_short = motion->stop_gap == range && !motion->path.partial;
  return head_for(movement, movement->target_position, stopped_short ? 0 : range);
}

static bool is_about_to_stop(const wits_movement *movement) {
  const wits_motion *motion = movement->motion;
  return motion->next + 1 == motion->path.count && !motion->path.partial &&
         wits_vec_distance(movement->position, motion->query.to) - motion->stop_gap <
             wits_movement_stride(movement);
}

static wits_status keep_going(wits_movement *movement, double range) {
  const wits_motion *motion = movement->motion;
  wits_vec target = movement->target_position;
  if (!wits_movement_has_plan(movement)) return head_for(movement, target, range);
  bool has_moved = !wits_vec_equal(motion->query.to, target);
  bool holds = !has_moved || wits_movement_goal_holds(movement, target);
  if (holds && motion->error) return wits_movement_end(movement, motion->error);
  if (motion->work) return WITS_RUNNING; // or the search for a restless target would never end
  if (holds && wits_motion_is_under_way(motion) && !(has_moved && is_about_to_stop(movement))) {
    return WITS_RUNNING;
  }
  return has_moved ? chase(movement, range, wits_vec_distance(motion->query.to, target))
                   : finish(movement, range);
}

static wits_status tick(wits_run *run, const wits_node *node, bool starting) {
  (void)starting;
  wits_movement movement;
  wits_status status = wits_movement_begin(&movement, run, node);
  if (status != WITS_RUNNING) return status;
  double range = arrival_range(&movement);
  const wits_motion *motion = wits_agents_of(run)->motions[run->mind->row];
  if (!motion || !motion->crossing.stage) {
    if (has_arrived(&movement, range)) return settle(&movement);
    bool may_be_crowded = motion && (motion->settled || motion->hemmed_in);
    if (may_be_crowded && wits_movement_is_crowded_out(&movement, range)) return settle(&movement);
  }
  status = wits_movement_take_charge(&movement);
  if (status != WITS_RUNNING) return status;
  if (movement.target.type == WITS_AGENT) movement.motion->meets = movement.target.as.agent;
  if (node->child_count || movement.motion->crossing.held) status = wits_movement_cross(&movement);
  return status == WITS_RUNNING && !movement.motion->crossing.held ? keep_going(&movement, range)
                                                                   : status;
}

const wits_kind wits_move_to_kind = {
    .name = "act.move_to", .most_nodes = WITS_TELEPORT + 1, WITS_MOVEMENT, .tick = tick};
