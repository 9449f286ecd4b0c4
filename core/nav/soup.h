// A level's faces as loose triangles, which can be looked up by place.
#ifndef WITS_NAV_SOUP_H
#define WITS_NAV_SOUP_H

#include <wits/nav_faces.h>

#include "nav/bins.h"

typedef struct wits_triangle {
  wits_vec corners[3];
  uint32_t face;
} wits_triangle;

// Start from all zeros, with `allocator` set.
typedef struct wits_soup {
  wits_allocator allocator;
  WITS_ARRAY(wits_triangle) triangles;
  wits_bins bins;   // whose bounds are the level's
  uint32_t skipped; // faces without area
} wits_soup;

// Fails for a level without a triangle. The soup is for the caller to free either way.
wits_result wits_soup_fill(wits_soup *soup, const wits_faces *level, wits_error *error);
void wits_soup_free(wits_soup *soup);
// Whether a triangle lies across the line.
bool wits_soup_blocks(const wits_soup *soup, wits_vec from, wits_vec to);

// Out of its front, and twice as long as its area.
static inline wits_vec wits_triangle_normal(const wits_vec corners[3]) {
  return wits_vec_cross(wits_vec_sub(corners[1], corners[0]), wits_vec_sub(corners[2], corners[0]));
}

#endif
