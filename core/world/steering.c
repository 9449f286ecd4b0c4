// Working out what an agent's steering wants. It runs on the workers: it reads other agents as the
// last step left them, and writes only its own memory.
#include "world/steering.h"

#include "move/mover.h"
#include "world/travel.h"

enum { MOST_OBSTACLES = 2 * WITS_MAX_WALLS };

static const double STANDING = 0.1;        // the speed below which another agent is an obstacle
static const double LEAST_FORESIGHT = 0.2; // seconds
static const double USUAL_RADIUS = 2;      // of the largest such obstacle that is seen in good time

typedef struct pilot {
  wits_traveller *traveller;
  const wits_mover *self;
  const wits_steering *steering;
  wits_flock flock; // the last that was gathered
  double time_left; // see wits_crowd_agent
} pilot;

static wits_mark mark_of(const wits_agents *agents, uint32_t row) {
  return (wits_mark){agents->positions[row], agents->velocities[row], agents->radii[row]};
}

bool wits_urge_target(const wits_world *world, const wits_urge *urge, wits_mark *mark,
                      double *facing) {
  const wits_agents *agents = &world->state.agents;
  const wits_mind *mind = urge->agent ? wits_agents_find(agents, urge->agent) : NULL;
  *mark = mind ? mark_of(agents, mind->row) : (wits_mark){.position = urge->place};
  if (facing) *facing = mind ? agents->facings[mind->row] : 0;
  return !urge->agent || (mind && !mind->dead);
}

unsigned wits_steering_chores(const wits_steering *steering) {
  unsigned chores = 0;
  for (uint32_t i = 0; i < steering->urges.count; i++) {
    switch (steering->urges.items[i].kind) {
    case WITS_URGE_AVOID_OBSTACLES:
    case WITS_URGE_SEPARATION:
    case WITS_URGE_COHESION:
    case WITS_URGE_ALIGNMENT: chores |= WITS_CHORE_NEIGHBOURS; break;
    case WITS_URGE_FORMATION: chores |= WITS_CHORE_FORMATIONS; break;
    default: break;
    }
  }
  return chores;
}

static uint32_t find_others(const pilot *p, double range, const uint32_t **rows) {
  const wits_traveller *t = p->traveller;
  uint32_t *found = t->world->travel.found.items + (size_t)t->worker * t->world->state.agents.count;
  *rows = found;
  return wits_neighbours_within(&t->world->neighbours, p->self->position, range, found);
}

// Those that it would not avoid are not there at all.
static bool notices(const pilot *p, uint32_t row) {
  const wits_traveller *t = p->traveller;
  const wits_avoidance *own = &t->gait->def.avoidance;
  const wits_avoidance *other = &wits_gait_of(t->world, row)->def.avoidance;
  double apart = fabs(t->world->state.agents.positions[row].z - p->self->position.z);
  return row != t->row && !t->world->state.agents.dead[row] && (own->avoids & other->layers) &&
         (p->self->flying || 2 * apart <= own->height + other->height);
}

static const wits_flock *gather_flock(pilot *p, double range) {
  if (p->flock.range == range) return &p->flock;
  const wits_agents *agents = &p->traveller->world->state.agents;
  const wits_shared_board *team = agents->minds[p->traveller->row]->team;
  const uint32_t *rows = NULL;
  p->flock = (wits_flock){.range = range};
  for (uint32_t i = 0, count = find_others(p, range, &rows); i < count; i++) {
    if (!notices(p, rows[i])) continue;
    wits_flock_add(&p->flock, p->self, mark_of(agents, rows[i]),
                   agents->minds[rows[i]]->team == team);
  }
  return &p->flock;
}

static uint32_t find_walls(const pilot *p, double reach, wits_wall *walls) {
  const wits_stance *stance = wits_traveller_stance(p->traveller);
  return stance ? wits_stance_walls(stance, reach, walls) : 0;
}

static wits_steer avoid_obstacles(const pilot *p, double lookahead, bool by_overlap) {
  const wits_agents *agents = &p->traveller->world->state.agents;
  double reach = p->self->max_speed * wits_greater(lookahead, p->self->dt) + 2 * p->self->radius;
  wits_wall walls[MOST_OBSTACLES];
  uint32_t count = find_walls(p, reach, walls);
  const uint32_t *rows = NULL;
  uint32_t found = find_others(p, reach + USUAL_RADIUS, &rows);
  for (uint32_t i = 0; i < found && count < MOST_OBSTACLES; i++) {
    if (!notices(p, rows[i]) || agents->ids[rows[i]] == p->traveller->motion->meets) continue;
    wits_mark other = mark_of(agents, rows[i]);
    if (wits_vec_length(other.velocity) >= STANDING) continue;
    walls[count++] = (wits_wall){other.position, other.position, other.radius + p->self->radius};
  }
  return (by_overlap ? wits_steer_avoid_by_overlap : wits_steer_avoid_by_rays)(p->self, walls,
                                                                               count, lookahead);
}

static wits_steer avoid_walls(const pilot *p, double margin) {
  wits_wall walls[WITS_MAX_WALLS];
  uint32_t count = find_walls(p, margin, walls);
  return wits_steer_avoid_walls(
      p->self, wits_wall_distance_at(walls, count, p->self->position, margin), margin);
}

