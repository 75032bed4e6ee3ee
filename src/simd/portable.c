/* The scan of a block in plain C. scan.h is its equivalent in vectors. */
#include "simd/simd.h"

#define EACH_NIBBLE UINT64_C(0x1111111111111111)

/* A row's kinds above a bound, as a four in a nibble for each. */
typedef struct {
    uint64_t mp, sz, ninths;
} Flags;

static inline Flags flags_above(Words row, int bound) {
    const uint64_t raise = EACH_NIBBLE * (uint64_t)(3 - bound), fours = EACH_NIBBLE * 4;
    const Flags flags = {(row.m + 16 * row.p + raise) & fours, (row.s + 16 * row.z + raise) & fours,
                         (row.rest + raise) & 0x0404};
    return flags;
}

/* Right up to 15, and hands with the shapes that need it have 14 tiles. */
static inline int count_flags(uint64_t flags) { return (int)((flags >> 2) * EACH_NIBBLE >> 60); }
static inline uint64_t of_all_kinds(Flags flags) { return flags.mp + flags.sz + flags.ninths; }

static inline uint64_t of_wonders(Flags flags) {
    return (flags.mp & 0xFF) + (flags.sz & (EACH_BYTE * 0xF0 | 0xF)) + flags.ninths;
}

static inline int count_odd(Words row) {
    return sum_bytes((row.m & EACH_BYTE) + (row.p & EACH_BYTE) + (row.s & EACH_BYTE) + (row.z & EACH_BYTE) +
                     (row.rest & 0x0101));
}

/* How many of a whole hand's real tiles its best special shape can use. */
static ALWAYS_INLINE int special_use(int shapes, int quads, Words row, int tiles) {
    const Flags held = flags_above(row, 0), doubled = flags_above(row, 1);
    int pairs = 0, wonders = 0;
    if (shapes & SEVEN_PAIRS) {
        const int made = quads ? (tiles - count_odd(row)) >> 1 : count_flags(of_all_kinds(doubled));
        const int begun = quads ? tiles - made : count_flags(of_all_kinds(held));
        pairs = made + (begun < 7 ? begun : 7);
    }
    if (shapes & THIRTEEN_WONDERS) wonders = count_flags(of_wonders(held)) + (of_wonders(doubled) != 0);
    return pairs > wonders ? pairs : wonders;
}

static inline int count_twos(uint64_t counts) { return sum_bytes(counts >> 1 & ~counts & EACH_BYTE); }

/* Of the suits among these kinds, honours aside. */
static inline void store_keys(Words row, uint64_t kinds, Block *block, int i) {
    if (kinds & 511) block->key[0][i] = base_five(row.m, row.rest);
    if (kinds >> RANKS & 511) block->key[1][i] = base_five(row.p, row.rest >> 8);
    if (kinds >> 2 * RANKS & 511) block->key[2][i] = base_five(row.s, row.z);
}

/* A suit scores 1 for the size of sets and a pair, 0 for sets alone, and 2 otherwise. */
static inline int pair_score(uint64_t eight_ranks, uint64_t ninth) {
    return (int)(UINT64_C(0x8618618618618618) >> (2 * sum_bytes(eight_ranks + (uint8_t)ninth) & 63)) & 3;
}

static ALWAYS_INLINE void look_for_win(const Rules *rules, int shapes, Words row, int size, Block *block, int i) {
    const uint64_t honours = row.z >> 8;
    const int honours_complete = !((honours & ~(honours >> 1) & EACH_BYTE) | (honours & 4 * EACH_BYTE));
    const int all_even = !((row.m | row.p | row.s | row.z | row.rest) & EACH_BYTE);
    const int no_simples = (row.m | row.p | row.s) < 256;
    if (honours_complete) {
        const int pairs = pair_score(row.m, row.rest) + pair_score(row.p, row.rest >> 8) +
                          pair_score(row.s, row.z) + count_twos(honours);
        block->candidates |= (uint64_t)(pairs == 1) << i;
        store_keys(row, ALL_KINDS, block, i);
    }
    if (shapes != STANDARD && all_even | no_simples)
        block->special_wins |= (uint64_t)(special_use(shapes, rules->quads, row, size) == rules->hand_size) << i;
}

static ALWAYS_INLINE int scan(const Rules *shared, const uint8_t *counts, int width, Purpose purpose,
                              int shapes, int quads, Block *block) {
    const Rules copy = *shared, *rules = &copy; /* which no store can alias */
    const Words supply = load_words(rules->supply, KINDS + 1);
    uint64_t surplus = 0;
    block->candidates = block->special_wins = 0;
    for (int i = 0; i < BLOCK_ROWS; i++, counts += width) {
        prefetch((const void *)((uintptr_t)counts + 4096));
        const Words row = load_words(counts, width);
        const int size = block->size[i] = size_in(row), flies = block->flies[i] = (int)(row.rest >> 16);
        surplus |= surplus_in(row, supply);
        if (purpose == FOR_WINS) {
            look_for_win(rules, shapes, row, size, block, i);
        } else if (purpose == FOR_WAYS) {
            const int twos = count_twos(row.m) + count_twos(row.p) + count_twos(row.s) + count_twos(row.z);
            block->odd_and_twos[i] = count_odd(row) + TWOS * (twos + count_twos(row.rest & 0xFFFF));
        } else {
            store_keys(row, rules->kinds, block, i);
            block->key[HONOURS][i] = base_five(row.z >> 8, 0);
            block->pairs_lack[i] = special_use(shapes & SEVEN_PAIRS, quads, row, size - flies);
            block->rare_lack[i] = special_use(shapes & THIRTEEN_WONDERS, quads, row, size - flies);
        }
    }
    /* Apart from the rest, since compilers can put this loop in vectors. */
    int faults = 0;
    for (int i = 0; i < BLOCK_ROWS; i++) {
        const uint16_t size = (uint16_t)block->size[i];
        faults |= (size > rules->hand_size) | (size % 3 == 0);
        if (purpose == FOR_SHANTEN) {
            const int open = size < rules->hand_size - 1 ? 0 : rules->shapes;
            block->pairs_lack[i] = open & SEVEN_PAIRS ? rules->hand_size - block->pairs_lack[i] : UNREACHABLE;
            block->rare_lack[i] = open & THIRTEEN_WONDERS ? rules->hand_size - block->rare_lack[i] : UNREACHABLE;
        }
    }
    return !faults && !(surplus & TOP_BITS);
}

/* Constant arguments give each case a loop of its own. */
int portable_scan_block(const Rules *rules, const uint8_t *counts, int width, Purpose purpose, Block *block) {
    const int shapes = rules->shapes;
    if (purpose == FOR_WAYS) return scan(rules, counts, width, FOR_WAYS, STANDARD, 0, block);
    if (purpose == FOR_WINS) return scan(rules, counts, width, FOR_WINS, shapes, 0, block);
    if (shapes == STANDARD) return scan(rules, counts, width, FOR_SHANTEN, STANDARD, 0, block);
    if (!(shapes & SEVEN_PAIRS)) return scan(rules, counts, width, FOR_SHANTEN, THIRTEEN_WONDERS, 0, block);
    if (rules->quads) return scan(rules, counts, width, FOR_SHANTEN, shapes | SEVEN_PAIRS, 1, block);
    return scan(rules, counts, width, FOR_SHANTEN, shapes | SEVEN_PAIRS, 0, block);
}
