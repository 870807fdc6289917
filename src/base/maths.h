// Elementary functions that give the same bits on every machine, which the C library's do not. Each is within a few
// units in the last place, and treats zeros, infinities and NaN as its namesake in C does.
#ifndef LOPE_BASE_MATHS_H
#define LOPE_BASE_MATHS_H

// Past 1e15 radians, where a double no longer tells directions apart, these four are repeatable but not accurate.
void maths_sincos(double x, double *sine, double *cosine);
double maths_sin(double x);
double maths_cos(double x);
double maths_tan(double x);

double maths_asin(double x);
double maths_acos(double x);
double maths_atan2(double y, double x);

double maths_exp(double x);
double maths_log(double x);

// Exact where `x` is a whole power of `base`.
double maths_log_base(double x, double base);

// Exact wherever a whole power fits in a double; a power of 0.5 is the square root.
double maths_pow(double x, double y);

// The same direction, from -pi to pi. An angle in that range is unchanged.
double maths_wrap_angle(double radians);

#endif
