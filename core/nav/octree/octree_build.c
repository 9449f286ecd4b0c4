// From a level to an octree (Brewer, "3D Flight Navigation Using Sparse Voxel Octrees", 2017). A
// cube is split while a triangle comes within the agent's radius of it, and at one cell it is
// solid. The test is by separating axes (Akenine-Moeller, "Fast 3D Triangle-Box Overlap Testing",
// 2001).
#include "base/error.h"
#include "nav/octree/octree.h"
#include "nav/soup.h"

typedef struct builder {
  wits_octree *tree;
  wits_soup soup;
  WITS_ARRAY(uint32_t) near; // the triangles at each cube on the way down, one list after another
} builder;

wits_octree_def wits_default_octree_def(void) {
  return (wits_octree_def){.radius = 0.5, .cell_size = 0.5, .headroom = 4};
}

// The triangle is given from the centre of the cube.
static bool separates(wits_vec axis, const wits_vec t[3], double half) {
  double a = wits_vec_dot(axis, t[0]), b = wits_vec_dot(axis, t[1]), c = wits_vec_dot(axis, t[2]);
  double reach = half * (fabs(axis.x) + fabs(axis.y) + fabs(axis.z));
  return wits_lesser(a, wits_lesser(b, c)) > reach || wits_greater(a, wits_greater(b, c)) < -reach;
}

