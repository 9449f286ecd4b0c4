// The shortest path through a corridor of faces, by the funnel (Lee and Preparata, 1984) in the
// form that starts again at each corner (Mononen, "Simple Stupid Funnel Algorithm", 2010).
//
// A route's `gates` are its corridor. Its `bends` are the path: each has a face that it lies in,
// and a cost if a leap leads to it.
#include "nav/mesh/mesh.h"

static const double WALKED = -1;

typedef struct funnel {
  const wits_fabric *fabric;
  wits_vec apex;
  wits_vec ends[2];  // left and right
  uint32_t gates[2]; // that they belong to, by the caller's numbers
  bool open;         // it has ends
} funnel;

enum { LEFT, RIGHT, NO_BEND };

// Whether `point` is beyond that edge of the funnel by more than a rounding error.
WITS_INLINE bool is_outside(const funnel *f, int hand, wits_vec point) {
  wits_vec end = f->ends[hand];
  double turn = wits_turn(f->apex, end, point) * (hand == LEFT ? 1 : -1);
  if (turn <= 0) return false;
  double size = wits_greater(fabs(end.x - f->apex.x) + fabs(end.y - f->apex.y),
                             fabs(point.x - f->apex.x) + fabs(point.y - f->apex.y));
  return turn > f->fabric->epsilon / 2 * size;
}

WITS_INLINE void take_end(funnel *f, int hand, wits_vec end, uint32_t gate) {
  f->ends[hand] = end;
  f->gates[hand] = gate;
}

// Gives the hand at whose end the path must bend to get through.
WITS_INLINE int narrow(funnel *f, wits_vec left, wits_vec right, uint32_t gate) {
  double touching = f->fabric->epsilon * f->fabric->epsilon;
  if (!f->open && wits_gap_to_segment(f->apex, left, right) <= touching) return NO_BEND;
  bool keeps_left = f->open && is_outside(f, LEFT, left);
  bool keeps_right = f->open && is_outside(f, RIGHT, right);
  if (f->open && !keeps_right && is_outside(f, LEFT, right)) return LEFT;
  if (f->open && !keeps_left && is_outside(f, RIGHT, left)) return RIGHT;
  if (!keeps_left) take_end(f, LEFT, left, gate);
  if (!keeps_right) take_end(f, RIGHT, right, gate);
  f->open = true;
  return NO_BEND;
}

WITS_INLINE int narrow_by_side(funnel *f, uint32_t side, uint32_t gate) {
  const wits_side *sides = f->fabric->sides.items;
  return narrow(f, sides[side].corner, sides[sides[side].twin].corner, gate);
}

static uint32_t face_behind(const wits_fabric *fabric, uint32_t side) {
  return fabric->sides.items[fabric->sides.items[side].twin].across;
}

static bool add_bend(wits_route *route, wits_vec point, uint32_t face, double cost) {
  return WITS_PUSH(&route->allocator, route->bends, (wits_stop){point, cost, face});
}

// Adds the bends from the last one through the gates [first, end) to `goal`, without it.
static bool pull(wits_route *route, const wits_view *view, uint32_t first, uint32_t end,
                 wits_vec goal) {
  const wits_fabric *fabric = wits_view_fabric(view);
  funnel f = {fabric, .apex = route->bends.items[route->bends.count - 1].position};
  for (uint32_t at = first; at <= end; at++) {
    int hand =
        at < end ? narrow_by_side(&f, route->gates.items[at], at) : narrow(&f, goal, goal, at);
    if (hand == NO_BEND) continue;
    at = f.gates[hand];
    f = (funnel){fabric, .apex = f.ends[hand]};
    if (!add_bend(route, f.apex, face_behind(fabric, route->gates.items[at]), WALKED)) return false;
  }
  return true;
}

