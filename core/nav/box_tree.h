// Segments, or points as segments of no length, in a tree of boxes as seen from above. They are
// sorted along a Z-order curve, so building is O(n log n) and a query is usually O(log n).
#ifndef WITS_NAV_BOX_TREE_H
#define WITS_NAV_BOX_TREE_H

#include <wits/nav.h>

#include "base/memory.h"

typedef struct wits_segment {
  wits_vec a, b;
} wits_segment;

typedef struct wits_box {
  double x0, y0, x1, y1;
} wits_box;

// Box 1 is the root and box i has boxes 2i and 2i + 1 under it. The leaves come last.
typedef struct wits_box_tree {
  WITS_ARRAY(wits_box) boxes;
  WITS_ARRAY(uint32_t) items; // of the leaves
} wits_box_tree;

typedef wits_segment wits_segment_source(const void *context, uint32_t item);
typedef bool wits_item_test(const void *context, uint32_t item);

// False for lack of memory.
bool wits_box_tree_build(wits_box_tree *tree, uint32_t count, wits_segment_source *source,
                         const void *context, const wits_allocator *allocator);
void wits_box_tree_free(wits_box_tree *tree, const wits_allocator *allocator);

// An item that passes the test, of at least those within `margin` of the line; or WITS_NO_NODE.
uint32_t wits_box_tree_find(const wits_box_tree *tree, wits_segment line, double margin,
                            wits_item_test *test, const void *context);
// The item whose point is nearest of those that pass the test, and the lowest of equals.
uint32_t wits_box_tree_nearest(const wits_box_tree *tree, wits_vec point,
                               wits_segment_source *source, wits_item_test *test,
                               const void *context);

#endif