static bool touches(const wits_triangle *triangle, wits_vec centre, double half) {
  static const wits_vec AXES[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  wits_vec t[3];
  for (int i = 0; i < 3; i++) t[i] = wits_vec_sub(triangle->corners[i], centre);
  for (int axis = 0; axis < 3; axis++) {
    if (separates(AXES[axis], t, half)) return false;
  }
  for (int i = 0; i < 9; i++) {
    if (separates(wits_vec_cross(AXES[i / 3], wits_vec_sub(t[(i + 1) % 3], t[i % 3])), t, half))
      return false;
  }
  return !separates(wits_triangle_normal(t), t, half);
}

static bool list_near(builder *b, wits_cube cube, uint32_t first, uint32_t end) {
  wits_bounds bounds = wits_cube_bounds(b->tree, cube);
  wits_vec centre = wits_between(bounds.min, bounds.max, 0.5);
  double half = cube.size * b->tree->cell_size / 2 + b->tree->radius;
  if (!WITS_RESERVE(&b->tree->allocator, b->near, (size_t)end + (end - first))) return false;
  b->near.count = end;
  for (uint32_t i = first; i < end && (cube.size > 1 || b->near.count == end); i++) {
    uint32_t triangle = b->near.items[i];
    if (touches(&b->soup.triangles.items[triangle], centre, half))
      b->near.items[b->near.count++] = triangle;
  }
  return true;
}

// [first, end) of the list holds the triangles at the cube's parent.
static wits_result grow(builder *b, uint32_t place, wits_cube cube, uint32_t first, uint32_t end) {
  wits_octree *tree = b->tree;
  bool sticks_out = false;
  for (int axis = 0; axis < 3; axis++) {
    if (cube.at[axis] >= tree->cells[axis]) return WITS_OK;
    sticks_out |= (uint32_t)cube.at[axis] + cube.size > tree->cells[axis];
  }
  if (tree->cubes.count >= WITS_MAX_OCTREE_CUBES) return WITS_ERROR_LIMIT;
  if (!list_near(b, cube, first, end)) return WITS_ERROR_MEMORY;
  uint32_t own_end = b->near.count, cubes = tree->cubes.count, parts = tree->branches.count;
  if (own_end == end && !sticks_out)
    return wits_octree_open(tree, place, cube) ? WITS_OK : WITS_ERROR_MEMORY;
  if (cube.size == 1) return WITS_OK;
  if (!wits_octree_split(tree, place)) return WITS_ERROR_MEMORY;
  for (unsigned part = 0; part < 8; part++)
    WITS_TRY(grow(b, parts + part, wits_cube_part(cube, part), end, own_end));
  if (tree->cubes.count > cubes) return WITS_OK;
  tree->branches.count = parts;
  tree->branches.items[place] = WITS_SOLID;
  return WITS_OK;
}

// The cubes number about as many as the cells that the level's faces and the bounds pass through.
static double least_cell_size(const builder *b, wits_vec extent) {
  double area = extent.x * extent.y + extent.y * extent.z + extent.z * extent.x;
  for (uint32_t i = 0; i < b->soup.triangles.count; i++) {
    area += wits_vec_length(wits_triangle_normal(b->soup.triangles.items[i].corners)) / 2;
  }
  double longest = wits_greater(extent.x, wits_greater(extent.y, extent.z));
  return wits_greater(sqrt(4 * area / WITS_MAX_OCTREE_CUBES), longest / WITS_MAX_OCTREE_SIDE);
}

static wits_result refuse_size(double size, double least, wits_error *error) {
  return WITS_FAIL(error, WITS_ERROR_LIMIT,
                   "a cell size of %g is past the limit of %d cubes and %d cells a side: "
                   "use a cell_size of %g or more, or check the level's scale",
                   size, WITS_MAX_OCTREE_CUBES, WITS_MAX_OCTREE_SIDE, wits_round_size_up(least));
}

static wits_result lay_out(builder *b, const wits_octree_def *def, wits_error *error) {
  wits_bounds bounds = def->bounds;
  if (wits_vec_equal(bounds.min, (wits_vec){0}) && wits_vec_equal(bounds.max, (wits_vec){0})) {
    bounds = b->soup.bins.bounds;
    bounds.max.z += def->headroom;
  }
  wits_vec extent = wits_vec_sub(bounds.max, bounds.min);
  if (!wits_point_is_in_range(bounds.min) || !wits_point_is_in_range(bounds.max) ||
      !(extent.x > 0 && extent.y > 0 && extent.z > 0)) {
    return WITS_FAIL(error, WITS_ERROR_ARGUMENT,
                     "the air would measure %g by %g by %g: give bounds with a volume", extent.x,
                     extent.y, extent.z);
  }
  double least = least_cell_size(b, extent);
  if (def->cell_size < least) return refuse_size(def->cell_size, least, error);
  b->tree->origin = bounds.min;
  b->tree->cell_size = def->cell_size;
  b->tree->radius = def->radius;
  const double sides[] = {extent.x, extent.y, extent.z};
  for (int axis = 0; axis < 3; axis++) {
    b->tree->cells[axis] =
        (uint32_t)wits_confine(floor(sides[axis] / def->cell_size + 1e-6), 1, WITS_MAX_OCTREE_SIDE);
  }
  return WITS_OK;
}

static wits_result check_def(const wits_octree_def *def, wits_error *error) {
  const char *const names[] = {"cell_size", "radius", "headroom"};
  const double values[] = {def->cell_size, def->radius, def->headroom};
  for (int i = 0; i < 3; i++) {
    double least = i == 0 ? WITS_MIN_COST : 0;
    if (values[i] >= least && values[i] <= WITS_MAX_COORDINATE) continue;
    return WITS_FAIL(error, WITS_ERROR_ARGUMENT, "%s is %g, and must be from %g to %g", names[i],
                     values[i], least, WITS_MAX_COORDINATE);
  }
  return WITS_OK;
}

static wits_result build(builder *b, const wits_octree_def *def, wits_error *error) {
  WITS_TRY(check_def(def, error));
  WITS_TRY(wits_soup_fill(&b->soup, &def->level, error));
  WITS_TRY(lay_out(b, def, error));
  for (uint32_t i = 0; i < b->soup.triangles.count; i++) {
    if (!WITS_PUSH(&def->allocator, b->near, i)) return WITS_FAIL_MEMORY(error);
  }
  wits_result result = grow(b, 0, wits_octree_root(b->tree), 0, b->near.count);
  if (result == WITS_ERROR_LIMIT) return refuse_size(def->cell_size, 2 * def->cell_size, error);
  if (result != WITS_OK || !wits_octree_seal(b->tree)) return WITS_FAIL_MEMORY(error);
  if (b->tree->cubes.count > 0) return WITS_OK;
  return WITS_FAIL(
      error, WITS_ERROR_ARGUMENT,
      "there is no room to fly for a radius of %g in cells of %g: check the level's scale",
      def->radius, def->cell_size);
}

wits_result wits_octree_create(const wits_octree_def *def, wits_map **map, wits_error *error) {
  builder b = {wits_octree_allocate(def->allocator), .soup.allocator = def->allocator};
  if (!b.tree) return WITS_FAIL_MEMORY(error);
  wits_result result = build(&b, def, error);
  wits_soup_free(&b.soup);
  wits_free(&def->allocator, b.near.items);
  if (result == WITS_OK)
    return wits_map_create(&wits_octree_kind, b.tree, &(wits_names){0}, def->allocator, map, error);
  wits_octree_destroy(b.tree);
  return result;
}
