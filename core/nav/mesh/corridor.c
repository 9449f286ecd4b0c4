// A* over the faces of a mesh. It closes each face once, so it is not exact, but it measures as the
// funnel will: each face remembers the last corner on the way to it and the cone that can be seen
// from there. Its paths are within a percent or so of the shortest, whatever the faces' shapes.
// It enters no dead end, and takes a side that is the only way on without weighing it.
#include "nav/mesh/mesh.h"

enum { LEFT, RIGHT };

// How a node was reached. The nodes are the faces, then the far ends of the leaps, then the goal.
typedef struct sight {
  wits_vec apex;
  double cost; // up to the apex
  uint32_t
      ends[2]; // the sides whose corners bound the cone; WITS_NO_NODE if the apex is in the face
  uint32_t gate;
} sight;

typedef struct corridor {
  wits_cache cache;
  WITS_ARRAY(sight) sights;
  wits_vec goal;
  uint32_t goal_order; // of its face
  double goal_gap;     // to the nearest shortcut
} corridor;

static void release(wits_cache *cache, const wits_allocator *allocator) {
  wits_free(allocator, ((corridor *)cache)->sights.items);
}

static uint32_t goal_node(const wits_fabric *fabric) {
  return fabric->faces.count + fabric->leaps.count;
}

WITS_INLINE double estimate(const wits_search *search, const corridor *c, wits_vec point) {
  double distance = wits_vec_distance(point, c->goal);
  if (c->goal_gap < distance) {
    distance = wits_lesser(
        distance, c->goal_gap + wits_gap_to_shortcut(wits_view_fabric(&search->view), point));
  }
  return distance * search->view.least_rate;
}

// The frontier keeps each node's whole estimate as its cost, since two ways in end at other points.
WITS_INLINE void offer(wits_search *search, uint32_t node, uint32_t parent, const sight *way,
                       double cost, double left) {
  if (!wits_frontier_improves(&search->frontier, node, cost + left)) return;
  ((corridor *)search->state)->sights.items[node] = *way;
  wits_frontier_open(&search->frontier, node, parent, cost + left,
                     wits_rank(cost + search->weight * left, left, node));
}

WITS_INLINE void bend_at(sight *way, wits_vec corner, double rate) {
  way->cost += wits_vec_distance(way->apex, corner) * rate;
  way->apex = corner;
}

// Moves the apex to the end of the cone that hides a point, if one does.
WITS_INLINE void come_in_sight(sight *way, const wits_side *sides, wits_vec point, double rate) {
  if (way->ends[LEFT] == WITS_NO_NODE) return;
  wits_vec left = sides[way->ends[LEFT]].corner, right = sides[way->ends[RIGHT]].corner;
  if (wits_turn(way->apex, left, point) > 0) {
    bend_at(way, left, rate);
  } else if (wits_turn(way->apex, right, point) < 0) {
    bend_at(way, right, rate);
  }
}

// The sight through one more gate, whose ends are the corners of these sides.
WITS_INLINE void narrow(sight *way, const wits_side *sides, uint32_t left, uint32_t right,
                        double rate) {
  if (way->ends[LEFT] != WITS_NO_NODE) {
    wits_vec apex = way->apex, l = sides[left].corner, r = sides[right].corner;
    wits_vec own_left = sides[way->ends[LEFT]].corner, own_right = sides[way->ends[RIGHT]].corner;
    bool past_left = wits_turn(apex, own_left, l) > 0,
         past_right = wits_turn(apex, own_right, r) < 0;
    if (past_left && wits_turn(apex, own_left, r) >= 0) {
      bend_at(way, own_left, rate);
    } else if (past_right && wits_turn(apex, own_right, l) <= 0) {
      bend_at(way, own_right, rate);
    } else {
      left = past_left ? way->ends[LEFT] : left;
      right = past_right ? way->ends[RIGHT] : right;
    }
  }
  way->ends[LEFT] = left;
  way->ends[RIGHT] = right;
}

