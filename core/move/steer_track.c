// Steering along paths, lanes and flow fields. An agent's place on a track is sought only a little
// beyond where it was, so a track may cross itself or double back.
#include "move/mover.h"

static const double LANE_SECONDS = 0.5; // that a pedestrian looks ahead

static uint32_t legs_of(wits_track track) {
  return track.count - !track.loop;
}

static wits_vec leg_of(const wits_mover *self, wits_track track, uint32_t leg) {
  wits_vec end = track.points[leg + 1 < track.count ? leg + 1 : 0];
  return wits_mover_level(self, wits_vec_sub(end, track.points[leg]));
}

static double length_of(const wits_mover *self, wits_track track) {
  double length = 0;
  for (uint32_t leg = 0; leg < legs_of(track); leg++) {
    length += wits_vec_length(leg_of(self, track, leg));
  }
  return length;
}

// A point of a track, and the unit vector along it.
typedef struct station {
  wits_vec point, forward;
} station;

static station station_at(const wits_mover *self, wits_track track, double distance) {
  station found = {.point = track.points[0]};
  for (uint32_t leg = 0; leg < legs_of(track) && distance >= 0; leg++) {
    wits_vec along = leg_of(self, track, leg);
    double length = wits_vec_length(along);
    if (length == 0) continue;
    found.forward = wits_vec_divide(along, length);
    found.point = wits_vec_add(track.points[leg],
                               wits_vec_scale(found.forward, wits_lesser(distance, length)));
    distance -= length;
  }
  return found;
}

// The distance along the track, from `first` to `last`, at which it comes nearest to a point.
static double project(const wits_mover *self, wits_track track, wits_vec point, double first,
                      double last) {
  double best = first, least = INFINITY, start = 0;
  for (uint32_t i = 0; i < legs_of(track) * (track.loop ? 2 : 1) && start <= last; i++) {
    uint32_t leg = i % legs_of(track);
    wits_vec along = leg_of(self, track, leg);
    double length = wits_vec_length(along);
    if (length > 0 && start + length >= first) {
      wits_vec offset = wits_mover_level(self, wits_vec_sub(point, track.points[leg]));
      double part = wits_confine(wits_vec_dot(offset, along) / length,
                                 wits_greater(first - start, 0), wits_lesser(last - start, length));
      double gap = wits_vec_distance(offset, wits_vec_scale(along, part / length));
      // Where the track doubles back, the way on wins a tie with the way that it came.
      if (gap < least + (last < INFINITY ? 1e-9 : -1e-9)) best = start + part;
      least = wits_lesser(least, gap);
    }
    start += length;
  }
  return best;
}

// Gives the distance that is left, which on a loop is endless.
static double keep_up(const wits_mover *self, wits_track track, double *progress, double ahead,
                      double prediction) {
  wits_vec foreseen = wits_vec_add(self->position, wits_vec_scale(self->velocity, prediction));
  double window = 2 * ahead + self->max_speed * self->dt;
  *progress = *progress < 0 ? project(self, track, foreseen, 0, INFINITY)
                            : project(self, track, foreseen, *progress, *progress + window);
  double length = length_of(self, track);
  if (!track.loop || length == 0) return length - *progress;
  *progress = fmod(*progress, length);
  return INFINITY;
}

static station look_ahead(const wits_mover *self, wits_track track, double distance) {
  double length = track.loop ? length_of(self, track) : 0;
  return station_at(self, track, length > 0 ? fmod(distance, length) : distance);
}

// Slow enough to stop at the end, which lies `beyond` the point.
static wits_steer pass(const wits_mover *self, wits_vec point, double beyond) {
  if (beyond <= 0) return wits_steer_arrive(self, point, 0, 0);
  double left = wits_vec_length(wits_mover_offset(self, point)) + beyond;
  double speed =
      left < INFINITY ? wits_speed_to_stop(left, wits_mover_braking(self), self->dt) : left;
  return wits_go(wits_mover_towards(self, point, wits_lesser(speed, self->max_speed)));
}

wits_steer wits_steer_follow_path(const wits_mover *self, wits_track track, double *progress,
                                  double lookahead, double prediction) {
  if (track.count == 0) return (wits_steer){0};
  lookahead = wits_greater(lookahead, self->max_speed * self->dt);
  double left = keep_up(self, track, progress, lookahead, prediction);
  return pass(self, look_ahead(self, track, *progress + lookahead).point, left - lookahead);
}

static wits_vec to_the_right(station at, double distance) {
  return wits_vec_add(at.point, wits_rotate((wits_vec){0, -distance, 0}, at.forward));
}

wits_steer wits_steer_follow_lane(const wits_mover *self, wits_track track, double *progress,
                                  double width, double offset) {
  if (track.count == 0) return (wits_steer){0};
  double lookahead = self->max_speed * wits_greater(LANE_SECONDS, self->dt);
  double left = keep_up(self, track, progress, lookahead + width + fabs(offset), 0);
  station here = look_ahead(self, track, *progress);
  wits_vec middle = to_the_right(here, offset);
  double aside = wits_turn(middle, self->position, wits_vec_add(middle, here.forward));
  double room = wits_greater(width - self->radius, 0);
  station ahead = look_ahead(self, track, *progress + lookahead);
  return pass(self, to_the_right(ahead, offset + (fabs(aside) <= room ? aside : 0)),
              left - lookahead);
}

bool wits_track_is_done(const wits_mover *self, wits_track track, double progress, double slack) {
  if (track.count == 0 || track.loop) return track.count == 0;
  wits_vec end = wits_mover_offset(self, track.points[track.count - 1]);
  return progress >= 0 && length_of(self, track) - progress <= slack &&
         wits_vec_length(end) <= slack;
}

wits_steer wits_steer_follow_flow(const wits_mover *self, const wits_flow *flow) {
  wits_flow_step step;
  if (wits_flow_read(flow, self->position, &step, NULL) != WITS_OK) return (wits_steer){0};
  return pass(self, step.next, step.last ? 0 : INFINITY);
}
