#include "crowd.h"

#include <math.h>

#include <wits/nodes.h>

#include "base/buffer.h"
#include "base/error.h"
#include "nav/save.h"
#include "support/test.h"

typedef struct role {
  const char *name, *kind, *target;
  wits_algorithm algorithm;
  double priority;
} role;

static const role ROLES[] = {
    {"walker", "act.move_to", "place", WITS_FASTEST, 0},
    {"hunter", "act.move_to", "other", WITS_FASTEST, 1},
    {"prey", "act.flee", "other", WITS_FASTEST, 2},
    {"idler", "act.wander", NULL, WITS_ASTAR, 0},
    {"commuter", "act.move_to", "place", WITS_FLOW, 0},
    {"zombie", "act.move_to", "other", WITS_FLOW, -1},
    {"scout", "act.move_to", "other", WITS_THETA, 0},
    {"trader", "act.move_to", "place", WITS_HPA, 0},
};
enum { ROLE_COUNT = sizeof ROLES / sizeof *ROLES };

static wits_result load(wits_world *world, const role *played) {
  static const wits_key_def KEYS[] = {{.name = "place", .type = WITS_VEC},
                                      {.name = "other", .type = WITS_AGENT}};
  wits_query query = wits_default_query((wits_vec){0}, (wits_vec){0});
  query.algorithm = played->algorithm;
  wits_buffer route = {0};
  wits_stream stream = wits_stream_writer(&route);
  wits_stream_query(&stream, &query);
  const wits_option_def options[] = {
      {"route", {.value = {WITS_STRING, .as.string = {route.data, route.size}}}},
      {"priority", {.value = {WITS_NUMBER, .as.number = played->priority}}},
      {"target", {WITS_OP_KEY, .name = played->target, .text = played->target}}};
  wits_node_def root = {played->kind, .options = options, .option_count = played->target ? 3 : 2};
  wits_behavior_def def = {played->name, KEYS, 2, .root = &root};
  wits_behavior_id id = 0;
  wits_result result = wits_world_load(world, &def, &id, NULL);
  wits_buffer_free(&route);
  return result;
}

static wits_vec draw_place(test_crowd *crowd) {
  wits_filter filter = {.radius = crowd->radius};
  wits_vec place = {0};
  if (!crowd->def.map) return (wits_vec){20 * wits_random_unit(&crowd->random), 0, 0};
  wits_map_random_point(crowd->def.map, &filter, NULL, INFINITY, &crowd->random, &place);
  wits_vec off_centre = {place.x + wits_random_unit(&crowd->random) - 0.5,
                         place.y + wits_random_unit(&crowd->random) - 0.5, 0};
  return wits_map_walkable(crowd->def.map, &filter, off_centre) ? off_centre : place;
}

static wits_result send_to(test_crowd *crowd, wits_agent_id agent, wits_vec place) {
  return wits_agent_set(crowd->world, agent, "place", (wits_value){WITS_VEC, .as.vec = place},
                        NULL);
}

wits_result test_crowd_open(test_crowd *crowd) {
  WITS_TRY(wits_world_create(&crowd->def, &crowd->world, NULL));
  WITS_TRY(wits_world_add_nodes(crowd->world, NULL));
  for (uint32_t i = 0; i < ROLE_COUNT; i++) WITS_TRY(load(crowd->world, &ROLES[i]));
  wits_vec market = draw_place(crowd);
  for (uint32_t i = 0; i < TEST_CROWD_SIZE; i++) {
    wits_agent_def def = wits_default_agent_def();
    def.behavior = i % ROLE_COUNT + 1;
    def.body = (wits_body){draw_place(crowd), .radius = crowd->radius, crowd->max_speed};
    wits_agent_id agent = 0;
    WITS_TRY(wits_agent_spawn(crowd->world, &def, &agent, NULL));
    WITS_TRY(send_to(crowd, agent, market));
    wits_locomotion locomotion = wits_default_locomotion();
    if (crowd->aloof) locomotion.avoidance.method = WITS_AVOID_NONE;
    if (crowd->mixed) locomotion.avoidance.method = i / 3 % (WITS_AVOID_ORCA + 1);
    if (crowd->mixed) locomotion.dynamics.model = i % (WITS_CAR + 1);
    if (crowd->aloof || crowd->mixed)
      WITS_TRY(wits_agent_set_locomotion(crowd->world, agent, &locomotion, NULL));
  }
  for (wits_agent_id agent = 1; agent <= TEST_CROWD_SIZE; agent++) {
    wits_value other = {WITS_AGENT, .as.agent = agent % 2 ? 2 : 3};
    WITS_TRY(wits_agent_set(crowd->world, agent, "other", other, NULL));
  }
  return WITS_OK;
}

void test_crowd_close(test_crowd *crowd) {
  wits_world_destroy(crowd->world);
  wits_map_release(crowd->def.map);
}

void test_crowd_redirect(test_crowd *crowd) {
  wits_agent_id agent = 1 + wits_random_below(&crowd->random, TEST_CROWD_SIZE);
  assert_int_equal(send_to(crowd, agent, draw_place(crowd)), WITS_OK);
}

uint64_t test_crowd_hash(const test_crowd *crowd) {
  uint64_t hash = 0;
  assert_int_equal(wits_world_hash(crowd->world, &hash, NULL), WITS_OK);
  return hash;
}
