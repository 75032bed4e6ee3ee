# What a batch is asked, and which rows it may be asked of.

from libc.stdint cimport int16_t, uint8_t

from common.rules cimport FLY, STANDARD, Rules
from shanten.played cimport Played, declared_in
from shanten.special cimport special_shapes
from simd.simd cimport PackedHand, Weighing, pack_counts


cdef enum:
    WINS, SHANTEN, WAITS, USEFUL_TILES, DISCARDS, WAYS, OUTS

cdef struct Job:
    const Rules* rules
    int question
    int shapes
    size_t answer_size  # the bytes of a row of ``out``
    uint8_t* out
    int16_t* outs  # of each discard
    Played* played  # NULL for bare counts
    Weighing* weighing  # for draws and discards
    uint8_t* bad  # where to mark bad rows, or NULL to stop at the first

cdef struct Rows:
    const uint8_t* counts
    int width
    Py_ssize_t first  # the number in the job of the first


cdef inline bint asks_draws(int question) noexcept nogil:
    return question in (WAITS, USEFUL_TILES, OUTS)


cdef inline bint is_weighed(int question) noexcept nogil:
    """Whether it needs the useful tiles."""
    return asks_draws(question) or question == DISCARDS


cdef inline bint pack_row(
    bint avx2, const Job* job, Rows rows, int i, PackedHand* hand
) noexcept nogil:
    """Whether the row is a hand that the question can be asked of."""
    cdef const uint8_t* declared = declared_in(job.played, rows.first + i)
    return (
        pack_counts(avx2, job.rules, rows.counts + i * rows.width, rows.width, hand)
        and (not declared or hand.size + 3 * declared[FLY] <= job.rules.hand_size)
        and (job.question != DISCARDS or hand.size % 3 == 2)
        and (not asks_draws(job.question) or hand.size % 3 == 1)
        and job.shapes & (STANDARD | special_shapes(job.rules, hand.size))
    )
