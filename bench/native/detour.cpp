// Debian's Detour and DetourCrowd, the yardsticks of meshes_bench.lua and crowds_bench.lua.
#include <algorithm>
#include <cmath>
#include <map>
#include <new>
#include <vector>

#include <lua.hpp>
#include <recastnavigation/DetourCommon.h>
#include <recastnavigation/DetourCrowd.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>

#include <wits/base.h>

namespace {

const char MESH[] = "bench.detour";
const int CORNERS = DT_VERTS_PER_POLYGON, MOST_NODES = 65535, LONGEST = 4096;
const unsigned short NONE = 0xffff;

struct mesh {
  dtNavMesh polygons;
  dtNavMeshQuery query;
  dtQueryFilter filter;
  dtCrowd crowd;
  dtPolyRef corridor[LONGEST];
  float corners[3 * LONGEST];
};

// Detour's y is up, and its z is Wits's -y.
void read_point(lua_State *L, int first, float *point) {
  point[0] = static_cast<float>(lua_tonumber(L, first));
  point[2] = static_cast<float>(-lua_tonumber(L, first + 1));
  point[1] = static_cast<float>(lua_tonumber(L, first + 2));
}

std::vector<float> read_vertices(lua_State *L, int list) {
  std::vector<float> vertices(3 * lua_rawlen(L, list));
  for (size_t i = 0; i < vertices.size() / 3; i++, lua_pop(L, 4)) {
    lua_rawgeti(L, list, static_cast<lua_Integer>(i) + 1);
    for (int axis = 1; axis <= 3; axis++) lua_rawgeti(L, -axis, axis);
    read_point(L, -3, &vertices[3 * i]);
  }
  return vertices;
}

// The corners of each polygon and then its neighbours, as Recast gives them.
std::vector<unsigned short> read_polygons(lua_State *L, int list) {
  std::vector<unsigned short> polygons(lua_rawlen(L, list) * 2 * CORNERS, NONE);
  std::map<std::pair<int, int>, size_t> edges;
  for (size_t i = 0; i < lua_rawlen(L, list); i++, lua_pop(L, 1)) {
    lua_rawgeti(L, list, static_cast<lua_Integer>(i) + 1);
    const size_t size = lua_rawlen(L, -1), first = i * 2 * CORNERS;
    for (size_t k = 0; k < size; k++, lua_pop(L, 1)) {
      lua_rawgeti(L, -1, static_cast<lua_Integer>(k) + 1);
      polygons[first + k] = static_cast<unsigned short>(lua_tointeger(L, -1) - 1);
    }
    for (size_t k = 0; k < size; k++)
      edges[{polygons[first + k], polygons[first + (k + 1) % size]}] = first + k;
  }
  for (const auto &edge : edges) {
    const auto twin = edges.find({edge.first.second, edge.first.first});
    if (twin != edges.end())
      polygons[edge.second + CORNERS] = static_cast<unsigned short>(twin->second / 2 / CORNERS);
  }
  return polygons;
}

std::vector<unsigned short> to_cells(const std::vector<float> &vertices,
                                     dtNavMeshCreateParams &params) {
  std::vector<unsigned short> cells(vertices.size());
  dtVcopy(params.bmin, vertices.data());
  dtVcopy(params.bmax, vertices.data());
  for (size_t i = 0; i < vertices.size(); i += 3) {
    dtVmin(params.bmin, &vertices[i]);
    dtVmax(params.bmax, &vertices[i]);
  }
  for (size_t i = 0; i < vertices.size(); i++) {
    const float size = i % 3 == 1 ? params.ch : params.cs;
    cells[i] = static_cast<unsigned short>(std::lround((vertices[i] - params.bmin[i % 3]) / size));
  }
  return cells;
}

bool build(lua_State *L, mesh &made) {
  dtNavMeshCreateParams params = {};
  params.cs = static_cast<float>(lua_tonumber(L, 3));
  params.ch = static_cast<float>(lua_tonumber(L, 4));
  const std::vector<unsigned short> cells = to_cells(read_vertices(L, 1), params),
                                    polygons = read_polygons(L, 2);
  const std::vector<unsigned short> flags(lua_rawlen(L, 2), 1);
  const std::vector<unsigned char> areas(flags.size(), 0);
  params.verts = cells.data();
  params.vertCount = static_cast<int>(cells.size() / 3);
  params.polys = polygons.data();
  params.polyFlags = flags.data();
  params.polyAreas = areas.data();
  params.polyCount = static_cast<int>(flags.size());
  params.nvp = CORNERS;
  params.walkableHeight = 2;
  params.walkableClimb = 0.9F;
  params.buildBvTree = true;
  unsigned char *data = nullptr;
  int size = 0;
  return dtCreateNavMeshData(&params, &data, &size) &&
         dtStatusSucceed(made.polygons.init(data, size, DT_TILE_FREE_DATA)) &&
         dtStatusSucceed(
             made.query.init(&made.polygons, std::min(MOST_NODES, 2 * params.polyCount + 16)));
}

// detour.new(vertices, polygons, cell_size, cell_height) -> mesh. The vertices lie on those cells.
int create(lua_State *L) {
  mesh *made = new (lua_newuserdatauv(L, sizeof(mesh), 0)) mesh();
  luaL_setmetatable(L, MESH);
  return build(L, *made) ? 1 : luaL_error(L, "Detour refused the mesh");
}

bool locate(lua_State *L, int first, mesh &m, dtPolyRef *polygon, float *point) {
  const float extent[] = {0.1F, 1, 0.1F};
  float given[3];
  read_point(L, first, given);
  return dtStatusSucceed(m.query.findNearestPoly(given, extent, &m.filter, polygon, point)) &&
         *polygon != 0;
}

// detour.path(mesh, x, y, z, x, y, z) -> the length of the path, or nothing without a whole one
int find(lua_State *L) {
  mesh &m = *static_cast<mesh *>(luaL_checkudata(L, 1, MESH));
  dtPolyRef start = 0, goal = 0;
  float from[3], to[3];
  int count = 0, corners = 0;
  if (!locate(L, 2, m, &start, from) || !locate(L, 5, m, &goal, to)) return 0;
  m.query.findPath(start, goal, from, to, &m.filter, m.corridor, &count, LONGEST);
  if (count == 0 || m.corridor[count - 1] != goal) return 0;
  m.query.findStraightPath(from, to, m.corridor, count, m.corners, nullptr, nullptr, &corners,
                           LONGEST);
  double length = 0;
  for (ptrdiff_t i = 1; i < corners; i++)
    length += dtVdist(m.corners + 3 * i - 3, m.corners + 3 * i);
  lua_pushnumber(L, length);
  return 1;
}

// detour.send(mesh, starts, goals, radius, speed, range), with the options of Recast's demo
int send(lua_State *L) {
  mesh &m = *static_cast<mesh *>(luaL_checkudata(L, 1, MESH));
  const std::vector<float> starts = read_vertices(L, 2), goals = read_vertices(L, 3);
  dtCrowdAgentParams params = {};
  params.radius = static_cast<float>(lua_tonumber(L, 4));
  params.maxSpeed = static_cast<float>(lua_tonumber(L, 5));
  params.collisionQueryRange = static_cast<float>(lua_tonumber(L, 6));
  params.height = 2;
  params.maxAcceleration = 8;
  params.pathOptimizationRange = 30 * params.radius;
  params.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE |
                       DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO;
  bool sound = m.crowd.init(static_cast<int>(starts.size() / 3), params.radius, &m.polygons);
  for (size_t i = 0; sound && i < starts.size(); i += 3) {
    dtPolyRef polygon = 0;
    float goal[3];
    m.query.findNearestPoly(&goals[i], m.crowd.getQueryHalfExtents(), &m.filter, &polygon, goal);
    sound = m.crowd.requestMoveTarget(m.crowd.addAgent(&starts[i], &params), polygon, goal);
  }
  lua_pushboolean(L, sound ? 1 : 0);
  return 1;
}

// detour.step(mesh, dt, steps) -> the agents' mean distance from their goals
int step(lua_State *L) {
  dtCrowd &crowd = static_cast<mesh *>(luaL_checkudata(L, 1, MESH))->crowd;
  for (lua_Integer i = lua_tointeger(L, 3); i > 0; i--)
    crowd.update(static_cast<float>(lua_tonumber(L, 2)), nullptr);
  double left = 0;
  for (int i = 0; i < crowd.getAgentCount(); i++)
    left += dtVdist(crowd.getAgent(i)->npos, crowd.getAgent(i)->targetPos);
  lua_pushnumber(L, left / crowd.getAgentCount());
  return 1;
}

int collect(lua_State *L) {
  static_cast<mesh *>(luaL_checkudata(L, 1, MESH))->~mesh();
  return 0;
}

} // namespace

WITS_API int luaopen_bench_native_detour(lua_State *L);

int luaopen_bench_native_detour(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"new", create}, {"path", find}, {"send", send}, {"step", step}, {nullptr, nullptr}};
  luaL_newmetatable(L, MESH);
  lua_pushcfunction(L, collect);
  lua_setfield(L, -2, "__gc");
  lua_newtable(L);
  luaL_setfuncs(L, functions, 0);
  return 1;
}
