// Polyanya (Cui, Harabor and Grastien, "Compromise-free Pathfinding on a Navigation Mesh", 2017):
// A* whose nodes are a root, where the path last bent, and the part of a side that can be seen from
// it. It finds the shortest path on a mesh of one cost. A face may be entered many times, so it
// takes a few times the work of the corridor search.
#include "base/error.h"
#include "nav/mesh/mesh.h"

enum { LEFT, RIGHT };

typedef struct root {
  wits_vec point;
  double distance; // of the path up to it
  uint32_t id;     // the wall that starts at it; or past the sides, a leap or the start
  uint32_t home;   // the face in which the path bent
} root;

typedef struct interval {
  root from;
  wits_vec ends[2];
  uint32_t gate, face; // the face is WITS_NO_NODE once the goal is reached
  uint32_t parent;
  bool sees_all; // the root touches the face
} interval;

// What is known of a side. It holds only while `stamp` is the search's.
typedef struct mark {
  double to_root;      // the least distance to the root with this id
  double to_entry;     // the distance of `entered_by`
  uint32_t entered_by; // the last root to pass this side at once after its bend
  uint32_t stamp;
} mark;

typedef struct polyanya {
  wits_cache cache;
  WITS_ARRAY(interval) nodes;
  WITS_ARRAY(mark) marks;
  uint32_t stamp;
  wits_search *search;
  const wits_fabric *fabric;
  wits_vec goal;
  uint32_t goal_order; // of its face
  double goal_gap;     // to the nearest shortcut
  bool failed;
} polyanya;

static void release(wits_cache *cache, const wits_allocator *allocator) {
  wits_free(allocator, ((polyanya *)cache)->nodes.items);
  wits_free(allocator, ((polyanya *)cache)->marks.items);
}

static mark *mark_of(polyanya *p, uint32_t id) {
  mark *m = &p->marks.items[id];
  if (m->stamp != p->stamp) *m = (mark){INFINITY, INFINITY, WITS_NO_NODE, p->stamp};
  return m;
}

// The shortest way from the root to the goal that touches the interval, as seen from above.
static double least_through(const interval *node, wits_vec goal) {
  wits_vec from = node->from.point, left = node->ends[LEFT], right = node->ends[RIGHT];
  wits_vec aim = wits_aim_through(goal, left, right);
  if (node->sees_all) return wits_flat_distance(from, goal);
  if (wits_turn(from, left, aim) > 0)
    return wits_flat_distance(from, left) + wits_flat_distance(left, goal);
  if (wits_turn(from, right, aim) < 0)
    return wits_flat_distance(from, right) + wits_flat_distance(right, goal);
  return wits_flat_distance(from, aim);
}

static void push(polyanya *p, const interval *node) {
  wits_search *search = p->search;
  double left = node->face == WITS_NO_NODE ? 0 : least_through(node, p->goal);
  if (p->goal_gap < left)
    left = wits_lesser(left, p->goal_gap + wits_gap_to_shortcut(p->fabric, node->from.point));
  p->failed |= !wits_frontier_make_room(&search->frontier, 1) ||
               !WITS_PUSH(&search->allocator, p->nodes, *node);
  if (p->failed) return;
  wits_heap_push(&search->frontier.heap,
                 wits_rank(node->from.distance + search->weight * left, left, p->nodes.count - 1));
}

// False where a path has no reason to bend: in the open, or if a shorter one gets there.
static bool bend_at(polyanya *p, wits_corner corner, root *from) {
  uint32_t id = wits_corner_wall(&p->search->view, corner);
  if (id == WITS_NO_NODE) return false;
  wits_vec point = p->fabric->sides.items[corner.side].corner;
  double distance = from->distance + wits_vec_distance(from->point, point);
  mark *m = mark_of(p, id);
  if (distance > m->to_root + p->fabric->epsilon) return false;
  m->to_root = wits_lesser(m->to_root, distance);
  *from = (root){point, distance, id, corner.face};
  return true;
}

// Paths of equal length to one corner would double the work at each corner after it.
static bool is_first_through(polyanya *p, const interval *node) {
  mark *m = mark_of(p, node->gate);
  if (m->entered_by == node->from.id && m->to_entry <= node->from.distance + p->fabric->epsilon)
    return false;
  m->entered_by = node->from.id;
  m->to_entry = node->from.distance;
  return true;
}

