// A navmesh as its queries see it: the polygons of all tiles, cut by the obstacles, in flat arrays.
// It is made from the content alone, when the first query after an edit needs it.
//
// Faces are convex and wound from x towards y. Two that meet share a whole side, and each has its
// own copy of it, so a face may have several sides in line.
#ifndef WITS_NAV_MESH_FABRIC_H
#define WITS_NAV_MESH_FABRIC_H

#include "nav/bins.h"
#include "nav/box_tree.h"
#include "nav/mesh/tile.h"

// While a fabric is being made, the `twin` of a side that joins nothing.
#define WITS_SEALED (WITS_NO_NODE - 1)

typedef struct wits_side {
  wits_vec corner; // where it starts
  uint32_t twin;   // the neighbour's copy
  uint32_t across; // the neighbour; WITS_NO_NODE for a wall
} wits_side;

// What a search reads of a face.
typedef struct wits_face {
  uint32_t first, end;  // its sides
  wits_terrain terrain; // its cost has the area's in it
  uint32_t order;       // see wits_beyond
  bool has_leaps;
} wits_face;

// The faces to which a side is the only way, as a range of their orders that may wrap round.
typedef struct wits_beyond {
  uint32_t first, count; // the count is 0 for a side that is no bridge
} wits_beyond;

typedef struct wits_source {
  uint32_t tile, polygon;
  uint32_t obstacle; // whose terrain it has, or WITS_NO_NODE
  wits_vec centre;
  double least[2], most[2]; // x and y of its points
} wits_source;

// One direction of a link, with its ends on the floor.
typedef struct wits_leap {
  wits_mesh_link link; // its weight is not 0, and its terrain is like a face's
  uint32_t faces[2];   // from and to
} wits_leap;

typedef WITS_ARRAY(wits_side) wits_sides;

typedef struct wits_fabric {
  wits_sides sides;
  WITS_ARRAY(wits_face) faces;
  WITS_ARRAY(wits_source) sources; // of each face
  WITS_ARRAY(wits_beyond) beyond;  // each side
  wits_bins bins;
  double seam;    // sides this far apart are one
  double step;    // and so are floors this far above each other
  double epsilon; // a point this far from a face is in it

  WITS_ARRAY(wits_leap) leaps;
  // Out of and into faces: those of face f are order[d][first[d][f]] up to that of f + 1.
  WITS_ARRAY(uint32_t) leap_order[2], first_leaps[2];
  WITS_ARRAY(wits_vec) shortcuts; // the ends of leaps that may cost less than a walk as long
  wits_box_tree shortcut_tree;

  // Of the open faces.
  double least_cost;
  bool one_cost;
  unsigned areas;
} wits_fabric;

WITS_INLINE uint32_t wits_next_side(const wits_face *face, uint32_t side) {
  return side + 1 < face->end ? side + 1 : face->first;
}

WITS_INLINE uint32_t wits_previous_side(const wits_face *face, uint32_t side) {
  return (side > face->first ? side : face->end) - 1;
}

WITS_INLINE wits_vec wits_side_end(const wits_fabric *fabric, const wits_face *face,
                                   uint32_t side) {
  return fabric->sides.items[wits_next_side(face, side)].corner;
}

// Whether every way to the face of that order leads through the side.
WITS_INLINE bool wits_side_is_needed(const wits_fabric *fabric, uint32_t side, uint32_t order) {
  return order - fabric->beyond.items[side].first < fabric->beyond.items[side].count;
}

// Whether every way through the side must come back by it to get to the face of that order.
WITS_INLINE bool wits_side_is_dead_end(const wits_fabric *fabric, uint32_t side, uint32_t order) {
  return fabric->beyond.items[side].count > 0 && !wits_side_is_needed(fabric, side, order);
}

// A vertex, as the start of one side of one face.
typedef struct wits_corner {
  uint32_t face, side;
} wits_corner;

// The side by which one leaves a face to go round a vertex: with the clock or against it.
WITS_INLINE uint32_t wits_corner_exit(const wits_fabric *fabric, wits_corner at, bool clockwise) {
  return clockwise ? at.side : wits_previous_side(&fabric->faces.items[at.face], at.side);
}

// The same vertex in the next face round it. There must be one.
WITS_INLINE wits_corner wits_corner_turn(const wits_fabric *fabric, wits_corner at,
                                         bool clockwise) {
  const wits_side *exit = &fabric->sides.items[wits_corner_exit(fabric, at, clockwise)];
  const wits_face *next = &fabric->faces.items[exit->across];
  return (wits_corner){exit->across, clockwise ? wits_next_side(next, exit->twin) : exit->twin};
}

wits_bounds wits_face_bounds(const void *fabric, uint32_t face);
// Twice its area.
double wits_face_winding(const wits_fabric *fabric, uint32_t face);
void wits_fabric_free(wits_fabric *fabric, const wits_allocator *allocator);

#endif
