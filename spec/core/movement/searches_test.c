// The line of searches in a world: threads, saves and memory.
#include "base/buffer.h"
#include "crowd.h"
#include "nav/maps.h"
#include "support/test.h"
#include "world/world.h"

enum { SIDE = 24, STEPS = 60, SEEDS = 25 };

static test_crowd crowd_on(test_map_kind kind, uint64_t seed, uint32_t budget) {
  test_crowd crowd = {wits_default_world_def(), 0.4, 6, .random = wits_random_stream(seed, 0)};
  crowd.def.dt = 0.1;
  crowd.def.path_budget = budget;
  crowd.mixed = seed % 3 == 0;
  uint32_t side = kind == TEST_VISIBILITY ? SIDE / 2 : SIDE;
  assert_int_equal(test_make_map(kind, side, seed, (wits_allocator){0}, &crowd.def.map), WITS_OK);
  return crowd;
}

static void meddle(test_crowd *crowd) {
  test_crowd_redirect(crowd);
  if (wits_random_below(&crowd->random, 3) > 0) return;
  assert_int_equal(test_edit_map(crowd->def.map, &crowd->random), WITS_OK);
}

static bool has_paused_search(const wits_world *world) {
  bool paused = false;
  for (int lane = 0; lane < WITS_PLAIN_LANES; lane++)
    paused |= world->state.line.paused[lane].place;
  return paused;
}

static void assert_same_run(test_crowd crowds[2]) {
  for (int i = 0; i < 2; i++) assert_int_equal(test_crowd_open(&crowds[i]), WITS_OK);
  for (int step = 0; step < STEPS; step++) {
    for (int i = 0; i < 2; i++) {
      meddle(&crowds[i]);
      wits_world_step(crowds[i].world, NULL);
    }
    assert_int_equal(test_crowd_hash(&crowds[0]), test_crowd_hash(&crowds[1]));
  }
  for (int i = 0; i < 2; i++) test_crowd_close(&crowds[i]);
}

TEST(any_number_of_threads_gives_the_same_bits) {
  for (uint32_t round = 0; round < TEST_MAP_KINDS * SEEDS; round++) {
    test_crowd crowds[2];
    for (uint32_t i = 0; i < 2; i++) {
      crowds[i] = crowd_on(round % TEST_MAP_KINDS, round, 400);
      crowds[i].def.threads = i ? 2 + round % 3 : 1;
    }
    assert_same_run(crowds);
  }
}

static void run_backwards(void *calls, wits_task *task, void *data, uint32_t count,
                          uint32_t grain) {
  (void)grain;
  ++*(int *)calls;
  for (uint32_t end = count; end > 0; end--) task(data, end - 1, end, end % 2);
}

TEST(a_world_works_through_the_games_task_hook_with_the_same_bits) {
  int calls = 0;
  test_crowd crowds[] = {crowd_on(TEST_UNIFORM, 1, 400), crowd_on(TEST_UNIFORM, 1, 400)};
  crowds[1].def.tasks = (wits_tasks){run_backwards, &calls, 2};
  assert_same_run(crowds);
  assert_true(calls > 0);
}

static void copy_state(const test_crowd *from, test_crowd *to) {
  wits_buffer save = {0};
  assert_int_equal(wits_world_save(from->world, &save, NULL), WITS_OK);
  assert_int_equal(wits_world_restore(to->world, save.data, save.size, NULL, NULL), WITS_OK);
  wits_buffer_free(&save);
  to->random = from->random;
}

// The save falls between an edit and the step that notices it.
TEST(a_world_restored_at_any_step_goes_on_bit_for_bit) {
  int paused = 0;
  int awaited = 0;
  for (uint32_t round = 0; round < 2 * TEST_MAP_KINDS * SEEDS; round++) {
    uint32_t budget = round / TEST_MAP_KINDS % 2 ? 3000 : 100;
    test_crowd played = crowd_on(round % TEST_MAP_KINDS, round, budget);
    test_crowd restored = crowd_on(round % TEST_MAP_KINDS, round, budget);
    assert_int_equal(test_crowd_open(&played), WITS_OK);
    assert_int_equal(test_crowd_open(&restored), WITS_OK);
    for (uint32_t step = 0; step < STEPS; step++) {
      meddle(&played);
      meddle(&restored);
      if (step % (round % 4 + 1) == 0) copy_state(&played, &restored);
      paused += has_paused_search(played.world);
      awaited += played.world->state.line.fields[0].awaited;
      wits_world_step(played.world, NULL);
      wits_world_step(restored.world, NULL);
      assert_int_equal(test_crowd_hash(&played), test_crowd_hash(&restored));
    }
    test_crowd_close(&played);
    test_crowd_close(&restored);
  }
  assert_true(paused > STEPS && awaited > STEPS / 2);
}

TEST(steps_stop_allocating_once_the_searches_have_grown) {
  test_memory memory = {0};
  test_crowd crowd = {wits_default_world_def(), 0.4, 6, .random = wits_random_stream(1, 0)};
  crowd.def.allocator = test_allocator(&memory);
  assert_int_equal(test_make_map(TEST_UNIFORM, SIDE, 1, crowd.def.allocator, &crowd.def.map),
                   WITS_OK);
  assert_int_equal(test_crowd_open(&crowd), WITS_OK);
  int steps_that_allocate = 0;
  for (int step = 0; step < 3000; step++) {
    test_crowd_redirect(&crowd);
    size_t before = memory.allocations;
    wits_world_step(crowd.world, NULL);
    steps_that_allocate += step >= 2000 && memory.allocations != before;
  }
  assert_in_range(steps_that_allocate, 0, 2); // a path may be the longest that its agent has had
  test_crowd_close(&crowd);
}

static void move_with(test_memory *memory) {
  test_crowd crowd = {wits_default_world_def(), 0.4, 6, .random = wits_random_stream(1, 0)};
  crowd.def.allocator = test_allocator(memory);
  crowd.def.path_budget = 2000;
  wits_result result = test_make_map(TEST_UNIFORM, 10, 1, crowd.def.allocator, &crowd.def.map);
  if (result == WITS_OK) result = test_crowd_open(&crowd);
  for (int step = 0; result == WITS_OK && step < 8; step++) {
    if (step == 3) result = test_edit_map(crowd.def.map, &crowd.random);
    assert_true(wits_world_step(crowd.world, NULL) == WITS_OK || test_refused(memory));
  }
  assert_true(result == WITS_OK || test_refused(memory));
  for (uint32_t row = 0; result == WITS_OK && row < TEST_CROWD_SIZE; row++) {
    const wits_motion *motion = crowd.world->state.agents.motions[row];
    assert_true(!motion || motion->error != WITS_MOVE_NO_MEMORY || test_refused(memory));
    assert_true(!motion || motion->next <= motion->path.count);
  }
  test_crowd_close(&crowd);
}

TEST(a_crowd_plays_on_when_any_allocation_fails) {
  test_each_allocation_failing(move_with);
}
