// The path value: its points lie in the userdata and become vecs only when they are read.
#include <string.h>

#include "nav.h"
#include "nav/plane.h"

static const char PATH[] = "wits.path";

// A sparse path stores only its turns, followed by the place of each among all its points.
typedef struct path_value {
  double length, cost;
  uint64_t work;
  uint32_t count, stored;
  bool partial;
  wits_vec points[];
} path_value;

static wits_vec point_at(const path_value *path, uint32_t at) {
  if (path->stored == path->count) return path->points[at];
  const uint32_t *places = (const uint32_t *)(path->points + path->stored);
  uint32_t turn = 0;
  for (uint32_t left = path->stored - 1; left > 1; left -= left / 2) {
    if (places[turn + left / 2] <= at) turn += left / 2;
  }
  wits_vec line = wits_vec_sub(path->points[turn + 1], path->points[turn]);
  wits_vec step = wits_vec_divide(line, places[turn + 1] - places[turn]);
  return wits_vec_add(path->points[turn], wits_vec_scale(step, at - places[turn]));
}

static void place_turns(path_value *path) {
  uint32_t *places = (uint32_t *)(path->points + path->stored);
  places[0] = 0;
  for (uint32_t i = 1; i < path->stored; i++) {
    wits_vec line = wits_vec_sub(path->points[i], path->points[i - 1]);
    places[i] = places[i - 1] + (uint32_t)wits_greater(fabs(line.x), fabs(line.y));
  }
  path->count = places[path->stored - 1] + 1;
}

static int index_path(lua_State *L) {
  enum { LENGTH, COST, PARTIAL, WORK };
  static const char *const FIELDS[] = {"length", "cost", "partial", "work", "visited"};
  const path_value *path = luaL_checkudata(L, 1, PATH);
  if (lua_type(L, 2) == LUA_TNUMBER) {
    lua_Integer at = lua_tointeger(L, 2);
    if (at < 1 || at > path->count) return 0;
    wits_lua_push_vec(L, point_at(path, (uint32_t)at - 1));
    return 1;
  }
  switch (WITS_CHECK_NAME(L, 2, "field of a path", FIELDS)) {
  case LENGTH: lua_pushnumber(L, path->length); break;
  case COST: lua_pushnumber(L, path->cost); break;
  case PARTIAL: lua_pushboolean(L, path->partial); break;
  case WORK: lua_pushinteger(L, (lua_Integer)path->work); break;
  default: lua_getiuservalue(L, 1, 1);
  }
  return 1;
}

static int count_points(lua_State *L) {
  const path_value *path = luaL_checkudata(L, 1, PATH);
  lua_pushinteger(L, path->count);
  return 1;
}

static int same_points(lua_State *L) {
  const path_value *a = luaL_testudata(L, 1, PATH);
  const path_value *b = luaL_testudata(L, 2, PATH);
  bool same = a && b && a->count == b->count;
  for (uint32_t i = 0; same && i < a->count; i++)
    same = wits_vec_equal(point_at(a, i), point_at(b, i));
  lua_pushboolean(L, same);
  return 1;
}

static int describe(lua_State *L) {
  const path_value *path = luaL_checkudata(L, 1, PATH);
  lua_pushfstring(L, "path of %d points and length %f", (int)path->count, path->length);
  return 1;
}

void wits_lua_push_path(lua_State *L, const wits_path *path, uint64_t work) {
  static const luaL_Reg functions[] = {{"__index", index_path},
                                       {"__len", count_points},
                                       {"__eq", same_points},
                                       {"__tostring", describe},
                                       {NULL, NULL}};
  // Copied first: a finalizer that runs during the allocation may search with the same memory.
  path_value head = {path->length, path->cost, work, path->count, path->count, path->partial};
  bool sparse = path->sparse;
  size_t size = head.count * sizeof *path->points;
  path_value *value = wits_lua_new_object(
      L, sizeof head + size + (sparse ? head.count * sizeof(uint32_t) : 0), PATH, functions);
  *value = head;
  memcpy(value->points, path->points, size);
  if (sparse) place_turns(value);
}

int wits_lua_return_miss(lua_State *L, const wits_error *error) {
  if (error->code == WITS_ERROR_ARGUMENT || error->code == WITS_ERROR_MEMORY) {
    wits_lua_raise(L, "%s", error->message);
  }
  return wits_lua_return_nil(L, error->message);
}
