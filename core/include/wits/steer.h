// Steering behaviors and bodies, as plain functions that need no world. Each behavior says what
// velocity or facing an agent wants, and wits_mover_advance gives it as much of that as its body
// allows. After Reynolds, "Steering behaviors for autonomous characters" (1999).
#ifndef WITS_STEER_H
#define WITS_STEER_H

#include <wits/nav_flow.h>

// Saves store these numbers.
typedef enum wits_body_model {
  WITS_KINEMATIC, // takes any velocity and facing at once
  WITS_DYNAMIC,   // keeps to all the limits but the turning radius
  WITS_CAR,       // goes only the way that it faces, and turns only as it goes
} wits_body_model;

typedef struct wits_dynamics {
  wits_body_model model;
  double max_acceleration;
  double max_turn_rate, max_angular_acceleration;
  double turning_radius;
} wits_dynamics;

// The agent that steers.
typedef struct wits_mover {
  wits_vec position, velocity;
  double facing; // from -pi to pi
  double spin;   // radians per second, of any size
  double radius, max_speed;
  double dt;   // until it next steers, so that it never plans to overshoot
  bool flying; // otherwise it ignores heights
  wits_dynamics dynamics;
} wits_mover;

// What an agent wants. All zeros is no opinion.
typedef struct wits_steer {
  wits_vec velocity;
  double facing;
  bool moves, turns; // which of the two it has an opinion on
} wits_steer;

// Another agent, or a place.
typedef struct wits_mark {
  wits_vec position, velocity;
  double radius;
} wits_mark;

typedef struct wits_track {
  const wits_vec *points;
  uint32_t count;
  bool loop;
} wits_track;

// The sums over an agent's neighbours. Set `range` and start the rest at zero.
typedef struct wits_flock {
  double range;
  wits_vec repulsion, offsets, velocities;
  uint32_t mates;
} wits_flock;

// A sample of the distance from the walls.
typedef struct wits_wall_distance {
  double distance;   // from the body's edge; INFINITY if no wall is near
  wits_vec gradient; // at most 1 long
} wits_wall_distance;

WITS_API wits_dynamics wits_default_dynamics(wits_body_model model);
// Fails with the name of a limit that is out of range. The functions below trust their arguments.
WITS_API wits_result wits_dynamics_check(const wits_dynamics *dynamics, wits_error *error);
// Moves it on by its `dt`. Without an opinion it brakes, and faces the way that it goes.
WITS_API void wits_mover_advance(wits_mover *self, wits_steer wanted);

// At full speed.
WITS_API wits_steer wits_steer_seek(const wits_mover *self, wits_vec target);
// No opinion beyond `distance`, which may be INFINITY.
WITS_API wits_steer wits_steer_flee(const wits_mover *self, wits_vec threat, double distance);
// Comes to rest `within` a distance of the target. It brakes over the last `slow_within` of the
// way, or sooner if its body needs to.
WITS_API wits_steer wits_steer_arrive(const wits_mover *self, wits_vec target, double within,
                                      double slow_within);
// Comes to rest at a distance from the threat, in the same way.
WITS_API wits_steer wits_steer_depart(const wits_mover *self, wits_vec threat, double distance,
                                      double slow_within);
// Heads for where it would meet the target, looking at most `prediction` seconds ahead.
WITS_API wits_steer wits_steer_pursue(const wits_mover *self, wits_mark target, double within,
                                      double prediction);
WITS_API wits_steer wits_steer_evade(const wits_mover *self, wits_mark threat, double distance,
                                     double prediction);
// Keeps `offset` from a mark that moves.
WITS_API wits_steer wits_steer_escort(const wits_mover *self, wits_mark leader, wits_vec offset);
// `turn` is its memory, and starts at zero. Its heading turns at up to `turn_rate`, and that rate
// changes its mind about `jitter` times a second.
WITS_API wits_steer wits_steer_wander(const wits_mover *self, double *turn, wits_random *random,
                                      double turn_rate, double jitter);
WITS_API wits_steer wits_steer_match_velocity(const wits_mover *self, wits_vec velocity);

WITS_API wits_steer wits_steer_align(double facing);
WITS_API wits_steer wits_steer_face(const wits_mover *self, wits_vec target);
WITS_API wits_steer wits_steer_look_where_going(const wits_mover *self);

// Heads for the point that is `lookahead` further along the track than the agent will be in
// `prediction` seconds. `progress` is its memory: the distance along the track, or a negative
// number to join it at the nearest point. It comes to rest at the end.
WITS_API wits_steer wits_steer_follow_path(const wits_mover *self, wits_track track,
                                           double *progress, double lookahead, double prediction);
// Goes along a lane that reaches `width` to each side of a line `offset` to the right of the track,
// and makes for its middle only when it would leave it. Right is the turn from y towards x.
WITS_API wits_steer wits_steer_follow_lane(const wits_mover *self, wits_track track,
                                           double *progress, double width, double offset);
// Whether it has gone all along the track, and is within `slack` of its end.
WITS_API bool wits_track_is_done(const wits_mover *self, wits_track track, double progress,
                                 double slack);
// No opinion where the field has no answer.
WITS_API wits_steer wits_steer_follow_flow(const wits_mover *self, const wits_flow *flow);

// Each has an opinion only if it would meet a wall in `lookahead` seconds. The first casts three
// rays, and the second sweeps its whole body.
WITS_API wits_steer wits_steer_avoid_by_rays(const wits_mover *self, const wits_wall *walls,
                                             uint32_t count, double lookahead);
WITS_API wits_steer wits_steer_avoid_by_overlap(const wits_mover *self, const wits_wall *walls,
                                                uint32_t count, double lookahead);
// The exact distance field of some walls, at one point. Its gradient is smoothed over `margin`.
WITS_API wits_wall_distance wits_wall_distance_at(const wits_wall *walls, uint32_t count,
                                                  wits_vec point, double margin);
// Goes up the gradient, the harder the deeper it is within `margin`.
WITS_API wits_steer wits_steer_avoid_walls(const wits_mover *self, wits_wall_distance sample,
                                           double margin);

// Counts a neighbour, if it is in range. All repel, and only mates attract and lead.
WITS_API void wits_flock_add(wits_flock *flock, const wits_mover *self, wits_mark other, bool mate);
WITS_API wits_steer wits_steer_separation(const wits_mover *self, const wits_flock *flock);
WITS_API wits_steer wits_steer_cohesion(const wits_mover *self, const wits_flock *flock);
WITS_API wits_steer wits_steer_alignment(const wits_mover *self, const wits_flock *flock);

// Adds the velocity of `next` times its weight. The first facing stands.
WITS_API wits_steer wits_steer_blend(wits_steer sum, wits_steer next, double weight);
// `second` gives the opinions that `first` lacks.
WITS_API wits_steer wits_steer_prefer(wits_steer first, wits_steer second);

#endif
