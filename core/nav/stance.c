#include "nav/stance.h"

#include "nav/walls.h"

enum { MOST_SHUFFLES = 64, CLIPPING_ROUNDS = 2 };

// A body may squeeze a little, or one that just fits a door would never find its way in.
static const double SQUEEZE = 0.95;
static const double LEAST_CLEARANCE = 0.02; // where a point on a wall is not on the floor
static const double SHUFFLE = 0.5;          // the longest move that one look at the walls serves
static const double FARTHEST_WALL = 64;

bool wits_stance_take(wits_stance *stance, wits_map *map, const wits_filter *filter,
                      wits_vec position, uint32_t node) {
  wits_view *view = &stance->view;
  if (wits_view_open(view, map, filter, NULL) != WITS_OK) return false;
  stance->position = position;
  stance->node = node == WITS_UNKNOWN_NODE ? map->kind->locate(view, position) : node;
  stance->clearance = view->margin * SQUEEZE;
  return true;
}

uint32_t wits_stance_walls(const wits_stance *stance, double reach, wits_wall *walls) {
  const wits_map_kind *kind = stance->view.kind;
  if (!kind->walls || stance->node == WITS_NO_NODE) return 0;
  wits_wall_list list; // too large to clear
  list.point = stance->position;
  list.clearance = kind->glide ? 0 : wits_greater(stance->clearance, LEAST_CLEARANCE);
  list.reach = wits_lesser(reach, FARTHEST_WALL) + list.clearance;
  list.count = 0;
  list.walls = walls;
  kind->walls(&stance->view, stance->node, &list);
  return list.count;
}

bool wits_stance_glimpses(const wits_stance *stance, wits_vec to) {
  wits_view thin = stance->view;
  thin.margin = 0;
  return thin.kind->line_clear(&thin, stance->position, to);
}

static bool is_walkable(const wits_stance *stance, wits_vec point) {
  return stance->view.kind->locate(&stance->view, point) != WITS_NO_NODE;
}

// No line is clear from where a large agent stands too near a wall, or from inside one.
static bool may_go(const wits_stance *stance, wits_vec to) {
  if (wits_view_keeps_to_links(&stance->view)) return is_walkable(stance, to);
  return wits_stance_glimpses(stance, to) ||
         (!wits_stance_glimpses(stance, stance->position) && is_walkable(stance, to));
}

static wits_vec clip(const wits_stance *stance, wits_vec move) {
  wits_wall walls[WITS_MAX_WALLS];
  wits_fence fences[WITS_MAX_WALLS];
  uint32_t count = wits_stance_walls(stance, wits_vec_length(move), walls);
  count = wits_fences_of(walls, count, stance->position, fences);
  for (int round = 0; round <= CLIPPING_ROUNDS; round++) {
    for (uint32_t i = 0; i < count; i++) {
      double excess = move.x * fences[i].x + move.y * fences[i].y - fences[i].room;
      if (excess <= 1e-12) continue;
      if (round == CLIPPING_ROUNDS) return (wits_vec){0}; // into a corner
      move.x -= fences[i].x * excess;
      move.y -= fences[i].y * excess;
    }
  }
  return move;
}

// A kind without walls to slide along has only its axes.
static wits_vec shuffle(const wits_stance *stance, wits_vec move) {
  static const wits_vec AXES[] = {{1, 1, 1}, {1, 1, 0}, {1, 0, 1}, {0, 1, 1},
                                  {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  move = clip(stance, move);
  for (size_t i = 0; i < (stance->view.kind->walls ? 1 : WITS_COUNT(AXES)); i++) {
    wits_vec part = {move.x * AXES[i].x, move.y * AXES[i].y, move.z * AXES[i].z};
    wits_vec to = wits_vec_add(stance->position, part);
    if (may_go(stance, to)) return to;
  }
  return stance->position;
}

static wits_vec slide_by_shuffles(const wits_stance *stance, wits_vec to) {
  wits_vec move = wits_vec_sub(to, stance->position);
  double length = wits_vec_length(move);
  if (length <= SHUFFLE) return shuffle(stance, move);
  int count = (int)wits_lesser(length / SHUFFLE + 1, MOST_SHUFFLES);
  wits_stance moving = *stance;
  for (int i = 0; i < count; i++) moving.position = shuffle(&moving, wits_vec_divide(move, count));
  return moving.position;
}

// Off a mesh its only move is back on.
static wits_vec step_back_on(const wits_stance *stance, wits_vec to) {
  const wits_view *view = &stance->view;
  uint32_t node = view->kind->locate(view, to);
  return node == WITS_NO_NODE ? stance->position : view->kind->closest(view, node, to);
}

wits_vec wits_stance_slide(const wits_stance *stance, wits_vec to) {
  const wits_view *view = &stance->view;
  if (!view->kind->glide) return slide_by_shuffles(stance, to);
  if (stance->node == WITS_NO_NODE) return step_back_on(stance, to);
  return view->kind->glide(view, stance->node, stance->position, to);
}

// A path may slip between two obstacles that touch, where a glide is stopped.
wits_vec wits_stance_tread(const wits_stance *stance, wits_vec to) {
  const wits_view *view = &stance->view;
  if (!view->kind->glide) return to;
  wits_vec end = wits_stance_slide(stance, to);
  if (end.x == to.x && end.y == to.y) return end;
  uint32_t node = view->kind->locate(view, to);
  return node == WITS_NO_NODE ? to : view->kind->closest(view, node, to);
}

uint32_t wits_map_walls(wits_map *map, const wits_filter *filter, wits_vec point, double reach,
                        wits_wall walls[WITS_MAX_WALLS]) {
  wits_stance stance;
  bool sound = wits_vec_is_finite(point) && reach >= 0 &&
               wits_stance_take(&stance, map, filter, point, WITS_UNKNOWN_NODE);
  return sound ? wits_stance_walls(&stance, reach, walls) : 0;
}

wits_vec wits_map_slide(wits_map *map, const wits_filter *filter, wits_vec from, wits_vec to) {
  wits_stance stance;
  bool sound = wits_point_is_in_range(from) && wits_point_is_in_range(to) &&
               wits_stance_take(&stance, map, filter, from, WITS_UNKNOWN_NODE);
  return sound ? wits_stance_slide(&stance, to) : from;
}
