// Polygons in arrays: the geometry of a level, or the floor of a navmesh.
#ifndef WITS_NAV_FACES_H
#define WITS_NAV_FACES_H

#include <wits/nav.h>

enum { WITS_MAX_FACES = 1 << 22, WITS_MAX_FACE_CORNERS = 1 << 12 };

// Whatever takes one makes its own copy. Messages count faces and vertices from 1.
typedef struct wits_faces {
  const wits_vec *vertices;
  const uint32_t *corners;      // places in `vertices`, one face after another
  const uint32_t *sizes;        // the number of corners of each face; NULL for triangles
  const wits_terrain *terrains; // of each face; NULL for plain floor
  uint32_t vertex_count, face_count;
} wits_faces;

#endif
