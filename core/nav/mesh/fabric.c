// Brings a mesh's fabric up to date: first its shape, and then its terrain and links.
#include "nav/mesh/mesh.h"

wits_bounds wits_face_bounds(const void *fabric, uint32_t face) {
  const wits_fabric *f = fabric;
  wits_bounds bounds = wits_empty_bounds();
  for (uint32_t side = f->faces.items[face].first; side < f->faces.items[face].end; side++) {
    wits_bounds_include(&bounds, f->sides.items[side].corner);
  }
  return wits_bounds_grow(bounds, f->epsilon);
}

double wits_face_winding(const wits_fabric *fabric, uint32_t face) {
  const wits_side *sides = fabric->sides.items;
  uint32_t first = fabric->faces.items[face].first;
  double sum = 0;
  for (uint32_t side = first + 2; side < fabric->faces.items[face].end; side++) {
    sum += wits_turn(sides[first].corner, sides[side - 1].corner, sides[side].corner);
  }
  return sum;
}

void wits_fabric_free(wits_fabric *fabric, const wits_allocator *allocator) {
  wits_free(allocator, fabric->sides.items);
  wits_free(allocator, fabric->faces.items);
  wits_free(allocator, fabric->sources.items);
  wits_free(allocator, fabric->beyond.items);
  wits_bins_free(&fabric->bins, allocator);
  wits_free(allocator, fabric->leaps.items);
  for (int inward = 0; inward < 2; inward++) {
    wits_free(allocator, fabric->leap_order[inward].items);
    wits_free(allocator, fabric->first_leaps[inward].items);
  }
  wits_free(allocator, fabric->shortcuts.items);
  wits_box_tree_free(&fabric->shortcut_tree, allocator);
}

static void set_tolerances(wits_mesh *mesh) {
  const wits_mesh_settings *settings = &mesh->settings;
  wits_fabric *fabric = &mesh->fabric;
  wits_bounds bounds = wits_mesh_bounds(mesh);
  double farthest = wits_greater(wits_vec_length(bounds.min), wits_vec_length(bounds.max));
  fabric->seam = wits_seam_width(bounds);
  fabric->epsilon = wits_greater(fabric->seam / 256, 1e-14 * farthest);
  fabric->step =
      settings->climb + (2 + settings->detail_error) * settings->cell_height + fabric->seam;
}

static wits_vec centre_of(const wits_mesh *mesh, uint32_t index) {
  const wits_face *face = &mesh->fabric.faces.items[index];
  wits_vec sum = {0};
  for (uint32_t side = face->first; side < face->end; side++) {
    sum = wits_vec_add(sum, mesh->fabric.sides.items[side].corner);
  }
  wits_vec centre = wits_vec_divide(sum, face->end - face->first);
  centre.z = wits_face_height(mesh, index, centre);
  return centre;
}

static bool shape(wits_mesh *mesh) {
  wits_fabric *fabric = &mesh->fabric;
  set_tolerances(mesh);
  if (!wits_mesh_carve(mesh) || !wits_mesh_stitch(mesh)) return false;
  for (uint32_t face = 0; face < fabric->faces.count; face++) {
    wits_source *source = &fabric->sources.items[face];
    wits_bounds bounds = wits_face_bounds(fabric, face);
    *source = (wits_source){source->tile,
                            source->polygon,
                            source->obstacle,
                            centre_of(mesh, face),
                            {bounds.min.x, bounds.min.y},
                            {bounds.max.x, bounds.max.y}};
  }
  return wits_bins_build(&fabric->bins, fabric->faces.count, wits_face_bounds, fabric,
                         &mesh->allocator);
}

wits_terrain wits_mesh_dye(const wits_mesh *mesh, wits_terrain terrain) {
  terrain.cost *= mesh->content.areas[terrain.area].cost;
  return terrain;
}

// A floor that is closed stays closed under an obstacle that is not, and keeps its flags.
wits_terrain wits_mesh_face_terrain(const wits_mesh *mesh, uint32_t face) {
  const wits_source *source = &mesh->fabric.sources.items[face];
  wits_terrain floor = mesh->content.tiles.items[source->tile].terrains[source->polygon];
  if (source->obstacle == WITS_NO_NODE) return floor;
  wits_terrain over = mesh->content.obstacles.items[source->obstacle].terrain;
  return (wits_terrain){over.cost, over.flags | floor.flags, over.area, floor.wall};
}

static void dye_faces(wits_mesh *mesh) {
  wits_fabric *fabric = &mesh->fabric;
  double least = INFINITY, most = 0;
  fabric->areas = 0;
  for (uint32_t face = 0; face < fabric->faces.count; face++) {
    wits_terrain terrain = wits_mesh_dye(mesh, wits_mesh_face_terrain(mesh, face));
    fabric->faces.items[face].terrain = terrain;
    fabric->faces.items[face].has_leaps = false;
    if (terrain.wall) continue;
    least = wits_lesser(least, terrain.cost);
    most = wits_greater(most, terrain.cost);
    fabric->areas |= 1U << terrain.area;
  }
  fabric->least_cost = least;
  fabric->one_cost = least == most;
}

bool wits_mesh_weave(wits_mesh *mesh) {
  if (mesh->weave == WITS_DYED) return true;
  if (mesh->weave == WITS_UNWOVEN && !shape(mesh)) return false;
  mesh->weave = WITS_SHAPED;
  dye_faces(mesh);
  if (!wits_mesh_attach_links(mesh) || !wits_mesh_find_bridges(mesh)) return false;
  mesh->weave = WITS_DYED;
  return true;
}
