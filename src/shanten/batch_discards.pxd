# The shanten and outs after each discard, as a batch writes them.

from libc.stdint cimport int8_t, int16_t
from libc.string cimport memset

from common.rules cimport FLY
from shanten.caps cimport Caps
from shanten.discards cimport Discards, find_discards
from shanten.job cimport Job, Rows
from shanten.played cimport Left, count_outs, left_beside, left_in
from shanten.ranking cimport discard_rank
from simd.simd cimport NOT_A_DISCARD, PackedHand


cdef inline void discards_of_row(
    bint avx2, const Job* job, Rows rows, int i, const PackedHand* hand, const Caps* caps
) noexcept nogil:
    cdef size_t width = job.answer_size
    cdef int8_t* shanten = <int8_t*>job.out + (rows.first + i) * width
    cdef int16_t* outs = job.outs + (rows.first + i) * width
    cdef Left left = (
        left_in(avx2, job.played, i) if job.played
        else left_beside(avx2, job.rules, rows.counts + i * rows.width, hand.flies)
    )
    cdef Discards discards
    cdef int n, tile
    memset(shanten, NOT_A_DISCARD, width)
    memset(outs, 0, width * sizeof(int16_t))
    find_discards(job.rules, hand, caps, &discards)
    for n in range(discards.count):
        tile = discards.tiles[n]
        shanten[tile] = discards.useful[n].lack - hand.flies + (tile == FLY) - 1
        outs[tile] = count_outs(avx2, discards.useful[n].tiles, &left)


cdef inline int best_discard(const int8_t* shanten, const int16_t* outs, int width) noexcept nogil:
    """Of one row of results. NOT_A_DISCARD, with no outs, ranks last."""
    cdef int tile, best = discard_rank(NOT_A_DISCARD, 0) << 6
    for tile in range(width):
        best = min(best, discard_rank(shanten[tile], outs[tile]) << 6 | tile)
    return best & 63
