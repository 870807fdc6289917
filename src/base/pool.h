// A small pool of threads: the job system for a host that brings none.
#ifndef LOPE_BASE_POOL_H
#define LOPE_BASE_POOL_H

#include "base/memory.h"

typedef struct pool pool;

// Starts up to `helpers` threads. Where the system gives fewer, the caller of `pool_run` does more of the work.
pool *pool_create(const lope_allocator *memory, uint32_t helpers);
void pool_destroy(pool *p, const lope_allocator *memory);

// A `lope_job_system.run`, with the pool as `user`. The calling thread takes part.
void pool_run(void *user, lope_job *job, void *context, uint32_t count);

#endif
