// Jolt's side of the rollback benchmark.
#ifndef LOPE_BENCH_ROLLBACK_H
#define LOPE_BENCH_ROLLBACK_H

#ifdef __cplusplus
extern "C" {
#endif

void *rollback_jolt_create(void);
void rollback_jolt_round(void *side);
void rollback_jolt_destroy(void *side);

#ifdef __cplusplus
}
#endif

#endif
