// From a designer's settings to Recast's, and what to say when they do not suit the level.
#include "bake/oven.h"
#include "base/error.h"
#include "base/numerics.h"
#include "nav/faces.h"

enum { USUAL_TILE = 64, LEAST_TILE = 16, MOST_TILE = 2048 }; // cells a side
// In cells. Recast keeps the first in a byte, doubled, the second in a byte and the third in 13
// bits.
enum { MOST_RADIUS = 64, MOST_HEIGHT = 250, MOST_LEVEL_HEIGHT = 8000, MERGED_REGION = 400 };
static const double ROUNDING = 1e-6;

wits_bake_def wits_default_bake_def(void) {
  return (wits_bake_def){.settings = {.radius = 0.6,
                                      .height = 2,
                                      .climb = 0.9,
                                      .slope = WITS_PI / 4,
                                      .cell_size = 0.3,
                                      .cell_height = 0.2,
                                      .min_region = 64,
                                      .edge_length = 12,
                                      .edge_error = 1.3,
                                      .detail_spacing = 6,
                                      .detail_error = 1}};
}

static wits_result check_cells(const wits_mesh_settings *s, double level_height,
                               wits_error *error) {
  if (s->cell_size < WITS_MIN_COST || s->cell_height < WITS_MIN_COST) {
    return WITS_FAIL(error, WITS_ERROR_ARGUMENT, "cell_size and cell_height must be above 0");
  }
  if (s->slope >= WITS_PI / 2) {
    return WITS_FAIL(error, WITS_ERROR_ARGUMENT,
                     "slope is %g, and must be in radians and below a right angle", s->slope);
  }
  if (s->height < (3 - ROUNDING) * s->cell_height) {
    return WITS_FAIL(error, WITS_ERROR_ARGUMENT,
                     "a height of %g needs a cell_height of a third of that or less, not %g",
                     s->height, s->cell_height);
  }
  double least = wits_greater(wits_greater(s->height, s->climb) / MOST_HEIGHT,
                              level_height / MOST_LEVEL_HEIGHT);
  if (s->cell_height >= least) return WITS_OK;
  return WITS_FAIL(
      error, WITS_ERROR_LIMIT,
      "a cell_height of %g is past the limit of %d cells for the level's height of %g, or of %d "
      "for the agent's: use a cell_height of %g or more, or check the level's scale",
      s->cell_height, MOST_LEVEL_HEIGHT, level_height, MOST_HEIGHT, wits_round_size_up(least));
}

// It comes first, since a level of the wrong scale fails the other checks too.
static wits_result check_extent(const wits_mesh_settings *s, wits_vec extent, wits_error *error) {
  // A strip of level still takes whole tiles.
  double strip = wits_greater(extent.x, extent.y) * USUAL_TILE / WITS_MAX_BAKE_CELLS;
  double least = wits_greater(sqrt(extent.x * extent.y / WITS_MAX_BAKE_CELLS), strip);
  least = wits_greater(least, wits_greater(s->radius, s->jump / 4) / MOST_RADIUS);
  if (s->cell_size >= least || s->cell_size == 0) return WITS_OK;
  return WITS_FAIL(error, WITS_ERROR_LIMIT,
                   "the bake is too large: %g by %g in cells of %g is past the limit of %d cells, "
                   "of %d to a radius "
                   "or of %d to a jump: use a cell_size of %g or more, or check the level's scale",
                   extent.x, extent.y, s->cell_size, WITS_MAX_BAKE_CELLS, MOST_RADIUS,
                   4 * MOST_RADIUS, wits_round_size_up(least));
}

static wits_result find_surfaces(wits_oven *oven, wits_error *error) {
  const wits_faces *level = &oven->def->level;
  oven->surfaces = wits_allocate(&oven->soup.allocator, level->face_count, sizeof *oven->surfaces);
  if (!oven->surfaces) return WITS_FAIL_MEMORY(error);
  // Where two surfaces overlap, Recast keeps the higher number; plain floor should give way.
  oven->terrains[0] = (wits_terrain){.cost = 1};
  for (uint32_t face = 0, count = 1; face < level->face_count; face++) {
    wits_terrain terrain = wits_face_terrain(level, face);
    uint32_t index = 0;
    while (index < count && !wits_terrain_equal(oven->terrains[index], terrain)) index++;
    if (index == WITS_MAX_BAKE_TERRAINS) {
      return WITS_FAIL(error, WITS_ERROR_LIMIT,
                       "the level is past the limit of %d kinds of terrain",
                       WITS_MAX_BAKE_TERRAINS);
    }
    if (index == count) oven->terrains[count++] = terrain;
    oven->surfaces[face] = (uint8_t)(index + 1);
  }
  return WITS_OK;
}

