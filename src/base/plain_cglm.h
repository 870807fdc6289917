// cglm's vec3 calls, without its paths for vector units. Those differ in the last bit between instruction sets, and
// their headers take longer to compile than most of lope's files do.
#ifndef LOPE_BASE_PLAIN_CGLM_H
#define LOPE_BASE_PLAIN_CGLM_H

// What cglm takes from the system comes first, and so sees the machine as it is.
#include <float.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>

#pragma push_macro("__SSE__")
#pragma push_macro("__SSE2__")
#pragma push_macro("__AVX__")
#undef __SSE__
#undef __SSE2__
#undef __AVX__
#define cglm_intrin_h
#include <cglm/struct/vec3.h>
#pragma pop_macro("__SSE__")
#pragma pop_macro("__SSE2__")
#pragma pop_macro("__AVX__")

#endif
