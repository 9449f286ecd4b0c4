// The branches of an octree, and which of its cubes meet.
#include "nav/octree/octree.h"

#include <string.h>

#include "base/hash.h"

wits_octree *wits_octree_allocate(wits_allocator allocator) {
  wits_octree *tree = wits_allocate(&allocator, 1, sizeof *tree);
  if (!tree) return NULL;
  tree->allocator = allocator;
  if (WITS_PUSH(&allocator, tree->branches, WITS_SOLID)) return tree;
  wits_octree_destroy(tree);
  return NULL;
}

void wits_octree_destroy(void *body) {
  wits_octree *tree = body;
  wits_allocator allocator = tree->allocator;
  wits_free(&allocator, tree->branches.items);
  wits_free(&allocator, tree->cubes.items);
  wits_free(&allocator, tree->first_neighbours.items);
  wits_free(&allocator, tree->neighbours.items);
  wits_free(&allocator, tree);
}

uint32_t wits_octree_count(const wits_map *map) {
  return map->kind == &wits_octree_kind ? ((const wits_octree *)map->body)->cubes.count : 0;
}

wits_cube wits_octree_root(const wits_octree *tree) {
  uint32_t size = 1;
  while (size < tree->cells[0] || size < tree->cells[1] || size < tree->cells[2]) size *= 2;
  return (wits_cube){.size = (uint16_t)size};
}

bool wits_octree_open(wits_octree *tree, uint32_t place, wits_cube cube) {
  tree->branches.items[place] = WITS_OPEN | tree->cubes.count;
  return WITS_PUSH(&tree->allocator, tree->cubes, cube);
}

bool wits_octree_split(wits_octree *tree, uint32_t place) {
  if (!WITS_RESERVE(&tree->allocator, tree->branches, (size_t)tree->branches.count + 8))
    return false;
  tree->branches.items[place] = tree->branches.count;
  for (int part = 0; part < 8; part++) tree->branches.items[tree->branches.count++] = WITS_SOLID;
  return true;
}

uint32_t wits_octree_find(const wits_octree *tree, const int32_t cell[3]) {
  for (int axis = 0; axis < 3; axis++) {
    if ((uint32_t)cell[axis] >= tree->cells[axis]) return WITS_NO_NODE;
  }
  uint32_t branch = tree->branches.items[0];
  for (int32_t half = wits_octree_root(tree).size / 2; wits_branch_is_split(branch); half /= 2) {
    branch =
        tree->branches
            .items[branch + !!(cell[0] & half) + 2U * !!(cell[1] & half) + 4U * !!(cell[2] & half)];
  }
  return branch == WITS_SOLID ? WITS_NO_NODE : branch & ~WITS_OPEN;
}

// The cube beyond one of the six faces, unless it is the other's part to find this one: the smaller
// of two does that, or else the first.
static uint32_t find_beyond(const wits_octree *tree, uint32_t node, int face) {
  wits_cube cube = tree->cubes.items[node];
  int32_t cell[3] = {cube.at[0], cube.at[1], cube.at[2]};
  cell[face / 2] += face % 2 ? cube.size : -1;
  uint32_t other = wits_octree_find(tree, cell);
  if (other == WITS_NO_NODE) return other;
  uint16_t size = tree->cubes.items[other].size;
  return size > cube.size || (size == cube.size && node < other) ? other : WITS_NO_NODE;
}

// Counts each cube's neighbours into its start, or with the ends in place, lists them from the
// back.
static void deal_neighbours(wits_octree *tree, bool counting) {
  uint32_t *firsts = tree->first_neighbours.items;
  for (uint32_t node = 0; node < tree->cubes.count; node++) {
    for (int face = 0; face < 6; face++) {
      uint32_t other = find_beyond(tree, node, face);
      if (other != WITS_NO_NODE && counting) {
        firsts[node]++;
        firsts[other]++;
      } else if (other != WITS_NO_NODE) {
        tree->neighbours.items[--firsts[node]] = other;
        tree->neighbours.items[--firsts[other]] = node;
      }
    }
  }
}

static uint64_t hash_of(const wits_octree *tree) {
  const double numbers[] = {tree->origin.x, tree->origin.y, tree->origin.z, tree->cell_size,
                            tree->radius,   tree->cells[0], tree->cells[1], tree->cells[2]};
  uint64_t hash = 0;
  for (size_t i = 0; i < WITS_COUNT(numbers); i++)
    hash = wits_hash_word(hash, wits_bits_of(numbers[i]));
  for (uint32_t i = 0; i < tree->branches.count; i++)
    hash = wits_hash_word(hash, tree->branches.items[i]);
  return wits_mix(hash);
}

bool wits_octree_seal(wits_octree *tree) {
  size_t count = tree->cubes.count;
  if (!WITS_RESERVE(&tree->allocator, tree->first_neighbours, count + 1)) return false;
  uint32_t *firsts = tree->first_neighbours.items;
  memset(firsts, 0, (count + 1) * sizeof *firsts);
  deal_neighbours(tree, true);
  for (size_t node = 0; node < count; node++) firsts[node + 1] += firsts[node];
  if (!WITS_RESERVE(&tree->allocator, tree->neighbours, firsts[count])) return false;
  deal_neighbours(tree, false);
  tree->hash = hash_of(tree);
  return true;
}
