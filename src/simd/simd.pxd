# The declarations of simd.h and layout.h, which document them.

from libc.stdint cimport int8_t, int16_t, int32_t, uint8_t, uint32_t, uint64_t

from common.rules cimport COPIES, KINDS, RANKS, SUITS, Rules


cdef extern from "simd/simd.h" nogil:
    ctypedef void tuned_void "MJ_TUNED void"
    ctypedef void flat_void "MJ_FLAT void"

    enum:
        BLOCK_ROWS, UNREACHABLE, TWOS, NOT_A_DISCARD, TARGETS
        MOST_STORED_TILES, NUMBER_PLACES, HONOUR_PLACES, TERM_BASE, TERM_DIGITS

    enum:
        PORTABLE, SSSE3, NEON, AVX2, PATH_COUNT

    ctypedef struct PackedHand:
        uint32_t key[SUITS]
        uint64_t above[COPIES]
        int size
        int flies

    ctypedef enum Purpose:
        FOR_WINS, FOR_SHANTEN, FOR_WAYS

    ctypedef struct Block:
        uint32_t key[SUITS][BLOCK_ROWS]
        int32_t size[BLOCK_ROWS]
        int32_t flies[BLOCK_ROWS]
        int32_t pairs_lack[BLOCK_ROWS]
        int32_t rare_lack[BLOCK_ROWS]
        int32_t odd_and_twos[BLOCK_ROWS]
        uint64_t candidates
        uint64_t special_wins

    ctypedef struct SuitTargets:
        uint8_t ranks[TARGETS - 1]
        uint8_t steps[3]
        uint8_t ninths[2]

    ctypedef struct TargetTable:
        SuitTargets of[NUMBER_PLACES + HONOUR_PLACES]
        uint32_t whole_terms[RANKS][16]
        uint8_t terms[RANKS][TERM_DIGITS][16]

    ctypedef struct Weighing:
        const TargetTable* tables[SUITS]
        uint8_t supply[KINDS + 1][32]
        const uint8_t* counts
        const uint8_t* left
        int8_t* shanten
        int16_t* outs
        int width, out_width
        uint8_t redo[BLOCK_ROWS]
        uint8_t flies[BLOCK_ROWS]
        uint8_t lack[BLOCK_ROWS]
        uint8_t useful[SUITS + 1][BLOCK_ROWS]

    bint cpu_has_path(int path)
    bint scan_knows_shapes(const Rules* rules)
    bint scan_block(
        const Rules* rules, const uint8_t* counts, int width, Purpose purpose, Block* block
    )
    bint weigh_block(const Rules* rules, Weighing* job)
    bint pack_counts(
        bint avx2, const Rules* rules, const uint8_t* counts, int width, PackedHand* hand
    )
    uint64_t kinds_above(bint avx2, const uint8_t* counts, int bound)
    int weigh_bits(bint avx2, uint64_t ones, uint64_t twos, uint64_t fours)
    void store_flags(bint avx2, uint8_t* out, uint64_t flags, int width)
