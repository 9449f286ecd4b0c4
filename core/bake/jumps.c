// Links for gaps and drops. From points along each edge of the mesh it looks straight out for the
// first floor that an agent can reach through the air, and links to it unless a walk is about as
// short.
#include "bake/oven.h"
#include "base/error.h"

enum { MOST_WALK_WORK = 256 };
static const double WORTHWHILE = 3; // a walk this many times as long as the jump

typedef struct scout {
  const wits_oven *oven;
  wits_map *map;
  wits_search *search;
  wits_path walk;
  double reach;
} scout;

// The mesh stops short of each edge of the level by a radius and a cell or so.
double wits_jump_reach(const wits_mesh_settings *settings) {
  double edges = 2 * settings->radius + 3 * settings->cell_size;
  return wits_greater(settings->jump > 0 ? edges + settings->jump : 0,
                      settings->drop > 0 ? edges + settings->cell_size : 0);
}

static wits_vec raised(wits_vec point, double by) {
  return (wits_vec){point.x, point.y, point.z + by};
}

// Tests the feet and the head, at the middle of the body and at both its sides.
static bool can_fly(const scout *s, wits_vec from, wits_vec to, wits_vec out) {
  const wits_mesh_settings *settings = &s->oven->settings;
  for (int i = 0; i < 6; i++) {
    wits_vec offset =
        wits_vec_scale((wits_vec){-out.y, out.x, 0}, (i % 3 - 1) * 0.8 * settings->radius);
    offset.z = i < 3 ? settings->climb : settings->height - 2 * settings->cell_height;
    if (wits_soup_blocks(&s->oven->soup, wits_vec_add(from, offset), wits_vec_add(to, offset)))
      return false;
  }
  return true;
}

// Tests the middle of the body and its back, which must clear the edge that it left.
static bool can_fall(const scout *s, wits_vec above, wits_vec landing, wits_vec out) {
  const wits_mesh_settings *settings = &s->oven->settings;
  for (int i = 0; i < 2; i++) {
    wits_vec offset = raised(wits_vec_scale(out, -0.8 * i * settings->radius), settings->climb);
    if (wits_soup_blocks(&s->oven->soup, wits_vec_add(above, offset),
                         wits_vec_add(landing, offset)))
      return false;
  }
  return true;
}

// The highest floor under a point in the air, within a climb above it and a drop below.
static bool find_landing(const scout *s, wits_vec above, wits_vec *landing) {
  const wits_mesh *mesh = s->map->body;
  double lowest = above.z - wits_greater(mesh->settings.drop, mesh->settings.climb);
  wits_floors floors = wits_floors_at(&mesh->fabric, above);
  *landing = (wits_vec){above.x, above.y, -INFINITY};
  for (uint32_t face = 0; wits_floors_next(&floors, &face);) {
    double height = wits_face_height(mesh, face, above);
    if (height <= above.z + mesh->settings.climb) landing->z = wits_greater(landing->z, height);
  }
  return landing->z >= lowest;
}

static wits_result link_unless_near(scout *s, wits_tile *tile, wits_vec from, wits_vec to) {
  wits_query query = wits_default_query(from, to);
  query.work_limit = MOST_WALK_WORK;
  wits_result result = wits_search_run(s->search, s->map, &query, &s->walk, NULL);
  if (result == WITS_ERROR_MEMORY) return result;
  if (result == WITS_OK && s->walk.length < WORTHWHILE * wits_vec_distance(from, to))
    return WITS_OK;
  wits_mesh_link link = wits_default_mesh_link(from, to);
  link.one_way = true;
  return WITS_PUSH(&s->map->allocator, tile->links, link) ? WITS_OK : WITS_ERROR_MEMORY;
}

static wits_result look_out(scout *s, wits_tile *tile, wits_vec from, wits_vec out) {
  double stride = s->oven->settings.cell_size / 2;
  for (int i = 1; i * stride <= s->reach; i++) {
    wits_vec above = wits_vec_add(from, wits_vec_scale(out, i * stride)), landing;
    if (!find_landing(s, above, &landing)) continue;
    if (!can_fly(s, from, above, out)) break;
    if (can_fall(s, above, landing, out)) return link_unless_near(s, tile, from, landing);
  }
  return WITS_OK;
}

static wits_result follow_wall(scout *s, wits_tile *tile, wits_corner wall) {
  const wits_mesh *mesh = s->map->body;
  wits_vec a = mesh->fabric.sides.items[wall.side].corner;
  wits_vec b = wits_side_end(&mesh->fabric, &mesh->fabric.faces.items[wall.face], wall.side);
  double length = wits_flat_distance(a, b);
  if (length < 2 * mesh->settings.cell_size) return WITS_OK;
  wits_vec out = {(b.y - a.y) / length, (a.x - b.x) / length, 0};
  int count =
      (int)ceil(length / wits_greater(4 * mesh->settings.radius, 8 * mesh->settings.cell_size));
  for (int i = 0; i < count; i++) {
    WITS_TRY(look_out(
        s, tile, wits_face_closest(mesh, wall.face, wits_between(a, b, (i + 0.5) / count)), out));
  }
  return WITS_OK;
}

static wits_result follow_walls(scout *s, wits_tile_range range) {
  const wits_mesh *mesh = s->map->body;
  for (uint32_t face = 0; face < mesh->fabric.faces.count; face++) {
    wits_tile *tile = &mesh->content.tiles.items[mesh->fabric.sources.items[face].tile];
    const wits_face *sides = &mesh->fabric.faces.items[face];
    for (uint32_t side = sides->first; side < sides->end && wits_tile_is_in(tile, range); side++) {
      if (mesh->fabric.sides.items[side].across == WITS_NO_NODE)
        WITS_TRY(follow_wall(s, tile, (wits_corner){face, side}));
    }
  }
  return WITS_OK;
}

wits_result wits_find_jumps(const wits_oven *oven, wits_map *plain, wits_tile_range range,
                            wits_error *error) {
  scout s = {oven, plain, .walk.allocator = plain->allocator,
             .reach = wits_jump_reach(&oven->settings)};
  WITS_TRY(wits_map_update(plain, NULL, error));
  WITS_TRY(wits_search_create(plain->allocator, &s.search, error));
  wits_result result = follow_walls(&s, range);
  wits_search_destroy(s.search);
  wits_path_free(&s.walk);
  return result == WITS_OK ? WITS_OK : WITS_FAIL_MEMORY(error);
}
