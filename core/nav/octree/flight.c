// Lines and paths through an octree. A path crosses the faces between the cubes that a search
// found, where that makes it shortest, and is then smoothed like any other.
#include "nav/octree/octree.h"

// In cells: what the points of a path keep from the faces of their cubes, and lines from solid
// ones.
static const double INSET = 0.02, GRAZE = 1e-4;
enum { SWEEPS = 8 };

static bool meets(wits_bounds box, wits_vec from, wits_vec to) {
  const double starts[] = {from.x, from.y, from.z},
               steps[] = {to.x - from.x, to.y - from.y, to.z - from.z};
  const double lows[] = {box.min.x, box.min.y, box.min.z},
               highs[] = {box.max.x, box.max.y, box.max.z};
  double enters = 0, leaves = 1;
  for (int axis = 0; axis < 3; axis++) {
    double low = lows[axis] - starts[axis], high = highs[axis] - starts[axis];
    if (steps[axis] == 0 && (low > 0 || high < 0)) return false;
    if (steps[axis] == 0) continue;
    enters = wits_greater(enters, (steps[axis] > 0 ? low : high) / steps[axis]);
    leaves = wits_lesser(leaves, (steps[axis] > 0 ? high : low) / steps[axis]);
  }
  return enters <= leaves;
}

static bool hits_solid(const wits_octree *tree, uint32_t branch, wits_cube cube,
                       const wits_vec line[2]) {
  if (branch != WITS_SOLID && !wits_branch_is_split(branch)) return false;
  if (!meets(wits_bounds_grow(wits_cube_bounds(tree, cube), GRAZE * tree->cell_size), line[0],
             line[1]))
    return false;
  for (unsigned part = 0; branch != WITS_SOLID && part < 8; part++) {
    if (hits_solid(tree, tree->branches.items[branch + part], wits_cube_part(cube, part), line))
      return true;
  }
  return branch == WITS_SOLID;
}

static wits_bounds inside_of(const wits_octree *tree, uint32_t node, double inset) {
  return wits_bounds_grow(wits_cube_bounds(tree, tree->cubes.items[node]),
                          -inset * tree->cell_size);
}

// An end may touch a solid cube, so the line is taken from a little further in.
bool wits_octree_line_clear(const wits_view *view, wits_vec from, wits_vec to) {
  const wits_octree *tree = view->map->body;
  wits_vec line[] = {from, to};
  for (int end = 0; end < 2; end++) {
    uint32_t node = view->kind->locate(view, line[end]);
    if (node == WITS_NO_NODE) return false;
    line[end] = wits_bounds_closest(inside_of(tree, node, 2 * GRAZE), line[end]);
  }
  return !hits_solid(tree, tree->branches.items[0], wits_octree_root(tree), line);
}

wits_vec wits_octree_closest(const wits_view *view, uint32_t node, wits_vec point) {
  if (view->kind->locate(view, point) == node) return point;
  return wits_bounds_closest(inside_of(view->map->body, node, INSET), point);
}

// The point of the face between two cubes that is about nearest to a line.
static wits_vec cross_face(const wits_octree *tree, const wits_stop pair[2], wits_vec from,
                           wits_vec to) {
  wits_bounds a = inside_of(tree, pair[0].node, 0), b = inside_of(tree, pair[1].node, 0);
  wits_bounds face = {wits_bounds_closest(a, b.min), wits_bounds_closest(a, b.max)};
  wits_vec extent = wits_vec_sub(face.max, face.min);
  wits_vec normal = {extent.x == 0, extent.y == 0, extent.z == 0};
  double before = fabs(wits_vec_dot(normal, wits_vec_sub(from, face.min)));
  double after = fabs(wits_vec_dot(normal, wits_vec_sub(to, face.min)));
  return wits_bounds_closest(
      face, wits_between(from, to, before + after > 0 ? before / (before + after) : 0.5));
}

// `points[i]` lies between the cubes i - 1 and i, and each in turn moves to suit its neighbours.
static void pull_taut(const wits_octree *tree, const wits_route *route, wits_vec *points) {
  const wits_stop *stops = route->stops.items;
  uint32_t count = route->stops.count;
  for (uint32_t i = 1; i < count; i++) points[i] = stops[i].position;
  for (int sweep = 0; sweep < SWEEPS; sweep++) {
    for (uint32_t turn = 1; turn < count; turn++) {
      uint32_t i = sweep % 2 ? count - turn : turn;
      points[i] = cross_face(tree, stops + i - 1, points[i - 1], points[i + 1]);
    }
  }
}

// Each crossing becomes two points, one well inside each cube.
static void lay_out_crossings(const wits_octree *tree, const wits_route *route, wits_path *path) {
  wits_vec *points = path->points;
  uint32_t count = route->stops.count;
  pull_taut(tree, route, points);
  path->count = 2 * count;
  points[path->count - 1] = points[count];
  for (size_t i = count - 1; i > 0; i--) {
    wits_vec crossing = points[i];
    points[2 * i] =
        wits_bounds_closest(inside_of(tree, route->stops.items[i].node, INSET), crossing);
    points[2 * i - 1] =
        wits_bounds_closest(inside_of(tree, route->stops.items[i - 1].node, INSET), crossing);
  }
}

static void lay_out_centres(const wits_route *route, wits_path *path) {
  wits_vec goal = path->points[route->stops.count];
  path->count = 1;
  for (uint32_t i = 0; i < route->stops.count; i++)
    path->points[path->count++] = route->stops.items[i].position;
  path->points[path->count++] = goal;
}

static void measure(const wits_view *view, wits_path *path) {
  uint32_t count = path->count;
  path->length = 0;
  path->count = 1;
  for (uint32_t i = 1; i < count; i++) {
    double leg = wits_vec_distance(path->points[path->count - 1], path->points[i]);
    if (leg > 0) path->points[path->count++] = path->points[i];
    path->length += leg;
  }
  path->cost = path->length * view->least_rate;
}

bool wits_octree_finish(wits_route *route, const wits_view *view, const wits_query *query,
                        wits_path *path) {
  wits_path *draft = &route->draft;
  if (!wits_path_reserve(draft, 2 * (size_t)route->stops.count + 1)) return false;
  *draft = (wits_path){draft->allocator, draft->points, .capacity = draft->capacity,
                       .partial = path->partial};
  draft->points[0] = wits_octree_closest(view, route->start, query->from);
  draft->points[route->stops.count] = wits_octree_closest(view, route->goal, query->to);
  if (query->smooth) {
    lay_out_crossings(view->map->body, route, draft);
    if (!wits_smooth(route, view, draft)) return false;
  } else {
    lay_out_centres(route, draft);
  }
  measure(view, draft);
  return wits_path_copy(draft, path);
}
