// Off-mesh links, attached to the faces at their ends.
#include <string.h>

#include "nav/mesh/mesh.h"

// A tile that is baked again may have its edges a cell or two from where they were.
static uint32_t land(const wits_mesh *mesh, wits_vec *end) {
  uint32_t face = wits_mesh_face_at(mesh, NULL, *end);
  if (face == WITS_NO_NODE)
    face = wits_mesh_face_near(mesh, NULL, WITS_NO_NODE, *end, 2 * mesh->settings.cell_size);
  if (face != WITS_NO_NODE) *end = wits_face_closest(mesh, face, *end);
  return face;
}

// A filter can make an area that only links have as cheap as it likes.
static bool is_shortcut(const wits_fabric *fabric, const wits_mesh_link *link) {
  return link->weight * link->terrain.cost <
             wits_vec_distance(link->from, link->to) * fabric->least_cost ||
         !(fabric->areas >> link->terrain.area & 1);
}

static bool attach(wits_mesh *mesh, wits_mesh_link link) {
  wits_fabric *fabric = &mesh->fabric;
  const wits_allocator *allocator = &mesh->allocator;
  uint32_t from = land(mesh, &link.from), to = land(mesh, &link.to);
  if (from == WITS_NO_NODE || to == WITS_NO_NODE || link.terrain.wall) return true;
  double length = link.kind == WITS_TELEPORT ? 0 : wits_vec_distance(link.from, link.to);
  link.weight = link.weight > 0 ? link.weight : wits_greater(length, WITS_MIN_COST);
  link.terrain = wits_mesh_dye(mesh, link.terrain);
  wits_leap back = {link, {to, from}};
  back.link.from = link.to;
  back.link.to = link.from;
  fabric->faces.items[from].has_leaps = fabric->faces.items[to].has_leaps = true;
  return WITS_PUSH(allocator, fabric->leaps, (wits_leap){link, {from, to}}) &&
         (link.one_way || WITS_PUSH(allocator, fabric->leaps, back)) &&
         (!is_shortcut(fabric, &link) || (WITS_PUSH(allocator, fabric->shortcuts, link.from) &&
                                          WITS_PUSH(allocator, fabric->shortcuts, link.to)));
}

static bool attach_all(wits_mesh *mesh, const wits_mesh_links *links) {
  for (uint32_t i = 0; i < links->count; i++) {
    if (!attach(mesh, links->items[i])) return false;
  }
  return true;
}

static bool sort_by_face(wits_fabric *fabric, bool inward, const wits_allocator *allocator) {
  size_t face_count = fabric->faces.count;
  if (!WITS_RESERVE(allocator, fabric->first_leaps[inward], face_count + 1) ||
      !WITS_RESERVE(allocator, fabric->leap_order[inward], fabric->leaps.count)) {
    return false;
  }
  uint32_t *firsts = fabric->first_leaps[inward].items;
  memset(firsts, 0, (face_count + 1) * sizeof *firsts);
  for (uint32_t i = 0; i < fabric->leaps.count; i++) firsts[fabric->leaps.items[i].faces[inward]]++;
  for (size_t face = 0; face < face_count; face++) firsts[face + 1] += firsts[face];
  for (uint32_t i = fabric->leaps.count; i-- > 0;) {
    fabric->leap_order[inward].items[--firsts[fabric->leaps.items[i].faces[inward]]] = i;
  }
  return true;
}

static wits_segment shortcut_end(const void *fabric, uint32_t index) {
  wits_vec end = ((const wits_fabric *)fabric)->shortcuts.items[index];
  return (wits_segment){end, end};
}

bool wits_mesh_attach_links(wits_mesh *mesh) {
  wits_fabric *fabric = &mesh->fabric;
  const wits_allocator *allocator = &mesh->allocator;
  fabric->leaps.count = fabric->shortcuts.count = 0;
  for (uint32_t i = 0; i < mesh->content.tiles.count; i++) {
    if (!attach_all(mesh, &mesh->content.tiles.items[i].links)) return false;
  }
  return attach_all(mesh, &mesh->content.links) && sort_by_face(fabric, false, allocator) &&
         sort_by_face(fabric, true, allocator) &&
         wits_box_tree_build(&fabric->shortcut_tree, fabric->shortcuts.count, shortcut_end, fabric,
                             allocator);
}

wits_leaps wits_leaps_of(const wits_fabric *fabric, uint32_t face, bool inward) {
  if (!fabric->faces.items[face].has_leaps) return (wits_leaps){0};
  const uint32_t *order = fabric->leap_order[inward].items;
  const uint32_t *firsts = fabric->first_leaps[inward].items + face;
  return (wits_leaps){order + firsts[0], order + firsts[1]};
}

double wits_leap_cost(const wits_view *view, const wits_leap *leap) {
  bool is_open = wits_view_allows(view, &leap->link.terrain) &&
                 wits_face_is_open(view, leap->faces[0]) && wits_face_is_open(view, leap->faces[1]);
  return is_open ? leap->link.weight * wits_view_rate(view, &leap->link.terrain) : INFINITY;
}

const wits_leap *wits_leap_between(const wits_view *view, wits_vec from, wits_vec to) {
  const wits_fabric *fabric = wits_view_fabric(view);
  if (fabric->leaps.count == 0) return NULL;
  const wits_leap *best = NULL;
  double least = INFINITY;
  wits_floors floors = wits_floors_at(fabric, from);
  for (uint32_t face = 0; wits_floors_next(&floors, &face);) {
    for (wits_leaps out = wits_leaps_of(fabric, face, false); out.next != out.end; out.next++) {
      const wits_leap *leap = &fabric->leaps.items[*out.next];
      double miss = wits_vec_distance(leap->link.from, from) + wits_vec_distance(leap->link.to, to);
      if (miss > fabric->epsilon || wits_leap_cost(view, leap) >= least) continue;
      least = wits_leap_cost(view, leap);
      best = leap;
    }
  }
  return best;
}

static bool takes_any(const void *context, uint32_t item) {
  (void)context;
  (void)item;
  return true;
}

double wits_gap_to_shortcut(const wits_fabric *fabric, wits_vec point) {
  if (fabric->shortcuts.count == 0) return INFINITY;
  uint32_t nearest =
      wits_box_tree_nearest(&fabric->shortcut_tree, point, shortcut_end, takes_any, fabric);
  return wits_vec_distance(point, fabric->shortcuts.items[nearest]);
}
