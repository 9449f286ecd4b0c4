#include "nav/faces.h"

#include <stdio.h>

#include "base/error.h"
#include "nav/kind.h"
#include "nav/plane.h"

enum { MOST_VERTICES = 1 << 25, MOST_CORNERS = 1 << 26 };

static wits_result check_vertices(const wits_faces *faces, wits_error *error) {
  for (uint32_t i = 0; i < faces->vertex_count; i++) {
    wits_vec at = faces->vertices[i];
    if (wits_point_is_in_range(at)) continue;
    if (isnan(at.x) || isnan(at.y) || isnan(at.z)) {
      return WITS_FAIL(error, WITS_ERROR_ARGUMENT, "vertex %u has a coordinate that is NaN", i + 1);
    }
    return WITS_FAIL(error, WITS_ERROR_ARGUMENT,
                     "vertex %u is at (%g, %g, %g), and must lie within %g of the origin", i + 1,
                     at.x, at.y, at.z, WITS_MAX_COORDINATE);
  }
  return WITS_OK;
}

static wits_result check_face(const wits_faces *faces, uint32_t face, const uint32_t *corners,
                              const char *noun, wits_error *error) {
  uint32_t size = wits_face_size(faces, face);
  if (size < 3 || size > WITS_MAX_FACE_CORNERS) {
    return WITS_FAIL(error, WITS_ERROR_ARGUMENT, "%s %u has %u corners, and must have 3 to %d",
                     noun, face + 1, size, WITS_MAX_FACE_CORNERS);
  }
  for (uint32_t i = 0; i < size; i++) {
    if (corners[i] < faces->vertex_count) continue;
    return WITS_FAIL(error, WITS_ERROR_ARGUMENT,
                     "%s %u uses vertex %.0f, which is out of range: there are %u", noun, face + 1,
                     corners[i] + 1.0, faces->vertex_count);
  }
  if (wits_terrain_is_valid(wits_face_terrain(faces, face))) return WITS_OK;
  char place[64];
  (void)snprintf(place, sizeof place, "%s %u", noun, face + 1);
  return wits_terrain_check(wits_face_terrain(faces, face), place, error);
}

wits_result wits_faces_check(const wits_faces *faces, const char *noun, wits_error *error) {
  if (faces->face_count > WITS_MAX_FACES || faces->vertex_count > MOST_VERTICES) {
    return WITS_FAIL(error, WITS_ERROR_LIMIT,
                     "%u %ss on %u vertices are past the limit of %d on %d", faces->face_count,
                     noun, faces->vertex_count, WITS_MAX_FACES, MOST_VERTICES);
  }
  if ((faces->vertex_count && !faces->vertices) || (faces->face_count && !faces->corners)) {
    return WITS_FAIL(error, WITS_ERROR_ARGUMENT, "the vertices or the corners are NULL");
  }
  WITS_TRY(check_vertices(faces, error));
  for (uint32_t face = 0, first = 0; face < faces->face_count; face++) {
    WITS_TRY(check_face(faces, face, faces->corners + first, noun, error));
    first += wits_face_size(faces, face);
    if (first <= MOST_CORNERS) continue;
    return WITS_FAIL(error, WITS_ERROR_LIMIT, "the %ss are past the limit of %d corners in all",
                     noun, MOST_CORNERS);
  }
  return WITS_OK;
}