// Where the line from `from` to `aim` is nearest to going through the gate.
WITS_INLINE wits_vec touch_gate(wits_vec from, wits_vec aim, wits_vec left, wits_vec right) {
  double on_left = wits_turn(from, aim, left), on_right = -wits_turn(from, aim, right);
  if (on_left > 0 && on_right > 0) return wits_between(left, right, on_left / (on_left + on_right));
  if (on_left + on_right > 0) return on_left > 0 ? right : left;
  return wits_closest_on_segment(from, left, right);
}

WITS_INLINE void pass_gate(wits_search *search, uint32_t node, sight way, const wits_side *exit,
                           uint32_t left, double rate) {
  const corridor *c = search->state;
  const wits_side *sides = wits_view_fabric(&search->view)->sides.items;
  narrow(&way, sides, left, (uint32_t)(exit - sides), rate);
  way.gate = exit->twin;
  wits_vec aim = wits_aim_through(c->goal, sides[left].corner, exit->corner);
  sight bent = way;
  come_in_sight(&bent, sides, aim, rate);
  wits_vec touch = touch_gate(bent.apex, aim, sides[left].corner, exit->corner);
  bend_at(&bent, touch, rate);
  if (!search->view.uniform && wits_face_rate(&search->view, exit->across) != rate) {
    way = (sight){touch, bent.cost, {WITS_NO_NODE, WITS_NO_NODE}, way.gate};
  }
  offer(search, exit->across, node, &way, bent.cost, estimate(search, c, touch));
}

static sight reach(const wits_fabric *fabric, sight way, wits_vec point, double rate) {
  come_in_sight(&way, fabric->sides.items, point, rate);
  bend_at(&way, point, rate);
  return way;
}

static bool take_leaps(wits_search *search, uint32_t node, uint32_t face, const sight *way) {
  const wits_view *view = &search->view;
  const wits_fabric *fabric = wits_view_fabric(view);
  for (wits_leaps out = wits_leaps_of(fabric, face, false); out.next != out.end; out.next++) {
    const wits_leap *leap = &fabric->leaps.items[*out.next];
    uint32_t landing = fabric->faces.count + *out.next;
    double cost = reach(fabric, *way, leap->link.from, wits_face_rate(view, face)).cost +
                  wits_leap_cost(view, leap);
    if (cost == INFINITY || wits_frontier_is_closed(&search->frontier, landing)) continue;
    if (!wits_frontier_make_room(&search->frontier, 1)) return false;
    sight landed = {leap->link.to, cost, {WITS_NO_NODE, WITS_NO_NODE}, *out.next | WITS_LEAP_GATE};
    offer(search, landing, node, &landed, cost, estimate(search, search->state, leap->link.to));
  }
  return true;
}

// The side of a face that every way to the goal leaves by, or WITS_NO_NODE. A face with leaps may
// be entered again for less.
WITS_INLINE uint32_t needed_side(const wits_fabric *fabric, const wits_face *face, uint32_t order) {
  for (uint32_t side = face->first; side < face->end && !face->has_leaps; side++) {
    if (wits_side_is_needed(fabric, side, order)) return side;
  }
  return WITS_NO_NODE;
}

// Where there is no choice there is nothing to measure, and all else that is open can be dropped.
// Gives the first node that has a choice, or WITS_NO_NODE for lack of memory.
WITS_INLINE uint32_t cross_bridges(wits_search *search, uint32_t node) {
  const wits_view *view = &search->view;
  const wits_fabric *fabric = wits_view_fabric(view);
  const corridor *c = search->state;
  while (node < fabric->faces.count && view->uniform) {
    const wits_face *face = &fabric->faces.items[node];
    uint32_t side = needed_side(fabric, face, c->goal_order);
    if (side == WITS_NO_NODE || !wits_face_is_open(view, fabric->sides.items[side].across)) break;
    if (!wits_search_visit(search, node)) return WITS_NO_NODE;
    uint32_t across = fabric->sides.items[side].across;
    sight *way = &c->sights.items[across];
    *way = c->sights.items[node];
    narrow(way, fabric->sides.items, wits_next_side(face, side), side, view->least_rate);
    way->gate = fabric->sides.items[side].twin;
    search->frontier.records[across] = (wits_record){0, node, search->frontier.stamp + 1};
    search->frontier.heap.count = 0;
    node = across;
  }
  return node;
}

