// The circle of bench/crowds_bench.lua, on Wits's avoidance alone or on RVO2's if that is there.
#include <algorithm>
#include <cmath>
#include <new>
#include <vector>

#include <lua.hpp>
#ifdef WITS_RVO2
#include <RVO.h>
#endif

#include <wits/crowd.h>

namespace {

const char CIRCLE[] = "bench.circle";
const double RADIUS = 1.5, TOP_SPEED = 2, DT = 0.25, RANGE = 15, HORIZON = 10;
const uint32_t NEIGHBOURS = 10;

struct circle {
  std::vector<wits_crowd_agent> agents;
  std::vector<wits_vec> goals;
  wits_avoidance avoidance;
  wits_crowd *crowd;
#ifdef WITS_RVO2
  RVO::RVOSimulator peer;
#endif
};

circle &check(lua_State *L) {
  return *static_cast<circle *>(luaL_checkudata(L, 1, CIRCLE));
}

// At a speed of 1. True once all are within their radius of their goals.
bool aim(circle &c) {
  bool arrived = true;
  for (size_t i = 0; i < c.agents.size(); i++) {
    wits_crowd_agent &agent = c.agents[i];
    const double x = c.goals[i].x - agent.position.x, y = c.goals[i].y - agent.position.y;
    const double squared = x * x + y * y, scale = squared > 1 ? 1 / std::sqrt(squared) : 1;
    agent.wanted = {x * scale, y * scale, 0};
    arrived = arrived && squared <= RADIUS * RADIUS;
  }
  return arrived;
}

// circle.new(count) -> circle
int create(lua_State *L) {
  const auto count = static_cast<uint32_t>(luaL_checkinteger(L, 1));
  circle &c = *new (lua_newuserdatauv(L, sizeof(circle), 0)) circle();
  luaL_setmetatable(L, CIRCLE);
  c.avoidance = wits_default_avoidance();
  c.avoidance.neighbours = NEIGHBOURS;
  c.avoidance.range = RANGE;
  c.avoidance.horizon = HORIZON;
  for (uint32_t i = 0; i < count; i++) {
    const double angle = 2 * M_PI * i / count, ring = 0.8 * count;
    wits_crowd_agent agent = {};
    agent.avoidance = &c.avoidance;
    agent.position = {ring * std::cos(angle), ring * std::sin(angle), 0};
    agent.radius = RADIUS;
    agent.max_speed = TOP_SPEED;
    agent.id = i + 1;
    c.agents.push_back(agent);
    c.goals.push_back({-agent.position.x, -agent.position.y, 0});
  }
  return wits_crowd_create({}, &c.crowd, nullptr) == WITS_OK ? 1 : luaL_error(L, "no memory");
}

// circle.wits(circle) -> whether all had arrived. It takes one step.
int step_wits(lua_State *L) {
  circle &c = check(L);
  lua_pushboolean(L, aim(c) ? 1 : 0);
  wits_crowd_step step = {};
  step.agents = c.agents.data();
  step.count = static_cast<uint32_t>(c.agents.size());
  step.dt = DT;
  if (wits_crowd_avoid(c.crowd, &step, nullptr) != WITS_OK) return luaL_error(L, "no memory");
  for (wits_crowd_agent &agent : c.agents) {
    agent.velocity = agent.chosen;
    agent.position.x += agent.chosen.x * DT;
    agent.position.y += agent.chosen.y * DT;
  }
  return 1;
}

#ifdef WITS_RVO2
RVO::Vector2 flat(wits_vec v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y)};
}

// circle.rvo2(circle): the same
int step_rvo2(lua_State *L) {
  circle &c = check(L);
  if (c.peer.getNumAgents() == 0) {
    c.peer.setTimeStep(float(DT));
    c.peer.setAgentDefaults(float(RANGE), NEIGHBOURS, float(HORIZON), float(HORIZON), float(RADIUS),
                            float(TOP_SPEED));
    for (const wits_crowd_agent &agent : c.agents) c.peer.addAgent(flat(agent.position));
  }
  lua_pushboolean(L, aim(c) ? 1 : 0);
  for (size_t i = 0; i < c.agents.size(); i++)
    c.peer.setAgentPrefVelocity(i, flat(c.agents[i].wanted));
  c.peer.doStep();
  for (size_t i = 0; i < c.agents.size(); i++)
    c.agents[i].position = {c.peer.getAgentPosition(i).x(), c.peer.getAgentPosition(i).y(), 0};
  return 1;
}
#endif

// circle.overlap(circle) -> the deepest now, as a part of two radii
int overlap(lua_State *L) {
  std::vector<std::pair<double, double>> points;
  for (const wits_crowd_agent &agent : check(L).agents)
    points.emplace_back(agent.position.x, agent.position.y);
  std::sort(points.begin(), points.end());
  double least = 4 * RADIUS * RADIUS;
  for (auto a = points.begin(); a != points.end(); ++a) {
    for (auto b = a + 1; b != points.end() && b->first - a->first < 2 * RADIUS; ++b) {
      const double x = b->first - a->first, y = b->second - a->second;
      least = std::min(least, x * x + y * y);
    }
  }
  lua_pushnumber(L, 1 - std::sqrt(least) / (2 * RADIUS));
  return 1;
}

int collect(lua_State *L) {
  wits_crowd_destroy(check(L).crowd);
  check(L).~circle();
  return 0;
}

} // namespace

WITS_API int luaopen_bench_native_circle(lua_State *L);

int luaopen_bench_native_circle(lua_State *L) {
  static const luaL_Reg functions[] = {{"new", create},
                                       {"wits", step_wits},
#ifdef WITS_RVO2
                                       {"rvo2", step_rvo2},
#endif
                                       {"overlap", overlap},
                                       {nullptr, nullptr}};
  luaL_newmetatable(L, CIRCLE);
  lua_pushcfunction(L, collect);
  lua_setfield(L, -2, "__gc");
  lua_newtable(L);
  luaL_setfuncs(L, functions, 0);
  return 1;
}
