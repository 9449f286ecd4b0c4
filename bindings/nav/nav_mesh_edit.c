// Edits to a mesh.
#include "base/numerics.h"
#include "base/vec.h"
#include "nav.h"

static int finish(lua_State *L, wits_result result, const wits_error *error) {
  wits_lua_check_result(L, result, error);
  return 0;
}

static int return_id(lua_State *L, wits_result result, const uint32_t *id,
                     const wits_error *error) {
  wits_lua_check_result(L, result, error);
  lua_pushinteger(L, *id);
  return 1;
}

// The bit of the flag or the area that the table at 2 names in this field, or 0.
static uint16_t chosen_by(lua_State *L, const char *field, const char *const *names) {
  if (!lua_istable(L, 2)) return 0;
  int bit = lua_getfield(L, 2, field) == LUA_TNIL
                ? -1
                : wits_lua_check_name(L, -1, field, names, WITS_FLAG_COUNT);
  lua_pop(L, 1);
  return (uint16_t)(bit < 0 ? 0 : 1U << bit);
}

// mesh:set(point, or polygon, or { flag = }, or { area = }, terrain)
static int set(lua_State *L) {
  wits_map *map = wits_lua_check_map(L, 1);
  wits_names names = wits_map_names(map);
  wits_terrain terrain;
  wits_error error;
  unsigned fields = wits_lua_check_terrain(L, 3, &names, &terrain);
  uint16_t flags = chosen_by(L, "flag", names.flags), areas = chosen_by(L, "area", names.areas);
  if (flags || areas)
    return finish(L, wits_mesh_set_all(map, flags, areas, terrain, fields, &error), &error);
  wits_polygon_ref polygon = wits_lua_check_polygon(L, 2, map);
  if (!polygon) wits_lua_raise(L, "the point is off the mesh");
  return finish(L, wits_mesh_set(map, polygon, terrain, fields, &error), &error);
}

// A speed alone makes the cost the time that it takes.
static int set_area(lua_State *L) {
  static const char *const OPTIONS[] = {"cost", "speed"};
  wits_map *map = wits_lua_check_map(L, 1);
  wits_names names = wits_map_names(map);
  uint32_t area = (uint32_t)WITS_CHECK_NAME(L, 2, "area", names.areas);
  wits_area factors = {1, 1};
  bool has_cost = false;
  for (bool any = wits_lua_begin_options(L, 3); any && lua_next(L, 3); lua_pop(L, 1)) {
    int option = WITS_CHECK_NAME(L, -2, "option of an area", OPTIONS);
    *(option ? &factors.speed : &factors.cost) = wits_lua_check_real(L, -1, OPTIONS[option]);
    has_cost |= option == 0;
  }
  if (!has_cost) factors.cost = 1 / factors.speed;
  wits_error error;
  return finish(L, wits_mesh_set_area(map, area, factors, &error), &error);
}

static void read_terrain(lua_State *L, const wits_map *map, wits_terrain *terrain) {
  wits_names names = wits_map_names(map);
  wits_lua_check_terrain(L, -1, &names, terrain);
}

static void read_link_option(lua_State *L, const wits_map *map, wits_mesh_link *link) {
  enum { KIND, COST, ONE_WAY };
  static const char *const OPTIONS[] = {"kind", "cost", "one_way", "terrain"};
  switch (WITS_CHECK_NAME(L, -2, "option of a link", OPTIONS)) {
  case KIND:
    link->kind = (wits_link_kind)WITS_CHECK_NAME(L, -1, "kind of link", wits_lua_link_kinds);
    break;
  case COST:
    link->weight = wits_lua_check_real(L, -1, "the cost of a link");
    if (link->weight == 0) link->weight = WITS_MIN_COST;
    break;
  case ONE_WAY: link->one_way = wits_lua_check_switch(L, -1, "one_way"); break;
  default: read_terrain(L, map, &link->terrain);
  }
}

// mesh:add_link(from, to, options) -> id
static int add_link(lua_State *L) {
  wits_map *map = wits_lua_check_map(L, 1);
  wits_vec from = wits_lua_check_point(L, 2, "the start of a link");
  wits_mesh_link link =
      wits_default_mesh_link(from, wits_lua_check_point(L, 3, "the end of a link"));
  for (bool any = wits_lua_begin_options(L, 4); any && lua_next(L, 4); lua_pop(L, 1))
    read_link_option(L, map, &link);
  uint32_t id = 0;
  wits_error error;
  return return_id(L, wits_mesh_add_link(map, link, &id, &error), &id, &error);
}

// An obstacle as a designer gives it: corners round a place, turned by an angle.
typedef struct placing {
  wits_obstacle obstacle;
  wits_vec at;
  double angle;
  int shapes; // how many of `size` and `corners` it has
  bool is_placed;
} placing;

