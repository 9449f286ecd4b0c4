// Where a tile's polygons lie, and how high.
#include "nav/mesh/tile.h"
#include "nav/plane.h"

typedef struct sounding {
  wits_vec point;
  double height;
  double gap; // squared, to the triangle that gave the height
} sounding;

wits_bounds wits_shape_polygon_bounds(const wits_shape *shape, uint32_t polygon) {
  wits_bounds bounds = wits_empty_bounds();
  for (uint32_t i = shape->first_corners[polygon]; i < shape->first_corners[polygon + 1]; i++) {
    wits_bounds_include(&bounds, wits_shape_corner(shape, i));
  }
  for (uint32_t i = shape->first_details[polygon]; i < shape->first_details[polygon + 1]; i++) {
    wits_bounds_include(&bounds, shape->vertices.items[shape->detail.items[i]]);
  }
  return bounds;
}

wits_bounds wits_tile_bounds(const wits_tile *tile) {
  wits_bounds bounds = tile->shape->bounds;
  for (uint32_t i = 0; i < tile->links.count; i++) {
    wits_bounds_include(&bounds, tile->links.items[i].from);
    wits_bounds_include(&bounds, tile->links.items[i].to);
  }
  return bounds;
}

static void sound_inside(sounding *s, const wits_vec t[3]) {
  double whole = wits_turn(t[0], t[1], t[2]);
  double second = wits_turn(t[0], s->point, t[2]) * whole;
  double third = wits_turn(t[0], t[1], s->point) * whole;
  if (second < 0 || third < 0 || second + third > whole * whole || whole * whole == 0) return;
  s->height = t[0].z + (second * (t[1].z - t[0].z) + third * (t[2].z - t[0].z)) / (whole * whole);
  s->gap = 0;
}

static void sound_edges(sounding *s, const wits_vec t[3]) {
  for (int i = 0; i < 3; i++) {
    wits_vec closest = wits_closest_on_segment(s->point, t[i], t[(i + 1) % 3]);
    double gap = wits_flat_distance_squared(s->point, closest);
    if (gap < s->gap) *s = (sounding){s->point, closest.z, gap};
  }
}

// A polygon without detail is a fan of triangles.
static inline void sound(sounding *s, const wits_shape *shape, uint32_t polygon,
                         void (*measure)(sounding *, const wits_vec[3])) {
  const wits_vec *vertices = shape->vertices.items;
  uint32_t first = shape->first_details[polygon], end = shape->first_details[polygon + 1];
  for (uint32_t i = first; i < end && s->gap > 0; i += 3) {
    const uint32_t *t = shape->detail.items + i;
    measure(s, (wits_vec[]){vertices[t[0]], vertices[t[1]], vertices[t[2]]});
  }
  if (first < end) return;
  first = shape->first_corners[polygon];
  for (uint32_t i = first + 2; i < shape->first_corners[polygon + 1] && s->gap > 0; i++) {
    measure(s, (wits_vec[]){wits_shape_corner(shape, first), wits_shape_corner(shape, i - 1),
                            wits_shape_corner(shape, i)});
  }
}

double wits_shape_height(const wits_shape *shape, uint32_t polygon, wits_vec point) {
  if (shape->bounds.min.z == shape->bounds.max.z) return shape->bounds.min.z;
  sounding s = {point, shape->bounds.min.z, INFINITY};
  sound(&s, shape, polygon, sound_inside);
  if (s.gap > 0) sound(&s, shape, polygon, sound_edges);
  return s.height;
}
