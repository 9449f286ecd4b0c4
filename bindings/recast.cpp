// The module wits.recast, which is the address of the baker. It stands apart from wits.core so that
// only a game that bakes needs Recast and C++.
#include <lua.hpp>

#include <wits/bake.h>

WITS_API int luaopen_wits_recast(lua_State *L);

int luaopen_wits_recast(lua_State *L) {
  *static_cast<wits_tile_baker **>(lua_newuserdatauv(L, sizeof(wits_tile_baker *), 0)) =
      wits_recast;
  luaL_newmetatable(L, "wits.baker");
  lua_setmetatable(L, -2);
  return 1;
}
