// Following a path. An exact body that nobody hinders walks it to the letter and never looks at the
// map. Any other has strayed: it heads for the next corner from wherever it is, cuts the corners
// that it can see past, and notices when it has lost its way or is getting nowhere.
#include "move/mover.h"
#include "world/travel.h"

static const double REVIEW_SECONDS = 0.15; // at most, between two looks at the way ahead
// After so long without progress it insists, until it has gone briskly for a while.
static const double INSIST_AFTER = 0.9, INSIST_FOR = 1.7, BRISK = 0.8;
// Where that does not help, as in an arch that bodies have wedged themselves into, it bears aside.
static const double RELENT_EVERY = 2.5, RELENT_FOR = 0.5;
static const double REPLAN_EVERY = 2;

static bool is_on_last_leg(const wits_motion *motion, uint32_t next) {
  return next + 1 == motion->path.count;
}

// How far short of its corner the leg ends.
static double gap_of(const wits_motion *motion, uint32_t next) {
  return is_on_last_leg(motion, next) && !motion->path.partial ? motion->stop_gap : 0;
}

static bool is_link(const wits_traveller *t, uint32_t next) {
  const wits_path *path = &t->motion->path;
  return t->has_stance && next < path->count &&
         wits_stance_link(&t->stance, &path->points[next - 1]);
}

// Gives what is left of `length` if it reaches the end of the leg.
static double walk_leg(const wits_motion *motion, wits_stride *stride, double length) {
  wits_vec corner = motion->path.points[stride->next];
  wits_vec leg = wits_vec_sub(corner, stride->end);
  double whole = wits_vec_length(leg);
  if (stride->turning && (leg.x != 0 || leg.y != 0)) stride->facing = wits_atan2(leg.y, leg.x);
  double gap = gap_of(motion, stride->next);
  double ahead = whole > gap ? whole - gap : 0;
  bool reaches = length >= ahead - WITS_ARRIVED;
  stride->turning = reaches && !is_on_last_leg(motion, stride->next);
  stride->next += reaches;
  if (reaches && gap == 0) {
    stride->end = corner;
  } else if (ahead > 0) {
    stride->end =
        wits_vec_add(stride->end, wits_vec_scale(leg, (reaches ? ahead : length) / whole));
  }
  return length - ahead;
}

void wits_course_walk(wits_traveller *t, double length) {
  const wits_motion *motion = t->motion;
  wits_stride *stride = t->stride;
  stride->end = t->world->state.agents.positions[t->row];
  stride->facing = t->world->state.agents.facings[t->row];
  stride->next = motion->next;
  stride->turning = motion->turning;
  while (length > 0 && stride->next < motion->path.count) {
    length = walk_leg(motion, stride, length);
    if (length > 0 && (motion->strayed || is_link(t, stride->next))) return;
  }
}

// The room to brake in that it has beyond a corner: less, the sharper that is.
static double run_out(const wits_motion *motion, const wits_mover *self) {
  const wits_vec *corner = &motion->path.points[motion->next];
  wits_vec in = wits_vec_resize(wits_mover_offset(self, corner[0]), 1);
  wits_vec out = wits_vec_resize(wits_mover_level(self, wits_vec_sub(corner[1], corner[0])), 1);
  double straightness = (1 + wits_vec_dot(in, out)) / 2;
  double full = self->max_speed * self->max_speed / (2 * wits_mover_braking(self));
  double left = wits_motion_distance_left(motion, corner[0]) - motion->stop_gap;
  return wits_confine(full * straightness * straightness * straightness, 0, wits_greater(left, 0));
}

wits_steer wits_course_want(const wits_motion *motion, const wits_mover *self) {
  wits_vec corner = motion->path.points[motion->next];
  if (is_on_last_leg(motion, motion->next)) {
    return wits_steer_arrive(self, corner, gap_of(motion, motion->next), 0);
  }
  double room = wits_vec_length(wits_mover_offset(self, corner)) + run_out(motion, self);
  double speed = wits_speed_to_stop(room, wits_mover_braking(self), self->dt);
  return wits_go(wits_mover_towards(self, corner, wits_lesser(speed, self->max_speed)));
}

double wits_course_time_left(const wits_motion *motion, wits_vec position, double speed) {
  if (!is_on_last_leg(motion, motion->next) || speed == 0) return 0;
  double left = wits_flat_distance(position, motion->path.points[motion->next]);
  return wits_greater(left - gap_of(motion, motion->next), WITS_ARRIVED) / speed;
}

bool wits_course_is_closing_in(const wits_traveller *t) {
  const wits_agents *agents = &t->world->state.agents;
  const wits_motion *motion = t->motion;
  return motion && !wits_gait_is_exact(t->gait) && is_on_last_leg(motion, motion->next) &&
         wits_flat_distance(agents->positions[t->row], motion->path.points[motion->next]) <
             1.5 * agents->radii[t->row];
}

// Where it stands now that it has moved.
typedef struct bearings {
  wits_traveller *traveller;
  wits_motion *motion;
  wits_vec position;
  double radius, speed;
  double slack; // within which it is at a corner
  double near;  // within which it may round one
} bearings;

static double distance_to_corner(const bearings *b) {
  wits_vec corner = b->motion->path.points[b->motion->next];
  return b->traveller->gait->def.flying ? wits_vec_distance(b->position, corner)
                                        : wits_flat_distance(b->position, corner);
}

static const wits_stance *look(const bearings *b) {
  wits_traveller *t = b->traveller;
  if (t->has_stance && wits_vec_equal(t->stance.position, b->position)) return &t->stance;
  t->has_stance = false;
  t->stride->node = WITS_UNKNOWN_NODE;
  return wits_traveller_stance(t);
}