static bool take_middles(wits_route *route, const wits_view *view, uint32_t first, uint32_t end) {
  const wits_mesh *mesh = wits_view_mesh(view);
  const wits_side *sides = mesh->fabric.sides.items;
  for (uint32_t at = first; at < end; at++) {
    uint32_t side = route->gates.items[at], face = face_behind(&mesh->fabric, side);
    wits_vec middle = wits_between(sides[side].corner, sides[sides[side].twin].corner, 0.5);
    middle.z = wits_face_height(mesh, face, middle);
    if (!add_bend(route, middle, face, WALKED)) return false;
  }
  return true;
}

static double walk_cost(const wits_view *view, wits_stop from, wits_stop to) {
  double length = wits_vec_distance(from.position, to.position);
  if (view->uniform) return length * view->least_rate;
  return length * wits_mesh_cast(view, from.node, from.position, to.position).mean_rate;
}

static bool is_needless(const wits_view *view, const wits_stop bends[3]) {
  wits_ray ray = wits_mesh_cast(view, bends[0].node, bends[0].position, bends[2].position);
  if (!wits_ray_arrives(view, &ray, bends[2].node, bends[2].position)) return false;
  double cost = ray.mean_rate * wits_vec_distance(bends[0].position, bends[2].position);
  return cost <=
         (walk_cost(view, bends[0], bends[1]) + walk_cost(view, bends[1], bends[2])) * (1 + 1e-9);
}

// A search that sees each face once can pass a vertex in the open on the wrong side, and the funnel
// then bends there. Rounding can also leave a bend in line with its neighbours.
static bool may_be_needless(const wits_view *view, const wits_stop bends[3]) {
  const wits_fabric *fabric = wits_view_fabric(view);
  wits_vec at = bends[1].position;
  if (wits_gap_to_segment(at, bends[0].position, bends[2].position) <=
      fabric->epsilon * fabric->epsilon)
    return true;
  wits_corner corner = {bends[1].node, fabric->faces.items[bends[1].node].first};
  while (corner.side + 1 < fabric->faces.items[corner.face].end &&
         wits_flat_distance_squared(fabric->sides.items[corner.side].corner, at) > 0) {
    corner.side++;
  }
  return wits_corner_wall(view, corner) == WITS_NO_NODE;
}

static void straighten(wits_route *route, const wits_view *view, uint32_t first) {
  wits_stop *bends = route->bends.items;
  uint32_t kept = first + 1;
  for (uint32_t next = kept; next < route->bends.count; next++) {
    bends[kept++] = bends[next];
    while (kept >= first + 3 && may_be_needless(view, bends + kept - 3) &&
           is_needless(view, bends + kept - 3)) {
      bends[kept - 2] = bends[kept - 1];
      kept--;
    }
  }
  route->bends.count = kept;
}

// From the last bend through the gates [first, end), which are all sides.
static bool walk(wits_route *route, const wits_view *view, bool smooth, uint32_t first,
                 uint32_t end, wits_stop goal) {
  uint32_t start = route->bends.count - 1;
  bool made =
      smooth ? pull(route, view, first, end, goal.position) : take_middles(route, view, first, end);
  if (!made || !add_bend(route, goal.position, goal.node, WALKED)) return false;
  if (smooth) straighten(route, view, start);
  return true;
}

static bool find_bends(wits_route *route, const wits_view *view, const wits_query *query) {
  const wits_mesh *mesh = wits_view_mesh(view);
  bool smooth = query->smooth || query->algorithm == WITS_POLYANYA;
  route->bends.count = 0;
  if (!add_bend(route, route->ends[0], route->start, WALKED)) return false;
  uint32_t first = 0;
  for (uint32_t at = 0; at < route->gates.count; at++) {
    if (!(route->gates.items[at] & WITS_LEAP_GATE)) continue;
    const wits_leap *leap = &mesh->fabric.leaps.items[route->gates.items[at] & ~WITS_LEAP_GATE];
    if (!walk(route, view, smooth, first, at, (wits_stop){leap->link.from, 0, leap->faces[0]}) ||
        !add_bend(route, leap->link.to, leap->faces[1], wits_leap_cost(view, leap))) {
      return false;
    }
    first = at + 1;
  }
  wits_stop goal = {route->ends[1], 0, route->goal};
  return walk(route, view, smooth, first, route->gates.count, goal);
}

