// From a filter to a view.
#include <math.h>

#include "base/error.h"
#include "base/hash.h"
#include "nav/kind.h"

static wits_result read_area_costs(wits_view *view, const wits_filter *filter, wits_error *error) {
  uint64_t any = 0; // this loop has no branch, and most filters have no costs
  for (int area = 0; area < WITS_AREA_COUNT; area++) {
    any |= wits_bits_of(filter->area_costs[area]);
    view->area_rates[area] = 1;
  }
  for (int area = 0; any && area < WITS_AREA_COUNT; area++) {
    double cost = filter->area_costs[area];
    if (cost == 0) continue;
    if (cost == INFINITY) {
      view->access.closed_areas |= (uint16_t)(1U << area);
    } else if (wits_cost_is_valid(cost)) {
      view->area_rates[area] = cost;
    } else {
      return WITS_FAIL(error, WITS_ERROR_ARGUMENT,
                       "the cost of area %d is %g, and must be from %g to %g", area, cost,
                       WITS_MIN_COST, WITS_MAX_COST);
    }
  }
  return WITS_OK;
}

wits_result wits_filter_check(const wits_filter *filter, wits_error *error) {
  return read_area_costs(&(wits_view){0}, filter, error);
}

bool wits_filter_same_terrain(const wits_filter *a, const wits_filter *b) {
  bool same = a->avoid == b->avoid && a->require == b->require;
  for (int area = 0; area < WITS_AREA_COUNT; area++)
    same &= a->area_costs[area] == b->area_costs[area];
  return same;
}

wits_result wits_view_open(wits_view *view, wits_map *map, const wits_filter *filter,
                           wits_error *error) {
  static const wits_filter NO_FILTER = {0};
  if (!filter) filter = &NO_FILTER;
  if (!isfinite(filter->radius) || filter->radius < 0) {
    return WITS_FAIL(error, WITS_ERROR_ARGUMENT, "the radius is %g, and must be 0 or more",
                     filter->radius);
  }
  view->kind = map->kind;
  view->map = map;
  view->access = (wits_access){filter->avoid, filter->require, 0};
  view->radius = filter->radius;
  WITS_TRY(read_area_costs(view, filter, error));
  return map->kind->open(view, error);
}

void wits_view_set_rates(wits_view *view, double least_cost, bool one_cost, unsigned areas) {
  double least = INFINITY;
  double most = 0;
  areas &= ~(unsigned)view->access.closed_areas;
  for (int area = 0; areas >> area; area++) {
    if (!(areas >> area & 1)) continue;
    if (view->area_rates[area] < least) least = view->area_rates[area];
    if (view->area_rates[area] > most) most = view->area_rates[area];
  }
  view->least_rate = areas ? least_cost * least : 1;
  view->uniform = !areas || (one_cost && least == most);
}

double wits_view_link_cost(const wits_view *view, uint32_t from, uint32_t to) {
  wits_link link;
  for (uint32_t cursor = 0; view->kind->link(view, from, false, &cursor, &link);) {
    if (link.node == to) return link.cost;
  }
  return INFINITY;
}
