/* The primitives of scan.h and planes.h with NEON. */
#include "simd/simd.h"

#if MJ_ARM
#include <arm_neon.h>

#define SCAN_BLOCK neon_scan_block
#define WEIGH_BLOCK neon_weigh_block
#define TARGET
#define LANES 4
typedef uint8x16_t Vector;

#define LANES_OF(a) vreinterpretq_u32_u8(a)
#define ON_LANES(operation, a, b) vreinterpretq_u8_u32(operation(LANES_OF(a), LANES_OF(b)))
#define ON_PAIRS(operation, a, b) \
    vreinterpretq_u8_u64(operation(vreinterpretq_u64_u8(a), vreinterpretq_u64_u8(b)))

#define load_row(row, width) vld1q_u8(row)
#define table_of(low, high) vcombine_u8(vcreate_u8(low), vcreate_u8(high))
#define each_lane(value) vreinterpretq_u8_u32(vdupq_n_u32((uint32_t)(value)))
#define store_lanes(target, a) vst1q_u8((uint8_t *)(target), a)
#define both vandq_u8
#define either vorrq_u8
#define shift_up(a, bits) vreinterpretq_u8_u32(vshlq_n_u32(LANES_OF(a), bits))
#define shift_down(a, bits) vreinterpretq_u8_u32(vshrq_n_u32(LANES_OF(a), bits))
#define add_lanes(a, b) ON_LANES(vaddq_u32, a, b)
#define add_bytes vaddq_u8
#define excess_bytes vqsubq_u8
#define least_bytes vminq_u8
#define most_bytes vmaxq_u8
#define look_up vqtbl1q_u8
#define zip_low_lanes(a, b) ON_LANES(vzip1q_u32, a, b)
#define zip_high_lanes(a, b) ON_LANES(vzip2q_u32, a, b)
#define zip_low_pairs(a, b) ON_PAIRS(vzip1q_u64, a, b)
#define zip_high_pairs(a, b) ON_PAIRS(vzip2q_u64, a, b)
#define sum_of_four(a) vreinterpretq_u8_u32(vpaddlq_u16(vpaddlq_u8(a)))
#define load_bytes(bytes) vld1q_u8((const uint8_t *)(bytes))
#define load_two(low, high) load_bytes(low)
#define store_two(low, high, a) ((void)(high), store_lanes(low, a))
#define zip_low_bytes vzip1q_u8
#define zip_high_bytes vzip2q_u8
#define equal_bytes vceqq_u8
#define subtract_bytes vsubq_u8
#define differing veorq_u8
#define but_not vbicq_u8
#define is_zero(a) (vmaxvq_u8(a) == 0)

static inline Vector only_where(Vector a, Vector flags) { return vandq_u8(a, vtstq_u8(flags, flags)); }

static inline uint64_t equal_lanes(Vector a, Vector b) {
    static const uint32_t bits[LANES] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(vceqq_u32(LANES_OF(a), LANES_OF(b)), vld1q_u32(bits)));
}

static inline Vector weigh(Vector a, Vector weights, int low, int high) {
    const uint16x8_t factors = vreinterpretq_u16_u8(each_lane(low | high << 16));
    const uint16x8_t twos =
        vpaddq_u16(vmull_u8(vget_low_u8(a), vget_low_u8(weights)), vmull_high_u8(a, weights));
    return vreinterpretq_u8_u32(
        vpaddq_u32(vmull_u16(vget_low_u16(twos), vget_low_u16(factors)), vmull_high_u16(twos, factors)));
}

#include "simd/scan.h"
#include "simd/draws.h"
#endif
