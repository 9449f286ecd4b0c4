// From a tile's definition to a tile.
#include "nav/mesh/tile.h"

#include <string.h>

#include "base/error.h"
#include "nav/convex.h"
#include "nav/faces.h"
#include "nav/kind.h"
#include "nav/plane.h"

typedef struct builder {
  const wits_tile_def *def;
  const wits_allocator *allocator;
  wits_tile *tile;
  double slack;
  uint32_t next_corner, next_detail; // in the definition
  WITS_ARRAY(wits_vec) outline;      // of the polygon at hand
} builder;

double wits_seam_width(wits_bounds bounds) {
  if (bounds.min.x > bounds.max.x) return 0;
  double extent = wits_flat_distance(bounds.min, bounds.max);
  double farthest = wits_greater(wits_greater(fabs(bounds.min.x), fabs(bounds.max.x)),
                                 wits_greater(fabs(bounds.min.y), fabs(bounds.max.y)));
  double of_a_float = wits_lesser(3e-7 * farthest, 1e-4 * extent);
  return wits_greater(wits_lesser(1e-5 * extent, 1e-3), of_a_float);
}

static void release_shape(wits_shape *shape, const wits_allocator *allocator) {
  if (!shape || --shape->owners > 0) return;
  wits_free(allocator, shape->vertices.items);
  wits_free(allocator, shape->corners.items);
  wits_free(allocator, shape->detail.items);
  wits_free(allocator, shape->first_corners);
  wits_free(allocator, shape->first_details);
  wits_free(allocator, shape);
}

void wits_tile_free(wits_tile *tile, const wits_allocator *allocator) {
  release_shape(tile->shape, allocator);
  wits_free(allocator, tile->terrains);
  wits_free(allocator, tile->links.items);
  *tile = (wits_tile){0};
}

bool wits_mesh_links_set(wits_mesh_links *links, const wits_mesh_link *from, uint32_t count,
                         const wits_allocator *allocator) {
  if (!WITS_RESERVE(allocator, *links, count)) return false;
  if (count) memcpy(links->items, from, count * sizeof *from);
  links->count = count;
  return true;
}

bool wits_tile_copy(wits_tile *copy, const wits_tile *tile, const wits_allocator *allocator) {
  uint32_t count = tile->shape->polygon_count;
  *copy = (wits_tile){tile->x, tile->y, .shape = tile->shape};
  copy->shape->owners++;
  copy->terrains = wits_allocate(allocator, count, sizeof *copy->terrains);
  if (!copy->terrains ||
      !wits_mesh_links_set(&copy->links, tile->links.items, tile->links.count, allocator)) {
    wits_tile_free(copy, allocator);
    return false;
  }
  memcpy(copy->terrains, tile->terrains, count * sizeof *copy->terrains);
  return true;
}

wits_result wits_mesh_link_check(const wits_mesh_link *link, wits_error *error) {
  if (!wits_point_is_in_range(link->from) || !wits_point_is_in_range(link->to)) {
    return WITS_FAIL(error, WITS_ERROR_ARGUMENT,
                     "the ends of a link must lie within %g of the origin", WITS_MAX_COORDINATE);
  }
  if ((unsigned)link->kind > WITS_TELEPORT) {
    return WITS_FAIL(error, WITS_ERROR_ARGUMENT, "a link is of an unknown kind");
  }
  if (link->weight != 0 && !wits_cost_is_valid(link->weight)) {
    return WITS_FAIL(error, WITS_ERROR_ARGUMENT,
                     "the cost of a link is %g, and must be from 0 to %g", link->weight,
                     WITS_MAX_COST);
  }
  return wits_terrain_check(link->terrain, "a link", error);
}

static bool allocate(builder *b) {
  const wits_faces *polygons = &b->def->polygons;
  wits_tile *tile = b->tile;
  wits_shape *shape = tile->shape = wits_allocate(b->allocator, 1, sizeof *shape);
  if (!shape) return false;
  shape->owners = 1;
  shape->first_corners = wits_allocate(b->allocator, polygons->face_count + 1, sizeof(uint32_t));
  shape->first_details = wits_allocate(b->allocator, polygons->face_count + 1, sizeof(uint32_t));
  tile->terrains = wits_allocate(b->allocator, polygons->face_count, sizeof *tile->terrains);
  if (!shape->first_corners || !shape->first_details || !tile->terrains ||
      !WITS_RESERVE(b->allocator, shape->vertices, polygons->vertex_count)) {
    return false;
  }
  for (uint32_t i = 0; i < polygons->vertex_count; i++) {
    // The sum turns -0 into 0, so that equal points have equal bits.
    shape->vertices.items[shape->vertices.count++] =
        wits_vec_add(polygons->vertices[i], (wits_vec){0});
  }
  return wits_mesh_links_set(&tile->links, b->def->links, b->def->link_count, b->allocator);
}

