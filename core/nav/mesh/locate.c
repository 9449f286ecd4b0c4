// From a point to a face.
#include "nav/components.h"
#include "nav/mesh/mesh.h"

// A point is far more often above its floor, as a head is, than under it.
static const double UNDER = 3;

double wits_face_height(const wits_mesh *mesh, uint32_t face, wits_vec point) {
  const wits_source *source = &mesh->fabric.sources.items[face];
  return wits_shape_height(mesh->content.tiles.items[source->tile].shape, source->polygon, point);
}

// By the sides that a line from the point crosses, since stitching can dent a face a little.
static bool holds(const wits_fabric *fabric, const wits_face *face, wits_vec point) {
  const wits_side *sides = fabric->sides.items;
  bool inside = false;
  for (uint32_t to = face->first, from = face->end - 1; to < face->end; from = to++) {
    wits_vec a = sides[from].corner, b = sides[to].corner;
    inside ^= ((a.y > point.y) != (b.y > point.y)) & ((wits_turn(a, b, point) > 0) == (b.y > a.y));
  }
  return inside;
}

// Gives the squared distance from above, or anything above `most` if it is more than that.
// `closest` is set unless the point is inside.
static double gap_to_face(const wits_fabric *fabric, uint32_t index, wits_vec point, double most,
                          wits_vec *closest) {
  const wits_face *face = &fabric->faces.items[index];
  const wits_side *sides = fabric->sides.items;
  if (holds(fabric, face, point)) return 0;
  double gap = INFINITY;
  for (uint32_t to = face->first, from = face->end - 1; to < face->end; from = to++) {
    wits_vec a = sides[from].corner, b = sides[to].corner;
    double turn = wits_turn(a, b, point);
    if (turn * turn > most * wits_flat_distance_squared(a, b)) continue;
    wits_vec on_side = wits_closest_on_segment(point, a, b);
    double distance = wits_flat_distance_squared(point, on_side);
    if (distance < gap) *closest = on_side;
    gap = wits_lesser(gap, distance);
  }
  return gap;
}

wits_vec wits_face_closest(const wits_mesh *mesh, uint32_t face, wits_vec point) {
  double epsilon = mesh->fabric.epsilon;
  wits_vec closest = mesh->fabric.sources.items[face].centre;
  if (gap_to_face(&mesh->fabric, face, point, INFINITY, &closest) > epsilon * epsilon)
    point = closest;
  point.z = wits_face_height(mesh, face, point);
  return point;
}

wits_vec wits_face_confine(const wits_mesh *mesh, uint32_t face, wits_vec point) {
  double hair = mesh->fabric.epsilon / 2;
  wits_vec centre = mesh->fabric.sources.items[face].centre, closest = centre;
  if (gap_to_face(&mesh->fabric, face, point, INFINITY, &closest) > hair * hair)
    point = wits_between(closest, centre,
                         hair / wits_greater(wits_flat_distance(closest, centre), hair));
  point.z = wits_face_height(mesh, face, point);
  return point;
}

wits_floors wits_floors_at(const wits_fabric *fabric, wits_vec point) {
  return (wits_floors){fabric, point, wits_bins_begin(&fabric->bins, (wits_bounds){point, point}),
                       0};
}

static bool is_in_box(const wits_source *source, wits_vec point) {
  return (point.x >= source->least[0]) & (point.x <= source->most[0]) &
         (point.y >= source->least[1]) & (point.y <= source->most[1]);
}

bool wits_floors_next(wits_floors *floors, uint32_t *face) {
  double most = floors->fabric->epsilon * floors->fabric->epsilon;
  wits_vec closest;
  while (floors->scan.next < floors->scan.end) {
    *face = floors->scan.bins->items.items[floors->scan.next++];
    if (!is_in_box(&floors->fabric->sources.items[*face], floors->point)) continue;
    floors->gap = gap_to_face(floors->fabric, *face, floors->point, most, &closest);
    if (floors->gap <= most) return true;
  }
  return false;
}

uint32_t wits_mesh_face_at(const wits_mesh *mesh, const wits_view *view, wits_vec point) {
  const wits_fabric *fabric = &mesh->fabric;
  uint32_t best = WITS_NO_NODE;
  double least = INFINITY;
  if (!wits_vec_is_finite(point)) return best;
  wits_floors floors = wits_floors_at(fabric, point);
  for (uint32_t face = 0; wits_floors_next(&floors, &face);) {
    double above = point.z - wits_face_height(mesh, face, point);
    if (fabs(above) > mesh->settings.height) continue;
    double score = (above < 0 ? -UNDER * above : above) + sqrt(floors.gap);
    if (view && !wits_face_is_open(view, face))
      score += wits_lesser(fabric->step, mesh->settings.height / 4);
    if (score >= least) continue;
    least = score;
    best = face;
  }
  return best;
}

typedef struct look {
  const wits_mesh *mesh;
  const wits_view *view;
  uint32_t from, best;
  wits_vec point;
  double distance; // to the best
} look;

static void look_within(look *l, double reach) {
  wits_bins_scan scan = wits_bins_begin(&l->mesh->fabric.bins, wits_bounds_around(l->point, reach));
  wits_vec closest;
  for (uint32_t face = 0; wits_bins_next(&scan, &face);) {
    double most = l->distance * l->distance;
    if (gap_to_face(&l->mesh->fabric, face, l->point, most, &closest) > most) continue;
    if (l->view && !wits_components_lead_to(l->view, l->from, face)) continue;
    double distance = wits_vec_distance(l->point, wits_face_closest(l->mesh, face, l->point));
    if (distance > l->distance || (distance == l->distance && face > l->best)) continue;
    l->distance = distance;
    l->best = face;
  }
}

uint32_t wits_mesh_face_near(const wits_mesh *mesh, const wits_view *view, uint32_t from,
                             wits_vec point, double within) {
  const wits_bins *bins = &mesh->fabric.bins;
  look l = {mesh, view, from, WITS_NO_NODE, point, within};
  double outside = wits_flat_distance(point, wits_bounds_closest(bins->bounds, point));
  double all = outside + wits_flat_distance(bins->bounds.min, bins->bounds.max);
  double reach = wits_lesser(outside + 1 / bins->per_unit, within);
  for (look_within(&l, reach); reach < wits_lesser(l.distance, all); look_within(&l, reach)) {
    reach = wits_lesser(2 * reach, l.distance);
  }
  return l.best;
}
