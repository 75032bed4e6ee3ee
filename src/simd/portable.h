/* The steps on one hand in plain C, eight counts to a 64-bit word. */
#ifndef MJFAST_PORTABLE_H
#define MJFAST_PORTABLE_H

#include "simd/layout.h"

/* A row, each count read once so that another thread cannot change it after it is checked. */
typedef struct {
    uint64_t m, p, s; /* the first eight ranks of each suit */
    uint64_t z;       /* the ninth bamboo, then the honours */
    uint64_t rest;    /* the ninth character, the ninth dot and the Fly */
} Words;

static inline Words load_words(const uint8_t *counts, int width) {
    const Words row = {load_word(counts), load_word(counts + 9), load_word(counts + 18),
                       load_word(counts + 26),
                       counts[8] | counts[17] << 8 | (width > KINDS ? counts[FLY] << 16 : 0)};
    return row;
}

/* Has one of TOP_BITS if the row has more of a tile than the supply. */
static inline uint64_t surplus_in(Words row, Words supply) {
    const uint64_t within = ((supply.m | TOP_BITS) - row.m) & ((supply.p | TOP_BITS) - row.p) &
                            ((supply.s | TOP_BITS) - row.s) & ((supply.z | TOP_BITS) - row.z) &
                            ((supply.rest | TOP_BITS) - row.rest);
    return ~within | row.m | row.p | row.s | row.z | row.rest;
}

static inline int size_in(Words row) { return sum_bytes(row.m + row.p + row.s + row.z + row.rest); }

static inline int is_hand_size(const Rules *rules, int size) {
    return (size <= rules->hand_size) & rules->sizes >> (size & 31);
}

/* The number whose base-5 digits are these bytes and then a ninth, the lowest first. */
static inline uint32_t base_five(uint64_t digits, uint64_t ninth) {
    digits = digits * (5 + (1 << 8)) >> 8 & UINT64_C(0x00FF00FF00FF00FF);
    digits = digits * (25 + (1 << 16)) >> 16 & UINT64_C(0x0000FFFF0000FFFF);
    return (uint32_t)(digits * (625 + (UINT64_C(1) << 32)) >> 32) + 390625 * (uint8_t)ninth;
}

static inline uint64_t words_above(Words row, int bound) {
    const uint64_t ninths = bytes_above(row.rest, bound);
    return bytes_above(row.m, bound) | (ninths & 1) << 8 | bytes_above(row.p, bound) << 9 |
           (ninths & 2) << 16 | bytes_above(row.s, bound) << 18 | bytes_above(row.z, bound) << 26;
}

/* Returns 0 if the hand is not valid. It is 34 or 35 bytes wide, and no other byte is read. */
static inline int portable_pack_counts(const Rules *rules, const uint8_t *counts, int width,
                                       PackedHand *hand) {
    const Words row = load_words(counts, width);
    if (surplus_in(row, load_words(rules->supply, KINDS + 1)) & TOP_BITS) return 0;
    hand->key[0] = base_five(row.m, row.rest);
    hand->key[1] = base_five(row.p, row.rest >> 8);
    hand->key[2] = base_five(row.s, row.z);
    hand->key[HONOURS] = base_five(row.z >> 8, 0);
    for (int level = 0; level < COPIES; level++) hand->above[level] = words_above(row, level);
    hand->flies = (int)(row.rest >> 16);
    hand->size = size_in(row);
    return is_hand_size(rules, hand->size);
}

/* A bit for each of 34 counts, all below 128, that is above the bound. */
static inline uint64_t portable_kinds_above(const uint8_t *counts, int bound) {
    return words_above(load_words(counts, KINDS), bound);
}

/* The bits of three words that are below 2 ** 34, counted once, twice and four times. A bit of
   `fours` is in neither of the others. */
static inline int portable_weigh_bits(uint64_t ones, uint64_t twos, uint64_t fours) {
    const uint64_t even = UINT64_C(0x5555555555555555), pairs = UINT64_C(0x3333333333333333);
    const uint64_t nibbles = UINT64_C(0x0F0F0F0F0F0F0F0F);
    /* Two kinds weigh at most 8, so each nibble takes two: the even pairs apart from the odd. */
    ones -= ones >> 1 & even, twos -= twos >> 1 & even, fours -= fours >> 1 & even;
    const uint64_t low = (ones & pairs) + 2 * (twos & pairs) + 4 * (fours & pairs);
    const uint64_t high = (ones + 2 * twos + 4 * fours - low) >> 2;
    return sum_bytes((low & nibbles) + (low >> 4 & nibbles) + (high & nibbles) + (high >> 4 & nibbles));
}

/* 34 or 35 bits, a byte each. */
static inline void portable_store_flags(uint8_t *out, uint64_t flags, int width) {
    for (int i = 0; i < 32; i += 8) store_word(out + i, bytes_of_bits(flags >> i));
    store_word(out + width - 8, bytes_of_bits(flags >> (width - 8)));
}

#endif
