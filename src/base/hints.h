// Tells the compiler which way through a function is the usual one. None of this changes a result.
#ifndef LOPE_BASE_HINTS_H
#define LOPE_BASE_HINTS_H

// RARELY marks a condition that most ticks of most games find false. OUT_OF_LINE keeps seldom-used work out of its
// caller, which then saves fewer registers. ALL_IN_LINE takes every other call into the function that it marks.
#if defined(__GNUC__)
#define RARELY(condition) __builtin_expect(!!(condition), 0)
#define OUT_OF_LINE __attribute__((noinline))
#define ALL_IN_LINE __attribute__((flatten))
#else
#define RARELY(condition) (condition)
#define OUT_OF_LINE
#define ALL_IN_LINE
#endif

#endif
