// Nobody passes through a wall. The oracle is the grid's cells, sampled along all that was walked.
#include <math.h>

#include "base/vec.h"
#include "crowd.h"
#include "nav/maps.h"
#include "nav/plane.h"
#include "support/test.h"
#include "world/world.h"

enum { SIDE = 28, STEPS = 60, SEEDS = 8 };

// A diagonal that cuts a corner touches a wall at one point.
static bool is_deep_in_a_wall(const wits_map *grid, wits_vec point) {
  for (int corner = 0; corner < 4; corner++) {
    wits_vec near = {point.x + (corner & 1 ? 1e-6 : -1e-6), point.y + (corner & 2 ? 1e-6 : -1e-6),
                     0};
    int32_t x = 0;
    int32_t y = 0;
    wits_terrain terrain;
    if (!wits_grid_cell_at(grid, near, &x, &y)) continue;
    if (wits_grid_get(grid, x, y, &terrain) && !terrain.wall) return false;
  }
  return true;
}

static void assert_clear(const wits_map *grid, wits_vec from, wits_vec to) {
  int samples = (int)(wits_vec_distance(from, to) * 25) + 1;
  for (int i = 0; i <= samples; i++) {
    wits_vec point = wits_between(from, to, (double)i / samples);
    if (!is_deep_in_a_wall(grid, point)) continue;
    fail_msg("(%g, %g) to (%g, %g) is in a wall at (%g, %g)", from.x, from.y, to.x, to.y, point.x,
             point.y);
  }
}

// Goes back along the agent's path to the leg on which it began the step. Gives the length.
static double retrace(const wits_map *grid, const wits_motion *motion, wits_vec from, wits_vec to) {
  double length = 0;
  uint32_t corner = motion->next - 1;
  if (motion->next == motion->path.count) corner--;
  for (;; corner--) {
    wits_vec point = motion->path.points[corner];
    bool is_first = wits_gap_to_segment(from, point, to) < 1e-12;
    if (is_first) point = from;
    if (grid) assert_clear(grid, point, to);
    length += wits_vec_distance(point, to);
    if (is_first) return length;
    assert_true(corner > 0);
    to = point;
  }
}

// One that has left its path may have slid round a corner, unless its move was short.
static double check_jostled(const wits_map *grid, wits_vec from, wits_vec to) {
  double length = wits_vec_distance(from, to);
  if (grid && !is_deep_in_a_wall(grid, from)) assert_clear(grid, length < 0.02 ? from : to, to);
  return length;
}

static double step_and_check(const test_crowd *crowd, const wits_map *grid) {
  const wits_agents *agents = &crowd->world->state.agents;
  wits_vec before[TEST_CROWD_SIZE];
  memcpy(before, agents->positions, sizeof before);
  assert_int_equal(wits_world_step(crowd->world, NULL), WITS_OK);
  double total = 0;
  for (uint32_t row = 0; row < TEST_CROWD_SIZE; row++) {
    const wits_motion *motion = agents->motions[row];
    if (wits_vec_equal(before[row], agents->positions[row])) continue;
    double length = crowd->aloof ? retrace(grid, motion, before[row], agents->positions[row])
                                 : check_jostled(grid, before[row], agents->positions[row]);
    assert_true(length <= crowd->max_speed * crowd->def.dt * 1.0001);
    total += length;
    if (!motion || motion->next == motion->path.count) continue;
    assert_true(wits_map_passable(crowd->def.map, &motion->query.filter,
                                  motion->path.points + motion->next - 1,
                                  motion->path.count - motion->next + 1));
  }
  return total;
}

// Takes the map. `grid` has its walls, if it has any.
static void play(wits_map *map, const wits_map *grid, double radius, uint64_t seed) {
  static const double SPEEDS[] = {4, 500, 5 * WITS_SQRT2, 30};
  test_crowd crowd = {wits_default_world_def(), radius, SPEEDS[seed % 4],
                      .random = wits_random_stream(seed, 0)};
  crowd.def.map = map;
  crowd.aloof = seed / 4 % 3 == 0;
  crowd.mixed = seed / 4 % 3 == 1;
  crowd.def.dt = 0.1;
  crowd.def.path_budget = seed % 3 ? 20000 : 300;
  assert_int_equal(test_crowd_open(&crowd), WITS_OK);
  double walked = 0;
  for (int step = 0; step < STEPS; step++) {
    if (step % 3 == 0) assert_int_equal(test_edit_map(map, &crowd.random), WITS_OK);
    test_crowd_redirect(&crowd);
    walked += step_and_check(&crowd, grid);
  }
  assert_true(walked > 10);
  test_crowd_close(&crowd);
}

