#include "world/body.h"

#include "base/error.h"
#include "base/vec.h"

bool wits_is_in_reach(wits_vec position) {
  return fabs(position.x) <= WITS_FARTHEST && fabs(position.y) <= WITS_FARTHEST &&
         fabs(position.z) <= WITS_FARTHEST;
}

static wits_result check_size(const char *name, double size, wits_error *error) {
  if (size >= 0 && size <= WITS_FARTHEST) return WITS_OK;
  return WITS_FAIL(error, WITS_ERROR_ARGUMENT, "%s must be from 0 to %g, not %g", name,
                   WITS_FARTHEST, size);
}

wits_result wits_body_check(const wits_body *body, wits_error *error) {
  if (!wits_is_in_reach(body->position)) {
    return WITS_FAIL(error, WITS_ERROR_ARGUMENT, "position must lie within %g of the origin",
                     WITS_FARTHEST);
  }
  if (!isfinite(body->facing))
    return WITS_FAIL(error, WITS_ERROR_ARGUMENT, "facing must be finite");
  WITS_TRY(check_size("radius", body->radius, error));
  return check_size("max_speed", body->max_speed, error);
}

wits_body wits_body_at(const wits_world *world, uint32_t row) {
  const wits_agents *agents = &world->state.agents;
  return (wits_body){agents->positions[row], agents->velocities[row], agents->facings[row],
                     agents->radii[row], agents->max_speeds[row]};
}

void wits_body_put(wits_world *world, uint32_t row, const wits_body *body) {
  wits_agents *agents = &world->state.agents;
  agents->positions[row] = body->position;
  agents->facings[row] = body->facing;
  agents->radii[row] = body->radius;
  agents->max_speeds[row] = body->max_speed;
}

wits_result wits_agent_get_body(const wits_world *world, wits_agent_id agent, wits_body *body,
                                wits_error *error) {
  wits_mind *mind = NULL;
  WITS_TRY(wits_world_mind(world, agent, &mind, error));
  *body = wits_body_at(world, mind->row);
  return WITS_OK;
}

wits_result wits_agent_set_body(wits_world *world, wits_agent_id agent, const wits_body *body,
                                wits_error *error) {
  wits_mind *mind = NULL;
  WITS_TRY(wits_world_mind(world, agent, &mind, error));
  WITS_TRY(wits_body_check(body, error));
  wits_body before = wits_body_at(world, mind->row);
  bool moved = !wits_vec_equal(before.position, body->position);
  wits_body_put(world, mind->row, body);
  if (moved) world->neighbours_fresh = false;
  if (before.radius != body->radius) world->chores |= WITS_CHORE_VIEWS;
  if (moved || before.radius != body->radius) wits_motion_start_over(world, mind->row, moved);
  return WITS_OK;
}
