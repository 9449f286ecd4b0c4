// Straight lines over the floor. Paths turn at vertices and run along sides, so a line through a
// vertex is the usual case: a corner within epsilon of the line is on it, and there the line goes
// on in whichever face round that vertex takes it farthest.
#include "nav/mesh/mesh.h"

enum { MOST_SLIDES = 8 };

typedef struct course {
  const wits_view *view;
  const wits_fabric *fabric;
  wits_vec from, to, direction;
  double length;
} course;

// Where the line leaves a face: through a side, or at the corner where that side starts.
typedef struct way_out {
  wits_corner at;
  double distance; // -INFINITY if the line misses the face
  bool at_corner;
} way_out;

static double offset_of(const course *c, wits_vec point) {
  double left = c->direction.x * (point.y - c->from.y) - c->direction.y * (point.x - c->from.x);
  return fabs(left) <= c->fabric->epsilon ? 0 : left;
}

static double distance_of(const course *c, wits_vec point) {
  return c->direction.x * (point.x - c->from.x) + c->direction.y * (point.y - c->from.y);
}

static way_out find_way_out(const course *c, uint32_t index) {
  const wits_face *face = &c->fabric->faces.items[index];
  const wits_side *sides = c->fabric->sides.items;
  way_out best = {{index, face->first}, -INFINITY, false};
  double before = offset_of(c, sides[face->end - 1].corner);
  for (uint32_t to = face->first, from = face->end - 1; to < face->end; from = to++) {
    double offset = offset_of(c, sides[to].corner);
    if (offset == 0 || (before < 0 && offset > 0)) {
      double distance = distance_of(c, sides[to].corner);
      if (offset != 0)
        distance += (distance_of(c, sides[from].corner) - distance) * offset / (offset - before);
      if (distance > best.distance)
        best = (way_out){{index, offset == 0 ? to : from}, distance, offset == 0};
    }
    before = offset;
  }
  return best;
}

// A line along a side may as well be in the face beyond it.
static double rate_to(const course *c, way_out out) {
  double rate = wits_face_rate(c->view, out.at.face);
  const wits_face *face = &c->fabric->faces.items[out.at.face];
  for (int clockwise = 0; out.at_corner && clockwise < 2; clockwise++) {
    uint32_t other = (clockwise ? wits_next_side : wits_previous_side)(face, out.at.side);
    uint32_t across = c->fabric->sides.items[wits_corner_exit(c->fabric, out.at, clockwise)].across;
    if (offset_of(c, c->fabric->sides.items[other].corner) != 0 ||
        !wits_face_is_open(c->view, across))
      continue;
    rate = wits_lesser(rate, wits_face_rate(c->view, across));
  }
  return rate;
}

// How well the line's direction runs along a wall, away from the vertex that it has met.
static double slant_of(const course *c, wits_corner wall, bool clockwise) {
  wits_vec a = c->fabric->sides.items[wall.side].corner;
  wits_vec b = wits_side_end(c->fabric, &c->fabric->faces.items[wall.face], wall.side);
  double slant = (distance_of(c, b) - distance_of(c, a)) / wits_flat_distance(a, b);
  return clockwise ? slant : -slant;
}

// Gives a way out that is farther on, if there is one, and else the wall in `wall`.
static way_out pass_vertex(const course *c, way_out here, wits_corner *wall) {
  way_out best = here;
  double most_slant = -INFINITY;
  for (int clockwise = 0; clockwise < 2; clockwise++) {
    wits_corner at = here.at, exit;
    while (exit = (wits_corner){at.face, wits_corner_exit(c->fabric, at, clockwise)},
           wits_face_is_open(c->view, c->fabric->sides.items[exit.side].across)) {
      at = wits_corner_turn(c->fabric, at, clockwise);
      if (at.side == here.at.side) return best;
      way_out out = find_way_out(c, at.face);
      if (out.distance > best.distance) best = out;
    }
    double slant = slant_of(c, exit, clockwise);
    if (slant > most_slant) *wall = exit;
    most_slant = wits_greater(most_slant, slant);
  }
  return best;
}

