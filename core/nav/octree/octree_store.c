// An octree as bytes: its branches depth first, with two bits for each.
#include "nav/octree/octree.h"

enum { SOLID, OPEN, SPLIT };

static uint32_t code_of(uint32_t branch) {
  return branch == WITS_SOLID ? SOLID : wits_branch_is_split(branch) ? SPLIT : OPEN;
}

static void stream_frame(wits_stream *stream, wits_octree *tree) {
  wits_stream_point(stream, &tree->origin);
  wits_stream_finite(stream, &tree->cell_size);
  wits_stream_finite(stream, &tree->radius);
  bool sound = wits_point_is_in_range(tree->origin) && wits_cost_is_valid(tree->cell_size) &&
               tree->radius >= 0;
  for (int axis = 0; axis < 3; axis++) {
    wits_stream_bounded(stream, &tree->cells[axis], WITS_MAX_OCTREE_SIDE);
    sound &= tree->cells[axis] > 0;
  }
  wits_stream_require(stream, sound, "its size");
}

static void write_parts(const wits_octree *tree, uint32_t branch, wits_stream *stream) {
  if (!wits_branch_is_split(branch)) return;
  uint64_t codes = 0;
  for (unsigned part = 0; part < 8; part++)
    codes |= code_of(tree->branches.items[branch + part]) << 2 * part;
  wits_stream_uint(stream, &codes);
  for (unsigned part = 0; part < 8; part++)
    write_parts(tree, tree->branches.items[branch + part], stream);
}

void wits_octree_write(const void *body, wits_stream *stream) {
  wits_octree tree = *(const wits_octree *)body;
  stream_frame(stream, &tree);
  wits_stream_uint(stream, &(uint64_t){code_of(tree.branches.items[0])});
  write_parts(&tree, tree.branches.items[0], stream);
}

static bool lies_inside(const wits_octree *tree, wits_cube cube) {
  for (int axis = 0; axis < 3; axis++) {
    if ((uint32_t)cube.at[axis] + cube.size > tree->cells[axis]) return false;
  }
  return true;
}

static void read_branch(wits_octree *tree, uint32_t place, wits_cube cube, uint32_t code,
                        wits_stream *stream) {
  bool sound = code == OPEN
                   ? lies_inside(tree, cube) && tree->cubes.count < WITS_MAX_OCTREE_CUBES
                   : code == SPLIT && cube.size > 1 && tree->branches.count < WITS_OPEN / 2;
  if (code == SOLID || !wits_stream_require(stream, sound, "a cube")) return;
  if (code == OPEN) {
    wits_stream_allocated(stream, wits_octree_open(tree, place, cube));
    return;
  }
  uint32_t parts = tree->branches.count, codes = 0;
  wits_stream_bounded(stream, &codes, UINT16_MAX);
  if (!wits_stream_allocated(stream, wits_octree_split(tree, place))) return;
  for (unsigned part = 0; part < 8; part++) {
    read_branch(tree, parts + part, wits_cube_part(cube, part), codes >> 2 * part & 3, stream);
  }
}

void *wits_octree_read(wits_stream *stream, wits_allocator allocator) {
  wits_octree *tree = wits_octree_allocate(allocator);
  if (!wits_stream_allocated(stream, tree) || !tree) return NULL;
  uint32_t code = 0;
  stream_frame(stream, tree);
  wits_stream_bounded(stream, &code, SPLIT);
  read_branch(tree, 0, wits_octree_root(tree), code, stream);
  if (wits_stream_ok(stream) && wits_stream_allocated(stream, wits_octree_seal(tree))) return tree;
  wits_octree_destroy(tree);
  return NULL;
}