// Leaves out a corner that lies where the next one does.
static bool take_corners(builder *b, uint32_t size) {
  const wits_faces *polygons = &b->def->polygons;
  const uint32_t *corners = polygons->corners + b->next_corner;
  b->outline.count = 0;
  for (uint32_t i = 0; i < size; i++) {
    wits_vec at = polygons->vertices[corners[i]];
    if (wits_flat_distance_squared(at, polygons->vertices[corners[(i + 1) % size]]) == 0) continue;
    bool is_wall = b->def->walls && b->def->walls[b->next_corner + i];
    if (!WITS_PUSH(b->allocator, b->outline, at) ||
        !WITS_PUSH(b->allocator, b->tile->shape->corners, 2 * corners[i] + is_wall)) {
      return false;
    }
  }
  b->next_corner += size;
  return true;
}

// Each wall stays with its edge, which now starts at the other end.
static void turn_over(uint32_t *corners, uint32_t count) {
  for (uint32_t i = 0; i < count / 2; i++) {
    uint32_t corner = corners[i];
    corners[i] = corners[count - 1 - i];
    corners[count - 1 - i] = corner;
  }
  uint32_t last_wall = corners[0] & 1;
  for (uint32_t i = 0; i < count; i++) {
    corners[i] = (corners[i] & ~1U) | (i + 1 < count ? corners[i + 1] & 1 : last_wall);
  }
}

static wits_result take_detail(builder *b, uint32_t polygon, wits_error *error) {
  wits_shape *shape = b->tile->shape;
  uint32_t count = b->def->detail_counts ? b->def->detail_counts[polygon] : 0;
  for (uint64_t i = 0; i < 3 * (uint64_t)count; i++) {
    uint32_t vertex = b->def->detail_corners[b->next_detail++];
    if (vertex >= shape->vertices.count) {
      return WITS_FAIL(error, WITS_ERROR_ARGUMENT,
                       "the detail of polygon %u uses a vertex that is out of range", polygon + 1);
    }
    if (!WITS_PUSH(b->allocator, shape->detail, vertex)) return WITS_FAIL_MEMORY(error);
  }
  return WITS_OK;
}

static wits_result take_polygon(builder *b, uint32_t polygon, wits_error *error) {
  wits_shape *shape = b->tile->shape;
  uint32_t kept = shape->polygon_count;
  if (!take_corners(b, wits_face_size(&b->def->polygons, polygon))) return WITS_FAIL_MEMORY(error);
  WITS_TRY(take_detail(b, polygon, error));
  const wits_vec *outline = b->outline.items;
  uint32_t count = b->outline.count;
  if (wits_is_sliver(outline, count)) {
    shape->corners.count = shape->first_corners[kept];
    shape->detail.count = shape->first_details[kept];
    return WITS_OK;
  }
  uint32_t dent = wits_find_dent(outline, count, b->slack);
  if (dent < count) {
    return WITS_FAIL(error, WITS_ERROR_ARGUMENT,
                     "polygon %u is concave at (%g, %g): split it into convex parts", polygon + 1,
                     outline[dent].x, outline[dent].y);
  }
  if (wits_winding(outline, count) < 0) {
    turn_over(shape->corners.items + shape->first_corners[kept], count);
  }
  b->tile->terrains[kept] = wits_face_terrain(&b->def->polygons, polygon);
  shape->first_corners[++shape->polygon_count] = shape->corners.count;
  shape->first_details[shape->polygon_count] = shape->detail.count;
  return WITS_OK;
}

static wits_result check_def(const wits_tile_def *def, wits_error *error) {
  if (def->x < -WITS_MAX_TILE_INDEX || def->x > WITS_MAX_TILE_INDEX ||
      def->y < -WITS_MAX_TILE_INDEX || def->y > WITS_MAX_TILE_INDEX) {
    return WITS_FAIL(error, WITS_ERROR_ARGUMENT, "tile (%d, %d) must lie within %d of tile (0, 0)",
                     def->x, def->y, WITS_MAX_TILE_INDEX);
  }
  for (uint32_t i = 0; i < def->link_count; i++)
    WITS_TRY(wits_mesh_link_check(&def->links[i], error));
  return wits_faces_check(&def->polygons, "polygon", error);
}

static wits_result build(builder *b, wits_error *error) {
  if (!allocate(b)) return WITS_FAIL_MEMORY(error);
  wits_shape *shape = b->tile->shape;
  b->slack = wits_seam_width(wits_bounds_of(shape->vertices.items, shape->vertices.count));
  for (uint32_t i = 0; i < b->def->polygons.face_count; i++) WITS_TRY(take_polygon(b, i, error));
  for (uint32_t i = 0; i < b->tile->links.count; i++) b->tile->links.items[i].id = 0;
  shape->bounds = wits_empty_bounds();
  for (uint32_t i = 0; i < shape->polygon_count; i++) {
    shape->bounds = wits_bounds_union(shape->bounds, wits_shape_polygon_bounds(shape, i));
  }
  shape->hash = wits_shape_hash(shape);
  return WITS_OK;
}

wits_result wits_tile_make(wits_tile *tile, const wits_tile_def *def,
                           const wits_allocator *allocator, uint32_t *skipped, wits_error *error) {
  *tile = (wits_tile){.x = def->x, .y = def->y};
  WITS_TRY(check_def(def, error));
  builder b = {def, allocator, .tile = tile};
  wits_result result = build(&b, error);
  wits_free(allocator, b.outline.items);
  if (result == WITS_OK) {
    *skipped += def->polygons.face_count - tile->shape->polygon_count;
  } else {
    wits_tile_free(tile, allocator);
  }
  return result;
}
