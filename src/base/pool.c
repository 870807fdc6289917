// A small pool of threads.
#include "base/pool.h"

#include "base/os.h"

#include <stdatomic.h>

// Waking a sleeping thread takes as long as stepping a hundred characters, so a short wait is spent awake.
#define WAKEFUL_ROUNDS 200

struct pool {
  os_lock lock;
  os_condition started, finished;
  lope_job *job;
  void *context;
  uint32_t next, count;
  atomic_uint unclaimed, unfinished; // written under the lock, and watched without it
  bool closing;
  uint32_t thread_count;
  os_thread threads[];
};

// Called with the lock held.
static void run_jobs(pool *p) {
  while (p->next < p->count) {
    uint32_t index = p->next++;
    lope_job *job = p->job;
    void *context = p->context;
    p->unclaimed--;
    os_lock_release(&p->lock);
    job(context, index);
    os_lock_take(&p->lock);
    if (--p->unfinished == 0) os_condition_wake_all(&p->finished);
  }
}

static void stay_awake(pool *p, const atomic_uint *counter, bool until_zero) {
  os_lock_release(&p->lock);
  for (int round = 0; round < WAKEFUL_ROUNDS && (*counter == 0) != until_zero; round++) os_thread_yield();
  os_lock_take(&p->lock);
}

static void serve(void *user) {
  pool *p = user;
  os_lock_take(&p->lock);
  while (!p->closing) {
    run_jobs(p);
    stay_awake(p, &p->unclaimed, false);
    while (!p->closing && p->next == p->count) os_condition_wait(&p->started, &p->lock);
  }
  os_lock_release(&p->lock);
}

void pool_run(void *user, lope_job *job, void *context, uint32_t count) {
  pool *p = user;
  os_lock_take(&p->lock);
  p->job = job;
  p->context = context;
  p->next = 0;
  p->unclaimed = p->unfinished = p->count = count;
  os_condition_wake_all(&p->started);
  run_jobs(p);
  stay_awake(p, &p->unfinished, true);
  while (p->unfinished > 0) os_condition_wait(&p->finished, &p->lock);
  os_lock_release(&p->lock);
}

pool *pool_create(const lope_allocator *memory, uint32_t helpers) {
  pool *p = memory_new(memory, 1, sizeof *p + helpers * sizeof *p->threads);
  if (!p) return NULL;
  os_lock_init(&p->lock);
  os_condition_init(&p->started);
  os_condition_init(&p->finished);
  while (p->thread_count < helpers && os_thread_start(&p->threads[p->thread_count], serve, p)) p->thread_count++;
  return p;
}

void pool_destroy(pool *p, const lope_allocator *memory) {
  if (!p) return;
  os_lock_take(&p->lock);
  p->closing = true;
  os_condition_wake_all(&p->started);
  os_lock_release(&p->lock);
  for (uint32_t i = 0; i < p->thread_count; i++) os_thread_join(&p->threads[i]);
  os_condition_destroy(&p->started);
  os_condition_destroy(&p->finished);
  os_lock_destroy(&p->lock);
  memory_free(memory, p);
}
