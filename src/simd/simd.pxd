# The declarations of simd.h and layout.h, which document them.

from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

from common.rules cimport COPIES, SUITS, Rules


cdef extern from "simd/simd.h" nogil:
    ctypedef void tuned_void "MJ_TUNED void"
    ctypedef void flat_void "MJ_FLAT void"

    enum:
        BLOCK_ROWS, UNREACHABLE, TWOS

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

    bint cpu_has_path(int path)
    bint scan_knows_shapes(const Rules* rules)
    bint scan_block(
        const Rules* rules, const uint8_t* counts, int width, Purpose purpose, Block* block
    )
    bint pack_counts(
        bint avx2, const Rules* rules, const uint8_t* counts, int width, PackedHand* hand
    )
    uint64_t kinds_above(bint avx2, const uint8_t* counts, int bound)
    int weigh_bits(bint avx2, uint64_t ones, uint64_t twos, uint64_t fours)
    void store_flags(bint avx2, uint8_t* out, uint64_t flags, int width)
