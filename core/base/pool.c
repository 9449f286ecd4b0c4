// The built-in task system. A job is cut into a few ranges per thread, and each thread claims the
// next one with an atomic operation. The caller works too and waits only for claimed ranges, never
// for a thread to wake, so a job costs little more than doing it alone even when the others are
// late. Nothing is allocated after creation.
#include <wits/tasks.h>

#include <stdatomic.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/thread.h"

enum {
  RANGES_PER_THREAD = 32, // enough to even out items of unequal cost
  SPINS = 2048,           // tens of microseconds: the gap between two phases of a step
  SPINS_PER_YIELD = 256,  // there may be more threads than processors
};

typedef struct pool_job {
  wits_task *task;
  void *data;
  uint32_t count, ranges;
} pool_job;

typedef struct pool_helper {
  wits_thread thread;
  wits_pool *pool;
  uint32_t worker;
} pool_helper;

struct wits_pool {
  pool_job job; // others may read it only while they hold a range, which keeps it from changing
  atomic_uint unclaimed, unfinished; // ranges of the job
  atomic_uint taken[2];              // ranges, from the front and from the back
  atomic_uint sleepers;
  atomic_bool closing;
  wits_monitor monitor;
  wits_allocator allocator;
  uint32_t helper_count; // the threads that were started
  pool_helper helpers[];
};

// No wake is lost: a sleeper counts itself and then tests, a waker changes the state and then reads
// the count, and all four are sequentially consistent, so one of them sees the other.
static void wait_until(wits_pool *pool, bool (*ready)(void *pool)) {
  for (int spin = 1; spin <= SPINS; spin++) {
    if (ready(pool)) return;
    wits_thread_pause();
    if (spin % SPINS_PER_YIELD == 0) wits_thread_yield();
  }
  atomic_fetch_add(&pool->sleepers, 1);
  wits_monitor_sleep_until(&pool->monitor, ready, pool);
  atomic_fetch_sub(&pool->sleepers, 1);
}

static void wake_sleepers(wits_pool *pool) {
  if (atomic_load(&pool->sleepers) > 0) wits_monitor_wake(&pool->monitor);
}

static bool is_needed(void *context) {
  wits_pool *pool = context;
  return atomic_load(&pool->unclaimed) > 0 || atomic_load(&pool->closing);
}

static bool is_finished(void *context) {
  wits_pool *pool = context;
  return atomic_load(&pool->unfinished) == 0;
}

// Odd workers go from the back, so that each tends to meet the same items, still in its cache.
static bool claim_range(wits_pool *pool, uint32_t worker, uint32_t *range) {
  unsigned left = atomic_load(&pool->unclaimed);
  while (left > 0) {
    if (atomic_compare_exchange_weak(&pool->unclaimed, &left, left - 1)) {
      uint32_t place = atomic_fetch_add(&pool->taken[worker & 1], 1);
      *range = worker & 1 ? pool->job.ranges - 1 - place : place;
      return true;
    }
  }
  return false;
}

static uint32_t start_of_range(const pool_job *job, uint32_t range) {
  return (uint32_t)((uint64_t)job->count * range / job->ranges);
}

// True for the thread that finishes the job.
static bool do_ranges(wits_pool *pool, uint32_t worker) {
  const pool_job *job = &pool->job;
  uint32_t range = 0;
  while (claim_range(pool, worker, &range)) {
    job->task(job->data, start_of_range(job, range), start_of_range(job, range + 1), worker);
    if (atomic_fetch_sub(&pool->unfinished, 1) == 1) return true;
  }
  return false;
}

static void help(void *data) {
  const pool_helper *helper = data;
  wits_pool *pool = helper->pool;
  while (!atomic_load(&pool->closing)) {
    if (do_ranges(pool, helper->worker)) wake_sleepers(pool);
    wait_until(pool, is_needed);
  }
}

static void run_job(void *context, wits_task *task, void *data, uint32_t count, uint32_t grain) {
  wits_pool *pool = context;
  uint32_t ranges = grain > 1 ? count / grain : count;
  if (ranges < 2 || pool->helper_count == 0) {
    if (count > 0) task(data, 0, count, 0);
    return;
  }
  uint32_t most = (pool->helper_count + 1) * RANGES_PER_THREAD;
  pool->job = (pool_job){task, data, count, ranges < most ? ranges : most};
  atomic_store(&pool->taken[0], 0);
  atomic_store(&pool->taken[1], 0);
  atomic_store(&pool->unfinished, pool->job.ranges);
  atomic_store(&pool->unclaimed, pool->job.ranges);
  wake_sleepers(pool);
  if (!do_ranges(pool, 0)) wait_until(pool, is_finished);
}

static bool start_helpers(wits_pool *pool, uint32_t wanted) {
  for (; pool->helper_count < wanted; pool->helper_count++) {
    pool_helper *helper = &pool->helpers[pool->helper_count];
    *helper = (pool_helper){.pool = pool, .worker = pool->helper_count + 1};
    if (!wits_thread_start(&helper->thread, help, helper)) return false;
  }
  return true;
}

wits_result wits_pool_create(uint32_t threads, wits_allocator allocator, wits_pool **pool,
                             wits_error *error) {
  *pool = NULL;
  if (threads < 1 || threads > WITS_MAX_WORKERS) {
    return WITS_FAIL(error, WITS_ERROR_ARGUMENT, "threads must be from 1 to %d, not %u",
                     WITS_MAX_WORKERS, threads);
  }
  wits_pool *made =
      wits_allocate(&allocator, 1, sizeof *made + (threads - 1) * sizeof(pool_helper));
  if (!made) return WITS_FAIL_MEMORY(error);
  made->allocator = allocator;
  if (!wits_monitor_create(&made->monitor)) {
    wits_free(&allocator, made);
    return WITS_FAIL(error, WITS_ERROR_LIMIT, "the system would not make a lock");
  }
  if (!start_helpers(made, threads - 1)) {
    wits_pool_destroy(made);
    return WITS_FAIL(error, WITS_ERROR_LIMIT, "the system would not start %u threads", threads);
  }
  *pool = made;
  return WITS_OK;
}

void wits_pool_destroy(wits_pool *pool) {
  if (!pool) return;
  atomic_store(&pool->closing, true);
  wake_sleepers(pool);
  for (uint32_t i = 0; i < pool->helper_count; i++) wits_thread_join(&pool->helpers[i].thread);
  wits_monitor_destroy(&pool->monitor);
  wits_allocator allocator = pool->allocator;
  wits_free(&allocator, pool);
}

wits_tasks wits_pool_tasks(wits_pool *pool) {
  return (wits_tasks){run_job, pool, pool->helper_count + 1};
}
