// Steering clear of walls and obstacles.
#include "move/mover.h"

static const wits_vec WHISKER = {0.8660254037844387, 0.5, 0}; // 30 degrees
static const double WHISKER_LENGTH = 0.5;                     // of the middle ray

typedef struct contact {
  double fraction; // of the way to it; above 1 for none
  wits_vec normal;
} contact;

static double reach_of(const wits_mover *self, double lookahead) {
  return self->max_speed * wits_greater(lookahead, self->dt);
}

// From the wall to the agent. One that touches a wall is on its left.
static wits_vec normal_of(const wits_wall *wall, wits_vec point) {
  wits_vec out = wits_vec_sub(point, wits_closest_on_segment(point, wall->from, wall->to));
  out.z = 0;
  if (wits_vec_length(out) < 1e-6)
    out = (wits_vec){wall->from.y - wall->to.y, wall->to.x - wall->from.x, 0};
  return wits_vec_resize(out, 1);
}

static double fraction_to_post(wits_vec from, wits_vec ray, wits_vec centre, double radius) {
  wits_vec offset = {centre.x - from.x, centre.y - from.y, 0};
  double ahead = wits_vec_dot(offset, ray);
  double apart = wits_greater(wits_vec_dot(offset, offset) - radius * radius, 0);
  double spread = ahead * ahead - wits_vec_dot(ray, ray) * apart;
  return ahead > 0 && spread > 0 ? apart / (ahead + sqrt(spread)) : INFINITY;
}

// To the line that runs `clearance` to the left of the wall.
static double fraction_to_side(wits_vec from, wits_vec ray, const wits_wall *wall,
                               double clearance) {
  double length = wits_flat_distance(wall->from, wall->to);
  double before = wits_turn(wall->from, wall->to, from);
  double closing = before - wits_turn(wall->from, wall->to, wits_vec_add(from, ray));
  if (length == 0 || closing <= 1e-9) return INFINITY;
  double fraction = wits_greater(before - clearance * length, 0) / closing;
  double along =
      wits_along(wall->from, wits_vec_add(from, wits_vec_scale(ray, fraction)), wall->to);
  return along >= 0 && along <= length * length ? fraction : INFINITY;
}

// A thin ray meets only a wall itself, or a post; a thick one meets all that its clearance covers.
static contact cast(wits_vec from, wits_vec ray, const wits_wall *walls, uint32_t count,
                    bool thick) {
  contact first = {.fraction = INFINITY};
  for (const wits_wall *wall = walls; wall != walls + count; wall++) {
    double clearance = thick || wits_vec_equal(wall->from, wall->to) ? wall->clearance : 0;
    double fraction = wits_lesser(fraction_to_side(from, ray, wall, clearance),
                                  wits_lesser(fraction_to_post(from, ray, wall->from, clearance),
                                              fraction_to_post(from, ray, wall->to, clearance)));
    if (fraction >= first.fraction) continue;
    first = (contact){fraction,
                      normal_of(wall, wits_vec_add(from, wits_vec_scale(ray, fraction * 0.999)))};
  }
  return first;
}

// Along the wall, and out from it the more the nearer it is. Head on, it turns right.
static wits_steer swerve(const wits_mover *self, wits_vec course, contact hit) {
  if (hit.fraction > 1) return (wits_steer){0};
  wits_vec along = {-hit.normal.y, hit.normal.x, 0};
  if (wits_vec_dot(along, course) < -1e-9) along = wits_vec_scale(along, -1);
  wits_vec out = wits_vec_scale(hit.normal, 1 - hit.fraction);
  return wits_go(wits_vec_resize(wits_vec_add(along, out), self->max_speed));
}

wits_steer wits_steer_avoid_by_rays(const wits_mover *self, const wits_wall *walls, uint32_t count,
                                    double lookahead) {
  wits_vec course = wits_mover_course(self);
  double reach = reach_of(self, lookahead) + self->radius;
  contact first = cast(self->position, wits_vec_scale(course, reach), walls, count, false);
  for (int side = -1; side <= 1; side += 2) {
    wits_vec whisker = wits_rotate((wits_vec){WHISKER.x, WHISKER.y * side, 0}, course);
    double length = wits_greater(reach * WHISKER_LENGTH, 2 * self->radius);
    contact hit = cast(self->position, wits_vec_scale(whisker, length), walls, count, false);
    if (hit.fraction < first.fraction) first = hit;
  }
  return swerve(self, course, first);
}

wits_steer wits_steer_avoid_by_overlap(const wits_mover *self, const wits_wall *walls,
                                       uint32_t count, double lookahead) {
  wits_vec course = wits_mover_course(self);
  wits_vec sweep = wits_vec_scale(course, reach_of(self, lookahead));
  return swerve(self, course, cast(self->position, sweep, walls, count, true));
}

// The gradient of the distance flips in the middle of a corridor, so the walls near to the nearest
// have a say too.
wits_wall_distance wits_wall_distance_at(const wits_wall *walls, uint32_t count, wits_vec point,
                                         double margin) {
  wits_wall_distance sample = {.distance = INFINITY};
  double total = 0;
  for (const wits_wall *wall = walls; wall != walls + count; wall++) {
    double distance = sqrt(wits_gap_to_segment(point, wall->from, wall->to)) - wall->clearance;
    double depth = wits_greater(margin - distance, 0);
    sample.distance = wits_lesser(sample.distance, distance);
    sample.gradient =
        wits_vec_add(sample.gradient, wits_vec_scale(normal_of(wall, point), depth * depth));
    total += depth * depth;
  }
  if (total > 0) sample.gradient = wits_vec_divide(sample.gradient, total);
  return sample;
}

wits_steer wits_steer_avoid_walls(const wits_mover *self, wits_wall_distance sample,
                                  double margin) {
  if (!(sample.distance < margin && margin > 0)) return (wits_steer){0};
  double depth = wits_lesser(1 - sample.distance / margin, 1);
  return wits_go(wits_vec_scale(sample.gradient, depth * self->max_speed));
}