// A root in line with a side either touches it, or gets there by way of its nearer end.
static bool step_up_to(polyanya *p, wits_corner exit, interval *node) {
  uint32_t next = wits_next_side(&p->fabric->faces.items[exit.face], exit.side);
  wits_vec a = p->fabric->sides.items[exit.side].corner, b = p->fabric->sides.items[next].corner;
  double epsilon = p->fabric->epsilon;
  if (wits_gap_to_segment(node->from.point, a, b) <= epsilon * epsilon)
    return node->face != node->from.home;
  bool is_before = wits_along(a, b, node->from.point) < 0;
  return bend_at(p, (wits_corner){exit.face, is_before ? exit.side : next}, &node->from);
}

// Goes through the part of a side between two fractions of it.
static void pass(polyanya *p, uint32_t parent, const root *from, wits_corner exit, double start,
                 double end, bool has_bent) {
  const wits_side *side = &p->fabric->sides.items[exit.side];
  wits_vec a = side->corner,
           b = wits_side_end(p->fabric, &p->fabric->faces.items[exit.face], exit.side);
  interval node = {
      *from,
      {end < 1 ? wits_between(a, b, end) : b, start > 0 ? wits_between(a, b, start) : a},
      side->twin,
      side->across,
      parent,
      false};
  node.sees_all = wits_turn(a, b, from->point) <= p->fabric->epsilon * wits_flat_distance(a, b);
  if (node.sees_all && !step_up_to(p, exit, &node)) return;
  if (!(has_bent || node.sees_all) || is_first_through(p, &node)) push(p, &node);
}

// How far a point is outside one edge of the cone, or 0 if it is too near to tell.
static double outside(const polyanya *p, const interval *node, int hand, wits_vec point) {
  wits_vec from = node->from.point, end = node->ends[hand];
  double turn = wits_turn(from, end, point) * (hand == LEFT ? 1 : -1);
  double size = fabs(end.x - from.x) + fabs(end.y - from.y);
  return fabs(turn) <= p->fabric->epsilon / 2 * size ? 0 : turn;
}

// What lies beyond one edge of the cone is reached by bending at the end of the gate, if the cone
// gets that far.
typedef struct shadow {
  root from;
  bool tried, reached;
} shadow;

static bool reach_shadow(polyanya *p, const interval *node, int hand, shadow *s) {
  if (s->tried) return s->reached;
  const wits_face *face = &p->fabric->faces.items[node->face];
  wits_corner corner = {node->face, hand == LEFT ? node->gate : wits_next_side(face, node->gate)};
  double gap =
      wits_flat_distance_squared(node->ends[hand], p->fabric->sides.items[corner.side].corner);
  *s = (shadow){node->from, true, false};
  return s->reached =
             gap <= p->fabric->epsilon * p->fabric->epsilon && bend_at(p, corner, &s->from);
}

// The far sides of the face run from right to left.
static void project(polyanya *p, const interval *node, uint32_t index, wits_corner exit,
                    shadow shadows[2]) {
  wits_vec a = p->fabric->sides.items[exit.side].corner;
  wits_vec b = wits_side_end(p->fabric, &p->fabric->faces.items[exit.face], exit.side);
  double right_a = outside(p, node, RIGHT, a), right_b = outside(p, node, RIGHT, b);
  double left_a = outside(p, node, LEFT, a), left_b = outside(p, node, LEFT, b);
  double start = right_b >= 0 && right_a >= 0 ? 1 : right_a > 0 ? right_a / (right_a - right_b) : 0;
  double end = left_a >= 0 && left_b >= 0 ? 0 : left_b > 0 ? left_a / (left_a - left_b) : 1;
  if (start > 0 && reach_shadow(p, node, RIGHT, &shadows[RIGHT]))
    pass(p, index, &shadows[RIGHT].from, exit, 0, start, true);
  if (start < end) pass(p, index, &node->from, exit, start, end, false);
  if (end < 1 && reach_shadow(p, node, LEFT, &shadows[LEFT]))
    pass(p, index, &shadows[LEFT].from, exit, end, 1, true);
}

static double distance_to(const polyanya *p, const interval *node, wits_vec point) {
  wits_vec by = node->from.point;
  for (int hand = 0; hand < 2 && !node->sees_all; hand++) {
    if (outside(p, node, hand, point) > 0) by = node->ends[hand];
  }
  return node->from.distance + wits_vec_distance(node->from.point, by) +
         wits_vec_distance(by, point);
}

