# The shanten and outs after each discard, for the rows of a batch.

from libc.stdint cimport int8_t, int16_t, uint8_t
from libc.string cimport memset

from common.rules cimport FLY, SEVEN_PAIRS, Rules
from common.words cimport prefetch
from shanten.caps cimport Caps, set_caps
from shanten.discards cimport (
    Choices, Shared, discard_fly, fetch_choices, list_choices, share, weigh_discard,
)
from shanten.job cimport Job, Rows, pack_row
from shanten.packing cimport Useful
from shanten.played cimport Left, count_outs, declared_in, left_beside, left_in
from shanten.ranking cimport discard_rank
from shanten.useful cimport Lookups
from simd.simd cimport PackedHand


cdef enum:
    NOT_A_DISCARD = 127

cdef struct Discarding:
    PackedHand hand
    Choices choices
    Left left
    int8_t* shanten
    int16_t* outs


cdef inline void write_discards(
    bint avx2, const Rules* rules, Lookups at, const Discarding* row, const Caps* caps,
    const Shared* shared, int rivals,
) noexcept nogil:
    cdef int8_t* shanten = row.shanten
    cdef int16_t* outs = row.outs
    cdef Left left = row.left
    cdef int filled = row.hand.flies + 1
    cdef Useful useful
    cdef size_t n, tile
    for n in range(row.choices.count):
        tile = row.choices.tiles[n]
        useful = weigh_discard(
            avx2, rules, at, &row.hand, caps, shared, rivals, tile, row.choices.after[n]
        )
        shanten[tile], outs[tile] = useful.lack - filled, count_outs(avx2, useful.tiles, &left)


cdef inline void answer_discards_of(
    bint avx2, const Rules* rules, const Discarding* row, const uint8_t* declared
) noexcept nogil:
    cdef Shared shared
    cdef Useful useful
    cdef Caps caps
    set_caps(rules, declared, &caps)
    cdef Lookups at = share(rules, &row.hand, &caps, &row.choices, &shared)
    if not row.choices.count:
        useful = discard_fly(rules, &row.hand, &caps)
        row.shanten[FLY] = useful.lack - row.hand.flies
        row.outs[FLY] = count_outs(avx2, useful.tiles, &row.left)
    elif shared.tight or shared.rivals & ~SEVEN_PAIRS:
        write_discards(avx2, rules, at, row, &caps, &shared, shared.rivals)
    elif shared.rivals:
        write_discards(avx2, rules, at, row, NULL, &shared, SEVEN_PAIRS)
    else:
        write_discards(avx2, rules, at, row, NULL, &shared, 0)


cdef inline bint answer_discards(
    bint avx2, const Job* job, Rows rows, int start, int stop
) noexcept nogil:
    """Returns False if one of these rows is bad."""
    cdef Discarding pending[4]
    cdef Discarding* row
    cdef size_t first = (rows.first + start) * job.answer_size
    cdef int i
    memset(job.out + first, NOT_A_DISCARD, (stop - start) * job.answer_size)
    memset(job.outs + first, 0, (stop - start) * job.answer_size * sizeof(int16_t))
    # While one row is weighed, the masks of the next are fetched, and the one after is listed.
    for i in range(start, stop + 2):
        if i < stop:
            row = &pending[i & 3]
            prefetch(<const void*>(<size_t>rows.counts + (i + 8) * rows.width))
            if not pack_row(avx2, job, rows, i, &row.hand):
                return False
            list_choices(job.rules, &row.hand, &row.choices)
            row.left = (
                left_in(avx2, job.played, i) if job.played else left_beside(job.rules, &row.hand)
            )
            row.shanten = <int8_t*>job.out + (rows.first + i) * job.answer_size
            row.outs = job.outs + (rows.first + i) * job.answer_size
        if start < i <= stop:
            fetch_choices(&pending[i - 1 & 3].choices)
        if i >= start + 2:
            answer_discards_of(
                avx2, job.rules, &pending[i - 2 & 3], declared_in(job.played, rows.first + i - 2)
            )
    return True


cdef inline int best_discard(const int8_t* shanten, const int16_t* outs, int width) noexcept nogil:
    """Of one row of results. NOT_A_DISCARD, with no outs, ranks last."""
    cdef int tile, best = discard_rank(NOT_A_DISCARD, 0) << 6
    for tile in range(width):
        best = min(best, discard_rank(shanten[tile], outs[tile]) << 6 | tile)
    return best & 63
