// Checking, editing and storing a wits_terrain.
#include <math.h>

#include "base/error.h"
#include "nav/kind.h"

enum { WALL_BIT = 1, AREA_SHIFT = 1, FLAGS_SHIFT = 5 };

wits_result wits_terrain_check(wits_terrain terrain, const char *place, wits_error *error) {
  if (isnan(terrain.cost)) {
    return WITS_FAIL(error, WITS_ERROR_ARGUMENT, "the cost of %s is NaN", place);
  }
  if (!wits_cost_is_valid(terrain.cost)) {
    return WITS_FAIL(error, WITS_ERROR_ARGUMENT, "the cost of %s is %g, and must be from %g to %g",
                     place, terrain.cost, WITS_MIN_COST, WITS_MAX_COST);
  }
  if (terrain.area >= WITS_AREA_COUNT) {
    return WITS_FAIL(error, WITS_ERROR_ARGUMENT, "the area of %s is %d, and must be below %d",
                     place, terrain.area, WITS_AREA_COUNT);
  }
  return WITS_OK;
}

wits_terrain wits_terrain_merge(wits_terrain old, wits_terrain edit, unsigned fields) {
  if (fields & WITS_SET_COST) old.cost = edit.cost;
  if (fields & WITS_SET_FLAGS) old.flags = edit.flags;
  if (fields & WITS_SET_AREA) old.area = edit.area;
  if (fields & WITS_SET_WALL) old.wall = edit.wall;
  return old;
}

void wits_stream_terrain(wits_stream *stream, wits_terrain *terrain) {
  uint32_t traits = (uint32_t)terrain->flags << FLAGS_SHIFT |
                    (uint32_t)terrain->area << AREA_SHIFT | (terrain->wall ? WALL_BIT : 0);
  wits_stream_bounded(stream, &traits, (1U << (FLAGS_SHIFT + WITS_FLAG_COUNT)) - 1);
  wits_stream_real(stream, &terrain->cost);
  terrain->flags = (uint16_t)(traits >> FLAGS_SHIFT);
  terrain->area = (uint8_t)((traits >> AREA_SHIFT) % WITS_AREA_COUNT);
  terrain->wall = traits & WALL_BIT;
  wits_stream_require(stream, wits_cost_is_valid(terrain->cost), "a cost");
}