static void take_leaps(polyanya *p, const interval *node, uint32_t index) {
  const wits_view *view = &p->search->view;
  for (wits_leaps out = wits_leaps_of(p->fabric, node->face, false); out.next != out.end;
       out.next++) {
    const wits_leap *leap = &p->fabric->leaps.items[*out.next];
    double distance =
        distance_to(p, node, leap->link.from) + wits_leap_cost(view, leap) / view->least_rate;
    root landed = {leap->link.to, distance, p->fabric->sides.count + *out.next, leap->faces[1]};
    mark *m = mark_of(p, landed.id);
    if (distance >= m->to_root) continue;
    m->to_root = distance;
    push(p, &(interval){landed, .gate = *out.next | WITS_LEAP_GATE, leap->faces[1], index, true});
  }
}

static void expand(polyanya *p, const interval *node, uint32_t index) {
  const wits_face *face = &p->fabric->faces.items[node->face];
  shadow shadows[2] = {0};
  if (node->face == p->search->goal) {
    push(p,
         &(interval){.from.distance = distance_to(p, node, p->goal), .face = WITS_NO_NODE, index});
  }
  for (uint32_t side = face->first; side < face->end; side++) {
    if (side == node->gate || wits_side_is_dead_end(p->fabric, side, p->goal_order) ||
        !wits_face_is_open(&p->search->view, p->fabric->sides.items[side].across))
      continue;
    if (node->sees_all) {
      pass(p, index, &node->from, (wits_corner){node->face, side}, 0, 1, true);
    } else {
      project(p, node, index, (wits_corner){node->face, side}, shadows);
    }
  }
  take_leaps(p, node, index);
}

static wits_progress follow_gates(const polyanya *p, uint32_t last) {
  wits_route *route = &p->search->route;
  for (uint32_t index = last; index != 0; index = p->nodes.items[index].parent) {
    if (!WITS_PUSH(&route->allocator, route->gates, p->nodes.items[index].gate))
      return WITS_NO_MEMORY;
  }
  wits_gates_reverse(route);
  return WITS_FOUND;
}

static wits_progress step(wits_search *search) {
  polyanya *p = search->state;
  if (search->frontier.heap.count == 0) return WITS_EXHAUSTED;
  uint32_t index = (uint32_t)wits_heap_pop(&search->frontier.heap).tie;
  interval node = p->nodes.items[index];
  if (node.face == WITS_NO_NODE) return follow_gates(p, node.parent);
  if (node.from.distance > mark_of(p, node.from.id)->to_root + p->fabric->epsilon)
    return WITS_SEARCHING;
  p->failed = !wits_search_visit(search, node.face);
  expand(p, &node, index);
  return p->failed ? WITS_NO_MEMORY : WITS_SEARCHING;
}

static bool clear_marks(polyanya *p, const wits_allocator *allocator, size_t count) {
  if (++p->stamp > 1 && count <= p->marks.count) return true;
  p->stamp = 0;
  if (!WITS_RESERVE(allocator, p->marks, count)) return false;
  for (p->marks.count = 0; p->marks.count < count;) p->marks.items[p->marks.count++].stamp = 0;
  p->stamp = 1;
  return true;
}

static wits_progress begin(wits_search *search) {
  const wits_mesh *mesh = wits_view_mesh(&search->view);
  uint32_t start_id = mesh->fabric.sides.count + mesh->fabric.leaps.count;
  polyanya *p = search->state = wits_search_scratch(search, sizeof *p, release);
  if (!p || !clear_marks(p, &search->allocator, (size_t)start_id + 1)) return WITS_NO_MEMORY;
  p->search = search;
  p->fabric = &mesh->fabric;
  wits_mesh_place_ends(search);
  p->goal = search->route.ends[1];
  p->goal_order = p->fabric->faces.items[search->goal].order;
  p->goal_gap = wits_gap_to_shortcut(p->fabric, p->goal);
  p->failed = false;
  p->nodes.count = search->frontier.heap.count = 0;
  root start = {search->route.ends[0], 0, start_id, search->start};
  push(p, &(interval){start, .gate = WITS_NO_NODE, search->start, 0, true});
  return p->failed ? WITS_NO_MEMORY : WITS_SEARCHING;
}

static wits_result update(const wits_view *view, const wits_query *query, const void **index,
                          wits_error *error) {
  (void)query;
  (void)index;
  if (view->uniform) return WITS_OK;
  return WITS_FAIL(error, WITS_ERROR_ARGUMENT,
                   "polyanya needs a mesh of one cost; leave out the algorithm to get A*");
}

const wits_method wits_polyanya = {.update = update, .begin = begin, .step = step};
