// Off-mesh links. An agent that has left the floor gets to the far end whatever its behavior does
// meanwhile, and any path that it asks for starts there.
#include "move/mover.h"
#include "world/travel.h"

void wits_crossing_consider(wits_traveller *t, double speed) {
  wits_motion *motion = t->motion;
  if (!motion->turning || !wits_motion_has_path(motion) || speed == 0) return;
  const wits_vec *leg = &motion->path.points[motion->next - 1];
  const wits_mesh_link *link = wits_stance_link(&t->stance, leg);
  if (!link) return;
  bool held = motion->taken_links >> link->kind & 1;
  motion->crossing = (wits_crossing){
      held ? WITS_WAITING : WITS_UNDER_WAY, link->kind, held, false, leg[0], leg[1], speed};
  motion->next++;
  motion->strayed = false;
  motion->stalled = motion->insisting = 0;
}

void wits_crossing_plan(wits_traveller *t) {
  const wits_crossing *crossing = &t->motion->crossing;
  wits_vec position = t->world->state.agents.positions[t->row];
  wits_vec left = wits_vec_sub(crossing->to, position);
  double length = crossing->speed * t->world->runtime.dt;
  bool ends = crossing->kind == WITS_TELEPORT || wits_vec_length(left) <= length + WITS_ARRIVED;
  t->stride->end = ends ? crossing->to : wits_vec_add(position, wits_vec_resize(left, length));
}

bool wits_crossing_is_over(const wits_world *world, uint32_t row) {
  const wits_agents *agents = &world->state.agents;
  const wits_gait *gait = wits_gait_of(world, row);
  double slack = gait->def.driven ? wits_gait_slack(gait, agents->radii[row]) : 0;
  return wits_vec_distance(agents->positions[row], agents->motions[row]->crossing.to) <= slack;
}

void wits_crossing_review(wits_traveller *t) {
  wits_crossing *crossing = &t->motion->crossing;
  crossing->left_floor = true;
  if (!wits_crossing_is_over(t->world, t->row)) return;
  crossing->stage = WITS_WAITING;
  if (!crossing->held) *crossing = (wits_crossing){0};
}

void wits_crossing_land(wits_world *world, uint32_t row) {
  wits_agents *agents = &world->state.agents;
  wits_crossing *crossing = &agents->motions[row]->crossing;
  if (!wits_gait_of(world, row)->def.driven) agents->positions[row] = crossing->to;
  world->neighbours_fresh = false;
  *crossing = (wits_crossing){0};
}

void wits_crossing_release(wits_world *world, uint32_t row) {
  const wits_agents *agents = &world->state.agents;
  wits_crossing *crossing = &agents->motions[row]->crossing;
  double moved = wits_vec_distance(agents->positions[row], crossing->from);
  if (!crossing->held) return;
  crossing->held = false;
  crossing->stage = WITS_UNDER_WAY;
  bool is_grounded = !crossing->left_floor &&
                     (!wits_gait_of(world, row)->def.driven || moved <= 2 * agents->radii[row]);
  if (is_grounded || wits_crossing_is_over(world, row)) *crossing = (wits_crossing){0};
}
