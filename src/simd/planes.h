/* Rows turned on their side: a plane is a vector with one byte of each of PLANE_ROWS rows. Arithmetic
   on planes serves that many hands at once, with no lookup and no branch.

   Beside those of scan.h, this needs the primitives:
     load_bytes                    a whole vector
     load_two, store_two           16 bytes at one address; with eight lanes, then 16 at a second
     zip_low_bytes, _high_         interleave bytes, within each 16
     equal_bytes, subtract_bytes   255 where they are equal; a difference that wraps
     differing, but_not(a, b)      exclusive or; a and not b
     only_where(a, flags)          the bytes of `a` whose flag, which is below 128, is not zero
     is_zero                       whether every byte is */

enum { PLANE_ROWS = 4 * LANES, SECOND_ROW = PLANE_ROWS - 16, NINTHS = SUITS, TILE_COLUMNS = 36 };

#define each_byte(value) each_lane((uint8_t)(value) * 0x01010101u)
#define NO_BYTES each_lane(0)
#if defined(__clang__)
#define UNROLLED _Pragma("unroll")
#elif defined(__GNUC__)
#define UNROLLED _Pragma("GCC unroll 36")
#else
#define UNROLLED
#endif

/* A set of kinds for each row: a plane for the first eight ranks of each suit, and one with a bit for
   each suit's ninth. */
typedef struct {
    Vector of[SUITS + 1];
} Kinds;

#define NO_KINDS {{NO_BYTES, NO_BYTES, NO_BYTES, NO_BYTES, NO_BYTES}}

/* As Useful in packing.pxd. */
typedef struct {
    Vector lack;
    Kinds useful;
} Needed;

/* Of one suit: a bit of its plane in Kinds, or of the ninths; or in a row without a discard, neither. */
typedef struct {
    Vector rank, ninth;
    int suit;
} Discard;

/* Sixteen vectors of sixteen bytes, by four perfect shuffles. The last three stay in registers. */
PART void transpose_bytes(const Vector *from, Vector *to) {
    UNROLLED for (int half = 0; half < 2; half++) {
        Vector now[8], next[8];
        UNROLLED for (int i = 0; i < 8; i++)
            now[i] = half ? zip_high_bytes(from[i], from[i + 8]) : zip_low_bytes(from[i], from[i + 8]);
        UNROLLED for (int round = 0; round < 3; round++) {
            UNROLLED for (int i = 0; i < 4; i++) {
                next[2 * i] = zip_low_bytes(now[i], now[i + 4]);
                next[2 * i + 1] = zip_high_bytes(now[i], now[i + 4]);
            }
            UNROLLED for (int i = 0; i < 8; i++) now[i] = next[i];
        }
        UNROLLED for (int i = 0; i < 8; i++) to[8 * half + i] = now[i];
    }
}

/* A row of 34 or 35 bytes is two runs of sixteen, and the last three of a run that overlaps them. */
TARGET static void load_planes(const uint8_t *rows, int width, Vector planes[TILE_COLUMNS]) {
    planes[FLY] = NO_BYTES;
    UNROLLED for (int run = 0; run < 3; run++) {
        const uint8_t *first = rows + (run < 2 ? 16 * run : width - 16);
        Vector sixteen[16], tail[16];
        UNROLLED for (int row = 0; row < 16; row++) {
            if (row < 6) prefetch((const void *)((uintptr_t)rows + 4096 + 64 * (6 * run + row)));
            sixteen[row] = load_two(first + row * width, first + (row + SECOND_ROW) * width);
        }
        transpose_bytes(sixteen, run < 2 ? planes + 16 * run : tail);
        UNROLLED for (int i = 13; i < 16; i++)
            if (run == 2) planes[width - 16 + i] = tail[i];
    }
}

/* As numbers of one byte, or of two. */
TARGET static void store_planes(const Vector *planes, int width, int size, uint8_t *rows) {
    const int stride = width * size;
    for (int run = 0; run < 3; run++) {
        const int start = run < 2 ? 16 * run : width - 16;
        Vector sixteen[16];
        transpose_bytes(planes + start, sixteen);
        UNROLLED for (int row = 0; row < 16; row++) {
            uint8_t *first = rows + row * stride + start * size, *second = first + SECOND_ROW * stride;
            store_two(first, second, size == 1 ? sixteen[row] : zip_low_bytes(sixteen[row], NO_BYTES));
            if (size == 2) store_two(first + 16, second + 16, zip_high_bytes(sixteen[row], NO_BYTES));
        }
    }
}

/* A table with 255 for each count that has a bit. */
#define COUNTS(bits) BY_COUNT(IF_BIT(bits, 0), IF_BIT(bits, 1), IF_BIT(bits, 2), IF_BIT(bits, 3), IF_BIT(bits, 4))
#define IF_BIT(bits, count) ((bits) >> (count) & 1 ? 255 : 0)
enum { NONE = 1, ONCE = 2, TWICE = 4, THRICE = 8, FOUR_TIMES = 16 };

PART int plane_of(int kind) { return kind % RANKS < 8 ? kind / RANKS : NINTHS; }
PART Vector bit_of(int kind) { return each_byte(1 << (kind % RANKS < 8 ? kind % RANKS : kind / RANKS)); }

/* 255 or 0. */
PART Vector has_kind(const Kinds *kinds, int kind) {
    return equal_bytes(both(kinds->of[plane_of(kind)], bit_of(kind)), bit_of(kind));
}

/* Those of some kinds whose count is among these, as COUNTS gives them. */
PART Kinds kinds_where(const Vector *counts, uint64_t among, Vector table) {
    Kinds kinds = NO_KINDS;
    UNROLLED for (int kind = 0; kind < KINDS; kind++) {
        Vector *plane = &kinds.of[plane_of(kind)];
        if (among >> kind & 1) *plane = either(*plane, both(look_up(table, counts[kind]), bit_of(kind)));
    }
    return kinds;
}

/* The sum, over some kinds, of their counts' entries in a table. */
PART Vector tally(const Vector *counts, uint64_t among, Vector table) {
    Vector sum = NO_BYTES;
    UNROLLED for (int kind = 0; kind < KINDS; kind++)
        if (among >> kind & 1) sum = add_bytes(sum, look_up(table, counts[kind]));
    return sum;
}

/* The sum of eight planes, each where its bit is set. */
PART Vector sum_where(const Vector *planes, Vector bits) {
    const Vector high_bits = shift_down(bits, 4);
    Vector sum = NO_BYTES;
    UNROLLED for (int bit = 0; bit < 8; bit++)
        sum = add_bytes(sum, only_where(planes[bit], both(bit < 4 ? bits : high_bits, each_byte(1 << bit % 4))));
    return sum;
}
