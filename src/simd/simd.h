/* The steps that have code for an instruction set. The kernels reach all such code through here.

   A path is chosen at run time. The steps on one hand take `avx2`, which hot loops pass down as a
   constant from a function marked MJ_TUNED. portable.h says what each step does. */
#ifndef MJFAST_SIMD_H
#define MJFAST_SIMD_H

#include "simd/portable.h"

/* From the slowest to the fastest. */
enum { PORTABLE, SSSE3, NEON, AVX2, PATH_COUNT };

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define MJ_X86 1
#elif (defined(__aarch64__) || defined(_M_ARM64)) && MJ_LITTLE_ENDIAN
#define MJ_ARM 1
#endif

int cpu_has_path(int path);

/* Checks and packs BLOCK_ROWS rows, and returns 0 if one is not a valid hand. Rows are 34 or 35
   bytes wide, and no other byte is read. */
typedef int Scan(const Rules *rules, const uint8_t *counts, int width, Purpose purpose, Block *block);
Scan scan_block, portable_scan_block, ssse3_scan_block, neon_scan_block, avx2_scan_block;

/* Like a scan, it returns 0 if a row is not a valid hand of the right size. The portable path has
   none, and always returns 0. */
typedef int Weigh(const Rules *rules, Weighing *job);
Weigh weigh_block, ssse3_weigh_block, neon_weigh_block, avx2_weigh_block;

/* Whether the scan measures all the special shapes of these rules. */
static inline int scan_knows_shapes(const Rules *rules) {
    if (rules->path == PORTABLE) return !(rules->shapes & (EIGHT_PAIRS | SIXTEEN_UNRELATED));
    return !(rules->shapes & SIXTEEN_UNRELATED && rules->scarce);
}

#if MJ_X86
#include "simd/avx2.h"
#define MJ_EITHER(avx2, step) ((avx2) ? avx2_##step : portable_##step)
#else
#define MJ_TUNED
#define MJ_EITHER(avx2, step) ((void)(avx2), portable_##step)
#endif

#define pack_counts(avx2, ...) MJ_EITHER(avx2, pack_counts(__VA_ARGS__))
#define kinds_above(avx2, ...) MJ_EITHER(avx2, kinds_above(__VA_ARGS__))
#define weigh_bits(avx2, ...) MJ_EITHER(avx2, weigh_bits(__VA_ARGS__))
#define store_flags(avx2, ...) MJ_EITHER(avx2, store_flags(__VA_ARGS__))

#endif