static wits_map *make_grid(wits_grid_def def, double radius, uint64_t seed) {
  static wits_terrain cells[SIDE * SIDE];
  wits_random random = wits_random_stream(seed, 1);
  for (uint32_t i = 0; i < SIDE * SIDE; i++) {
    cells[i] = (wits_terrain){.cost = seed % 5 ? 1 : 1 + (double)wits_random_below(&random, 3),
                              .wall = wits_random_below(&random, radius > 0.5 ? 40 : 6) == 0};
  }
  def.width = def.height = SIDE;
  def.cells = cells;
  wits_map *map = NULL;
  assert_int_equal(wits_grid_create(&def, &map, NULL), WITS_OK);
  return map;
}

static void play_on_grids(wits_grid_shape shape, wits_diagonals diagonals) {
  static const double RADII[] = {0, 0.5, 0.8, 1.4, 0.3};
  wits_grid_def def = wits_default_grid_def();
  def.shape = shape;
  def.diagonals = diagonals;
  for (uint64_t round = 0; round < (uint64_t)5 * SEEDS; round++) {
    uint64_t seed = round + round / 5 + shape + diagonals;
    wits_map *map = make_grid(def, RADII[round % 5], seed);
    play(map, map, RADII[round % 5], seed);
  }
}

TEST(nobody_passes_through_a_wall_on_squares_under_any_corner_rule) {
  for (unsigned rule = 0; rule <= WITS_DIAGONALS_NONE; rule++) play_on_grids(WITS_SQUARE, rule);
}

TEST(nobody_passes_through_a_wall_on_hexagons_or_triangles) {
  play_on_grids(WITS_HEX_ODD_ROWS, WITS_DIAGONALS_CLEAR);
  play_on_grids(WITS_HEX_EVEN_COLUMNS, WITS_DIAGONALS_CLEAR);
  play_on_grids(WITS_TRIANGLE, WITS_DIAGONALS_CLEAR);
}

TEST(nobody_passes_through_a_wall_among_points_of_visibility) {
  for (uint64_t seed = 0; seed < (uint64_t)2 * SEEDS; seed++) {
    wits_visibility_def def = {.grid = make_grid(wits_default_grid_def(), 1, seed), .radius = 0.3};
    wits_map *map = NULL;
    assert_int_equal(wits_graph_from_visibility(&def, &map, NULL), WITS_OK);
    play(map, def.grid, 0.3, seed);
    wits_map_release(def.grid);
  }
}

TEST(nobody_follows_a_link_that_an_edit_has_closed) {
  for (uint64_t seed = 0; seed < (uint64_t)4 * SEEDS; seed++) {
    wits_map *map = NULL;
    assert_int_equal(test_make_map(TEST_GRAPH, SIDE, seed, (wits_allocator){0}, &map), WITS_OK);
    play(map, NULL, 0.4, seed);
  }
}

TEST(a_link_past_a_corner_does_not_vouch_for_a_line_beside_it) {
  const wits_terrain cells[] = {{.cost = 1}, {.cost = 1, .wall = true}, {.cost = 1}, {.cost = 1}};
  wits_grid_def def = wits_default_grid_def();
  def.width = def.height = 2;
  def.cells = cells;
  def.diagonals = WITS_DIAGONALS_CUT;
  wits_map *map = NULL;
  assert_int_equal(wits_grid_create(&def, &map, NULL), WITS_OK);
  assert_true(wits_map_passable(map, NULL, (wits_vec[]){{0.5, 0.5, 0}, {1.5, 1.5, 0}}, 2));
  assert_false(wits_map_passable(map, NULL, (wits_vec[]){{0.9, 0.2, 0}, {1.5, 1.5, 0}}, 2));
  wits_map_release(map);
}
