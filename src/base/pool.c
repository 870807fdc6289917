// A small pool of threads.
#include "base/pool.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>

// Waking a sleeping thread takes as long as stepping a hundred characters, so a short wait is spent awake.
#define WAKEFUL_ROUNDS 200

struct pool {
  pthread_mutex_t lock;
  pthread_cond_t started, finished;
  lope_job *job;
  void *context;
  uint32_t next, count;
  atomic_uint unclaimed, unfinished; // written under the lock, and watched without it
  bool closing;
  uint32_t thread_count;
  pthread_t threads[];
};

// Called with the lock held.
static void run_jobs(pool *p) {
  while (p->next < p->count) {
    uint32_t index = p->next++;
    lope_job *job = p->job;
    void *context = p->context;
    p->unclaimed--;
    pthread_mutex_unlock(&p->lock);
    job(context, index);
    pthread_mutex_lock(&p->lock);
    if (--p->unfinished == 0) pthread_cond_signal(&p->finished);
  }
}

static void stay_awake(pool *p, const atomic_uint *counter, bool until_zero) {
  pthread_mutex_unlock(&p->lock);
  for (int round = 0; round < WAKEFUL_ROUNDS && (*counter == 0) != until_zero; round++) sched_yield();
  pthread_mutex_lock(&p->lock);
}

static void *serve(void *user) {
  pool *p = user;
  pthread_mutex_lock(&p->lock);
  while (!p->closing) {
    run_jobs(p);
    stay_awake(p, &p->unclaimed, false);
    while (!p->closing && p->next == p->count) pthread_cond_wait(&p->started, &p->lock);
  }
  pthread_mutex_unlock(&p->lock);
  return NULL;
}

void pool_run(void *user, lope_job *job, void *context, uint32_t count) {
  pool *p = user;
  pthread_mutex_lock(&p->lock);
  p->job = job;
  p->context = context;
  p->next = 0;
  p->unclaimed = p->unfinished = p->count = count;
  pthread_cond_broadcast(&p->started);
  run_jobs(p);
  stay_awake(p, &p->unfinished, true);
  while (p->unfinished > 0) pthread_cond_wait(&p->finished, &p->lock);
  pthread_mutex_unlock(&p->lock);
}

pool *pool_create(const lope_allocator *memory, uint32_t helpers) {
  pool *p = memory_new(memory, 1, sizeof *p + helpers * sizeof *p->threads);
  if (!p) return NULL;
  p->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
  p->started = p->finished = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
  // The host's signal handlers expect its own threads.
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  while (p->thread_count < helpers && pthread_create(&p->threads[p->thread_count], NULL, serve, p) == 0)
    p->thread_count++;
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  return p;
}

void pool_destroy(pool *p, const lope_allocator *memory) {
  if (!p) return;
  pthread_mutex_lock(&p->lock);
  p->closing = true;
  pthread_cond_broadcast(&p->started);
  pthread_mutex_unlock(&p->lock);
  for (uint32_t i = 0; i < p->thread_count; i++) pthread_join(p->threads[i], NULL);
  pthread_cond_destroy(&p->started);
  pthread_cond_destroy(&p->finished);
  pthread_mutex_destroy(&p->lock);
  memory_free(memory, p);
}
