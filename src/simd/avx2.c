/* The primitives of scan.h and planes.h with AVX2. */
#include "simd/simd.h"

#if MJ_X86
#define SCAN_BLOCK avx2_scan_block
#define WEIGH_BLOCK avx2_weigh_block
#define TARGET MJ_TARGET("avx2")
#define LANES 8
#define INTEL(name) _mm256_##name
#define INTEL_WHOLE(name) _mm256_##name##_si256
typedef __m256i Vector;

#define load_row(row, width) load_halves(row, (row) + 4 * (width))
#define load_two load_halves
#define is_zero(a) _mm256_testz_si256(a, a)
#define table_of(low, high) _mm256_setr_epi64x(low, high, low, high)
#define lane_signs(a) _mm256_movemask_ps(_mm256_castsi256_ps(a))

AVX2_PART void store_two(void *low, void *high, Vector a) {
    _mm_storeu_si128((__m128i *)low, _mm256_castsi256_si128(a));
    _mm_storeu_si128((__m128i *)high, _mm256_extracti128_si256(a, 1));
}

#include "simd/intel.h"
#include "simd/scan.h"
#include "simd/draws.h"
#endif