// A line that grazes a wall may cross it far from an end that is only a rounding error beyond it.
static bool ends_at(const course *c, way_out out) {
  if (out.distance >= c->length - c->fabric->epsilon) return true;
  if (out.at_corner || out.distance == -INFINITY) return false;
  wits_vec end = wits_side_end(c->fabric, &c->fabric->faces.items[out.at.face], out.at.side);
  double gap = wits_gap_to_segment(c->to, c->fabric->sides.items[out.at.side].corner, end);
  return gap <= c->fabric->epsilon * c->fabric->epsilon;
}

// False at a wall.
static bool go_on(const course *c, way_out *out, wits_corner *wall) {
  *wall = out->at;
  if (out->at_corner) {
    way_out next = pass_vertex(c, *out, wall);
    if (next.distance <= out->distance) return false;
    *out = next;
    return true;
  }
  uint32_t across = c->fabric->sides.items[out->at.side].across;
  if (out->distance == -INFINITY || !wits_face_is_open(c->view, across)) return false;
  *out = find_way_out(c, across);
  return true;
}

wits_ray wits_mesh_cast(const wits_view *view, uint32_t face, wits_vec from, wits_vec to) {
  course c = {view, wits_view_fabric(view), from, to, .length = wits_flat_distance(from, to)};
  wits_ray ray = {face, .fraction = 1, .mean_rate = wits_face_rate(view, face)};
  if (c.length <= c.fabric->epsilon) return ray;
  c.direction = wits_vec_divide(wits_vec_sub(to, from), c.length);
  double gone = 0, cost = 0;
  way_out out = find_way_out(&c, face);
  for (uint32_t left = c.fabric->sides.count; !ray.blocked && gone < c.length; left--) {
    bool ends = ends_at(&c, out);
    double reached = ends ? c.length : wits_greater(out.distance, gone);
    if (!view->uniform) cost += (reached - gone) * rate_to(&c, out);
    gone = reached;
    ray.face = out.at.face;
    ray.blocked = !ends && (!go_on(&c, &out, &ray.wall) || left == 0);
  }
  ray.fraction = gone / c.length;
  if (!view->uniform && gone > 0) ray.mean_rate = cost / gone;
  return ray;
}

bool wits_ray_arrives(const wits_view *view, const wits_ray *ray, uint32_t face, wits_vec to) {
  const wits_mesh *mesh = wits_view_mesh(view);
  if (ray->blocked || ray->face == face) return !ray->blocked;
  double apart = wits_face_height(mesh, ray->face, to) - wits_face_height(mesh, face, to);
  return fabs(apart) <= wits_greater(mesh->fabric.step, mesh->settings.height / 2);
}

// It stops a hair short of each wall, so that it is on its own side of one that has no thickness.
uint32_t wits_mesh_glide(const wits_view *view, uint32_t face, wits_vec *point, wits_vec to) {
  const wits_fabric *fabric = wits_view_fabric(view);
  wits_vec wish = wits_vec_sub(to, *point);
  for (int i = 0; i < MOST_SLIDES; i++) {
    wits_ray ray = wits_mesh_cast(view, face, *point, to);
    face = ray.face;
    if (!ray.blocked) {
      *point = to;
      break;
    }
    double hair = fabric->epsilon / 2 / wits_flat_distance(*point, to);
    *point = wits_between(*point, to, wits_greater(ray.fraction - hair, 0));
    wits_vec a = fabric->sides.items[ray.wall.side].corner;
    wits_vec wall =
        wits_vec_sub(wits_side_end(fabric, &fabric->faces.items[ray.wall.face], ray.wall.side), a);
    wall.z = 0;
    wits_vec slide = wits_vec_scale(wall, wits_vec_dot(wall, wits_vec_sub(to, *point)) /
                                              wits_vec_dot(wall, wall));
    if (!(wits_vec_dot(slide, wish) > 0)) break;
    to = wits_vec_add(*point, slide);
  }
  *point = wits_face_confine(wits_view_mesh(view), face, *point);
  return face;
}
