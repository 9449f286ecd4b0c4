// The strongly connected components, by Kosaraju's two searches in linear time, and where one-way
// links join components, a table of a bit for each pair of them.
#include "nav/components.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/vec.h"

// With more components than this the table is too large, and a search has to find out.
enum { MOST_TABULATED = 1 << 14 };

typedef struct frame {
  uint32_t node, cursor;
} frame;

// No link leads to a component with a lower number.
typedef struct regions {
  wits_cache cache;
  uint64_t revision;
  WITS_ARRAY(uint32_t) component, finished, members;
  WITS_ARRAY(frame) stack;
  WITS_ARRAY(uint64_t) table;
  uint32_t count, row_words; // row_words is 0 without a table
  bool joined;               // some link leads from one component to another
} regions;

static void release(wits_cache *cache, const wits_allocator *allocator) {
  regions *r = (regions *)cache;
  wits_free(allocator, r->component.items);
  wits_free(allocator, r->finished.items);
  wits_free(allocator, r->members.items);
  wits_free(allocator, r->stack.items);
  wits_free(allocator, r->table.items);
}

static regions *regions_of(const wits_view *view) {
  return wits_cache_find(&view->map->caches, release, wits_view_layer_key(view), sizeof(regions),
                         &view->map->allocator);
}

// Gives the number `count` to all that it reaches without one, and lists them as it leaves them.
static void explore(regions *r, const wits_view *view, uint32_t root, bool inward) {
  uint32_t *left = inward ? r->members.items : r->finished.items;
  uint32_t *left_count = inward ? &r->members.count : &r->finished.count;
  r->component.items[root] = r->count;
  r->stack.items[0] = (frame){root, 0};
  for (uint32_t depth = 1; depth > 0;) {
    frame *top = &r->stack.items[depth - 1];
    wits_link link;
    if (!view->kind->link(view, top->node, inward, &top->cursor, &link)) {
      left[(*left_count)++] = top->node;
      depth--;
    } else if (r->component.items[link.node] == WITS_NO_NODE) {
      r->component.items[link.node] = r->count;
      r->stack.items[depth++] = (frame){link.node, 0};
    } else if (inward && r->component.items[link.node] != r->count) {
      r->joined = true;
    }
  }
  r->count++;
}

static void find_components(regions *r, const wits_view *view) {
  r->finished.count = r->members.count = 0;
  r->joined = false;
  for (int inward = 0; inward < 2; inward++) {
    r->count = 0;
    for (uint32_t node = 0; node < view->node_count; node++)
      r->component.items[node] = WITS_NO_NODE;
    for (uint32_t i = 0; i < view->node_count; i++) {
      uint32_t node = inward ? r->finished.items[view->node_count - 1 - i] : i;
      if (r->component.items[node] == WITS_NO_NODE) explore(r, view, node, inward);
    }
  }
}

static uint64_t *row_of(const regions *r, uint32_t node) {
  return r->table.items + (size_t)r->component.items[node] * r->row_words;
}

static void fill_row(regions *r, const wits_view *view, uint32_t node) {
  uint64_t *row = row_of(r, node);
  uint32_t component = r->component.items[node];
  row[component / 64] |= UINT64_C(1) << component % 64;
  wits_link link;
  for (uint32_t cursor = 0; view->kind->link(view, node, false, &cursor, &link);) {
    const uint64_t *next = row_of(r, link.node);
    for (uint32_t word = 0; next != row && word < r->row_words; word++) row[word] |= next[word];
  }
}

static bool tabulate(regions *r, const wits_view *view) {
  r->row_words = r->joined && r->count <= MOST_TABULATED ? r->count / 64 + 1 : 0;
  if (r->row_words == 0) return true;
  size_t words = (size_t)r->count * r->row_words;
  if (!WITS_RESERVE(&view->map->allocator, r->table, words)) return false;
  memset(r->table.items, 0, words * sizeof *r->table.items);
  for (uint32_t i = view->node_count; i-- > 0;) fill_row(r, view, r->members.items[i]);
  return true;
}

bool wits_components_label(const wits_view *view) {
  const wits_allocator *allocator = &view->map->allocator;
  regions *r = regions_of(view);
  if (!r) return false;
  if (r->revision == view->map->revision) return true;
  if (!WITS_RESERVE(allocator, r->component, view->node_count) ||
      !WITS_RESERVE(allocator, r->finished, view->node_count) ||
      !WITS_RESERVE(allocator, r->members, view->node_count) ||
      !WITS_RESERVE(allocator, r->stack, view->node_count)) {
    return false;
  }
  find_components(r, view);
  if (!tabulate(r, view)) return false;
  r->revision = view->map->revision;
  return true;
}

bool wits_components_surely_reach(const wits_view *view, uint32_t from, uint32_t to) {
  const regions *r = regions_of(view);
  uint32_t wanted = r->component.items[to];
  if (r->row_words == 0) return r->component.items[from] == wanted;
  return row_of(r, from)[wanted / 64] >> wanted % 64 & 1;
}

bool wits_components_reach(const wits_view *view, uint32_t from, uint32_t to) {
  const regions *r = regions_of(view);
  if (r->joined && r->row_words == 0) return r->component.items[from] <= r->component.items[to];
  return wits_components_surely_reach(view, from, to);
}

bool wits_components_lead_to(const wits_view *view, uint32_t from, uint32_t node) {
  return view->kind->is_open(view, node) &&
         (from == WITS_NO_NODE || wits_components_surely_reach(view, from, node));
}

static bool can_be_drawn(const wits_view *view, const wits_draw *draw, uint32_t node) {
  return wits_components_lead_to(view, draw->from, node) &&
         wits_vec_distance(view->kind->position(view, node), draw->centre) <= draw->within;
}

uint32_t wits_components_draw(const wits_view *view, const wits_draw *draw, wits_random *random) {
  uint32_t count = 0;
  for (uint32_t node = 0; node < view->node_count; node++) count += can_be_drawn(view, draw, node);
  if (count == 0) return WITS_NO_NODE;
  uint64_t skip = wits_random_below(random, count);
  uint32_t node = 0;
  while (!can_be_drawn(view, draw, node) || skip-- > 0) node++;
  return node;
}

uint32_t wits_components_find_cut_off(const wits_view *view, uint32_t *from) {
  *from = WITS_NO_NODE;
  for (uint32_t node = 0; node < view->node_count; node++) {
    if (!view->kind->is_open(view, node)) continue;
    uint32_t first = *from = *from == WITS_NO_NODE ? node : *from;
    if (!wits_components_surely_reach(view, first, node)) return node;
    if (wits_components_surely_reach(view, node, first)) continue;
    *from = node;
    return first;
  }
  return WITS_NO_NODE;
}

wits_result wits_components_check(const wits_view *view, wits_error *error) {
  uint32_t from = WITS_NO_NODE;
  uint32_t node = wits_components_find_cut_off(view, &from);
  if (from == WITS_NO_NODE) return WITS_FAIL(error, WITS_ERROR_ARGUMENT, "no place is open");
  if (node == WITS_NO_NODE) return WITS_OK;
  wits_vec a = view->kind->position(view, node), b = view->kind->position(view, from);
  return WITS_FAIL(error, WITS_ERROR_UNREACHABLE,
                   "(%g, %g, %g) cannot be reached from (%g, %g, %g)", a.x, a.y, a.z, b.x, b.y,
                   b.z);
}