static uint32_t cheapest_gate(const wits_view *view, uint32_t from, uint32_t to) {
  uint32_t best = 0, gate = 0;
  double least = INFINITY;
  wits_link link;
  for (uint32_t cursor = 0; wits_mesh_next_link(view, from, false, &cursor, &link, &gate);) {
    if (link.node != to || link.cost >= least) continue;
    least = link.cost;
    best = gate;
  }
  return best;
}

// The start was located, so it lies in its face.
static void place_ends(wits_route *route, const wits_mesh *mesh, const wits_query *query,
                       bool partial) {
  route->ends[0] = query->from;
  route->ends[0].z = wits_face_height(mesh, route->start, query->from);
  route->ends[1] = partial ? wits_face_closest(mesh, route->goal, query->to) : query->to;
  if (!partial) route->ends[1].z = wits_face_height(mesh, route->goal, query->to);
}

void wits_mesh_place_ends(wits_search *search) {
  place_ends(&search->route, wits_view_mesh(&search->view), &search->query, search->partial);
}

static bool find_gates(wits_route *route, const wits_view *view) {
  route->gates.count = 0;
  for (uint32_t i = 1; i < route->stops.count; i++) {
    uint32_t gate = cheapest_gate(view, route->stops.items[i - 1].node, route->stops.items[i].node);
    if (!WITS_PUSH(&route->allocator, route->gates, gate)) return false;
  }
  return true;
}

bool wits_mesh_finish(wits_route *route, const wits_view *view, const wits_query *query,
                      wits_path *path) {
  if (route->stops.count > 0) place_ends(route, wits_view_mesh(view), query, path->partial);
  if ((route->stops.count > 0 && !find_gates(route, view)) || !find_bends(route, view, query) ||
      !wits_path_reserve(path, route->bends.count)) {
    return false;
  }
  const wits_stop *bends = route->bends.items;
  double epsilon = wits_view_fabric(view)->epsilon;
  path->points[path->count++] = bends[0].position;
  for (uint32_t i = 1; i < route->bends.count; i++) {
    bool is_walked = bends[i].cost == WALKED;
    path->count -=
        is_walked && wits_flat_distance(bends[i - 1].position, bends[i].position) <= epsilon;
    path->points[path->count++] = bends[i].position;
    path->cost += is_walked ? walk_cost(view, bends[i - 1], bends[i]) : bends[i].cost;
  }
  for (uint32_t i = 1; i < path->count; i++)
    path->length += wits_vec_distance(path->points[i - 1], path->points[i]);
  return true;
}

wits_vec wits_mesh_look_ahead(const wits_view *view, wits_vec point, uint32_t node,
                              const wits_record *records, wits_vec goal) {
  const wits_mesh *mesh = wits_view_mesh(view);
  funnel f = {&mesh->fabric, .apex = point};
  const wits_leap *leap = NULL;
  for (; !leap && records[node].parent != WITS_NO_NODE; node = records[node].parent) {
    uint32_t gate = cheapest_gate(view, node, records[node].parent);
    if (gate & WITS_LEAP_GATE) leap = &mesh->fabric.leaps.items[gate & ~WITS_LEAP_GATE];
    int hand = leap ? NO_BEND : narrow_by_side(&f, gate, 0);
    if (hand != NO_BEND) return f.ends[hand];
  }
  goal = leap ? leap->link.from : wits_face_closest(mesh, node, goal);
  if (leap && !f.open && wits_flat_distance(point, goal) <= mesh->fabric.seam) return leap->link.to;
  int hand = narrow(&f, goal, goal, 0);
  return hand == NO_BEND ? goal : f.ends[hand];
}

void wits_gates_reverse(wits_route *route) {
  uint32_t *gates = route->gates.items;
  for (uint32_t i = 0, end = route->gates.count; i + 1 < end; i++) {
    uint32_t gate = gates[i];
    gates[i] = gates[--end];
    gates[end] = gate;
  }
}
