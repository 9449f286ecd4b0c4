// act.steer: runs steering behaviors. Most know nothing of the map, but the first that has a place
// to get to and may go round walls (pursue, follow_flow or formation) has the agent's path.
#include "move/mover.h"
#include "nav/guide.h"
#include "nodes/urges.h"

static const double MET = 1e-6;

// Where an urge is bound, and how near it must get.
typedef struct errand {
  wits_vec place;
  double within;
} errand;

static bool may_use_a_path(const wits_urge *urge) {
  return urge->kind == WITS_URGE_PURSUE || urge->kind == WITS_URGE_FLOW ||
         urge->kind == WITS_URGE_FORMATION;
}

static bool approaches(const wits_urge *urge) {
  return urge->kind == WITS_URGE_SEEK || urge->kind == WITS_URGE_ARRIVE ||
         urge->kind == WITS_URGE_PURSUE || urge->kind == WITS_URGE_FLOW;
}

// The next in depth-first order that is not left out, or NULL.
static wits_urge *after(const wits_steering *steering, wits_urge *urge) {
  wits_urge *end = steering->urges.items + steering->urges.count;
  for (urge++; urge < end && urge->weight == 0;) urge += urge->size;
  return urge < end ? urge : NULL;
}

static errand errand_of(const wits_movement *movement, wits_urge *urge) {
  wits_mark mark;
  double facing = 0;
  wits_urge_target(movement->world, urge, &mark, &facing);
  if (urge->kind != WITS_URGE_FORMATION) return (errand){mark.position, urge->settings[0]};
  if (!urge->slot) return (errand){movement->position, 0};
  wits_vec slot =
      wits_vec_add(mark.position, wits_formation_offset(&movement->motion->steering, urge, facing));
  wits_filter filter = wits_movement_filter(movement);
  urge->squeezed = !wits_map_has_room(movement->map, &filter, mark.position, slot);
  return urge->squeezed ? (errand){mark.position, urge->settings[0]} : (errand){slot, 0};
}

// A follower waits for a leader that it cannot get to, as behind a door or across a link.
static wits_move_error route(wits_movement *movement, wits_urge *urge) {
  wits_motion *motion = movement->motion;
  errand goal = errand_of(movement, urge);
  wits_filter filter = wits_movement_filter(movement);
  urge->routed = true;
  if (motion->crossing.stage || motion->work) return WITS_MOVE_FINE;
  bool by_field =
      urge->kind == WITS_URGE_FLOW &&
      wits_vec_distance(movement->position, goal.place) > goal.within + urge->settings[1];
  if (!by_field && wits_map_line_clear(movement->map, &filter, movement->position, goal.place)) {
    motion->error = WITS_MOVE_FINE;
    wits_movement_stand(movement);
    return WITS_MOVE_FINE;
  }
  bool holds = wits_movement_has_plan(movement) && wits_movement_goal_holds(movement, goal.place);
  if (!holds || !(motion->error || wits_motion_is_under_way(motion))) {
    wits_movement_head_for(movement, wits_movement_shared_goal(movement, goal.place), goal.within);
  }
  if (urge->kind != WITS_URGE_FORMATION) return motion->error;
  motion->error = WITS_MOVE_FINE;
  return WITS_MOVE_FINE;
}

static wits_move_error keep_to_the_map(wits_movement *movement, bool starting) {
  wits_steering *steering = &movement->motion->steering;
  if (starting) {
    wits_filter filter = wits_movement_filter(movement);
    wits_move_error error = wits_motion_footing(movement->world, movement->run->mind->row, &filter);
    if (error) return error;
  }
  for (wits_urge *urge = steering->urges.items; movement->map && urge;
       urge = after(steering, urge)) {
    if (may_use_a_path(urge)) return route(movement, urge);
  }
  wits_movement_stand(movement);
  return WITS_MOVE_FINE;
}

static bool faces(const wits_mover *self, wits_steer wanted) {
  return !wanted.turns || fabs(wits_wrap_angle(wanted.facing - self->facing)) <= MET;
}

// One that has no goal has met it.
static bool has_met_goal(const wits_movement *movement, const wits_urge *urge) {
  uint32_t row = movement->run->mind->row;
  wits_mover self = wits_mover_at(movement->world, row);
  double slack = MET + wits_gait_slack(wits_gait_of(movement->world, row), self.radius), facing = 0;
  wits_mark mark;
  wits_urge_target(movement->world, urge, &mark, &facing);
  double distance = wits_vec_length(wits_mover_offset(&self, mark.position));
  bool is_level = fabs(mark.position.z - self.position.z) <=
                  wits_gait_of(movement->world, row)->def.avoidance.height;
  if (approaches(urge)) {
    double stride = urge->agent ? wits_vec_length(mark.velocity) * self.dt : 0;
    return distance <= wits_greater(urge->settings[0], stride) + slack &&
           (is_level || self.flying || !movement->map) &&
           movement->motion->next + 1 >= movement->motion->path.count; // and not round a wall
  }
  wits_track track = wits_urge_track(&movement->motion->steering, urge);
  switch (urge->kind) {
  case WITS_URGE_FLEE:
  case WITS_URGE_DEPART:
  case WITS_URGE_EVADE: return distance >= urge->settings[0] - slack;
  case WITS_URGE_ALIGN: return faces(&self, wits_steer_align(facing + urge->settings[0]));
  case WITS_URGE_FACE: return faces(&self, wits_steer_face(&self, mark.position));
  case WITS_URGE_PATH: return wits_track_is_done(&self, track, urge->memory, slack);
  case WITS_URGE_LANE:
    return wits_track_is_done(&self, track, urge->memory,
                              slack + urge->settings[0] + fabs(urge->settings[1]));
  default: return urge->kind != WITS_URGE_FORMATION && urge->kind != WITS_URGE_WANDER;
  }
}

static bool has_met_goals(const wits_movement *movement) {
  const wits_steering *steering = &movement->motion->steering;
  for (wits_urge *urge = steering->urges.items; urge; urge = after(steering, urge)) {
    if (!has_met_goal(movement, urge)) return false;
  }
  return !movement->motion->crossing.stage;
}

static wits_agent_id quarry_of(const wits_steering *steering) {
  for (wits_urge *urge = steering->urges.items; urge; urge = after(steering, urge)) {
    if (approaches(urge) && urge->agent) return urge->agent;
  }
  return 0;
}

static wits_status tick(wits_run *run, const wits_node *node, bool starting) {
  wits_movement movement;
  wits_status status = wits_movement_begin(&movement, run, node);
  if (status == WITS_RUNNING) status = wits_movement_take_charge(&movement);
  if (status != WITS_RUNNING) return status;
  wits_move_error error = wits_urges_renew(&movement);
  movement.position = wits_own_position(run); // a script may have changed these two
  movement.map = wits_map_for(movement.world, run->mind->row);
  if (!error && movement.options->ends && has_met_goals(&movement))
    return wits_movement_end(&movement, WITS_MOVE_FINE);
  if (!error) error = keep_to_the_map(&movement, starting);
  if (error) return wits_movement_end(&movement, error);
  movement.motion->meets = quarry_of(&movement.motion->steering);
  movement.world->chores |= wits_steering_chores(&movement.motion->steering);
  return WITS_RUNNING;
}

const wits_kind wits_steer_kind = {
    .name = "act.steer", .parts = WITS_ACCEPTS(STEERING), WITS_MOVEMENT, .tick = tick};
