/* Which paths the CPU has, and the choice among their code. */
#include "simd/simd.h"

#if MJ_X86
#if defined(_MSC_VER)
#include <intrin.h>
#define CPUID(leaf, info) __cpuidex((int *)(info), leaf, 0)
#else
#include <cpuid.h>
#define CPUID(leaf, info) __cpuid_count(leaf, 0, info[0], info[1], info[2], info[3])
#endif

static int has_all(unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; }

MJ_TARGET("xsave") int cpu_has_path(int path) {
    const unsigned ssse3 = 1 << 9, popcnt = 1 << 23, xsave_and_avx = 3 << 27, wide_registers = 6;
    const unsigned bmi = 1 << 3, avx2 = 1 << 5, bmi2 = 1 << 8;
    unsigned leaves[4], basic[4], extended[4] = {0};
    CPUID(0, leaves);
    CPUID(1, basic);
    if (leaves[0] >= 7) CPUID(7, extended);
    if (path == AVX2)
        return has_all(basic[2], popcnt | xsave_and_avx) && has_all(extended[1], bmi | avx2 | bmi2) &&
               has_all((unsigned)_xgetbv(0), wide_registers);
    return path == PORTABLE || (path == SSSE3 && has_all(basic[2], ssse3));
}
#elif MJ_ARM
int cpu_has_path(int path) { return path == PORTABLE || path == NEON; }
#else
int cpu_has_path(int path) { return path == PORTABLE; }
#endif

int scan_block(const Rules *rules, const uint8_t *counts, int width, Purpose purpose, Block *block) {
    Scan *scan = portable_scan_block;
#if MJ_X86
    if (rules->path == AVX2) scan = avx2_scan_block;
    if (rules->path == SSSE3) scan = ssse3_scan_block;
#elif MJ_ARM
    if (rules->path == NEON) scan = neon_scan_block;
#endif
    return scan(rules, counts, width, purpose, block);
}

int weigh_block(const Rules *rules, Weighing *job) {
#if MJ_X86
    if (rules->path == AVX2) return avx2_weigh_block(rules, job);
    if (rules->path == SSSE3) return ssse3_weigh_block(rules, job);
#elif MJ_ARM
    if (rules->path == NEON) return neon_weigh_block(rules, job);
#endif
    return 0;
}
