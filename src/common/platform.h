/* The few primitives that compilers spell differently, and those on words that C code shares. */
#ifndef MJFAST_PLATFORM_H
#define MJFAST_PLATFORM_H

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#if defined(_MSC_VER)
#include <intrin.h>
#elif defined(__linux__)
#include <sys/mman.h>
#endif

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define MJ_LITTLE_ENDIAN 0
#define MJ_TO_LITTLE(word) __builtin_bswap64(word)
#else
#define MJ_LITTLE_ENDIAN 1
#define MJ_TO_LITTLE(word) (word)
#endif

#if defined(__GNUC__) || defined(__clang__)
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define MJ_FLAT __attribute__((flatten)) /* inlines all that a function calls */
#else
#define ALWAYS_INLINE __forceinline
#define MJ_FLAT
#endif

#define EACH_BYTE UINT64_C(0x0101010101010101)
#define TOP_BITS UINT64_C(0x8080808080808080)

/* Never faults, wherever the address points. */
#if defined(__GNUC__)
#define prefetch(address) __builtin_prefetch(address)
#elif defined(_M_X64)
#define prefetch(address) _mm_prefetch((const char *)(address), _MM_HINT_T0)
#else
#define prefetch(address) ((void)0)
#endif

/* Eight bytes as one word, the first of them lowest. */
static inline uint64_t load_word(const uint8_t *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return MJ_TO_LITTLE(word);
}

static inline void store_word(uint8_t *bytes, uint64_t word) {
    word = MJ_TO_LITTLE(word);
    memcpy(bytes, &word, sizeof word);
}

/* The sum must be below 256. */
static inline int sum_bytes(uint64_t word) { return (int)(word * EACH_BYTE >> 56); }

/* A bit for each byte, all below 128, that is above the bound. */
static inline uint64_t bytes_above(uint64_t word, int bound) {
    const uint64_t flags = (word + EACH_BYTE * (uint64_t)(127 - bound)) & TOP_BITS;
    return flags * UINT64_C(0x0002040810204081) >> 56;
}

/* The lowest eight bits, a byte each. */
static inline uint64_t bytes_of_bits(uint64_t bits) {
    return (((bits & 255) * EACH_BYTE & UINT64_C(0x8040201008040201)) + ~TOP_BITS) >> 7 & EACH_BYTE;
}

/* The word must not be zero. */
static inline int lowest_bit(uint64_t word) {
#if defined(_MSC_VER)
    unsigned long index;
#if defined(_WIN64)
    _BitScanForward64(&index, word);
#else
    if (!_BitScanForward(&index, (unsigned long)word)) {
        _BitScanForward(&index, (unsigned long)(word >> 32));
        index += 32;
    }
#endif
    return (int)index;
#else
    return __builtin_ctzll(word);
#endif
}

/* Baseline x86-64 has no such instruction, and the builtin would be a library call.
   Where there is one, GCC and Clang recognise this idiom. */
static inline int count_bits(uint64_t word) {
    word -= (word >> 1) & 0x5555555555555555u;
    word = (word & 0x3333333333333333u) + ((word >> 2) & 0x3333333333333333u);
    word = (word + (word >> 4)) & 0x0f0f0f0f0f0f0f0fu;
    return (int)((word * 0x0101010101010101u) >> 56);
}

/* For a large block that is read at random. Huge pages save it most TLB misses. */
static inline void prefer_huge_pages(void *block, size_t size) {
#if defined(MADV_HUGEPAGE)
    const uintptr_t offset = (uintptr_t)block % 4096;
    if (size >= (size_t)2 << 20) madvise((char *)block - offset, size + offset, MADV_HUGEPAGE);
#else
    (void)block, (void)size;
#endif
}

/* Zeroed memory for such a block, aligned to them. */
static inline void *allocate_table(size_t size) {
#if defined(MADV_HUGEPAGE)
    void *table;
    if (posix_memalign(&table, (size_t)2 << 20, size)) return NULL;
    prefer_huge_pages(table, size);
    return memset(table, 0, size);
#else
    return calloc(1, size);
#endif
}

#endif
