// Reading a wits_faces.
#ifndef WITS_NAV_FACES_INSIDE_H
#define WITS_NAV_FACES_INSIDE_H

#include <wits/nav_faces.h>

static inline uint32_t wits_face_size(const wits_faces *faces, uint32_t face) {
  return faces->sizes ? faces->sizes[face] : 3;
}

static inline wits_terrain wits_face_terrain(const wits_faces *faces, uint32_t face) {
  return faces->terrains ? faces->terrains[face] : (wits_terrain){.cost = 1};
}

// Names the first vertex, index or terrain that is out of range. `noun` is what it calls a face.
wits_result wits_faces_check(const wits_faces *faces, const char *noun, wits_error *error);

#endif