static void read_size(lua_State *L, wits_obstacle *obstacle) {
  wits_vec size = wits_lua_check_point(L, lua_gettop(L), "size");
  obstacle->corner_count = 4;
  for (int i = 0; i < 4; i++) {
    obstacle->corners[i] =
        (wits_vec){(i == 1 || i == 2 ? size.x : -size.x) / 2, (i >= 2 ? size.y : -size.y) / 2, 0};
  }
  if (size.z != 0) obstacle->height = size.z;
}

static void read_corners(lua_State *L, wits_obstacle *obstacle) {
  const wits_vec *corners = wits_lua_push_points(L, -1, "corners", &obstacle->corner_count);
  for (uint32_t i = 0; i < obstacle->corner_count && i < WITS_MAX_OBSTACLE_CORNERS; i++)
    obstacle->corners[i] = corners[i];
  lua_pop(L, 1);
}

static void read_obstacle_option(lua_State *L, const wits_map *map, placing *p) {
  enum { AT, ANGLE, SIZE, CORNERS, RADIUS, HEIGHT };
  static const char *const OPTIONS[] = {"at",     "angle",  "size",   "corners",
                                        "radius", "height", "terrain"};
  int option = WITS_CHECK_NAME(L, -2, "option of an obstacle", OPTIONS);
  p->shapes += option == SIZE || option == CORNERS;
  p->is_placed |= option == AT || option == CORNERS;
  switch (option) {
  case AT: p->at = wits_lua_check_point(L, lua_gettop(L), "at"); break;
  case ANGLE: p->angle = wits_lua_check_real(L, -1, "angle"); break;
  case SIZE: read_size(L, &p->obstacle); break;
  case CORNERS: read_corners(L, &p->obstacle); break;
  case RADIUS: p->obstacle.radius = wits_lua_check_real(L, -1, "radius"); break;
  case HEIGHT: break; // read last, since it overrides that of `size`
  default: read_terrain(L, map, &p->obstacle.terrain);
  }
}

// mesh:add_obstacle(options) -> id
static int add_obstacle(lua_State *L) {
  wits_map *map = wits_lua_check_map(L, 1);
  placing p = {.obstacle = wits_default_obstacle()};
  for (bool any = wits_lua_begin_options(L, 2); any && lua_next(L, 2); lua_pop(L, 1))
    read_obstacle_option(L, map, &p);
  if (!p.is_placed || p.shapes > 1)
    wits_lua_raise(L, "an obstacle takes `at` with a `radius` or a `size`, or else `corners`");
  if (lua_getfield(L, 2, "height") != LUA_TNIL)
    p.obstacle.height = wits_lua_check_real(L, -1, "height");
  double sine = wits_sin(p.angle), cosine = wits_cos(p.angle);
  for (int i = 0; i < WITS_MAX_OBSTACLE_CORNERS; i++) {
    wits_vec c = p.obstacle.corners[i];
    p.obstacle.corners[i] =
        wits_vec_add(p.at, (wits_vec){c.x * cosine - c.y * sine, c.x * sine + c.y * cosine, c.z});
  }
  uint32_t id = 0;
  wits_error error;
  return return_id(L, wits_mesh_add_obstacle(map, &p.obstacle, &id, &error), &id, &error);
}

static int remove_by_id(lua_State *L) {
  wits_map *map = wits_lua_check_map(L, 1);
  wits_error error;
  return finish(
      L,
      wits_mesh_remove(map, (uint32_t)wits_lua_check_whole(L, 2, "the id", 1, UINT32_MAX), &error),
      &error);
}

static int set_tile(lua_State *L) {
  wits_map *map = wits_lua_check_map(L, 1);
  if (lua_type(L, 2) != LUA_TSTRING)
    wits_lua_raise(L, "a tile must be a string from get_tile, not a %s", luaL_typename(L, 2));
  wits_error error;
  return finish(L, wits_mesh_load_tile(map, lua_tostring(L, 2), lua_rawlen(L, 2), &error), &error);
}

static int remove_tile(lua_State *L) {
  wits_map *map = wits_lua_check_map(L, 1);
  int32_t x = wits_lua_check_tile_index(L, 2, "x"), y = wits_lua_check_tile_index(L, 3, "y");
  wits_error error;
  return finish(L, wits_mesh_remove_tile(map, x, y, &error), &error);
}

void wits_lua_open_mesh_edits(lua_State *L) {
  static const luaL_Reg functions[] = {{"mesh_set", set},
                                       {"mesh_set_area", set_area},
                                       {"mesh_add_link", add_link},
                                       {"mesh_add_obstacle", add_obstacle},
                                       {"mesh_remove", remove_by_id},
                                       {"mesh_set_tile", set_tile},
                                       {"mesh_remove_tile", remove_tile},
                                       {NULL, NULL}};
  luaL_setfuncs(L, functions, 0);
}