// Where ground differs in cost, a corner may be there to keep it off the dearer part.
static bool may_cut_corner(const bearings *b, bool is_due) {
  double distance = distance_to_corner(b);
  bool is_near = distance <= b->near;
  const wits_stance *stance = is_near || is_due ? look(b) : NULL;
  if (!stance) return false;
  const wits_vec *corner = &b->motion->path.points[b->motion->next];
  bool is_level = fabs(corner->z - b->position.z) <= b->traveller->gait->def.avoidance.height;
  if (is_link(b->traveller, b->motion->next + 1))
    return is_level && distance <= b->slack + b->radius / 2;
  if (is_level && distance <= b->slack + WITS_ARRIVED) return true;
  if (wits_view_keeps_to_links(&stance->view)) return is_near;
  if (is_near) return wits_stance_glimpses(stance, corner[1]);
  return stance->view.uniform && b->motion->query.smooth && wits_stance_sees(stance, corner[1]);
}

static void pass_corners(const bearings *b, bool is_due) {
  wits_motion *motion = b->motion;
  while (!is_on_last_leg(motion, motion->next) && may_cut_corner(b, is_due)) {
    motion->next++;
    motion->turning = true;
    if (is_link(b->traveller, motion->next)) return;
  }
  bool is_last = is_on_last_leg(motion, motion->next);
  if (is_last && b->slack > 0 && distance_to_corner(b) <= gap_of(motion, motion->next) + b->slack) {
    motion->next++;
  }
}

// True if a wall has come between it and its corner.
static bool regain_path(const bearings *b) {
  wits_motion *motion = b->motion;
  const wits_stance *stance = look(b);
  wits_vec corner = motion->path.points[motion->next];
  if (stance && (wits_view_keeps_to_links(&stance->view) || is_link(b->traveller, motion->next)))
    return false;
  if (stance && !wits_stance_sees(stance, corner)) return !wits_stance_glimpses(stance, corner);
  motion->path.points[motion->next - 1] = b->position;
  motion->strayed = false;
  return false;
}

// Progress is getting a little nearer than ever before, unless a detour has set it far back. True
// if it is time to plan again.
static bool note_progress(const bearings *b, double seconds) {
  wits_motion *motion = b->motion;
  double left = wits_motion_distance_left(motion, b->position);
  double before = motion->stalled;
  const wits_crowd_agent *agent = &b->traveller->world->travel.agents.items[b->traveller->row];
  double onward =
      wits_vec_dot(agent->chosen, agent->wanted) / wits_vec_dot(agent->wanted, agent->wanted);
  bool gives_way =
      agent->push.origin && agent->push.x * agent->wanted.x + agent->push.y * agent->wanted.y < 0;
  if (gives_way) motion->insisting = 0;
  if (onward >= BRISK) motion->insisting = wits_greater(motion->insisting - seconds, 0);
  if (gives_way || left <= motion->least_left - wits_lesser(b->radius / 2 + 0.01, b->speed / 10)) {
    motion->least_left = left;
    motion->stalled = 0;
  } else if (left > motion->least_left + 4 * b->radius + 1) {
    motion->least_left = left;
  } else {
    bool is_turning_round = b->traveller->gait->def.dynamics.model == WITS_CAR && onward >= BRISK &&
                            wits_vec_length(agent->velocity) > b->speed / 4;
    motion->stalled += is_turning_round ? seconds / 8 : seconds;
  }
  motion->hemmed_in = motion->stalled > 0 && agent->sees_idle;
  bool relents = fmod(motion->stalled, RELENT_EVERY) >= RELENT_EVERY - RELENT_FOR;
  if (motion->stalled >= INSIST_AFTER) motion->insisting = relents ? 0 : INSIST_FOR;
  if (motion->stalled >= motion->patience) wits_motion_fail(motion, WITS_MOVE_STUCK);
  return floor(motion->stalled / REPLAN_EVERY) > floor(before / REPLAN_EVERY);
}

// A power of two. Agents take turns by id.
static uint64_t review_period(double dt) {
  uint64_t ticks = 1;
  while (2 * (double)ticks * dt <= REVIEW_SECONDS) ticks *= 2;
  return ticks;
}

bool wits_course_review(wits_traveller *t) {
  wits_motion *motion = t->motion;
  const wits_agents *agents = &t->world->state.agents;
  if (!wits_motion_has_path(motion)) motion->insisting = 0;
  if (!wits_motion_has_path(motion) ||
      !(motion->strayed || motion->stalled + motion->insisting > 0))
    return false;
  double dt = t->world->runtime.dt;
  uint64_t period = review_period(dt);
  bool is_due = (((uint64_t)t->world->runtime.tick + agents->ids[t->row]) & (period - 1)) == 0;
  bearings b = {t, motion, agents->positions[t->row], agents->radii[t->row],
                .speed = t->world->travel.agents.items[t->row].max_speed};
  b.slack = wits_gait_slack(t->gait, b.radius);
  b.near = 2 * b.radius + b.speed * dt;
  if (motion->strayed) pass_corners(&b, is_due);
  if (!is_due || !wits_motion_has_path(motion)) return false;
  bool is_lost = motion->strayed && regain_path(&b);
  bool is_overdue = b.speed > 0 && note_progress(&b, (double)period * dt);
  return (is_lost || is_overdue) && wits_motion_has_path(motion) && !motion->request &&
         wits_map_for(t->world, t->row);
}