static bool expand(wits_search *search, uint32_t node) {
  const wits_view *view = &search->view;
  const wits_fabric *fabric = wits_view_fabric(view);
  const corridor *c = search->state;
  uint32_t index =
      node < fabric->faces.count ? node : fabric->leaps.items[node - fabric->faces.count].faces[1];
  const wits_face *face = &fabric->faces.items[index];
  if (!wits_search_visit(search, index) ||
      !wits_frontier_make_room(&search->frontier, face->end - face->first + 1)) {
    return false;
  }
  sight way = c->sights.items[node];
  double rate = wits_view_rate(view, &face->terrain);
  if (index == search->goal)
    offer(search, goal_node(fabric), node, &way, reach(fabric, way, c->goal, rate).cost, 0);
  for (uint32_t next = face->first, side = face->end - 1; next < face->end; side = next++) {
    const wits_side *exit = &fabric->sides.items[side];
    if (exit->across == WITS_NO_NODE || wits_frontier_is_closed(&search->frontier, exit->across))
      continue;
    if (wits_side_is_dead_end(fabric, side, c->goal_order)) continue;
    if (wits_face_is_open(view, exit->across)) pass_gate(search, node, way, exit, next, rate);
  }
  return !face->has_leaps || take_leaps(search, node, index, &way);
}

static wits_progress follow_gates(wits_search *search, uint32_t last) {
  const wits_record *records = search->frontier.records;
  const sight *sights = ((const corridor *)search->state)->sights.items;
  for (uint32_t node = last; records[node].parent != WITS_NO_NODE; node = records[node].parent) {
    if (!WITS_PUSH(&search->allocator, search->route.gates, sights[node].gate))
      return WITS_NO_MEMORY;
  }
  wits_gates_reverse(&search->route);
  return WITS_FOUND;
}

static wits_progress step(wits_search *search) {
  uint32_t node = wits_frontier_close_best(&search->frontier);
  if (node == WITS_NO_NODE) return WITS_EXHAUSTED;
  if (node == goal_node(wits_view_fabric(&search->view))) {
    return follow_gates(search, search->frontier.records[node].parent);
  }
  node = cross_bridges(search, node);
  return node != WITS_NO_NODE && expand(search, node) ? WITS_SEARCHING : WITS_NO_MEMORY;
}

static wits_progress begin(wits_search *search) {
  const wits_mesh *mesh = wits_view_mesh(&search->view);
  uint32_t node_count = goal_node(&mesh->fabric) + 1;
  corridor *c = search->state = wits_search_scratch(search, sizeof *c, release);
  if (!c || !WITS_RESERVE(&search->allocator, c->sights, node_count) ||
      !wits_frontier_reset(&search->frontier, node_count)) {
    return WITS_NO_MEMORY;
  }
  wits_mesh_place_ends(search);
  c->goal = search->route.ends[1];
  c->goal_order = mesh->fabric.faces.items[search->goal].order;
  c->goal_gap = wits_gap_to_shortcut(&mesh->fabric, c->goal);
  sight start = {search->route.ends[0], 0, {WITS_NO_NODE, WITS_NO_NODE}, 0};
  offer(search, search->start, WITS_NO_NODE, &start, 0, 0);
  return WITS_SEARCHING;
}

const wits_method wits_corridor_search = {.begin = begin, .step = step};