// So that it does not shy from one who stands beyond the place where it will stop.
static void expect_to_stop(pilot *p, wits_vec place, double within) {
  double left = wits_vec_length(wits_mover_offset(p->self, place)) - within;
  double seconds = p->self->max_speed > 0 ? left / p->self->max_speed : 0;
  p->time_left = wits_greater(p->time_left, wits_greater(seconds, LEAST_FORESIGHT));
}

static wits_steer arrive(pilot *p, wits_vec place, double within, double slow_within) {
  expect_to_stop(p, place, within);
  return wits_steer_arrive(p->self, place, within, slow_within);
}

static wits_steer keep_formation(pilot *p, const wits_urge *urge, wits_mark leader, double facing) {
  if (!urge->slot) return wits_go((wits_vec){0});
  if (urge->squeezed) return arrive(p, leader.position, urge->slot * urge->settings[0], 0);
  wits_vec offset = wits_formation_offset(p->steering, urge, facing);
  wits_steer steer = wits_steer_escort(p->self, leader, offset);
  expect_to_stop(p, wits_vec_add(leader.position, offset), 0);
  bool is_in_place =
      wits_vec_distance(steer.velocity, wits_mover_level(p->self, leader.velocity)) < STANDING;
  return is_in_place ? wits_steer_prefer(steer, wits_steer_align(facing)) : steer;
}

static wits_steer want_of_target(pilot *p, const wits_urge *urge) {
  const wits_mover *self = p->self;
  double first = urge->settings[0], second = urge->settings[1], facing = 0;
  wits_mark mark;
  if (!wits_urge_target(p->traveller->world, urge, &mark, &facing)) return (wits_steer){0};
  switch (urge->kind) {
  case WITS_URGE_SEEK:
    expect_to_stop(p, mark.position, first);
    return first > 0 ? wits_steer_pursue(self, mark, first, self->dt)
                     : wits_steer_seek(self, mark.position);
  case WITS_URGE_FLEE: return wits_steer_flee(self, mark.position, first);
  case WITS_URGE_DEPART: return wits_steer_depart(self, mark.position, first, second);
  case WITS_URGE_PURSUE: return wits_steer_pursue(self, mark, first, second);
  case WITS_URGE_EVADE: return wits_steer_evade(self, mark, first, second);
  case WITS_URGE_MATCH:
    return wits_steer_match_velocity(self, urge->agent ? mark.velocity : urge->place);
  case WITS_URGE_ALIGN: return wits_steer_align(facing + first);
  case WITS_URGE_FACE: return wits_steer_face(self, mark.position);
  case WITS_URGE_FORMATION: return keep_formation(p, urge, mark, facing);
  default: return arrive(p, mark.position, first, second);
  }
}

static wits_steer want(pilot *p, wits_urge *urge);

// Behind one that has an opinion, the others still run: they have their places on tracks to keep.
static wits_steer combine(pilot *p, wits_urge *parent) {
  wits_steer all = {0};
  for (wits_urge *urge = parent + 1; urge < parent + parent->size; urge += urge->size) {
    wits_steer own = urge->last = urge->weight > 0 ? want(p, urge) : (wits_steer){0};
    all = parent->kind == WITS_URGE_BLEND
              ? wits_steer_blend(all, own, urge->weight)
              : wits_steer_prefer(all, wits_steer_blend((wits_steer){0}, own, urge->weight));
  }
  all.velocity = wits_vec_limit(all.velocity, p->self->max_speed);
  return all;
}

static wits_steer want(pilot *p, wits_urge *urge) {
  const wits_mover *self = p->self;
  const wits_traveller *t = p->traveller;
  double first = urge->settings[0], second = urge->settings[1];
  if (urge->routed && wits_motion_has_path(t->motion)) return wits_course_want(t->motion, self);
  wits_track track = wits_urge_track(p->steering, urge);
  wits_random *random = &t->world->state.agents.minds[t->row]->random;
  switch (urge->kind) {
  case WITS_URGE_BLEND:
  case WITS_URGE_PRIORITY: return combine(p, urge);
  case WITS_URGE_WANDER: return wits_steer_wander(self, &urge->memory, random, first, second);
  case WITS_URGE_LOOK: return wits_steer_look_where_going(self);
  case WITS_URGE_PATH: return wits_steer_follow_path(self, track, &urge->memory, first, second);
  case WITS_URGE_LANE: return wits_steer_follow_lane(self, track, &urge->memory, first, second);
  case WITS_URGE_AVOID_OBSTACLES: return avoid_obstacles(p, first, second > 0);
  case WITS_URGE_AVOID_WALLS: return avoid_walls(p, first);
  case WITS_URGE_SEPARATION: return wits_steer_separation(self, gather_flock(p, first));
  case WITS_URGE_COHESION: return wits_steer_cohesion(self, gather_flock(p, first));
  case WITS_URGE_ALIGNMENT: return wits_steer_alignment(self, gather_flock(p, first));
  default: return want_of_target(p, urge);
  }
}

wits_steer wits_steering_want(wits_traveller *traveller, const wits_mover *self,
                              double *time_left) {
  wits_steering *steering = &traveller->motion->steering;
  pilot p = {.traveller = traveller, .self = self, .steering = steering};
  steering->urges.items->last = want(&p, steering->urges.items);
  if (p.time_left > 0) *time_left = p.time_left;
  return steering->urges.items->last;
}
