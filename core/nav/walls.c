#include "nav/walls.h"

static const double HAIR = 1e-6;

void wits_wall_list_offer(wits_wall_list *list, wits_vec from, wits_vec to) {
  double side = wits_turn(from, to, list->point);
  if (side < 0 && side * side > HAIR * HAIR * wits_flat_distance_squared(from, to)) return;
  double gap = wits_gap_to_segment(list->point, from, to);
  if (gap > list->reach * list->reach) return;
  uint32_t at = list->count;
  if (at == WITS_MAX_WALLS && gap >= list->gaps[--at]) return;
  list->count = at + 1;
  for (; at > 0 && gap < list->gaps[at - 1]; at--) {
    list->gaps[at] = list->gaps[at - 1];
    list->walls[at] = list->walls[at - 1];
  }
  list->gaps[at] = gap;
  list->walls[at] = (wits_wall){from, to, list->clearance};
}

static bool is_covered(const wits_fence *fences, uint32_t count, wits_vec offset) {
  for (uint32_t i = 0; i < count; i++) {
    if (offset.x * fences[i].x + offset.y * fences[i].y >= fences[i].distance - HAIR) return true;
  }
  return false;
}

// Without clearance, as on a mesh, paths turn right at the end of a wall, so that is no obstacle.
static bool fence_for(const wits_wall *wall, wits_vec point, wits_vec offset, wits_fence *fence) {
  double distance = wits_flat_distance(offset, (wits_vec){0});
  bool is_beside =
      wits_along(wall->from, point, wall->to) > 0 && wits_along(wall->to, point, wall->from) > 0;
  if (!is_beside && (wall->clearance == 0 || distance == 0)) return false;
  wits_vec into = wits_vec_sub(wall->to, wall->from);
  into = distance > HAIR || !is_beside ? offset : (wits_vec){into.y, -into.x, 0};
  into = wits_vec_divide(into, wits_flat_distance(into, (wits_vec){0}));
  *fence = (wits_fence){into.x, into.y, wits_greater(distance - wall->clearance, 0), distance};
  return true;
}

uint32_t wits_fences_of(const wits_wall *walls, uint32_t count, wits_vec point,
                        wits_fence *fences) {
  uint32_t made = 0;
  for (uint32_t i = 0; i < count; i++) {
    wits_vec offset =
        wits_vec_sub(wits_closest_on_segment(point, walls[i].from, walls[i].to), point);
    if (!is_covered(fences, made, offset))
      made += fence_for(&walls[i], point, offset, &fences[made]);
  }
  return made;
}
