# The shanten and outs after each discard, as a batch writes them.

from libc.stdint cimport int8_t, int16_t, uint64_t
from libc.string cimport memset

from common.rules cimport ALL_KINDS, FLY
from common.words cimport all_if
from shanten.block_discards cimport Joins, Results, block_discards, join_block
from shanten.block_useful cimport Needs
from shanten.caps cimport Caps
from shanten.discards cimport Discards, find_discards
from shanten.job cimport Job, Rows
from shanten.played cimport Left, count_outs, declared_in, left_beside, left_in, overdrawn_rows
from shanten.ranking cimport discard_rank
from simd.simd cimport BLOCK_ROWS, Block, PackedHand


cdef enum:
    NOT_A_DISCARD = 127


cdef inline Results cleared_results(const Job* job, size_t first, size_t rows) noexcept nogil:
    cdef size_t width = job.answer_size
    memset(job.out + first * width, NOT_A_DISCARD, rows * width)
    memset(job.outs + first * width, 0, rows * width * sizeof(int16_t))
    return Results(<int8_t*>job.out + first * width, job.outs + first * width, width)


cdef inline void discards_of_row(
    bint avx2, const Job* job, Rows rows, int i, const PackedHand* hand, const Caps* caps
) noexcept nogil:
    cdef Results results = cleared_results(job, rows.first + i, 1)
    cdef Left left = (
        left_in(avx2, job.played, i) if job.played
        else left_beside(avx2, job.rules, rows.counts + i * rows.width, hand.flies)
    )
    cdef Discards discards
    cdef int n, tile
    find_discards(job.rules, hand, caps, &discards)
    for n in range(discards.count):
        tile = discards.tiles[n]
        results.shanten[tile] = discards.useful[n].lack - hand.flies + (tile == FLY) - 1
        results.outs[tile] = count_outs(avx2, discards.useful[n].tiles, &left)


cdef inline uint64_t discards_of_block(
    bint avx2, const Job* job, Rows rows, Block* block
) noexcept nogil:
    """Returns the rows still to be answered."""
    cdef uint64_t plain = all_if(True)
    cdef Joins joins
    cdef Needs any_win
    cdef int i
    join_block(job.rules, block, &joins)
    if job.rules.capped and declared_in(job.played, 0):
        for i in range(BLOCK_ROWS):
            any_win.tiles[i], any_win.lack[i] = ALL_KINDS, joins.reach[i]
        plain = ~overdrawn_rows(avx2, job.rules, job.played, rows.first, block, &any_win)
    return ~block_discards(
        avx2, job.rules, block, &joins, rows.counts, rows.width, job.played, plain,
        cleared_results(job, rows.first, BLOCK_ROWS),
    )


cdef inline int best_discard(const int8_t* shanten, const int16_t* outs, int width) noexcept nogil:
    """Of one row of results. NOT_A_DISCARD, with no outs, ranks last."""
    cdef int tile, best = discard_rank(NOT_A_DISCARD, 0) << 6
    for tile in range(width):
        best = min(best, discard_rank(shanten[tile], outs[tile]) << 6 | tile)
    return best & 63
