/* The primitives of scan.h and planes.h with SSSE3. */
#include "simd/simd.h"

#if MJ_X86
#define SCAN_BLOCK ssse3_scan_block
#define WEIGH_BLOCK ssse3_weigh_block
#define TARGET MJ_TARGET("ssse3")
#define LANES 4
#define INTEL(name) _mm_##name
#define INTEL_WHOLE(name) _mm_##name##_si128
typedef __m128i Vector;

#define load_row(row, width) _mm_loadu_si128((const __m128i *)(row))
#define load_two(low, high) load_bytes(low)
#define store_two(low, high, a) ((void)(high), store_lanes(low, a))
#define is_zero(a) (_mm_movemask_epi8(_mm_cmpeq_epi8(a, _mm_setzero_si128())) == 0xFFFF)
#define table_of(low, high) _mm_set_epi64x(high, low)
#define lane_signs(a) _mm_movemask_ps(_mm_castsi128_ps(a))

#include "simd/intel.h"
#include "simd/scan.h"
#include "simd/draws.h"
#endif