static void fill_usual_job(wits_oven *oven) {
  const wits_mesh_settings *s = &oven->settings;
  int radius = (int)ceil(s->radius / s->cell_size - ROUNDING);
  double cells = s->tile_size > 0 ? floor(s->tile_size / s->cell_size + 0.5) : USUAL_TILE;
  oven->tile_cells = (int32_t)wits_confine(cells, LEAST_TILE, MOST_TILE);
  oven->least_rise = wits_cos(s->slope) - 1e-9;
  oven->usual = (wits_bake_job){
      .side = oven->tile_cells + 2 * (radius + 3),
      .border = radius + 3,
      .cell_size = (float)s->cell_size,
      .cell_height = (float)s->cell_height,
      .radius = radius,
      .height = (int)ceil(s->height / s->cell_height - ROUNDING),
      .climb = (int)floor(s->climb / s->cell_height + ROUNDING),
      .min_region = (int)s->min_region,
      .merged_region = MERGED_REGION,
      .edge_length = (int)wits_lesser(s->edge_length / s->cell_size + ROUNDING, 2 * MOST_TILE),
      .edge_error = (float)s->edge_error,
      .detail_spacing = s->detail_spacing < 1 ? 0 : (float)(s->detail_spacing * s->cell_size),
      .detail_error = (float)(s->detail_error * s->cell_height)};
}

wits_result wits_oven_heat(wits_oven *oven, wits_error *error) {
  if (!oven->def->baker) {
    return WITS_FAIL(error, WITS_ERROR_ARGUMENT, "set the baker to wits_recast, from libwits-bake");
  }
  WITS_TRY(wits_settings_check(oven->settings, error));
  WITS_TRY(wits_soup_fill(&oven->soup, &oven->def->level, error));
  wits_vec extent = wits_vec_sub(oven->soup.bins.bounds.max, oven->soup.bins.bounds.min);
  WITS_TRY(check_extent(&oven->settings, extent, error));
  WITS_TRY(check_cells(&oven->settings, extent.z, error));
  fill_usual_job(oven);
  return find_surfaces(oven, error);
}

// The cells line up with the corner at which Recast's own tools start theirs.
void wits_oven_lay_out(wits_oven *oven) {
  wits_mesh_settings *s = &oven->settings;
  wits_bounds level = oven->soup.bins.bounds;
  double depth = ceil((level.max.y - level.min.y) / s->cell_size) * s->cell_size;
  s->tile_size = oven->tile_cells * s->cell_size;
  s->origin = (wits_vec){level.min.x, level.max.y - depth, level.min.z};
}

wits_result wits_oven_range(const wits_oven *oven, wits_bounds bounds, wits_tile_range *range,
                            wits_error *error) {
  const wits_mesh_settings *s = &oven->settings;
  double size = oven->tile_cells * s->cell_size;
  wits_vec least = wits_vec_divide(wits_vec_sub(bounds.min, s->origin), size);
  wits_vec most = wits_vec_divide(wits_vec_sub(bounds.max, s->origin), size);
  double tiles = (most.x - least.x + 1) * (most.y - least.y + 1);
  double farthest = wits_greater(wits_greater(-least.x, -least.y), wits_greater(most.x, most.y));
  if (!(farthest < WITS_MAX_TILE_INDEX && tiles < WITS_MAX_TILE_INDEX)) {
    return WITS_FAIL(error, WITS_ERROR_LIMIT,
                     "the bake is past the limit of %d tiles from the first", WITS_MAX_TILE_INDEX);
  }
  *range = (wits_tile_range){(int32_t)floor(least.x), (int32_t)floor(least.y),
                             (int32_t)floor(most.x), (int32_t)floor(most.y)};
  return WITS_OK;
}

static const char *likely_cause(const wits_oven *oven) {
  double up = 0, down = 0, steep = 0;
  for (uint32_t i = 0; i < oven->soup.triangles.count; i++) {
    wits_vec normal = wits_triangle_normal(oven->soup.triangles.items[i].corners);
    double area = wits_vec_length(normal);
    *(fabs(normal.z) < oven->least_rise * area ? &steep : normal.z > 0 ? &up : &down) += area;
  }
  if (down > 4 * up && 4 * down > steep)
    return "its floors face down: the winding is likely reversed, which `flip` mends";
  if (steep > 8 * (up + down))
    return "nearly all its faces are too steep: the up axis is likely wrong, which `axes` sets";
  return "no floor is wide and high enough for the agent: the scale is likely wrong, which `scale` "
         "sets";
}

wits_result wits_oven_explain_empty(const wits_oven *oven, wits_error *error) {
  wits_vec extent = wits_vec_sub(oven->soup.bins.bounds.max, oven->soup.bins.bounds.min);
  return WITS_FAIL(error, WITS_ERROR_ARGUMENT,
                   "the bake is empty. The level is %.3g by %.3g and %.3g high, for an agent of "
                   "radius %g and height %g, and %s",
                   extent.x, extent.y, extent.z, oven->settings.radius, oven->settings.height,
                   likely_cause(oven));
}
