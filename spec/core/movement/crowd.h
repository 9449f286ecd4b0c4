// A world of agents that chase, flee, wander and go to places, on a random map that is edited.
#ifndef WITS_SPEC_MOVEMENT_CROWD_H
#define WITS_SPEC_MOVEMENT_CROWD_H

#include <wits/locomotion.h>

enum { TEST_CROWD_SIZE = 24 };

typedef struct test_crowd {
  wits_world_def def; // with the map, which the crowd owns
  double radius, max_speed;
  wits_random random; // for what the game does
  wits_world *world;
  bool aloof; // nobody avoids anybody, so all keep to their paths
  bool mixed; // they have every kind of body and of avoidance
} test_crowd;

// Loads the behaviors and spawns agents 1 to TEST_CROWD_SIZE.
wits_result test_crowd_open(test_crowd *crowd);
void test_crowd_close(test_crowd *crowd);
// Gives some agent a new place to go to.
void test_crowd_redirect(test_crowd *crowd);
uint64_t test_crowd_hash(const test_crowd *crowd);

#endif
