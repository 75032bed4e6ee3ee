/* The steps of portable.h with AVX2. Only marked functions are compiled for it, and they are called
   only where the CPU has it. They are in a header so that MJ_TUNED functions inline them. */
#ifndef MJFAST_AVX2_H
#define MJFAST_AVX2_H

#include <immintrin.h>

/* For Windows, Clang 18's immintrin.h leaves out what the command line does not enable. */
#if defined(__clang__) && defined(_MSC_VER)
#include <tmmintrin.h>
#include <smmintrin.h>
#include <avxintrin.h>
#include <avx2intrin.h>
#endif

#include "simd/portable.h"

#if defined(__GNUC__) || defined(__clang__)
#define MJ_TARGET(features) __attribute__((target(features)))
/* Compiles a function, with all that it calls, for CPUs that have the AVX2 path. */
#define MJ_TUNED __attribute__((target("avx2,bmi,bmi2,popcnt"), flatten))
#define AVX2_STEP MJ_TARGET("avx2") static inline
#else
/* MSVC has no target attribute to keep these instructions out of callers that any CPU runs. */
#define MJ_TARGET(features)
#define MJ_TUNED
#define AVX2_STEP static __declspec(noinline)
#endif
#define AVX2_PART MJ_TARGET("avx2") static inline

AVX2_PART __m256i load_32(const void *bytes) { return _mm256_loadu_si256((const __m256i *)bytes); }

AVX2_PART __m256i load_halves(const void *low, const void *high) {
    return _mm256_inserti128_si256(_mm256_castsi128_si256(_mm_loadu_si128((const __m128i *)low)),
                                   _mm_loadu_si128((const __m128i *)high), 1);
}

AVX2_PART uint64_t columns_above(__m256i from_0, __m256i from_2, int bound) {
    const __m256i bounds = _mm256_set1_epi8((char)bound);
    uint64_t low = (uint32_t)_mm256_movemask_epi8(_mm256_cmpgt_epi8(from_0, bounds));
    uint64_t high = (uint32_t)_mm256_movemask_epi8(_mm256_cmpgt_epi8(from_2, bounds));
    return low | high << 2;
}

AVX2_STEP int avx2_pack_counts(const Rules *rules, const uint8_t *counts, int width, PackedHand *hand) {
    /* Each count is read once, so that keys and bits agree even if another thread is writing. */
    const __m256i from_0 = load_32(counts);
    uint16_t last_two;
    memcpy(&last_two, counts + 32, sizeof last_two);
    const __m256i ahead = _mm256_permute2x128_si256(
        from_0, _mm256_castsi128_si256(_mm_cvtsi32_si128(last_two)), 0x21);
    const __m256i from_2 = _mm256_alignr_epi8(ahead, from_0, 2);
    const int flies = width > KINDS ? counts[FLY] : 0;
    const __m256i surplus = _mm256_or_si256(_mm256_subs_epu8(from_0, load_32(rules->supply)),
                                           _mm256_subs_epu8(from_2, load_32(rules->supply + 2)));
    if (!_mm256_testz_si256(surplus, surplus) || flies > rules->supply[FLY]) return 0;

    /* Characters and bamboo now start the two lanes; dots and honours end those of from_2. */
    const __m256i starts = _mm256_blend_epi32(from_0, from_2, 0xF0);
    const __m256i ones = _mm256_set1_epi16(1);
    const __m256i start_fours = _mm256_madd_epi16(ones, _mm256_maddubs_epi16(starts, _mm256_setr_epi8(
        1, 5, 25, 125, 1, 5, 25, 125, 25, 0, 0, 0, 0, 0, 0, 0,
        1, 5, 25, 125, 1, 5, 25, 125, 25, 0, 0, 0, 0, 0, 0, 0)));
    const __m256i end_fours = _mm256_madd_epi16(ones, _mm256_maddubs_epi16(from_2, _mm256_setr_epi8(
        0, 0, 0, 0, 0, 0, 0, 1, 1, 5, 25, 125, 1, 5, 25, 125,
        0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 5, 25, 1, 5, 25, 125)));
    const __m256i parts = _mm256_madd_epi16(
        _mm256_packus_epi32(start_fours, end_fours),
        _mm256_setr_epi16(1, 625, 15625, 0, 0, 1, 5, 3125, 1, 625, 15625, 0, 0, 0, 1, 125));
    const __m256i keys = _mm256_add_epi32(parts, _mm256_srli_epi64(parts, 32));
    _mm_storeu_si128((__m128i *)hand->key, _mm256_castsi256_si128(
        _mm256_permutevar8x32_epi32(keys, _mm256_setr_epi32(0, 2, 4, 6, 0, 0, 0, 0))));

    const __m256i first_two = _mm256_and_si256(from_0, _mm256_setr_epi32(0xFFFF, 0, 0, 0, 0, 0, 0, 0));
    const __m256i sums = _mm256_sad_epu8(_mm256_add_epi8(from_2, first_two), _mm256_setzero_si256());
    const __m128i two_sums =
        _mm_add_epi64(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
    const int size = flies + _mm_cvtsi128_si32(_mm_add_epi64(two_sums, _mm_srli_si128(two_sums, 8)));

    for (int level = 0; level < 4; level++) hand->above[level] = columns_above(from_0, from_2, level);
    hand->size = size;
    hand->flies = flies;
    return is_hand_size(rules, size);
}

AVX2_STEP uint64_t avx2_kinds_above(const uint8_t *counts, int bound) {
    return columns_above(load_32(counts), load_32(counts + 2), bound);
}

static inline int avx2_weigh_bits(uint64_t ones, uint64_t twos, uint64_t fours) {
    return count_bits(ones) + 2 * count_bits(twos) + 4 * count_bits(fours);
}

/* Thirty-two bits, a byte each. */
AVX2_PART void store_32_flags(uint8_t *out, uint64_t flags) {
    const __m256i spread = _mm256_shuffle_epi8(_mm256_set1_epi32((int)flags),
                                               _mm256_setr_epi64x(0, EACH_BYTE, 2 * EACH_BYTE, 3 * EACH_BYTE));
    const __m256i picked = _mm256_and_si256(spread, _mm256_set1_epi64x((long long)0x8040201008040201u));
    _mm256_storeu_si256((__m256i *)out, _mm256_min_epu8(picked, _mm256_set1_epi8(1)));
}

AVX2_STEP void avx2_store_flags(uint8_t *out, uint64_t flags, int width) {
    store_32_flags(out, flags);
    store_32_flags(out + width - 32, flags >> (width - 32));
}

#endif
